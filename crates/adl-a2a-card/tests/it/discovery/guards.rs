use adl_a2a_card::discovery::{Fetcher, is_public_address};

use super::server::{Server, ok, redirect};
use super::{card, findings};

fn token() -> String {
    ["q8Zr", "/t2+Lw", "71xK"].concat()
}

fn with_token() -> Fetcher {
    Fetcher::new().header("Authorization", format!("Bearer {}", token())).unwrap()
}

#[test]
fn credentials_stay_with_their_origin() {
    let other = Server::always(ok(card()));
    let away = other.url.clone();
    let own = Server::start(None, move |path, out| {
        out.write_all(&redirect(if path == "/next" { &away } else { "/next" }))
    });
    let found = with_token().discover(&format!("{}/card.json", own.url)).unwrap();
    assert_eq!((findings(&found), found.locations[0].redirects.len()), (vec![String::new()], 2));
    assert_eq!(own.requests().iter().filter(|head| head.contains(&token())).count(), 2);
    assert!(other.requests()[0].contains("a2a-version") && !other.requests()[0].contains("authorization"));
}

#[test]
fn echoed_credentials_are_masked() {
    let server = Server::start(None, |path, out| {
        let echoes = format!(r#""{}": "{}", "name": 5, "note""#, token(), token().replace('/', "\\/"));
        let location = format!("/seen/{}", token().replace('/', "%2F").replace('+', "%2b"));
        out.write_all(&if path.starts_with("/seen") {
            ok(card().replacen("\"name\"", &echoes, 1))
        } else {
            redirect(&location)
        })
    });
    let found = with_token().discover(&server.url).unwrap();
    assert!(!found.locations[0].report().is_valid());
    let shown = format!("{found:?} {:?}", with_token());
    assert!(!shown.contains("q8Zr") && !shown.contains("71xK"), "{shown}");
}

#[test]
fn credentials_in_the_url_are_sent_and_masked() {
    let server = Server::always(ok(card()));
    let target = format!("{}/?v=2&key=mellon", server.url.replace("://", "://team:sesame@"));
    let found = Fetcher::new().discover(&target).unwrap();
    assert!(server.requests()[0].contains("key=mellon") && server.requests()[0].contains("Basic "));
    let shown = format!("{found:?}");
    assert!(shown.contains("v=2") && !shown.contains("sesame") && !shown.contains("mellon"), "{shown}");
}

#[test]
fn a_header_cannot_hold_a_second_one() {
    assert!(!Fetcher::new().header("X-Key", "sesame\r\nHost: x").unwrap_err().to_string().contains("sesame"));
}

#[test]
fn public_only_does_not_contact_loopback() {
    let server = Server::always(ok(card()));
    for target in [server.url.clone(), server.url.replace("127.0.0.1", "localhost")] {
        let found = Fetcher::new().public_only(true).discover(&target).unwrap();
        assert_eq!(findings(&found), ["error private-address", ""]);
    }
    assert_eq!(server.requests(), [""; 0]);
}

#[test]
fn only_ordinary_addresses_are_public() {
    let public = "1.2.3.4 100.128.0.1 172.32.0.1 2a00::1 ::ffff:1.2.3.4 64:ff9b::1.2.3.4 2002:102:304::1";
    let others = "127.0.0.1 10.0.0.1 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 0.1.2.3 224.0.0.1 \
                  255.255.255.255 198.18.0.1 :: ::1 ::10.0.0.1 fe80::1 fec0::1 fd00::1 ff02::1 ::ffff:127.0.0.1 \
                  64:ff9b::10.0.0.1 64:ff9b:1::1 2002:c0a8:101::1 2001::1 2001:db8::1";
    for (addresses, expected) in [(public, true), (others, false)] {
        for address in addresses.split(' ') {
            assert_eq!(is_public_address(address.parse().unwrap()), expected, "{address}");
        }
    }
}
