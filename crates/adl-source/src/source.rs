use std::fmt;

use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, Report, ReportBuilder, Span};
use serde::de::DeserializeOwned;

use crate::builder::Duplicate;
use crate::encoding::Encoding;
use crate::limits::{MAX_PATH_BYTES, check_paths};
use crate::parsed::Parsed;
use crate::rules::{DUPLICATE_KEY, EMPTY_FILE, SYNTAX};
use crate::tree::Tree;
use crate::{Kind, Node, ReadError, encoding, secrets};

/// A way of writing a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Syntax {
    /// YAML 1.2 with merge keys. It takes JSON too.
    Yaml,
    /// Strict JSON.
    Json,
    /// JSON with comments and trailing commas.
    JsonWithComments,
}

/// A file that has been read: its text, its documents, and what was wrong with it.
#[derive(Clone)]
pub struct Source {
    text: String,
    pub(crate) tree: Tree,
    syntax: Syntax,
    problems: Vec<Diagnostic>,
    read_to_the_end: bool,
    encoding: Encoding,
    /// What was asked for, which is also how an edited text is read.
    requested_syntax: Syntax,
}

impl Source {
    /// Reads YAML or JSON, in any encoding that [`decode`](crate::decode) takes.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Self {
        Self::parse_as(bytes, Syntax::Yaml)
    }

    /// Reads one given syntax.
    pub fn parse_as(bytes: impl AsRef<[u8]>, syntax: Syntax) -> Self {
        Self::from_bytes(bytes.as_ref(), syntax)
    }

    fn from_bytes(bytes: &[u8], syntax: Syntax) -> Self {
        let (encoding, requested_syntax) = (Encoding::of(bytes), syntax);
        let (text, undecodable) = encoding::decode_lossy(bytes, crate::MAX_BYTES);
        let Parsed { tree, duplicates, syntax, fatal } = match undecodable {
            Some(problem) => Parsed {
                tree: Tree::default(),
                duplicates: Vec::new(),
                syntax,
                fatal: Some(Box::new(problem)),
            },
            None if syntax == Syntax::Yaml => Parsed::yaml_or_json(&text),
            None => Parsed::new(&text, syntax),
        };
        let mut source = Self {
            text: text.into_owned(),
            tree,
            syntax,
            problems: Vec::new(),
            read_to_the_end: fatal.is_none(),
            encoding,
            requested_syntax,
        };
        let may_be_long = source.text.len() > MAX_PATH_BYTES || source.tree.has_properties;
        let long_path =
            source.documents().filter(|_| may_be_long).find_map(|root| check_paths(root, MAX_PATH_BYTES));
        if let Some(problem) = long_path {
            return Self { tree: Tree::default(), problems: vec![problem], read_to_the_end: false, ..source };
        }
        let mut problems: Vec<_> =
            duplicates.into_iter().map(|duplicate| source.duplicate(duplicate)).collect();
        problems.extend(fatal.map(|fatal| *fatal));
        if problems.is_empty() && source.tree.roots.is_empty() {
            let message = if source.text.trim().is_empty() {
                "the file is empty"
            } else {
                "the file holds only comments or empty documents"
            };
            problems.push(
                Diagnostic::new(&EMPTY_FILE, message)
                    .with_help("check that the file was saved, and that it is the right one"),
            );
        }
        source.problems = problems;
        source
    }

    fn duplicate(&self, duplicate: Duplicate) -> Diagnostic {
        let [map, earlier, later] =
            [duplicate.map, duplicate.earlier, duplicate.later].map(|id| Node { source: self, id });
        Diagnostic::new(&DUPLICATE_KEY, format!("key {} is set twice", code(later.text())))
            .with_pointer(map.pointer().key(later.text()))
            .at(later.span())
            .with_related(earlier.span(), "first set here")
            .with_help("remove one of the two")
    }

    /// The decoded text, without a byte order mark. Spans are offsets into it.
    #[inline]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text in the file's own encoding, with its byte order mark if it had one.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.encoding.encode(&self.text)
    }

    /// Another text, read as this one was.
    pub(crate) fn with_text(&self, text: &str) -> Self {
        Self { encoding: self.encoding, ..Self::from_bytes(text.as_bytes(), self.requested_syntax) }
    }

    /// The syntax that it turned out to have.
    pub fn syntax(&self) -> Syntax {
        self.syntax
    }

    /// The root of each document that isn't empty. After a syntax error, those before it.
    pub fn documents(&self) -> impl ExactSizeIterator<Item = Node<'_>> {
        self.tree.roots.iter().map(|&id| Node { source: self, id })
    }

    /// The root of the one document of a faultless file.
    ///
    /// # Errors
    /// The first of its [`problems`](Self::problems), or that there are several documents.
    pub fn document(&self) -> Result<Node<'_>, ReadError> {
        if let Some(problem) = self.problems.iter().min_by_key(|problem| problem.span.start) {
            return Err(self.error(problem.clone()));
        }
        let mut documents = self.documents();
        match (documents.next(), documents.next()) {
            (Some(only), None) => Ok(only),
            (_, second) => {
                let problem = Diagnostic::new(&SYNTAX, "expected one document, found a second");
                Err(self.error(problem.at(second.map(Node::highlight).unwrap_or_default())))
            }
        }
    }

    /// The errors found while reading. Pass them through [`report`](Self::report) before showing them.
    pub fn problems(&self) -> &[Diagnostic] {
        &self.problems
    }

    /// Starts a report that holds the [`problems`](Self::problems) and `findings`, masks this file's
    /// secrets and honours its `# adl: ignore[…]` comments.
    pub fn report(&self, findings: Vec<Diagnostic>) -> ReportBuilder<'_> {
        let has_directives = self.text.contains("adl:");
        let mut report = Report::builder(&self.text);
        if has_directives || !findings.is_empty() || !self.problems.is_empty() {
            report = report.secrets(secrets::spans(self));
        }
        if has_directives {
            report = report.comments(self.comments());
        }
        if !self.read_to_the_end {
            report = report.incomplete();
        }
        report.diagnostics(self.problems.iter().cloned()).diagnostics(findings)
    }

    /// Locates and masks `finding`, for callers that stop at the first fault.
    #[doc(hidden)]
    pub fn error(&self, finding: Diagnostic) -> ReadError {
        let report =
            Report::builder(&self.text).secrets(secrets::spans(self)).diagnostics([finding.clone()]).build();
        ReadError::from(report.diagnostics().first().unwrap_or(&finding))
    }

    /// Each comment, from its `#`, `//` or `/*` to its end, in order.
    pub fn comments(&self) -> Vec<Span> {
        let scalars = self.tree.nodes.iter().filter(|node| !matches!(node.kind, Kind::List | Kind::Map));
        let mut comments = Vec::new();
        let mut at = 0;
        for scalar in scalars {
            let mut span = scalar.span.span();
            // The copies that aliases make lie behind `at`.
            if span.start < at {
                continue;
            }
            if scalar.style == crate::Style::Block {
                span.start += self.text[span.range()].find(['\n', '\r']).unwrap_or(span.end - span.start);
            }
            self.comments_between(at, span.start, &mut comments);
            at = span.end;
        }
        if self.read_to_the_end {
            self.comments_between(at, self.text.len(), &mut comments);
        }
        comments
    }

    fn comments_between(&self, mut at: usize, end: usize, comments: &mut Vec<Span>) {
        let opener = if self.syntax == Syntax::Yaml { '#' } else { '/' };
        while let Some(offset) = self.text.get(at..end).and_then(|gap| gap.find(opener)) {
            let rest = &self.text[at + offset..];
            let length = match rest.strip_prefix("/*") {
                Some(body) => body.find("*/").map(|close| close + "/**/".len()),
                None => rest.find(['\n', '\r']),
            };
            let comment = Span::new(at + offset, at + offset + length.unwrap_or(rest.len()));
            comments.push(comment);
            at = comment.end;
        }
    }
}

/// Leaves out the text, which may hold secrets.
impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Source").field("syntax", &self.syntax).field("bytes", &self.text.len()))
            .field("documents", &self.tree.roots.len())
            .finish_non_exhaustive()
    }
}

/// Reads a YAML or JSON file of one document into `T`.
///
/// # Errors
/// The first fault in the file, or the value that doesn't fit `T`, with its line and column.
pub fn read<T: DeserializeOwned>(bytes: impl AsRef<[u8]>) -> Result<T, ReadError> {
    Source::parse(bytes).document()?.to_type()
}
