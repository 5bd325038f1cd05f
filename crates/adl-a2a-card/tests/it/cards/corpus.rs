//! Real cards, against their index and the official Python SDK.

use std::io::Write;
use std::process::{Command, Stdio};

use adl_a2a_card::{Diagnostic, Value, read_value, validate};

use super::migration::run;

struct Row {
    file: String,
    bytes: Vec<u8>,
    lacking: Vec<String>,
    is_valid: bool,
}

fn corpus() -> Vec<Row> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/corpus/a2a");
    let index = std::fs::read_to_string(format!("{folder}/INDEX.tsv")).unwrap();
    let row = |line: &str| {
        let [file, .., missing, empty, valid] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let lacking = missing
            .split(',')
            .chain(empty.split(','))
            .filter(|field| *field != "-")
            .map(str::to_owned)
            .collect();
        Row {
            file: file.to_owned(),
            bytes: std::fs::read(format!("{folder}/{file}")).unwrap(),
            lacking,
            is_valid: valid == "yes",
        }
    };
    let rows: Vec<Row> = index.lines().skip(1).map(row).collect();
    assert_eq!(rows.len(), 58);
    rows
}

/// The field that a finding says is missing or empty, in the index's notation: `skills[].id`.
fn lacking_field(found: &Diagnostic) -> String {
    let name = found.message.rsplit('`').nth(1).unwrap();
    let owner = if found.message.contains("is empty") {
        found.pointer.parent().unwrap()
    } else {
        found.pointer.clone()
    };
    format!("{}.{name}", owner.dotted().replace(|c: char| c.is_ascii_digit(), ""))
        .trim_start_matches('.')
        .to_owned()
}

#[test]
#[ignore = "needs ../shared/corpus/a2a"]
fn required_fields_are_errors_unless_an_old_field_supplies_them() {
    for Row { file, bytes, mut lacking, is_valid } in corpus() {
        let (card, report) = (read_value(&bytes).unwrap(), validate(&bytes));
        lacking.retain(|field| match field.as_str() {
            "supportedInterfaces" => card.get("url").is_none_or(|url| *url == "".into()),
            "supportedInterfaces[].protocolVersion" => {
                card.get("protocolVersion").or(card.get("protocolVersions")).is_none()
            }
            "provider.organization" => card.at("/provider/name").is_none(),
            _ => true,
        });
        let errors = report
            .diagnostics()
            .iter()
            .filter(|found| found.is_error() && found.rule == "card-missing-field");
        let mut found: Vec<String> = errors.map(lacking_field).collect();
        for fields in [&mut found, &mut lacking] {
            fields.sort();
            fields.dedup();
        }
        assert_eq!(found, lacking, "{file}");
        assert!(report.is_valid() || !is_valid, "{file}: {:?}", report.diagnostics());
    }
}

/// Reads `[card, strict]` lines, and prints how many it parsed.
const PARSE: &str = "
import json, sys
from a2a.client.card_resolver import parse_agent_card
from a2a.types import AgentCard
from google.protobuf.json_format import ParseDict
rows = [json.loads(line) for line in sys.stdin]
for card, strict in rows:
    if strict:
        ParseDict(card, AgentCard())
    counts = [len(card.get(key, [])) for key in ('supportedInterfaces', 'skills', 'securityRequirements')]
    parsed = parse_agent_card(card)
    assert counts == [len(parsed.supported_interfaces), len(parsed.skills), len(parsed.security_requirements)]
    assert all(scheme.WhichOneof('scheme') for scheme in parsed.security_schemes.values())
print(len(rows))
";

#[test]
#[ignore = "needs ../shared/corpus/a2a, and Python with a2a-sdk"]
fn the_official_sdk_parses_every_migrated_card_that_has_no_error() {
    let mut lines = Vec::new();
    for (row, compat) in corpus().iter().flat_map(|row| [(row, false), (row, true)]) {
        let card = run(&read_value(&row.bytes).unwrap(), None, compat).card;
        assert_eq!(run(&card, None, compat).card, card, "{}", row.file);
        let report = validate(card.to_json());
        assert!(report.is_valid() || !validate(&row.bytes).is_valid(), "{}", row.file);
        let has_other_members = report
            .diagnostics()
            .iter()
            .any(|found| found.rule == "card-unknown-field" || found.pointer == "/authentication");
        if report.is_valid() {
            lines.push(Value::from(vec![card, (!compat && !has_other_members).into()]).to_string());
        }
    }
    assert!(lines.len() >= 80, "{}", lines.len());
    let mut python = Command::new("python3")
        .args(["-c", PARSE])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    python.stdin.take().unwrap().write_all(lines.join("\n").as_bytes()).unwrap();
    assert_eq!(
        String::from_utf8(python.wait_with_output().unwrap().stdout).unwrap().trim(),
        lines.len().to_string()
    );
}
