//! Google Cloud Run, through `gcloud`.

use std::collections::BTreeMap;

use adl_diagnostics::Pointer;
use adl_diagnostics::wording::code;
use adl_model::placeholder::{Piece, parse};
use adl_model::{CloudRun, Integer};
use adl_source::Value;

use super::{Needs, Program};
use crate::context::Context;
use crate::output::Output;
use crate::text::HEADER;
use crate::{container, shell};

/// Cloud Run sets these, and refuses a service that does.
const RESERVED: [&str; 4] = ["PORT", "K_SERVICE", "K_REVISION", "K_CONFIGURATION"];

pub(super) fn render(cx: &Context<'_>, settings: Option<&CloudRun>, out: &mut Output) -> Needs {
    let settings = settings.cloned().unwrap_or_default();
    let environment = Environment::new(cx, &settings, out);
    let service = settings.service.unwrap_or_default();
    let (resources, scaling) = (settings.resources.unwrap_or_default(), settings.scaling.unwrap_or_default());
    let text = |given: Option<String>, default: &str| {
        given.filter(|text| !text.is_empty()).unwrap_or_else(|| default.to_owned())
    };
    let count = |given: Option<Integer>, default: i64| {
        given.map_or(default.to_string(), |number| number.get().to_string())
    };
    // An account's name has 6 to 30 characters.
    let (account, padding) = (cx.label(30), if cx.label(30).len() < 6 { "-agent" } else { "" });
    let own_account = format!("{account}{padding}@${{PROJECT_ID}}.iam.gserviceaccount.com");
    let values = [
        ("port", cx.manifest.spec.server.port.get().to_string()),
        ("cpu", text(resources.cpu, "1")),
        ("memory", text(resources.memory, "512Mi")),
        ("min-instances", count(scaling.min_instances, 0)),
        ("max-instances", count(scaling.max_instances, 10)),
        ("concurrency", count(scaling.concurrency, 1000)),
        ("timeout", count(service.timeout, 3600)),
        ("service-account", text(service.service_account, &own_account)),
        ("execution-environment", text(service.execution_environment, "gen2")),
    ];
    let mut flags: Vec<String> =
        values.iter().map(|(name, value)| format!("--{name}={}", shell::expanding(value))).collect();
    flags.push(
        if service.allow_unauthenticated == Some(true) {
            "--allow-unauthenticated"
        } else {
            "--no-allow-unauthenticated"
        }
        .to_owned(),
    );
    flags.extend(environment.flags(cx));

    let is_cloud_build = settings.image.is_some_and(|image| image.use_cloud_build == Some(true));
    let declared_url = cx
        .plan
        .settings
        .at("/defaults/A2A_AGENT_URL")
        .and_then(Value::as_str)
        .is_some_and(|url| !url.is_empty());
    let body = format!(
        "{}service={}\ncloud_build=${{CLOUD_BUILD:-{is_cloud_build}}}\nhas_url={}\nflags=(\n{})\n\n{}",
        "export PROJECT_ID=${PROJECT_ID:-${GCP_PROJECT_ID:-}} REGION=${REGION:-${GCP_REGION:-}}\n\
         : \"${PROJECT_ID:?set it to the Google Cloud project}\" \"${REGION:?set it to a region such as europe-west1}\"\n\n",
        cx.label(49),
        declared_url || environment.sets("A2A_AGENT_URL"),
        flags.iter().map(|flag| format!("  {flag}\n")).collect::<String>(),
        include_str!("../../templates/scripts/deploy-cloudrun.sh"),
    );
    super::script(
        "Cloud Run",
        "Builds the image and deploys it. Arguments go on to `gcloud run deploy`.",
        &body,
        out,
    );
    out.task(
        "deploy:cloud-build",
        "Build with Cloud Build, and deploy",
        &format!("CLOUD_BUILD=true {}", super::COMMAND),
    );

    out.generated(".gcloudignore", format!("# {HEADER}\n#!include:.dockerignore\n"));

    let mut secrets = container::variables(cx);
    let own = values
        .iter()
        .flat_map(|(_, value)| shell::variables(value))
        .filter(|name| !["PROJECT_ID", "REGION"].contains(name));
    secrets.extend(own.chain(["GCP_CREDENTIALS", "GCP_PROJECT_ID", "GCP_REGION"]).map(str::to_owned));
    let programs =
        if is_cloud_build { vec![Program::Gcloud] } else { vec![Program::Gcloud, Program::Docker] };
    Needs { programs, secrets, pushed_image: false }
}

#[derive(Default)]
struct Environment {
    plain: BTreeMap<String, String>,
    /// Each variable's secret in Secret Manager.
    secret: BTreeMap<String, String>,
    /// Text around a secret, which Cloud Run can't join: the container does as it starts.
    joined: BTreeMap<String, String>,
}

impl Environment {
    fn new(cx: &Context<'_>, settings: &CloudRun, out: &mut Output) -> Self {
        let mut all = Self::default();
        for (name, value) in settings.environment.iter().flatten() {
            let is_name = !name.starts_with('-')
                && !name.is_empty()
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c));
            if !is_name
                || RESERVED.contains(&&**name)
                || name.starts_with("X_GOOGLE_")
                || value.contains('\0')
            {
                let at = Pointer::root()
                    .key("spec")
                    .key("deployment")
                    .key("cloudrun")
                    .key("environment")
                    .key(name);
                let message = format!("Cloud Run can't take the variable {}, so it is left out", code(name));
                out.unsupported(at.as_str(), message, "rename or remove it; `server.port` sets the port");
                continue;
            }
            let (list, value) = match parse(value).collect::<Vec<_>>()[..] {
                [Piece::Variable(secret)] => (&mut all.secret, secret),
                _ if shell::variables(value).next().is_some() => (&mut all.joined, &**value),
                _ => (&mut all.plain, &**value),
            };
            list.insert(name.clone(), value.to_owned());
        }
        let provider = cx
            .manifest
            .spec
            .agent
            .as_ref()
            .and_then(|agent| agent.provider.as_ref())
            .map_or("", |provider| provider.as_str());
        let has_key = provider == "ollama" || all.sets(&format!("{}_API_KEY", provider.to_uppercase()));
        let is_spared = |name: &str| match name {
            "A2A_AGENT_CLIENT_API_KEY" => has_key,
            "A2A_AUTH_ISSUER_URL" | "A2A_AUTH_CLIENT_ID" => all.sets("A2A_AUTH_TOKEN"),
            _ => false,
        };
        let needed = cx.needed.iter().filter(|name| !all.sets(name) && !is_spared(name));
        let parts = all
            .joined
            .values()
            .flat_map(|value| shell::variables(value))
            .filter(|&name| !all.plain.contains_key(name));
        for name in needed.cloned().chain(parts.map(str::to_owned)).collect::<Vec<_>>() {
            all.secret.entry(name.clone()).or_insert(name);
        }
        all
    }

    fn sets(&self, name: &str) -> bool {
        [&self.plain, &self.secret, &self.joined].iter().any(|list| list.contains_key(name))
    }

    /// Each replaces what an earlier deployment set.
    fn flags(&self, cx: &Context<'_>) -> Vec<String> {
        let mut plain: Vec<String> =
            self.plain.iter().map(|(name, value)| format!("{name}={value}")).collect();
        if !self.sets("A2A_SERVER_PORT") {
            plain.push(format!("A2A_SERVER_PORT={}", cx.manifest.spec.server.port.get()));
        }
        let secrets: Vec<String> =
            self.secret.iter().map(|(name, secret)| format!("{name}={secret}:latest")).collect();
        let mut flags = vec![format!("--set-env-vars={}", list(&plain))];
        flags.push(if secrets.is_empty() {
            "--clear-secrets".to_owned()
        } else {
            format!("--set-secrets={}", list(&secrets))
        });
        if self.joined.is_empty() {
            flags.extend(["--command=", "--args="].map(str::to_owned));
        } else {
            let joined: Vec<String> = self
                .joined
                .iter()
                .map(|(name, value)| shell::expanding(&format!("{name}={value}")))
                .collect();
            let start =
                format!("exec env {} {}", joined.join(" "), container::command(cx.target.language).join(" "));
            flags
                .extend(["--command=bash".to_owned(), format!("--args={}", list(&["-c".to_owned(), start]))]);
        }
        flags
    }
}

/// A list as gcloud reads one. `^X^` at its start makes `X` the separator, in place of the comma.
fn list(items: &[String]) -> String {
    let is_free = |separator: &String| !items.iter().any(|item| item.contains(separator));
    let separator = (0..).map(|number| format!("<{number}>")).find(is_free).unwrap_or_default();
    shell::word(&format!("^{separator}^{}", items.join(&separator)))
}
