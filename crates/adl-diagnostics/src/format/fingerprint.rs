//! Identities by which a CI system follows a finding from one commit to the next.

use std::collections::HashMap;
use std::path::Path;

use super::text::repository_path;
use crate::{Diagnostic, Report};

/// Each finding with a hash of its path, rule and pointer, and of how many such came before.
/// Lines and wording are left out, so that neither an edit above nor a new release changes it.
pub(super) fn fingerprinted<'a>(
    path: &Path,
    report: &'a Report,
) -> impl Iterator<Item = (&'a Diagnostic, String)> + use<'a> {
    let mut file = repository_path(path).into_bytes();
    if path.to_str().is_none() {
        // Two names that aren't Unicode can read the same.
        file.extend(path.as_os_str().as_encoded_bytes());
    }
    let mut earlier = HashMap::<_, u64>::new();
    report.diagnostics().iter().map(move |found| {
        let (rule, pointer) = (&*found.rule, found.pointer.as_str());
        let count = earlier.entry((rule, pointer)).or_default();
        *count += 1;
        let hash = fnv1a([&file, rule.as_bytes(), pointer.as_bytes(), &count.to_le_bytes()]);
        (found, format!("{hash:032x}"))
    })
}

/// 128-bit FNV-1a. The standard library's hasher may change between releases.
fn fnv1a(fields: [&[u8]; 4]) -> u128 {
    const BASIS: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    const PRIME: u128 = (1 << 88) + 0x13b;
    let bytes = fields.into_iter().flat_map(|field| field.iter().chain(&[0xFF]));
    bytes.fold(BASIS, |hash, &byte| (hash ^ u128::from(byte)).wrapping_mul(PRIME))
}
