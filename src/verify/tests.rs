//! The verifier must refuse a result that is corrupted in either direction.

use std::collections::BTreeMap;

use super::VerifyError;
use super::claim::{Claim, Evidence, Listing};
use super::table::{check, evidence};
use crate::engine::Winners;
use crate::error::Result;
use crate::game::Store;
use crate::generate::{Family, Generator, Recipe, Rng};
use crate::trial::positions;
use crate::{Engine, Graph, Options, Player, Position, Vertex};

/// A solution with some positions flipped, and counts that match the lie.
struct Flipped<'a>(&'a Winners, Vec<Position>);

impl Flipped<'_> {
    fn adjust(&self, count: u64, counts: impl Fn(&Position) -> bool) -> u64 {
        let change = |count: u64, &position: &Position| {
            if self.0.is_lost(position) { count - 1 } else { count + 1 }
        };
        self.1.iter().filter(|position| counts(position)).fold(count, change)
    }
}

impl Claim for Flipped<'_> {
    fn is_lost(&self, position: Position) -> bool {
        self.0.is_lost(position) != self.1.contains(&position)
    }

    fn count(&self, turn: Player) -> u64 {
        self.adjust(self.0.count(turn), |position| position.turn == turn)
    }

    fn listing(&self) -> Option<&dyn Listing> {
        self.0.listing().map(|_| self as _)
    }
}

impl Listing for Flipped<'_> {
    fn horizon(&self, vertex: Vertex) -> u32 {
        self.0.listing().unwrap().horizon(vertex)
    }

    fn for_each_exception(
        &self,
        visit: &(dyn Fn(Vertex, Vertex) -> Result<()> + Sync),
    ) -> Result<()> {
        let Winners::Levels(graph, _) = self.0 else { unreachable!("only a sweep has a listing") };
        let is_exception = |position: &Position| {
            position.turn == Player::Alice
                && self.is_lost(*position)
                    != (self.horizon(position.bob) > self.horizon(position.alice))
        };
        positions(graph)
            .filter(is_exception)
            .try_for_each(|position| visit(position.bob, position.alice))
    }
}

/// Levels by Alice's vertex and then Bob's.
struct Listed(BTreeMap<(Vertex, Vertex), u32>);

impl Evidence for Listed {
    fn against(&self, alice: Vertex, mut visit: impl FnMut(Vertex, u32)) {
        self.0
            .range((alice, Vertex(0))..=(alice, Vertex(u32::MAX)))
            .for_each(|(&(_, bob), &level)| visit(bob, level));
    }
}

fn honest(graph: &Graph) -> Listed {
    let levels = evidence(graph, &Options::new().job()).unwrap();
    let mut listed = BTreeMap::new();
    graph.vertices().for_each(|alice| {
        levels.against(alice, |bob, level| _ = listed.insert((alice, bob), level))
    });
    Listed(listed)
}

fn run(graph: &Graph, claim: &impl Claim, evidence: &Listed) -> Result<(), VerifyError> {
    check(graph, claim, evidence, &Options::new().job())
}

fn graphs() -> impl Iterator<Item = Graph> {
    Generator::new(Recipe::new(Family::Mixed, 40), 9, 120)
        .unwrap()
        .map(|case| case.unwrap().graph().unwrap())
}

/// By levels alone, so that the sweep gives a listing.
fn solved(graph: &Graph, engine: Engine) -> Winners {
    let mut options = Options::new().engine(engine);
    (options.tuning.small_graph, options.tuning.list_steps, options.tuning.thin_component) =
        (0, 0, 0);
    let store = crate::solve(graph, &options).unwrap().store;
    let Some(Store::Contest(table)) = std::sync::Arc::into_inner(store) else { panic!("no table") };
    table
}

/// The sweep stores nothing for Bob's turn, so a wrong answer there shows in no listing or count.
#[test]
fn a_wrong_answer_on_bobs_turn_is_named_next_to_every_loss() {
    struct SameCounts<'a>(Flipped<'a>);
    impl Claim for SameCounts<'_> {
        fn is_lost(&self, position: Position) -> bool {
            self.0.is_lost(position)
        }
        fn count(&self, turn: Player) -> u64 {
            self.0.0.count(turn)
        }
        fn listing(&self) -> Option<&dyn Listing> {
            self.0.0.listing()
        }
    }
    let mut cases = Generator::new(Recipe::new(Family::Random, 100), 3, 1).unwrap();
    let graph = cases.next().unwrap().unwrap().graph().unwrap();
    let (solution, evidence) = (solved(&graph, Engine::Sweep), honest(&graph));
    let mut directions = [0; 2];
    for (alice, to) in graph.edges().filter(|&(_, to)| graph.successors(to).len() > 2) {
        for &bob in graph.predecessors(to).iter() {
            let position = Position::start(bob, alice);
            let is_lost = solution.is_lost(position);
            let expected = if is_lost { VerifyError::Missing } else { VerifyError::Unfounded };
            let claim = SameCounts(Flipped(&solution, vec![position]));
            assert_eq!(run(&graph, &claim, &evidence), Err(expected(position)));
            directions[usize::from(is_lost)] += 1;
        }
    }
    assert!(directions.iter().all(|&count| count > 20), "{directions:?}");
}

#[test]
fn one_flipped_position_is_named() {
    let (mut rng, mut directions) = (Rng::new(1), [0; 2]);
    for graph in graphs() {
        let (n, evidence) = (graph.vertex_count() as u32, honest(&graph));
        for (engine, turn) in [
            (Engine::Sweep, Player::Alice),
            (Engine::Queue, Player::Alice),
            (Engine::Queue, Player::Bob),
        ] {
            let solution = solved(&graph, engine);
            assert_eq!(run(&graph, &solution, &evidence), Ok(()));
            for _ in 0..10 {
                let position = Position::new(rng.below(n), rng.below(n), turn);
                let is_lost = solution.is_lost(position);
                let expected = if is_lost {
                    VerifyError::Missing(position)
                } else {
                    VerifyError::Unfounded(position)
                };
                assert_eq!(
                    run(&graph, &Flipped(&solution, vec![position]), &evidence),
                    Err(expected)
                );
                directions[usize::from(is_lost)] += 1;
            }
        }
    }
    assert!(directions.iter().all(|&count| count > 500), "{directions:?}");
}

#[test]
fn evidence_with_a_state_dropped_added_or_lowered_is_refused() {
    let mut refusals = 0;
    for graph in graphs() {
        let solution = solved(&graph, Engine::Sweep);
        let found = honest(&graph).0.into_iter().rfind(|((alice, bob), _)| alice != bob);
        let won = graph
            .vertices()
            .map(|bob| (Vertex(0), bob))
            .find(|&(alice, bob)| !solution.is_lost(Position::start(bob, alice)));
        let changes = [
            found.map(|(state, _)| (state, None)),
            found.map(|(state, _)| (state, Some(0))),
            won.map(|state| (state, Some(99))),
        ];
        for (state, level) in changes.into_iter().flatten() {
            let mut evidence = honest(&graph);
            match level {
                Some(level) => evidence.0.insert(state, level),
                None => evidence.0.remove(&state),
            };
            assert!(run(&graph, &solution, &evidence).is_err());
            refusals += 1;
        }
    }
    assert!(refusals > 150, "{refusals}");
}

/// Calling everything lost on a cycle satisfies the rules, but no such loss is well-founded.
#[test]
fn a_larger_fixpoint_is_refused() {
    let graph = Graph::from_edges(4, [(0, 1), (1, 2), (2, 3), (3, 0)]).unwrap();
    let solution = solved(&graph, Engine::Sweep);
    let pairs = || graph.vertices().flat_map(|alice| graph.vertices().map(move |bob| (alice, bob)));
    let positions = pairs().flat_map(|(alice, bob)| {
        [Player::Bob, Player::Alice].map(|turn| Position { bob, alice, turn })
    });
    let all_lost =
        Flipped(&solution, positions.filter(|&position| !solution.is_lost(position)).collect());
    for level in [1, 7, u32::MAX] {
        let evidence = Listed(pairs().map(|state| (state, level)).collect());
        assert!(matches!(run(&graph, &all_lost, &evidence), Err(VerifyError::Unfounded(_))));
    }
}

#[test]
fn a_wrong_count_is_refused() {
    struct Miscounted(Winners);
    impl Claim for Miscounted {
        fn is_lost(&self, position: Position) -> bool {
            self.0.is_lost(position)
        }
        fn count(&self, turn: Player) -> u64 {
            self.0.count(turn) + u64::from(turn == Player::Bob)
        }
        fn listing(&self) -> Option<&dyn Listing> {
            self.0.listing()
        }
    }
    let graph = Graph::from_edges(2, [(0, 1)]).unwrap();
    let claim = Miscounted(solved(&graph, Engine::Sweep));
    assert_eq!(
        run(&graph, &claim, &honest(&graph)),
        Err(VerifyError::Count { turn: Player::Bob, claimed: 5, proven: 4 })
    );
}
