"""What an agent or the generator talks to, besides the model and the MCP servers."""

import time
from urllib.parse import unquote

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from jwt.algorithms import RSAAlgorithm
from loopback import Reply, Request, Server, json_reply
from opentelemetry.proto.collector.metrics.v1.metrics_service_pb2 import ExportMetricsServiceRequest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest


class Issuer(Server):
    """An OpenID Connect issuer with one new key."""

    AUDIENCE = "harbour-pilot"

    def __init__(self) -> None:
        super().__init__()
        self._key = rsa.generate_private_key(65537, 2048)

    def token(self, *, forged: bool = False, **overrides: object) -> str:
        now = int(time.time())
        claims = {
            "iss": self.url,
            "sub": "office",
            "aud": self.AUDIENCE,
            "iat": now - 7200,
            "exp": now + 3600,
        }
        key = rsa.generate_private_key(65537, 2048) if forged else self._key
        return jwt.encode({**claims, **overrides}, key, "RS256", {"kid": "only"})

    def answer(self, request: Request) -> Reply:
        if request.path == "/keys":
            key = RSAAlgorithm.to_jwk(self._key.public_key(), as_dict=True)
            public = {"kty": "RSA", "n": key["n"], "e": key["e"], "kid": "only", "alg": "RS256", "use": "sig"}
            return json_reply({"keys": [public]})
        if request.path != "/.well-known/openid-configuration":
            return Reply(status=404)
        return json_reply(
            {
                "issuer": self.url,
                "jwks_uri": f"{self.url}/keys",
                "authorization_endpoint": f"{self.url}/authorize",
                "token_endpoint": f"{self.url}/token",
                "response_types_supported": ["code"],
                "subject_types_supported": ["public"],
                "id_token_signing_alg_values_supported": ["RS256"],
            }
        )


class Collector(Server):
    """Receives OTLP over http/protobuf."""

    def answer(self, request: Request) -> Reply:
        known = request.path in ("/v1/traces", "/v1/metrics")
        return Reply(content_type="application/x-protobuf", status=200 if known else 404)

    def span_names(self) -> set[str]:
        return {
            span.name
            for body in self._bodies("/v1/traces")
            for resource in ExportTraceServiceRequest.FromString(body).resource_spans
            for scope in resource.scope_spans
            for span in scope.spans
        }

    def metric_names(self) -> set[str]:
        return {
            metric.name
            for body in self._bodies("/v1/metrics")
            for resource in ExportMetricsServiceRequest.FromString(body).resource_metrics
            for scope in resource.scope_metrics
            for metric in scope.metrics
        }

    def _bodies(self, path: str) -> list[bytes]:
        return [request.body for request in self.requests if request.path == path]


class Site(Server):
    """Something to fetch: `/go?URL` redirects, `/long` is long, and the rest is one page."""

    PAGE = "slack water at noon"

    def answer(self, request: Request) -> Reply:
        if request.path == "/go":
            return Reply(status=302, headers={"Location": unquote(request.query)})
        return Reply(b"~" * 20_000 if request.path == "/long" else self.PAGE.encode())


class SkillHost(Server):
    """Stands in for the skills registry and for GitHub, whose repositories hold `folders`."""

    def __init__(self) -> None:
        super().__init__()
        self.folders: list[str] = []

    def environment(self) -> dict[str, str]:
        return {
            "ADL_SKILLS_REGISTRY": f"{self.url}/registry/",
            "ADL_GITHUB_API_URL": f"{self.url}/api",
            "ADL_GITHUB_RAW_URL": f"{self.url}/raw",
        }

    def answer(self, request: Request) -> Reply:
        match request.path.strip("/").split("/"):
            case ["api", "repos", _, _, "git", "trees", *_]:
                tree = [
                    {"path": f"{each}/SKILL.md", "type": "blob", "mode": "100644"} for each in self.folders
                ]
                return json_reply({"sha": "0" * 40, "tree": tree, "truncated": False})
            case ["registry", name, *_] | ["raw", *_, name, "SKILL.md"]:
                name = name.removesuffix(".md")
                return Reply(f"---\nname: {name}\ndescription: A stand-in\n---\n\nDo the work.\n".encode())
        return Reply(status=404)
