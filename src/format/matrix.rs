//! Adjacency matrices as numpy, pandas, R and Gephi write them. An entry other than 0 in row i and
//! column j is an edge from i to j.

use super::case::Case;
use super::error::{Flag, Result, malformed, quote};
use super::named::NamedGraph;
use super::names::Names;
use super::source::Source;
use super::table::Layout;
use super::table::cells::{Cells, is_skipped};
use super::words::value;
use super::{Format, Spelling};

/// Whether a cell is an edge, if it is an entry at all. An empty one is 0.
pub(super) fn entry(cell: &[u8]) -> Option<bool> {
    match cell {
        [] | b"0" => Some(false),
        b"1" => Some(true),
        _ if cell.eq_ignore_ascii_case(b"false") => Some(false),
        _ if cell.eq_ignore_ascii_case(b"true") => Some(true),
        // Not `inf` or `nan`, which stand for a missing edge as often as for one.
        _ => Some(value(cell)? != 0.0),
    }
}

/// Whether a cell is struck out, as people do on the diagonal.
pub(super) fn is_dash(cell: &[u8]) -> bool {
    ["-", "--", "\u{2013}", "\u{2014}"].iter().any(|dash| cell == dash.as_bytes())
}

/// Adds the vertex that a margin names.
fn declare(graph: &mut NamedGraph, name: &[u8], line: u64) -> Result<()> {
    if name.is_empty() {
        return Err(malformed(line, "a name for each vertex of the matrix", "an empty one"));
    }
    graph.declare(name, line).map(drop)
}

pub(super) fn read(source: &mut Source, layout: &Layout, names: Option<Spelling>) -> Result<Case> {
    let &Layout { most_cells: width, index_columns: left, separator, first_line, .. } = layout;
    let (budget, side, mut rows) = (source.budget().clone(), width - left, 0);
    let (mut graph, mut header) = (NamedGraph::new(&budget), budget.list());
    source.skip_to(first_line)?;
    while let Some((line, text)) = source.next_whole_line()? {
        let mut cells = Cells::new(text, separator);
        // Without names, a row of empty cells is a vertex without edges.
        let is_blank =
            (left > 0 || rows >= side) && Cells::new(text, separator).all(|cell| cell.is_empty());
        if is_blank || is_skipped(text, separator) {
            continue;
        }
        if layout.titles.is_some() && header.is_empty() {
            header.extend_from_slice(text)?;
            continue;
        }
        cells.by_ref().take(left).try_for_each(|name| declare(&mut graph, &name, line))?;
        let mut columns = 0;
        let mut add = |cell: &[u8]| -> Result<()> {
            let wanted = || format!("a number in column {} of the matrix", left + columns + 1);
            let is_edge = entry(cell).or((columns == rows && is_dash(cell)).then_some(false));
            if is_edge.ok_or_else(|| malformed(line, wanted(), quote(cell)))? {
                graph.edges.push([rows as u32, columns as u32])?;
            }
            columns += usize::from(columns < side || !cell.is_empty());
            Ok(())
        };
        match layout.is_packed {
            true => text.trim_ascii().chunks(1).try_for_each(add),
            false => cells.try_for_each(|cell| add(&cell)),
        }?;
        if columns != side {
            let found = (left + columns).to_string();
            return Err(malformed(line, format!("{width} cells, as in the rows above"), found));
        }
        rows += 1;
        if rows > side {
            break;
        }
    }
    if rows != side {
        let error = malformed(
            first_line,
            "a square matrix",
            format!(
                "{} rows of {side} entries",
                if rows > side { "more".into() } else { rows.to_string() }
            ),
        );
        return Err(error.or_try([
            Flag::Header(layout.titles.is_none()),
            Flag::Index(left == 0),
            Format::Map.into(),
            Flag::Columns([0, 1]),
        ]));
    }
    // R gives the column of names no title, so its first row is one short.
    let corner = left.min((Cells::new(&header, separator).count() + left).saturating_sub(width));
    let titles =
        || Cells::new(&header, separator).skip(corner).take(side).filter(|_| !header.is_empty());
    titles().filter(|_| left == 0).try_for_each(|name| declare(&mut graph, &name, first_line))?;
    if graph.declared() == 0 {
        return Ok(Case::new(Names::numbered(0, side as u32), graph.edges));
    }
    let (mut rows, mut columns) = (budget.collect(graph.declared_ids())?, budget.list());
    match header.is_empty() {
        true => columns.extend_from_slice(&rows)?,
        false => {
            for title in titles() {
                columns.push(graph.id(&title, first_line)?)?
            }
        }
    }
    let wrong = |wanted, id| Err(malformed(first_line, wanted, quote(graph.interner.name(id))));
    if columns.len() != side {
        return Err(malformed(first_line, "a name for each column", columns.len().to_string()));
    }
    graph
        .edges
        .iter_mut()
        .for_each(|edge| *edge = [rows[edge[0] as usize], columns[edge[1] as usize]]);
    [&mut rows, &mut columns].into_iter().for_each(|ids| ids.sort_unstable());
    if let Some(pair) = rows.windows(2).chain(columns.windows(2)).find(|pair| pair[0] == pair[1]) {
        return wrong("a name of its own for each vertex", pair[0]);
    }
    if let Some(&id) = columns.iter().find(|id| rows.binary_search(id).is_err()) {
        return wrong("the names of the rows above the columns", id)
            .map_err(|error| error.or_try([Flag::Columns([1, 2])]));
    }
    // A row of its own declares each name.
    graph.finish(names.or(Some(Spelling::Exact)))
}
