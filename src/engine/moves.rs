//! The test whether all of Bob's moves are lost, which is repeated each time that one of them falls.

use super::tuning::{LONG_LIST, MOVES_A_SAMPLE};

/// Whether `is_lost` holds for each of `moves`. `salt` should differ between the columns.
///
/// If the moves fell in the order of their list, the scans of a list of d would take d²/2 steps in all.
/// So a long list is sampled first. While j of its moves are safe that finds one in d/j steps, in
/// whatever order they fall, and the sum is d·ln d.
#[inline(always)]
pub(super) fn all_lost(moves: &[u32], salt: u32, mut is_lost: impl FnMut(u32) -> bool) -> bool {
    if moves.len() > LONG_LIST {
        let mut random = u64::from(salt);
        for _ in 0..moves.len() / MOVES_A_SAMPLE {
            // Knuth's generator for 64 bits, whose high half is the good one.
            random = random
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            if !is_lost(moves[(((random >> 32) * moves.len() as u64) >> 32) as usize]) {
                return false;
            }
        }
    }
    for &to in moves {
        if !is_lost(to) {
            return false;
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_that_falls_in_order_is_not_scanned_again_and_again() {
        let moves: Vec<u32> = (0..4000).collect();
        for (salt, is_reversed) in (0..8).zip([false, true].into_iter().cycle()) {
            let mut probes = 0;
            for fallen in 0..=4000 {
                let is_lost = |to| {
                    probes += 1;
                    if is_reversed { to >= 4000 - fallen } else { to < fallen }
                };
                assert_eq!(all_lost(&moves, salt, is_lost), fallen == 4000);
            }
            assert!(probes < 30 * 4000, "{probes}");
        }
    }
}
