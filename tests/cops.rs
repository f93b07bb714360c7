//! The cop number and the capture time against a plain minimax, and against known values.

#[allow(dead_code, reason = "these tests have a minimax of their own")]
mod support;
#[path = "support/teams.rs"]
mod teams;

use pursuit::generate::Family;
use pursuit::{
    CopAnswer, CopCount, CopQuery, Error, Graph, Options, Player, Position, Vertex, cops,
};
use rayon::prelude::*;
use support::graphs;
use teams::Switches;

fn timed(graph: &Graph, change: impl FnOnce(&mut CopQuery)) -> CopAnswer {
    let mut query = CopQuery::default();
    query.capture_time = true;
    change(&mut query);
    cops(graph, &query, &Options::new()).unwrap()
}

fn number_and_time(graph: &Graph) -> (u32, u64) {
    let answer = timed(graph, |_| {});
    (answer.cop_number().unwrap(), answer.capture.unwrap().time)
}

/// Every move is legal, and only the last position is a capture.
fn check_line(graph: &Graph, line: &[Position<Vec<Vertex>>], lazy: bool) {
    let is_move = |from: Vertex, to| from == to || graph.successors(from).contains(&to);
    for (turn, position) in line.iter().enumerate() {
        assert_eq!(position.alice.contains(&position.bob), turn + 1 == line.len());
        let Some(next) = line.get(turn + 1) else { break };
        let moves = position.alice.iter().zip(&next.alice);
        assert!(
            is_move(position.bob, next.bob) && moves.clone().all(|(&from, &to)| is_move(from, to))
        );
        assert!(!lazy || moves.filter(|(from, to)| from != to).count() <= 1);
    }
}

fn check(graph: &Graph, lazy: bool, directed: bool, most: u32) {
    let turned = graph.edges().filter(|_| !directed).map(|(from, to)| (to, from));
    let played =
        Graph::from_edges_within(graph.vertex_count(), graph.edges().chain(turned), None).unwrap();
    let ask = |count, capture_time| {
        timed(graph, |query| {
            (query.lazy, query.directed, query.cops, query.capture_time) =
                (lazy, directed, count, capture_time)
        })
    };
    let mut number = None;
    for count in 1..=most {
        let switches =
            Switches { tokens: count as usize, may_pass: [true; 2], lazy, ..Switches::default() };
        let forced = switches.minimax(&played);
        let time = |team: &Vec<Vertex>| {
            let plies =
                |bob| forced.get(&Position { bob, alice: team.clone(), turn: Player::Alice });
            graph
                .vertices()
                .try_fold(0, |longest, bob| Some(longest.max(plies(bob)?.1.div_ceil(2))))
        };
        let best = switches.teams(graph).iter().filter_map(time).min();
        number = number.or(best.map(|_| count));
        let capture = ask(CopCount::Exactly(count), true).capture;
        assert_eq!(capture.as_ref().map(|capture| capture.time), best, "{count} cops on {graph:?}");
        // With a cop on every vertex, the others are left out.
        let padded = capture.map(|mut capture| {
            assert_eq!(capture.start.len(), graph.vertex_count().min(count as usize));
            capture.start.resize(count as usize, capture.start[capture.start.len() - 1]);
            capture.start
        });
        assert_eq!(padded.and_then(|start| time(&start)), best);
        let explained = timed(graph, |query| {
            (query.lazy, query.directed, query.cops, query.evidence) =
                (lazy, directed, CopCount::Exactly(count), true)
        });
        assert_eq!(explained.capture.as_ref().map(|capture| capture.time), best);
        let evidence = explained.evidence.unwrap();
        assert_eq!(evidence.line.len() as u64, best.map_or(0, |time| time + time.min(1)));
        check_line(&played, &evidence.line, lazy);
        if let [whole] = evidence.components[..] {
            assert_eq!(
                (whole.lower.0, whole.upper.0),
                (explained.lower_bound, explained.upper_bound)
            );
            // Each turn of best play brings the capture one turn nearer.
            for (left, position) in
                (0..).zip(evidence.line.iter().rev()).filter(|_| count as usize <= whole.vertices)
            {
                let mut position = position.clone();
                position.alice.sort_unstable();
                assert_eq!(forced[&position].1.div_ceil(2), left);
            }
        }
        assert_eq!(ask(CopCount::Exactly(count), false).upper_bound <= count, best.is_some());
        assert_eq!(
            ask(CopCount::AtMost(count), false).cop_number().filter(|&found| found <= count),
            number
        );
    }
}

#[test]
fn every_combination_of_switches_is_minimax() {
    let small = graphs(Family::Mixed, 6, false, 36).map(|graph| (graph, 3));
    let all: Vec<_> =
        small.chain(graphs(Family::Mixed, 13, false, 24).map(|graph| (graph, 2))).collect();
    all.par_iter().for_each(|(graph, most)| {
        for (lazy, directed) in [(false, false), (true, false), (false, true), (true, true)] {
            check(graph, lazy, directed, *most);
        }
    });
}

#[test]
fn three_cops_on_a_ring_are_minimax() {
    let ring = graphs(Family::Cycle, 11, false, 1).next().unwrap();
    [(false, false), (true, false), (false, true), (true, true)]
        .par_iter()
        .for_each(|&(lazy, directed)| check(&ring, lazy, directed, 3));
}

/// A ring in which each vertex also has a chord of the length that `jumps` gives it in turn.
fn ring_with_chords(vertices: u32, jumps: &[u32]) -> Graph {
    let edges = (0..vertices)
        .zip(jumps.iter().cycle())
        .flat_map(|(v, jump)| [(v, (v + 1) % vertices), (v, (v + jump) % vertices)]);
    Graph::from_edges(vertices as usize, edges).unwrap()
}

#[test]
fn named_graphs_need_their_known_numbers() {
    let robertson =
        ring_with_chords(19, &[8, 4, 7, 4, 8, 5, 7, 4, 7, 8, 4, 5, 7, 8, 4, 8, 4, 8, 4]);
    assert_eq!(number_and_time(&robertson), (4, 2));
    assert!(timed(&robertson, |query| query.cops = CopCount::Exactly(3)).capture.is_none());
    let dodecahedron = ring_with_chords(20, &[10, 7, 4, 16, 13, 10, 16, 7, 13, 4]);
    assert_eq!(number_and_time(&dodecahedron).0, 3);
    // Hoffman and Singleton's: five pentagons, five pentagrams, and the edges between them.
    let triples = (0..125).map(|index| (index / 25, index / 5 % 5, index % 5));
    let edges = triples.flat_map(|(h, i, j)| {
        [
            (5 * h + j, 5 * h + (j + 1) % 5),
            (25 + 5 * i + j, 25 + 5 * i + (j + 2) % 5),
            (5 * h + j, 25 + 5 * i + (h * i + j) % 5),
        ]
    });
    assert_eq!(number_and_time(&Graph::from_edges(50, edges).unwrap()), (7, 1));
    // On the 3 × 3 rook's graph, laziness costs a cop.
    let pairs = (0..81).map(|pair| (pair / 9, pair % 9));
    let rook =
        Graph::from_edges(9, pairs.filter(|(u, v)| u / 3 == v / 3 || u % 3 == v % 3)).unwrap();
    assert_eq!(
        [false, true].map(|lazy| timed(&rook, |query| query.lazy = lazy).cop_number()),
        [Some(2), Some(3)]
    );
}

#[test]
fn each_bound_names_what_settled_it() {
    use pursuit::CopReason::*;
    let reasons = |graph: &Graph| {
        let evidence = timed(graph, |query| query.evidence = true).evidence.unwrap();
        let all = evidence.components.iter();
        all.map(|bounds| (bounds.first.0, bounds.core, bounds.lower, bounds.upper))
            .collect::<Vec<_>>()
    };
    // A path, and a square with a tail.
    let apart =
        Graph::from_edges(8, [(0, 1), (1, 2), (3, 4), (4, 5), (5, 6), (6, 3), (6, 7)]).unwrap();
    assert_eq!(
        reasons(&apart),
        [(0, 1, (1, Trivial), (1, Corners)), (3, 4, (2, Corners), (2, Domination))]
    );
    let dodecahedron = ring_with_chords(20, &[10, 7, 4, 16, 13, 10, 16, 7, 13, 4]);
    assert_eq!(reasons(&dodecahedron), [(0, 20, (3, Girth), (3, Search))]);
    let torus = (0..36).flat_map(|v| [(v, (v + 6) % 36), (v, v - v % 6 + (v + 1) % 6)]);
    assert_eq!(
        reasons(&Graph::from_edges(36, torus).unwrap()),
        [(0, 36, (3, Search), (3, Search))]
    );
}

#[test]
fn a_time_limit_ends_one_graph_with_its_bounds() {
    let mut query = CopQuery::default();
    query.time_limit = Some(std::time::Duration::ZERO);
    let error = cops(&ring_with_chords(40, &[1]), &query, &Options::new()).unwrap_err();
    assert_eq!(
        (error.cause, error.lower_bound, error.upper_bound),
        (pursuit::Error::TimedOut, 1, 40)
    );
}

#[test]
fn two_cops_catch_on_a_grid_in_half_its_half_perimeter_less_one() {
    for (m, n) in (2..10).flat_map(|m| (m..13).map(move |n| (m, n))) {
        let across = (0..m * n).filter(|v| v % n > 0).map(|v| (v - 1, v));
        let grid =
            Graph::from_edges((m * n) as usize, across.chain((n..m * n).map(|v| (v - n, v))))
                .unwrap();
        assert_eq!(number_and_time(&grid), (2, u64::from((m + n) / 2 - 1)), "{m} × {n}");
    }
}

#[test]
fn large_graphs_need_no_table_where_corners_and_components_decide() {
    let forest =
        Graph::from_edges(300_000, (0..300_000).filter(|v| v % 1000 > 0).map(|v| (v - 1, v)))
            .unwrap();
    let options = Options::new().memory_limit(64 << 20);
    assert_eq!(cops(&forest, &CopQuery::default(), &options).unwrap().cop_number(), Some(300));
    assert_eq!(number_and_time(&Graph::from_edges(0, []).unwrap()), (0, 0));
    let error = cops(
        &graphs(Family::Grid, 10_000, false, 1).next().unwrap(),
        &CopQuery::default(),
        &options,
    )
    .unwrap_err();
    assert!(
        matches!(error.cause, Error::OutOfMemory { .. }) && error.lower_bound == 2,
        "{error:?}"
    );
}

#[test]
fn any_number_of_cops_fits_a_small_budget() {
    let mut query = CopQuery::default();
    (query.cops, query.capture_time) = (CopCount::Exactly(u32::MAX), true);
    let ring = ring_with_chords(40, &[1]);
    let capture = cops(&ring, &query, &Options::new().memory_limit(1 << 20)).unwrap().capture;
    assert_eq!(capture.map(|capture| (capture.time, capture.start.len())), Some((0, 40)));
}

fn torus(side: u32) -> Graph {
    let right = (0..side * side).map(|v| (v, v / side * side + (v + 1) % side));
    let down = (0..side * side).map(|v| (v, (v + side) % (side * side)));
    let edges = right.chain(down).flat_map(|(from, to)| [(from, to), (to, from)]);
    Graph::from_edges((side * side) as usize, edges).unwrap()
}

/// Without its symmetry, the search for three cops on this torus takes 550 MB.
#[test]
fn symmetry_lets_a_search_and_its_line_fit() {
    let (torus, options) = (torus(18), Options::new().memory_limit(24 << 20));
    let mut query = CopQuery::default();
    (query.capture_time, query.evidence) = (true, true);
    let answer = cops(&torus, &query, &options).unwrap();
    assert_eq!(answer.cop_number(), Some(3));
    let line = answer.evidence.unwrap().line;
    assert_eq!(line.len() as u64, answer.capture.unwrap().time + 1);
    check_line(&torus, &line, false);
    (query.lazy, query.cops) = (true, CopCount::Exactly(3));
    assert_eq!(cops(&torus, &query, &options).unwrap().lower_bound, 4);
}

/// Each cop guards five vertices of a torus, and on this one no two need guard the same.
#[test]
fn a_search_that_cannot_fit_leaves_a_small_dominating_set() {
    let (torus, options) = (torus(20), Options::new().memory_limit(1 << 20));
    let error = cops(&torus, &CopQuery::default(), &options).unwrap_err();
    assert_eq!((error.lower_bound, error.upper_bound), (3, 80));
    let mut query = CopQuery::default();
    query.cops = CopCount::Exactly(80);
    assert_eq!(cops(&torus, &query, &options).unwrap().upper_bound, 80);
}

/// Two cops start opposite each other, and the robber's arc shrinks from both ends.
#[test]
fn two_cops_take_a_quarter_of_a_long_ring() {
    assert_eq!(number_and_time(&ring_with_chords(2400, &[1])), (2, 600));
}
