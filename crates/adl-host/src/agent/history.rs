//! The compressible half of a run's context. Nothing here knows of a handle.

use adl_model::{Context, Strategy};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// What has been said since the goal.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct History {
    /// Stands for the messages that `compact` has removed.
    pub(crate) summary: Option<String>,
    /// How many messages have been removed.
    pub(crate) removed: u64,
    pub(crate) messages: Vec<Message>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) enum Message {
    /// From the host, in the user's role.
    Note(String),
    Assistant(Turn),
    Result {
        call: String,
        text: String,
    },
}

/// One reply of the model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Turn {
    pub(crate) text: String,
    pub(crate) calls: Vec<Request>,
    /// Fields that the provider wants back, such as `reasoning_content`.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub(crate) extra: Map<String, Value>,
}

/// A tool call as the model wrote it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Request {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) arguments: String,
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub(crate) extra: Map<String, Value>,
}

/// No tokenizer fits every provider, and four bytes a token is near enough for all.
pub(crate) fn estimate_tokens(bytes: usize) -> u64 {
    bytes.div_ceil(4) as u64
}

impl Message {
    fn tokens(&self) -> u64 {
        4 + estimate_tokens(match self {
            Self::Note(text) | Self::Result { text, .. } => text.len(),
            Self::Assistant(turn) => {
                turn.text.len()
                    + turn.calls.iter().map(|call| call.name.len() + call.arguments.len()).sum::<usize>()
            }
        })
    }
}

impl History {
    /// How many of the oldest messages are due to go.
    ///
    /// A cut never falls before a result, so none is parted from its call, and never after the
    /// model's last turn, so it sees everything once.
    pub(crate) fn excess(&self, settings: &Context) -> usize {
        let (count, keep, most) = (self.messages.len(), settings.keep(), settings.max_tokens());
        let mut tokens: u64 = self.messages.iter().map(Message::tokens).sum();
        let compacts = settings.strategy() == Strategy::Compact;
        let is_long =
            settings.max_tokens.is_none() && settings.keep.is_some() && count > keep.saturating_mul(2);
        if compacts && tokens <= most && !is_long {
            return 0;
        }
        // A summary costs a call, so it makes room for more than one turn.
        let room = if compacts { most / 2 } else { most };
        let last_turn =
            self.messages.iter().rposition(|message| matches!(message, Message::Assistant(_))).unwrap_or(0);
        for (index, message) in self.messages[..last_turn].iter().enumerate() {
            if count - index <= keep && tokens <= room && !matches!(message, Message::Result { .. }) {
                return index;
            }
            tokens -= message.tokens();
        }
        last_turn
    }

    pub(crate) fn remove_oldest(&mut self, count: usize) {
        self.messages.drain(..count);
        self.removed = self.removed.saturating_add(count as u64);
    }

    /// The model's last turn, if it called nothing and nothing has happened since.
    pub(crate) fn answer(&self) -> Option<&str> {
        match self.messages.last()? {
            Message::Assistant(turn) if turn.calls.is_empty() => Some(&turn.text),
            _ => None,
        }
    }

    pub(crate) fn forget_provider_fields(&mut self) {
        for message in &mut self.messages {
            if let Message::Assistant(turn) = message {
                turn.extra.clear();
                turn.calls.iter_mut().for_each(|call| call.extra.clear());
            }
        }
    }
}
