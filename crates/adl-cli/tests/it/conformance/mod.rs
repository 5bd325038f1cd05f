//! A proof of conformance that does not use the differ: many documents, three judges, one verdict.

mod coverage;
mod generate;
mod mutate;

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::Path;

use adl_model::Manifest;
use jsonschema::Validator;
use serde_json::Value;

use self::generate::Generator;
use crate::schema::{canonical_path, read_json};
use crate::{Project, Ran, repository};

const SEED: u64 = 25;
const DOCUMENTS: usize = 20_000;
const FROM_CORPUS: usize = 3_000;
const BATCH: usize = 500;

fn compile(schema: &Value) -> Validator {
    jsonschema::draft7::options().should_validate_formats(true).build(schema).unwrap()
}

/// The manifests that another YAML parser than ours can read.
fn corpus() -> Vec<Value> {
    let folder = repository().join("../shared/corpus/adl");
    let index = fs::read_to_string(folder.join("INDEX.tsv")).expect("the corpus is missing");
    let mut rows = index.lines().map(|line| line.split('\t'));
    let name = rows.next().unwrap().position(|title| title == "file").unwrap();
    let read = |path: &Path| serde_yaml::from_slice(&fs::read(path).unwrap()).ok();
    rows.filter_map(|mut row| read(&folder.join(row.nth(name).unwrap()))).collect()
}

#[derive(Default)]
struct Distinct {
    seen: HashSet<String>,
    documents: Vec<Value>,
}

impl Distinct {
    fn add(&mut self, document: Option<Value>) {
        self.documents.extend(document.filter(|document| self.seen.insert(document.to_string())));
    }
}

fn documents(schema: &Value, canonical: &Validator) -> Vec<Value> {
    let mut generator = Generator::new(schema, SEED);
    let sites = generator.sites();
    let probes: Vec<_> = sites.iter().map(|site| (&site.path[..], mutate::mutations(site))).collect();
    let mut all = Distinct::default();

    for (path, mutations) in &probes {
        // The rest is valid, so that the verdict hangs on the mutation alone.
        let [small, full] = [0, 100].map(|percent| generator.document(path, percent));
        for base in [&small, &full] {
            canonical.validate(base).unwrap_or_else(|error| panic!("the generator is wrong: {error}"));
        }
        mutations.iter().for_each(|mutation| all.add(mutation.apply(small.clone(), path)));
        (0..2).for_each(|_| all.add(generator.rng.pick(mutations).apply(full.clone(), path)));
        all.add(Some(small));
        all.add(Some(full));
    }

    let corpus = corpus();
    assert!(corpus.len() >= 50, "only {} manifests in the corpus", corpus.len());
    corpus.iter().for_each(|manifest| all.add(Some(manifest.clone())));
    let goal = all.documents.len() + FROM_CORPUS;
    for (path, mutations) in probes.iter().cycle() {
        let manifest = generator.rng.pick(&corpus);
        if all.documents.len() >= goal {
            break;
        } else if manifest.pointer(&mutate::pointer(path)).is_some() {
            all.add(generator.rng.pick(mutations).apply(manifest.clone(), path));
        }
    }

    while all.documents.len() < DOCUMENTS {
        let (path, mutations) = generator.rng.pick(&probes);
        let document = generator.document(path, 10);
        all.add(generator.rng.pick(mutations).apply(document.clone(), path));
        all.add(Some(document));
    }
    all.documents
}

/// Equality as JSON Schema has it: `8080.0` is `8080`.
fn same(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Number(a), Value::Number(b)) if a.is_f64() != b.is_f64() => {
            let (float, integer) = if a.is_f64() { (a, b) } else { (b, a) };
            float
                .as_f64()
                .is_some_and(|float| float.fract() == 0.0 && Some(float as i128) == integer.as_i128())
        }
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| same(a, b))
        }
        _ => left == right,
    }
}

fn round_trip(text: &str, is_yaml: bool, document: &Value) -> Result<(), String> {
    let manifest = Manifest::parse(text).map_err(|error| format!("does not load: {error}"))?;
    let back = if is_yaml {
        serde_yaml::from_str(&manifest.to_yaml())
            .map_err(|error| format!("comes back unreadable: {error}"))?
    } else {
        serde_json::from_str(&manifest.to_json())
            .map_err(|error| format!("comes back unreadable: {error}"))?
    };
    if same(&back, document) { Ok(()) } else { Err(format!("comes back as {back}")) }
}

#[derive(Default)]
struct Tally {
    accepted: usize,
    fired: BTreeSet<String>,
    faults: Vec<String>,
}

fn judge(batch: &[Value], canonical: &Validator, ours: &Validator, tally: &mut Tally) {
    let as_file = |(index, document): (usize, &Value)| match index % 3 {
        // serde_yaml leaves this key bare, which would make it a merge.
        0 => (format!("{index:03}.yaml"), serde_yaml::to_string(document).unwrap().replace("<<:", "'<<':")),
        _ => (format!("{index:03}.json"), document.to_string()),
    };
    let files: Vec<_> = batch.iter().enumerate().map(as_file).collect();
    let project = Project::new(&[]);
    files.iter().for_each(|(name, text)| project.write(name, text));
    let mut command = project.command("validate --schema-only --schema v0.25.0 --format json --no-config");
    let report = Ran::of(command.args(files.iter().map(|(name, _)| name))).json();
    let reported = report["files"].as_array().unwrap();
    assert_eq!(reported.len(), batch.len());

    for ((document, (name, text)), file) in batch.iter().zip(&files).zip(reported) {
        assert_eq!(file["path"], **name);
        let [expected, schema, binary] =
            [canonical.is_valid(document), ours.is_valid(document), file["valid"].as_bool().unwrap()];
        if schema != expected || binary != expected {
            tally.faults.push(format!("canonical {expected}, our schema {schema}, adl {file}: {document}"));
        }
        if !expected {
            canonical.iter_errors(document).for_each(|error| coverage::record(&error, &mut tally.fired));
            continue;
        }
        tally.accepted += 1;
        if let Err(fault) = round_trip(text, name.ends_with(".yaml"), document) {
            tally.faults.push(format!("{name} {fault}: {document}"));
        }
    }
}

#[test]
#[ignore = "needs ../shared/canonical and ../shared/corpus"]
fn every_document_gets_the_canonical_verdict_and_round_trips() {
    let schema = read_json(&canonical_path());
    let canonical = compile(&schema);
    let ours = compile(&read_json(&repository().join("schema/v1/schema.json")));
    let documents = documents(&schema, &canonical);

    let share = |first: usize| {
        let mut tally = Tally::default();
        for batch in documents.chunks(BATCH).skip(first).step_by(2) {
            judge(batch, &canonical, &ours, &mut tally);
        }
        tally
    };
    let (even, odd) = std::thread::scope(|scope| {
        let odd = scope.spawn(|| share(1));
        (share(0), odd.join().unwrap())
    });

    let mut keywords = BTreeSet::new();
    coverage::keywords(&schema, "", &mut keywords);
    let (total, accepted) = (documents.len(), even.accepted + odd.accepted);
    let fired = &even.fired | &odd.fired;
    let idle: Vec<_> = keywords.difference(&fired).collect();
    println!("{total} documents, {accepted} accepted; {} keywords, {} idle", keywords.len(), idle.len());

    let faults = [even.faults, odd.faults].concat();
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults[..faults.len().min(10)].join("\n"));
    assert!(idle.is_empty(), "these keywords rejected nothing: {idle:#?}");
    assert!((total / 4..total * 3 / 4).contains(&accepted), "{accepted} of {total} were accepted");
}
