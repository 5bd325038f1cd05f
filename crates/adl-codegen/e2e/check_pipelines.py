"""Pipelines and coding agents' workflows: every host and deployment before the real checkers.

Their shell is also run, on local repositories and with stand-ins for `docker` and `gh`. With
ADL_E2E_RELEASE=1, so is semantic-release, which needs Node.js 24 and the npm registry.
"""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml
from project import ADL, HERE, Project, run
from report import Report, require, require_equal, require_in

HOSTS = {
    "github": {".github/workflows/*.yml": "github-workflows", ".github/dependabot.yml": "dependabot"},
    "gitlab": {".gitlab-ci.yml": "gitlab-ci"},
    "bitbucket": {"bitbucket-pipelines.yml": "bitbucket-pipelines"},
}
DEPLOYMENTS = {
    "go": ["kubernetes", "cloudrun"],
    "rust": ["kubernetes", "cloudrun"],
    "typescript": ["kubernetes", "cloudrun", "vercel", "cloudflare"],
}
ASSISTANTS = ["claudecode", "codex", "gemini", "opencode", "infer"]
AWKWARD = '-it\'s "a" `b` $(c) ${{ github.token }} %ENV% # é.yaml'
SCRIPTS = ["manifest.sh", "release.sh", "publish-image.sh"]
GIT = {
    **{f"GIT_{who}_NAME": "Test" for who in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{who}_EMAIL": "test@example.com" for who in ("AUTHOR", "COMMITTER")},
    "GIT_CONFIG_GLOBAL": os.devnull,
}


def generate(folder: Path, language: str, host: str, deployment: str, is_awkward: bool) -> Path:
    """The awkward projects also act as a GitHub App, so that both forms are seen."""
    scm: dict[str, object] = {"provider": host, "ci": True, "cd": True}
    scm |= {"dependabot": True, "issue_templates": True}
    spec: dict[str, object] = {"language": Project(language, "").language_block, "scm": scm}
    spec["development"] = {
        "ai": {"orchestrators": {name: {"enabled": True} for name in ASSISTANTS}},
        "sandbox": {"devcontainer": {"enabled": True}},
    }
    if deployment:
        spec["deployment"] = {"type": deployment}
    if is_awkward:
        scm |= {
            "github_app": True,
            "ci_app_id_secret": "${null}",
            "url": "https://example.com/${NO}/a'$(b).git",
        }
    text = (HERE / "manifests" / ("awkward.yaml" if is_awkward else "minimal.yaml")).read_text()
    folder.mkdir()
    manifest = folder / (AWKWARD if is_awkward else "agent.yaml")
    manifest.write_text(text + "".join(f"  {key}: {json.dumps(value)}\n" for key, value in spec.items()))
    run([ADL, "generate", "-f", str(manifest), "-o", str(folder)], folder)
    return folder


def values(node: object, key: str) -> Iterator[Any]:
    """What stands under `key`, at any depth."""
    if isinstance(node, dict):
        if key in node:
            yield node[key]
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from values(child, key)


def load(path: Path) -> Any:
    return yaml.safe_load(path.read_text())


def distinct(folders: list[Path], pattern: str) -> list[Path]:
    """One file for each content, which keeps the checkers quick."""
    found = {path.read_bytes(): path for folder in folders for path in folder.glob(pattern)}
    require(found, f"no project has {pattern}")
    return list(found.values())


def output(argv: list[str], folder: Path) -> str:
    return subprocess.run(argv, cwd=folder, check=True, capture_output=True, text=True).stdout.strip()


def check_least_privilege(path: Path) -> None:
    workflow = load(path)
    require_equal(workflow["permissions"], {}, f"{path.name}: permissions")
    for name, job in workflow["jobs"].items():
        require({"timeout-minutes", "permissions"} <= job.keys(), f"{path.name}: {name} is unbounded")
        if name in ("code", "manifest", "work", "deploy"):
            require("write" not in job["permissions"].values(), f"{path.name}: {name} may write")
        for step in job["steps"]:
            require("${{" not in step.get("run", ""), f"{path.name}: an expression reaches a shell")
            if step.get("uses", "").startswith("actions/checkout"):
                require(step["with"]["persist-credentials"] is False, f"{path.name} keeps credentials")
    if path.name not in ("ci.yml", "cd.yml"):
        members = (
            """fromJSON('["OWNER", "MEMBER", "COLLABORATOR"]'), github.event.comment.author_association"""
        )
        guard = workflow["jobs"]["work"]["if"]
        require(members in guard and "||" not in guard, f"{path.name}: others can trigger it")


def shellcheck_lines(paths: list[Path], scratch: Path) -> None:
    scripts = set()
    for document in map(load, paths):
        for lines in [*values(document, "before_script"), *values(document, "script")]:
            scripts.add("\n".join(lines))
    files = [scratch / f"lines-{index}.sh" for index in range(len(scripts))]
    for file, script in zip(files, scripts, strict=True):
        file.write_text(f"#!/bin/bash\n{script}\n")
    run(["shellcheck", *map(str, files)], scratch)


def stand_ins(folder: Path) -> dict[str, str]:
    """An environment in which `docker` and `gh` only note their arguments in `folder`/calls."""
    folder.mkdir()
    for name in ("docker", "gh"):
        (folder / name).write_text(f'#!/bin/sh\necho "$*" >>"{folder}/calls"\n')
        (folder / name).chmod(0o755)
    return {**GIT, "PATH": os.pathsep.join([str(folder), str(Path(ADL).parent), os.environ["PATH"]])}


def publish(folder: Path) -> Path:
    """Commits the project, and returns the bare repository that it is pushed to."""
    remote = folder.with_name(f"{folder.name}.git")
    script = """git init -q -b main && git add -A && git commit -qm 'feat: start' &&
        git init -q --bare -b main "$0" && git remote add origin "file://$0" && git push -q origin main"""
    run(["sh", "-c", script, str(remote)], folder, GIT)
    return remote


def fails(argv: list[str], folder: Path, environment: Mapping[str, str]) -> bool:
    done = subprocess.run(
        argv, cwd=folder, env={**os.environ, **environment}, capture_output=True, check=False
    )
    return done.returncode != 0


def check_manifest_script(folder: Path, scratch: Path) -> None:
    environment, script = stand_ins(scratch / "manifest"), ["bash", "scripts/manifest.sh"]
    publish(folder)
    run([*script, "version", "7.8.9"], folder, environment)
    require_in("7.8.9", output(["git", "diff", "--cached", "--", ".well-known"], folder))
    run([*script, "check"], folder, environment)
    (folder / "README.md").write_text("edited")
    require(fails([*script, "check"], folder, environment), "an edited file passes")


def check_image_login(folder: Path, scratch: Path) -> None:
    own = {"CI_REGISTRY": "own.example", "CI_REGISTRY_USER": "host", "CI_REGISTRY_PASSWORD": "token"}
    environment, script = stand_ins(scratch / "image") | own, ["bash", "scripts/publish-image.sh"]
    other = environment | {"IMAGE_REGISTRY": "other.example/team"}
    require(fails(script, folder, other), "the host's token goes to another registry")
    login = {"REGISTRY_USERNAME": "me", "REGISTRY_PASSWORD": "mine"}
    require(fails(script, folder, environment | login | {"IMAGE_REGISTRY": "me"}), "`me` is taken for a host")
    run(script, folder, other | {"REGISTRY_USERNAME": "me", "REGISTRY_PASSWORD": "mine"})
    run(script, folder, environment | {"IMAGE_REGISTRY": "own.example/team"})
    calls = (scratch / "image/calls").read_text()
    logins = re.findall(r"login --username (\w+) --password-stdin (\S+)", calls)
    require_equal(logins, [("me", "other.example"), ("host", "own.example")], "the logins")
    require_in("push own.example/team/echo-buoy:0.1.0", calls)


def check_relay(folder: Path, scratch: Path) -> None:
    remote, temporary = publish(folder), scratch / "relay"
    commit = output(["git", "rev-parse", "HEAD"], folder)
    environment = stand_ins(temporary) | {
        "RUNNER_TEMP": str(temporary),
        "GITHUB_EVENT_PATH": str(temporary / "event.json"),
        "GITHUB_OUTPUT": str(temporary / "output"),
        **dict.fromkeys(["GITHUB_SHA", "COMMIT"], commit),
        **dict.fromkeys(["GITHUB_REF_NAME", "BASE"], "main"),
        **dict.fromkeys(["NUMBER", "GITHUB_RUN_ID", "GITHUB_RUN_ATTEMPT"], "1"),
    }
    event = {"comment": {"body": AWKWARD}, "issue": {"number": 1, "title": "Tides", "body": None}}
    (temporary / "event.json").write_text(json.dumps(event))
    jobs = load(folder / ".github/workflows/codex.yml")["jobs"]
    read, *_, collect = values(jobs["work"], "run")
    run(["bash", "-ec", read], folder, environment)
    require_in(AWKWARD, (temporary / "prompt.md").read_text())
    (folder / "new.txt").write_text("from the agent")
    (temporary / "result/reply.md").write_text(AWKWARD)
    run(["bash", "-ec", collect], folder, environment)
    run(["git", "clone", "-q", str(remote), "clone"], temporary, GIT)
    run(["bash", "-ec", next(values(jobs["reply"], "run"))], temporary / "clone", environment)
    require_equal(output(["git", "show", "codex/1-1-1:new.txt"], remote), "from the agent", "what was pushed")
    require_in(f"body={AWKWARD}", (temporary / "calls").read_text())


def check_release(folder: Path, scratch: Path) -> None:
    remote, environment = publish(folder), stand_ins(scratch / "release")
    (folder / ".env").write_text("KEY=private")
    run(["bash", "scripts/release.sh", "--no-ci"], folder, environment)
    commit = output(["git", "rev-parse", "main"], remote)
    require_equal((folder / "release.env").read_text(), f"RELEASE_COMMIT={commit}\n", "release.env")
    require_in("version: 1.0.0", output(["git", "show", "v1.0.0:agent.yaml"], remote))
    require(
        ".env" not in output(["git", "ls-tree", "--name-only", "main"], remote).split(), ".env is released"
    )
    run(["git", "clone", "-q", str(remote), "released"], scratch, GIT)
    run(["bash", "scripts/manifest.sh", "check"], scratch / "released", environment)
    run(["bash", "scripts/release.sh", "--no-ci"], folder, environment)
    require_equal((folder / "release.env").read_text(), "RELEASE_COMMIT=\n", "release.env without news")


def check(report: Report, language: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        cases = [
            (host, kind, odd)
            for host in HOSTS
            for kind in ["", *DEPLOYMENTS[language]]
            for odd in (False, True)
        ]
        projects = {
            case: generate(scratch / f"p{index}", language, *case) for index, case in enumerate(cases)
        }
        folders = list(projects.values())
        for patterns in HOSTS.values():
            for pattern, schema in patterns.items():
                with report.check(f"{pattern} fits its schema"):
                    files = map(str, distinct(folders, pattern))
                    run(["check-jsonschema", "--builtin-schema", f"vendor.{schema}", *files], scratch)
        workflows = distinct(folders, ".github/workflows/*.yml")
        with report.check("actionlint, with shellcheck"):
            run(["shellcheck", "--version"], scratch)  # actionlint would go on without it.
            run(["actionlint", *map(str, workflows)], scratch)
        with report.check("workflows have the least permissions"):
            for path in workflows:
                check_least_privilege(path)
        with report.check("shellcheck on GitLab's and Bitbucket's lines, and on the scripts"):
            pipelines = distinct(folders, ".gitlab-ci.yml") + distinct(folders, "bitbucket-pipelines.yml")
            shellcheck_lines(pipelines, scratch)
            scripts = [str(path) for script in SCRIPTS for path in distinct(folders, f"scripts/{script}")]
            run(["shellcheck", *scripts], scratch)
        with report.check("a manifest with an awkward name is versioned and checked"):
            check_manifest_script(projects["gitlab", "", True], scratch)
        with report.check("each registry gets its own credentials"):
            check_image_login(projects["gitlab", "", False], scratch)
        with report.check("a coding agent's changes and reply arrive"):
            check_relay(projects["github", "", False], scratch)
        if os.environ.get("ADL_E2E_RELEASE"):
            with report.check("semantic-release releases once"):
                check_release(projects["bitbucket", "", False], scratch)
