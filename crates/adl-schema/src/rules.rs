//! The findings that checking against a schema can give.

use adl_diagnostics::{RuleInfo, declare_rule};

declare_rule! {
    /// A required key that is absent.
    ///
    /// The finding points at the mapping that lacks it. Where a misspelt or misplaced key explains
    /// the absence, there is one `unknown-key` error instead.
    ///
    /// ```yaml
    /// server:
    ///   debug: true    # `port` is required
    /// ```
    pub MISSING_KEY = "missing-key", Error
}

declare_rule! {
    /// A key that the schema doesn't have at that place.
    ///
    /// Most of ADL's objects are open, so other tools drop a misspelt or misplaced key in silence.
    /// It is an error where the object is closed, or where it stands in for a required key. To keep
    /// data of your own in an open object, start the key with `x-`.
    ///
    /// ```yaml
    /// agent:
    ///   systemPromt: Be brief.    # meant: systemPrompt
    ///   x-owner: platform-team    # fine
    /// ```
    pub UNKNOWN_KEY = "unknown-key", Warning
}

declare_rule! {
    /// A value of the wrong type, such as text where a list belongs.
    ///
    /// A `${VAR}` is text, so it cannot stand for a number or a boolean.
    ///
    /// ```yaml
    /// tags: weather      # wrong
    /// tags: [weather]    # right
    /// ```
    pub WRONG_TYPE = "wrong-type", Error
}

declare_rule! {
    /// An unquoted value that YAML reads as another type than was meant.
    ///
    /// `1.20` is the number 1.2 and `24` is no string. `yes`, `no`, `on` and `off` are text in
    /// YAML 1.2, and booleans to older readers. In free-form places, where no schema states the
    /// type, and for numbers with a leading zero, which some readers take as octal, it is a warning.
    ///
    /// ```yaml
    /// version: 1.20      # wrong
    /// version: "1.20"    # right
    /// enabled: yes       # wrong
    /// enabled: true      # right
    /// ```
    pub YAML_TRAP = "yaml-trap", Error
}

declare_rule! {
    /// A value in typographic quotes, which YAML keeps as part of the text.
    ///
    /// Word processors and chat programs turn `"` into `“` and `”`. It is an error where the
    /// schema then refuses the value.
    ///
    /// ```yaml
    /// model: “gpt-4o”    # wrong
    /// model: "gpt-4o"    # right
    /// ```
    pub SMART_QUOTES = "smart-quotes", Warning
}

declare_rule! {
    /// A value that is none of those allowed.
    ///
    /// Case matters. Readers that run or generate an agent tolerate an unknown MCP `transport`: to
    /// them it is a warning, and they skip that server.
    ///
    /// ```yaml
    /// provider: OpenAI    # wrong
    /// provider: openai    # right
    /// ```
    pub INVALID_VALUE = "invalid-value", Error
}

declare_rule! {
    /// A licence that ADL doesn't list.
    ///
    /// ADL takes one of 14 SPDX identifiers, spelt exactly, or `Proprietary`. It takes no
    /// expression, and no `-only` or `-or-later` suffix.
    ///
    /// ```yaml
    /// license: Apache 2.0    # wrong
    /// license: Apache-2.0    # right
    /// ```
    pub INVALID_LICENSE = "invalid-license", Error
}

declare_rule! {
    /// Text that doesn't have the required form: a name, an id, a version, an address.
    ///
    /// ```yaml
    /// name: Tide Agent    # wrong
    /// name: tide-agent    # right
    /// ```
    pub INVALID_FORMAT = "invalid-format", Error
}

declare_rule! {
    /// A number, a length or a count outside its bounds.
    ///
    /// ```yaml
    /// port: 99999    # at most 65535
    /// ```
    pub OUT_OF_RANGE = "out-of-range", Error
}

declare_rule! {
    /// A mapping that needs exactly one of several keys, and has none or more.
    ///
    /// ```yaml
    /// metrics:
    ///   exporter:
    ///     otlp: {}
    ///     prometheus: {}    # choose one
    /// ```
    pub EXCLUSIVE_KEYS = "exclusive-keys", Error
}

declare_rule! {
    /// A breach of a schema keyword that no other rule covers.
    ///
    /// The built-in schemas have no such keyword; a schema given with `--schema FILE` may, such as
    /// `not`, `contains` or `uniqueItems`.
    pub SCHEMA_VIOLATION = "schema-violation", Error
}

/// Every rule of this module.
pub static ALL: &[&RuleInfo] = &[
    &EXCLUSIVE_KEYS,
    &INVALID_FORMAT,
    &INVALID_LICENSE,
    &INVALID_VALUE,
    &MISSING_KEY,
    &OUT_OF_RANGE,
    &SCHEMA_VIOLATION,
    &SMART_QUOTES,
    &UNKNOWN_KEY,
    &WRONG_TYPE,
    &YAML_TRAP,
];
