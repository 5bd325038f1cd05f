use std::collections::BTreeSet;
use std::fmt::Write;

use crate::{Project, repository};

#[test]
fn the_list_and_the_pages_cover_every_rule() {
    let project = Project::new(&[]);
    let list = project.run("explain").exits(0).stdout;
    let listed: Vec<&str> = list.lines().flat_map(|line| line.split(' ').next()).collect();
    let every: BTreeSet<&str> = adl_validate::rules()
        .chain(adl_a2a_card::rules())
        .chain(adl_mcp_config::rules())
        .chain(adl_codegen::rules())
        .map(|rule| rule.id())
        .collect();
    assert_eq!(listed, Vec::from_iter(every));

    let rule = &adl_diagnostics::UNUSED_SUPPRESSION;
    project
        .run("explain unused-suppression")
        .exits(0)
        .prints("unused-suppression (warning)\n")
        .prints(&rule.page());
    assert_eq!(
        project.run("explain unused-suppression --format json").json()["rules"][0]["page"],
        rule.page()
    );
}

#[test]
fn a_misspelt_rule_gets_a_suggestion() {
    Project::new(&[]).run("explain unknown_keys").exits(2).complains("did you mean `unknown-key`?");
}

fn manual() -> String {
    let mut text = "# Rules\n\n\
        <!-- Generated from the rules' doc comments by `ADL_BLESS=1 cargo test -p adl-cli`. -->\n\n\
        Every finding names one of these rules, and `adl explain RULE` prints the same page. To change a\n\
        severity or silence a finding, see [`adl validate`](validate.md#adltoml).\n\n\
        - [Manifest rules](#manifest-rules). Those about reading a file, such as `syntax`, apply to cards too.\n\
        - [Card rules](#card-rules)\n\
        - [MCP import and export rules](#mcp-import-and-export-rules)\n"
        .to_owned();
    let listing = Project::new(&[]).run("explain --format json").exits(0).json();
    let rules = listing["rules"].as_array().unwrap().iter();
    let rules =
        rules.map(|rule| ["id", "severity", "summary", "page"].map(|key| rule[key].as_str().unwrap()));
    let (cards, manifests): (Vec<_>, Vec<_>) =
        rules.partition(|[id, ..]| id.starts_with("card-") || id.starts_with("live-"));
    let (mcp, manifests): (Vec<_>, Vec<_>) = manifests
        .into_iter()
        .partition(|[id, ..]| id.starts_with("mcp-import-") || id.starts_with("mcp-export-"));
    for (heading, rules) in
        [("Manifest rules", manifests), ("Card rules", cards), ("MCP import and export rules", mcp)]
    {
        write!(text, "\n## {heading}\n\n| Rule | Severity | Finds |\n|---|---|---|\n").unwrap();
        for [id, severity, summary, _] in &rules {
            writeln!(text, "| [`{id}`](#{id}) | {severity} | {} |", summary.replace('|', "\\|")).unwrap();
        }
        for [id, severity, _, page] in rules {
            write!(text, "\n### {id}\n\nSeverity: {severity}.\n\n{page}").unwrap();
        }
    }
    text
}

#[test]
fn the_manual_is_current() {
    let path = repository().join("docs/rules.md");
    if std::env::var_os("ADL_BLESS").is_some() {
        std::fs::write(&path, manual()).unwrap();
    }
    let committed = std::fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
    assert!(committed == manual(), "docs/rules.md is stale; run `ADL_BLESS=1 cargo test -p adl-cli`");
}
