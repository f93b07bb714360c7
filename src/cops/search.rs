//! The game itself, for a given number of cops on a graph with a loop everywhere.

use super::{Capture, bounds, pinning};
use crate::argument::CopWin;
use crate::engine::Job;
use crate::engine::team::{CaptureTimes, CopSetup, CopTables, Turn};
use crate::error::Result;
use crate::symmetry::Symmetry;
use crate::{Game, Graph, Vertex};

/// The searches on one graph. They share what has been found of its symmetry.
pub(super) struct CopSearch<'a> {
    graph: &'a Graph,
    is_lazy: bool,
    symmetry: Symmetry<'a>,
    job: &'a Job,
}

impl<'a> CopSearch<'a> {
    pub(super) fn new(graph: &'a Graph, is_lazy: bool, job: &'a Job) -> Self {
        Self { graph, is_lazy, symmetry: Symmetry::new(graph, &job.budget), job }
    }

    /// The same search with no cop ever pinned, which the tests compare all others to.
    #[cfg(test)]
    pub(super) fn without_symmetry(mut self) -> Self {
        self.symmetry.give_up();
        self
    }

    /// The cops' fastest win, or `None` if the robber escapes.
    pub(super) fn fastest_win(&mut self, cops: u32) -> Result<Option<Capture>> {
        let (graph, job) = (self.graph, self.job);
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
            None => self.by_tables(cops),
        }
    }

    /// As `fastest_win` with no shortcut, for fewer cops than vertices.
    pub(super) fn by_tables(&mut self, cops: u32) -> Result<Option<Capture>> {
        let job = self.job;
        play_out(&mut self.tables(cops)?, job, |_| Ok(()))
    }

    /// The capture time of every state that the `cops` win no later than they do from their best start.
    /// It is a function of their vertices and the robber's, with the cops to move.
    pub(super) fn capture_times(
        &mut self,
        cops: u32,
    ) -> Result<impl Fn(&[Vertex], Vertex) -> Option<u64>> {
        let job = self.job;
        let (mut tables, mut times) = (self.tables(cops)?, CaptureTimes::default());
        play_out(&mut tables, job, |tables| times.record(tables))?;
        Ok(move |cops: &[Vertex], robber| times.get(&tables, cops, robber))
    }

    /// The game with no cop pinned.
    pub(super) fn plain_setup(&self, cops: u32) -> CopSetup<'a> {
        let (moves, cops) = (&*self.graph.forward, cops as usize);
        CopSetup { moves, cops, is_lazy: self.is_lazy, pinned: 0 }
    }

    fn tables(&mut self, cops: u32) -> Result<CopTables<'_>> {
        let setup = pinning::choose(self.plain_setup(cops), &mut self.symmetry, self.job)?;
        CopTables::new(setup, &self.symmetry, self.job)
    }
}

/// Adds turns until some start wins or none can, and shows `after_turn` the tables after each.
fn play_out(
    tables: &mut CopTables,
    job: &Job,
    mut after_turn: impl FnMut(&CopTables) -> Result<()>,
) -> Result<Option<Capture>> {
    let mut time = 0;
    loop {
        let turn = tables.add_turn()?;
        time += 1;
        after_turn(tables)?;
        match turn {
            Turn::Won(start) => return Ok(Some(Capture { start, time })),
            Turn::Unchanged => return Ok(None),
            Turn::Grown => job.report(time, time * tables.states())?,
        }
    }
}
