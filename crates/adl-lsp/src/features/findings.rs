//! Findings in the protocol's terms.

use adl_diagnostics::Severity;
use gen_lsp_types::{Code, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, Uri};

use crate::document::Document;
use crate::lines::Lines;

pub(crate) fn all(document: &Document) -> Vec<Diagnostic> {
    let lines = document.lines();
    document.report.diagnostics().iter().map(|found| convert(found, &document.uri, &lines)).collect()
}

pub(super) fn convert(found: &adl_diagnostics::Diagnostic, uri: &Uri, lines: &Lines<'_>) -> Diagnostic {
    let related = found.related.iter().map(|related| DiagnosticRelatedInformation {
        location: Location { uri: uri.clone(), range: lines.range(related.span) },
        message: related.message.clone(),
    });
    let help = found.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    Diagnostic {
        range: lines.range(found.span),
        severity: Some(match found.severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            _ => DiagnosticSeverity::Information,
        }),
        code: Some(Code::String(found.rule.to_string())),
        code_description: None,
        source: Some("adl".into()),
        message: format!("{}{help}", found.message).into(),
        tags: None,
        related_information: (!found.related.is_empty()).then(|| related.collect()),
        data: None,
    }
}
