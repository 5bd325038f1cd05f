use std::fs;
use std::path::Path;

use adl_model::Manifest;

#[test]
#[ignore = "needs the corpus in ../shared"]
fn every_valid_manifest_round_trips() {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus/adl");
    let index = fs::read_to_string(corpus.join("INDEX.tsv")).unwrap();
    let mut rows = index.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let header = rows.next().unwrap();
    let verdict = header.iter().position(|name| *name == "verdict").unwrap();

    let mut count = 0;
    for row in rows.filter(|row| row[verdict] == "valid") {
        println!("{}", row[0]);
        let text = fs::read(corpus.join(row[0])).unwrap();
        crate::assert_round_trip(&text);

        // A second reader, so that a fault of ours in both directions cannot cancel out.
        let expected: serde_json::Value = serde_yaml::from_slice(&text).unwrap();
        let manifest = Manifest::parse(&text).unwrap();
        assert_eq!(serde_json::to_value(&manifest).unwrap(), expected);
        assert_eq!(serde_yaml::from_slice::<Manifest>(&text).unwrap(), manifest);
        count += 1;
    }
    println!("{count} manifests");
    assert!(count > 0, "the index lists no valid manifest");
}
