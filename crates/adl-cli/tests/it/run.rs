//! What `adl run` refuses before it needs a model. `crates/adl-host/e2e` runs it for real.

use crate::{Project, repository};

#[test]
fn slips_are_named_and_no_secret_is_echoed() {
    let example = std::fs::read_to_string(repository().join("examples/run/agent.yaml")).unwrap();
    let project =
        Project::new(&[("agent.yaml", &example), ("slip.yaml", &example.replace("repeatable", "denny"))]);
    project.run("run slip.yaml --goal a --store runs.db").exits(1).complains("did you mean `deny`?");
    project.run("run --goal a --store runs.db --input {").exits(2).complains("--input is not JSON");
    let ran = project
        .run("run --goal a --store runs.db --credential TOKEN=hush-hush")
        .exits(2)
        .complains("write `env:NAME` or `file:PATH`")
        .complains("from the variable ALICES");
    assert!(!ran.stderr.contains("hush"));
    project.run("resume nothing --store runs.db").exits(2).complains("there is no run `nothing`");
    project.run("runs list --store agent.yaml").exits(2).complains("agent.yaml: file is not a database");
    project
        .run("runs import agent.yaml --store runs.db")
        .exits(2)
        .complains("agent.yaml: the saved run is damaged");
}
