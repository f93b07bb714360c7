//! The components of a graph, each with bounds on its cop number that are narrowed until they meet.

use std::ops::Range;
use std::sync::Arc;

use super::bounds::{self, Cover};
use super::line::{Line, line};
use super::local_search::small_dominating_set;
use super::search::CopSearch;
use super::tuning::{LEAST_SWAP_STEPS, MOST_SWAP_STEPS, WORDS_A_SWAP_STEP};
use super::{Capture, CopBounds, CopCount, CopQuery, CopReason};
use crate::argument::{Arguments, Limits};
use crate::engine::Job;
use crate::error::{Error, Result};
use crate::graph::Search;
use crate::memory::List;
use crate::{Graph, Options, Position, Vertex};

pub(super) struct Components<'a> {
    /// With a loop everywhere.
    graph: &'a Graph,
    query: &'a CopQuery,
    job: &'a Job,
    /// All vertices, by component and within one in ascending order.
    order: List<u32>,
    components: List<Component>,
    /// The sums of the lower and of the upper bounds.
    pub(super) bounds: (u32, u32),
}

struct Component {
    /// Its place in `order`.
    places: Range<usize>,
    /// What is left without its corners, unless that is one vertex. It has the same cop number.
    core: Option<Arc<Graph>>,
    lower: u32,
    upper: u32,
    /// For those two.
    reasons: [CopReason; 2],
    /// The fastest win of `upper` cops in its own numbers, if that has been found already.
    capture: Option<Capture>,
    /// The most steps that a local search for a dominating set has had.
    swap_steps: u64,
}

impl<'a> Components<'a> {
    pub(super) fn new(graph: &'a Graph, query: &'a CopQuery, job: &'a Job) -> Result<Self> {
        let budget = &job.budget;
        let mut arguments = Arguments::new(graph, Limits::default(), budget);
        let folds = (!query.directed).then(|| arguments.corners()).transpose()?;
        let (order, ends) = weak_components(graph, job)?;
        let mut all = Self { graph, query, job, order, components: budget.list(), bounds: (0, 0) };
        for (start, &end) in [0].into_iter().chain(ends.iter().copied()).zip(&*ends) {
            let is_left =
                |&vertex: &u32| folds.as_ref().is_none_or(|folds| !folds.is_folded(vertex));
            let left = budget.collect(all.order[start..end].iter().copied().filter(is_left))?;
            let core = (left.len() > 1).then(|| all.induced(&left).map(Arc::new)).transpose()?;
            let (mut lower, mut upper) = ((1, CopReason::Trivial), (1, CopReason::Corners));
            if let Some(core) = &core {
                upper = (Cover::greedy(core, budget)?.cops.len() as u32, CopReason::Domination);
                if let Some(folds) = &folds {
                    lower = match bounds::by_girth(core, budget)? {
                        0 if folds.is_cut_short => lower,
                        0 => (2, CopReason::Corners),
                        degree => (degree, CopReason::Girth),
                    };
                }
            }
            let (reasons, lower, upper) = ([lower.1, upper.1], lower.0, upper.0);
            all.bounds = (all.bounds.0 + lower, all.bounds.1 + upper);
            all.components.push(Component {
                places: start..end,
                core,
                lower,
                upper,
                reasons,
                capture: None,
                swap_steps: 0,
            })?;
        }
        Ok(all)
    }

    /// The graph on `vertices`, which are in ascending order.
    fn induced(&self, vertices: &[u32]) -> Result<Graph> {
        let edges = (0..).zip(vertices).flat_map(|(from, &vertex)| {
            let moves = self.graph.forward.of(vertex).iter();
            moves.filter_map(move |to| Some([from, vertices.binary_search(to).ok()? as u32]))
        });
        Graph::build(vertices.len(), self.job.budget.collect(edges)?)
    }

    /// Narrows the bounds until the query is answered. Where a search does not fit, small dominating
    /// sets are the best that is left, so they are sought in all components that are still open.
    pub(super) fn narrow(&mut self) -> Result<()> {
        for index in 0..self.components.len() {
            match self.search_upwards(index) {
                Err(error @ Error::OutOfMemory { .. }) => {
                    // If this runs out of memory or time too, the first lack is the one to report.
                    let _ = self.dominate_all();
                    if self.open_core(index).is_some() {
                        return Err(error);
                    }
                }
                result => result?,
            }
        }
        Ok(())
    }

    /// The core of a component, unless its bounds have met or the query is answered without them.
    fn open_core(&self, index: usize) -> Option<Arc<Graph>> {
        let CopQuery { cops, capture_time, .. } = *self.query;
        let may_stay_open = matches!(cops, CopCount::Exactly(_)) && !capture_time;
        let is_answered =
            self.bounds.0 > cops.most() || may_stay_open && self.bounds.1 <= cops.most();
        let Component { core, lower, upper, .. } = &self.components[index];
        core.as_ref().filter(|_| lower < upper && !is_answered).cloned()
    }

    /// Tries one cop more at a time in a component, since each costs far more than all before.
    fn search_upwards(&mut self, index: usize) -> Result<()> {
        let Some(core) = self.open_core(index) else { return Ok(()) };
        let mut search = CopSearch::new(&core, self.query.lazy, self.job);
        loop {
            let cops = self.components[index].lower;
            // A search that runs out of time leaves none for this, so it comes first.
            self.dominate(index, search.plain_setup(cops).table_words() / WORDS_A_SWAP_STEP)?;
            if self.open_core(index).is_none() {
                return Ok(());
            }
            match search.fastest_win(cops)? {
                Some(capture) => self.record_win(index, capture),
                None => self.record_loss(index),
            }
        }
    }

    /// Gives each open component its share of the most steps for a dominating set.
    fn dominate_all(&mut self) -> Result<()> {
        for index in 0..self.components.len() {
            let vertices = self.components[index].places.len() as u64;
            self.dominate(index, MOST_SWAP_STEPS * vertices / self.order.len() as u64)?;
        }
        Ok(())
    }

    /// Spends so many `steps` on a smaller dominating set for a component, if that is still open. The
    /// local search starts anew each time, so it is repeated only with far more steps.
    fn dominate(&mut self, index: usize, steps: u64) -> Result<()> {
        let Component { lower, upper, swap_steps, .. } = self.components[index];
        let steps = steps.min(MOST_SWAP_STEPS);
        if steps >= LEAST_SWAP_STEPS.max(2 * swap_steps)
            && let Some(core) = self.open_core(index)
        {
            self.components[index].swap_steps = steps;
            let start = small_dominating_set(&core, lower as usize, steps, &self.job.budget)?;
            if start.len() < upper as usize {
                self.record_win(index, Capture { start, time: 1 });
            }
        }
        Ok(())
    }

    /// Lowers the upper bound of a component to the cops of `capture`, which is their fastest on its core.
    fn record_win(&mut self, index: usize, capture: Capture) {
        let (component, cops) = (&mut self.components[index], capture.start.len() as u32);
        debug_assert!((component.lower..component.upper).contains(&cops));
        self.bounds.1 -= component.upper - cops;
        component.upper = cops;
        if capture.time > 1 {
            component.reasons[1] = CopReason::Search;
        }
        // Corners change the capture time.
        let is_whole = |core: &Arc<Graph>| core.vertex_count() == component.places.len();
        component.capture = component.core.as_ref().is_some_and(is_whole).then_some(capture);
    }

    /// Raises the lower bound of a component, after a search has found that so many cops lose.
    fn record_loss(&mut self, index: usize) {
        let component = &mut self.components[index];
        component.lower += 1;
        component.reasons[0] = CopReason::Search;
        self.bounds.0 += 1;
    }

    /// The capture in each component, in its own numbers, if the query asks for one. The robber picks the
    /// component in which he lasts longest, so each cop beyond the cop number goes there.
    pub(super) fn captures(&self) -> Result<Option<List<Capture>>> {
        if !self.query.capture_time || self.bounds.0 > self.query.cops.most() {
            return Ok(None);
        }
        let mut spare = match self.query.cops {
            // With a cop on every vertex the robber has no start, so more change nothing.
            CopCount::Exactly(cops) => cops.min(self.graph.vertex_count() as u32) - self.bounds.0,
            _ => 0,
        };
        let at_once = if self.components.len() == 1 { std::mem::take(&mut spare) } else { 0 };
        let mut captures = self.job.budget.list();
        for component in self.components.iter() {
            let known = component.capture.clone().filter(|_| at_once == 0);
            captures
                .push(known.map_or_else(|| self.win(component, component.upper + at_once), Ok)?)?;
        }
        for _ in 0..spare {
            let both = captures.iter_mut().zip(self.components.iter());
            if let Some((slowest, component)) = both.max_by_key(|(capture, _)| capture.time) {
                *slowest = self.win(component, slowest.start.len() as u32 + 1)?;
            }
        }
        Ok(Some(captures))
    }

    /// The capture on the whole graph.
    pub(super) fn joined(&self, captures: &[Capture]) -> Capture {
        let starts =
            captures.iter().zip(self.components.iter()).flat_map(|(capture, component)| {
                capture.start.iter().map(|&cop| self.outer(component, cop))
            });
        let mut start: Vec<_> = starts.collect();
        start.sort_unstable();
        Capture { start, time: captures.iter().map(|capture| capture.time).max().unwrap_or(0) }
    }

    pub(super) fn reasons(&self) -> Result<Vec<CopBounds>> {
        let all = self.components.iter().map(|component| CopBounds {
            first: self.outer(component, Vertex(0)),
            vertices: component.places.len(),
            core: component.core.as_ref().map_or(1, |core| core.vertex_count()),
            lower: (component.lower, component.reasons[0]),
            upper: (component.upper, component.reasons[1]),
        });
        Ok(self.job.budget.collect(all)?.into_vec())
    }

    /// The line of play in the component where the robber lasts longest.
    pub(super) fn line(&self, captures: &[Capture], options: &Options) -> Result<Line> {
        let played =
            captures.iter().zip(self.components.iter()).filter(|(capture, _)| capture.time > 0);
        let Some((capture, component)) = played.max_by_key(|(capture, _)| capture.time) else {
            return Ok(Vec::new());
        };
        let whole = self.induced(&self.order[component.places.clone()])?;
        let mut line = line(&whole, capture, self.query.lazy, options, self.job)?;
        for Position { bob, alice, .. } in &mut line {
            alice
                .iter_mut()
                .chain([bob])
                .for_each(|vertex| *vertex = self.outer(component, *vertex));
        }
        Ok(line)
    }

    /// A vertex of `component`, as the graph numbers it.
    fn outer(&self, component: &Component, vertex: Vertex) -> Vertex {
        Vertex(self.order[component.places.start + vertex.index()])
    }

    /// For cops who are known to suffice.
    fn win(&self, component: &Component, cops: u32) -> Result<Capture> {
        let whole = self.induced(&self.order[component.places.clone()])?;
        let capture = CopSearch::new(&whole, self.query.lazy, self.job).fastest_win(cops)?;
        Ok(capture.expect("a graph has the cop number of its core"))
    }
}

/// The vertices by component, whatever the directions, and where each component ends.
fn weak_components(graph: &Graph, job: &Job) -> Result<(List<u32>, List<usize>)> {
    let (mut search, mut ends) =
        (Search::new(graph.vertex_count(), &job.budget)?, job.budget.list());
    for root in 0..graph.vertex_count() as u32 {
        let mut next = search.visited().len();
        let first = next;
        search.add(root)?;
        while let Some(&vertex) = search.visited().get(next) {
            job.budget.tick(next)?;
            let mut neighbours = graph.forward.of(vertex).iter().chain(graph.backward.of(vertex));
            neighbours.try_for_each(|&other| search.add(other))?;
            next += 1;
        }
        if next > first {
            ends.push(next)?;
        }
    }
    let mut order = job.budget.collect(search.visited().iter().copied())?;
    ends.iter().fold(0, |start, &end| {
        order[start..end].sort_unstable();
        end
    });
    Ok((order, ends))
}
