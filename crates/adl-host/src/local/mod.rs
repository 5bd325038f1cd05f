//! The agent's own tools: functions, programs and the built-in ones.

mod fetch;
mod files;
mod process;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use adl_model::{BashConfig, Builtin, BuiltinConfig, EditConfig, FetchConfig, ReadConfig, WriteConfig};
use futures::FutureExt;
use futures::future::BoxFuture;
use serde_json::Value;

pub(crate) use self::process::command;
use crate::credentials::Variables;
use crate::machine::ToolOutput;
use crate::{Binding, Error, ErrorKind, Tool};

/// What a function that is bound to a tool gets.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ToolCall {
    /// They have passed the tool's schema.
    pub arguments: Value,
    /// Who the run acts for.
    pub principal: Option<String>,
    /// The run's id.
    pub run: String,
}

pub(crate) type Function = dyn Fn(ToolCall) -> BoxFuture<'static, Result<Value, String>> + Send + Sync;

/// A tool with its variables filled in.
pub(crate) enum Bound {
    Function(Arc<Function>),
    Program { command: Vec<String>, env: Vec<(String, String)> },
    Read(ReadConfig),
    Write(WriteConfig),
    Edit(EditConfig),
    Bash(BashConfig),
    Fetch(FetchConfig),
}

/// Where the tools work, and how long a program or a function may take.
pub(crate) struct Workplace {
    pub(crate) folder: PathBuf,
    pub(crate) timeout: Duration,
}

impl Bound {
    /// `None` for a tool that has no function, or that a variable has switched off.
    pub(crate) fn new(
        tool: &Tool,
        function: Option<&Arc<Function>>,
        variables: &Variables,
    ) -> Result<Option<Self>, Error> {
        let settings = match (&tool.binding, function) {
            (Binding::Function | Binding::Program { .. }, Some(function)) => {
                return Ok(Some(Self::Function(function.clone())));
            }
            (Binding::Function, None) => return Ok(None),
            (Binding::Program { command, env }, None) => {
                let command = command.iter().map(|word| variables.fill(word)).collect::<Result<_, _>>()?;
                let env = env
                    .iter()
                    .map(|(name, value)| Ok((name.clone(), variables.fill(value)?)))
                    .collect::<Result<_, Error>>()?;
                return Ok(Some(Self::Program { command, env }));
            }
            (Binding::Builtin(settings), _) => settings,
        };
        let switch = variables.setting(&format!("A2A_{}_DISABLED", tool.id.to_uppercase()));
        if switch.is_some_and(|text| !matches!(&*text.to_lowercase(), "0" | "f" | "false")) {
            return Ok(None);
        }
        Ok(Some(match Builtin::from_id(&tool.id) {
            Some(Builtin::Read) => Self::Read(filled(settings, variables)?),
            Some(Builtin::Write) => Self::Write(filled(settings, variables)?),
            Some(Builtin::Edit) => Self::Edit(filled(settings, variables)?),
            Some(Builtin::Bash) => Self::Bash(filled(settings, variables)?),
            Some(Builtin::Fetch) => Self::Fetch(filled(settings, variables)?),
            _ => return Err(ErrorKind::Invalid.because(format!("there is no built-in tool `{}`", tool.id))),
        }))
    }

    pub(crate) async fn call(&self, call: ToolCall, place: &Workplace) -> ToolOutput {
        let (arguments, folder) = (&call.arguments.clone(), &*place.folder);
        let work = async {
            match self {
                Self::Function(function) => {
                    let running = std::panic::AssertUnwindSafe(async { function(call).await }).catch_unwind();
                    running
                        .await
                        .unwrap_or_else(|_| Err("the tool panicked".to_owned()))
                        .map_err(std::io::Error::other)
                }
                Self::Program { command, env } => process::program(command, env, arguments, folder).await,
                Self::Read(settings) => files::read(settings, arguments, folder).await,
                Self::Write(settings) => files::write(settings, arguments, folder).await,
                Self::Edit(settings) => files::edit(settings, arguments, folder).await,
                Self::Bash(settings) => process::bash(settings, arguments, folder).await,
                Self::Fetch(settings) => fetch::fetch(settings, arguments, folder).await,
            }
        };
        let limit = match self {
            Self::Bash(settings) => settings.timeout(),
            Self::Fetch(settings) => settings.timeout(),
            _ => place.timeout,
        };
        match tokio::time::timeout(limit, work).await {
            Ok(Ok(Value::String(text))) => ToolOutput { text, ..ToolOutput::default() },
            Ok(Ok(data)) => ToolOutput { text: data.to_string(), structured: Some(data), is_error: false },
            Ok(Err(error)) => ToolOutput::error(error.to_string()),
            Err(_) => timed_out(limit),
        }
    }
}

pub(crate) fn timed_out(limit: Duration) -> ToolOutput {
    ToolOutput::error(format!(
        "the call timed out after {limit:?}. It may or may not have taken effect, so check before you repeat it."
    ))
}

fn filled<T: BuiltinConfig>(settings: &Value, variables: &Variables) -> Result<T, Error> {
    fn fill(value: &mut Value, variables: &Variables) -> Result<(), Error> {
        match value {
            Value::String(text) => *text = variables.fill(text)?,
            Value::Array(items) => items.iter_mut().try_for_each(|item| fill(item, variables))?,
            Value::Object(members) => {
                members.retain(|_, member| !member.is_null());
                members.values_mut().try_for_each(|member| fill(member, variables))?;
            }
            _ => {}
        }
        Ok(())
    }
    let mut settings = settings.clone();
    fill(&mut settings, variables)?;
    serde_json::from_value(settings)
        .map_err(|error| ErrorKind::Invalid.because(format!("in the settings of `{}`: {error}", T::TOOL)))
}

fn text<'a>(arguments: &'a Value, name: &str) -> &'a str {
    arguments[name].as_str().unwrap_or_default()
}
