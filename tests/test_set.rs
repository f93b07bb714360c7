//! Test sets: legal under any bounds, rightly answered, balanced, and as large as the bounds allow.

use std::io::Write;

use pursuit::check::{Bounds, Test, TestSet, validate};
use pursuit::generate::TestCase;
use pursuit::{Engine, Options, Player, solve};
use rayon::prelude::*;

fn set(max_vertices: u32, max_edges: Option<u64>, max_cases: u32) -> (Bounds, Vec<Test>) {
    let mut bounds = Bounds::default();
    (bounds.max_vertices, bounds.max_edges, bounds.max_cases) =
        (max_vertices, max_edges, max_cases);
    (
        bounds,
        TestSet::new(max_vertices.into(), &bounds, &Options::new()).map(Result::unwrap).collect(),
    )
}

fn largest(tests: &[Test]) -> &Test {
    tests.iter().find(|test| test.name == "largest").unwrap()
}

fn assert_legal(test: &Test, bounds: &Bounds) {
    let mut text = Vec::new();
    test.write_input(&mut text).unwrap();
    let checked = validate(&*text, bounds, &Options::new());
    assert!(checked.is_ok(), "{} within {bounds:?}: {checked:?}", test.name);
    assert!(bounds.admit(&test.cases), "{} within {bounds:?}", test.name);
}

#[test]
fn every_test_is_legal_and_rightly_answered_under_any_bounds() {
    (2..14).chain([40]).collect::<Vec<_>>().into_par_iter().for_each(|vertices| {
        for edges in [None, Some(1), Some(2), Some(3), Some(7), Some(45)] {
            for (bounds, tests) in [1, 2, 7].map(|cases| set(vertices, edges, cases)) {
                assert!(!tests.is_empty());
                for test in tests {
                    assert_legal(&test, &bounds);
                    for (case, &winner) in test.cases.iter().zip(&test.winners) {
                        let graph = case.graph().unwrap();
                        let solution = solve(&graph, &Options::new().engine(Engine::Matrix));
                        assert_eq!(solution.unwrap().winner(case.start()), Ok(winner));
                        assert!(case.edge_count() > 0);
                    }
                }
            }
        }
    });
}

#[test]
fn a_set_keeps_to_a_sum_of_vertices() {
    for (vertices, total) in [(100, 2), (100, 3), (100, 40), (30, 31), (30, 95), (12, 1000)] {
        let mut bounds = Bounds::default();
        (bounds.max_vertices, bounds.max_edges) = (vertices, Some(200));
        (bounds.max_total_vertices, bounds.needs_an_edge) = (Some(total), true);
        let tests: Vec<_> = TestSet::new(1, &bounds, &Options::new()).map(Result::unwrap).collect();
        tests.iter().for_each(|test| assert_legal(test, &bounds));
        let most = u64::from(bounds.case_vertices());
        assert_eq!(largest(&tests).cases.len() as u64, (total / most).min(30));
    }
}

#[test]
fn a_set_keeps_to_a_sum_of_edges_and_reaches_it() {
    for (edges, total) in [(None, 2), (None, 29), (None, 500), (Some(100), 300), (Some(90), 40)] {
        let mut bounds = Bounds::default();
        (bounds.max_vertices, bounds.max_edges, bounds.max_total_edges) = (40, edges, Some(total));
        let tests: Vec<_> = TestSet::new(1, &bounds, &Options::new()).map(Result::unwrap).collect();
        tests.iter().for_each(|test| assert_legal(test, &bounds));
        let reached: usize = largest(&tests).cases.iter().map(TestCase::edge_count).sum();
        assert_eq!(reached as u64, total);
    }
}

#[test]
fn each_hard_game_comes_at_each_density_with_both_winners() {
    for cases in [1, 30] {
        let (_, tests) = set(300, Some(1200), cases);
        for kind in ["long", "counter", "escape", "race"] {
            for density in ["sparse", "middling", "full", "packed"] {
                let group = tests.iter().filter(|test| test.name == format!("{kind}-{density}"));
                let group: Vec<_> =
                    group.flat_map(|test| test.cases.iter().zip(&test.winners)).collect();
                let has_the_size = |case: &TestCase| match density {
                    "sparse" => case.vertex_count() == 300 && case.edge_count() < 600,
                    "middling" => case.edge_count() >= 3 * case.vertex_count(),
                    "full" => (case.vertex_count(), case.edge_count()) == (300, 1200),
                    _ => {
                        case.edge_count() == 1200 && (kind == "counter" || case.vertex_count() < 60)
                    }
                };
                for wanted in [Player::Bob, Player::Alice] {
                    let is_there =
                        group.iter().any(|&(case, &winner)| winner == wanted && has_the_size(case));
                    assert!(is_there, "{kind}-{density} for {wanted:?}, with {cases} cases");
                }
            }
        }
    }
}

/// The checksums are of the names, inputs and answers of all tests that the released generator writes.
#[test]
fn a_seed_keeps_its_released_tests() {
    let released = [
        (30, None, 30, 22, 0x0bd0_c294),
        (300, Some(1200), 1, 55, 0x808a_6fa5),
        (60, Some(400), 5, 28, 0x47ff_95db),
    ];
    for (vertices, edges, cases, count, checksum) in released {
        let (_, tests) = set(vertices, edges, cases);
        let mut out = flate2::CrcWriter::new(std::io::sink());
        for test in &tests[..count] {
            out.write_all(test.name.as_bytes()).unwrap();
            test.write_input(&mut out).unwrap();
            out.write_all(test.answers().as_bytes()).unwrap();
        }
        assert_eq!(out.crc().sum(), checksum, "{vertices} vertices");
    }
}

#[test]
fn a_set_is_balanced_and_has_the_largest_legal_input() {
    for (vertices, edges, cases) in [(100, None, 30), (20, None, 100), (150, Some(700), 5)] {
        let (bounds, tests) = set(vertices, edges, cases);
        // Alice wins all of the slowest cases, which only `more-small` can make up for.
        let is_balanced = |name: &str| !name.starts_with("slowest") && name != "more-small";
        let balanced = tests.iter().filter(|test| is_balanced(test.name));
        let winners: Vec<_> = balanced.flat_map(|test| &test.winners).collect();
        let yes = winners.iter().filter(|&&&winner| winner == Player::Bob).count();
        assert!((2 * yes).abs_diff(winners.len()) <= 2, "{yes} of {}", winners.len());
        let size = (vertices as usize, bounds.edges_among(vertices) as usize);
        let largest = largest(&tests).cases.iter();
        let sizes: Vec<_> = largest.map(|case| (case.vertex_count(), case.edge_count())).collect();
        assert_eq!(sizes, vec![size; cases as usize]);
    }
}
