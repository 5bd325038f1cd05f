"""Handles and pinned values outlast the history."""

import json

from planned_model import Call
from report import require, require_equal, require_in
from scene import GOAL, Scene

PURCHASES = 30


def collect_after_shortening(scene: Scene, strategy: str) -> None:
    plan: list[Call] = [("shop__basket", {}), ("shop__bake", {"tag": "pie"})]
    plan += [("shop__buy", {"tag": f"item{number}"}) for number in range(PURCHASES)]
    # An odd number, so that a plain cut would fall between a call and its result.
    context = {"strategy": strategy, "keep": 3, "pin": [{"tool": "shop/basket", "pointer": "/basketId"}]}
    scene.shop(plan, context=context)
    run = scene.run("paused", "--detach")
    for chat in scene.model.chats[2:]:
        system, goal, *history = chat["messages"]
        require_in("basket-7731", system["content"])
        require_in("shop/bake", system["content"])
        require_equal(goal["content"], GOAL, "the goal")
        require(len(history) <= 8, f"the history has {len(history)} messages")
    for gone in ("basket-7731", "shop__bake"):
        require(gone not in json.dumps(history), f"{gone} is still in the history")
    scene.servers.finish_baking("pie")
    require_in("baked pie", scene.resume(run, "completed")["output"])
    require_in("basket-7731", scene.model.chats[-1]["messages"][0]["content"])
    require_equal(len(scene.servers.effects()), PURCHASES + 1, "the number of effects")


def check_top_x(scene: Scene) -> None:
    collect_after_shortening(scene, "top-x")
    require_equal(scene.model.summaries, 0, "the number of summaries")


def check_compact(scene: Scene) -> None:
    collect_after_shortening(scene, "compact")
    require(scene.model.summaries >= 5, f"only {scene.model.summaries} summaries were made")
