//! The host's own time for each step of a long run, with SQLite on disk and a model and a tool that take none.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use adl_host::{Agent, Credentials, Definition, Host, Progress, Store, Tool};
use serde_json::json;

const STEPS: usize = 10_000;

#[tokio::main]
async fn main() {
    for strategy in ["top-x", "compact"] {
        let mut definition = Definition::new("long");
        definition.tools.push(Tool::new("work", "Works", json!({"type": "object", "required": ["n"]})));
        definition.policy = adl_source::read("default: allow").unwrap();
        definition.limits = adl_source::read(format!("maxIterations: {}", STEPS / 2)).unwrap();
        definition.context = adl_source::read(format!("strategy: {strategy}")).unwrap();

        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let starts = Arc::new(Mutex::new(Vec::new()));
        let noted = starts.clone();
        let host = Host::new(Store::sqlite(folder.path().join("runs.db")).unwrap())
            .function("work", |_| async { Ok("result ".repeat(150).into()) })
            .model(|_| async {
                let message = json!({"content": "On it.", "tool_calls": [{"function": {"name": "work", "arguments": r#"{"n": 1}"#}}]});
                Ok(json!({"choices": [{"message": message}], "usage": {"total_tokens": 1}}))
            })
            .on_progress(move |_, progress| {
                if matches!(progress, Progress::Thinking | Progress::Calling { .. }) {
                    noted.lock().unwrap().push(Instant::now());
                }
            });
        host.start(Agent::new(definition, "Work", None, Credentials::default()).unwrap()).await.unwrap();

        let starts = starts.lock().unwrap();
        assert_eq!(starts.len(), STEPS);
        let mean = |part: &[Instant]| {
            (part[part.len() - 1] - part[0]).as_secs_f64() * 1000.0 / (part.len() - 1) as f64
        };
        let means: Vec<String> = starts.chunks(STEPS / 10).map(|part| format!("{:.2}", mean(part))).collect();
        println!("{strategy:8} mean ms per step, for each 1,000 steps: {}", means.join(" "));
    }
}
