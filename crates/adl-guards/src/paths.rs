//! Paths, which neither `..` nor a symbolic link takes out of their roots.

use std::io::{Error, Result};
use std::path::{Component, Path, PathBuf};

const MAX_LINKS: u32 = 40;

/// Where `path` really leads, provided that is inside one of the roots.
///
/// A relative path or root starts at `base`, which is absolute.
pub fn confine(path: &Path, roots: &[String], base: &Path) -> Result<PathBuf> {
    let real = |path: &Path| {
        let (mut real, mut links) = (PathBuf::new(), 0);
        follow(&mut real, &base.join(path), &mut links).map(|()| real)
    };
    let target = real(path)?;
    let holds = |root: &String| {
        !root.is_empty() && real(Path::new(root)).is_ok_and(|root| target.starts_with(root))
    };
    if !roots.iter().any(holds) {
        return Err(Error::other(format!(
            "{} is outside the allowed roots",
            path.display()
        )));
    }
    Ok(target)
}

/// Unlike `canonicalize`, this also resolves dangling links and files that do not exist yet.
fn follow(real: &mut PathBuf, path: &Path, links: &mut u32) -> Result<()> {
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(real.pop()),
            _ => {
                real.push(component);
                if let Ok(target) = real.read_link() {
                    *links += 1;
                    if *links > MAX_LINKS {
                        return Err(Error::other("too many symbolic links"));
                    }
                    real.pop();
                    follow(real, &target, links)?;
                }
            }
        }
    }
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn no_path_leaves_its_root() {
        let base = std::env::temp_dir().join(format!("roots-{}", std::process::id()));
        let root = base.join("data");
        std::fs::create_dir_all(&root).unwrap();
        symlink(&base, root.join("up")).unwrap();
        symlink("../missing", root.join("dangling")).unwrap();
        symlink("cycle", root.join("cycle")).unwrap();
        let roots = [root.display().to_string()];

        for inside in ["new/file", "new/../file", "up/data/file"] {
            assert!(
                confine(&root.join(inside), &roots, &base).is_ok(),
                "{inside}"
            );
        }
        for outside in [
            "../file",
            "../data2/file",
            "up/file",
            "new/../up/file",
            "dangling",
            "cycle",
        ] {
            assert!(
                confine(&root.join(outside), &roots, &base).is_err(),
                "{outside}"
            );
        }
        assert!(confine(&root.join("file"), &[], &base).is_err());
        std::fs::remove_dir_all(base).unwrap();
    }
}
