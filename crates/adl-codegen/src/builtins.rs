//! The built-in tools, as the model sees them and as their settings configure them.

use adl_model::{BashConfig, Builtin, BuiltinConfig, EditConfig, FetchConfig, ReadConfig, Spec, WriteConfig};
use adl_source::{Map, Value};

use crate::settings::object;

pub(crate) fn model_name(builtin: Builtin) -> String {
    builtin.id()[..1].to_uppercase() + &builtin.id()[1..]
}

/// The variable that overrides the tool's allow-list.
pub(crate) fn list_variable(builtin: Builtin) -> String {
    let key = match builtin {
        Builtin::Bash => "WHITELIST",
        Builtin::Fetch => "ALLOWED_DOMAINS",
        _ => "ALLOWED_ROOTS",
    };
    format!("TOOLS_{}_{key}", builtin.id().to_uppercase())
}

/// Describes the tool, and adds its other settings to `defaults`.
pub(crate) fn describe(builtin: Builtin, spec: &Spec, defaults: &mut Map<String>) -> Value {
    let (allow, scalars) = settings(builtin, spec);
    defaults.extend(
        scalars
            .into_iter()
            .map(|(key, value)| (format!("TOOLS_{}_{key}", builtin.id().to_uppercase()), value)),
    );
    let (description, schema) = interface(builtin);
    object([
        ("name", model_name(builtin).into()),
        ("description", description.into()),
        ("schema", schema),
        ("allow", Value::Array(allow.into_iter().map(Value::from).collect())),
    ])
}

fn settings(builtin: Builtin, spec: &Spec) -> (Vec<String>, Vec<(&'static str, String)>) {
    // Validation has refused settings of the wrong type.
    fn of<T: BuiltinConfig>(spec: &Spec) -> T {
        spec.builtin_config().unwrap_or_default()
    }
    let enabled = |is_enabled: bool| ("ENABLED", is_enabled.to_string());
    match builtin {
        Builtin::Read => {
            let read: ReadConfig = of(spec);
            (
                read.allowed_roots().to_vec(),
                vec![enabled(read.enabled()), ("MAX_LINES", read.max_lines().to_string())],
            )
        }
        Builtin::Bash => {
            let bash: BashConfig = of(spec);
            let timeout = ("TIMEOUT_SECONDS", bash.timeout().as_secs().to_string());
            (
                bash.whitelist().to_vec(),
                vec![enabled(bash.enabled()), timeout, ("WORKING_DIR", bash.working_dir.unwrap_or_default())],
            )
        }
        Builtin::Write => (
            of::<WriteConfig>(spec).allowed_roots().to_vec(),
            vec![enabled(of::<WriteConfig>(spec).enabled())],
        ),
        Builtin::Edit => {
            (of::<EditConfig>(spec).allowed_roots().to_vec(), vec![enabled(of::<EditConfig>(spec).enabled())])
        }
        _ => {
            let fetch: FetchConfig = of(spec);
            let scalars = vec![
                enabled(fetch.enabled()),
                ("MAX_BYTES", fetch.max_bytes().to_string()),
                ("TIMEOUT_SECONDS", fetch.timeout().as_secs().to_string()),
                ("DOWNLOAD_DIR", fetch.download_dir.clone().unwrap_or_default()),
                ("ALLOW_DOWNLOADS", fetch.allow_downloads().to_string()),
                ("ALLOW_INTERNAL", fetch.allow_internal().to_string()),
            ];
            (fetch.allowed_domains().to_vec(), scalars)
        }
    }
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
        _ => (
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
