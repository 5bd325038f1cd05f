"""The card, the wire, and what makes a task durable."""

from concurrent.futures import ThreadPoolExecutor

from clients_stage import CARD, Stage, at_once, eventually, message, said
from loopback import json_reply
from report import require, require_equal, require_in

VERSION = {"A2A-Version": "1.0"}


def check_card(stage: Stage) -> None:
    server = stage.serve(spec={"capabilities": {"streaming": True, "pushNotifications": True}})
    stage.adl("card", "validate", "--no-config", server.url)
    first, second = (server.http.get(path) for path in (CARD, "/.well-known/agent.json"))
    require_equal(second.json(), first.json(), "the card at the older path")
    require_in("max-age", first.headers["Cache-Control"])
    require_equal(first.json()["capabilities"]["pushNotifications"], False, "the claim to push")
    tag = first.headers["ETag"]
    for known, status in ((tag, 304), (f'"other", W/{tag}', 304), ('"other"', 200)):
        response = server.http.get(CARD, headers={"If-None-Match": known})
        require_equal(
            (response.status_code, response.headers["ETag"]), (status, tag), f"the reply to {known}"
        )
    require_equal(server.http.post("/mcp", json={}).status_code, 404, "the status of /mcp, unasked")


def check_no_streams_unless_declared(stage: Stage) -> None:
    server = stage.serve(spec={"capabilities": {"streaming": False, "pushNotifications": False}})
    require_equal(server.code("SendStreamingMessage", message()), -32004, "the code")
    require_equal(stage.model.chats, [], "the requests to the model")


def check_versions(stage: Stage) -> None:
    server = stage.serve()
    for version, code in (("1.0", None), ("", -32009), ("0.3", -32009), ("2.0", -32009)):
        require_equal(
            server.code("ListTasks", {}, {"A2A-Version": version}), code, f"the code of {version!r}"
        )
    require_equal(server.http.get("/a2a/tasks?A2A-Version=1.0").status_code, 200, "the status, by query")
    response = server.http.get("/a2a/tasks")
    reason = response.json()["error"]["details"][0]["reason"]
    require_equal((response.status_code, reason), (400, "VERSION_NOT_SUPPORTED"), "the reply to no version")


def check_error_codes(stage: Stage) -> None:
    server = stage.serve()
    for body, code in (("{", -32700), ("[]", -32600), ("7", -32600), ('{"id": 1, "method": "x"}', -32600)):
        reply = server.http.post("/a2a", content=body, headers=VERSION).json()
        require_equal(reply["error"]["code"], code, f"the code of {body}")
    pushed = {**message(), "configuration": {"taskPushNotificationConfig": {"url": stage.model.url}}}
    for method, params, code in (
        ("message/send", message(), -32601),
        ("SendMessage", {}, -32602),
        ("SendMessage", [1], -32602),
        ("SendMessage", message(" "), -32602),
        ("SendMessage", message(parts=[]), -32602),
        ("SendMessage", message(messageId=""), -32602),
        ("SendMessage", message(role="ROLE_AGENT"), -32602),
        ("SendMessage", pushed, -32003),
        ("GetTask", {}, -32602),
        ("ListTasks", {"pageSize": 101}, -32602),
        ("ListTasks", {"pageToken": "junk"}, -32602),
        ("ListTasks", {"status": "junk"}, -32602),
        ("ListTaskPushNotificationConfigs", {"taskId": "1"}, -32003),
        ("GetExtendedAgentCard", {}, -32004),
    ):
        require_equal(server.code(method, params), code, f"the code of {method} {params}")
    require_equal(stage.model.requests, [], "the requests to the model")
    response = server.http.get("/a2a/tasks/nothing", headers=VERSION)
    info = {"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": "TASK_NOT_FOUND"}
    require_equal(response.status_code, 404, "the status")
    require(info.items() <= response.json()["error"]["details"][0].items(), f"no reason in {response.text}")


def check_repeated_message(stage: Stage) -> None:
    server, tag, params = stage.serve(), stage.plan("buy", "checkout"), message()
    with ThreadPoolExecutor(6) as pool:
        tasks = list(pool.map(lambda _: server.send(params, "INPUT_REQUIRED"), range(6)))
        require_equal(len({task["id"] for task in tasks}), 1, "the number of tasks")
        reply = message("Ada", tasks[0])
        list(pool.map(lambda _: server.send(reply, "COMPLETED"), range(6)))
    require_equal(server.send(params, "COMPLETED")["id"], tasks[0]["id"], "the task of a late repeat")
    other = message("Another errand.", messageId=params["message"]["messageId"])
    require_equal(server.code("SendMessage", other), -32602, "the code for other parts")
    require_equal(stage.effects(tag), ["buy", "checkout"], "the effects")
    require_equal(server.rpc("ListTasks", {})["totalSize"], 1, "the number of tasks")


def check_restart(stage: Stage) -> None:
    server, tag, params = stage.serve(), stage.plan("buy", "checkout"), message()
    task = server.send(params, "INPUT_REQUIRED")
    server.crash()
    server = stage.serve()
    require_equal(server.send(params, "INPUT_REQUIRED"), task, "the task after a crash")
    require_in("checked out for Ada", said(server.send(message("Ada", task), "COMPLETED")))
    require_equal(stage.effects(tag), ["buy", "checkout"], "the effects")

    tag = stage.plan("bake")
    task = server.send(at_once(message()), "WORKING")
    eventually(lambda: tag in str(stage.model.chats[-1]), "baking")
    server.crash()
    stage.servers.finish_baking(tag)
    require_in(f"baked {tag}", said(stage.serve().reaches(task, "COMPLETED")))
    require_equal(stage.effects(tag), ["bake"], "the effects")


def check_approval_by_the_operator(stage: Stage) -> None:
    server, tag = stage.serve(policy={"default": "ask"}), stage.plan("buy")
    task = server.send(message(), "INPUT_REQUIRED")
    require(tag not in str(task), f"the caller sees the call in {task}")
    server.post("SendMessage", message("yes", task))
    server.reaches(task, "INPUT_REQUIRED")
    require_equal(stage.effects(tag), [], "the effects of the caller's yes")
    (pending,) = stage.ask("runs", "show", task["id"])["pending"]
    stage.adl("resume", task["id"], "--approve", pending["id"])
    require_in(f"bought {tag}", said(server.reaches(task, "COMPLETED")))
    require_equal(stage.effects(tag), ["buy"], "the effects")


def check_contract(stage: Stage) -> None:
    schema = {"type": "object", "properties": {"crew": {"type": "integer"}}, "required": ["crew"]}
    server = stage.serve(contract={"input": schema})
    require_equal(server.code("SendMessage", message({"crew": "two"})), -32602, "the code")
    # Protobuf's clients send every number as a float.
    require_in('"crew":2}', "".join(said(server.send(message({"crew": 2.0}), "COMPLETED")).split()))


def check_failures(stage: Stage) -> None:
    server = stage.serve(limits={"maxIterations": 1})
    stage.plan("basket", "basket")
    require_in("maxIterations", said(server.send(message(), "FAILED")))
    stage.model.serve = lambda request, body: json_reply({"error": {"message": "quota of acme"}}, 400)
    require("acme" not in str(server.send(message(), "FAILED")), "the caller is told the cause")
    require_in("quota of acme", server.log())
