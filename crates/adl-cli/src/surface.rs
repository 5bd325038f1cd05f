//! The commands and flags that scripts may rely on.

use clap::{Command, CommandFactory};

fn list(command: &Command, path: &str, lines: &mut Vec<String>) {
    lines.push(path.to_owned());
    for argument in command.get_arguments() {
        lines.extend(argument.get_long().map(|name| format!("{path} --{name}")));
        lines.extend(argument.get_short().map(|letter| format!("{path} -{letter}")));
        let name = argument.get_long().map_or_else(String::new, |name| format!(" --{name}"));
        let values = argument.get_possible_values().into_iter();
        let values = values.filter(|_| argument.get_action().takes_values());
        lines.extend(values.map(|value| format!("{path}{name} {}", value.get_name())));
    }
    for inner in command.get_subcommands() {
        list(inner, &format!("{path} {}", inner.get_name()), lines);
    }
}

#[test]
fn the_listed_commands_and_flags_are_those_there_are() {
    let mut lines = Vec::new();
    list(&crate::Cli::command(), "adl", &mut lines);
    lines.sort();
    let (file, text) = (concat!(env!("CARGO_MANIFEST_DIR"), "/src/surface.txt"), lines.join("\n") + "\n");
    if std::env::var_os("ADL_BLESS").is_some() {
        std::fs::write(file, &text).unwrap();
    }
    assert!(std::fs::read_to_string(file).unwrap() == text, "surface.txt is stale; run with ADL_BLESS=1");
}
