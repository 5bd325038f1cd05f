//! A struct for each tool's arguments, in a package of their own so that no user's name collides.

use super::syntax::{Scope, exported, one_line, quoted};
use crate::arguments::{Field, Shape};
use crate::names::Names;

/// Renders the package from each tool's type name and fields.
pub(super) fn render(names: &Names, tools: &[(&str, &[Field])]) -> String {
    let mut package = Package { names, scope: Scope::default(), types: Vec::new() };
    for (name, _) in tools {
        package.scope.unique(name);
    }
    for (name, fields) in tools {
        package.declare(name, fields);
    }
    let head = "// Package arguments has a type for each tool's schema.\npackage arguments\n";
    format!("{head}{}", package.types.concat())
}

struct Package<'a> {
    names: &'a Names,
    scope: Scope,
    types: Vec<String>,
}

impl Package<'_> {
    fn declare(&mut self, name: &str, fields: &[Field]) {
        let (position, mut scope) = (self.types.len(), Scope::default());
        // Blank lines between the fields leave gofmt nothing to align.
        let fields: Vec<_> = fields.iter().map(|field| self.field(name, field, &mut scope)).collect();
        let body = if fields.is_empty() { "{}".to_owned() } else { format!(" {{\n{}}}", fields.join("\n")) };
        self.types.insert(
            position,
            format!("\n// {name} follows the manifest's schema.\ntype {name} struct{body}\n"),
        );
    }

    fn field(&mut self, owner: &str, field: &Field, scope: &mut Scope) -> String {
        if !fits_in_tag(&field.name) {
            let key = one_line(&quoted(&field.name));
            return format!("\t// Read {key} from the map: no struct tag can name it.\n");
        }
        let name = scope.unique(&exported(self.names, &field.name));
        let kind = self.kind(&format!("{owner}{name}"), &field.shape);
        let has_nil = matches!(field.shape, Shape::List(_) | Shape::Map(_) | Shape::Any);
        let star = if field.required || has_nil { "" } else { "*" };
        let option = if field.required { "" } else { ",omitempty" };
        let mut about = one_line(&field.description);
        if let Shape::Choice(choices) = &field.shape {
            let choices: Vec<_> = choices.iter().map(|choice| quoted(choice)).collect();
            about = one_line(&format!("{about} (one of {})", choices.join(", ")));
        }
        let comment = if about.is_empty() { about } else { format!("\t// {name}: {about}\n") };
        format!("{comment}\t{name} {star}{kind} `json:\"{}{option}\"`\n", field.name)
    }

    fn kind(&mut self, name: &str, shape: &Shape) -> String {
        match shape {
            Shape::Text | Shape::Choice(_) => "string".to_owned(),
            Shape::Integer => "int64".to_owned(),
            Shape::Number => "float64".to_owned(),
            Shape::Bool => "bool".to_owned(),
            Shape::Any => "any".to_owned(),
            Shape::List(item) => format!("[]{}", self.kind(name, item)),
            Shape::Map(item) => format!("map[string]{}", self.kind(name, item)),
            Shape::Object(fields) => {
                let name = self.scope.unique(name);
                self.declare(&name, fields);
                name
            }
        }
    }
}

/// Whether both `encoding/json` and `go vet` take this as a name in a tag.
fn fits_in_tag(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "!#$%&()*+-./:;<=>?@[]^_{|}~".contains(c);
    !name.is_empty() && name != "-" && name.chars().all(is_allowed)
}
