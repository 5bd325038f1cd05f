//! Edits on manifests that people wrote.

use adl_diagnostics::Pointer;
use adl_source::Source;
use adl_source::edit::{self, Edit};

#[test]
#[ignore = "needs ../shared/corpus/adl"]
fn values_of_real_files_can_be_moved_replaced_and_removed() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/corpus/adl");
    let mut files: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let mut seen = 0;
    for file in files.iter().filter(|file| file.extension().is_some_and(|ending| ending == "yaml")) {
        let source = Source::parse(std::fs::read(file).unwrap());
        let Ok(root) = source.document() else { continue };
        root.walk(&mut |node| {
            seen += 1;
            if node == root || seen % 17 != 0 {
                return;
            }
            let to = Pointer::root().key("x-new").key(if node.key().is_some() { "moved" } else { "-" });
            let moved = source
                .edit(0, &[Edit::Move { from: node.pointer(), to }])
                .unwrap_or_else(|error| panic!("{file:?}: {error}"));
            assert_eq!(moved.comments().len(), source.comments().len(), "{file:?}: {node:?}");
            for edit in
                [edit::set(node.pointer(), vec!["a: b".into()]), Edit::Remove { pointer: node.pointer() }]
            {
                source.edit(0, &[edit]).unwrap_or_else(|error| panic!("{file:?}: {error}"));
            }
        });
    }
    assert!(seen > 10_000);
}
