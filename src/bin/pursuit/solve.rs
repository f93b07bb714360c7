//! `pursuit solve`: who wins.

use std::io::Write;
use std::path::PathBuf;

use indicatif::HumanCount;
use pursuit::check::VerifyError;
use pursuit::format::{Format, Instance, Queries, quote};
use pursuit::memory::Bytes;
use pursuit::{Engine, Options, Player, Position, Solution};
use serde::Serialize;

use crate::batch::{self, Command};
use crate::console::{counted, json_line};
use crate::input::{self, Input, InputArgs, StartArgs, Timed, read_failure};
use crate::shared::{Failure, Resources, Result, one_of};
use crate::timing::{seconds, timed};

pub const EXAMPLES: &str = "\
Examples:
  pursuit solve cases.in                           one Yes or No for each case
  pursuit solve roads.csv --undirected             who wins from how many starts
  pursuit solve roads.csv --bob Mill --alice Inn   one start
  pursuit solve web.txt.gz --queries starts.txt    many starts from one solve";

#[derive(clap::Args, Debug)]
pub struct Args {
    /// The method; all give the same answers
    #[arg(long, default_value = "sweep", value_parser = one_of(Engine::ALL, Engine::name))]
    engine: Engine,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,

    /// Check the result with independent code, and exit 1 if it is wrong
    #[arg(long)]
    verify: bool,

    #[command(flatten)]
    start: StartArgs,

    /// Answer the starts in FILE: on each line Bob's vertex, then Alice's
    #[arg(long, value_name = "FILE", conflicts_with_all = ["bob", "alice"])]
    queries: Option<PathBuf>,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let mut memory = args.resources.start()?;
    let mut queries = None;
    if let Some(path) = args.queries.as_deref() {
        if input::is_stdin(Some(path)) && input::is_stdin(args.input.file.as_deref()) {
            return Err(Failure::Input(
                "the graph and --queries cannot both come from standard input".to_owned(),
            ));
        }
        let (name, file) = input::open(Some(path), "queries")?;
        let read = Queries::read(file, Some(memory)).map_err(|error| read_failure(&name, error))?;
        memory = memory.saturating_sub(read.memory());
        queries = Some((name, read));
    }
    let mut input = Input::open(&args.input, memory)?;
    if queries.is_some() {
        input.require_one_case("--queries")?;
    }
    let numbered = matches!(input.format(), Format::Contest | Format::Graph6);
    batch::run(&Solve { args, queries, numbered }, &mut input, out, drop)
}

struct Solve<'a> {
    args: &'a Args,
    /// With the name of their file.
    queries: Option<(String, Queries)>,
    /// Whether the format can hold several graphs.
    numbered: bool,
}

#[derive(Serialize)]
struct Report {
    case: u64,
    vertices: usize,
    edges: usize,
    bob_wins: Option<bool>,
    lost_bob_to_move: u64,
    lost_alice_to_move: u64,
    read_seconds: f64,
    build_seconds: f64,
    solve_seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    verify_seconds: Option<f64>,
}

#[derive(Serialize)]
struct Answer<'a> {
    case: u64,
    bob: &'a str,
    alice: &'a str,
    bob_wins: bool,
}

impl Command for Solve<'_> {
    type Finding = ();

    fn runs_alone(&self) -> bool {
        self.queries.is_some()
    }

    fn answer(
        &self,
        Timed { case, read_time }: Timed,
        options: Options,
        out: &mut dyn Write,
    ) -> Result<()> {
        let number = case.number();
        let (instance, build_seconds) = timed(|| case.build());
        let instance = instance?;
        // A mistyped name should not cost the user a long solve.
        let start = self.args.start.resolve(&instance)?;
        self.starts(&instance).try_for_each(|start| start.map(drop))?;

        let options = options.engine(self.args.engine);
        let (solution, solve_seconds) = timed(|| pursuit::solve(&instance.graph, &options));
        let solution = solution.map_err(|error| match self.args.engine {
            Engine::Sweep => {
                let table = Bytes((instance.graph.vertex_count() as u64).pow(2) / 8);
                Failure::from(error)
                    .advise(&format!("if Bob loses from most starts, expect about {table}"))
            }
            _ => Failure::from(error).advise("--engine sweep needs far less"),
        })?;
        let verify_seconds =
            self.args.verify.then(|| verify(&solution, &instance, &options)).transpose()?;
        if self.queries.is_some() {
            return self.answer_queries(number, &instance, &solution, out);
        }
        let report = Report {
            case: number,
            vertices: instance.graph.vertex_count(),
            edges: instance.graph.edge_count(),
            bob_wins: start
                .map(|start| solution.winner(start))
                .transpose()?
                .map(|winner| winner == Player::Bob),
            lost_bob_to_move: solution.lost_count(Player::Bob),
            lost_alice_to_move: solution.lost_count(Player::Alice),
            read_seconds: seconds(read_time),
            build_seconds,
            solve_seconds,
            verify_seconds,
        };
        match report.bob_wins {
            _ if self.args.json => json_line(out, &report),
            Some(bob_wins) => Ok(writeln!(out, "Case #{number}: {}", verdict(bob_wins))?),
            None => self.summarize(&report, out),
        }
    }
}

impl Solve<'_> {
    fn starts<'a>(&'a self, instance: &'a Instance) -> impl Iterator<Item = Result<Position>> + 'a {
        self.queries.iter().flat_map(|(name, queries)| {
            queries
                .starts(&instance.names)
                .map(|start| start.map_err(|error| read_failure(name, error)))
        })
    }

    fn answer_queries(
        &self,
        case: u64,
        instance: &Instance,
        solution: &Solution,
        out: &mut dyn Write,
    ) -> Result<()> {
        for start in self.starts(instance) {
            let start = start?;
            let (bob, alice) =
                (&*instance.names.name(start.bob), &*instance.names.name(start.alice));
            let bob_wins = solution.winner(start)? == Player::Bob;
            if self.args.json {
                json_line(out, &Answer { case, bob, alice, bob_wins })?;
            } else {
                writeln!(out, "{}\t{}\t{}", cell(bob), cell(alice), verdict(bob_wins))?;
            }
        }
        Ok(())
    }

    fn summarize(&self, report: &Report, out: &mut dyn Write) -> Result<()> {
        let (vertices, lost) = (report.vertices as u64, report.lost_bob_to_move);
        let (starts, lost) = (vertices * vertices.saturating_sub(1), lost - vertices);
        if self.numbered {
            write!(out, "Case #{}: ", report.case)?;
        }
        let edges = counted(report.edges as u64, "directed edge", "directed edges");
        writeln!(out, "{}, {edges}", counted(vertices, "vertex", "vertices"))?;
        writeln!(out, "Of {} starts on different vertices, with Bob to move:", HumanCount(starts))?;
        for (player, wins) in [(Player::Bob, starts - lost), (Player::Alice, lost)] {
            writeln!(out, "  {player} wins {} ({})", HumanCount(wins), share(wins, starts))?;
        }
        Ok(())
    }
}

/// Returns the seconds that it took.
fn verify(solution: &Solution, instance: &Instance, options: &Options) -> Result<f64> {
    let (result, seconds) = timed(|| pursuit::check::verify(solution, options));
    let place = |position: Position| {
        let (bob, alice) = (instance.names.name(position.bob), instance.names.name(position.alice));
        format!("Bob on {}, Alice on {}, {} to move", quote(&*bob), quote(&*alice), position.turn)
    };
    let fault = match result {
        Ok(()) => return Ok(seconds),
        Err(VerifyError::Unfinished(error)) => return Err(Failure::from(error).at("--verify")),
        Err(VerifyError::Missing(position)) => {
            format!("a lost position is missing: {}", place(position))
        }
        Err(VerifyError::Unfounded(position)) => {
            format!("a position is wrongly called lost: {}", place(position))
        }
        Err(fault) => fault.to_string(),
    };
    Err(Failure::Check(format!("verification failed: {fault}")))
}

pub fn verdict(bob_wins: bool) -> &'static str {
    if bob_wins { "Yes" } else { "No" }
}

/// A percentage that shows 0 or 100 only when that is exact.
fn share(part: u64, whole: u64) -> String {
    let percent = 100.0 * part as f64 / whole.max(1) as f64;
    match percent {
        ..0.05 if part > 0 => "under 0.1%".to_owned(),
        99.95.. if part < whole => "over 99.9%".to_owned(),
        _ => format!("{percent:.1}%"),
    }
}

/// A name as a cell of tab-separated text.
fn cell(name: &str) -> std::borrow::Cow<'_, str> {
    if name.contains(['\t', '"']) {
        format!("\"{}\"", name.replace('"', "\"\"")).into()
    } else {
        name.into()
    }
}
