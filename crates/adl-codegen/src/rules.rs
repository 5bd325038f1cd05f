//! The findings that only generating can give.

use adl_diagnostics::{Diagnostic, Pointer, RuleInfo, declare_rule};

declare_rule! {
    /// A name that can't become code or a file, or that collides with another once it has.
    ///
    /// `baseUrl` and `base_url` give one variable, and two tools may give one type name. Rename one.
    pub(crate) GENERATE_NAME = "generate-name", Error
}

declare_rule! {
    /// A toolchain version below what the generated project's libraries need.
    ///
    /// The project gets the least version that works. Raise it in the manifest too.
    pub(crate) GENERATE_TOOLCHAIN = "generate-toolchain", Warning
}

declare_rule! {
    /// A `vendor` entry that is left out.
    ///
    /// The project already depends on that package, or the entry can't be read. To use a newer
    /// version, raise it in the project's own dependency file, where it stays.
    pub(crate) GENERATE_DEPENDENCY = "generate-dependency", Warning
}

declare_rule! {
    /// A setting that has no effect on the generated project.
    ///
    /// It is an error where leaving it out would open the agent to callers that the manifest keeps out.
    pub(crate) GENERATE_UNSUPPORTED = "generate-unsupported", Warning
}

declare_rule! {
    /// A token, key or URL password that would be copied into the generated files.
    ///
    /// Write `${NAME}` in its place; the agent reads that variable when it starts.
    pub(crate) GENERATE_SECRET = "generate-secret", Error
}

declare_rule! {
    /// A skill that could not be fetched, or whose content differs from its pin.
    ///
    /// Nothing is written until every skill is at hand.
    pub(crate) GENERATE_SKILL = "generate-skill", Error
}

/// Every rule that generating can name beside those of validation, sorted by id.
pub fn rules() -> impl Iterator<Item = &'static RuleInfo> {
    [
        &GENERATE_DEPENDENCY,
        &GENERATE_NAME,
        &GENERATE_SECRET,
        &GENERATE_SKILL,
        &GENERATE_TOOLCHAIN,
        &GENERATE_UNSUPPORTED,
    ]
    .into_iter()
}

/// The finding for the skill at `pointer`, for a caller that failed to fetch it.
#[doc(hidden)]
pub fn unfetched_skill(pointer: &Pointer, cause: &str, help: Option<&str>) -> Diagnostic {
    let mut finding = Diagnostic::new(&GENERATE_SKILL, cause).with_pointer(pointer.clone());
    finding.help = help.map(str::to_owned);
    finding
}
