use adl_diagnostics::Pointer;
use adl_source::edit::{self, Edit};
use adl_source::{Source, Syntax, Value};

fn at(pointer: &str) -> Pointer {
    Pointer::parse(pointer).unwrap()
}

fn value(yaml: &str) -> Value {
    adl_source::read::<Vec<Value>>(format!("- {yaml}")).unwrap().remove(0)
}

/// `set /a 1`, `insert /a/- x`, `quote /a`, `rename /a b`, `move /a /b` or `remove /a`.
fn command(text: &str) -> Edit {
    match text.splitn(3, ' ').collect::<Vec<_>>()[..] {
        ["set", pointer, yaml] => edit::set(at(pointer), value(yaml)),
        ["insert", pointer, yaml] => edit::insert(at(pointer), value(yaml)),
        ["quote", pointer] => Edit::Quote { pointer: at(pointer) },
        ["rename", pointer, key] => Edit::Rename { pointer: at(pointer), key: key.to_owned() },
        ["move", from, to] => Edit::Move { from: at(from), to: at(to) },
        ["remove", pointer] => Edit::Remove { pointer: at(pointer) },
        _ => panic!("{text}"),
    }
}

fn expect(syntax: Syntax, rows: &[(&str, &str, &str)]) {
    let mut wrong = Vec::new();
    for (before, commands, after) in rows {
        let (source, edits) =
            (Source::parse_as(before, syntax), commands.split("; ").map(command).collect::<Vec<_>>());
        let found =
            source.edit(0, &edits).map_or_else(|error| error.to_string(), |edited| edited.text().to_owned());
        if found != *after {
            wrong.push(format!("{before:?} {commands}: {found:?}"));
        } else if let Ok(replacements) = source.replacements(0, &edits) {
            let mut text = (*before).to_owned();
            replacements.iter().rev().for_each(|each| text.replace_range(each.span.range(), &each.text));
            assert_eq!(text, *after);
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn scalars_keep_their_quotes_and_their_comments() {
    expect(
        Syntax::Yaml,
        &[
            (
                "a: 'x'  # c\nb: \"y\"\nc: z\n",
                "set /a it's; set /b n; set /c 'no'",
                "a: 'it''s'  # c\nb: \"n\"\nc: \"no\"\n",
            ),
            ("a: 1.20 # c\nb: 'x'\n", "quote /a", "a: '1.20' # c\nb: 'x'\n"),
            ("a: # c\nb: 0x10\n", "set /a 1; set /b 16", "a: 1 # c\nb: 0x10\n"),
            ("a: [x, y]\n", "set /a/0 'p, q'", "a: [\"p, q\", y]\n"),
            ("'a': 1 # c\n", "rename /a b", "'b': 1 # c\n"),
            ("a: x # c\nz: 1\n", "set /a {b: [1]}", "a: # c\n  b:\n    - 1\nz: 1\n"),
            ("a: # c\n  b: 1\nz: |\n  t\n", "set /a 1; set /z u", "a: 1 # c\nz: u\n"),
            (
                "a:\n  b: 1 # c\n  d: [1, 3] # e\n  f: 2\n",
                "set /a {b: 2, d: [1, 2, 3]}",
                "a:\n  b: 2 # c\n  d: [1, 2, 3] # e\n",
            ),
        ],
    );
}

#[test]
fn new_members_follow_the_files_habits() {
    expect(
        Syntax::Yaml,
        &[
            (
                "a:\n    b:\n    - 1\n\n# z\nz: 1",
                "set /a/c/d [{e: 1, f: 2}]",
                "a:\n    b:\n    - 1\n    c:\n        d:\n        - e: 1\n          f: 2\n\n# z\nz: 1",
            ),
            (
                "a:\r\n  - 1\r\n  # two\r\n  - 2\r\n",
                "insert /a/1 x; insert /a/- z",
                "a:\r\n  - 1\r\n  - x\r\n  # two\r\n  - 2\r\n  - z\r\n",
            ),
            ("a: [] # c\nb:\n", "insert /a/- 1; set /b/c 2", "a: # c\n  - 1\nb:\n  c: 2\n"),
            ("a: { b: 1 }\n", "set /a/c {d: [x]}", "a: { b: 1, c: {d: [x]} }\n"),
            ("a: |+\n  t\n\n", "set /b 1", "a: |+\n  t\n\nb: 1\n"),
            ("a: 1\nb: |\n  t", "set /c 1", "a: 1\nb: |-\n  t\nc: 1"),
            ("a: &a {x: 1}\nb:\n  <<: *a\n", "set /b/y 2", "a: &a {x: 1}\nb:\n  <<: *a\n  \"y\": 2\n"),
        ],
    );
}

#[test]
fn removing_leaves_the_neighbours_and_the_comments_above() {
    expect(
        Syntax::Yaml,
        &[
            ("a: 1\n# b\nb: # in\n  c: 1\n  # in\n# d\nd: 1\n", "remove /b", "a: 1\n# b\n# d\nd: 1\n"),
            ("a: # c\n- 1\nb: 1\n", "remove /a/0; remove /a", "# c\nb: 1\n"),
            ("a: 1\n\nb: 1\n\nc: 1\n", "remove /b", "a: 1\n\nc: 1\n"),
            ("- a: 1\n  b: 2\n- c: 1\n", "remove /0/a; remove /1/c", "- b: 2\n- {}\n"),
            ("a: # c\n- 1\nb: 1\n", "remove /a/0", "a: [] # c\nb: 1\n"),
            (
                "a: [1, 2, 3]\nb: { c: 1, d: 2 }\n",
                "remove /a/2; remove /a/0; remove /b/d",
                "a: [2]\nb: { c: 1 }\n",
            ),
        ],
    );
}

#[test]
fn a_moved_block_takes_its_comments_and_its_style_along() {
    expect(
        Syntax::Yaml,
        &[
            (
                "s:\n  # box\n  box: # on\n    f: {on: 'x'}\n\n    t: |\n      # text\n    # end\n  z: 1\n",
                "move /s/box /s/dev/box",
                "s:\n  dev:\n    # box\n    box: # on\n      f: {on: 'x'}\n\n      t: |\n        # text\n      # end\n  z: 1\n",
            ),
            (
                "a:\n  # one\n  - id: 1 # c\n    k: v\n  - id: 2\nb:\n- id: 3\n",
                "move /a/0 /b/-",
                "a:\n  - id: 2\nb:\n- id: 3\n# one\n- id: 1 # c\n  k: v\n",
            ),
            (
                "a:\n  # c\n  b: 'x' # d\n  e: 1\nf: {g: 1}\n",
                "move /a/b /f/b",
                "a:\n  e: 1\nf: {g: 1,\n  # c\n  # d\n  b: 'x'}\n",
            ),
            ("- # c\n- a: 1 # d\n  b: 2\n", "move /1/a /0/a", "- # c\n  a: 1 # d\n- b: 2\n"),
            ("- a\n- b # c\n", "move /1 /0", "- b # c\n- a\n"),
        ],
    );
}

#[test]
fn json_keeps_its_comments_commas_and_tabs() {
    expect(
        Syntax::JsonWithComments,
        &[
            (
                "{\n\t\"a\": 1 // c\n}\n",
                "set /b/c {d: [x, y]}",
                "{\n\t\"a\": 1, // c\n\t\"b\": {\n\t\t\"c\": {\n\t\t\t\"d\": [\"x\", \"y\"]\n\t\t}\n\t}\n}\n",
            ),
            (
                "{\n  \"a\": {},\n}",
                "set /a/b 1; set /c 2",
                "{\n  \"a\": {\n    \"b\": 1\n  },\n  \"c\": 2,\n}",
            ),
            ("{\n  // c\n}", "set /a 1", "{\n  // c\n  \"a\": 1\n}"),
            (
                "{\n  \"a\": 1, /* a */\n  // b\n  \"b\": 2 // gone\n}",
                "remove /b",
                "{\n  \"a\": 1 /* a */\n  // b\n}",
            ),
            ("{\n  \"a\": {\n    \"b\": 1.20\n  }\n}", "move /a/b /c", "{\n  \"a\": {},\n  \"c\": 1.20\n}"),
        ],
    );
}

#[test]
fn what_cannot_be_done_exactly_is_refused() {
    const TIED: &str =
        "cannot change `a.x`: an anchor, alias or tag ties it to other values, so change it by hand";
    expect(
        Syntax::Yaml,
        &[
            ("a: &a {x: 1}\nb: *a\n", "set /a/x 2", TIED),
            ("b: &b {x: 1}\na: *b\n", "remove /a/x", TIED),
            ("a: 1\nb: 2\n", "rename /a b", "cannot change `a`: that key is taken"),
            (
                "a: 1\n",
                "set /a/b 1",
                "cannot change `a.b`: what should hold it is no mapping, or has no such item",
            ),
            ("a: {b: 1}\n", "move /a /a/c", "cannot change `a`: it cannot move into itself"),
            ("a: 1\n", "remove /b", "cannot change `b`: there is no such value"),
            ("a: 1\na: 2\n", "set /a 3", "cannot change the document: the file does not parse cleanly"),
        ],
    );
}

#[test]
fn the_encoding_and_other_documents_survive() {
    let utf16 =
        |text: &str| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>();
    let edited = Source::parse(utf16("a: é\n---\na: 1\n")).edit(1, &[command("set /b 🙂")]).unwrap();
    assert_eq!(edited.to_bytes(), utf16("a: é\n---\na: 1\nb: \"🙂\"\n"));
    assert_eq!(
        Source::parse("\u{FEFF}a: 1").edit(0, &[command("quote /a")]).unwrap().to_bytes(),
        "\u{FEFF}a: \"1\"".as_bytes()
    );
}
