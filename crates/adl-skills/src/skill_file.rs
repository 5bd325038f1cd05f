//! Reads and writes `SKILL.md`: YAML frontmatter, then Markdown.

use adl_model::Skill;
use adl_source::{Kind, Node, Source, Syntax, Value};

const MAX_BYTES: usize = 1 << 20;

/// What a `SKILL.md` file says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SkillFile {
    /// The name that the model sees.
    pub name: String,
    /// When the skill is of use.
    pub description: String,
    /// Keywords for the Agent Card.
    pub tags: Vec<String>,
    /// The version, as written.
    pub version: Option<String>,
    /// The licence, as written.
    pub license: Option<String>,
    /// All that follows the frontmatter.
    pub body: String,
}

/// Why some files are no usable skill.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SkillError(pub(crate) String);

impl SkillFile {
    /// Reads up to 1 MiB of UTF-8 or UTF-16. Unknown keys in the frontmatter are ignored.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Self, SkillError> {
        let bytes = bytes.as_ref();
        if bytes.len() > MAX_BYTES {
            return Err(SkillError(format!("SKILL.md is larger than {} MiB", MAX_BYTES >> 20)));
        }
        let text = adl_source::decode(bytes).map_err(|error| at_line(error.line(), error.message()))?;
        let (frontmatter, body) = split(text.trim_start_matches('\u{feff}'))?;
        let source = Source::parse_as(frontmatter, Syntax::Yaml);
        let root = source.document().map_err(|error| at_line(error.line(), error.message()))?;
        let required = |key: &str| {
            scalar(root.get(key), key)?
                .ok_or_else(|| SkillError(format!("the frontmatter of SKILL.md has no `{key}`")))
        };
        Ok(Self {
            name: required("name")?,
            description: required("description")?,
            tags: tags(root.get("tags"))?,
            version: scalar(root.get("version"), "version")?,
            license: scalar(root.get("license"), "license")?,
            body: body.to_owned(),
        })
    }
}

/// The frontmatter, from the top of the file so that line numbers hold, and the body.
fn split(text: &str) -> Result<(&str, &str), SkillError> {
    let mut offset = 0;
    let mut is_open = false;
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    for line in text.split_inclusive(line_end) {
        match line.trim_end() {
            "---" | "..." if is_open => return Ok((&text[..offset], &text[offset + line.len()..])),
            "---" => is_open = true,
            "" => {}
            _ if is_open => {}
            _ => break,
        }
        offset += line.len();
    }
    let fault = if is_open { "has no `---` line to end" } else { "must start with a `---` line and" };
    Err(SkillError(format!("SKILL.md {fault} its frontmatter")))
}

/// A scalar's text as written, so that `version: 1.10` keeps its zero. Blank counts as absent.
fn scalar(node: Option<Node<'_>>, key: &str) -> Result<Option<String>, SkillError> {
    let Some(node) = node.filter(|node| !node.is_null()) else { return Ok(None) };
    if matches!(node.kind(), Kind::List | Kind::Map) {
        let line = node.source().text()[..node.span().range().start].matches('\n').count() + 1;
        return Err(at_line(line, &format!("`{key}` takes text, not {}", node.kind().describe())));
    }
    Ok(Some(node.text().to_owned()).filter(|text| !text.trim().is_empty()))
}

fn tags(node: Option<Node<'_>>) -> Result<Vec<String>, SkillError> {
    if let Some(list) = node.filter(|node| node.kind() == Kind::List) {
        return list.items().filter_map(|tag| scalar(Some(tag), "tags").transpose()).collect();
    }
    let line = scalar(node, "tags")?.unwrap_or_default();
    Ok(line.split(',').map(str::trim).filter(|tag| !tag.is_empty()).map(str::to_owned).collect())
}

fn at_line(line: usize, message: &str) -> SkillError {
    SkillError(format!("SKILL.md, line {line}: {message}"))
}

/// The `SKILL.md` that a bare skill starts from. The id stands in for a missing name or description.
#[doc(hidden)]
pub fn scaffold(skill: &Skill) -> String {
    let given = |text: &Option<String>| text.clone().filter(|text| !text.trim().is_empty());
    let name = given(&skill.name).unwrap_or_else(|| skill.id.clone());
    let description = given(&skill.description).unwrap_or_else(|| name.clone());
    let mut text = format!("---\nname: {}\ndescription: {}\n", one_line(&name), one_line(&description));
    if let Some(version) = given(&skill.version) {
        text += &format!("version: {}\n", one_line(&version));
    }
    if let Some(license) = &skill.license {
        text += &format!("license: {}\n", one_line(license.as_str()));
    }
    if !skill.tags().is_empty() {
        text += "tags:\n";
        text.extend(skill.tags().iter().map(|tag| format!("  - {}\n", one_line(tag))));
    }
    text + "---\n\n# Instructions\n\nThe model reads this text when it loads the skill. Replace it with the steps to follow,\nthe tools to call and an example of a good answer.\n"
}

/// A YAML scalar on one line, so that no text can pass for the end of the frontmatter.
fn one_line(text: &str) -> String {
    let yaml = Value::from(text).to_yaml();
    if yaml.strip_suffix('\n') == Some(text) && text.chars().all(|c| matches!(c, ' '..='~')) {
        return text.to_owned();
    }
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        '\n' => "\\n".to_owned(),
        '\0'..='\x1f'
        | '\x7f'..='\u{9f}'
        | '\u{2028}'
        | '\u{2029}'
        | '\u{feff}'
        | '\u{fffe}'
        | '\u{ffff}' => {
            format!("\\u{:04x}", u32::from(character))
        }
        _ => character.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
