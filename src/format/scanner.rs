//! A stream of whole numbers, scanned in parallel.
//!
//! Each chunk is cut into pieces at spaces, and each piece becomes an array of numbers with no
//! regard to what they mean. A word that is not a number becomes a marker. Its text and line are
//! looked up only if a message needs them.

use std::ops::Range;

use rayon::prelude::*;

use super::error::{END_OF_INPUT, ReadError, Result, malformed, quote};
use super::source::Source;
use super::words::{number, words};
use crate::machine::{BackEnd, Kernel, Vector};
use crate::memory::List;

/// Stands for a word that is not a number, or too large a one. No format allows this value.
const BAD: u32 = u32::MAX;

/// Among digits and spaces, only the digits have this bit.
const DIGIT_BITS: u64 = 0x1010_1010_1010_1010;

struct Piece {
    text: Range<usize>,
    /// Room for as many numbers as the text could hold, of which the first `count` are used.
    numbers: List<u32>,
    count: usize,
}

pub(super) struct Scanner<'a> {
    pub(super) source: Source<'a>,
    /// Pieces beyond those of this chunk are empty, and kept for their memory.
    pieces: Vec<Piece>,
    /// The next number is at index `next` of the piece with this index.
    piece: usize,
    next: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(mut source: Source<'a>) -> Self {
        source.split_lines = true;
        Self { source, pieces: Vec::new(), piece: 0, next: 0 }
    }

    /// Some of the next numbers: at least one, unless the input has ended.
    #[inline]
    pub(super) fn peek(&mut self) -> Result<&[u32]> {
        while !self.find_scanned_number() {
            if !self.scan_chunk()? {
                return Ok(&[]);
            }
        }
        let piece = &self.pieces[self.piece];
        Ok(&piece.numbers[self.next..piece.count])
    }

    /// Whether `peek` would have to wait for an input that has paused.
    #[inline]
    pub(super) fn would_wait(&mut self) -> Result<bool> {
        Ok(!self.find_scanned_number() && self.source.would_wait()?)
    }

    /// Moves past the pieces that are used up, and says whether this chunk has a number left.
    #[inline]
    fn find_scanned_number(&mut self) -> bool {
        while self.pieces.get(self.piece).is_some_and(|piece| self.next >= piece.count) {
            (self.piece, self.next) = (self.piece + 1, 0);
        }
        self.piece < self.pieces.len()
    }

    /// Moves past `count` of the numbers that `peek` gave.
    pub(super) fn skip(&mut self, count: usize) {
        self.next += count;
    }

    /// The error for the number that `peek` last gave first, or for the end of the input.
    pub(super) fn unexpected(&self, expected: String) -> ReadError {
        let chunk = self.source.chunk();
        let piece = self.pieces.get(self.piece);
        match piece.and_then(|piece| words(&chunk[piece.text.clone()]).nth(self.next)) {
            Some(word) => {
                let line = self.source.line_at(word.as_ptr().addr() - chunk.as_ptr().addr());
                malformed(line, expected, quote(word))
            }
            None => malformed(self.source.last_line(), expected, END_OF_INPUT),
        }
    }

    fn scan_chunk(&mut self) -> Result<bool> {
        if self.source.unread()?.is_empty() {
            return Ok(false);
        }
        let texts = self.source.take_pieces(|byte| byte.is_ascii_whitespace());
        self.pieces.iter_mut().for_each(|piece| piece.count = 0);
        let (used, budget) = (texts.len(), self.source.budget());
        for (index, text) in texts.into_iter().enumerate() {
            if index == self.pieces.len() {
                self.pieces.push(Piece { text: 0..0, numbers: budget.list(), count: 0 });
            }
            let piece = &mut self.pieces[index];
            if piece.numbers.len() < text.len().div_ceil(2) {
                piece.numbers = budget.zeroed(text.len() / 2 + 64)?;
            }
            piece.text = text;
        }
        let scan = |piece: &mut Piece, chunk: &[u8]| {
            let text = &chunk[piece.text.clone()];
            piece.count = BackEnd::best().run(Scan { text, numbers: &mut piece.numbers })
        };
        match &mut self.pieces[..used] {
            [piece] => scan(piece, self.source.chunk()),
            pieces => self.source.parse_and_fetch(&mut |chunk| {
                pieces.par_iter_mut().with_max_len(1).for_each(|piece| scan(piece, chunk))
            })?,
        }
        (self.piece, self.next) = (0, 0);
        Ok(true)
    }
}

/// Writes one value for each word of `text`, and returns how many.
struct Scan<'a> {
    text: &'a [u8],
    numbers: &'a mut [u32],
}

impl Kernel for Scan<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector>(self) -> usize {
        let Self { text, numbers } = self;
        let (mut done, mut count, mut is_plain) = (0, 0, true);
        // No early exit, so that the test is vectorized.
        for &byte in text {
            is_plain &= byte.is_ascii_digit() | (byte == b' ') | (byte == b'\n') | (byte == b'\t');
        }
        if is_plain {
            (done, count) = scan_plain::<V>(text, numbers);
        }
        for word in words(&text[done..]) {
            numbers[count] = number(word).unwrap_or(BAD);
            count += 1;
        }
        count
    }
}

/// For text of digits and spaces only. It finds the ends of words 64 bytes at a time, and keeps the
/// eight bytes before each. A second loop, which the compiler vectorizes, converts many of those at
/// once. It stops before the tail of the text or a word of over eight digits, and returns how many
/// bytes and words it has done.
#[inline(always)]
fn scan_plain<V: Vector>(text: &[u8], numbers: &mut [u32]) -> (usize, usize) {
    const WAITING: usize = 256;
    /// Words that are taken without a look at whether they are there.
    const UNROLLED: usize = 4;
    let Some(first) = text.first_chunk::<64>() else { return (0, 0) };
    let mut padded = [b' '; 8 + 64];
    padded[8..].copy_from_slice(first);
    let (mut tails, mut waiting, mut count) = ([0; WAITING + 32], 0, 0);
    let (mut window, mut at, mut before) = (Some(&padded), 0, 0u64);
    while let Some(bytes) = window {
        let mut digits = 0;
        for (part, bytes) in bytes[8..].chunks_exact(size_of::<V>()).enumerate() {
            let digit_bits_on_top = bytemuck::pod_read_unaligned::<V>(bytes).shift_up(3);
            digits |= digit_bits_on_top.top_bits() << (part * size_of::<V>());
        }
        if has_nine_in_a_row(digits) || digits.trailing_ones() + before.leading_ones() > 8 {
            break;
        }
        let mut ends = !digits & (digits << 1 | before >> 63);
        let (found, room) = (ends.count_ones() as usize, &mut tails[waiting % WAITING..][..32]);
        for room in room.as_chunks_mut::<UNROLLED>().0.iter_mut().take(found.div_ceil(UNROLLED)) {
            for tail in room {
                *tail = bytemuck::pod_read_unaligned::<u64>(
                    &bytes[ends.trailing_zeros() as usize..][..8],
                )
                .to_le();
                ends &= ends.wrapping_sub(1);
            }
        }
        waiting += found;
        if waiting >= WAITING {
            count += convert(&tails[..std::mem::take(&mut waiting)], &mut numbers[count..]);
        }
        (at, before) = (at + 64, digits);
        window = text[at - 8..].first_chunk();
    }
    (at - before.leading_ones() as usize, count + convert(&tails[..waiting], &mut numbers[count..]))
}

#[inline(always)]
fn has_nine_in_a_row(bits: u64) -> bool {
    let two = bits & bits >> 1;
    let four = two & two >> 2;
    four & four >> 4 & bits >> 8 != 0
}

/// Converts the digits at the end of each of `tails`, whose first byte is the lowest.
#[inline(always)]
fn convert(tails: &[u64], numbers: &mut [u32]) -> usize {
    for (number, &bytes) in numbers.iter_mut().zip(tails) {
        // Blank the last space and all before it.
        let mut spaces = !bytes & DIGIT_BITS;
        spaces |= spaces >> 8;
        spaces |= spaces >> 16;
        spaces |= spaces >> 32;
        let digits = bytes & ((DIGIT_BITS ^ spaces) - ((DIGIT_BITS ^ spaces) >> 4));
        let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
        *number = fours as u32 * 10_000 + (fours >> 32) as u32;
    }
    tails.len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Rng;

    #[test]
    fn the_fast_scan_agrees_with_the_standard_library() {
        let mut rng = Rng::new(3);
        for round in 0..2000 {
            let mut text = String::new();
            for _ in 0..rng.log_uniform(1200) - 1 {
                let longest = [1, 3, 8, 9, 90][round % 5];
                let length = 1 + rng.below(longest);
                text.extend((0..length).map(|_| char::from(b'0' + rng.below(10) as u8)));
                text.push_str([" ", "\n", "\t", "  \n"][rng.below(4) as usize]);
            }
            if round % 7 == 0 {
                text.insert(rng.below(text.len() as u32 + 1) as usize, ['-', 'x', '.'][round % 3]);
            }
            let expected: Vec<u32> =
                text.split_whitespace().map(|word| word.parse().unwrap_or(BAD)).collect();
            for back_end in BackEnd::all() {
                let mut numbers = vec![0; text.len().div_ceil(2)];
                let count = back_end.run(Scan { text: text.as_bytes(), numbers: &mut numbers });
                assert_eq!(numbers[..count], expected, "{text:?}");
            }
        }
    }
}
