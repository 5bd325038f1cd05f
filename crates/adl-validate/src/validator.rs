use std::fmt;
use std::sync::Arc;

use adl_diagnostics::{Diagnostic, Report, Severity};
use adl_model::Manifest;
use adl_schema::{Fault, Schema};
use adl_source::{Node, Source};

use crate::rules::{self, not_a_manifest};
use crate::{Context, Purpose, Rule, Valid, fix};

/// Checks manifests. Build one and share it: it is cheap to clone and safe across threads.
#[derive(Clone, Default)]
#[must_use]
pub struct Validator {
    schema: Option<Schema>,
    schema_only: bool,
    replacements: bool,
    purpose: Purpose,
    own_rules: Vec<Arc<dyn Rule>>,
}

impl Validator {
    /// The current schema and every built-in rule.
    pub fn new() -> Self {
        Self::default()
    }

    /// Checks against another revision, or a schema of your own.
    pub fn schema(mut self, schema: Schema) -> Self {
        self.schema = Some(schema);
        self
    }

    /// Gives the bare schema's verdict. No rule runs, so no [`Valid`] manifest comes of it.
    pub fn schema_only(mut self, schema_only: bool) -> Self {
        self.schema_only = schema_only;
        self
    }

    /// Says what the manifest is about to be used for.
    pub fn purpose(mut self, purpose: Purpose) -> Self {
        self.purpose = purpose;
        self
    }

    /// Also gives fixes as text replacements, for SARIF or an editor. That takes a parse for each
    /// edit, so in a large file with many fixes only the first ones get them.
    pub fn replacements(mut self, replacements: bool) -> Self {
        self.replacements = replacements;
        self
    }

    /// Adds a rule of your own.
    pub fn rule(mut self, rule: impl Rule + 'static) -> Self {
        self.own_rules.push(Arc::new(rule));
        self
    }

    /// Checks every document of a YAML or JSON file.
    pub fn validate(&self, bytes: impl AsRef<[u8]>) -> Validation {
        self.validate_source(Source::parse(bytes))
    }

    /// Checks a manifest built in code. Lines and columns refer to its [`Manifest::to_yaml`].
    pub fn validate_manifest(&self, manifest: &Manifest) -> Validation {
        self.validate(manifest.to_yaml())
    }

    /// Checks a file that has already been read.
    pub fn validate_source(&self, source: Source) -> Validation {
        self.validate_with(source, |source, findings| self.add_replacements(source, findings))
    }

    fn add_replacements(&self, source: &Source, findings: &mut [Diagnostic]) {
        if self.replacements {
            fix::add_replacements(source, findings);
        }
    }

    /// Shows the findings to `inspect` before they are silenced and masked.
    pub(crate) fn validate_with(
        &self,
        source: Source,
        inspect: impl FnOnce(&Source, &mut Vec<Diagnostic>),
    ) -> Validation {
        let schema = self.schema.clone().unwrap_or_default();
        let report = if let Some(finding) = not_a_manifest::check_unparsed(&source) {
            Report::builder(source.text()).diagnostics([finding]).build()
        } else {
            let mut findings = Vec::new();
            source.documents().for_each(|root| self.check(&schema, root, &mut findings));
            inspect(&source, &mut findings);
            let report = source.report(findings);
            if self.schema_only { report.incomplete() } else { report }.build()
        };
        let proof = match schema.revision() {
            _ if self.schema_only || !report.is_valid() => Proof::None,
            Some(_) => Proof::Complete,
            None => Proof::LacksBuiltinSchema(self.purpose),
        };
        Validation { source, report, proof }
    }

    fn check(&self, schema: &Schema, root: Node<'_>, findings: &mut Vec<Diagnostic>) {
        if let Some(finding) = not_a_manifest::check(root).filter(|_| !schema.accepts(root)) {
            return findings.push(finding);
        }
        if self.schema_only {
            return findings.extend(schema.check(root).into_iter().map(|fault| fault.diagnostic));
        }
        let mut faults = schema.lint(root);
        if self.purpose != Purpose::Check {
            faults.iter_mut().for_each(tolerate_unknown_transport);
        }
        let mut cx = Context::new(root, self.purpose, faults);
        rules::CHECKS.iter().for_each(|check| check(&mut cx));
        self.own_rules.iter().for_each(|rule| rule.check(&mut cx));
        findings.extend(cx.finish());
    }
}

/// ADL asks readers to be lenient here, since a later schema may add transports.
fn tolerate_unknown_transport(fault: &mut Fault<'_>) {
    let found = &mut fault.diagnostic;
    let in_server = found.pointer.as_str().strip_prefix("/spec/agent/mcp/servers/");
    if found.rule == adl_schema::rules::INVALID_VALUE.id()
        && in_server.is_some_and(|rest| rest.ends_with("/transport"))
    {
        found.severity = Severity::Warning;
        found.message.push_str(", so this server is skipped");
    }
}

impl fmt::Debug for Validator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let own_rules: Vec<_> = self.own_rules.iter().map(|rule| rule.info().id()).collect();
        (f.debug_struct("Validator").field("schema", &self.schema).field("schema_only", &self.schema_only))
            .field("purpose", &self.purpose)
            .field("own_rules", &own_rules)
            .finish()
    }
}

/// The outcome for one file.
#[derive(Clone, Debug)]
#[must_use]
pub struct Validation {
    source: Source,
    pub(crate) report: Report,
    proof: Proof,
}

/// How far the checks that ran show the file to be valid ADL.
#[derive(Clone, Copy, Debug)]
enum Proof {
    None,
    /// A caller's schema may allow what ADL doesn't.
    LacksBuiltinSchema(Purpose),
    Complete,
}

impl Validation {
    /// The findings, in source order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.report.diagnostics()
    }

    /// Whether there is no error.
    pub fn is_valid(&self) -> bool {
        self.report.is_valid()
    }

    /// The findings with what rendering them needs.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Keeps the report alone.
    pub fn into_report(self) -> Report {
        self.report
    }

    /// The file as it was read, for finding the line of a value.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The manifest, if the file has no error; the first, if it has several documents.
    pub fn manifest(&self) -> Option<Valid<Manifest>> {
        self.manifests().next()
    }

    /// Each document's manifest; none if the file has an error, or only its schema was checked.
    pub fn manifests(&self) -> impl Iterator<Item = Valid<Manifest>> {
        let proven = match self.proof {
            Proof::None => false,
            Proof::LacksBuiltinSchema(purpose) => {
                Validator::new().purpose(purpose).validate_source(self.source.clone()).is_valid()
            }
            Proof::Complete => true,
        };
        // The model reads all that a built-in schema accepts.
        self.source
            .documents()
            .filter(move |_| proven)
            .filter_map(|root| root.to_type().ok())
            .map(Valid::assume)
    }

    /// The [`manifest`](Self::manifest), or else the report that says why there is none.
    ///
    /// # Errors
    /// If the file has an error, or only its schema was checked.
    pub fn into_result(self) -> Result<Valid<Manifest>, Report> {
        self.manifest().ok_or(self.report)
    }
}
