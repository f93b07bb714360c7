//! Puts questions to a game, checks the answers under `--verify`, and words what goes wrong.

use std::time::{Duration, Instant};

use pursuit::format::{Scenario, quote};
use pursuit::memory::Bytes;
use pursuit::{Counts, Engine, Error, Game, Outcome, Position, Verdict, VerifyError, Vertex};

use super::checked::Checked;
use crate::console::{counted, note};
use crate::shared::{Failure, Result};
use crate::start::Slice;

/// Up to this many vertices every answer is quick, so nothing is said before it.
pub(super) const QUICK_VERTICES: usize = 2048;

pub(super) struct Asker<'a> {
    pub(super) scenario: &'a Scenario,
    /// Whether there is a start, and its verdict if an argument gives one.
    pub(super) known: Option<Option<Verdict>>,
    /// The time spent on checks so far, if they are asked for.
    pub(super) verify_time: Option<Duration>,
    /// How many rows a check has derived again, if it took only a sample.
    pub(super) sampled_rows: Option<usize>,
    pub(super) checked: &'a mut Checked,
}

impl Asker<'_> {
    /// Has the game solve every position with the `engine` of its options.
    pub(super) fn solve_all(
        &mut self,
        engine: Engine,
        start: Option<Position<&[Vertex]>>,
    ) -> Result<()> {
        self.scenario.game.verdicts().map_err(|error| {
            match engine {
                Engine::Sweep => self.short_of_a_table(error),
                _ => Failure::from(error),
            }
            .advise(|| {
                match start.and_then(|start| known_verdict(self.scenario, &start)) {
                    Some(_) => Some("without --engine, this start needs no table"),
                    None if engine == Engine::Sweep => Some("without --engine, less may do"),
                    None => Some("--engine sweep needs far less"),
                }
            })
        })?;
        self.counts().map(drop)
    }

    pub(super) fn outcome(&mut self, start: &Position<impl AsRef<[Vertex]>>) -> Result<Verdict> {
        let verdict =
            self.scenario.game.outcome(start).map_err(|error| self.short_of_a_table(error))?;
        self.confirm(start, verdict)
    }

    pub(super) fn confirm(
        &mut self,
        start: &Position<impl AsRef<[Vertex]>>,
        verdict: Verdict,
    ) -> Result<Verdict> {
        self.check(
            |game| game.check_outcome(start, verdict.outcome).map(|()| None),
            |checked| {
                checked.verdicts += 1;
                checked.methods.insert(verdict.method);
            },
        )?;
        Ok(verdict)
    }

    pub(super) fn outcomes(&mut self, slice: &Slice) -> Result<Vec<Outcome>> {
        let found = self.scenario.game.outcomes(slice.player, &slice.fixed);
        let outcomes =
            found.map_err(|error| self.short_of_a_table(error).advise(|| self.cheaper()))?;
        self.check(
            |game| game.check_outcomes(slice.player, &slice.fixed, &outcomes),
            |checked| checked.lists += 1,
        )?;
        Ok(outcomes)
    }

    pub(super) fn counts(&mut self) -> Result<Counts> {
        let found = self.scenario.game.counts();
        let counts =
            found.map_err(|error| self.short_of_a_table(error).advise(|| self.cheaper()))?;
        self.check(
            |game| game.check_counts(&counts),
            |checked| {
                // With `--engine` they are asked for twice.
                checked.counts = 1;
                checked.methods.insert(counts.method);
            },
        )?;
        Ok(counts)
    }

    /// The questions that need no table. Under other rules than the contest's, all do.
    fn cheaper(&self) -> Option<String> {
        let start = match self.known {
            Some(Some(_)) => "with --no-counts, this start needs no table; ",
            Some(None) => "",
            None => "one start, with --bob and --alice, mostly needs no table; ",
        };
        let is_contest = self.scenario.game.is_contest();
        is_contest.then(|| format!("{start}--sample 1000 estimates who wins from how many starts"))
    }

    /// The failure of a sweep, with the size of a full table if that says more than the error does.
    fn short_of_a_table(&self, error: Error) -> Failure {
        let table = (self.scenario.names.len() as u64).pow(2) / 8;
        let is_news = matches!(error, Error::OutOfMemory { needed, .. } if table > needed);
        let advice = || format!("if Bob loses from most starts, expect about {}", Bytes(table));
        Failure::from(error).advise(|| (is_news && self.scenario.game.is_contest()).then(advice))
    }

    /// Runs `check` if that is asked for, and words a fault in the user's names. `record` notes a success.
    fn check(
        &mut self,
        check: impl FnOnce(&Game) -> std::result::Result<Option<usize>, VerifyError>,
        record: impl FnOnce(&mut Checked),
    ) -> Result<()> {
        let Some(time) = &mut self.verify_time else { return Ok(()) };
        let began = Instant::now();
        let result = check(&self.scenario.game);
        *time += began.elapsed();
        let name = |vertex| quote(&*self.scenario.names.name(vertex));
        let place = |Position { bob, alice, turn }| {
            format!("Bob on {}, Alice on {}, {turn} to move", name(bob), name(alice))
        };
        let fault = match result {
            Ok(rows) => {
                record(self.checked);
                self.sampled_rows = rows.or(self.sampled_rows);
                let say = |rows| {
                    note(format_args!(
                        "--verify has checked a sample of {}",
                        counted(rows as u64, "row", "rows")
                    ))
                };
                rows.into_iter().for_each(say);
                return Ok(());
            }
            Err(VerifyError::Unfinished(error)) => return Err(Failure::from(error).at("--verify")),
            Err(VerifyError::Missing(at)) => format!("a lost position is missing: {}", place(at)),
            Err(VerifyError::Unfounded(at)) => {
                format!("a position is wrongly called lost: {}", place(at))
            }
            Err(VerifyError::Proof { method, fault, vertex }) => {
                format!("the proof by {method} fails at {}: {fault}", name(vertex))
            }
            Err(fault) => format!("{fault} (vertices from 0)"),
        };
        Err(Failure::Check(format!("verification failed: {fault}")))
    }
}

/// The verdict of an argument, to be had before a search that may fail. A small graph has no need.
pub fn known_verdict(
    scenario: &Scenario,
    start: &Position<impl AsRef<[Vertex]>>,
) -> Option<Verdict> {
    let single = Position::new(start.bob, start.alice.as_ref()[0], start.turn);
    let is_large = scenario.names.len() > QUICK_VERTICES && scenario.game.is_contest();
    is_large.then(|| scenario.game.outcome_without_search(single).ok()?)?
}
