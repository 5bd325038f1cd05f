use std::fs;

use adl_model::Value;
use adl_validate::{FixOptions, Purpose, Schema, Target, Validator, validate};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::path;

/// The examples, and the fixtures that are UTF-8.
fn samples() -> Vec<String> {
    let listing = |folder: &str| fs::read_dir(path(folder)).unwrap().map(|entry| entry.unwrap().path());
    let fixtures = listing("tests/fixtures").map(|folder| folder.join("fail.yaml"));
    let mut files: Vec<_> = listing("../../examples")
        .filter(|file| file.extension().is_some_and(|ending| ending == "yaml"))
        .chain(fixtures)
        .collect();
    files.sort();
    files.iter().filter_map(|file| fs::read_to_string(file).ok()).collect()
}

fn junk() -> impl Strategy<Value = Value> {
    let spellings = [
        "null",
        "true",
        "-1",
        "0.5",
        "1e30",
        "''",
        "é",
        "'${'",
        "'“a”'",
        "'a@b@'",
        "..",
        "[]",
        "[[]]",
        "[null]",
        "{}",
        "{id: read}",
        "{'': {}}",
    ];
    select(spellings.to_vec())
        .prop_map(|text| adl_source::read::<Vec<Value>>(format!("[{text}]")).unwrap().remove(0))
}

/// Replaces the `nth` value below `value`, or removes it.
fn change(value: &mut Value, nth: &mut usize, replacement: Option<&Value>) -> bool {
    *nth = nth.wrapping_sub(1);
    if *nth == usize::MAX {
        return replacement.map(|replacement| *value = replacement.clone()).is_some();
    }
    match value {
        Value::Array(items) => items.retain_mut(|item| change(item, nth, replacement)),
        Value::Object(map) => map.retain(|_, member| change(member, nth, replacement)),
        _ => {}
    }
    true
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn verdicts_agree_and_what_is_valid_loads(
        sample in select(samples()),
        changes in prop::collection::vec((any::<Index>(), prop::option::of(junk())), 1..3),
    ) {
        let source = adl_source::Source::parse(&sample);
        let Some(root) = source.documents().next() else { return Ok(()) };
        let mut values = 0;
        root.walk(&mut |_| values += 1);
        let mut value = root.to_value();
        for (index, replacement) in &changes {
            change(&mut value, &mut index.index(values), replacement.as_ref());
        }
        let text = value.to_yaml();
        let accepted = adl_source::Source::parse(&text).document().is_ok_and(|root| Schema::default().accepts(root));
        prop_assert_eq!(Validator::new().schema_only(true).validate(&text).is_valid(), accepted, "{}", text);

        let validation = validate(&text);
        prop_assert!(accepted || !validation.is_valid(), "{}", text);
        prop_assert_eq!(validation.manifest().map(|manifest| manifest.to_value()), validation.is_valid().then_some(value));
    }

    #[test]
    fn damaged_text_gives_findings_in_order_and_inside_the_file(
        sample in select(samples()),
        at in any::<Index>(),
        cut in 0..12_usize,
        inserted in r#"[-:#'"\[\]{}&*|>$ \t\r\n“é🙂]{0,4}"#,
    ) {
        let mut bytes = sample.into_bytes();
        let start = at.index(bytes.len());
        bytes.splice(start..(start + cut).min(bytes.len()), inserted.bytes());
        let validation = Validator::new().purpose(Purpose::Generate).validate(&bytes);
        prop_assert!(validation.diagnostics().is_sorted_by_key(|found| found.start));
        for found in validation.diagnostics() {
            prop_assert!(validation.report().masked_text().get(found.span.range()).is_some());
            prop_assert!(!found.message.contains('\n'));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn fixing_converges_and_does_no_harm(
        sample in select(samples()),
        changes in prop::collection::vec((any::<Index>(), prop::option::of(junk())), 0..3),
        guesses: bool,
        target in prop::option::of(Just(Target::V0_28_0)),
    ) {
        let mut text = sample;
        for (index, replacement) in &changes {
            let Ok(mut value) = adl_source::read::<Value>(&text) else { break };
            let nth = &mut index.index(text.lines().count());
            change(&mut value, nth, replacement.as_ref());
            text = if *nth % 4 == 0 { value.to_json() } else { value.to_yaml() };
        }
        let options = FixOptions::new().guesses(guesses).target(target);
        let (before, fixed) = (validate(&text), Validator::new().fix(&text, &options));
        let after = validate(fixed.bytes());
        prop_assert_eq!(after.source().problems(), before.source().problems(), "{}", text);
        prop_assert!(after.is_valid() || !before.is_valid(), "{}", text);
        prop_assert_eq!(fixed.is_changed(), fixed.bytes() != text.as_bytes(), "{}", text);
        prop_assert!(fixed.skipped().iter().all(|left| !left.reason.contains("come to an end")), "{}", text);
        let again = Validator::new().fix(fixed.bytes(), &options);
        prop_assert_eq!(again.bytes(), fixed.bytes(), "{}", text);
    }
}
