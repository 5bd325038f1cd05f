//! Reading the editor's messages.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver};

use lsp_server::Message;

use crate::Error;

/// Room for the largest document, were every character of it escaped.
const MOST_BYTES: u64 = 8 * adl_source::MAX_BYTES as u64;
const LONGEST_HEADER: u64 = 1 << 10;

/// A message, or `None` for a well-framed one that makes no sense.
pub(crate) type Incoming = Result<Option<Message>, Error>;

/// Reads ahead on a thread, so that a burst of keystrokes is checked once.
pub(crate) fn listen(input: impl Read + Send + 'static) -> io::Result<Receiver<Incoming>> {
    let (sender, receiver) = mpsc::sync_channel(16);
    std::thread::Builder::new().spawn(move || {
        let mut input = BufReader::new(input);
        while let Some(body) = read_body(&mut input).transpose() {
            let message = body.map(|body| serde_json::from_str(&String::from_utf8_lossy(&body)).ok());
            let is_broken = message.is_err();
            if sender.send(message).is_err() || is_broken {
                break;
            }
        }
    })?;
    Ok(receiver)
}

/// `Message::read` allocates whatever length is announced, and its errors quote the document.
fn read_body(input: &mut impl BufRead) -> Result<Option<Vec<u8>>, Error> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.take(LONGEST_HEADER).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        match String::from_utf8_lossy(&line).trim().split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => {
                length = value.trim().parse::<u64>().ok();
            }
            Some(_) => {}
            None => break,
        }
    }
    let length = length.ok_or(Error::Framing)?;
    let (mut rest, mut body) = (input.take(length), Vec::new());
    if length > MOST_BYTES {
        io::copy(&mut rest, &mut io::sink())?;
    } else {
        rest.read_to_end(&mut body)?;
    }
    if rest.limit() > 0 { Err(Error::Framing) } else { Ok(Some(body)) }
}
