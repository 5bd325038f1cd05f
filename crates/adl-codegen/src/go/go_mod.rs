//! `go.mod`: ours, and how it merges into the user's.

use adl_diagnostics::Diagnostic;
use adl_model::Go;

use super::syntax::{is_module_path, is_word_character};
use crate::output::Output;
use crate::plan::{Plan, pointer};
use crate::rules;

/// The ADK's own `go` line.
const OLDEST_GO: &str = "1.26.4";

/// `go mod tidy` drops a vendor module that nothing imports yet. This comment outlives that, and
/// tells the next merge not to add the module again.
const OFFERED: &str = "// From the manifest: ";

/// The runtime imports every one of these, so `go mod tidy` keeps them.
const REQUIRED: [(&str, &str); 21] = [
    ("github.com/a2aproject/a2a-go/v2", "v2.7.0"),
    ("github.com/coreos/go-oidc/v3", "v3.20.0"),
    ("github.com/dlclark/regexp2/v2", "v2.13.3"),
    ("github.com/inference-gateway/adk", "v0.26.3"),
    ("github.com/joho/godotenv", "v1.5.1"),
    ("github.com/modelcontextprotocol/go-sdk", "v1.9.1"),
    ("github.com/prometheus/client_golang", "v1.24.1"),
    ("github.com/santhosh-tekuri/jsonschema/v6", "v6.0.3"),
    ("github.com/sethvargo/go-envconfig", "v1.4.3"),
    ("github.com/spf13/cobra", "v1.10.2"),
    ("go.opentelemetry.io/otel", "v1.48.0"),
    ("go.opentelemetry.io/otel/exporters/otlp/otlpmetric/otlpmetricgrpc", "v1.45.0"),
    ("go.opentelemetry.io/otel/exporters/otlp/otlpmetric/otlpmetrichttp", "v1.45.0"),
    ("go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc", "v1.48.0"),
    ("go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp", "v1.45.0"),
    ("go.opentelemetry.io/otel/exporters/prometheus", "v0.67.0"),
    ("go.opentelemetry.io/otel/metric", "v1.48.0"),
    ("go.opentelemetry.io/otel/sdk", "v1.48.0"),
    ("go.opentelemetry.io/otel/sdk/metric", "v1.48.0"),
    ("go.opentelemetry.io/otel/trace", "v1.48.0"),
    ("go.uber.org/zap", "v1.28.0"),
];

pub(super) fn toolchain(go: &Go) -> &str {
    let version = go.version.as_str();
    let is_release = version.split('.').count() <= 3
        && version.split('.').all(|part| part.parse::<u32>().is_ok_and(|number| number.to_string() == part));
    if is_release && rank(version) >= rank(OLDEST_GO) { version } else { OLDEST_GO }
}

pub(super) fn render(plan: &Plan<'_>, go: &Go, out: &mut Output) {
    let version = toolchain(go);
    if version != go.version {
        let message =
            format!("the Go version {:?} is raised to {OLDEST_GO}, which the runtime needs", go.version);
        out.report(
            Diagnostic::new(&rules::GENERATE_TOOLCHAIN, message)
                .with_pointer(pointer("/spec/language/go/version"))
                .with_help(format!("set it to \"{OLDEST_GO}\" or later")),
        );
    }
    let ours = REQUIRED.map(|(module, _)| module);
    let (deps, devdeps) = plan.vendor(go.vendor.as_ref(), "/spec/language/go/vendor", &ours, out);
    let mut requires = REQUIRED.map(|(module, version)| format!("\t{module} {version}\n")).to_vec();
    let (mut offered, mut tools) = (Vec::new(), Vec::new());
    for (index, dependency) in deps.iter().chain(&devdeps).enumerate() {
        let (name, wanted) = (dependency.name(), dependency.version());
        if !is_module_path(name) || !wanted.chars().all(|c| is_word_character(c) || ".-+".contains(c)) {
            let message = format!("{name:?} at {wanted:?} is not a Go module and version, and is left out");
            let place = pointer("/spec/language/go/vendor");
            out.report(Diagnostic::new(&rules::GENERATE_DEPENDENCY, message).with_pointer(place));
            continue;
        }
        let is_tool = index >= deps.len();
        let module = if is_tool { module_of_tool(name) } else { name };
        requires.push(format!("\t{module} {wanted}\n"));
        offered.push(format!("{OFFERED}{module} {wanted}\n"));
        if is_tool {
            tools.push(format!("\ntool {name}\n"));
        }
    }
    requires.sort();
    requires.dedup();
    let gap = if offered.is_empty() { "" } else { "\n" };
    let [offered, requires, tools] = [offered, requires, tools].map(|lines| lines.concat());
    let text =
        format!("{offered}{gap}module {}\n\ngo {version}\n\nrequire (\n{requires})\n{tools}", go.module);
    out.dependencies("go.mod", text);
}

/// A tool is a package, and only convention tells its module without the network.
fn module_of_tool(package: &str) -> &str {
    let inside = package.split_once("/cmd/").map(|(module, _)| module);
    inside.or_else(|| package.strip_suffix("/mockgen")).unwrap_or(package)
}

/// Orders versions by their numbers, a pre-release before its release.
fn rank(version: &str) -> (Vec<u64>, bool, &str) {
    let version = version.trim_start_matches('v').trim_end_matches("+incompatible");
    let end = version.find(|c: char| c != '.' && !c.is_ascii_digit()).unwrap_or(version.len());
    let (numbers, rest) = version.split_at(end);
    (numbers.split('.').filter_map(|part| part.parse().ok()).collect(), rest.is_empty(), rest)
}

/// One line of a `go.mod`, whether or not it stands in a block.
struct Directive<'a> {
    line: usize,
    verb: &'a str,
    subject: &'a str,
    version: &'a str,
}

fn directives(text: &str) -> Result<Vec<Directive<'_>>, String> {
    let (mut found, mut block) = (Vec::new(), None);
    for (line, content) in text.lines().enumerate() {
        let code = content.split_once("//").map_or(content, |(code, _)| code).trim();
        if let Some(verb) = code.strip_suffix('(') {
            block = Some(verb.trim());
        } else if code == ")" {
            block = None;
        } else {
            let mut words = code.split_whitespace().map(|word| word.trim_matches('"'));
            if let (Some(verb), Some(subject)) = (block.or_else(|| words.next()), words.next()) {
                found.push(Directive { line, verb, subject, version: words.next().unwrap_or("") });
            }
        }
    }
    match block {
        Some(verb) => Err(format!("the `{verb}` block is not closed")),
        None if !found.iter().any(|each| each.verb == "module") => Err("it has no `module` line".to_owned()),
        None => Ok(found),
    }
}

pub(super) fn merge(existing: &str, ours: &str) -> Result<String, String> {
    let theirs = directives(existing)?;
    let mut lines: Vec<String> = existing.split_inclusive('\n').map(str::to_owned).collect();
    let was_offered = |note: &str| existing.lines().any(|line| line == note);
    let (mut requires, mut others) = (Vec::new(), Vec::new());
    for Directive { verb, subject, version, .. } in directives(ours)? {
        let is_single = matches!(verb, "module" | "go");
        match theirs.iter().find(|each| each.verb == verb && (is_single || each.subject == subject)) {
            Some(old) => {
                let (from, to) = if is_single { (old.subject, subject) } else { (old.version, version) };
                let line = &mut lines[old.line];
                if (verb == "module" || rank(from) < rank(to))
                    && let Some(at) = line.split("//").next().and_then(|code| code.rfind(from))
                {
                    line.replace_range(at..at + from.len(), to);
                }
            }
            None if verb != "require" => others.push(format!("\n{verb} {subject}\n")),
            None if was_offered(&format!("{OFFERED}{subject} {version}")) => {}
            None => requires.push(format!("\t{subject} {version}\n")),
        }
    }
    if !requires.is_empty() {
        others.push(format!("\nrequire (\n{})\n", requires.concat()));
    }
    let notes = ours.lines().filter(|line| line.starts_with(OFFERED) && !was_offered(line));
    let notes: String = notes.flat_map(|note| [note, "\n"]).collect();
    let gap = if notes.is_empty() || existing.starts_with(OFFERED) { "" } else { "\n" };
    Ok(format!("{notes}{gap}{}{}", lines.concat(), others.concat()))
}

#[cfg(test)]
mod tests {
    use super::merge;

    const OURS: &str = "// From the manifest: x.test/c v1.0.0\n\nmodule m\n\ngo 1.26.4\n\n\
        require (\n\tx.test/a v1.10.0\n\tx.test/b v1.2.0\n\tx.test/c v1.0.0\n)\n";

    #[test]
    fn a_tidied_file_stays_as_it_is() {
        let tidied = OURS
            .replace("\tx.test/c v1.0.0\n", "\tx.test/d v2.0.0 // indirect\n")
            .replace("v1.2.0", "v1.11.0");
        assert_eq!(merge(&tidied, OURS), Ok(tidied));
    }

    #[test]
    fn what_is_old_or_missing_is_brought_up() {
        let merged = merge("module m\n\ngo 1.25\n\nrequire x.test/a v1.9.0 // why\n", OURS).unwrap();
        assert!(merged.contains("go 1.26.4\n\nrequire x.test/a v1.10.0 // why\n"));
        assert!(merged.ends_with("require (\n\tx.test/b v1.2.0\n\tx.test/c v1.0.0\n)\n"));
        assert_eq!(merge(&merged, OURS), Ok(merged));
    }

    #[test]
    fn a_broken_file_is_an_error() {
        assert!(merge("module m\nrequire (\n", OURS).is_err());
    }
}
