use crate::Severity;

/// What a rule is: its id, its default severity and its manual page.
///
/// Made with [`declare_rule!`](crate::declare_rule).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleInfo {
    id: &'static str,
    severity: Severity,
    doc_comment: &'static str,
}

impl RuleInfo {
    /// A rule with a kebab-case `id` and a Markdown manual page whose first paragraph sums it up.
    pub const fn new(id: &'static str, severity: Severity, page: &'static str) -> Self {
        Self { id, severity, doc_comment: page }
    }

    /// The id, which never changes.
    pub const fn id(&self) -> &'static str {
        self.id
    }

    /// The severity of its findings, unless the page names an exception.
    pub const fn severity(&self) -> Severity {
        self.severity
    }

    /// The page's first paragraph, on one line.
    pub fn summary(&self) -> String {
        self.lines().take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// The manual page, in Markdown.
    pub fn page(&self) -> String {
        self.lines().flat_map(|line| [line, "\n"]).collect()
    }

    fn lines(&self) -> impl Iterator<Item = &'static str> {
        // A doc comment keeps the space that follows each `///`.
        let margin = if self.doc_comment.starts_with(' ') { " " } else { "" };
        self.doc_comment.lines().map(move |line| line.strip_prefix(margin).unwrap_or(line))
    }
}

/// Declares a [`RuleInfo`] whose doc comment is its manual page.
///
/// ```
/// adl_diagnostics::declare_rule! {
///     /// An agent with no owner.
///     ///
///     /// Set `metadata.author`, so that people know whom to ask.
///     pub NO_OWNER = "no-owner", Warning
/// }
/// assert_eq!(NO_OWNER.summary(), "An agent with no owner.");
/// ```
#[macro_export]
macro_rules! declare_rule {
    ($(#[doc = $doc:literal])+ $visibility:vis $name:ident = $id:literal, $severity:ident) => {
        $(#[doc = $doc])+
        $visibility static $name: $crate::RuleInfo =
            $crate::RuleInfo::new($id, $crate::Severity::$severity, concat!($($doc, "\n"),+));
    };
}
