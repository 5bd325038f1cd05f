//! The licences that a manifest may name.

use crate::support::open_enum;

open_enum! {
    /// A licence: one of a few SPDX ids, or `Proprietary`.
    pub enum License {
        /// The MIT License.
        Mit = "MIT",
        /// The Apache License 2.0.
        Apache2 = "Apache-2.0",
        /// The two-clause BSD licence.
        Bsd2Clause = "BSD-2-Clause",
        /// The three-clause BSD licence.
        Bsd3Clause = "BSD-3-Clause",
        /// The GNU General Public License, version 2.
        Gpl2 = "GPL-2.0",
        /// The GNU General Public License, version 3.
        Gpl3 = "GPL-3.0",
        /// The GNU Lesser General Public License, version 2.1.
        Lgpl21 = "LGPL-2.1",
        /// The GNU Lesser General Public License, version 3.
        Lgpl3 = "LGPL-3.0",
        /// The Mozilla Public License 2.0.
        Mpl2 = "MPL-2.0",
        /// The ISC License.
        Isc = "ISC",
        /// The Creative Commons dedication to the public domain.
        Cc0 = "CC0-1.0",
        /// Creative Commons Attribution 4.0.
        CcBy4 = "CC-BY-4.0",
        /// Creative Commons Attribution-ShareAlike 4.0.
        CcBySa4 = "CC-BY-SA-4.0",
        /// The Unlicense, a dedication to the public domain.
        Unlicense = "Unlicense",
        /// No public licence.
        Proprietary = "Proprietary",
    }
}

/// Names that SPDX does not give, in the form that [`simplify`] yields. npm's `UNLICENSED` means
/// that no rights are granted: the opposite of the Unlicense.
const NICKNAMES: &[(&str, &str)] = &[
    ("unlicensed", "Proprietary"),
    ("unlicenced", "Proprietary"),
    ("allrightsreserved", "Proprietary"),
    ("closedsource", "Proprietary"),
    ("commercial", "Proprietary"),
    ("private", "Proprietary"),
    ("licenserefproprietary", "Proprietary"),
    ("unlicence", "Unlicense"),
    ("apache", "Apache-2.0"),
    ("bsd2", "BSD-2-Clause"),
    ("bsd3", "BSD-3-Clause"),
    ("cc0", "CC0-1.0"),
];

impl License {
    /// The licence's entry in the SPDX list; `None` for `Proprietary` and for unlisted text.
    pub fn spdx(&self) -> Option<spdx::LicenseId> {
        spdx::license_id(self.as_str())
    }

    /// The accepted licence that a text most likely means.
    ///
    /// It knows other spellings, full names and SPDX expressions, of which it takes the first
    /// accepted licence. It does not guess between licences: `GPL` and `BSD` give `None`.
    ///
    /// ```
    /// use adl_model::License;
    ///
    /// assert_eq!(License::suggest("Apache License 2.0"), Some(License::Apache2));
    /// assert_eq!(License::suggest("Zlib OR MIT"), Some(License::Mit));
    /// assert_eq!(License::suggest("AGPL-3.0"), None);
    /// ```
    pub fn suggest(text: &str) -> Option<Self> {
        Self::by_name(text).or_else(|| {
            let mode = spdx::ParseMode { allow_imprecise_license_names: false, ..spdx::ParseMode::LAX };
            let expression = spdx::Expression::parse_mode(text, mode).ok()?;
            let mut terms = expression.requirements();
            terms.find_map(|term| Self::by_name(&term.req.license.to_string()))
        })
    }

    fn by_name(text: &str) -> Option<Self> {
        let wanted = simplify(text);
        let ids = Self::KNOWN.iter().map(|&id| (id, id));
        let full_names = Self::KNOWN.iter().filter_map(|&id| Some((spdx::license_id(id)?.full_name, id)));
        ids.chain(full_names)
            .chain(NICKNAMES.iter().copied())
            .find(|(name, _)| simplify(name) == wanted)
            .map(|(_, id)| id.into())
    }
}

/// Drops case, punctuation, filler words and the `v` and `.0` of versions: `GNU GPL v3.0` is `gpl3`.
fn simplify(name: &str) -> String {
    const FILLER: &[&str] = &["the", "gnu", "license", "licence", "version", "only", "or", "later"];
    let mut name = name.to_lowercase().replace(".0", "");
    for digit in '1'..='9' {
        name = name.replace(&format!("v{digit}"), &digit.to_string());
    }
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !FILLER.contains(word)).collect()
}
