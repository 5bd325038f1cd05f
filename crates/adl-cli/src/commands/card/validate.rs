//! `adl card validate`

use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use adl_a2a_card::Group;
use adl_a2a_card::discovery::{self, Fetcher, Location};
use adl_diagnostics::format::Http;
use adl_diagnostics::{Report, RuleInfo};

use crate::check::{self, Checker, Fetched};
use crate::files;
use crate::outcome::{Failure, Status};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Files, folders to search, URLs, domains, or `-` for standard input
    /// [default: agent-card.json or .well-known/agent-card.json]
    #[arg(value_name = "PATH|URL")]
    inputs: Vec<PathBuf>,

    #[command(flatten)]
    options: check::Options,

    /// Send this header, to the target's own origin only; may be repeated
    #[arg(long, short = 'H', value_name = "NAME: VALUE", help_heading = "Live check")]
    header: Vec<Header>,

    /// The time for each location, redirects included, such as 30, 2.5s or 500ms
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = timeout, help_heading = "Live check")]
    timeout: Duration,

    /// Also trust the certificate authorities in this PEM file; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Live check")]
    ca_cert: Vec<PathBuf>,
}

/// Taken apart after clap has run, because clap repeats a value that it refuses.
#[derive(Clone)]
struct Header(String);

impl From<String> for Header {
    fn from(line: String) -> Self {
        Self(line)
    }
}

impl fmt::Debug for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Header").finish_non_exhaustive()
    }
}

fn timeout(text: &str) -> Result<Duration, &'static str> {
    let (number, unit) = match text.strip_suffix("ms") {
        Some(number) => (number, 0.001),
        None => (text.strip_suffix('s').unwrap_or(text), 1.0),
    };
    let duration =
        number.parse().ok().and_then(|number: f64| Duration::try_from_secs_f64(number * unit).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("give a time above zero, such as 30, 2.5s or 500ms")
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let cards = Cards { fetcher: fetcher(args)?, has_fetched: AtomicBool::new(false) };
    check::run(&cards, &args.inputs, &args.options)
}

fn fetcher(args: &Args) -> Result<Fetcher, Failure> {
    let bad_header = |cause: &dyn fmt::Display| {
        Failure::new(format!("bad `--header`: {cause}"))
            .with_help("write it in quotes: --header 'Name: value'")
    };
    let mut fetcher = Fetcher::new().timeout(args.timeout);
    for Header(line) in &args.header {
        let (name, value) = line.split_once(':').ok_or_else(|| bad_header(&"it has no colon"))?;
        fetcher = fetcher.header(name, value).map_err(|error| bad_header(&error))?;
    }
    for path in &args.ca_cert {
        fetcher = fetcher.ca_certs(&files::read(path)?).map_err(|error| Failure::in_file(path, error))?;
    }
    Ok(fetcher)
}

struct Cards {
    fetcher: Fetcher,
    has_fetched: AtomicBool,
}

impl Checker for Cards {
    const NOUN: &'static str = "Agent Card";
    const FILE_NAMES: &'static [&'static str] = &["agent-card.json"];
    const DEFAULT_INPUTS: &'static [&'static str] = &["agent-card.json", ".well-known/agent-card.json"];
    const EXTENSIONS: &'static [&'static str] = &["json", "yaml", "yml"];

    fn recognises(&self, bytes: &[u8]) -> bool {
        adl_a2a_card::looks_like_card(bytes)
    }

    fn check(&self, bytes: &[u8]) -> Report {
        adl_a2a_card::validate(bytes)
    }

    fn rules(&self) -> Vec<&'static RuleInfo> {
        adl_a2a_card::rules().collect()
    }

    fn runs_every_rule(&self) -> bool {
        true
    }

    fn had_input_for(&self, rule: &RuleInfo) -> bool {
        !matches!(Group::of(rule.id()), Group::Discovery) || self.has_fetched.load(Ordering::Relaxed)
    }

    fn is_remote(&self, argument: &str) -> bool {
        discovery::looks_like_target(argument)
    }

    fn fetch(&self, target: &str) -> Result<Vec<Fetched>, Failure> {
        let found = self.fetcher.discover(target).map_err(|error| Failure::new(error.to_string()))?;
        self.has_fetched.store(true, Ordering::Relaxed);
        Ok(found.locations.into_iter().map(|location| fetched(location, found.agree)).collect())
    }
}

fn fetched(location: Location, agrees: Option<bool>) -> Fetched {
    let report = location.report();
    let mut http = Http::default();
    http.status = location.status;
    http.redirects = location.redirects;
    http.headers = location.headers;
    http.parses = location.parses;
    http.agrees = agrees;
    http.error = location.error;
    Fetched { url: location.url, report, http }
}
