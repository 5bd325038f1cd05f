"""Handles that a server no longer honours, and tasks that a person no longer wants."""

from loopback import Reply
from report import require_equal, require_in
from scene import RUN, Gate, Scene, answer


def check_stale_state(scene: Scene) -> None:
    scene.define([scene.servers.stdio("desk")], [("desk__greet", {})])
    run = scene.run("paused", "--yes")
    run = scene.resume(run, "completed", *answer(run, "Ada"))
    require_equal(run["incidents"], [{"kind": "stale-request-state", "tool": "desk/greet"}], "the incidents")
    require_in("stale-request-state", run["output"])
    require_equal(scene.servers.effects(), [], "the effects")


def check_lost_task(scene: Scene) -> None:
    tap = scene.shop([("shop__bake", {"tag": "pie"})])
    run = scene.run("paused", "--detach")
    with scene.servers.listening("shop") as tap.target:
        run = scene.resume(run, "completed")
    require_equal(run["incidents"], [{"kind": "task-lost", "tool": "shop/bake"}], "the incidents")
    require_in("task-lost", run["output"])
    require_equal(scene.servers.effects(), ["bake pie"], "the effects")


def check_task_outlasts_an_outage(scene: Scene) -> None:
    tap = scene.shop([("shop__bake", {"tag": "pie"})])
    run = scene.run("paused", "--detach")
    tap.refusal = Reply(status=401)
    scene.resume(run, "failed")
    tap.refusal = None
    scene.servers.finish_baking("pie")
    require_in("baked pie", scene.resume(run, "completed")["output"])


def check_cancel_of_a_paused_run(scene: Scene) -> None:
    scene.shop([("shop__bake", {"tag": "pie"})])
    run = scene.run("paused", "--detach")
    require_equal(scene.runs("cancel", run["id"])["status"], "cancelled", "the status")
    require_equal(scene.servers.effects(), ["bake pie", "cancelled pie"], "the effects")


def check_cancel_of_a_driven_run(scene: Scene) -> None:
    gate = Gate(scene.shop([("shop__bake", {"tag": "pie"})]), "tasks/get")
    driver = scene.spawn(*RUN)
    gate.wait()
    gate.open()
    (run,) = scene.runs("list")["runs"]
    require_equal(run["status"], "running", "the status")
    scene.runs("cancel", run["id"])
    scene.report(driver, "cancelled")
    require_equal(scene.servers.effects(), ["bake pie", "cancelled pie"], "the effects")
