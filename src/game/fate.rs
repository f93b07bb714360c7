//! What becomes of Bob in all games in which one player has a given start.

use super::{Game, Outcome, Value};
use crate::argument::races_to_exits;
use crate::error::Result;
use crate::{Player, Vertex};

/// What becomes of Bob with best play. [`Game::fates`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Fate {
    /// He is caught or stuck after this many plies.
    Lasts(u64),
    /// In a game with an exit, he can force his way to one, or leave Alice stuck.
    Exits,
    /// In a game with an exit, he wins only by endless play.
    Dodges,
    /// He wins. Either there is no exit, or it is not known whether he can force his way to one.
    Safe,
    /// Neither can force a win, and endless play is a draw.
    Draw,
    /// The same where endless play is Alice's.
    HeldOff,
}

impl Game {
    /// As [`slice`](Self::slice), without the lengths of Bob's wins.
    ///
    /// If Alice has one token and endless play is his, that takes about as long under any rules as under the contest's.
    /// A large game then has [`Fate::Exits`] only where he wins the race to one.
    ///
    /// ```
    /// use pursuit::{Fate, Game, Graph, Options, Player, Rules, Vertex};
    ///
    /// // A ring of eight with the exit on 0, and Alice on 1.
    /// let ring = Graph::from_edges(8, (0..8).flat_map(|v| [(v, v), (v, (v + 1) % 8), ((v + 1) % 8, v)]))?;
    /// let game = Game::new(&ring, &Rules::new().exit(0), &Options::new())?;
    /// let fates = game.fates(Player::Alice, &[Vertex(1)])?;
    /// assert_eq!([fates[1], fates[4], fates[7]], [Fate::Lasts(0), Fate::Dodges, Fate::Exits]);
    /// # Ok::<(), pursuit::Error>(())
    /// ```
    pub fn fates(&self, player: Player, tokens: &[Vertex]) -> Result<Vec<Fate>> {
        let (arena, turn, exits) = (&self.shared.arena, self.rules().first, self.rules().exits());
        if arena.is_contest || !arena.rules.suit_the_sweep() || self.has_quick_strategy() {
            let fate = |value: Value| match (value.outcome, value.plies) {
                (Outcome::Alice, Some(plies)) => Fate::Lasts(plies),
                (Outcome::Alice, None) => Fate::HeldOff,
                (Outcome::Draw, _) => Fate::Draw,
                (Outcome::Bob, _) if exits.is_empty() => Fate::Safe,
                (Outcome::Bob, Some(_)) => Fate::Exits,
                (Outcome::Bob, None) => Fate::Dodges,
            };
            return Ok(self.slice(player, tokens)?.into_iter().map(fate).collect());
        }
        let losses = self.losses_against(player, tokens)?;
        let graphs = [Player::Bob, Player::Alice].map(|own| arena.moves(own));
        let races =
            self.search(|job| races_to_exits(graphs, exits, (player, tokens), turn, &job.budget))?;
        let fate = |(other, value): (u32, Value)| match value.plies {
            Some(plies) => Fate::Lasts(plies),
            None if races.contains(other) => Fate::Exits,
            None => Fate::Safe,
        };
        Ok((0..).zip(losses).map(fate).collect())
    }
}
