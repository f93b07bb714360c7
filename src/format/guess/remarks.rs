//! What the comments above a table say about it, as SNAP and KONECT write them.

use super::{Sample, declared};
use crate::format::error::{END_OF_INPUT, Result, malformed};
use crate::format::table::cells::{Separator, is_skipped};
use crate::format::words::{number, words};

const BIPARTITE: &str =
    "a bipartite KONECT file numbers its two sides separately, so equal ids are different vertices";
const DYNAMIC: &str = "a dynamic KONECT file is a history, in which the weight -1 removes an edge";

/// The counts of a collection's header.
#[derive(Clone, Copy)]
pub(super) struct Promise {
    pub(super) line: u64,
    pub(super) vertices: u32,
    pub(super) edges: u32,
    /// The number of the collection's first vertex.
    pub(super) first: u32,
}

impl Promise {
    /// Fails if there are fewer `rows` than promised, and gives a note if there are more. An
    /// undirected edge may be counted once and listed both ways, or the reverse.
    pub(super) fn check_edges(
        self,
        remarks: &Remarks,
        rows: u64,
        last_line: u64,
    ) -> Result<Option<String>> {
        let (edges, is_undirected) = (u64::from(self.edges), remarks.is_directed == Some(false));
        let promised = format!("the {edges} edges that line {} promises", self.line);
        if rows == edges
            || is_undirected && (2 * rows == edges || (edges..=2 * edges).contains(&rows))
        {
            Ok(None)
        } else if rows > edges {
            Ok(Some(format!("{rows} edges were read, not {promised}")))
        } else {
            let found = format!("{END_OF_INPUT} after {rows}");
            Err(malformed(last_line, promised, found))
        }
    }
}

#[derive(Default)]
pub(super) struct Remarks<'a> {
    /// The last line that is blank, a comment or `sep=;`.
    pub(super) last_line: u64,
    pub(super) comments: Vec<(u64, &'a [u8])>,
    /// Whether it is a collection's own header, which vouches for the rows being edges.
    pub(super) is_published: bool,
    /// What the first declaration says.
    pub(super) is_directed: Option<bool>,
    pub(super) promise: Option<Promise>,
    /// A reason not to read the rows as edges, with its line.
    pub(super) objection: Option<(u64, &'static str)>,
}

impl<'a> Remarks<'a> {
    /// `separator` tells a comment from a row that begins like one.
    pub(super) fn read(sample: &'a Sample, separator: Separator) -> Self {
        /// No header has more comments. The rest are only skipped.
        const MOST: usize = 1000;
        let mut remarks = Self::default();
        for (line, text) in sample.whole_lines() {
            match text.trim_ascii() {
                [] => {}
                text if separator != Separator::Spaces && declared(text).is_some() => {}
                text if !is_skipped(text, separator) => break,
                text if remarks.comments.len() < MOST => remarks.add(text, line),
                _ => {}
            }
            remarks.last_line = line;
        }
        remarks
    }

    fn add(&mut self, comment: &'a [u8], line: u64) {
        let words: Vec<_> = words(&comment[1..]).take(5).map(<[u8]>::to_ascii_lowercase).collect();
        let words: Vec<_> = words.iter().map(Vec::as_slice).collect();
        let promise = |vertices, edges, first| {
            Some(Promise { line, vertices: number(vertices)?, edges: number(edges)?, first })
        };
        match (comment[0], &words[..]) {
            (b'%', [kind @ (b"sym" | b"asym" | b"bip"), rest @ ..]) => {
                self.is_published = true;
                self.is_directed.get_or_insert(*kind != b"sym");
                let objection = (*kind == b"bip").then_some(BIPARTITE);
                let objection = objection.or(rest.contains(&&b"dynamic"[..]).then_some(DYNAMIC));
                self.objection = self.objection.or(objection.map(|why| (line, why)));
            }
            (b'%', &[edges, vertices, _]) if self.is_published && self.promise.is_none() => {
                self.promise = promise(vertices, edges, 1)
            }
            (_, &[b"nodes:", vertices, b"edges:", edges]) => {
                (self.promise, self.is_published) = (promise(vertices, edges, 0), true)
            }
            (_, [kind @ (b"directed" | b"undirected"), rest @ ..]) if is_declaration(rest) => {
                self.is_directed.get_or_insert(*kind == b"directed");
            }
            _ => {}
        }
        self.comments.push((line, comment));
    }
}

/// Whether the words after "undirected" say that this graph is so, as in `graph: roads.txt`.
fn is_declaration(rest: &[&[u8]]) -> bool {
    match rest {
        [] | [b"graph" | b"network"] | [b"graph:" | b"graph," | b"graph." | b"network:", ..] => {
            true
        }
        [b"graph" | b"network", next, ..] => {
            !next[0].is_ascii_alphabetic() || matches!(*next, b"of" | b"on" | b"with")
        }
        _ => false,
    }
}
