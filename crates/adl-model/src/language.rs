//! `spec.language`: the toolchain of the generated project.

use crate::dependency::parse_all;
use crate::support::{items, object};
use crate::{Dependency, DependencyError};

object! {
    /// The language to generate. Set exactly one.
    #[schema(extend("minProperties" = 1))]
    pub struct Language {
        /// Generate a Go module.
        pub go: Option<Go>,
        /// Generate a TypeScript package for Node.js.
        pub typescript: Option<TypeScript>,
        /// Generate a Rust crate.
        pub rust: Option<Rust>,
    }
}

impl From<Go> for Language {
    fn from(go: Go) -> Self {
        Self { go: Some(go), ..Self::default() }
    }
}

impl From<TypeScript> for Language {
    fn from(typescript: TypeScript) -> Self {
        Self { typescript: Some(typescript), ..Self::default() }
    }
}

impl From<Rust> for Language {
    fn from(rust: Rust) -> Self {
        Self { rust: Some(rust), ..Self::default() }
    }
}

object! {
    /// A Go project.
    pub struct Go {
        /// The module path for `go.mod`.
        pub module: String,
        /// The Go version. Quote it, or YAML reads `1.26` as a number.
        pub version: String,
        /// More modules to depend on.
        pub vendor: Option<Vendor>,
    }
}

object! {
    /// A TypeScript project.
    pub struct TypeScript {
        /// The name for `package.json`.
        pub package_name: String as "packageName",
        /// The Node.js version. Quote it, or YAML reads `24` as a number.
        pub node_version: String as "nodeVersion",
        /// More npm packages to depend on.
        pub vendor: Option<Vendor>,
    }
}

object! {
    /// A Rust project.
    pub struct Rust {
        /// The name for `Cargo.toml`.
        pub package_name: String as "packageName",
        /// The version of the Rust toolchain. The crate's own is `metadata.version`.
        pub version: String,
        /// The Rust edition. Quote it, or YAML reads `2024` as a number.
        pub edition: String,
        /// Cargo features to turn on in the agent library, such as `redis`.
        pub features: Option<Vec<String>>,
        /// More crates to depend on.
        pub vendor: Option<Vendor>,
    }
}

impl Rust {
    /// The features, if any.
    pub fn features(&self) -> &[String] {
        items(&self.features)
    }
}

object! {
    /// Dependencies of your own code, beyond those that every generated project has.
    #[schema(deny_unknown_fields)]
    pub struct Vendor {
        /// What the agent needs to run, each as `<package>@<version>`.
        #[schema(inner(pattern(crate::dependency::PATTERN)))]
        pub deps: Option<Vec<String>>,
        /// What only tests and tooling need, each as `<package>@<version>`.
        #[schema(inner(pattern(crate::dependency::PATTERN)))]
        pub devdeps: Option<Vec<String>>,
    }
}

impl Vendor {
    /// The run-time dependencies, parsed.
    pub fn deps(&self) -> Result<Vec<Dependency>, DependencyError> {
        parse_all(&self.deps)
    }

    /// The development dependencies, parsed.
    pub fn devdeps(&self) -> Result<Vec<Dependency>, DependencyError> {
        parse_all(&self.devdeps)
    }
}
