//! The lengths of shortest ways from some vertices to all others.

use super::{Csr, Search};
use crate::error::Result;
use crate::memory::{Budget, List};

pub(crate) struct Distances {
    /// The complement of each distance, so that the vertices out of reach are untouched zero pages.
    complements: List<u32>,
    search: Search,
    roots: usize,
}

impl Distances {
    /// The distance of a vertex that is out of reach.
    pub(crate) const NONE: u32 = u32::MAX;

    pub(crate) fn new(
        edges: &Csr,
        roots: impl IntoIterator<Item = u32>,
        budget: &Budget,
    ) -> Result<Self> {
        let mut complements = budget.zeroed::<u32>(edges.vertices())?;
        let (mut search, mut count) = (Search::new(edges.vertices(), budget)?, 0);
        roots.into_iter().inspect(|_| count += 1).try_for_each(|root| search.add(root))?;
        let mut distance = 0u32;
        while !search.layer().is_empty() {
            search.layer().iter().for_each(|&vertex| complements[vertex as usize] = !distance);
            search.advance(edges)?;
            distance += 1;
        }
        Ok(Self { complements, search, roots: count })
    }

    #[inline(always)]
    pub(crate) fn of(&self, vertex: u32) -> u32 {
        !self.complements[vertex as usize]
    }

    /// How many roots were given, repeats included.
    pub(crate) fn roots(&self) -> usize {
        self.roots
    }

    /// The vertices within reach, nearest first.
    pub(crate) fn order(&self) -> &[u32] {
        self.search.visited()
    }

    /// A shortest way from a root to `goal`, which is within reach. `reversed` are the edges turned round.
    pub(crate) fn way_to(&self, reversed: &Csr, goal: u32) -> Result<List<u32>> {
        let nearer =
            |&at: &u32| reversed.of(at).iter().copied().find(|&from| self.of(from) < self.of(at));
        let mut way =
            self.complements.budget().collect(std::iter::successors(Some(goal), nearer))?;
        way.reverse();
        Ok(way)
    }
}
