//! The edges of each family, before the labels are shuffled. None is a loop or comes twice.
//!
//! Released seeds must keep their output, so no draw here may be added, dropped or reordered.

use rayon::prelude::*;

use super::{Family, Recipe, Rng};
use crate::error::Result;
use crate::graph::Edge;
use crate::memory::{Budget, List};

/// The edges of a recipe that is checked and not `Mixed`, with room for its loops.
pub(super) fn edges(recipe: &Recipe, rng: &mut Rng, budget: &Budget) -> Result<List<Edge>> {
    let n = recipe.vertices;
    let per_vertex = match recipe.family {
        Family::King => 8,
        Family::Grid => 4,
        Family::Tree | Family::Path | Family::Cycle | Family::CopWin => 2,
        Family::Clock => 1,
        _ => 0,
    };
    let room =
        recipe.drawn_edges() + u64::from(n) * (per_vertex + u64::from(recipe.allow_pass)) + 1;
    let mut edges = budget.with_capacity(usize::try_from(room).unwrap_or(usize::MAX))?;
    let out = &mut edges;
    match recipe.family {
        Family::Random | Family::Dense | Family::Mixed => uniform(recipe, rng, out),
        Family::Dag => dag(recipe, rng, out),
        Family::Rmat => rmat(n, recipe.drawn_edges(), rng, out),
        Family::King | Family::Grid => board(recipe, out),
        Family::Tree => (1..n).try_for_each(|child| {
            let back = rng.below(recipe.span.map_or(child, |span| span.min(child)));
            both(out, child, child - 1 - back)
        }),
        Family::Path => (1..n).try_for_each(|vertex| both(out, vertex - 1, vertex)),
        Family::Cycle if recipe.undirected && n > 2 => {
            (0..n).try_for_each(|vertex| both(out, vertex, (vertex + 1) % n))
        }
        Family::Cycle => cycle(0, n, out),
        Family::CopWin => cop_win(n, recipe.probability.unwrap_or(0.25), rng, out),
        Family::Clock => clock(n, out),
        Family::Tournament => (0..n).try_for_each(|high| {
            (0..high).try_for_each(|low| {
                out.push(if rng.chance(0.5) { [low, high] } else { [high, low] })
            })
        }),
    }?;
    Ok(edges)
}

fn both(edges: &mut List<Edge>, one: u32, other: u32) -> Result<()> {
    edges.extend_from_slice(&[[one, other], [other, one]])
}

fn uniform(recipe: &Recipe, rng: &mut Rng, edges: &mut List<Edge>) -> Result<()> {
    let others = recipe.vertices - 1;
    sample(recipe, others, rng, edges, |from, other| Some(other + u32::from(other >= from)))
}

fn dag(recipe: &Recipe, rng: &mut Rng, edges: &mut List<Edge>) -> Result<()> {
    let target = |from, skip| Some(from + 1 + skip).filter(|&to| to < recipe.vertices);
    sample(recipe, recipe.dag_span() as u32, rng, edges, target)
}

/// Draws the recipe's number of different edges, uniformly. Each vertex has `choices` slots, and
/// `target` says where a slot leads, if anywhere.
fn sample(
    recipe: &Recipe,
    choices: u32,
    rng: &mut Rng,
    edges: &mut List<Edge>,
    target: impl Fn(u32, u32) -> Option<u32>,
) -> Result<()> {
    let (count, mut left) = (recipe.drawn_edges(), recipe.possible_edges());
    if count >= left / 8 {
        // Draws would often collide. Go through all edges, and take each with the chance it has.
        for from in 0..recipe.vertices {
            for to in (0..choices).filter_map(|slot| target(from, slot)) {
                if rng.below_u64(left) < count - edges.len() as u64 {
                    edges.push([from, to])?;
                }
                left -= 1;
            }
        }
        return Ok(());
    }
    // The first round brings nearly all. Later ones are checked against it, and sorted apart.
    let mut settled = 0;
    while (edges.len() as u64) < count {
        while (edges.len() as u64) < count {
            let from = rng.below(recipe.vertices);
            let Some(to) = target(from, rng.below(choices)) else { continue };
            if edges[..settled].binary_search(&[from, to]).is_err() {
                edges.push([from, to])?;
            }
        }
        drop_repeats(edges, settled);
        settled = if settled == 0 { edges.len() } else { settled };
    }
    Ok(())
}

/// Sorts the edges from `start` on, and keeps one of each.
fn drop_repeats(edges: &mut List<Edge>, start: usize) {
    edges[start..].par_sort_unstable_by_key(|&[from, to]| u64::from(from) << 32 | u64::from(to));
    edges.dedup();
}

fn rmat(n: u32, draws: u64, rng: &mut Rng, edges: &mut List<Edge>) -> Result<()> {
    // The quadrants have 57%, 19%, 19% and 5%. These are their upper ends, out of 2¹⁶.
    const ENDS: [u64; 3] = [37_356, 49_807, 62_259];
    let bits = (n - 1).ilog2() + 1;
    let mut drawn = 0;
    while drawn < draws {
        let ([mut from, mut to], mut word) = ([0; 2], 0);
        for bit in 0..bits {
            word = if bit % 4 == 0 { rng.next() } else { word >> 16 };
            let quadrant = ENDS.iter().filter(|&&end| word & 0xffff >= end).count() as u32;
            (from, to) = (2 * from + quadrant / 2, 2 * to + quadrant % 2);
        }
        if from < n && to < n {
            drawn += 1;
            if from != to {
                edges.push([from, to])?;
            }
        }
    }
    drop_repeats(edges, 0);
    Ok(())
}

fn board(recipe: &Recipe, edges: &mut List<Edge>) -> Result<()> {
    let (width, is_king) =
        (recipe.width.unwrap_or(recipe.vertices.isqrt()), recipe.family == Family::King);
    for vertex in 0..recipe.vertices {
        let (has_left, has_right, has_above) =
            (vertex % width > 0, vertex % width + 1 < width, vertex >= width);
        let steps_back = [
            (has_left, 1),
            (has_above, width),
            (has_above && has_left && is_king, width + 1),
            (has_above && has_right && is_king, width - 1),
        ];
        for (_, step) in steps_back.into_iter().filter(|&(is_there, _)| is_there) {
            both(edges, vertex, vertex - step)?;
        }
    }
    Ok(())
}

fn cycle(first: u32, length: u32, edges: &mut List<Edge>) -> Result<()> {
    let steps = if length > 1 { length } else { 0 };
    (0..steps).try_for_each(|step| edges.push([first + step, first + (step + 1) % length]))
}

/// With an even `n`, the spare vertex leads into the long cycle.
fn clock(n: u32, edges: &mut List<Edge>) -> Result<()> {
    let short = (n - 1) / 2;
    cycle(0, short, edges)?;
    cycle(short, short + 1, edges)?;
    if short > 0 {
        edges.push([short, 0])?;
    }
    if n.is_multiple_of(2) {
        edges.push([n - 1, short])?;
    }
    Ok(())
}

/// Each new vertex is dominated by its parent, so the graph can be dismantled.
fn cop_win(n: u32, share: f64, rng: &mut Rng, edges: &mut List<Edge>) -> Result<()> {
    const END: usize = 0;
    // The edges out of each vertex as a linked list, numbered from 1.
    let (mut latest, mut earlier) =
        (edges.budget().zeroed::<u32>(n as usize)?, edges.budget().list::<u32>());
    let mut near = edges.budget().list();
    for vertex in 1..n {
        let parent = rng.below(vertex);
        near.clear();
        near.push(parent)?;
        let mut edge = latest[parent as usize] as usize;
        while edge != END {
            if rng.chance(share) {
                near.push(edges[edge - 1][1])?;
            }
            edge = earlier[edge - 1] as usize;
        }
        for [from, to] in near.iter().flat_map(|&other| [[vertex, other], [other, vertex]]) {
            crate::Graph::check_edge_count(edges.len() + 1)?;
            edges.push([from, to])?;
            earlier.push(std::mem::replace(&mut latest[from as usize], edges.len() as u32))?;
        }
    }
    Ok(())
}

/// The families that `Mixed` draws from. A new family must not join them, or seeds would change.
pub(crate) const MIXED: [Family; 12] = {
    use Family::*;
    [Random, Dense, Dag, Rmat, King, Grid, Tree, Path, Cycle, CopWin, Clock, Tournament]
};

/// A recipe of `family` with random options, on `vertices` vertices. A family with edges for most
/// pairs gets fewer vertices, so that its size stays in proportion.
pub(crate) fn vary(family: Family, vertices: u32, rng: &mut Rng) -> Recipe {
    let is_quadratic = matches!(family, Family::Dense | Family::Tournament);
    let n = if is_quadratic {
        vertices.min((u64::from(vertices) * 16).isqrt().max(200) as u32)
    } else {
        vertices
    };
    let mut recipe = Recipe::new(family, n);
    // Degrees between a half and eight, most of them low, where the games are longest.
    let edges = u64::from(n) * u64::from(1 + rng.log_uniform(31)) / 4;
    match family {
        Family::Random => recipe.edges = Some(edges.min(recipe.possible_edges())),
        Family::Dense => recipe.probability = Some(f64::from(rng.log_uniform(100)) / 100.0),
        Family::Dag => {
            recipe.span = Some(rng.log_uniform(n));
            recipe.edges = Some(edges.min(recipe.possible_edges()));
        }
        Family::King | Family::Grid => recipe.width = Some(1 + rng.below(n.isqrt())),
        Family::Tree => recipe.span = Some(rng.log_uniform(n)),
        Family::Cycle => recipe.undirected = rng.chance(0.5),
        Family::CopWin => recipe.probability = Some(f64::from(rng.below(46)) / 100.0),
        _ => {}
    }
    recipe
}
