//! Choosing the parser for a text.

use crate::builder::{Builder, Duplicate, Fatal};
use crate::rules::SYNTAX;
use crate::tree::Tree;
use crate::{Syntax, json, yaml};

pub(crate) struct Parsed {
    pub(crate) tree: Tree,
    pub(crate) duplicates: Vec<Duplicate>,
    pub(crate) syntax: Syntax,
    pub(crate) fatal: Option<Fatal>,
}

impl Parsed {
    pub(crate) fn new(text: &str, syntax: Syntax) -> Self {
        let mut builder = Builder::new(text);
        let outcome = match syntax {
            Syntax::Yaml => yaml::parse(text, &mut builder),
            Syntax::Json => json::parse(text, false, &mut builder),
            Syntax::JsonWithComments => json::parse(text, true, &mut builder),
        };
        let (tree, duplicates) = builder.finish();
        Self { tree, duplicates, syntax, fatal: outcome.err() }
    }

    fn ordinary_yaml(text: &str) -> Option<Self> {
        let mut builder = Builder::new(text);
        yaml::fast::parse(text, &mut builder)?;
        let (tree, duplicates) = builder.finish();
        Some(Self { tree, duplicates, syntax: Syntax::Yaml, fatal: None })
    }

    /// JSON gets its own reader: it is faster, and its errors suit a file that was meant as JSON.
    pub(crate) fn yaml_or_json(text: &str) -> Self {
        let Some(first_member) = text.trim_start().strip_prefix(['{', '[']).map(str::trim_start) else {
            return Self::ordinary_yaml(text).unwrap_or_else(|| Self::new(text, Syntax::Yaml));
        };
        let json = Self::new(text, Syntax::Json);
        // YAML would take a `//` comment for part of a key.
        let Some(fault) = json
            .fatal
            .as_ref()
            .filter(|fault| fault.rule == SYNTAX.id() && fault.message != json::COMMENT_MESSAGE)
        else {
            return json;
        };
        let json = Self {
            tree: Tree::default(),
            duplicates: Vec::new(),
            syntax: Syntax::Json,
            fatal: Some(fault.clone()),
        };
        let yaml = Self::new(text, Syntax::Yaml);
        let meant_as_json = first_member.starts_with(['"', '“']);
        let yaml_is_malformed = yaml.fatal.as_ref().is_some_and(|fault| fault.rule == SYNTAX.id());
        if meant_as_json && (yaml_is_malformed || first_member.starts_with('“')) { json } else { yaml }
    }
}

/// Reads `text` by the fast path and by the full parser, and says whether the fast path took it.
///
/// # Errors
/// How the two differ, in anything.
#[cfg(feature = "differential")]
#[doc(hidden)]
pub fn compare_parsers(text: &str) -> Result<bool, String> {
    let Some(fast) = Parsed::ordinary_yaml(text) else { return Ok(false) };
    let full = Parsed::new(text, Syntax::Yaml);
    match (&full.fatal, fast.tree.nodes.iter().zip(&full.tree.nodes).find(|(fast, full)| fast != full)) {
        (Some(fault), _) => Err(format!("only the full parser refuses it: {}", fault.message)),
        _ if (&fast.tree, &fast.duplicates) == (&full.tree, &full.duplicates) => Ok(true),
        (None, nodes) => Err(format!(
            "fast and full: {nodes:?}, {:?}",
            [fast.tree.unescaped.as_str(), &full.tree.unescaped]
        )),
    }
}
