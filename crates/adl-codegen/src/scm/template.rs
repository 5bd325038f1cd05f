//! YAML from templates. No free text of a manifest goes through here: that stands in scripts.

use crate::output::Output;
use crate::text::HEADER;

/// Replaces each `%NAME%`. One that is alone on its line takes any number of lines, at its indent.
pub(crate) fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut text = String::new();
    for line in template.lines() {
        let name = line.trim_start().strip_prefix('%').and_then(|rest| rest.strip_suffix('%'));
        if let Some((_, block)) = values.iter().find(|(key, _)| Some(*key) == name) {
            let indent = &line[..line.len() - line.trim_start().len()];
            for inner in block.lines() {
                text.extend([if inner.is_empty() { "" } else { indent }, inner, "\n"]);
            }
        } else {
            let replace =
                |line: String, (key, value): &(&str, &str)| line.replace(&format!("%{key}%"), value);
            text += &values.iter().fold(line.to_owned(), replace);
            text.push('\n');
        }
    }
    text
}

/// A YAML sequence of one-line strings.
pub(super) fn sequence<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    adl_source::Value::from(lines.into_iter().map(Into::into).collect::<Vec<adl_source::Value>>()).to_yaml()
}

pub(crate) fn write(path: &str, yaml: &str, out: &mut Output) {
    out.generated(path, format!("# {HEADER}\n{yaml}"));
}
