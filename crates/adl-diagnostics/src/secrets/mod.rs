//! Recognising secrets, and masking them on the way to any output.
//!
//! Reporting a secret and hiding one have different costs when wrong. [`find`] and
//! the test for a credential are strict, because a false finding wastes a person's time. [`mask`]
//! also hides whatever merely sits under a secret's name.

mod assignments;
pub(crate) mod echoes;
pub(crate) mod known;
mod names;
mod strays;
mod tokens;

use std::borrow::Cow;

pub use names::{is_literal_credential, is_secret_name};
pub use tokens::{Secret, find};

use crate::Span;

/// `text` with every secret overwritten by `*`.
pub fn mask(text: &str) -> Cow<'_, str> {
    overwrite(text, &spans(text))
}

/// A quick test that [`find`] and [`find_assigned`] have nothing to find in `text`.
#[inline]
#[doc(hidden)]
pub fn is_plain_text(text: &str) -> bool {
    const SIGN: u8 = 1;
    const DASH: u8 = 2;
    const CLASSES: [u8; 256] = {
        let mut classes = [0; 256];
        (classes[b'@' as usize], classes[b'=' as usize], classes[b':' as usize]) = (SIGN, SIGN, SIGN);
        classes[b'-' as usize] = DASH;
        classes
    };
    let (bytes, class) = (text.as_bytes(), |all: u8, byte: &u8| all | CLASSES[usize::from(*byte)]);
    match bytes.iter().fold(0, class) {
        0 => !tokens::has_random_word(bytes),
        DASH => !bytes.windows(2).any(|pair| pair == b"--") && !tokens::has_random_word(bytes),
        _ => false,
    }
}

/// Credentials assigned inside a text, such as a connection string, a command or embedded JSON.
#[doc(hidden)]
pub fn find_assigned(text: &str) -> Vec<Secret> {
    let is_credential = |&(name, span): &(&str, Span)| {
        let value = names::without_auth_scheme(&text[span.range()]);
        let is_a_word = value.trim_end_matches(['.', ',']).bytes().all(|byte| byte.is_ascii_alphabetic());
        is_literal_credential(name, value)
            && !value.contains(' ')
            && (!is_a_word || text[..span.start].ends_with('='))
    };
    if !assignments::may_have_one(text) {
        return Vec::new();
    }
    let assigned = assignments::find(text).into_iter().filter(is_credential);
    let past_scheme =
        |span: Span| Span::new(span.end - names::without_auth_scheme(&text[span.range()]).len(), span.end);
    assigned.map(|(_, span)| Secret { span: past_scheme(span), kind: "a literal secret" }).collect()
}

/// Adds all that must not be shown of a document to the secrets that its reader has found.
pub(crate) fn in_document(text: &str, mut hidden: Vec<Span>) -> Vec<Span> {
    hidden.extend(spans(text));
    hidden.extend(strays::after_names(text));
    hidden.extend(strays::copies(text, &hidden));
    hidden
}

/// What [`mask`] would hide in `text`.
fn spans(text: &str) -> Vec<Span> {
    let mut spans: Vec<Span> = find(text).into_iter().map(|secret| secret.span).collect();
    spans.extend(assignments::find(text).into_iter().map(|(_, value)| value));
    spans
}

/// Writes one `*` per byte and keeps line ends, so that offsets and line numbers still hold.
pub(crate) fn overwrite<'a>(text: &'a str, spans: &[Span]) -> Cow<'a, str> {
    if spans.is_empty() {
        return Cow::Borrowed(text);
    }
    let mut bytes = text.as_bytes().to_vec();
    for span in spans {
        for byte in &mut bytes[span.clamp_to(text).range()] {
            if !matches!(byte, b'\n' | b'\r') {
                *byte = b'*';
            }
        }
    }
    Cow::Owned(String::from_utf8_lossy(&bytes).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kinds(text: &str) -> Vec<&'static str> {
        find(text).into_iter().map(|secret| secret.kind).collect()
    }

    #[test]
    fn tokens_are_found_by_their_form() {
        let body = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";
        assert_eq!(kinds(&format!("use ghp_{body} here")), ["a GitHub token"]);
        assert_eq!(kinds(&format!("sk-ant-api03-{body}")), ["an Anthropic API key"]);
        assert_eq!(kinds(&format!("KEY=sk-proj-{body}")), ["an API key"]);
        assert_eq!(kinds(&format!("AKIA{}", "J4X7QW2E9RT5YU3P")), ["an AWS access key"]);
        assert_eq!(kinds(&format!("Bearer {body}")), ["a bearer token"]);
        assert_eq!(kinds(&format!("Bearer eyJ{body}.eyJ{body}.{body}")), ["a JSON Web Token"]);
        assert_eq!(kinds("postgres://app:s3cr3t@db/x"), ["a password in a URL"]);
        assert_eq!(mask("https://app:s3/cr3t@db/x"), "https://app:*******@db/x");
        assert_eq!(mask("root:Zq8vKp3mXw@tcp(db:3306)/a"), "root:**********@tcp(db:3306)/a");
        assert_eq!(mask("curl -u admin:Zq8vKp3mXw x"), "curl -u admin:********** x");
        assert_eq!(kinds(&format!("https://hooks.slack.com/services/T1/B1/{body}")), ["a Slack webhook"]);
        assert_eq!(kinds(&format!("https://h/mcp?a=1&api_key={body}")), ["a credential in a URL"]);
        assert_eq!(kinds(&format!("-----BEGIN RSA {}-----\n{body}", "PRIVATE KEY")), ["a private key"]);
    }

    #[test]
    fn prose_and_placeholders_are_no_secrets() {
        for text in [
            "risk-assessment-for-the-quarter-2024-report",
            "sk-learn-compatible-estimators-and-pipelines",
            "Bearer authentication is required",
            "Basic internationalization-and-localization support",
            "Bearer ${API_TOKEN}",
            "Bearer YOUR_ACCESS_TOKEN_1234",
            "ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx",
            "postgres://app:${DB_PASSWORD}@db/x",
            "postgres://user:password@db/x",
            "https://example.com:8443/a@b",
            "https://example.com?token={token}",
            "ssh://git@example.com/a",
            "mailto:harbour2026@example.com",
            "node:22alpine3x@sha256:0a",
            "docker run -u 1000:1000",
            "https://hooks.slack.com/services/YOUR/SLACK/WEBHOOK",
        ] {
            assert_eq!(kinds(text), Vec::<&str>::new(), "{text}");
        }
    }

    #[test]
    fn a_name_and_a_value_together_make_a_credential() {
        for name in [
            "API_KEY",
            "apiKey",
            "X-Api-Key",
            "dbPassword",
            "GITHUB_TOKEN",
            "Authorization",
            "PGPASSWORD",
            "--token",
        ] {
            assert!(is_literal_credential(name, "hunter2hunter2"), "{name}");
        }
        for name in ["maxTokens", "tokenUrl", "SECRET_NAME", "password_file", "sortKey", "keywords", "PWD"] {
            assert!(!is_secret_name(name), "{name}");
        }
        for value in [
            "",
            "${KEY}",
            "Bearer ${KEY}",
            "<your key>",
            "your-api-key",
            "changeme",
            "/run/secrets/key",
            "true",
            "MY_API_KEY",
        ] {
            assert!(!is_literal_credential("API_KEY", value), "{value}");
        }
    }

    #[test]
    fn masking_keeps_offsets_and_hides_values_under_secret_names() {
        assert_eq!(mask("  password: päss word # note\nport: 1"), "  password: ********** # note\nport: 1");
        assert_eq!(mask(r#"{"token":"a\"bc1","port":1}"#), r#"{"token":"******","port":1}"#);
        assert_eq!(mask("run --api-key=abc123 -v"), "run --api-key=****** -v");
        assert_eq!(mask(r#"args: ["--token", "abc123", x]"#), r#"args: ["--token", "******", x]"#);
        assert_eq!(mask("- --token\n- abc123\n- x"), "- --token\n- ******\n- x");
        assert_eq!(mask("{token: abc123, port: 1}"), "{token: ******, port: 1}");
        assert_eq!(find_assigned("Authorization: Bearer abc123xyz")[0].span, Span::new(22, 31));
        assert_eq!(mask("token: ${TOKEN}"), "token: ${TOKEN}");
        assert_eq!(mask("token: ${TOKEN:-abc123}"), "token: ****************");
    }
}
