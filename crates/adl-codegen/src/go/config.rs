//! `config/config.go`: a struct for each section of `spec.config`.

use adl_diagnostics::Diagnostic;
use adl_source::Value;

use super::syntax::{Scope, exported, is_word_character, structure};
use super::{Project, generated};
use crate::output::Output;
use crate::plan::Section;
use crate::rules;

pub(super) fn render(project: &Project<'_>, out: &mut Output) {
    let mut scope = Scope::with("A2A");
    let (mut fields, mut types) = (Vec::new(), Vec::new());
    for section in &project.plan.sections {
        let name = exported(&project.plan.names, section.name);
        scope.claim(&name, &section.pointer, out);
        let kind = format!("{name}Config");
        let declaration = structure(&kind, &rows(project, section, out));
        types.push(format!("\n// {kind} is a section of spec.config.\n{declaration}"));
        fields.push(format!("\n\t{name} {kind}\n"));
    }
    let source = format!(
        r#"// Package config holds the agent's settings, typed.
package config

import (
	"context"

	adk "github.com/inference-gateway/adk/server/config"
	"github.com/sethvargo/go-envconfig"

	{settings}
)

// Config is the whole configuration.
type Config struct {{
	A2A adk.Config `env:",prefix=A2A_"`
{fields}}}
{types}
// Load reads the environment, with the manifest's values as defaults.
func Load(ctx context.Context) (*Config, error) {{
	var cfg Config
	if err := envconfig.ProcessWith(ctx, &envconfig.Config{{Target: &cfg, Lookuper: settings.Lookuper{{}}}}); err != nil {{
		return nil, err
	}}
	return &cfg, settings.Err()
}}
"#,
        settings = project.import("internal/adl/settings"),
        fields = fields.concat(),
        types = types.concat(),
    );
    out.generated("config/config.go", generated(&source));
}

fn rows(project: &Project<'_>, section: &Section<'_>, out: &mut Output) -> Vec<[String; 3]> {
    let mut scope = Scope::default();
    let mut rows = Vec::new();
    for setting in &section.entries {
        let (name, variable) = (exported(&project.plan.names, setting.key), &setting.variable);
        scope.claim(&name, &setting.pointer, out);
        if variable.starts_with(|c: char| c.is_ascii_digit()) || !variable.chars().all(is_word_character) {
            let message = format!("Go can't read the environment variable {variable:?}");
            out.report(
                Diagnostic::new(&rules::GENERATE_NAME, message)
                    .with_pointer(setting.pointer.clone())
                    .with_help("start the section with a letter, and use letters, digits, `-` and `_`"),
            );
        }
        rows.push([name, kind(setting.value).to_owned(), format!("`env:\"{variable}\"`")]);
    }
    rows
}

/// Existing tools rely on these types, a YAML integer being a `string` included.
fn kind(value: &Value) -> &'static str {
    match value {
        Value::Bool(_) => "bool",
        Value::Number(number) if number.is_f64() => {
            let is_whole = number.as_f64().is_some_and(|n| n.fract() == 0.0 && n.abs() < 1e15);
            if is_whole { "int" } else { "float64" }
        }
        _ => "string",
    }
}
