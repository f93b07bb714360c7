//! The numbering of teams. Tokens are alike, so a team is a multiset, which saves up to k! states.
//!
//! Teams are ranked by their highest vertex, then by the next, and so on (colexicographic order). So
//! the teams on the first `m` vertices come first, and those with one highest vertex stand together,
//! in the order of the smaller teams that remain without it.

use std::ops::Range;

use crate::Vertex;
use crate::error::Result;
use crate::memory::{Budget, List};

pub(crate) struct Teams {
    tokens: usize,
    vertices: usize,
    /// `count` for each size up to `tokens`, and each number of vertices.
    counts: List<usize>,
}

impl Teams {
    /// How many teams of `tokens` there are. It saturates.
    pub(super) fn total(vertices: usize, tokens: usize) -> u64 {
        let next = |count: u64, size: u128| {
            u64::try_from(u128::from(count) * (vertices as u128 + size - 1) / size).ok()
        };
        (1..=tokens as u128).try_fold(1, next).unwrap_or(u64::MAX)
    }

    /// Their `total` must be known to fit.
    pub(super) fn new(vertices: usize, tokens: usize, budget: &Budget) -> Result<Self> {
        let width = vertices + 1;
        let mut counts = budget.zeroed::<usize>((tokens + 1) * width)?;
        counts[..width].fill(1);
        for place in (width..counts.len()).filter(|place| place % width != 0) {
            // A team has a token on the last vertex, or it has not.
            counts[place] = counts[place - width] + counts[place - 1];
        }
        Ok(Self { tokens, vertices, counts })
    }

    pub(crate) fn len(&self) -> usize {
        self.count(self.tokens, self.vertices as u32)
    }

    /// The teams of `size` on the first `vertices` vertices. That is also the rank of the first team
    /// with a token on the next.
    #[inline(always)]
    pub(super) fn count(&self, size: usize, vertices: u32) -> usize {
        self.counts_of(size)[vertices as usize]
    }

    /// `count` for each number of vertices.
    #[inline(always)]
    pub(super) fn counts_of(&self, size: usize) -> &[usize] {
        &self.counts[size * (self.vertices + 1)..][..=self.vertices]
    }

    /// The rank of a team, given in any order.
    pub(crate) fn rank(&self, team: &[Vertex]) -> usize {
        debug_assert_eq!(team.len(), self.tokens);
        let place = |index: usize| {
            (0..team.len()).filter(|&other| (team[other], other) <= (team[index], index)).count()
        };
        team.iter().enumerate().map(|(index, vertex)| self.count(place(index), vertex.0)).sum()
    }

    /// The team of a rank, in ascending order.
    pub(crate) fn team(&self, mut rank: usize) -> Vec<Vertex> {
        let mut team = vec![Vertex(0); self.tokens];
        for (index, token) in team.iter_mut().enumerate().rev() {
            *token = Vertex(
                self.counts_of(index + 1).partition_point(|&first| first <= rank) as u32 - 1,
            );
            rank -= self.count(index + 1, token.0);
        }
        team
    }

    /// For the teams from rank `first` on, writes the ranks that they have after each token has been
    /// moved to its vertex's image.
    #[inline(always)]
    pub(super) fn rank_images(&self, first: usize, images: &[u32], mut ranks: &mut [usize]) {
        let mut team = self.team(first);
        let mut others = vec![0; self.tokens - 1];
        while !ranks.is_empty() {
            // The teams that differ only in their lowest token stand together.
            let end = team.get(1).map_or(self.vertices, |second| second.index() + 1);
            let lowest = &images[team[0].index()..end];
            let (run, later) = ranks.split_at_mut(lowest.len().min(ranks.len()));
            for (other, token) in others.iter_mut().zip(&team[1..]) {
                *other = images[token.index()];
            }
            others.sort_unstable();
            run.fill(0);
            for place in 0..self.tokens {
                // Once the lowest token's image is sorted in, this place holds the median of that image
                // and of the two other tokens between which the place lies.
                let below = if place == 0 { 0 } else { others[place - 1] };
                let above = others.get(place).copied().unwrap_or(u32::MAX);
                let counts = self.counts_of(place + 1);
                for (rank, &image) in run.iter_mut().zip(lowest) {
                    *rank += counts[image.max(below).min(above) as usize];
                }
            }
            ranks = later;
            skip_lowest(&mut team);
        }
    }

    /// The vertices in ranges, each of which is the highest of at least `least` teams, but for the last.
    pub(super) fn cut(&self, least: usize) -> Vec<Range<u32>> {
        let (mut ranges, mut start, all) = (Vec::new(), 0, self.vertices as u32);
        for end in 1..=all {
            if end == all || self.count(self.tokens, end) - self.count(self.tokens, start) >= least
            {
                ranges.push(std::mem::replace(&mut start, end)..end);
            }
        }
        ranges
    }
}

/// Goes on to the next team that differs from `team` in more than its lowest token.
#[inline(always)]
fn skip_lowest(team: &mut [Vertex]) {
    let can_rise = |&place: &usize| team.get(place + 1).is_none_or(|&next| team[place] < next);
    if let Some(place) = (1..team.len()).find(can_rise) {
        team[place].0 += 1;
        team[..place].fill(Vertex(0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_the_multisets_without_a_gap() {
        for (vertices, tokens) in [(1, 3), (7, 1), (6, 2), (5, 4), (2, 9)] {
            let teams = Teams::new(vertices, tokens, &Budget::new(None)).unwrap();
            assert_eq!(teams.len() as u64, Teams::total(vertices, tokens));
            for rank in 0..teams.len() {
                let mut team = teams.team(rank);
                assert!(team.is_sorted() && team[tokens - 1].index() < vertices);
                team.rotate_left(rank % tokens);
                assert_eq!(teams.rank(&team), rank);
            }
        }
        assert_eq!([Teams::total(50, 4), Teams::total(1 << 20, 9)], [292_825, u64::MAX]);
    }

    #[test]
    fn the_images_of_teams_get_their_own_ranks() {
        let mut rng = crate::rng::Rng::new(3);
        for (vertices, tokens) in [(1, 3), (7, 1), (6, 2), (5, 4), (2, 9)] {
            let teams = Teams::new(vertices, tokens, &Budget::new(None)).unwrap();
            let mut images: Vec<_> = (0..vertices as u32).collect();
            rng.shuffle(&mut images);
            let image = |token: Vertex| Vertex(images[token.index()]);
            let moved = |rank| teams.team(rank).into_iter().map(image).collect::<Vec<_>>();
            let expected: Vec<_> = (0..teams.len()).map(|rank| teams.rank(&moved(rank))).collect();
            for first in 0..teams.len() {
                let mut ranks = vec![0; 1 + rng.below((teams.len() - first) as u32) as usize];
                teams.rank_images(first, &images, &mut ranks);
                assert_eq!(ranks, expected[first..][..ranks.len()]);
            }
        }
    }
}
