"""One `adl run` with a real model on llama.cpp. It proves the wire format, not the model's judgement.

Usage: real_model.py ADL MODEL.gguf
"""

import json
import os
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path
from typing import Any

from loopback import HOST, free_port
from process import Process
from report import Report, require, require_equal, require_in, tail

ITERATIONS = 2
RUN_SECONDS = 600

# The model's own template drops the tools. This one lists them, and shows a call of some other tool.
TEMPLATE = """\
{% if tools %}<|im_start|>system
Call a tool by answering <tool_call>{"name": ..., "arguments": {...}}</tool_call>. \
Tools: {{ tools | tojson }}<|im_end|>
<|im_start|>user
Use the multiply tool to multiply 7 and 8.<|im_end|>
<|im_start|>assistant
<tool_call>{"name": "multiply", "arguments": {"a": 7, "b": 8}}</tool_call><|im_end|>
{% endif %}{% for m in messages %}<|im_start|>{{ 'user' if m.role == 'tool' else m.role }}
{{ m.content or '' }}{% for c in m.tool_calls or [] %}\
<tool_call>{"name": "{{ c.function.name }}", "arguments": {{ c.function.arguments | tojson }}}</tool_call>\
{% endfor %}<|im_end|>
{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant
{% endif %}"""

RESULT = "The tool has added them."
TOOL = f"""\
import json, sys
with open("calls.jsonl", "a") as calls:
    print(json.dumps(json.load(sys.stdin)), file=calls)
print({RESULT!r})
"""

MANIFEST = {
    "apiVersion": "adl.inference-gateway.com/v1",
    "kind": "Agent",
    "metadata": {"name": "adder", "description": "Adds numbers", "version": "1.0.0"},
    "spec": {
        "capabilities": {"streaming": False, "pushNotifications": False},
        "server": {"port": 8080},
        "language": {"typescript": {"packageName": "adder", "nodeVersion": "24"}},
        "agent": {
            "provider": "openai",
            "model": "smollm2",
            "systemPrompt": "Use the tools.",
            "maxTokens": 80,
        },
        "tools": [
            {
                "id": "add",
                "name": "add",
                "description": "Adds two numbers.",
                "tags": ["math"],
                "schema": {
                    "type": "object",
                    "properties": {"a": {"type": "integer"}, "b": {"type": "integer"}},
                    "required": ["a", "b"],
                },
            }
        ],
        "x-host": {
            "limits": {"maxIterations": ITERATIONS},
            "policy": {"allow": ["local/add"]},
            "tools": {"add": {"command": [sys.executable, "add.py"]}},
        },
    },
}


def is_healthy(url: str) -> bool:
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{url}/health", timeout=5):
            return True
    except OSError:
        return False


def start_server(model: Path, folder: Path, port: int) -> Process:
    (folder / "tools.jinja").write_text(TEMPLATE)
    argv = ["llama-server", "--model", str(model), "--host", HOST, "--port", str(port)]
    argv += ["--ctx-size", "2048", "--threads", "1", "--parallel", "1", "--temp", "0"]
    argv += ["--jinja", "--chat-template-file", "tools.jinja", "--verbose"]
    return Process(argv, folder, os.environ, folder / "server.log")


def run_agent(adl: Path, folder: Path, url: str) -> dict[str, Any]:
    (folder / "agent.yaml").write_text(json.dumps(MANIFEST))
    (folder / "add.py").write_text(TOOL)
    done = subprocess.run(
        [adl, "run", "agent.yaml", "--goal", "Use the add tool to add 2 and 3.", "--yes", "--format", "json"],
        cwd=folder,
        env={"HOME": str(folder), "A2A_AGENT_CLIENT_BASE_URL": f"{url}/v1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=RUN_SECONDS,
        check=False,
    )
    print(done.stderr + done.stdout)
    require(done.returncode in (0, 1), f"adl exited with {done.returncode}")
    run: dict[str, Any] = json.loads(done.stdout)
    return run


def check_run(report: Report, run: dict[str, Any], folder: Path, server: Process) -> None:
    with report.check("the model calls the tool, with arguments that fit its schema"):
        calls = folder / "calls.jsonl"
        require(calls.exists(), "the tool never ran")
        for arguments in map(json.loads, calls.read_text().splitlines()):
            require(all(isinstance(arguments.get(name), int) for name in "ab"), f"it got {arguments}")
    with report.check("the tool's result is in the model's next prompt"):
        require_in(f"<|im_start|>user\\n{RESULT}", server.log())
    with report.check("the run completes, or stops at its budget"):
        require(run["status"] in ("completed", "stopped"), f"it is {run['status']}: {run['reason']}")
        require_equal(run["consumed"]["iterations"], ITERATIONS, "the number of turns")
        require(run["consumed"]["tokens"] > 0, "no tokens were counted")


def main(adl: Path, model: Path) -> int:
    report, port = Report(), free_port()
    report.scope = model.stem
    url = f"http://{HOST}:{port}"
    with tempfile.TemporaryDirectory() as name, start_server(model, Path(name), port) as server:
        with report.check("the server starts, and the run reports"):
            server.wait_until(lambda: is_healthy(url))
            require(server.exit_code() is None, "llama-server ended")
            check_run(report, run_agent(adl, Path(name), url), Path(name), server)
        if report.failures:
            report.note("the server's log", tail(server.log(), 20))
    return report.finish()


if __name__ == "__main__":
    sys.exit(main(*(Path(argument).resolve() for argument in sys.argv[1:])))
