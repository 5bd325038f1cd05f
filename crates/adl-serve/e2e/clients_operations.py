"""Probes, telemetry, stopping and pruning."""

from concurrent.futures import ThreadPoolExecutor

from clients_stage import Stage, at_once, message, said
from loopback import HOST, free_port
from mocks import Collector
from report import require, require_equal, require_in
from scene import Gate


def check_prometheus(stage: Stage) -> None:
    exporter = {"prometheus": {"host": HOST, "port": (port := free_port())}}
    server = stage.serve(spec={"telemetry": {"enabled": True, "metrics": {"exporter": exporter}}})
    stage.plan("buy")
    server.send(message(), "COMPLETED")
    text = server.http.get(f"http://{HOST}:{port}/metrics").text
    require_in('runs_total{status="completed"} 1\n', text)
    require_in('tool_calls_total{tool="shop/buy",outcome="ok"} 1\n', text)
    require_in('http_requests_total{status="200"} 1\n', text)
    require_in("model_calls_total", text)


def check_otlp(stage: Stage) -> None:
    collector = stage.stack.enter_context(Collector())
    signal = {"exporter": {"otlp": {"endpoint": collector.url, "protocol": "http/protobuf"}}}
    server = stage.serve(spec={"telemetry": {"enabled": True, "traces": signal, "metrics": signal}})
    stage.plan("buy")
    server.send(message("private-goal"), "COMPLETED")
    server.stop()
    require_equal(collector.span_names(), {"run.errands", "tool.shop/buy"}, "the spans")
    names = {"runs", "model.calls", "tool.calls", "http.requests"}
    require_equal(collector.metric_names(), names, "the metrics")
    require(all(b"private" not in request.body for request in collector.requests), "the goal is exported")


def check_probes_and_drain(stage: Stage) -> None:
    server, tag, gate = stage.serve(), stage.plan("buy"), Gate(stage.model)

    def probes() -> list[int]:
        anyone = {"Host": "probe.test"}
        return [server.http.get(path, headers=anyone).status_code for path in ("/health", "/ready")]

    require_equal(probes(), [200, 200], "the probes")
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(server.send, message(), "COMPLETED")
        gate.wait()
        server.begin_to_stop()
        require_equal(probes(), [200, 503], "the probes while it drains")
        require_equal(server.post("SendMessage", message()).status_code, 503, "the status of a new task")
        gate.open()
        require_in(f"bought {tag}", said(waiting.result()))
    server.has_stopped()


def check_run_that_outlasts_the_drain(stage: Stage) -> None:
    server, tag, gate = stage.serve("--drain", "100ms"), stage.plan("buy"), Gate(stage.model)
    task = server.send(at_once(message()), "WORKING")
    gate.wait()
    server.stop()
    gate.open()
    require_in(f"bought {tag}", said(stage.serve().reaches(task, "COMPLETED")))
    require_equal(stage.effects(tag), ["buy"], "the effects")


def check_prune(stage: Stage) -> None:
    server = stage.serve()
    ended = server.send(params := message(), "COMPLETED")
    stage.plan("checkout")
    asking = server.send(message(), "INPUT_REQUIRED")
    for age, count in (("30d", 0), ("0s", 1)):
        require_equal(stage.ask("runs", "prune", "--older-than", age)["deleted"], count, f"those of {age}")
    require_equal(server.code("GetTask", {"id": ended["id"]}), -32001, "the code of a pruned task")
    server.send(message("Ada", asking), "COMPLETED")
    # Its messageId is forgotten, so this starts anew.
    server.send(params, "INPUT_REQUIRED")
