//! Exact game lengths, and the best moves that follow from them.

use std::cmp::Reverse;

use super::lazy_rows::LazyRows;
use super::tuning::FEW_MOVES;
use crate::engine::Levels;
use crate::engine::Sides;
use crate::error::Result;
use crate::memory::Budget;
use crate::{Player, Position, Vertex};

pub(super) struct Lengths {
    sides: Sides,
    levels: Levels,
    /// For an Alice vertex with many moves: the plies on her turn by Bob's vertex, or 0 if he wins.
    alices_turn: Option<LazyRows>,
}

impl Lengths {
    /// For following one game.
    pub(super) fn new(sides: &Sides, levels: Levels) -> Self {
        Self { sides: sides.clone(), levels, alices_turn: None }
    }

    /// For many probes, each in O(degree).
    pub(super) fn for_probes(sides: &Sides, levels: Levels, budget: &Budget) -> Result<Self> {
        let (graph, vertices) = (&sides.alice, sides.alice.vertex_count());
        let busy = graph.vertices().filter(|&alice| graph.successors(alice).len() > FEW_MOVES);
        let rows = LazyRows::new(vertices, busy.count(), vertices, levels.highest() + 1, budget)?;
        Ok(Self { sides: sides.clone(), levels, alices_turn: Some(rows) })
    }

    /// The plies until Bob has lost.
    #[inline]
    pub(super) fn plies(&self, position: Position) -> Option<u32> {
        let Position { bob, alice, turn } = position;
        let moves = self.sides.alice.successors(alice);
        match &self.alices_turn {
            _ if bob == alice => Some(0),
            _ if turn == Player::Bob => self.levels.get(bob, alice),
            _ if self.sides.is_exit(bob) => None,
            Some(rows) if moves.len() > FEW_MOVES => {
                let row = rows.row(alice.index(), |row| {
                    for &to in moves {
                        self.levels.against(to, |bob, level| {
                            if !(1..=level).contains(&row.get(bob.index())) {
                                row.set(bob.index(), level + 1);
                            }
                        });
                    }
                });
                Some(row.get(bob.index())).filter(|&plies| plies > 0)
            }
            _ => moves.iter().filter_map(|&to| Some(self.levels.get(bob, to)? + 1)).min(),
        }
    }

    /// The first of the best moves, with the plies that are left after it. That is Alice's fastest
    /// win, or Bob's way out, or else his longest defence.
    #[inline]
    pub(super) fn best_move(&self, position: Position) -> Option<(Vertex, Option<u32>)> {
        let moves = self.sides.of(position.turn).successors(position.mover()).iter();
        let mut valued = moves.map(|&to| (to, self.plies(position.after(to))));
        match position.turn {
            Player::Alice => valued.min_by_key(|(_, plies)| plies.unwrap_or(u32::MAX)),
            Player::Bob => {
                let mut longest = valued.next()?;
                while longest.1.is_some()
                    && let Some(next) = valued.next()
                {
                    longest = std::cmp::min_by_key(longest, next, |(_, plies)| {
                        Reverse(plies.unwrap_or(u32::MAX))
                    });
                }
                Some(longest)
            }
        }
    }
}
