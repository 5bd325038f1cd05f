//! An open file: its text, what it is, and its findings.

use adl_diagnostics::Report;
use gen_lsp_types::{TextDocumentContentChangeEvent as Change, TextDocumentItem, Uri};

use crate::Server;
use crate::lines::Lines;

const BOM: char = '\u{FEFF}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Manifest,
    Card,
}

pub(crate) struct Document {
    pub(crate) uri: Uri,
    pub(crate) version: i32,
    /// Without a byte order mark, as the findings' spans count it.
    pub(crate) text: String,
    has_bom: bool,
    /// `None` for any other file, about which the server says nothing.
    pub(crate) kind: Option<Kind>,
    pub(crate) report: Report,
}

impl Document {
    pub(crate) fn new(TextDocumentItem { uri, version, text, .. }: TextDocumentItem) -> Self {
        let mut document =
            Self { uri, version, text: String::new(), has_bom: false, kind: None, report: Report::default() };
        document.replace(text);
        document.recognise();
        document
    }

    pub(crate) fn change(&mut self, version: i32, changes: Vec<Change>) {
        self.version = version;
        for change in changes {
            match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => self.replace(whole.text),
                Change::TextDocumentContentChangePartial(part) => {
                    let span = self.lines().span(part.range);
                    self.text.replace_range(span.range(), &part.text);
                }
            }
        }
    }

    fn replace(&mut self, text: String) {
        self.has_bom = text.starts_with(BOM);
        self.text = if self.has_bom { text[BOM.len_utf8()..].to_owned() } else { text };
    }

    pub(crate) fn lines(&self) -> Lines<'_> {
        Lines::new(&self.text, self.has_bom)
    }

    /// Works out the findings, which stand even if the filter fails.
    pub(crate) fn check(&mut self, server: &Server) -> Result<(), String> {
        self.recognise();
        let mut report = match self.kind {
            Some(Kind::Manifest) => server.validator.validate(&self.text).into_report(),
            Some(Kind::Card) => adl_a2a_card::validate(&self.text),
            None => return Ok(()),
        };
        let filtered = self.filter(server, &mut report);
        self.report = report;
        filtered
    }

    pub(crate) fn filter(&self, server: &Server, report: &mut Report) -> Result<(), String> {
        let url = url::Url::parse(self.uri.as_ref()).ok().filter(|url| url.scheme() == "file");
        match (&server.filter, url.and_then(|url| url.to_file_path().ok())) {
            (Some(filter), Some(path)) => filter(&path, report),
            _ => Ok(()),
        }
    }

    /// A file stays what it was while the keys that tell are being retyped.
    fn recognise(&mut self) {
        let by_name = || match self.uri.as_ref().rsplit(['/', ':']).next() {
            Some("agent.yaml" | "agent.yml") => Some(Kind::Manifest),
            Some("agent-card.json") => Some(Kind::Card),
            _ => self.uri.as_ref().ends_with("/.well-known/agent.json").then_some(Kind::Card),
        };
        self.kind = if adl_validate::looks_like_manifest(&self.text) {
            Some(Kind::Manifest)
        } else if adl_a2a_card::looks_like_card(&self.text) {
            Some(Kind::Card)
        } else {
            self.kind.or_else(by_name)
        };
    }
}
