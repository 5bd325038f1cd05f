//! Slips of typing that the schema lets through. Where it doesn't, it reports them itself.

use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, Edit, Fix, Severity};
use adl_schema::rules::YAML_TRAP;
use adl_source::{Kind, Node, Style, edit};

use crate::Context;

pub(crate) fn check(cx: &mut Context<'_>) {
    let mut suspects = Vec::new();
    cx.root().walk(&mut |node| {
        // The first bytes rule out nearly every value.
        if node.style() == Style::Plain
            && matches!(node.text().as_bytes(), [b'0', b'0'..=b'9', ..] | [0x80..=0xFF, ..])
        {
            suspects.push(node);
        }
    });
    let slip = |node| adl_schema::smart_quotes(node).or_else(|| leading_zero(node));
    let mut findings: Vec<_> =
        suspects.into_iter().filter(|&node| cx.is_sound(node)).filter_map(slip).collect();
    for (_, section) in cx.entries("/spec/config").filter(|(name, _)| name.text() != "tools") {
        section.walk(&mut |node| findings.extend(untyped_trap(node)));
    }
    findings.into_iter().for_each(|finding| cx.report(finding.with_severity(Severity::Warning)));
}

fn leading_zero(node: Node<'_>) -> Option<Diagnostic> {
    let text = (node.kind() == Kind::Number).then(|| node.text())?;
    let is_padded = text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit());
    is_padded.then(|| {
        node.finding(
            &YAML_TRAP,
            format!("{} loses its leading zero, and is octal to some YAML readers", code(text)),
        )
        .with_help(format!("drop the zero; if it is meant as text, write {}", code(&format!("\"{text}\""))))
    })
}

/// In free-form settings no schema says which type was meant.
fn untyped_trap(node: Node<'_>) -> Option<Diagnostic> {
    let text = (node.style() == Style::Plain).then(|| node.text())?;
    let quoted = || code(&format!("\"{text}\""));
    if let Some(&(_, meant)) = [("yes", true), ("on", true), ("no", false), ("off", false)]
        .iter()
        .find(|(word, _)| word.eq_ignore_ascii_case(text))
    {
        let finding = node.finding(
            &YAML_TRAP,
            format!("{} is a string in YAML 1.2, and a boolean to older readers", code(text)),
        );
        let fix =
            Fix::guess(format!("write `{meant}` for {}", code(text)), [edit::set(node.pointer(), meant)]);
        return Some(finding.with_fix(fix).with_help(format!("write `{meant}`, or {} for text", quoted())));
    }
    let loses_a_digit = node.kind() == Kind::Number && text.contains('.') && text.ends_with('0');
    (loses_a_digit && node.key()?.text().to_lowercase().contains("version")).then(|| {
        node.finding(&YAML_TRAP, format!("{} is read as a number, which loses its last zero", code(text)))
            .with_help(format!("write {}", quoted()))
            .with_fix(Fix::safe(
                format!("put {} in quotes", code(text)),
                [Edit::Quote { pointer: node.pointer() }],
            ))
    })
}
