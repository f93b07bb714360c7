//! Turns a list of edges into sorted adjacency lists without repeats.
//!
//! A plain counting sort misses the cache on every edge, and threads cannot share it. So the
//! vertices are cut into buckets. First each chunk of the edge list is grouped by bucket, in place.
//! Then each bucket collects its share of every chunk and fills its own stretch of the arrays.
//!
//! `SIDE` picks the end of an edge that owns the list: 0 for successors, 1 for predecessors.

use rayon::prelude::*;

use super::{Csr, Edge};
use crate::error::Result;
use crate::machine::BackEnd;
use crate::memory::Budget;

/// Edges that are grouped at a time. A chunk and its copy fit a second-level cache.
pub(super) const CHUNK: usize = 1 << 15;

/// More buckets are each smaller, but cut every chunk into shorter slices.
const MAX_BUCKETS: usize = 512;

pub(super) fn adjacency<const SIDE: usize>(
    vertices: usize,
    edges: &mut [Edge],
    chunk: usize,
    budget: &Budget,
) -> Result<Csr> {
    let mut offsets = budget.zeroed::<u32>(vertices + 1)?;
    let mut targets = budget.zeroed::<u32>(edges.len())?;
    let whole = Bucket { first: 0, start: 0, ends: &mut offsets[1..], targets: &mut targets };
    let kept = if edges.len() <= chunk {
        whole.fill::<SIDE>(std::iter::once(&*edges), vertices, budget)?
    } else {
        fill_in_buckets::<SIDE>(whole, edges, chunk, budget)?
    };
    targets.truncate(kept);
    Csr::new(offsets, targets)
}

fn fill_in_buckets<const SIDE: usize>(
    whole: Bucket,
    edges: &mut [Edge],
    chunk: usize,
    budget: &Budget,
) -> Result<usize> {
    let vertices = whole.ends.len();
    let wanted = edges.len().div_ceil(chunk).min(MAX_BUCKETS);
    let width = vertices.div_ceil(wanted).next_power_of_two();
    let stride = vertices.div_ceil(width) + 1;

    // Each chunk has `stride` bounds: where each bucket starts in it, and its end.
    let mut bounds = budget.zeroed::<u32>(edges.len().div_ceil(chunk) * stride)?;
    edges
        .par_chunks_mut(chunk)
        .zip(bounds.par_chunks_mut(stride))
        .for_each_init(Vec::new, |copy, (edges, bounds)| {
            group::<SIDE>(edges, width.ilog2(), bounds, copy)
        });
    let shares = |bucket: usize| {
        let chunks = edges.chunks(chunk).zip(bounds.chunks(stride));
        chunks.map(move |(edges, at)| &edges[at[bucket] as usize..at[bucket + 1] as usize])
    };

    let (mut rest, mut start) = (&mut *whole.targets, 0);
    let mut buckets = Vec::new();
    for (index, ends) in whole.ends.chunks_mut(width).enumerate() {
        let size = shares(index).map(<[Edge]>::len).sum();
        let targets;
        (targets, rest) = rest.split_at_mut(size);
        buckets.push(Bucket { first: (index * width) as u32, start, ends, targets });
        start += size as u32;
    }
    let filled = buckets.into_par_iter().enumerate().map(|(index, bucket)| {
        Ok((bucket.start as usize, bucket.fill::<SIDE>(shares(index), vertices, budget)?))
    });
    let filled = filled.collect::<Result<Vec<_>>>()?;

    // Repeated edges leave a gap at the end of their bucket.
    let mut total = 0;
    for ((start, kept), ends) in filled.into_iter().zip(whole.ends.chunks_mut(width)) {
        if start != total {
            whole.targets.copy_within(start..start + kept, total);
            ends.iter_mut().for_each(|end| *end -= (start - total) as u32);
        }
        total += kept;
    }
    Ok(total)
}

/// Groups `edges` by bucket, and writes where each bucket starts to `bounds`.
fn group<const SIDE: usize>(
    edges: &mut [Edge],
    shift: u32,
    bounds: &mut [u32],
    copy: &mut Vec<Edge>,
) {
    copy.clear();
    copy.extend_from_slice(edges);
    for edge in copy.iter() {
        bounds[(edge[SIDE] >> shift) as usize + 1] += 1;
    }
    counts_to_starts(&mut bounds[1..]);
    for edge in copy.iter() {
        let next = &mut bounds[(edge[SIDE] >> shift) as usize + 1];
        edges[*next as usize] = *edge;
        *next += 1;
    }
}

pub(super) fn counts_to_starts(counts: &mut [u32]) {
    let mut total = 0;
    for count in counts {
        total += std::mem::replace(count, total);
    }
}

/// The stretch of the arrays that belongs to the vertices from `first` on.
struct Bucket<'a> {
    first: u32,
    /// Where `targets` starts in the whole array.
    start: u32,
    ends: &'a mut [u32],
    targets: &'a mut [u32],
}

impl Bucket<'_> {
    /// Returns how many targets are left without the repeats.
    fn fill<'e, const SIDE: usize>(
        self,
        shares: impl Iterator<Item = &'e [Edge]> + Clone,
        vertices: usize,
        budget: &Budget,
    ) -> Result<usize> {
        let words = vertices.div_ceil(64);
        if (1..=self.targets.len()).contains(&(self.ends.len() * words)) {
            let mut matrix = budget.zeroed::<u64>(self.ends.len() * words)?;
            Ok(BackEnd::best().run_scalar(
                #[inline(always)]
                || self.fill_by_matrix::<SIDE>(shares, &mut matrix, words),
            ))
        } else {
            Ok(self.fill_by_counting::<SIDE>(shares))
        }
    }

    /// For a dense bucket: a matrix of bits sorts the lists and drops the repeats at no cost.
    #[inline(always)]
    fn fill_by_matrix<'e, const SIDE: usize>(
        self,
        shares: impl Iterator<Item = &'e [Edge]>,
        matrix: &mut [u64],
        words: usize,
    ) -> usize {
        let Self { first, start, ends, targets } = self;
        for share in shares {
            for edge in share {
                let (row, target) = ((edge[SIDE] - first) as usize, edge[1 - SIDE] as usize);
                matrix[row * words + target / 64] |= 1 << (target % 64);
            }
        }
        let mut kept = 0;
        for (end, row) in ends.iter_mut().zip(matrix.chunks_exact(words)) {
            for (index, &word) in row.iter().enumerate() {
                let list = &mut targets[kept..][..word.count_ones() as usize];
                let mut left = word;
                for target in list.iter_mut() {
                    *target = index as u32 * 64 + left.trailing_zeros();
                    left &= left - 1;
                }
                kept += list.len();
            }
            *end = start + kept as u32;
        }
        kept
    }

    fn fill_by_counting<'e, const SIDE: usize>(
        self,
        shares: impl Iterator<Item = &'e [Edge]> + Clone,
    ) -> usize {
        let Self { first, start, ends, targets } = self;
        shares.clone().flatten().for_each(|edge| ends[(edge[SIDE] - first) as usize] += 1);
        counts_to_starts(ends);
        shares.flatten().for_each(|edge| {
            let next = &mut ends[(edge[SIDE] - first) as usize];
            targets[*next as usize] = edge[1 - SIDE];
            *next += 1;
        });
        let (mut from, mut kept) = (0, 0);
        for end in ends {
            let list = from..*end as usize;
            targets[list.clone()].sort_unstable();
            let mut last = u32::MAX;
            for index in list.clone() {
                let target = targets[index];
                targets[kept] = target;
                kept += usize::from(target != last);
                last = target;
            }
            (from, *end) = (list.end, start + kept as u32);
        }
        kept
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::generate::Rng;

    #[test]
    fn every_way_of_filling_gives_the_sorted_distinct_edges() {
        let mut rng = Rng::new(1);
        for _ in 0..400 {
            let vertices = 1 + rng.below(300);
            let (count, chunk) = (rng.log_uniform(4000) - 1, rng.log_uniform(5000));
            let mut edges: Vec<Edge> =
                (0..count).map(|_| [rng.below(vertices), rng.below(vertices)]).collect();
            let expected = edges.iter().map(|&[from, to]| (to, from)).collect::<BTreeSet<_>>();
            let budget = Budget::new(None);
            let csr =
                adjacency::<1>(vertices as usize, &mut edges, chunk as usize, &budget).unwrap();
            let found = (0..vertices).flat_map(|to| csr.of(to).iter().map(move |&from| (to, from)));
            assert!(found.eq(expected.iter().copied()));
            assert_eq!(csr.targets.len(), expected.len());
        }
    }
}
