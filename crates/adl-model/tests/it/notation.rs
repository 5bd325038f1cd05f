//! The small notations inside strings.

use std::time::Duration;

use adl_model::placeholder::{self, Piece::*};
use adl_model::{Dependency, DependencyError, DurationError, License, parse_duration};

#[test]
fn durations_follow_go() {
    for (text, nanoseconds) in [
        ("0", 0),
        ("-0", 0),
        ("-0s", 0),
        ("+5s", 5_000_000_000),
        ("5.s", 5_000_000_000),
        (".5ms", 500_000),
        ("1h30m", 5_400_000_000_000),
        ("1us2\u{b5}s3\u{3bc}s4ns", 6_004),
        ("1.9ns", 1),
        ("0.100000000000000000000000000000000000000000h", 360_000_000_000),
        ("2562047h47m16.854775807s", i64::MAX as u64),
    ] {
        let expected = Duration::from_nanos(nanoseconds);
        assert_eq!(parse_duration(text), Ok(expected), "{text}");
    }
    for (text, error) in [
        ("", DurationError::Empty),
        ("-", DurationError::NoNumber),
        (".s", DurationError::NoNumber),
        (" 5s", DurationError::NoNumber),
        ("30", DurationError::NoUnit),
        ("1h30", DurationError::NoUnit),
        ("1.2.3s", DurationError::NoUnit),
        ("2d", DurationError::UnknownUnit("d".into())),
        ("5 s", DurationError::UnknownUnit(" s".into())),
        ("-1s", DurationError::Negative),
        ("2562047h47m16.854775808s", DurationError::TooLong),
        ("99999999999999999999999h", DurationError::TooLong),
    ] {
        assert_eq!(parse_duration(text), Err(error), "{text}");
    }
}

#[test]
fn dependencies_split_at_the_last_at_sign() {
    for (entry, name, version) in [
        ("csv@1.3", "csv", "1.3"),
        ("@types/node@^24", "@types/node", "^24"),
        ("example.com/a/v2@v2.0.1", "example.com/a/v2", "v2.0.1"),
    ] {
        let dependency = Dependency::parse(entry).unwrap();
        assert_eq!((dependency.name(), dependency.version()), (name, version));
        assert_eq!(dependency.to_string(), entry);
    }
    for entry in ["csv", "csv@", "@types/node", "@types/node@"] {
        let error = DependencyError::NoVersion(entry.into());
        assert_eq!(Dependency::parse(entry), Err(error));
    }
    assert_eq!(Dependency::parse(""), Err(DependencyError::NoName("".into())));
    assert!(matches!(Dependency::parse("a @1"), Err(DependencyError::WhiteSpace(_))));
}

#[test]
fn licence_near_misses_get_the_accepted_value() {
    for (text, expected) in [
        ("mit", "MIT"),
        ("The MIT License", "MIT"),
        ("Apache 2.0", "Apache-2.0"),
        ("Apache License 2.0", "Apache-2.0"),
        ("Apache License, Version 2.0", "Apache-2.0"),
        ("GPL-3.0-only", "GPL-3.0"),
        ("GPL-2.0-or-later", "GPL-2.0"),
        ("GPLv3", "GPL-3.0"),
        ("GNU GPL v2", "GPL-2.0"),
        ("LGPLv2.1+", "LGPL-2.1"),
        ("Mozilla Public License 2.0", "MPL-2.0"),
        ("MIT OR Apache-2.0", "MIT"),
        ("Apache-2.0/MIT", "Apache-2.0"),
        ("(Zlib OR GPL-3.0-or-later)", "GPL-3.0"),
        ("Apache-2.0 WITH LLVM-exception", "Apache-2.0"),
        ("UNLICENSED", "Proprietary"),
        ("unlicense", "Unlicense"),
    ] {
        assert_eq!(License::suggest(text), Some(expected.into()), "{text}");
    }
    for text in ["", "GPL", "BSD", "AGPL-3.0", "MIT-0", "Apache-1.1", "CC-BY-NC-4.0", "mitten"] {
        assert_eq!(License::suggest(text), None, "{text}");
    }
}

#[test]
fn accepted_licences_are_spdx_ids() {
    for &id in License::KNOWN {
        let license = License::from(id);
        assert_eq!(license.spdx().is_none(), license == License::Proprietary);
        assert_eq!(License::suggest(id), Some(license));
    }
}

#[test]
fn placeholders_are_told_from_text() {
    for (text, pieces) in [
        ("", &[][..]),
        ("$A {B} $", &[Text("$A {B} $")]),
        ("é${_a1}${B}", &[Text("é"), Variable("_a1"), Variable("B")]),
        ("$${A}", &[Text("$"), Variable("A")]),
        ("${}${1A}", &[Malformed("${}"), Malformed("${1A}")]),
        ("${ A }!", &[Malformed("${ A }"), Text("!")]),
        ("${A ${", &[Malformed("${A"), Text(" "), Malformed("${")]),
    ] {
        assert_eq!(placeholder::parse(text).collect::<Vec<_>>(), pieces);
    }
}
