//! The verifier must refuse a damaged proof of each kind.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Checker;
use crate::argument::{Argument, Arguments, Limits, Proof, Rule};
use crate::bits::VertexSet;
use crate::generate::{Family, Generator, Recipe, Rng};
use crate::memory::Budget;
use crate::trial::arguments::random_limits;
use crate::trial::directed::{DIRECTED_SHAPES, directed_shape};
use crate::trial::shapes::{SHAPES, shape};
use crate::{Graph, Options, Player, Position, Rules, VerifyError, solve};

fn undirected(vertices: usize, edges: &[(u32, u32)]) -> Graph {
    Graph::from_edges(vertices, edges.iter().flat_map(|&(one, other)| [(one, other), (other, one)]))
        .unwrap()
}

/// A ring of `length` vertices from 0, with a tail of three on vertex 0.
fn ring_with_a_tail(length: u32) -> Graph {
    let ring = (0..length).map(|vertex| (vertex, (vertex + 1) % length));
    let tail = [(0, length), (length, length + 1), (length + 1, length + 2)];
    undirected(length as usize + 3, &ring.chain(tail).collect::<Vec<_>>())
}

/// The fault that is found once `damage` has been done to a proof that passed.
#[track_caller]
fn fault(
    graph: &Graph,
    argument: Argument,
    [bob, alice]: [u32; 2],
    damage: impl FnOnce(&mut Proof),
) -> &'static str {
    let (start, budget) = (Position::start(bob, alice), Budget::new(None));
    let limits = Limits {
        windows: [graph.vertex_count(); 3],
        window_share: 1,
        window_steps: 1000,
        ..Limits::default()
    };
    let mut proof = Arguments::new(graph, limits, &budget).apply(argument, start).unwrap().unwrap();
    assert_eq!(Checker::new(graph, &budget).check(start, &proof), Ok(()));
    damage(&mut proof);
    match Checker::new(graph, &budget).check(start, &proof) {
        Err(VerifyError::Proof { fault, .. }) => fault,
        result => panic!("{result:?}"),
    }
}

/// A function that changes one kind of proof.
macro_rules! change {
    ($kind:pat => $change:expr) => {
        |proof: &mut Proof| match proof {
            $kind => {
                let _ = $change;
            }
            _ => panic!("another kind of proof"),
        }
    };
}

fn own<T>(shared: &mut Arc<T>) -> &mut T {
    Arc::get_mut(shared).unwrap()
}

#[test]
fn damaged_folds_are_refused() {
    let path = undirected(6, &[(0, 1), (1, 2), (2, 3), (3, 4), (4, 5)]);
    let damaged = |damage: fn(&mut Proof)| fault(&path, Argument::Leaves, [0, 4], damage);
    assert_eq!(
        damaged(change!(Proof::Collapse(folds) => own(folds).steps.swap(0, 2))),
        "a fold is not allowed"
    );
    assert_eq!(
        damaged(change!(Proof::Collapse(folds) => own(folds).steps[0][1] = 2)),
        "a fold is not allowed"
    );
    assert_eq!(
        damaged(change!(Proof::Collapse(folds) => own(folds).rule = Rule::Open)),
        "a fold is not allowed"
    );
    assert_eq!(
        damaged(change!(Proof::Collapse(folds) => own(folds).steps[1] = [0, 1])),
        "a vertex is folded twice"
    );
    assert_eq!(
        damaged(change!(Proof::Collapse(folds) => own(folds).steps.pop())),
        "the folds leave too much"
    );
}

#[test]
fn a_damaged_trap_is_refused() {
    let graph = ring_with_a_tail(6);
    let damaged = |damage: fn(&mut Proof)| fault(&graph, Argument::Trap, [8, 2], damage);
    assert_eq!(damaged(change!(Proof::Trap { way, .. } => way.pop())), "Bob gets out of the trap");
    assert_eq!(damaged(change!(Proof::Trap { way, .. } => way[1] = 3)), "the way leaves the edges");
    assert_eq!(damaged(change!(Proof::Trap { way, .. } => way[0] = 0)), "the way begins elsewhere");
    // The long way round is a move too slow.
    let detour = change!(Proof::Trap { way, .. } => {
        way.truncate(1);
        way.extend_from_slice(&[3, 4, 5, 0])
    });
    assert_eq!(damaged(detour), "Bob gets out of the trap");
}

#[test]
fn a_damaged_haven_or_way_to_it_is_refused() {
    let graph = ring_with_a_tail(9);
    let damaged = |damage: fn(&mut Proof)| fault(&graph, Argument::Haven, [10, 3], damage);
    assert_eq!(
        damaged(change!(Proof::Haven { haven, .. } => own(haven).members.remove(5))),
        "Bob can be cornered in the haven"
    );
    assert_eq!(
        damaged(change!(Proof::Haven { haven, .. } => own(haven).members.insert(9))),
        "a vertex of the haven is folded"
    );
    assert_eq!(
        damaged(change!(Proof::Haven { way, .. } => way.pop())),
        "Bob's way ends outside the haven"
    );
    assert_eq!(
        damaged(change!(Proof::Haven { way, .. } => way.extend_from_slice(&[1, 0, 8]))),
        "Alice can meet Bob on his way"
    );
}

#[test]
fn a_damaged_argument_from_colours_is_refused() {
    let graph = ring_with_a_tail(8);
    let damaged = |damage: fn(&mut Proof)| fault(&graph, Argument::Colours, [9, 3], damage);
    assert_eq!(
        damaged(change!(Proof::Colours { way, .. } => way.pop())),
        "Bob's way ends off the cycles"
    );
    assert_eq!(
        damaged(change!(Proof::Colours { leaves, .. } => own(leaves).steps.pop())),
        "a leaf is left"
    );
}

#[test]
fn a_damaged_window_is_refused() {
    let (graph, square) = (ring_with_a_tail(5), ring_with_a_tail(4));
    let lost = |damage: fn(&mut Proof)| fault(&graph, Argument::Window, [7, 2], damage);
    assert_eq!(
        lost(change!(Proof::Window(outcome) => outcome.losses.reverse())),
        "a loss does not follow"
    );
    assert_eq!(
        lost(change!(Proof::Window(outcome) => outcome.losses.clear())),
        "a loss does not follow"
    );
    assert_eq!(
        lost(change!(Proof::Window(outcome) => outcome.losses[0].members = !0)),
        "a loss lies outside the window"
    );
    let safe = |damage: fn(&mut Proof)| fault(&square, Argument::Window, [4, 2], damage);
    assert_eq!(
        safe(change!(Proof::Window(outcome) => outcome.losses.clear())),
        "a loss is missing"
    );
    assert_eq!(
        safe(change!(Proof::Window(outcome) => outcome.is_usable[1..].fill(false))),
        "Bob has no move in the window"
    );
    assert_eq!(
        safe(change!(Proof::Window(outcome) => outcome.winner = Player::Alice)),
        "a loss does not follow"
    );
}

#[test]
fn the_plain_arguments_are_refused_where_they_do_not_hold() {
    let corridor = Graph::from_edges(5, [(0, 1), (1, 2), (2, 3), (3, 4)]).unwrap();
    let instead =
        |other: Proof| fault(&corridor, Argument::Heights, [0, 3], |proof| *proof = other);
    assert_eq!(instead(Proof::Heights(Player::Alice)), "the loser can walk as long");
    assert_eq!(instead(Proof::Cornered), "Bob has a safe move");
    assert_eq!(instead(Proof::Apart), "Bob cannot stay out of reach");
}

#[test]
fn wrong_totals_and_a_wrong_part_are_refused() {
    let (graph, budget) = (undirected(5, &[(0, 1), (1, 2), (3, 4)]), Budget::new(None));
    let mut totals = Arguments::new(&graph, Limits::default(), &budget).totals().unwrap().unwrap();
    assert_eq!(Checker::new(&graph, &budget).check_totals(&totals), Ok(()));
    totals.lost[1] += 1;
    let refusal = VerifyError::Count { turn: Player::Alice, claimed: 14, proven: 13 };
    assert_eq!(Checker::new(&graph, &budget).check_totals(&totals), Err(refusal));
}

/// Each proof is offered for other positions, on its own graph and on one with an edge more or less.
#[test]
fn no_proof_passes_for_a_position_that_its_winner_loses() {
    let mut refused = BTreeMap::<_, u32>::new();
    let mut families = Generator::new(Recipe::new(Family::Mixed, 14), 5, 9999).unwrap();
    for index in 0..3000 {
        let (rng, budget) = (&mut Rng::stream(4, index), Budget::new(None));
        let mut case = match index as usize % (SHAPES + 2 + DIRECTED_SHAPES) {
            kind if kind >= SHAPES + 2 => directed_shape(kind - SHAPES - 2, 4 + rng.below(16), rng),
            SHAPES.. => families.next().unwrap().unwrap(),
            kind => shape(kind, 4 + rng.below(16), rng),
        };
        let (graph, n) = (case.graph().unwrap(), case.vertices);
        let [one, other] = [rng.below(n), rng.below(n)];
        match rng.below(4) {
            0 => case.edges.extend([[one, other], [other, one]]),
            1 => case.edges.push([one, other]),
            2 => _ = case.edges.pop(),
            _ => {}
        }
        let changed = case.graph().unwrap();
        let (truth, mut arguments) = (
            solve(&changed, &Options::new()).unwrap(),
            Arguments::new(&graph, random_limits(rng), &budget),
        );
        let start = Position { turn: rng.pick(&[Player::Bob, Player::Alice]), ..case.start };
        for argument in Argument::ALL {
            let Some(proof) = arguments.apply(argument, start).unwrap() else { continue };
            let moved = graph.vertices().flat_map(|vertex| {
                [Position { bob: vertex, ..start }, Position { alice: vertex, ..start }]
            });
            for position in moved.flat_map(|position| {
                [position, Position { turn: position.turn.other(), ..position }]
            }) {
                if truth.winner(position) != Ok(proof.winner()) {
                    assert!(
                        Checker::new(&changed, &budget).check(position, &proof).is_err(),
                        "{argument:?} {position} in {changed:?}"
                    );
                    *refused.entry(argument).or_default() += 1;
                }
            }
        }
    }
    assert!(
        refused.len() == Argument::ALL.len() && refused.values().all(|&count| count > 200),
        "{refused:?}"
    );
}

/// Cycles of these lengths, each with an edge from its first vertex to the first of the one before.
fn linked(lengths: &[u32]) -> Graph {
    let (mut edges, mut before, mut first) = (Vec::new(), None, 0);
    for &length in lengths {
        edges.extend((0..length).map(|place| (first + place, first + (place + 1) % length)));
        edges.extend(before.replace(first).map(|before| (first, before)));
        first += length;
    }
    Graph::from_edges(first as usize, edges).unwrap()
}

/// The fault that is found when a proof of one position is offered for another.
#[track_caller]
fn misused(argument: Argument, [own, other]: [(&Graph, [u32; 2]); 2]) -> &'static str {
    let (budget, start) = (Budget::new(None), |[bob, alice]: [u32; 2]| Position::start(bob, alice));
    let mut arguments = Arguments::new(own.0, Limits::default(), &budget);
    let proof = arguments.apply(argument, start(own.1)).unwrap().unwrap();
    match Checker::new(other.0, &budget).check(start(other.1), &proof) {
        Err(VerifyError::Proof { fault, .. }) => fault,
        result => panic!("{result:?}"),
    }
}

#[test]
fn a_trail_must_be_in_step_with_a_bob_who_has_no_choice() {
    let (coprime, equal) = (linked(&[5, 4]), linked(&[5, 5]));
    assert_eq!(
        misused(Argument::Trail, [(&coprime, [2, 5]), (&equal, [2, 5])]),
        "Alice is out of step"
    );
    let chord =
        Graph::from_edges(9, coprime.edges().map(|(from, to)| (from.0, to.0)).chain([(3, 1)]))
            .unwrap();
    assert_eq!(
        misused(Argument::Trail, [(&coprime, [2, 5]), (&chord, [2, 5])]),
        "Bob has a choice of cycles"
    );
    let chain = linked(&[5, 4, 3]);
    let damage = change!(Proof::Trail(way) => way.truncate(1));
    assert_eq!(
        fault(&chain, Argument::Trail, [6, 9], damage),
        "Bob need not come to the end of Alice's way"
    );
}

#[test]
fn damaged_phases_are_refused() {
    let graph = linked(&[5, 5]);
    let damaged = |damage: fn(&mut Proof)| fault(&graph, Argument::Phases, [2, 5], damage);
    assert_eq!(
        damaged(change!(Proof::Phases { way, .. } => way.pop())),
        "Bob's way closes no cycle"
    );
    assert_eq!(
        damaged(change!(Proof::Phases { arrivals, .. } => arrivals.pop())),
        "a walk of Alice's is left out"
    );
    let always = change!(Proof::Phases { arrivals, .. } => {
        arrivals.iter_mut().for_each(|own| (own.modulus, own.residue) = (1, 0))
    });
    assert_eq!(damaged(always), "Alice can be in step");
}

#[test]
fn damaged_twins_are_refused() {
    let graph = Graph::from_edges(8, (0..16).map(|edge| (edge / 2, edge % 8))).unwrap();
    let damaged = |damage: fn(&mut Proof)| fault(&graph, Argument::Twins, [1, 6], damage);
    assert_eq!(
        damaged(change!(Proof::Twins(twins) => own(twins).steps.reverse())),
        "two vertices are merged that are no twins"
    );
    assert_eq!(
        damaged(change!(Proof::Twins(twins) => own(twins).steps.pop())),
        "Alice is on no twin of Bob's vertex"
    );
}

#[test]
fn a_row_with_one_wrong_position_is_refused() {
    let (graph, budget) = (ring_with_a_tail(9), Budget::new(None));
    let haven = Arguments::new(&graph, Limits::default(), &budget).bare_haven().unwrap().unwrap();
    let table = solve(&graph, &Options::new()).unwrap();
    let row = || {
        [Player::Bob, Player::Alice].map(|turn| {
            let is_lost = |alice| table.winner(Position::new(11, alice, turn)) == Ok(Player::Alice);
            VertexSet::from_fn(12, &budget, is_lost).unwrap()
        })
    };
    let derive =
        |mut steps| Checker::new(&graph, &budget).row(&haven, 11.into(), &mut steps).unwrap();
    let check = |row| super::same_row(11.into(), &row, &derive(1000).unwrap());
    assert!(check(row()).is_ok() && derive(3).is_none());
    for (alice, turn) in (0..12).flat_map(|alice| [(alice, Player::Bob), (alice, Player::Alice)]) {
        let (mut wrong, position) = (row(), Position::new(11, alice, turn));
        let was_lost = wrong[turn as usize].remove(alice) || !wrong[turn as usize].insert(alice);
        let expected = if was_lost { VerifyError::Missing } else { VerifyError::Unfounded };
        assert_eq!(check(wrong), Err(expected(position)));
    }
}

fn fault_of(checked: Result<(), VerifyError>) -> Option<&'static str> {
    checked.err().map(|error| match error {
        VerifyError::Proof { fault, .. } => fault,
        error => panic!("{error}"),
    })
}

#[test]
fn a_race_to_an_exit_is_refused_if_she_is_one_ply_sooner() {
    let (graph, budget) = (undirected(5, &[(0, 1), (1, 2), (2, 3), (3, 4)]), Budget::new(None));
    let (checker, rules) = (Checker::new(&graph, &budget), Rules::new().exit(2));
    let fault = |turn, way: &[u32]| {
        fault_of(checker.check_exit(&graph, &rules, Position::new(0, 4, turn).view(), way))
    };
    assert_eq!(fault(Player::Bob, &[0, 1, 2]), None);
    assert_eq!(fault(Player::Alice, &[0, 1, 2]), Some("Alice can be there in time"));
    assert_eq!(fault(Player::Bob, &[0, 2]), Some("the way takes no edge"));
    assert_eq!(fault(Player::Bob, &[0, 1]), Some("the way ends on no exit"));
    assert_eq!(fault(Player::Bob, &[1, 2]), Some("the way begins elsewhere"));
}

#[test]
fn a_capture_does_not_carry_over_to_rules_that_help_bob() {
    let graph = Graph::from_edges(4, [(0, 1), (2, 1), (1, 1)]).unwrap();
    let without_her_move = Graph::from_edges(4, [(0, 1), (1, 1)]).unwrap();
    let (budget, single) = (Budget::new(None), Position::start(0, 2));
    let fault = |her_moves: &Graph, rules: Rules, team: &[u32]| {
        let start = rules.start(0, team.iter().copied());
        let (mut checker, proof) = (Checker::new(&graph, &budget), (single, &Proof::Cornered));
        fault_of(checker.check_carried_over(her_moves, &rules, start.view(), proof))
    };
    let two = Rules::new().tokens(2);
    assert_eq!(fault(&graph, two.clone(), &[2, 2]), None);
    assert_eq!(fault(&graph, two.clone(), &[2, 3]), Some("another token gets stuck"));
    assert_eq!(fault(&graph, two, &[1, 1]), Some("the proof is for another start"));
    assert_eq!(fault(&graph, Rules::new().exit(1), &[2]), Some("the rules help the other player"));
    assert_eq!(
        fault(&without_her_move, Rules::new(), &[2]),
        Some("her moves differ in the loser's favour")
    );
}
