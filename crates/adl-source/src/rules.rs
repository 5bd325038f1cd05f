//! The findings that reading can give, whatever the document is meant to be.

use adl_diagnostics::{RuleInfo, declare_rule};

declare_rule! {
    /// A file that is not well-formed YAML or JSON.
    ///
    /// Reading stops at the first such fault. YAML that has no JSON equivalent counts too: custom
    /// tags such as `!env`, lists or mappings as keys, `.inf` and `.nan`.
    ///
    /// ```yaml
    /// description: Answers: fast      # a second `: ` on the line
    /// description: "Answers: fast"    # right
    /// ```
    pub SYNTAX = "syntax", Error
}

declare_rule! {
    /// A file that is neither UTF-8 nor UTF-16 with a byte order mark.
    ///
    /// Legacy encodings such as Windows-1252 can't be told apart, so they are refused and not
    /// guessed. Save the file as UTF-8.
    pub ENCODING = "encoding", Error
}

declare_rule! {
    /// A file that holds no document.
    ///
    /// Blank lines, comments and `---` alone describe nothing. An empty document beside others in
    /// one file is skipped without a finding.
    pub EMPTY_FILE = "empty-file", Error
}

declare_rule! {
    /// A file that is too large, too deep, or expands too far through aliases.
    ///
    /// The limits are 8 MiB per file, 128 levels of nesting, and 250,000 values or 8 MiB of text
    /// added by aliases. They keep a stranger's file from exhausting time or memory.
    pub LIMIT_EXCEEDED = "limit-exceeded", Error
}

declare_rule! {
    /// A key that stands twice in one mapping.
    ///
    /// Some readers refuse the file and others silently keep the last value. Remove one, or merge
    /// the two. A key that overrides one brought in by `<<` is no duplicate. To merge several mappings,
    /// write `<<: [*a, *b]`.
    ///
    /// ```yaml
    /// server:
    ///   port: 8080
    ///   port: 9090
    /// ```
    pub DUPLICATE_KEY = "duplicate-key", Error
}

/// Every rule of this module.
pub static ALL: &[&RuleInfo] = &[&DUPLICATE_KEY, &EMPTY_FILE, &ENCODING, &LIMIT_EXCEEDED, &SYNTAX];
