"""A seeded set of valid manifests, whose sections and YAML styles occur about as often as in published ones.

Usage: python3 benches/manifests.py COUNT FOLDER
"""

import sys
import textwrap
from pathlib import Path
from random import Random

NOUNS = [
    "tide",
    "invoice",
    "parcel",
    "ticket",
    "recipe",
    "sensor",
    "ledger",
    "route",
    "booking",
    "report",
    "harvest",
    "shift",
]
VERBS = ["find", "list", "create", "update", "cancel", "check", "rank", "export"]
FIELDS = ["query", "limit", "region", "since", "status", "owner", "format", "label"]
CLAUSES = (
    "for the current account",
    "within a range of dates",
    "and explain the result",
    "by name, owner or label",
    "without changing anything else",
    "when the caller asks for it",
)
MODELS = (("openai", "gpt-4.1-mini"), ("anthropic", "claude-sonnet-4-5"), ("deepseek", "deepseek-chat"))


def indent(lines: list[str]) -> list[str]:
    return [f"  {line}" if line else "" for line in lines]


def block(key: str, *lines: str) -> list[str]:
    return [f"{key}:", *indent(list(lines))]


def item(*lines: str) -> list[str]:
    return [f"- {lines[0]}", *indent(list(lines[1:]))]


class Author:
    """Writes one manifest, and keeps the same habits of style throughout it."""

    def __init__(self, number: int) -> None:
        self.random = Random(number)
        self.noun = self.random.choice(NOUNS)
        self.name = f"{self.noun}-agent-{number}"
        self.quote = "'" if self.chance(0.03) else '"'
        self.quoting = self.random.choice((0.1, 0.6, 1.0))
        self.flow_lists = self.chance(0.45)
        self.flow_maps = self.chance(0.1)
        self.folds = self.chance(0.09)
        self.wraps = self.chance(0.1)
        self.comments = self.chance(0.19)
        self.spaced = self.chance(0.4)
        self.has_tools = self.chance(0.55)
        self.has_skills = self.chance(0.87 if self.has_tools else 0.22)
        self.has_services = self.has_tools and self.chance(0.42)

    def chance(self, rate: float) -> bool:
        return self.random.random() < rate

    def flag(self) -> str:
        return self.random.choice(("true", "false"))

    def quoted(self, text: str) -> str:
        return f"{self.quote}{text}{self.quote}"

    def text(self, text: str) -> str:
        return self.quoted(text) if self.chance(self.quoting) else text

    def sentence(self) -> str:
        pick = self.random.choice
        return f"{pick(VERBS).title()} each {pick(NOUNS)} {pick(CLAUSES)}"

    def paragraph(self, sentences: int) -> str:
        return ". ".join(self.sentence() for _ in range(sentences)) + "."

    def description(self) -> list[str]:
        if self.folds and self.chance(0.6):
            return ["description: >-", *indent(textwrap.wrap(self.paragraph(3), 72))]
        if self.wraps and self.chance(0.5):
            first, *rest = textwrap.wrap(self.text(self.paragraph(3)), 64)
            return [f"description: {first}", *indent(rest)]
        return [f"description: {self.text(self.sentence())}"]

    def strings(self, key: str, values: list[str]) -> list[str]:
        if self.flow_lists and self.chance(0.8):
            return [f"{key}: [{', '.join(map(self.text, values))}]"]
        return block(key, *(f"- {value}" for value in values))

    def tags(self) -> list[str]:
        return self.strings("tags", self.random.sample(NOUNS, self.random.randint(1, 3)))

    def metadata(self) -> list[str]:
        version = ".".join(str(self.random.randrange(12)) for _ in range(3))
        lines = [f"name: {self.name}", *self.description(), f"version: {self.text(version)}"]
        return block("metadata", *lines, *(self.tags() if self.chance(0.15) else []))

    def capabilities(self) -> list[str]:
        names = ("streaming", "pushNotifications", "stateTransitionHistory")
        return block("capabilities", *(f"{name}: {self.flag()}" for name in names))

    def card(self) -> list[str]:
        return block(
            "card",
            f"protocolVersion: {self.quoted('0.3.0')}",
            f"preferredTransport: {self.text('JSONRPC')}",
            *self.strings("defaultInputModes", ["text/plain"]),
            *self.strings("defaultOutputModes", ["text/plain", "application/json"]),
        )

    def agent(self) -> list[str]:
        provider, model = self.random.choice(MODELS)
        lines = [f"provider: {provider}", f"model: {self.text(model)}"]
        if self.chance(0.9):
            steps = self.random.choice((0, 0, 2, 3, 4, 12))
            prompt = textwrap.wrap(f"You are a {self.noun} assistant. {self.paragraph(2)}", 76)
            prompt += ["", "Guidelines:", *(f"- {self.sentence()}" for _ in range(steps))] if steps else []
            lines += ["systemPrompt: |", *indent(prompt)]
        if self.chance(0.6):
            lines += [
                f"maxTokens: {1024 << self.random.randrange(3)}",
                f"temperature: 0.{self.random.randrange(9)}",
            ]
        return block("agent", *lines)

    def config(self) -> list[str]:
        lines = (
            block(
                "tools", *block("read", "enabled: true", *self.strings("allowed_roots", [".agents/skills"]))
            )
            if self.has_skills
            else []
        )
        for noun in self.random.sample(NOUNS, self.random.randint(0 if lines else 1, 2)):
            url = self.text(f"https://{noun}.example.com/v1")
            lines += block(
                noun, f"baseUrl: {url}", f"retries: {self.random.randrange(9)}", f"cache: {self.flag()}"
            )
        return block("config", *lines)

    def services(self) -> list[str]:
        kind = self.random.choice(("service", "repository", "client"))
        interface = f"{self.noun.title()}{kind.title()}"
        lines = [f"type: {kind}", f"interface: {interface}", f"factory: New{interface}", *self.description()]
        return block("services", *block(self.noun, *lines))

    def parameter(self, name: str) -> list[str]:
        kind = self.random.choice(("string", "string", "string", "integer", "boolean"))
        if self.flow_maps:
            return [f"{name}: {{ type: {kind} }}"]
        lines = [f"type: {kind}", *self.description()]
        if kind == "string" and self.chance(0.2):
            lines += self.strings("enum", self.random.sample(NOUNS, 3))
        return block(name, *lines)

    def tool(self, name: str) -> list[str]:
        fields = self.random.sample(FIELDS, self.random.randint(1, 3))
        properties = block("properties", *(line for field in fields for line in self.parameter(field)))
        schema = block("schema", "type: object", *properties, *self.strings("required", fields[:1]))
        inject = self.strings("inject", [self.noun]) if self.has_services else []
        return item(f"id: {name}", f"name: {name}", *self.description(), *self.tags(), *schema, *inject)

    def tools(self) -> list[str]:
        verbs = self.random.sample(VERBS, self.random.choice((1, 1, 2, 2, 2, 3, 3, 4, 8)))
        lines = ["- id: read"] if self.has_skills else []
        if self.has_tools:
            lines += [line for verb in verbs for line in self.tool(f"{verb}_{self.noun}")]
        return block("tools", *lines)

    def skills(self) -> list[str]:
        lines = []
        for verb in self.random.sample(VERBS, self.random.randint(1, 2)):
            name = f"{self.noun}-{verb}-guide"
            lines += item(f"id: {name}", "bare: true", f"name: {name}", *self.description(), *self.tags())
        return block("skills", *lines)

    def server(self) -> list[str]:
        lines = [f"port: {self.random.choice((8080, 8080, 8443, 3000))}", "debug: false"]
        # A misspelt key, which the schema allows and the rules warn about.
        return block("server", *lines, *(["schme: http"] if self.chance(0.05) else []))

    def language(self) -> list[str]:
        package = f"packageName: {self.text(self.name)}"
        languages = (
            block(
                "go",
                f"module: {self.text(f'example.com/agents/{self.name}')}",
                f"version: {self.quoted('1.26')}",
            ),
            block("rust", package, f"version: {self.quoted('1.94')}", f"edition: {self.quoted('2024')}"),
            block("typescript", package, f"nodeVersion: {self.quoted('24')}"),
        )
        return block("language", *self.random.choices(languages, (81, 11, 8))[0])

    def scm(self) -> list[str]:
        url = self.text(f"https://github.com/example/{self.name}")
        return block("scm", "provider: github", f"url: {url}", f"issue_templates: {self.flag()}", "ci: true")

    def development(self) -> list[str]:
        sandbox = block(self.random.choice(("flox", "devcontainer")), "enabled: true")
        return block("development", *block("sandbox", *sandbox))

    def deployment(self) -> list[str]:
        kind = self.random.choice(("kubernetes", "cloudrun"))
        lines = block("image", "registry: registry.example.com", f"repository: {self.name}", "tag: v1.2.0")
        if kind == "cloudrun":
            lines += block("resources", f"cpu: {self.quoted('1')}", "memory: 512Mi")
            lines += block("scaling", "minInstances: 0", f"maxInstances: {self.random.randint(1, 50)}")
        return block("deployment", f"type: {kind}", *block(kind, *lines))

    def spec(self) -> list[str]:
        uses_tools = self.has_tools or self.has_skills
        rates = (
            (self.capabilities, 1),
            (self.card, 0.39),
            (self.agent, 1 if uses_tools else 0.86),
            (self.config, 1 if self.has_skills else 0.1),
            (self.services, self.has_services),
            (self.tools, uses_tools),
            (self.skills, self.has_skills),
            (self.server, 1),
            (self.language, 1),
            (self.scm, 0.6),
            (self.development, 0.45),
            (self.deployment, 0.2),
        )
        lines: list[str] = []
        for section, rate in rates:
            if self.chance(rate):
                lines += [""] if self.spaced and lines else []
                lines += [f"# {self.sentence()}."] if self.comments and self.chance(0.6) else []
                lines += section()
        return block("spec", *lines)


def manifest(number: int) -> str:
    """The same text for the same number, however large the set."""
    author = Author(number)
    start = ["---"] if author.chance(0.24) else []
    lines = [
        *start,
        "apiVersion: adl.inference-gateway.com/v1",
        "kind: Agent",
        *author.metadata(),
        *author.spec(),
    ]
    return "\n".join(lines) + "\n"


def write(count: int, folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{number:06}.yaml" for number in range(count)]
    for number, path in enumerate(paths):
        path.write_text(manifest(number))
    return paths


if __name__ == "__main__":
    if len(sys.argv) != 3 or not sys.argv[1].isdecimal():
        sys.exit(__doc__)
    write(int(sys.argv[1]), Path(sys.argv[2]))
