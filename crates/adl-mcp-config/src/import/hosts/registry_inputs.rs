//! The registry's headers, variables and arguments, which may leave their value to the user.

use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, Severity};
use adl_source::Kind;

use crate::import::draft::Text;
use crate::import::entry::Fault;
use crate::import::item::Item;
use crate::import::rules::{CHOICE, DROPPED_KEY};
use crate::import::variables::{is_name, prefixed};

/// The value of a camelCase key, which older files write in snake_case.
pub(super) fn field<'a>(item: &'a Item, key: &str) -> Option<&'a Item> {
    let is_it =
        |entry: &&Item| entry.key().replace('_', "").eq_ignore_ascii_case(key) && entry.kind != Kind::Null;
    item.entries().iter().find(is_it)
}

pub(super) fn text_of<'a>(item: &'a Item, keys: &[&str]) -> &'a str {
    keys.iter().find_map(|key| field(item, key)).map_or("", |value| &value.text)
}

fn is_set(item: &Item, key: &str) -> bool {
    text_of(item, &[key]) == "true"
}

/// Writes what the user must supply as `${env:NAME}` or `${input:NAME}`, for the usual translation.
pub(super) struct Inputs<'s> {
    pub(super) server: &'s str,
    pub(super) findings: Vec<Diagnostic>,
}

impl Inputs<'_> {
    pub(super) fn pairs<'a>(
        &mut self,
        owner: &'a Item,
        key: &str,
    ) -> Result<Vec<(String, Text<'a>)>, Fault<'a>> {
        let mut pairs: Vec<(String, Text<'a>)> = Vec::new();
        for input in list(owner, key)? {
            let name = input.get("name").filter(|name| !name.text.is_empty());
            let name = name.ok_or_else(|| Fault(input, format!("{} has no `name`", input.label())))?;
            if pairs.iter().any(|(earlier, _)| *earlier == name.text) {
                self.findings
                    .push(name.finding(&DROPPED_KEY, format!("a second {} is dropped", code(&name.text))));
                continue;
            }
            let value = self.given(input).unwrap_or_else(|| {
                if !is_set(input, "isRequired") {
                    let finding =
                        name.finding(&CHOICE, format!("{} is optional, and was imported", code(&name.text)));
                    self.findings
                        .push(finding.with_help("set its variable, or remove it: an unset one is an error"));
                }
                match key != "headers" && is_name(&name.text) {
                    true => Text::made(name, format!("${{env:{}}}", name.text)),
                    false => Text::made(name, self.asked(&name.text)),
                }
            });
            pairs.push((name.text.clone(), value));
        }
        Ok(pairs)
    }

    pub(super) fn arguments<'a>(&mut self, owner: &'a Item, key: &str) -> Result<Vec<Text<'a>>, Fault<'a>> {
        let mut words = Vec::new();
        for input in list(owner, key)? {
            let flag = input.get("name").filter(|_| text_of(input, &["type"]) != "positional");
            let format = text_of(input, &["format"]);
            let label = field(input, "valueHint").or(input.get("name"));
            let is_switch = format == "boolean" || format.is_empty() && field(input, "valueHint").is_none();
            match (flag, self.given(input)) {
                (Some(flag), Some(value))
                    if format == "boolean" && ["true", "false"].contains(&&*value.raw) =>
                {
                    words.extend((value.raw == "true").then(|| Text::of(flag)));
                }
                (flag, Some(value)) => words.extend(flag.map(Text::of).into_iter().chain([value])),
                (Some(flag), None) if is_switch && key == "runtimeArguments" => words.push(Text::of(flag)),
                (Some(flag), None) if !is_set(input, "isRequired") => {
                    let message =
                        format!("{} is optional and has no value, so it is dropped", code(&flag.text));
                    self.findings.push(flag.finding(&DROPPED_KEY, message).with_severity(Severity::Info));
                }
                (Some(flag), None) if format == "boolean" => words.push(Text::of(flag)),
                (flag, None) => {
                    let position = format!("argument_{}", input.key());
                    let asked = self.asked(flag.or(label).map_or(&position, |label| &label.text));
                    words.extend(
                        flag.map(Text::of).into_iter().chain([Text::made(label.unwrap_or(input), asked)]),
                    );
                }
            }
        }
        Ok(words)
    }

    /// The input's value, or else its default.
    fn given<'a>(&mut self, input: &'a Item) -> Option<Text<'a>> {
        let value = self.fixed(input)?;
        let text = self.fill(value, input);
        Some(Text { is_secret: is_set(input, "isSecret"), ..text })
    }

    fn fixed<'a>(&mut self, input: &'a Item) -> Option<&'a Item> {
        input.get("value").filter(|value| value.is_scalar()).or_else(|| {
            let default =
                input.get("default").filter(|default| default.is_scalar() && !is_set(input, "isSecret"))?;
            self.findings.push(default.key_finding(&CHOICE, "this default is imported as the value"));
            Some(default)
        })
    }

    /// Replaces each `{name}` that `owner` declares. Other braces are plain text.
    pub(super) fn fill<'a>(&mut self, value: &'a Item, owner: &'a Item) -> Text<'a> {
        let mut filled = String::new();
        for part in value.text.split_inclusive('}') {
            let braces = part.strip_suffix('}').and_then(|part| part.rsplit_once('{'));
            match braces.and_then(|(before, name)| Some((before, owner.at(&["variables", name])?))) {
                Some((before, variable)) => {
                    let fixed = self.fixed(variable).filter(|_| !is_set(variable, "isSecret"));
                    filled += before.strip_suffix('$').unwrap_or(before);
                    filled += &fixed.map_or_else(|| self.asked(variable.key()), |fixed| fixed.text.clone());
                }
                None => filled += part,
            }
        }
        Text::made(value, filled)
    }

    fn asked(&self, label: &str) -> String {
        format!("${{input:{}}}", prefixed(self.server, label))
    }
}

fn list<'a>(owner: &'a Item, key: &str) -> Result<&'a [Item], Fault<'a>> {
    let Some(list) = field(owner, key) else { return Ok(&[]) };
    match list.items().iter().find(|input| input.kind != Kind::Map) {
        _ if list.kind != Kind::List => Err(Fault::wrong_type(list, "a list")),
        Some(input) => Err(Fault::wrong_type(input, "a mapping")),
        None => Ok(list.items()),
    }
}
