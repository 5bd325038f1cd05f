//! Secrets told by the name they are stored under.

/// Endings of a name, in lower case without separators, that say it holds a secret.
const SECRET_ENDINGS: &[&str] = &[
    "accesskey",
    "accountkey",
    "adminkey",
    "apikey",
    "apikeys",
    "appkey",
    "authkey",
    "authorization",
    "clientkey",
    "cookie",
    "credential",
    "credentials",
    "encryptionkey",
    "licensekey",
    "masterkey",
    "passphrase",
    "passwd",
    "password",
    "passwords",
    "privatekey",
    "rolekey",
    "secret",
    "secretkey",
    "servicekey",
    "signingkey",
    "subscriptionkey",
    "token",
];

/// Words that people write where a secret is to go.
const STAND_INS: &[&str] = &[
    "your",
    "example",
    "changeme",
    "change-me",
    "change_me",
    "placeholder",
    "replace",
    "redacted",
    "dummy",
    "xxxx",
    "****",
    "...",
    "…",
    "todo",
    "insert",
    "_here",
    "-here",
];

/// How many letters the shortest of [`SECRET_ENDINGS`] has.
const TAIL: usize = 5;

/// The last letters of each ending as a number, since every key and many words are compared with them.
const TAILS: [u64; SECRET_ENDINGS.len()] = {
    let (mut tails, mut index) = ([0; SECRET_ENDINGS.len()], 0);
    while index < tails.len() * TAIL {
        let ending = SECRET_ENDINGS[index / TAIL].as_bytes();
        tails[index / TAIL] = tails[index / TAIL] << 8 | ending[ending.len() - 1 - index % TAIL] as u64;
        index += 1;
    }
    tails
};

fn has_secret_ending(name: &str) -> bool {
    let letters = || {
        name.bytes()
            .rev()
            .filter(|byte| !matches!(byte, b'_' | b'-' | b'.'))
            .map(|byte| byte.to_ascii_lowercase())
    };
    let add = |tail: u64, letter: u8| tail << 8 | u64::from(letter);
    let tail = match name.as_bytes().last_chunk::<TAIL>() {
        None => return false,
        Some(last) if last.iter().all(u8::is_ascii_lowercase) => last.iter().rev().copied().fold(0, add),
        Some(_) => letters().take(TAIL).fold(0, add),
    };
    TAILS.contains(&tail)
        && SECRET_ENDINGS.iter().any(|ending| letters().take(ending.len()).eq(ending.bytes().rev()))
}

/// Whether a key, variable, header or flag called `name` is meant to hold a secret.
#[doc(hidden)]
pub fn is_secret_name(name: &str) -> bool {
    has_secret_ending(name) || matches!(name, "pwd" | "Pwd" | "pass" | "Pass")
        // Alone these are ordinary words; as a variable's last word they name a secret.
        || ["_KEY", "_PASS", "_PWD", "_PAT"].iter().any(|ending| name.ends_with(ending))
            && !["PUBLIC_KEY", "SORT_KEY", "PRIMARY_KEY", "PARTITION_KEY", "CACHE_KEY", "PROJECT_KEY", "ROUTING_KEY"]
                .iter()
                .any(|ending| name.ends_with(ending))
}

/// Whether `value`, stored under `name`, looks like a real secret and not like a reference to one.
#[doc(hidden)]
pub fn is_literal_credential(name: &str, value: &str) -> bool {
    if !is_secret_name(name) {
        return false;
    }
    let value = without_auth_scheme(value.trim());
    let is_variable_name =
        value.contains('_') && value.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    let is_location = value.contains("://")
        || ["/", "./", "../", "~/", "projects/", "arn:"].iter().any(|start| value.starts_with(start))
        || [".json", ".pem", ".key", ".txt", ".yaml"].iter().any(|end| value.ends_with(end));
    value.len() >= 6 && !is_variable_name && !is_location && !is_stand_in(value)
}

pub(super) fn without_auth_scheme(value: &str) -> &str {
    match value.split_once(' ') {
        Some((scheme, rest))
            if ["bearer", "basic", "token"].iter().any(|known| scheme.eq_ignore_ascii_case(known)) =>
        {
            rest.trim_start()
        }
        _ => value,
    }
}

/// Whether `value` only marks the place where a secret is to go.
pub(super) fn is_stand_in(value: &str) -> bool {
    let lower = value.to_lowercase();
    let is_shell_variable = value
        .strip_prefix('$')
        .is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_'));
    is_shell_variable
        || ["${", "{{", "$("].iter().any(|opening| value.contains(opening))
        || [('<', '>'), ('{', '}'), ('[', ']'), ('%', '%')]
            .iter()
            .any(|&(open, close)| value.starts_with(open) && value.ends_with(close))
        || STAND_INS.iter().any(|word| lower.contains(word))
        || matches!(
            lower.as_str(),
            "password"
                | "pass"
                | "secret"
                | "token"
                | "bearer"
                | "required"
                | "optional"
                | "enabled"
                | "disabled"
                | "default"
                | "include"
                | "same-origin"
        )
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_ending_marks_a_secret() {
        for name in super::SECRET_ENDINGS.iter().chain(&["pwd", "Pass", "A_KEY", "A_PAT"]) {
            assert!(super::is_secret_name(name), "{name}");
        }
    }
}
