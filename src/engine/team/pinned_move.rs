//! The move of a pinned cop: a state is good for the cops if one of his moves leads to a good one.
//!
//! After his move, an automorphism takes the pinned cops back to a representative, and all other tokens
//! along with them. That permutes the teams, which is a gather of words. It also permutes the robber's
//! vertices, which are lines once 512 teams have been transposed, as in Bob's half-move.

use bytemuck::{cast_slice, cast_slice_mut};
use rayon::prelude::*;

use super::table::Part;
use super::{TILE_WORDS, TeamBits, TeamEngine};
use crate::engine::line::{Line, Tile, transpose};
use crate::error::Result;
use crate::machine::{Kernel, Vector};
use crate::memory::{Budget, List};
use crate::symmetry::{Symmetry, inverse};

/// One move of one pinned cop along an edge, from the representative of an orbit.
pub(super) struct PinnedMove {
    /// The orbit that the pinned cops are in afterwards.
    orbit: usize,
    /// The automorphism that takes them to its representative.
    images: List<u32>,
    preimages: List<u32>,
}

/// A move into a table that has changed.
struct DueMove<'a> {
    made: &'a PinnedMove,
    /// The planes of that table that have changed, with their numbers.
    planes: Vec<(usize, &'a [u64])>,
}

/// Some tiles of every plane.
struct Task<'a> {
    engine: &'a TeamEngine<'a>,
    moves: &'a [DueMove<'a>],
    /// The table that staying leads to.
    stayed: &'a TeamBits,
    first: usize,
    /// For each plane.
    to: Vec<Part<'a>>,
    /// A tile for each plane, and two more.
    scratch: &'a mut [Tile],
}

impl PinnedMove {
    /// The move after which the pinned cops are on `ends`.
    pub(super) fn new(
        ends: &[u32],
        vertices: usize,
        symmetry: &Symmetry,
        budget: &Budget,
    ) -> Result<Self> {
        /// The vertices that are mapped between two looks at the clock. Each may take many steps.
        const BATCH: usize = 1024;
        let (mut images, mut orbit) = (budget.collect(0..vertices as u32)?, 0);
        for batch in images.chunks_mut(BATCH) {
            budget.check_time()?;
            let mut moved = [ends, batch].concat();
            orbit = symmetry.normalize(&mut moved, ends.len());
            batch.copy_from_slice(&moved[ends.len()..]);
        }
        Ok(Self { orbit, preimages: inverse(&images, budget)?, images })
    }

    /// What one takes on so many vertices.
    pub(super) fn bytes(vertices: usize) -> u64 {
        (size_of::<Self>() + 2 * size_of::<u32>() * vertices) as u64
    }
}

impl TeamEngine<'_> {
    /// Adds to the table `to` of `orbit` the states from which staying, or one of `moves`, leads to a
    /// state of `from`. The tables only grow, so what has not changed in `from` is in `to` already.
    pub(super) fn pinned_move(
        &self,
        orbit: usize,
        moves: &[PinnedMove],
        from: &[TeamBits],
        to: &mut TeamBits,
    ) -> Result<()> {
        to.changed.fill(false);
        let moves: Vec<_> = moves
            .iter()
            .map(|made| DueMove { made, planes: from[made.orbit].changed_planes().collect() })
            .filter(|due| !due.planes.is_empty())
            .collect();
        if moves.is_empty() && !from[orbit].has_changed() {
            return Ok(());
        }
        let (planes, step) = (self.open.len(), self.tiles_a_task());
        to.cut_across_planes(step).into_par_iter().enumerate().try_for_each_init(
            || self.budget.zeroed::<Tile>(planes + 2),
            |scratch, (index, to)| {
                self.budget.check_time()?;
                self.back_end.run(Task {
                    engine: self,
                    moves: &moves,
                    stayed: &from[orbit],
                    first: index * step,
                    to,
                    scratch: scratch.as_mut().map_err(|error| error.clone())?,
                });
                Ok(())
            },
        )
    }
}

impl Kernel for Task<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let ([words, lines], rows) = self.scratch.split_first_chunk_mut().expect("it has two more");
        let (teams, mut ranks) = (&self.engine.teams, [0; TILE_WORDS]);
        for index in 0..self.to[0].0.len() {
            let first = (self.first + index) * TILE_WORDS;
            let ranks = &mut ranks[..TILE_WORDS.min(teams.len() - first)];
            rows.as_flattened_mut().fill(Line::EMPTY);
            // No word beyond the last team may get a bit.
            cast_slice_mut::<_, u64>(words)[ranks.len()..].fill(0);
            for DueMove { made, planes } in self.moves {
                teams.rank_images(first, &made.images, ranks);
                for &(plane, source) in planes {
                    for (word, &rank) in cast_slice_mut(words).iter_mut().zip(&*ranks) {
                        *word = source[rank];
                    }
                    transpose::<V>(words, lines);
                    let rows = rows.as_flattened_mut();
                    for (line, &robber) in lines.iter().zip(&made.preimages[64 * plane..]) {
                        rows[robber as usize].add::<V>(line);
                    }
                }
            }
            for (plane, stayed) in self.stayed.planes().enumerate() {
                transpose::<V>(&rows[plane], words);
                let (tiles, changed) = &mut self.to[plane];
                let stayed = &cast_slice::<_, Tile>(stayed)[self.first + index];
                changed[index] = grow(&mut tiles[index], words, stayed);
            }
        }
    }
}

/// Adds the bits of two tiles to `tile`, and returns whether any was new.
#[inline(always)]
fn grow(tile: &mut Tile, one: &Tile, other: &Tile) -> bool {
    let (one, other) = (cast_slice::<_, u64>(one), cast_slice::<_, u64>(other));
    let mut new = 0;
    for (place, word) in cast_slice_mut::<_, u64>(tile).iter_mut().enumerate() {
        let added = one[place] | other[place];
        new |= added & !*word;
        *word |= added;
    }
    new != 0
}
