//! The limits that a contest puts on its input.

use crate::generate::TestCase;

/// How large a legal input may be. The default is the contest's: 30 cases of 100 vertices.
/// [`validate`](super::validate) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// The most vertices in a case.
    pub max_vertices: u32,
    /// The most edges in a case. With `None`, every ordered pair of vertices may have one.
    pub max_edges: Option<u64>,
    /// The most cases in an input.
    pub max_cases: u32,
    /// The most vertices in all cases of an input together.
    pub max_total_vertices: Option<u64>,
    /// The most edges in all cases of an input together.
    pub max_total_edges: Option<u64>,
    /// Whether a case without an edge is illegal.
    pub needs_an_edge: bool,
}

impl Default for Bounds {
    fn default() -> Self {
        Self {
            max_vertices: 100,
            max_edges: None,
            max_cases: 30,
            max_total_vertices: None,
            max_total_edges: None,
            needs_an_edge: false,
        }
    }
}

impl Bounds {
    /// The most vertices that a legal case has.
    pub fn case_vertices(&self) -> u32 {
        u64::from(self.max_vertices).min(self.max_total_vertices.unwrap_or(u64::MAX)) as u32
    }

    /// Whether `cases` have the sizes of a legal input. The test of a [`shrink`](super::shrink) can begin with this.
    pub fn admit(&self, cases: &[TestCase]) -> bool {
        let fits = |case: &TestCase| {
            let edges = u64::from(self.needs_an_edge)..=self.edges_among(case.vertices);
            case.vertices <= self.max_vertices && edges.contains(&(case.edge_count() as u64))
        };
        let total = |size: fn(&TestCase) -> usize| cases.iter().map(size).sum::<usize>() as u64;
        (1..=self.max_cases as usize).contains(&cases.len())
            && cases.iter().all(fits)
            && self.max_total_vertices.is_none_or(|most| total(TestCase::vertex_count) <= most)
            && self.max_total_edges.is_none_or(|most| total(TestCase::edge_count) <= most)
    }

    /// The most edges that a legal case with this many vertices has.
    pub fn edges_among(&self, vertices: u32) -> u64 {
        let pairs = u64::from(vertices) * u64::from(vertices.saturating_sub(1));
        [self.max_edges, self.max_total_edges].into_iter().flatten().fold(pairs, u64::min)
    }

    /// Whether the edges have a bound of their own, in a case or in all cases together.
    pub(super) fn limits_edges(&self) -> bool {
        self.max_edges.is_some() || self.max_total_edges.is_some()
    }
}
