//! Where a manifest says that a skill comes from.

use std::fmt;

use adl_diagnostics::wording::code;
use adl_model::Skill;

use super::error::Fault;

pub(super) enum Origin<'a> {
    Registry { id: &'a str, version: Option<&'a str> },
    GitHub(Folder<'a>),
}

pub(super) struct Folder<'a> {
    pub(super) owner: &'a str,
    pub(super) repository: &'a str,
    pub(super) reference: &'a str,
    pub(super) path: String,
}

impl<'a> Origin<'a> {
    pub(super) fn of(skill: &'a Skill) -> Result<Self, Fault> {
        if let Some(source) = skill.source.as_deref().filter(|source| !source.is_empty()) {
            return Folder::parse(source).map(Self::GitHub).ok_or_else(|| {
                Fault::new(format!("{} is no skill source", code(source))).with_help(
                    "write `NAME[@REF]`, `OWNER/REPO/NAME[@REF]` or `https://github.com/OWNER/REPO/tree/REF/PATH`",
                )
            });
        }
        let version = skill.version.as_deref().filter(|version| !version.is_empty());
        match version.into_iter().chain([skill.id.as_str()]).find(|part| !is_segment(part)) {
            Some(part) => Err(Fault::new(format!("{} names nothing in a registry", code(part)))),
            None => Ok(Self::Registry { id: &skill.id, version }),
        }
    }
}

impl<'a> Folder<'a> {
    fn parse(source: &'a str) -> Option<Self> {
        let (owner, repository, reference, path) = match source.strip_prefix("https://github.com/") {
            Some(rest) => match rest.trim_end_matches('/').splitn(5, '/').collect::<Vec<_>>()[..] {
                [owner, repository, "tree", reference, path] => {
                    let path = percent_encoding::percent_decode_str(path).decode_utf8().ok()?;
                    (owner, repository, reference, path.into_owned())
                }
                _ => return None,
            },
            None => {
                let (path, reference) = source.rsplit_once('@').unwrap_or((source, "main"));
                match path.split('/').collect::<Vec<_>>()[..] {
                    [name] => ("inference-gateway", "skills", reference, format!("skills/{name}")),
                    [owner, repository, name] => (owner, repository, reference, format!("skills/{name}")),
                    _ => return None,
                }
            }
        };
        let is_sound = [owner, repository, reference].into_iter().chain(path.split('/')).all(is_segment);
        is_sound.then_some(Self { owner, repository, reference, path })
    }
}

fn is_segment(text: &str) -> bool {
    !matches!(text, "" | "." | "..") && !text.contains(|c: char| c.is_control() || "/\\:".contains(c))
}

/// One spelling for all the ways to write a source.
impl fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Registry { id, version: None } => write!(f, "registry:{id}"),
            Self::Registry { id, version: Some(version) } => write!(f, "registry:{id}@{version}"),
            Self::GitHub(Folder { owner, repository, reference, path }) => {
                write!(f, "https://github.com/{owner}/{repository}/tree/{reference}/{path}")
            }
        }
    }
}
