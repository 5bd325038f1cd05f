//! A unified diff that is fit to show.

use std::fmt::Write;
use std::ops::Range;

use adl_diagnostics::format::printable;
use similar::{Algorithm, DiffTag};

const CONTEXT_LINES: usize = 3;

/// Compares `texts`, and shows the same lines of their `masked` forms.
pub(crate) fn diff(path: &str, texts: [&str; 2], masked: [&str; 2]) -> String {
    let lines = |text| str::split_inclusive(text, '\n').collect::<Vec<_>>();
    let ([old, new], [old_shown, new_shown]) = (texts.map(lines), masked.map(lines));
    let operations = similar::capture_diff_slices(Algorithm::Patience, &old, &new);
    let mut diff = format!("--- {path}\n+++ {path}\n");
    for hunk in similar::group_diff_ops(operations, CONTEXT_LINES) {
        let Some(first) = hunk.first() else { continue };
        let length =
            |side: fn(&similar::DiffOp) -> Range<usize>| hunk.iter().map(|step| side(step).len()).sum();
        let old_range = range(first.old_range().start, length(similar::DiffOp::old_range));
        let new_range = range(first.new_range().start, length(similar::DiffOp::new_range));
        let _ = writeln!(diff, "@@ -{old_range} +{new_range} @@");
        for step in &hunk {
            if step.tag() == DiffTag::Equal {
                push_lines(&mut diff, ' ', &old_shown[step.old_range()]);
            } else {
                push_lines(&mut diff, '-', &old_shown[step.old_range()]);
                push_lines(&mut diff, '+', &new_shown[step.new_range()]);
            }
        }
    }
    diff
}

fn range(start: usize, length: usize) -> String {
    format!("{},{length}", start + usize::from(length > 0))
}

fn push_lines(diff: &mut String, sign: char, lines: &[&str]) {
    for line in lines {
        let columns: Vec<_> = line.trim_end_matches(['\r', '\n']).split('\t').map(printable).collect();
        let _ = writeln!(diff, "{sign}{}", columns.join("\t"));
        if !line.ends_with('\n') {
            diff.push_str("\\ No newline at end of file\n");
        }
    }
}
