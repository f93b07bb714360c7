//! [`pursuit::cops`], with the bounds found where time or memory runs out.

use pursuit::{CopCount, CopEvidence, CopQuery};
use pyo3::prelude::*;

use crate::call::{Limits, raised_with};
use crate::graph::{Graph, numbers};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Query {
    cops: Option<u32>,
    max_cops: Option<u32>,
    lazy: bool,
    directed: bool,
    capture_time: bool,
    explain: bool,
}

/// The first vertex, the vertices, the core, and each bound with its reason.
type Bounds = (u32, usize, usize, u32, &'static str, u32, &'static str);

#[derive(IntoPyObject)]
pub struct Answer {
    lower_bound: u32,
    upper_bound: u32,
    capture: Option<(u64, Vec<u32>)>,
    components: Vec<Bounds>,
    line: Vec<(Vec<u32>, u32)>,
    /// Why it gave up.
    error: Option<PyErr>,
}

impl Answer {
    fn new(lower_bound: u32, upper_bound: u32, evidence: Option<Box<CopEvidence>>) -> Self {
        let (components, line) =
            evidence.map(|found| (found.components, found.line)).unwrap_or_default();
        let components = components.iter().map(|bounds| {
            let ((lower, below), (upper, above)) = (bounds.lower, bounds.upper);
            (bounds.first.0, bounds.vertices, bounds.core, lower, below.name(), upper, above.name())
        });
        let line = line.iter().map(|position| (numbers(&position.alice), position.bob.0)).collect();
        Self {
            lower_bound,
            upper_bound,
            capture: None,
            components: components.collect(),
            line,
            error: None,
        }
    }
}

#[pyfunction]
pub fn cops(py: Python<'_>, graph: &Graph, asked: Query, limits: Limits) -> PyResult<Answer> {
    let (graph, mut query) = (graph.0.clone(), CopQuery::default());
    (query.lazy, query.directed) = (asked.lazy, asked.directed);
    (query.capture_time, query.evidence) = (asked.capture_time, asked.explain);
    query.cops = asked
        .cops
        .map(CopCount::Exactly)
        .or(asked.max_cops.map(CopCount::AtMost))
        .unwrap_or_default();
    limits.run(py, move |control| {
        Ok(match pursuit::cops(&graph, &query, &limits.options().control(control)) {
            Ok(found) => Answer {
                capture: found.capture.map(|capture| (capture.time, numbers(&capture.start))),
                ..Answer::new(found.lower_bound, found.upper_bound, found.evidence)
            },
            Err(error) => {
                let (lower, upper) = (error.lower_bound, error.upper_bound);
                let refuted = match lower {
                    0 | 1 => String::new(),
                    2 => " (1 cop loses)".to_owned(),
                    _ => format!(" ({} cops lose)", lower - 1),
                };
                let message =
                    format!("{error}; the cop number is from {lower} to {upper}{refuted}");
                Answer {
                    error: Some(raised_with(&error.cause, message)),
                    ..Answer::new(lower, upper, error.evidence)
                }
            }
        })
    })
}
