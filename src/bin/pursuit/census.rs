//! What `copwin` and `cops` share: one question about each graph of a stream, and a summary of all.

use std::borrow::Cow;
use std::io::Write;
use std::time::Instant;

use pursuit::format::{Format, Instance, ReadOptions, SmallGraphs};
use pursuit::{CopAnswer, CopError, CopQuery, Options, Vertex};

use crate::batch::{self, Command};
use crate::input::{Input, InputArgs, Timed};
use crate::shared::{Failure, Resources, Result};
use crate::timing::Timeout;

#[derive(clap::Args, Debug)]
#[command(mut_arg("reverse", |reverse| reverse.requires("directed")))]
pub struct CensusArgs {
    /// Print only the totals
    #[arg(long)]
    pub summary: bool,

    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub input: InputArgs,

    #[command(flatten)]
    resources: Resources,

    #[command(flatten)]
    timeout: Timeout,
}

/// One graph of the input.
pub struct Subject<'a> {
    pub number: u64,
    pub vertices: usize,
    /// In the graph6 family, where vertices are numbered from 0.
    pub line: Option<&'a [u8]>,
    pub instance: Option<&'a Instance>,
}

impl Subject<'_> {
    pub fn name(&self, vertex: Vertex) -> Cow<'_, str> {
        self.instance
            .map_or_else(|| vertex.to_string().into(), |instance| instance.names.name(vertex))
    }

    pub fn line(&self) -> Option<&str> {
        str::from_utf8(self.line?).ok()
    }

    /// Writes the graph's line, for a filter.
    pub fn pass_on(&self, out: &mut dyn Write) -> Result<()> {
        out.write_all(self.line.unwrap_or_default())?;
        Ok(out.write_all(b"\n")?)
    }
}

pub trait Question: Sync {
    type Summary: Default + Send;

    /// Whether it passes on lines of the input.
    fn is_filter(&self) -> bool;

    fn query(&self) -> &CopQuery;

    fn report(
        &self,
        subject: &Subject,
        answer: CopAnswer,
        summary: &mut Self::Summary,
        out: &mut dyn Write,
    ) -> Result<()>;

    /// For a graph on which time or memory ran out. Unless this fails, the census goes on.
    fn give_up(
        &self,
        _: &Subject,
        error: CopError,
        _: &mut Self::Summary,
        _: &mut dyn Write,
    ) -> Result<()> {
        Err(failure(error))
    }

    /// Adds the summary of some graphs to that of those before them.
    fn add(earlier: &mut Self::Summary, later: Self::Summary);
}

struct Census<'a, Q> {
    question: &'a Q,
    /// That of the whole run.
    deadline: Option<Instant>,
}

/// An empty input is refused unless it `is_shard` or is declared as graph6. A generator that finds
/// no graph writes nothing, but so does one that is missing or has crashed.
pub fn run<Q: Question>(
    question: &Q,
    args: &CensusArgs,
    is_shard: bool,
    out: &mut dyn Write,
) -> Result<Q::Summary> {
    let (deadline, control) = (args.timeout.deadline(), args.timeout.start()?);
    let reading = ReadOptions::new().allow_empty(is_shard).expect_undirected(true).allow_pass(true);
    let mut input = Input::open_with(&args.input, args.resources.start()?, control, reading)?;
    if question.is_filter() && input.format() != Format::Graph6 {
        let why = format!(
            "--filter passes on lines of graph6, sparse6 or digraph6, and this is {}",
            input.format()
        );
        return Err(Failure::Input(why).at(&input.name));
    }
    let (census, mut summary) = (Census { question, deadline }, Q::Summary::default());
    batch::run(&census, &mut input, out, |later| Q::add(&mut summary, later))?;
    Ok(summary)
}

impl<Q: Question> Census<'_, Q> {
    #[inline]
    fn report(
        &self,
        subject: &Subject,
        answer: std::result::Result<CopAnswer, CopError>,
        summary: &mut Q::Summary,
        out: &mut dyn Write,
    ) -> Result<()> {
        match answer {
            Ok(answer) => self.question.report(subject, answer, summary, out),
            Err(error) if self.deadline.is_some_and(|end| Instant::now() >= end) => {
                Err(failure(error))
            }
            Err(error) => self.question.give_up(subject, error, summary, out),
        }
    }
}

impl<Q: Question> Command for Census<'_, Q> {
    type Finding = Q::Summary;

    const TAKES_SMALL_GRAPHS: bool = true;

    fn answer(
        &self,
        Timed { case, .. }: Timed,
        options: &Options,
        out: &mut dyn Write,
    ) -> Result<Q::Summary> {
        let (number, line, mut summary) =
            (case.number(), case.line().map(<[u8]>::to_vec), Q::Summary::default());
        let instance = &case.build()?;
        let answer = pursuit::cops(&instance.graph, self.question.query(), options);
        let subject = Subject {
            number,
            vertices: instance.names.len(),
            line: line.as_deref(),
            instance: Some(instance),
        };
        self.report(&subject, answer, &mut summary, out).map(|()| summary)
    }

    fn answer_small(
        &self,
        graphs: &SmallGraphs,
        options: &Options,
        out: &mut dyn Write,
    ) -> Result<Option<Q::Summary>> {
        let mut summary = Q::Summary::default();
        for (number, line, graph) in graphs.iter() {
            let answer = pursuit::cops_of_small(&graph, self.question.query(), options);
            let subject = Subject {
                number,
                vertices: graph.vertex_count(),
                line: Some(line),
                instance: None,
            };
            self.report(&subject, answer, &mut summary, out)
                .map_err(|failure| failure.at(format_args!("case {number}")))?;
        }
        Ok(Some(summary))
    }
}

pub fn failure(CopError { cause, lower_bound, upper_bound, .. }: CopError) -> Failure {
    Failure::from(cause).at(match lower_bound == upper_bound {
        true => format!("the cop number is {lower_bound}, but its capture time is out of reach"),
        false => format!("the cop number is from {lower_bound} to {upper_bound}, and the search can go no further"),
    })
}
