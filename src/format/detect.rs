//! Recognises a format by the first lines of the input.

use super::error::{ReadError, Result};
use super::words::{is_number, words};
use super::{Format, delimiter, dimacs, edges, graph6, mtx};

const SAMPLE_LINES: usize = 200;

/// Graph formats that would pass for an edge list of odd names, by how they begin.
const FOREIGN: [(&str, &str); 11] = [
    ("<?xml", "XML (GraphML or GEXF)"),
    ("<graphml", "GraphML"),
    ("<gexf", "GEXF"),
    ("<!doctype", "HTML"),
    ("<html", "HTML"),
    ("*vertices", "Pajek"),
    ("*network", "Pajek"),
    ("creator \"", "GML"),
    ("nodedef>", "GDF"),
    ("{", "JSON"),
    ("version https://git-lfs", "a Git LFS pointer"),
];

/// `text` starts on line `line`, which is not blank.
pub(super) fn detect(text: &[u8], line: u64) -> Result<Format> {
    let lines = || {
        text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
    };
    if lines().take_while(|line| edges::is_comment(line)).any(mtx::is_banner) {
        return Ok(Format::Mtx);
    }
    // So that a damaged banner is reported, and the file is not taken for an edge list.
    if lines().next().is_some_and(|first| memchr::memmem::find(first, b"%MatrixMarket").is_some()) {
        return Ok(Format::Mtx);
    }
    if is_dimacs(lines(), line)? {
        return Ok(Format::Dimacs);
    }
    let data: Vec<_> =
        lines().filter(|line| !delimiter::is_remark(line)).take(SAMPLE_LINES).collect();
    let Some(&first) = data.first() else { return Ok(Format::Edges) };
    if graph6::resembles(first) && data.iter().take(2).all(|line| graph6::resembles(line)) {
        return Ok(Format::Graph6);
    }
    if let Some(name) = foreign(&data) {
        return Err(ReadError::unsupported(
            line,
            format!("this looks like {name}, which is not read"),
        ));
    }
    if delimiter::declared(first).is_some() || delimiter::of_header(text).is_some() {
        return Ok(Format::Csv);
    }
    if is_number(first) {
        return Ok(Format::Contest);
    }
    if let Some(found) = delimiter::find(text, line)? {
        match delimiter::is_edge_list(text, found) {
            Some(true) => {}
            Some(false) => return Ok(Format::Csv),
            None => {
                let readings = "ambiguous input: either names hold spaces (--format csv), or spaces \
                                separate them and a weight follows (--format edges)";
                return Err(ReadError::ambiguous(line, readings));
            }
        }
    }
    if words(first).count() == 1 && !edges::is_comment(first) {
        // The reader that fits the next line will say what is wrong with this one.
        let is_graph6 = graph6::resembles(first)
            && data.get(1).is_none_or(|next| words(next).count() == 1 && !is_number(next));
        return Ok(if is_graph6 { Format::Graph6 } else { Format::Contest });
    }
    if has_counts_on_top(&data) {
        let readings = "ambiguous input: the first line has more numbers than an edge needs and no \
                        other line has; either it holds counts (--format contest, or --format mtx \
                        with a banner), or it is an edge with extra columns (--format edges)";
        return Err(ReadError::ambiguous(line, readings));
    }
    Ok(Format::Edges)
}

fn is_dimacs<'a>(lines: impl Iterator<Item = &'a [u8]>, line: u64) -> Result<bool> {
    let rows: Vec<Vec<_>> = lines
        .filter(|line| !dimacs::is_comment(line))
        .take(SAMPLE_LINES)
        .map(|line| words(line).take(5).collect())
        .collect();
    let is_edge_line = |row: &Vec<&[u8]>| match row[..] {
        [b"e", from, to] | [b"a", from, to, _] => is_number(from) && is_number(to),
        _ => false,
    };
    if let Some([b"p" | b"P", name, rest @ ..]) = rows.first().map(Vec::as_slice) {
        let known = ["sp", "edge", "edges", "col", "tw"]
            .iter()
            .any(|known| name.eq_ignore_ascii_case(known.as_bytes()));
        let counted = rest.len() == 2 && rest.iter().all(|count| is_number(count));
        if known || counted && name.len() > 1 && name.iter().all(u8::is_ascii_alphabetic) {
            return Ok(true);
        }
    }
    if rows.len() > 1 && rows[1..].iter().all(is_edge_line) {
        let readings = "ambiguous input: either it is DIMACS without a sound problem line (add one, \
                        for --format dimacs), or all edges start at one vertex (--format edges)";
        return Err(ReadError::ambiguous(line, readings));
    }
    Ok(false)
}

fn foreign(data: &[&[u8]]) -> Option<&'static str> {
    let begins = |start: &str| {
        data[0].get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start.as_bytes()))
    };
    let opens = |bracket: u8| {
        data[0].contains(&bracket) && !data[0].ends_with(b"'}")
            || data.get(1) == Some(&&[bracket][..])
    };
    if begins("graph") && opens(b'[') && !data[0].contains(&b'{') {
        return Some("GML");
    }
    if ["graph ", "graph{", "digraph", "strict "].into_iter().any(begins)
        && opens(b'{')
        && !data[0].ends_with(b"{}")
    {
        return Some("Graphviz DOT");
    }
    if data.iter().all(|line| matches!(words(line).nth(1), Some(b"->" | b"--"))) {
        return Some("a list of arrows, as in Graphviz DOT");
    }
    FOREIGN.iter().find(|(start, _)| begins(start)).map(|&(_, name)| name)
}

/// Whether the first line may be the counts of a contest file or a matrix, and not an edge.
fn has_counts_on_top(data: &[&[u8]]) -> bool {
    let extra = words(data[0]).count().saturating_sub(2);
    let only_pairs_below = data[1..].iter().all(|line| words(line).count() == 2);
    words(data[0]).all(is_number)
        && only_pairs_below
        && (extra > 0 && data.len() > 2 || extra > 2 && data.len() == 1)
}
