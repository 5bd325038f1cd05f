//! `adl mcp export`

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use adl_diagnostics::format::{Format, Renderer, Reporter, printable};
use adl_diagnostics::{Diagnostic, Report, Severity, UNUSED_SUPPRESSION, secrets};
use adl_mcp_config::Host;
use adl_mcp_config::export::{self, Export, ExportError, ExportOptions};
use adl_source::{Node, Source};
use adl_validate::{Purpose, Validator};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::check::threshold_parser;
use crate::files;
use crate::outcome::{Failure, Status};
use crate::terminal::{self, Output};

const BLOCK: &str = "/spec/agent/mcp";

/// The least manifest that can stand around a bare block, which follows it.
const AROUND_BLOCK: &str = r#"{"apiVersion": "adl.inference-gateway.com/v1", "kind": "Agent",
    "metadata": {"name": "servers", "description": "MCP servers", "version": "0.1.0"},
    "spec": {"capabilities": {"streaming": false, "pushNotifications": false},
        "server": {"port": 8080},
        "language": {"go": {"module": "example.com/servers", "version": "1.26"}},
        "agent": {"mcp": "#;

const EXIT_CODES: &str = "\
Exit codes:
  0  exported, or with --check, the file agrees with the manifest
  1  findings at the threshold, or with --check, the file has drifted
  2  could not run: bad usage, or a file that cannot be read, edited or written";

#[derive(Debug, clap::Args)]
#[command(after_help = EXIT_CODES)]
pub(crate) struct Args {
    /// The manifest or a bare `mcp` block, or `-` for standard input
    #[arg(default_value = "agent.yaml")]
    manifest: PathBuf,

    /// The host to write for
    #[arg(long, value_name = "HOST", value_parser = host_parser())]
    to: Host,

    /// Edit this file of the host's in place, instead of printing a new one
    #[arg(long, value_name = "FILE")]
    into: Option<PathBuf>,

    /// Write nothing, and fail if the file differs from the manifest
    #[arg(long, requires = "into")]
    check: bool,

    /// Where the host cannot express a `${NAME}`, write the variable's value into the file
    #[arg(long, requires = "into")]
    resolve: bool,

    /// Where the host lacks a server's transport, reach it through `npx mcp-remote`
    #[arg(long)]
    bridge: bool,

    /// The least severity that makes the exit code 1, and stops the export
    #[arg(long, value_name = "SEVERITY", default_value = "error", value_parser = threshold_parser())]
    fail_on: Severity,

    /// How to write the findings. JSON goes to standard output with --into, else to standard error
    #[arg(long, default_value = "human",
        value_parser = PossibleValuesParser::new(["human", "short", "json"]).try_map(|name| name.parse::<Format>()))]
    format: Format,
}

fn host_parser() -> impl TypedValueParser<Value = Host> {
    let value = |&host: &Host| clap::builder::PossibleValue::new(host.as_str()).hide(host == Host::Registry);
    PossibleValuesParser::new(Host::ALL.iter().map(value)).try_map(|name| name.parse::<Host>())
}

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    refuse_bad_target(args)?;
    let (name, bytes) = files::read_input(&args.manifest)?;
    let source = Source::parse(bytes);
    let mut findings = match validate(&source) {
        Ok(findings) => findings,
        Err(report) => return show(args, name, &report).map(|()| Status::Findings),
    };
    let root =
        source.document().map_err(|_| Failure::in_file(name, "holds several manifests; export takes one"))?;

    let environment = |variable: &str| std::env::var(variable).ok();
    let mut options = ExportOptions::default();
    options.bridge = args.bridge;
    options.keep_secrets = args.into.is_some();
    options.resolve = args.resolve.then_some(&environment);
    let exported = export::export(root, args.to, &options).map_err(|error| Failure::in_file(name, error))?;

    // Where both speak of one mistake, the export also says what comes of it.
    let is_repeated = |found: &Diagnostic| {
        matches!(&*found.rule, "literal-secret" | "invalid-value")
            && exported.diagnostics().iter().any(|own| own.span == found.span)
    };
    findings.retain(|found| !is_repeated(found));
    findings.extend_from_slice(exported.diagnostics());
    let merged = args.into.as_deref().map(|path| merge(&exported, path)).transpose()?;
    if let Some(merged) = &merged {
        findings.extend(merged.diagnostics.iter().chain(merged.drift.iter().filter(|_| args.check)).cloned());
    }
    let has_error = findings.iter().any(Diagnostic::is_error);
    let report = source.report(findings).incomplete().build();
    show(args, name, &report)?;
    let fails = has_error || report.reaches(args.fail_on);

    let note = |line: String| {
        if args.format != Format::Json {
            // There is nowhere left to report that this failed.
            let _ = writeln!(anstream::stderr(), "{}", printable(&secrets::mask(&line)));
        }
    };
    match args.into.as_deref().zip(merged) {
        None if fails => {}
        None => _ = terminal::print(&exported.document())?,
        Some((path, merged)) if args.check && !merged.drift.is_empty() => {
            note(format!("{} has drifted; run this without --check to update it", path.display()));
        }
        Some((path, _)) if fails && !args.check => note(format!("{} was not written", path.display())),
        Some((path, merged)) if merged.drift.is_empty() => {
            note(format!("{}: nothing to change", path.display()))
        }
        Some((path, merged)) => {
            write(path, &merged.bytes, args.resolve)?;
            note(format!("updated {}:", path.display()));
            merged.changes.iter().for_each(|change| note(format!("  {change}")));
        }
    }
    Ok(if fails { Status::Findings } else { Status::Clean })
}

fn refuse_bad_target(args: &Args) -> Result<(), Failure> {
    if args.to == Host::Registry {
        return Err(Failure::new(ExportError::Registry.to_string()));
    }
    let Some(path) = &args.into else { return Ok(()) };
    if files::resolve(path) == files::resolve(&args.manifest) {
        return Err(Failure::in_file(path, "this is the manifest, not a host's file"));
    }
    // A device such as /dev/stdout would print the values that only a file may get.
    if files::is_stdin(path) || fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Err(Failure::in_file(path, "--into needs a regular file")
            .with_help("leave out --into to print the document"));
    }
    Ok(())
}

/// The findings that bear on the servers, or the whole report if there is an error.
fn validate(source: &Source) -> Result<Vec<Diagnostic>, Report> {
    let validator = Validator::new().purpose(Purpose::Read);
    if let Some(block) = source.document().ok().and_then(export::bare_block) {
        let manifest = format!("{AROUND_BLOCK}{}}}}}}}", block.to_value().to_json());
        let validation = validator.validate(manifest);
        let findings = validation.diagnostics().iter().filter_map(|found| relocate(found, block)).collect();
        return match validation.is_valid() {
            true => Ok(findings),
            false => Err(source.report(findings).incomplete().build()),
        };
    }
    let report = validator.validate_source(source.clone()).into_report();
    if !report.is_valid() {
        return Err(report);
    }
    // The prefix also takes in the retired `mcps`, whose servers would else vanish in silence.
    let matters = |found: &&Diagnostic| {
        found.pointer.as_str().starts_with(BLOCK) && found.rule != UNUSED_SUPPRESSION.id()
    };
    Ok(report.diagnostics().iter().filter(matters).cloned().collect())
}

/// A finding about the manifest around `block`, moved to the block's own lines.
fn relocate(found: &Diagnostic, block: Node<'_>) -> Option<Diagnostic> {
    let inner = found.pointer.as_str().strip_prefix(BLOCK).or(found.is_error().then_some(""))?;
    let node = block.at(inner).unwrap_or(block);
    let mut moved = found.clone().at(node.highlight()).with_pointer(node.pointer()).with_fix(None);
    moved.related.clear();
    Some(moved)
}

fn merge(exported: &Export, path: &Path) -> Result<export::Merged, Failure> {
    let exists = path.try_exists().map_err(|error| Failure::unreadable(path, &error))?;
    let bytes = if exists { files::read(path)? } else { Vec::new() };
    exported.merge(&bytes).map_err(|error| Failure::in_file(path, error))
}

/// A new file that `is_private` is readable by its owner alone.
fn write(path: &Path, bytes: &[u8], is_private: bool) -> Result<(), Failure> {
    let unwritable = |error| Failure::unwritable(path, &error);
    fs::create_dir_all(path.parent().unwrap_or(Path::new(""))).map_err(unwritable)?;
    if is_private && !path.exists() {
        let mut options = fs::OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.append(true).create(true).open(path).map_err(unwritable)?;
    }
    files::write(path, bytes)
}

fn show(args: &Args, path: &Path, report: &Report) -> Result<(), Failure> {
    let renderer = Renderer::new(args.format).color(true);
    let send = |stream: &mut dyn Write| {
        let mut reporter = Reporter::new(&renderer, &mut *stream);
        reporter.report(path, report)?;
        reporter.finish()?;
        stream.flush()
    };
    if args.format == Format::Json && args.into.is_some() {
        send(&mut Output::new()).map_err(Failure::unwritable_output)?;
    } else if args.format == Format::Json || !report.diagnostics().is_empty() {
        // The stream strips colours where they are not wanted.
        let _ = send(&mut anstream::stderr());
    }
    Ok(())
}
