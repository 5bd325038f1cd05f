use crate::{CLEAN, Project, Ran, adl_in, with_error};

#[test]
fn a_walk_picks_manifests_by_content_or_name() {
    let json = r#"{"apiVersion": "adl.inference-gateway.com/v1", "kind": "Agent"}"#;
    let project = Project::new(&[
        ("z.yml", CLEAN),
        ("b/m.json", json),
        (".agents/a.yaml", CLEAN),
        ("b/agent.yml", "not: [a manifest"),
        ("b/compose.yaml", "services: {}"),
        ("notes.txt", CLEAN),
        (".git/agent.yaml", CLEAN),
    ]);
    let files = project.run("validate . --format json").exits(1).files();
    assert_eq!(files, [".agents/a.yaml", "b/agent.yml", "b/m.json", "z.yml"]);
}

#[test]
fn gitignore_counts_without_a_repository_but_not_for_named_files() {
    let project = Project::new(&[
        (".gitignore", "build/\n*.tmp.yaml\n[z-a]\n"),
        ("a/build/agent.yaml", CLEAN),
        ("a/x.tmp.yaml", CLEAN),
        ("a/agent.yaml", CLEAN),
    ]);
    for folder in [".", "a", "./a/"] {
        assert_eq!(
            project.run(&format!("validate {folder} --format json")).exits(0).files(),
            ["a/agent.yaml"]
        );
    }
    let files = project.run("validate a/x.tmp.yaml a/build --format json").files();
    assert_eq!(files, ["a/x.tmp.yaml", "a/build/agent.yaml"]);
}

#[test]
fn the_nearest_gitignore_decides() {
    let project = Project::new(&[
        (".gitignore", "*.yml\n/top.yaml\nd/nested.yaml\n"),
        ("d/.gitignore", "!kept.yml\r\n"),
        ("top.yaml", CLEAN),
        ("d/top.yaml", CLEAN),
        ("d/nested.yaml", CLEAN),
        ("d/kept.yml", CLEAN),
        ("e/kept.yml", CLEAN),
    ]);
    for folders in [".", "d e"] {
        assert_eq!(
            project.run(&format!("validate {folders} --format json")).files(),
            ["d/kept.yml", "d/top.yaml"]
        );
    }
}

#[test]
fn a_gitignore_above_the_repository_does_not_count() {
    let project = Project::new(&[(".gitignore", "*\n"), ("repo/.git/HEAD", ""), ("repo/agent.yaml", CLEAN)]);
    Ran::of(&mut adl_in(&project.path("repo"), "validate .")).exits(0).prints("Checked 1 file");
}

#[test]
fn a_file_is_checked_once_and_a_named_one_always() {
    let project = Project::new(&[("d/a.yaml", CLEAN), ("d/b.yaml", CLEAN), ("d/other.yaml", "a: 1")]);
    let ran = project.run("validate d/b.yaml d d/../d ./d/a.yaml d/other.yaml d/other.yaml --format json");
    assert_eq!(ran.exits(1).files(), ["d/b.yaml", "d/a.yaml", "d/other.yaml"]);
}

#[test]
fn finding_nothing_is_a_failure() {
    let ran = Project::new(&[("d/compose.yaml", "services: {}")]).run("validate d");
    assert_eq!(ran.exits(2).complains("found no ADL manifest in d").stdout, "");
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let project = Project::new(&[]);
    let mut paths: Vec<String> = (0..200).map(|n| format!("{}/{n}.yaml", n % 7)).collect();
    for (n, path) in paths.iter().enumerate() {
        project.write(path, with_error() + &"# padding\n".repeat(n % 5 * 300));
    }
    paths.sort();
    let ran = project.run("validate . --format json --threads 4").exits(1);
    assert_eq!(ran.files(), paths);
    assert_eq!(ran, project.run("validate . --format json --threads 1"));
}
