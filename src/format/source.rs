//! The one way in for every format: normalized text, in chunks of whole lines.

use std::ops::Range;
use std::task::Poll;

use super::ReadOptions;
use super::decode::{self, Encoding};
use super::error::{Cause, ReadError, Result, malformed};
use super::feed::Feed;
use super::pause::Input;
use crate::memory::{Budget, List};

/// The longest line, in bytes. One graph6 line is a whole graph.
const MAX_LINE: usize = 1 << 30;

/// Bytes that one thread parses at a time: enough to outweigh handing them over.
const PIECE: usize = 1 << 16;

/// The pieces of a chunk for each thread. More balance the load, fewer stay in the cache.
const PIECES_A_THREAD: usize = 8;

/// Each line of a text whose last line has an end, with its number.
pub(super) fn numbered_lines(text: &[u8]) -> impl Iterator<Item = (u64, &[u8])> + Clone {
    let (mut start, ends) = (0, memchr::memchr_iter(b'\n', text));
    (1..).zip(ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end]))
}

pub(super) struct Source<'a> {
    feed: Feed<'a>,
    pub(super) encoding: Option<Encoding>,
    /// Its first `chunk_end` bytes are the current chunk.
    buffer: List<u8>,
    chunk_end: usize,
    /// The line on which the chunk starts.
    first_line: u64,
    /// The number of the latest line that `next_line` gave, and where the next one starts.
    line: u64,
    cursor: usize,
    /// The bytes that one thread parses at a time.
    piece: usize,
    /// Whether a chunk may also end between the words of a line.
    pub(super) split_lines: bool,
}

impl<'a> Source<'a> {
    pub(super) fn new(input: Input<'a>, options: &ReadOptions) -> Result<Self> {
        let &ReadOptions { encoding, piece, memory_limit, .. } = options;
        let budget =
            Budget::within(options.shared_limit.as_ref(), memory_limit, &options.control.stop);
        let piece = piece.unwrap_or(PIECE);
        Ok(Self {
            feed: Feed::new(decode::open(input, encoding)?, budget.list(), piece),
            encoding,
            buffer: budget.list(),
            chunk_end: 0,
            first_line: 1,
            line: 0,
            cursor: 0,
            piece,
            split_lines: false,
        })
    }

    pub(super) fn budget(&self) -> &Budget {
        self.buffer.budget()
    }

    pub(super) fn chunk(&self) -> &[u8] {
        &self.buffer[..self.chunk_end]
    }

    /// The line of a byte of the chunk.
    pub(super) fn line_at(&self, offset: usize) -> u64 {
        self.first_line + memchr::memchr_iter(b'\n', &self.chunk()[..offset]).count() as u64
    }

    /// The number of the last line, once the input has ended.
    pub(super) fn last_line(&self) -> u64 {
        (self.first_line - 1).max(1)
    }

    /// Moves on to the next chunk, if there is one. Its last line always has an end.
    pub(super) fn advance(&mut self) -> Result<bool> {
        loop {
            match self.advance_unless_paused()? {
                Poll::Ready(has_chunk) => return Ok(has_chunk),
                Poll::Pending => self.resume(),
            }
        }
    }

    /// As `advance`, but `Pending` if the input pauses before another line is complete.
    fn advance_unless_paused(&mut self) -> Result<Poll<bool>> {
        self.budget().check_time()?;
        self.first_line = self.line_at(self.chunk_end);
        (self.line, self.cursor, self.chunk_end) = (self.first_line - 1, 0, 0);
        let mut size = self.chunk_size();
        let cut = loop {
            self.feed.fill(size)?;
            if let Some(cut) = self.cut(size) {
                break cut;
            }
            if self.feed.waiting().len() > size {
                size *= 2;
                continue;
            }
            match self.feed.end.take_if(|end| end.is_err()) {
                Some(Err(error)) => return Err(ReadError::at(self.first_line, Cause::Io(error))),
                _ if self.feed.end.is_some() => return Ok(Poll::Ready(false)),
                _ if self.feed.has_paused => return Ok(Poll::Pending),
                _ if size >= MAX_LINE => {
                    return Err(malformed(
                        self.first_line,
                        "a line of under 1 GiB",
                        "a longer one",
                    ));
                }
                _ => size = MAX_LINE.min(2 * size),
            }
        };
        self.feed.take(cut, &mut self.buffer)?;
        self.chunk_end = decode::normalize(&mut self.buffer[..cut]);
        decode::check(self.chunk(), self.first_line, self.encoding)?;
        Ok(Poll::Ready(true))
    }

    /// Says whether a chunk may end early where the input pauses. That suits a stream of cases,
    /// whose writer may be waiting for the answers.
    pub(super) fn stop_at_pauses(&mut self, stops: bool) {
        self.feed.stops_at_pauses = stops;
    }

    /// Whether the chunk is short because the input has paused.
    pub(super) fn has_paused(&self) -> bool {
        self.feed.has_paused
    }

    /// Whether the input has paused with only blanks left unread, so that the next read would wait.
    pub(super) fn would_wait(&mut self) -> Result<bool> {
        while self.chunk()[self.cursor..].trim_ascii_start().is_empty() {
            match self.advance_unless_paused()? {
                Poll::Pending => return Ok(true),
                Poll::Ready(true) => {}
                Poll::Ready(false) => break,
            }
        }
        Ok(false)
    }

    /// Forgets the latest pause, so that the next read waits for the input.
    pub(super) fn resume(&mut self) {
        self.feed.has_paused = false;
    }

    /// Before the first read: the first `size` bytes as they came, or fewer if the input ends or
    /// pauses, and whether it ends with them.
    pub(super) fn head(&mut self, size: usize) -> Result<(&[u8], bool)> {
        debug_assert!(self.chunk_end == 0 && self.first_line == 1);
        self.feed.fill(size)?;
        let (waiting, has_ended) = (self.feed.waiting(), matches!(self.feed.end, Some(Ok(()))));
        Ok((&waiting[..waiting.len().min(size)], has_ended && waiting.len() <= size))
    }

    /// Moves past the lines above `line`.
    pub(super) fn skip_to(&mut self, line: u64) -> Result<()> {
        while self.line + 1 < line && self.next_whole_line()?.is_some() {}
        Ok(())
    }

    /// Goes back to the start of a line of this chunk.
    pub(super) fn rewind(&mut self, offset: usize) {
        (self.line, self.cursor) = (self.line_at(offset) - 1, offset);
    }

    fn chunk_size(&self) -> usize {
        self.piece * PIECES_A_THREAD * rayon::current_num_threads().clamp(2, 32)
    }

    /// Calls `parse` with the chunk, and meanwhile fetches the next one on another thread.
    pub(super) fn parse_and_fetch(&mut self, parse: &mut (dyn FnMut(&[u8]) + Send)) -> Result<()> {
        let (size, chunk) = (self.chunk_size(), &self.buffer[..self.chunk_end]);
        rayon::join(|| self.feed.fill(size), || parse(chunk)).0
    }

    /// Where the next chunk can end, within `size` bytes.
    fn cut(&self, size: usize) -> Option<usize> {
        let waiting = self.feed.waiting();
        let waiting = &waiting[..waiting.len().min(size)];
        // A return at the very end may be the first half of a line end.
        let settled = &waiting[..waiting.iter().rposition(|&byte| byte != b'\r')? + 1];
        let line_end = memchr::memrchr2(b'\n', b'\r', settled);
        let word_end = || memchr::memrchr2(b' ', b'\t', settled).filter(|_| self.split_lines);
        line_end.or_else(word_end).map(|last| last + 1)
    }

    /// Cuts the unread part of the chunk into pieces for the threads, each ending with a byte for
    /// which `is_end` holds, and counts it as read.
    pub(super) fn take_pieces(&mut self, is_end: impl Fn(u8) -> bool) -> Vec<Range<usize>> {
        let mut pieces = Vec::new();
        while self.cursor < self.chunk_end {
            let least = (self.cursor + self.piece).min(self.chunk_end) - 1;
            let extra = self.chunk()[least..].iter().position(|&byte| is_end(byte));
            let end = extra.map_or(self.chunk_end, |extra| least + extra + 1);
            pieces.push(self.cursor..end);
            self.cursor = end;
        }
        pieces
    }

    /// The part of the chunk that has not been read, after moving on to a chunk that has one.
    /// It is empty at the end of the input.
    pub(super) fn unread(&mut self) -> Result<&[u8]> {
        while self.cursor == self.chunk_end && self.advance()? {}
        Ok(&self.chunk()[self.cursor..])
    }

    /// All the text that is left, after an empty line for each one that has been passed.
    pub(super) fn rest(&mut self) -> Result<List<u8>> {
        let mut text = self.budget().list();
        text.resize(self.line as usize, b'\n')?;
        while let unread @ [_, ..] = self.unread()? {
            text.extend_from_slice(unread)?;
            self.cursor = self.chunk_end;
        }
        Ok(text)
    }

    /// The next line that is not blank, with its number, and without spaces around it.
    pub(super) fn peek_line(&mut self) -> Result<Option<(u64, &[u8])>> {
        Ok(self.find_line()?.map(|line| (self.line + 1, self.buffer[line].trim_ascii())))
    }

    /// As `peek_line`, and moves past that line.
    #[inline]
    pub(super) fn next_line(&mut self) -> Result<Option<(u64, &[u8])>> {
        let Some(line) = self.find_line()? else { return Ok(None) };
        (self.line, self.cursor) = (self.line + 1, line.end);
        Ok(Some((self.line, self.buffer[line].trim_ascii())))
    }

    /// The next line as it is, even if blank, with its number.
    pub(super) fn next_whole_line(&mut self) -> Result<Option<(u64, &[u8])>> {
        let Some(length) = memchr::memchr(b'\n', self.unread()?) else { return Ok(None) };
        (self.line, self.cursor) = (self.line + 1, self.cursor + length + 1);
        Ok(Some((self.line, &self.buffer[self.cursor - length - 1..][..length])))
    }

    #[inline]
    fn find_line(&mut self) -> Result<Option<Range<usize>>> {
        loop {
            let unread = self.unread()?;
            let length = memchr::memchr(b'\n', unread).map_or(unread.len(), |end| end + 1);
            if length == 0 {
                return Ok(None);
            }
            if !unread[..length].trim_ascii_start().is_empty() {
                return Ok(Some(self.cursor..self.cursor + length));
            }
            (self.line, self.cursor) = (self.line + 1, self.cursor + length);
        }
    }

    /// How many lines have been passed by `next_line` and `peek_line`.
    #[cfg(feature = "markup")]
    pub(super) fn lines_read(&self) -> u64 {
        self.line
    }

    /// Moves past `count` bytes of the unread text.
    pub(super) fn skip(&mut self, count: usize) {
        let passed = &self.chunk()[self.cursor..][..count];
        (self.line, self.cursor) =
            (self.line + memchr::memchr_iter(b'\n', passed).count() as u64, self.cursor + count);
    }
}
