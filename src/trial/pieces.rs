//! Slices and shares against the table. With limits set at random, they come from the pieces on small
//! graphs too.

use super::arguments::refusal;
use crate::error::Result;
use crate::{Game, Player, Position, Verdicts, Vertex};

/// Compares the row and the column of each of `vertices`, and has them verified.
pub(super) fn slices(
    oracle: &Verdicts,
    game: &Game,
    vertices: impl Iterator<Item = Vertex>,
) -> Result<Option<String>> {
    for (own, player) in vertices.flat_map(|own| [(own, Player::Bob), (own, Player::Alice)]) {
        let (outcomes, turn) = (game.outcomes(player, &[own])?, game.rules().first);
        for (other, &outcome) in game.graph().vertices().zip(&outcomes) {
            let [bob, alice] = if player == Player::Bob { [own, other] } else { [other, own] };
            let position = Position { bob, alice, turn };
            if oracle.outcome(&position)? != outcome {
                return Ok(Some(format!(
                    "{player}'s slice is wrong: {position} (vertices from 0)"
                )));
            }
        }
        if let Err(fault) = refusal(game.check_outcomes(player, &[own], &outcomes))? {
            return Ok(Some(format!("the verifier refuses a right slice: {fault}")));
        }
    }
    Ok(None)
}

/// Requires that `count` shares add up to the counts.
pub(super) fn shares(oracle: &Verdicts, game: &Game, count: u32) -> Result<Option<String>> {
    let mut sums = [0; 3];
    for index in 0..count {
        let share = game.share(index, count)?;
        let own = [share.rows, share.lost_bob_to_move, share.lost_alice_to_move];
        sums.iter_mut().zip(own).for_each(|(sum, own)| *sum += own);
    }
    let rows = game.graph().vertex_count() as u64;
    let expected = [rows, oracle.lost_count(Player::Bob), oracle.lost_count(Player::Alice)];
    Ok((sums != expected)
        .then(|| format!("{count} shares add up to {sums:?}, and not {expected:?}")))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    use rayon::prelude::*;

    use super::*;
    use crate::generate::{Family, Rng, TestCase, vary};
    use crate::memory::Budget;
    use crate::trial::arguments::random_limits;
    use crate::trial::directed::directed_shape;
    use crate::trial::shapes::shape;
    use crate::{Control, Engine, Method, Options, Rules, solve};

    #[test]
    fn the_pieces_agree_with_the_table_on_every_position() {
        let settled = Arc::new(AtomicU64::new(0));
        let counter = settled.clone();
        let control = Control::new().attempts(move |own| {
            counter.fetch_add((own.method == Method::Pieces && own.is_settled).into(), Relaxed);
        });
        let tried: u64 = (0..400u64)
            .into_par_iter()
            .map(|index| {
                let rng = &mut Rng::stream(5, index);
                let vertices = 8 + rng.below(if index % 10 == 0 { 200 } else { 50 });
                let case = match index % 4 {
                    0 | 1 => directed_shape(4, vertices, rng),
                    2 => shape(rng.pick(&[0, 3, 4]), vertices, rng),
                    _ => {
                        let mut recipe =
                            vary(rng.pick(&[Family::Random, Family::Rmat]), vertices, rng);
                        recipe.allow_pass = rng.chance(0.5);
                        TestCase::draw(&recipe, rng, &Budget::new(None)).unwrap()
                    }
                };
                let (graph, mut options) =
                    (case.graph().unwrap(), Options::new().control(&control));
                options.limits = random_limits(rng);
                (options.limits.steps_an_edge, options.limits.first_allowance) = (1 << 20, 1 << 20);
                (options.limits.column_allowance, options.limits.pieces.checked_table) = (0, 0);
                options.limits.pieces.piece_share = 0;
                let oracle = solve(&graph, &Options::new().engine(Engine::Queue)).unwrap();
                for first in [Player::Bob, Player::Alice] {
                    let game = Game::new(&graph, &Rules::new().first(first), &options).unwrap();
                    assert_eq!(shares(&oracle, &game, 1 + rng.below(4)), Ok(None), "{index}");
                    assert_eq!(slices(&oracle, &game, graph.vertices()), Ok(None), "{index}");
                }
                4 * u64::from(vertices)
            })
            .sum();
        let settled = settled.load(Relaxed);
        assert!(3 * settled > tried, "the pieces gave {settled} of {tried} slices");
    }
}
