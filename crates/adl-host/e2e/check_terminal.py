"""Consent, approvals and forms, answered in place."""

import os
import pty
import select

from report import require, require_equal, require_in
from scene import PATIENCE, RUN, Child, Scene


def converse(scene: Scene, dialogue: list[tuple[str, str]]) -> Child:
    """Starts a run on a terminal, and types each line once its prompt has shown."""
    ours, theirs = pty.openpty()
    scene.stack.callback(os.close, ours)
    child = scene.spawn(*RUN, terminal=theirs)
    os.close(theirs)
    shown = b""
    for prompt, line in dialogue:
        while prompt.encode() not in shown:
            require(select.select([ours], [], [], PATIENCE)[0], f"{prompt!r} did not follow {shown!r}")
            shown += os.read(ours, 4096)
        shown = shown.partition(prompt.encode())[2]
        os.write(ours, f"{line}\n".encode())
    return child


def check_answers_in_place(scene: Scene) -> None:
    scene.define(
        [scene.servers.stdio("shop"), scene.servers.stdio("desk")],
        [
            ("shop__buy", {"tag": "tea"}),
            ("shop__buy", {"tag": "gin"}),
            ("desk__greet", {}),
            ("shop__engrave", {"tag": "cup"}),
        ],
        policy={"default": "allow", "ask": ["shop/buy"]},
    )
    dialogue = [("Start them?", "y"), ('"tea"', "y"), ('"gin"', "n")]
    # Both servers forget as they end, so this also shows that they outlast a question.
    dialogue += [("Name?", "y"), ("(string):", "Ada"), ("Engrave which name?", "y"), ("(string):", "Bo")]
    require_in("engraved Bo", scene.report(converse(scene, dialogue), "completed")["output"])
    require_equal(scene.servers.effects(), ["buy tea", "greet Ada", "engrave cup"], "the effects")


def check_later_leaves_it_paused(scene: Scene) -> None:
    scene.shop([("shop__buy", {"tag": "tea"})], policy={"default": "ask"})
    scene.report(converse(scene, [("[l]ater", "l")]), "paused")
    require_equal(scene.servers.effects(), [], "the effects")
