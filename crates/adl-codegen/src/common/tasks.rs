//! `Taskfile.yml`.

use adl_source::{Map, Value};

use crate::output::Output;
use crate::settings::object;
use crate::target::Target;

pub(super) fn render(target: &Target, manifest_path: &str, out: &mut Output) {
    let is_plain = manifest_path.chars().all(|c| c.is_ascii_alphanumeric() || "._/-".contains(c))
        && !manifest_path.starts_with('-');
    // Task runs each line as a Go template, and then in a shell.
    let quoted = format!("'./{}'", manifest_path.replace('\'', r"'\''").replace("{{", r#"{{"{{"}}"#));
    let manifest = if is_plain { manifest_path } else { &quoted };
    let commands = &target.commands;
    let tasks = [
        ("validate", "Check the manifest", &*format!("adl validate {manifest}")),
        ("generate", "Refresh the generated files", &format!("adl generate --file {manifest}")),
        ("install", "Fetch the dependencies", commands.install),
        ("build", "Build the agent", commands.build),
        ("run", "Start the agent", commands.run),
        ("test", "Run the tests", commands.test),
        ("test:cover", "Run the tests and measure coverage", commands.cover),
        ("fmt", "Format the code", commands.fmt),
        ("lint", "Lint the code", commands.lint),
        ("clean", "Remove what was built", commands.clean),
    ];
    let task = |(name, description, command): (&str, &str, &str)| {
        (name.to_owned(), object([("desc", description.into()), ("cmds", vec![command.into()].into())]))
    };
    let added = out.tasks.iter().map(|[name, description, command]| (&**name, &**description, &**command));
    let tasks: Map =
        tasks.into_iter().chain(added).filter(|(.., command)| !command.is_empty()).map(task).collect();
    out.yaml("Taskfile.yml", &object([("version", "3".into()), ("tasks", Value::Object(tasks))]));
}
