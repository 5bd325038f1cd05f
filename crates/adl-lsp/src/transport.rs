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
            let message = body.map(|body| decode(&String::from_utf8_lossy(&body)));
            let is_broken = message.is_err();
            if sender.send(message).is_err() || is_broken {
                break;
            }
        }
    })?;
    Ok(receiver)
}

fn decode(body: &str) -> Option<Message> {
    serde_json::from_str(body).or_else(|_| serde_json::from_str(&without_lone_surrogates(body))).ok()
}

/// An editor that counts in UTF-16 may send half of an emoji. U+FFFD keeps the columns after it.
fn without_lone_surrogates(mut json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut mended = String::with_capacity(json.len());
    while let Some(at) = json.find('\\') {
        mended += &json[..at];
        json = &json[at..];
        let length = match (unit(json), json.get(6..).and_then(unit)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => 12,
            (Some(0xD800..0xE000), _) => {
                mended.push(char::REPLACEMENT_CHARACTER);
                json = &json[6..];
                continue;
            }
            _ if json.starts_with("\\\\") => 2,
            _ => 1,
        };
        mended += &json[..length];
        json = &json[length..];
    }
    mended + json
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_an_emoji_becomes_one_unit_and_the_message_is_kept() {
        let body = r#"{"method": "m", "params": ["\ud83d", "a\ude00\ud83d\ude00", "\\ud83d\n\u00e9"]}"#;
        let Some(Message::Notification(notice)) = decode(body) else { panic!("no notification") };
        assert_eq!(notice.params, serde_json::json!(["\u{FFFD}", "a\u{FFFD}😀", "\\ud83d\né"]));
    }
}
