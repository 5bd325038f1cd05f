//! `src/services`: a stub for each service, and the accessors that tools call.

use std::collections::HashMap;

use super::syntax::{Scope, WIDTH, comment};
use crate::output::Output;
use crate::plan::{OwnService, Plan};

/// Returns each injected service's accessor, by the service's key.
pub(super) fn render<'a>(plan: &Plan<'a>, out: &mut Output) -> HashMap<&'a str, String> {
    let (mut files, mut functions) = (Scope::new(&[]), Scope::new(&["init"]));
    let (mut items, mut builds) = (String::new(), String::new());
    let mut accessors = HashMap::new();
    for (index, service) in plan.services.iter().enumerate() {
        let Some((stem, module)) = files.module(service.key, service.pointer.clone(), out) else { continue };
        let interface = Scope::new(&["Send", "Service", "Sync"]).pascal(service.interface);
        let factory = Scope::new(&[]).snake(service.factory);
        out.stub(format!("src/services/{stem}.rs"), stub(service, &interface, &factory));
        items += &format!("pub mod {module};\n\n");
        if !service.is_injected {
            continue;
        }
        let (accessor, kind) = (functions.snake(service.key), format!("dyn {module}::{interface}"));
        let cell = format!("INSTANCE_{index}");
        items += &format!(
            r#"#[rustfmt::skip]
static {cell}: ::std::sync::OnceLock<Box<{kind}>> = ::std::sync::OnceLock::new();

#[rustfmt::skip]
pub fn {accessor}() -> &'static {kind} {{
    {cell}.get().expect("services::init runs first").as_ref()
}}

"#
        );
        builds += &format!("    let service = {module}::{factory}(crate::config::get())?;\n");
        builds += &format!("    {cell}.get_or_init(|| Box::new(service));\n");
        accessors.insert(service.key, accessor);
    }
    let source = format!(
        "//! The services, and an accessor for each one that a tool injects.

#![allow(dead_code, non_snake_case, clippy::module_inception)]

{items}/// Builds the injected services. The server calls this at start-up, after `config::init`.
#[rustfmt::skip]
pub fn init() -> ::anyhow::Result<()> {{
{builds}    Ok(())
}}
"
    );
    super::generated(out, "src/services/mod.rs", &source);
    accessors
}

fn stub(service: &OwnService<'_>, interface: &str, factory: &str) -> String {
    let (parameter, result) =
        ("_config: &'static crate::config::Config", format!("anyhow::Result<impl {interface}>"));
    let mut signature = format!("pub fn {factory}({parameter}) -> {result} {{");
    if signature.len() > WIDTH {
        signature = format!("pub fn {factory}(\n    {parameter},\n) -> {result} {{");
    }
    format!(
        "//! This file is yours: adl does not rewrite it.

{}pub trait {interface}: Send + Sync {{}}

struct Service;

impl {interface} for Service {{}}

/// Runs once at start-up, if a tool injects this service.
{signature}
    Ok(Service)
}}
",
        comment(service.description, "")
    )
}
