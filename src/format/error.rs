//! Errors that name a place in the input and a cause.

use std::fmt;

use super::{Format, Spelling};
use crate::Error;

pub(super) type Result<T, E = ReadError> = std::result::Result<T, E>;

/// Characters of the user's text that a message shows.
const QUOTED_CHARS: usize = 40;

/// Why input could not be read, and where.
///
/// ```
/// use pursuit::format::{Cause, Format, ReadOptions, Reader};
///
/// let options = ReadOptions::new().format(Format::Contest);
/// let error = Reader::new("1\n2 1\n1 3\n1 2\n".as_bytes(), options)?.next().unwrap().unwrap_err();
/// assert!(error.line == Some(3) && !matches!(error.cause, Cause::Limit(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct ReadError {
    /// The line, from 1. It is `None` when no one line is at fault.
    pub line: Option<u64>,
    /// The case, from 1, in a format that has several.
    pub case: Option<u64>,
    /// What went wrong.
    pub cause: Cause,
    /// The flags that choose a reading, until they have been put into the message.
    pub(super) flags: Vec<Flag>,
}

/// A flag of the command line that chooses a reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flag {
    Format(Format),
    Header(bool),
    /// `--header`, for a header on this line, below other rows.
    HeaderOn(u64),
    Index(bool),
    /// From 0.
    Columns([usize; 2]),
    Names(Spelling),
    Directed(bool),
}

impl From<Format> for Flag {
    fn from(format: Format) -> Self {
        Self::Format(format)
    }
}

/// What went wrong in reading. [`ReadError`] has an example.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The input breaks the rules of its format.
    #[error("expected {expected}, found {found}")]
    Malformed {
        /// What the format asks for here.
        expected: String,
        /// What stands there, in quotes and cut short, or a description such as the end of the input.
        found: String,
    },
    /// The input is of a kind that is not read. The text names it.
    #[error("{0}")]
    Unsupported(String),
    /// The input can be read in several ways. The text shows its first rows, and the flag for each.
    #[error("{0}")]
    Ambiguous(String),
    /// The input could not be fetched or decompressed.
    #[error(transparent)]
    Io(std::io::Error),
    /// The input passes a limit.
    #[error(transparent)]
    Limit(Error),
}

pub(super) fn malformed(
    line: impl Into<Option<u64>>,
    expected: impl Into<String>,
    found: impl Into<String>,
) -> ReadError {
    ReadError::at(line, Cause::Malformed { expected: expected.into(), found: found.into() })
}

pub(super) fn unsupported(line: u64, what: impl Into<String>) -> ReadError {
    ReadError::at(line, Cause::Unsupported(what.into()))
}

/// A refusal to choose among several readings.
pub(super) fn ambiguous(line: impl Into<Option<u64>>, why: impl fmt::Display) -> ReadError {
    ReadError::at(line, Cause::Ambiguous(format!("ambiguous input: {why}")))
}

impl ReadError {
    pub(super) fn at(line: impl Into<Option<u64>>, cause: Cause) -> Self {
        Self { line: line.into(), case: None, cause, flags: Vec::new() }
    }

    pub(super) fn or_try(mut self, flags: impl IntoIterator<Item = impl Into<Flag>>) -> Self {
        self.flags.extend(flags.into_iter().map(Into::into));
        self
    }

    pub(super) fn in_case(self, case: u64) -> Self {
        Self { case: Some(case), ..self }
    }
}

impl From<Error> for ReadError {
    fn from(error: Error) -> Self {
        Self::at(None, Cause::Limit(error))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.case) {
            (Some(line), Some(case)) => write!(f, "line {line}, case {case}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, Some(case)) => write!(f, "case {case}: ")?,
            (None, None) => {}
        }
        self.cause.fmt(f)
    }
}

impl std::error::Error for ReadError {}

pub(super) const END_OF_INPUT: &str = "the end of the input";
pub(super) const END_OF_LINE: &str = "the end of the line";

/// The user's text, fit for a message: in quotes, cut short, and with control characters escaped.
pub fn quote(text: impl AsRef<[u8]>) -> String {
    let text = text.as_ref();
    let text = String::from_utf8_lossy(&text[..text.len().min(4 * QUOTED_CHARS + 1)]);
    let shown: String = text.chars().take(QUOTED_CHARS).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("{shown:?}{more}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_is_short_and_harmless() {
        assert_eq!(quote("a\u{1b}[2J\n\"é"), r#""a\u{1b}[2J\n\"é""#);
        assert_eq!(quote("é".repeat(500)), format!("\"{}\"...", "é".repeat(40)));
        assert_eq!(quote("x".repeat(40)), format!("\"{}\"", "x".repeat(40)));
    }
}
