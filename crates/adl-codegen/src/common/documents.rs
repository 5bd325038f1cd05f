//! The README, the documentation pages and the examples.

use std::fmt::Write;

use super::variables;
use crate::output::{File, Output, Ownership};
use crate::plan::{Plan, pointer};
use crate::target::Target;
use crate::text::{HEADER, markdown};

pub(super) fn render(plan: &Plan<'_>, target: &Target, out: &mut Output) {
    let spec = &plan.manifest.spec;
    let mut links: Vec<(String, &str)> = Vec::new();
    let mut files = Vec::new();
    for (index, page) in spec.documentation.iter().flat_map(|documentation| &documentation.pages).enumerate()
    {
        let text = format!("# {}\n\nTODO: write this page.\n", markdown(&page.title));
        files.push((
            normal(&page.path),
            &page.title,
            text,
            pointer("/spec/documentation/pages").index(index).key("path"),
        ));
    }
    for (index, example) in spec.examples().iter().enumerate() {
        let text = format!("# {}\n\n{}\n", markdown(&example.title), markdown(&example.description));
        files.push((
            format!("examples/{}/README.md", slug(&example.title)),
            &example.title,
            text,
            pointer("/spec/examples").index(index).key("title"),
        ));
    }
    for (path, title, text, at) in files {
        // The README may be listed as a page, and validation has warned of a repeated path.
        if path != "README.md"
            && !links.iter().any(|(other, _)| *other == path && !path.starts_with("examples/"))
        {
            out.add(File::new(&path, text, Ownership::Stub), Some(at));
            links.push((path, title));
        }
    }
    out.generated("README.md", readme(plan, target, &links));
}

fn normal(path: &str) -> String {
    let mut names = Vec::new();
    for name in path.split(['/', '\\']) {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()),
            name => names.push(name),
        }
    }
    names.join("/")
}

/// As the Go `adl-cli` names the folder, without what a folder's name can't hold.
fn slug(title: &str) -> String {
    let kept = title
        .to_lowercase()
        .replace(|c: char| c.is_whitespace() || c.is_control() || "/\\:".contains(c), "-");
    let kept: String = kept
        .chars()
        .scan(0, |bytes, c| {
            *bytes += c.len_utf8();
            (*bytes <= 200).then_some(c)
        })
        .collect();
    if kept.trim_matches('.').is_empty() { "example".to_owned() } else { kept }
}

fn readme(plan: &Plan<'_>, target: &Target, links: &[(String, &str)]) -> String {
    let (metadata, spec, commands) = (&plan.manifest.metadata, &plan.manifest.spec, &target.commands);
    let mut text = format!(
        "<!-- {HEADER} -->\n\n# {}\n\n{}\n\n",
        markdown(&metadata.name),
        markdown(&metadata.description)
    );
    let _ = write!(
        text,
        "An A2A 1.0 agent in {}, version {}.\n\n## Run it\n\n```sh\ncp .env.example .env",
        target.name, metadata.version
    );
    let needed: Vec<String> = variables::needed(plan).into_iter().collect();
    if !needed.is_empty() {
        let _ = write!(text, "   # then fill in {}", needed.join(", "));
    }
    let port = spec.server.port.get();
    let _ = write!(
        text,
        r#"
{}
{}
```

```sh
curl http://localhost:{port}/a2a -H 'Content-Type: application/json' -H 'A2A-Version: 1.0' \
  -d '{{"jsonrpc": "2.0", "id": 1, "method": "SendMessage",
       "params": {{"message": {{"messageId": "1", "role": "ROLE_USER", "parts": [{{"text": "Hello"}}]}}}}}}'
```

The card is at `/.well-known/agent-card.json`, and `/health` answers once the agent is up.
`.env.example` lists every variable. `{}` runs the tests.
"#,
        commands.install, commands.run, commands.test
    );

    let builtins = plan
        .builtins
        .iter()
        .map(|builtin| (builtin.id(), "Built in; set up under `spec.config.tools`.".to_owned()));
    table(
        &mut text,
        "Tools",
        plan.tools.iter().map(|tool| (tool.name, markdown(tool.description))).chain(builtins),
    );
    let skills = spec.skills().iter().map(|skill| {
        (
            skill.name.as_deref().unwrap_or(&skill.id),
            markdown(skill.description.as_deref().unwrap_or_default()),
        )
    });
    table(&mut text, "Skills", skills);
    let services = spec.services.iter().flatten();
    table(
        &mut text,
        "Services",
        services
            .map(|(key, service)| (&**key, format!("{} ({})", markdown(&service.description), service.kind))),
    );
    if !links.is_empty() {
        text += "\n## Documentation\n\n";
        for (path, title) in links {
            let encoded: String = url::form_urlencoded::byte_serialize(path.as_bytes()).collect();
            let _ = writeln!(
                text,
                "- [{}]({})",
                markdown(title),
                encoded.replace("%2F", "/").replace('+', "%20")
            );
        }
    }
    if let Some(author) = &metadata.author {
        let details = [Some(&author.name), author.email.as_ref(), author.url.as_ref()].into_iter().flatten();
        let details: Vec<String> = details.map(|detail| markdown(detail)).collect();
        let _ = write!(text, "\n## Maintainer\n\n{}\n", details.join(", "));
    }
    text + "\n## Change it\n\nEdit the manifest, then run `adl generate`. Tools, services and bare skills are yours to fill in, and\nare never overwritten. To take over any other file, list it in `.adl-ignore`.\n"
}

fn table<'a>(text: &mut String, title: &str, rows: impl Iterator<Item = (&'a str, String)>) {
    let rows: String =
        rows.map(|(name, description)| format!("| {} | {description} |\n", markdown(name))).collect();
    if !rows.is_empty() {
        let _ = write!(text, "\n## {title}\n\n| Name | Description |\n|---|---|\n{rows}");
    }
}
