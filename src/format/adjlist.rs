//! Adjacency lists as networkx and Gephi write them: on each line a vertex, then its successors.

use super::error::{END_OF_INPUT, Result, malformed, quote};
use super::source::Source;
use super::table::cells::{Cells, Flaw, Separator, is_missing, is_skipped};
use super::table::{Layout, Rows, missing_value};

pub(super) fn read(source: &mut Source, layout: &Layout, table: &mut Rows) -> Result<()> {
    let separator = layout.separator;
    source.skip_to(layout.first_line)?;
    while let Some((line, text)) = source.next_whole_line()? {
        if is_skipped(text, separator) {
            if !text.trim_ascii().is_empty() {
                table.comments.push(line, text)?;
            }
            continue;
        }
        let mut cells = Cells::new(text, separator);
        let Some(vertex) = cells.next() else { continue };
        let from = (!vertex.is_empty()).then(|| table.graph.declare(&vertex, line)).transpose()?;
        while let Some(name) = cells.find(|name| !name.is_empty()) {
            if layout.has_missing_values && is_missing(&name) && !cells.was_quoted {
                return Err(missing_value(&name, line));
            }
            let lacks_vertex = || malformed(line, "a vertex in column 1", quote(text));
            let edge = [from.ok_or_else(lacks_vertex)?, table.graph.id(&name, line)?];
            table.graph.edges.push(edge)?;
        }
        if cells.has_attributes
            || cells.flaw == Some(Flaw::OpenQuote) && separator != Separator::Spaces
        {
            return Err(malformed(line, "a vertex and its successors", quote(text)));
        }
    }
    if table.graph.declared() == 0 {
        return Err(malformed(source.last_line(), "a vertex", END_OF_INPUT));
    }
    Ok(())
}
