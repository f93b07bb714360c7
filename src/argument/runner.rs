//! The player in a race whose way is wanted: a breadth-first search that remembers how it came.

use crate::error::Result;
use crate::graph::{Csr, Search};
use crate::memory::{Budget, List};

pub(super) struct Runner {
    search: Search,
    /// For each vertex that has been visited, the place of the one before it.
    came_from: List<u32>,
}

impl Runner {
    pub(super) fn new(vertices: usize, budget: &Budget) -> Result<Self> {
        Ok(Self { search: Search::new(vertices, budget)?, came_from: budget.list() })
    }

    pub(super) fn restart(&mut self, start: u32) -> Result<()> {
        self.came_from.clear();
        self.came_from.push(0)?;
        self.search.restart(start)
    }

    /// The vertices that the latest move has reached.
    pub(super) fn layer(&self) -> &[u32] {
        self.search.layer()
    }

    /// All vertices that have been reached, nearest first.
    pub(super) fn visited(&self) -> &[u32] {
        self.search.visited()
    }

    pub(super) fn work(&self) -> u64 {
        self.search.work()
    }

    /// Makes one more move, to the new vertices for which `is_safe` holds.
    #[inline]
    pub(super) fn advance(&mut self, moves: &Csr, is_safe: impl Fn(u32) -> bool) -> Result<()> {
        self.search.advance_where(moves, |place, to| {
            let is_safe = is_safe(to);
            is_safe.then(|| self.came_from.push(place as u32)).transpose().map(|_| is_safe)
        })
    }

    /// The way from the start to the first vertex of the latest layer that is a goal.
    pub(super) fn way_to(&self, is_goal: impl Fn(u32) -> bool) -> Result<Option<List<u32>>> {
        let first = self.visited().len() - self.layer().len();
        let index = self.layer().iter().position(|&vertex| is_goal(vertex));
        index.map(|index| self.way_at(first + index)).transpose()
    }

    /// The way from the start to the vertex at `place` among the visited.
    pub(super) fn way_at(&self, place: usize) -> Result<List<u32>> {
        let visited = self.visited();
        let back = |&place: &usize| (place > 0).then(|| self.came_from[place] as usize);
        let places = std::iter::successors(Some(place), back);
        let mut way = self.came_from.budget().collect(places.map(|place| visited[place]))?;
        way.reverse();
        Ok(way)
    }
}
