//! Folds towards Alice's start, layer by layer from the outside in. Where they exist, as on trees and
//! boards, each of her moves takes her one layer further, and Bob lasts only as long as in the race.

use super::defence::Defence;
use super::folds::Shadow;
use crate::argument::Arguments;
use crate::argument::corner::Cornering;
use crate::argument::folding::Rule;
use crate::argument::race::Forest;
use crate::argument::tuning::FETCHED_TOGETHER;
use crate::bits::VertexSet;
use crate::error::Result;
use crate::graph::Distances;
use crate::memory::List;
use crate::{Graph, Player, Position};

impl Arguments {
    /// Her moves if all that Bob can come to folds in layers by `rule`, with the most plies of the game.
    pub(super) fn shadow_in_layers(
        &mut self,
        start: Position,
        rule: Rule,
        defence: &Defence,
    ) -> Result<Option<(Shadow, u64)>> {
        let (two_way, graph, budget) = (self.facts.two_way()?, &self.graph, &self.budget);
        let (distances, reached) = (&defence.distances, defence.race.visited());
        let mut layers = Layers {
            graph,
            distances,
            rule,
            search: Cornering { graph, two_way: &two_way, covers_own: true, work: 0 },
            is_needed: VertexSet::new(graph.vertex_count(), budget)?,
            steps: budget.list(),
            doubtful: budget.list(),
            is_bipartite: true,
        };
        for (place, &vertex) in reached.iter().enumerate() {
            graph.forward.prefetch_ahead(&reached[place..]);
            if distances.of(vertex) == Distances::NONE {
                return Ok(None);
            }
            layers.is_needed.insert(vertex);
            graph.forward.of(vertex).iter().for_each(|&to| _ = layers.is_needed.insert(to));
        }
        if !layers.fold(self.limits.steps(graph))? {
            return Ok(None);
        }
        let forest = Forest::new(rule, &layers.steps, graph.vertex_count())?;
        let shadow = Shadow { way: budget.filled(1, start.alice.0)?, forest };
        Ok(Some((shadow, layers.most_plies(start, reached))))
    }
}

struct Layers<'a> {
    graph: &'a Graph,
    /// The layer of each vertex.
    distances: &'a Distances,
    rule: Rule,
    search: Cornering<'a>,
    /// The vertices that Bob can move to, and those that they have been folded onto.
    is_needed: VertexSet,
    steps: List<[u32; 2]>,
    /// The folds that hold only if no further neighbour turns out to be needed.
    doubtful: List<[u32; 2]>,
    /// Whether no needed vertex has a move within its layer.
    is_bipartite: bool,
}

impl Layers<'_> {
    /// How many layers a fold goes in.
    fn drop(&self) -> u32 {
        if self.rule == Rule::Open { 2 } else { 1 }
    }

    /// Returns whether every needed vertex has been folded, within `most` steps.
    fn fold(&mut self, most: u64) -> Result<bool> {
        let budget = self.steps.budget().clone();
        let (mut near, mut ahead) = (budget.list(), budget.list());
        for group in self.distances.order().rchunks(FETCHED_TOGETHER) {
            budget.check_time()?;
            ahead.clear();
            ahead.extend_where(group, |vertex| self.is_needed.contains(vertex))?;
            self.search.fetch(&ahead, |_| true);
            for &vertex in group.iter().rev() {
                if self.is_needed.contains(vertex)
                    && (self.search.work > most || !self.fold_one(vertex, &mut near)?)
                {
                    return Ok(false);
                }
            }
        }
        let Self { graph, distances, is_needed, .. } = self;
        Ok(self.doubtful.iter().all(|&[vertex, onto]| {
            let is_left = |&&to: &&u32| distances.of(to) <= distances.of(vertex);
            let mut left = graph.forward.of(vertex).iter().filter(is_left);
            left.all(|&to| !is_needed.contains(to) || to == onto || graph.forward.has(onto, to))
        }))
    }

    /// Folds `vertex` onto one further in that has all its edges, or else all that are needed so far.
    /// `near` is working memory.
    fn fold_one(&mut self, vertex: u32, near: &mut List<u32>) -> Result<bool> {
        let (distances, layer, drop) = (self.distances, self.distances.of(vertex), self.drop());
        if !self.search.two_way.contains(vertex) {
            return Ok(false);
        }
        near.clear();
        near.extend_where(self.graph.forward.of(vertex), |to| distances.of(to) <= layer)?;
        self.is_bipartite &= near.iter().all(|&to| distances.of(to) < layer);
        if layer < drop {
            return Ok(true);
        }
        // A closed fold goes onto a neighbour, and an open one onto a neighbour of any that is further in.
        let anchor = if self.rule == Rule::Open { near[0] } else { vertex };
        near.retain(|&to| to != anchor);
        near.push(anchor)?;
        let is_target = |onto| distances.of(onto) == layer - drop;
        let mut onto = match near[..] {
            // A leaf goes onto its only neighbour.
            [parent, _] if self.rule == Rule::Closed => Some(parent),
            _ => self.search.find(near, is_target),
        };
        if onto.is_none() {
            near.retain(|&to| to == anchor || self.is_needed.contains(to));
            onto = self.search.find(near, is_target);
            onto.into_iter().try_for_each(|onto| self.doubtful.push([vertex, onto]))?;
        }
        let Some(onto) = onto else { return Ok(false) };
        self.is_needed.insert(onto);
        self.steps.push([vertex, onto]).map(|()| true)
    }

    /// He is caught once she is in his layer, and the last layer of those he has `reached` is the deepest.
    fn most_plies(&self, start: Position, reached: &[u32]) -> u64 {
        let layer = |&vertex: &u32| u64::from(self.distances.of(vertex));
        let (deepest, lead) =
            (reached.iter().map(layer).max().unwrap_or(0), u64::from(start.turn == Player::Alice));
        // After these moves of his, she is one layer short of the deepest.
        let moves = deepest - 1 - lead;
        // If each move of his changes the layer, he may be unable to be in the deepest just then. He is
        // one further in, and that last move of hers catches him.
        if self.is_bipartite && (layer(&start.bob.0) + moves + deepest) % 2 == 1 {
            return lead + 2 * moves;
        }
        // Otherwise he moves once more, and she too unless his only move is onto her.
        let mut last = reached.iter().filter(|vertex| layer(vertex) == deepest);
        let can_avoid_her = last.any(|&vertex| self.graph.forward.degree(vertex) > 1);
        lead + 2 * moves + 1 + u64::from(can_avoid_her)
    }
}
