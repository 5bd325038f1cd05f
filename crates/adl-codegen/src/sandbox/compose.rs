//! Docker Compose: the agent beside a model gateway, and a shell to work in.

use adl_source::{Map, Value};

use crate::context::Context;
use crate::output::Output;
use crate::settings::object;

const OWNER: &str = "ghcr.io/inference-gateway";
const GATEWAY: &str = "http://gateway:8080";
const OTHERS: [&str; 4] = ["gateway", "cli", "debugger", "dev"];

fn texts<const N: usize>(items: [&str; N]) -> Value {
    Value::Array(items.into_iter().map(Value::from).collect())
}

pub(super) fn render(cx: &Context<'_>, out: &mut Output) {
    let spec = &cx.manifest.spec;
    let label = cx.label(57);
    let name = if OTHERS.contains(&&*label) { format!("{label}-agent") } else { label };
    let port = spec.server.port.get();
    let address = format!("http://{name}:{port}");
    let env_file = || Value::from(vec![object([("path", ".env".into()), ("required", false.into())])]);
    let image = |name: &str| Value::from(format!("{OWNER}/{name}:latest").as_str());

    // A variable without a value is Compose's reference to the shell's or to that of `.env`.
    let mut environment: Map = cx.needed.iter().map(|name| (name.clone(), Value::Null)).collect();
    let mut services = Map::new();
    if let Some(agent) = &spec.agent {
        let base = format!("${{A2A_AGENT_CLIENT_BASE_URL:-{GATEWAY}/v1}}");
        environment.insert("A2A_AGENT_CLIENT_BASE_URL".to_owned(), base.as_str().into());
        let provider = agent
            .provider
            .as_ref()
            .map(|provider| provider.as_str())
            .filter(|&name| !matches!(name, "" | "ollama"));
        let key = provider.map(|provider| {
            let variable = format!("{}_API_KEY", provider.to_uppercase());
            let value = format!("${{{variable}:-${{A2A_AGENT_CLIENT_API_KEY:-}}}}");
            (variable, value.as_str().into())
        });
        let gateway = object([
            ("image", image("inference-gateway")),
            ("env_file", env_file()),
            ("environment", Value::Object(key.into_iter().collect())),
        ]);
        services.insert("gateway".to_owned(), gateway);
    }
    let agent = object([
        ("build", ".".into()),
        ("env_file", env_file()),
        ("environment", Value::Object(environment)),
        ("ports", texts([&format!("127.0.0.1:{port}:{port}")])),
        ("depends_on", Value::Array(services.keys().map(|name| name.as_str().into()).collect())),
    ]);
    services.insert(name.clone(), agent);
    if spec.agent.is_some() {
        let environment = object([
            ("INFER_GATEWAY_URL", GATEWAY.into()),
            ("INFER_A2A_ENABLED", "true".into()),
            ("INFER_A2A_AGENTS", address.as_str().into()),
        ]);
        let cli = object([
            ("profiles", texts(["cli"])),
            ("image", image("cli")),
            ("command", texts(["chat"])),
            ("environment", environment),
            ("depends_on", texts([&name])),
        ]);
        services.insert("cli".to_owned(), cli);
    }
    let debugger = object([
        ("profiles", texts(["debugger"])),
        ("image", image("a2a-debugger")),
        ("entrypoint", texts(["/a2a", "--server-url", &address])),
        ("depends_on", texts([&name])),
    ]);
    services.insert("debugger".to_owned(), debugger);
    let dev = object([
        ("profiles", texts(["dev"])),
        ("build", super::image::FOLDER.into()),
        ("command", texts(["bash"])),
        ("env_file", env_file()),
        ("volumes", texts([".:/workspace"])),
    ]);
    services.insert("dev".to_owned(), dev);
    out.yaml("docker-compose.yaml", &object([("services", Value::Object(services))]));
}
