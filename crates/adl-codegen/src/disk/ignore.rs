//! `.adl-ignore`. It looks like `.gitignore`, and has the Go `adl-cli`'s own rules.

use std::path::Path;

use adl_diagnostics::wording::code;
use globset::GlobBuilder;

use super::DiskError;

pub(super) struct IgnoreList(Vec<String>);

impl IgnoreList {
    pub(super) fn load(root: &Path) -> Result<Self, DiskError> {
        let mut lines = Vec::new();
        for name in [".adl-ignore", ".a2a-ignore"] {
            let Some(bytes) = super::read(root, name)? else { continue };
            let text = adl_source::decode(&bytes).map_err(|error| DiskError::new(&root.join(name), error))?;
            let patterns = text
                .split(['\n', '\r'])
                .map(str::trim)
                .filter(|line| !line.is_empty() && !line.starts_with('#'));
            lines.extend(patterns.map(|line| line.replace('\\', "/")));
        }
        Ok(Self(lines))
    }

    /// Lines that mean more to git than they do here.
    pub(super) fn cautions(&self) -> Vec<String> {
        let misread = self.0.iter().filter(|line| line.starts_with('!') || line.contains(" #"));
        misread
            .map(|line| {
                format!(
                    ".adl-ignore has no `!` and no comments after a path, so {} is read as one path",
                    code(line)
                )
            })
            .collect()
    }

    pub(super) fn protects(&self, path: &str) -> bool {
        self.0.iter().any(|line| matches(line, path))
    }
}

fn matches(line: &str, path: &str) -> bool {
    let anchored = line.strip_prefix('/').or_else(|| line.strip_prefix("./"));
    let line = anchored.unwrap_or(line);
    if let Some(folder) =
        line.strip_suffix("/*").or(line.strip_suffix('/')).filter(|folder| !folder.contains('*'))
    {
        return path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'));
    }
    if line.contains('*') {
        let spellings = [line.to_owned(), line.replace("**", "*")];
        return spellings
            .iter()
            .filter_map(|glob| GlobBuilder::new(glob).literal_separator(true).build().ok())
            .any(|glob| glob.compile_matcher().is_match(path));
    }
    // Whole names only: `main.go` must not protect `domain.go`.
    let (path, names) = (format!("/{path}/"), format!("/{line}/"));
    if anchored.is_some() { path.starts_with(&names) } else { path.contains(&names) }
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn lines_mean_what_they_meant_to_the_go_cli() {
        for (line, path, expected) in [
            ("tools/", "tools/a.go", true),
            ("tools/", "src/tools/a.rs", false),
            ("*.go", "main.go", true),
            ("*.go", "tools/a.go", false),
            ("internal/*", "internal/a/a.go", true),
            ("tools/*_test.go", "tools/a_test.go", true),
            ("main.go", "cmd/main.go", true),
            ("main.go", "tools/domain.go", false),
            ("/README.md", "examples/a/README.md", false),
            ("examples", "examples/a/README.md", true),
        ] {
            assert_eq!(matches(line, path), expected, "{line} {path}");
        }
    }
}
