//! How an input says that its writer is waiting. The error gets no further than the
//! [`Feed`](super::feed::Feed): parsers never see it, and ask their source whether it would wait.

use std::io::{self, Cursor, Read};

pub(super) type Input<'a> = Box<dyn Read + Send + 'a>;

/// What an input may fail with when it has nothing to give yet, as a pipe does whose writer waits
/// for an answer. The reader then uses what it has, and its next read may block.
///
/// See [`Reader::next_ready`](super::Reader::next_ready).
///
/// ```
/// let error = std::io::Error::from(pursuit::format::Paused);
/// assert_eq!(error.kind(), std::io::ErrorKind::WouldBlock);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the input has paused")]
pub struct Paused;

impl Paused {
    pub(super) fn is_cause_of(error: &io::Error) -> bool {
        error.get_ref().is_some_and(|inner| inner.is::<Self>())
    }
}

impl From<Paused> for io::Error {
    fn from(paused: Paused) -> Self {
        Self::new(io::ErrorKind::WouldBlock, paused)
    }
}

/// The first bytes of `input`, enough for any magic number, and the input with those put back.
/// They are fewer if the input pauses after a line of text, whose writer may be waiting for an answer.
pub(super) fn peek(mut input: Input<'_>) -> io::Result<(Vec<u8>, Input<'_>)> {
    const SIZE: usize = 8;
    let mut head = Vec::new();
    let rest: Input = loop {
        match input.by_ref().take((SIZE - head.len()) as u64).read_to_end(&mut head) {
            // A terminal signals its end only once, so do not ask again.
            Ok(_) if head.len() < SIZE => break Box::new(io::empty()),
            Ok(_) => break input,
            Err(error) if !Paused::is_cause_of(&error) => return Err(error),
            Err(_) if head.ends_with(b"\n") && head.is_ascii() && !head.contains(&0) => {
                break Box::new(PausedOnce(true).chain(input));
            }
            Err(_) => {}
        }
    };
    Ok((head.clone(), Box::new(Cursor::new(head).chain(rest))))
}

/// An empty input that first reports the pause that `peek` has met.
struct PausedOnce(bool);

impl Read for PausedOnce {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.0) { Err(Paused.into()) } else { Ok(0) }
    }
}
