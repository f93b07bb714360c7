//! The search with pinned cops against the search with none.

use super::*;
use crate::cops::search::CopSearch;

/// The graph as the search takes it.
fn passing(graph: &Graph, is_directed: bool) -> Graph {
    let changes = Changes { undirected: !is_directed, allow_pass: true, reverse: false };
    graph.with(changes, &Budget::new(None)).unwrap()
}

/// Compares the capture time with each number of pinned cops to that with none, and likewise that of
/// so many random `states`. Returns whether the cops win.
fn compare(graph: &Graph, cops: u32, is_lazy: bool, states: usize, rng: &mut Rng) -> bool {
    let plain_job = Options::new().job();
    let mut plain = CopSearch::new(graph, is_lazy, &plain_job).without_symmetry();
    let time = plain.by_tables(cops).unwrap().map(|capture| capture.time);
    let plain_times = plain.capture_times(cops).unwrap();
    for pinned in 1..cops as usize {
        let mut options = Options::new();
        options.tuning = random_tuning(rng);
        options.tuning.least_pinned = pinned;
        let job = options.job();
        let mut search = CopSearch::new(graph, is_lazy, &job);
        let capture = search.by_tables(cops).unwrap();
        let case = || format!("{pinned} of {cops} cops, lazy: {is_lazy}, on {graph:?}");
        assert_eq!(capture.as_ref().map(|capture| capture.time), time, "{}", case());
        if let Some(Capture { start, .. }) = &capture {
            let is_in_time = |robber| plain_times(start, robber).is_some();
            assert!(start.is_sorted() && graph.vertices().all(is_in_time), "{}", case());
        }
        if states > 0 {
            let times = search.capture_times(cops).unwrap();
            for _ in 0..states {
                let mut vertex = || Vertex(rng.below(graph.vertex_count() as u32));
                let (team, robber): (Vec<_>, _) = ((0..cops).map(|_| vertex()).collect(), vertex());
                assert_eq!(times(&team, robber), plain_times(&team, robber), "{}", case());
            }
        }
    }
    time.is_some()
}

/// So many `rings` of one `length`, on which the same rotation is an automorphism. One ring is a
/// circulant. The vertices have random numbers.
fn rotating_graph(rings: u32, length: u32, rng: &mut Rng) -> Graph {
    let mut numbers: Vec<_> = (0..rings * length).collect();
    rng.shuffle(&mut numbers);
    let mut edges = Vec::new();
    for kind in 0..rings + rng.below(3) {
        let (from, to, offset) = (kind % rings, rng.below(rings), rng.below(length));
        let number = |ring: u32, place: u32| numbers[(ring * length + place % length) as usize];
        edges.extend((0..length).map(|place| (number(from, place), number(to, place + offset))));
    }
    Graph::from_edges(numbers.len(), edges).unwrap()
}

#[test]
fn every_graph_of_up_to_eight_vertices_keeps_its_capture_times() {
    for vertices in 3..=8 {
        all_graphs(vertices).par_iter().enumerate().for_each(|(index, sets)| {
            let (graph, rng) = (passing(&graph_of(sets), false), &mut Rng::new(index as u64));
            // Two cops, lazy or not, win on every connected graph of this size.
            let most = if vertices < 8 { 3.min(vertices as u32 - 1) } else { 2 };
            for (cops, is_lazy) in (2..=most).flat_map(|cops| [(cops, false), (cops, true)]) {
                compare(&graph, cops, is_lazy, 0, rng);
            }
        });
    }
}

/// The sizes are such that some tables have several planes, and some several tiles.
#[test]
fn circulants_and_graphs_of_several_orbits_keep_the_time_of_each_state() {
    let sizes = [(2, 700, 2), (2, 150, 30), (3, 90, 12), (3, 30, 80), (4, 24, 12), (5, 9, 6)];
    for (cops, most_vertices, count) in sizes {
        let wins = (0..count).into_par_iter().filter(|&index| {
            let rng = &mut Rng::stream(u64::from(most_vertices), index);
            let rings = rng.pick(&[1, 1, 2, 3]);
            let length = (most_vertices - rng.below(most_vertices / 2)) / rings;
            let graph = passing(&rotating_graph(rings, length, rng), rng.chance(0.5));
            compare(&graph, cops, rng.chance(0.4), 500, rng)
        });
        let wins = wins.count() as u64;
        assert!(count < 30 || (1..count).contains(&wins), "{wins} of {count} with {cops} cops");
    }
}

#[test]
fn a_line_of_play_does_not_depend_on_the_pinned_cops() {
    let mut rng = Rng::new(9);
    for _ in 0..30 {
        let graph = rotating_graph(rng.pick(&[1, 2]), 6 + rng.below(12), &mut rng);
        let (graph, is_lazy) = (passing(&graph, rng.chance(0.3)), rng.chance(0.4));
        let job = Options::new().job();
        let Some(capture) = CopSearch::new(&graph, is_lazy, &job).by_tables(3).unwrap() else {
            continue;
        };
        let lines = [0, 1, 2].map(|pinned| {
            let mut options = Options::new();
            options.tuning.least_pinned = pinned;
            line::line(&graph, &capture, is_lazy, &options, &options.job()).unwrap()
        });
        assert_eq!(lines[0].len() as u64, capture.time + 1);
        assert!(lines[0] == lines[1] && lines[0] == lines[2], "{graph:?}");
    }
}
