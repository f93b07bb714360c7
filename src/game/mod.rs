//! The front door: a graph under some rules, and every question about it.

mod arena;
mod basis;
mod chase;
mod checks;
mod counts;
mod course;
mod decomposition;
mod deepest;
mod duel;
mod fate;
mod guide;
mod lazy_rows;
mod lengths;
mod lookahead;
mod one_cop;
mod other_rules;
mod part;
mod plan;
mod play;
mod route;
mod rows;
mod rules;
mod sample;
mod slice;
mod slice_lengths;
mod solver;
mod start;
mod step;
mod strategy;
mod table;
mod tuning;
mod verdicts;

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use arena::Arena;
use counts::OneShare;
pub use fate::Fate;
pub use guide::Guide;
pub use play::{Move, Play};
use rayon::ThreadPool;
pub use rules::{Ending, Outcome, Rules};
pub use sample::Sample;
use solver::Solver;
pub use strategy::{Probe, Strategy, Value};
pub(crate) use verdicts::Store;
pub use verdicts::{Counts, Share, Verdict, Verdicts};

use crate::argument::Limits;
use crate::engine::{Job, Tuning, Winners, on_pool};
use crate::error::{Error, Result};
use crate::graph::{Changes, Edge};
use crate::memory::{Charge, List};
use crate::{Control, Engine, Graph, Method, Options, Player, Position, Vertex};

/// Who wins one position under the contest's rules: the short way to [`Game::outcome`].
///
/// ```
/// use pursuit::{Graph, Method, Options, Player, Position};
///
/// // The table of this path would take over a gigabyte.
/// let n = 100_000;
/// let path = Graph::from_edges(n as usize, (1..n).flat_map(|v| [(v - 1, v), (v, v - 1)]))?;
/// let verdict = pursuit::winner(&path, Position::start(7, 70_000), &Options::new())?;
/// assert_eq!((verdict.winner, verdict.method), (Player::Alice, Method::Folds));
/// # Ok::<(), pursuit::Error>(())
/// ```
pub fn winner(graph: &Graph, position: Position, options: &Options) -> Result<Verdict> {
    Game::new(graph, &Rules::new(), options)?.outcome(&position)
}

/// Who wins every position under the contest's rules: the short way to [`Game::verdicts`].
///
/// ```
/// use pursuit::{Graph, Options, Player, Position};
///
/// let triangle = Graph::from_edges(3, [(0, 1), (1, 2), (2, 0)])?;
/// let solution = pursuit::solve(&triangle, &Options::new())?;
/// assert_eq!(solution.winner(Position::start(1, 0))?, Player::Bob);
/// assert_eq!(solution.lost_count(Player::Bob), 6);
/// # Ok::<(), pursuit::Error>(())
/// ```
pub fn solve(graph: &Graph, options: &Options) -> Result<Verdicts> {
    Verdicts::new(graph, &Rules::new(), options)
}

/// A graph under some [`Rules`]. It answers each question by the cheapest sound method, and keeps what
/// it has worked out for the next.
///
/// Clones are the same game, and any threads may ask it. None waits for another, so threads that need
/// the same table at once each make it: ask for [`verdicts`](Self::verdicts) or
/// [`strategy`](Self::strategy) first.
///
/// A question fails with an [`Error`] if its position is not one of this game, if memory runs out, or if
/// its [`Control`] stops it.
///
/// ```
/// use pursuit::{Game, Graph, Options, Outcome, Player, Rules, Vertex};
///
/// // On a ring, two tokens close in from both sides.
/// let ring = Graph::from_edges(8, (0..8).flat_map(|v| [(v, v), (v, (v + 1) % 8), ((v + 1) % 8, v)]))?;
/// let rules = Rules::new().tokens(2);
/// let game = Game::new(&ring, &rules, &Options::new())?;
/// let start = rules.start(4, [0, 0]);
/// assert_eq!(game.outcome(&start)?.outcome, Outcome::Alice);
/// let value = game.value(&start)?;
/// assert_eq!((value.outcome, value.plies), (Outcome::Alice, Some(8)));
/// assert_eq!(game.best_move(&start.after(&[Vertex(4)]), &[])?, Some(vec![Vertex(1), Vertex(7)]));
/// assert_eq!(game.slice(Player::Alice, &start.alice)?[4], value);
/// assert_eq!(game.counts()?.lost_bob_to_move, 8 * 36);
/// game.check_value(&start, value)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game {
    shared: Arc<Shared>,
    control: Control,
}

struct Shared {
    arena: Arc<Arena>,
    engine: Engine,
    tuning: Tuning,
    limits: Limits,
    pool: Option<ThreadPool>,
    /// The graph's bytes. Its budget has no control: each solver has one of its own within it.
    held: Charge,
    verdicts: OnceLock<Verdicts>,
    strategy: OnceLock<Strategy>,
    /// Whether the game has proved too long for the small table.
    is_long: AtomicBool,
    /// Whether `verdicts` has passed its check, and the counts from the check of `strategy`.
    is_checked: AtomicBool,
    proven: OnceLock<Counts>,
    /// No lock is held during the work. A thread that waits for its own parallel tasks runs others
    /// meanwhile, and one of those may ask this game.
    idle: Mutex<Vec<Solver>>,
}

impl Game {
    /// Solves nothing yet, and shares the graph. It fails if an exit or a hole is not on that.
    pub fn new(graph: &Graph, rules: &Rules, options: &Options) -> Result<Self> {
        let budget = options.budget(&Control::new());
        let held = budget.charge(graph.bytes())?;
        Self::on(Arena::new(graph, rules, &budget)?, held, options)
    }

    /// As `new`, for a graph that is yet to be built. A small one mostly never is, which is several
    /// times faster on a stream of them.
    pub(crate) fn of_edges(
        vertices: usize,
        edges: List<Edge>,
        changes: Changes,
        rules: &Rules,
        options: &Options,
    ) -> Result<Self> {
        let is_small =
            vertices <= options.tuning.small_graph && edges.len() <= tuning::MOST_LISTED_EDGES;
        if is_small && rules.adds_nothing() {
            let held = options.budget(&Control::new()).account();
            return Self::on(Arena::listed(vertices, edges, changes, rules), held, options);
        }
        Self::new(&Graph::build_with(vertices, edges, changes)?.uncharged(), rules, options)
    }

    /// The contest's game on a graph that `job` holds already, within that job's limits.
    pub(crate) fn within(graph: &Graph, job: &Job) -> Result<Self> {
        let mut options = Options::new().control(&job.control);
        options.tuning = job.tuning;
        Self::on(Arena::new(graph, &Rules::new(), &job.budget)?, job.budget.account(), &options)
    }

    fn on(arena: Arena, held: Charge, options: &Options) -> Result<Self> {
        let shared = Shared {
            arena: arena.into(),
            pool: options.pool()?,
            engine: options.engine,
            tuning: options.tuning,
            limits: options.limits,
            held,
            verdicts: OnceLock::new(),
            strategy: OnceLock::new(),
            is_long: false.into(),
            is_checked: false.into(),
            proven: OnceLock::new(),
            idle: Mutex::default(),
        };
        Ok(Self { shared: shared.into(), control: options.control.clone() })
    }

    /// The same game, whose calls obey `control` in place of that of the options.
    pub fn with(&self, control: &Control) -> Self {
        Self { shared: self.shared.clone(), control: control.clone() }
    }

    /// The graph as it was given.
    pub fn graph(&self) -> &Graph {
        self.shared.arena.graph()
    }

    /// As [`Graph::edge_count`], without building a small graph that a reader has only listed.
    pub fn edge_count(&self) -> usize {
        match self.shared.verdicts.get().map(|table| &*table.store) {
            Some(Store::Contest(Winners::Small(table))) if self.shared.arena.is_listed() => {
                table.edge_count()
            }
            _ => self.graph().edge_count(),
        }
    }

    /// The most bytes that its questions have held at one time so far, the graph included.
    pub fn peak_memory(&self) -> u64 {
        self.shared.held.budget().peak()
    }

    /// The rules as they were given.
    pub fn rules(&self) -> &Rules {
        &self.shared.arena.rules
    }

    /// Whether the rules come to the contest's game, as when both may pass. Then the sweep and the
    /// arguments apply, which are far faster than the engine for other rules.
    pub fn is_contest(&self) -> bool {
        self.shared.arena.is_contest
    }

    /// Whether the sweep finds who wins: Alice has one token, and endless play is Bob's.
    pub fn has_sweep(&self) -> bool {
        self.shared.arena.rules.suit_the_sweep()
    }

    /// Where a token of `player` can go from `vertex`, in ascending order.
    ///
    /// # Panics
    ///
    /// When the graph has no such vertex.
    pub fn moves(&self, player: Player, vertex: Vertex) -> &[Vertex] {
        self.shared.arena.moves(player).successors(vertex)
    }

    /// All moves of `player`, as a graph: with the loops that passing adds, and without the edges into holes.
    pub fn moves_of(&self, player: Player) -> &Graph {
        self.shared.arena.moves(player)
    }

    /// How the game has ended in `position`, if it has.
    pub fn ending(&self, position: &Position<impl AsRef<[Vertex]>>) -> Result<Option<Ending>> {
        Ok(self.shared.arena.ending(self.shared.arena.check(position)?))
    }

    /// Who wins `position`. On a large graph an argument mostly decides that in O(n + m), and far
    /// sooner for the next position. Bob's row or a sweep is solved only if it stays open.
    pub fn outcome(&self, position: &Position<impl AsRef<[Vertex]>>) -> Result<Verdict> {
        let position = self.shared.arena.check(position)?;
        if let Some(table) = self.ready_table()? {
            return Ok(table.verdict(position));
        }
        let found = self.run(|solver, game| solver.outcome(game, position, None))?;
        Ok(found.expect("only a limit on the steps leaves a start open"))
    }

    /// As [`outcome`](Self::outcome), if an argument, an earlier table or that of a sparse game says. It takes
    /// about O(n + m) at most.
    pub fn outcome_without_search(&self, position: Position) -> Result<Option<Verdict>> {
        self.shared.arena.check(&position)?;
        if !self.is_contest() {
            return Ok(self.shared.verdicts.get().map(|table| table.verdict(position.view())));
        }
        let found = self.run(|solver, game| solver.winner_without_search(game, position))?;
        Ok(found.map(|(winner, basis)| Verdict::new(winner, basis.method())))
    }

    /// Who wins `position`, and in how many plies. A large graph under the contest's rules is solved only
    /// as for a [`line`](Self::line), unless the [`strategy`](Self::strategy) is there.
    pub fn value(&self, position: &Position<impl AsRef<[Vertex]>>) -> Result<Value> {
        let view = self.shared.arena.check(position)?;
        Ok(match self.cheap_strategy()? {
            Some(strategy) => strategy.value(view),
            None if self.outcome(position)?.winner == Player::Bob => Value::of_loss(None),
            None => self.exact_guide(view)?.value,
        })
    }

    /// Where each token of the player to move goes, or `None` if the game has ended. Where the first
    /// tokens go may be given as `begun`, and is taken as it is. It costs as much as a [`value`](Self::value).
    ///
    /// A player takes the fastest forced win, or else endless play, or else the slowest loss. Of equal
    /// moves Alice takes the nearest to Bob. Under the contest's rules, Bob takes any safe move.
    pub fn best_move(
        &self,
        position: &Position<impl AsRef<[Vertex]>>,
        begun: &[Vertex],
    ) -> Result<Option<Vec<Vertex>>> {
        let position = self.shared.arena.check(position)?;
        let begun = &begun[..begun.len().min(position.tokens(position.turn).len())];
        begun.iter().try_for_each(|&end| self.graph().check(end))?;
        Ok(match self.cheap_strategy()? {
            Some(strategy) => strategy.best_move(position, begun),
            None => self.exact_guide(position)?.next_move(begun),
        })
    }

    /// How many positions Bob loses. That needs the table of all, unless the graph folds up or has a haven.
    pub fn counts(&self) -> Result<Counts> {
        match self.ready_table()? {
            Some(table) => Ok(table.counts()),
            None => Ok(self.run(Solver::counts)?.0),
        }
    }

    /// Share `index` of `count`, from 0: the counts for some of Bob's vertices, solving only what those
    /// need. Where the table does not fall into pieces, the first share is all of it and the others are
    /// empty. The `rows` of a whole set add up to the vertices.
    ///
    /// ```
    /// use pursuit::{Game, Graph, Options, Rules};
    ///
    /// let ring = Graph::from_edges(9, (0..9).flat_map(|v| [(v, v), (v, (v + 1) % 9)]))?;
    /// let game = Game::new(&ring, &Rules::new(), &Options::new())?;
    /// let [even, odd] = [game.share(0, 2)?, game.share(1, 2)?];
    /// assert_eq!((even.rows, odd.rows), (5, 4));
    /// assert_eq!(even.lost_bob_to_move + odd.lost_bob_to_move, game.counts()?.lost_bob_to_move);
    /// # Ok::<(), pursuit::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// Unless `index` is below `count`.
    pub fn share(&self, index: u32, count: u32) -> Result<Share> {
        assert!(index < count, "there is no share {index} of {count}");
        let asked = &mut OneShare { index, count };
        let found = self.run(|solver, game| solver.first_answer(game, asked))?;
        Ok(found.expect("the last step gives every share"))
    }

    /// The table of who wins. It depends neither on the engine nor on the threads.
    pub fn verdicts(&self) -> Result<Verdicts> {
        self.ready_table()?.cloned().map_or_else(|| self.run(Solver::table), Ok)
    }

    /// The table of lengths and best moves.
    pub fn strategy(&self) -> Result<Strategy> {
        let Shared { strategy, arena, .. } = &*self.shared;
        let solve = || self.search(|job| Strategy::solve(arena, job));
        let found = strategy.get().cloned().map_or_else(solve, Ok)?;
        Ok(strategy.get_or_init(|| found).clone())
    }

    /// Runs `work` on the game's threads, with a solver that no other call has meanwhile.
    fn run<T: Send, E: From<Error> + Send>(
        &self,
        work: impl FnOnce(&mut Solver, &Shared) -> Result<T, E> + Send,
    ) -> Result<T, E> {
        self.control.stop.check()?;
        let idle = || self.shared.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let latest = idle().pop();
        let mut solver = latest.unwrap_or_else(|| Solver::new(&self.shared));
        solver.job.obey(&self.control);
        let result = on_pool(self.shared.pool.as_ref(), || work(&mut solver, &self.shared));
        // Steps that no route has counted, such as those of a check, say nothing about the table.
        solver.job.take_spent();
        idle().push(solver);
        result
    }

    /// As `run`, for a search over pairs that needs no argument. It frees the lengths of the latest game.
    fn search<T: Send>(&self, work: impl FnOnce(&Job) -> Result<T> + Send) -> Result<T> {
        self.run(|Solver { job, known, .. }, game| {
            known.course = None;
            job.enter(game.arena.vertices, || work(job))
        })
    }
}

impl Shared {
    /// Whether no method could answer a question much sooner than the table does.
    fn has_cheap_table(&self) -> bool {
        !self.arena.is_contest || self.arena.vertices <= self.limits.cheap_table(self.arena.board())
    }

    fn table_of(&self, store: Store, method: Method) -> Verdicts {
        let (arena, peak_memory) = (self.arena.clone(), self.held.budget().peak());
        Verdicts { arena, store: store.into(), method, peak_memory }
    }

    fn keep(&self, store: Store, method: Method) -> &Verdicts {
        self.verdicts.get_or_init(|| self.table_of(store, method))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("rules", self.rules()).finish_non_exhaustive()
    }
}
