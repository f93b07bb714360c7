//! The lost states that need no storage: those in which Alice can simply walk for longer than Bob.

use super::state::State;
use crate::bits::VertexSet;
use crate::error::Result;
use crate::graph::Heights;
use crate::memory::{Budget, List};

pub(crate) struct Outlast {
    /// How many vertices have infinite height.
    endless: u32,
    finite: VertexSet,
    /// See `horizon`. Empty if every vertex is endless.
    horizons: List<u32>,
    /// How many states are outlasted with Bob to move, and with Alice to move.
    pub(crate) counts: [u64; 2],
}

impl Outlast {
    /// Without `heights` no state counts as outlasted, so the sweep finds each at its true length.
    /// `inner` gives the number that a vertex of `heights` has here.
    pub(crate) fn new(
        vertices: usize,
        heights: Option<&Heights>,
        inner: impl Fn(u32) -> u32,
        budget: &Budget,
    ) -> Result<Self> {
        let endless = (vertices - heights.map_or(0, Heights::finite_count)) as u32;
        let len = if endless as usize == vertices { 0 } else { vertices };
        let (mut finite, mut horizons) =
            (VertexSet::new(vertices, budget)?, budget.filled(len, endless)?);
        let (mut higher, mut counts) = (u64::from(endless), [0; 2]);
        for layer in heights.iter().flat_map(|heights| heights.layers().rev()) {
            let size = layer.len() as u64;
            for vertex in layer.iter().map(|&vertex| inner(vertex)) {
                finite.insert(vertex);
                horizons[vertex as usize] = (higher + size) as u32;
            }
            // With Bob to move, an equal height is enough: he runs out first.
            counts = [counts[0] + size * (higher + size), counts[1] + size * higher];
            higher += size;
        }
        Ok(Self { endless, finite, horizons, counts })
    }

    #[inline(always)]
    pub(crate) fn is_endless(&self, vertex: u32) -> bool {
        self.horizons.is_empty() || !self.finite.contains(vertex)
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, bob: u32) {
        self.finite.prefetch(bob);
    }

    pub(crate) fn endless_count(&self) -> u32 {
        self.endless
    }

    /// How many vertices are at least as high as `vertex`. If they are numbered by falling height,
    /// Alice on `vertex` outlasts Bob on exactly the vertices from this number on.
    #[inline(always)]
    pub(crate) fn horizon(&self, vertex: u32) -> u32 {
        self.horizons.get(vertex as usize).copied().unwrap_or(self.endless)
    }

    /// Whether Alice, to move, outlasts Bob.
    #[inline(always)]
    pub(crate) fn covers(&self, state: State) -> bool {
        // The first tests read one bit each, and mostly spare a cache miss.
        !self.is_endless(state.bob)
            && (self.is_endless(state.alice) || self.horizon(state.alice) < self.horizon(state.bob))
    }
}
