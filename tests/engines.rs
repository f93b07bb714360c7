//! The three engines against each other and against the rules.

mod support;

use std::ops::ControlFlow;

use pursuit::generate::Family;
use pursuit::trial::difference;
use pursuit::{Control, Engine, Error, Game, Graph, Options, Player, Position, Rules, solve};
use rayon::prelude::*;
use support::{Minimax, graphs, positions};

fn assert_follows_the_rules(graph: &Graph, engines: &[Engine]) {
    let rules = Minimax::new(graph);
    for &engine in engines {
        let solution = solve(graph, &Options::new().engine(engine)).unwrap();
        let mut counts = [0; 2];
        for position in positions(graph) {
            let is_lost = rules.plies(position).is_some();
            assert_eq!(
                solution.winner(position) == Ok(Player::Alice),
                is_lost,
                "{engine}: {position} in {graph:?}"
            );
            counts[position.turn as usize] += u64::from(is_lost);
        }
        assert_eq!(
            [Player::Bob, Player::Alice].map(|turn| solution.lost_count(turn)),
            counts,
            "{engine}"
        );
    }
}

#[test]
fn every_position_of_every_digraph_up_to_four_vertices() {
    for n in 0..=4 {
        (0..1u32 << (n * n)).into_par_iter().for_each(|mask| {
            let edges = (0..n * n).filter(|bit| mask >> bit & 1 != 0).map(|bit| (bit / n, bit % n));
            assert_follows_the_rules(&Graph::from_edges(n as usize, edges).unwrap(), Engine::ALL);
        });
    }
}

#[test]
fn sizes_around_a_word() {
    [63, 64, 65, 127, 128, 129].into_par_iter().for_each(|n| {
        for family in [Family::Random, Family::Dag, Family::Dense, Family::King, Family::Tree] {
            for allow_pass in [false, true] {
                graphs(family, n, allow_pass, 1)
                    .for_each(|graph| assert_follows_the_rules(&graph, Engine::ALL));
            }
        }
    });
}

#[test]
fn sizes_around_the_end_of_the_small_table() {
    [257, 512, 513, 1024, 1025].into_par_iter().for_each(|n| {
        for (family, allow_pass) in
            [(Family::Random, false), (Family::Rmat, false), (Family::Tree, true)]
        {
            let engines = [Engine::Sweep, Engine::Queue];
            graphs(family, n, allow_pass, 1)
                .for_each(|graph| assert_follows_the_rules(&graph, &engines));
        }
    });
}

/// Large enough for each form of the table and several threads under the shipped thresholds.
#[test]
fn the_result_does_not_depend_on_the_threads() {
    for (family, allow_pass) in
        [(Family::Random, false), (Family::Dag, false), (Family::Grid, true), (Family::Rmat, false)]
    {
        let graph = graphs(family, 9000, allow_pass, 1).next().unwrap();
        let counts = [1, 2, 5].map(|threads| {
            let options = Options::new().threads(threads);
            let game = Game::new(&graph, &Rules::new(), &options).unwrap();
            let solution = game.verdicts().unwrap();
            if threads == 5 && family != Family::Rmat {
                assert_eq!(game.check_counts(&game.counts().unwrap()).err(), None, "{family}");
            }
            (
                solution.lost_count(Player::Alice),
                solution.lost_count(Player::Bob),
                graph
                    .vertices()
                    .map(|bob| solution.winner(Position::start(bob, 7)))
                    .collect::<Vec<_>>(),
            )
        });
        assert!(counts[0] == counts[1] && counts[1] == counts[2], "{family}");
    }
}

/// Levels would take minutes on these, or gigabytes.
#[test]
fn thin_games_are_solved_at_once() {
    let counts = |n: u32, edges: Vec<(u32, u32)>| {
        let options = Options::new().memory_limit(200 << 20);
        let table = solve(&Graph::from_edges(n as usize, edges).unwrap(), &options).unwrap();
        [Player::Bob, Player::Alice].map(|turn| table.lost_count(turn))
    };
    // An edge to every later vertex, and a loop on the last.
    let closure = (0..2500).flat_map(|from| (2499.min(from + 1)..2500).map(move |to| (from, to)));
    assert_eq!(counts(2500, closure.collect()), [2500 * 2500; 2]);
    // With passing, Bob loses on a one-way path unless he is behind her and can stay there.
    let n = 100_000;
    let path = (0..n).flat_map(|from| [(from, from), (from, (from + 1).min(n - 1))]);
    assert_eq!(counts(n, path.collect()), [100_000 * 100_001 / 2; 2]);
}

#[test]
fn a_difference_names_its_position() {
    let graphs = [(2, vec![(0, 1)]), (2, vec![(0, 1), (1, 1)]), (3, vec![])]
        .map(|(n, edges)| Graph::from_edges(n, edges).unwrap());
    let [stuck, looped, larger] =
        graphs.each_ref().map(|graph| solve(graph, &Options::new()).unwrap());
    assert_eq!(difference(&stuck, &stuck), None);
    assert_eq!(
        difference(&stuck, &looped).unwrap(),
        "Bob on 0, Alice on 1, Alice to move (vertices from 0)"
    );
    assert!(difference(&stuck, &larger).is_some());
}

#[test]
fn a_repeated_edge_is_one_edge() {
    // Counted twice in Bob's degree, his only move would never run out.
    let graph = Graph::from_edges(3, [(0, 1), (0, 1), (1, 1), (2, 1)]).unwrap();
    assert_eq!(graph.edge_count(), 3);
    for &engine in Engine::ALL {
        let solution = solve(&graph, &Options::new().engine(engine)).unwrap();
        assert_eq!(solution.winner(Position::start(0, 2)), Ok(Player::Alice));
    }
}

#[test]
fn vertices_off_the_graph_are_errors() {
    let missing = Error::NoSuchVertex { vertex: 2, vertices: 2 };
    assert_eq!(Graph::from_edges(2, [(0, 2)]), Err(missing.clone()));
    let graph = Graph::from_edges(2, []).unwrap();
    assert_eq!(solve(&graph, &Options::new()).unwrap().winner(Position::start(0, 2)), Err(missing));
    assert!(matches!(Graph::from_edges(usize::MAX, []), Err(Error::TooLarge { .. })));
}

#[test]
fn every_limit_gives_the_right_answer_or_an_error() {
    let graph = graphs(Family::Tree, 1100, true, 1).next().unwrap();
    for engine in [Engine::Sweep, Engine::Queue] {
        let (mut refused, mut solved) = (0, 0);
        for limit in (8..26).map(|power| 1 << power) {
            match solve(&graph, &Options::new().engine(engine).memory_limit(limit)) {
                Ok(solution) => {
                    assert!(
                        solution.peak_memory() <= limit
                            && solution.lost_count(Player::Bob) == 1100 * 1100
                    );
                    solved += 1;
                }
                Err(Error::OutOfMemory { needed, .. }) if needed > limit => refused += 1,
                Err(error) => panic!("{error}"),
            }
        }
        assert!(refused > 0 && solved > 0, "{engine}");
    }
}

#[test]
fn the_callback_can_cancel_every_engine() {
    let graph = graphs(Family::King, 2500, true, 1).next().unwrap();
    for &engine in Engine::ALL {
        let options = Options::new()
            .engine(engine)
            .control(&Control::new().progress(|_| ControlFlow::Break(())));
        assert_eq!(solve(&graph, &options).err(), Some(Error::Cancelled));
    }
}
