//! One run of our own solvers over some graphs: it adds up their times, and checks that they agree.

use std::time::{Duration, Instant};

use pursuit::{
    Control, Engine, Error, Game, Graph, Options, Player, Position, Rules, Verdicts, trial,
};
use rayon::ThreadPool;

use super::timing::{Dropout, Finish};
use crate::console::{self, counted};
use crate::runner::Usage;
use crate::shared::{Failure, Result, one_of};

/// One of our own ways to an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Solver {
    /// What plain `pursuit` does: it answers a start, or without one counts all starts.
    Auto,
    /// An engine that solves every position.
    Table(Engine),
}

impl Solver {
    pub(super) const ALL: &[Self] = &[
        Self::Auto,
        Self::Table(Engine::Sweep),
        Self::Table(Engine::Queue),
        Self::Table(Engine::Matrix),
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Table(engine) => engine.name(),
        }
    }

    pub(super) fn is_parallel(self) -> bool {
        matches!(self, Self::Auto | Self::Table(Engine::Sweep))
    }
}

#[derive(clap::Args, Debug)]
pub(super) struct SolverArgs {
    /// The engines to run
    #[arg(long, value_delimiter = ',', default_value = "auto,sweep,queue,matrix", value_parser = one_of(Solver::ALL, Solver::name))]
    engines: Vec<Solver>,
}

impl SolverArgs {
    /// The chosen solvers, each once and in the usual order.
    pub(super) fn solvers(&self) -> impl Iterator<Item = Solver> {
        Solver::ALL.iter().copied().filter(|solver| self.engines.contains(solver))
    }
}

/// A graph, and the starts to answer on it.
pub(super) struct Case {
    pub(super) graph: Graph,
    pub(super) starts: Vec<Position>,
}

/// A solver in a race.
pub(super) struct Racer<'a> {
    pub(super) solver: Solver,
    /// The threads that it runs on, unless it has all.
    pool: Option<&'a ThreadPool>,
    /// Its time for all cases so far, and the most memory that it held for one.
    pub(super) total: Finish<Usage>,
}

pub(super) struct Race<'a> {
    pub(super) racers: Vec<Racer<'a>>,
    /// The time that each solver has for all cases together.
    timeout: Option<Duration>,
    /// How many cases at least two solvers have finished.
    pub(super) compared: usize,
}

impl<'a> Race<'a> {
    pub(super) fn new(
        solvers: impl IntoIterator<Item = (Solver, Option<&'a ThreadPool>)>,
        timeout: Option<Duration>,
    ) -> Self {
        let racer = |(solver, pool)| Racer { solver, pool, total: Ok(Usage::default()) };
        Self { racers: solvers.into_iter().map(racer).collect(), timeout, compared: 0 }
    }

    /// Has each solver that is still in the race answer `case`. It fails if two of them disagree.
    pub(super) fn run(&mut self, case: &Case, options: &Options) -> Result<()> {
        let (mut reference, mut finishers) = (None::<Answer>, 0);
        for Racer { solver, pool, total } in &mut self.racers {
            let Ok(so_far) = total else { continue };
            let vertices = case.graph.vertex_count();
            console::set_task(format_args!("running {} on {vertices} vertices", solver.name()));
            let time_left = self.timeout.map(|timeout| timeout.saturating_sub(so_far.time));
            let find = || Answer::find(*solver, case, time_left, options);
            let answer = match pool.map_or_else(find, |pool| pool.install(find)) {
                Err(error @ (Error::TimedOut | Error::OutOfMemory { .. })) => {
                    *total = Err(Dropout::Limit(error));
                    continue;
                }
                answer => answer?,
            };
            so_far.time += answer.usage.time;
            so_far.peak_memory = so_far.peak_memory.max(answer.usage.peak_memory);
            finishers += 1;
            reference.iter().try_for_each(|reference| reference.require_same(&answer))?;
            // A table says more than the answers of `auto`, so the first one becomes the reference.
            if reference.as_ref().is_none_or(|reference| reference.table.is_none()) {
                reference = Some(answer);
            }
        }
        self.compared += usize::from(finishers > 1);
        Ok(())
    }
}

/// What a solver has found out about one case, and what that took.
struct Answer {
    solver: Solver,
    /// The winner of each start.
    winners: Vec<Player>,
    /// How many positions Bob loses with himself to move, and with Alice to move.
    counts: Option<[u64; 2]>,
    table: Option<Verdicts>,
    usage: Usage,
}

impl Answer {
    fn find(
        solver: Solver,
        Case { graph, starts }: &Case,
        time_left: Option<Duration>,
        options: &Options,
    ) -> std::result::Result<Self, Error> {
        // A game keeps what it has worked out, so `auto` needs a new one for each start. Its time
        // is then the mean over those games.
        let (engine, games) = match solver {
            Solver::Auto => (Engine::default(), starts.len().max(1)),
            Solver::Table(engine) => (engine, 1),
        };
        let deadline = time_left.map(|left| Instant::now() + left * games as u32);
        let control = Control::new().deadline(deadline).progress(console::show_progress);
        let options = options.clone().engine(engine).control(&control);
        let mut answer = Self {
            solver,
            winners: Vec::new(),
            counts: None,
            table: None,
            usage: Usage::default(),
        };
        let began = Instant::now();
        for starts in (0..games).map(|game| if games == 1 { starts } else { &starts[game..=game] })
        {
            answer.add(&Game::new(graph, &Rules::new(), &options)?, starts)?;
        }
        answer.usage.time = began.elapsed() / games as u32;
        // An engine looks at its deadline only now and then, so it can finish late.
        let is_late = time_left.is_some_and(|left| answer.usage.time > left);
        if is_late { Err(Error::TimedOut) } else { Ok(answer) }
    }

    /// Asks `game` all that the solver is to find out.
    fn add(&mut self, game: &Game, starts: &[Position]) -> std::result::Result<(), Error> {
        if self.solver != Solver::Auto {
            self.table = Some(game.verdicts()?);
        }
        if self.table.is_some() || starts.is_empty() {
            let counts = game.counts()?;
            self.counts = Some([counts.lost_bob_to_move, counts.lost_alice_to_move]);
        }
        for start in starts {
            self.winners.push(game.outcome(start)?.winner);
        }
        self.usage.peak_memory = self.usage.peak_memory.max(game.peak_memory());
        Ok(())
    }

    /// Fails if `other` differs in anything that both have answered.
    fn require_same(&self, other: &Self) -> Result<()> {
        // Comparing all positions is affordable only where a baseline could fill them in one by one.
        let tables =
            self.table.as_ref().zip(other.table.as_ref()).filter(|_| !other.solver.is_parallel());
        let counts = self.counts.zip(other.counts).filter(|(own, other)| own != other);
        let difference = tables
            .and_then(|(own, other)| trial::difference(own, other))
            .or(counts.map(|counts| format!("the counts {counts:?}")))
            .or((self.winners != other.winners).then(|| "the start".to_owned()));
        let [one, other] = [self.solver, other.solver].map(Solver::name);
        difference.map_or(Ok(()), |difference| {
            Err(Failure::Check(format!("{one} and {other} disagree: {difference}")))
        })
    }
}

/// The closing line, after several engines have finished `count` cases or graphs.
pub(super) fn agreement(count: usize, [one, many]: [&str; 2]) -> String {
    match count {
        0 => format!("No two engines finished a {one}, so no answers were compared."),
        _ => format!(
            "Those that finished agree on every answer for {}.",
            counted(count as u64, one, many)
        ),
    }
}
