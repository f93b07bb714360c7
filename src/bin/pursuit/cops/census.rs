//! One question about each graph of an input, and the totals of the answers.

use std::io::Write;
use std::time::Instant;

use pursuit::format::{Format, ReadOptions, SmallGraphs};
use pursuit::{CopAnswer, CopError, CopQuery, Options};

use super::filter::Filter;
use super::finding::{Bounds, Finding, Subject, refuted};
use super::summary::{Example, Settings, Totals, Undecided};
use crate::batch::{self, Command};
use crate::console;
use crate::input::{Input, InputArgs, Timed, is_stdin};
use crate::shared::{Failure, Resources, Result};
use crate::timing::Timeout;

#[derive(clap::Args, Debug)]
#[command(mut_arg("reverse", |reverse| reverse.requires("directed")))]
pub(super) struct CensusArgs {
    /// Print only the totals
    #[arg(long)]
    pub(super) summary: bool,

    /// Print one JSON object a line
    #[arg(long)]
    pub(super) json: bool,

    #[command(flatten)]
    pub(super) input: InputArgs,

    #[command(flatten)]
    resources: Resources,

    #[command(flatten)]
    timeout: Timeout,
}

/// What a census does with the finding for each graph.
pub(super) enum Output<'a> {
    /// It prints the finding with this function.
    Each(fn(&Subject, &Finding, &Settings, &mut dyn Write) -> Result<()>),
    /// It prints the graph's line, if the finding meets this condition.
    Filter(&'a Filter),
    /// It only counts the finding in the totals.
    Totals,
}

pub(super) struct Census<'a> {
    pub(super) settings: &'a Settings,
    pub(super) query: CopQuery,
    pub(super) output: Output<'a>,
    /// Whether the census goes on after a graph on which time or memory has run out.
    pub(super) keeps_going: bool,
    /// Whether an empty input is taken as no graphs. A generator that finds no graph writes
    /// nothing, but so does one that is missing or has crashed.
    pub(super) allows_empty_input: bool,
    /// Whether the cops win on a graph that has no vertex for them to start on.
    pub(super) cops_win_without_vertices: bool,
}

/// A census that is under way.
struct Running<'a> {
    census: &'a Census<'a>,
    /// The deadline of the whole run, as opposed to that of one graph.
    deadline: Option<Instant>,
    /// The name of the input, unless that is standard input.
    file: Option<String>,
}

impl Census<'_> {
    /// Answers every graph. Unless the output is the totals, those only list the undecided graphs.
    pub(super) fn run(&self, args: &CensusArgs, out: &mut dyn Write) -> Result<Totals> {
        let (deadline, control) = (args.timeout.deadline(), args.timeout.start()?);
        let reading = ReadOptions::new()
            .allow_empty(self.allows_empty_input)
            .expect_undirected(true)
            .allow_pass(true);
        let mut input = Input::open_with(&args.input, args.resources.start()?, control, reading)?;
        if matches!(self.output, Output::Filter(_)) && input.format() != Format::Graph6 {
            let why = format!(
                "--filter passes on lines of graph6, sparse6 or digraph6, and this is {}",
                input.format()
            );
            return Err(Failure::Input(why).at(&input.name));
        }
        let file = (!is_stdin(args.input.file.as_deref())).then(|| input.name.clone());
        let mut totals = Totals::default();
        batch::run(&Running { census: self, deadline, file }, &mut input, out, |later| {
            totals.add(later)
        })?;
        Ok(totals)
    }

    #[inline]
    fn finding(&self, subject: &Subject, answer: CopAnswer) -> Finding {
        if subject.vertices == 0 && !self.cops_win_without_vertices {
            return Finding::default();
        }
        let CopAnswer { upper_bound, capture, evidence, .. } = answer;
        let Settings { cops, max_cops, .. } = *self.settings;
        let cop_win = cops.or(max_cops).is_none_or(|most| upper_bound <= most);
        let cop_number = (cop_win && cops.is_none()).then_some(upper_bound);
        Finding { cop_number, cop_win, capture, undecided: None, evidence }
    }

    #[inline]
    fn report(
        &self,
        subject: &Subject,
        finding: &Finding,
        totals: &mut Totals,
        out: &mut dyn Write,
    ) -> Result<()> {
        match self.output {
            Output::Each(write) => write(subject, finding, self.settings, out)?,
            Output::Filter(_) if let Some(bounds) = finding.undecided => {
                console::note(format_args!(
                    "undecided: {}, {bounds}",
                    Example::of(subject).label()
                ));
            }
            Output::Filter(filter) if filter.admits(finding) => {
                out.write_all(subject.line.unwrap_or_default())?;
                out.write_all(b"\n")?;
            }
            Output::Filter(_) => {}
            Output::Totals => totals.count(subject, finding),
        }
        Ok(())
    }
}

impl Running<'_> {
    #[inline]
    fn report(
        &self,
        subject: &Subject,
        answer: std::result::Result<CopAnswer, CopError>,
        totals: &mut Totals,
        out: &mut dyn Write,
    ) -> Result<()> {
        let census = self.census;
        let mut error = match answer {
            Ok(answer) => {
                return census.report(subject, &census.finding(subject, answer), totals, out);
            }
            Err(error) => error,
        };
        // The evidence so far is worth printing even if the census ends here.
        let is_reported = (census.keeps_going || census.query.evidence)
            && self.deadline.is_none_or(|deadline| Instant::now() < deadline);
        let Some(bounds) = Bounds::of(&error).filter(|_| is_reported) else {
            return Err(failure(error));
        };
        let evidence = error.evidence.take();
        let finding = Finding { undecided: Some(bounds), evidence, ..Finding::default() };
        census.report(subject, &finding, totals, out)?;
        totals.undecided.push(Undecided { graph: Example::of(subject), bounds });
        if census.keeps_going { Ok(()) } else { Err(failure(error)) }
    }
}

impl Command for Running<'_> {
    type Finding = Totals;

    const TAKES_SMALL_GRAPHS: bool = true;

    fn answer(
        &self,
        Timed { case, .. }: Timed,
        options: &Options,
        out: &mut dyn Write,
    ) -> Result<Totals> {
        let (number, line, mut totals) =
            (case.number(), case.line().map(<[u8]>::to_vec), Totals::default());
        let instance = &case.build()?;
        let answer = pursuit::cops(&instance.graph, &self.census.query, options);
        let subject = Subject {
            number,
            vertices: instance.names.len(),
            line: line.as_deref(),
            file: self.file.as_deref(),
            instance: Some(instance),
        };
        self.report(&subject, answer, &mut totals, out).map(|()| totals)
    }

    fn answer_small(
        &self,
        graphs: &SmallGraphs,
        options: &Options,
        out: &mut dyn Write,
    ) -> Result<Option<Totals>> {
        let mut totals = Totals::default();
        for (number, line, graph) in graphs.iter() {
            let answer = pursuit::cops_of_small(&graph, &self.census.query, options);
            let subject = Subject {
                number,
                vertices: graph.vertex_count(),
                line: Some(line),
                file: self.file.as_deref(),
                instance: None,
            };
            self.report(&subject, answer, &mut totals, out)
                .map_err(|failure| failure.at(format_args!("case {number}")))?;
        }
        Ok(Some(totals))
    }
}

fn failure(CopError { cause, lower_bound, upper_bound, .. }: CopError) -> Failure {
    let known = if lower_bound == upper_bound {
        format!("the cop number is {lower_bound}, but its capture time is out of reach")
    } else {
        let refuted = refuted(lower_bound).map(|text| format!(" ({text})")).unwrap_or_default();
        let range = format!("from {lower_bound} to {upper_bound}{refuted}");
        format!("the cop number is {range}, and the search can go no further")
    };
    Failure::from(cause).at(known)
}
