//! `spec.agent`: the language model.

use crate::support::{non_empty, object, open_enum};
use crate::{Integer, Mcp, Number};

object! {
    /// The language model that drives an agent. Its API key never goes in the manifest.
    pub struct Agent {
        /// Who serves the model. An empty string leaves the choice to run time.
        pub provider: Option<Provider>,
        /// The model, as the provider names it. An empty string leaves the choice to run time.
        pub model: Option<String>,
        /// The instructions that open every conversation.
        pub system_prompt: Option<String> as "systemPrompt",
        /// The most tokens that one reply may have.
        #[schema(extend("minimum" = 1))]
        pub max_tokens: Option<Integer> as "maxTokens",
        /// How much replies vary, from 0 (least) to 2.
        #[schema(extend("minimum" = 0, "maximum" = 2))]
        pub temperature: Option<Number>,
        /// The MCP servers whose tools the model may use.
        pub mcp: Option<Mcp>,
    }
}

impl Agent {
    /// The provider, unless it is left to run time.
    pub fn provider(&self) -> Option<&Provider> {
        let chosen = |provider: &&Provider| !provider.as_str().is_empty();
        self.provider.as_ref().filter(chosen)
    }

    /// The model, unless it is left to run time.
    pub fn model(&self) -> Option<&str> {
        non_empty(&self.model)
    }

    /// The temperature, if one is set. Zero is a setting like any other.
    pub fn temperature(&self) -> Option<f64> {
        self.temperature.as_ref()?.as_f64()
    }
}

open_enum! {
    /// A service that runs language models.
    pub enum Provider {
        /// The empty string: chosen at run time.
        Unset = "",
        /// OpenAI.
        OpenAi = "openai",
        /// Anthropic.
        Anthropic = "anthropic",
        /// Ollama, self-hosted.
        Ollama = "ollama",
        /// DeepSeek.
        DeepSeek = "deepseek",
        /// Google.
        Google = "google",
        /// Mistral.
        Mistral = "mistral",
        /// Groq.
        Groq = "groq",
        /// Cohere.
        Cohere = "cohere",
        /// Cloudflare Workers AI.
        Cloudflare = "cloudflare",
        /// Moonshot.
        Moonshot = "moonshot",
        /// Ollama's hosted service.
        OllamaCloud = "ollama_cloud",
        /// NVIDIA.
        Nvidia = "nvidia",
        /// MiniMax.
        MiniMax = "minimax",
    }
}

impl Provider {
    /// The base of its OpenAI-style API. Cloudflare's holds an account id, so it has none here.
    pub fn base_url(&self) -> Option<&'static str> {
        Some(match self {
            Self::Anthropic => "https://api.anthropic.com/v1",
            Self::Cohere => "https://api.cohere.ai/compatibility/v1",
            Self::DeepSeek => "https://api.deepseek.com",
            Self::Google => "https://generativelanguage.googleapis.com/v1beta/openai",
            Self::Groq => "https://api.groq.com/openai/v1",
            Self::MiniMax => "https://api.minimax.io/v1",
            Self::Mistral => "https://api.mistral.ai/v1",
            Self::Moonshot => "https://api.moonshot.ai/v1",
            Self::Nvidia => "https://integrate.api.nvidia.com/v1",
            Self::Ollama => "http://localhost:11434/v1",
            Self::OllamaCloud => "https://ollama.com/v1",
            Self::OpenAi => "https://api.openai.com/v1",
            Self::Unset | Self::Cloudflare | Self::Other(_) => return None,
        })
    }
}
