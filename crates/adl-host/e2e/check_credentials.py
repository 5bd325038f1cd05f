"""Runs act for their own principal, and keep no secret."""

import json

from planned_model import Call
from real_servers import remote
from report import require, require_equal, require_in
from scene import Scene, answer


def act_for_two(scene: Scene, plan: list[Call], later: str, echoes: list[str]) -> None:
    """The plan pauses once, with a question. By then the tokens are of the `later` edition."""
    tap = scene.tapped("shop")
    server = remote("shop", tap.port, headers={"Authorization": "Bearer ${SHOP_TOKEN}"})
    scene.define([server], plan)
    references = {"alice": "env:ALICE", "bob": f"file:{scene.folder / 'bob'}"}

    def issue(edition: str) -> None:
        scene.environment |= {"ALICE": f"sesame-alice-{edition}", "SHOP_TOKEN": "sesame-nobody"}
        (scene.folder / "bob").write_text(f"sesame-bob-{edition}\n")

    def require_only(token: str) -> None:
        sent = {request.headers["Authorization"] for request in tap.requests}
        require_equal(sent, {f"Bearer {token}"}, "the tokens sent")
        tap.requests.clear()

    runs, exports = {}, []
    issue("old")
    for name, reference in references.items():
        runs[name] = scene.run("paused", "--as", name, "--credential", f"SHOP_TOKEN={reference}")
        require_only(f"sesame-{name}-old")
        require_in(f"sesame-{name}-old", b"".join(tap.replies).decode())
        exports.append(scene.runs("export", runs[name]["id"]))
    issue(later)
    for name, run in runs.items():
        run = scene.resume(run, "completed", *answer(run, "Ada"))
        require_only(f"sesame-{name}-{later}")
        require_equal(run["principal"], name, "the principal")
        for echo in echoes:
            require_in(f"{echo} Bearer ${{SHOP_TOKEN}}", run["output"])
        exports.append(scene.runs("export", run["id"]))

    stored = b"".join(path.read_bytes() for path in (scene.folder / "store").rglob("*") if path.is_file())
    require(b"you are Bearer" in stored, "the store can't be searched as text")
    places = {
        "the store": stored.decode("latin-1"),
        "an export": json.dumps(exports),
        "the output": scene.printed,
        "a request to the model": json.dumps(scene.model.chats),
    }
    for place, text in places.items():
        found = text.find("sesame")
        require(found < 0, f"a token is in {place}: {text[max(found - 80, 0) : found + 40]!r}")


def check_two_principals_and_a_server_that_echoes(scene: Scene) -> None:
    plan: list[Call] = [("shop__whoami", {}), ("shop__reject", {}), ("shop__gossip", {"tag": "news"})]
    act_for_two(scene, plan, "old", ["you are", "no credit for", "gossip about"])


def check_tokens_are_looked_up_anew(scene: Scene) -> None:
    whoami: Call = ("shop__whoami", {})
    act_for_two(scene, [whoami, ("shop__checkout", {"tag": "tea", "rounds": 1}), whoami], "new", ["you are"])


def check_environment_of_a_child(scene: Scene) -> None:
    server = scene.servers.stdio("shop")
    server["env"]["BERTH"] = "${HARBOUR}"
    scene.environment |= {"HARBOUR": "Leith", "UNRELATED": "private"}
    scene.define([server], [("shop__environment", {})])
    scene.run("completed", "--yes")
    seen = json.loads(scene.model.results()[0])
    require_equal(set(seen), {"PATH", "HOME", *server["env"]}, "the child's variables")
    require_equal(seen["BERTH"], "Leith", "BERTH")
