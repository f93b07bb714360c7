//! Alice's half-move: a state is good for her if some move of the team leads to a good one.
//!
//! The tokens move one at a time, so the work grows with the sum of their degrees and not with the
//! product. Fix where the highest token starts. The OR over its moves leaves a table over where the
//! other tokens end, and they are a team of one less. Going on in that way, depth first, a thread
//! holds only one such table of each size, and teams that share their highest tokens share the work.

use std::ops::Range;

use rayon::prelude::*;

use super::diagonals::or_into;
use super::{TeamBits, TeamEngine};
use crate::error::Result;

/// One plane of one half-move.
struct Pass<'a> {
    engine: &'a TeamEngine<'a>,
    plane: usize,
    /// For each vertex, where a token there can capture within the plane.
    reach: &'a [u64],
    /// All ones, or zero if captures are not to count yet.
    captures: u64,
}

/// Over the ends of the tokens that have yet to move: where the state is good for her.
#[derive(Clone, Copy)]
struct Rest<'a> {
    /// If all of those may move.
    free: &'a [u64],
    /// If they must stay, since a lazy team has made its one move. Unused otherwise.
    spent: &'a [u64],
}

/// What the starts of the tokens so far mean for Bob's vertices in the plane.
#[derive(Clone, Copy)]
struct Placed {
    occupied: u64,
    reach: u64,
    /// Where the game goes on: not on an exit, and nowhere if a token is stuck.
    open: u64,
}

/// The tables with Bob to move that a team moves into, beside some tokens of hers that are not in it.
#[derive(Clone, Copy)]
pub(super) struct Sources<'a> {
    /// Where those other tokens start. They can capture too, and their moves are in the tables already.
    pub(super) pinned: &'a [u32],
    /// The two tables of [`Rest`], for the whole team.
    pub(super) free: &'a TeamBits,
    pub(super) spent: &'a TeamBits,
}

impl TeamEngine<'_> {
    /// Makes the table with Alice to move, and returns whether it changed. Without `captures`, moving
    /// onto Bob does not count: that gives ply 0 from an empty table.
    pub(crate) fn team_move(
        &self,
        bobs_turn: &TeamBits,
        alices_turn: &mut TeamBits,
        captures: bool,
    ) -> Result<bool> {
        let sources = Sources { pinned: &[], free: bobs_turn, spent: bobs_turn };
        self.team_move_beside(sources, alices_turn, captures)?;
        Ok(alices_turn.has_changed())
    }

    /// As `team_move`, for a team that need not be all her tokens.
    pub(super) fn team_move_beside(
        &self,
        Sources { pinned, free, spent }: Sources,
        alices_turn: &mut TeamBits,
        captures: bool,
    ) -> Result<()> {
        let (tokens, vertices) = (self.setup.tokens, self.vertices());
        let (mut tasks, is_made) =
            (Vec::new(), std::mem::replace(&mut alices_turn.is_made, captures));
        let rests = free.planes().zip(spent.planes()).map(|(free, spent)| Rest { free, spent });
        for (plane, (rest, mut to)) in rests.zip(alices_turn.planes_mut()).enumerate() {
            for (highest, sources) in &self.tasks {
                let out = to.split_off_mut(..self.ranks(highest).len()).expect("within the plane");
                let has_changed = |from: &TeamBits| {
                    from.changed[from.tiles(plane, sources.clone())].contains(&true)
                };
                if !is_made || has_changed(free) || has_changed(spent) {
                    tasks.push((plane, highest, rest, out));
                }
            }
        }
        let tables = if self.setup.is_lazy { 2 } else { 1 };
        let scratch_len =
            tables * (1..tokens).map(|size| self.teams.count(size, vertices as u32)).sum::<usize>();
        let tasks = tasks.into_par_iter().with_min_len(self.task_words.div_ceil(self.teams.len()));
        let changes = tasks.map_init(
            || self.budget.zeroed::<u64>(scratch_len + vertices),
            |scratch, (plane, highest, rest, to)| {
                self.budget.check_time()?;
                let reach = &self.reach[plane * vertices..][..vertices];
                let pass =
                    Pass { engine: self, plane, reach, captures: if captures { !0 } else { 0 } };
                let nobody = Placed { occupied: 0, reach: 0, open: self.open[plane] };
                let placed = pinned.iter().fold(nobody, |placed, &at| placed.and(pass.token(at)));
                let scratch = scratch.as_mut().map_err(|error| error.clone())?;
                let has_changed = pass.descend(tokens, highest.clone(), rest, placed, to, scratch);
                Ok(has_changed.then_some((plane, highest)))
            },
        );
        let changes: Vec<_> = changes.collect::<Result<_>>()?;
        alices_turn.changed.fill(false);
        for &(plane, highest) in changes.iter().flatten() {
            let tiles = alices_turn.tiles(plane, self.ranks(highest));
            alices_turn.changed[tiles].fill(true);
        }
        Ok(())
    }

    /// Of the teams whose highest vertex is in a range.
    fn ranks(&self, highest: &Range<u32>) -> Range<usize> {
        let rank = |vertex| self.teams.count(self.setup.tokens, vertex);
        rank(highest.start)..rank(highest.end)
    }
}

impl Placed {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self {
            occupied: self.occupied | other.occupied,
            reach: self.reach | other.reach,
            open: self.open & other.open,
        }
    }
}

impl Pass<'_> {
    /// The bit of a vertex, if it is in the plane.
    #[inline(always)]
    fn bit(&self, vertex: usize) -> u64 {
        u64::from(vertex / 64 == self.plane) << (vertex % 64)
    }

    /// What one token on `vertex` means.
    #[inline(always)]
    fn token(&self, vertex: u32) -> Placed {
        let at = vertex as usize;
        Placed { occupied: self.bit(at), reach: self.reach[at], open: self.engine.mobile[at] }
    }

    /// Writes the teams of `size` tokens whose highest starts in `highest`. Returns whether any changed.
    fn descend(
        &self,
        size: usize,
        highest: Range<u32>,
        rest: Rest,
        placed: Placed,
        out: &mut [u64],
        scratch: &mut [u64],
    ) -> bool {
        let TeamEngine { setup, teams, limits, .. } = self.engine;
        if size == 1 {
            return self.last_token(highest, rest, placed, out, scratch);
        }
        let len = teams.count(size - 1, limits.len() as u32);
        let (free, scratch) = scratch.split_at_mut(len);
        let (spent, scratch) = scratch.split_at_mut(if setup.is_lazy { len } else { 0 });
        let (first, mut has_changed) = (teams.count(size, highest.start), false);
        for vertex in highest {
            // The other tokens start no higher, so they end below this limit.
            let (limit, moves) = (limits[vertex as usize], setup.her_moves.of(vertex));
            let used = teams.count(size - 1, limit);
            let add = |from: &[u64], to: &mut [u64], ends: &[u32]| {
                self.add(size - 1, limit, ends, from, to)
            };
            free[..used].fill(0);
            if setup.is_lazy {
                spent[..used].fill(0);
                add(rest.free, free, &[vertex]);
                add(rest.free, spent, moves);
                add(rest.spent, spent, &[vertex]);
            } else {
                add(rest.free, free, moves);
            }
            let out = &mut out[teams.count(size, vertex) - first..];
            let placed = placed.and(self.token(vertex));
            has_changed |=
                self.descend(size - 1, 0..vertex + 1, Rest { free, spent }, placed, out, scratch);
        }
        has_changed
    }

    /// `good` is working memory, with a word for each vertex.
    fn last_token(
        &self,
        starts: Range<u32>,
        rest: Rest,
        placed: Placed,
        out: &mut [u64],
        good: &mut [u64],
    ) -> bool {
        let (engine, range) = (self.engine, starts.start as usize..starts.end as usize);
        engine.back_end.run_scalar(
            #[inline(always)]
            || {
                if engine.setup.is_lazy {
                    good[range.clone()].copy_from_slice(&rest.spent[range.clone()]);
                } else {
                    good[range.clone()].fill(0);
                }
                engine.diagonals.add(starts, rest.free, good);
                let (out, good) = (&mut out[..range.len()], &good[range.clone()]);
                let (reach, mobile) = (&self.reach[range.clone()], &engine.mobile[range.clone()]);
                let mut changes = 0;
                for (index, word) in out.iter_mut().enumerate() {
                    let own = Placed {
                        occupied: self.bit(range.start + index),
                        reach: reach[index],
                        open: mobile[index],
                    };
                    let Placed { occupied, reach, open } = placed.and(own);
                    let new = occupied | open & (good[index] | reach & self.captures);
                    changes |= std::mem::replace(word, new) ^ new;
                }
                changes != 0
            },
        )
    }

    /// For each team of `size` below `limit`, and each of `ends`: ORs into `to` what `from` has for that
    /// team with one more token on that end.
    fn add(&self, size: usize, limit: u32, ends: &[u32], from: &[u64], to: &mut [u64]) {
        let (own, larger) =
            (self.engine.teams.counts_of(size), self.engine.teams.counts_of(size + 1));
        self.engine.back_end.run_scalar(
            #[inline(always)]
            || {
                for &end in ends {
                    // The teams in which the new token is the highest stand together in both tables.
                    let (end, limit) = (end as usize, limit as usize);
                    or_into(&mut to[..own[end + 1]], &from[larger[end]..]);
                    if size == 1 {
                        for (word, &first) in to[end + 1..limit].iter_mut().zip(&larger[end + 1..])
                        {
                            *word |= from[first + end];
                        }
                        continue;
                    }
                    // The others, by their own highest token.
                    for highest in end + 1..limit {
                        let (from, to) = (&from[larger[highest]..], &mut to[own[highest]..]);
                        self.add(size - 1, highest as u32 + 1, &[end as u32], from, to);
                    }
                }
            },
        );
    }
}
