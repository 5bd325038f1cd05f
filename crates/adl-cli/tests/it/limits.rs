//! Every kind of file in docs/limits.md: refused past each limit, and read alike however it was saved.

use crate::stored::sample;
use crate::{CLEAN, Project, Ran, model};

#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    Yaml,
    Json,
    Toml,
}

struct Kind {
    path: &'static str,
    command: &'static str,
    syntax: Syntax,
    text: String,
    most_mebibytes: u64,
}

const WORDS: &str = "潮汐 مد 🌊";
const SKILL: &str = ".agents/skills/tides/SKILL.md";

fn kinds() -> Vec<Kind> {
    use Syntax::{Json, Toml, Yaml};
    let kind = |path, command, syntax, text: &str| Kind {
        path,
        command,
        syntax,
        text: text.replace("WORDS", WORDS),
        most_mebibytes: 8,
    };
    let card = &crate::lsp::CARD.replace("Tides", "WORDS");
    let skill = "---\nname: tides\ndescription: WORDS\n---\nRead the table.\n";
    let run = sample("run/1/completed.json").replace("Leith", WORDS);
    vec![
        kind(
            "other.yaml",
            "card generate other.yaml --url https://echo.dev/a2a",
            Yaml,
            &CLEAN.replace("told", "WORDS"),
        ),
        kind("card.json", "card migrate card.json", Json, card),
        kind(
            ".mcp.json",
            "mcp import .mcp.json",
            Json,
            "{\"mcpServers\":\n{\"a\": {\"command\": \"WORDS\"}}}",
        ),
        kind(
            "config.toml",
            "mcp import config.toml --from codex",
            Toml,
            "[mcp_servers.a]\ncommand = \"WORDS\"\n",
        ),
        kind(
            "schema.json",
            "schema diff schema.json schema.json",
            Json,
            "{\"type\":\n\"string\", \"const\": \"WORDS\"}",
        ),
        kind("own.yaml", "validate --schema own.yaml --schema-only", Yaml, "type: object\ntitle: WORDS\n"),
        kind("adl.toml", "validate", Toml, "version = 1\nexclude = [\"WORDS\"]\n"),
        kind("adl-skills.lock", "generate --dry-run", Yaml, "# WORDS\nversion: 1\nskills: {}\n"),
        kind(
            ".adl/generated.json",
            "generate --dry-run",
            Json,
            "{\"version\": 1,\n\"files\": {\"WORDS\": \"stub\"}}",
        ),
        Kind { most_mebibytes: 1, ..kind(SKILL, "run --goal Hello --store runs.db", Yaml, skill) },
        Kind { most_mebibytes: 256, ..kind("run.json", "runs import run.json --store runs.db", Json, &run) },
    ]
}

fn project(kind: &Kind, bytes: impl AsRef<[u8]>) -> Project {
    let rest = "  agent: {provider: openai, model: m}\n  skills: [{id: tides, bare: true, name: tides, description: Tides}]\n";
    let project = Project::new(&[("agent.yaml", &format!("{CLEAN}{rest}"))]);
    project.write(kind.path, bytes);
    project
}

fn run(kind: &Kind, project: &Project) -> Ran {
    Ran::of(project.command(kind.command).envs(model::start()))
}

#[track_caller]
fn assert_refused(kind: &Kind, project: &Project, cause: &str) {
    let ran = run(kind, project);
    let said = format!("{}{}", ran.stdout, ran.stderr);
    assert!([1, 2].contains(&ran.code) && said.contains(kind.path), "{}: {said}", kind.path);
    assert!(said.contains(cause), "{}: {said}", kind.path);
}

#[test]
fn a_file_past_its_size_is_refused() {
    for kind in kinds() {
        let project = project(&kind, &kind.text);
        let file = std::fs::File::options().write(true).open(project.path(kind.path)).unwrap();
        file.set_len((kind.most_mebibytes << 20) + 1).unwrap();
        assert_refused(&kind, &project, &format!(" {} MiB", kind.most_mebibytes));
    }
}

#[test]
fn a_file_nested_too_deep_is_refused() {
    let deep = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
    for kind in kinds() {
        let text = match kind.syntax {
            Syntax::Yaml => format!("---\ndeep: {deep}\n---\n"),
            Syntax::Json if kind.path == "run.json" => {
                kind.text.replace("\"input\": null", &format!("\"input\": {deep}"))
            }
            Syntax::Json => format!("{{\"deep\": {deep}}}"),
            Syntax::Toml => format!("deep = {deep}"),
        };
        assert_refused(&kind, &project(&kind, text), " levels");
    }
}

#[test]
fn aliases_that_add_too_much_are_refused() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9));
    let text = format!("---\na0: &a0 x\n{}---\n", (1..12).map(level).collect::<String>());
    for kind in kinds().into_iter().filter(|kind| kind.syntax == Syntax::Yaml) {
        assert_refused(&kind, &project(&kind, &text), "aliases");
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for kind in kinds() {
        let plain = run(&kind, &project(&kind, &kind.text)).exits(0);
        let windows = format!("\u{FEFF}{}", kind.text.replace('\n', "\r\n"));
        let utf16 = |order: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(order).collect::<Vec<_>>();
        let mut forms = vec![utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), windows.clone().into_bytes()];
        forms.extend((kind.syntax != Syntax::Toml).then(|| kind.text.replace('\n', "\r").into_bytes()));
        for bytes in forms {
            assert_eq!(run(&kind, &project(&kind, bytes)).exits(0).stdout, plain.stdout, "{}", kind.path);
        }
    }
}

#[test]
fn a_saved_run_may_be_larger_and_deeper_than_a_manifest() {
    let run = sample("run/1/completed.json").replacen("Leith", &"[".repeat(9 << 20), 1);
    let run = run.replace("\"input\": null", &format!("\"input\": {}{}", "[".repeat(190), "]".repeat(190)));
    let project = Project::new(&[("run.json", &run)]);
    project.run("runs import run.json --store runs.db").exits(0);
    let id = run.split("\"id\": \"").nth(1).unwrap().split('"').next().unwrap();
    project.run(&format!("runs show {id} --store runs.db")).exits(0).prints("completed");
}

#[test]
fn a_schema_that_doubles_at_each_reference_is_refused() {
    let level = |n: usize| {
        format!(
            r##""d{n}": {{"allOf": [{{"$ref": "#/definitions/d{0}"}}, {{"$ref": "#/definitions/d{0}"}}]}}, "##,
            n + 1
        )
    };
    let levels: String = (0..40).map(level).collect();
    let schema = format!(
        r##"{{"type": "object", "allOf": [{{"$ref": "#/definitions/d0"}}], "definitions": {{{levels}"d40": {{"required": ["a"]}}}}}}"##
    );
    let agent = format!(
        "{CLEAN}  agent: {{provider: openai, model: m}}\n  x-host: {{contract: {{input: {schema}}}}}\n"
    );
    let project = Project::new(&[("schema.json", &schema), ("agent.yaml", &agent)]);
    for line in ["validate --schema schema.json", "run --goal a --input {} --store runs.db"] {
        project.run(line).exits(2).complains("limit of 10,000 subschemas");
    }
}

#[test]
fn too_many_servers_and_a_huge_gitignore_are_refused() {
    let servers = |form: fn(usize) -> String| (0..501).map(form).collect::<Vec<_>>().join(", ");
    let host =
        format!("{{\"mcpServers\": {{{}}}}}", servers(|n| format!("\"s{n}\": {{\"command\": \"a\"}}")));
    let block = servers(|n| format!("{{name: s{n}, transport: stdio, command: a}}"));
    let agent = format!("{CLEAN}  agent: {{mcp: {{enabled: true, servers: [{block}]}}}}\n");
    let project =
        Project::new(&[(".mcp.json", &host), ("agent.yaml", &agent), (".gitignore", &"a\n".repeat(1 << 18))]);
    project.run("mcp import .mcp.json").exits(1).complains("limit of 500 servers");
    project.run("mcp export --to cursor").exits(2).complains("limit of 500 servers");
    project.run("validate .").exits(2).complains(".gitignore: the file is larger than the limit of 256 KiB");
}
