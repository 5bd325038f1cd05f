//! Judging one response: its status, its body and its headers.

use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, Severity};
use adl_source::{Source, Syntax};

use super::exchange::Exchange;
use super::masking::Mask;
use super::rules::{CACHING, CONTENT_TYPE, CORS, HTML_PAGE, NOT_A_CARD, NOT_JSON, STATUS, UNAUTHORIZED};

/// An exchange, with what can be said of it alone.
pub(super) struct Answer {
    pub(super) exchange: Exchange,
    pub(super) card: Option<Source>,
    pub(super) parses: Option<bool>,
    pub(super) findings: Vec<Diagnostic>,
}

impl Answer {
    pub(super) fn new(exchange: Exchange, mask: &Mask) -> Self {
        let mut findings: Vec<Diagnostic> =
            exchange.downgrade.iter().chain(&exchange.fault).cloned().collect();
        let (mut card, mut parses) = (None, None);
        match (&exchange.fault, &exchange.body, exchange.status) {
            (None, Some(body), _) => match read_card(body, mask) {
                Ok(source) => {
                    findings.extend(byte_order_mark(body));
                    findings.extend(
                        [content_type(&exchange, mask), caching(&exchange), cors(&exchange, mask)]
                            .into_iter()
                            .flatten(),
                    );
                    (card, parses) = (Some(source), Some(true));
                }
                Err(found) => {
                    parses = Some(found.rule == NOT_A_CARD.id());
                    findings.push(*found);
                }
            },
            (None, None, Some(status)) => findings.extend(refusal(&exchange, status)),
            _ => {}
        }
        Self { exchange, card, parses, findings }
    }

    pub(super) fn is_missing(&self) -> bool {
        matches!(self.exchange.status, Some(404 | 410))
    }
}

fn refusal(exchange: &Exchange, status: u16) -> Option<Diagnostic> {
    let reason = ureq::http::StatusCode::from_u16(status).ok().and_then(|status| status.canonical_reason());
    let message = format!("the server answers {status} {}", reason.unwrap_or("instead of 200"));
    let (rule, help) = match status {
        // Whether that matters depends on the other path.
        404 | 410 => return None,
        401 | 403 if !exchange.has_credentials => (
            &UNAUTHORIZED,
            "clients read the card to learn how to sign in, so exempt this path; or pass credentials with `--header`",
        ),
        401 | 403 if exchange.left_origin => (
            &UNAUTHORIZED,
            "credentials never follow a redirect to another origin; check the last URL directly",
        ),
        401 | 403 => (&UNAUTHORIZED, "the credentials were sent and refused; check them"),
        429 => (&STATUS, "try again later, and exempt this path from the rate limit"),
        500.. => (&STATUS, "the server or its proxy failed; look in its log"),
        _ => (&STATUS, "answer a GET of this path with status 200 and the card"),
    };
    Some(Diagnostic::new(rule, message).with_help(help))
}

fn read_card(body: &[u8], mask: &Mask) -> Result<Source, Box<Diagnostic>> {
    let start = String::from_utf8_lossy(&body[..body.len().min(1024)]).to_ascii_lowercase();
    let start = start.trim_start_matches('\u{feff}').trim_start();
    if start.starts_with('<') && (start.contains("html") || !start.starts_with("<?xml")) {
        let help = "a catch-all route or a sign-in page is answering; serve the card's JSON ahead of it";
        return Err(Diagnostic::new(&HTML_PAGE, "the answer is an HTML page, not a card")
            .with_help(help)
            .into());
    }
    let not_json = |cause: &str| {
        Diagnostic::new(&NOT_JSON, format!("the body is not JSON: {cause}"))
            .with_help("serve strict JSON in UTF-8: no comments, trailing commas or YAML")
    };
    let text = str::from_utf8(body).map_err(|_| not_json("it is not UTF-8"))?;
    if text.trim().is_empty() {
        return Err(not_json("it is empty").into());
    }
    let source = Source::parse_as(body, Syntax::Json);
    // A repeated key is still JSON, and the card's own report has it.
    if let Some(problem) =
        source.problems().iter().find(|found| found.rule != adl_source::rules::DUPLICATE_KEY.id())
    {
        let report = source.report(Vec::new()).secrets(mask.spans(source.text())).build();
        let masked = report.diagnostics().iter().find(|found| found.rule == problem.rule);
        let cause = masked.map(|found| {
            format!("{} (line {}, column {})", found.message, found.start.line, found.start.column)
        });
        return Err(not_json(&cause.unwrap_or_default()).into());
    }
    if !crate::looks_like_card(body) {
        let help = "other formats use this file name too; a card is an object with `name`, `skills` and `supportedInterfaces`";
        return Err(Diagnostic::new(&NOT_A_CARD, "the body is JSON, but not an A2A Agent Card")
            .with_help(help)
            .into());
    }
    Ok(source)
}

fn byte_order_mark(body: &[u8]) -> Option<Diagnostic> {
    body.starts_with("\u{feff}".as_bytes()).then(|| {
        Diagnostic::new(&NOT_JSON, "the body starts with a byte order mark, which strict JSON parsers refuse")
            .with_severity(Severity::Warning)
            .with_help("save the card as UTF-8 without one")
    })
}

fn content_type(exchange: &Exchange, mask: &Mask) -> Option<Diagnostic> {
    let essence = exchange.header("content-type").and_then(|value| value.split(';').next()).map(str::trim);
    let message = match essence {
        Some(name)
            if ["application/json", "application/a2a+json"]
                .iter()
                .any(|json| name.eq_ignore_ascii_case(json)) =>
        {
            return None;
        }
        Some(name) => format!("the card is served as {}", code(&mask.words(name))),
        None => "the card is served without a content type".to_owned(),
    };
    Some(Diagnostic::new(&CONTENT_TYPE, message).with_help("send `Content-Type: application/json`"))
}

fn caching(exchange: &Exchange) -> Option<Diagnostic> {
    let control = exchange.header("cache-control").unwrap_or_default().to_ascii_lowercase();
    let has_max_age = control.split(',').any(|directive| directive.trim().starts_with("max-age="));
    const MAX_AGE: &str = "send `Cache-Control: max-age=300`, or however long a stale card is harmless";
    let (lacking, help) = match (has_max_age, exchange.header("etag").is_some()) {
        (true, true) => return None,
        (true, false) => ("an `ETag`", "send the card's version or a hash of it as the `ETag`".to_owned()),
        (false, true) => ("a `max-age`", MAX_AGE.to_owned()),
        (false, false) => {
            ("a `max-age` or an `ETag`", format!("{MAX_AGE}, and a hash of the card as the `ETag`"))
        }
    };
    Some(Diagnostic::new(&CACHING, format!("the card is served without {lacking}")).with_help(help))
}

fn cors(exchange: &Exchange, mask: &Mask) -> Option<Diagnostic> {
    let message = match exchange.header("access-control-allow-origin") {
        Some(allowed) if allowed == "*" || allowed == exchange.origin => return None,
        Some(allowed) => format!(
            "`Access-Control-Allow-Origin` is {}, so other web pages cannot read the card",
            code(&mask.words(allowed))
        ),
        None => "web pages on other origins cannot read the card".to_owned(),
    };
    let help = "send `Access-Control-Allow-Origin: *`, and allow the `A2A-Version` header in the preflight";
    Some(Diagnostic::new(&CORS, message).with_help(help))
}
