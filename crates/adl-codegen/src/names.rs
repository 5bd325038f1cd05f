//! Identifiers from a manifest's names, as the Go `adl-cli` makes them: people's code refers to them.

use std::collections::HashSet;

const ACRONYMS: &[&str] = &[
    "id", "api", "url", "uri", "http", "https", "json", "xml", "sql", "html", "css", "js", "ui", "uuid",
    "tcp", "udp", "ip", "dns", "tls", "ssl", "cpu", "gpu", "ram", "io", "os", "db", "mb", "gb", "kb",
];

pub(crate) struct Names {
    acronyms: HashSet<String>,
}

impl Names {
    pub(crate) fn new(own_acronyms: &[String]) -> Self {
        let all = ACRONYMS.iter().copied().chain(own_acronyms.iter().map(String::as_str));
        Self { acronyms: all.map(str::to_lowercase).collect() }
    }

    /// `get_user_id` as `GetUserID`.
    pub(crate) fn pascal(&self, name: &str) -> String {
        let word = |word: String| {
            let mut letters = word.chars();
            if self.acronyms.contains(&word) {
                word.to_uppercase()
            } else {
                letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
            }
        };
        words(name).into_iter().map(word).collect()
    }

    /// `get_user_id` as `getUserID`, and `api_key` as `aPIKey`.
    pub(crate) fn camel(&self, name: &str) -> String {
        let pascal = self.pascal(name);
        let mut letters = pascal.chars();
        letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
    }

    /// `baseUrl` as `BASE_URL`.
    pub(crate) fn upper_snake(&self, name: &str) -> String {
        words(name).join("_").to_uppercase()
    }
}

/// In lower case. A capital at index 1 always starts a word, so `URL` is `u` and `rl`.
fn words(name: &str) -> Vec<String> {
    if name.contains(['_', '-']) {
        return name.split(['_', '-']).filter(|word| !word.is_empty()).map(str::to_lowercase).collect();
    }
    let letters: Vec<char> = name.chars().collect();
    let mut words: Vec<String> = Vec::new();
    for (index, &letter) in letters.iter().enumerate() {
        let continues_a_run = index >= 2
            && letters[index - 1].is_uppercase()
            && !letters.get(index + 1).is_some_and(|next| next.is_lowercase());
        match words.last_mut() {
            Some(word) if !letter.is_uppercase() || continues_a_run => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quirks_that_code_relies_on_are_kept() {
        let names = Names::new(&["n8n".to_owned()]);
        for (name, pascal, camel, variable) in [
            ("get_user_id", "GetUserID", "getUserID", "GET_USER_ID"),
            ("baseURL", "BaseURL", "baseURL", "BASE_URL"),
            ("s3Bucket", "S3Bucket", "s3Bucket", "S3_BUCKET"),
            ("api-client", "APIClient", "aPIClient", "API_CLIENT"),
            ("APIKey", "APiKey", "aPiKey", "A_PI_KEY"),
            ("URL", "URl", "uRl", "U_RL"),
            ("search_n8n_docs", "SearchN8NDocs", "searchN8NDocs", "SEARCH_N8N_DOCS"),
        ] {
            assert_eq!(
                [names.pascal(name), names.camel(name), names.upper_snake(name)],
                [pascal, camel, variable]
            );
        }
    }
}
