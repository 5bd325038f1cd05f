//! Lists in `[]` and mappings in `{}`.

use super::Reader;
use crate::{Kind, Style};

impl Reader<'_, '_, '_> {
    pub(super) fn flow(&mut self, indent: usize) -> Option<()> {
        let (kind, closer) = if self.byte(self.at) == b'[' { (Kind::List, b']') } else { (Kind::Map, b'}') };
        self.builder.open(kind, Style::Flow, self.at).ok()?;
        self.at += 1;
        while self.next_token(indent)? != closer {
            if kind == Kind::Map {
                self.key(true)?;
            }
            match self.next_token(indent)? {
                b'[' | b'{' => self.flow(indent)?,
                b'"' | b'\'' => self.quoted(indent)?,
                _ => self.add_plain(self.plain_end(self.plain_start()?, true))?,
            }
            match self.next_token(indent)? {
                b',' => self.at += 1,
                other => (other == closer).then_some(())?,
            }
        }
        self.at += 1;
        self.builder.close(Some(self.at)).ok()
    }

    fn next_token(&mut self, indent: usize) -> Option<u8> {
        if self.is_rest_of_line_empty() {
            self.finish_line()?;
            (self.column()? > indent).then_some(())?;
        }
        self.at = self.past_spaces(self.at);
        Some(self.byte(self.at))
    }
}
