//! A model behind an OpenAI-style API.

pub(crate) mod reply;

use std::time::{Duration, SystemTime};

use adl_diagnostics::wording::{code, one_of};
use adl_model::{Provider, parse_duration};
use reqwest::header::{HeaderMap, HeaderValue, RETRY_AFTER};
use reqwest::{Client, Response, Url};
use serde_json::{Map, Value};

use crate::credentials::Variables;
use crate::machine::shorten;
use crate::{Error, ErrorKind, ModelChoice, http};

const LARGEST_REPLY: usize = 32 << 20;
const LONGEST_WAIT: Duration = Duration::from_secs(120);

pub(crate) struct Endpoint {
    client: Client,
    url: Url,
    headers: HeaderMap,
    settings: Map<String, Value>,
    timeout: Duration,
    retries: u32,
}

struct Fault {
    cause: String,
    may_pass: bool,
    retry_after: Option<Duration>,
}

fn unconfigured(message: impl std::fmt::Display) -> Error {
    ErrorKind::Unconfigured.because(message)
}

impl Endpoint {
    pub(crate) fn new(choice: &ModelChoice, variables: &Variables, client: Client) -> Result<Self, Error> {
        let setting = |key: &str| variables.setting(&format!("A2A_AGENT_CLIENT_{key}"));
        let (provider, mut model) = (Provider::from(&*choice.provider), variables.fill(&choice.name)?);
        if model.is_empty() {
            return Err(unconfigured(
                "no model is chosen: set `spec.agent.model`, --model or A2A_AGENT_CLIENT_MODEL",
            ));
        }
        let key_variable = format!("{}_API_KEY", choice.provider.to_uppercase());
        let key = setting("API_KEY").or_else(|| variables.setting(&key_variable));
        let own_base = setting("BASE_URL");
        let base = match &own_base {
            Some(base) => base.clone(),
            None => {
                let base = official_base(&provider, variables)?;
                if key.is_none() && provider != Provider::Ollama {
                    return Err(unconfigured(format!(
                        "{provider} needs a key: set {key_variable} or A2A_AGENT_CLIENT_API_KEY"
                    )));
                }
                // A gateway takes `provider/model`. Groq and NVIDIA have names such as `nvidia/…` of their own.
                if !matches!(provider, Provider::Groq | Provider::Nvidia) {
                    model = model.strip_prefix(&format!("{provider}/")).unwrap_or(&model).to_owned();
                }
                base
            }
        };
        let url = Url::parse(&base).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let mut url =
            url.ok_or_else(|| unconfigured("A2A_AGENT_CLIENT_BASE_URL must be an http or https URL"))?;
        url.set_path(&format!("{}/chat/completions", url.path().trim_end_matches('/')));

        let mut settings = Map::from_iter([("model".to_owned(), model.into())]);
        // OpenAI's reasoning models refuse the older name, and others don't know the newer one.
        let limit = if provider == Provider::OpenAi && own_base.is_none() {
            "max_completion_tokens"
        } else {
            "max_tokens"
        };
        settings.extend(choice.max_tokens.map(|tokens| (limit.to_owned(), tokens.into())));
        settings.extend(choice.temperature.map(|temperature| ("temperature".to_owned(), temperature.into())));
        let timeout = setting("TIMEOUT").map_or(Ok(Duration::from_secs(120)), |text| parse_duration(&text));
        let retries = setting("MAX_RETRIES").map_or(Ok(3), |text| text.parse());
        Ok(Self {
            client,
            url,
            headers: headers(&provider, key.as_deref())?,
            settings,
            timeout: timeout
                .map_err(|_| unconfigured("A2A_AGENT_CLIENT_TIMEOUT must be a duration such as 30s"))?,
            retries: retries
                .map_err(|_| unconfigured("A2A_AGENT_CLIENT_MAX_RETRIES must be a whole number"))?,
        })
    }

    pub(crate) async fn complete(
        &self,
        mut request: Value,
        on_retry: impl Fn(&str, Duration),
    ) -> Result<Value, String> {
        self.settings.iter().for_each(|(key, value)| request[key] = value.clone());
        let mut attempt = 0;
        loop {
            let fault = match self.post(&request).await {
                Ok(reply) => return Ok(reply),
                Err(fault) => fault,
            };
            let wait = fault.retry_after.unwrap_or(Duration::from_millis(500 << attempt.min(6)));
            if !fault.may_pass || attempt >= self.retries {
                return Err(fault.cause);
            } else if wait > LONGEST_WAIT {
                return Err(format!("{}; it asks to wait {} s", fault.cause, wait.as_secs()));
            }
            on_retry(&fault.cause, wait);
            tokio::time::sleep(wait).await;
            attempt += 1;
        }
    }

    async fn post(&self, request: &Value) -> Result<Value, Fault> {
        let unreached = |error| Fault {
            cause: format!("the model can't be reached: {}", http::describe(error)),
            may_pass: true,
            retry_after: None,
        };
        let request = self
            .client
            .post(self.url.clone())
            .headers(self.headers.clone())
            .timeout(self.timeout)
            .json(request);
        let mut response = request.send().await.map_err(unreached)?;
        let (status, retry_after) = (response.status(), retry_after(&response));
        let body = http::read_up_to(&mut response, LARGEST_REPLY).await.map_err(unreached)?;
        let json = serde_json::from_slice::<Value>(&body).ok();
        let cause = match json {
            Some(json) if status.is_success() && json["error"].is_null() => return Ok(json),
            None if status.is_success() => "the model's answer is not JSON".to_owned(),
            // Providers quote part of a wrong key back.
            _ if status == 401 => format!("the model answered {status}; check the API key"),
            _ => {
                let message = json.as_ref().and_then(|json| json["error"]["message"].as_str());
                let message =
                    message.map_or_else(|| String::from_utf8_lossy(&body).into_owned(), str::to_owned);
                format!("the model answered {status}: {}", shorten(message, 2000).trim())
            }
        };
        Err(Fault { cause, may_pass: matches!(status.as_u16(), 408 | 429 | 500..), retry_after })
    }
}

fn official_base(provider: &Provider, variables: &Variables) -> Result<String, Error> {
    match provider.base_url() {
        Some(base) => Ok(base.to_owned()),
        None if *provider == Provider::Cloudflare => {
            variables.fill("https://api.cloudflare.com/client/v4/accounts/${CLOUDFLARE_ACCOUNT_ID}/ai/v1")
        }
        None if *provider == Provider::Unset => Err(unconfigured(
            "no provider is chosen: set `spec.agent.provider`, --provider or A2A_AGENT_CLIENT_BASE_URL",
        )),
        None => {
            let known = one_of(Provider::KNOWN.iter().filter(|name| !name.is_empty()));
            Err(unconfigured(format!(
                "{} is no provider; use {known}, or set A2A_AGENT_CLIENT_BASE_URL",
                code(provider.as_str())
            )))
        }
    }
}

fn headers(provider: &Provider, key: Option<&str>) -> Result<HeaderMap, Error> {
    let mut headers = HeaderMap::new();
    let Some(key) = key else { return Ok(headers) };
    let mut add = |name: &'static str, text: &str| {
        let mut value = HeaderValue::try_from(text)
            .map_err(|_| unconfigured("the model's key must be one line of text"))?;
        value.set_sensitive(true);
        headers.insert(name, value);
        Ok::<(), Error>(())
    };
    add("authorization", &format!("Bearer {key}"))?;
    if *provider == Provider::Anthropic {
        add("x-api-key", key)?;
        add("anthropic-version", "2023-06-01")?;
    }
    Ok(headers)
}

fn retry_after(response: &Response) -> Option<Duration> {
    let text = response.headers().get(RETRY_AFTER)?.to_str().ok()?.trim();
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.or_else(|| {
        Some(httpdate::parse_http_date(text).ok()?.duration_since(SystemTime::now()).unwrap_or_default())
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{Credentials, Definition};

    #[test]
    fn each_provider_has_an_address_and_takes_its_own_key() {
        let providers: Vec<_> = Provider::KNOWN.iter().filter(|name| !name.is_empty()).collect();
        assert_eq!(providers.len(), 13);
        for name in providers {
            let resolver = |_: Option<&str>, name: &str| {
                Some(if name.starts_with("A2A_") { String::new() } else { name.to_owned() })
            };
            let variables =
                Variables::new(&Credentials::default(), &Definition::new("a"), Some(Arc::new(resolver)))
                    .unwrap();
            let choice = ModelChoice {
                provider: name.to_string(),
                name: "m".to_owned(),
                max_tokens: Some(5),
                temperature: Some(0.0),
            };
            let endpoint =
                Endpoint::new(&choice, &variables, http::client(|client| client).unwrap()).unwrap();
            assert!(endpoint.url.path().ends_with("/chat/completions"), "{name}");
            assert_eq!(endpoint.headers["authorization"], format!("Bearer {}_API_KEY", name.to_uppercase()));
            assert_eq!(endpoint.settings.contains_key("max_completion_tokens"), *name == "openai");
            assert_eq!(endpoint.settings["temperature"], 0.0);
        }
    }
}
