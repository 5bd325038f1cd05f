//! The types of one tool's arguments.

use super::syntax::{Scope, comment};
use crate::arguments::{Field, Shape};

/// A module with `Arguments` and the types inside it.
pub(super) fn module(name: &str, fields: &[Field]) -> String {
    let mut types = Types { names: Scope::new(&["Option", "String", "Vec"]), items: Vec::new() };
    types.structure("Arguments", fields);
    types.items.reverse();
    format!("\npub mod {name} {{\n{}}}\n", types.items.join("\n"))
}

struct Types {
    names: Scope,
    items: Vec<String>,
}

impl Types {
    fn of(&mut self, hint: &str, shape: &Shape) -> String {
        match shape {
            Shape::Text => "String".to_owned(),
            Shape::Integer => "i64".to_owned(),
            Shape::Number => "f64".to_owned(),
            Shape::Bool => "bool".to_owned(),
            Shape::Any => "serde_json::Value".to_owned(),
            Shape::List(item) => format!("Vec<{}>", self.of(hint, item)),
            Shape::Map(item) => format!("std::collections::BTreeMap<String, {}>", self.of(hint, item)),
            Shape::Object(fields) => self.structure(hint, fields),
            Shape::Choice(choices) => self.enumeration(hint, choices),
        }
    }

    fn structure(&mut self, hint: &str, fields: &[Field]) -> String {
        let name = self.names.pascal(hint);
        let mut members = Scope::new(&[]);
        let mut body = String::new();
        for field in fields {
            let member = members.snake(&field.name);
            let mut kind = self.of(&field.name, &field.shape);
            body += &comment(&field.description, "        ");
            if member != field.name {
                body += &format!("        #[serde(rename = {:?})]\n", field.name);
            }
            if !field.required {
                body += "        #[serde(skip_serializing_if = \"Option::is_none\")]\n";
                kind = format!("Option<{kind}>");
            }
            body += &format!("        pub {member}: {kind},\n");
        }
        self.item("", "struct", &name, &body);
        name
    }

    fn enumeration(&mut self, hint: &str, choices: &[String]) -> String {
        let name = self.names.pascal(hint);
        let mut variants = Scope::new(&[]);
        let mut body = String::new();
        for (_, choice) in choices.iter().enumerate().filter(|(at, choice)| !choices[..*at].contains(choice))
        {
            body += &format!("        #[serde(rename = {choice:?})]\n        {},\n", variants.pascal(choice));
        }
        self.item("Copy, Eq, ", "enum", &name, &body);
        name
    }

    fn item(&mut self, traits: &str, keyword: &str, name: &str, body: &str) {
        let derive =
            format!("#[derive(Clone, Debug, {traits}PartialEq, serde::Deserialize, serde::Serialize)]");
        self.items.push(format!("    {derive}\n    pub {keyword} {name} {{\n{body}    }}\n"));
    }
}
