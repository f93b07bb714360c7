//! Splits a row of a table into cells, with quotes and brackets kept whole.

use std::borrow::Cow;

use super::csv;
pub(crate) use super::csv::{Cell, Flaw};

/// What stands between two cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Separator {
    /// Any run of white space. A word `#` begins a comment, and `{` begins networkx's attributes.
    #[default]
    Spaces,
    /// One delimiter, as in CSV.
    Byte(u8),
}

pub(crate) const DELIMITERS: [u8; 3] = [b'\t', b';', b','];

#[inline]
pub(crate) fn is_comment(line: &[u8]) -> bool {
    matches!(line, [b'#' | b'%', ..])
}

/// Whether a line of a table is a comment. `#rust,#go` is not: it is an edge between hashtags.
pub(crate) fn is_remark(line: &[u8]) -> bool {
    is_comment(line)
        && (line.get(1).is_none_or(|&next| next.is_ascii_whitespace() || next == line[0])
            || !line.iter().any(|byte| DELIMITERS.contains(byte)))
}

/// Whether a line holds no row: it is blank or a comment.
#[inline]
pub(crate) fn is_skipped(line: &[u8], separator: Separator) -> bool {
    match (line.trim_ascii_start(), separator) {
        ([], _) => true,
        (text, Separator::Spaces) => is_comment(text),
        (text, Separator::Byte(_)) => is_comment(text) && is_remark(text.trim_ascii_end()),
    }
}

/// Whether a cell is what R, pandas, a database or a spreadsheet writes for a missing value.
#[inline(always)]
pub(crate) fn is_missing(cell: &[u8]) -> bool {
    matches!(cell, b"NA" | b"N/A" | b"n/a" | b"#N/A" | b"<NA>" | b"NaN" | b"nan")
        || matches!(cell, b"NULL" | b"null" | b"None" | b"\\N")
}

/// The cells of one row. A row may hold line ends inside its quotes.
pub(crate) struct Cells<'a> {
    /// `None` once the last cell has been given.
    rest: Option<&'a [u8]>,
    separator: Separator,
    is_first: bool,
    /// Whether quotes and brackets between spaces keep a name together.
    has_groups: bool,
    /// The first flaw so far. After one, quotes and brackets between spaces are plain characters.
    pub(crate) flaw: Option<Flaw>,
    pub(crate) has_attributes: bool,
    /// Whether the latest cell stood in quotes.
    pub(crate) was_quoted: bool,
}

impl<'a> Cells<'a> {
    pub(crate) fn new(row: &'a [u8], separator: Separator) -> Self {
        Self {
            rest: Some(row),
            separator,
            is_first: true,
            has_groups: true,
            flaw: None,
            has_attributes: false,
            was_quoted: false,
        }
    }

    /// The words of a row, with quotes and brackets as plain characters.
    pub(super) fn literal(row: &'a [u8]) -> Self {
        Self { has_groups: false, ..Self::new(row, Separator::Spaces) }
    }

    fn groups(&self) -> bool {
        self.has_groups && self.flaw.is_none()
    }

    /// For the part of a row that follows some cells and their separator.
    pub(super) fn after_some(rest: &'a [u8], separator: Separator) -> Self {
        Self { is_first: false, ..Self::new(rest, separator) }
    }

    #[inline(always)]
    fn word(&mut self, rest: &'a [u8]) -> Option<Cell<'a>> {
        let rest = rest.trim_ascii_start();
        let (length, has_bracket) = word_length(rest);
        let word = &rest[..length];
        match word {
            [] => return None,
            [b'#'] if !self.is_first => return None,
            [b'{', ..] if !self.is_first => {
                self.has_attributes = true;
                return None;
            }
            [quote @ (b'"' | b'\''), ..] if self.groups() => match quoted(rest, *quote) {
                Some((text, after)) if after.first().is_none_or(u8::is_ascii_whitespace) => {
                    (self.rest, self.was_quoted) = (Some(after), true);
                    return Some(text);
                }
                // An apostrophe often begins a word.
                _ if *quote == b'\'' => {}
                Some(_) => self.flaw = Some(Flaw::TextAfterQuote),
                None => self.flaw = Some(Flaw::OpenQuote),
            },
            _ => {}
        }
        let mut length = length;
        if has_bracket && self.groups() {
            match grouped_length(rest, |byte| byte.is_ascii_whitespace()) {
                Some(grouped) => length = grouped,
                None if is_opening(word[0]) => self.flaw = Some(Flaw::OpenBracket),
                None => {}
            }
        }
        self.rest = Some(&rest[length..]);
        Some(rest[..length].into())
    }

    #[inline(always)]
    fn delimited(&mut self, rest: &'a [u8], delimiter: u8) -> Cell<'a> {
        let spaces =
            rest.iter().take_while(|&&byte| byte != delimiter && byte.is_ascii_whitespace());
        let rest = &rest[spaces.count()..];
        // Numbers need no parser, and networkx writes tuples and attributes without quotes.
        let length = match rest.first() {
            Some(&first) if is_opening(first) => grouped_length(rest, |byte| byte == delimiter),
            _ => number_length(rest, delimiter),
        };
        if let Some(length) = length {
            self.rest = rest.get(length + 1..);
            return rest[..length].trim_ascii_end().into();
        }
        let field = csv::first_field(rest, delimiter);
        (self.rest, self.was_quoted) = (field.rest, rest[0] == b'"');
        self.flaw = field.flaw.filter(|&flaw| flaw == Flaw::OpenQuote).or(self.flaw).or(field.flaw);
        field.text
    }
}

impl<'a> Iterator for Cells<'a> {
    type Item = Cell<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.rest.take()?;
        self.was_quoted = false;
        let cell = match self.separator {
            Separator::Spaces => self.word(rest),
            Separator::Byte(delimiter) => Some(self.delimited(rest, delimiter)),
        };
        self.is_first = false;
        cell
    }
}

#[inline(always)]
pub(crate) fn is_opening(byte: u8) -> bool {
    matches!(byte, b'(' | b'[' | b'{')
}

/// The length of the first cell of `text`, if it is a number or empty.
#[inline(always)]
fn number_length(text: &[u8], delimiter: u8) -> Option<usize> {
    let is_numeric = |byte| byte != delimiter && matches!(byte, b'+'..=b'9' | b'e');
    let length = text.iter().take_while(|&&byte| is_numeric(byte)).count();
    text.get(length).is_none_or(|&next| next == delimiter).then_some(length)
}

/// The length of the first word of `text`, and whether a bracket opens in it before its last byte.
#[inline(always)]
fn word_length(text: &[u8]) -> (usize, bool) {
    let (mut length, mut has_bracket, mut is_open) = (0, false, false);
    while let Some(&byte) = text.get(length)
        && !byte.is_ascii_whitespace()
    {
        (length, has_bracket, is_open) = (length + 1, has_bracket | is_open, is_opening(byte));
    }
    (length, has_bracket)
}

/// The length of `text` up to the first end outside brackets, if they close.
pub(crate) fn grouped_length(text: &[u8], is_end: impl Fn(u8) -> bool) -> Option<usize> {
    /// No name is longer. Without a bound, a row of open brackets would take quadratic time.
    const FARTHEST: usize = 1 << 13;
    let mut depth = 0usize;
    for (length, &byte) in text.iter().enumerate().take(FARTHEST) {
        match byte {
            _ if depth == 0 && is_end(byte) => return Some(length),
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => depth += usize::from(is_opening(byte)),
        }
    }
    (depth == 0 && text.len() <= FARTHEST).then_some(text.len())
}

/// What stands between the `quote` that begins `text` and its partner, and what follows. A quote
/// inside is doubled, or stands behind a backslash, as R writes it.
fn quoted(text: &[u8], quote: u8) -> Option<(Cow<'_, [u8]>, &[u8])> {
    let (mut before, mut rest) = (Vec::new(), &text[1..]);
    loop {
        let (part, after) = rest.split_at(memchr::memchr(quote, rest)?);
        match (part.strip_suffix(b"\\"), after.get(1) == Some(&quote)) {
            (Some(part), _) => {
                (_, rest) = (before.extend(part.iter().chain([&quote])), &after[1..])
            }
            (None, true) => (_, rest) = (before.extend(part.iter().chain([&quote])), &after[2..]),
            (None, false) if before.is_empty() => return Some((part.into(), &after[1..])),
            (None, false) => return Some(([&before, part].concat().into(), &after[1..])),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Rng;

    #[test]
    fn delimited_rows_split_as_the_csv_crate_splits_them() {
        let mut rng = Rng::new(1);
        for _ in 0..20_000 {
            let row: Vec<u8> = (0..1 + rng.below(12)).map(|_| rng.pick(b"ab,,\"\"\\'")).collect();
            let mut parser = ::csv::ReaderBuilder::new().has_headers(false).from_reader(&row[..]);
            let expected = parser.byte_records().next().unwrap().unwrap();
            let mut cells = Cells::new(&row, Separator::Byte(b','));
            let found: Vec<_> = cells.by_ref().collect();
            if cells.flaw != Some(Flaw::OpenQuote) {
                assert_eq!(expected, found, "{}", row.escape_ascii());
            }
        }
    }

    #[test]
    fn quotes_and_brackets_keep_words_together() {
        let rows = [
            (r#"(0, 1) [a, (b)] Node(1, 2) x"#, "(0, 1)|[a, (b)]|Node(1, 2)|x"),
            (r#""a ""b""" "c \"d\"" 'e f' "" # g"#, r#"a "b"|c "d"|e f|"#),
            (r#"'tis :( ( ) 5" {'w': 1}"#, r#"'tis|:(|(|)|5""#),
        ];
        for (row, expected) in rows {
            let mut cells = Cells::new(row.as_bytes(), Separator::Spaces);
            assert_eq!(cells.by_ref().collect::<Vec<_>>().join(&b'|'), expected.as_bytes());
            assert_eq!(cells.flaw, None);
        }
    }
}
