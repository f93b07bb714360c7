//! Choosing starts. A choice depends only on the seed and on who wins, never on how the graph was
//! solved, so it stays the same across threads and releases.

use super::Rng;
use crate::{Player, Position, Solution, Vertex};

/// Random starts to try before searching. With a 2% share of them good, a search is rare.
const TRIES: usize = 256;

pub(crate) fn random_start(vertices: u32, rng: &mut Rng) -> Position {
    let bob = rng.below(vertices);
    Position::start(bob, (bob + 1 + rng.below(vertices - 1)) % vertices)
}

/// A start on two different vertices that `winner` wins, if there is one.
pub(crate) fn start_won_by(winner: Player, solution: &Solution, rng: &mut Rng) -> Option<Position> {
    let graph = solution.graph();
    let (n, lost) = (graph.vertex_count() as u64, solution.lost_count(Player::Bob));
    if lost == if winner == Player::Bob { n * n } else { n } {
        return None;
    }
    let fits = |start: &Position| {
        start.bob != start.alice && solution.is_lost(*start) == (winner == Player::Alice)
    };
    if let Some(start) = (0..TRIES).map(|_| random_start(n as u32, rng)).find(fits) {
        return Some(start);
    }
    let round_from = |first: u32| (first..n as u32).chain(0..first).map(Vertex);
    let (bobs, first_alice) = (round_from(rng.below(n as u32)), rng.below(n as u32));
    let mut bobs = bobs.map(|bob| (bob, graph.successors(bob).first()));
    match winner {
        Player::Bob => bobs.filter(|(_, step)| step.is_some()).find_map(|(bob, _)| {
            round_from(first_alice).map(|alice| Position::start(bob, alice)).find(fits)
        }),
        // The shortest loss has Bob stuck, or Alice on or before each of his moves.
        Player::Alice => bobs.find_map(|(bob, step)| match step {
            None => round_from(first_alice).map(|alice| Position::start(bob, alice)).find(fits),
            Some(&to) => graph
                .predecessors(to)
                .iter()
                .chain([&to])
                .map(|&alice| Position::start(bob, alice))
                .find(fits),
        }),
    }
}
