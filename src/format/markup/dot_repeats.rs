//! DOT statements that name one edge again: any with its ends in a `strict` graph, and elsewhere
//! those with its `key`. A repeat adds no edge, so it must not bring another direction.

use super::Way;
use crate::format::error::{Result, malformed, quote};
use crate::format::interner::Interner;
use crate::graph::Edge;
use crate::memory::{Budget, List};

pub(super) struct Repeats {
    pub(super) is_strict: bool,
    pub(super) is_directed: bool,
    /// The values of `key` so far.
    pub(super) keys: Interner,
    /// The ends, the key and the direction of each edge that could be named again.
    stated: List<(Edge, u32, Way)>,
}

impl Repeats {
    pub(super) fn new(budget: &Budget) -> Self {
        let (keys, stated) = (Interner::new(budget), budget.list());
        Self { is_strict: false, is_directed: false, keys, stated }
    }

    /// Notes a statement with an edge from each of `tails` to each of `heads`.
    pub(super) fn add(
        &mut self,
        tails: &[u32],
        heads: &[u32],
        way: Way,
        key: Option<u32>,
    ) -> Result<()> {
        let Some(key) = (if self.is_strict { Some(0) } else { key }) else { return Ok(()) };
        for &tail in tails {
            for &head in heads.iter().filter(|&&head| head != tail) {
                // In an undirected graph, `b -- a` names the edge `a -- b` from its other end.
                self.stated.push(match way {
                    _ if self.is_directed || tail < head => ([tail, head], key, way),
                    Way::Forward => ([head, tail], key, Way::Back),
                    Way::Back => ([head, tail], key, Way::Forward),
                    Way::Both => ([head, tail], key, way),
                })?;
            }
        }
        Ok(())
    }

    /// Drops the statements that say the same as another.
    pub(super) fn compact(&mut self) {
        self.stated.sort_unstable();
        self.stated.dedup();
    }

    /// Fails if one edge was given two directions. `nodes` has the names of its ends.
    pub(super) fn check(&mut self, nodes: &Interner) -> Result<()> {
        if self.stated.windows(2).all(|pair| pair[0].2 == pair[1].2) {
            return Ok(());
        }
        self.compact();
        let is_one_edge =
            |pair: &&[(Edge, u32, Way)]| (pair[0].0, pair[0].1) == (pair[1].0, pair[1].1);
        let Some(pair) = self.stated.windows(2).find(is_one_edge) else { return Ok(()) };
        let [tail, head] = pair[0].0.map(|end| quote(nodes.name(end)));
        let cause = if self.is_strict { "strict" } else { "their key" };
        Err(malformed(
            None,
            format!("one dir for the edge between {tail} and {head}"),
            format!("statements that differ in it, which {cause} makes one edge"),
        ))
    }
}
