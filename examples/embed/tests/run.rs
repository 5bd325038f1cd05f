//! Runs the example as its reader would.

use std::process::Command;

fn run(manifest: &str) -> (bool, String) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    let output =
        Command::new(env!("CARGO_BIN_EXE_embed-example")).current_dir(folder).arg(manifest).output().unwrap();
    (output.status.success(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn it_admits_a_licensed_agent_and_refuses_another() {
    let (admitted, output) = run("go-cloudrun.yaml");
    assert!(admitted && output.starts_with("admitted "), "{output}");
    let (admitted, output) = run("minimal.yaml");
    assert!(!admitted && output.contains("error[no-license]"), "{output}");
}
