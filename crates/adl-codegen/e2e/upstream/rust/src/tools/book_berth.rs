use inference_gateway_sdk::{
    ChatCompletionTool, ChatCompletionToolType, FunctionObject, FunctionParameters,
};
use serde_json::{Value, json};

pub fn descriptor() -> ChatCompletionTool {
    let schema = json!({"type": "object", "properties": {"ship": {"type": "string"}}});
    ChatCompletionTool {
        type_: ChatCompletionToolType::Function,
        function: FunctionObject {
            name: "book_berth".to_string(),
            description: Some("Books a berth".to_string()),
            parameters: schema.as_object().cloned().map(FunctionParameters),
            strict: false,
        },
    }
}

#[derive(serde::Deserialize)]
struct Office {
    url: String,
}

#[async_trait::async_trait]
trait Desk {
    async fn book(&self, ship: &str) -> anyhow::Result<String>;
}

#[async_trait::async_trait]
impl Desk for Office {
    async fn book(&self, ship: &str) -> anyhow::Result<String> {
        let ship = percent_encoding::utf8_percent_encode(ship, percent_encoding::NON_ALPHANUMERIC);
        let booking = json!({"id": uuid::Uuid::new_v4(), "at": chrono::Utc::now()});
        let request = reqwest::Client::new().post(format!("{}/{ship}", self.url));
        Ok(request.json(&booking).send().await?.text().await?)
    }
}

pub async fn handle(args: Value) -> anyhow::Result<String> {
    dotenvy::dotenv().ok();
    let office: Office = envy::prefixed("OFFICE_").from_env()?;
    tracing::info!("booking a berth");
    office.book(args["ship"].as_str().unwrap_or_default()).await
}
