//! The questions of [`pursuit::Game`]. An outcome is 0 for Bob, 1 for Alice, and 2 for a draw.

use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pursuit::{Ending, Error, Outcome, Player, Position, Rules, Vertex};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::call::{Limits, raised};
use crate::graph::{Graph, numbers};

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// Bob's vertex, Alice's, and whether it is her turn.
#[derive(FromPyObject)]
struct Start(u32, Vec<u32>, bool);

impl Start {
    fn position(self) -> Position<Vec<Vertex>> {
        Position { bob: Vertex(self.0), alice: vertices(self.1), turn: player(self.2) }
    }
}

fn player(is_alice: bool) -> Player {
    if is_alice { Player::Alice } else { Player::Bob }
}

fn vertices(numbers: Vec<u32>) -> Vec<Vertex> {
    numbers.into_iter().map(Vertex).collect()
}

fn code(outcome: Outcome) -> u8 {
    match outcome {
        Outcome::Bob => 0,
        Outcome::Alice => 1,
        Outcome::Draw => 2,
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Stated {
    tokens: usize,
    exits: Vec<u32>,
    holes: Vec<u32>,
    /// Bob, then Alice.
    may_pass: [bool; 2],
    alice_first: bool,
    endless: u8,
}

#[pyclass(frozen, module = "pursuit._native")]
pub struct Game(pursuit::Game);

impl Game {
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        limits: Limits,
        question: impl FnOnce(&pursuit::Game) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let game = self.0.clone();
        limits.run(py, move |control| question(&game.with(control)).map_err(raised))
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python<'_>, graph: &Graph, stated: Stated, limits: Limits) -> PyResult<Self> {
        let endless = [Outcome::Alice, Outcome::Draw]
            .into_iter()
            .find(|&outcome| code(outcome) == stated.endless);
        let rules = Rules::new().tokens(stated.tokens).first(player(stated.alice_first));
        let rules =
            stated.exits.into_iter().fold(rules.endless(endless.unwrap_or_default()), Rules::exit);
        let rules = stated.holes.into_iter().fold(rules, Rules::hole);
        let passing =
            [false, true].into_iter().filter(|&is_alice| stated.may_pass[usize::from(is_alice)]);
        let (graph, rules) = (graph.0.clone(), passing.map(player).fold(rules, Rules::may_pass));
        limits.run(py, move |_| {
            pursuit::Game::new(&graph, &rules, &limits.options()).map(Self).map_err(raised)
        })
    }

    /// `teams` has `tokens` vertices for each of `bobs`.
    fn outcome<'py>(
        &self,
        py: Python<'py>,
        bobs: PyReadonlyArray1<u32>,
        teams: PyReadonlyArray1<u32>,
        tokens: usize,
        alices_turn: bool,
        limits: Limits,
    ) -> PyResult<Array<'py, u8>> {
        let (bobs, teams, turn) =
            (vertices(bobs.to_vec()?), vertices(teams.to_vec()?), player(alices_turn));
        if tokens == 0 || bobs.len().checked_mul(tokens) != Some(teams.len()) {
            return Err(PyValueError::new_err(format!(
                "each start needs one node for Bob and {tokens} for Alice, and there are {} and {}",
                bobs.len(),
                teams.len()
            )));
        }
        let codes = self.ask(py, limits, move |game| {
            let starts = bobs.into_iter().zip(teams.chunks(tokens));
            let outcome =
                |(bob, alice)| Ok(code(game.outcome(&Position { bob, alice, turn })?.outcome));
            starts.map(outcome).collect::<Result<Vec<_>, _>>()
        });
        Ok(codes?.into_pyarray(py))
    }

    fn value(&self, py: Python<'_>, start: Start, limits: Limits) -> PyResult<(u8, Option<u64>)> {
        let value = self.ask(py, limits, |game| game.value(&start.position()))?;
        Ok((code(value.outcome), value.plies))
    }

    fn best_move(
        &self,
        py: Python<'_>,
        start: Start,
        limits: Limits,
    ) -> PyResult<Option<Vec<u32>>> {
        Ok(self
            .ask(py, limits, |game| game.best_move(&start.position(), &[]))?
            .as_deref()
            .map(numbers))
    }

    fn line(&self, py: Python<'_>, start: Start, limits: Limits) -> PyResult<Play> {
        Ok(Play(self.ask(py, limits, |game| game.line(&start.position()))?.into()))
    }

    fn winning_line(&self, py: Python<'_>, start: Start, limits: Limits) -> PyResult<Play> {
        Ok(Play(self.ask(py, limits, |game| game.winning_line(&start.position()))?.into()))
    }

    fn guide(&self, py: Python<'_>, start: Start, limits: Limits) -> PyResult<Guide> {
        self.ask(py, limits, |game| game.guide(&start.position())).map(Guide)
    }

    fn deepest_start(&self, py: Python<'_>, limits: Limits) -> PyResult<Option<[u32; 2]>> {
        let start = self.ask(py, limits, pursuit::Game::deepest_start)?;
        Ok(start.map(|start| [start.bob.0, start.alice.0]))
    }

    fn outcomes<'py>(
        &self,
        py: Python<'py>,
        is_alice: bool,
        tokens: Vec<u32>,
        limits: Limits,
    ) -> PyResult<Array<'py, u8>> {
        let outcomes =
            self.ask(py, limits, move |game| game.outcomes(player(is_alice), &vertices(tokens)))?;
        Ok(PyArray1::from_iter(py, outcomes.into_iter().map(code)))
    }

    /// The outcomes, and the plies or -1.
    fn slice<'py>(
        &self,
        py: Python<'py>,
        is_alice: bool,
        tokens: Vec<u32>,
        limits: Limits,
    ) -> PyResult<(Array<'py, u8>, Array<'py, i64>)> {
        let values =
            self.ask(py, limits, move |game| game.slice(player(is_alice), &vertices(tokens)))?;
        let plies = values.iter().map(|value| value.plies.map_or(-1, u64::cast_signed));
        Ok((
            PyArray1::from_iter(py, values.iter().map(|value| code(value.outcome))),
            PyArray1::from_iter(py, plies),
        ))
    }

    fn counts(
        &self,
        py: Python<'_>,
        limits: Limits,
    ) -> PyResult<(u64, u64, u64, u64, &'static str)> {
        let counts = self.ask(py, limits, pursuit::Game::counts)?;
        let [his, hers] = counts.draws;
        Ok((counts.lost_bob_to_move, counts.lost_alice_to_move, his, hers, counts.method.name()))
    }

    /// The counts of Bob's wins, Alice's, draws and open starts, and the interval.
    fn sample(
        &self,
        py: Python<'_>,
        starts: u64,
        seed: u64,
        limits: Limits,
    ) -> PyResult<([u64; 4], [f64; 2])> {
        let sample = self.ask(py, limits, move |game| game.sample(starts, seed))?;
        Ok(([sample.bob_wins, sample.alice_wins, sample.draws, sample.open], sample.interval()))
    }
}

/// Whether the moves are proved the best, and otherwise any bounds on the plies.
type Quality = (bool, Option<(u64, u64)>);

#[pyclass(frozen, module = "pursuit._native")]
pub struct Guide(pursuit::Guide);

#[pymethods]
impl Guide {
    /// Bob's vertex, Alice's, and whether it is her turn.
    fn position(&self) -> (u32, Vec<u32>, bool) {
        let Position { bob, alice, turn } = &self.0.position;
        (bob.0, numbers(alice), *turn == Player::Alice)
    }

    fn value(&self) -> (u8, Option<u64>) {
        (code(self.0.value.outcome), self.0.value.plies)
    }

    fn quality(&self) -> Quality {
        (self.0.is_best, self.0.bounds.map(Into::into))
    }

    fn next_move(&self) -> Option<Vec<u32>> {
        self.0.next_move(&[]).as_deref().map(numbers)
    }

    fn after(&self, py: Python<'_>, ends: Vec<u32>, limits: Limits) -> PyResult<Self> {
        let guide = self.0.clone();
        limits.run(py, move |control| {
            guide.with(control).after(&vertices(ends)).map(Self).map_err(raised)
        })
    }
}

#[pyclass(frozen, module = "pursuit._native")]
pub struct Play(Arc<pursuit::Play>);

#[pymethods]
impl Play {
    /// The outcome, the ending, the length, the plies of a capture, and those before a repetition.
    fn summary(&self) -> (u8, &'static str, u64, Option<u64>, Option<u64>) {
        let after = if let Ending::Repeats { after } = self.0.ending { Some(after) } else { None };
        (code(self.0.outcome), self.0.ending.name(), self.0.length, self.0.plies(), after)
    }

    fn quality(&self) -> Quality {
        (self.0.is_best, self.0.bounds.map(Into::into))
    }

    /// At most `take` moves after the first `skip`: the ply, whether it is Alice's, and both ends.
    fn moves<'py>(
        &self,
        py: Python<'py>,
        skip: usize,
        take: usize,
        limits: Limits,
    ) -> PyResult<Array<'py, u64>> {
        let play = self.0.clone();
        let cells = limits.run(py, move |_| {
            let rows = play.moves().skip(skip).take(take).map(|made| {
                [
                    made.ply,
                    (made.player == Player::Alice).into(),
                    made.from.0.into(),
                    made.to.0.into(),
                ]
            });
            Ok(rows.flatten().collect::<Vec<_>>())
        });
        Ok(cells?.into_pyarray(py))
    }
}
