//! The capture time of one cop on a graph of up to 32 vertices.

use super::{Capture, SmallGraph};
use crate::Vertex;
use crate::bits::low_bits;

/// The game on sets of one word each, in the narrowest word that holds the vertices.
pub(super) fn in_words(graph: &SmallGraph) -> Option<Capture> {
    if graph.vertices <= 16 { in_u16(graph) } else { in_u32(graph) }
}

/// `caught[c]` is where the robber cannot outlast `capture_time` moves of a cop who is to move from
/// `c`. The inner loops run over all `c` at once without a branch, so they are vectorized.
macro_rules! in_word {
    ($name:ident, $word:ty) => {
        fn $name(graph: &SmallGraph) -> Option<Capture> {
            type Sets = [$word; <$word>::BITS as usize];
            let (vertices, all) = (graph.vertices, low_bits(graph.vertices) as $word);
            let own: Sets = std::array::from_fn(|vertex| 1 << vertex & all);
            let mut near = own;
            for [one, other] in graph.edges() {
                near[one as usize] |= 1 << other;
                near[other as usize] |= 1 << one;
            }
            // For each set of `members`, the union of those `sets` that it picks.
            let unions = |sets: &Sets, mut members: Sets| {
                let mut unions: Sets = [0; _];
                for set in &sets[..vertices] {
                    for (union, members) in unions.iter_mut().zip(&mut members) {
                        *union |= set & (*members & 1).wrapping_neg();
                        *members >>= 1;
                    }
                }
                unions
            };
            let (mut caught, mut capture_time) = (own, 0);
            loop {
                if let Some(start) = caught.iter().position(|&set| set == all) {
                    return Some(Capture { start: vec![Vertex(start as u32)], time: capture_time });
                }
                let can_flee = unions(&near, caught.map(|set| !set));
                let cornered = std::array::from_fn(|cop| own[cop] | all & !can_flee[cop]);
                let reach = unions(&cornered, near);
                if reach == caught {
                    return None;
                }
                (caught, capture_time) = (reach, capture_time + 1);
            }
        }
    };
}

in_word!(in_u16, u16);
in_word!(in_u32, u32);
