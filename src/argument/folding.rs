//! The search for folds.
//!
//! Only a two-way vertex is folded: one whose successors are its predecessors. That covers every
//! undirected graph and the undirected parts of others, and costs a directed graph nothing.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::Limits;
use super::corner::Cornering;
use super::tuning::{FETCHED_TOGETHER, FOLD_TASK, RICH_SHARE};
use crate::Graph;
use crate::bits::VertexSet;
use crate::error::Result;
use crate::memory::List;

/// When `u` may be folded onto `v`, counting only vertices that are still there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    /// `v` is a neighbour of `u`, and every other neighbour of `u` is one of `v`. Alice wins
    /// once she stands on a vertex that Bob's was folded into.
    Closed,
    /// Every neighbour of `u` is one of `v`. Alice wins in the same way, if Bob is to move. These
    /// folds keep the colours of a bipartite graph.
    Open,
    /// Alice on `v` corners Bob on `u`. This folds the most, and serves only Bob's side.
    Cornered,
}

/// The target of a vertex that cannot be folded.
const NONE: u32 = u32::MAX;

pub(super) struct Folding<'a> {
    pub(super) graph: &'a Graph,
    pub(super) two_way: &'a VertexSet,
    pub(super) rule: Rule,
    pub(super) limits: &'a Limits,
    pub(super) steps: List<[u32; 2]>,
    pub(super) folded: VertexSet,
}

/// The vertices that have lost a neighbour since they were last tested. The lists may hold others.
struct Waiting {
    set: VertexSet,
    small: List<u32>,
    hubs: List<u32>,
}

impl<'a> Folding<'a> {
    /// Folds until no fold is left, and returns whether it got that far.
    ///
    /// Where folds are rare, those of one batch are followed up before the next batch is tested. A
    /// graph that collapses from its rim is then gone after one batch, in an order that suits the cache.
    pub(super) fn run(&mut self) -> Result<bool> {
        let budget = self.steps.budget().clone();
        let set = VertexSet::new(self.graph.vertex_count(), &budget)?;
        let mut waiting = Waiting { set, small: budget.list(), hubs: budget.list() };
        let (mut batch, mut targets, mut moves) = (budget.list(), budget.list(), budget.list());
        let mut untested = self.two_way.iter().peekable();
        let (mut steps_left, mut is_rich) = (self.limits.steps(self.graph), false);
        while steps_left > 0 {
            batch.clear();
            if untested.peek().is_some() && (is_rich || waiting.small.is_empty()) {
                let still_there = untested.by_ref().filter(|&vertex| !self.folded.contains(vertex));
                for vertex in still_there.take(self.limits.fold_batch) {
                    waiting.set.remove(vertex);
                    batch.push(vertex)?;
                }
                is_rich = true;
            } else if let Some(list) =
                [&mut waiting.small, &mut waiting.hubs].into_iter().find(|list| !list.is_empty())
            {
                std::mem::swap(&mut batch, list);
                batch.retain(|&vertex| waiting.set.remove(vertex) && !self.folded.contains(vertex));
            } else {
                return Ok(true);
            }
            let (before, mut search) = (self.steps.len(), self.search());
            targets.resize(batch.len(), NONE)?;
            self.find_targets(&batch, &mut targets, &mut search, &mut moves, steps_left)?;
            for (&vertex, &onto) in batch.iter().zip(targets.iter()) {
                // A fold stays allowed while its target is there, since lists only shrink.
                let onto = match onto {
                    NONE => None,
                    _ if self.folded.contains(onto) => {
                        self.target(vertex, &mut search, &mut moves)?
                    }
                    _ => Some(onto),
                };
                if let Some(onto) = onto {
                    self.steps.push([vertex, onto])?;
                    self.folded.insert(vertex);
                }
            }
            self.wake(&self.steps[before..], &mut waiting, &mut moves)?;
            is_rich &= (self.steps.len() - before) * RICH_SHARE >= batch.len();
            steps_left = steps_left.saturating_sub(search.work);
        }
        Ok(false)
    }

    /// Finds a target for each vertex of `batch`, unless that takes over `most` steps.
    fn find_targets(
        &self,
        batch: &[u32],
        targets: &mut [u32],
        search: &mut Cornering,
        moves: &mut List<u32>,
        most: u64,
    ) -> Result<()> {
        let budget = self.steps.budget();
        let test = |batch: &[u32],
                    targets: &mut [u32],
                    search: &mut Cornering,
                    moves: &mut List<u32>,
                    most: u64| {
            budget.check_time()?;
            for (place, (&vertex, onto)) in batch.iter().zip(targets).enumerate() {
                if place % FETCHED_TOGETHER == 0 {
                    search.fetch(&batch[place..batch.len().min(place + FETCHED_TOGETHER)], |to| {
                        !self.folded.contains(to)
                    });
                }
                *onto = if search.work < most {
                    self.target(vertex, search, moves)?.unwrap_or(NONE)
                } else {
                    NONE
                };
            }
            Result::<_>::Ok(())
        };
        if batch.len() < 2 * FOLD_TASK {
            return test(batch, targets, search, moves, most);
        }
        let work = AtomicU64::new(0);
        batch.par_chunks(FOLD_TASK).zip(targets.par_chunks_mut(FOLD_TASK)).try_for_each(
            |(batch, targets)| {
                let mut search = self.search();
                test(
                    batch,
                    targets,
                    &mut search,
                    &mut budget.list(),
                    most.saturating_sub(work.load(Relaxed)),
                )?;
                work.fetch_add(search.work, Relaxed);
                Result::<_>::Ok(())
            },
        )?;
        search.work += work.into_inner();
        Ok(())
    }

    /// Has the neighbours of `folds` wait for another test. `nears` is working memory.
    fn wake(&self, folds: &[[u32; 2]], waiting: &mut Waiting, nears: &mut List<u32>) -> Result<()> {
        /// Set on a neighbour that is a hub. No vertex has this bit.
        const HUB: u32 = 1 << 31;
        let forward = &self.graph.forward;
        let list = |folds: &[[u32; 2]], set: &VertexSet, nears: &mut List<u32>| {
            nears.clear();
            folds.iter().for_each(|fold| forward.prefetch_list(fold[0]));
            for &[vertex, _] in folds {
                nears.extend_where(forward.of(vertex), |near| {
                    !self.folded.contains(near) & !set.contains(near) & self.two_way.contains(near)
                })?;
            }
            for near in nears.iter_mut() {
                *near |= HUB * u32::from(forward.degree(*near) >= self.limits.hub_degree);
            }
            Result::<_>::Ok(())
        };
        let add = |nears: &[u32], waiting: &mut Waiting| {
            for &near in nears.iter().filter(|&&near| waiting.set.insert(near & !HUB)) {
                if near & HUB != 0 { &mut waiting.hubs } else { &mut waiting.small }
                    .push(near & !HUB)?;
            }
            Ok(())
        };
        if folds.len() < 2 * FOLD_TASK {
            return list(folds, &waiting.set, nears).and_then(|()| add(nears, waiting));
        }
        let tasks = folds.par_chunks(FOLD_TASK).map(|folds| {
            let mut nears = self.steps.budget().list();
            list(folds, &waiting.set, &mut nears).map(|()| nears)
        });
        tasks.collect::<Result<Vec<_>>>()?.iter().try_for_each(|nears| add(nears, waiting))
    }

    fn search(&self) -> Cornering<'a> {
        Cornering {
            graph: self.graph,
            two_way: self.two_way,
            covers_own: self.rule != Rule::Open,
            work: 0,
        }
    }

    /// A vertex that `vertex` can be folded onto. `moves` is working memory.
    #[inline(always)]
    fn target(
        &self,
        vertex: u32,
        search: &mut Cornering,
        moves: &mut List<u32>,
    ) -> Result<Option<u32>> {
        let (all, is_closed) = (self.graph.forward.of(vertex), self.rule == Rule::Closed);
        search.work += 1 + all.len() as u64;
        moves.clear();
        moves.extend_where(all, |to| !(self.folded.contains(to) || is_closed && to == vertex))?;
        if moves.iter().all(|&to| to == vertex) {
            return Ok(None);
        }
        // The search looks at the edges out of a target. Those into it are the same if it is two-way.
        let has_edges_in = |onto: u32| {
            self.two_way.contains(onto)
                || all.iter().all(|&from| {
                    self.folded.contains(from)
                        || from == onto && self.rule != Rule::Open
                        || self.graph.backward.has(onto, from)
                })
        };
        Ok(if is_closed {
            search.among::<true>(moves, moves, has_edges_in)
        } else {
            search.find(moves, |onto| {
                onto != vertex && !self.folded.contains(onto) && has_edges_in(onto)
            })
        })
    }
}
