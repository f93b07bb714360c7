//! Alice's moves by folds: she walks to an ancestor of Bob's vertex, and then down after him.

use crate::argument::Arguments;
use crate::argument::folding::Rule;
use crate::argument::folds::Folds;
use crate::argument::race::Forest;
use crate::bits::VertexSet;
use crate::error::Result;
use crate::memory::List;
use crate::{Graph, Position};

pub(super) struct Shadow {
    /// From her start to the first ancestor.
    pub(super) way: List<u32>,
    pub(super) forest: Forest,
}

impl Shadow {
    /// Her move number `count`, from 1, which is one of `moves`.
    pub(super) fn step(&self, count: u64, moves: &[u32], bob: u32) -> Option<u32> {
        self.way.get(count as usize).copied().or_else(|| self.forest.lowest_holding(moves, bob))
    }
}

impl Arguments {
    /// For a start that `folds` show her to win. It comes with the most moves that she makes.
    pub(super) fn shadow_in_folds(
        &mut self,
        start: Position,
        folds: &Folds,
    ) -> Result<(Shadow, u64)> {
        let forest = Forest::new(folds.rule, &folds.steps, self.graph.vertex_count())?;
        let way = self.race()?.trap(start, &forest)?.expect("the root of a collapse is a trap");
        let below = rounds(&self.graph, folds)?[way[way.len() - 1] as usize];
        let moves = way.len() as u64 - 1 + u64::from(below);
        Ok((Shadow { way, forest }, moves))
    }
}

/// For each vertex, the most moves that she needs once she stands on it with Bob below.
///
/// Let his vertex be below its child `u`. After his move she goes to a neighbour that `u` had when it
/// was folded, and he is below a child that this neighbour had by then.
fn rounds(graph: &Graph, folds: &Folds) -> Result<List<u32>> {
    let budget = folds.steps.budget();
    let mut rounds = budget.zeroed::<u32>(graph.vertex_count())?;
    let mut is_gone = VertexSet::new(graph.vertex_count(), budget)?;
    for (index, &[vertex, onto]) in folds.steps.iter().enumerate() {
        budget.tick(index)?;
        // If he moves below her own vertex, she steps down to an earlier child of it. The rounds of that
        // child are in `rounds[onto]` already, and include this step.
        let is_counted = |near: u32| near == onto && folds.rule == Rule::Closed;
        let nears = graph.forward.of(vertex).iter().copied().chain([vertex]);
        let nears = nears.filter(|&near| !is_gone.contains(near) && !is_counted(near));
        let own = 1 + nears.map(|near| rounds[near as usize]).max().unwrap_or(0);
        rounds[onto as usize] = rounds[onto as usize].max(own);
        is_gone.insert(vertex);
    }
    Ok(rounds)
}
