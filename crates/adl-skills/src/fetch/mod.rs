//! Gets skills from the cache, the registry or GitHub, and holds them to their pins.

mod cache;
mod error;
mod origin;
mod remote;

use std::fmt;
use std::path::PathBuf;

use adl_diagnostics::Pointer;
use adl_model::{Manifest, Skill};

use self::cache::Cache;
use self::error::Fault;
pub use self::error::FetchError;
use self::origin::Origin;
use self::remote::Remote;
use crate::lock::Pin;
use crate::{Fetched, LOCK_FILE, Lock};

/// Fetches, caches and pins skills.
#[derive(Clone)]
pub struct Fetcher {
    remote: Remote,
    cache_folder: Option<PathBuf>,
    offline: bool,
    update: bool,
}

/// Leaves out the addresses and the token, which may be secret.
impl fmt::Debug for Fetcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fetcher")
            .field("offline", &self.offline)
            .field("update", &self.update)
            .finish_non_exhaustive()
    }
}

impl Fetcher {
    /// Reads `ADL_SKILLS_REGISTRY`, `ADL_GITHUB_API_URL`, `ADL_GITHUB_RAW_URL`, `GITHUB_TOKEN` and
    /// `ADL_CACHE_DIR` (by default `~/.adl`).
    pub fn from_env() -> Self {
        let mut fetcher = Self::from_variables(|name| std::env::var(name).ok());
        let folder = std::env::var_os("ADL_CACHE_DIR").filter(|folder| !folder.is_empty());
        fetcher.cache_folder = folder.map(PathBuf::from).or_else(|| Some(std::env::home_dir()?.join(".adl")));
        fetcher
    }

    /// Takes the variables of [`Self::from_env`] from `lookup`. Without `ADL_CACHE_DIR` there is no cache.
    pub fn from_variables(lookup: impl Fn(&str) -> Option<String>) -> Self {
        let lookup = |name: &str| lookup(name).filter(|value| !value.trim().is_empty());
        let cache_folder = lookup("ADL_CACHE_DIR").map(PathBuf::from);
        Self { remote: Remote::new(lookup), cache_folder, offline: false, update: false }
    }

    /// Whether to use the cache alone.
    #[must_use]
    pub fn offline(mut self, offline: bool) -> Self {
        self.offline = offline;
        self
    }

    /// Whether to drop the pins and take what each source holds now.
    #[must_use]
    pub fn update(mut self, update: bool) -> Self {
        self.update = update;
        self
    }

    /// The skills that are not bare, in the manifest's order, and the lock that pins just those.
    pub fn fetch_all(&self, manifest: &Manifest, lock: &Lock) -> Result<(Vec<Fetched>, Lock), FetchError> {
        let mut all = Vec::new();
        let mut new_lock = Lock::default();
        for (index, skill) in manifest.spec.skills().iter().enumerate().filter(|(_, skill)| !skill.bare()) {
            let (fetched, pin) = self.fetch(skill, lock).map_err(|fault| {
                let entry = Pointer::root().key("spec").key("skills").index(index);
                fault.of_skill(&skill.id, entry.key(if skill.source.is_some() { "source" } else { "id" }))
            })?;
            new_lock.pins.insert(skill.id.clone(), pin);
            all.push(fetched);
        }
        Ok((all, new_lock))
    }

    fn fetch(&self, skill: &Skill, lock: &Lock) -> Result<(Fetched, Pin), Fault> {
        let origin = Origin::of(skill)?;
        // The pin names no server, so that it holds for a mirror too.
        let source = origin.to_string();
        let pin = lock.pins.get(&skill.id).filter(|pin| !self.update && pin.source == source);
        let pinned = pin.map(|pin| pin.sha256.as_str());
        let cache = Cache::new(self.cache_folder.as_deref(), &self.remote.cache_key(&origin)?);
        let wanted = pinned.map(str::to_owned).or_else(|| cache.newest().filter(|_| self.offline));
        if let Some((files, sha256)) = wanted.and_then(|digest| Some((cache.load(&digest)?, digest))) {
            return Ok((Fetched::new(&skill.id, files)?, Pin { source, sha256 }));
        }
        if self.offline {
            let what = if pinned.is_some() { "the pinned content of " } else { "" };
            return Err(Fault::new(format!("the cache lacks {what}{source}"))
                .with_help("run once without `--offline` to fill the cache"));
        }
        let fetched = Fetched::new(&skill.id, self.remote.download(&origin)?)?;
        let archive = cache::pack(&fetched.files);
        let sha256 = cache::digest(&archive);
        if pinned.is_some_and(|pinned| pinned != sha256) {
            return Err(Fault::new(format!("{source} has changed since {LOCK_FILE} pinned it"))
                .with_help("run `adl generate --update-skills` to take the new content, and review it"));
        }
        // A read-only home must not stop a run that has what it needs.
        let _ = cache.store(&sha256, &archive);
        Ok((fetched, Pin { source, sha256 }))
    }
}
