//! Writing JSON that is exact, and also safe to show: hidden characters are written as `\u` escapes.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::shared::Result;
use crate::shared::text::is_hidden;

struct Visible;

impl Formatter for Visible {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let mut written = 0;
        for (place, hidden) in text.match_indices(is_hidden) {
            out.write_all(&text.as_bytes()[written..place])?;
            hidden.encode_utf16().try_for_each(|unit| write!(out, "\\u{unit:04x}"))?;
            written = place + hidden.len();
        }
        out.write_all(&text.as_bytes()[written..])
    }
}

fn write(out: impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, Visible))?)
}

pub fn json_line(out: &mut dyn Write, value: &impl Serialize) -> Result<()> {
    // The serializer writes a few bytes at a time, which is slow through `dyn`.
    let mut line = BufWriter::with_capacity(512, out);
    write(&mut line, value)?;
    line.write_all(b"\n")?;
    Ok(line.into_inner().map(drop).map_err(io::IntoInnerError::into_error)?)
}

/// `text` as a JSON string, with its quotes.
pub fn json_string(text: &str) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes, &text).expect("a string can be written to memory");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}
