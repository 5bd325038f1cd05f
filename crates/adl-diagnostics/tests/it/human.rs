use adl_diagnostics::format::Format;
use adl_diagnostics::{Diagnostic, Report, Span};

use crate::{ODD, WRONG, report, span_of, written};

fn human(text: &str, found: Diagnostic) -> String {
    written(Format::Human, &[("a.yaml", &report(text, [found]))])
}

#[test]
fn a_finding_looks_like_rustcs_under_every_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        let text = ["tools:", "- id: één", "  name: x", "- id: 'één'", ""].join(end);
        let found = Diagnostic::new(&WRONG, "used twice")
            .at(span_of(&text, "'één'"))
            .with_related(span_of(&text, "één"), "first here")
            .with_help("rename one");
        let expected = "\
error[wrong]: used twice
 --> a.yaml:4:7
  |
2 | - id: één
  |       --- first here
3 |   name: x
4 | - id: 'één'
  |       ^^^^^
  |
  = help: rename one

Checked 1 file: 1 error.
For more about a rule, try `adl explain wrong`.
";
        assert_eq!(human(&text, found), expected);
    }
}

#[test]
fn a_clean_run_says_so() {
    let clean = Report::default();
    assert_eq!(written(Format::Human, &[("a", &clean), ("b", &clean)]), "Checked 2 files: no problems.\n");
}

#[test]
fn distant_places_keep_their_line_numbers() {
    for gap in [5, 5000] {
        let text = format!("a: one\n{}b: two\n", "c: 0\n".repeat(gap));
        let found = Diagnostic::new(&ODD, "x").at(span_of(&text, "two"));
        let shown = human(&text, found.with_related(span_of(&text, "one"), "first"));
        assert!(shown.contains(&format!("--> a.yaml:{}:4\n", gap + 2)), "{shown}");
        assert!(shown.contains(&format!("{} | b: two\n", gap + 2)), "{shown}");
        assert!(shown.contains("1 | a: one\n") && shown.lines().count() < 16, "{shown}");
    }
}

#[test]
fn a_long_line_is_cut_to_a_window_and_keeps_its_columns() {
    let text = format!("{0}first{0}second{0}", "é ".repeat(5000));
    let found = Diagnostic::new(&ODD, "x").at(span_of(&text, "second"));
    let shown = human(&text, found.with_related(span_of(&text, "first"), "here"));
    assert!(shown.contains("--> a.yaml:1:20006\n") && shown.contains("::: a.yaml:1:10001\n"), "{shown}");
    let column_of = |needle| shown.lines().find_map(|line| Some(line[..line.find(needle)?].chars().count()));
    assert_eq!(column_of("second"), column_of("^^^^^^"));
    assert!(shown.len() < 800, "{shown}");
}

#[test]
fn output_grows_with_the_findings_and_not_with_their_line() {
    let text = "[1234], ".repeat(1 << 17);
    let findings = (0..2000).map(|n| Diagnostic::new(&ODD, "x").at(Span::new(n * 512, text.len())));
    let shown = written(Format::Human, &[("a.json", &report(&text, findings))]);
    assert!(shown.contains("a.json:1:1023489\n") && shown.contains("2000 warnings"));
    assert!(shown.len() < 2000 * 400);
}

#[test]
fn the_end_of_a_file_can_be_pointed_at() {
    for (text, place) in [("", "1:1"), ("a: [", "1:5"), ("a: [\n", "2:1"), ("a: [\r\n", "2:1")] {
        let shown = human(text, Diagnostic::new(&WRONG, "x").at(Span::new(text.len(), text.len())));
        assert!(shown.contains(&format!("--> a.yaml:{place}\n")) && shown.contains('^'), "{shown}");
    }
}

#[test]
fn a_snippet_shows_no_secret() {
    let token = ["ghp", "_", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].concat();
    let text = format!("{{note: {token}, port: x}}");
    let shown = human(&text, Diagnostic::new(&ODD, "x").at(span_of(&text, "port")));
    assert!(shown.contains("*, port") && !shown.contains("c3D4"), "{shown}");
}
