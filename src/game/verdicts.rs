//! Who wins: one position, how many, and the table of all.

use std::fmt;
use std::sync::Arc;

use bitvec::vec::BitVec;

use super::arena::Arena;
use super::{Game, Outcome, Rules};
use crate::engine::Winners;
use crate::engine::team::Attractors;
use crate::error::Result;
use crate::position::View;
use crate::{Graph, Method, Options, Player, Position, Vertex};

/// Who wins a position, and how that was found. [`Game`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Verdict {
    /// How the game ends with best play.
    pub outcome: Outcome,
    /// The same for rules without draws. A draw counts for Bob, as in the contest.
    pub winner: Player,
    /// What decided it.
    pub method: Method,
}

impl Verdict {
    pub(super) fn new(outcome: impl Into<Outcome>, method: Method) -> Self {
        let outcome = outcome.into();
        Self { outcome, winner: outcome.winner(), method }
    }
}

/// How many states Bob loses, those in which he is caught included. A state is his vertex and a
/// multiset of Alice's, so with one token there are n² for each turn. [`Game`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Counts {
    /// With Bob to move.
    pub lost_bob_to_move: u64,
    /// With Alice to move.
    pub lost_alice_to_move: u64,
    /// The draws, with Bob and with Alice to move.
    pub draws: [u64; 2],
    /// What gave the counts.
    pub method: Method,
}

impl Counts {
    pub(super) fn new([his, hers]: [u64; 2], draws: [u64; 2], method: Method) -> Self {
        Self { lost_bob_to_move: his, lost_alice_to_move: hers, draws, method }
    }
}

/// One of the shares that add up to the [`Counts`]. [`Game::share`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Share {
    /// How many of Bob's vertices it has counted.
    pub rows: u64,
    /// The states that he loses on those, with him to move.
    pub lost_bob_to_move: u64,
    /// With Alice to move.
    pub lost_alice_to_move: u64,
}

/// The outcome of every position, under any rules. Clones share the table.
///
/// Under the contest's rules its size is that of [`Engine::Sweep`](crate::Engine::Sweep). Under
/// others it takes two bits for each state, or four if endless play is a draw.
///
/// ```
/// use pursuit::{Graph, Options, Outcome, Player, Position, Rules, Verdicts};
///
/// let triangle = Graph::from_edges(3, [(0, 1), (1, 2), (2, 0)])?;
/// let verdicts = Verdicts::new(&triangle, &Rules::new().endless(Outcome::Draw), &Options::new())?;
/// assert_eq!(verdicts.outcome(&Position::start(1, 0))?, Outcome::Draw);
/// assert_eq!(verdicts.count(Player::Bob, Outcome::Draw), 3);
/// # Ok::<(), pursuit::Error>(())
/// ```
#[derive(Clone)]
pub struct Verdicts {
    pub(super) arena: Arc<Arena>,
    pub(crate) store: Arc<Store>,
    pub(super) method: Method,
    pub(super) peak_memory: u64,
}

pub(crate) enum Store {
    Contest(Winners),
    Team(Attractors),
}

impl Verdicts {
    /// As [`Game::verdicts`], for a game that is asked nothing else.
    pub fn new(graph: &Graph, rules: &Rules, options: &Options) -> Result<Self> {
        Game::new(graph, rules, options)?.verdicts()
    }

    /// How the game ends from `position`. It takes at most a short probe for each move of the player to move.
    #[inline]
    pub fn outcome(&self, position: &Position<impl AsRef<[Vertex]>>) -> Result<Outcome> {
        Ok(self.verdict(self.arena.check(position)?).outcome)
    }

    /// As [`outcome`](Self::outcome), for rules without draws. A draw counts for Bob.
    #[inline]
    pub fn winner(&self, position: Position) -> Result<Player> {
        self.outcome(&position).map(Outcome::winner)
    }

    /// With `player` on `tokens` and `turn` to move: a bit for each vertex of the other player, which
    /// says whether Bob loses. [`Game::lost_against`] has an example.
    pub fn lost_against(
        &self,
        player: Player,
        tokens: &[Vertex],
        turn: Player,
    ) -> Result<BitVec<u64>> {
        let starts = self.arena.starts_against(player, tokens, turn)?;
        Ok(starts.map(|start| self.verdict(start.view()).outcome == Outcome::Alice).collect())
    }

    /// How many states have `outcome` with `turn` to move, as for [`Counts`].
    pub fn count(&self, turn: Player, outcome: Outcome) -> u64 {
        let (all, won) = match &*self.store {
            Store::Contest(table) if outcome == Outcome::Alice => return table.count(turn),
            Store::Contest(table) => ((self.arena.vertices as u64).pow(2), [0, table.count(turn)]),
            Store::Team(table) => table.counts(turn),
        };
        let ends = [
            (Some(Player::Bob), won[0]),
            (Some(Player::Alice), won[1]),
            (None, all - won[0] - won[1]),
        ];
        ends.iter().filter(|end| self.arena.outcome(end.0) == outcome).map(|end| end.1).sum()
    }

    /// How many states Bob loses with `turn` to move. Under the contest's rules it takes O(1).
    pub fn lost_count(&self, turn: Player) -> u64 {
        self.count(turn, Outcome::Alice)
    }

    /// The most bytes that its game had held when the table was done, the graph included.
    pub fn peak_memory(&self) -> u64 {
        self.peak_memory
    }

    #[inline]
    pub(super) fn verdict(&self, position: View) -> Verdict {
        let winner = match &*self.store {
            Store::Contest(_) if self.arena.has_escaped(position) => Some(Player::Bob),
            Store::Contest(table) => table.is_lost(position.single()).then_some(Player::Alice),
            Store::Team(table) => self
                .arena
                .ending(position)
                .map_or_else(|| table.winner(position), |ending| ending.winner()),
        };
        Verdict::new(self.arena.outcome(winner), self.method)
    }

    pub(super) fn counts(&self) -> Counts {
        let count = |outcome| [Player::Bob, Player::Alice].map(|turn| self.count(turn, outcome));
        let draws = if self.arena.is_contest { [0; 2] } else { count(Outcome::Draw) };
        Counts::new(count(Outcome::Alice), draws, self.method)
    }

    pub(crate) fn graph(&self) -> &Graph {
        self.arena.graph()
    }
}

impl fmt::Debug for Verdicts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verdicts").field("method", &self.method).finish_non_exhaustive()
    }
}
