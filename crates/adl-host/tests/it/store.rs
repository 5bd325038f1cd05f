//! Saved runs.

use std::path::Path;

use adl_host::{Agent, ErrorKind, Store};
use serde_json::{Value, json};

use crate::{ECHO, Script, agent, call, say};

pub(crate) fn script() -> Script {
    Script::new([call("echo", json!({"text": "a"})), say("done")])
}

#[tokio::test]
async fn a_damaged_or_newer_store_is_refused_and_stays_as_it_is() {
    for (damage, complaint) in [
        ("UPDATE adl_runs SET state = substr(state, 1, 40)", "is damaged"),
        (r#"UPDATE adl_runs SET state = '{"version": 2}'"#, "version 2, from a newer adl"),
        ("UPDATE adl_definitions SET body = replace(body, 'echo', 'evil')", "definition is damaged"),
        ("UPDATE adl_version SET version = 99", "version 99, from a newer adl"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("runs.db");
        let (saved, store) = (agent(ECHO), Store::sqlite(&path).unwrap());
        store.insert(&saved).await.unwrap();
        assert_eq!(store.insert(&saved).await.unwrap_err().kind(), ErrorKind::Exists);
        drop(store);
        rusqlite::Connection::open(&path).unwrap().execute_batch(damage).unwrap();
        let before = std::fs::read(&path).unwrap();
        let error =
            async { script().host_on(Store::sqlite(&path)?).cancel(saved.id()).await }.await.unwrap_err();
        assert!(error.kind() == ErrorKind::Unreadable && error.to_string().contains(complaint), "{error}");
        assert!(std::fs::read(&path).unwrap() == before, "{damage}");
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o777, 0o600);
    }
}

#[tokio::test]
async fn the_published_schema_is_current_and_fits_a_saved_run() {
    let schema =
        schemars::generate::SchemaSettings::draft07().into_generator().into_root_schema_for::<Agent>();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../schema/run/v1.schema.json");
    if std::env::var_os("ADL_BLESS").is_some() {
        std::fs::write(&path, format!("{:#}\n", schema.as_value())).unwrap();
    }
    let published: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    assert!(published == *schema.as_value(), "it is stale; run `ADL_BLESS=1 cargo test -p adl-host`");

    let host = script().host();
    let id = host.start(agent(ECHO)).await.unwrap().id;
    let mut saved: Value =
        serde_json::from_str(&host.store().load(&id).await.unwrap().agent.to_json()).unwrap();
    assert!(jsonschema::is_valid(&published, &saved));
    saved["handles"]["calls"][0]["stage"] = "lost".into();
    assert!(!jsonschema::is_valid(&published, &saved) && Agent::from_json(saved.to_string()).is_err());
}
