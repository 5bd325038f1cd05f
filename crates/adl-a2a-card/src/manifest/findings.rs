//! A generated card's findings, on the lines of its manifest.

use std::collections::HashSet;

use adl_diagnostics::{Diagnostic, Pointer, Report, RuleInfo, declare_rule};
use adl_source::Source;

use super::Generated;

declare_rule! {
    /// A card is generated from a manifest that has no address for it.
    ///
    /// A manifest may leave its URL out or write it with a `${VARIABLE}`, for the deployment to
    /// fill in. A card is read by clients, which need the address itself. Give it:
    ///
    /// ```sh
    /// adl card generate --url https://agent.example.com/a2a
    /// ```
    UNRESOLVED_URL = "card-unresolved-url", Error
}

/// The rules that only a generated card can break.
pub(crate) static RULES: &[&RuleInfo] = &[&UNRESOLVED_URL];

impl Generated {
    /// The card's findings, located in `manifest`: the file that it was generated from.
    pub fn report(&self, manifest: impl AsRef<[u8]>) -> Report {
        let mut findings = self.unresolved_urls();
        let unresolved: HashSet<String> = findings.iter().map(|found| found.pointer.to_string()).collect();
        // A report's findings have the card's secrets masked already.
        let of_card = crate::validate(self.card.to_json());
        let is_news = |found: &&Diagnostic| !unresolved.contains(found.pointer.as_str()) || is_secret(found);
        findings.extend(of_card.diagnostics().iter().filter(is_news).cloned());

        let source = Source::parse(manifest);
        let findings = findings.into_iter().map(|found| self.relocate(found, &source)).collect();
        // The manifest's own rules don't run here, so no suppression can be called unused.
        source.report(findings).incomplete().build()
    }

    /// Whether the card holds a credential, and so must not be shown or stored.
    pub fn holds_secret(&self) -> bool {
        let json = self.card.to_json();
        !adl_diagnostics::secrets::find(&json).is_empty()
            || crate::validate(json).diagnostics().iter().any(is_secret)
    }

    fn unresolved_urls(&self) -> Vec<Diagnostic> {
        const GIVE_URL: &str = "give the agent's public address with `--url`";
        const WRITE_OUT: &str = "write the address out in the manifest";
        let card = &self.card;
        let interfaces = card.supported_interfaces.iter().enumerate().map(|(index, interface)| {
            let takes_option = interface.url.is_empty() || interface.url == card.supported_interfaces[0].url;
            let help = if takes_option { GIVE_URL } else { WRITE_OUT };
            (format!("/supportedInterfaces/{index}/url"), Some(&interface.url), help)
        });
        let others = [
            ("/documentationUrl", card.documentation_url.as_ref()),
            ("/iconUrl", card.icon_url.as_ref()),
            ("/provider/url", card.provider.as_ref().map(|provider| &provider.url)),
        ];
        let urls = interfaces.chain(others.map(|(place, url)| (place.to_owned(), url, WRITE_OUT)));
        urls.filter_map(|(place, url, help)| {
            let message = match url? {
                url if url.is_empty() => "the card needs the agent's URL, and has none; give `--url`",
                url if url.contains("${") => "this URL holds a variable, which no client can resolve",
                _ => return None,
            };
            Some(
                Diagnostic::new(&UNRESOLVED_URL, message)
                    .with_pointer(Pointer::parse(&place)?)
                    .with_help(help),
            )
        })
        .collect()
    }

    fn relocate(&self, mut found: Diagnostic, source: &Source) -> Diagnostic {
        if let Some(option) = self.origins.options.get(found.pointer.as_str()) {
            found.message += &format!(" (from `{option}`)");
        }
        let mut places = std::iter::successors(Some(self.origin(&found.pointer)), Pointer::parent);
        let node =
            source.documents().next().and_then(|root| places.find_map(|place| root.at(place.as_str())));
        found.related.clear();
        found.span = node.map(|node| node.highlight()).unwrap_or_default();
        found.pointer = node.map(|node| node.pointer()).unwrap_or_default();
        found
    }
}

fn is_secret(found: &Diagnostic) -> bool {
    found.rule.contains("secret")
}
