//! What a step of the route is, and how the caller hears of it.

use std::time::Instant;

use super::solver::Solver;
use super::{Shared, Verdicts};
use crate::engine::STEPS;
use crate::error::{Error, Result};
use crate::memory::Budget;
use crate::{Attempt, Method, Reason, Subject};

/// What is asked, with any work on it that a step has left unfinished.
pub(super) trait Question {
    type Answer;
    const SUBJECT: Subject;
}

/// A question that the table of who wins answers.
pub(super) trait FromTable: Question {
    fn read(&self, table: &Verdicts, budget: &Budget) -> Result<Self::Answer>;
}

pub(super) enum Reply<T> {
    Answered(T),
    Declined(Reason),
    /// The step had no cause to try.
    Skipped,
    /// The step has used its allowance, and goes on once the table has had its turn.
    Unfinished,
}

impl<T> Reply<T> {
    /// The reply of a method that either finds an answer or does not apply.
    pub(super) fn of(answer: Option<T>) -> Self {
        answer.map_or(Self::Declined(Reason::DoesNotApply), Self::Answered)
    }

    pub(super) fn and_then<U>(self, change: impl FnOnce(T) -> Result<U>) -> Result<Reply<U>> {
        Ok(match self {
            Self::Answered(answer) => Reply::Answered(change(answer)?),
            Self::Declined(reason) => Reply::Declined(reason),
            Self::Skipped => Reply::Skipped,
            Self::Unfinished => Reply::Unfinished,
        })
    }
}

/// Why a step has failed, if another could still succeed.
pub(super) fn reason_for(error: &Error) -> Option<Reason> {
    match error {
        Error::OutOfMemory { .. } => Some(Reason::DoesNotFit),
        Error::TooLarge { what: STEPS, .. } => Some(Reason::OverAllowance),
        _ => None,
    }
}

type Run<Q> = fn(&mut Solver, &Shared, &mut Q) -> Result<Reply<<Q as Question>::Answer>>;

pub(super) struct Step<Q: Question> {
    /// The method and the name under which the caller hears of it.
    label: Option<(Method, &'static str)>,
    run: Run<Q>,
    /// Whether the question fails if this step runs out of memory.
    pub(super) is_final: bool,
}

impl<Q: Question> Step<Q> {
    pub(super) const fn new(method: Method, name: &'static str, run: Run<Q>) -> Self {
        Self { label: Some((method, name)), run, is_final: false }
    }

    /// A step that the caller does not hear of: it looks something up, or takes other steps.
    pub(super) const fn silent(run: Run<Q>) -> Self {
        Self { label: None, run, is_final: false }
    }

    /// For a step after which no other would need less.
    pub(super) const fn or_fail(self) -> Self {
        Self { is_final: true, ..self }
    }
}

impl Solver {
    /// Runs `step`, and tells the call's control how it went.
    pub(super) fn logged<Q: Question>(
        &mut self,
        step: &Step<Q>,
        game: &Shared,
        question: &mut Q,
    ) -> Result<Reply<Q::Answer>> {
        let Some((method, name)) = step.label else { return (step.run)(self, game, question) };
        let outer = self.job.method.replace(method);
        let began = self.job.control.attempts.is_some().then(Instant::now);
        // Later starts use the facts that the first has found, and are too quick to announce.
        let is_news = Q::SUBJECT != Subject::Start || self.announced & 1 << method as u32 == 0;
        self.announced |= 1 << method as u32;
        let announced = if is_news { self.job.report(0, 0) } else { Ok(()) };
        let result = announced.and_then(|()| (step.run)(self, game, question));
        self.job.method = outer;
        if let Some((callback, began)) = self.job.control.attempts.as_ref().zip(began) {
            let reason = match &result {
                Ok(Reply::Skipped) => return result,
                Ok(Reply::Answered(_)) => None,
                Ok(Reply::Declined(reason)) => Some(*reason),
                Ok(Reply::Unfinished) => Some(Reason::OverAllowance),
                // A call that is stopped has used the time that it was allowed.
                Err(error) => Some(reason_for(error).unwrap_or(Reason::OverAllowance)),
            };
            callback(Attempt::new(method, name, Q::SUBJECT, reason, began));
        }
        result
    }
}
