//! Checks of the arguments under other rules than the contest's. The checker's graph is Bob's moves.

use super::{Checked, Checker, is_edge, require};
use crate::argument::Proof;
use crate::position::View;
use crate::verify::VerifyError;
use crate::verify::walks::ENDLESS;
use crate::{Graph, Method, Outcome, Player, Position, Rules, Vertex};

impl Checker {
    /// Confirms that Bob gets to an exit by `way`, whatever Alice does.
    pub(crate) fn check_exit(
        &self,
        her_moves: &Graph,
        rules: &Rules,
        start: View,
        way: &[u32],
    ) -> Result<(), VerifyError> {
        self.exit(her_moves, rules, start, way).map_err(|refusal| refusal.of(Method::Race))
    }

    fn exit(&self, her_moves: &Graph, rules: &Rules, start: View, way: &[u32]) -> Checked {
        require(way.first() == Some(&start.bob.0), "the way begins elsewhere", start.bob.0)?;
        let (moves, end) = (way.len() - 1, way[way.len() - 1]);
        require(rules.exits().contains(&Vertex(end)), "the way ends on no exit", end)?;
        for step in way.windows(2) {
            require(is_edge(&self.graph, step[0], step[1]), "the way takes no edge", step[0])?;
        }
        // Her distances, as far as they matter.
        let mut distances = self.budget.filled(her_moves.vertex_count(), u32::MAX)?;
        let (mut queue, mut next) = (self.budget.collect(start.alice.iter().copied())?, 0);
        start.alice.iter().for_each(|token| distances[token.index()] = 0);
        while let Some(&from) =
            queue.get(next).filter(|from| (distances[from.index()] as usize) < moves)
        {
            self.budget.tick(next)?;
            next += 1;
            for &to in her_moves.successors(from) {
                if distances[to.index()] == u32::MAX {
                    distances[to.index()] = distances[from.index()] + 1;
                    queue.push(to)?;
                }
            }
        }
        for (made, &vertex) in way.iter().enumerate() {
            // Her moves until he leaves the vertex, or until he enters it if it is the last.
            let hers = made + usize::from(start.turn == Player::Alice);
            let hers = if made == moves { hers.saturating_sub(1) } else { hers };
            require(
                distances[vertex as usize] as usize > hers,
                "Alice can be there in time",
                vertex,
            )?;
        }
        Ok(())
    }

    /// Confirms that the winner of `proof` wins the contest's game from `single`, and so wins `start`.
    pub(crate) fn check_carried_over(
        &mut self,
        her_moves: &Graph,
        rules: &Rules,
        start: View,
        (single, proof): (Position, &Proof),
    ) -> Result<(), VerifyError> {
        self.check(single, proof)?;
        self.carries_over(her_moves, rules, start, single, proof.winner())
            .map_err(|refusal| refusal.of(proof.method()))
    }

    fn carries_over(
        &mut self,
        her_moves: &Graph,
        rules: &Rules,
        start: View,
        single: Position,
        winner: Player,
    ) -> Checked {
        let token = start.alice.iter().position(|&token| token == single.alice);
        let is_same_start = token.is_some() && (single.bob, single.turn) == (start.bob, start.turn);
        require(is_same_start, "the proof is for another start", single.bob.0)?;
        let can_move = |token: &Vertex| !her_moves.successors(*token).is_empty();
        if (winner, start.turn) == (Player::Alice, Player::Alice)
            && is_edge(her_moves, single.alice.0, start.bob.0)
            && start.alice.iter().all(can_move)
            && !rules.exits().contains(&start.bob)
        {
            // She captures before any other rule comes into play.
            return Ok(());
        }
        let (rules_allow, [fewer, more]) = match winner {
            Player::Bob => {
                (start.alice.len() == 1 && rules.endless == Outcome::Bob, [her_moves, &self.graph])
            }
            Player::Alice => (rules.exits().is_empty(), [&self.graph, her_moves]),
        };
        require(rules_allow, "the rules help the other player", single.bob.0)?;
        for (from, to) in fewer.edges() {
            require(is_edge(more, from.0, to.0), "her moves differ in the loser's favour", from.0)?;
        }
        let heights = self.heights()?;
        for (_, other) in start.alice.iter().enumerate().filter(|&(place, _)| Some(place) != token)
        {
            require(heights[other.index()] == ENDLESS, "another token gets stuck", other.0)?;
        }
        Ok(())
    }
}
