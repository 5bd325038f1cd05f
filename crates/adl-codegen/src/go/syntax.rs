//! Go's rules for names, and the few layouts that gofmt insists on.

use std::collections::BTreeSet;

use adl_diagnostics::{Diagnostic, Pointer};
use adl_source::Value;

use crate::names::Names;
use crate::output::Output;
use crate::rules;

const KEYWORDS: &str = "break case chan const continue default defer else fallthrough for func go \
    goto if import interface map package range return select struct switch type var";

/// File name endings that make the Go tool leave a file out of some builds.
const CONSTRAINTS: &str = "test aix android darwin dragonfly freebsd hurd illumos ios js linux nacl \
    netbsd openbsd plan9 solaris wasip1 windows zos 386 amd64 amd64p32 arm armbe arm64 arm64be \
    loong64 mips mipsle mips64 mips64le mips64p32 mips64p32le ppc ppc64 ppc64le riscv riscv64 s390 \
    s390x sparc sparc64 wasm";

pub(super) fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|each| each == word)
}

pub(super) fn is_keyword(word: &str) -> bool {
    is_among(word, KEYWORDS)
}

pub(super) fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Whether the go command would look for `path` in its standard library, or reads it as a pattern.
pub(super) fn is_reserved_path(path: &str) -> bool {
    const ROOTS: &str = "C all archive bufio builtin bytes cmd cmp compress container context crypto database \
        debug embed encoding errors expvar flag fmt go hash html image index internal io iter log main maps math \
        mime net os path plugin reflect regexp runtime slices sort std strconv strings structs sync syscall \
        testing text time tool toolchain unicode unique unsafe vendor weak work";
    is_among(path.split('/').next().unwrap_or(path), ROOTS)
}

pub(super) fn is_module_path(path: &str) -> bool {
    !path.starts_with('-')
        && path.split('/').all(|part| {
            !part.is_empty()
                && !part.starts_with('.')
                && !part.ends_with('.')
                && part.chars().all(|c| is_word_character(c) || "-.~".contains(c))
        })
}

/// Keeps ASCII letters and digits, and turns everything else into `_`.
pub(super) fn underscored(text: &str) -> String {
    text.replace(|c| !is_word_character(c), "_")
}

/// The Pascal form, made into an exported identifier if it is not one.
pub(super) fn exported(names: &Names, text: &str) -> String {
    let mut name = names.pascal(text);
    if !name.chars().all(is_word_character) {
        name = names.pascal(&underscored(text));
    }
    if name.starts_with(|c: char| c.is_ascii_uppercase()) { name } else { format!("X{name}") }
}

/// A file name, without `.go`, that every build includes.
pub(super) fn file_stem(id: &str, kind: &str) -> String {
    let stem = underscored(id);
    let stem = if stem.is_empty() || stem.starts_with('_') { format!("{kind}{stem}") } else { stem };
    match stem.rsplit_once('_') {
        Some((_, ending)) if is_among(ending, CONSTRAINTS) => format!("{stem}_{kind}"),
        _ => stem,
    }
}

/// A Go string literal; JSON's escapes are all valid in Go.
pub(super) fn quoted(text: &str) -> String {
    Value::String(text.to_owned()).to_json().trim_end().replace('\u{feff}', "\\ufeff")
}

/// Text for the end of a comment line. On one line, it can't pass for a build directive.
pub(super) fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// An import block with each group sorted by path.
pub(super) fn imports(groups: &[&[String]]) -> String {
    let blocks = groups.iter().filter(|group| !group.is_empty()).map(|group| {
        let mut lines: Vec<_> = group.iter().collect();
        lines.sort_by_key(|line| line.split('"').nth(1));
        lines.dedup();
        lines.iter().flat_map(|line| ["\t", line, "\n"]).collect::<String>()
    });
    format!("import (\n{}\n)\n", blocks.collect::<Vec<_>>().join("\n").trim_end())
}

/// A struct type from rows of name, type and tag, in gofmt's columns. All rows have a tag or none.
pub(super) fn structure(name: &str, rows: &[[String; 3]]) -> String {
    if rows.is_empty() {
        return format!("type {name} struct{{}}\n");
    }
    let [names, types] = [0, 1].map(|at| rows.iter().map(|row| row[at].len()).max().unwrap_or(0));
    let lines = rows
        .iter()
        .map(|[field, kind, tag]| format!("\t{field:names$} {kind:types$} {tag}").trim_end().to_owned());
    format!("type {name} struct {{\n{}\n}}\n", lines.collect::<Vec<_>>().join("\n"))
}

/// The names taken in one scope.
#[derive(Default)]
pub(super) struct Scope(BTreeSet<String>);

impl Scope {
    pub(super) fn with(names: &str) -> Self {
        Self(names.split(' ').map(str::to_owned).collect())
    }

    /// Takes a name that is ours to choose, numbering it if need be.
    pub(super) fn unique(&mut self, wanted: &str) -> String {
        let (mut name, mut number) = (wanted.to_owned(), 1);
        while !self.0.insert(name.clone()) {
            number += 1;
            name = format!("{wanted}{number}");
        }
        name
    }

    /// Takes a name that users' code relies on, so a clash is an error.
    pub(super) fn claim(&mut self, name: &str, pointer: &Pointer, out: &mut Output) -> bool {
        let is_free = self.0.insert(name.to_owned());
        if !is_free {
            out.report(
                Diagnostic::new(
                    &rules::GENERATE_NAME,
                    format!("in Go this becomes `{name}`, which is taken"),
                )
                .with_pointer(pointer.clone())
                .with_help("choose a name that differs by more than case, `-` or `_`"),
            );
        }
        is_free
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn file_names_escape_build_constraints() {
        let stems = ["get-tide", "run_test", "on_linux", "linux", "_x"].map(|id| file_stem(id, "tool"));
        assert_eq!(stems, ["get_tide", "run_test_tool", "on_linux_tool", "linux", "tool_x"]);
    }

    #[test]
    fn module_paths_hold_no_code() {
        assert!(is_module_path("example.com/team/my-agent"));
        assert!(["", "a b", "a\"", "../a", "a//b"].iter().all(|path| !is_module_path(path)));
    }
}
