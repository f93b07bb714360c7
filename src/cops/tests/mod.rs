//! Each shortcut against the search with tables alone. `tests/cops.rs` has that against the rules.

mod pinned;

use rayon::prelude::*;

use super::*;
use crate::generate::{Family, Generator, Recipe, Rng};
use crate::memory::Budget;
use crate::trial::random_tuning;
use crate::{Player, Position, Strategy};

/// The capture time of some cops, with no bound, no reduction and no split into components.
fn plain(graph: &Graph, cops: u32, query: &CopQuery, options: &Options) -> Option<u64> {
    let (job, changes) =
        (options.job(), Changes { undirected: !query.directed, allow_pass: true, reverse: false });
    let time = || {
        let graph = graph.with(changes, &job.budget).unwrap();
        search::CopSearch::new(&graph, query.lazy, &job).without_symmetry().by_tables(cops).unwrap()
    };
    if cops as usize >= graph.vertex_count() { Some(0) } else { time().map(|capture| capture.time) }
}

/// The moves that one cop needs from `cop`, by the table of lengths.
fn time_from(graph: &Graph, cop: Vertex) -> Option<u64> {
    let changes = Changes { undirected: true, allow_pass: true, reverse: false };
    let graph = graph.with(changes, &Budget::new(None)).unwrap();
    let strategy = Strategy::new(&graph, &Options::new()).unwrap();
    graph.vertices().try_fold(0, |longest: u64, robber| {
        let plies = strategy.probe(Position::new(robber, cop, Player::Alice)).unwrap().plies?;
        Some(longest.max(plies.div_ceil(2)))
    })
}

fn check(graph: &Graph, query: CopQuery, options: &Options) {
    let mut wins =
        (1..).filter_map(|cops| Some((cops, plain(graph, cops, &query, &Options::new())?)));
    let (number, time) = wins.next().unwrap();
    for capture_time in [false, true] {
        let (query, build) = (CopQuery { capture_time, ..query }, |changes, job: &Job| {
            graph.with(changes, &job.budget)
        });
        let general = in_general(graph.vertex_count(), 0, &build, &query, options);
        for answer in [cops(graph, &query, options), general].map(Result::unwrap) {
            let start = answer.capture.as_ref().map(|capture| capture.start.clone());
            let found = (answer.cop_number(), answer.capture.map(|capture| capture.time));
            assert_eq!(
                found,
                (Some(number), capture_time.then_some(time)),
                "{query:?} on {graph:?}"
            );
            if let Some(&[cop]) = start.as_deref().filter(|_| !query.directed) {
                assert_eq!(time_from(graph, cop), Some(time), "{cop} on {graph:?}");
            }
        }
    }
}

/// At least one labelling of every graph on `vertices` vertices, as sets of neighbours. A vertex of
/// the least degree is added to each smaller graph in every way.
fn all_graphs(vertices: usize) -> Vec<Vec<u8>> {
    let Some(last) = vertices.checked_sub(1) else { return vec![Vec::new()] };
    let mut graphs = Vec::new();
    for smaller in all_graphs(last) {
        for own in 0..=crate::bits::low_bits(last) as u8 {
            let sets =
                smaller.iter().enumerate().map(|(vertex, set)| set | (own >> vertex & 1) << last);
            let sets: Vec<_> = sets.chain([own]).collect();
            if sets.iter().all(|set| set.count_ones() >= own.count_ones()) {
                graphs.push(relabelled(&sets));
            }
        }
    }
    graphs.sort_unstable();
    graphs.dedup();
    graphs
}

fn graph_of(sets: &[u8]) -> Graph {
    let edges = (0..)
        .zip(sets)
        .flat_map(|(from, &set)| crate::bits::ones(set.into()).map(move |to| (from, to as u32)));
    Graph::from_edges(sets.len(), edges).unwrap()
}

/// The same graph in an order that most of its labellings share, so that few repeats stay.
fn relabelled(sets: &[u8]) -> Vec<u8> {
    let near = |vertex: usize| crate::bits::ones(sets[vertex].into());
    let refine = |keys: Vec<u64>, _| {
        let mix = |key: u64| (key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (0..sets.len())
            .map(|vertex| {
                near(vertex).fold(keys[vertex], |key, other| key.wrapping_add(mix(keys[other])))
            })
            .collect()
    };
    let (keys, mut order) =
        ((0..3).fold(vec![1; sets.len()], refine), (0..sets.len()).collect::<Vec<_>>());
    order.sort_by_key(|&vertex| keys[vertex]);
    let set = |&vertex: &usize| {
        order.iter().rfold(0, |set, &other| 2 * set + (sets[vertex] >> other & 1))
    };
    order.iter().map(set).collect()
}

#[test]
fn bounds_and_reductions_hold_on_every_graph_of_up_to_eight_vertices() {
    // There are this many without labels.
    for (vertices, least) in (1..=8).zip([1, 2, 4, 11, 34, 156, 1044, 12_346]) {
        let graphs = all_graphs(vertices);
        assert!(graphs.len() >= least);
        graphs.par_iter().for_each(|sets| {
            let graph = graph_of(sets);
            for lazy in [false, true] {
                check(&graph, CopQuery { lazy, ..CopQuery::default() }, &Options::new());
            }
        });
    }
}

#[test]
fn they_hold_on_larger_graphs_under_every_tuning() {
    let mut rng = Rng::new(4);
    for (family, vertices, count) in [
        (Family::Mixed, 9, 300),
        (Family::Random, 17, 20),
        (Family::Random, 31, 10),
        (Family::Grid, 70, 3),
        (Family::CopWin, 140, 2),
        (Family::CopWin, 40, 30),
        (Family::King, 900, 1),
    ] {
        for case in Generator::new(Recipe::new(family, vertices), 4, count).unwrap() {
            let mut options = Options::new();
            options.tuning = random_tuning(&mut rng);
            options.tuning.least_pinned = rng.pick(&[0, 1]);
            let query = CopQuery {
                lazy: rng.chance(0.3),
                directed: vertices < 10 && rng.chance(0.7),
                ..CopQuery::default()
            };
            check(&case.unwrap().graph().unwrap(), query, &options);
        }
    }
}

#[test]
fn one_cop_in_words_agrees_with_folds_and_ranks() {
    use crate::generate::{Family, Generator, Recipe, Rng};
    let (mut rng, mut wins) = (Rng::new(2), 0);
    let query = CopQuery { cops: CopCount::Exactly(1), capture_time: true, ..CopQuery::default() };
    for case in Generator::new(Recipe::new(Family::Mixed, 32), 2, 600).unwrap() {
        let (graph, mut options) = (case.unwrap().graph().unwrap(), Options::new());
        options.tuning = crate::trial::random_tuning(&mut rng);
        let (expected, build) =
            (cops(&graph, &query, &options), |changes, job: &Job| graph.with(changes, &job.budget));
        // Without steps for folds, the ranks have to find a robber's win too.
        for steps in [64, 0] {
            options.limits.steps_an_edge = steps;
            let found = in_general(graph.vertex_count(), 0, &build, &query, &options).unwrap();
            let time = |answer: &CopAnswer| answer.capture.as_ref().map(|capture| capture.time);
            assert_eq!(time(&found), time(expected.as_ref().unwrap()), "{graph:?}");
        }
        wins += usize::from(expected.unwrap().capture.is_some());
    }
    assert!((100..500).contains(&wins), "{wins}");
}

#[test]
fn the_local_search_gives_a_dominating_set_no_larger_than_the_greedy_one() {
    let (budget, mut rng, mut gains) = (Budget::new(None), Rng::new(5), 0);
    for case in Generator::new(Recipe::new(Family::Mixed, 120), 5, 200).unwrap() {
        let changes = Changes { undirected: rng.chance(0.5), allow_pass: true, reverse: false };
        let graph = case.unwrap().graph().unwrap().with(changes, &budget).unwrap();
        let greedy = bounds::Cover::greedy(&graph, &budget).unwrap().cops.len();
        let set = local_search::small_dominating_set(&graph, 1, 1 << 16, &budget).unwrap();
        let is_guarded = |vertex| graph.predecessors(vertex).iter().any(|cop| set.contains(cop));
        assert!(set.len() <= greedy && graph.vertices().all(is_guarded), "{set:?} on {graph:?}");
        gains += usize::from(set.len() < greedy);
    }
    assert!(gains > 40, "{gains}");
}
