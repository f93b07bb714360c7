//! One input of a benchmark: its graphs in memory, and its text for programs to read.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use pursuit::format::{Format, ReadOptions, Reader};
use pursuit::generate::TestCase;
use pursuit::{Game, Graph, Options, Position, Rules};

use super::race::Case;
use super::starts::{Lottery, STARTS};
use crate::input::{self, read_failure};
use crate::runner::input_file;
use crate::shared::{Failure, Memory, Result};
use crate::solve::verdict;
use crate::stress::save::write_input;

pub(super) struct Workload {
    pub(super) cases: Vec<Case>,
    /// The cases as contest input, if programs are to read them. That format has one start for each
    /// graph, so there may be several texts, which differ only in their starts.
    pub(super) texts: Vec<File>,
}

/// The size of a workload.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) cases: usize,
    /// The vertices and the edges of all cases together.
    pub(super) vertices: usize,
    pub(super) edges: usize,
    /// The most vertices and the most edges that one case has.
    pub(super) max_vertices: usize,
    pub(super) max_edges: usize,
}

impl Workload {
    /// With a `starts_seed`, each graph gets several starts in place of the generator's one.
    pub(super) fn generated(
        mut generated: Vec<TestCase>,
        starts_seed: Option<u64>,
        with_text: bool,
        memory: &Memory,
    ) -> Result<Self> {
        let case = |case: &TestCase| Ok(Case { graph: case.graph()?, starts: vec![case.start()] });
        let mut cases = generated.iter().map(case).collect::<Result<Vec<_>>>()?;
        if let Some(seed) = starts_seed {
            let lottery = Lottery::new(seed, cases.len(), memory.options());
            for case in &mut cases {
                case.starts = lottery.draw(&case.graph, case.starts[0])?;
            }
        }
        // A text of many cases has many starts already.
        let text_count = if starts_seed.is_some() && cases.len() < STARTS { STARTS } else { 1 };
        let mut workload = Self { cases, texts: Vec::new() };
        for text in (0..text_count).filter(|_| with_text) {
            for (case, start) in generated.iter_mut().zip(workload.starts_in(text)) {
                case.set_start(start.bob, start.alice)?;
            }
            workload.texts.push(input_file(|out| write_input(&generated, out))?);
        }
        Ok(workload)
    }

    /// Reads a file in any format. A contest file keeps the order of its edges in the text, since
    /// a program's time depends on that.
    pub(super) fn read(path: &Path, options: ReadOptions, with_text: bool) -> Result<Self> {
        let (name, file) = input::open(Some(path), "a graph")?;
        let reader = Reader::new(file, options).map_err(|error| read_failure(&name, error))?;
        let keeps_order = matches!(reader.format(), Format::Contest | Format::Case);
        let (mut cases, mut body) = (Vec::new(), Vec::new());
        for case in reader {
            let case = case.map_err(|error| read_failure(&name, error))?;
            let listed: Vec<_> =
                case.edges().take(if with_text && keeps_order { usize::MAX } else { 0 }).collect();
            let instance = case.build().map_err(|error| Failure::from(error).at(&name))?;
            if with_text {
                let why = "a program needs a start, and this file has none";
                let start =
                    instance.start.ok_or_else(|| Failure::Input(why.to_owned()).at(&name))?;
                // Repeats are dropped, and flags may have added edges.
                let edges = if listed.len() == instance.graph.edge_count() {
                    listed
                } else {
                    instance.graph.edges().collect()
                };
                writeln!(body, "{} {}", instance.graph.vertex_count(), edges.len())?;
                for (from, to) in edges.into_iter().chain([(start.bob, start.alice)]) {
                    writeln!(body, "{} {}", from.0 + 1, to.0 + 1)?;
                }
            }
            cases.push(Case { graph: instance.graph, starts: Vec::from_iter(instance.start) });
        }
        let write = |out: &mut dyn Write| {
            writeln!(out, "{}", cases.len()).and_then(|()| out.write_all(&body))
        };
        let text = with_text.then(|| input_file(write)).transpose()?;
        Ok(Self { texts: Vec::from_iter(text), cases })
    }

    pub(super) fn size(&self) -> Size {
        let each =
            |count: fn(&Graph) -> usize| self.cases.iter().map(move |case| count(&case.graph));
        Size {
            cases: self.cases.len(),
            vertices: each(Graph::vertex_count).sum(),
            edges: each(Graph::edge_count).sum(),
            max_vertices: each(Graph::vertex_count).max().unwrap_or(0),
            max_edges: each(Graph::edge_count).max().unwrap_or(0),
        }
    }

    /// The right output for each of the texts.
    pub(super) fn answers(&self, options: &Options) -> Result<Vec<String>> {
        let mut answers = vec![String::new(); self.texts.len()];
        for (place, case) in self.cases.iter().enumerate() {
            let game = Game::new(&case.graph, &Rules::new(), options)?;
            for (text, answer) in answers.iter_mut().enumerate() {
                let outcome = game.outcome(&start_in(text, place, case))?.outcome;
                *answer += &format!("Case #{}: {}\n", place + 1, verdict(outcome));
            }
        }
        Ok(answers)
    }

    fn starts_in(&self, text: usize) -> impl Iterator<Item = Position> {
        self.cases.iter().enumerate().map(move |(place, case)| start_in(text, place, case))
    }
}

/// The start that the case at `place` has in a text. Each case begins at another of its starts, so
/// that the verdicts within one text differ too.
fn start_in(text: usize, place: usize, case: &Case) -> Position {
    case.starts[(text + place) % case.starts.len()]
}
