//! The formats that have a mark of their own, such as a banner or a keyword.

use std::io::{self, Read};

use super::{Sample, maps, metis};
use crate::format::error::{Cause, Result, ambiguous, unsupported};
use crate::format::table::cells::is_comment;
use crate::format::words::{is_number, number, words};
use crate::format::{Format, ReadOptions, Reader, dimacs, graph6, mtx};

/// Formats that are not read: the name, the ways to begin in lower case, and how to convert it.
/// GEXF is XML, so the reader of GraphML names it.
const FOREIGN: [(&str, &[&str], &str); 4] = [
    (
        "GML",
        &["creator \"", "graph [", "graph\n["],
        "convert it with networkx's read_gml and write_graphml",
    ),
    (
        "Pajek",
        &["*vertices", "*network"],
        "convert it with networkx's read_pajek and write_graphml",
    ),
    (
        "UCINET DL",
        &["dl\n", "dl n=", "dl n =", "dl, n", "dl format"],
        "open it in Gephi, and export it as GraphML",
    ),
    (
        "JSON",
        &["{", "[\n", "[{", "[[", "[("],
        "write its edges as CSV under a header from,to, as jq's @csv does",
    ),
];

fn begins(text: &[u8], start: &str) -> bool {
    text.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start.as_bytes()))
}

/// The format whose mark the sample bears, if any.
pub(super) fn find(sample: &Sample, options: &ReadOptions) -> Result<Option<Format>> {
    type Test = fn(&Sample) -> bool;
    let marks: &[(Test, _)] = &[
        (is_mtx, Format::Mtx),
        (maps::is_moving_ai, Format::Map),
        (is_dimacs, Format::Dimacs),
        #[cfg(feature = "markup")]
        (is_dot, Format::Dot),
        (is_xml, Format::GraphMl),
    ];
    let marked = marks.iter().copied().find(|(is_marked, _)| is_marked(sample));
    // The other marks are ones that a table can have by chance.
    if marked.is_some() || options.columns.is_some() {
        return Ok(marked.map(|(_, format)| format));
    }
    if maps::is_maze(sample)? {
        return Ok(Some(Format::Map));
    }
    // A graph6 line can begin like JSON, and a word is the start of a graph6 line.
    let first = sample.data().next().unwrap_or_default();
    if !graph6::is_graph(first, sample.text.budget()) {
        rule_out_foreign(sample)?;
    }
    Ok(match () {
        () if sample.is_by_networkx() => Some(Format::Adjlist),
        () if is_graph6(sample) => Some(Format::Graph6),
        () if is_contest(sample)? => Some(Format::Contest),
        () => (options.header.is_none() && metis::is_metis(sample)?).then_some(Format::Metis),
    })
}

fn rule_out_foreign(sample: &Sample) -> Result<()> {
    let head = sample.data().take(2).collect::<Vec<_>>().join(&b'\n');
    match FOREIGN.iter().find(|(_, starts, _)| starts.iter().any(|start| begins(&head, start))) {
        Some((name, _, how)) => Err(unsupported(
            sample.first_line(),
            format!("this is {name}, which is not read; {how}"),
        )),
        None => Ok(()),
    }
}

/// For an input that has paused: whether it is a stream of cases, whose writer may be waiting for
/// an answer. `None` if it is too early to say.
pub(super) fn is_stream(sample: &Sample) -> Option<bool> {
    let mut lines = sample.lines();
    let first = lines.next()?;
    if !is_number(first) {
        let are_graphs = sample.data().all(|line| graph6::is_graph(line, sample.text.budget()));
        return Some(are_graphs && is_graph6(sample));
    }
    // The line after one of four numbers shows whether the starts are among them.
    let (last, is_only) = (lines.clone().last()?, lines.clone().count() == 1);
    if is_only && words(last).count() == 4 && words(last).nth(1) != Some(b"0") {
        return None;
    }
    let are_numbers = lines.all(|line| words(line).count() > 1 && words(line).all(is_number));
    Some(are_numbers && is_contest(sample).unwrap_or(true))
}

/// A damaged banner counts too, so that it is reported and not taken for a comment.
fn is_mtx(sample: &Sample) -> bool {
    let is_damaged = |first: &[u8]| memchr::memmem::find(first, b"%MatrixMarket").is_some();
    sample.lines().take_while(|line| is_comment(line)).any(mtx::is_banner)
        || sample.lines().next().is_some_and(is_damaged)
}

fn is_dimacs(sample: &Sample) -> bool {
    let first = sample.lines().find(|line| !dimacs::is_comment(line)).unwrap_or_default();
    let [b"p" | b"P", name, ref rest @ ..] = words(first).take(6).collect::<Vec<_>>()[..] else {
        return false;
    };
    let is_counted = (2..=3).contains(&rest.len()) && rest.iter().all(|count| is_number(count));
    matches!(&*name.to_ascii_lowercase(), b"sp" | b"edge" | b"edges" | b"col" | b"tw")
        || is_counted && name.len() > 1 && name.iter().all(u8::is_ascii_alphabetic)
}

/// `graph theory {}` is also an edge from networkx, unless it is the only row.
#[cfg(feature = "markup")]
fn is_dot(sample: &Sample) -> bool {
    let is_attributes =
        |body: &[u8]| body.starts_with(b"'") || body.starts_with(b"}") && sample.data().count() > 1;
    crate::format::markup::dot::body(&sample.text)
        .is_some_and(|(may_be_edge, body)| !(may_be_edge && is_attributes(body)))
}

fn is_xml(sample: &Sample) -> bool {
    let first = sample.data().next().unwrap_or_default();
    let tag =
        first.split(|&byte| byte == b'>' || byte.is_ascii_whitespace()).next().unwrap_or_default();
    ["<?xml", "<graphml", "<gexf", "<!"].iter().any(|start| begins(first, start))
        || tag.starts_with(b"<") && tag.ends_with(b":graphml")
}

/// A word of letters has the right characters too, so one of the first lines must be more than that.
fn is_graph6(sample: &Sample) -> bool {
    let lines: Vec<_> = sample.data().take(2).collect();
    let is_graph =
        |line: &&[u8]| b"~:&;>".contains(&line[0]) || graph6::is_graph(line, sample.text.budget());
    match lines[..] {
        [only] => graph6::resembles(only),
        [first, next] => {
            graph6::resembles(first)
                && (graph6::resembles(next) || words(next).count() == 1 && !is_number(next))
                && lines.iter().any(is_graph)
        }
        _ => false,
    }
}

/// A count above a line `n m` is a contest file, sound or not. With other line breaks it must be sound.
fn is_contest(sample: &Sample) -> Result<bool> {
    let mut lines = sample.data();
    let Some(count) = lines.next().filter(|line| is_number(line)) else { return Ok(false) };
    let mut rows = lines.map(|line| words(line).take(5).collect::<Vec<_>>()).peekable();
    match rows.peek().map(Vec::as_slice) {
        None => return Ok(true),
        Some(&[n, _]) => return Ok(n != b"0" && is_number(n) && number(count) != Some(0)),
        _ => {}
    }
    // A case without edges reads the same either way.
    let mut rows = rows.skip_while(|row| matches!(row[..], [_, b"0", _, _]));
    let is_sized = |row: Vec<&[u8]>| row.len() == 4 && row.iter().all(|word| is_number(word));
    if rows.next().is_some_and(is_sized) && rows.next().is_some_and(|row| row.len() == 2) {
        let why = "a line of four numbers above the edges looks like n, m and the starts, but a contest file has the starts after the edges";
        return Err(ambiguous(sample.first_line() + 1, why).or_try([Format::Contest]));
    }
    Ok(is_sound_contest(sample))
}

/// Whether the sample reads as a contest file, up to the end of the input or of the sample.
fn is_sound_contest(sample: &Sample) -> bool {
    /// What follows a sample: the end of the input, or else an error of its own kind.
    struct End(bool);
    impl Read for End {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            if self.0 { Ok(0) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
        }
    }
    let options = ReadOptions::new().format(Format::Contest);
    let cases = Reader::new(sample.text.chain(End(sample.is_whole)), options);
    let result = cases.and_then(|mut cases| cases.try_for_each(|case| case.map(drop)));
    result.err().is_none_or(|error| matches!(error.cause, Cause::Io(_)))
}
