//! The cop number and the capture time, in the classical game of Cops and Robber.
//!
//! The cops choose their starts, then the robber his, and the cops move first. Everyone may pass.

mod bounds;
mod components;
mod evidence;
mod line;
mod local_search;
mod one_cop;
mod pinning;
mod search;
mod small;
mod small_graph;
mod tuning;

use std::time::Duration;

use components::Components;
pub use evidence::{CopBounds, CopEvidence, CopReason};
pub use small_graph::SmallGraph;

use crate::Game;
use crate::argument::CopWin;
use crate::engine::Job;
use crate::graph::Changes;
use crate::{Error, Graph, Options, Vertex};

/// What to find out. The default is the cop number alone, with every edge taken both ways.
/// [`cops`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CopQuery {
    /// Only one cop moves in a turn.
    pub lazy: bool,
    /// Edges keep their directions.
    pub directed: bool,
    /// How many cops to consider.
    pub cops: CopCount,
    /// Also find the capture time and a best start.
    pub capture_time: bool,
    /// Also give the reasons for the bounds, and with a capture time a line of play. A line of t turns
    /// repeats the search, with a further table for each binary digit of t.
    pub evidence: bool,
    /// The time for each graph. The deadline of the options holds too.
    pub time_limit: Option<Duration>,
}

/// How many cops a [`CopQuery`] considers. [`cops`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CopCount {
    /// As many as it takes.
    #[default]
    Any,
    /// Find the cop number, unless it is above this.
    AtMost(u32),
    /// Find only whether this many suffice. A capture time is for all of them, up to one on each vertex.
    Exactly(u32),
}

/// The result of [`cops`]. That has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CopAnswer {
    /// Fewer cops than this lose.
    pub lower_bound: u32,
    /// This many win. It is the lower bound too, unless the query did not need that.
    pub upper_bound: u32,
    /// If it was asked for, and the cops of the query suffice.
    pub capture: Option<Capture>,
    /// If it was asked for.
    pub evidence: Option<Box<CopEvidence>>,
}

/// The fastest win of some cops. [`cops`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capture {
    /// Where they start, in ascending order.
    pub start: Vec<Vertex>,
    /// Their turns from there, against the robber's best start and best play.
    pub time: u64,
}

/// Why [`cops`] gave up, and what it had found by then. [`cops`] has an example.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct CopError {
    /// Memory or time ran out. Memory is checked before a search starts.
    pub cause: Error,
    /// Fewer cops than this lose.
    pub lower_bound: u32,
    /// This many win.
    pub upper_bound: u32,
    /// If it was asked for, and the components were found. It has no line.
    pub evidence: Option<Box<CopEvidence>>,
}

impl CopAnswer {
    /// The least number of cops that win, if the bounds meet.
    pub fn cop_number(&self) -> Option<u32> {
        (self.lower_bound == self.upper_bound).then_some(self.lower_bound)
    }

    /// Where only one cop was tried, on at least one vertex.
    fn of_one(capture: Option<Capture>, vertices: usize, query: &CopQuery) -> Self {
        let (lower_bound, upper_bound) =
            if capture.is_some() { (1, 1) } else { (2, vertices as u32) };
        let capture = capture.filter(|_| query.capture_time);
        Self { lower_bound, upper_bound, capture, evidence: None }
    }
}

impl CopCount {
    fn most(self) -> u32 {
        match self {
            Self::Any => u32::MAX,
            Self::AtMost(most) | Self::Exactly(most) => most,
        }
    }
}

/// How many cops catch the robber on `graph`, and how soon. The numbers of its components add up.
///
/// A search with k cops on n vertices takes n · C(n + k − 1, k) / 4 bytes, with the first n rounded
/// up to a multiple of 64. Corners are removed first, and bounds often spare the search. A large search
/// uses the graph's automorphisms, which can make it hundreds of times smaller. They are found on a
/// further thread. If the call is stopped meanwhile, it returns, and that thread ends in its own time.
///
/// ```
/// use pursuit::{CopCount, CopQuery, Graph, Options};
///
/// let spokes = (0..5).flat_map(|v| [(v, (v + 1) % 5), (v, v + 5), (v + 5, (v + 2) % 5 + 5)]);
/// let petersen = Graph::from_edges(10, spokes)?;
/// let mut query = CopQuery::default();
/// (query.cops, query.capture_time) = (CopCount::AtMost(4), true);
/// let answer = pursuit::cops(&petersen, &query, &Options::new())?;
/// assert_eq!((answer.cop_number(), answer.capture.unwrap().time), (Some(3), 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn cops(graph: &Graph, query: &CopQuery, options: &Options) -> Result<CopAnswer, CopError> {
    let query = CopQuery { directed: query.directed && !graph.is_undirected(), ..*query };
    let (vertices, edges) = (graph.vertex_count(), graph.edges().map(|(from, to)| (from.0, to.0)));
    if let Some(small) = SmallGraph::from_edges(vertices, edges).filter(|_| !query.directed) {
        return cops_of_small(&small, &query, options);
    }
    in_general(
        vertices,
        graph.bytes(),
        &|changes, job| graph.with(changes, &job.budget),
        &query,
        options,
    )
}

/// As [`cops`], for each of a stream of small graphs. Up to two cops, it sets up no search.
///
/// ```
/// use pursuit::{CopQuery, Options, SmallGraph, cops_of_small};
///
/// let square = SmallGraph::from_edges(4, [(0, 1), (1, 2), (2, 3), (3, 0)]).unwrap();
/// assert_eq!(cops_of_small(&square, &CopQuery::default(), &Options::new())?.cop_number(), Some(2));
/// # Ok::<(), pursuit::CopError>(())
/// ```
#[inline]
pub fn cops_of_small(
    graph: &SmallGraph,
    query: &CopQuery,
    options: &Options,
) -> Result<CopAnswer, CopError> {
    let query = CopQuery { directed: false, ..*query };
    let build = |changes, job: &Job| {
        Graph::build_with(graph.vertices, job.budget.collect(graph.edges())?, changes)
    };
    let answer = small::answer(graph, &query, options.tuning.back_end);
    answer.map_or_else(|| in_general(graph.vertices, 0, &build, &query, options), Ok)
}

/// `build` gives the graph after some changes, and `held` is the bytes of the caller's own.
#[inline(never)]
fn in_general(
    vertices: usize,
    held: u64,
    build: &(dyn Fn(Changes, &Job) -> Result<Graph, Error> + Sync),
    query: &CopQuery,
    options: &Options,
) -> Result<CopAnswer, CopError> {
    let (mut bounds, mut evidence) = ((vertices.min(1) as u32, vertices as u32), None);
    let options = &options.clone().control(&options.control.within(query.time_limit));
    let capture = options.run(vertices, held, |job| {
        let graph =
            build(Changes { undirected: !query.directed, allow_pass: true, reverse: false }, job)?;
        if query.cops.most() == 1 && vertices > 0 && !query.evidence {
            let mut is_won = false;
            let found = Game::within(&graph, job)?.one_cop(query.capture_time, &mut is_won);
            bounds = match found {
                Ok(CopWin::No) => (2, bounds.1),
                Err(_) if !is_won => bounds,
                _ => (1, 1),
            };
            let CopWin::Yes(Some((start, time))) = found? else { return Ok(None) };
            return Ok(query.capture_time.then(|| Capture { start: vec![start], time }));
        }
        let mut components = Components::new(&graph, query, job)?;
        let captures = components.narrow().and_then(|()| components.captures());
        bounds = components.bounds;
        if query.evidence {
            let reasons = CopEvidence { components: components.reasons()?, line: Vec::new() };
            let line = &mut evidence.insert(Box::new(reasons)).line;
            if let Ok(Some(captures)) = &captures {
                *line = components.line(captures, options)?;
            }
        }
        Ok(captures?.map(|captures| components.joined(&captures)))
    });
    let (lower_bound, upper_bound) = bounds;
    match capture {
        Ok(capture) => Ok(CopAnswer { lower_bound, upper_bound, capture, evidence }),
        Err(cause) => Err(CopError { cause, lower_bound, upper_bound, evidence }),
    }
}

#[cfg(test)]
mod tests;
