//! Answers given beforehand. A flag beats a variable, which beats the settings file.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use adl_codegen::starter::{Setting, Starter};
use adl_diagnostics::wording::{closest, code};
use adl_source::{Kind, Source};

use super::Args;
use crate::files;
use crate::outcome::Failure;
use crate::terminal::note;

pub(super) struct Sources<'a> {
    args: &'a Args,
    file: Option<(PathBuf, Source)>,
}

/// A value, and where it came from.
type Given = (String, String);

impl<'a> Sources<'a> {
    pub(super) fn new(args: &'a Args) -> Result<Self, Failure> {
        let at_home = || Some(env::home_dir()?.join(".adl.yaml")).filter(|path| path.is_file());
        let Some(path) = args.config.clone().or_else(at_home) else { return Ok(Self { args, file: None }) };
        let source = Source::parse(files::read(&path)?);
        if source.problems().iter().any(|problem| problem.rule == "empty-file") {
            return Ok(Self { args, file: None });
        }
        let root = source.document().map_err(|error| Failure::in_file(&path, error))?;
        if root.kind() != Kind::Map {
            return Err(Failure::in_file(&path, "expected lines such as `language: go`"));
        }
        let mut keys = Setting::ALL.iter().map(|setting| setting.flag()).chain(["path", "defaults"]);
        for (key, _) in root.entries().filter(|(key, _)| !keys.clone().any(|known| known == key.text())) {
            let advice = closest(key.text(), keys.clone()).map(|known| format!("; did you mean `{known}`?"));
            note(&format!(
                "warning: {}: {} is no setting{}",
                path.display(),
                code(key.text()),
                advice.unwrap_or_default()
            ));
        }
        let is_nested =
            |key: &&str| root.get(key).is_some_and(|node| matches!(node.kind(), Kind::List | Kind::Map));
        if let Some(key) = keys.find(is_nested) {
            return Err(Failure::in_file(&path, format!("`{key}` takes a single value")));
        }
        Ok(Self { args, file: Some((path, source)) })
    }

    pub(super) fn folder(&self) -> PathBuf {
        let stored = || self.stored("path").map(|(path, _)| path.into());
        self.args.path.clone().or_else(stored).unwrap_or_else(|| ".".into())
    }

    pub(super) fn takes_defaults(&self) -> Result<bool, Failure> {
        match self.stored("defaults").filter(|_| !self.args.defaults) {
            Some((value, origin)) => super::prompt::yes_or_no(&value)
                .ok_or_else(|| Failure::new(format!("{origin}: give `true` or `false`"))),
            None => Ok(self.args.defaults),
        }
    }

    pub(super) fn apply(&self, starter: &mut Starter) -> Result<(), Failure> {
        for &setting in Setting::ALL {
            if let Some((value, origin)) = self.typed(setting).or_else(|| self.stored(setting.flag())) {
                starter.set(setting, &value).map_err(|error| Failure::new(format!("{origin}: {error}")))?;
            }
        }
        Ok(())
    }

    pub(super) fn typed(&self, setting: Setting) -> Option<Given> {
        let flag =
            self.args.answers.get(setting).map(|value| (value.to_owned(), format!("--{}", setting.flag())));
        flag.or_else(|| {
            Some((self.args.project.clone().filter(|_| setting == Setting::Name)?, "NAME".to_owned()))
        })
    }

    fn stored(&self, key: &str) -> Option<Given> {
        let variable = format!("ADL_{}", key.to_uppercase().replace('-', "_"));
        if let Some(value) = env::var_os(&variable).filter(|value| !value.is_empty()) {
            return Some((value.to_string_lossy().into_owned(), variable));
        }
        let (path, source) = self.file.as_ref()?;
        let node = source.document().ok()?.get(key).filter(|node| !node.is_null())?;
        Some((node.text().to_owned(), format!("{}: `{key}`", path.display())))
    }
}

/// The name of the folder's git remote, or else its own.
pub(super) fn name_hint(folder: &Path) -> String {
    let remote = || {
        let mut git = Command::new("git");
        git.args(["config", "--local", "--get", "remote.origin.url"])
            .current_dir(folder)
            .stdin(Stdio::null());
        let url = String::from_utf8(git.output().ok()?.stdout).ok()?;
        let name = url.trim().trim_end_matches('/').rsplit(['/', ':']).next()?.trim_end_matches(".git");
        (!name.is_empty()).then(|| name.to_owned())
    };
    let own = || Some(files::resolve(folder).file_name()?.to_string_lossy().into_owned());
    remote().or_else(own).unwrap_or_default()
}
