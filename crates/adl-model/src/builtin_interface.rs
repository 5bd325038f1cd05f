//! The built-in tools as a model sees them, in a generated agent and under `adl run` alike.

use crate::{Builtin, Value};

impl Builtin {
    /// What a model calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Read => "Read",
            Self::Bash => "Bash",
            Self::Write => "Write",
            Self::Edit => "Edit",
            Self::Fetch => "Fetch",
        }
    }

    /// What a model is told of it.
    pub fn description(self) -> &'static str {
        interface(self).0
    }

    /// The JSON Schema of its arguments.
    pub fn schema(self) -> Value {
        interface(self).1
    }
}

fn object<const N: usize>(members: [(&str, Value); N]) -> Value {
    Value::Object(members.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
}

fn interface(builtin: Builtin) -> (&'static str, Value) {
    const PATH: (&str, &str, &str) = ("file_path", "string", "The file's path.");
    let (description, required, arguments): (_, usize, &[(&str, &str, &str)]) = match builtin {
        Builtin::Read => (
            "Reads lines of a text file.",
            1,
            &[
                PATH,
                ("offset", "integer", "The first line, counted from 1."),
                ("limit", "integer", "How many lines to read."),
            ],
        ),
        Builtin::Bash => (
            "Runs one allowed command. There is no shell: pipes, redirections and variables are refused.",
            1,
            &[("command", "string", "The command and its arguments.")],
        ),
        Builtin::Write => {
            ("Creates or replaces a text file.", 2, &[PATH, ("content", "string", "The file's whole text.")])
        }
        Builtin::Edit => (
            "Replaces one piece of text in a file.",
            3,
            &[
                PATH,
                ("old_string", "string", "Text that occurs exactly once."),
                ("new_string", "string", "What takes its place."),
            ],
        ),
        Builtin::Fetch => (
            "Requests a URL on an allowed host.",
            1,
            &[
                ("url", "string", "An http or https URL."),
                ("method", "string", "GET, the default, or HEAD."),
                ("headers", "object", "Request headers, by name."),
                ("save_path", "string", "A relative path to save the body at, instead of returning it."),
            ],
        ),
    };
    let property = |&(name, kind, description): &(&str, &str, &str)| {
        (name.to_owned(), object([("type", kind.into()), ("description", description.into())]))
    };
    let required = arguments[..required].iter().map(|&(name, ..)| name.into()).collect();
    let properties = Value::Object(arguments.iter().map(property).collect());
    (
        description,
        object([("type", "object".into()), ("properties", properties), ("required", Value::Array(required))]),
    )
}
