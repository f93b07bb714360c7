//! The flags that say what to read, and the cases that come of it.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::task::Poll;
use std::time::{Duration, Instant};

use pursuit::format::{
    Case, Cause, Columns, Encoding, Format, Moves, ReadError, ReadOptions, Reader, Scenario,
    SmallGraphs, Spelling,
};
use pursuit::{Control, Options, Rules};
use same_file::Handle;

use crate::shared::{Failure, Memory, Result, check_writable, one_of};
use crate::{console, pipe};

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// The graph file, which may be gzipped; - or nothing for standard input
    #[arg(help_heading = None)]
    pub file: Option<PathBuf>,

    /// The format of the file [default: found from its content]
    #[arg(long, value_parser = one_of(Format::ALL, Format::name))]
    format: Option<Format>,

    /// The encoding of the file and of any queries, such as windows-1252 [default: UTF-8, or what a byte order mark says]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    pub encoding: Option<Encoding>,

    /// The two columns of a table that are the ends of an edge, by title or by number from 1
    #[arg(long, value_name = "A,B", value_parser = parse_columns, conflicts_with_all = ["index", "no_index"])]
    columns: Option<Columns>,

    /// The first row of a table is a header [default: found from its content]
    #[arg(long, conflicts_with = "no_header")]
    header: bool,

    /// The first row is data
    #[arg(long)]
    no_header: bool,

    /// The first column of a table only numbers or names the rows [default: found from its content]
    #[arg(long, conflicts_with = "no_index")]
    index: bool,

    /// The first column is data
    #[arg(long)]
    no_index: bool,

    /// Whether names such as 2 and 2.0, or Farm and farm, are two vertices or one [default: refuse them]
    #[arg(long, value_parser = one_of(&[Spelling::Exact, Spelling::Merged], Spelling::name))]
    names: Option<Spelling>,

    /// The neighbours of a cell on a map [default: 4, or what the file's header says]
    #[arg(long, value_parser = one_of(&[Moves::Four, Moves::Eight], |moves| if moves == Moves::Four { "4" } else { "8" }))]
    moves: Option<Moves>,

    /// Keep the directions of the edges, where the file or the game leaves that open
    #[arg(long)]
    pub directed: bool,

    /// Add the reverse of every edge
    #[arg(long)]
    undirected: bool,

    /// Turn every edge round
    #[arg(long)]
    reverse: bool,

    /// Take only case K of the file, counting from 1
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    case: Option<u64>,
}

// For the commands in which passing is a choice.
#[derive(clap::Args, Debug)]
pub struct GraphArgs {
    #[command(flatten)]
    pub input: InputArgs,

    /// Put a loop on every vertex, so that a player may stay
    #[arg(long)]
    allow_pass: bool,
}

fn parse_columns(text: &str) -> std::result::Result<Columns, &'static str> {
    let [from, to] = text.split(',').map(str::trim).collect::<Vec<_>>()[..] else {
        return Err("expected two titles or numbers with a comma between, such as 2,3");
    };
    match (from.parse::<usize>(), to.parse::<usize>()) {
        (Ok(0), Ok(_)) | (Ok(_), Ok(0)) => Err("columns are counted from 1"),
        (Ok(from), Ok(to)) if from == to => Err("the two ends need different columns"),
        (Ok(from), Ok(to)) => Ok(Columns::Places([from - 1, to - 1])),
        _ => Ok(Columns::Titles([from, to].map(str::to_owned))),
    }
}

fn parse_encoding(name: &str) -> std::result::Result<Encoding, &'static str> {
    Encoding::named(name)
        .ok_or("expected a name such as windows-1252, latin1, cp866, shift_jis or utf-16le")
}

impl InputArgs {
    /// Fails now if `path` cannot be written, or is the input itself.
    pub fn check_output(&self, path: &Path) -> Result<()> {
        if would_replace(path, self.file.as_deref()) {
            return Err(
                Failure::Input("the output would replace the input".to_owned()).at(path.display())
            );
        }
        check_writable(path)
    }
}

/// Whether `output` is the file that is read from `input`, which may be standard input.
pub fn would_replace(output: &Path, input: Option<&Path>) -> bool {
    // Opening a pipe to compare it would wait for its other end.
    let input = match input.filter(|_| !is_stdin(input)) {
        Some(file) => file.is_file().then(|| Handle::from_path(file).ok()).flatten(),
        None => Handle::stdin().ok(),
    };
    output.is_file() && input.is_some() && Handle::from_path(output).ok() == input
}

pub fn is_stdin(path: Option<&Path>) -> bool {
    path.is_none_or(|path| path == Path::new("-"))
}

/// Opens a file or standard input, and gives the name for messages.
pub fn open(path: Option<&Path>, waiting_for: &str) -> Result<(String, Box<dyn Read + Send>)> {
    open_stream(path, waiting_for, None)
}

/// As `open`, for an input that reports when its writer has been silent for as long as `pause`.
fn open_stream(
    path: Option<&Path>,
    waiting_for: &str,
    pause: Option<Duration>,
) -> Result<(String, Box<dyn Read + Send>)> {
    let Some(path) = path.filter(|_| !is_stdin(path)) else {
        if io::stdin().is_terminal() {
            console::note(format_args!(
                "waiting for {waiting_for} on standard input; end it with Ctrl-D, or see pursuit --help"
            ));
        }
        let input = pipe::stdin(pause)
            .map_err(|error| Failure::Input(format!("standard input: {error}")))?;
        return Ok(("standard input".to_owned(), input));
    };
    let name = console::printable(&path.to_string_lossy());
    if path.is_dir() {
        return Err(Failure::Input(format!("{name}: expected a file, found a directory")));
    }
    match File::open(path) {
        Ok(file) => Ok((name, pipe::reader(file, pause))),
        Err(error) => Err(Failure::Input(format!("{name}: cannot open: {error}"))),
    }
}

/// A text as UTF-8, whatever its byte order mark says.
pub fn decoded(text: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(text)
}

pub fn read_failure(name: &str, error: ReadError) -> Failure {
    match &error.cause {
        Cause::Limit(limit) => {
            let failure = Failure::from(limit.clone());
            error
                .case
                .into_iter()
                .fold(failure, |failure, case| failure.at(format_args!("case {case}")))
                .at(name)
        }
        _ => Failure::Input(error.to_string()).at(name),
    }
}

/// A case, and how long reading it took.
pub struct Timed {
    pub case: Case,
    pub read_time: Duration,
}

/// The cases that the user asked for.
pub struct Input {
    pub name: String,
    pub memory: Memory,
    pub options: Options,
    control: Control,
    reader: Reader<'static>,
    /// The number of the one case that `--case` asks for.
    only: Option<u64>,
    /// How many cases have been read.
    seen: u64,
    /// The time spent on reading the next case so far.
    read_time: Duration,
    /// Whether the input is being typed at a terminal.
    is_typed: bool,
    /// A case that was read ahead.
    held: Option<Timed>,
}

impl Input {
    pub fn open(args: &GraphArgs, memory: Memory, control: Control) -> Result<Self> {
        Self::open_with(
            &args.input,
            memory,
            control,
            ReadOptions::new().allow_pass(args.allow_pass),
        )
    }

    /// `options` has the command's own settings.
    pub fn open_with(
        args: &InputArgs,
        memory: Memory,
        control: Control,
        options: ReadOptions,
    ) -> Result<Self> {
        let options = options
            .format(args.format)
            .encoding(args.encoding)
            .header((args.header || args.no_header).then_some(args.header))
            .index((args.index || args.no_index).then_some(args.index))
            .columns(args.columns.clone())
            .names(args.names)
            .moves(args.moves)
            .directed(args.directed)
            .undirected(args.undirected)
            .reverse(args.reverse)
            .control(&control)
            .shared_limit(&memory.limit);
        let (name, file) = open_stream(args.file.as_deref(), "a graph", Some(pipe::GRAPH_PAUSE))?;
        let is_typed = is_stdin(args.file.as_deref()) && io::stdin().is_terminal();
        let began = Instant::now();
        let reader = Reader::new(file, options).map_err(|error| read_failure(&name, error))?;
        Ok(Self {
            name,
            options: memory.options().control(&control),
            memory,
            control,
            reader,
            only: args.case,
            seen: 0,
            read_time: began.elapsed(),
            is_typed,
            held: None,
        })
    }

    pub fn format(&self) -> Format {
        self.reader.format()
    }

    /// Fails unless there is at most one case, which `flag` needs.
    pub fn require_one_case(&mut self, flag: &str) -> Result<()> {
        self.show_reading();
        let first = self.next().transpose()?;
        if self.next().transpose()?.is_some() {
            let why =
                format!("{flag} needs one graph, and there are several; choose one with --case K");
            return Err(Failure::Input(why).at(&self.name));
        }
        self.held = first;
        Ok(())
    }

    /// The one graph that `command` needs.
    pub fn only_case(&mut self, command: &str) -> Result<Case> {
        self.require_one_case(command)?;
        let none = || Failure::Input(format!("{command} needs one graph, and there is none"));
        Ok(self.held.take().ok_or_else(|| none().at(&self.name))?.case)
    }

    /// The game on that graph, which shows its progress.
    pub fn game(&self, case: Case, rules: &Rules) -> Result<Scenario> {
        console::set_task("solving");
        case.game(rules, &self.options_with_progress())
            .map_err(|error| Failure::from(error).at(&self.name))
    }

    pub fn options_with_progress(&self) -> Options {
        self.options.clone().control(&self.control.clone().progress(console::show_progress))
    }

    pub fn show_reading(&self) {
        if !self.is_typed {
            console::set_task(format_args!("reading {}, case {}", self.name, self.seen + 1));
        }
    }

    /// The next graphs, as far as they are small lines of graph6. It gives none if one case is asked for.
    pub fn next_small_graphs(&mut self) -> Result<Vec<SmallGraphs>> {
        if self.only.is_some() || self.held.is_some() {
            return Ok(Vec::new());
        }
        let pieces =
            self.reader.next_small_graphs().map_err(|error| read_failure(&self.name, error))?;
        self.seen += pieces.iter().map(|piece| piece.count() as u64).sum::<u64>();
        Ok(pieces)
    }

    /// As `next`, but `Pending` once if the writer of the input has paused.
    pub fn next_ready(&mut self) -> Poll<Option<Result<Timed>>> {
        if let Some(held) = self.held.take() {
            return Poll::Ready(Some(Ok(held)));
        }
        while self.only.is_none_or(|only| self.seen < only) {
            let began = Instant::now();
            let item = self.reader.next_ready();
            self.read_time += began.elapsed();
            let case = match std::task::ready!(item) {
                Some(Ok(case)) => case,
                Some(Err(error)) => {
                    self.only = None;
                    return Poll::Ready(Some(Err(read_failure(&self.name, error))));
                }
                None => {
                    let has = console::counted(self.seen, "case", "cases");
                    let missing = |only| {
                        Failure::Input(format!("there is no case {only}, only {has}"))
                            .at(&self.name)
                    };
                    return Poll::Ready(self.only.take().map(missing).map(Err));
                }
            };
            self.seen += 1;
            let read_time = std::mem::take(&mut self.read_time);
            if self.only.is_none_or(|only| only == self.seen) {
                case.notes()
                    .iter()
                    .for_each(|note| console::note(format_args!("{}: {note}", self.name)));
                return Poll::Ready(Some(Ok(Timed { case, read_time })));
            }
        }
        Poll::Ready(None)
    }
}

impl Iterator for Input {
    type Item = Result<Timed>;

    fn next(&mut self) -> Option<Result<Timed>> {
        loop {
            if let Poll::Ready(item) = self.next_ready() {
                return item;
            }
        }
    }
}
