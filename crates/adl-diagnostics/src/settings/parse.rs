//! From TOML to [`Settings`], refusing whatever isn't understood.

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::ignore::Ignore;
use super::pattern::PathPattern;
use super::{Settings, SettingsError, UNREADABLE};
use crate::wording::{closest, code, one_of};
use crate::{Pointer, Severity, Span};

type Result<T> = std::result::Result<T, SettingsError>;
type Key<'t> = Spanned<DeString<'t>>;
type Item<'t> = Spanned<DeValue<'t>>;

pub(super) fn settings(text: &str, rules: &[&'static str]) -> Result<Settings> {
    let root = DeTable::parse(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        SettingsError::new(text, offset, &crate::wording::toml_fault(error.message()))
    })?;
    let parser = Parser { text, rules };
    // First, because a newer file's other keys would be unknown.
    if let Some(version) = root.get_ref().get("version") {
        parser.version(version)?;
    }
    let mut settings = Settings { text: text.to_owned(), ..Settings::default() };
    for (key, value) in in_source_order(root.get_ref()) {
        match key.get_ref().as_ref() {
            "version" => {}
            "exclude" => settings.excluded = parser.patterns(value)?,
            "rules" => {
                for (rule, level) in parser.table(value, "a table, written `[rules]`")? {
                    let id = parser.rule(rule.get_ref(), rule)?;
                    let severity = parser.level(level)?;
                    if severity != Some(Severity::Error) {
                        parser.may_be_lowered(id, level)?;
                    }
                    settings.severities.insert(id, severity);
                }
            }
            "ignore" => {
                let entries = value.get_ref().as_array().ok_or_else(|| parser.expected(ENTRIES, value))?;
                settings.ignores = entries.iter().map(|entry| parser.ignore(entry)).collect::<Result<_>>()?;
            }
            other => {
                return Err(parser.unknown("key", other, &["version", "exclude", "rules", "ignore"], key));
            }
        }
    }
    Ok(settings)
}

const ENTRIES: &str = "entries that each start with `[[ignore]]`";

fn in_source_order<'a, 't>(table: &'a DeTable<'t>) -> Vec<(&'a Key<'t>, &'a Item<'t>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

struct Parser<'a> {
    text: &'a str,
    rules: &'a [&'static str],
}

impl Parser<'_> {
    fn version(&self, value: &Item<'_>) -> Result<()> {
        let number = value.get_ref().as_integer();
        match number.and_then(|number| u64::from_str_radix(number.as_str(), number.radix()).ok()) {
            Some(1) => Ok(()),
            Some(newer @ 2..) => Err(self.error(
                value,
                &format!("version {newer} is newer than this program, which reads version 1; upgrade it"),
            )),
            _ => Err(self.error(value, "`version` must be the number 1")),
        }
    }

    fn level(&self, value: &Item<'_>) -> Result<Option<Severity>> {
        const LEVELS: &[&str] = &["error", "warning", "info", "off"];
        match value.get_ref().as_str() {
            Some("error") => Ok(Some(Severity::Error)),
            Some("warning") => Ok(Some(Severity::Warning)),
            Some("info") => Ok(Some(Severity::Info)),
            Some("off") => Ok(None),
            Some(other) => Err(self.unknown("severity", other, LEVELS, value)),
            None => Err(self.expected(&format!("{} in quotes", one_of(LEVELS)), value)),
        }
    }

    fn ignore(&self, entry: &Item<'_>) -> Result<Ignore> {
        const KEYS: &[&str] = &["rule", "rules", "path", "paths", "pointer", "reason"];
        let mut ignore = Ignore::default();
        ignore.span = Span::new(entry.span().start, entry.span().end);
        for (key, value) in self.table(entry, ENTRIES)? {
            match key.get_ref().as_ref() {
                "rule" | "rules" => {
                    for item in self.at_least_one(value)? {
                        let id = self.rule(self.string(item)?, item)?;
                        self.may_be_lowered(id, item)?;
                        ignore.rules.push(id);
                    }
                }
                "path" | "paths" => {
                    self.at_least_one(value)?;
                    ignore.add_paths(self.patterns(value)?);
                }
                "pointer" => ignore.pointer = self.pointer(value)?,
                "reason" => _ = self.string(value)?,
                other => return Err(self.unknown("key", other, KEYS, key)),
            }
        }
        if ignore.is_unconditional() {
            return Err(self
                .error(entry, "this entry would silence everything; give it a `rule`, `path` or `pointer`"));
        }
        Ok(ignore)
    }

    fn pointer(&self, value: &Item<'_>) -> Result<Pointer> {
        let text = self.string(value)?;
        Pointer::parse(text.trim_end_matches('/')).ok_or_else(|| {
            self.error(
                value,
                &format!("{} is not a JSON Pointer, such as `/spec/tools/*/schema`", code(text)),
            )
        })
    }

    fn patterns(&self, value: &Item<'_>) -> Result<Vec<PathPattern>> {
        let pattern = |item| {
            let text = self.string(item)?;
            PathPattern::parse(text)
                .map_err(|cause| self.error(item, &format!("{} is not a valid glob: {cause}", code(text))))
        };
        items(value).iter().map(pattern).collect()
    }

    fn rule<T>(&self, id: &str, at: &Spanned<T>) -> Result<&'static str> {
        self.rules.iter().copied().find(|&known| known == id).ok_or_else(|| {
            let help =
                did_you_mean(id, self.rules).unwrap_or_else(|| "`adl explain` lists the rules".to_owned());
            self.error(at, &format!("unknown rule {}; {help}", code(id)))
        })
    }

    fn may_be_lowered(&self, id: &str, at: &Item<'_>) -> Result<()> {
        if UNREADABLE.contains(&id) {
            let cause = "means that a file could not be read, so it is always an error";
            return Err(
                self.error(at, &format!("{} {cause}; list the file in `exclude` to skip it", code(id)))
            );
        }
        Ok(())
    }

    fn at_least_one<'v, 't>(&self, value: &'v Item<'t>) -> Result<&'v [Item<'t>]> {
        match items(value) {
            [] => Err(self.error(value, "this list is empty; fill it in or remove the key")),
            items => Ok(items),
        }
    }

    fn table<'v, 't>(&self, value: &'v Item<'t>, wanted: &str) -> Result<Vec<(&'v Key<'t>, &'v Item<'t>)>> {
        value.get_ref().as_table().map(in_source_order).ok_or_else(|| self.expected(wanted, value))
    }

    fn string<'v>(&self, value: &'v Item<'_>) -> Result<&'v str> {
        value.get_ref().as_str().ok_or_else(|| self.expected("a string", value))
    }

    fn expected(&self, wanted: &str, value: &Item<'_>) -> SettingsError {
        let kind = value.get_ref().type_str();
        let article = if kind.starts_with(['a', 'i']) { "an" } else { "a" };
        self.error(value, &format!("expected {wanted}, found {article} {kind}"))
    }

    fn unknown<T>(&self, noun: &str, typed: &str, known: &[&str], at: &Spanned<T>) -> SettingsError {
        let help = did_you_mean(typed, known).unwrap_or_else(|| format!("use {}", one_of(known)));
        self.error(at, &format!("unknown {noun} {}; {help}", code(typed)))
    }

    fn error<T>(&self, at: &Spanned<T>, message: &str) -> SettingsError {
        SettingsError::new(self.text, at.span().start, message)
    }
}

/// A list's items, or a lone value as a list of one.
fn items<'v, 't>(value: &'v Item<'t>) -> &'v [Item<'t>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |list| list)
}

fn did_you_mean(typed: &str, known: &[&str]) -> Option<String> {
    closest(typed, known.iter().copied()).map(|meant| format!("did you mean {}?", code(meant)))
}
