//! An estimate of how many starts Bob wins, where the exact counts are out of reach.

use super::tuning::{SAMPLED_STEPS, SAMPLED_STEPS_AN_EDGE};
use super::{Game, Outcome};
use crate::Vertex;
use crate::error::{Error, Result};
use crate::position::View;
use crate::rng::Rng;

/// Who wins some random starts.
///
/// ```
/// use pursuit::{Game, Graph, Options, Rules};
///
/// // Bob loses only where Alice stands right ahead of him: in one start of 99.
/// let ring = Graph::from_edges(100, (0..100).map(|v| (v, (v + 1) % 100)))?;
/// let sample = Game::new(&ring, &Rules::new(), &Options::new())?.sample(2000, 1)?;
/// let [low, high] = sample.interval();
/// assert!(low < 98.0 / 99.0 && 98.0 / 99.0 < high && sample.open == 0);
/// # Ok::<(), pursuit::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// How many were drawn. The next four add up to this.
    pub starts: u64,
    /// Those that Bob wins.
    pub bob_wins: u64,
    /// Those that Alice wins.
    pub alice_wins: u64,
    /// Those that are a draw.
    pub draws: u64,
    /// Those that would take too large a table, or that came after the call was stopped.
    pub open: u64,
    /// What stopped the call, if its [`Control`](crate::Control) did.
    pub stopped_by: Option<Error>,
}

impl Sample {
    /// A 95% interval for Bob's share of all starts, by Wilson's score. The open starts count against
    /// him at its lower end, and for him at its upper.
    pub fn interval(&self) -> [f64; 2] {
        const Z: f64 = 1.959_963_984_540_054;
        let all = self.starts as f64;
        let lowest = |wins: u64| {
            let (wins, losses) = (wins as f64, all - wins as f64);
            let spread = Z * (wins * losses / all + Z * Z / 4.0).sqrt();
            if wins > 0.0 { (wins + Z * Z / 2.0 - spread) / (all + Z * Z) } else { 0.0 }
        };
        [lowest(self.bob_wins), 1.0 - lowest(self.alice_wins + self.draws)]
    }
}

impl Game {
    /// Answers this many starts, in which each token of Alice's is on a random vertex other than Bob's.
    /// A seed gives the same starts on every machine. A graph of under two vertices has none.
    ///
    /// A start stays open rather than have a table take more than some seconds. If the call is stopped, it gives what it has.
    pub fn sample(&self, starts: u64, seed: u64) -> Result<Sample> {
        let arena = &self.shared.arena;
        let (vertices, starts) =
            (arena.vertices as u32, if arena.vertices < 2 { 0 } else { starts });
        let (mut rng, mut team) = (Rng::new(seed), vec![Vertex(0); arena.rules.token_count()]);
        let mut counts = [0; 3];
        let result = self.run(|solver, game| {
            let most = SAMPLED_STEPS.max(SAMPLED_STEPS_AN_EDGE * arena.graph().size());
            for done in 0..starts {
                solver.job.report_share(done, starts)?;
                let bob = rng.below(vertices);
                team.fill_with(|| Vertex((bob + 1 + rng.below(vertices - 1)) % vertices));
                let start = View { bob: Vertex(bob), alice: &team, turn: arena.rules.first };
                let found = solver.outcome(game, start, Some(most))?;
                found.iter().for_each(|found| counts[found.outcome as usize] += 1);
            }
            Ok(())
        });
        let stopped_by = match result {
            Err(Error::TimedOut | Error::Cancelled) | Ok(()) => result.err(),
            Err(error) => return Err(error),
        };
        let [bob_wins, alice_wins, draws] =
            [Outcome::Bob, Outcome::Alice, Outcome::Draw].map(|outcome| counts[outcome as usize]);
        let open = starts - bob_wins - alice_wins - draws;
        Ok(Sample { starts, bob_wins, alice_wins, draws, open, stopped_by })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons_and_open_starts_widen_it() {
        let ends = |bob_wins, alice_wins, open| {
            let sample =
                Sample { starts: 100, bob_wins, alice_wins, draws: 0, open, stopped_by: None };
            sample.interval().map(|end| (end * 1e4).round() as u32)
        };
        assert_eq!([ends(50, 50, 0), ends(0, 100, 0)], [[4038, 5962], [0, 370]]);
        assert_eq!([ends(50, 0, 50), ends(0, 0, 100)], [[4038, 10_000], [0, 10_000]]);
    }
}
