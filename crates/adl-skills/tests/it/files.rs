//! `SKILL.md`, a skill's folder and the lock file.

use adl_model::Skill;
use adl_skills::{Fetched, File, Lock, SkillFile, scaffold};

use crate::SKILL;

#[test]
fn reads_every_encoding_and_line_ending() {
    let text = "\u{feff}\r\n---\r\nname: é\r\ndescription: d\r\nversion: 1.10\r\ntags: [a, 2]\r\nx: {}\r\n...\r\nB\r\n---\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let skill = SkillFile::parse(bytes).unwrap();
        assert_eq!(
            (&*skill.name, skill.version.as_deref(), &*skill.body),
            ("é", Some("1.10"), "B\r\n---\r\n")
        );
        assert_eq!(skill.tags, ["a", "2"]);
    }
}

#[test]
fn says_what_is_wrong_with_a_file() {
    for (text, complaint) in [
        ("# Title", "must start with"),
        ("---\nname: a\n", "no `---` line to end"),
        ("---\nname: a\ndescription: ' '\n---", "no `description`"),
        ("\n---\nname: [a]\n---", "line 3: `name` takes text"),
        ("---\nname: a\ndescription: b: c\n---", "line 3"),
        (&format!("{SKILL}{}", "x".repeat(1 << 20)), "larger than 1 MiB"),
    ] {
        let error = SkillFile::parse(text).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn a_scaffold_keeps_any_text() {
    for text in
        ["plain", "a\n---\nb\n", "no", "1.0", "a: b #c", "\"\\'", " \u{85}\u{2028}\u{7f}\0\r😀", "---", "a:"]
    {
        let mut skill: Skill = adl_source::read("id: x\nlicense: MIT").unwrap();
        (skill.name, skill.description) = (Some(text.into()), Some(text.into()));
        skill.tags = Some(vec![text.into()]);
        let read = SkillFile::parse(scaffold(&skill)).unwrap();
        assert_eq!([&read.name, &read.description, &read.tags[0]], [text; 3]);
        assert_eq!(read.license.as_deref(), Some("MIT"));
    }
}

#[test]
fn a_folder_refuses_unsafe_and_clashing_paths() {
    let with = |path: &str| Fetched::new("x", vec![File::new(path, ""), File::new("SKILL.md", SKILL)]);
    assert_eq!(with("a/b.txt").unwrap().files[1].path, "a/b.txt");
    for path in
        ["../a", "/a", "a//b", "a\\b", "C:a", ".. /a", ".Git/config", "a\nb", "skill.md", "SKILL.md/a"]
    {
        assert!(with(path).is_err(), "{path}");
    }
    assert!(Fetched::new("x", vec![]).unwrap_err().to_string().contains("no SKILL.md"));
    let large = vec![File::new("a", vec![0; (32 << 20) + 1])];
    assert!(Fetched::new("x", large).unwrap_err().to_string().contains("32 MiB"));
}

#[test]
fn a_lock_is_versioned() {
    assert!(Lock::parse(Lock::default().to_text()).unwrap().is_empty());
    assert!(Lock::parse("version: 2\nskills: []").unwrap_err().to_string().contains("newer adl"));
    let bad = Lock::parse("version: 1\nskills: {a: {source: s, sha256: ../x}}").unwrap_err();
    assert!(bad.to_string().contains("64 hex digits"));
}
