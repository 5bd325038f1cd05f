"""Each kind of pause, resumed in a new process."""

import json
import re

from hooked import Dropped, Json, Moment
from real_servers import remote
from report import require_equal, require_in
from scene import Scene, answer, approve, pending


def check_approval_and_denial(scene: Scene) -> None:
    plan = [("shop__buy", {"tag": tag}) for tag in ("tea", "gin")]
    scene.shop([*plan, ("shop__hang", {})], policy={"default": "ask", "deny": ["shop/hang"]})
    run = scene.run("paused")
    require_equal(pending(run, "approval")["arguments"], {"tag": "tea"}, "what is to be approved")
    scene.resume(run, "paused")
    require_equal(scene.servers.effects(), [], "the effects before approval")
    run = scene.resume(run, "paused", *approve(run))
    scene.resume(run, "completed", "--deny", pending(run, "approval")["id"])
    require_equal(scene.servers.effects(), ["buy tea"], "the effects")
    require_equal({"shop__buy", "shop__hang"} & {*scene.model.offered()}, {"shop__buy"}, "what is offered")
    require_in("Error", scene.model.results()[2])


def check_input_rounds_return_the_exact_state(scene: Scene) -> None:
    tap = scene.shop([("shop__checkout", {"tag": "tea", "rounds": 3})])
    run = scene.run("paused")
    for number, name in enumerate(("Ada", "Bo", "Cy"), 1):
        require_equal(pending(run, "input")["message"], f"Name {number}?", "the question")
        run = scene.resume(run, "paused" if number < 3 else "completed", *answer(run, name))
    require_in("checked out for Ada and Bo and Cy", run["output"])
    given = re.findall(rb'"requestState":("(?:\\.|[^"\\])*")', b"".join(tap.replies))
    states = [call.get("requestState") for call in tap.sent("tools/call")]
    require_equal(states, [None, *map(json.loads, given)], "the states sent")


def check_sealed_state_of_the_python_sdk(scene: Scene) -> None:
    scene.define([remote("desk", scene.tapped("desk").port)], [("desk__greet", {})])
    run = scene.run("paused")
    require_in("hello Ada", scene.resume(run, "completed", *answer(run, "Ada"))["output"])
    require_equal(scene.servers.effects(), ["greet Ada"], "the effects")


def check_round_cap_counts_across_resumes(scene: Scene) -> None:
    tap = scene.shop([("shop__checkout", {"tag": "tea", "rounds": 9})], limits={"maxInputRounds": 2})
    run = scene.run("paused")
    run = scene.resume(run, "paused", *answer(run, "Ada"))
    require_in("after 2 rounds", scene.resume(run, "completed", *answer(run, "Bo"))["output"])
    require_equal(len(tap.sent("tools/call")), 3, "the number of calls")


def check_detached_task(scene: Scene) -> None:
    scene.shop([("shop__bake", {"tag": "pie"})])
    run = scene.run("paused", "--detach")
    pending(scene.resume(run, "paused", "--detach"), "task")
    scene.servers.finish_baking("pie")
    require_in("baked pie", scene.resume(run, "completed")["output"])
    require_equal(scene.servers.effects(), ["bake pie"], "the effects")


def check_question_of_a_task(scene: Scene) -> None:
    tap = scene.shop([("shop__engrave", {"tag": "cup"})])
    run = scene.run("paused")
    require_in("engraved Ada", scene.resume(run, "completed", *answer(run, "Ada"))["output"])
    require_equal([len(tap.sent(each)) for each in ("tools/call", "tasks/update")], [1, 1], "the requests")


def check_unknown_outcome(scene: Scene) -> None:
    def drop(moment: Moment, body: Json) -> None:
        if moment == "after" and body.get("method") == "tools/call":
            raise Dropped

    tap = scene.shop([])
    for option, calls in (("--deny", 1), ("--answer", 1), ("--approve", 2)):
        scene.model.plan, tap.hook = [("shop__buy", {"tag": option})], drop
        run = scene.run("paused")
        tap.hook = lambda moment, body: None
        item = pending(scene.resume(run, "paused"), "unknown-outcome")["id"]
        run = scene.resume(run, "completed", option, f'{item}="receipt"' if option == "--answer" else item)
        require_equal("receipt" in run["output"], option == "--answer", "whether the answer is the result")
        require_equal(scene.servers.effects().count(f"buy {option}"), calls, f"the calls with {option}")


def check_export_and_import(scene: Scene) -> None:
    scene.shop([("shop__bake", {"tag": "pie"}), ("shop__checkout", {"tag": "tea", "rounds": 1})])
    run = scene.run("paused")
    (scene.folder / "run.json").write_text(json.dumps(scene.runs("export", run["id"])))
    (scene.folder / "agent.yaml").unlink()
    scene.environment["ADL_STORE"] = str(scene.folder / "other/runs.db")
    require_equal(scene.runs("list")["runs"], [], "the other store")
    require_equal(scene.runs("import", "run.json"), run, "the imported run")
    scene.servers.finish_baking("pie")
    output = scene.resume(run, "completed", *answer(run, "Ada"))["output"]
    require_in("checked out for Ada", output)
    require_in("baked pie", output)
    require_equal(scene.servers.effects(), ["bake pie", "checkout tea"], "the effects")
