//! One thread's share of the rows of an edge table.

use std::ops::Range;

use super::cells::{Cell, Cells, Flaw, Separator, is_missing, is_skipped};
use super::plain::{plain_names, plain_pair, plain_width};
use super::{Layout, Ways};
use crate::format::error::{Flag, ReadError, ambiguous, malformed, quote};
use crate::format::interner::{Interner, Lookups};
use crate::format::words::is_decimal;
use crate::format::{Format, Spelling};
use crate::graph::Edge;
use crate::memory::{Budget, List};

/// Why a piece ended early. Lines are not known here, so an error's is yet to be set.
pub(super) enum Stop {
    Error(ReadError),
    /// A quoted cell goes on in the next line.
    OpenQuote,
}

impl From<crate::Error> for Stop {
    fn from(error: crate::Error) -> Self {
        Self::Error(error.into())
    }
}

fn expected(expected: impl Into<String>, found: impl Into<String>) -> Stop {
    Stop::Error(malformed(0, expected, found))
}

pub(super) struct Piece {
    /// The ends that are names are filled in by `lookups`.
    pub(super) edges: List<Edge>,
    pub(super) lookups: Lookups,
    /// The edges that stand for both directions.
    pub(super) two_way: List<u32>,
    /// Where the comments stand in the text.
    pub(super) comments: List<Range<usize>>,
    /// Where the row begins at which the piece ended early, and why.
    pub(super) stop: Option<(usize, Stop)>,
}

impl Piece {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            edges: budget.list(),
            lookups: Lookups::new(budget),
            two_way: budget.list(),
            comments: budget.list(),
            stop: None,
        }
    }

    /// Parses the lines of `text` from `at` on. Names that `known` has get their ids here.
    pub(super) fn parse(&mut self, text: &[u8], mut at: usize, layout: &Layout, known: &Interner) {
        let gap = match layout.separator {
            Separator::Spaces => [b' ', b'\t'],
            Separator::Byte(delimiter) => [delimiter; 2],
        };
        let may_be_plain = layout.ends == [0, 1]
            && layout.ways.is_none()
            && gap.iter().all(|byte| b" \t,;|".contains(byte));
        let title = layout.titles.as_ref().map_or(&[][..], |titles| &titles[0]);
        // Where the row ends, if nothing but the right number of plain cells follows its ends.
        let row_end = |after: usize| {
            let is_pair = text[after] == b'\n';
            let end = if is_pair { after } else { after + memchr::memchr(b'\n', &text[after..])? };
            let width = if is_pair { 2 } else { plain_width(&text[after + 1..end], layout)? };
            (layout.least_cells..=layout.most_cells).contains(&width).then_some(end)
        };
        while at < text.len() && self.stop.is_none() {
            let (end, result) = if may_be_plain
                && let Some((edge, after)) = plain_pair(text, at, gap)
                && let Some(end) = row_end(after)
            {
                (end, self.edges.push(edge).map_err(Stop::from))
            } else if may_be_plain
                && let Some(([from, to], after)) = plain_names(text, at, gap)
                && (from != title && !is_missing(from) && !is_missing(to))
                && let Some(end) = row_end(after)
            {
                (end, self.push([from, to], at, known))
            } else {
                let end =
                    memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |length| at + length);
                (end, self.add(&text[at..end], at, layout, known))
            };
            self.stop = result.err().map(|stop| (at, stop));
            at = end + 1;
        }
        self.lookups.find_all(known, self.edges.as_flattened_mut());
    }

    /// Adds an edge, with placeholders for the names that `lookups` will fill in.
    #[inline(always)]
    fn push(&mut self, [from, to]: [&[u8]; 2], at: usize, known: &Interner) -> Result<(), Stop> {
        let first = 2 * self.edges.len();
        let from = self.lookups.id(from, first, at, known)?;
        Ok(self.edges.push([from, self.lookups.id(to, first + 1, at, known)?])?)
    }

    /// Takes one line, which begins at `at`.
    pub(super) fn add(
        &mut self,
        row: &[u8],
        at: usize,
        layout: &Layout,
        known: &Interner,
    ) -> Result<(), Stop> {
        if !is_skipped(row, layout.separator) {
            self.add_row(row, at, layout, known)?;
        } else if !row.trim_ascii().is_empty() {
            self.comments.push(at..at + row.len())?;
        }
        Ok(())
    }

    /// As `add`, also for a row that begins like a comment.
    #[inline]
    pub(super) fn add_row(
        &mut self,
        row: &[u8],
        at: usize,
        layout: &Layout,
        known: &Interner,
    ) -> Result<(), Stop> {
        let mut parts = Parts::of(Cells::new(row, layout.separator), layout);
        if parts.len < 2 && layout.separator == Separator::Spaces {
            // Quotes or brackets in two names may have paired up by chance, as in `'em goin'`.
            parts = Parts::of(Cells::literal(row), layout);
            if parts.len >= 2 && layout.is_strict {
                return Err(odd_quotes("two names, not one in quotes or brackets", row));
            }
        }
        let Parts { ends, way, len, width, flaw, has_flawed_name, missing } = parts;
        match (layout.separator, flaw) {
            (Separator::Spaces, _) if layout.is_strict && has_flawed_name => {
                return Err(odd_quotes("names whose quotes and brackets close", row));
            }
            (Separator::Byte(_), Some(Flaw::OpenQuote)) => return Err(Stop::OpenQuote),
            // A quote that was meant as a character has swallowed the lines up to the next one.
            (Separator::Byte(_), Some(Flaw::TextAfterQuote)) if row.contains(&b'\n') => {
                return Err(expected(
                    "a closing quote",
                    "one that is followed by text, some lines on; a quote inside a cell must be doubled",
                ));
            }
            _ => {}
        }
        if width == 0 || layout.has_titles([&ends[0], &ends[1]]) && is_header(row, layout) {
            return Ok(());
        }
        let is_whole = ends.iter().all(|end| !end.is_empty());
        if !is_whole || len < layout.least_cells || width > layout.most_cells {
            return Err(misshapen(row, &ends, len, layout));
        }
        if let Some(side) = missing.filter(|_| layout.has_missing_values) {
            return Err(Stop::Error(missing_value(&ends[side], 0)));
        }
        if layout.ways.map_or(Ok(false), |column| is_two_way(column, &way))? {
            self.two_way.push(self.edges.len() as u32)?;
        }
        self.push([&ends[0], &ends[1]], at, known)
    }
}

/// What a row holds in the columns that matter.
#[derive(Default)]
struct Parts<'a> {
    ends: [Cell<'a>; 2],
    way: Cell<'a>,
    len: usize,
    /// The cells up to the last that is not empty.
    width: usize,
    flaw: Option<Flaw>,
    has_flawed_name: bool,
    /// An end that is a missing value.
    missing: Option<usize>,
}

impl<'a> Parts<'a> {
    #[inline(always)]
    fn of(mut cells: Cells<'a>, layout: &Layout) -> Self {
        let mut parts = Self::default();
        while let Some(cell) = cells.next() {
            let column = parts.len;
            parts.len += 1;
            parts.width = if cell.is_empty() { parts.width } else { parts.len };
            match layout.ends.iter().position(|&end| end == column) {
                Some(side) => {
                    parts.missing =
                        parts.missing.or((is_missing(&cell) && !cells.was_quoted).then_some(side));
                    (parts.ends[side], parts.has_flawed_name) = (cell, cells.flaw.is_some())
                }
                None if layout.ways.is_some_and(|ways| ways.column() == column) => parts.way = cell,
                None => {}
            }
        }
        Self { flaw: cells.flaw, ..parts }
    }
}

fn odd_quotes(wanted: &str, row: &[u8]) -> Stop {
    Stop::Error(malformed(0, wanted, quote(row)).or_try([Format::Edges]))
}

pub(crate) fn missing_value(cell: &[u8], line: u64) -> ReadError {
    let why = format!("{} is either a missing value (remove it) or a name", quote(cell));
    ambiguous(line, why).or_try([Flag::Names(Spelling::Exact)])
}

/// Whether the cell in the column of ways asks for the reverse edge.
fn is_two_way(ways: Ways, cell: &[u8]) -> Result<bool, Stop> {
    let is = |words: &[&str]| {
        words.iter().any(|word| cell.trim_ascii().eq_ignore_ascii_case(word.as_bytes()))
    };
    match ways {
        Ways::Type(_) if is(&["mixed"]) => {
            Err(expected("Directed or Undirected as the type of one edge", quote(cell)))
        }
        Ways::Type(_) => Ok(is(&["undirected", "mutual"])),
        Ways::Directed(_) if is(&["false", "0", "no", "f", "undirected"]) => Ok(true),
        Ways::Directed(_) if is(&["true", "1", "yes", "t", "directed"]) => Ok(false),
        Ways::Directed(_) => Err(expected("true or false in the column directed", quote(cell))),
    }
}

/// Whether a row whose ends are the titles repeats the header, as in files that were joined. It is
/// an edge if it has a number, unless the index is missing: pandas' titles may be `0` and `1`.
fn is_header(row: &[u8], layout: &Layout) -> bool {
    let mut cells = Cells::new(row, layout.separator).peekable();
    layout.index_columns > 0 && cells.peek().is_some_and(|cell| cell.is_empty())
        || !cells.any(|cell| is_decimal(&cell))
}

/// The error for a row of `len` cells that lacks an end, or has too few or too many.
#[cold]
fn misshapen(row: &[u8], ends: &[Cell; 2], len: usize, layout: &Layout) -> Stop {
    let wanted = match ends.iter().position(|end| end.is_empty()) {
        Some(_) if layout.separator == Separator::Spaces && len < 2 => {
            "the two vertices of an edge".to_owned()
        }
        Some(side) => {
            format!("the {} in column {}", ["source", "target"][side], layout.ends[side] + 1)
        }
        None if len < layout.least_cells => format!("{} cells in each row", layout.least_cells),
        None => {
            format!("at most {} cells (quote names that hold the separator)", layout.most_cells)
        }
    };
    let error = malformed(0, wanted, format!("the row {}", quote(row.trim_ascii())));
    let has_its_ends = layout.least_cells > 0 && ends.iter().all(|end| !end.is_empty());
    Stop::Error(error.or_try(has_its_ends.then_some(Flag::Columns(layout.ends))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Rng;

    #[test]
    fn the_shortcuts_read_a_row_as_the_full_parser_does() {
        let (mut rng, budget) = (Rng::new(1), Budget::new(None));
        let titles = Some([b"src".to_vec(), b"dst".to_vec()]);
        let tables =
            [(b' ', usize::MAX, None), (b',', 3, None), (b'|', 2, None), (b',', 2, titles)];
        let parts =
            ["0", "7", "12", "a", "NA", "src", "dst", "-", ".5", "#", "(", "\"", "", " ", ";"];
        let mut edges = 0;
        for _ in 0..30_000 {
            let (gap, most_cells, titles) = tables[rng.below(4) as usize].clone();
            let layout = Layout {
                separator: if gap == b' ' { Separator::Spaces } else { Separator::Byte(gap) },
                titles,
                ends: [0, 1],
                most_cells,
                least_cells: rng.below(4) as usize,
                is_strict: true,
                has_missing_values: true,
                ..Layout::default()
            };
            let cells: Vec<String> = (0..1 + rng.below(4))
                .map(|_| (0..1 + rng.below(2)).map(|_| rng.pick(&parts)).collect())
                .collect();
            let row = cells.join(&char::from(gap).to_string());
            let read = |has_shortcuts: bool| {
                let (mut piece, mut names) = (Piece::new(&budget), Interner::new(&budget));
                if has_shortcuts {
                    piece.parse(format!("{row}\n").as_bytes(), 0, &layout, &names);
                } else {
                    piece.stop =
                        piece.add(row.as_bytes(), 0, &layout, &names).err().map(|stop| (0, stop));
                }
                piece.lookups.add_new(&mut names, piece.edges.as_flattened_mut(), |_| 1).unwrap();
                let names: Vec<_> =
                    (0..names.len() as u32).map(|index| names.text(index).to_vec()).collect();
                (piece.edges.to_vec(), names, piece.stop.is_some())
            };
            let expected = read(false);
            edges += expected.0.len();
            assert_eq!(read(true), expected, "{row}");
        }
        assert!(edges > 5000, "{edges}");
    }
}
