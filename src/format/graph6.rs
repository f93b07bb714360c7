//! nauty's graph6, sparse6 and digraph6: one graph on a line, six bits to a character, with
//! vertices numbered from 0.

use super::case::{Case, Direction};
use super::error::{END_OF_LINE, Result, malformed, quote, unsupported};
use super::names::Names;
use super::source::Source;
use super::words::Wanted;
use crate::bits::ones;
use crate::graph::Edge;
use crate::memory::{Budget, List};

const HEADERS: [&[u8]; 3] = [b">>graph6<<", b">>sparse6<<", b">>digraph6<<"];

/// A character stands for its code less this.
pub(super) const BIAS: u8 = 63;

#[inline]
pub(super) fn is_data(byte: u8) -> bool {
    (BIAS..BIAS + 64).contains(&byte)
}

/// Whether a line could belong to the family, as far as its characters show.
pub(super) fn resembles(line: &[u8]) -> bool {
    match line {
        [b'>', b'>', ..] => true,
        [b':' | b';' | b'&', data @ ..] | data => data.iter().all(|&byte| is_data(byte)),
    }
}

/// Whether a line is a whole graph, and so not just a word of letters.
pub(super) fn is_graph(line: &[u8], budget: &Budget) -> bool {
    parse(line, 0, budget).is_ok()
}

/// Whether `read` would have to wait for the input. This moves past lines that are only a header.
pub(super) fn would_wait(source: &mut Source) -> Result<bool> {
    while !source.would_wait()? {
        if !source.peek_line()?.is_some_and(|(_, text)| HEADERS.contains(&text)) {
            return Ok(false);
        }
        source.next_line()?;
    }
    Ok(true)
}

/// Reads the next graph, if there is one.
pub(super) fn read(source: &mut Source) -> Result<Option<Case>> {
    let budget = source.budget().clone();
    while let Some((line, text)) = source.next_line()? {
        if let Some(case) = parse(text, line, &budget)? {
            return Ok(Some(case));
        }
    }
    Ok(None)
}

/// Parses a line. A header on its own gives no graph.
fn parse(text: &[u8], line: u64, budget: &Budget) -> Result<Option<Case>> {
    let text = HEADERS
        .iter()
        .find_map(|header| text.strip_prefix(*header))
        .unwrap_or(text)
        .trim_ascii_start();
    let (marker, data) = match text {
        [] => return Ok(None),
        [b'>', b'>', ..] => {
            let name = text.split_inclusive(|&byte| byte == b'<').next().unwrap_or(text);
            let why = format!(
                "{} is not read, only graph6, sparse6 and digraph6",
                quote(name.strip_suffix(b"<").map_or(name, |name| &name[2..]))
            );
            return Err(unsupported(line, why));
        }
        [b';', ..] => {
            return Err(unsupported(
                line,
                "incremental sparse6 is not read; convert it with nauty's copyg -s",
            ));
        }
        [b'+', ..] => {
            return Err(unsupported(
                line,
                "the old form of digraph6, with + in place of &, is not read",
            ));
        }
        [marker @ (b':' | b'&'), data @ ..] => (Some(*marker), data),
        data => (None, data),
    };
    if let Some(bad) = data.iter().position(|&byte| !is_data(byte)) {
        return Err(malformed(line, "graph6 characters, from ? to ~", quote(&data[bad..])));
    }
    let (vertices, data) = size(data, line)?;
    let n = u64::from(vertices);
    let mut edges = budget.list();
    match marker {
        Some(b':') => sparse(data, n, &mut edges)?,
        // The whole matrix, row by row.
        Some(_) => triangle_or_square(data, n * n, |_| n, &mut edges, line)?,
        // Above the diagonal, column by column.
        None => triangle_or_square(data, n * n.saturating_sub(1) / 2, |row| row, &mut edges, line)?,
    }
    let mut case = Case::new(Names::numbered(0, vertices), edges);
    let mut own_line = budget.list();
    own_line.extend_from_slice(text)?;
    (case.direction, case.line) = (Direction::of(marker == Some(b'&')), Some(own_line));
    Ok(Some(case))
}

/// The number of vertices, in one, three or six characters, and what follows it.
fn size(data: &[u8], line: u64) -> Result<(u32, &[u8])> {
    let parts = match data {
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
        [b'~', rest @ ..] => rest.split_at_checked(3),
        _ => data.split_at_checked(1),
    };
    let wanted = Wanted::VERTICES;
    let (digits, rest) = parts.ok_or_else(|| malformed(line, wanted.describe(), END_OF_LINE))?;
    let size = digits.iter().fold(0, |size, &digit| size << 6 | u64::from(digit - BIAS));
    match u32::try_from(size) {
        Ok(size) if wanted.range.contains(&size) => Ok((size, rest)),
        _ => Err(malformed(line, wanted.describe(), size.to_string())),
    }
}

/// Reads `bits` bits of a matrix whose rows have the lengths that `length` gives.
#[inline]
fn triangle_or_square(
    data: &[u8],
    bits: u64,
    length: impl Fn(u64) -> u64,
    edges: &mut List<Edge>,
    line: u64,
) -> Result<()> {
    let characters = bits.div_ceil(6);
    if data.len() as u64 != characters {
        let fault = if (data.len() as u64) < characters { "truncated" } else { "too long" };
        let expected = format!("{characters} characters of edges for this many vertices");
        return Err(malformed(
            line,
            expected,
            format!("{}: the graph6 line is {fault}", data.len()),
        ));
    }
    let padding = (1 << (characters * 6 - bits)) - 1;
    if let Some(&last) = data.last().filter(|&&last| (last - BIAS) & padding != 0) {
        return Err(malformed(line, "zero bits after the last edge", quote([last])));
    }
    edges.reserve_exact(data.iter().map(|&byte| (byte - BIAS).count_ones() as usize).sum())?;
    let (mut row, mut row_start) = (0, 0);
    // Ten characters fill a word. The first bit of the text is the highest, so reverse them.
    for (index, group) in data.chunks(10).enumerate() {
        let word = group.iter().fold(0, |word, &byte| word << 6 | u64::from(byte - BIAS));
        for bit in ones(word.reverse_bits() >> (64 - 6 * group.len())) {
            let place = index as u64 * 60 + bit as u64;
            while place >= row_start + length(row) {
                (row, row_start) = (row + 1, row_start + length(row));
            }
            edges.push([row as u32, (place - row_start) as u32])?;
        }
    }
    Ok(())
}

/// Reads pairs of a flag and a vertex. The flag moves the current vertex on by one. A vertex above
/// the current one takes its place; any other is joined to it. An incomplete pair is padding.
fn sparse(data: &[u8], vertices: u64, edges: &mut List<Edge>) -> Result<()> {
    let width = u64::BITS - vertices.saturating_sub(1).leading_zeros();
    let (mut waiting, mut bits, mut current) = (0u64, 0, 0);
    for &byte in data {
        (waiting, bits) = (waiting << 6 | u64::from(byte - BIAS), bits + 6);
        while bits > width {
            bits -= width + 1;
            let (step, other) =
                (waiting >> (bits + width) & 1, waiting >> bits & ((1 << width) - 1));
            current += step;
            if other > current {
                current = other;
            } else if current < vertices {
                edges.push([other as u32, current as u32])?;
            }
        }
    }
    Ok(())
}
