//! Best play in a game of a few plies, by searching forwards. Around a hub the vertices near the
//! starts can be most of the graph, while the moves that matter are few.

use super::Verdicts;
use super::tuning::LONGEST_LOOKAHEAD;
use crate::{Graph, Player, Position, Vertex};

/// The search has used up its steps.
struct OutOfSteps;

/// Each position of the game with the move that is made there, if Bob loses and `steps` show it.
/// Of equal moves it takes the first. It is known to last at least `least` plies.
pub(super) fn short_game(
    graph: &Graph,
    table: Option<&Verdicts>,
    start: Position,
    least: u64,
    steps: u64,
) -> Option<Vec<(Position, Vertex)>> {
    Lookahead { graph, table, steps }.line(start, least.try_into().ok()?).ok().flatten()
}

struct Lookahead<'g> {
    graph: &'g Graph,
    /// Who wins, if that is known. It spares the search all positions that Bob wins.
    table: Option<&'g Verdicts>,
    steps: u64,
}

impl Lookahead<'_> {
    fn line(
        &mut self,
        start: Position,
        mut length: u32,
    ) -> Result<Option<Vec<(Position, Vertex)>>, OutOfSteps> {
        loop {
            if length > LONGEST_LOOKAHEAD {
                return Ok(None);
            }
            if self.is_lost_within(start, length)? {
                break;
            }
            length += 1;
        }
        let (mut line, mut position) = (Vec::new(), start);
        // After each move, exactly `left` plies remain.
        for left in (0..length).rev() {
            let best = match (position.turn, left.checked_sub(1)) {
                (Player::Alice, _) => self.first_move(position, left, true)?,
                (Player::Bob, Some(fewer)) => self.first_move(position, fewer, false)?,
                (Player::Bob, None) => Some(position.alice),
            };
            let to = best.expect("a game of this length has such a move");
            line.push((position, to));
            position = position.after(to);
        }
        Ok(Some(line))
    }

    fn is_lost_within(&mut self, position: Position, plies: u32) -> Result<bool, OutOfSteps> {
        self.steps = self.steps.checked_sub(1).ok_or(OutOfSteps)?;
        let Position { bob, alice, turn } = position;
        let is_safe = |table: &Verdicts| table.verdict(position.view()).winner == Player::Bob;
        Ok(match (turn, plies) {
            _ if bob == alice => true,
            (Player::Bob, 0) => self.graph.successors(bob).is_empty(),
            (Player::Bob, _) if self.table.is_some_and(is_safe) => false,
            (Player::Bob, _) => self.first_move(position, plies - 1, false)?.is_none(),
            (Player::Alice, 0) => false,
            (Player::Alice, _) if self.graph.forward.has(alice.0, bob.0) => true,
            // Without a capture, only a stuck Bob loses in one ply, and then any move will do.
            (Player::Alice, 1) => {
                self.graph.successors(bob).is_empty() && !self.graph.successors(alice).is_empty()
            }
            (Player::Alice, _) => self.first_move(position, plies - 1, true)?.is_some(),
        })
    }

    /// The first move after which Bob has lost within `plies`, or the first after which he has not.
    fn first_move(
        &mut self,
        position: Position,
        plies: u32,
        is_lost: bool,
    ) -> Result<Option<Vertex>, OutOfSteps> {
        for &to in self.graph.successors(position.mover()) {
            if self.is_lost_within(position.after(to), plies)? == is_lost {
                return Ok(Some(to));
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Family, Generator, Recipe};
    use crate::{Options, Strategy, solve};

    #[test]
    fn a_short_game_is_as_long_as_the_sweep_says() {
        let mut longest = 0;
        for case in
            Generator::new(Recipe::new(Family::Mixed, 14), 1, 1500).unwrap().map(Result::unwrap)
        {
            for turn in [Player::Bob, Player::Alice] {
                let (graph, start) = (case.graph().unwrap(), Position { turn, ..case.start() });
                let strategy = Strategy::new(&graph, &Options::new()).unwrap();
                let plies = |position| strategy.probe(position).unwrap().plies;
                let table = (turn == Player::Bob).then(|| solve(&graph, &Options::new()).unwrap());
                let Some(line) = short_game(&graph, table.as_ref(), start, 0, 1 << 14) else {
                    assert!(plies(start).is_none_or(|plies| plies > 3));
                    continue;
                };
                assert_eq!(plies(start), Some(line.len() as u64));
                for (left, &(position, to)) in (0..).zip(line.iter().rev()) {
                    assert!(graph.successors(position.mover()).contains(&to));
                    assert_eq!(plies(position.after(to)), Some(left));
                }
                longest = longest.max(line.len());
            }
        }
        assert!(longest > 20, "{longest}");
    }
}
