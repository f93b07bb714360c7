//! Files of starts to ask about.

use std::io::Read;

use super::delimiter::{DELIMITERS, clean, is_remark};
use super::error::{END_OF_INPUT, ReadError, Result, quote};
use super::header::column;
use super::names::Names;
use super::source::Source;
use super::words::words;
use crate::Position;
use crate::memory::{Budget, List};

/// The longest line of a query, in bytes: two names, with room for quotes.
const MAX_QUERY: usize = 1 << 15;

/// Starts by name: on each line Bob's vertex, then Alice's.
///
/// Spaces, a tab, a comma or a semicolon separate them, and a name may be in double quotes. Blank
/// lines, comments and a header `bob alice` are skipped.
#[derive(Debug)]
pub struct Queries {
    text: List<u8>,
    /// The number of each line, and where it ends in `text`.
    lines: List<(u64, usize)>,
}

impl Queries {
    /// Reads all of `input`, within `memory_limit` or the memory available.
    ///
    /// # Errors
    ///
    /// When the input cannot be read, does not fit, or has no query.
    pub fn read(input: impl Read + Send, memory_limit: Option<u64>) -> Result<Self> {
        let budget = Budget::new(memory_limit);
        let mut source = Source::new(Box::new(input), None, &budget)?;
        let mut queries = Self { text: budget.list(), lines: budget.list() };
        while let Some((line, text)) = source.next_line()? {
            if text.len() > MAX_QUERY {
                return Err(ReadError::expected(line, TWO_NAMES, quote(text)));
            }
            queries.text.extend_from_slice(text)?;
            queries.lines.push((line, queries.text.len()))?;
        }
        if queries.lines.is_empty() {
            return Err(ReadError::expected(source.last_line(), TWO_NAMES, END_OF_INPUT));
        }
        Ok(queries)
    }

    /// The starts on the graph with these names. An unknown name is an error that quotes it.
    pub fn starts<'a>(&'a self, names: &'a Names) -> impl Iterator<Item = Result<Position>> + 'a {
        let (mut start, mut on_top) = (0, true);
        self.lines.iter().filter_map(move |&(line, end)| {
            let text = &self.text[std::mem::replace(&mut start, end)..end];
            let position = resolve(text, line, names);
            if position.is_err() && is_remark(text) {
                return None;
            }
            let is_header = |[bob, alice]: [Vec<u8>; 2]| {
                column(&[&bob], "bob").and(column(&[&alice], "alice")).is_some()
            };
            let skip =
                std::mem::take(&mut on_top) && position.is_err() && readings(text).any(is_header);
            (!skip).then_some(position)
        })
    }

    /// The bytes that the queries take, which count against a memory limit beside the graph.
    pub fn memory(&self) -> u64 {
        (self.text.len() + size_of_val(&*self.lines)) as u64
    }
}

const TWO_NAMES: &str = "Bob's vertex and Alice's";

/// The first reading of the line under which both names are vertices.
fn resolve(text: &[u8], line: u64, names: &Names) -> Result<Position> {
    let mut plain = words(text).map(|word| names.find(word));
    if let (Some(Some(bob)), Some(Some(alice)), None) = (plain.next(), plain.next(), plain.next()) {
        return Ok(Position::start(bob, alice));
    }
    let mut unknown = None;
    for [bob, alice] in readings(text) {
        match (names.find(&bob), names.find(&alice)) {
            (Some(bob), Some(alice)) => return Ok(Position::start(bob, alice)),
            (found, _) => unknown = unknown.or(Some(if found.is_none() { bob } else { alice })),
        }
    }
    Err(match unknown {
        Some(name) => ReadError::expected(line, "a vertex of the graph", quote(name)),
        None => ReadError::expected(line, TWO_NAMES, quote(text)),
    })
}

/// The ways to split a line into two names.
fn readings(text: &[u8]) -> impl Iterator<Item = [Vec<u8>; 2]> {
    DELIMITERS.into_iter().chain([b' ']).filter_map(move |delimiter| {
        let mut quoted = false;
        let cells = text.split(move |&byte| {
            quoted ^= byte == b'"';
            byte == delimiter && !quoted
        });
        let cells = cells.map(clean).filter(|cell| !cell.is_empty()).map(unquote);
        cells.take(3).collect::<Vec<_>>().try_into().ok()
    })
}

fn unquote(cell: &[u8]) -> Vec<u8> {
    let [b'"', inner @ .., b'"'] = cell else { return cell.to_vec() };
    let mut is_second = false;
    let first_of_a_pair = |&byte: &u8| {
        is_second = byte == b'"' && !is_second;
        byte != b'"' || is_second
    };
    inner.iter().copied().filter(first_of_a_pair).collect()
}
