//! Directed graphs that the trail, phases, twins and the pieces are made for. Half of them get a few
//! stray edges, after which an argument nearly holds.

use crate::generate::{Rng, TestCase, random_start};
use crate::graph::Edge;

pub(crate) const DIRECTED_SHAPES: usize = 5;

/// Shape number `kind` on at least two vertices.
pub(crate) fn directed_shape(kind: usize, vertices: u32, rng: &mut Rng) -> TestCase {
    let mut edges = match kind {
        0 => linked_cycles(vertices, rng),
        1 => layers(vertices, true, rng),
        2 => layers(vertices, false, rng),
        3 => shift(vertices, rng),
        _ => streets(vertices, rng),
    };
    for _ in 0..rng.pick(&[0, 0, 1, 2]) {
        let stray = [rng.below(vertices), rng.below(vertices)];
        match rng.below(edges.len() as u32 + 1) as usize {
            place if place < edges.len() && rng.chance(0.5) => edges[place][1] = stray[1],
            _ => edges.push(stray),
        }
    }
    let mut labels: Vec<u32> = (0..vertices).collect();
    rng.shuffle(&mut labels);
    edges.as_flattened_mut().iter_mut().for_each(|end| *end = labels[*end as usize]);
    TestCase { vertices, edges, start: random_start(vertices, rng), is_fallback: false }
}

/// Cycles whose lengths share a factor, and single vertices, each with an edge or two to earlier ones.
fn linked_cycles(vertices: u32, rng: &mut Rng) -> Vec<Edge> {
    let (factor, most, singles) =
        (1 + rng.below(6), rng.pick(&[1, 3, 12]), rng.pick(&[0.0, 0.5, 0.9]));
    let (mut edges, mut first) = (Vec::new(), 0);
    while first < vertices {
        let mut size = (factor * (1 + rng.below(most))).min(vertices - first);
        if first > 0 && rng.chance(singles) {
            size = 1;
        } else {
            edges.extend((0..size).map(|place| [first + place, first + (place + 1) % size]));
        }
        for _ in 0..rng.pick(&[1, 1, 1, 2]) * first.min(1) {
            edges.push([first + rng.below(size), first - 1 - rng.below(first.min(8))]);
        }
        first += size;
    }
    edges
}

/// Layers with edges only to the next. They go round, or else end in a loop and have all such edges.
fn layers(vertices: u32, go_round: bool, rng: &mut Rng) -> Vec<Edge> {
    let width = 1 + rng.below(4.min(vertices));
    let (count, share) = (vertices / width, if go_round { rng.pick(&[0.2, 0.6]) } else { 1.0 });
    let mut edges = Vec::new();
    for from in 0..vertices {
        let next = from / width + 1;
        let next = width * if go_round { next % count } else { next.min(count - 1) };
        edges.push([from, next + rng.below(width)]);
        edges.extend((next..next + width).filter(|_| rng.chance(share)).map(|to| [from, to]));
    }
    edges
}

/// A de Bruijn graph, if the vertices are a power of the base.
fn shift(vertices: u32, rng: &mut Rng) -> Vec<Edge> {
    let base = rng.pick(&[2, 2, 3]);
    let size = if rng.chance(0.7) { u32::pow(base, vertices.ilog(base)) } else { vertices };
    (0..vertices)
        .flat_map(|from| (0..base).map(move |digit| [from, (base * from + digit) % size]))
        .collect()
}

/// A random core, and vertices that hang on it or on each other by edges of either direction or both.
fn streets(vertices: u32, rng: &mut Rng) -> Vec<Edge> {
    let (core, loops) = (1 + rng.below(vertices), rng.pick(&[0.0, 0.2, 1.0]));
    let mut edges: Vec<_> = (0..3 * core).map(|edge| [edge / 3, rng.below(core)]).collect();
    for vertex in core..vertices {
        for _ in 0..rng.pick(&[1, 1, 2]) {
            let other =
                if rng.chance(0.5) { rng.below(vertex) } else { rng.log_uniform(vertex) - 1 };
            let both = [[vertex, other], [other, vertex]];
            edges.extend_from_slice(rng.pick(&[&both[..1], &both[1..], &both[..]]));
        }
    }
    edges.extend((0..vertices).filter(|_| rng.chance(loops)).map(|vertex| [vertex; 2]));
    edges
}
