//! Quick fixes, and fixing the whole file.

use std::borrow::Cow;
use std::collections::HashMap;

use adl_a2a_card::MigrateOptions;
use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, Replacement, Report, Span, secrets};
use adl_source::edit::difference;
use adl_source::{Source, Syntax, Value};
use adl_validate::FixOptions;
use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionTriggerKind, TextEdit, WorkspaceEdit,
};

use super::{completion, findings};
use crate::Server;
use crate::document::{Document, Kind};
use crate::lines::Lines;
use crate::sketch::Sketch;

pub(crate) const FIX_ALL: CodeActionKind = CodeActionKind::Custom(Cow::Borrowed("source.fixAll.adl"));

/// Each finding's actions cost a parse or two.
const MOST_FINDINGS: usize = 32;

pub(crate) fn offer(
    server: &Server,
    document: &Document,
    kind: Kind,
    params: &CodeActionParams,
) -> Vec<CodeAction> {
    let actions = Actions { document, lines: document.lines() };
    let is_wanted = |kind: CodeActionKind| {
        let kind = format!("{}.", String::from(kind));
        let covers =
            |wanted: &CodeActionKind| kind.starts_with(&format!("{}.", String::from(wanted.clone())));
        params.context.only.as_ref().is_none_or(|only| only.iter().any(covers))
    };
    let asked = actions.lines.span(params.range);
    let all = document.report.diagnostics().iter();
    let here: Vec<_> = all
        .filter(|it| it.span.start <= asked.end && asked.start <= it.span.end)
        .take(MOST_FINDINGS)
        .collect();

    let mut offered = Vec::new();
    if is_wanted(CodeActionKind::QuickFix) && !here.is_empty() {
        let source = Source::parse(&document.text);
        let sketch = Sketch::new(&document.text);
        let mend = |found| actions.fix(&source, found).or_else(|| actions.respell(&sketch, kind, found));
        offered.extend(here.iter().copied().filter_map(mend));
        offered.extend(here.iter().find_map(|found| actions.migrate(&source, found)));
        offered.extend(here.iter().filter_map(|found| actions.silence(&source, found)));
    }
    // Some editors ask at each move of the cursor, and this may read the file once for each fix.
    let is_in_view = params.context.only.is_some()
        || params.context.trigger_kind != Some(CodeActionTriggerKind::Automatic)
            && here.iter().any(|it| it.is_fixable());
    if is_wanted(FIX_ALL) && is_in_view && kind == Kind::Manifest {
        offered.extend(actions.fix_all(server));
    }
    offered.dedup_by(|a, b| a.edit == b.edit && a.kind == b.kind);
    offered
}

struct Actions<'a> {
    document: &'a Document,
    lines: Lines<'a>,
}

impl Actions<'_> {
    fn fix(&self, source: &Source, found: &Diagnostic) -> Option<CodeAction> {
        let fix = found.fix.as_ref().filter(|fix| !fix.edits.is_empty())?;
        let changes = source.replacements(source.document_index(found.span), &fix.edits).ok()?;
        let action = self.action(&fix.description, Some(found), changes);
        Some(CodeAction { is_preferred: Some(fix.is_safe), ..action })
    }

    fn respell(&self, sketch: &Sketch, kind: Kind, found: &Diagnostic) -> Option<CodeAction> {
        let word = sketch.word_at(found.span.start).filter(|word| word.token.span == found.span)?;
        let (meant, spelt) = completion::correction(self.document, kind, word)?;
        let title = format!("change to {}", code(&secrets::mask(&meant)));
        Some(self.action(&title, Some(found), [Replacement::new(found.span, spelt)]))
    }

    /// Only for unsigned JSON, since comments and signatures would be lost.
    fn migrate(&self, source: &Source, found: &Diagnostic) -> Option<CodeAction> {
        if !found.rule.starts_with("card-legacy-") || source.syntax() != Syntax::Json {
            return None;
        }
        let card =
            adl_a2a_card::read_value(source.text()).ok().filter(|it| it.get("signatures").is_none())?;
        let migrated = adl_a2a_card::migrate(&card, &MigrateOptions::default()).card;
        (migrated != card).then(|| {
            let text = migrated.to_json().replace('\n', self.line_end());
            let version = migrated.at("/supportedInterfaces/0/protocolVersion").and_then(Value::as_str);
            let chosen =
                version.map(|it| format!(", with an endpoint that speaks {}", code(&secrets::mask(it))));
            self.action(
                &format!("rewrite the card for A2A v1.0{}", chosen.unwrap_or_default()),
                Some(found),
                difference(&self.document.text, &text),
            )
        })
    }

    fn silence(&self, source: &Source, found: &Diagnostic) -> Option<CodeAction> {
        if found.is_error() || source.syntax() != Syntax::Yaml || found.rule == "unused-suppression" {
            return None;
        }
        let (before, line) = source.text().split_at_checked(self.lines.line_start(found.span.start))?;
        let indent = &line[..line.len() - line.trim_start_matches(' ').len()];
        let comment = format!("{indent}# adl: ignore[{}]{}", found.rule, self.line_end());
        // Inside a scalar of several lines, it would be no comment.
        let values = |source: &Source| source.documents().map(|root| root.to_value()).collect::<Vec<_>>();
        (values(&Source::parse(format!("{before}{comment}{line}"))) == values(source)).then(|| {
            let change = Replacement::new(Span::new(before.len(), before.len()), comment);
            self.action(&format!("silence `{}` here", found.rule), Some(found), [change])
        })
    }

    fn fix_all(&self, server: &Server) -> Option<CodeAction> {
        self.document.report.diagnostics().iter().find(|found| found.is_fixable())?;
        // A fault in the settings was shown with the findings.
        let filter = |report: &mut Report| drop(self.document.filter(server, report));
        let fixed = server.validator.fix(&self.document.text, &FixOptions::new().filter(&filter));
        fixed.is_changed().then(|| CodeAction {
            kind: Some(FIX_ALL),
            ..self.action("apply every safe fix", None, difference(&self.document.text, fixed.texts()[1]))
        })
    }

    fn line_end(&self) -> &'static str {
        ["\r\n", "\n", "\r"].into_iter().find(|end| self.document.text.contains(end)).unwrap_or("\n")
    }

    fn action(
        &self,
        title: &str,
        found: Option<&Diagnostic>,
        changes: impl IntoIterator<Item = Replacement>,
    ) -> CodeAction {
        let uri = &self.document.uri;
        let edits =
            changes.into_iter().map(|it| TextEdit { range: self.lines.range(it.span), new_text: it.text });
        let changes = Some(HashMap::from([(uri.clone(), edits.collect())]));
        let mut letters = title.chars();
        CodeAction {
            title: letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect(),
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: found.map(|found| vec![findings::convert(found, uri, &self.lines)]),
            edit: Some(WorkspaceEdit { changes, ..Default::default() }),
            ..Default::default()
        }
    }
}
