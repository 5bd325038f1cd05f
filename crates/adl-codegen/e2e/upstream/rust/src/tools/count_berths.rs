use inference_gateway_sdk::{
    ChatCompletionTool, ChatCompletionToolType, FunctionObject, FunctionParameters,
};
use serde_json::{Value, json};

pub fn descriptor() -> ChatCompletionTool {
    let schema = json!({"type": "object", "properties": {"pier": {"type": "string"}}});
    ChatCompletionTool {
        type_: ChatCompletionToolType::Function,
        function: FunctionObject {
            name: "count_berths".to_string(),
            description: Some("Counts the berths of a pier".to_string()),
            parameters: schema.as_object().cloned().map(FunctionParameters),
            strict: false,
        },
    }
}

pub fn handle(args: Value) -> anyhow::Result<String> {
    let piers: Value = serde_yaml::from_str("north: 4\nsouth: 7")?;
    Ok(piers[args["pier"].as_str().unwrap_or("north")].to_string())
}
