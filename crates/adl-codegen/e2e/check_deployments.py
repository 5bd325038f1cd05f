"""Kubernetes files against its schemas, and each script against ShellCheck and Task."""

import base64
import subprocess
from pathlib import Path
from typing import Any

import yaml
from agent import basic_environment
from project import Project
from report import Report, require, require_equal

AWKWARD = "\"a\" 'b' `c` $(d) $HOME {{.Name}} ${{ e }} “f” a,b=c <0> \\ 🌊\r\nsecond line \\"
# The operator's Agent, v0.24.2: the fields that we may set.
AGENT_FIELDS = {"image", "port", "card", "env", "agent", "mcp", "telemetry"}
LLM_FIELDS = {"model", "maxTokens", "temperature", "systemPrompt", "apiKeySecretRef"}


def generated(language: str, manifest: str, more: dict[str, object]) -> Project:
    project = Project(language, "targets")
    project.clean()
    project.write_manifest(manifest, more)
    project.generate()
    return project


def check_scripts(report: Report, project: Project, label: str) -> None:
    with report.check(f"{label}: ShellCheck, the Dockerfile linter and Task accept it"):
        project.run(["shellcheck", *map(str, project.folder.glob("*/*.sh"))])
        for dockerfile in project.folder.glob("**/Dockerfile"):
            project.run(["dockerfile-utils", "lint", str(dockerfile)])
        project.run(["check-jsonschema", "--builtin-schema", "vendor.taskfile", "Taskfile.yml"])
        tasks = yaml.safe_load((project.folder / "Taskfile.yml").read_text())["tasks"]
        project.run(["task", "--dry", *tasks])


def fake_program(folder: Path, name: str, body: str) -> None:
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f"#!/bin/sh\n{body}\n")
    (folder / name).chmod(0o755)


def applied(project: Project, apis: str) -> list[Any]:
    """What the script gives to `kubectl apply`, in a cluster that has these APIs."""
    programs = project.folder / "fakes"
    signed_in = 'grep -q "^kind: Config" "$KUBECONFIG" || exit 9'
    fake_program(programs, "kubectl", f'{signed_in}\nif [ "$1" = apply ]; then cat; else echo {apis}; fi')
    environment = basic_environment()
    environment["PATH"] = f"{programs}:{environment['PATH']}"
    config = b"apiVersion: v1\nkind: Config\n"
    kubeconfig = config if "core" in apis else base64.b64encode(config)
    environment |= {"REGISTRY": "registry.test:5000", "KUBECONFIG": kubeconfig.decode()}
    argv = ["bash", "scripts/deploy.sh"]
    done = subprocess.run(argv, cwd=project.folder, env=environment, stdout=subprocess.PIPE, check=True)
    return list(yaml.safe_load_all(done.stdout))


def check_kubernetes(report: Report, language: str, manifest: str) -> None:
    image = {"registry": "${REGISTRY}", "repository": "team/agent", "tag": "v1"}
    project = generated(
        language, manifest, {"deployment": {"type": "kubernetes", "kubernetes": {"image": image}}}
    )
    check_scripts(report, project, f"{manifest} kubernetes")
    with report.check(f"{manifest}: kubernetes-validate accepts the plain resources"):
        project.run(["kubernetes-validate", "--strict", "k8s/plain/deployment.yaml"])
    with report.check(f"{manifest}: a cluster without the operator gets a Deployment of the image"):
        _, deployment, service = applied(project, "apps/v1")
        [container] = deployment["spec"]["template"]["spec"]["containers"]
        require_equal(container["image"], "registry.test:5000/team/agent:v1", "the image")
        require_equal(
            service["spec"]["selector"], deployment["spec"]["template"]["metadata"]["labels"], "selector"
        )
    with report.check(f"{manifest}: one with the operator gets an Agent with the manifest's prompt"):
        _, agent = applied(project, "core.inference-gateway.com/v1alpha1")
        llm = agent["spec"]["agent"]["llm"]
        require(set(agent["spec"]) <= AGENT_FIELDS and set(llm) <= LLM_FIELDS, f"unknown fields in {agent}")
        require_equal(agent["spec"]["image"], "registry.test:5000/team/agent:v1", "the image")
        declared = yaml.safe_load(project.manifest.read_text())["spec"]["agent"]
        require_equal(llm["systemPrompt"], declared["systemPrompt"], "the prompt")
        require_equal(llm["temperature"], str(declared["temperature"]), "the temperature")


def cloud_run(language: str) -> Project:
    settings = {
        "image": {"registry": "eu.gcr.io", "repository": "tides", "tag": "v2"},
        "resources": {"cpu": "2", "memory": "1Gi"},
        "scaling": {"minInstances": 1, "maxInstances": 3, "concurrency": 40},
        "service": {"timeout": 90, "serviceAccount": "${ACCOUNT}@b.test", "executionEnvironment": "gen1"},
        "environment": {"TEXT": AWKWARD, "TOKEN": "${API_TOKEN}", "JOINED": f"{AWKWARD}:${{PASSWORD}}@host"},
    }
    return generated(language, "awkward", {"deployment": {"type": "cloudrun", "cloudrun": settings}})


def check(report: Report, language: str) -> None:
    for manifest in ("full", "awkward"):
        check_kubernetes(report, language, manifest)
    check_scripts(report, cloud_run(language), "awkward cloudrun")
