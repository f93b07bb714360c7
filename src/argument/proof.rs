//! Why a position is won, in a form that the verifier can check and a play can follow.

use std::sync::Arc;

use super::folds::Folds;
use super::haven::Haven;
use super::twins::Twins;
use super::window::Outcome;
use crate::memory::List;
use crate::{Method, Player};

/// Alice can be on `vertex` after any large number of moves that is `residue` modulo `modulus`.
/// With a modulus of 0 it is after exactly that many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Arrival {
    pub(crate) vertex: u32,
    pub(crate) modulus: u32,
    pub(crate) residue: u32,
}

/// A `way` begins on the start of the player who wins.
pub(crate) enum Proof {
    /// Bob is caught, or will be by Alice's next move.
    Cornered,
    /// The heights of the starts give this winner.
    Heights(Player),
    /// Bob can walk for ever where Alice cannot go.
    Apart,
    /// Both are in a component that these folds collapse.
    Collapse(Arc<Folds>),
    /// At the end of her way, Alice stands on a vertex that Bob's was folded into.
    Trap {
        folds: Arc<Folds>,
        way: List<u32>,
    },
    /// Alice is on the wrong colour, and Bob's way ends on a vertex that is no leaf of `leaves`.
    Colours {
        leaves: Arc<Folds>,
        way: List<u32>,
    },
    Haven {
        haven: Arc<Haven>,
        way: List<u32>,
    },
    /// Alice's way ends on Bob's start, or on a cycle that he is forced onto.
    Trail(List<u32>),
    /// Bob's way ends in a cycle, and the arrivals include all of Alice's walks to that.
    Phases {
        way: List<u32>,
        arrivals: List<Arrival>,
    },
    Twins(Arc<Twins>),
    Window(Outcome),
}

impl Proof {
    pub(crate) fn winner(&self) -> Player {
        match self {
            Self::Cornered
            | Self::Collapse(_)
            | Self::Trap { .. }
            | Self::Trail(_)
            | Self::Twins(_) => Player::Alice,
            Self::Apart | Self::Colours { .. } | Self::Haven { .. } | Self::Phases { .. } => {
                Player::Bob
            }
            Self::Heights(winner) | Self::Window(Outcome { winner, .. }) => *winner,
        }
    }

    pub(crate) fn method(&self) -> Method {
        match self {
            Self::Cornered | Self::Apart => Method::Cut,
            Self::Heights(_) => Method::Heights,
            Self::Collapse(_) | Self::Trap { .. } => Method::Folds,
            Self::Colours { .. } => Method::Colours,
            Self::Haven { .. } => Method::Haven,
            Self::Trail(_) => Method::Trail,
            Self::Phases { .. } => Method::Phases,
            Self::Twins(_) => Method::Twins,
            Self::Window(_) => Method::Window,
        }
    }
}
