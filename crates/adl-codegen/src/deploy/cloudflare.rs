//! Cloudflare Workers, for TypeScript.

use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, Severity};
use adl_model::{Builtin, Cloudflare};
use toml_edit::{Array, DocumentMut, value};

use super::serverless::{Variables, flag, has_variables, warn};
use super::{Needs, Program};
use crate::context::Context;
use crate::output::Output;
use crate::plan::pointer;
use crate::rules::GENERATE_UNSUPPORTED;
use crate::shell;
use crate::target::Language;
use crate::text::HEADER;

const AT: &str = "/spec/deployment/cloudflare";
const CLI: &str = "npx --yes wrangler@4.173.1";
/// Not `src/worker.ts`: the Go `adl-cli` left a stub there that answers 501, and made it the user's.
const ENTRY: &str = "cloudflare/worker.js";
const DEFAULT_DATE: &str = "2025-01-01";
/// From this day `nodejs_compat` gives all of Node.js that the agent needs.
const OLDEST_DATE: &str = "2024-09-23";
/// Each flag that the agent needs, with the day from which it holds without being listed.
const NEEDED_FLAGS: [(&str, &str); 2] =
    [("nodejs_compat", "9999"), ("nodejs_compat_populate_process_env", "2025-04-01")];
const HARMFUL_FLAGS: [&str; 3] =
    ["no_nodejs_compat", "no_nodejs_compat_v2", "nodejs_compat_do_not_populate_process_env"];

/// The manifest's settings, with defaults and without what would stop the agent.
struct Worker<'a> {
    name: String,
    account: Option<&'a str>,
    date: &'a str,
    flags: Vec<&'a str>,
    routes: Vec<&'a str>,
    workers_dev: Option<bool>,
}

pub(super) fn render(cx: &Context<'_>, settings: Option<&Cloudflare>, out: &mut Output) -> Option<Needs> {
    if cx.target.language != Language::TypeScript {
        let message = format!("Cloudflare Workers cannot run a {} agent", cx.target.name);
        out.report(
            Diagnostic::new(&GENERATE_UNSUPPORTED, message)
                .with_severity(Severity::Error)
                .with_pointer(pointer("/spec/deployment/type"))
                .with_help("use TypeScript, or deploy to `vercel`, `cloudrun` or `kubernetes`"),
        );
        return None;
    }
    let none = Cloudflare::default();
    let settings = settings.unwrap_or(&none);
    let mut variables = Variables::new("a Worker", cx, out);
    variables.drop_builtin(Builtin::Fetch, "cannot hold a request to the address that was checked", out);
    let why = "cannot run OpenTelemetry's exporters";
    variables.drop_feature("A2A_TELEMETRY_ENABLED", "/spec/telemetry/enabled", why, out);
    variables.add(settings.environment.as_ref(), &format!("{AT}/environment"), out);
    let worker = Worker::new(cx, settings, out);
    out.generated("wrangler.toml", worker.configuration(cx, &variables));
    out.generated(ENTRY, entry(cx));
    let adk = include_str!("../../templates/cloudflare/adk.js");
    out.generated("cloudflare/adk.js", format!("// {HEADER}\n\n{adk}"));
    out.untracked += "/.wrangler/\n.dev.vars*\n";
    Some(worker.script(&variables, out))
}

/// Bundles the card and the skills from their own files, so that an edit needs no generating.
fn entry(cx: &Context<'_>) -> String {
    let (mut imports, mut skills) = (String::new(), String::new());
    for (index, skill) in cx.manifest.spec.skills().iter().enumerate() {
        let path = serde_json::Value::from(format!("../.agents/skills/{}/SKILL.md", skill.id));
        imports += &format!("import skill{index} from {path};\n");
        skills += &format!("skills.set({}, skill{index});\n", serde_json::Value::from(skill.id.as_str()));
    }
    format!(
        "// {HEADER}\n\n{imports}import card from '../.well-known/agent-card.json';\n\
         import {{ createWorker }} from '../src/runtime/serverless/cloudflare.ts';\n\n\
         const skills = new Map();\n{skills}\nexport default createWorker(card, skills);\n"
    )
}

fn name(cx: &Context<'_>, wanted: Option<&str>, out: &mut Output) -> String {
    let Some(wanted) = wanted else { return cx.label(63) };
    let is_name = wanted.starts_with(|c: char| c != '-')
        && wanted.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c));
    if is_name || has_variables(wanted) {
        return wanted.to_owned();
    }
    let message = format!("{} cannot name a Worker, so {} is used", code(wanted), code(&cx.label(63)));
    out.unsupported(&format!("{AT}/name"), message, "use lower-case letters, digits and `-`");
    cx.label(63)
}

fn date<'a>(wanted: Option<&'a str>, out: &mut Output) -> &'a str {
    let Some(wanted) = wanted else { return DEFAULT_DATE };
    let shape = wanted.replace(|c: char| c.is_ascii_digit(), "0");
    if has_variables(wanted) || shape == "0000-00-00" && wanted >= OLDEST_DATE {
        return wanted;
    }
    let message = format!("the agent needs a day from {OLDEST_DATE} on, so {DEFAULT_DATE} is used");
    out.unsupported(&format!("{AT}/compatibilityDate"), message, "write a later day, as YYYY-MM-DD");
    DEFAULT_DATE
}

/// A list for the configuration file, which has no way to name a variable.
fn literals(items: &[&str]) -> Array {
    items.iter().copied().filter(|item| !has_variables(item)).collect()
}

impl<'a> Worker<'a> {
    fn new(cx: &Context<'_>, settings: &'a Cloudflare, out: &mut Output) -> Self {
        let date = date(settings.compatibility_date.as_deref(), out);
        let needed = NEEDED_FLAGS.into_iter().filter(|&(_, since)| has_variables(date) || date < since);
        let mut flags: Vec<&str> = needed.map(|(flag, _)| flag).collect();
        for (index, flag) in settings.compatibility_flags.iter().flatten().enumerate() {
            if HARMFUL_FLAGS.contains(&flag.as_str()) {
                let message = format!("the agent cannot start with {}, so it is left out", code(flag));
                warn(pointer(AT).key("compatibilityFlags").index(index), message, "remove it", out);
            } else if !flags.contains(&flag.as_str()) {
                flags.push(flag);
            }
        }
        let routes: Vec<&str> = settings.routes.iter().flatten().map(String::as_str).collect();
        Self {
            name: name(cx, settings.name.as_deref(), out),
            account: settings.account_id.as_deref(),
            date,
            flags,
            workers_dev: settings.workers_dev.or((!routes.is_empty()).then_some(false)),
            routes,
        }
    }

    fn configuration(&self, cx: &Context<'_>, variables: &Variables<'_>) -> String {
        let mut toml = DocumentMut::new();
        toml["name"] = value(if has_variables(&self.name) { cx.label(63) } else { self.name.clone() });
        toml["main"] = value(ENTRY);
        toml["compatibility_date"] = value(if has_variables(self.date) { DEFAULT_DATE } else { self.date });
        toml["compatibility_flags"] = value(literals(&self.flags));
        if let Some(account) = self.account.filter(|account| !has_variables(account)) {
            toml["account_id"] = value(account);
        }
        if let Some(is_on) = self.workers_dev {
            toml["workers_dev"] = value(is_on);
        }
        let routes = literals(&self.routes);
        if !routes.is_empty() {
            toml["routes"] = value(routes);
            // Or `wrangler dev` shows the Worker its first route's host, and the card leads there.
            toml["dev"] = toml_edit::table();
            toml["dev"]["host"] = value("localhost:8787");
        }
        toml["vars"] = toml_edit::table();
        for (name, text) in &variables.plain {
            toml["vars"][name] = value(text);
        }
        format!("# {HEADER}\n{toml}\n{}", include_str!("../../templates/cloudflare/bundling.toml"))
    }

    fn script(&self, variables: &Variables<'_>, out: &mut Output) -> Needs {
        let mut body = String::new();
        if let Some(account) = self.account.filter(|account| has_variables(account)) {
            body += &format!("export CLOUDFLARE_ACCOUNT_ID={}\n", shell::expanding(account));
        }
        // Named here too, in case .adl-ignore keeps an older wrangler.toml.
        let mut options = ENTRY.to_owned();
        let (name, date) = ([self.name.as_str()], [self.date]);
        let lists: [(&str, &[&str]); 4] = [
            ("name", &name),
            ("compatibility-date", &date),
            ("compatibility-flag", &self.flags),
            ("route", &self.routes),
        ];
        // A flag replaces the file's whole list.
        for (name, items) in lists.iter().filter(|(_, items)| items.iter().any(|item| has_variables(item))) {
            options.extend(items.iter().map(|item| flag(name, item)));
        }
        body += &format!("options=({options})\n\n");
        body += "# The Worker's secrets, as names and values. One that is not set here stays as Cloudflare has it.\n";
        body += "pairs=()\n";
        for (name, text) in &variables.filled {
            body += &format!("pairs+=({name} {})\n", shell::expanding(text));
        }
        for name in variables.optional() {
            body += &format!("[ -z \"${{{name}:-}}\" ] || pairs+=({name} \"${name}\")\n");
        }
        body += include_str!("../../templates/cloudflare/deploy.sh");
        body += &format!("{CLI} deploy \"${{options[@]}}\" \"$@\"\n");
        let purpose =
            "Deploys the Worker. It signs in with CLOUDFLARE_API_TOKEN, or as `wrangler login` did.";
        super::script("Cloudflare Workers", purpose, &body, out);

        let texts: Vec<&str> =
            lists.iter().flat_map(|(_, items)| *items).copied().chain(self.account).collect();
        let own = ["CLOUDFLARE_API_TOKEN", "CLOUDFLARE_ACCOUNT_ID"];
        let secrets = variables.secrets(&texts, if self.account.is_some() { &own[..1] } else { &own });
        Needs { programs: vec![Program::Node], secrets, ..Needs::default() }
    }
}
