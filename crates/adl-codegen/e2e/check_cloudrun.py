"""Runs the deploy script with the real gcloud, whose every request goes to a stand-in for Cloud Run's API."""

import json
import subprocess
from typing import Any

from agent import basic_environment
from check_deployments import AWKWARD, cloud_run, fake_program
from loopback import HOST, Reply, Request, Server, json_reply
from report import Report, require, require_equal

URL = "https://tides-1.run.test"


class CloudRunApi(Server):
    """Keeps one service, which is ready at once."""

    def __init__(self) -> None:
        super().__init__()
        self.service: dict[str, Any] = {}
        self.policies: list[Any] = []

    def answer(self, request: Request) -> Reply:
        if request.path.endswith(".googleapis.com"):
            return json_reply({"state": "ENABLED"})
        if "IamPolicy" in request.path:
            self.policies += [json.loads(request.body)] if request.body else []
            return json_reply({"bindings": [{"role": "roles/run.invoker", "members": ["allUsers"]}]})
        if request.body:
            generation = self.service.get("metadata", {}).get("generation", 0) + 1
            self.service = json.loads(request.body)
            self.service["metadata"]["generation"] = generation
            kinds = ("Ready", "ConfigurationsReady", "RoutesReady")
            self.service["status"] = {
                "observedGeneration": generation,
                "url": URL,
                "latestReadyRevisionName": "one",
                "latestCreatedRevisionName": "one",
                "conditions": [{"type": kind, "status": "True"} for kind in kinds],
                "traffic": [{"latestRevision": True, "percent": 100, "revisionName": "one"}],
            }
        if request.path.endswith("/revisions"):
            return json_reply({"items": []})
        if self.service and "/services" in request.path:
            return json_reply(self.service)
        return json_reply({"error": {"code": 404, "message": "not found"}}, 404)


def check(report: Report, language: str) -> None:
    project = cloud_run(language)
    programs = project.folder / "fakes"
    fake_program(programs, "docker", f'echo "$@" >> {programs}/docker.log')
    (programs / "token").write_text("none")
    with CloudRunApi() as api:
        environment = basic_environment() | {
            "HOME": str(programs),
            "GCP_PROJECT_ID": "harbour",
            "REGION": "europe-west1",
            "ACCOUNT": "pilot",
            "CLOUDSDK_AUTH_ACCESS_TOKEN_FILE": str(programs / "token"),
            "CLOUDSDK_CORE_CHECK_GCE_METADATA": "false",
            "CLOUDSDK_CORE_DISABLE_USAGE_REPORTING": "true",
            "CLOUDSDK_COMPONENT_MANAGER_DISABLE_UPDATE_CHECK": "true",
            "CLOUDSDK_PROXY_TYPE": "http",
            "CLOUDSDK_PROXY_ADDRESS": HOST,
            "CLOUDSDK_PROXY_PORT": api.url.rsplit(":", 1)[1],
        }
        for name in ("RUN", "SERVICEUSAGE", "CLOUDRESOURCEMANAGER"):
            environment[f"CLOUDSDK_API_ENDPOINT_OVERRIDES_{name}"] = "http://api.test/"
        environment["PATH"] = f"{programs}:{environment['PATH']}"
        argv = ["bash", "scripts/deploy.sh"]
        # The second run finds a service that someone has made public.
        for _ in range(2):
            done = subprocess.run(
                argv,
                cwd=project.folder,
                env=environment,
                capture_output=True,
                text=True,
                check=False,
                timeout=300,
            )
            require(done.returncode == 0, f"{done.stderr}\n{[each.path for each in api.requests]}")

    template = api.service["spec"]["template"]
    [container] = template["spec"]["containers"]
    with report.check("every setting reaches the service"):
        annotations = template["metadata"]["annotations"]
        actual = [
            container["image"],
            container["resources"]["limits"],
            container["ports"][0]["containerPort"],
            [annotations[f"autoscaling.knative.dev/{end}Scale"] for end in ("min", "max")],
            annotations["run.googleapis.com/execution-environment"],
            [
                template["spec"][key]
                for key in ("containerConcurrency", "timeoutSeconds", "serviceAccountName")
            ],
        ]
        image = "eu.gcr.io/harbour/tides:v2"
        expected = [image, {"cpu": "2", "memory": "1Gi"}, 65535, ["1", "3"], "gen1", [40, 90, "pilot@b.test"]]
        require_equal(actual, expected, "the list of settings")
        require(f"push {image}" in (programs / "docker.log").read_text(), "the image was not pushed")
    with report.check("it is private"):
        require(
            api.policies and "allUsers" not in json.dumps(api.policies), f"the policies are {api.policies}"
        )
    variables = {
        each["name"]: each.get("value") or each["valueFrom"]["secretKeyRef"]["name"]
        for each in container["env"]
    }
    with report.check("text stays text, and a placeholder becomes a secret"):
        actual = [variables[name] for name in ("TEXT", "TOKEN", "PASSWORD", "A2A_AGENT_URL")]
        require_equal(actual, [AWKWARD, "API_TOKEN", "PASSWORD", f"{URL}/a2a"], "the list of variables")
    with report.check("the container joins a secret with the text around it"):
        for name in ("agent", "node"):
            fake_program(programs, name, 'printf %s "$JOINED"')
        argv = [*container["command"], *container["args"]]
        joined = subprocess.check_output(argv, cwd=programs, env=environment | {"PASSWORD": "p$w"})
        require_equal(joined.decode(), f"{AWKWARD}:p$w@host", "JOINED")
