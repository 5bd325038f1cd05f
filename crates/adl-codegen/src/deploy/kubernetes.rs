//! The operator's `Agent`, and a Deployment with a Service that need no operator.

use adl_source::{Map, Value};

use super::{Needs, Program};
use crate::container::{self, Reference, USER_ID};
use crate::context::Context;
use crate::output::Output;
use crate::settings::object;
use crate::shell;
use crate::text::HEADER;

const OPERATOR_FILE: &str = "k8s/deployment.yaml";
/// One folder down, so that `kubectl apply -f k8s` never applies both.
const PLAIN_FILE: &str = "k8s/plain/deployment.yaml";
const API_KEY: &str = "A2A_AGENT_CLIENT_API_KEY";

struct Cluster<'a> {
    cx: &'a Context<'a>,
    name: String,
    namespace: String,
    secret: String,
    image: String,
    port: Value,
    url: String,
}

pub(super) fn render(cx: &Context<'_>, out: &mut Output) -> Needs {
    let image = cx.manifest.spec.deployment.as_ref().and_then(|all| all.kubernetes.as_ref()?.image.as_ref());
    if image.is_some_and(|image| image.use_cloud_build == Some(true)) {
        let at = "/spec/deployment/kubernetes/image/useCloudBuild";
        out.unsupported(at, "only Cloud Run's image is built by Cloud Build", "remove it");
    }
    let (name, port) = (cx.label(60), cx.manifest.spec.server.port.get());
    let namespace = format!("{name}-ns");
    let declared = cx.plan.settings.at("/defaults/A2A_AGENT_URL").and_then(Value::as_str);
    let cluster = Cluster {
        cx,
        url: match declared.filter(|url| !url.is_empty()) {
            Some(url) => url.to_owned(),
            None => format!("http://{name}.{namespace}.svc.cluster.local:{port}/a2a"),
        },
        secret: format!("{name}-secrets"),
        image: Reference::new(cx).without_variables(cx),
        port: number(port),
        name,
        namespace,
    };
    cluster.write(OPERATOR_FILE, &[cluster.namespace(), cluster.agent()], out);
    cluster.write(PLAIN_FILE, &[cluster.namespace(), cluster.deployment(), cluster.service()], out);

    let body = format!(
        "operator_file={OPERATOR_FILE}\nplain_file={PLAIN_FILE}\nwritten_image={}\nname={}\n{}",
        shell::word(&cluster.image),
        cluster.name,
        include_str!("../../templates/scripts/deploy-kubernetes.sh")
    );
    let purpose =
        "Deploys the pushed image: as an Agent if the cluster has the operator, else as a Deployment.";
    super::script("Kubernetes", purpose, &body, out);
    let mut secrets = container::variables(cx);
    secrets.insert("KUBECONFIG".to_owned());
    Needs { programs: vec![Program::Kubectl], secrets, pushed_image: true }
}

fn number(number: impl Into<serde_json::Number>) -> Value {
    Value::Number(number.into())
}

fn variable(name: &str, value: &str) -> Value {
    object([("name", name.into()), ("value", value.into())])
}

impl Cluster<'_> {
    fn write(&self, path: &str, resources: &[Value], out: &mut Output) {
        let mut text = format!("# {HEADER}\n");
        if !self.cx.needed.is_empty() {
            let (namespace, secret) = (&self.namespace, &self.secret);
            text += &format!(
                "# Its secrets: kubectl create secret generic {secret} --namespace {namespace} --from-env-file .env\n"
            );
        }
        out.generated(path, text + &resources.iter().map(Value::to_yaml).collect::<Vec<_>>().join("---\n"));
    }

    fn resource(&self, api: &str, kind: &str, spec: Value) -> Value {
        let metadata = object([
            ("name", self.name.as_str().into()),
            ("namespace", self.namespace.as_str().into()),
            ("labels", self.labels()),
        ]);
        object([("apiVersion", api.into()), ("kind", kind.into()), ("metadata", metadata), ("spec", spec)])
    }

    fn labels(&self) -> Value {
        object([("app.kubernetes.io/name", self.name.as_str().into())])
    }

    fn namespace(&self) -> Value {
        let labels = object([("inference-gateway.com/managed", "true".into())]);
        let metadata = object([("name", self.namespace.as_str().into()), ("labels", labels)]);
        object([("apiVersion", "v1".into()), ("kind", "Namespace".into()), ("metadata", metadata)])
    }

    /// Each is optional here, since the agent names at start-up those that it can't do without.
    fn secret_variables(&self) -> impl Iterator<Item = Value> {
        let token = self.cx.needed.contains("A2A_AUTH_ISSUER_URL").then_some("A2A_AUTH_TOKEN");
        self.cx.needed.iter().map(String::as_str).chain(token).map(|name| {
            let key = object([
                ("name", self.secret.as_str().into()),
                ("key", name.into()),
                ("optional", true.into()),
            ]);
            object([("name", name.into()), ("valueFrom", object([("secretKeyRef", key)]))])
        })
    }

    /// With a `${NAME}` in it the address is left to the agent, which resolves it.
    fn fixed_url(&self) -> Option<&str> {
        Some(self.url.as_str()).filter(|url| !url.contains('$'))
    }

    fn agent(&self) -> Value {
        let spec = &self.cx.manifest.spec;
        let mut fields = Map::from_iter([
            ("image".to_owned(), self.image.as_str().into()),
            ("port".to_owned(), self.port.clone()),
        ]);
        fields.extend(self.fixed_url().map(|url| ("card".to_owned(), object([("url", url.into())]))));
        // The operator sets `PORT`, which the agent does not read.
        let port = variable("A2A_SERVER_PORT", &self.port.to_string());
        fields.insert(
            "env".to_owned(),
            Value::Array([port].into_iter().chain(self.secret_variables()).collect()),
        );
        let default = |name: &str| {
            let value = self.cx.plan.settings.get("defaults").and_then(|all| all.get(name)?.as_str());
            value.filter(|value| !value.is_empty() && !value.contains('$'))
        };
        if let Some(agent) = &spec.agent {
            let model = default("A2A_AGENT_CLIENT_PROVIDER").zip(default("A2A_AGENT_CLIENT_MODEL")).map(
                |(provider, model)| {
                    format!("{provider}/{}", model.strip_prefix(&format!("{provider}/")).unwrap_or(model))
                },
            );
            let needs_key = default("A2A_AGENT_CLIENT_PROVIDER") != Some("ollama");
            let key = object([
                ("name", self.secret.as_str().into()),
                ("key", API_KEY.into()),
                ("optional", true.into()),
            ]);
            let llm = present([
                ("model", model.as_deref().map(Value::from)),
                (
                    "maxTokens",
                    default("A2A_AGENT_CLIENT_MAX_TOKENS")
                        .and_then(|text| text.parse().ok())
                        .map(Value::Number),
                ),
                ("temperature", default("A2A_AGENT_CLIENT_TEMPERATURE").map(Value::from)),
                ("systemPrompt", agent.system_prompt.as_deref().map(Value::from)),
                ("apiKeySecretRef", needs_key.then_some(key)),
            ]);
            fields.insert("agent".to_owned(), object([("enabled", true.into()), ("llm", llm)]));
        }
        // The operator's variables beat the agent's defaults, so it must be told what is on.
        if default("A2A_MCP_ENABLED") == Some("true") {
            fields.insert("mcp".to_owned(), object([("enabled", true.into())]));
        }
        if default("A2A_TELEMETRY_ENABLED") == Some("true") {
            let declared =
                spec.telemetry.as_ref().and_then(|telemetry| Value::from_serialize(telemetry).ok());
            let signal =
                |name| declared.as_ref()?.get(name).filter(|value| !value.to_string().contains('$')).cloned();
            let telemetry = present([
                ("enabled", Some(true.into())),
                ("traces", signal("traces")),
                ("metrics", signal("metrics")),
            ]);
            fields.insert("telemetry".to_owned(), telemetry);
        }
        self.resource("core.inference-gateway.com/v1alpha1", "Agent", Value::Object(fields))
    }

    fn deployment(&self) -> Value {
        let health = || object([("path", "/health".into()), ("port", "http".into())]);
        let url = self.fixed_url().map(|url| variable("A2A_AGENT_URL", url));
        let container = object([
            ("name", "agent".into()),
            ("image", self.image.as_str().into()),
            ("ports", vec![object([("name", "http".into()), ("containerPort", self.port.clone())])].into()),
            ("env", Value::Array(url.into_iter().chain(self.secret_variables()).collect())),
            // Start-up waits for the MCP servers.
            (
                "startupProbe",
                object([
                    ("httpGet", health()),
                    ("periodSeconds", number(2)),
                    ("failureThreshold", number(60)),
                ]),
            ),
            ("readinessProbe", object([("httpGet", health())])),
            ("livenessProbe", object([("httpGet", health())])),
            (
                "resources",
                object([("requests", object([("cpu", "100m".into()), ("memory", "128Mi".into())]))]),
            ),
            (
                "securityContext",
                object([
                    ("runAsNonRoot", true.into()),
                    ("runAsUser", number(USER_ID)),
                    ("allowPrivilegeEscalation", false.into()),
                    ("capabilities", object([("drop", vec!["ALL".into()].into())])),
                    ("seccompProfile", object([("type", "RuntimeDefault".into())])),
                ]),
            ),
        ]);
        let pod = object([
            ("automountServiceAccountToken", false.into()),
            // A Service called `a2a-server` would otherwise set `A2A_SERVER_PORT`.
            ("enableServiceLinks", false.into()),
            ("containers", vec![container].into()),
        ]);
        let spec = object([
            // Tasks are kept in memory, so a second replica would not know the first one's.
            ("replicas", number(1)),
            ("selector", object([("matchLabels", self.labels())])),
            ("template", object([("metadata", object([("labels", self.labels())])), ("spec", pod)])),
        ]);
        self.resource("apps/v1", "Deployment", spec)
    }

    fn service(&self) -> Value {
        let port =
            object([("name", "http".into()), ("port", self.port.clone()), ("targetPort", "http".into())]);
        self.resource("v1", "Service", object([("selector", self.labels()), ("ports", vec![port].into())]))
    }
}

fn present<const N: usize>(members: [(&str, Option<Value>); N]) -> Value {
    Value::Object(members.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect())
}
