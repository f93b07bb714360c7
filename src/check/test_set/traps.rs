//! Graphs that are built to break one kind of solution, before their labels are shuffled.
//!
//! Where a function takes a `winner`, that player wins by construction.

use std::ops::Range;

use crate::error::Result;
use crate::generate::{Family, Recipe, Rng, TestCase};
use crate::graph::Edge;
use crate::memory::Budget;
use crate::{Player, Position};

/// The least games in which one rule decides: a name, a purpose and the edges. Bob is on 0 and
/// Alice on 1.
pub(super) const CORNERS: [(&str, &str, &[Edge]); 8] = [
    ("bob-stuck", "Bob has no move", &[[1, 0]]),
    ("alice-stuck", "Bob has one move, and Alice has none", &[[0, 2]]),
    ("both-stuck", "neither can move, and Bob must go first", &[[2, 0]]),
    ("onto-alice", "Bob's only move is onto Alice, who is stuck", &[[0, 1]]),
    ("no-swap", "the tokens cannot pass each other on an edge", &[[0, 1], [1, 0]]),
    ("bob-first", "Bob moves first, and so keeps his lead", &[[0, 2], [2, 1], [1, 0]]),
    ("endless", "play never ends, which is a win for Bob", &[[0, 2], [2, 0], [1, 3], [3, 1]]),
    ("one-way", "Alice cannot take an edge backwards", &[[0, 2], [2, 1]]),
];

/// The most vertices of a graph with the longest game. Its 8 million plies are solved one by one.
pub(super) const LONGEST_CLOCK: u32 = 4000;

/// A case on as many vertices as its edges and starts name.
pub(super) fn case(edges: impl IntoIterator<Item = Edge>, bob: u32, alice: u32) -> TestCase {
    let edges: Vec<_> = edges.into_iter().collect();
    let last = edges.as_flattened().iter().fold(bob.max(alice), |last, &end| last.max(end));
    TestCase { vertices: last + 1, edges, start: Position::start(bob, alice), is_fallback: false }
}

fn corridor(vertices: Range<u32>) -> impl Iterator<Item = Edge> {
    (vertices.start + 1..vertices.end).map(|to| [to - 1, to])
}

fn ring(vertices: Range<u32>) -> impl Iterator<Item = Edge> {
    corridor(vertices.clone()).chain([[vertices.end - 1, vertices.start]])
}

/// Two corridors, in which the loser runs out one ply before the winner would.
pub(super) fn race(vertices: u32, winner: Player) -> TestCase {
    let alices = (vertices - 1) / 2;
    let bobs = alices + u32::from(winner == Player::Bob);
    case(corridor(0..bobs).chain(corridor(bobs..bobs + alices)), 0, bobs)
}

/// A [`race`] in which Bob can also step onto Alice at once. That would leave him right behind her,
/// and so win the race, if it did not lose.
pub(super) fn race_with_a_lure(vertices: u32, winner: Player) -> TestCase {
    let mut race = race(vertices, winner);
    race.edges.push([race.start.bob.0, race.start.alice.0]);
    race
}

/// Two corridors that lead to the same vertex of a ring. Bob is safe if he gets there a move earlier.
pub(super) fn race_to_a_ring(vertices: u32, winner: Player) -> TestCase {
    let length = (vertices - 4) / 2;
    let bobs = 3..3 + length;
    let alices = bobs.end..bobs.end + length + u32::from(winner == Player::Bob);
    let way_in = |way: Range<u32>| corridor(way.clone()).chain([[way.end - 1, 0]]);
    let (bob, alice) = (bobs.start, alices.start);
    case(ring(0..3).chain(way_in(bobs)).chain(way_in(alices)), bob, alice)
}

/// Bob is on a ring of s vertices, and Alice on one of s + 1. If she wins, an edge leads from her
/// ring to his, and she goes round until she can take it in step with him: 2s² - 1 plies in all.
/// If he wins, that edge leads the other way.
pub(super) fn clock(vertices: u32, winner: Player) -> TestCase {
    let short = (vertices - 1) / 2;
    let bridge = if winner == Player::Alice { [short, 0] } else { [0, short] };
    case(ring(0..short).chain(ring(short..2 * short + 1)).chain([bridge]), 0, short + 1)
}

/// If Bob wins, two rings of coprime lengths, on which no position repeats for n²/2 plies. If Alice
/// does, she drives him down an undirected path.
pub(super) fn long_walk(vertices: u32, winner: Player) -> TestCase {
    let short = (vertices - 1) / 2;
    match winner {
        Player::Bob => case(ring(0..short).chain(ring(short..2 * short + 1)), 0, short),
        Player::Alice => {
            case(corridor(0..vertices).flat_map(|[from, to]| [[from, to], [to, from]]), 2, 0)
        }
    }
}

/// Bob has `degree` moves into dead ends, while Alice waits on a ring. If he wins, the first of them
/// leads back. It takes `degree + 3` vertices.
pub(super) fn dead_ends(degree: u32, winner: Player) -> TestCase {
    let way_back = (winner == Player::Bob).then_some([3, 0]);
    case((3..degree + 3).map(|to| [0, to]).chain(ring(1..3)).chain(way_back), 0, 1)
}

/// As `dead_ends`, but no vertex is a sink: Alice guards all of Bob's moves, or all but one.
pub(super) fn guarded(degree: u32, winner: Player) -> TestCase {
    // The guarded exits lead to her start. Exit 3 is on a ring that only his start leads to.
    let others = (4..degree + 3).flat_map(|exit| [[0, exit], [1, exit], [exit, 1]]);
    let last_guard = (winner == Player::Alice).then_some([1, 3]);
    case(others.chain([[0, 3]]).chain(ring(2..4)).chain(last_guard), 0, 1)
}

/// All edges but those from each vertex to the next. Only the vertex after Alice's is safe, so Bob
/// has exactly one good move in every round, unless he starts there.
pub(super) fn one_escape(vertices: u32, winner: Player) -> TestCase {
    let moves = |from| (2..vertices).map(move |step| [from, (from + step) % vertices]);
    case((0..vertices).flat_map(moves), if winner == Player::Bob { 2 } else { 1 }, 0)
}

/// The most vertices on which [`one_escape`] has no more than this many edges.
pub(super) fn clique_size(edges: u64) -> u32 {
    (edges + 1).isqrt() as u32 + 1
}

/// A random graph around a hub that is joined both ways to all, so that every position is lost. That
/// is the most steps for a search backwards. With all legal edges it is the complete graph.
/// Alice is on the hub, so that our own answer needs no table.
pub(super) fn all_lost(
    vertices: u32,
    edges: u64,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<TestCase> {
    let others = u64::from(vertices - 1).min(edges / 2).max(1);
    let mut recipe = Recipe::new(Family::Random, others as u32);
    recipe.edges = Some(edges.saturating_sub(2 * others).min(others * (others - 1)));
    let rest = if others > 1 { TestCase::draw(&recipe, rng, budget)?.edges } else { Vec::new() };
    let hub = others as u32;
    let spokes = (0..hub).flat_map(|other| [[hub, other], [other, hub]]);
    Ok(TestCase { vertices, ..case(rest.into_iter().chain(spokes), 0, hub) })
}

/// A path on which each vertex is also joined to the next few. Every position is lost, as around a hub, but
/// in a long game, so that a search jumps about in its table. Bob starts cornered.
pub(super) fn band(vertices: u32, edges: u64) -> TestCase {
    let steps = (1..vertices).flat_map(|step| (step..vertices).map(move |far| [far - step, far]));
    let both_ways = steps.flat_map(|[near, far]| [[far, near], [near, far]]);
    TestCase { vertices, ..case(both_ways.take(edges as usize), 0, 1) }
}

/// Random edges that all lead down to a triangle, in which Alice waits. Every position is lost, and the
/// edges into a vertex follow no pattern. Bob starts cornered. At most a quarter of all pairs may be `edges`.
pub(super) fn funnel(vertices: u32, edges: u64, rng: &mut Rng) -> TestCase {
    let triangle = ring(0..3).flat_map(|[from, to]| [[from, to], [to, from]]);
    let mut all: Vec<_> =
        triangle.chain((3..vertices).map(|from| [from, rng.below(from)])).collect();
    while let missing @ 1.. = edges.saturating_sub(all.len() as u64) {
        let sources: Vec<_> = (0..missing).map(|_| 3 + rng.below(vertices - 3)).collect();
        all.extend(sources.into_iter().map(|from| [from, rng.below(from)]));
        all.sort_unstable();
        all.dedup();
    }
    case(all, 0, 1)
}

/// Replaces Alice's moves by Bob's, so that she wins at once. The case gets no more edges.
pub(super) fn corner_bob(case: &mut TestCase) {
    let (bob, alice, count) = (case.start.bob.0, case.start.alice.0, case.edges.len());
    case.edges.retain(|&[from, _]| from != alice);
    let his = case.edges.iter().filter(|&&[from, to]| from == bob && to != alice);
    let hers: Vec<_> = his.map(|&[_, to]| [alice, to]).collect();
    // Hers go first, so that only other edges are dropped.
    case.edges.splice(..0, hers);
    case.edges.truncate(count);
}

/// The same game under other labels, with all edges but the first in another order.
pub(super) fn shuffled_but_for_the_first_edge(mut case: TestCase, rng: &mut Rng) -> TestCase {
    let mut labels: Vec<_> = (0..case.vertices).collect();
    rng.shuffle(&mut labels);
    rng.shuffle(&mut case.edges[1..]);
    case.edges.as_flattened_mut().iter_mut().for_each(|end| *end = labels[*end as usize]);
    let start = Position::start(labels[case.start.bob.index()], labels[case.start.alice.index()]);
    TestCase { start, ..case }
}

/// Both graphs side by side, with the start of the first, and an edge from Alice's start to the second.
pub(super) fn joined(mut first: TestCase, second: &TestCase) -> TestCase {
    let shift = first.vertices;
    first.edges.extend(second.edges.iter().map(|edge| edge.map(|end| end + shift)));
    first.edges.push([first.start.alice.0, shift]);
    TestCase { vertices: shift + second.vertices, ..first }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Engine, Game, Options, Rules, solve};

    #[test]
    fn a_clock_starts_at_its_longest_loss() {
        for short in 3..20 {
            let case = clock(2 * short + 1, Player::Alice);
            let graph = case.graph().unwrap();
            let game = Game::new(&graph, &Rules::new(), &Options::new()).unwrap();
            let plies = |start| game.value(&start).unwrap().plies;
            assert_eq!(plies(case.start), Some(2 * u64::from(short * short) - 1));
            assert_eq!(plies(case.start), plies(game.deepest_start().unwrap().unwrap()));
        }
    }

    #[test]
    fn the_slowest_graphs_have_every_position_lost() {
        for (vertices, edges) in (8..40).map(|vertices| (vertices, u64::from(vertices).pow(2) / 4))
        {
            for case in [band(vertices, edges & !1), funnel(vertices, edges, &mut Rng::new(1))] {
                let graph = case.graph().unwrap();
                let lost = solve(&graph, &Options::new()).unwrap().lost_count(Player::Bob);
                assert_eq!(
                    (lost, graph.edge_count() as u64 / 2),
                    (u64::from(vertices).pow(2), edges / 2)
                );
            }
        }
    }

    #[test]
    fn each_trap_has_the_winner_that_it_was_built_for() {
        let traps = [
            race,
            race_with_a_lure,
            race_to_a_ring,
            clock,
            long_walk,
            dead_ends,
            guarded,
            one_escape,
        ];
        for (size, winner) in (6..30).flat_map(|size| [(size, Player::Bob), (size, Player::Alice)])
        {
            for (index, case) in traps.iter().map(|trap| trap(size, winner)).enumerate() {
                let graph = case.graph().unwrap();
                let solution = solve(&graph, &Options::new().engine(Engine::Matrix)).unwrap();
                assert_eq!(solution.winner(case.start), Ok(winner), "trap {index}, size {size}");
            }
        }
    }
}
