//! The groups that cross each hard kind of game with each density.
//!
//! A solution may choose its method by the size or the density of a case, and have a mistake in only
//! one method. So each hard game comes with a [bulk](super::bulk) that makes the case sparse or
//! dense, at the full size and at a few smaller ones.

use super::bulk::{self, Bulk, Placement};
use super::{MANY, TestSet, USUAL_INPUT_EDGES, traps};
use crate::Player;
use crate::error::Result;
use crate::generate::{Rng, TestCase};

/// A kind of game that a shortcut gets wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// It lasts for a number of plies that is quadratic in its vertices.
    Long,
    /// Bob has enough moves to wrap a narrow counter, or else as many as fit.
    Counter,
    /// Bob has one good move in every round, or none.
    Escape,
    /// It is decided by one ply.
    Race,
}

/// How many vertices and edges a case has, bulk included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Density {
    /// The most vertices, with three edges for every two.
    Sparse,
    /// A mean degree that is the square root of the highest that the bounds allow.
    Middling,
    /// The most vertices and the most edges.
    Full,
    /// The most edges, on as few vertices as hold them.
    Packed,
}

/// The vertices of the smaller cases, the most useful first. Solutions tend to change their method
/// at such numbers, as when a set of vertices stops fitting into a word.
const SMALLER_SIZES: [u32; 4] = [64, 16, 1024, 256];

/// A group has at least this many of the smaller sizes, even if each case then needs its own input.
const LEAST_SMALLER_SIZES: usize = 2;

/// The least degrees at which a counter of 16 bits, and one of 8 bits, wraps before it is full,
/// and at which the moves no longer fit into a word with a bit for each.
const OVERFLOWING_DEGREES: [u32; 3] = [65_537, 257, 65];

/// The entries to a bulk that hangs below a game, unless they are the moves that wrap a counter.
const ENTRIES: u32 = 2;

/// Every kind of game can be built on this many vertices.
const LEAST_GAME: u32 = 7;

#[derive(Clone, Copy, Debug)]
struct Size {
    vertices: u32,
    edges: u64,
}

impl Size {
    /// As many of `edges` as `vertices` can have.
    fn new(vertices: u32, edges: u64) -> Self {
        Self { vertices, edges: edges.min(u64::from(vertices) * u64::from(vertices - 1)) }
    }
}

impl Density {
    /// The size to aim at within `limit`.
    fn size(self, limit: Size) -> Size {
        let packed_vertices = limit.vertices.min(limit.edges.isqrt() as u32 + 1);
        match self {
            Self::Sparse => {
                Size::new(limit.vertices, limit.edges.min(3 * u64::from(limit.vertices) / 2))
            }
            Self::Middling => {
                let degree = u64::from(packed_vertices.isqrt().max(3));
                let vertices = (limit.edges / degree).clamp(2, limit.vertices.into());
                Size::new(vertices as u32, limit.edges.min(vertices * degree))
            }
            Self::Full => limit,
            Self::Packed => Size { vertices: packed_vertices, edges: limit.edges },
        }
    }

    /// The part of `size` that the game may take. In a dense case that is as much as still lets a
    /// bulk above it join half of all pairs. A packed case grows to hold its edges.
    fn room_for_the_game(self, size: Size) -> Size {
        let (numerator, denominator) = match self {
            Self::Sparse | Self::Middling => (3, 4),
            Self::Full => (1, 2),
            Self::Packed => (2, 3),
        };
        let share = |whole: u64| whole * numerator / denominator;
        Size { vertices: share(size.vertices.into()) as u32, edges: share(size.edges) }
    }
}

/// All that describes a pair of cases with opposite winners.
#[derive(Clone, Copy, Debug)]
struct Plan {
    kind: Kind,
    density: Density,
    placement: Placement,
    /// The bounds on the whole case.
    limit: Size,
    /// Whether the game is as small as it can be while it stays hard, to leave room for more edges.
    has_least_game: bool,
}

impl Plan {
    fn size(&self) -> Size {
        self.density.size(self.limit)
    }

    /// The case that `winner` wins, unless the limit is too small for it.
    fn case(&self, winner: Player, rng: &mut Rng) -> Option<TestCase> {
        let (game, entries) = self.game(winner);
        let most_vertices = self.limit.vertices.checked_sub(game.vertices)?;
        if most_vertices < entries.max(1) || game.edge_count() as u64 > self.limit.edges {
            return None;
        }
        let size = self.size();
        let mut bulk = Bulk {
            placement: self.placement,
            vertices: size.vertices.saturating_sub(game.vertices).max(entries.max(1)),
            edges: size.edges.saturating_sub(game.edge_count() as u64),
            has_hub: self.placement == Placement::Above && self.density != Density::Sparse,
        };
        while bulk.vertices < most_vertices && !bulk.holds_its_edges(&game) {
            bulk.vertices += 1;
        }
        let case = bulk.added_to(game, rng);
        Some(self.shuffled(case, rng))
    }

    /// The case under random labels. The one good move among Bob's many is the first or the last edge
    /// of the case, so that a solution which looks at only some of his moves is sure to miss it.
    fn shuffled(&self, case: TestCase, rng: &mut Rng) -> TestCase {
        if self.kind != Kind::Counter {
            return case.shuffled(rng);
        }
        let mut case = traps::shuffled_but_for_the_first_edge(case, rng);
        if self.placement != Placement::Beside {
            case.edges.rotate_left(1);
        }
        case
    }

    /// The game without its bulk, and how many vertices of the bulk its edges lead to.
    fn game(&self, winner: Player) -> (TestCase, u32) {
        let is_below = self.placement == Placement::Below;
        let vertices = self.game_vertices();
        let (game, entries) = match self.kind {
            Kind::Long => (traps::clock(vertices, winner), ENTRIES),
            // The entries to the bulk are all of Bob's moves but one.
            Kind::Counter if is_below => (traps::dead_ends(1, winner), self.counter_degree() - 1),
            Kind::Counter => (traps::dead_ends(self.counter_degree(), winner), ENTRIES),
            Kind::Escape => (traps::one_escape(vertices, winner), ENTRIES),
            // Alice could win a race to the last move by walking round the bulk.
            Kind::Race if is_below => (traps::race_to_a_ring(vertices, winner), ENTRIES),
            Kind::Race => (traps::race_with_a_lure(vertices, winner), ENTRIES),
        };
        if is_below { (bulk::with_entries(game, entries), entries) } else { (game, 0) }
    }

    fn game_vertices(&self) -> u32 {
        let room = self.density.room_for_the_game(self.size());
        let with_one_edge_each = u64::from(room.vertices).min(room.edges) as u32;
        let (least, most) = match self.kind {
            Kind::Long => {
                // The least clock lasts for more than four plies for each vertex of the case.
                let least = 2 * (2 * u64::from(self.size().vertices)).isqrt() as u32 + 3;
                (least, with_one_edge_each.min(traps::LONGEST_CLOCK))
            }
            Kind::Escape => (LEAST_GAME, room.vertices.min(traps::clique_size(room.edges))),
            // A third of all positions in a race to a ring are lost, so its table must stay small.
            Kind::Race if self.placement == Placement::Below => {
                (LEAST_GAME, with_one_edge_each.min(traps::LONGEST_CLOCK))
            }
            Kind::Counter | Kind::Race => (LEAST_GAME, with_one_edge_each),
        };
        if self.has_least_game { least.min(most) } else { most }.max(LEAST_GAME)
    }

    /// How many moves Bob has in a game of the kind `Counter`.
    fn counter_degree(&self) -> u32 {
        // Alice may need as many edges as Bob, and the rest of the case needs some room too.
        let spare = 2 * LEAST_GAME;
        let fits = |&degree: &u32| {
            degree + spare <= self.limit.vertices
                && u64::from(2 * degree + spare) <= self.limit.edges
        };
        let degrees = match self.density {
            _ if self.has_least_game => &OVERFLOWING_DEGREES[2..],
            // The vertices for the highest degree would leave a packed case sparse.
            Density::Packed => &OVERFLOWING_DEGREES[1..],
            _ => &OVERFLOWING_DEGREES[..],
        };
        let size = self.size();
        let otherwise = (3 * u64::from(size.vertices) / 4).min(size.edges / 2).max(2) as u32;
        degrees.iter().copied().find(fits).unwrap_or(otherwise)
    }
}

impl TestSet {
    /// Pairs of cases with opposite winners: first those of the full size, then smaller ones.
    pub(super) fn crossed(&mut self, kind: Kind, density: Density) -> Result<()> {
        for plan in self.plans(kind, density) {
            let first = if self.rng.chance(0.5) { Player::Bob } else { Player::Alice };
            let winners = [first, first.other()];
            let [Some(one), Some(other)] = winners.map(|winner| plan.case(winner, &mut self.rng))
            else {
                continue;
            };
            for (case, winner) in [one, other].into_iter().zip(winners) {
                self.add_with_winner(case, winner)?;
            }
        }
        Ok(())
    }

    /// As many plans as one input holds, but at least one of the full size and a few smaller ones.
    fn plans(&self, kind: Kind, density: Density) -> Vec<Plan> {
        let limit = self.limit_for(density);
        let size = density.size(limit);
        if density == Density::Packed && 3 * size.vertices / 2 > limit.vertices {
            // The full cases are about as dense.
            return Vec::new();
        }
        // An input may hold only the first placement. In a dense case that is the one with room for
        // the most edges, and the other groups take turns.
        let is_dense = matches!(density, Density::Full | Density::Packed);
        let mut placements = [Placement::Above, Placement::Below, Placement::Beside];
        placements.rotate_left(match kind {
            Kind::Counter if is_dense => 1,
            _ if is_dense => 0,
            _ => (kind as usize + density as usize) % 3,
        });
        let plan = |placement| Plan { kind, density, placement, limit, has_least_game: false };
        let mut plans = placements.map(plan).to_vec();
        if is_dense {
            plans.push(Plan { has_least_game: true, ..plan(placements[0]) });
        }
        plans.truncate((self.cases_of(size.edges) as usize / 2).max(1));

        // Counters have the tests `degree-256` and `degree-65536` for smaller sizes.
        let least = if kind == Kind::Counter { 0 } else { LEAST_SMALLER_SIZES };
        let room = (self.bounds.max_cases as usize / 2).saturating_sub(plans.len());
        let sizes = SMALLER_SIZES.into_iter().filter(|&vertices| vertices < size.vertices);
        for (vertices, placement) in sizes.take(room.max(least)).zip(placements.iter().cycle()) {
            let mean_degree = size.edges.div_ceil(size.vertices.into());
            let edges = (mean_degree * u64::from(vertices)).min(self.modest_edges());
            plans.push(Plan { limit: Size::new(vertices, edges), ..plan(*placement) });
        }
        plans
    }

    /// The bounds on a case of this density.
    fn limit_for(&self, density: Density) -> Size {
        let edges = match density {
            Density::Sparse | Density::Full => self.case_edges(),
            Density::Middling | Density::Packed => self.modest_edges(),
        };
        Size::new(self.bounds.max_vertices, edges)
    }

    /// The most edges in a case that need not be the largest. If the bounds leave the edges open,
    /// it has only a share of the usual input, so that the set stays small.
    fn modest_edges(&self) -> u64 {
        let share = USUAL_INPUT_EDGES / u64::from(MANY);
        if self.bounds.limits_edges() { self.case_edges() } else { self.case_edges().min(share) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Options, Outcome, Rules};

    fn plans(limit: Size) -> Vec<Plan> {
        let mut plans = Vec::new();
        for kind in [Kind::Long, Kind::Counter, Kind::Escape, Kind::Race] {
            for density in [Density::Sparse, Density::Middling, Density::Full, Density::Packed] {
                for placement in [Placement::Beside, Placement::Above, Placement::Below] {
                    let plan = Plan { kind, density, placement, limit, has_least_game: false };
                    plans.extend([plan, Plan { has_least_game: true, ..plan }]);
                }
            }
        }
        plans
    }

    fn outcome_and_plies(case: &TestCase) -> (Outcome, Option<u64>) {
        let graph = case.graph().unwrap();
        let game = Game::new(&graph, &Rules::new(), &Options::new()).unwrap();
        let value = game.value(&case.start).unwrap();
        (value.outcome, value.plies)
    }

    #[test]
    fn the_bulk_leaves_the_winner_and_the_length_alone() {
        let mut rng = Rng::new(1);
        for limit in [Size::new(16, 240), Size::new(41, 70), Size::new(60, 900)] {
            for plan in plans(limit) {
                for winner in [Player::Bob, Player::Alice] {
                    let case = plan.case(winner, &mut rng);
                    // Only the least limit may be too small for a game.
                    assert!(case.is_some() || limit.vertices == 16, "{plan:?}");
                    let Some(case) = case else { continue };
                    let (mut alone, _) = plan.game(winner);
                    alone.edges.retain(|&[_, to]| to < alone.vertices);
                    let (outcome, plies) = outcome_and_plies(&alone);
                    assert_eq!(outcome, winner.into(), "{plan:?}");
                    assert_eq!(outcome_and_plies(&case), (outcome, plies), "{plan:?}");
                }
            }
        }
    }

    #[test]
    fn a_full_case_has_all_vertices_and_edges_that_a_sparse_bound_allows() {
        let limit = Size::new(1000, 4000);
        for plan in plans(limit).iter().filter(|plan| plan.density == Density::Full) {
            let case = plan.case(Player::Alice, &mut Rng::new(1)).unwrap();
            let distinct_edges = case.graph().unwrap().edge_count();
            assert_eq!((case.vertices, distinct_edges), (1000, 4000), "{plan:?}");
        }
    }

    #[test]
    fn a_counter_game_has_the_widest_degree_that_fits() {
        for (limit, degree) in [(Size::new(300, 900), 257), (Size::new(70_000, 140_000), 65_537)] {
            let is_wanted =
                |plan: &&Plan| plan.kind == Kind::Counter && plan.density == Density::Full;
            for plan in plans(limit).iter().filter(is_wanted) {
                let (game, _) = plan.game(Player::Bob);
                let moves = game.edges.iter().filter(|&&[from, _]| from == game.start.bob.0);
                let expected = if plan.has_least_game { 65 } else { degree };
                assert_eq!(moves.count(), expected, "{plan:?}");
            }
        }
    }
}
