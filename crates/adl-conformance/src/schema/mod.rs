//! Two Draft-07 schemas, compared by the documents that they accept.
//!
//! ```
//! use adl_conformance::schema::{self, Document, Verdict};
//!
//! let old = Document::parse(r#"{"properties": {"port": {"type": "integer"}}}"#)?;
//! let new = Document::parse(r#"{"properties": {"port": {"type": "integer", "minimum": 1}}}"#)?;
//! let diff = schema::diff(&old, &new);
//!
//! assert_eq!(diff.verdict(), Verdict::Breaking);
//! let change = &diff.changes()[0];
//! assert_eq!(change.pointer, "/port");
//! assert_eq!(change.witness.as_ref().unwrap().to_string(), r#"{"port":0}"#);
//! # Ok::<(), adl_source::ReadError>(())
//! ```

mod branches;
mod change;
mod compare;
mod describe;
mod document;
mod evaluate;
mod graph;
mod load;
mod members;
mod prove;
mod references;
mod search;

use adl_schema::Revision;
use adl_source::ReadError;

pub use change::{Change, ChangeKind, Diff, Side, Verdict};
pub use document::Document;

/// What changed from `old` to `new`.
pub fn diff(old: &Document, new: &Document) -> Diff {
    Diff::new(with_deep_stack(|| compare::run(old, new)))
}

/// How `canonical`, a schema file of ADL's, differs from the revision that these crates pin.
///
/// In a test: `assert!(check(bytes)?.is_empty())`.
///
/// # Errors
/// If `canonical` is no usable Draft-07 schema.
pub fn check(canonical: impl AsRef<[u8]>) -> Result<Diff, ReadError> {
    Ok(diff(&Document::builtin(Revision::V0_25_0), &Document::parse(canonical)?))
}

/// `jsonschema` recurses along references, further than a thread's usual stack allows.
/// Where there are no threads, the caller's stack has to do.
fn with_deep_stack<T: Send>(work: impl Fn() -> T + Sync) -> T {
    const BYTES: usize = 256 << 20;
    std::thread::scope(|scope| {
        match std::thread::Builder::new().stack_size(BYTES).spawn_scoped(scope, &work) {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => work(),
        }
    })
}
