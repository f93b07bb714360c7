//! What the arguments know about one graph. Each fact takes about linear time, and is found when a
//! start first needs it.

use std::sync::Arc;

use super::Limits;
use super::colours::{Colours, Parity};
use super::folding::Rule;
use super::folds::Folds;
use super::haven::Haven;
use super::heights::HeightMap;
use super::race::Forest;
use super::twins::Twins;
use crate::bits::VertexSet;
use crate::error::Result;
use crate::graph::Heights;
use crate::memory::Budget;
use crate::{Graph, Position};

/// The series of folds that the arguments use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Series {
    /// No folds at all.
    Bare,
    /// Leaves alone. Without a triangle, there are no other closed folds.
    Leaves,
    /// The leaves, then all other closed folds.
    Closed,
    /// Those, then every cornered vertex.
    Cornered,
    Open,
}

pub(super) struct Facts {
    graph: Graph,
    limits: Limits,
    budget: Budget,
    pub(super) heights: Option<Arc<Heights>>,
    height_map: Option<Arc<HeightMap>>,
    two_way: Option<Arc<VertexSet>>,
    colours: Option<Colours>,
    is_undirected: Option<bool>,
    twins: Option<Arc<Twins>>,
    /// By series.
    folds: [Option<Arc<Folds>>; 5],
    forests: [Option<Arc<Forest>>; 5],
    havens: [Option<Arc<Haven>>; 5],
}

/// The value in `slot`, after making it if there is none.
pub(super) fn or_make<T>(slot: &mut Option<T>, make: impl FnOnce() -> Result<T>) -> Result<&mut T> {
    Ok(match slot {
        Some(value) => value,
        None => slot.insert(make()?),
    })
}

fn shared<T>(slot: &mut Option<Arc<T>>, make: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
    or_make(slot, || make().map(Arc::new)).cloned()
}

impl Facts {
    pub(super) fn new(graph: &Graph, limits: Limits, budget: &Budget) -> Self {
        Self {
            graph: graph.clone(),
            limits,
            budget: budget.clone(),
            heights: None,
            height_map: None,
            two_way: None,
            colours: None,
            is_undirected: None,
            twins: None,
            folds: Default::default(),
            forests: Default::default(),
            havens: Default::default(),
        }
    }

    pub(super) fn heights(&mut self) -> Result<Arc<Heights>> {
        shared(&mut self.heights, || Heights::of(&self.graph, &self.budget))
    }

    pub(super) fn height_map(&mut self) -> Result<Arc<HeightMap>> {
        if let Some(map) = &self.height_map {
            return Ok(map.clone());
        }
        let map = HeightMap::new(&*self.heights()?, self.graph.vertex_count(), &self.budget)?;
        Ok(self.height_map.insert(map.into()).clone())
    }

    /// The vertices whose successors are their predecessors.
    pub(super) fn two_way(&mut self) -> Result<Arc<VertexSet>> {
        let Graph { forward, backward, .. } = &self.graph;
        shared(&mut self.two_way, || {
            VertexSet::from_fn(forward.vertices(), &self.budget, |vertex| {
                let (out, into) = (forward.of(vertex), backward.of(vertex));
                // Most lists are too short to be worth a call of `memcmp`.
                out.len() == into.len() && out.iter().zip(into).all(|(one, other)| one == other)
            })
        })
    }

    pub(super) fn is_undirected(&mut self) -> Result<bool> {
        let (two_way, vertices) = (self.two_way()?, self.graph.vertex_count());
        Ok(*self.is_undirected.get_or_insert_with(|| two_way.len() == vertices))
    }

    pub(super) fn twins(&mut self) -> Result<Arc<Twins>> {
        shared(&mut self.twins, || {
            Twins::new(&self.graph, self.limits.steps(&self.graph), &self.budget)
        })
    }

    pub(super) fn parity(&mut self, position: Position) -> Result<Parity> {
        let two_way = self.two_way()?;
        let colours =
            or_make(&mut self.colours, || Colours::new(self.graph.vertex_count(), &self.budget))?;
        colours.parity(&self.graph, &two_way, position)
    }

    pub(super) fn folds(&mut self, series: Series) -> Result<Arc<Folds>> {
        if let Some(folds) = &self.folds[series as usize] {
            return Ok(folds.clone());
        }
        let (graph, two_way) = (&self.graph.clone(), self.two_way()?);
        let (rule, first) = match series {
            Series::Bare => {
                return shared(&mut self.folds[series as usize], || {
                    Folds::none(graph, &two_way, &self.budget)
                });
            }
            Series::Leaves => {
                return shared(&mut self.folds[series as usize], || {
                    Folds::leaves(graph, &two_way, &self.budget)
                });
            }
            Series::Closed => (Rule::Closed, Some(self.folds(Series::Leaves)?)),
            Series::Cornered => (Rule::Cornered, Some(self.folds(Series::Closed)?)),
            Series::Open => (Rule::Open, None),
        };
        // Only a neighbour corners a Bob who may pass, and those folds are the closed ones. A
        // directed graph mostly has no vertex left that could fold at all.
        let is_final = |first: &&Arc<Folds>| {
            let may_pass = |vertex| rule == Rule::Cornered && graph.forward.has(vertex, vertex);
            two_way.iter().all(|vertex| {
                first.folded.contains(vertex) || first.collapses(vertex) || may_pass(vertex)
            })
        };
        let folds = match first.as_ref().filter(is_final) {
            Some(first) => first.clone(),
            None => Arc::new(Folds::new(
                graph,
                &two_way,
                rule,
                first.as_deref(),
                &self.limits,
                &self.budget,
            )?),
        };
        Ok(self.folds[series as usize].insert(folds).clone())
    }

    pub(super) fn forest(&mut self, series: Series) -> Result<Arc<Forest>> {
        let folds = self.folds(series)?;
        shared(&mut self.forests[series as usize], || {
            Forest::new(folds.rule, &folds.steps, self.graph.vertex_count())
        })
    }

    pub(super) fn haven(&mut self, series: Series) -> Result<Arc<Haven>> {
        let folds = self.folds(series)?;
        // Without a fold, all series have the same haven.
        let series = if folds.steps.is_empty() { Series::Bare } else { series };
        let two_way = self.two_way()?;
        shared(&mut self.havens[series as usize], || {
            Haven::new(&self.graph, &two_way, folds, &self.limits, &self.budget)
        })
    }
}
