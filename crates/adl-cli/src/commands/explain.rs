//! `adl explain`

use adl_diagnostics::RuleInfo;
use adl_diagnostics::wording::{closest, code};
use clap::builder::styling::Style;
use serde_json::{Value, json};

use crate::commands::format::Format;
use crate::outcome::{Failure, Status};
use crate::terminal;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A rule's id, as in `error[out-of-range]` [default: list every rule]
    rule: Option<String>,

    /// How to write it
    #[arg(long, default_value = "human")]
    format: Format,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let rules = match &args.rule {
        Some(id) => vec![find(id)?],
        None => crate::rules::built_in(),
    };
    let bold = if terminal::stdout_has_color() { terminal::BOLD } else { Style::new() };
    terminal::print(&match args.format {
        Format::Json => {
            let rules: Vec<Value> = rules.into_iter().map(describe).collect();
            format!("{:#}\n", json!({"version": 1, "rules": rules}))
        }
        Format::Human if args.rule.is_some() => rules.iter().map(|rule| page(rule, bold)).collect(),
        Format::Human => list(&rules, bold),
    })
}

fn find(id: &str) -> Result<&'static RuleInfo, Failure> {
    let rules = crate::rules::built_in();
    rules.iter().copied().find(|rule| rule.id() == id).ok_or_else(|| {
        let help = match closest(id, rules.iter().map(|rule| rule.id())) {
            Some(meant) => format!("did you mean {}?", code(meant)),
            None => "`adl explain` lists the rules".to_owned(),
        };
        Failure::new(format!("unknown rule {}", code(id))).with_help(help)
    })
}

fn describe(rule: &RuleInfo) -> Value {
    json!({"id": rule.id(), "severity": rule.severity().as_str(), "summary": rule.summary(), "page": rule.page()})
}

fn page(rule: &RuleInfo, bold: Style) -> String {
    format!("{bold}{}{bold:#} ({})\n\n{}", rule.id(), rule.severity(), rule.page())
}

fn list(rules: &[&RuleInfo], bold: Style) -> String {
    let width = rules.iter().map(|rule| rule.id().len()).max().unwrap_or(0);
    let line = |rule: &&RuleInfo| {
        format!("{bold}{:width$}{bold:#}  {:7}  {}\n", rule.id(), rule.severity().as_str(), rule.summary())
    };
    rules.iter().map(line).collect()
}
