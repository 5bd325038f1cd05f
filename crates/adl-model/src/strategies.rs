//! `proptest` strategies for valid manifests, for testing tools that read or write them.
//!
//! ```
//! use adl_model::{Manifest, strategies};
//! use proptest::prelude::*;
//!
//! proptest!(ProptestConfig::with_cases(8), |(manifest in strategies::manifest())| {
//!     prop_assert_eq!(Manifest::parse(manifest.to_yaml())?, manifest);
//! });
//! ```

use proptest::collection::{btree_map, btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{API_VERSION, KIND, Manifest, Value};

type Values = BoxedStrategy<Value>;

/// Manifests that the current schema accepts and in which no rule finds an error. Warnings may occur.
///
/// Optional blocks come and go, and free text includes what YAML has to quote. A failing case shrinks
/// towards the required keys alone.
pub fn manifest() -> impl Strategy<Value = Manifest> {
    object(
        [
            ("apiVersion", word(&[API_VERSION])),
            ("kind", word(&[KIND])),
            ("metadata", metadata()),
            ("spec", spec()),
        ],
        [],
    )
    .prop_map(|value| value.to_type().expect("the strategies follow the model"))
}

/// A [`manifest`] as YAML or JSON text, with either kind of line end.
pub fn manifest_text() -> impl Strategy<Value = String> {
    (manifest(), any::<bool>(), any::<bool>()).prop_map(|(manifest, is_json, is_crlf)| {
        let text = if is_json { manifest.to_json() } else { manifest.to_yaml() };
        if is_crlf { text.replace('\n', "\r\n") } else { text }
    })
}

fn metadata() -> Values {
    let author =
        object([("name", prose())], [("email", matching("[a-z]{1,8}@example\\.com")), ("url", url())]);
    object(
        [
            ("name", matching("[a-z]{2,8}(-[a-z0-9]{1,5})?")),
            ("description", prose()),
            ("version", matching("[0-9]\\.[1-9]?[0-9]\\.[0-9]")),
        ],
        [("author", author), ("license", word(&["MIT", "Apache-2.0"])), ("tags", tags())],
    )
}

fn spec() -> Values {
    let capabilities =
        object([("streaming", flag()), ("pushNotifications", flag())], [("stateTransitionHistory", flag())]);
    let server = object([("port", integer(1024..9000))], [("debug", flag()), ("auth", switch())]);
    let skill =
        object([("bare", Just(Value::Bool(true)).boxed()), ("description", prose())], [("tags", tags())]);
    let example = object([("title", prose()), ("description", prose())], []);
    let sandbox = object([], [("flox", switch()), ("devcontainer", switch())]);
    let limits = object([], [("maxIterations", integer(1..100)), ("maxDuration", duration())]);
    let policy = object([], [("default", word(&["allow", "ask", "deny"]))]);
    object(
        [("capabilities", capabilities), ("server", server), ("language", language())],
        [
            ("card", card()),
            ("agent", agent()),
            ("config", map(map(data()))),
            ("tools", named(&["id", "name"], tool())),
            ("skills", named(&["id", "name"], skill)),
            ("examples", list(example)),
            ("artifacts", switch()),
            ("scm", object([("provider", word(&["github", "gitlab"]))], [("url", url())])),
            ("development", object([], [("sandbox", sandbox)])),
            ("deployment", object([("type", word(&["kubernetes", "cloudrun"]))], [])),
            ("telemetry", telemetry()),
            ("x-host", object([], [("limits", limits), ("policy", policy)])),
            ("x-notes", data()),
        ],
    )
}

fn language() -> Values {
    let go = object(
        [("module", matching("example\\.com/[a-z]{1,8}")), ("version", word(&["1.26", "1.26.1"]))],
        [],
    );
    let rust = object(
        [("packageName", name()), ("version", word(&["1.90"])), ("edition", word(&["2021", "2024"]))],
        [],
    );
    let typescript = object([("packageName", name()), ("nodeVersion", word(&["22", "24"]))], []);
    prop_oneof![
        object([("go", go)], []),
        object([("rust", rust)], []),
        object([("typescript", typescript)], [])
    ]
    .boxed()
}

fn card() -> Values {
    let modes = || list(word(&["text/plain", "application/json"]));
    let bearer =
        object([("type", word(&["http"])), ("scheme", word(&["bearer"]))], [("description", prose())]);
    object(
        [],
        [
            ("defaultInputModes", modes()),
            ("defaultOutputModes", modes()),
            ("documentationUrl", url()),
            ("securitySchemes", map(bearer)),
        ],
    )
}

fn agent() -> Values {
    let variable = || matching("\\$\\{[A-Z][A-Z_]{0,8}\\}");
    let program = object(
        [("transport", word(&["stdio"])), ("command", name())],
        [("args", list(name())), ("env", map(variable()))],
    );
    let remote =
        object([("transport", word(&["http", "sse"])), ("url", url())], [("headers", map(variable()))]);
    let servers = named(&["name"], prop_oneof![program, remote].boxed());
    object(
        [("provider", word(&["openai", "anthropic", "ollama"])), ("model", name())],
        [
            ("systemPrompt", prose()),
            ("maxTokens", integer(1..100_000)),
            ("temperature", (0..=20).prop_map(|tenths| Value::from(f64::from(tenths) / 10.0)).boxed()),
            ("mcp", object([("enabled", flag()), ("servers", servers)], [("callTimeout", duration())])),
        ],
    )
}

fn tool() -> Values {
    let property =
        object([("type", word(&["string", "integer", "number", "boolean"]))], [("description", prose())]);
    let schema = object([("type", word(&["object"])), ("properties", map(property))], []);
    object(
        [("description", prose()), ("tags", tags()), ("schema", schema)],
        [("inject", word(&["logger"]).prop_map(|item| Value::Array(vec![item])).boxed())],
    )
}

fn telemetry() -> Values {
    let otlp = object([], [("endpoint", url()), ("protocol", word(&["grpc", "http/protobuf"]))]);
    let signal = object([("exporter", object([("otlp", otlp)], []))], []);
    object([("enabled", flag())], [("traces", signal.clone()), ("metrics", signal)])
}

fn data() -> Values {
    let scalar = prop_oneof![flag(), integer(-1000..1000), prose()].boxed();
    prop_oneof![3 => scalar.clone(), 1 => list(scalar.clone()), 1 => map(scalar)].boxed()
}

fn prose() -> Values {
    let lookalikes = word(&["yes", "null", "1.10", "0x1F", "2026-01-01", "- a", "a: b", "*a", "# a"]);
    prop_oneof![4 => matching("[A-Z][a-z]{1,8}([ \n][a-zé潮🙂:#'\",\\\\]{1,8}){0,6}\n?"), 1 => lookalikes]
        .boxed()
}

/// The digit keeps these apart from built-in tools and reserved words.
const NAME: &str = "[a-z]{2,6}[0-9]";

fn name() -> Values {
    matching(NAME)
}

fn url() -> Values {
    matching("https://[a-z]{1,8}\\.example\\.com/[a-z]{1,8}")
}

fn duration() -> Values {
    matching("[1-9][0-9]?[sm]")
}

fn tags() -> Values {
    btree_set(NAME, 1..4).prop_map(|tags| Value::Array(tags.into_iter().map(Value::String).collect())).boxed()
}

fn switch() -> Values {
    object([("enabled", flag())], [])
}

fn flag() -> Values {
    any::<bool>().prop_map(Value::Bool).boxed()
}

fn integer(range: std::ops::Range<i64>) -> Values {
    range.prop_map(|number| Value::Number(number.into())).boxed()
}

fn matching(pattern: &str) -> Values {
    proptest::string::string_regex(pattern).expect("the patterns are fixed").prop_map(Value::String).boxed()
}

fn word(words: &[&'static str]) -> Values {
    select(words.to_vec()).prop_map(|word| Value::String(word.to_owned())).boxed()
}

fn list(item: Values) -> Values {
    vec(item, 1..4).prop_map(Value::Array).boxed()
}

fn map(value: Values) -> Values {
    btree_map(NAME, value, 1..4).prop_map(|members| Value::Object(members.into_iter().collect())).boxed()
}

/// A list of objects, each with a name of its own under all of `keys`.
fn named(keys: &'static [&str], item: Values) -> Values {
    let with_name = move |(name, item): (String, Value)| {
        let names = keys.iter().map(|&key| (key.to_owned(), Value::String(name.clone())));
        Value::Object(names.chain(item.as_object().cloned().unwrap_or_default()).collect())
    };
    btree_map(NAME, item, 1..4)
        .prop_map(move |items| Value::Array(items.into_iter().map(with_name).collect()))
        .boxed()
}

fn object<const R: usize, const O: usize>(
    required: [(&'static str, Values); R],
    optional: [(&'static str, Values); O],
) -> Values {
    let member = |(key, value): (&'static str, Values)| value.prop_map(move |value| (key.to_owned(), value));
    let required = Vec::from(required.map(member));
    let optional = Vec::from(optional.map(|each| proptest::option::of(member(each))));
    (required, optional)
        .prop_map(|(required, optional)| {
            Value::Object(required.into_iter().chain(optional.into_iter().flatten()).collect())
        })
        .boxed()
}
