//! Judging the two well-known paths together.

use adl_diagnostics::wording::all_of;
use adl_diagnostics::{Diagnostic, Report, Severity};

use super::exchange::Exchange;
use super::masking::Mask;
use super::response::Answer;
use super::rules::{CARDS_DISAGREE, LEGACY_PATH_ONLY, NOT_FOUND, UNAUTHORIZED};
use super::{Discovery, Location, compare};

pub(super) fn judge(first: Exchange, legacy: Option<Exchange>, mask: &Mask) -> Discovery {
    let mut first = Answer::new(first, mask);
    let mut legacy = legacy.map(|exchange| Answer::new(exchange, mask));
    if first.is_missing() {
        first.findings.push(missing(legacy.as_ref()));
    }
    let agree = legacy.as_mut().and_then(|legacy| weigh_legacy(&first, legacy, mask));
    let is_copy = legacy.as_ref().is_some_and(|legacy| legacy.exchange.body == first.exchange.body);
    let mut locations = vec![publish(first, true, mask)];
    locations.extend(legacy.map(|legacy| publish(legacy, !is_copy, mask)));
    Discovery { locations, agree }
}

fn missing(legacy: Option<&Answer>) -> Diagnostic {
    let (rule, message, help) = match legacy {
        Some(legacy) if legacy.card.is_some() => (
            &LEGACY_PATH_ONLY,
            "the card is only at the legacy path, `/.well-known/agent.json`",
            "serve it at `/.well-known/agent-card.json` too, where clients look since A2A 0.3",
        ),
        Some(_) => (
            &NOT_FOUND,
            "there is no card at either well-known path",
            "serve the card at `/.well-known/agent-card.json`; if the agent lives below a path, give that URL",
        ),
        None => (&NOT_FOUND, "there is no card at this URL", "check the path, or give the domain alone"),
    };
    Diagnostic::new(rule, message).with_help(help)
}

/// Adjusts the legacy path's findings in the light of the current one. Returns whether two cards agree.
fn weigh_legacy(first: &Answer, legacy: &mut Answer, mask: &Mask) -> Option<bool> {
    legacy.findings.retain(|found| !first.findings.contains(found));
    let current = first.card.as_ref()?;
    // Only clients older than 0.3 meet these faults. Object stores answer 403 for a missing file.
    for found in &mut legacy.findings {
        let most = if found.rule == UNAUTHORIZED.id() { Severity::Info } else { Severity::Warning };
        found.severity = found.severity.min(most);
    }
    let old = legacy.card.as_ref()?;
    let fields =
        compare::differences(&current.documents().next()?.to_value(), &old.documents().next()?.to_value());
    if !fields.is_empty() {
        const MOST_NAMED: usize = 6;
        let named = all_of(fields.iter().take(MOST_NAMED).map(|field| mask.words(field)));
        let rest = if fields.len() > MOST_NAMED { ", among others" } else { "" };
        legacy.findings.push(
            Diagnostic::new(
                &CARDS_DISAGREE,
                format!("this card differs from `agent-card.json` in {named}{rest}"),
            )
            .with_help(
                "serve one card at both paths; `adl card migrate --compat` writes one for both generations",
            ),
        );
    }
    Some(fields.is_empty())
}

fn publish(answer: Answer, checks_card: bool, mask: &Mask) -> Location {
    let Answer { exchange, card, parses, findings } = answer;
    let findings: Vec<Diagnostic> = findings.into_iter().map(|found| mask.finding(found)).collect();
    let report = match card.as_ref().filter(|_| checks_card) {
        // The rules see the true text; only what they say of it is masked.
        Some(card) => {
            let own = card.documents().flat_map(crate::check).map(|found| mask.finding(found));
            card.report(findings.iter().cloned().chain(own).collect())
                .secrets(mask.spans(card.text()))
                .build()
        }
        None => Report::builder("").diagnostics(findings.clone()).build(),
    };
    Location {
        url: mask.url(&exchange.url),
        status: exchange.status,
        redirects: exchange.redirects.iter().map(|url| mask.url(url)).collect(),
        headers: exchange.headers.into_iter().map(|(name, value)| (name, mask.words(&value))).collect(),
        body: card.map(|card| mask.text(card.text())),
        parses,
        error: exchange.fault.map(|fault| mask.words(&fault.message)),
        diagnostics: findings,
        report,
    }
}
