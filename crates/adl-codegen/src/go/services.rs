//! A package for each service, written once.

use std::collections::BTreeMap;

use super::Project;
use super::syntax::{
    Scope, exported, file_stem, is_among, is_keyword, is_word_character, one_line, underscored,
};
use crate::output::Output;

/// Names that the files which import a service already use.
pub(super) const RESERVED: &str = "agent any args arguments authz cfg config context ctx err error \
    fmt input logger nil server settings string t testing tool tools zap";

/// How other files refer to a service.
pub(super) struct Service {
    pub alias: String,
    pub import: String,
    pub interface: String,
    pub factory: String,
}

/// Writes the stubs, and returns the services by key.
pub(super) fn render(project: &Project<'_>, out: &mut Output) -> BTreeMap<String, Service> {
    let mut folders = Scope::with("internal/authz internal/logger");
    let mut aliases = Scope::with(RESERVED);
    let mut services = BTreeMap::new();
    // The service named `logger` is the standard logger.
    for service in project.plan.services.iter().filter(|service| service.key != "logger") {
        let package = package_name(service.key);
        let folder = format!("internal/{package}");
        let [interface, factory] = [service.interface, service.factory].map(|name| {
            let is_usable =
                name.starts_with(|c: char| c.is_ascii_uppercase()) && name.chars().all(is_word_character);
            if is_usable { name.to_owned() } else { exported(&project.plan.names, name) }
        });
        if !folders.claim(&folder.to_lowercase(), &service.pointer, out) {
            continue;
        }
        Scope::with(&interface).claim(&factory, &service.pointer, out);
        let about = one_line(&format!("Add the methods that tools need. {}", service.description));
        let source = format!(
            r#"// Package {package} is a service that tools can inject. This file is yours to edit.
package {package}

import (
	"go.uber.org/zap"

	{config}
)

// {interface} is what tools see of the service.
type {interface} interface {{
	// {about}
}}

type implementation struct {{
	logger *zap.Logger
	cfg    *config.Config
}}

// {factory} runs once, at start-up.
func {factory}(logger *zap.Logger, cfg *config.Config) ({interface}, error) {{
	return &implementation{{logger: logger, cfg: cfg}}, nil
}}
"#,
            config = project.import("config"),
        );
        out.stub(format!("{folder}/{}.go", file_stem(&package, "service")), source);
        // An alias with a capital could clash with a tool's type.
        let alias = aliases.unique(&package.to_lowercase());
        let alias = if is_keyword(&alias) { aliases.unique(&format!("{alias}Service")) } else { alias };
        let path = project.import(&folder);
        let import = if alias == package { path } else { format!("{alias} {path}") };
        services.insert(service.key.to_owned(), Service { alias, import, interface, factory });
    }
    services
}

fn package_name(key: &str) -> String {
    let name = underscored(key);
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        format!("service{name}")
    } else if is_keyword(&name) || is_among(&name, "documentation init internal main testdata vendor") {
        format!("{name}_service")
    } else {
        name
    }
}
