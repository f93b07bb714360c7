use super::automorphisms::is_automorphism;
use super::*;
use crate::Error;
use crate::rng::Rng;
use crate::stop::Stop;

const PATIENCE: Duration = Duration::from_secs(600);

fn cube(dimension: u32) -> Graph {
    let edges = (0..1 << dimension).flat_map(|v| (0..dimension).map(move |bit| (v, v ^ 1 << bit)));
    Graph::from_edges(1 << dimension, edges).unwrap()
}

fn one_way_ring(vertices: u32) -> Graph {
    Graph::from_edges(vertices as usize, (0..vertices).map(|v| (v, (v + 1) % vertices))).unwrap()
}

#[test]
fn every_tuple_is_taken_to_one_of_the_known_number_of_representatives() {
    let path = Graph::from_edges(5, (1..5).flat_map(|v| [(v - 1, v), (v, v - 1)])).unwrap();
    let (budget, mut rng) = (Budget::new(None), Rng::new(1));
    for (graph, counts) in
        [(cube(5), [1, 6, 56]), (one_way_ring(7), [1, 7, 49]), (path, [3, 13, 63])]
    {
        let (mut symmetry, vertices) =
            (Symmetry::new(&graph, &budget), graph.vertex_count() as u32);
        for (length, count) in (1..).zip(counts) {
            assert_eq!(symmetry.lengthen(PATIENCE), Ok(true));
            assert_eq!(symmetry.orbits(length), count);
            for _ in 0..50 {
                let tuple: Vec<_> = (0..length).map(|_| rng.below(vertices)).collect();
                let mut all: Vec<_> = tuple.iter().copied().chain(0..vertices).collect();
                let orbit = symmetry.normalize(&mut all, length);
                let (moved, images) = all.split_at(length);
                assert_eq!(moved, symmetry.representative(length, orbit));
                assert!(is_automorphism(&graph.forward, images));
            }
        }
    }
}

#[test]
fn only_a_permutation_that_keeps_the_edges_passes_the_check() {
    let (ring, empty) = (one_way_ring(4), Graph::from_edges(2, []).unwrap());
    assert!(is_automorphism(&ring.forward, &[1, 2, 3, 0]));
    for images in [&[3, 2, 1, 0][..], &[1, 2, 3], &[1, 2, 3, 4], &[1, 2, 3, 0, 4]] {
        assert!(!is_automorphism(&ring.forward, images), "{images:?}");
    }
    assert!(!is_automorphism(&empty.forward, &[0, 0]));
}

#[test]
fn a_search_that_is_given_up_is_not_tried_again() {
    let (graph, budget) = (cube(4), Budget::new(None));
    let mut symmetry = Symmetry::new(&graph, &budget);
    assert_eq!(
        [Duration::ZERO, PATIENCE].map(|time| symmetry.lengthen(time)),
        [Ok(false), Ok(false)]
    );
    assert_eq!(symmetry.longest(), 0);
}

/// The group of a graph without edges has a generator for nearly every vertex.
#[test]
fn a_long_search_obeys_the_deadline_and_the_memory_limit() {
    let graph = Graph::from_edges(6000, []).unwrap();
    let deadline = Instant::now() + Duration::from_millis(2);
    let timed = Budget::within(None, None, &Stop { deadline: Some(deadline), cancelled: None });
    assert_eq!(Symmetry::new(&graph, &timed).lengthen(PATIENCE), Err(Error::TimedOut));
    let small = Budget::new(Some(4 << 20));
    let result = Symmetry::new(&graph, &small).lengthen(PATIENCE);
    assert!(matches!(result, Err(Error::OutOfMemory { .. })), "{result:?}");
}
