"""Who may call, from where, and how much."""

import base64
import json
import time

import jwt
from clients_stage import CARD, Headers, Served, Stage, at_once, message, said
from hooked import Json
from mocks import Issuer
from report import require, require_equal, require_in
from scene import Gate

KEY = {"type": "apiKey", "in": "header", "name": "X-Key"}
BEARER = {"type": "http", "scheme": "bearer"}
AUTH = {"server": {"port": 8080, "auth": {"enabled": True}}}


def card(security: list[Json] | None = None, **schemes: Json) -> Json:
    return {"card": {"securitySchemes": schemes, **({"security": security} if security else {})}}


def bearer(token: str) -> Headers:
    return {"Authorization": f"Bearer {token}"}


def require_status(server: Served, status: int, *cases: Headers) -> None:
    for headers in cases:
        require_equal(server.post("ListTasks", {}, headers).status_code, status, f"the status with {headers}")


def principal(stage: Stage, server: Served, headers: Headers) -> object:
    return stage.ask("runs", "show", server.send(message(), "COMPLETED", headers)["id"])["principal"]


def trusted_issuer(stage: Stage) -> Issuer:
    issuer = stage.stack.enter_context(Issuer())
    stage.environment |= {"A2A_AUTH_ISSUER_URL": issuer.url, "A2A_AUTH_CLIENT_ID": issuer.AUDIENCE}
    return issuer


def check_shared_secrets(stage: Stage) -> None:
    stage.environment |= {"A2A_AUTH_API_KEY": "k-1", "A2A_AUTH_TICKET": "t-1", "A2A_AUTH_LOGIN": "ada:p-1"}
    schemes = card(apiKey=KEY, ticket=BEARER, login={"type": "http", "scheme": "basic"})
    server = stage.serve("--mcp", spec=schemes)
    stage.adl("card", "validate", "--no-config", server.url)
    require_status(server, 401, {}, {"X-Key": ""}, {"X-Key": "t-1"}, bearer("k-1"), bearer("t-11"))
    for path in ("/mcp", "/a2a/message:send"):
        response = server.http.post(path, json=message())
        require_equal((response.status_code, "WWW-Authenticate" in response.headers), (401, True), path)
    basic = {"Authorization": f"Basic {base64.b64encode(b'ada:p-1').decode()}"}
    for name, headers in (("apiKey", {"X-Key": "k-1"}), ("ticket", bearer("t-1")), ("login", basic)):
        require_equal(principal(stage, server, headers), f"shared:{name}", "the principal")


def check_token_of_server_auth(stage: Stage) -> None:
    stage.environment["A2A_AUTH_TOKEN"] = "t-1"
    server = stage.serve(spec=AUTH)
    require_status(server, 401, {}, bearer("t-2"))
    require_equal(principal(stage, server, bearer("t-1")), "shared:auth", "the principal")


def check_connection_after_a_refusal(stage: Stage) -> None:
    """A server that hangs up on an unread body must say so, or the client's next request is lost."""
    stage.environment["A2A_AUTH_TOKEN"] = "t-1"
    server = stage.serve(spec=AUTH)
    for _ in range(50):
        require_status(server, 401, {})
        require_status(server, 200, bearer("t-1"))


def check_oidc(stage: Stage) -> None:
    issuer = trusted_issuer(stage)
    server = stage.serve(spec=AUTH)
    stage.adl("card", "validate", "--no-config", server.url)
    require_equal(principal(stage, server, bearer(issuer.token())), "oidc:office", "the principal")
    require_status(server, 200, bearer(issuer.token(aud=["other", issuer.AUDIENCE])))
    claims = jwt.decode(issuer.token(), options={"verify_signature": False})
    bad = (
        issuer.token(forged=True),
        issuer.token(exp=int(time.time()) - 600),
        issuer.token(nbf=int(time.time()) + 600),
        issuer.token(aud="other"),
        issuer.token(iss=f"{issuer.url}/other"),
        issuer.token(sub=""),
        jwt.encode(claims, None, "none"),
        jwt.encode(claims, "k" * 32, "HS256"),
        "a.b.c",
    )
    require_status(server, 401, {}, *map(bearer, bad))
    others = server.rpc("ListTasks", {}, bearer(issuer.token(sub="galley")))
    require_equal(others["totalSize"], 0, "the number of another subject's tasks")


def check_scopes(stage: Stage) -> None:
    issuer = trusted_issuer(stage)
    server = stage.serve(spec=card([{"ticket": ["errands"]}], ticket=BEARER))
    require_status(server, 403, bearer(issuer.token()), bearer(issuer.token(scope="errands:read")))
    require_status(server, 200, bearer(issuer.token(scope="mail errands")))


def check_callers_are_kept_apart(stage: Stage) -> None:
    callers = {}
    for name in ("alice", "bob"):
        stage.environment[name.upper()] = f"sesame-key-{name}"
        (shop := stage.folder / name).write_text(f"sesame-shop-{name}\n")
        secrets, credentials = {"apiKey": f"env:{name.upper()}"}, {"SHOP_TOKEN": f"file:{shop}"}
        callers[name] = {"secrets": secrets, "credentials": credentials}
    (stage.folder / "callers.yaml").write_text(json.dumps({"version": 1, "callers": callers}))
    tap = stage.tapped_shop()
    stage.entry["headers"] = {"Authorization": "Bearer ${SHOP_TOKEN}"}
    server = stage.serve("--callers", "callers.yaml", spec=card(apiKey=KEY))
    alice, bob = ({"X-Key": f"sesame-key-{name}"} for name in callers)

    stage.plan("whoami", "reject", "checkout", note="private-argument")
    task = server.send(params := message("private-goal", contextId="trip"), "INPUT_REQUIRED", alice)
    sent = {request.headers["Authorization"] for request in tap.requests}
    require_equal(sent, {"Bearer sesame-shop-alice"}, "the tokens sent")
    for method in ("GetTask", "CancelTask", "SubscribeToTask"):
        hers, nobodys = (server.post(method, {"id": each}, bob).json() for each in (task["id"], "nothing"))
        for reply in (hers, nobodys):
            reply["error"].pop("data")
        require_equal((hers, hers["error"]["code"]), (nobodys, -32001), f"{method} of another's task")
    require_equal(server.code("SendMessage", message("Bob", task), bob), -32001, "the code of his reply")
    require_equal(server.rpc("ListTasks", {"contextId": "trip"}, bob)["totalSize"], 0, "the size of his list")
    done = server.send(message("private-answer", task), "COMPLETED", alice)

    tap.requests.clear()
    stage.plan("whoami")
    his = server.send(message(messageId=params["message"]["messageId"], contextId="trip"), "COMPLETED", bob)
    require("private" not in said(his), f"he is told of her context: {said(his)}")
    sent = {request.headers["Authorization"] for request in tap.requests}
    require_equal(sent, {"Bearer sesame-shop-bob"}, "the tokens sent")
    require_status(server, 401, {"X-Key": "sesame-wrong"})
    server.stop()

    stored = b"".join(path.read_bytes() for path in (stage.folder / "store").rglob("*") if path.is_file())
    require(b"sesame" not in stored and "sesame" not in str(done), "a secret is stored or served")
    require_in("alice", server.log())
    for line in server.log().splitlines():
        require({"time", "level", "event"} <= json.loads(line).keys(), f"fields are missing in {line}")
        require(not any(word in line for word in ("sesame", "private", "model-key")), f"the log has {line}")


def check_refusals_to_start(stage: Stage) -> None:
    (stage.folder / "callers.yaml").write_text("version: 1\ncallers: {ada: {secrets: {apiKey: sesame}}}\n")
    custom = {"server": {"port": 8080, "authz": {"enabled": True, "mode": "custom"}}}
    cases: list[tuple[Json, tuple[str, ...], str]] = [
        (card(client={"type": "mutualTLS"}), (), "can't be enforced"),
        (card(login={"type": "http", "scheme": "digest"}), (), "can't be enforced"),
        (card([{"ticket": ["errands"]}], ticket=BEARER), (), "scopes"),
        (card(apiKey=KEY), (), "A2A_AUTH_API_KEY"),
        (card(apiKey=KEY), ("--callers", "callers.yaml"), "env:"),
        (AUTH, (), "A2A_AUTH_TOKEN"),
        (custom, (), "custom"),
        ({}, ("--host", "0.0.0.0"), "--allow-unauthenticated"),
        ({}, ("--host", "0.0.0.0", "--allow-unauthenticated"), "cannot listen"),
    ]
    for spec, options, cause in cases:
        stage.write(spec)
        # The port is taken, so that even a broken guard opens nothing to the network.
        errors = stage.adl("serve", "--port", str(stage.model.port), *options, code=2).stderr
        require_in(cause, errors)
        require("sesame" not in errors, f"a secret is quoted in {errors}")


def check_deny_all(stage: Stage) -> None:
    server = stage.serve(spec={"server": {"port": 8080, "authz": {"enabled": True, "mode": "deny-all"}}})
    tag = stage.plan("buy")
    server.send(message(), "COMPLETED")
    require_equal((stage.model.offered(), stage.effects(tag)), ([], []), "the tools and their effects")


def check_host_and_origin(stage: Stage) -> None:
    page, public = "https://page.test", "https://agent.test"
    server = stage.serve("--url", public, "--allow-host", "inside.test", "--allow-origin", page)
    require_status(server, 200, *({"Host": host} for host in ("localhost:1", "agent.test", "INSIDE.test")))
    require_status(server, 403, {"Host": "other.test"}, {"Host": "localhost.other.test"})
    require_status(server, 200, *({"Origin": origin} for origin in (page, public, server.url)))
    require_status(server, 403, *({"Origin": each} for each in ("null", "http://page.test", f"{page}:8443")))
    asked = {"Origin": page, "Access-Control-Request-Headers": "a2a-version"}
    allowed = server.http.options("/a2a", headers=asked).headers
    require_equal(allowed["Access-Control-Allow-Origin"], page, "the allowed origin")
    require_in("a2a-version", allowed["Access-Control-Allow-Headers"])
    urls = {each["url"] for each in server.http.get(CARD).json()["supportedInterfaces"]}
    require_equal(urls, {f"{public}/a2a"}, "the card's addresses")


def check_body_limit(stage: Stage) -> None:
    server = stage.serve("--max-body", "2000")
    server.send(message("x" * 1500), "COMPLETED")
    require_equal(server.post("SendMessage", message("x" * 2000)).status_code, 413, "the status")
    chunked = server.http.post("/a2a", content=iter([b" " * 1500] * 2))
    require_equal(chunked.status_code, 413, "the status without a stated length")


def check_rate_limit(stage: Stage) -> None:
    stage.environment |= {"A2A_AUTH_API_KEY": "k-1", "A2A_AUTH_TICKET": "t-1"}
    server = stage.serve("--max-rate", "2", spec=card(apiKey=KEY, ticket=BEARER))
    for headers, first in (({"X-Key": "wrong"}, 401), ({"X-Key": "k-1"}, 200), (bearer("t-1"), 200)):
        responses = [server.post("ListTasks", {}, headers) for _ in range(8)]
        require_equal(responses[0].status_code, first, "the first status")
        refused = [each for each in responses if each.status_code == 429]
        require(refused and "Retry-After" in refused[0].headers, f"no 429 with Retry-After in {responses}")
    require_equal(server.http.get("/health").status_code, 200, "the status of /health")


def check_run_limit(stage: Stage) -> None:
    server = stage.serve("--max-runs", "1")
    stage.plan("checkout")
    server.send(message(), "INPUT_REQUIRED")
    stage.plan()
    gate = Gate(stage.model)
    task = server.send(params := at_once(message()), "WORKING")
    gate.wait()
    require_equal(server.post("SendMessage", message()).status_code, 429, "the status")
    require_equal(server.send(params, "WORKING")["id"], task["id"], "the task of a repeat")
    gate.open()
    server.reaches(task, "COMPLETED")
    require_equal(server.rpc("ListTasks", {})["totalSize"], 2, "the number of tasks")
