//! Reading a chat completion, in each provider's variation.

use serde_json::{Map, Value};

use crate::agent::history::{Request, Turn, estimate_tokens};
use crate::machine::Completion;

/// What a provider needs to see again. Others refuse fields that they don't know, their own included.
const REPLAYED: [&str; 3] = ["reasoning_content", "reasoning_details", "extra_content"];

/// `request` is weighed only if the provider names no usage.
pub(crate) fn read(reply: &Value, request: &Value) -> Result<Completion, String> {
    let (choice, usage) = (&reply["choices"][0], &reply["usage"]);
    let message = &choice["message"];
    if !message.is_object() {
        return Err("the model's answer is not a chat completion".to_owned());
    }
    let text = match &message["content"] {
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        content => content.as_str().or(message["refusal"].as_str()).unwrap_or_default().to_owned(),
    };
    let calls = message["tool_calls"].as_array().into_iter().flatten().map(|call| Request {
        id: call["id"].as_str().unwrap_or_default().to_owned(),
        name: call["function"]["name"].as_str().unwrap_or_default().to_owned(),
        arguments: match &call["function"]["arguments"] {
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            parsed => parsed.to_string(),
        },
        extra: replayed(call),
    });
    let parts = usage["prompt_tokens"]
        .as_u64()
        .zip(usage["completion_tokens"].as_u64())
        .map(|(read, written)| read.saturating_add(written));
    let stated = usage["total_tokens"].as_u64().max(parts);
    Ok(Completion {
        turn: Turn { text, calls: calls.collect(), extra: replayed(message) },
        tokens: stated
            .unwrap_or_else(|| estimate_tokens(request.to_string().len() + message.to_string().len())),
        is_cut: choice["finish_reason"] == "length",
    })
}

fn replayed(object: &Value) -> Map<String, Value> {
    REPLAYED
        .into_iter()
        .filter(|key| !object[key].is_null())
        .map(|key| (key.to_owned(), object[key].clone()))
        .collect()
}
