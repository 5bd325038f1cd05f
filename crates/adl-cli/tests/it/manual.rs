//! The manual's commands, flags and links. `examples/manual` compiles its Rust.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{CLEAN, Project, Ran, adl_in, model, repository};

/// Commands that need a host on the internet or a fixed port, or that don't end. Their
/// arguments are parsed here, and the end-to-end checks run their like.
const ONLY_PARSED: &[&str] = &[
    "adl card validate agent.example.com",
    "adl card validate localhost",
    "adl card validate https:",
    "adl serve",
    "adl worker",
    "adl web",
];

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let others = ["README.md", "CONTRIBUTING.md", "CHANGELOG.md", "fuzz/README.md", "stored/README.md"];
    let paths = docs.chain(others.map(|path| repository().join(path)));
    let paths = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn prose(page: &str) -> String {
    page.split("```").step_by(2).collect()
}

/// The lines of shell blocks that run `adl` or prepare for it, each with the output that is shown.
fn commands(page: &str) -> Vec<(&str, &str)> {
    let is_ours = |line: &&str| ["adl ", "openssl ", "mkdir "].iter().any(|start| line.starts_with(start));
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks
        .flat_map(|(language, body)| match (language, body.strip_prefix("$ ")) {
            (_, Some(session)) => session.split_once('\n').into_iter().collect(),
            ("sh", _) => body.lines().filter(is_ours).map(|line| (line, "")).collect(),
            _ => Vec::new(),
        })
        .collect()
}

/// The files that the pages speak of.
fn readers_folder(page: &str) -> Project {
    let project = Project::new(&[]);
    for path in ["examples/run/agent.yaml", "examples/run/tides.csv"] {
        project.write(path, fs::read(repository().join(path)).unwrap());
    }
    if page.contains("\nadl init ") {
        return project;
    }
    let servers = "    mcp: {enabled: true, servers: [{name: docs, transport: stdio, command: mcp-docs}]}\n";
    let agent =
        format!("{CLEAN}  agent:\n    provider: openai\n    model: small\n").replace("0.1.0", "1.4.0");
    let agent = if page.contains("adl mcp export --to") { agent + servers } else { agent };
    let old = agent.replace("adl.inference-gateway.com", "adl.dev");
    for (path, text) in
        [("agent.yaml", &agent), ("agents/a.yaml", &agent), ("extra.yaml", &agent), ("old.yaml", &old)]
    {
        project.write(path, text);
    }
    for (path, key) in [
        (".vscode/mcp.json", "servers"),
        (".mcp.json", "mcpServers"),
        (".cursor/mcp.json", "mcpServers"),
        ("settings.json", "mcpServers"),
    ] {
        project.write(path, format!(r#"{{"{key}": {{"files": {{"command": "mcp-files"}}}}}}"#));
    }
    let package = r#"{"registryType": "npm", "identifier": "mcp-files", "version": "1.0.0", "transport": {"type": "stdio"}}"#;
    project.write(
        "server.json",
        format!(r#"{{"name": "dev.tides/files", "version": "1.0.0", "packages": [{package}]}}"#),
    );
    for path in ["agent-card.json", "cards/agent-card.json", "old-card.json"] {
        project.write(path, crate::lsp::CARD);
    }
    let git = "git init -qb main && git add . && git -c user.name=a -c user.email=a@a.dev commit -qm a";
    shell(&project, git).exits(0);
    if page.contains("adl diff main:") {
        project.write("agent.yaml", agent.replace("8080", "9090"));
    }
    project
}

fn shell(project: &Project, line: &str) -> Ran {
    let adl = Path::new(env!("CARGO_BIN_EXE_adl")).parent().unwrap();
    let mut bash = Command::new("bash");
    bash.current_dir(project.path("")).args(["-o", "pipefail", "-c", line]).env_clear().envs(model::start());
    bash.env("PATH", format!("{}:{}", adl.display(), std::env::var("PATH").unwrap()));
    Ran::of(bash.env("HOME", project.path("home")).env("TOKEN", "a-token").env("ALICE_TOKEN", "a-token"))
}

#[test]
#[ignore = "needs bash, git, jq and openssl"]
fn the_commands_that_the_manual_shows_run() {
    let mut count = 0;
    for (path, page) in pages() {
        let project = readers_folder(&page);
        for (line, shown) in commands(&page) {
            let is_only_parsed = ONLY_PARSED.iter().any(|start| line.starts_with(start));
            let ran = match line.split(" #").next().unwrap() {
                // The hooks need a toolchain.
                command if command.contains("--hooks") => shell(&project, &command.replace("--hooks", "")),
                // There is no terminal to agree on.
                command if command.starts_with("adl run ") => shell(&project, &format!("{command} --yes")),
                command if is_only_parsed => shell(&project, &format!("{command} --help")),
                command => shell(&project, command),
            };
            let is_as_shown =
                if shown.is_empty() || is_only_parsed { ran.code == 0 } else { ran.stdout == shown };
            assert!(is_as_shown, "{}: {line}\n{ran:#?}", path.display());
            count += 1;
        }
    }
    assert!(count > 40, "{count}");
}

#[test]
fn every_command_and_flag_in_the_prose_exists() {
    let mut helps = HashMap::new();
    let mut help = |line: &str| -> String {
        let ask = || Ran::of(&mut adl_in(&repository(), &format!("{line} --help"))).exits(0).stdout;
        helps.entry(line.to_owned()).or_insert_with(ask).clone()
    };
    for (path, page) in pages() {
        for code in prose(&page).split('`').skip(1).step_by(2).filter_map(|code| code.strip_prefix("adl ")) {
            let mut words = code.split([' ', '\n', '[', ']', '=', '\\', '|']).peekable();
            let mut command = String::new();
            while help(&command).contains("\nCommands:")
                && let Some(word) = words.next_if(|word| word.starts_with(char::is_lowercase))
            {
                command = format!("{command} {word}");
            }
            for flag in words.filter(|word| word.starts_with("--")) {
                assert!(help(&command).contains(flag), "{}: adl {code}", path.display());
            }
        }
    }
}

#[test]
fn every_link_leads_somewhere() {
    let anchor = |heading: &str| -> String {
        let kept = heading.chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
        kept.collect::<String>().trim().to_lowercase().replace(' ', "-")
    };
    for (path, page) in pages() {
        let prose = prose(&page);
        let links = prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_part = || {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|it| it.starts_with('#') && anchor(it) == part)
            };
            assert!(target.exists() && (part.is_empty() || has_part()), "{}: {link}", path.display());
        }
    }
}
