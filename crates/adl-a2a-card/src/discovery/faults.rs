//! From a failed request to a finding.

use std::io::ErrorKind;
use std::time::Duration;

use adl_diagnostics::Diagnostic;
use rustls::CertificateError;
use ureq::Error;
use url::Url;

use super::rules::{BAD_RESPONSE, CERTIFICATE, PRIVATE_ADDRESS, TIMEOUT, UNREACHABLE};
use super::transport::NotPublic;

pub(super) fn explain(error: &Error, url: &Url, timeout: Duration) -> Diagnostic {
    let host = url.host_str().unwrap_or_default();
    let server = format!("{host}:{}", url.port_or_known_default().unwrap_or_default());
    let (rule, message, help) = match (error, tls_error(error)) {
        (_, Some(rustls::Error::InvalidCertificate(cause))) => return certificate(cause, host),
        (_, Some(cause)) => (
            &UNREACHABLE,
            format!("the TLS handshake with {server} failed: {cause}"),
            "check that this port serves https, with TLS 1.2 or later",
        ),
        _ if is_timeout(error) => (
            &TIMEOUT,
            format!("{server} gave no complete answer within {} s", timeout.as_secs_f64()),
            "serve the card without waiting on anything else, and end the response; or allow more time",
        ),
        (Error::Other(cause), _) if cause.is::<NotPublic>() => (
            &PRIVATE_ADDRESS,
            format!("{host} is not a public address, so it was not contacted"),
            "run `adl card validate` from inside that network",
        ),
        (Error::HostNotFound, _) => (
            &UNREACHABLE,
            format!("DNS has no address for {host}"),
            "check the spelling, and the domain's A or AAAA record",
        ),
        (Error::Decompress(..) | Error::Protocol(_) | Error::LargeResponseHeader(..), _) => (
            &BAD_RESPONSE,
            format!("the answer from {server} cannot be read: {error}"),
            "check that this port speaks HTTP, and that `Content-Encoding` matches the body",
        ),
        (Error::Io(cause), _) if cause.kind() == ErrorKind::UnexpectedEof => (
            &BAD_RESPONSE,
            format!("{server} closed the connection before its answer was complete"),
            "look in the server's log, and check that `Content-Length` matches the body",
        ),
        _ => {
            let cause = error.to_string();
            let cause = cause.trim_start_matches("io: ").split(" (os error").next().unwrap_or_default();
            (
                &UNREACHABLE,
                format!("cannot reach {server}: {cause}"),
                "check that the server is running, and that no firewall or proxy is in the way",
            )
        }
    };
    Diagnostic::new(rule, message).with_help(help)
}

/// The error itself, then those that decompression and I/O have wrapped.
fn layers(error: &Error) -> impl Iterator<Item = &Error> {
    std::iter::successors(Some(error), |error| match error {
        Error::Io(cause) | Error::Decompress(_, cause) => cause.get_ref()?.downcast_ref(),
        _ => None,
    })
}

fn is_timeout(error: &Error) -> bool {
    layers(error).any(|error| match error {
        Error::Io(cause) => matches!(cause.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock),
        other => matches!(other, Error::Timeout(_)),
    })
}

fn tls_error(error: &Error) -> Option<&rustls::Error> {
    layers(error).find_map(|error| match error {
        Error::Rustls(cause) => Some(cause),
        Error::Io(cause) => cause.get_ref()?.downcast_ref(),
        _ => None,
    })
}

fn certificate(cause: &CertificateError, host: &str) -> Diagnostic {
    use CertificateError as Cause;
    const TRUST: &str =
        "serve the whole chain from a public authority; for a private one, pass `--ca-cert FILE`";
    let (fault, help) = match cause {
        Cause::Expired | Cause::ExpiredContext { .. } => ("has expired".to_owned(), "renew it"),
        Cause::NotValidYet | Cause::NotValidYetContext { .. } => {
            ("is not valid yet".to_owned(), "check the clocks here and where it was issued")
        }
        Cause::NotValidForName | Cause::NotValidForNameContext { .. } => {
            ("is for another name".to_owned(), "issue one that lists this host among its alternative names")
        }
        Cause::UnknownIssuer => ("is not signed by a trusted authority".to_owned(), TRUST),
        other => (format!("is not trusted: {other}"), TRUST),
    };
    Diagnostic::new(&CERTIFICATE, format!("the certificate of {host} {fault}")).with_help(help)
}
