use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::code;

use super::context::Context;
use super::sdk_misread::PYTHON;
use crate::legacy::interfaces::{major_minor, numbers};

declare_rule! {
    /// An interface's `protocolVersion` that isn't `Major.Minor`, or is too old for today's clients.
    ///
    /// It says what the endpoint speaks, so `0.3` is right for a 0.3 server even in a v1.0 card. A patch
    /// number never counts.
    pub(crate) RULE = "card-protocol-version", Warning
}

pub(super) fn check(cx: &mut Context<'_>) {
    for version in cx.texts(|name| name == "protocolVersion") {
        let (text, short) = (version.text(), major_minor(version.text()));
        let (message, help) = match numbers(text) {
            None => (
                format!("{} is no A2A version", code(text)),
                "write the version that the endpoint speaks, such as `1.0` or `0.3`".to_owned(),
            ),
            Some(old) if old < (0, 3) => (
                format!("{PYTHON} skips an interface of version {}", code(text)),
                "upgrade the server to 0.3 or 1.0, then say so here".to_owned(),
            ),
            Some(_) if short != text => {
                (format!("{} is not in the form `Major.Minor`", code(text)), format!("write `{short}`"))
            }
            Some(_) => continue,
        };
        cx.report(version.finding(&RULE, message).with_help(help));
    }
}
