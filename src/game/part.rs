//! The part of a graph that two starts can reach.

use crate::bits::VertexSet;
use crate::engine::Sides;
use crate::error::Result;
use crate::graph::Search;
use crate::memory::{Budget, List};
use crate::{Graph, Position, Vertex};

/// The reachable vertices, nearest first.
pub(super) struct Reachable<'g> {
    graph: &'g Graph,
    search: Search,
    /// How many vertices are within each number of moves.
    within: List<usize>,
}

impl<'g> Reachable<'g> {
    /// Gives nothing if there are more than `most`, and then soon stops looking.
    pub(super) fn new(
        graph: &'g Graph,
        start: Position,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let (mut search, mut within) = (Search::new(graph.vertex_count(), budget)?, budget.list());
        search.add(start.bob.0)?;
        search.add(start.alice.0)?;
        while !search.layer().is_empty() {
            let mut count = search.visited().len();
            if count > most {
                return Ok(None);
            }
            within.push(count)?;
            search.advance_where(&graph.forward, |_, _| {
                count += 1;
                Ok(count - 1 <= most)
            })?;
        }
        Ok(Some(Self { graph, search, within }))
    }

    pub(super) fn all(graph: &'g Graph, start: Position, budget: &Budget) -> Result<Self> {
        Ok(Self::new(graph, start, usize::MAX, budget)?.expect("there is no bound"))
    }

    /// The least radius with at least `vertices` inside it and room for a game of `plies`, unless that is
    /// over half of them all.
    pub(super) fn radius_for(&self, vertices: usize, plies: u64) -> Option<usize> {
        let radius = self.within.partition_point(|&count| count < vertices);
        let radius = radius.max(plies as usize / 2 + 1);
        self.within
            .get(radius)
            .is_some_and(|&count| 2 * count <= self.search.visited().len())
            .then_some(radius)
    }

    /// Whether a game of `plies` may need much less than the whole graph.
    pub(super) fn has_part_for(&self, plies: u64) -> bool {
        self.radius_for(0, plies).is_some()
            || self.search.visited().len() < self.graph.vertex_count()
    }

    /// About how many vertices and edges are within `radius`.
    pub(super) fn size_within(&self, radius: Option<usize>) -> u64 {
        let vertices = radius.map_or(self.search.visited().len(), |radius| self.within[radius]);
        vertices as u64 * self.graph.size() / self.graph.vertex_count() as u64
    }

    /// All that can be reached, or only what is within `radius` moves.
    ///
    /// On the rim each vertex has a loop and no other edge. No player moves from there in the
    /// first `2 * radius - 1` plies, so a game that short is the same as on the whole graph.
    pub(super) fn cut(&self, radius: Option<usize>) -> Result<Part> {
        self.cut_from(self.graph, radius)
    }

    /// As `cut`, with the moves of both players on the part. Alice has no moves but his and loops.
    pub(super) fn cut_sides(&self, sides: &Sides, radius: Option<usize>) -> Result<(Part, Sides)> {
        let part = self.cut(radius)?;
        let mut inner = Sides::equal(&part.graph);
        if !sides.share_a_graph() {
            inner.alice = self.cut_from(&sides.alice, radius)?.graph;
        }
        if sides.exits.is_some() {
            let is_exit = |vertex: u32| sides.is_exit(Vertex(part.origin[vertex as usize]));
            let exits = VertexSet::from_fn(part.origin.len(), self.within.budget(), is_exit)?;
            inner.exits = Some(exits.into());
        }
        Ok((part, inner))
    }

    fn cut_from(&self, graph: &Graph, radius: Option<usize>) -> Result<Part> {
        let (order, all) = (self.search.visited(), self.search.visited().len());
        let (inner, vertices) =
            radius.map_or((all, all), |radius| (self.within[radius - 1], self.within[radius]));
        Part::new(graph, &order[..vertices], inner, self.within.budget())
    }
}

/// A graph cut out of a larger one.
pub(super) struct Part {
    pub(super) graph: Graph,
    /// The vertex of the larger graph that each one is.
    pub(super) origin: List<u32>,
    /// For each vertex of the larger graph: one more than its number here, or 0.
    places: List<u32>,
}

impl Part {
    /// The first `inner` of `vertices` keep their edges, which must all lead to `vertices`. The
    /// others get a loop instead.
    pub(super) fn new(
        graph: &Graph,
        vertices: &[u32],
        inner: usize,
        budget: &Budget,
    ) -> Result<Self> {
        let mut places = budget.zeroed::<u32>(graph.vertex_count())?;
        (1..).zip(vertices).for_each(|(place, &vertex)| places[vertex as usize] = place);
        let degrees = vertices[..inner].iter().map(|&vertex| graph.forward.degree(vertex));
        let mut edges = budget.with_capacity(degrees.sum::<usize>() + vertices.len() - inner)?;
        for from in 0..inner {
            budget.tick(from)?;
            graph.forward.prefetch_ahead(&vertices[from..]);
            for &to in graph.forward.of(vertices[from]) {
                edges.push([from as u32, places[to as usize] - 1])?;
            }
        }
        (inner as u32..vertices.len() as u32).try_for_each(|rim| edges.push([rim; 2]))?;
        let graph = Graph::build(vertices.len(), edges)?;
        Ok(Self { graph, origin: budget.collect(vertices.iter().copied())?, places })
    }

    /// A position of this part in the numbers of the larger graph.
    #[inline]
    pub(super) fn outer(&self, Position { bob, alice, turn }: Position) -> Position {
        Position::new(self.origin[bob.index()], self.origin[alice.index()], turn)
    }

    /// As `locate`, for a position that is known to be in this part.
    pub(super) fn inner(&self, position: Position) -> Position {
        self.locate(position).expect("a part holds the games that it was cut for")
    }

    /// A position of the larger graph in the numbers of this part, if both tokens are in it.
    pub(super) fn locate(&self, position: Position) -> Option<Position> {
        let place = |vertex: Vertex| self.places[vertex.index()].checked_sub(1);
        Some(Position::new(place(position.bob)?, place(position.alice)?, position.turn))
    }
}
