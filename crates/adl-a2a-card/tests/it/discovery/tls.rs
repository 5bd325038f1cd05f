use std::sync::Arc;

use adl_a2a_card::discovery::Fetcher;
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair, date_time_ymd};
use rustls::ServerConfig;
use rustls::pki_types::PrivateKeyDer;

use super::server::{Server, ok, redirect};
use super::{card, findings};

/// A server with a certificate for `name` that ends in `year`, and a fetcher that trusts its authority.
fn serve(name: &str, year: i32, answer: Vec<u8>) -> (Server, Fetcher) {
    let mut authority = CertificateParams::default();
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    authority.distinguished_name.push(DnType::CommonName, "Test authority");
    let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();
    let (mut leaf, key) = (CertificateParams::new([name.to_owned()]).unwrap(), KeyPair::generate().unwrap());
    leaf.not_after = date_time_ymd(year, 1, 1);
    let chain = vec![leaf.signed_by(&key, &authority).unwrap().der().clone()];
    #[allow(deprecated, reason = "the provider that the fetcher uses")]
    let config = ServerConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()))
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(chain, PrivateKeyDer::Pkcs8(key.serialize_der().into()))
        .unwrap();
    let server = Server::start(Some(Arc::new(config)), move |_, out| out.write_all(&answer));
    (server, Fetcher::new().ca_certs(authority.pem().as_bytes()).unwrap())
}

#[test]
fn a_private_authority_can_be_trusted() {
    let (server, fetcher) = serve("127.0.0.1", 4000, ok(card()));
    let found = fetcher.discover(&server.url).unwrap();
    assert_eq!((findings(&found).concat(), found.agree), (String::new(), Some(true)));
}

#[test]
fn a_bad_certificate_says_what_is_wrong_with_it() {
    for ((server, fetcher), words) in [
        ((serve("127.0.0.1", 4000, ok(card())).0, Fetcher::new()), "not signed by a trusted authority"),
        (serve("127.0.0.1", 2001, ok(card())), "has expired"),
        (serve("example.com", 4000, ok(card())), "for another name"),
    ] {
        let found = fetcher.discover(&server.url).unwrap();
        assert_eq!(findings(&found), ["error certificate", ""]);
        assert!(found.locations[0].diagnostics[0].message.contains(words), "{found:?}");
    }
}

#[test]
fn a_redirect_to_http_is_followed_and_noted() {
    let (server, fetcher) = serve("127.0.0.1", 4000, redirect(&Server::always(ok(card())).url));
    let found = fetcher.discover(&server.url).unwrap();
    assert_eq!(
        (findings(&found).concat(), found.agree),
        ("warning insecure-redirect".to_owned(), Some(true))
    );
}
