//! The answer to one case, as text or JSON.

use std::io::Write;
use std::time::Duration;

use indicatif::HumanCount;
use pursuit::format::Scenario;
use pursuit::{Counts, Method, Outcome, Player, Verdict};
use serde::Serialize;

use crate::console::{brief, counted, outcome_key};
use crate::shared::Result;
use crate::timing::seconds;

pub(super) struct Report<'a> {
    pub(super) case: u64,
    pub(super) scenario: &'a Scenario,
    pub(super) counts: Option<Counts>,
    pub(super) verdict: Option<Verdict>,
    pub(super) has_other_rules: bool,
    /// The times of reading, building and solving.
    pub(super) times: [Duration; 3],
    pub(super) verify_time: Option<Duration>,
    pub(super) sampled_rows: Option<usize>,
}

impl Report<'_> {
    /// The keys need no escaping, and skipping that shows on a stream of tiny cases.
    pub(super) fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        fn add(line: &mut Vec<u8>, key: &str, value: impl Serialize) -> std::io::Result<()> {
            line.extend_from_slice(key.as_bytes());
            Ok(serde_json::to_writer(line, &value)?)
        }
        let Self { counts, verdict, times: [read, build, solve], .. } = *self;
        let (line, outcome) = (&mut Vec::with_capacity(320), verdict.map(|found| found.outcome));
        add(line, r#"{"case":"#, self.case)?;
        add(line, r#","vertices":"#, self.scenario.names.len())?;
        add(line, r#","edges":"#, self.scenario.game.edge_count())?;
        add(line, r#","bob_wins":"#, outcome.map(|outcome| outcome == Outcome::Bob))?;
        if self.has_other_rules {
            add(line, r#","outcome":"#, outcome.map(outcome_key))?;
        }
        add(line, r#","lost_bob_to_move":"#, counts.map(|counts| counts.lost_bob_to_move))?;
        add(line, r#","lost_alice_to_move":"#, counts.map(|counts| counts.lost_alice_to_move))?;
        let method = verdict.map(|found| found.method).or(counts.map(|counts| counts.method));
        add(line, r#","method":"#, method.map(Method::name))?;
        add(line, r#","read_seconds":"#, seconds(read))?;
        add(line, r#","build_seconds":"#, seconds(build))?;
        add(line, r#","solve_seconds":"#, seconds(solve))?;
        if let Some(time) = self.verify_time {
            add(line, r#","verify_seconds":"#, seconds(time))?;
        }
        if let Some(rows) = self.sampled_rows {
            add(line, r#","verify_sampled_rows":"#, rows)?;
        }
        line.extend_from_slice(b"}\n");
        Ok(out.write_all(line)?)
    }

    /// The verdict, or without one the counts.
    pub(super) fn write_text(&self, first: Player, out: &mut dyn Write) -> Result<()> {
        match (self.verdict, self.counts) {
            (Some(found), _) => {
                Ok(writeln!(out, "Case #{}: {}", self.case, verdict(found.outcome))?)
            }
            (_, Some(counts)) => {
                let lost = [counts.lost_bob_to_move, counts.lost_alice_to_move][first as usize];
                write_counts(
                    self.scenario.names.len() as u64,
                    lost,
                    counts.draws[first as usize],
                    first,
                    out,
                )
            }
            _ => Ok(()),
        }
    }

    /// How long the counts took, without reading the graph.
    pub(super) fn write_time(&self, out: &mut dyn Write) -> Result<()> {
        let pairs = counted((self.scenario.names.len() as u64).pow(2), "pair", "pairs");
        let [.., solving] = self.times;
        Ok(writeln!(out, "Solved {pairs} of vertices in {}.", brief(seconds(solving)))?)
    }
}

pub(super) fn write_size(vertices: u64, edges: u64, out: &mut dyn Write) -> Result<()> {
    let edges = counted(edges, "directed edge", "directed edges");
    Ok(writeln!(out, "{}, {edges}", counted(vertices, "vertex", "vertices"))?)
}

/// `lost` includes the starts with both tokens on one vertex.
pub(super) fn write_counts(
    vertices: u64,
    lost: u64,
    draws: u64,
    first: Player,
    out: &mut dyn Write,
) -> Result<()> {
    let (starts, lost) = (vertices * vertices.saturating_sub(1), lost - vertices);
    writeln!(out, "Of {} starts on different vertices, with {first} to move:", HumanCount(starts))?;
    let wins = [("Bob wins", starts - lost - draws), ("Alice wins", lost)];
    for (fate, count) in wins.into_iter().chain((draws > 0).then_some(("Neither wins", draws))) {
        writeln!(out, "  {fate} {} ({})", HumanCount(count), share(count, starts))?;
    }
    Ok(())
}

pub fn verdict(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Bob => "Yes",
        Outcome::Alice => "No",
        Outcome::Draw => "Draw",
    }
}

/// A percentage that shows 0 or 100 only when that is exact.
pub(super) fn share(part: u64, whole: u64) -> String {
    let percent = 100.0 * part as f64 / whole.max(1) as f64;
    match percent {
        ..0.05 if part > 0 => "under 0.1%".to_owned(),
        99.95.. if part < whole => "over 99.9%".to_owned(),
        _ => format!("{percent:.1}%"),
    }
}
