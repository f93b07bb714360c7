//! Graphs that the generator's families lack, and that the arguments are made for: mazes, boards
//! with walls, networks with dead ends.

use crate::generate::{Rng, TestCase, random_start};
use crate::graph::Edge;

pub(crate) const SHAPES: usize = 6;

/// Shape number `kind` on at least two vertices, with loops everywhere, nowhere or here and there.
pub(crate) fn shape(kind: usize, vertices: u32, rng: &mut Rng) -> TestCase {
    let width = 1 + rng.below(vertices.isqrt() * 2).min(vertices - 1);
    let pairs = match kind {
        0 => maze(vertices, width, rng),
        1 | 2 => board(vertices, width, kind == 2, rng),
        3 => trees_on_a_cycle(vertices, rng),
        4 => social(vertices, rng),
        // Two separate networks.
        _ => {
            let shifted = trees_on_a_cycle(vertices / 2, rng)
                .into_iter()
                .map(|pair| pair.map(|end| vertices - 1 - end));
            shifted.chain(maze(vertices / 2, width, rng)).collect()
        }
    };
    let (one_way, loops) = (rng.pick(&[0.0, 0.0, 0.0, 0.02]), rng.pick(&[0.0, 0.0, 1.0, 1.0, 0.1]));
    let mut edges = pairs.clone();
    edges.extend(pairs.iter().filter(|_| !rng.chance(one_way)).map(|&[one, other]| [other, one]));
    edges.extend((0..vertices).filter(|_| rng.chance(loops)).map(|vertex| [vertex; 2]));
    let mut labels: Vec<u32> = (0..vertices).collect();
    rng.shuffle(&mut labels);
    edges.as_flattened_mut().iter_mut().for_each(|end| *end = labels[*end as usize]);
    TestCase { vertices, edges, start: random_start(vertices, rng), is_fallback: false }
}

/// Each cell opens to the left or upwards, and a few to both.
fn maze(vertices: u32, width: u32, rng: &mut Rng) -> Vec<Edge> {
    let both = rng.pick(&[0.0, 0.02, 0.1, 0.5]);
    let mut pairs = Vec::new();
    for cell in 1..vertices {
        let (has_left, has_above, prefers_left, opens_both) =
            (cell % width > 0, cell >= width, rng.chance(0.5), rng.chance(both));
        pairs.extend(
            (has_left && (prefers_left || opens_both || !has_above)).then(|| [cell, cell - 1]),
        );
        pairs.extend(
            (has_above && (!prefers_left || opens_both || !has_left)).then(|| [cell, cell - width]),
        );
    }
    pairs
}

/// Some cells are walls, which have no edges.
fn board(vertices: u32, width: u32, is_king: bool, rng: &mut Rng) -> Vec<Edge> {
    let share = rng.pick(&[0.01, 0.05, 0.2]);
    let is_floor: Vec<_> = (0..vertices).map(|_| !rng.chance(share)).collect();
    let mut pairs = Vec::new();
    for cell in 0..vertices {
        let (has_left, has_right) = (cell % width > 0, cell % width + 1 < width);
        let steps = [
            (has_left, 1),
            (true, width),
            (is_king && has_left, width + 1),
            (is_king && has_right, width - 1),
        ];
        let near = steps
            .into_iter()
            .filter_map(|(is_there, step)| cell.checked_sub(step).filter(|_| is_there));
        pairs.extend(
            near.map(|other| [cell, other])
                .filter(|pair| pair.iter().all(|&end| is_floor[end as usize])),
        );
    }
    pairs
}

fn trees_on_a_cycle(vertices: u32, rng: &mut Rng) -> Vec<Edge> {
    let (length, span) = (rng.log_uniform(vertices), rng.log_uniform(vertices));
    let mut pairs: Vec<_> = (0..length).map(|vertex| [vertex, (vertex + 1) % length]).collect();
    pairs.extend((length..vertices).map(|child| [child, child - 1 - rng.below(span.min(child))]));
    pairs
}

/// Each newcomer joins the end of a random edge, which favours hubs, and perhaps its other end.
fn social(vertices: u32, rng: &mut Rng) -> Vec<Edge> {
    let mut pairs = vec![[0, 1]];
    for vertex in 2..vertices {
        let before = pairs.len() as u32;
        for _ in 0..rng.pick(&[1, 1, 2, 3]) {
            let mut known = pairs[rng.below(before) as usize];
            rng.shuffle(&mut known);
            pairs.extend(known[..rng.pick(&[1, 1, 2])].iter().map(|&friend| [vertex, friend]));
        }
    }
    pairs
}
