//! The built-in tools, as their settings configure them.

use adl_model::{BashConfig, Builtin, BuiltinConfig, EditConfig, FetchConfig, ReadConfig, Spec, WriteConfig};
use adl_source::{Map, Value};

use crate::settings::object;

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
    object([
        ("name", builtin.name().into()),
        ("description", builtin.description().into()),
        ("schema", builtin.schema()),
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
