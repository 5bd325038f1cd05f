//! `spec.x-host`: what running an agent needs and ADL lacks. Other ADL tools ignore it.

use std::time::Duration;

use crate::support::{non_empty, object, open_enum};
use crate::{DurationError, Integer, Map, parse_duration};

const MAX_ITERATIONS: u64 = 50;
const MAX_TOKENS: u64 = 1_000_000;
const MAX_DURATION: &str = "30m";
const MAX_INPUT_ROUNDS: u64 = 10;
const MAX_RESULT_BYTES: u64 = 50_000;
const TOOL_TIMEOUT: &str = "1m";
const MAX_REPAIRS: u64 = 2;
const CONTEXT_TOKENS: u64 = 64_000;

object! {
    /// How `adl run` and `adl serve` run the agent. A tool pattern is a glob over `server/tool`, in
    /// which the manifest's own tools are `local/<id>`.
    #[schema(deny_unknown_fields)]
    pub struct Host {
        /// When a run stops.
        pub limits: Option<Limits>,
        /// Which tools may be called.
        pub policy: Option<Policy>,
        /// The programs behind `spec.tools`, by tool id.
        pub tools: Option<Map<ToolProgram>>,
        /// What a run takes and gives.
        pub contract: Option<Contract>,
        /// How the history is kept short.
        pub context: Option<Context>,
    }
}

object! {
    /// The budget of one run, which counts across pauses.
    #[schema(deny_unknown_fields)]
    pub struct Limits {
        /// The most turns of the model.
        #[schema(extend("minimum" = 1, "default" = MAX_ITERATIONS))]
        pub max_iterations: Option<Integer> as "maxIterations",
        /// The most tokens, read and written, over all turns and summaries.
        #[schema(extend("minimum" = 1, "default" = MAX_TOKENS))]
        pub max_tokens: Option<Integer> as "maxTokens",
        /// The most working time. Pauses and waits for a task don't count.
        #[schema(extend("default" = MAX_DURATION))]
        pub max_duration: Option<String> as "maxDuration",
        /// Patterns of tools whose success ends the run.
        pub stop_on: Option<Vec<String>> as "stopOn",
        /// How often a server may ask for input in one call.
        #[schema(extend("minimum" = 1, "default" = MAX_INPUT_ROUNDS))]
        pub max_input_rounds: Option<Integer> as "maxInputRounds",
        /// The size at which a tool's result is cut.
        #[schema(extend("minimum" = 1, "default" = MAX_RESULT_BYTES))]
        pub max_result_bytes: Option<Integer> as "maxResultBytes",
        /// How long one call of the agent's own tools may take.
        #[schema(extend("default" = TOOL_TIMEOUT))]
        pub tool_timeout: Option<String> as "toolTimeout",
    }
}

fn count(number: &Option<Integer>, default: u64) -> u64 {
    number.as_ref().map_or(default, |number| number.get().max(0).unsigned_abs())
}

fn size(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}

impl Limits {
    /// The most turns; 50 by default.
    pub fn max_iterations(&self) -> u64 {
        count(&self.max_iterations, MAX_ITERATIONS)
    }

    /// The most tokens; a million by default.
    pub fn max_tokens(&self) -> u64 {
        count(&self.max_tokens, MAX_TOKENS)
    }

    /// The most working time; 30 minutes by default.
    pub fn max_duration(&self) -> Result<Duration, DurationError> {
        parse_duration(non_empty(&self.max_duration).unwrap_or(MAX_DURATION))
    }

    /// The most rounds of input; 10 by default.
    pub fn max_input_rounds(&self) -> u64 {
        count(&self.max_input_rounds, MAX_INPUT_ROUNDS)
    }

    /// The largest result; 50,000 bytes by default.
    pub fn max_result_bytes(&self) -> usize {
        size(count(&self.max_result_bytes, MAX_RESULT_BYTES))
    }

    /// The time for one of the agent's own tools; a minute by default.
    pub fn tool_timeout(&self) -> Result<Duration, DurationError> {
        parse_duration(non_empty(&self.tool_timeout).unwrap_or(TOOL_TIMEOUT))
    }
}

object! {
    /// What may be called, by tool pattern. `deny` beats `ask`, which beats `allow`.
    #[schema(deny_unknown_fields)]
    pub struct Policy {
        /// What holds for a tool that no list names.
        #[schema(extend("default" = "ask"))]
        pub default: Option<Decision>,
        /// Tools that are called unasked.
        pub allow: Option<Vec<String>>,
        /// Tools whose every call pauses the run for approval.
        pub ask: Option<Vec<String>>,
        /// Tools that the model neither sees nor can call.
        pub deny: Option<Vec<String>>,
        /// Tools that may be called again unasked when a call's outcome is unknown.
        pub repeatable: Option<Vec<String>>,
        /// Who approves a call when the agent is served.
        #[schema(extend("default" = "operator"))]
        pub approver: Option<Approver>,
    }
}

impl Policy {
    /// What holds for a tool that no list names; `ask` by default.
    pub fn default_decision(&self) -> Decision {
        self.default.clone().unwrap_or(Decision::Ask)
    }

    /// Who approves a served agent's calls; the operator by default.
    pub fn approver(&self) -> Approver {
        self.approver.clone().unwrap_or(Approver::Operator)
    }
}

open_enum! {
    /// Who approves a served agent's calls.
    pub enum Approver {
        /// Whoever runs the server, with `adl resume`.
        Operator = "operator",
        /// Whoever started the task, with their next message.
        Caller = "caller",
    }
}

open_enum! {
    /// What a policy says of a tool.
    pub enum Decision {
        /// It is called unasked.
        Allow = "allow",
        /// Each call needs approval.
        Ask = "ask",
        /// It is not offered.
        Deny = "deny",
    }
}

object! {
    /// A program that does a tool's work. It gets the arguments as JSON on its standard input, and
    /// writes the result to its standard output.
    #[schema(deny_unknown_fields)]
    pub struct ToolProgram {
        /// The program and its arguments. It starts in the manifest's folder, without a shell.
        #[schema(length(min = 1))]
        pub command: Vec<String>,
        /// Variables for its environment. Write a secret as `${NAME}`.
        pub env: Option<Map<String>>,
    }
}

object! {
    /// The shape of a run's input and of its answer.
    #[schema(deny_unknown_fields)]
    pub struct Contract {
        /// The JSON Schema of the input, checked before the model is called.
        #[schema(with = "Option<Map<serde_json::Value>>")]
        pub input: Option<Map>,
        /// The JSON Schema of the final answer.
        #[schema(with = "Option<Map<serde_json::Value>>")]
        pub output: Option<Map>,
        /// How often the model may mend an answer that doesn't fit.
        #[schema(extend("minimum" = 0, "default" = MAX_REPAIRS))]
        pub max_repairs: Option<Integer> as "maxRepairs",
    }
}

impl Contract {
    /// The tries to mend an answer; 2 by default.
    pub fn max_repairs(&self) -> u64 {
        count(&self.max_repairs, MAX_REPAIRS)
    }
}

object! {
    /// How old messages leave the history. The goal, what is outstanding and what is pinned never do.
    #[schema(deny_unknown_fields)]
    pub struct Context {
        /// What becomes of them.
        #[schema(extend("default" = "top-x"))]
        pub strategy: Option<Strategy>,
        /// How many of the newest messages stay as they are: 100 under `top-x` and 20 under `compact`
        /// by default.
        #[schema(extend("minimum" = 1))]
        pub keep: Option<Integer>,
        /// The estimated size above which the history is shortened.
        #[schema(extend("minimum" = 1, "default" = CONTEXT_TOKENS))]
        pub max_tokens: Option<Integer> as "maxTokens",
        /// Values in results that the model must never lose, such as a basket's id.
        pub pin: Option<Vec<Pin>>,
    }
}

impl Context {
    /// The strategy; `top-x` by default.
    pub fn strategy(&self) -> Strategy {
        self.strategy.clone().unwrap_or(Strategy::TopX)
    }

    /// The messages that stay as they are.
    pub fn keep(&self) -> usize {
        size(count(&self.keep, if self.strategy() == Strategy::Compact { 20 } else { 100 }))
    }

    /// The history's largest size; 64,000 tokens by default.
    pub fn max_tokens(&self) -> u64 {
        count(&self.max_tokens, CONTEXT_TOKENS)
    }
}

open_enum! {
    /// What becomes of old messages.
    pub enum Strategy {
        /// They are dropped.
        TopX = "top-x",
        /// The model summarizes them, at the cost of the budget.
        Compact = "compact",
    }
}

object! {
    /// A value to keep from each result of a tool.
    #[schema(deny_unknown_fields)]
    pub struct Pin {
        /// The tool's pattern.
        pub tool: String,
        /// The value's JSON Pointer in the result, such as `/basketId`.
        #[schema(pattern("^(/.*)?$"))]
        pub pointer: String,
    }
}
