//! Where delimiters stand in the first lines, before it is known which one separates the cells.

use super::titles;
use crate::format::table::cells::grouped_length;
use crate::format::words::{is_decimal, is_number, words};

/// In the order in which they are tried.
pub(super) const DELIMITERS: [u8; 4] = *b"\t;,|";

/// The delimiter of a line `sep=;`, which spreadsheets understand.
pub(crate) fn declared(line: &[u8]) -> Option<u8> {
    match line.split_at_checked(4)? {
        (key, &[delimiter]) if key.eq_ignore_ascii_case(b"sep=") => Some(delimiter),
        (key, []) if key.eq_ignore_ascii_case(b"sep=") => Some(b'\t'),
        _ => None,
    }
}

/// The first parts of a line between delimiters that stand outside quotes and brackets.
fn split(line: &[u8], delimiter: u8) -> Vec<&[u8]> {
    const MOST_PARTS: usize = 256;
    let brackets_close = grouped_length(line, |_| false).is_some();
    let (mut is_quoted, mut depth) = (false, 0usize);
    let splits = move |&byte: &u8| {
        is_quoted ^= byte == b'"';
        match byte {
            b'(' | b'[' | b'{' if brackets_close && !is_quoted => depth += 1,
            b')' | b']' | b'}' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        byte == delimiter && !is_quoted && depth == 0
    };
    line.split(splits).take(MOST_PARTS).map(<[u8]>::trim_ascii).collect()
}

/// The delimiter under which `line` is a header with the usual titles.
pub(super) fn of_header(line: &[u8]) -> Option<u8> {
    DELIMITERS.into_iter().find(|&delimiter| {
        let cells: Vec<_> = split(line, delimiter).into_iter().map(Into::into).collect();
        titles::find(&cells).is_some_and(|pair| pair.is_usual)
    })
}

/// Whether `delimiter` splits most lines. One that only begins or ends a line does not count.
pub(super) fn is_common(lines: &[&[u8]], delimiter: u8) -> bool {
    let rows: Vec<_> = lines.iter().map(|line| split(line, delimiter)).collect();
    // The rows of a matrix may be nearly empty.
    let is_split = |row: &&Vec<&[u8]>| {
        row.iter().filter(|cell| !cell.is_empty()).count() > 1
            || row.len() > 2 && row.len() == rows[0].len()
    };
    2 * rows.iter().filter(is_split).count() >= rows.len().max(1)
}

/// Whether one of the first two cells of `line` holds one of the `others`, and not as in `0,5`.
pub(super) fn ends_hold(line: &[u8], delimiter: u8, others: &[u8]) -> bool {
    let holds = |cell: &[u8]| others.iter().any(|&other| split(cell, other).len() > 1);
    split(line, delimiter).into_iter().take(2).any(|cell| holds(cell) && !is_decimal(cell))
}

/// Whether the lines are two numbers with white space between, and `delimiter` is only more white
/// space, or part of what follows them.
pub(super) fn are_spaced_numbers(lines: &[&[u8]], delimiter: u8) -> bool {
    let has_two = |line: &&[u8]| words(line).take(2).filter(|word| is_number(word)).count() == 2;
    let has_only_numbers = |line: &&[u8]| split(line, delimiter).into_iter().all(is_decimal);
    lines.iter().all(has_two)
        && (lines.iter().any(|line| ends_hold(line, delimiter, b" \t"))
            || delimiter == b'\t' && lines.iter().all(has_only_numbers))
}
