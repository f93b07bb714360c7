//! What the arguments say about all positions at once.

use std::sync::Arc;

use super::Arguments;
use super::colours::Parity;
use super::facts::Series;
use super::folds::Folds;
use super::haven::Haven;
use crate::bits::VertexSet;
use crate::error::Result;
use crate::{Player, Position};

/// How many positions Bob loses on each player's turn, and the folds that show it.
pub(crate) struct Totals {
    pub(crate) lost: [u64; 2],
    pub(crate) folds: Arc<Folds>,
}

impl Arguments {
    /// The totals, if every component collapses by closed folds, or the graph has no leaf and
    /// collapses to one edge by open folds.
    pub(crate) fn totals(&mut self) -> Result<Option<Totals>> {
        let (graph, n) = (&self.graph.clone(), self.graph.vertex_count() as u64);
        if !self.facts.is_undirected()? {
            return Ok(None);
        }
        for series in [Series::Leaves, self.collapsing_series()?] {
            let folds = self.facts.folds(series)?;
            let sizes = folds.remnant_sizes()?;
            if sizes.iter().map(|&[_, size]| u64::from(size)).sum::<u64>() != n {
                continue;
            }
            let squares = sizes.iter().map(|&[_, size]| u64::from(size).pow(2)).sum::<u64>();
            if series != Series::Open {
                // Between components, Bob loses only if he is stuck, and Alice is not stuck first.
                let stuck =
                    sizes.iter().filter(|&&[vertex, _]| graph.forward.degree(vertex) == 0).count()
                        as u64;
                let lost = [squares + stuck * n.saturating_sub(1), squares + stuck * (n - stuck)];
                return Ok(Some(Totals { lost, folds }));
            }
            // On the wrong colour Alice never wins, since he always has a second move.
            if sizes.len() == 2 && self.facts.folds(Series::Leaves)?.steps.is_empty() {
                return Ok(Some(Totals { lost: [squares, n * n - squares + n], folds }));
            }
        }
        Ok(None)
    }

    /// A lower bound on the bytes of the sweep's table: a bit for each pair that is lost with Alice
    /// to move in a component that collapses. None of those is outlasted.
    pub(crate) fn least_table(&mut self) -> Result<u64> {
        let mut bits = 0;
        for series in [Series::Leaves, self.collapsing_series()?] {
            let folds = self.facts.folds(series)?;
            let sizes = folds.remnant_sizes()?;
            let size_of = |vertex| {
                let place = sizes.binary_search_by_key(&folds.image(vertex), |entry| entry[0]);
                place.map_or(0, |place| u64::from(sizes[place][1]))
            };
            // She must move, so the pairs lost on her turn have his image next to hers.
            let pairs = |&[vertex, size]: &[u32; 2]| {
                u64::from(size) * self.graph.forward.of(vertex).first().map_or(0, |&to| size_of(to))
            };
            bits = sizes.iter().map(pairs).sum::<u64>().max(bits);
        }
        Ok(bits / 8)
    }

    /// Vertices on which Bob, to move, loses only by being caught there, if there are any.
    pub(crate) fn never_trapped(&mut self) -> Result<Option<VertexSet>> {
        let haven = self.facts.haven(Series::Cornered)?;
        let is_safe = |vertex| haven.members.contains(vertex) && haven.folds.is_untouched(vertex);
        let safe = || VertexSet::from_fn(self.graph.vertex_count(), &self.budget, is_safe);
        (!haven.is_empty).then(safe).transpose()
    }

    /// The haven of the graph without folds, unless it is empty. There Bob is safe against every other vertex.
    pub(crate) fn bare_haven(&mut self) -> Result<Option<Arc<Haven>>> {
        Ok(Some(self.facts.haven(Series::Bare)?).filter(|haven| !haven.is_empty))
    }

    /// The closed folds. In an undirected graph with passing, they remove the corners.
    pub(crate) fn corners(&mut self) -> Result<Arc<Folds>> {
        self.facts.folds(Series::Closed)
    }

    /// Whether closed folds leave one vertex, unless they ran out of steps or the graph is directed.
    /// With passing, that is whether one cop wins (Nowakowski and Winkler; Quilliot).
    pub(crate) fn is_dismantlable(&mut self) -> Result<Option<bool>> {
        if !self.facts.is_undirected()? {
            return Ok(None);
        }
        let folds = self.facts.folds(Series::Closed)?;
        Ok((!folds.is_cut_short).then_some(folds.steps.len() + 1 == self.graph.vertex_count()))
    }

    /// Open folds if what is left without the leaves is bipartite where it begins, or else closed ones.
    fn collapsing_series(&mut self) -> Result<Series> {
        let leaves = self.facts.folds(Series::Leaves)?;
        let is_left = |&vertex: &u32| !leaves.collapses(vertex);
        let Some(vertex) = self.facts.two_way()?.iter().find(is_left) else {
            return Ok(Series::Leaves);
        };
        let parity = self.facts.parity(Position::new(vertex, vertex, Player::Bob))?;
        Ok(if parity == Parity::Same { Series::Open } else { Series::Closed })
    }
}
