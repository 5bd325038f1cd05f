"""Replays the Dockerfile's copy and build steps in a scratch folder, and talks to the result."""

import json
import shutil
from fnmatch import fnmatch
from pathlib import Path

from agent import Conversation, running
from project import Project, run
from report import Report, require, require_equal, require_in
from scripted_model import ScriptedModel


class Replay:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.scratch = project.folder.parent / "container-stages"
        shutil.rmtree(self.scratch, ignore_errors=True)
        self.stage = self.workdir = self.scratch
        self.user = "root"
        self.command: list[str] = []
        lines = (project.folder / ".dockerignore").read_text().splitlines()
        self.unsent = [line.strip("/") for line in lines if not line.startswith("#")]

    def step(self, verb: str, rest: str) -> None:
        match verb:
            case "FROM":
                self.stage = self.scratch / (rest.partition(" AS ")[2] or "final")
            case "WORKDIR":
                self.workdir = self.stage / rest.lstrip("/")
                self.workdir.mkdir(parents=True)
            case "COPY":
                self.copy(rest.split())
            case "RUN" if self.stage.name == "build":
                # An unoptimised build shares the other checks' cache.
                run(["sh", "-ec", rest], self.workdir, {**self.project.environment, "PROFILE": "dev"})
            case "USER":
                self.user = rest
            case "CMD":
                self.command = json.loads(rest)
            case _:
                # The final stage's RUN sets up the system, which takes a container.
                require(verb in ("RUN", "ARG", "EXPOSE"), f"{verb} can't be replayed")

    def copy(self, words: list[str]) -> None:
        stage = words.pop(0).removeprefix("--from=") if words[0].startswith("--from=") else None
        origin = self.scratch / stage if stage else self.project.folder
        *patterns, destination = words
        for pattern in patterns:
            found = [origin] if pattern == "." else list(origin.glob(pattern.lstrip("/")))
            require(found or "*" in pattern, f"COPY finds no {pattern}")
            for source in found:
                require(
                    stage or not self.left_out(str(source.parent), [source.name]), f"{pattern} is ignored"
                )
                if source.is_dir():
                    ignore = None if stage else self.left_out
                    shutil.copytree(source, self.workdir / destination, True, ignore, dirs_exist_ok=True)
                else:
                    shutil.copy(source, self.workdir / destination)

    def left_out(self, folder: str, names: list[str]) -> list[str]:
        if Path(folder) != self.project.folder:
            return []
        return [name for name in names if any(fnmatch(name, pattern) for pattern in self.unsent)]


def check(report: Report, language: str) -> None:
    project = Project(language, "container")
    project.clean(keep=[])
    skill = {"id": "knots", "bare": True, "name": "knots", "description": "How to tie a bowline"}
    project.write_manifest("minimal", {"agent": {"provider": "ollama", "model": "a"}, "skills": [skill]})
    project.generate()
    (project.folder / ".env").write_text("A2A_AUTH_TOKEN=private\n")
    with (project.folder / ".agents/skills/knots/SKILL.md").open("a") as file:
        file.write("The rabbit goes round the tree.\n")

    replay = Replay(project)
    for line in (project.folder / "Dockerfile").read_text().replace("\\\n", " ").splitlines():
        if line and not line.startswith("#"):
            replay.step(*line.split(" ", 1))
    with report.check("it runs as no root, and no stage has .env"):
        require_equal(replay.user, "1001", "the user")
        require_equal(list(replay.scratch.glob("*/*/.env")), [], "the list of .env files")

    shutil.rmtree(replay.scratch / "build")
    project.folder, project.start_command = replay.workdir, replay.command
    with (
        ScriptedModel() as model,
        running(report, project, "replayed", model.environment()) as agent,
        report.check("the final stage has the card and the skills"),
    ):
        require_equal(agent.valid_card()["name"], "echo-buoy", "the card's name")
        require_in("round the tree", Conversation(agent, model).succeeds("load_skill", {"name": "knots"}))
