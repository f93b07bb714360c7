//! The table in pieces: Bob's endless vertices row by row, without ever holding all rows.
//!
//! A row depends only on those of his moves, and the rows of the haven are known. His other endless
//! vertices fall into strongly connected *pieces*, which are solved from the sinks up. An Alice of
//! finite height is in none of these rows, and his moves to a finite height do not count.

mod below;
mod row;
mod run;
mod search;
mod single;
mod tuning;

pub(crate) use row::Row;
use row::Trunk;
pub(crate) use run::Run;
pub(crate) use tuning::{DENSE_STATES_A_STEP, Tuning};

use crate::Graph;
use crate::bits::VertexSet;
use crate::error::Result;
use crate::graph::{Search, for_each_component, sort_by_class};
use crate::memory::{Budget, List};

pub(crate) struct Pieces {
    graph: Graph,
    tuning: Tuning,
    endless: VertexSet,
    haven: VertexSet,
    loops: VertexSet,
    /// For each vertex its piece, from 1. It is 0 in the haven and at a finite height.
    numbers: List<u32>,
    pieces: List<Piece>,
    /// The vertices by piece, and in ascending order within each.
    members: List<u32>,
    trunk: Option<Trunk>,
    /// For each endless vertex, the move that has the most moves of its own. That is the likeliest to be
    /// in a long row.
    guesses: List<u32>,
}

#[derive(Clone, Copy, Default)]
struct Piece {
    /// One more than the highest piece that it has a move to.
    level: u32,
    /// Where its members end.
    end: u32,
    /// A piece without a cycle is one vertex, or several whose only moves lead to the same row. They
    /// all have the row of this one.
    representative: Option<u32>,
}

impl Pieces {
    /// In `haven`, Bob to move must be safe against every other vertex.
    pub(crate) fn new(
        graph: &Graph,
        endless: VertexSet,
        haven: &VertexSet,
        tuning: Tuning,
        budget: &Budget,
    ) -> Result<Self> {
        let vertices = graph.vertex_count();
        let is_open = |vertex| endless.contains(vertex) && !haven.contains(vertex);
        let loops =
            VertexSet::from_fn(vertices, budget, |vertex| graph.forward.has(vertex, vertex))?;
        let open = VertexSet::from_fn(vertices, budget, is_open)?;
        let (mut numbers, mut followers) =
            (budget.zeroed::<u32>(vertices)?, budget.zeroed::<u32>(vertices)?);
        let (mut pieces, mut needs_trunk) = (budget.filled(1, Piece::default())?, false);
        for_each_component(graph, Some(&open), budget, &mut |members| {
            let (first, mut own) = (members[0], pieces.len() as u32);
            let moves = members.iter().flat_map(|&member| graph.forward.of(member));
            let (mut level, mut count, mut last, mut is_sink) = (1, 0, first, true);
            for &to in moves.filter(|&&to| endless.contains(to)) {
                let below = if haven.contains(to) { 0 } else { numbers[to as usize] };
                is_sink &= below == 0 && !haven.contains(to);
                (level, count, last) = (level.max(pieces[below as usize].level + 1), count + 1, to);
            }
            needs_trunk |= is_sink;
            let representative = (members.len() == 1 && !loops.contains(first)).then_some(first);
            if representative.is_some() && count == 1 {
                let row = pieces[numbers[last as usize] as usize].representative.unwrap_or(last);
                let shared = &mut followers[row as usize];
                own = if *shared == 0 { own } else { *shared };
                *shared = own;
            }
            if own as usize == pieces.len() {
                pieces.push(Piece { level, end: 0, representative })?;
            }
            pieces[own as usize].end += members.len() as u32;
            members.iter().for_each(|&member| numbers[member as usize] = own);
            Ok(())
        })?;
        drop(followers);
        pieces[0].end = (vertices - open.len()) as u32;
        (1..pieces.len()).for_each(|piece| pieces[piece].end += pieces[piece - 1].end);
        let guess = |from| {
            graph.forward.of(from).iter().copied().max_by_key(|&to| graph.forward.degree(to))
        };
        let guesses = budget.collect(endless.iter().filter_map(guess))?;
        Ok(Self {
            graph: graph.clone(),
            tuning,
            endless,
            haven: haven.try_clone()?,
            members: sort_by_class(0..vertices as u32, &numbers, budget)?,
            loops,
            numbers,
            pieces,
            trunk: needs_trunk.then(|| trunk(graph, budget)).transpose()?,
            guesses,
        })
    }

    pub(crate) fn endless(&self) -> &VertexSet {
        &self.endless
    }

    /// Whether a piece is too large, so that not all rows can be had.
    pub(crate) fn has_large_piece(&self) -> bool {
        (1..self.pieces.len() as u32).any(|piece| self.is_large(piece))
    }

    fn is_large(&self, piece: u32) -> bool {
        self.width(piece) > self.tuning.large_piece
    }

    /// How many different rows a piece has.
    fn width(&self, piece: u32) -> usize {
        if self.pieces[piece as usize].representative.is_some() {
            1
        } else {
            self.members(piece).len()
        }
    }

    fn members(&self, piece: u32) -> &[u32] {
        let [start, end] = [piece - 1, piece].map(|piece| self.pieces[piece as usize].end as usize);
        &self.members[start..end]
    }

    /// The vertex under which the row of `vertex` is kept.
    #[inline]
    fn key(&self, vertex: u32) -> u32 {
        self.pieces[self.numbers[vertex as usize] as usize].representative.unwrap_or(vertex)
    }

    /// Bob's moves that count.
    #[inline]
    fn moves(&self, bob: u32) -> impl Iterator<Item = u32> + Clone {
        self.graph.forward.of(bob).iter().copied().filter(|&to| self.endless.contains(to))
    }

    /// In the haven he loses only where he is caught, or she steps onto him.
    #[inline]
    fn haven_row(&self, bob: u32) -> Row<'_> {
        let (list, has_loop) = (self.graph.backward.of(bob), self.loops.contains(bob));
        let count = list.len() as u64 + u64::from(!has_loop);
        Row { list, single: (!has_loop).then_some(bob), count, ..Row::default() }
    }
}

/// The graph must have a cycle.
fn trunk(graph: &Graph, budget: &Budget) -> Result<Trunk> {
    let (vertices, mut largest) = (graph.vertex_count(), budget.list::<u32>());
    for_each_component(graph, None, budget, &mut |members| {
        if members.len() > largest.len()
            && (members.len() > 1 || graph.forward.has(members[0], members[0]))
        {
            largest.clear();
            largest.extend_from_slice(members)?;
        }
        Ok(())
    })?;
    let mut search = Search::new(vertices, budget)?;
    largest.iter().try_for_each(|&vertex| search.add(vertex))?;
    let core = VertexSet::from_fn(vertices, budget, |vertex| search.has_seen(vertex))?;
    search.exhaust(&graph.backward)?;
    let all = VertexSet::from_fn(vertices, budget, |vertex| search.has_seen(vertex))?;
    Ok(Trunk { core, all, len: search.visited().len() as u64 })
}
