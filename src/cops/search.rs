//! The game itself, for a given number of cops on a graph with a loop everywhere.

use super::{Capture, bounds};
use crate::argument::CopWin;
use crate::engine::Job;
use crate::engine::team::{Setup, TeamEngine};
use crate::error::Result;
use crate::{Game, Graph, Vertex};

/// The cops' fastest win, or `None` if the robber escapes.
pub(super) fn fastest_win(
    graph: &Graph,
    cops: u32,
    is_lazy: bool,
    job: &Job,
) -> Result<Option<Capture>> {
    let padded = |mut start: Vec<Vertex>, time| {
        start.resize(cops as usize, Vertex(0));
        Some(Capture { start, time })
    };
    if cops as usize >= graph.vertex_count() {
        return Ok(padded(graph.vertices().collect(), 0));
    }
    if cops == 1 {
        return Ok(match Game::within(graph, job)?.one_cop(true, &mut false)? {
            CopWin::Yes(Some((start, time))) => padded(vec![start], time),
            _ => None,
        });
    }
    match bounds::dominating_set(graph, cops as usize, &job.budget)? {
        Some(start) => Ok(padded(start, 1)),
        None => by_tables(graph, cops, is_lazy, job),
    }
}

/// With no shortcut, for fewer cops than vertices. The start is the first of the best in the engine's order.
pub(super) fn by_tables(
    graph: &Graph,
    cops: u32,
    is_lazy: bool,
    job: &Job,
) -> Result<Option<Capture>> {
    let (moves, tokens) = (&*graph.forward, cops as usize);
    let engine = TeamEngine::new(
        Setup { his_moves: moves, her_moves: moves, tokens, exits: &[], is_lazy },
        2,
        job,
    )?;
    let (mut robbers_turn, mut cops_turn, mut time) =
        (engine.table(false)?, engine.table(false)?, 1);
    while engine.team_move(&robbers_turn, &mut cops_turn, true)? {
        if let Some(team) = engine.first_complete(&cops_turn) {
            return Ok(Some(Capture { start: engine.teams.team(team), time }));
        }
        engine.bobs_move(&cops_turn, &mut robbers_turn)?;
        job.report(time, time * (engine.teams.len() * graph.vertex_count()) as u64)?;
        time += 1;
    }
    Ok(None)
}
