"""Reaching servers of each kind, and failing to."""

from loopback import Reply, free_port
from real_servers import remote
from report import require, require_equal, require_in
from scene import RUN, Scene, approve


def check_stdio_with_a_task(scene: Scene) -> None:
    servers = [scene.servers.stdio("shop"), scene.servers.stdio("desk")]
    scene.define(servers, [("shop__bake", {"tag": "pie"}), ("desk__echo", {"word": "ahoy"})])
    scene.servers.finish_baking("pie")
    output = scene.run("completed", "--yes")["output"]
    require_in("baked pie", output)
    require_in("ahoy at no berth", output)


def echo_over(scene: Scene, transport: str) -> None:
    with scene.servers.listening("desk", transport) as port:
        server = remote("desk", port, transport, headers={"X-Berth": "nine"})
        scene.define([server], [("desk__echo", {"word": "ahoy"})])
        scene.run("completed")
    require_equal(scene.model.results(), ["ahoy at nine"], "the results")


def check_streamable_http(scene: Scene) -> None:
    echo_over(scene, "http")


def check_legacy_sse(scene: Scene) -> None:
    echo_over(scene, "sse")


def check_legacy_only_server(scene: Scene) -> None:
    note = scene.folder / "note.txt"
    scene.define(
        [scene.servers.stdio("files", str(scene.folder))],
        [
            ("files__write_file", {"path": str(note), "content": "ahoy"}),
            ("files__read_text_file", {"path": str(note)}),
        ],
        policy={"default": "ask", "allow": ["files/read_*"]},
    )
    run = scene.run("paused", "--yes")
    require(not note.exists(), "the file was written without approval")
    scene.resume(run, "completed", *approve(run))
    require_equal(note.read_text(), "ahoy", "the file")
    require_equal(scene.model.results()[1], "ahoy", "what was read")


def check_paged_tool_list(scene: Scene) -> None:
    scene.define([scene.servers.stdio("shop", "paged")], [("shop__page3", {})])
    require_in("ran page3", scene.run("completed", "--yes")["output"])
    require_equal(scene.model.offered(), [f"shop__page{page}" for page in range(4)], "the tools")


def check_nothing_starts_unless_enabled_and_agreed_to(scene: Scene) -> None:
    tap = scene.tapped("shop")
    marker = {"name": "marker", "transport": "stdio", "command": "touch", "args": ["started"]}
    servers, started = [remote("shop", tap.port), marker], scene.folder / "started"
    scene.define(servers, [], {"enabled": False})
    scene.run("completed", "--yes")
    require_equal(
        (tap.requests, started.exists(), scene.model.offered()), ([], False, []), "what was reached"
    )
    scene.define(servers, [])
    require_in("--yes", "".join(scene.wait(child := scene.spawn(*RUN))))
    require_equal((child.returncode, started.exists()), (2, False), "without consent, the outcome")
    require_in("marker", scene.run("failed", "--yes")["reason"])
    require(started.exists(), "the command did not start")


def check_call_timeout(scene: Scene) -> None:
    plan = [("shop__hang", {}), ("shop__buy", {"tag": "tea"})]
    with scene.servers.listening("shop") as port:
        for server in (remote("shop", port), scene.servers.stdio("shop")):
            scene.define([server], plan, {"callTimeout": "2s"})
            scene.run("completed", "--yes")
            late, bought = scene.model.results()
            require_in("may or may not have taken effect", late)
            require_equal(bought, "bought tea", "the next result")


def check_server_that_is_down(scene: Scene) -> None:
    for transport in ("http", "sse"):
        scene.printed = ""
        scene.define([remote("shop", free_port(), transport)], [], {"maxRetries": 2, "retryInterval": "10ms"})
        run = scene.run("failed")
        require_in("`shop`", run["reason"])
        require(run["resumable"], "it can't be resumed")
        require_equal(scene.printed.count("trying again"), 2, f"the retries over {transport}")
    require_equal(scene.model.chats, [], "the requests to the model")


def check_401(scene: Scene) -> None:
    tap = scene.shop([("shop__buy", {"tag": "tea"})])
    for headers in ({}, {"WWW-Authenticate": "Bearer"}):
        for refusal in (
            Reply(b"no", "text/plain", 401, headers),
            Reply(b'{"error":"invalid_token"}', "application/json", 401, headers),
        ):
            tap.refusal = refusal
            run = scene.run("failed")
            require_in("refuses the credentials", run["reason"])
    require("trying again" not in scene.printed, "refused credentials were tried again")
    tap.refusal = None
    require_in("bought tea", scene.resume(run, "completed")["output"])


def check_401_over_sse(scene: Scene) -> None:
    tap = scene.tapped("shop")
    tap.refusal = Reply(status=401)
    scene.define([remote("shop", tap.port, "sse")], [])
    require_in("refuses the credentials", scene.run("failed")["reason"])


def check_401_in_mid_run_is_no_unknown_outcome(scene: Scene) -> None:
    tap = scene.shop([("shop__buy", {"tag": "tea"})])
    scene.model.hook = lambda moment, body: setattr(tap, "refusal", Reply(status=401))
    run = scene.run("failed")
    scene.model.hook, tap.refusal = lambda moment, body: None, None
    scene.resume(run, "completed")
    require_equal(scene.servers.effects(), ["buy tea"], "the effects")
