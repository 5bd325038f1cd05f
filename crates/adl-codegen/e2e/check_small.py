"""What the minimal and the awkward agent must do."""

import yaml
from agent import Conversation, answer_of, running
from project import Project
from report import Report, require, require_equal, require_in
from scripted_model import ScriptedModel


def check_minimal(report: Report, project: Project) -> None:
    with running(report, project, "plain", {}) as agent:
        with report.check("the card is valid"):
            require_equal(agent.valid_card()["name"], "echo-buoy", "the card's name")
        with report.check("it answers with no model"):
            require_in("Anyone there?", answer_of(agent.send("Anyone there?")))
        with report.check("/a2a/ answers too"):
            require_in("TASK_STATE_COMPLETED", agent.post_message({}, "/a2a/").text)


def check_awkward(report: Report, project: Project) -> None:
    manifest = yaml.safe_load(project.manifest.read_text())
    spec = manifest["spec"]
    with ScriptedModel() as model, running(report, project, "plain", model.environment()) as agent:
        talk = Conversation(agent, model)
        with report.check("the card is valid, and has the description"):
            description = manifest["metadata"]["description"]
            require_equal(agent.valid_card()["description"], description, "the description")
        with report.check("the prompt and the model's settings arrive unchanged"):
            agent.send("Ahoy", streaming=True)
            prompt = spec["agent"]["systemPrompt"]
            require_equal(model.prompt()[: len(prompt)], prompt, "the start of the prompt")
            for key in ("model", "temperature"):
                require_equal(model.chats[-1].get(key), spec["agent"][key], key)
        for tool in spec["tools"]:
            with report.check(f"the tool {tool['id']} arrives unchanged"):
                require(model.chats, "the model got no request")
                offered = model.offered_tools()
                require(tool["name"] in offered, f"the model was offered only {sorted(offered)}")
                require_equal(offered[tool["name"]]["description"], tool["description"], "the description")
                require_equal(offered[tool["name"]]["parameters"], tool["schema"], "the schema")
        valid_arguments: dict[str, object] = {
            "type": {
                "type": "a",
                "user-id": "b",
                "user_id": "c",
                "🌊": "d",
                "a,b": "e",
                "-": "f",
                "match": 1.0,
            },
            "dashed-name": {
                "choice": "a-b",
                "outer": {"inner": {"type": ["x"]}},
                "nullable": None,
                "either": 3,
                "password": "a-1",
                "chain": {"next": {}},
                "grid": [[1, 0.5]],
            },
            "class": {},
            "create_artifact": {},
        }
        for name, arguments in valid_arguments.items():
            with report.check(f"valid arguments reach the stub of {name}"):
                require_in("not implemented", talk.fails(name, arguments).lower())
        faults: list[dict[str, object]] = [
            {"outer": {"inner": {"type": ["z"]}}},
            {"password": "no-digit"},
            {"none": "a"},
        ]
        for fault in faults:
            with report.check(f"{fault} does not reach the stub"):
                result = talk.fails("dashed-name", {"choice": "a-b", "outer": {}} | fault)
                require("not implemented" not in result.lower(), f"the stub was called: {result}")
