//! `Game` on single positions under the shipped limits, against the table.

#[allow(dead_code, reason = "these graphs are too large for the minimax")]
mod support;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use pursuit::format::{Cause, ReadOptions, Reader};
use pursuit::generate::Family;
use pursuit::{
    Control, CopQuery, Engine, Error, Game, Graph, Method, Options, Outcome, Player, Position,
    Rules, Vertex, cops, solve, winner,
};
use rayon::prelude::*;
use support::graphs;

fn contest(graph: &Graph) -> Game {
    Game::new(graph, &Rules::new(), &Options::new()).unwrap()
}

#[test]
fn verdicts_are_those_of_the_table() {
    use Family::*;
    let kinds = [Random, Dag, Rmat, King, Grid, Tree, Cycle, CopWin, Clock]
        .map(|family| [(family, false), (family, true)]);
    let methods = kinds.as_flattened().par_iter().flat_map_iter(|&(family, allow_pass)| {
        let (graph, options) =
            (graphs(family, 2200, allow_pass, 1).next().unwrap(), Options::new());
        let table = solve(&graph, &options).unwrap();
        let (game, mut methods) = (contest(&graph), BTreeSet::new());
        for index in 0..60 {
            let position = Position::new(
                index * 36,
                index * index % 2200,
                [Player::Bob, Player::Alice][index as usize % 2],
            );
            let Some(verdict) = game.outcome_without_search(position).unwrap() else { continue };
            assert_eq!(Ok(verdict.winner), table.winner(position), "{family}: {position}");
            assert_eq!(game.check_outcome(&position, verdict.outcome), Ok(()));
            assert!(game.check_outcome(&position, verdict.winner.other().into()).is_err());
            methods.insert(verdict.method);
        }
        let start = Position::start(1, 2);
        let verdict = winner(&graph, start, &options).unwrap();
        assert_eq!(Ok(verdict.winner), table.winner(start), "{family}");
        methods.into_iter().chain([verdict.method])
    });
    let expected = [
        Method::Cut,
        Method::Heights,
        Method::Folds,
        Method::Colours,
        Method::Haven,
        Method::Sweep,
    ];
    assert!(methods.collect::<BTreeSet<_>>().is_superset(&expected.into()));
}

#[test]
fn values_and_moves_of_a_large_graph_are_those_of_the_strategy() {
    [Family::Random, Family::Tree, Family::Dag].par_iter().for_each(|&family| {
        let graph = graphs(family, 2200, false, 1).next().unwrap();
        let (game, strategy) = (contest(&graph), contest(&graph).strategy().unwrap());
        for index in 0..6 {
            let start = Position::new(
                index * 361,
                index * index,
                [Player::Bob, Player::Alice][index as usize % 2],
            );
            let expected = strategy.probe(start).unwrap();
            assert_eq!(game.value(&start).unwrap().plies, expected.plies);
            let after = |to| strategy.probe(start.after(to)).unwrap().plies;
            let best = game.best_move(&start, &[]).unwrap();
            assert_eq!(best.map(|ends| after(ends[0])), expected.best_move.map(after));
        }
    });
}

#[test]
fn equal_games_get_equal_answers_by_the_same_method() {
    let [bare, looped] =
        [false, true].map(|pass| graphs(Family::Path, 30_000, pass, 1).next().unwrap());
    let loops = bare.edges().chain(bare.vertices().map(|vertex| (vertex, vertex)));
    let same = Graph::from_edges_within(30_000, loops, None).unwrap();
    let passing = Rules::new().may_pass(Player::Bob).may_pass(Player::Alice);
    let answers = |graph: &Graph, rules: &Rules| {
        let game = Game::new(graph, rules, &Options::new().memory_limit(32 << 20)).unwrap();
        (game.outcome(&Position::start(7, 20_000)).unwrap(), game.counts().unwrap())
    };
    assert_eq!(answers(&bare, &passing), answers(&same, &Rules::new()));
    for rules in [Rules::new().may_pass(Player::Alice), passing.tokens(1).endless(Outcome::Bob)] {
        assert_eq!(answers(&looped, &rules), answers(&looped, &Rules::new()));
    }
    let source = Graph::from_edges(3, [(0, 1), (1, 2), (2, 1)]).unwrap();
    let is_contest =
        |hole| Game::new(&source, &Rules::new().hole(hole), &Options::new()).unwrap().is_contest();
    assert_eq!([0, 1].map(is_contest), [true, false]);
}

#[test]
fn a_game_outlives_a_sweep_that_does_not_fit() {
    let graph = graphs(Family::Clock, 20_001, false, 1).next().unwrap();
    let game =
        Game::new(&graph, &Rules::new(), &Options::new().memory_limit(3 << 20).threads(3)).unwrap();
    assert!(matches!(game.counts(), Err(Error::OutOfMemory { .. })));
    assert_eq!(game.outcome(&Position::start(5, 5)).unwrap().winner, Player::Alice);
    assert!(matches!(game.outcome(&Position::start(0, 20_001)), Err(Error::NoSuchVertex { .. })));
}

#[test]
fn a_control_stops_its_own_calls_and_no_later_one() {
    let graph = Graph::from_edges(3000, (1..3000).map(|vertex| (vertex - 1, vertex))).unwrap();
    let (late, start) = (Control::new().deadline(Instant::now()), Position::start(0, 1));
    let cancelled = Control::new().cancel_on(&Arc::new(true.into()));
    for (control, error) in [(late, Error::TimedOut), (cancelled, Error::Cancelled)] {
        let options = Options::new().control(&control);
        let game = Game::new(&graph, &Rules::new(), &options).unwrap();
        let failures = [
            game.outcome(&start).err(),
            game.line(&start).err(),
            game.slice(Player::Bob, &[Vertex(0)]).err(),
            game.strategy().err(),
            solve(&graph, &options).err(),
            cops(&graph, &CopQuery::default(), &options).err().map(|error| error.cause),
        ];
        assert!(failures.iter().all(|failure| failure.as_ref() == Some(&error)), "{failures:?}");
        assert_eq!(game.with(&Control::new()).outcome(&start).unwrap().winner, Player::Alice);
        let read = Reader::new(&b"1 2\n"[..], ReadOptions::new().control(&control))
            .and_then(|mut cases| cases.next().unwrap());
        assert!(matches!(read.unwrap_err().cause, Cause::Limit(cause) if cause == error));
    }
}

#[test]
fn a_search_that_is_cancelled_halfway_can_be_run_again() {
    let game = contest(&graphs(Family::Clock, 1001, false, 1).next().unwrap());
    let flag = Arc::new(AtomicBool::new(false));
    let control = Control::new().cancel_on(&flag).progress(move |_| {
        flag.store(true, Relaxed);
        std::ops::ControlFlow::Continue(())
    });
    assert_eq!(game.with(&control).counts(), Err(Error::Cancelled));
    assert_eq!(game.check_counts(&game.counts().unwrap()), Ok(None));
}

#[test]
fn the_graph_builder_obeys_the_control_of_its_reader() {
    let text: String = (0..50_000).map(|vertex| format!("{vertex} {}\n", vertex / 2)).collect();
    let flag = Arc::new(AtomicBool::new(false));
    let options = ReadOptions::new().control(&Control::new().cancel_on(&flag));
    let case = Reader::new(text.as_bytes(), options).unwrap().next().unwrap().unwrap();
    flag.store(true, Relaxed);
    assert_eq!(case.build().err(), Some(Error::Cancelled));
}

/// The sweep's own tasks run on the pool that asks, so a lock around it would never be released.
#[test]
fn a_pool_may_ask_one_game_from_all_its_threads() {
    let graph = graphs(Family::King, 900, false, 1).next().unwrap();
    let (game, table) = (contest(&graph), solve(&graph, &Options::new()).unwrap());
    drop(graph);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(8).build().unwrap();
    let agrees = |bob| {
        game.outcome(&Position::start(bob, 7)).map(|own| own.winner)
            == table.winner(Position::start(bob, 7))
    };
    assert!(pool.install(|| (0..900).into_par_iter().all(agrees)));
}

#[test]
fn arguments_decide_every_start_of_long_directed_graphs() {
    let n = 4096;
    let on_all = |moves: &dyn Fn(u32) -> Vec<u32>| {
        Graph::from_edges(
            n as usize,
            (0..n).flat_map(|v| moves(v).into_iter().map(move |to| (v, to))),
        )
        .unwrap()
    };
    let rings = |v| {
        [v / 64 * 64 + (v + 1) % 64]
            .into_iter()
            .chain((v % 64 == 0 && v > 0).then(|| v - 64))
            .collect()
    };
    let clock = graphs(Family::Clock, n, false, 1).next().unwrap();
    for (graph, method) in [
        (on_all(&|v| vec![(v + 1).min(n - 1)]), Method::Trail),
        (on_all(&|v| vec![v, (v + 1).min(n - 1), (v + 7).min(n - 1)]), Method::Trail),
        (on_all(&rings), Method::Phases),
        (clock, Method::Phases),
        (on_all(&|v| vec![2 * v % n, (2 * v + 1) % n]), Method::Twins),
    ] {
        let (game, table) = (
            Game::new(&graph, &Rules::new(), &Options::new()).unwrap(),
            pursuit::solve(&graph, &Options::new()).unwrap(),
        );
        let mut is_used = false;
        for index in 0..300 {
            let start = Position::new(
                index * 997 % n,
                index * index * 31 % n,
                [Player::Bob, Player::Alice][index as usize % 2],
            );
            let verdict = game
                .outcome_without_search(start)
                .unwrap()
                .unwrap_or_else(|| panic!("{method}: {start}"));
            assert_eq!(
                (table.winner(start), game.check_outcome(&start, verdict.outcome)),
                (Ok(verdict.winner), Ok(()))
            );
            is_used |= verdict.method == method;
        }
        assert!(is_used, "{method}");
    }
}

#[test]
fn a_sparse_random_graph_gets_its_table_before_the_costly_arguments() {
    let graph = graphs(Family::Random, 2200, false, 1).next().unwrap();
    let oracle = solve(&graph, &Options::new().engine(Engine::Queue)).unwrap();
    let control = Control::new().attempts(|attempt| assert_ne!(attempt.method, Method::Trail));
    let (game, mut methods) = (contest(&graph).with(&control), BTreeSet::new());
    for index in 0..2200 {
        let start = Position::start(index, index * index % 2200);
        let verdict = game.outcome_without_search(start).unwrap().unwrap();
        assert_eq!(Ok(verdict.winner), oracle.winner(start), "{start}");
        assert_eq!(game.check_outcome(&start, verdict.outcome), Ok(()));
        methods.insert(verdict.method);
    }
    assert!(methods.contains(&Method::Sweep));
}
