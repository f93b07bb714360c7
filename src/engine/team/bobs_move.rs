//! Bob's half-move: a state is good for Alice if all his moves lead to good ones.
//!
//! His vertex is a bit of a word, and his moves go from bit to bit. So 512 teams at a time are
//! transposed into one line for each of his vertices, and each edge is then one AND of two lines.

use bytemuck::{cast_slice, cast_slice_mut};
use rayon::prelude::*;

use super::table::Part;
use super::{TILE_WORDS, TeamBits, TeamEngine};
use crate::engine::line::{Line, Tile, transpose};
use crate::error::Result;
use crate::machine::{Kernel, Vector, prefetch};

/// Some tiles of every plane.
struct Task<'a> {
    engine: &'a TeamEngine<'a>,
    from: &'a TeamBits,
    first: usize,
    /// For each plane. The tiles that are to be made come marked as changed.
    to: Vec<Part<'a>>,
    /// Whether those tiles have been written before.
    is_made: bool,
    /// A tile for each plane, and two more.
    scratch: &'a mut [Tile],
}

impl TeamEngine<'_> {
    /// Makes the table with Bob to move.
    pub(crate) fn bobs_move(&self, alices_turn: &TeamBits, bobs_turn: &mut TeamBits) -> Result<()> {
        let (planes, step) = (self.open.len(), self.tiles_a_task());
        let tiles = bobs_turn.changed.len() / planes;
        let is_made = std::mem::replace(&mut bobs_turn.is_made, true);
        for (is_due, span) in bobs_turn.changed.chunks_mut(tiles).zip(&*self.spans) {
            is_due.fill(!is_made);
            for sources in alices_turn.changed[span.start * tiles..span.end * tiles].chunks(tiles) {
                is_due
                    .iter_mut()
                    .zip(sources)
                    .for_each(|(is_due, has_changed)| *is_due |= has_changed);
            }
        }
        if !bobs_turn.has_changed() {
            return Ok(());
        }
        bobs_turn.cut_across_planes(step).into_par_iter().enumerate().try_for_each_init(
            || self.budget.zeroed::<Tile>(planes + 2),
            |scratch, (index, to)| {
                self.budget.check_time()?;
                let scratch = scratch.as_mut().map_err(|error| error.clone())?;
                self.back_end.run(Task {
                    engine: self,
                    from: alices_turn,
                    first: index * step,
                    to,
                    is_made,
                    scratch,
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
        let ([trapped, made], rows) =
            self.scratch.split_first_chunk_mut().expect("it has two more");
        let (tiles, mut is_loaded) =
            (self.from.changed.len() / rows.len(), vec![false; rows.len()]);
        for index in 0..self.to[0].0.len() {
            let tile = self.first + index;
            is_loaded.fill(false);
            for (plane, (to, changed)) in self.to.iter_mut().enumerate() {
                if !changed[index] {
                    continue;
                }
                for source in self.engine.spans[plane].clone() {
                    if !std::mem::replace(&mut is_loaded[source], true) {
                        // A transposition jumps about its tile, which the processor does not foresee.
                        let (words, place) = (self.from.words(), source * tiles + tile);
                        let next = (place + 1) * TILE_WORDS;
                        (next..next + TILE_WORDS).step_by(8).for_each(|word| prefetch(words, word));
                        transpose::<V>(&cast_slice(words)[place], &mut rows[source]);
                    }
                }
                let rows = rows.as_flattened();
                for (bit, line) in trapped.iter_mut().enumerate() {
                    prefetch(&to[index], bit);
                    let mut all = Line::EMPTY;
                    if self.engine.open[plane] >> bit & 1 != 0 {
                        all = all.complement();
                        for &next in self.engine.setup.his_moves.of((64 * plane + bit) as u32) {
                            all.keep::<V>(&rows[next as usize]);
                        }
                    }
                    *line = all;
                }
                if self.is_made {
                    transpose::<V>(trapped, made);
                    changed[index] = replace(&mut to[index], made);
                } else {
                    // Reading a fresh page before writing it would take two page faults.
                    transpose::<V>(trapped, &mut to[index]);
                }
            }
        }
    }
}

/// Copies `new` into `tile`, and returns whether that changed it.
#[inline(always)]
fn replace(tile: &mut Tile, new: &Tile) -> bool {
    let mut changes = 0;
    for (word, &new) in cast_slice_mut::<_, u64>(tile).iter_mut().zip(cast_slice::<_, u64>(new)) {
        changes |= std::mem::replace(word, new) ^ new;
    }
    changes != 0
}
