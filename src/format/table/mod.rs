//! Edge lists and CSV: tables with an edge in each row. The rows are parsed in parallel, in `piece`s.

pub(super) mod cells;
mod comments;
mod csv;
mod layout;
mod piece;
mod plain;

pub(super) use comments::Comments;
pub(super) use layout::{Layout, Ways};
pub(super) use piece::missing_value;
use piece::{Piece, Stop};
use rayon::prelude::*;

use super::error::{END_OF_INPUT, END_OF_LINE, ReadError, Result, malformed};
use super::named::NamedGraph;
use super::source::Source;
use crate::graph::Edge;
use crate::memory::{Budget, List};

/// The longest row that goes over several lines, in bytes.
const MAX_ROW: usize = 1 << 20;

/// What the rows hold.
pub(super) struct Rows {
    pub(super) graph: NamedGraph,
    /// The reverse edges that a column of ways asks for.
    pub(super) two_way: List<Edge>,
    /// The comments among the rows.
    pub(super) comments: Comments,
}

impl Rows {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            graph: NamedGraph::new(budget),
            two_way: budget.list(),
            comments: Comments::new(budget),
        }
    }

    pub(super) fn read(&mut self, source: &mut Source, layout: &Layout) -> Result<()> {
        let mut pieces = Vec::new();
        source.skip_to(layout.first_line)?;
        while !source.unread()?.is_empty() {
            let ranges = source.take_pieces(|byte| byte == b'\n');
            pieces.resize_with(ranges.len(), || Piece::new(source.budget()));
            let known = &self.graph.interner;
            source.parse_and_fetch(&mut |chunk| {
                pieces.par_iter_mut().zip(&ranges).with_max_len(1).for_each(|(piece, range)| {
                    piece.parse(&chunk[..range.end], range.start, layout, known)
                })
            })?;
            for piece in &mut pieces {
                if let Some(at) = self.take(piece, source.chunk(), |at| source.line_at(at))? {
                    // The later pieces may have begun inside a quote.
                    source.rewind(at);
                    return self.read_rows_in_turn(source, layout);
                }
            }
        }
        Ok(())
    }

    /// Adds a line that was taken for a comment, and has turned out to be a row.
    pub(super) fn add_row(&mut self, row: &[u8], line: u64, layout: &Layout) -> Result<()> {
        let mut piece = Piece::new(self.two_way.budget());
        piece.stop =
            piece.add_row(row, 0, layout, &self.graph.interner).err().map(|stop| (0, stop));
        match self.take(&mut piece, row, |_| line)? {
            Some(_) => Err(malformed(line, "a closing quote", END_OF_LINE)),
            None => Ok(()),
        }
    }

    /// For a table with line ends inside its cells, which only one thread can split into rows.
    fn read_rows_in_turn(&mut self, source: &mut Source, layout: &Layout) -> Result<()> {
        let (mut piece, mut row) = (Piece::new(source.budget()), source.budget().list());
        let mut first_line = 0;
        while let Some((line, text)) = source.next_whole_line()? {
            let is_new = row.is_empty();
            if is_new {
                first_line = line;
            } else {
                row.push(b'\n')?;
            }
            row.extend_from_slice(text)?;
            if row.len() > MAX_ROW {
                return Err(malformed(first_line, "a closing quote", "a row of over 1 MiB"));
            }
            if is_new || text.contains(&b'"') {
                piece.stop =
                    piece.add(&row, 0, layout, &self.graph.interner).err().map(|stop| (0, stop));
                piece.lookups.find_all(&self.graph.interner, piece.edges.as_flattened_mut());
                if self.take(&mut piece, &row, |_| first_line)?.is_none() {
                    row.clear();
                }
            }
        }
        if row.is_empty() {
            Ok(())
        } else {
            Err(malformed(first_line, "a closing quote", END_OF_INPUT))
        }
    }

    /// Empties a piece of `text` into the table. Returns where it met a quote that stays open.
    fn take(
        &mut self,
        piece: &mut Piece,
        text: &[u8],
        line_at: impl Fn(usize) -> u64,
    ) -> Result<Option<usize>> {
        let ids = piece.edges.as_flattened_mut();
        piece.lookups.add_new(&mut self.graph.interner, ids, &line_at)?;
        if let Some(first) = piece.comments.first() {
            let (mut line, mut counted) = (line_at(first.start), first.start);
            for comment in piece.comments.iter() {
                line += memchr::memchr_iter(b'\n', &text[counted..comment.start]).count() as u64;
                counted = comment.start;
                self.comments.push(line, &text[comment.clone()])?;
            }
            piece.comments.clear();
        }
        self.graph.edges.extend_from_slice(&piece.edges)?;
        for [from, to] in piece.two_way.iter().map(|&place| piece.edges[place as usize]) {
            self.two_way.push([to, from])?;
        }
        piece.edges.clear();
        piece.two_way.clear();
        match piece.stop.take() {
            None => Ok(None),
            Some((at, Stop::OpenQuote)) => Ok(Some(at)),
            Some((at, Stop::Error(error))) => {
                Err(ReadError { line: error.line.map(|_| line_at(at)), ..error })
            }
        }
    }
}
