//! The bytes that have come from an input, and are not yet part of a chunk.

use std::io::{self, Read};

use super::decode;
use super::error::{Result, unsupported};
use super::pause::{Input, Paused};
use crate::memory::List;

const ZERO_BYTE: &str = "expected text, found binary data (a zero byte); \
    UTF-16 without a byte order mark needs --encoding utf-16le or utf-16be";

pub(super) struct Feed<'a> {
    input: Input<'a>,
    /// The first `len` bytes are waiting to be taken. The rest is room for the next read.
    buffer: List<u8>,
    len: usize,
    /// The least that the buffer grows by.
    step: usize,
    is_at_start: bool,
    /// How the input ended, once it has.
    pub(super) end: Option<io::Result<()>>,
    /// Whether a pause in the input ends a `fill`. Otherwise the fill reads again, and so waits.
    pub(super) stops_at_pauses: bool,
    /// Whether the input has paused after the waiting bytes. Nothing is read until this is cleared.
    pub(super) has_paused: bool,
}

impl<'a> Feed<'a> {
    pub(super) fn new(input: Input<'a>, buffer: List<u8>, step: usize) -> Self {
        Self {
            input,
            buffer,
            len: 0,
            step,
            is_at_start: true,
            end: None,
            stops_at_pauses: false,
            has_paused: false,
        }
    }

    pub(super) fn waiting(&self) -> &[u8] {
        &self.buffer[..self.len]
    }

    /// Puts the first `count` bytes at the start of `chunk`. The two buffers change places, so only
    /// what is left is copied.
    pub(super) fn take(&mut self, count: usize, chunk: &mut List<u8>) -> Result<()> {
        let left = self.len - count;
        if chunk.len() < left {
            chunk.resize(left, 0)?;
        }
        chunk[..left].copy_from_slice(&self.buffer[count..self.len]);
        std::mem::swap(&mut self.buffer, chunk);
        (self.len, self.is_at_start) = (left, false);
        Ok(())
    }

    /// Reads until `size` bytes wait, or the input ends, or it pauses and `stops_at_pauses` is set.
    pub(super) fn fill(&mut self, size: usize) -> Result<()> {
        let start = self.len;
        while self.end.is_none() && self.len < size && !self.has_paused {
            // A small input should not pay for zeroing a whole chunk.
            let room = size.min(self.buffer.len().max(4 * self.len).max(self.step));
            if self.buffer.len() < room {
                self.buffer.reserve_exact(size - self.buffer.len())?;
                self.buffer.resize(room, 0)?;
            }
            match self.input.read(&mut self.buffer[self.len..room]) {
                Ok(0) => {
                    self.end = Some(Ok(()));
                    if self.waiting().last().is_some_and(|&last| last != b'\n') {
                        self.buffer[self.len] = b'\n';
                        self.len += 1;
                    }
                }
                Ok(count) => self.len += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) if Paused::is_cause_of(&error) => self.has_paused = self.stops_at_pauses,
                Err(error) => self.end = Some(Err(error)),
            }
        }
        match memchr::memchr(0, &self.waiting()[start..]) {
            Some(_) if self.is_at_start && decode::is_tar(self.waiting()) => {
                Err(unsupported(1, "the input is a tar archive; unpack it first"))
            }
            Some(offset) => {
                // The lines before it are still good.
                self.len = start + offset;
                self.end = Some(Err(io::Error::other(ZERO_BYTE)));
                Ok(())
            }
            None => Ok(()),
        }
    }
}
