//! The rules of a chase, and how a game can end under them.

use std::fmt;

use crate::{Player, Position, Vertex};

/// How a game ends with best play. [`Rules`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Bob wins.
    #[default]
    Bob,
    /// Alice wins.
    Alice,
    /// Neither can force a win, and endless play counts as a draw.
    Draw,
}

impl From<Player> for Outcome {
    fn from(winner: Player) -> Self {
        match winner {
            Player::Bob => Self::Bob,
            Player::Alice => Self::Alice,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Bob => "Bob wins",
            Self::Alice => "Alice wins",
            Self::Draw => "a draw",
        })
    }
}

impl Outcome {
    /// A draw counts for Bob, as endless play does in the contest.
    pub(super) fn winner(self) -> Player {
        if self == Self::Alice { Player::Alice } else { Player::Bob }
    }
}

/// How a game has ended, or why a [`Play`](crate::Play) stops. That has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// Bob shares a vertex with a token of Alice's. She wins.
    Caught,
    /// Bob is to move and cannot. Alice wins.
    BobStuck,
    /// Alice is to move and cannot. Bob wins.
    AliceStuck,
    /// Bob has reached an exit, and wins.
    Exit,
    /// The last position is one that came before, so the play goes round for ever.
    Repeats {
        /// How many plies had been made when that position first came.
        after: u64,
    },
    /// The play goes on, and was not followed further. Either it is endless and 2²⁹ plies brought no repetition,
    /// or it is a [`winning_line`](crate::Game::winning_line) that has passed its lower bound by 2²⁰ plies.
    Unfinished,
}

impl Ending {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Caught => "caught",
            Self::BobStuck => "bob_stuck",
            Self::AliceStuck => "alice_stuck",
            Self::Exit => "exit",
            Self::Repeats { .. } => "repeats",
            Self::Unfinished => "unfinished",
        }
    }

    pub(super) fn winner(self) -> Option<Player> {
        match self {
            Self::Caught | Self::BobStuck => Some(Player::Alice),
            Self::AliceStuck | Self::Exit => Some(Player::Bob),
            Self::Repeats { .. } | Self::Unfinished => None,
        }
    }
}

/// The rules of a chase. The default is the contest's.
///
/// All of Alice's tokens move in her turn, and she is stuck if any is. With k of them on n vertices,
/// there are n · C(n + k − 1, k) states, and each round of play is a pass over a bit for each.
///
/// ```
/// use pursuit::{Graph, Options, Outcome, Rules, Verdicts};
///
/// // Cat and Mouse on a square, with the mouse's hole hanging on vertex 1.
/// let edges = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 1)];
/// let graph = Graph::from_edges(5, edges.into_iter().flat_map(|(u, v)| [(u, v), (v, u)]))?;
/// let rules = Rules::new().exit(0).hole(0).endless(Outcome::Draw);
/// let verdicts = Verdicts::new(&graph, &rules, &Options::new())?;
/// assert_eq!(verdicts.outcome(&rules.start(1, [3]))?, Outcome::Bob);
/// assert_eq!(verdicts.outcome(&rules.start(3, [1]))?, Outcome::Alice);
/// # Ok::<(), pursuit::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Rules {
    /// One, unless it is given here or by a map.
    pub(crate) tokens: Option<usize>,
    /// Both in ascending order.
    pub(super) exits: Vec<Vertex>,
    pub(super) holes: Vec<Vertex>,
    /// By player.
    pub(super) may_pass: [bool; 2],
    pub(crate) first: Player,
    pub(crate) endless: Outcome,
}

fn insert(set: &mut Vec<Vertex>, vertex: Vertex) {
    if let Err(place) = set.binary_search(&vertex) {
        set.insert(place, vertex);
    }
}

impl Rules {
    /// The contest's rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives Alice this many tokens, and at least one.
    pub fn tokens(self, tokens: usize) -> Self {
        Self { tokens: Some(tokens.max(1)), ..self }
    }

    /// Adds an exit. Bob wins on reaching it, unless one of Alice's tokens is there.
    pub fn exit(mut self, vertex: impl Into<Vertex>) -> Self {
        insert(&mut self.exits, vertex.into());
        self
    }

    /// Adds a hole. No move of Alice's may end there, though she may start there.
    pub fn hole(mut self, vertex: impl Into<Vertex>) -> Self {
        insert(&mut self.holes, vertex.into());
        self
    }

    /// Lets a player's tokens stay where they are, as if every vertex had a loop for them.
    pub fn may_pass(mut self, player: Player) -> Self {
        self.may_pass[player as usize] = true;
        self
    }

    /// Says who moves first.
    pub fn first(self, first: Player) -> Self {
        Self { first, ..self }
    }

    /// Says what endless play counts as.
    pub fn endless(self, endless: Outcome) -> Self {
        Self { endless, ..self }
    }

    /// The position in which a game begins.
    pub fn start<V: Into<Vertex>>(
        &self,
        bob: V,
        team: impl IntoIterator<Item = V>,
    ) -> Position<Vec<Vertex>> {
        Position {
            bob: bob.into(),
            alice: team.into_iter().map(V::into).collect(),
            turn: self.first,
        }
    }

    /// The exits, in ascending order.
    pub fn exits(&self) -> &[Vertex] {
        &self.exits
    }

    /// The holes, in ascending order.
    pub fn holes(&self) -> &[Vertex] {
        &self.holes
    }

    pub(super) fn token_count(&self) -> usize {
        self.tokens.unwrap_or(1)
    }

    /// Whether the sweep can find Alice's wins: she has one token, and endless play is Bob's.
    pub(super) fn suit_the_sweep(&self) -> bool {
        self.token_count() == 1 && self.endless == Outcome::Bob
    }

    pub(super) fn ends_as_in_the_contest(&self) -> bool {
        self.suit_the_sweep() && self.exits.is_empty()
    }

    /// Whether these are the contest's rules on every graph, but for who moves first.
    pub(super) fn adds_nothing(&self) -> bool {
        self.ends_as_in_the_contest() && self.holes.is_empty() && self.may_pass == [false; 2]
    }
}
