use std::cell::OnceCell;
use std::collections::HashMap;

use adl_diagnostics::{Diagnostic, RuleInfo, Severity, Span};
use adl_model::Manifest;
use adl_schema::Fault;
use adl_source::Node;

/// What the manifest is about to be used for. A few findings weigh differently for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Purpose {
    /// Judging the file, as `adl validate` does.
    #[default]
    Check,
    /// Running the agent or exporting its settings. An unknown MCP transport is a warning, and the
    /// reader is to skip that server.
    Read,
    /// Generating a project. As `Read`, and what only a generator can't do without is an error.
    Generate,
}

/// A check of your own, for [`Validator::rule`](crate::Validator::rule).
///
/// ```
/// use adl_validate::{Context, Rule, RuleInfo, Validator, declare_rule};
///
/// declare_rule! {
///     /// Debug logging left on.
///     DEBUG_ON = "debug-on", Error
/// }
///
/// struct DebugOn;
///
/// impl Rule for DebugOn {
///     fn info(&self) -> &RuleInfo {
///         &DEBUG_ON
///     }
///
///     fn check(&self, cx: &mut Context<'_>) {
///         if let Some(debug) = cx.at("/spec/server/debug").filter(|debug| debug.as_bool() == Some(true)) {
///             cx.report(debug.finding(&DEBUG_ON, "debug logging is on"));
///         }
///     }
/// }
///
/// let validation = Validator::new().rule(DebugOn).validate("spec: {server: {debug: true}}");
/// assert!(validation.diagnostics().iter().any(|found| found.rule == "debug-on"));
/// ```
pub trait Rule: Send + Sync {
    /// Its id, severity and manual page.
    fn info(&self) -> &RuleInfo;

    /// Reports what it finds in one document, which may be invalid in any way.
    fn check(&self, cx: &mut Context<'_>);
}

impl Rule for Box<dyn Rule> {
    fn info(&self) -> &RuleInfo {
        (**self).info()
    }

    fn check(&self, cx: &mut Context<'_>) {
        (**self).check(cx);
    }
}

/// Where most of the pointers that rules ask for lead through. An inner one comes before its outer one.
const SECTIONS: [&str; 12] = [
    "/spec/agent/mcp",
    "/spec/card",
    "/spec/config",
    "/spec/deployment",
    "/spec/development",
    "/spec/language",
    "/spec/server",
    "/spec/skills",
    "/spec/telemetry",
    "/spec/tools",
    "/spec/x-host",
    "/spec",
];

/// One document under validation.
#[derive(Debug)]
pub struct Context<'a> {
    root: Node<'a>,
    /// The value at each of [`SECTIONS`].
    sections: [Option<Node<'a>>; SECTIONS.len()],
    purpose: Purpose,
    /// The schema's findings, by the node that they are about.
    faults: HashMap<u32, Vec<Fault<'a>>>,
    findings: Vec<Diagnostic>,
    manifest: OnceCell<Option<Box<Manifest>>>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(root: Node<'a>, purpose: Purpose, schema_faults: Vec<Fault<'a>>) -> Self {
        let mut faults: HashMap<u32, Vec<Fault<'a>>> = HashMap::new();
        for fault in schema_faults {
            faults.entry(fault.node.id()).or_default().push(fault);
        }
        Self {
            root,
            sections: SECTIONS.map(|pointer| root.at(pointer)),
            purpose,
            faults,
            findings: Vec::new(),
            manifest: OnceCell::new(),
        }
    }

    /// The document as it is written.
    pub fn root(&self) -> Node<'a> {
        self.root
    }

    /// The value at a JSON Pointer.
    // Inlined, so that the compiler picks the section of a literal pointer.
    #[inline(always)]
    pub fn at(&self, pointer: &str) -> Option<Node<'a>> {
        for (start, section) in SECTIONS.iter().zip(&self.sections) {
            match pointer.strip_prefix(start) {
                Some("") => return *section,
                Some(below) if below.starts_with('/') => return section.as_ref()?.at(below),
                _ => {}
            }
        }
        self.root.at(pointer)
    }

    /// The items of the list at a JSON Pointer; none if there is no list.
    #[inline(always)]
    pub fn items(&self, pointer: &str) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.at(pointer).into_iter().flat_map(Node::items)
    }

    /// The keys and values of the mapping at a JSON Pointer; none if there is no mapping.
    #[inline(always)]
    pub fn entries(&self, pointer: &str) -> impl Iterator<Item = (Node<'a>, Node<'a>)> + use<'a> {
        self.at(pointer).into_iter().flat_map(Node::entries)
    }

    /// The document as types, unless it is too broken for them.
    pub fn manifest(&self) -> Option<&Manifest> {
        self.manifest.get_or_init(|| self.root.to_type().ok()).as_deref()
    }

    /// What the manifest is about to be used for.
    pub fn purpose(&self) -> Purpose {
        self.purpose
    }

    /// Adds a finding. One that has a pointer and no span is placed at that value.
    pub fn report(&mut self, mut finding: Diagnostic) {
        if finding.span == Span::default() {
            let mut nearest =
                std::iter::successors(Some(finding.pointer.clone()), |pointer| pointer.parent());
            finding.span =
                nearest.find_map(|pointer| self.at(pointer.as_str())).unwrap_or(self.root).highlight();
        }
        self.findings.push(finding);
    }

    /// Whether the value at `pointer` is `true`.
    #[inline(always)]
    pub(crate) fn is_on(&self, pointer: &str) -> bool {
        self.at(pointer).and_then(Node::as_bool) == Some(true)
    }

    /// The string in `node`, unless the schema has already refused it.
    pub(crate) fn sound_text(&self, node: Node<'a>) -> Option<&'a str> {
        node.as_str().filter(|_| self.is_sound(node))
    }

    pub(crate) fn is_sound(&self, node: Node<'a>) -> bool {
        !self.faults.get(&node.id()).is_some_and(|faults| faults.iter().any(Fault::is_about_the_value))
    }

    /// The severity of something that only a generator can't do without.
    pub(crate) fn error_when_generating(&self) -> Severity {
        error_if(self.purpose == Purpose::Generate)
    }

    /// Reports the one cause of what the schema says about `nodes`, and of the `missing` keys.
    pub(crate) fn report_instead(
        &mut self,
        mut finding: Diagnostic,
        nodes: impl IntoIterator<Item = Node<'a>>,
        missing: &[(Node<'a>, &str)],
    ) {
        let mut replaced: Vec<Fault<'a>> =
            nodes.into_iter().filter_map(|node| self.faults.remove(&node.id())).flatten().collect();
        for &(map, key) in missing {
            let faults = self.faults.get_mut(&map.id()).into_iter();
            replaced.extend(
                faults.flat_map(|faults| {
                    faults.extract_if(.., |fault| fault.missing_key.as_deref() == Some(key))
                }),
            );
        }
        // An invalid document must stay invalid.
        finding.severity =
            replaced.iter().map(|fault| fault.diagnostic.severity).fold(finding.severity, Severity::max);
        self.findings.push(finding);
    }

    pub(crate) fn finish(self) -> impl Iterator<Item = Diagnostic> {
        let mut faults: Vec<_> = self.faults.into_iter().collect();
        faults.sort_unstable_by_key(|&(id, _)| id);
        faults.into_iter().flat_map(|(_, faults)| faults).map(|fault| fault.diagnostic).chain(self.findings)
    }
}

pub(crate) fn error_if(cannot_work: bool) -> Severity {
    if cannot_work { Severity::Error } else { Severity::Warning }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pointer_through_a_section_finds_what_the_root_finds() {
        let text =
            "spec: {tools: [{id: a}], toolsets: {a/b: 1}, agent: {mcp: {x: 1}, mcps: 2}, card: 3}\nspecs: 4";
        let source = adl_source::Source::parse(text);
        let root = source.document().unwrap();
        let cx = Context::new(root, Purpose::Check, Vec::new());
        root.walk(&mut |node| assert_eq!(cx.at(node.pointer().as_str()), Some(node)));
        for absent in ["/spec/", "/spec/server", "/spec/server/port", "/spec/card/url", "/spec/tools/1"] {
            assert_eq!(cx.at(absent), None, "{absent}");
        }
    }
}
