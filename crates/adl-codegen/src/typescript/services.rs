//! A stub for each service.

use adl_diagnostics::wording::code;

use super::syntax::{Scope, can_name_type, can_name_value, doc, parenthesized};
use super::{Taken, file_stem, refuse_name};
use crate::output::Output;
use crate::plan::{OwnService, Plan};

/// Where a module of `src/tools` imports the service from.
pub(super) fn module(service: &OwnService<'_>) -> String {
    format!("../services/{}.js", file_stem(service.key))
}

pub(super) fn render(plan: &Plan<'_>, out: &mut Output) {
    let mut files = Taken::default();
    for service in &plan.services {
        let (interface, factory) = (service.interface, plan.names.camel(service.factory));
        if !can_name_type(interface) {
            let message = format!("{} cannot name a TypeScript interface", code(interface));
            refuse_name(service.pointer.clone().key("interface"), message, out);
        }
        if !can_name_value(&factory) {
            let message = format!("{} cannot name a TypeScript function", code(&factory));
            refuse_name(service.pointer.clone().key("factory"), message, out);
        }
        if files.take_file(service.key, &service.pointer, out) {
            out.stub(format!("src/services/{}.ts", file_stem(service.key)), stub(service, &factory));
        }
    }
}

fn stub(service: &OwnService<'_>, factory: &str) -> String {
    let interface = service.interface;
    let mut scope = Scope::new(&[interface, factory]);
    let config = scope.import_type("Config", "../config.js");
    let logger = scope.import_type("Logger", "../logger.js");
    let parameters = [format!("logger: {logger}"), format!("config: {config}")];
    let signature =
        parenthesized("", &format!("export function {factory}"), &parameters, &format!(": {interface} {{"));
    format!(
        "{}\n{}export interface {interface} {{}}\n\n\
         {signature}  return {{}}; // TODO(adl): give the interface its methods, and implement them here\n}}\n",
        scope.imports,
        doc("", service.description),
    )
}
