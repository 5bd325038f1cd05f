//! The server's set-up, and its loop over messages.

use std::fmt;
use std::io::{self, Read, Write};
use std::path::Path;

use adl_diagnostics::Report;
use adl_validate::Validator;
use lsp_server::Message;

use crate::session::Session;
use crate::transport;

type Filter = dyn Fn(&Path, &mut Report) -> Result<(), String> + Send + Sync;

/// Why [`Server::serve`] ended before the editor had shut it down.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Reading or writing failed.
    #[error("cannot reach the editor: {0}")]
    Io(#[from] io::Error),
    /// The input is not the Language Server Protocol.
    #[error("the input is no LSP message: it needs a `Content-Length` header, and a body of that length")]
    Framing,
    /// The editor sent `exit`, or closed the input, without `shutdown`.
    #[error("the editor left without a `shutdown` request")]
    NoShutdown,
}

/// A language server for one editor.
#[derive(Default)]
#[must_use]
pub struct Server {
    pub(crate) validator: Validator,
    pub(crate) filter: Option<Box<Filter>>,
}

impl Server {
    /// The current schema and every built-in rule.
    pub fn new() -> Self {
        Self::default()
    }

    /// Checks manifests with this validator, which may have rules of your own.
    pub fn validator(mut self, validator: Validator) -> Self {
        self.validator = validator;
        self
    }

    /// Passes each file's findings through `filter`, as for settings. The editor shows its error once.
    pub fn filter(
        mut self,
        filter: impl Fn(&Path, &mut Report) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        self.filter = Some(Box::new(filter));
        self
    }

    /// Answers the messages of `input` until `exit` or its end.
    ///
    /// # Errors
    /// If the connection breaks, or ends without `shutdown`.
    pub fn serve(&self, input: impl Read + Send + 'static, mut output: impl Write) -> Result<(), Error> {
        let incoming = transport::listen(input)?;
        let mut session = Session::new(self);
        let mut send = |messages: Vec<Message>| messages.iter().try_for_each(|it| it.write(&mut output));
        loop {
            let message = match incoming.try_recv() {
                Ok(message) => message,
                Err(_) => {
                    send(session.publish())?;
                    let Ok(message) = incoming.recv() else { break };
                    message
                }
            };
            match message? {
                Some(Message::Notification(notice)) if notice.method == "exit" => break,
                message => send(session.handle(message))?,
            }
        }
        if session.is_shut_down() { Ok(()) } else { Err(Error::NoShutdown) }
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("validator", &self.validator).finish_non_exhaustive()
    }
}
