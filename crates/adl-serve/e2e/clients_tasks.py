"""A task's life, as each official client sees it over each binding."""

from collections.abc import Iterable

from clients_sdks import Client
from clients_stage import Served, Stage, at_once, eventually, fresh, in_state, item, message, said, state
from hooked import Json
from report import require, require_equal, require_in

POLICY = {"default": "allow", "ask": ["shop/buy"], "approver": "caller"}


def outline(events: Iterable[Json]) -> list[str]:
    pairs = (pair for event in events for pair in event.items())
    return [kind if kind == "artifactUpdate" else f"{kind} {state(body)}" for kind, body in pairs]


def check_complete_and_get(stage: Stage, _: Served, client: Client) -> None:
    stage.plan("basket")
    task = client.send(params := message("Fetch the crème brûlée 🍮"), "COMPLETED")
    require_in("crème brûlée 🍮", said(task))
    require_in("basket-7731", said(task))
    require_equal([each["parts"] for each in task["artifacts"]], [[{"text": said(task)}]], "the artifacts")
    require_equal(task["history"][0]["messageId"], params["message"]["messageId"], "the first message")
    require_equal(client.call("GetTask", {"id": task["id"]}), task, "the stored task")
    short = client.call("GetTask", {"id": task["id"], "historyLength": 0})
    require_equal(short.get("history"), None, "a history of no length")


def check_stream(stage: Stage, _: Served, client: Client) -> None:
    tag = stage.plan("bake")
    events = client.stream("SendStreamingMessage", message())
    # The work can't end before this arrives, so the stream is not buffered.
    task = in_state(next(events)["task"], "WORKING")
    stage.servers.finish_baking(tag)
    rest = list(events)
    require_equal(outline(rest), ["artifactUpdate", "statusUpdate COMPLETED"], "the events")
    require_equal(rest[0]["artifactUpdate"]["taskId"], task["id"], "the artifact's task")
    require_in(f"baked {tag}", rest[0]["artifactUpdate"]["artifact"]["parts"][0]["text"])


def check_questions(stage: Stage, _: Served, client: Client) -> None:
    tag = stage.plan("checkout", rounds=2)
    task = client.send(message(), "INPUT_REQUIRED")
    require_in("Name 1?", said(task))
    require_equal(item(task)["schema"]["required"], ["name"], "the form's fields")
    client.is_refused("SendMessage", message({"nom": "Ada"}, task), client.INVALID_PARAMS)
    first = {"item": item(task)["id"]}
    task = client.send(message({"name": "Ada"}, task, metadata=first), "INPUT_REQUIRED")
    require_in("Name 2?", said(task))
    client.is_refused("SendMessage", message("Ada", task, metadata=first), client.INVALID_PARAMS)
    require_in("checked out for Ada and Bo", said(client.send(message("Bo", task), "COMPLETED")))
    require_equal(stage.effects(tag), ["checkout"], "the effects")


def check_question_in_a_stream(stage: Stage, _: Served, client: Client) -> None:
    stage.plan("engrave")
    events = list(client.stream("SendStreamingMessage", message()))
    require_equal(outline(events), ["task WORKING", "statusUpdate INPUT_REQUIRED"], "the events")
    require_in("Engrave which name?", said(events[-1]["statusUpdate"]))
    events = list(client.stream("SendStreamingMessage", message("Ada", events[0]["task"])))
    require_equal(outline(events), ["task WORKING", "artifactUpdate", "statusUpdate COMPLETED"], "the events")
    require_in("engraved Ada", said(events[-1]["statusUpdate"]))


def check_approval(stage: Stage, _: Served, client: Client) -> None:
    replies: list[tuple[str, Json, list[str]]] = [
        ("Yes", {}, ["buy"]),
        ("no", {}, []),
        ("yes", {"metadata": {"decline": True}}, []),
    ]
    for text, more, effects in replies:
        tag = stage.plan("buy")
        task = client.send(message(), "INPUT_REQUIRED")
        require_equal(item(task)["arguments"]["tag"], tag, "what is to be approved")
        client.is_refused("SendMessage", message("perhaps", task), client.INVALID_PARAMS)
        require_equal(stage.effects(tag), [], "the effects before approval")
        client.send(message(text, task, **more), "COMPLETED")
        require_equal(stage.effects(tag), effects, f"the effects of {text} {more}")


def check_cancel(stage: Stage, _: Served, client: Client) -> None:
    tag = stage.plan("bake")
    task = client.send(at_once(message()), "WORKING")
    # The model is asked again only once the shop's task is on record.
    eventually(lambda: stage.model.chats and tag in str(stage.model.chats[-1]), "baking")
    in_state(client.call("CancelTask", {"id": task["id"]}), "CANCELED")
    eventually(lambda: stage.effects(tag) == ["bake", "cancelled"], "cancelled at the shop")
    in_state(client.call("GetTask", {"id": task["id"]}), "CANCELED")

    tag = stage.plan("buy")
    task = client.send(message(), "INPUT_REQUIRED")
    in_state(client.call("CancelTask", {"id": task["id"]}), "CANCELED")
    client.is_refused("SendMessage", message("yes", task), "UnsupportedOperationError")
    require_equal(stage.effects(tag), [], "the effects")


def check_subscribe(stage: Stage, server: Served, client: Client) -> None:
    stage.plan("checkout")
    task = client.send(message(), "INPUT_REQUIRED")
    events = client.stream("SubscribeToTask", {"id": task["id"]})
    in_state(next(events)["task"], "INPUT_REQUIRED")
    server.send(message("Ada", task), "COMPLETED")
    require_equal(outline(events)[-2:], ["artifactUpdate", "statusUpdate COMPLETED"], "the last events")

    stage.plan("bake")
    task = client.send(at_once(message()), "WORKING")
    events = client.stream("SubscribeToTask", {"id": task["id"]})
    in_state(next(events)["task"], "WORKING")
    server.rpc("CancelTask", {"id": task["id"]})
    require_equal(outline(events), ["statusUpdate CANCELED"], "the events")


def check_list_and_context(stage: Stage, _: Served, client: Client) -> None:
    stage.plan()
    context = f"trip {fresh()}/é&1"
    done = [client.send(message(word, contextId=context), "COMPLETED") for word in ("Leith", "Oban")]
    require_in("Leith", said(done[1]))
    require("Leith" not in said(client.send(message("Wick"), "COMPLETED")), "another context is told of it")
    stage.plan("checkout")
    asking = client.send(message(contextId=context), "INPUT_REQUIRED")

    def listed(**params: object) -> tuple[list[str], Json]:
        page = client.call("ListTasks", {"contextId": context, **params})
        return [task["id"] for task in page.get("tasks", [])], page

    ids, page = listed(pageSize=2)
    require_equal((ids, page["totalSize"]), ([asking["id"], done[1]["id"]], 3), "the first page")
    require_equal(page["tasks"][1].get("artifacts"), None, "artifacts that nobody asked for")
    ids, page = listed(pageSize=2, pageToken=page["nextPageToken"], includeArtifacts=True)
    require_equal((page["tasks"], page.get("nextPageToken", "")), ([done[0]], ""), "the last page")
    require_equal(listed(status="TASK_STATE_INPUT_REQUIRED")[0], [asking["id"]], "those that ask")
    require_equal(listed(statusTimestampAfter=asking["status"]["timestamp"])[0], [asking["id"]], "the newest")


def check_typed_errors(stage: Stage, _: Served, client: Client) -> None:
    stage.plan()
    ended = {"id": client.send(message(), "COMPLETED")["id"]}
    for method in ("GetTask", "CancelTask", "SubscribeToTask"):
        client.is_refused(method, {"id": "nothing"}, "TaskNotFoundError")
    client.is_refused("SendMessage", message(taskId="nothing"), "TaskNotFoundError")
    client.is_refused("CancelTask", ended, "TaskNotCancelableError")
    client.is_refused("SubscribeToTask", ended, "UnsupportedOperationError")
    client.is_refused("SendMessage", message(parts=[{"raw": "AAAA"}]), "ContentTypeNotSupportedError")
