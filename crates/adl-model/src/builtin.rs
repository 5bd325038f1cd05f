//! The built-in tools, and their settings under `spec.config.tools`.

use std::fmt;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::support::{items, object};
use crate::{Integer, Spec, Value};

const SECTION: &str = "tools";

/// A tool that the generator supplies. It is listed by id, and refuses calls until enabled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Builtin {
    /// Reads a text file.
    Read,
    /// Runs a shell command.
    Bash,
    /// Creates or replaces a file.
    Write,
    /// Replaces one piece of text in a file.
    Edit,
    /// Requests a URL.
    Fetch,
}

impl Builtin {
    /// Every built-in tool.
    pub const ALL: [Self; 5] = [Self::Read, Self::Bash, Self::Write, Self::Edit, Self::Fetch];

    /// The built-in with exactly this id.
    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tool| tool.id() == id)
    }

    /// The id under `spec.tools` and `spec.config.tools`.
    pub fn id(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Bash => "bash",
            Self::Write => "write",
            Self::Edit => "edit",
            Self::Fetch => "fetch",
        }
    }

    /// The keys that the tool's settings may have.
    pub fn config_keys(self) -> &'static [&'static str] {
        match self {
            Self::Read => ReadConfig::KEYS,
            Self::Bash => BashConfig::KEYS,
            Self::Write => WriteConfig::KEYS,
            Self::Edit => EditConfig::KEYS,
            Self::Fetch => FetchConfig::KEYS,
        }
    }
}

impl fmt::Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

/// The settings of one built-in tool. Only this crate's five types implement it.
pub trait BuiltinConfig: Default + Serialize + DeserializeOwned + sealed::Sealed {
    /// The tool that they configure.
    const TOOL: Builtin;
}

mod sealed {
    pub trait Sealed {}
}

/// A built-in tool's settings hold a value of the wrong type.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{pointer}: {message}")]
#[non_exhaustive]
pub struct BuiltinConfigError {
    /// The JSON Pointer of the value, from the manifest's root.
    pub pointer: String,
    /// What is wrong with it.
    pub message: String,
}

impl Spec {
    /// The settings of a built-in tool, listed or not. A block or key that is null is absent.
    ///
    /// ```
    /// # use adl_model::*;
    /// # let go = Go::new("example.com/tides", "1.26");
    /// # let mut spec = Spec::new(Capabilities::new(true, false), Server::new(8080), go);
    /// let mut read: ReadConfig = spec.builtin_config()?;
    /// assert_eq!((read.enabled(), read.max_lines()), (false, 2000));
    ///
    /// read.enabled = Some(true);
    /// spec.set_builtin_config(&read);
    /// assert!(spec.builtin_config::<ReadConfig>()?.enabled());
    /// # Ok::<(), BuiltinConfigError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a value has the wrong type, which the schema allows: to it, `spec.config` is free-form.
    pub fn builtin_config<T: BuiltinConfig>(&self) -> Result<T, BuiltinConfigError> {
        let id = T::TOOL.id();
        let mut block = match self.config_section(SECTION).and_then(|tools| tools.get(id)) {
            None | Some(Value::Null) => return Ok(T::default()),
            Some(block) => block.clone(),
        };
        if let Value::Object(entries) = &mut block {
            entries.retain(|_, value| !value.is_null());
        }
        block.to_type().map_err(|error| BuiltinConfigError {
            pointer: format!("/spec/config/{SECTION}/{id}{}", error.pointer()),
            message: error.message().to_owned(),
        })
    }

    /// Replaces the settings of a built-in tool. It does not list the tool under `tools`.
    pub fn set_builtin_config<T: BuiltinConfig>(&mut self, config: &T) {
        let block = Value::from_serialize(config).expect("settings have string keys and finite numbers");
        let sections = self.config.get_or_insert_default();
        let tools = sections.entry(SECTION.to_owned()).or_default();
        tools.insert(T::TOOL.id().to_owned(), block);
    }
}

object! {
    /// The settings of the `read` tool.
    pub struct ReadConfig {
        /// Whether the tool accepts calls.
        pub enabled: Option<bool>,
        /// The lines returned when a call names no limit.
        pub max_lines: Option<Integer>,
        /// The folders whose files may be read. Skills need `.agents/skills` among them.
        pub allowed_roots: Option<Vec<String>>,
    }
}

object! {
    /// The settings of the `bash` tool.
    pub struct BashConfig {
        /// Whether the tool accepts calls.
        pub enabled: Option<bool>,
        /// The commands that may run, alone or followed by arguments.
        pub whitelist: Option<Vec<String>>,
        /// The seconds that a command may take.
        pub timeout_seconds: Option<Integer>,
        /// The folder in which commands start.
        pub working_dir: Option<String>,
    }
}

object! {
    /// The settings of the `write` tool.
    pub struct WriteConfig {
        /// Whether the tool accepts calls.
        pub enabled: Option<bool>,
        /// The folders in which files may be written.
        pub allowed_roots: Option<Vec<String>>,
    }
}

object! {
    /// The settings of the `edit` tool.
    pub struct EditConfig {
        /// Whether the tool accepts calls.
        pub enabled: Option<bool>,
        /// The folders whose files may be changed.
        pub allowed_roots: Option<Vec<String>>,
    }
}

object! {
    /// The settings of the `fetch` tool.
    pub struct FetchConfig {
        /// Whether the tool accepts calls.
        pub enabled: Option<bool>,
        /// The hosts that may be requested. `.example.com` covers that domain and all below it.
        pub allowed_domains: Option<Vec<String>>,
        /// The size at which a response is cut off.
        pub max_bytes: Option<Integer>,
        /// The seconds that a request may take.
        pub timeout_seconds: Option<Integer>,
        /// The folder for downloads; the system's temporary folder if absent.
        pub download_dir: Option<String>,
        /// Whether a response may be saved as a file.
        pub allow_downloads: Option<bool>,
        /// Whether loopback, private and link-local addresses may be requested.
        #[added("v0.26.0")]
        pub allow_internal: Option<bool>,
    }
}

macro_rules! builtin_config {
    ($($config:ident: $tool:ident, $list:ident;)*) => {$(
        impl sealed::Sealed for $config {}

        impl BuiltinConfig for $config {
            const TOOL: Builtin = Builtin::$tool;
        }

        impl $config {
            /// Whether the tool accepts calls; false by default.
            pub fn enabled(&self) -> bool {
                self.enabled.unwrap_or(false)
            }

            /// The entries of the tool's allow-list, if any.
            pub fn $list(&self) -> &[String] {
                items(&self.$list)
            }
        }
    )*};
}

builtin_config! {
    ReadConfig: Read, allowed_roots;
    BashConfig: Bash, whitelist;
    WriteConfig: Write, allowed_roots;
    EditConfig: Edit, allowed_roots;
    FetchConfig: Fetch, allowed_domains;
}

impl ReadConfig {
    /// The line limit; 2000 unless set above zero.
    pub fn max_lines(&self) -> u64 {
        positive(&self.max_lines).unwrap_or(2000)
    }
}

impl BashConfig {
    /// The time limit; 30 seconds unless set above zero.
    pub fn timeout(&self) -> Duration {
        Duration::from_secs(positive(&self.timeout_seconds).unwrap_or(30))
    }
}

impl FetchConfig {
    /// The size limit; 10 MiB unless set above zero.
    pub fn max_bytes(&self) -> u64 {
        positive(&self.max_bytes).unwrap_or(10 * 1024 * 1024)
    }

    /// The time limit; 30 seconds unless set above zero.
    pub fn timeout(&self) -> Duration {
        Duration::from_secs(positive(&self.timeout_seconds).unwrap_or(30))
    }

    /// Whether downloads are allowed; false by default.
    pub fn allow_downloads(&self) -> bool {
        self.allow_downloads.unwrap_or(false)
    }

    /// Whether internal addresses are allowed; false by default.
    pub fn allow_internal(&self) -> bool {
        self.allow_internal.unwrap_or(false)
    }
}

fn positive(number: &Option<Integer>) -> Option<u64> {
    let number = number.as_ref()?.get();
    (number > 0).then_some(number.unsigned_abs())
}
