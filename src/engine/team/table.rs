//! A bit for each state with one side to move, and which parts of it the last half-move changed.

use std::ops::Range;

use bytemuck::cast_slice_mut;

use crate::Vertex;
use crate::engine::line::Tile;
use crate::error::Result;
use crate::memory::{Budget, List};

/// The words of a tile. A plane is a whole number of tiles.
pub(super) const TILE_WORDS: usize = size_of::<Tile>() / 8;

/// With Bob to move, the states in which he is caught already mean nothing: they would cost a look at
/// each team, and the team's move makes up for them.
///
/// A half-move skips the parts whose sources have not changed. So a table must always be made from the
/// same other table, and once after each change of that.
pub(crate) struct TeamBits {
    words: List<u64>,
    /// The part that is aligned for tiles.
    used: Range<usize>,
    /// The words of a plane.
    stride: usize,
    /// For each tile, whether the last half-move may have changed it.
    pub(super) changed: List<bool>,
    /// Whether a half-move has made all of it. Until then nothing is skipped.
    pub(super) is_made: bool,
}

/// Some tiles of one plane, and for each of them whether it has changed.
pub(super) type Part<'a> = (&'a mut [Tile], &'a mut [bool]);

impl TeamBits {
    /// What a table takes beyond its tiles and their flags, in words.
    pub(super) const SPARE_WORDS: u64 = (size_of::<Self>() + align_of::<Tile>()) as u64 / 8;

    pub(super) fn new(planes: usize, teams: usize, is_full: bool, budget: &Budget) -> Result<Self> {
        let stride = teams.next_multiple_of(TILE_WORDS);
        let len = stride * planes;
        let mut words = budget.zeroed::<u64>(len + align_of::<Tile>() / 8)?;
        let first = words.as_ptr().addr().wrapping_neg() % align_of::<Tile>() / 8;
        if is_full {
            words.fill(!0);
        }
        let changed = budget.zeroed(len / TILE_WORDS)?;
        Ok(Self { words, used: first..first + len, stride, changed, is_made: false })
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.words[self.used.clone()]
    }

    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words[self.used.clone()]
    }

    pub(super) fn planes(&self) -> std::slice::ChunksExact<'_, u64> {
        self.words().chunks_exact(self.stride)
    }

    pub(super) fn planes_mut(&mut self) -> std::slice::ChunksExactMut<'_, u64> {
        let stride = self.stride;
        self.words_mut().chunks_exact_mut(stride)
    }

    /// The table as tasks, each of which has the same `step` tiles of every plane.
    pub(super) fn cut_across_planes(&mut self, step: usize) -> Vec<Vec<Part<'_>>> {
        let (tiles, words) = (self.stride / TILE_WORDS, &mut self.words[self.used.clone()]);
        let planes = self.changed.len() / tiles;
        let mut tasks: Vec<_> =
            (0..tiles.div_ceil(step)).map(|_| Vec::with_capacity(planes)).collect();
        let flags = self.changed.chunks_mut(tiles);
        for (plane, changed) in cast_slice_mut(words).chunks_mut(tiles).zip(flags) {
            let parts = plane.chunks_mut(step).zip(changed.chunks_mut(step));
            tasks.iter_mut().zip(parts).for_each(|(task, part)| task.push(part));
        }
        tasks
    }

    /// Whether the last half-move may have changed any word.
    pub(super) fn has_changed(&self) -> bool {
        self.changed.contains(&true)
    }

    /// The planes that the last half-move may have changed, with their numbers.
    pub(super) fn changed_planes(&self) -> impl Iterator<Item = (usize, &[u64])> {
        let flags = self.changed.chunks(self.stride / TILE_WORDS);
        let planes = self.planes().enumerate().zip(flags);
        planes.filter(|(_, changed)| changed.contains(&true)).map(|(plane, _)| plane)
    }

    /// The tiles that hold some teams of a plane, as places in `changed`.
    pub(super) fn tiles(&self, plane: usize, teams: Range<usize>) -> Range<usize> {
        let first = plane * self.stride;
        (first + teams.start) / TILE_WORDS..(first + teams.end).div_ceil(TILE_WORDS)
    }

    /// The places of the words that the last half-move may have changed.
    pub(crate) fn changed_words(&self) -> impl Iterator<Item = Range<usize>> {
        let tiles = (0..self.changed.len()).filter(|&tile| self.changed[tile]);
        tiles.map(|tile| tile * TILE_WORDS..(tile + 1) * TILE_WORDS)
    }

    /// How many bits are set for the first `teams` teams.
    pub(crate) fn count(&self, teams: usize) -> u64 {
        self.planes()
            .flat_map(|plane| &plane[..teams])
            .map(|word| u64::from(word.count_ones()))
            .sum()
    }

    /// `team` is a rank.
    #[inline]
    pub(crate) fn has(&self, team: usize, bob: Vertex) -> bool {
        self.words()[bob.index() / 64 * self.stride + team] >> (bob.0 % 64) & 1 != 0
    }
}
