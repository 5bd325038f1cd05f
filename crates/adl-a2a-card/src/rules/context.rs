//! A card as the rules see it: each part of it with the type that it should have.

use adl_diagnostics::Diagnostic;
use adl_source::{Kind, Node, Value};

use crate::AgentCard;
use crate::layout::{Described, Field, Message, Type};
use crate::legacy::security::wrapper_of;

pub(crate) struct Context<'a> {
    pub(super) root: Node<'a>,
    /// The same card, for the functions that the migration shares.
    pub(super) value: Value,
    pub(super) objects: Vec<Object<'a>>,
    pub(super) values: Vec<Typed<'a>>,
    pub(crate) findings: Vec<Diagnostic>,
}

/// A mapping that stands for a message.
#[derive(Clone, Copy)]
pub(super) struct Object<'a> {
    pub(super) node: Node<'a>,
    pub(super) message: &'static Message,
    /// Whether it is, or is part of, a security scheme in the old shape.
    pub(super) is_old: bool,
}

impl Object<'_> {
    pub(super) fn is<T: Described>(&self) -> bool {
        matches!(T::TYPE, Type::Message(message) if message.name == self.message.name)
    }
}

/// A field's value, or an item or member of that.
#[derive(Clone, Copy)]
pub(super) struct Typed<'a> {
    pub(super) node: Node<'a>,
    pub(super) kind: Type,
    pub(super) field: &'static Field,
}

impl<'a> Context<'a> {
    pub(crate) fn new(root: Node<'a>) -> Self {
        let mut cx = Self {
            root,
            value: root.to_value(),
            objects: Vec::new(),
            values: Vec::new(),
            findings: Vec::new(),
        };
        cx.enter(root, AgentCard::MESSAGE, false);
        cx
    }

    fn enter(&mut self, node: Node<'a>, message: &'static Message, is_old: bool) {
        let has_own_shape = node.entries().any(|(key, _)| message.field(key.text()).is_some());
        let old_scheme = node
            .get("type")
            .and_then(|kind| wrapper_of(kind.text()))
            .filter(|_| message.name == "SecurityScheme");
        if let (Some((_, content)), false) = (old_scheme, has_own_shape) {
            return self.enter(node, content, true);
        }
        self.objects.push(Object { node, message, is_old });
        for (key, value) in node.entries().filter(|(_, value)| !value.is_null()) {
            if let Some(field) =
                message.field(if is_old && key.text() == "in" { "location" } else { key.text() })
            {
                self.descend(Typed { node: value, kind: field.kind, field }, is_old);
            }
        }
    }

    fn descend(&mut self, typed: Typed<'a>, is_old: bool) {
        self.values.push(typed);
        let Typed { node, kind, field } = typed;
        match kind {
            Type::List(&kind) => {
                node.items().for_each(|node| self.descend(Typed { node, kind, field }, is_old))
            }
            Type::Map(&kind) => {
                node.entries().for_each(|(_, node)| self.descend(Typed { node, kind, field }, is_old))
            }
            Type::Message(message) if node.kind() == Kind::Map => self.enter(node, message, is_old),
            _ => {}
        }
    }

    pub(super) fn report(&mut self, finding: Diagnostic) {
        self.findings.push(finding);
    }

    /// The mappings that stand for a `T`.
    pub(super) fn all<T: Described>(&self) -> Vec<Node<'a>> {
        self.objects.iter().filter(|object| object.is::<T>()).map(|object| object.node).collect()
    }

    /// The strings in the fields whose names `wanted` takes, unless they are blank.
    pub(super) fn texts(&self, wanted: impl Fn(&str) -> bool) -> Vec<Node<'a>> {
        let strings =
            self.values.iter().filter(|typed| matches!(typed.kind, Type::Text) && wanted(typed.field.name));
        strings
            .map(|typed| typed.node)
            .filter(|node| node.as_str().is_some_and(|text| !text.trim().is_empty()))
            .collect()
    }

    /// Whether the card has the endpoint fields of both generations.
    pub(super) fn is_dual(&self) -> bool {
        member(self.root, "url").is_some()
            && member(self.root, "supportedInterfaces").is_some_and(|listed| listed.items().len() > 0)
    }
}

/// The member `name`, under its JSON or its proto name. `null` means absent.
pub(super) fn member<'a>(object: Node<'a>, name: &str) -> Option<Node<'a>> {
    let proto_name = || {
        name.chars()
            .flat_map(|c| c.is_ascii_uppercase().then_some('_').into_iter().chain([c.to_ascii_lowercase()]))
            .collect::<String>()
    };
    object.get(name).or_else(|| object.get(&proto_name())).filter(|value| !value.is_null())
}

pub(super) fn has_content(node: Node<'_>) -> bool {
    !node.text().trim().is_empty() || node.items().len() + node.entries().len() > 0
}
