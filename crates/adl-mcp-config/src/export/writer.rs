//! One server's texts in a host's placeholder syntax.

use adl_diagnostics::Diagnostic;
use adl_source::{Map, Node, Value};

use super::dialect::{Dialect, entry};
use super::template::{Part, Template};
use super::{Lookup, rules};
use crate::{Program, Remote};

pub(super) struct Writer<'a> {
    pub(super) dialect: &'static Dialect,
    pub(super) lookup: Option<Lookup<'a>>,
    pub(super) name: &'a str,
    /// What holds if the server is written.
    pub(super) remarks: Vec<Diagnostic>,
    /// Why it can't be.
    pub(super) obstacles: Vec<Diagnostic>,
}

impl Writer<'_> {
    pub(super) fn text(&mut self, template: &Template<'_>) -> String {
        let mut written = String::new();
        for part in &template.parts {
            match (part, self.dialect.variable) {
                (Part::Text(text), _) => {
                    self.check_literal(text, template.node);
                    written += text;
                }
                (Part::Variable(name), Some(open)) => written.extend([open, name, "}"]),
                (Part::Variable(name), None) => written += &self.value_of(name, template.node),
            }
        }
        written
    }

    fn check_literal(&mut self, text: &str, node: Node<'_>) {
        if (self.dialect.expands)(text) {
            let message =
                format!("{} takes a part of {} for a placeholder", self.dialect.title, node.label());
            let help = "it has no escape; put the text in a variable, and refer to that as `${NAME}`";
            self.remarks.push(node.finding(&rules::LITERAL_EXPANDED, message).with_help(help));
        }
    }

    fn value_of(&mut self, variable: &str, node: Node<'_>) -> String {
        let (host, server) = (self.dialect.title, self.name);
        match self.lookup.map(|lookup| lookup(variable)) {
            Some(Some(value)) => {
                let message = format!("the value of {variable} goes into the file for {host}");
                let help = "keep that file out of version control";
                self.remarks.push(node.finding(&rules::RESOLVED, message).with_help(help));
                return value;
            }
            Some(None) => self
                .obstacles
                .push(node.finding(&rules::UNSET_VARIABLE, format!("the variable {variable} is not set"))),
            None => {
                let message =
                    format!("{host} cannot express `${{{variable}}}` here, so `{server}` is left out");
                let help = "`--into FILE --resolve` writes the variable's value instead";
                self.obstacles.push(node.finding(&rules::PLACEHOLDER, message).with_help(help));
            }
        }
        String::new()
    }

    pub(super) fn list<'t>(&mut self, items: impl IntoIterator<Item = &'t Template<'t>>) -> Value {
        Value::Array(items.into_iter().map(|item| self.text(item).into()).collect())
    }

    pub(super) fn map<'t>(
        &mut self,
        entries: impl IntoIterator<Item = (&'t String, &'t Template<'t>)>,
    ) -> Value {
        let write = |(key, value): (&String, &Template<'_>)| {
            self.check_literal(key, value.node);
            (key.clone(), self.text(value).into())
        };
        Value::Object(entries.into_iter().map(write).collect())
    }

    /// The usual entry for a program, with `kind` as its `type`.
    pub(super) fn program(&mut self, kind: Option<&str>, program: &Program<Template<'_>>) -> Map {
        entry(kind.map(|kind| ("type", kind.into())).into_iter().chain([
            ("command", self.text(&program.command).into()),
            ("args", self.list(&program.args)),
            ("env", self.map(&program.env)),
        ]))
    }

    /// The usual entry for a remote server, with `kind` as its `type`.
    pub(super) fn remote(&mut self, kind: Option<&str>, url_key: &str, remote: &Remote<Template<'_>>) -> Map {
        let fields = [(url_key, self.text(&remote.url).into()), ("headers", self.map(&remote.headers))];
        entry(kind.map(|kind| ("type", kind.into())).into_iter().chain(fields))
    }

    /// [`remote`](Self::remote), where SSE looks the same as HTTP.
    pub(super) fn unstated_sse(
        &mut self,
        kind: Option<&str>,
        url_key: &str,
        remote: &Remote<Template<'_>>,
    ) -> Map {
        let message = format!(
            "the file cannot say that `{}` uses SSE; {} finds out when it connects",
            self.name, self.dialect.title
        );
        self.remarks.push(remote.url.node.finding(&rules::TRANSPORT_UNSTATED, message));
        self.remote(kind, url_key, remote)
    }
}
