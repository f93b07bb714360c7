//! Edge lists as SNAP, KONECT and networkx write them: two names on a line, then anything.

use std::ops::Range;

use rayon::prelude::*;

use super::ReadOptions;
use super::case::Case;
use super::error::{END_OF_INPUT, ReadError, Result, quote};
use super::header;
use super::names::{FIRST_TEXT, Interner, small_number};
use super::source::Source;
use super::words::{number, words};
use crate::graph::Edge;
use crate::memory::{Budget, List};

/// Lines below the first that help to tell whether it is a header.
const SAMPLE_LINES: usize = 1000;

pub(super) fn is_comment(line: &[u8]) -> bool {
    matches!(line, [b'#' | b'%', ..])
}

/// Whether a comment above the edges declares the graph undirected, as KONECT and SNAP do.
pub(super) fn declares_undirected(comment: &[u8]) -> bool {
    let first = words(&comment[1..]).next().unwrap_or_default();
    comment[0] == b'%' && first.eq_ignore_ascii_case(b"sym")
        || first.eq_ignore_ascii_case(b"undirected")
}

pub(super) fn read(source: &mut Source, options: &ReadOptions) -> Result<Case> {
    let detected = options.format.is_none();
    let (mut undirected, mut commented) = (false, false);
    while let Some((line, comment)) = source.peek_line()?.filter(|(_, text)| is_comment(text)) {
        if detected && comment[0] == b'%' && words(&comment[1..]).next() == Some(b"bip") {
            let readings = "a bipartite KONECT file numbers its two sides separately, so equal ids \
                            are different vertices; --format edges reads them as the same";
            return Err(ReadError::ambiguous(line, readings));
        }
        (undirected, commented) = (undirected || declares_undirected(comment), true);
        source.next_line()?;
    }
    let mut notes = Vec::new();
    let (has_header, swapped) = take_header(source, options.header, &mut notes)?;
    let first = source.peek_line()?.map(|(line, text)| (line, words(text).nth(2).and_then(number)));
    let (first_line, third_column) = first.unwrap_or_default();

    let (mut edges, mut interner) =
        (source.budget().list::<Edge>(), Interner::new(source.budget()));
    let mut pieces = Vec::new();
    while !source.unread()?.is_empty() {
        read_chunk(source, &mut pieces, &mut edges, &mut interner)?;
    }
    if edges.is_empty() {
        return Err(ReadError::expected(source.last_line(), "an edge", END_OF_INPUT));
    }
    if detected && is_matrix(&edges, third_column) {
        let readings = "ambiguous input: either it is a matrix under its size (add the Matrix Market \
                        banner, for --format mtx), or it is an edge list (--format edges)";
        return Err(ReadError::ambiguous(first_line, readings));
    }
    if detected && !commented && !has_header {
        notes.extend(rule_out_counts(&edges, first_line)?);
    }
    if options.header.is_none() && !has_header && header::first_edge_is_lonely(&edges, FIRST_TEXT) {
        notes.push(header::kept_note(first_line));
    }
    if swapped {
        edges.iter_mut().for_each(|edge| edge.reverse());
    }
    let mut case = Case::new(interner.finish(&mut edges)?, edges);
    (case.undirected, case.notes) = (undirected, notes);
    Ok(case)
}

/// Skips a header. Returns whether there was one, and whether it puts the target first.
fn take_header(
    source: &mut Source,
    told: Option<bool>,
    notes: &mut Vec<String>,
) -> Result<(bool, bool)> {
    let line = source.lines_read() + 1;
    let lines = source.unread()?.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let lines = lines.filter(|line| !line.is_empty() && !is_comment(line)).take(SAMPLE_LINES);
    let rows: Vec<Vec<_>> = lines.map(|line| words(line).take(16).collect()).collect();
    let [first, below @ ..] = &rows[..] else { return Ok((false, false)) };
    let titled = header::titled_columns(first, below.first().map_or(&[], |row| row));
    let swapped = match (told, titled) {
        (Some(false), _) => return Ok((false, false)),
        (_, Some(columns)) if columns[0] + columns[1] > 1 => {
            let why = "source and target are not the first two columns; separate the columns by tabs or commas";
            return Err(ReadError::unsupported(line, why));
        }
        (_, Some(columns)) => columns[0] == 1,
        (Some(true), None) => false,
        (None, None) if header::stands_over_numbers(first, below.iter()) => {
            notes.push(header::skipped_note(line, first));
            false
        }
        (None, None) => return Ok((false, false)),
    };
    source.next_line()?;
    Ok((true, swapped))
}

/// What one thread made of a piece of text.
struct Piece {
    edges: List<Edge>,
    /// The names that are left to intern: which end of which edge, and where the text is.
    texts: List<(usize, Range<usize>)>,
    /// Where a line has only one name.
    lone: Option<Range<usize>>,
}

fn read_chunk(
    source: &mut Source,
    pieces: &mut Vec<Piece>,
    edges: &mut List<Edge>,
    interner: &mut Interner,
) -> Result<()> {
    let ranges = source.take_pieces(|byte| byte == b'\n');
    pieces.resize_with(ranges.len(), || Piece::new(source.budget()));
    let chunk = source.chunk();
    pieces
        .par_iter_mut()
        .zip(ranges)
        .try_for_each(|(piece, range)| piece.parse(&chunk[..range.end], range.start))?;
    for piece in pieces {
        for (end, text) in piece.texts.iter() {
            let id = interner.id(&chunk[text.clone()], || source.line_at(text.start))?;
            piece.edges.as_flattened_mut()[*end] = id;
        }
        if let Some(text) = piece.lone.clone() {
            let found = format!("only {}", quote(&chunk[text.clone()]));
            return Err(ReadError::expected(
                source.line_at(text.start),
                "the two vertices of an edge",
                found,
            ));
        }
        edges.extend_from_slice(&piece.edges)?;
    }
    Ok(())
}

impl Piece {
    fn new(budget: &Budget) -> Self {
        Self { edges: budget.list(), texts: budget.list(), lone: None }
    }

    /// Parses `text` from `at` to its end, which is the end of a line.
    fn parse(&mut self, text: &[u8], mut at: usize) -> Result<()> {
        self.edges.clear();
        self.texts.clear();
        while at < text.len() {
            let from = next_word(text, at);
            at = from.end;
            if !from.is_empty() && !is_comment(&text[from.clone()]) {
                let to = next_word(text, at);
                at = to.end;
                if to.is_empty() || text[to.clone()] == *b"#" || text[to.start] == b'{' {
                    self.lone = Some(from);
                    break;
                }
                let edge = [self.id(text, from, 0)?, self.id(text, to, 1)?];
                self.edges.push(edge)?;
            }
            if text.get(at) != Some(&b'\n') {
                at += memchr::memchr(b'\n', &text[at..]).unwrap_or(text.len() - at);
            }
            at += 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn id(&mut self, text: &[u8], word: Range<usize>, side: usize) -> Result<u32> {
        if let Some(id) = small_number(&text[word.clone()]) {
            return Ok(id);
        }
        self.texts.push((2 * self.edges.len() + side, word))?;
        Ok(FIRST_TEXT)
    }
}

/// The next word of this line; empty at its end.
#[inline(always)]
fn next_word(text: &[u8], at: usize) -> Range<usize> {
    let is_gap = |byte: &&u8| byte.is_ascii_whitespace() && **byte != b'\n';
    let start = at + text[at..].iter().take_while(is_gap).count();
    start..start + text[start..].iter().take_while(|byte| !byte.is_ascii_whitespace()).count()
}

/// Whether the first line reads `n n m`, and m pairs up to n follow.
fn is_matrix(pairs: &[Edge], third_column: Option<u32>) -> bool {
    let ([rows, columns], rest) = (pairs[0], &pairs[1..]);
    rows == columns
        && !rest.is_empty()
        && third_column == Some(rest.len() as u32)
        && fits(rest, rows)
}

fn fits(pairs: &[Edge], vertices: u32) -> bool {
    vertices < FIRST_TEXT && pairs.as_flattened().iter().all(|&id| id <= vertices)
}

/// Fails if the pairs also read as contest cases, each under a line `n m`. Returns a note if they
/// look like one case with a wrong count.
fn rule_out_counts(pairs: &[Edge], line: u64) -> Result<Option<String>> {
    let [n, m] = pairs[0];
    let as_edges = "or it is an edge list (--format edges)";
    let are_cases = |mut rest: &[Edge]| loop {
        let [[n, m], below @ ..] = rest else { return true };
        match below.split_at_checked(*m as usize + 1) {
            Some((case, after)) if fits(case, *n) => rest = after,
            _ => return false,
        }
    };
    let rest = &pairs[1..];
    let readings = if rest.len() == m as usize + 1 && fits(rest, n) {
        format!("one contest case with {n} vertices, {m} edges and the starts (--format case)")
    } else if rest.len() == m as usize && m > 0 && fits(rest, n) {
        format!(
            "a graph with a header of {n} vertices and {m} edges, and no starts (--format case)"
        )
    } else if are_cases(pairs) {
        "contest cases that lack their leading count (add it, for --format contest)".to_owned()
    } else if n.max(m) >= FIRST_TEXT && rest.len() > 2 && are_cases(rest) {
        "contest cases under a damaged count (mend it, for --format contest)".to_owned()
    } else {
        let doubt = format!(
            "line {line} was taken as an edge, but looks like a header of {n} vertices and {m} edges, \
             which does not match the {} lines below it",
            rest.len()
        );
        return Ok(
            ((n + 1..FIRST_TEXT).contains(&m) && rest.len() > 2 && fits(rest, n)).then_some(doubt)
        );
    };
    Err(ReadError::ambiguous(line, format!("ambiguous input: either it is {readings}, {as_edges}")))
}
