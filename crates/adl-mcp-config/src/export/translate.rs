//! One server of the manifest to one entry of a host's file.

use adl_diagnostics::Diagnostic;
use adl_diagnostics::wording::code;
use adl_model::McpServer;
use adl_source::{Map, Node};

use super::dialect::Dialect;
use super::template::Template;
use super::writer::Writer;
use super::{ExportOptions, bridge, rules};
use crate::{Connection, Host, Program, Remote, Server, endpoint};

#[derive(Clone)]
pub(super) struct Entry {
    pub(super) fields: Map,
    pub(super) is_local: bool,
}

pub(super) struct Translator<'a> {
    pub(super) host: Host,
    pub(super) dialect: &'static Dialect,
    pub(super) options: &'a ExportOptions<'a>,
    pub(super) block: Node<'a>,
    pub(super) endpoint: &'a str,
}

impl<'a> Translator<'a> {
    /// `None` if the server is left out; `findings` then says why.
    pub(super) fn entry(
        &self,
        server: &McpServer,
        node: Node<'a>,
        findings: &mut Vec<Diagnostic>,
    ) -> Option<Entry> {
        let (dialect, lookup) = (self.dialect, self.options.resolve);
        let mut writer =
            Writer { dialect, lookup, name: &server.name, remarks: Vec::new(), obstacles: Vec::new() };
        let entry = self.write(server, node, &mut writer).map_err(|found| writer.obstacles.push(*found)).ok();
        if self.host == Host::Gemini && server.name.contains('_') {
            let message =
                format!("the `_` in {} confuses the policy rules of Gemini CLI", code(&server.name));
            writer
                .remarks
                .push(field(node, "name").finding(&rules::SERVER_NAME, message).with_help("use `-`"));
        }
        let is_written = writer.obstacles.is_empty();
        let mut found = if is_written { writer.remarks } else { writer.obstacles };
        found.dedup();
        findings.append(&mut found);
        entry.filter(|_| is_written)
    }

    fn write(
        &self,
        server: &McpServer,
        node: Node<'a>,
        writer: &mut Writer<'_>,
    ) -> Result<Entry, Box<Diagnostic>> {
        let Server { name, connection } = Server::try_from(server)
            .map_err(|error| node.finding(&rules::INCOMPLETE, format!("{error}, so it is left out")))?;
        let (transport, host) = (field(node, "transport"), self.dialect.title);
        let (remote, write, mode) = match connection {
            Connection::Stdio(program) => {
                self.check_secrets(["command", "args", "env"].map(|key| node.get(key)), node, writer);
                let args = program.args.iter().zip(field(node, "args").items());
                let program = Program {
                    command: Template::parse(&program.command, field(node, "command")),
                    args: args.map(|(arg, node)| Template::parse(arg, node)).collect(),
                    env: templates(&program.env, field(node, "env")),
                };
                return Ok(Entry { fields: (self.dialect.stdio)(&program, writer), is_local: true });
            }
            Connection::Http(remote) => (remote, self.dialect.http, "http-only"),
            Connection::Sse(remote) => (remote, self.dialect.sse, "sse-only"),
            Connection::Other(other) => {
                let message = format!("the transport {} is unknown, so `{name}` is left out", code(&other));
                return Err(transport.finding(&rules::TRANSPORT, message).into());
            }
        };
        if write.is_none() && !self.options.bridge {
            let message =
                format!("the file of {host} takes no `{}` server, so `{name}` is left out", server.transport);
            let help = "`--bridge` reaches it through the third-party program mcp-remote";
            return Err(transport.finding(&rules::TRANSPORT, message).with_help(help).into());
        }
        self.check_secrets(["url", "headers"].map(|key| node.get(key)), node, writer);
        let remote = Remote {
            url: self.url(&remote.url, field(node, "url"), writer),
            headers: templates(&remote.headers, field(node, "headers")),
        };
        if let Some(write) = write {
            return Ok(Entry { fields: write(&remote, writer), is_local: false });
        }
        let message = format!("{host} reaches `{name}` through the third-party program mcp-remote");
        writer.remarks.push(transport.finding(&rules::BRIDGED, message));
        let program = bridge::program(&remote, mode, self.host == Host::Codex);
        Ok(Entry { fields: (self.dialect.stdio)(&program, writer), is_local: true })
    }

    fn url(&self, written: &str, node: Node<'a>, writer: &mut Writer<'_>) -> Template<'a> {
        let mut url = written.to_owned();
        let is_filled = self.dialect.variable.is_none();
        if is_filled {
            url = writer.text(&Template::parse(written, node));
        } else if endpoint::depends_on_variable(written) {
            let message = format!("{} will not add the endpoint to this URL", self.dialect.title);
            let help = format!("let the variable include the path, such as {}", code(self.endpoint));
            writer.remarks.push(node.finding(&rules::ENDPOINT, message).with_help(help));
            return Template::parse(written, node);
        }
        let whole = endpoint::append(&url, self.endpoint);
        if whole != url {
            self.check_secrets([self.block.get("endpoint")], self.block, writer);
            if is_filled {
                let path = writer.text(&Template::parse(self.endpoint, field(self.block, "endpoint")));
                return Template::literal(endpoint::append(&url, &path), node);
            }
        }
        if is_filled { Template::literal(whole, node) } else { Template::parse(&whole, node) }
    }

    /// Looks only at `fields` of `holder`, since no other text reaches the host's file.
    fn check_secrets<const N: usize>(
        &self,
        fields: [Option<Node<'a>>; N],
        holder: Node<'a>,
        writer: &mut Writer<'_>,
    ) {
        let mut values = std::collections::HashSet::new();
        fields.into_iter().flatten().for_each(|field| field.walk(&mut |value| _ = values.insert(value.id())));
        for secret in holder.secrets().into_iter().filter(|secret| values.contains(&secret.node.id())) {
            let (outcome, list) = if self.options.keep_secrets {
                ("which goes into the host's file".to_owned(), &mut writer.remarks)
            } else {
                (format!("which is never printed, so `{}` is left out", writer.name), &mut writer.obstacles)
            };
            let message = format!("{} holds {}, {outcome}", secret.node.label(), secret.kind);
            let finding = secret.node.finding(&rules::SECRET, message).at(secret.span);
            list.push(finding.with_help("refer to a variable as `${NAME}`"));
        }
    }
}

/// The value of `key`, or else its holder.
pub(super) fn field<'a>(holder: Node<'a>, key: &str) -> Node<'a> {
    holder.get(key).unwrap_or(holder)
}

fn templates<'a>(map: &Map<String>, node: Node<'a>) -> Map<Template<'a>> {
    map.iter().map(|(key, text)| (key.clone(), Template::parse(text, field(node, key)))).collect()
}
