//! One cell of CSV, from the parser of the `csv` crate.
//!
//! That parser is asked cell by cell, and not for whole records, because a name depends on how it
//! was written: spaces count only inside quotes, and only a bare `NA` is a missing value.

use std::borrow::Cow;
use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

/// Without its quotes.
pub(crate) type Cell<'a> = Cow<'a, [u8]>;

/// Why a row may not be what its cells say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    OpenQuote,
    OpenBracket,
    TextAfterQuote,
}

/// A cell with doubled quotes is cut to so many bytes, which is more than any name may have.
const KEPT_BYTES: usize = 1 << 13;

thread_local! {
    /// A parser for each delimiter that has come up. Building one takes as long as a hundred rows.
    static PARSERS: RefCell<Vec<Parser>> = const { RefCell::new(Vec::new()) };
}

struct Parser {
    delimiter: u8,
    reader: Reader,
    /// The latest cell without its quotes. The second half takes what is cut from a long one.
    output: Vec<u8>,
}

pub(super) struct Field<'a> {
    pub(super) text: Cell<'a>,
    /// What follows its delimiter, if it has one.
    pub(super) rest: Option<&'a [u8]>,
    pub(super) flaw: Option<Flaw>,
}

/// The first cell of a `row` that is not empty, and begins with no space.
pub(super) fn first_field(row: &[u8], delimiter: u8) -> Field<'_> {
    PARSERS.with_borrow_mut(|parsers| {
        let known = parsers.iter().position(|parser| parser.delimiter == delimiter);
        let place = known.unwrap_or_else(|| {
            parsers.push(Parser::new(delimiter));
            parsers.len() - 1
        });
        parsers[place].first_field(row)
    })
}

impl Parser {
    fn new(delimiter: u8) -> Self {
        // Rows come without their ends, and text never holds a zero byte.
        let reader =
            ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(0)).build();
        Self { delimiter, reader, output: vec![0; 2 * KEPT_BYTES] }
    }

    fn first_field<'a>(&mut self, row: &'a [u8]) -> Field<'a> {
        let (mut read, mut written) = (0, 0);
        let (raw, rest) = loop {
            let (result, bytes_in, bytes_out) =
                self.reader.read_field(&row[read..], &mut self.output[written..]);
            (read, written) = (read + bytes_in, KEPT_BYTES.min(written + bytes_out));
            match result {
                ReadFieldResult::Field { .. } => break (&row[..read - 1], Some(&row[read..])),
                _ if read == row.len() => break (row, None),
                _ => {}
            }
        };
        // The last cell ends as if a delimiter followed, unless a quote is still open.
        if rest.is_none() && !self.ends_with_delimiter() {
            self.reader.reset();
            return Field { text: row[1..].into(), rest, flaw: Some(Flaw::OpenQuote) };
        }
        let trimmed = raw.trim_ascii_end();
        let (text, flaw) = match trimmed {
            [b'"', inner @ .., b'"'] if inner.trim_ascii().is_empty() => (Cell::default(), None),
            // Only the two outer quotes were taken out.
            [b'"', inner @ .., b'"'] if written + 2 == raw.len() && !inner.contains(&b'"') => {
                (inner.into(), None)
            }
            [b'"', .., last] => {
                let length = written.saturating_sub(raw.len() - trimmed.len());
                let flaw = (*last != b'"').then_some(Flaw::TextAfterQuote);
                (self.output[..length].to_vec().into(), flaw)
            }
            plain => (plain.into(), None),
        };
        Field { text, rest, flaw }
    }

    fn ends_with_delimiter(&mut self) -> bool {
        let (result, ..) =
            self.reader.read_field(&[self.delimiter], &mut self.output[KEPT_BYTES..]);
        matches!(result, ReadFieldResult::Field { .. })
    }
}
