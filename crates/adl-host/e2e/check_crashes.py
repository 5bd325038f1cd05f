"""Nothing is lost and nothing is done twice, however a process ends."""

import itertools
import json
import signal
import time

from hooked import Dropped, Json, Moment
from report import Failure, require, require_equal, require_in
from scene import PATIENCE, RUN, Child, Gate, Scene, approve, pending
from tap import Tap

TOOLS = ("buy", "engrave", "checkout")


class Killer:
    """Kills the current process at the n-th request that the model or the server sees."""

    def __init__(self, moment: Moment, number: int) -> None:
        self._moment, self._left = moment, number
        self.child: Child | None = None
        self.request: Json | None = None

    def __call__(self, moment: Moment, body: Json) -> None:
        if moment != self._moment:
            return
        self._left -= 1
        if self._left == 0:
            while self.child is None:
                time.sleep(0.001)
            self.request = body
            self.child.kill()
            raise Dropped


def next_options(scene: Scene, run: Json, tag: str) -> tuple[str, ...]:
    """Decides as a careful person would, who asks the shop whether a call has arrived."""
    for item in run["pending"]:
        match item["kind"]:
            case "approval":
                return approve(run)
            case "input":
                return "--answer", f'{item["id"]}={{"name": "Ada"}}'
            case "unknown-outcome":
                has_run = f"{item['tool'].removeprefix('shop/')} {tag}" in scene.servers.effects()
                return ("--deny" if has_run else "--approve", item["id"])
    return ()


def survive(scene: Scene, tap: Tap, moment: Moment, number: int) -> Json | None:
    """Takes one run to its end. Gives the request that it was killed at, if it made that many."""
    tag = f"{moment}{number}"
    scene.model.plan = [(f"shop__{tool}", {"tag": tag, "rounds": 1}) for tool in TOOLS]
    scene.model.hook = tap.hook = killer = Killer(moment, number)
    arguments: tuple[str, ...] = RUN
    doubts = 0
    for _ in range(10):
        killer.child = child = scene.spawn(*arguments)
        output, errors = scene.wait(child)
        killer.child = None
        require(child.returncode in (0, 3, -signal.SIGKILL), f"{tag}: {errors}{output}")
        is_killed = child.returncode == -signal.SIGKILL
        run = {"id": scene.runs("list")["runs"][0]["id"], "pending": []} if is_killed else json.loads(output)
        if child.returncode == 0:
            break
        options = next_options(scene, run, tag)
        doubts += any(item["kind"] == "unknown-outcome" and item["id"] in options for item in run["pending"])
        arguments = ("resume", run["id"], *options)
    else:
        raise Failure(f"{tag}: the run does not end: {run}")

    effects = [effect for effect in scene.servers.effects() if effect.endswith(f" {tag}")]
    require_equal(effects, [f"{tool} {tag}" for tool in TOOLS], "the effects")
    request = killer.request or {}
    cut = request["params"]["name"] if request.get("method") == "tools/call" else None
    require(bool(doubts) == bool(cut), f"{tag}: {doubts} unknown outcomes after a kill at {request}")
    require_equal(run["incidents"], [], f"{tag}: the incidents")
    for tool, result in zip(TOOLS, (f"bought {tag}", "engraved Ada", "checked out for Ada"), strict=True):
        # Only a reply that never arrived may be missing.
        if (moment, cut) != ("after", tool):
            require_in(result, run["output"])
    return killer.request


def kill_at_every_request(scene: Scene, moment: Moment) -> None:
    tap = scene.shop([], policy={"default": "allow", "ask": ["shop/buy"]})
    methods = set()
    for number in itertools.count(1):
        if (request := survive(scene, tap, moment, number)) is None:
            break
        methods.add(request.get("method", "model"))
    expected = {"model", "server/discover", "tools/list", "tools/call", "tasks/get", "tasks/update"}
    require_equal(methods, expected, "what it was killed at")


def check_kill_before_each_request(scene: Scene) -> None:
    kill_at_every_request(scene, "before")


def check_kill_after_each_request(scene: Scene) -> None:
    kill_at_every_request(scene, "after")


def check_repeatable_call_is_repeated(scene: Scene) -> None:
    tap = scene.shop([("shop__buy", {"tag": "tea"})], policy={"default": "allow", "repeatable": ["shop/buy"]})
    gate, child = Gate(tap, "tools/call"), scene.spawn(*RUN)
    gate.wait()
    child.kill()
    scene.wait(child)
    gate.open()
    scene.resume(scene.runs("list")["runs"][0], "completed")
    require_equal(scene.servers.effects(), ["buy tea"] * 2, "the effects")


def check_one_of_two_resumes_proceeds(scene: Scene) -> None:
    tap = scene.shop([("shop__buy", {"tag": "tea"})], policy={"default": "ask"})
    for count in range(1, 6):
        run = scene.run("paused")
        # The winner is held until the other has ended, so that they do overlap.
        gate = Gate(tap, "tools/call")
        rivals = [scene.spawn("resume", run["id"], *approve(run)) for _ in range(2)]
        deadline = time.monotonic() + PATIENCE
        while all(rival.poll() is None for rival in rivals) and time.monotonic() < deadline:
            time.sleep(0.01)
        gate.open()
        outputs = [scene.wait(rival) for rival in rivals]
        require_equal(sorted(rival.returncode for rival in rivals), [0, 2], f"after {outputs} the exit codes")
        require_equal(scene.servers.effects(), ["buy tea"] * count, "the effects")


def interrupt_at(scene: Scene, gate: Gate) -> Json:
    child = scene.spawn(*RUN)
    gate.wait()
    child.send_signal(signal.SIGINT)
    run = scene.report(child, "paused")
    gate.open()
    return run


def check_ctrl_c_while_thinking(scene: Scene) -> None:
    scene.shop([("shop__buy", {"tag": "tea"})])
    run = interrupt_at(scene, Gate(scene.model))
    require_in("bought tea", scene.resume(run, "completed")["output"])


def check_ctrl_c_while_polling(scene: Scene) -> None:
    run = interrupt_at(scene, Gate(scene.shop([("shop__bake", {"tag": "pie"})]), "tasks/get"))
    scene.servers.finish_baking("pie")
    require_in("baked pie", scene.resume(run, "completed")["output"])
    require_equal(scene.servers.effects(), ["bake pie"], "the effects")


def check_ctrl_c_in_a_call_that_does_not_end(scene: Scene) -> None:
    run = interrupt_at(scene, Gate(scene.shop([("shop__buy", {"tag": "tea"})]), "tools/call"))
    pending(run, "unknown-outcome")
