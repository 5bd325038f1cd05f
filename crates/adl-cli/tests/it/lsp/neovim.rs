use std::path::Path;
use std::process::Command;

use super::manifest;
use crate::{Project, Ran, repository};

#[test]
#[ignore = "needs Neovim 0.11 or later"]
fn neovim_works_with_the_manuals_set_up() {
    let manual = std::fs::read_to_string(repository().join("docs/editors.md")).unwrap();
    let set_up = manual.split("```lua\n").nth(1).unwrap().split("```").next().unwrap();
    let rest = "  agent: {model: 🙂🙂, systemPromt: x}\n  tools:\n    - id: read\n      inject: [archive]\n";
    let project = Project::new(&[("init.lua", set_up), ("agent.yaml", &manifest(rest))]);
    project.write("session.lua", include_str!("neovim.lua"));

    let adl = Path::new(env!("CARGO_BIN_EXE_adl")).parent().unwrap();
    let mut neovim = Command::new("nvim");
    neovim.current_dir(project.path("")).args(["--headless", "-u", "init.lua", "-l", "session.lua"]);
    neovim.env("PATH", format!("{}:{}", adl.display(), std::env::var("PATH").unwrap()));
    let seen = Ran::of(neovim.env("XDG_STATE_HOME", project.path("state"))).exits(0).json();
    assert_eq!(seen["underlined"], "systemPromt");
    assert_eq!(seen["fixed"], "  agent: {model: 🙂🙂, systemPrompt: x}");
    assert_eq!(seen["definition"], serde_json::json!([14, 4]));
    assert!(seen["hover"].as_str().unwrap().contains("instructions"));
    assert_eq!(seen["completed"], "  agent: {provider: groq");
    assert_eq!(seen["outline"], 4);
}
