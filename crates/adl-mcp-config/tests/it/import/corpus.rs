use std::fs;
use std::path::Path;

use adl_mcp_config::import::{ImportOptions, import_detected, merge};
use adl_source::Source;

use super::MINIMAL;

#[test]
#[ignore = "needs the corpus in ../shared"]
fn real_files_import_with_their_servers_into_a_valid_manifest() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus/mcp");
    let index = fs::read_to_string(folder.join("INDEX.tsv")).unwrap();
    assert!(index.lines().count() > 40);
    for row in index.lines().skip(1) {
        let [file, _, _, path, _, names] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let bytes = fs::read(folder.join(file)).unwrap();
        let imported = import_detected(path, bytes, &ImportOptions::default()).expect(file);
        assert_eq!(Some(imported.host.as_str()), file.split('/').next(), "{file}");

        let says = |rule: &str, name: &str| {
            let mut findings = imported.report.diagnostics().iter();
            findings.any(|found| found.rule == rule && found.message.contains(&format!("`{name}`")))
        };
        let kept: Vec<_> = names.split(',').filter(|name| !says("mcp-import-disabled", name)).collect();
        assert_eq!(kept.len(), imported.mcp.servers().len(), "{file}");
        for (name, server) in kept.iter().zip(imported.mcp.servers()) {
            assert!(server.name == *name || says("mcp-import-renamed", name), "{file}: {name}");
        }

        let merged = merge(&Source::parse(MINIMAL), &imported.mcp).expect(file);
        let validation = adl_validate::validate(merged.source.to_bytes());
        assert!(validation.is_valid(), "{file}: {:#?}", validation.diagnostics());
        assert!(validation.diagnostics().iter().all(|found| found.rule != "literal-secret"), "{file}");
    }
}
