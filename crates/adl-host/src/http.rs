//! HTTP clients.

use std::sync::{Arc, LazyLock};

use reqwest::ClientBuilder;
use reqwest::redirect::Policy;
use rustls::ClientConfig;
use rustls_platform_verifier::Verifier;

/// Made once, since reading the system's certificates is slow, and without a process-wide provider,
/// which is the embedder's to choose.
static TLS: LazyLock<Result<ClientConfig, rustls::Error>> = LazyLock::new(|| {
    #[allow(deprecated, reason = "the other provider would be a second C library to build")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let roots = webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter().cloned();
    let verifier = Arc::new(Verifier::new_with_extra_roots(roots, provider.clone())?);
    let builder = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
    Ok(builder.dangerous().with_custom_certificate_verifier(verifier).with_no_client_auth())
});

/// For `adl-serve`, so that it trusts what the host trusts.
pub fn tls_config() -> Result<ClientConfig, String> {
    TLS.clone().map_err(|error| format!("TLS can't be set up: {error}"))
}

/// For `adl-serve`.
pub fn http_client() -> Result<reqwest::Client, String> {
    client(|client| client)
}

/// It follows redirects within one origin only, since its headers are credentials.
pub(crate) fn client(finish: impl FnOnce(ClientBuilder) -> ClientBuilder) -> Result<reqwest::Client, String> {
    let redirects = Policy::custom(|attempt| {
        let stays = attempt.previous().first().is_some_and(|first| first.origin() == attempt.url().origin());
        if stays && attempt.previous().len() < 5 { attempt.follow() } else { attempt.stop() }
    });
    let builder = reqwest::Client::builder().tls_backend_preconfigured(tls_config()?).redirect(redirects);
    finish(builder.user_agent(concat!("adl/", env!("CARGO_PKG_VERSION")))).build().map_err(describe)
}

/// Without the URL, which may hold a token.
pub(crate) fn describe(error: reqwest::Error) -> String {
    crate::error::chain(&error.without_url())
}

/// The body's first bytes: more than `most` only if it goes on.
pub(crate) async fn read_up_to(response: &mut reqwest::Response, most: usize) -> reqwest::Result<Vec<u8>> {
    let mut body = Vec::new();
    while body.len() <= most {
        let Some(chunk) = response.chunk().await? else { break };
        body.extend_from_slice(&chunk);
    }
    Ok(body)
}
