//! The skills of an ADL manifest: `SKILL.md` files, and the lock file that pins fetched ones.
//!
//! The feature `fetch` adds `Fetcher`, which gets skills from a registry or GitHub and caches them.
//!
//! ```
//! use adl_skills::SkillFile;
//!
//! let skill = SkillFile::parse("---\nname: tides\ndescription: Reads tide tables\n---\nStart here.\n")?;
//! assert_eq!(skill.name, "tides");
//! assert_eq!(skill.body, "Start here.\n");
//! # Ok::<(), adl_skills::SkillError>(())
//! ```

#[cfg(feature = "fetch")]
mod fetch;
mod fetched;
mod lock;
mod skill_file;

#[cfg(feature = "fetch")]
pub use fetch::{FetchError, Fetcher};
pub use fetched::{Fetched, File};
pub use lock::{LOCK_FILE, Lock, LockError};
pub use skill_file::{SkillError, SkillFile, scaffold};
