//! Vercel. Go and Rust run there as the servers that they are; TypeScript runs as a function.

use adl_diagnostics::wording::code;
use adl_model::{Vercel, VercelRuntime};
use adl_source::{Map, Value};

use super::serverless::{Variables, flag, has_variables, warn};
use super::{Needs, Program};
use crate::context::Context;
use crate::output::Output;
use crate::plan::pointer;
use crate::settings::object;
use crate::shell;
use crate::target::Language;
use crate::text::HEADER;

const AT: &str = "/spec/deployment/vercel";
const CLI: &str = "npx --yes vercel@59.25.4";
/// What the agent reads at run time.
const FILES: &str = "{.well-known,.agents/skills}/**";

pub(super) fn render(cx: &Context<'_>, settings: Option<&Vercel>, out: &mut Output) -> Needs {
    let none = Vercel::default();
    let settings = settings.unwrap_or(&none);
    let mut variables = Variables::new("Vercel", cx, out);
    if cx.target.language != Language::TypeScript {
        variables.fix("A2A_SERVERLESS", "true");
    }
    variables.add(settings.environment.as_ref(), &format!("{AT}/environment"), out);
    variables.plain.retain(|name, value| {
        let is_reference = value.starts_with('@');
        if is_reference {
            let message = "Vercel takes a value that starts with `@` for a secret's name, so it is left out";
            let at = pointer(AT).key("environment").key(name);
            warn(at, message.to_owned(), "set it in the project's settings on Vercel", out);
        }
        !is_reference
    });
    report_preset(cx, settings, out);
    if cx.target.language == Language::TypeScript {
        function(settings, out);
    }
    let configuration = configuration(cx, settings, &variables, out);
    out.generated("vercel.json", format!("{}\n", configuration.to_json().trim_end()));
    // Vercel's CLI does not read .gitignore, and would upload .env.
    out.generated(".vercelignore", format!("# {HEADER}\n.env*\n/artifacts/\n{}", cx.target.gitignore));
    // As `vercel link` spells them, or it adds its own.
    out.untracked += ".vercel\n.env*.local\n";
    script(cx, settings, &variables, out)
}

/// Vercel's framework preset, and the file that it makes a function of.
fn preset(language: Language) -> (Option<&'static str>, &'static str) {
    match language {
        Language::Go => (Some("go"), "main.go"),
        Language::Rust => (Some("rust"), "src/main.rs"),
        Language::TypeScript => (None, "api/index.js"),
    }
}

fn report_preset(cx: &Context<'_>, settings: &Vercel, out: &mut Output) {
    let framework = preset(cx.target.language).0;
    if let Some(wanted) = settings.framework.as_deref().filter(|&wanted| Some(wanted) != framework) {
        let used = framework.map_or("none is used".to_owned(), |name| format!("{} is used", code(name)));
        let message = format!("the preset {} would not build this agent, so {used}", code(wanted));
        out.unsupported(&format!("{AT}/framework"), message, "remove it");
    }
    let message = match (&settings.runtime, cx.target.language) {
        (None, _) | (Some(VercelRuntime::NodeJs), Language::TypeScript) => return,
        (_, Language::TypeScript) => "the agent needs all of Node.js, so it runs on `nodejs`".to_owned(),
        _ => format!("a {0} agent runs on Vercel's {0} runtime", cx.target.name),
    };
    out.unsupported(&format!("{AT}/runtime"), message, "remove it");
}

fn function(settings: &Vercel, out: &mut Output) {
    let is_stated = settings.runtime == Some(VercelRuntime::NodeJs);
    let config = if is_stated { "\nexport const config = { runtime: 'nodejs' };\n" } else { "" };
    let source = include_str!("../../templates/vercel/index.js");
    out.generated("api/index.js", format!("// {HEADER}\n\n{source}{config}"));
    // A build must leave a folder to publish. Without this one, that would be the project's source.
    out.stub("public/robots.txt", "User-agent: *\nAllow: /\n");
}

fn configuration(cx: &Context<'_>, settings: &Vercel, variables: &Variables<'_>, out: &mut Output) -> Value {
    let (framework, entry) = preset(cx.target.language);
    let mut json = Map::new();
    let mut set = |key: &str, value: Value| drop(json.insert(key.to_owned(), value));
    set("$schema", "https://openapi.vercel.sh/vercel.json".into());
    set("framework", framework.map_or(Value::Null, Value::from));
    let functions = object([(entry, limits(settings, out))]);
    if let Some(name) = framework {
        // With these presets Vercel refuses a `functions` at the top, but their builders read one.
        let config =
            object([("framework", name.into()), ("includeFiles", FILES.into()), ("functions", functions)]);
        let builder = format!("@vercel/{name}");
        let build = object([("src", entry.into()), ("use", builder.as_str().into()), ("config", config)]);
        set("builds", Value::Array(vec![build]));
    } else {
        set("functions", functions);
        set("buildCommand", cx.target.commands.build.into());
        set("outputDirectory", "public".into());
        let rewrite = object([("source", "/(.*)".into()), ("destination", "/api/index".into())]);
        set("rewrites", Value::Array(vec![rewrite]));
    }
    let regions = settings.regions.as_deref().unwrap_or_default();
    if !regions.is_empty() && !regions.iter().any(|region| has_variables(region)) {
        set("regions", Value::Array(regions.iter().map(|region| region.as_str().into()).collect()));
    }
    if !variables.plain.is_empty() {
        let plain = variables.plain.iter().map(|(name, value)| (name.clone(), value.as_str().into()));
        set("env", Value::Object(plain.collect()));
    }
    Value::Object(json)
}

fn limits(settings: &Vercel, out: &mut Output) -> Value {
    let mut limits = Map::new();
    limits.insert("includeFiles".to_owned(), FILES.into());
    let Some(wanted) = &settings.functions else { return Value::Object(limits) };
    // The ranges of Vercel's own schema. A plan may allow less.
    for (key, value, least, most) in
        [("memory", &wanted.memory, 128, 10240), ("maxDuration", &wanted.max_duration, 1, 3600)]
    {
        let Some(value) = value.as_ref().map(adl_model::Integer::get) else { continue };
        let allowed = value.clamp(least, most);
        if allowed != value {
            let message = format!("Vercel takes {least} to {most} here, so {allowed} is used");
            out.unsupported(&format!("{AT}/functions/{key}"), message, "choose a number in that range");
        }
        limits.insert(key.to_owned(), allowed.into());
    }
    Value::Object(limits)
}

fn script(cx: &Context<'_>, settings: &Vercel, variables: &Variables<'_>, out: &mut Output) -> Needs {
    let project = settings.project.clone().unwrap_or_else(|| cx.label(100));
    let regions = settings.regions.as_deref().unwrap_or_default().join(",");
    let scope = settings.team.as_deref().map(|team| flag("scope", team)).unwrap_or_default();
    let mut body = format!("options=(--prod --yes{scope})\n");
    if has_variables(&regions) {
        body += &format!("options+=({})\n", flag("regions", &regions).trim_start());
    }
    if !variables.filled.is_empty() {
        // Only the names are arguments, which any user of the machine can see.
        let filled =
            variables.filled.iter().map(|(name, value)| shell::expanding(&format!("{name}={value}")));
        body += &format!("export {}\n", filled.collect::<Vec<_>>().join(" "));
        body.extend(variables.filled.keys().map(|name| format!("options+=(--env {name})\n")));
    }
    let optional = variables.optional();
    if !optional.is_empty() {
        body += "# Each that is not set here comes from the project's variables on Vercel.\n";
    }
    for name in optional {
        body += &format!("[ -z \"${{{name}:-}}\" ] || options+=(--env {name})\n");
    }
    body += &format!("\n{CLI} link --yes{}{scope}\n", flag("project", &project));
    body += &format!("{CLI} deploy \"${{options[@]}}\" \"$@\"\n");
    let purpose = "Deploys to production on Vercel. It signs in with VERCEL_TOKEN, or as `vercel login` did.";
    super::script("Vercel", purpose, &body, out);
    let texts = [project.as_str(), &regions, settings.team.as_deref().unwrap_or_default()];
    let secrets = variables.secrets(&texts, &["VERCEL_TOKEN"]);
    Needs { programs: vec![Program::Node], secrets, ..Needs::default() }
}
