//! Any file, read as each host's: what is imported is valid, and what is exported into it stays put.

#![no_main]

use std::sync::LazyLock;

use adl_mcp_config::Host;
use adl_mcp_config::export::{ExportError, ExportOptions, export};
use adl_mcp_config::import::{ImportOptions, import, merge};
use adl_source::Source;
use adl_validate::Schema;

static MANIFEST: LazyLock<Source> =
    LazyLock::new(|| Source::parse(include_str!("../seeds/manifest/mcp.yaml")));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Host::candidates("mcp.json", bytes);
    for (index, &host) in Host::ALL.iter().enumerate() {
        let imported = import(bytes, host, &ImportOptions::default());
        // Rendering costs more than all the rest, so the hosts take turns.
        if bytes.len() % Host::ALL.len() == index {
            adl_fuzz::check_report(&imported.report);
        }
        if !imported.mcp.servers().is_empty() {
            let merged = merge(&MANIFEST, &imported.mcp).expect("the manifest takes any servers").source;
            let root = merged.document().unwrap();
            assert!(Schema::default().accepts(root), "{host}: {}", merged.text());
            assert_eq!(merge(&merged, &imported.mcp).unwrap().source.text(), merged.text(), "{host}");
            if let Ok(exported) = export(root, host, &ExportOptions::default()) {
                let document = exported.document();
                exported.merge(document.as_bytes()).expect(&document);
            }
        }
        let exported = match export(MANIFEST.document().unwrap(), host, &ExportOptions::default()) {
            Err(ExportError::Registry) => continue,
            exported => exported.unwrap(),
        };
        if let Ok(once) = exported.merge(bytes) {
            let twice = exported.merge(&once.bytes).expect("we wrote this file");
            assert!(twice.bytes == once.bytes, "{host}: a second export changed {:?}", twice.changes);
        }
    }
});
