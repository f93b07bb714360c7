//! Arguments that decide one position in about linear time, without the table of all pairs.
//!
//! Each tests a property of the graph, is sound on its own, and gives a [`Proof`] or nothing.
//! `docs/arguments.md` has the proofs, and `game::route` the order in which they are tried.

mod apart;
mod capture;
mod colours;
mod corner;
mod cycles;
mod escape;
mod exit;
mod facts;
mod folding;
mod folds;
mod haven;
mod heights;
mod loss_order;
mod proof;
mod race;
mod ranks;
mod runner;
mod timing;
mod totals;
mod tuning;
mod twins;
mod window;

use std::sync::Arc;

pub(crate) use capture::{Defence, Hunt};
use colours::Parity;
pub(crate) use escape::Escape;
pub(crate) use exit::{race_to_exit, races_to_exits};
use facts::{Facts, Series, or_make};
pub(crate) use folding::Rule;
pub(crate) use folds::Folds;
pub(crate) use haven::Haven;
pub(crate) use heights::HeightMap;
pub(crate) use proof::{Arrival, Proof};
use race::Race;
pub(crate) use ranks::CopWin;
use timing::Timing;
pub(crate) use totals::Totals;
use tuning::GLANCE_SHARE;
pub(crate) use tuning::Limits;
pub(crate) use twins::Twins;
use window::Windows;
pub(crate) use window::{Loss, Outcome};

use crate::error::Result;
use crate::graph::{Heights, Search};
use crate::memory::Budget;
use crate::{Graph, Position};

/// One way to decide a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Argument {
    Cornered,
    Heights,
    /// The smallest window, for far fewer steps than a pass over the graph.
    Glance,
    /// A tree.
    Leaves,
    Colours,
    Collapse,
    Trap,
    Haven,
    Trail,
    Phases,
    Twins,
    Window,
    Apart,
}

impl Argument {
    pub(crate) const ALL: [Self; 13] = {
        use Argument::*;
        [
            Cornered, Heights, Glance, Leaves, Colours, Collapse, Trap, Haven, Trail, Phases,
            Twins, Window, Apart,
        ]
    };
}

/// The arguments on one graph, with all that they have found out about it.
pub(crate) struct Arguments {
    pub(crate) graph: Graph,
    pub(crate) limits: Limits,
    budget: Budget,
    facts: Facts,
    race: Option<Race>,
    timing: Option<Timing>,
    windows: Option<Windows>,
    reach: Option<Search>,
}

impl Arguments {
    pub(crate) fn new(graph: &Graph, limits: Limits, budget: &Budget) -> Self {
        let facts = Facts::new(graph, limits, budget);
        Self {
            graph: graph.clone(),
            limits,
            budget: budget.clone(),
            facts,
            race: None,
            timing: None,
            windows: None,
            reach: None,
        }
    }

    /// Runs `work`, and forgets all if it fails, since work that is cut short leaves its marks behind.
    pub(crate) fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        work(self).inspect_err(|_| self.release())
    }

    /// Frees all that has been found out but the heights, which every table needs.
    pub(crate) fn release(&mut self) {
        let heights = self.facts.heights.take();
        *self = Self::new(&self.graph, self.limits, &self.budget);
        self.facts.heights = heights;
    }

    pub(crate) fn heights(&mut self) -> Result<Arc<Heights>> {
        self.facts.heights()
    }

    pub(crate) fn height_map(&mut self) -> Result<Arc<HeightMap>> {
        self.facts.height_map()
    }

    /// The vertices and edges that have been visited for single starts, as opposed to facts that all
    /// starts share.
    pub(crate) fn work(&self) -> u64 {
        self.race.as_ref().map_or(0, Race::work)
            + self.windows.as_ref().map_or(0, |windows| windows.work)
            + self.timing.as_ref().map_or(0, |timing| timing.work)
            + self.reach.as_ref().map_or(0, Search::work)
    }

    /// All that the two tokens can reach from `position`.
    pub(crate) fn reach(&mut self, position: Position) -> Result<Search> {
        let mut reach = match self.reach.take() {
            // The last argument has just found Alice's share.
            Some(reach) if reach.visited().first() == Some(&position.alice.0) => reach,
            _ => Search::new(self.graph.vertex_count(), &self.budget)?,
        };
        reach.add(position.alice.0)?;
        reach.add(position.bob.0)?;
        reach.exhaust(&self.graph.forward)?;
        Ok(reach)
    }

    /// Tries one argument, whether or not a cheaper one would do.
    pub(crate) fn apply(
        &mut self,
        argument: Argument,
        position: Position,
    ) -> Result<Option<Proof>> {
        if argument == Argument::Cornered || position.bob == position.alice {
            return Ok(corner::is_lost_at_once(&self.graph, position).then_some(Proof::Cornered));
        }
        let heights = self.facts.height_map()?;
        match (argument, heights.winner(position)) {
            (Argument::Cornered | Argument::Heights, winner) => Ok(winner.map(Proof::Heights)),
            (_, Some(_)) => Ok(None),
            (Argument::Glance, _) => self.glance(position, &heights),
            (Argument::Window, _) => self.window(position, &heights),
            // The others are about cycles, and here both players run out of moves.
            _ if !heights.is_endless(position.bob.0) => Ok(None),
            (Argument::Leaves, _) => self.collapse(position, Series::Leaves),
            (Argument::Colours, _) => self.colours(position),
            (Argument::Collapse, _) => {
                let series = self.series(position)?;
                self.collapse(position, series)
            }
            (Argument::Trap, _) => self.trap(position),
            (Argument::Haven, _) => self.race_to_haven(position),
            // Folds and colours see all that these would on an undirected graph.
            (Argument::Trail | Argument::Phases | Argument::Twins, _)
                if self.facts.is_undirected()? =>
            {
                Ok(None)
            }
            (Argument::Trail | Argument::Phases, _) => {
                let steps = self.limits.timing_steps.saturating_mul(self.graph.size());
                let timing = or_make(&mut self.timing, || {
                    Timing::new(&self.graph, &self.limits, &self.budget)
                })?;
                match argument {
                    Argument::Trail => timing.trail(position, steps),
                    _ => timing.phases(position, &heights, steps),
                }
            }
            (Argument::Twins, _) => {
                let twins = self.facts.twins()?;
                Ok(twins.is_lost(&self.graph, position).then_some(Proof::Twins(twins)))
            }
            (Argument::Apart, _) => {
                let reach = or_make(&mut self.reach, || {
                    Search::new(self.graph.vertex_count(), &self.budget)
                })?;
                Ok(apart::lasso(&self.graph, position, reach, &self.budget)?.map(|_| Proof::Apart))
            }
        }
    }

    /// The folds that serve Alice best in `position`.
    fn series(&mut self, position: Position) -> Result<Series> {
        Ok(match self.facts.parity(position)? {
            Parity::NotBipartite => Series::Closed,
            Parity::Same => Series::Open,
            Parity::Different | Parity::Apart => Series::Leaves,
        })
    }

    /// The haven for `position`, unless it is empty or the colours say more.
    fn haven(&mut self, position: Position) -> Result<Option<Arc<Haven>>> {
        let haven = match self.series(position)? {
            Series::Bare | Series::Leaves => return Ok(None),
            Series::Open => self.facts.haven(Series::Open)?,
            Series::Closed | Series::Cornered => self.facts.haven(Series::Cornered)?,
        };
        Ok(Some(haven).filter(|haven| !haven.is_empty))
    }

    fn race(&mut self) -> Result<&mut Race> {
        or_make(&mut self.race, || Race::new(&self.graph, &self.budget))
    }

    fn collapse(&mut self, position: Position, series: Series) -> Result<Option<Proof>> {
        let folds = self.facts.folds(series)?;
        if folds.is_lost(&self.graph, position) {
            return Ok(Some(Proof::Collapse(folds)));
        }
        // Closed folds leave one vertex of a component, so the other player is in another.
        let is_apart = folds.rule == Rule::Closed
            && (folds.collapses(position.bob.0) || folds.collapses(position.alice.0));
        Ok(is_apart.then_some(Proof::Apart))
    }

    fn colours(&mut self, position: Position) -> Result<Option<Proof>> {
        match self.facts.parity(position)? {
            Parity::Apart => Ok(Some(Proof::Apart)),
            Parity::Different => {
                let leaves = self.facts.folds(Series::Leaves)?;
                let is_goal = |bob| !leaves.folded.contains(bob) && !leaves.collapses(bob);
                let way = self.race()?.escape(position, None, is_goal)?;
                Ok(way.map(|way| Proof::Colours { leaves, way }))
            }
            Parity::Same | Parity::NotBipartite => Ok(None),
        }
    }

    fn trap(&mut self, position: Position) -> Result<Option<Proof>> {
        // Open folds can send a leaf sideways, which loses a race that its own neighbour wins.
        let own = self.series(position)?;
        for series in (own == Series::Open).then_some(Series::Leaves).into_iter().chain([own]) {
            let folds = self.facts.folds(series)?;
            if folds.is_untouched(position.bob.0) {
                continue;
            }
            let forest = self.facts.forest(series)?;
            if let Some(way) = self.race()?.trap(position, &forest)? {
                return Ok(Some(Proof::Trap { folds, way }));
            }
        }
        Ok(None)
    }

    fn race_to_haven(&mut self, position: Position) -> Result<Option<Proof>> {
        let Some(haven) = self.haven(position)? else { return Ok(None) };
        let way =
            self.race()?.escape(position, Some(&haven.folds), |bob| haven.members.contains(bob))?;
        Ok(way.map(|way| Proof::Haven { haven, way }))
    }

    fn glance(&mut self, position: Position, heights: &HeightMap) -> Result<Option<Proof>> {
        let (sizes, steps) = (&self.limits.windows[..1], self.graph.size() / GLANCE_SHARE);
        let windows = or_make(&mut self.windows, || Windows::new(&self.graph, &self.budget))?;
        Ok(windows.decide(position, heights, None, sizes, steps)?.map(Proof::Window))
    }

    fn window(&mut self, position: Position, heights: &HeightMap) -> Result<Option<Proof>> {
        let haven = if heights.is_endless(position.bob.0) { self.haven(position)? } else { None };
        let Limits { windows: sizes, window_share, window_steps, .. } = self.limits;
        let largest = self.graph.vertex_count() / window_share;
        let sizes = &sizes[..sizes.partition_point(|&size| size <= largest)];
        let steps = window_steps.saturating_mul(self.graph.size());
        let windows = or_make(&mut self.windows, || Windows::new(&self.graph, &self.budget))?;
        Ok(windows.decide(position, heights, haven.as_ref(), sizes, steps)?.map(Proof::Window))
    }
}
