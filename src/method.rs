//! The names of the methods that can decide an answer.

use std::fmt;

/// What decided an answer. `docs/design.md` and `docs/arguments.md` explain each, and [`winner`](crate::winner) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The game ends at once, or Bob stays where Alice cannot go, or the two can reach only a part
    /// of the graph, which was swept.
    Cut,
    /// One player can walk for longer than the other.
    Heights,
    /// Alice gets to a vertex that Bob's folds onto.
    Folds,
    /// The graph is bipartite, Alice is on the wrong colour, and Bob gets to a cycle.
    Colours,
    /// Bob gets to a set of vertices in which he cannot be cornered.
    Haven,
    /// Bob must end on one cycle, and Alice can follow his walk in step. That includes a forced walk.
    Trail,
    /// Bob goes round a cycle, which Alice can join only out of step.
    Phases,
    /// Alice can answer each move of Bob's with one that brings them closer to the same vertex.
    Twins,
    /// The game is settled near Bob's start.
    Window,
    /// The rows of the table that the answer needs, solved from the haven up.
    Pieces,
    /// The table of all positions.
    Sweep,
    /// That table, by [`Engine::Queue`](crate::Engine::Queue).
    Queue,
    /// That table, by [`Engine::Matrix`](crate::Engine::Matrix).
    Matrix,
    /// The engine for other rules than the contest's.
    Team,
    /// Bob gets to an exit before any of Alice's tokens can cross his way.
    Race,
}

impl Method {
    /// The name in JSON output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cut => "cut",
            Self::Heights => "heights",
            Self::Folds => "folds",
            Self::Colours => "colours",
            Self::Haven => "haven",
            Self::Trail => "trail",
            Self::Phases => "phases",
            Self::Twins => "twins",
            Self::Window => "window",
            Self::Pieces => "pieces",
            Self::Sweep => "sweep",
            Self::Queue => "queue",
            Self::Matrix => "matrix",
            Self::Team => "team",
            Self::Race => "race",
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
