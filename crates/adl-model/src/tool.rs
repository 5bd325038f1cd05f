//! `spec.tools`, `spec.skills` and `spec.services`: what the model can use.

use crate::support::{items, object, open_enum};
use crate::{Builtin, License, Map};

object! {
    /// A function that the model may call. A built-in (`read`, `bash`, `write`, `edit`, `fetch`)
    /// is listed by its `id` alone; any other needs `name`, `description`, `tags` and `schema`.
    #[schema(deny_unknown_fields)]
    pub struct Tool {
        /// The tool's identifier, which also names its source file.
        #[schema(pattern("^[a-zA-Z_][a-zA-Z0-9_]*$"))]
        pub id: String,
        /// The name by which the model calls the tool.
        pub name: Option<String>,
        /// What the tool does. The model reads this to decide when to call it.
        pub description: Option<String>,
        /// Keywords for the tool.
        pub tags: Option<Vec<String>>,
        /// The tool's arguments, as a JSON Schema.
        #[schema(with = "Option<Map<serde_json::Value>>")]
        pub schema: Option<Map>,
        /// What the tool's constructor is given, in order: `logger`, `config`, `config.<section>`
        /// or a key of `spec.services`.
        #[schema(inner(pattern(r"^[a-zA-Z_][a-zA-Z0-9_]*(\.[a-zA-Z_][a-zA-Z0-9_]*)*$")))]
        pub inject: Option<Vec<String>>,
    }
}

impl Tool {
    /// The built-in that the id names, if it names one.
    pub fn builtin(&self) -> Option<Builtin> {
        Builtin::from_id(&self.id)
    }

    /// The tags, if any.
    pub fn tags(&self) -> &[String] {
        items(&self.tags)
    }

    /// What is injected, if anything.
    pub fn inject(&self) -> &[String] {
        items(&self.inject)
    }
}

impl From<Builtin> for Tool {
    fn from(builtin: Builtin) -> Self {
        Self::new(builtin.id())
    }
}

object! {
    /// Instructions in a `SKILL.md` file. The model always sees a skill's name and description,
    /// and opens the file with the `read` tool when it needs the rest.
    #[schema(deny_unknown_fields)]
    pub struct Skill {
        /// The skill's name in the registry, and the name of its folder.
        #[schema(pattern("^[a-zA-Z0-9_][a-zA-Z0-9_-]*$"))]
        pub id: String,
        /// The version to take from the registry; the latest if absent.
        pub version: Option<String>,
        /// A GitHub folder to fetch in place of the registry's skill: `NAME` or
        /// `OWNER/REPO/NAME`, either with an optional `@REF`, or the folder's URL.
        pub source: Option<String>,
        /// Whether to start an empty skill and fetch nothing. It needs `name` and `description`.
        pub bare: Option<bool>,
        /// The name to show, in place of the one in `SKILL.md`.
        pub name: Option<String>,
        /// When the skill is of use, in place of the description in `SKILL.md`.
        pub description: Option<String>,
        /// The terms the skill is published under: an SPDX id from the list, or `Proprietary`.
        pub license: Option<License>,
        /// Keywords for the skill on the Agent Card.
        pub tags: Option<Vec<String>>,
    }
}

impl Skill {
    /// Whether the skill is written in the project instead of fetched; false by default.
    pub fn bare(&self) -> bool {
        self.bare.unwrap_or(false)
    }

    /// The tags, if any.
    pub fn tags(&self) -> &[String] {
        items(&self.tags)
    }
}

object! {
    /// A component that is built once and handed to the tools that inject it.
    pub struct Service {
        /// The part that the service plays. It is for readers, and changes no generated code.
        pub kind: ServiceType as "type",
        /// What to call the generated interface.
        #[schema(pattern("^[a-zA-Z][a-zA-Z0-9_]*$"))]
        pub interface: String,
        /// What to call the function that builds the service.
        #[schema(pattern("^[a-zA-Z][a-zA-Z0-9_]*$"))]
        pub factory: String,
        /// What the service does.
        pub description: String,
    }
}

open_enum! {
    /// The part that a service plays.
    pub enum ServiceType {
        /// Business logic.
        Service = "service",
        /// Access to stored data.
        Repository = "repository",
        /// Access to another system.
        Client = "client",
        /// A layer around other calls.
        Middleware = "middleware",
    }
}
