//! Criterion benchmarks of the questions that a `Game` answers, and of cop numbers.
//!
//! Every iteration begins a new game, since a game keeps what it has worked out. Each compares its
//! answer with one from the plain search, from the verifier, or from the literature.

mod support;

use criterion::{Criterion, criterion_group, criterion_main};
use pursuit::generate::Family;
use pursuit::{
    CopQuery, Counts, Game, Graph, Options, Player, Position, Rules, SmallGraph, Vertex, cops,
    cops_of_small,
};
use support::shapes::{self, Random};
use support::{generated, lost_counts, oracle, settings};

/// The plain search takes under a second for most graphs of this size.
const ORACLE_VERTICES: u32 = 4096;

/// The table of all positions of this size would take over a gigabyte.
const LARGE_VERTICES: u32 = 100_000;

fn new_game(graph: &Graph, rules: &Rules) -> Game {
    Game::new(graph, rules, &Options::new()).unwrap()
}

/// Four random starts from which both players can move.
fn starts(graph: &Graph) -> [Position; 4] {
    let movers: Vec<_> = graph.vertices().filter(|&v| !graph.successors(v).is_empty()).collect();
    let mut random = Random::new();
    let mut mover = || movers[random.below(movers.len() as u32) as usize];
    std::array::from_fn(|_| Position::start(mover(), mover()))
}

fn lost(counts: Counts) -> [u64; 2] {
    [counts.lost_bob_to_move, counts.lost_alice_to_move]
}

/// Benchmarks `answer` under `name`. The right answer is worked out only if the benchmark is
/// selected, since that can take much longer than the benchmark itself.
fn bench<T: PartialEq + std::fmt::Debug>(
    criterion: &mut Criterion,
    name: &str,
    right_answer: impl Fn() -> T,
    answer: impl Fn() -> T,
) {
    let expected = std::cell::LazyCell::new(right_answer);
    criterion.bench_function(name, |bencher| {
        let expected = &*expected;
        bencher.iter(|| assert_eq!(&answer(), expected));
    });
}

fn one_start(criterion: &mut Criterion) {
    let rules = Rules::new();
    for (name, graph) in shapes::all(ORACLE_VERTICES) {
        let starts = starts(&graph);
        let right_winners = || {
            let table = oracle(&graph);
            starts.map(|start| table.winner(start).unwrap())
        };
        let winners =
            || starts.map(|start| new_game(&graph, &rules).outcome(&start).unwrap().winner);
        bench(criterion, &format!("start/{name}"), right_winners, winners);
    }
    use Family::*;
    for family in [Random, Dag, Rmat, King, Grid, Tree, Cycle, Clock] {
        let graph = generated(family, LARGE_VERTICES);
        let starts = starts(&graph);
        let outcome = |game: &Game, start| game.outcome(&start).unwrap().outcome;
        let verified_outcomes = || {
            let game = new_game(&graph, &rules);
            starts.map(|start| {
                let found = outcome(&game, start);
                game.check_outcome(&start, found).unwrap();
                found
            })
        };
        let outcomes = || starts.map(|start| outcome(&new_game(&graph, &rules), start));
        bench(criterion, &format!("start/large-{family}"), verified_outcomes, outcomes);
    }
}

/// Benchmarks the counts of a game that is too large for the plain search, or has other rules.
fn bench_verified_counts(criterion: &mut Criterion, name: &str, graph: &Graph, rules: &Rules) {
    let verified_counts = || {
        let game = new_game(graph, rules);
        let counts = game.counts().unwrap();
        game.check_counts(&counts).unwrap();
        lost(counts)
    };
    bench(criterion, name, verified_counts, || lost(new_game(graph, rules).counts().unwrap()));
}

fn counts(criterion: &mut Criterion) {
    let rules = Rules::new();
    for (name, graph) in shapes::all(ORACLE_VERTICES) {
        let counts = || lost(new_game(&graph, &rules).counts().unwrap());
        bench(criterion, &format!("counts/{name}"), || lost_counts(&oracle(&graph)), counts);
    }
    for family in [Family::Random, Family::Dag, Family::Rmat, Family::King] {
        let graph = generated(family, LARGE_VERTICES);
        bench_verified_counts(criterion, &format!("counts/large-{family}"), &graph, &rules);
    }
}

/// Times the table of all lengths, and compares the lengths of a few starts.
fn lengths(criterion: &mut Criterion) {
    // The verifier tries every move of every position, which takes up to a second at this size.
    for (name, graph) in shapes::all(1024) {
        let starts = starts(&graph);
        let solve = || {
            let game = new_game(&graph, &Rules::new());
            game.strategy().unwrap();
            (starts.map(|start| game.value(&start).unwrap()), game)
        };
        let verified_values = || {
            let (values, game) = solve();
            for (start, value) in starts.iter().zip(values) {
                game.check_value(start, value).unwrap();
            }
            values
        };
        bench(criterion, &format!("lengths/{name}"), verified_values, || solve().0);
    }
}

/// The rules that the engine for teams plays.
fn teams(criterion: &mut Criterion) {
    let passing = Rules::new().may_pass(Player::Bob).may_pass(Player::Alice);
    // The verifier tries every joint move of her tokens, so teams get only graphs of low degree.
    let games = [
        ("exit", 256, usize::MAX, Rules::new().exit(Vertex(0)).hole(Vertex(0))),
        ("two-tokens", 128, 4, passing.clone().tokens(2)),
        ("three-tokens", 36, 4, passing.tokens(3)),
    ];
    for (game, vertices, max_degree, rules) in games {
        for (name, graph) in shapes::all(vertices) {
            let is_sparse = graph.vertices().all(|v| graph.successors(v).len() <= max_degree);
            if is_sparse && !graph.has_all_loops() {
                bench_verified_counts(criterion, &format!("teams/{game}/{name}"), &graph, &rules);
            }
        }
    }
}

/// A square grid, whose sides are joined if it is a torus.
fn grid(side: u32, is_torus: bool) -> Graph {
    let cell = |x, y| y % side * side + x % side;
    let steps = if is_torus { side } else { side - 1 };
    let places = (0..side).flat_map(|across| (0..steps).map(move |along| (across, along)));
    let edges = places.flat_map(|(across, along)| {
        [
            (cell(along, across), cell(along + 1, across)),
            (cell(across, along), cell(across, along + 1)),
        ]
    });
    Graph::from_edges((side * side) as usize, edges).unwrap()
}

fn hypercube(dimensions: u32) -> Graph {
    let edges =
        (0..1u32 << dimensions).flat_map(|v| (0..dimensions).map(move |bit| (v, v ^ 1 << bit)));
    Graph::from_edges(1 << dimensions, edges).unwrap()
}

fn cop_numbers(criterion: &mut Criterion) {
    let mut query = CopQuery::default();
    query.capture_time = true;
    // A tree needs one cop, a grid two, a torus three, and the cube of d dimensions ⌈(d + 1) / 2⌉.
    let graphs = [
        ("tree", generated(Family::Tree, 2000), 1),
        ("grid", grid(16, false), 2),
        ("torus", grid(8, true), 3),
        ("hypercube", hypercube(6), 4),
    ];
    for (name, graph, known) in graphs {
        let cop_number = || cops(&graph, &query, &Options::new()).unwrap().cop_number();
        bench(criterion, &format!("cops/{name}"), || Some(known), cop_number);
    }
}

/// A census has many tiny graphs, for which there is a separate fast path.
fn census(criterion: &mut Criterion) {
    const VERTICES: u32 = 10;
    let mut random = Random::new();
    let mut draw = || {
        let pairs = (0..VERTICES).flat_map(|from| (0..from).map(move |to| (from, to)));
        pairs.filter(|_| random.below(5) < 2).collect::<Vec<_>>()
    };
    let edge_lists: Vec<_> = (0..2000).map(|_| draw()).collect();
    let graphs: Vec<_> = edge_lists
        .iter()
        .map(|edges| SmallGraph::from_edges(VERTICES as usize, edges.iter().copied()).unwrap())
        .collect();
    let options = Options::new();
    let cop_numbers = |query: CopQuery| -> Vec<_> {
        let answers = graphs.iter().map(|graph| cops_of_small(graph, &query, &options).unwrap());
        answers.map(|answer| answer.cop_number()).collect()
    };
    // A query for evidence does not take the fast path.
    let mut with_evidence = CopQuery::default();
    with_evidence.evidence = true;
    let by_fast_path = || cop_numbers(CopQuery::default());
    bench(criterion, "cops/census", || cop_numbers(with_evidence), by_fast_path);
}

criterion_group! {
    name = benches;
    config = settings();
    targets = one_start, counts, lengths, teams, cop_numbers, census
}
criterion_main!(benches);
