//! `--queries`: many starts on one graph.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;

use pursuit::format::{self, QueryStream, ReadOptions, quote};
use pursuit::memory::Reservation;
use pursuit::{Outcome, Position, Verdict};
use serde::Serialize;

use super::asker::Asker;
use super::verdict;
use crate::console::{self, outcome_key, quoted};
use crate::input::{self, InputArgs, read_failure};
use crate::json::json_line;
use crate::pipe;
use crate::shared::{Failure, Memory, Result};
use crate::start::Setup;

pub(super) enum Queries {
    /// With the name of the file. All are checked before any is answered.
    File(
        String,
        format::Queries,
        #[expect(dead_code, reason = "it is held for its drop")] Reservation,
    ),
    /// Each line is answered as it comes, and read under these options.
    Stdin(ReadOptions),
}

#[derive(Serialize)]
struct Answer<'a> {
    case: u64,
    bob: &'a str,
    alice: &'a str,
    bob_wins: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<&'static str>,
    method: &'static str,
}

impl Queries {
    pub(super) fn open(path: &Path, graph: &InputArgs, memory: &Memory) -> Result<Self> {
        let options = ReadOptions::new().encoding(graph.encoding).memory_limit(memory.bytes);
        if input::is_stdin(Some(path)) {
            let both = "the graph and --queries cannot both come from standard input";
            return if input::is_stdin(graph.file.as_deref()) {
                Err(Failure::Input(both.to_owned()))
            } else {
                Ok(Self::Stdin(options))
            };
        }
        let (name, file) = input::open(Some(path), "queries")?;
        let read = format::Queries::read_with(file, &options)
            .map_err(|error| read_failure(&name, error))?;
        let held = memory.limit.reserve(read.memory())?;
        Ok(Self::File(name, read, held))
    }

    pub(super) fn check(&self, names: &format::Names) -> Result<()> {
        let Self::File(name, queries, _) = self else { return Ok(()) };
        queries
            .starts(names)
            .try_for_each(|start| start.map(drop))
            .map_err(|error| read_failure(name, error))
    }

    pub(super) fn answer(
        &self,
        case: u64,
        setup: &Setup,
        as_json: bool,
        asker: &mut Asker,
        out: &mut dyn Write,
    ) -> Result<()> {
        let names = &asker.scenario.names;
        let mut answer = |start: Position, out: &mut dyn Write| {
            let (bob, alice) = (&*names.name(start.bob), &*names.name(start.alice));
            let place = || format!("Bob on {}, Alice on {}", quote(bob), quote(alice));
            let found = asker.outcome(&Position { turn: setup.first, ..start });
            let Verdict { outcome, method, .. } = found.map_err(|failure| failure.at(place()))?;
            if !as_json {
                return Ok(writeln!(out, "{}\t{}\t{}", cell(bob), cell(alice), verdict(outcome))?);
            }
            let (bob_wins, outcome) =
                (outcome == Outcome::Bob, setup.stated.map(|_| outcome_key(outcome)));
            json_line(out, &Answer { case, bob, alice, bob_wins, outcome, method: method.name() })
        };
        let options = match self {
            Self::File(_, queries, _) => {
                return queries.starts(names).flatten().try_for_each(|start| answer(start, out));
            }
            Self::Stdin(options) => options,
        };
        let unread = |error| read_failure("standard input", error);
        let stdin = pipe::stdin(Some(pipe::QUERY_PAUSE))
            .map_err(|error| Failure::Input(format!("standard input: {error}")))?;
        console::end_task();
        for starts in QueryStream::new_with(stdin, names, options).map_err(unread)? {
            console::set_task("answering queries");
            starts.map_err(unread)?.into_iter().try_for_each(|start| answer(start, out))?;
            console::end_task();
            out.flush()?;
        }
        Ok(())
    }
}

/// A name as a cell of tab-separated text.
fn cell(name: &str) -> Cow<'_, str> {
    if name.contains(['\t', '"']) { quoted(name).into() } else { name.into() }
}
