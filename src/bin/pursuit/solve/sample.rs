//! `--sample`: Bob's share of the starts, as an estimate.

use std::io::Write;

use indicatif::HumanCount;
use pursuit::{Game, Sample};
use serde::Serialize;

use super::report::share;
use crate::console::counted;
use crate::json::json_line;
use crate::shared::{Failure, Result};

#[derive(Serialize)]
struct Report {
    case: u64,
    vertices: usize,
    edges: usize,
    estimate: bool,
    seed: u64,
    starts: u64,
    bob_starts: u64,
    alice_starts: u64,
    drawn_starts: u64,
    open_starts: u64,
    bob_share: Option<f64>,
    interval: [f64; 2],
}

/// A sample that runs out of time is written too, with the rest of its starts open.
pub(super) fn write(
    case: u64,
    game: &Game,
    [starts, seed]: [u64; 2],
    as_json: bool,
    out: &mut dyn Write,
) -> Result<()> {
    let sample = game.sample(starts, seed)?;
    let (Sample { starts, bob_wins, alice_wins, draws, open, .. }, interval) =
        (sample.clone(), sample.interval());
    let answered = starts - open;
    if as_json {
        let report = Report {
            case,
            vertices: game.graph().vertex_count(),
            edges: game.edge_count(),
            estimate: true,
            seed,
            starts,
            bob_starts: bob_wins,
            alice_starts: alice_wins,
            drawn_starts: draws,
            open_starts: open,
            bob_share: (answered > 0).then(|| bob_wins as f64 / answered as f64),
            interval,
        };
        json_line(out, &report)?;
    } else {
        let (drawn, first) =
            (counted(starts, "random start", "random starts"), game.rules().start(0, [0]).turn);
        writeln!(out, "Of {drawn} (seed {seed}), with {first} to move:")?;
        let rare =
            [("Neither wins", draws), ("Left open", open)].into_iter().filter(|fate| fate.1 > 0);
        for (fate, count) in
            [("Bob wins", bob_wins), ("Alice wins", alice_wins)].into_iter().chain(rare)
        {
            writeln!(out, "  {fate} {} ({})", HumanCount(count), share(count, starts))?;
        }
        let [low, high] =
            [(interval[0] * 1e3).floor(), (interval[1] * 1e3).ceil()].map(|end| end / 10.0);
        writeln!(
            out,
            "Estimate: Bob wins from {low:.1}% to {high:.1}% of all starts, with 95% confidence."
        )?;
    }
    out.flush()?;
    let advice = || Some(format!("{} were answered by then", counted(answered, "start", "starts")));
    sample.stopped_by.map_or(Ok(()), |error| Err(Failure::from(error).advise(advice)))
}
