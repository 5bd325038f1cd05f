//! The text of the licence that the manifest names.

use adl_model::Metadata;

use crate::output::Output;
use crate::text::one_line;

/// How SPDX's texts mark the place of the notice. The year is left out, so that output stays the same.
const NOTICES: &[&str] = &["<year> <copyright holders>", "<year> <owner>"];

pub(super) fn render(metadata: &Metadata, out: &mut Output) {
    let Some(license) = &metadata.license else { return };
    let holder = metadata
        .author
        .as_ref()
        .map_or_else(|| format!("the authors of {}", metadata.name), |author| one_line(&author.name));
    let text = match license.spdx() {
        None => format!(
            "Copyright (c) {holder}. All rights reserved.\n\nThis software is proprietary. No licence to use, copy or distribute it is granted.\n"
        ),
        // SPDX's text names the ISC itself as the holder.
        Some(id) if id.name == "ISC" => {
            let terms = id.text().find("Permission to use").map_or(id.text(), |start| &id.text()[start..]);
            format!("ISC License\n\nCopyright (c) {holder}\n\n{}", terms.replace("ISC ", "THE AUTHOR "))
        }
        Some(id) => NOTICES
            .iter()
            .find(|notice| id.text().contains(**notice))
            .map_or_else(|| id.text().to_owned(), |notice| id.text().replacen(notice, &holder, 1)),
    };
    out.generated("LICENSE", text);
}
