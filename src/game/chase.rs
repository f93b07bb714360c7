//! The moves of an Alice who cannot win. She lasts for as long as she can, and closes in on Bob.
//!
//! Each move depends on the position alone, so a play that repeats a position goes round for ever.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use super::lazy_rows::LazyRows;
use crate::argument::HeightMap;
use crate::error::Result;
use crate::graph::{Distances, Search};
use crate::memory::{Budget, List};
use crate::{Graph, Position, Vertex};

/// Her way on one graph, which `step` must be given.
pub(super) struct Chase {
    heights: Arc<HeightMap>,
    route: Route,
}

enum Route {
    /// Along a shortest path. That takes a search for each vertex that Bob is on.
    Shortest {
        /// For each vertex with a choice of moves, its place among those.
        places: List<u32>,
        /// By Bob's vertex and then that place, which of her moves she takes.
        choices: LazyRows,
        /// The first vertex of hers that is asked about, and its choice by Bob's vertex. That takes one
        /// search, where the rows for all of his would take one each.
        column: OnceLock<(Vertex, Vec<u32>)>,
    },
    /// To Bob's start, and from there down a tree of shortest paths. That takes two searches in all.
    ByLandmark {
        /// From each vertex to the landmark.
        distances: Distances,
        /// For each vertex, the range of preorder numbers in its subtree.
        subtrees: List<[u32; 2]>,
    },
}

impl Chase {
    /// For any position, in about a byte for each pair of vertices.
    pub(super) fn shortest(
        graph: &Graph,
        heights: Arc<HeightMap>,
        budget: &Budget,
    ) -> Result<Self> {
        let (vertices, mut choosers) = (graph.vertex_count(), 0);
        let degrees = graph.vertices().map(|vertex| graph.successors(vertex).len() as u32);
        let places = budget.collect(degrees.clone().map(|degree| {
            choosers += u32::from(degree > 1);
            choosers.saturating_sub(1)
        }))?;
        let last_choice = degrees.max().unwrap_or(0).saturating_sub(1);
        let choices = LazyRows::new(vertices, vertices, choosers as usize, last_choice, budget)?;
        Ok(Self { heights, route: Route::Shortest { places, choices, column: OnceLock::new() } })
    }

    /// For a game that Bob starts on `landmark`, in O(n + m).
    pub(super) fn by_landmark(
        graph: &Graph,
        heights: Arc<HeightMap>,
        landmark: Vertex,
        budget: &Budget,
    ) -> Result<Self> {
        let (distances, subtrees) = rayon::join(
            || Distances::new(&graph.backward, [landmark.0], budget),
            || subtrees(graph, landmark, budget),
        );
        Ok(Self {
            heights,
            route: Route::ByLandmark { distances: distances?, subtrees: subtrees? },
        })
    }

    /// The moves that a token on `vertex` can still make.
    pub(super) fn height(&self, vertex: Vertex) -> u32 {
        self.heights.of(vertex.0)
    }

    /// Her move, unless she is stuck.
    #[inline]
    pub(super) fn step(
        &self,
        graph: &Graph,
        Position { bob, alice, .. }: Position,
    ) -> Option<Vertex> {
        let moves = graph.successors(alice);
        let choice = match &self.route {
            _ if moves.len() < 2 => 0,
            Route::Shortest { column, .. }
                if let (own, choices) =
                    column.get_or_init(|| (alice, self.column(graph, alice)))
                    && *own == alice =>
            {
                choices[bob.index()] as usize
            }
            Route::Shortest { places, choices, .. } => {
                let row = choices.row(bob.index(), |row| {
                    let distances = distances_to(graph, bob);
                    for from in graph.vertices().filter(|&from| graph.successors(from).len() > 1) {
                        let choice = self.choose(graph.successors(from), |to| distances.of(to.0));
                        row.set(places[from.index()] as usize, choice as u32);
                    }
                });
                row.get(places[alice.index()] as usize) as usize
            }
            Route::ByLandmark { distances, subtrees } => self.choose(moves, |to| {
                let ([first, end], [his, _]) = (subtrees[to.index()], subtrees[bob.index()]);
                // Of two vertices above him in the tree, the lower has the later number.
                let above_him = (first..end).contains(&his).then_some(first);
                (!graph.forward.has(to.0, bob.0), Reverse(above_him), distances.of(to.0))
            }),
        };
        moves.get(choice).copied()
    }

    /// For each vertex of Bob's, what `choose` gives on `alice` by the distances to him. A search from her
    /// highest moves, in their order, comes to each vertex from the first of those that are nearest.
    fn column(&self, graph: &Graph, alice: Vertex) -> Vec<u32> {
        const UNSEEN: u32 = u32::MAX;
        let moves = graph.successors(alice);
        let first = self.choose(moves, |_| ());
        let is_highest = |(_, to): &(u32, &Vertex)| self.height(**to) == self.height(moves[first]);
        let mut open: VecDeque<_> = (0..).zip(moves).filter(is_highest).collect();
        let mut choices = vec![UNSEEN; graph.vertex_count()];
        open.iter().for_each(|&(place, to)| choices[to.index()] = place);
        while let Some((place, &from)) = open.pop_front() {
            for to in graph.successors(from) {
                if choices[to.index()] == UNSEEN {
                    choices[to.index()] = place;
                    open.push_back((place, to));
                }
            }
        }
        choices
            .into_iter()
            .map(|place| if place == UNSEEN { first as u32 } else { place })
            .collect()
    }

    /// The place of the first move with the least `distance`, among the highest.
    fn choose<D: Ord>(&self, moves: &[Vertex], distance: impl Fn(Vertex) -> D) -> usize {
        let key =
            |&place: &usize| (Reverse(self.heights.of(moves[place].0)), distance(moves[place]));
        (0..moves.len()).min_by_key(key).unwrap_or(0)
    }
}

/// For filling a row whose memory is reserved, beside which one search takes next to nothing.
pub(super) fn distances_to(graph: &Graph, goal: Vertex) -> Distances {
    Distances::new(&graph.backward, [goal.0], &Budget::new(Some(u64::MAX)))
        .expect("one search fits")
}

/// Of the breadth-first tree from `root`. A vertex outside it has an empty range.
fn subtrees(graph: &Graph, root: Vertex, budget: &Budget) -> Result<List<[u32; 2]>> {
    // These lists go by the places in the search, where a parent comes before its children.
    let (mut search, mut parents) =
        (Search::new(graph.vertex_count(), budget)?, budget.filled(1, 0)?);
    search.add(root.0)?;
    while !search.layer().is_empty() {
        search.advance_where(&graph.forward, |parent, _| {
            parents.push(parent as u32).map(|()| true)
        })?;
    }
    let mut sizes = budget.filled(parents.len(), 1)?;
    (1..parents.len()).rev().for_each(|place| sizes[parents[place] as usize] += sizes[place]);
    let mut subtrees = budget.zeroed::<[u32; 2]>(graph.vertex_count())?;
    // Once a vertex has its range, its size gives way to the first number for its next child.
    for (place, &vertex) in search.visited().iter().enumerate() {
        let (parent, size) = (parents[place] as usize, sizes[place]);
        let first = if place == 0 { 0 } else { sizes[parent] };
        (sizes[parent], subtrees[vertex as usize]) = (first + size, [first, first + size]);
        sizes[place] = first + 1;
    }
    Ok(subtrees)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Player;
    use crate::generate::{Family, Generator, Recipe};
    use crate::graph::Heights;

    #[test]
    fn the_column_has_the_choices_of_the_rows() {
        let budget = Budget::new(None);
        for case in Generator::new(Recipe::new(Family::Mixed, 20), 2, 200).unwrap() {
            let graph = case.unwrap().graph().unwrap();
            let heights = Heights::of(&graph, &budget).unwrap();
            let heights =
                Arc::new(HeightMap::new(&heights, graph.vertex_count(), &budget).unwrap());
            let chase = || Chase::shortest(&graph, heights.clone(), &budget).unwrap();
            let by_rows = chase();
            for alice in graph.vertices() {
                let (by_column, position) =
                    (chase(), |bob| Position::new(bob, alice, Player::Alice));
                for position in graph.vertices().map(position) {
                    assert_eq!(by_column.step(&graph, position), by_rows.step(&graph, position));
                }
            }
        }
    }

    /// With a loop everywhere all heights are equal, so only the route counts.
    #[test]
    fn she_comes_up_to_a_bob_who_stays_where_he_is() {
        let mut recipe = Recipe::new(Family::Mixed, 40);
        recipe.allow_pass = true;
        let budget = Budget::new(None);
        for case in Generator::new(recipe, 1, 100).unwrap().map(Result::unwrap) {
            let (graph, landmark) = (case.graph().unwrap(), case.start().bob);
            let heights = Heights::of(&graph, &budget).unwrap();
            let heights =
                Arc::new(HeightMap::new(&heights, graph.vertex_count(), &budget).unwrap());
            let shortest = Chase::shortest(&graph, heights.clone(), &budget).unwrap();
            let by_landmark = Chase::by_landmark(&graph, heights, landmark, &budget).unwrap();
            let to_landmark = distances_to(&graph, landmark);
            for bob in graph.vertices() {
                let distances = distances_to(&graph, bob);
                for alice in graph.vertices() {
                    let steps_to_his_side = |chase: &Chase| {
                        let step = |&alice: &Vertex| {
                            chase.step(&graph, Position::new(bob, alice, Player::Alice))
                        };
                        let mut walk = std::iter::successors(Some(alice), step).take(100);
                        walk.position(|at| distances.of(at.0) <= 1).map(|steps| steps as u32)
                    };
                    let distance =
                        Some(distances.of(alice.0)).filter(|&way| way != Distances::NONE);
                    assert_eq!(
                        steps_to_his_side(&shortest),
                        distance.map(|way| way.saturating_sub(1))
                    );
                    let detour = to_landmark.of(alice.0).saturating_add(distances.of(landmark.0));
                    if detour != Distances::NONE {
                        assert!(
                            steps_to_his_side(&by_landmark).is_some_and(|steps| steps <= detour)
                        );
                    }
                }
            }
        }
    }
}
