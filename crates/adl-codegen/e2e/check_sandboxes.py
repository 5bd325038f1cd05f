"""Flox, the development container and Compose, each alone, against their readers."""

import json
import subprocess
import tomllib

from agent import basic_environment
from check_deployments import check_scripts, fake_program, generated
from project import Project
from report import Report, require, require_equal

DEPS = ["deno@^2.7.14", "git@2.47.0", "jq@1.6", "python3.12@latest"]
FILES = {"flox": ".flox", "devcontainer": ".devcontainer", "dockerCompose": "docker-compose.yaml"}


def sandbox(language: str, manifest: str, kind: str) -> Project:
    assistants = {name: {"enabled": True} for name in ("claudecode", "infer")}
    development = {"sandbox": {kind: {"enabled": True}}, "deps": DEPS, "ai": {"orchestrators": assistants}}
    project = generated(language, manifest, {"development": development})
    require_equal(
        [each for each, path in FILES.items() if (project.folder / path).exists()], [kind], "the list"
    )
    return project


def output(project: Project, argv: list[str], environment: dict[str, str]) -> str:
    environment = basic_environment() | environment
    return subprocess.run(
        argv, cwd=project.folder, env=environment, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def installs(project: Project) -> list[str]:
    """What the sandbox's script asks of package managers that only pretend. Debian offers jq and an older git."""
    programs = project.folder / "fakes"
    for name in ("npm", "apt-get", "mise"):
        fake_program(programs, name, f'echo {name} "$@"')
    offers = 'case $2 in jq) echo "jq | 1.6-2.1 | main";; git) echo "git | 1:2.39.5-0 | main";; esac'
    fake_program(programs, "apt-cache", offers)
    path = {"PATH": f"{programs}:{basic_environment()['PATH']}"}
    return output(project, ["bash", "sandbox/provision.sh"], path).splitlines()


def check(report: Report, language: str) -> None:
    with report.check("Flox's manifest is TOML, and has each package once"):
        project = sandbox(language, "awkward", "flox")
        packages = tomllib.loads((project.folder / ".flox/env/manifest.toml").read_text())["install"]
        versions = [packages[name].get("version") for name in ("deno", "git", "python3.12", "claude-code")]
        require_equal(versions, ["^2.7.14", "2.47.0", None, None], "the list of versions")

    project = sandbox(language, "awkward", "devcontainer")
    check_scripts(report, project, "devcontainer")
    with report.check("the devcontainer CLI reads it, and its Dockerfile is there"):
        argv = ["devcontainer", "read-configuration", "--workspace-folder", ".", "--docker-path", "/bin/true"]
        configuration = json.loads(output(project, argv, {}))["configuration"]
        require(
            (project.folder / ".devcontainer" / configuration["build"]["dockerfile"]).is_file(),
            "no Dockerfile",
        )
    with report.check("the image installs the deps and the coding agents"):
        expected = [
            "npm install --global @go-task/cli @anthropic-ai/claude-code @inference-gateway/cli",
            "apt-get update",
            "mise use --global --yes deno@2",
            "mise use --global --yes git@2.47.0",
            "apt-get install -y --no-install-recommends jq=1.6-2.1",
            "mise use --global --yes python3.12@latest",
        ]
        require_equal(installs(project), expected, "the list of commands")

    for manifest in ("minimal", "full", "awkward"):
        with report.check(f"{manifest}: Compose reads its file, and passes the key on"):
            project = sandbox(language, manifest, "dockerCompose")
            project.run(
                ["check-jsonschema", "--builtin-schema", "vendor.compose-spec", "docker-compose.yaml"]
            )
            argv = ["docker-compose", "--profile", "*", "config", "--format", "json"]
            services = json.loads(output(project, argv, {"A2A_AGENT_CLIENT_API_KEY": "k"}))["services"]
            [agent] = [each for each in services.values() if "ports" in each]
            key = agent.get("environment", {}).get("A2A_AGENT_CLIENT_API_KEY")
            require_equal(key, None if manifest == "minimal" else "k", "the agent's key")
