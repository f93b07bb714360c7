//! The starts on which a generated graph is timed.
//!
//! One random start says little: Bob may be stuck where he stands, and then there is nothing to
//! solve. So each graph gets several starts whose games last a while, with both verdicts if possible.

use std::time::{Duration, Instant};

use pursuit::{Control, Game, Graph, Options, Position, Rules, Vertex};

use crate::shards::mix;
use crate::shared::Result;

/// The starts of each graph. Each player wins half of them, if the draws find so many.
pub(super) const STARTS: usize = 4;

/// A start is passed over if one player can end the game within this many moves of each.
const SHORT_ROUNDS: u32 = 2;

/// The draws for all graphs of an input together, and the time after which they stop. On a sparse
/// random graph, one start in some thousands is a long game that Bob loses.
const MOST_DRAWS: u64 = 1 << 15;
const MOST_TIME: Duration = Duration::from_secs(2);

/// The draws that each graph gets in any case.
const FEWEST_DRAWS: u64 = 64;

/// Draws the starts for the graphs of one input.
pub(super) struct Lottery {
    seed: u64,
    draws_a_graph: u64,
    deadline: Instant,
    options: Options,
}

impl Lottery {
    pub(super) fn new(seed: u64, graphs: usize, options: Options) -> Self {
        let deadline = Instant::now() + MOST_TIME;
        Self {
            seed: mix(seed),
            draws_a_graph: FEWEST_DRAWS.max(MOST_DRAWS / graphs as u64),
            deadline,
            options: options.control(&Control::new().deadline(deadline)),
        }
    }

    /// Exactly `STARTS` starts. If too few were found they repeat, and if none was, all are `fallback`.
    pub(super) fn draw(&self, graph: &Graph, fallback: Position) -> Result<Vec<Position>> {
        let game = Game::new(graph, &Rules::new(), &self.options)?;
        let (mut by_winner, mut spare) = ([Vec::new(), Vec::new()], Vec::new());
        for start in self.random_starts(graph).filter(|start| lasts(graph, start)) {
            if by_winner.iter().flatten().chain(&spare).any(|&taken| taken == start) {
                continue;
            }
            // A start that is too hard to answer here is still a good one to time.
            match game.outcome(&start).map(|verdict| &mut by_winner[verdict.winner as usize]) {
                Ok(won) if won.len() < STARTS / 2 => won.push(start),
                _ if spare.len() < STARTS => spare.push(start),
                _ => {}
            }
            if by_winner.iter().all(|won| won.len() == STARTS / 2) {
                break;
            }
        }
        let mut starts: Vec<_> = by_winner.into_iter().flatten().chain(spare).collect();
        starts.extend(starts.is_empty().then_some(fallback));
        Ok(starts.into_iter().cycle().take(STARTS).collect())
    }

    fn random_starts(&self, graph: &Graph) -> impl Iterator<Item = Position> {
        let vertices = graph.vertex_count() as u64;
        let vertex = move |place| Vertex((mix(self.seed.wrapping_add(place)) % vertices) as u32);
        (0..self.draws_a_graph)
            .take_while(|&draw| draw < FEWEST_DRAWS || Instant::now() < self.deadline)
            .map(move |draw| Position::start(vertex(2 * draw), vertex(2 * draw + 1)))
    }
}

/// Whether neither player can force the game to end within `SHORT_ROUNDS` rounds.
fn lasts(graph: &Graph, start: &Position) -> bool {
    can_walk(graph, start.alice, SHORT_ROUNDS)
        && !bob_loses(graph, start.bob, start.alice, SHORT_ROUNDS)
}

fn can_walk(graph: &Graph, from: Vertex, moves: u32) -> bool {
    moves == 0 || graph.successors(from).iter().any(|&to| can_walk(graph, to, moves - 1))
}

/// Whether Bob, who is to move, is caught or stuck after at most `rounds` moves of each player.
fn bob_loses(graph: &Graph, bob: Vertex, alice: Vertex, rounds: u32) -> bool {
    let replies = graph.successors(alice);
    let is_fatal = |to: Vertex| {
        let is_caught = to == alice || replies.binary_search(&to).is_ok();
        let is_stuck = graph.successors(to).is_empty() && !replies.is_empty();
        is_caught
            || is_stuck
            || rounds > 1 && replies.iter().any(|&reply| bob_loses(graph, to, reply, rounds - 1))
    };
    bob == alice || graph.successors(bob).iter().copied().all(is_fatal)
}

#[cfg(test)]
mod tests {
    use pursuit::Player;
    use pursuit::generate::{Family, Generator, Recipe};

    use super::*;

    fn games(family: Family, vertices: u32, count: u64) -> impl Iterator<Item = Game> {
        let cases = Generator::new(Recipe::new(family, vertices), 1, count).unwrap();
        let graphs = cases.map(|case| case.unwrap().graph().unwrap());
        graphs.map(|graph| Game::new(&graph, &Rules::new(), &Options::new()).unwrap())
    }

    #[test]
    fn the_short_search_agrees_with_the_exact_lengths() {
        for game in games(Family::Mixed, 12, 100) {
            let graph = game.graph();
            for (bob, alice) in graph.vertices().flat_map(|b| graph.vertices().map(move |a| (b, a)))
            {
                let plies = game.value(&Position::start(bob, alice)).unwrap().plies;
                let is_short = plies.is_some_and(|plies| plies <= 2 * u64::from(SHORT_ROUNDS));
                assert_eq!(bob_loses(graph, bob, alice, SHORT_ROUNDS), is_short);
            }
        }
    }

    #[test]
    fn each_player_wins_half_of_the_starts_where_both_can() {
        for (family, wins_of_bob) in [(Family::Dag, STARTS / 2), (Family::King, 0)] {
            let game = games(family, 400, 1).next().unwrap();
            let mut lottery = Lottery::new(1, 1, Options::new());
            // The test must not depend on the speed of the machine.
            (lottery.deadline, lottery.options) =
                (lottery.deadline + 1000 * MOST_TIME, Options::new());
            let starts = lottery.draw(game.graph(), Position::start(0, 0)).unwrap();
            let is_bobs = |start: &&Position| game.outcome(*start).unwrap().winner == Player::Bob;
            assert_eq!(
                (starts.len(), starts.iter().filter(is_bobs).count()),
                (STARTS, wins_of_bob)
            );
            assert!(starts.iter().all(|start| game.line(start).unwrap().moves().nth(3).is_some()));
        }
    }
}
