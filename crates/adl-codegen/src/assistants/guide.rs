//! The page that tells a coding agent about this project.

use std::fmt::Write;

use crate::context::Context;
use crate::scm::pipeline::{checks, manifest_argument};
use crate::target::Language;
use crate::text::{HEADER, markdown};

pub(super) fn text(cx: &Context<'_>) -> String {
    let (metadata, spec, target) = (&cx.manifest.metadata, &cx.manifest.spec, cx.target);
    let mut text = format!(
        "<!-- {HEADER} -->\n\n# {}\n\n{}\n\nThis is an A2A 1.0 agent in {} that listens on port {}. `adl` generates it from its manifest, {}.\n",
        markdown(&metadata.name),
        markdown(&metadata.description),
        target.name,
        spec.server.port.get(),
        markdown(cx.manifest_path),
    );
    let scm = spec.scm.as_ref();
    if let Some(url) = scm.and_then(|scm| scm.url.as_deref()).filter(|url| !url.is_empty()) {
        let _ = writeln!(text, "Its repository is {}.", markdown(url));
    }
    text += &commands(cx);
    text += &ownership(cx);

    let builtins = cx.plan.builtins.iter().map(|builtin| (builtin.id(), "Built in; set up in the manifest."));
    table(&mut text, "Tools", cx.plan.tools.iter().map(|tool| (tool.name, tool.description)).chain(builtins));
    table(&mut text, "Services", cx.plan.services.iter().map(|service| (service.key, service.description)));
    let skills =
        spec.skills().iter().map(|skill| (&*skill.id, skill.description.as_deref().unwrap_or_default()));
    table(&mut text, "Skills", skills);
    if scm.is_some_and(|scm| scm.cd == Some(true)) {
        text += "\n## Commits\n\nReleases are made from commit subjects: `fix: …` gives a patch and `feat: …` a minor version.\nLeave `metadata.version` and `CHANGELOG.md` to the release.\n";
    }
    text
}

fn commands(cx: &Context<'_>) -> String {
    let manifest = manifest_argument(cx);
    let checks: String = checks(cx.target).iter().map(|(_, line)| format!("{line}\n")).collect();
    let commands = &cx.target.commands;
    format!(
        "
## Commands

After a change to the manifest:

```sh
adl validate {manifest}
adl generate --file {manifest}
```

Before you finish, all of these must pass:

```sh
{checks}adl generate --file {manifest} --check
```

`{}` formats the code, and `{}` starts the agent.
`.env.example` lists the variables that it reads. Keep their values in `.env`, which is never committed.
",
        commands.fmt, commands.run
    )
}

fn ownership(cx: &Context<'_>) -> String {
    let (tools, services, authorization) = match cx.target.language {
        Language::Go => ("tools/", "internal/", "internal/authz/authz.go"),
        Language::Rust => ("src/tools/", "src/services/", "src/authz.rs"),
        Language::TypeScript => ("src/tools/", "src/services/", "src/authz.ts"),
    };
    format!(
        "
## Whose file is whose

| Files | Owner |
|---|---|
| Any that starts with `{HEADER}`, such as `{}` and this one; the agent card; fetched skills; `.adl/` | The generator. Change the manifest, and generate again. |
| Each tool in `{tools}`, each service in `{services}`, `{authorization}`, bare skills in `.agents/skills/` | You. They are written once. `TODO(adl)` marks what is left to fill in. |
| `{}` | Both. The generator adds and raises dependencies, and keeps yours. |

To add a tool, a service or a skill, declare it in the manifest, generate, and fill in the new file.
To take over a generated file, list it in `.adl-ignore`.
",
        cx.target.entry_point, cx.target.dependency_file
    )
}

fn table<'a>(text: &mut String, title: &str, rows: impl Iterator<Item = (&'a str, &'a str)>) {
    let rows: String =
        rows.map(|(name, about)| format!("| {} | {} |\n", markdown(name), markdown(about))).collect();
    if !rows.is_empty() {
        let _ = write!(text, "\n## {title}\n\n| Name | Description |\n|---|---|\n{rows}");
    }
}
