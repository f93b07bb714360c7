//! The bulk: vertices and edges that make a case large or dense without changing its game.

use crate::Position;
use crate::generate::{Rng, TestCase};

/// How the bulk is joined to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Placement {
    /// No edge joins the two.
    Beside,
    /// Edges lead from the bulk into the game. A search backwards gets there, but no token does.
    Above,
    /// Both players may enter the bulk with their first move, and no edge leads back. If Bob enters,
    /// Alice catches him at once. If she enters, she gives up the chase.
    Below,
}

/// A bulk of random edges, whose vertices are numbered after those of the game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bulk {
    pub(super) placement: Placement,
    pub(super) vertices: u32,
    /// The edges out of its vertices. It has fewer if they do not fit.
    pub(super) edges: u64,
    /// Whether one vertex takes up to half of the edges. Otherwise all degrees are nearly equal.
    pub(super) has_hub: bool,
}

impl Bulk {
    /// How many vertices an edge from one vertex of the bulk may lead to.
    fn choices(&self, game: &TestCase) -> u32 {
        let in_the_game = if self.placement == Placement::Above { game.vertices } else { 0 };
        self.vertices.saturating_sub(1) + in_the_game
    }

    /// Whether the bulk has enough vertices for all its edges.
    pub(super) fn holds_its_edges(&self, game: &TestCase) -> bool {
        u64::from(self.vertices) * u64::from(self.choices(game)) >= self.edges
    }

    /// The game with this bulk. A game that stands over its bulk must have had [`with_entries`].
    pub(super) fn added_to(&self, mut game: TestCase, rng: &mut Rng) -> TestCase {
        let (first, choices) = (game.vertices, self.choices(&game));
        // The first choices are the other vertices of the bulk, from the next one on, and the rest
        // are those of the game.
        let target = |from: u32, choice: u32| match choice.checked_sub(self.vertices - 1) {
            None => first + (from + 1 + choice) % self.vertices,
            Some(in_the_game) => in_the_game,
        };
        let mut order: Vec<u32> = (0..choices).collect();
        // Each vertex takes the first choices after a partial shuffle. Choice 0 stays in front where
        // the tokens may enter, so that a cycle leads them through the whole bulk.
        let fixed_choices = u32::from(self.placement == Placement::Below);
        let mut left = self.edges;
        for from in 0..self.vertices {
            // Rounding at random spreads the spare edges. Otherwise a sparse bulk would end in a long
            // path without a choice, on which most positions are lost.
            let sharers = u64::from(self.vertices - from);
            let fair_share = (left + rng.below_u64(sharers)) / sharers;
            let wanted =
                if self.has_hub && from == 0 { fair_share.max(left / 2) } else { fair_share };
            let degree = wanted.min(choices.into()) as u32;
            for place in fixed_choices..degree {
                order.swap(place as usize, (place + rng.below(choices - place)) as usize);
            }
            let chosen = &order[..degree as usize];
            game.edges.extend(chosen.iter().map(|&choice| [first + from, target(from, choice)]));
            left -= u64::from(degree);
        }
        TestCase { vertices: first + self.vertices, ..game }
    }
}

/// The game with a new start for each player, one move before the old one. Both new starts also
/// lead to the first `entries` vertices of the bulk, which is still to be added. Bob's move to his
/// old start becomes the first edge.
///
/// The winner stays the same, unless Bob wins only because Alice runs out of moves before he does.
pub(super) fn with_entries(mut game: TestCase, entries: u32) -> TestCase {
    let (bob, alice, bulk) = (game.vertices, game.vertices + 1, game.vertices + 2);
    game.edges.splice(..0, [[bob, game.start.bob.0], [alice, game.start.alice.0]]);
    game.edges.extend((bulk..bulk + entries).flat_map(|entry| [[bob, entry], [alice, entry]]));
    TestCase { vertices: bulk, start: Position::start(bob, alice), ..game }
}
