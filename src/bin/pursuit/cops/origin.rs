//! Which graphs a summary has counted, so that a merge can count each once. This is stored too.

use serde::{Deserialize, Serialize};

use super::finding::Subject;
use crate::shards::{Shard, checksum, mix};

/// One input that a summary has counted.
#[derive(Serialize, Deserialize, Default)]
#[serde(deny_unknown_fields)]
pub(super) struct Origin {
    pub(super) shard: Option<Shard>,
    pub(super) graphs: u64,
    /// The fewest vertices and the most that one of its graphs has.
    pub(super) vertices: Option<[u64; 2]>,
    /// There is none for an input without graphs, or from a summary of version 1.
    pub(super) digest: Option<String>,
}

/// A checksum of the graphs so far. It is a sum, so neither their order nor the threads change it.
#[derive(Clone, Copy, Default)]
pub(super) struct Digest {
    sum: u64,
    vertices: Option<[u64; 2]>,
}

impl Digest {
    #[inline]
    pub(super) fn count(&mut self, subject: &Subject) {
        let vertices = subject.vertices as u64;
        let sum = match (subject.line, subject.instance) {
            (None, Some(instance)) => checksum(&instance.graph),
            (line, _) => line.unwrap_or_default().chunks(8).fold(0, |hash, bytes| {
                mix(bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)) ^ hash)
            }),
        };
        self.add(Self { sum: mix(sum), vertices: Some([vertices; 2]) });
    }

    #[inline]
    pub(super) fn add(&mut self, other: Self) {
        self.sum = self.sum.wrapping_add(other.sum);
        let both = self
            .vertices
            .zip(other.vertices)
            .map(|([low, high], [from, to])| [low.min(from), high.max(to)]);
        self.vertices = both.or(self.vertices).or(other.vertices);
    }

    pub(super) fn origin(self, shard: Option<Shard>, graphs: u64) -> Origin {
        Origin {
            shard,
            graphs,
            vertices: self.vertices,
            digest: (graphs > 0).then(|| format!("{:016x}", self.sum)),
        }
    }
}
