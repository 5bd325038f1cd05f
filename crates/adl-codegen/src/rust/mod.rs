//! Rust projects.

use adl_diagnostics::{Diagnostic, Pointer, Severity};

use crate::target::{Commands, Target};

pub(crate) static TARGET: Target = Target {
    name: "Rust",
    render: |_, out| {
        let finding = Diagnostic::new(&crate::rules::GENERATE_UNSUPPORTED, "Rust projects cannot be generated");
        out.report(finding.with_pointer(Pointer::root().key("spec").key("language")).with_severity(Severity::Error));
    },
    commands: Commands { install: "", build: "", run: "", test: "", cover: "", fmt: "", lint: "", clean: "" },
    default_hooks: &[],
    gitignore: "",
    dependency_file: "Cargo.toml",
    merge_dependencies: |existing, _| Ok(existing.to_owned()),
    entry_point: "src/main.rs",
};
