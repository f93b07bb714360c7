//! One game under best play, from the cops' best start, on a graph with a loop everywhere.

use std::cmp::Reverse;

use super::Capture;
use super::search::CopSearch;
use crate::engine::Job;
use crate::error::Result;
use crate::graph::Distances;
use crate::memory::{Budget, SharedLimit};
use crate::{Game, Graph, Options, Player, Position, Rules, Vertex};

/// The start, and the position after each turn of the cops and the robber's reply.
pub(super) type Line = Vec<Position<Vec<Vertex>>>;

/// The line of `capture`, which takes at least one turn.
pub(super) fn line(
    graph: &Graph,
    capture: &Capture,
    is_lazy: bool,
    options: &Options,
    job: &Job,
) -> Result<Line> {
    let cops = &capture.start;
    if capture.time == 1 {
        // A dominating set may have far too many cops for a table.
        return Ok(of_dominating_set(graph, cops));
    }
    if let &[cop] = &cops[..] {
        return of_one_cop(graph, cop, options, job);
    }
    let mut search = CopSearch::new(graph, is_lazy, job);
    let times = search.capture_times(cops.len() as u32)?;
    Players { graph, is_lazy, times: &times, budget: &job.budget }.line(capture)
}

fn position(cops: &[Vertex], robber: Vertex) -> Position<Vec<Vertex>> {
    Position { bob: robber, alice: cops.to_vec(), turn: Player::Alice }
}

fn of_dominating_set(graph: &Graph, cops: &[Vertex]) -> Line {
    let robber = graph.vertices().find(|vertex| !cops.contains(vertex));
    let start = position(cops, robber.expect("a turn needs a free vertex"));
    let mut end = start.clone();
    let guard = end.alice.iter_mut().find(|cop| graph.forward.has(cop.0, start.bob.0));
    *guard.expect("the cops dominate") = start.bob;
    vec![start, end]
}

/// One cop plays the contest's game, which has faster methods than the team engine.
fn of_one_cop(graph: &Graph, cop: Vertex, options: &Options, job: &Job) -> Result<Line> {
    let options = options.clone().threads(0).shared_limit(&SharedLimit(job.budget.clone()));
    let game = Game::new(graph, &Rules::new().first(Player::Alice), &options)?;
    let starts = graph.vertices().zip(game.slice(Player::Alice, &[cop])?);
    let slowest = starts.min_by_key(|(_, value)| Reverse(value.plies));
    let mut robber = slowest.expect("there is a vertex").0;
    let mut line = vec![position(&[cop], robber)];
    let play = game.line(&line[0])?;
    let mut ends = play.moves().map(|made| made.to);
    while let Some(cop) = ends.next() {
        robber = ends.next().unwrap_or(robber);
        line.push(position(&[cop], robber));
    }
    Ok(line)
}

/// Several cops and the robber, who play by a table of capture times.
struct Players<'a> {
    graph: &'a Graph,
    is_lazy: bool,
    /// The turns that the cops need against the robber if they are to move, unless those are too many.
    times: &'a dyn Fn(&[Vertex], Vertex) -> Option<u64>,
    budget: &'a Budget,
}

impl Players<'_> {
    fn line(&self, capture: &Capture) -> Result<Line> {
        let mut cops = capture.start.clone();
        let mut robber = self.slowest(&cops, self.graph.vertices());
        let mut line = vec![position(&cops, robber)];
        for left in (1..=capture.time).rev() {
            debug_assert_eq!((self.times)(&cops, robber), Some(left));
            cops = self.cops_move(&cops, robber, left)?;
            if left > 1 {
                robber = self.slowest(&cops, self.graph.successors(robber).iter().copied());
            }
            line.push(position(&cops, robber));
        }
        Ok(line)
    }

    /// The first of the robber's `choices` on which he lasts longest. He loses on all of them.
    fn slowest(&self, cops: &[Vertex], choices: impl Iterator<Item = Vertex>) -> Vertex {
        let slowest = choices.min_by_key(|&robber| Reverse((self.times)(cops, robber)));
        slowest.expect("he has a vertex")
    }

    /// Of the moves that win within the turns that are `left`, the one that ends nearest to the robber.
    fn cops_move(&self, cops: &[Vertex], robber: Vertex, left: u64) -> Result<Vec<Vertex>> {
        let distances = Distances::new(&self.graph.backward, [robber.0], self.budget)?;
        let wins = |ends: &[Vertex]| {
            let is_lost =
                |&reply: &Vertex| (self.times)(ends, reply).is_some_and(|time| time < left);
            ends.contains(&robber) || self.graph.successors(robber).iter().all(is_lost)
        };
        let (mut best, mut least, mut tried) = (None, u64::MAX, 0);
        // Ties are broken by where the cops stand, and not by their order in the list.
        let mut movers: Vec<_> = (0..cops.len()).collect();
        movers.sort_by_key(|&cop| cops[cop]);
        let mut weigh = |ends: &[Vertex]| {
            let distance = ends.iter().map(|cop| u64::from(distances.of(cop.0))).sum();
            if distance < least && wins(ends) {
                (best, least) = (Some(ends.to_vec()), distance);
            }
            tried += 1;
            self.budget.tick(tried)
        };
        for movers in movers.chunks(if self.is_lazy { 1 } else { cops.len() }) {
            self.for_each_move(&mut cops.to_vec(), movers, &mut weigh)?;
        }
        Ok(best.expect("a state that is won has a move that wins"))
    }

    /// Calls `visit` with the `cops` after each move of the `movers`, who are places in that list. It
    /// leaves the list as it was.
    fn for_each_move(
        &self,
        cops: &mut [Vertex],
        movers: &[usize],
        visit: &mut dyn FnMut(&[Vertex]) -> Result<()>,
    ) -> Result<()> {
        let Some((&mover, others)) = movers.split_first() else { return visit(cops) };
        let start = cops[mover];
        for &end in self.graph.successors(start) {
            cops[mover] = end;
            self.for_each_move(cops, others, visit)?;
        }
        cops[mover] = start;
        Ok(())
    }
}
