//! Checks the proofs of the arguments. It reads their lists and sets, and calls none of their code.
//!
//! Each check follows the proof in `docs/arguments.md` as plainly as linear time allows.

mod components;
mod directed;
mod folds;
mod haven;
mod other_rules;
mod rows;
mod strong;
#[cfg(test)]
mod tests;
mod ways;
mod window;

use std::sync::Arc;

use components::Components;
use directed::Classes;
use folds::Retraction;
pub(crate) use rows::same_row;
use strong::Strong;

use super::VerifyError;
use super::walks::{self, ENDLESS};
use crate::argument::{Folds, Haven, Proof, Rule, Totals, Twins};
use crate::bits::VertexSet;
use crate::memory::{Budget, List};
use crate::{Error, Graph, Method, Player, Position, Vertex};

/// Why a proof was not accepted.
enum Refusal {
    Fault(&'static str, u32),
    Unfinished(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Unfinished(error)
    }
}

impl Refusal {
    fn of(self, method: Method) -> VerifyError {
        match self {
            Self::Fault(fault, vertex) => {
                VerifyError::Proof { method, fault, vertex: Vertex(vertex) }
            }
            Self::Unfinished(error) => VerifyError::Unfinished(error),
        }
    }
}

type Checked<T = ()> = Result<T, Refusal>;

fn require(holds: bool, fault: &'static str, vertex: u32) -> Checked {
    if holds { Ok(()) } else { Err(Refusal::Fault(fault, vertex)) }
}

fn is_edge(graph: &Graph, from: u32, to: u32) -> bool {
    graph.successors(Vertex(from)).binary_search(&Vertex(to)).is_ok()
}

/// Whether Alice on `alice` is on `vertex`, or can step there.
fn covers(graph: &Graph, alice: u32, vertex: u32) -> bool {
    alice == vertex || is_edge(graph, alice, vertex)
}

/// What has been checked or worked out for one graph so far.
pub(crate) struct Checker {
    graph: Graph,
    budget: Budget,
    heights: Option<Arc<List<u32>>>,
    components: Option<Arc<Components>>,
    retractions: Vec<(Arc<Folds>, Arc<Retraction>)>,
    havens: Vec<Arc<Haven>>,
    strong: Option<Strong>,
    classes: Option<(Arc<Twins>, Classes)>,
    /// The leaves whose remainder is known to give every vertex two moves.
    two_core: Option<Arc<Folds>>,
}

impl Checker {
    pub(crate) fn new(graph: &Graph, budget: &Budget) -> Self {
        Self {
            graph: graph.clone(),
            budget: budget.clone(),
            heights: None,
            components: None,
            retractions: Vec::new(),
            havens: Vec::new(),
            strong: None,
            classes: None,
            two_core: None,
        }
    }

    /// Confirms that the winner of `proof` wins `start`.
    pub(crate) fn check(&mut self, start: Position, proof: &Proof) -> Result<(), VerifyError> {
        self.proof(start, proof).map_err(|refusal| refusal.of(proof.method()))
    }

    pub(crate) fn check_totals(&mut self, totals: &Totals) -> Result<(), VerifyError> {
        let proven = self.totals(&totals.folds).map_err(|refusal| refusal.of(Method::Folds))?;
        match [Player::Bob, Player::Alice]
            .into_iter()
            .find(|&turn| proven[turn as usize] != totals.lost[turn as usize])
        {
            Some(turn) => Err(VerifyError::Count {
                turn,
                claimed: totals.lost[turn as usize],
                proven: proven[turn as usize],
            }),
            None => Ok(()),
        }
    }

    /// The vertices against which an endless `bob` loses, by turn. It gives nothing if that would take
    /// over `steps`, which it counts down.
    pub(crate) fn row(
        &mut self,
        haven: &Arc<Haven>,
        bob: Vertex,
        steps: &mut u64,
    ) -> Result<Option<[VertexSet; 2]>, VerifyError> {
        let mut derive = || {
            let heights = self.heights()?;
            require(haven.folds.steps.is_empty(), "the haven rests on folds", bob.0)?;
            require(heights[bob.index()] == ENDLESS, "Bob runs out of moves", bob.0)?;
            self.haven(haven)?;
            Ok(rows::derive(&self.graph, bob.0, &haven.members, &heights, steps, &self.budget)?)
        };
        derive().map_err(|refusal: Refusal| refusal.of(Method::Pieces))
    }

    fn proof(&mut self, start: Position, proof: &Proof) -> Checked {
        let (graph, bob, alice) = (&self.graph.clone(), start.bob.0, start.alice.0);
        if bob == alice {
            return require(proof.winner() == Player::Alice, "Bob is caught already", bob);
        }
        match proof {
            Proof::Cornered if start.turn == Player::Alice => {
                require(is_edge(graph, alice, bob), "Alice cannot step onto Bob", bob)
            }
            Proof::Cornered => {
                graph.forward.of(bob).iter().try_for_each(|&to| {
                    require(covers(graph, alice, to), "Bob has a safe move", to)
                })
            }
            Proof::Heights(winner) => {
                let [bobs, alices] = self.heights_at_alices_turn(start)?;
                let holds = if *winner == Player::Bob { bobs > alices } else { bobs < alices };
                require(holds, "the loser can walk as long", bob)
            }
            Proof::Apart => self.apart(start),
            Proof::Collapse(folds) => self.retraction(folds)?.check_collapse(graph, start),
            Proof::Trap { folds, way } => {
                ways::check_trap(graph, start, way, &*self.retraction(folds)?, &self.budget)
            }
            Proof::Colours { leaves, way } => self.colours(start, leaves, way),
            Proof::Haven { haven, way } => {
                let retraction = self.haven(haven)?;
                let end = ways::check_escape(
                    graph,
                    start,
                    way,
                    |alice| retraction.image(alice),
                    &self.budget,
                )?;
                require(haven.members.contains(end), "Bob's way ends outside the haven", end)
            }
            Proof::Trail(way) => {
                let strong =
                    self.strong.take().map_or_else(|| Strong::new(graph, &self.budget), Ok)?;
                directed::check_trail(graph, start, way, self.strong.insert(strong), &self.budget)
            }
            Proof::Phases { way, arrivals } => {
                directed::check_phases(graph, start, way, arrivals, &self.budget)
            }
            Proof::Twins(twins) => {
                let classes = match self.classes.take() {
                    Some((known, classes)) if Arc::ptr_eq(&known, twins) => classes,
                    _ => Classes::replay(graph, &twins.steps, &self.budget)?,
                };
                self.classes.insert((twins.clone(), classes)).1.check(graph, start)
            }
            Proof::Window(outcome) => self.window(start, outcome),
        }
    }

    fn heights(&mut self) -> Checked<Arc<List<u32>>> {
        Ok(match &self.heights {
            Some(heights) => heights.clone(),
            None => {
                self.heights.insert(Arc::new(walks::heights(&self.graph, &self.budget)?)).clone()
            }
        })
    }

    /// The greatest height that Bob can have when Alice is next to move, and hers.
    fn heights_at_alices_turn(&mut self, start: Position) -> Checked<[i64; 2]> {
        let heights = self.heights()?;
        let (bob, alice) = (heights[start.bob.index()], heights[start.alice.index()]);
        Ok([i64::from(bob) - i64::from(start.turn == Player::Bob && bob != ENDLESS), alice.into()])
    }

    fn components(&mut self) -> Checked<Arc<Components>> {
        Ok(match &self.components {
            Some(components) => components.clone(),
            None => self
                .components
                .insert(Arc::new(Components::new(&self.graph, &self.budget)?))
                .clone(),
        })
    }

    fn retraction(&mut self, folds: &Arc<Folds>) -> Checked<Arc<Retraction>> {
        if let Some((_, known)) =
            self.retractions.iter().find(|(known, _)| Arc::ptr_eq(known, folds))
        {
            return Ok(known.clone());
        }
        let retraction =
            Arc::new(Retraction::replay(&self.graph, folds.rule, &folds.steps, &self.budget)?);
        // Folds that nobody else holds any more will not be asked about again.
        self.retractions.retain(|(known, _)| Arc::strong_count(known) > 1);
        self.retractions.push((folds.clone(), retraction.clone()));
        Ok(retraction)
    }

    fn haven(&mut self, haven: &Arc<Haven>) -> Checked<Arc<Retraction>> {
        let retraction = self.retraction(&haven.folds)?;
        if !self.havens.iter().any(|known| Arc::ptr_eq(known, haven)) {
            haven::check(&self.graph, &haven.members, &retraction, &self.budget)?;
            self.havens.retain(|known| Arc::strong_count(known) > 1);
            self.havens.push(haven.clone());
        }
        Ok(retraction)
    }

    fn apart(&mut self, start: Position) -> Checked {
        let (bob, components) = (start.bob.0, self.components()?);
        if components.root(bob) != components.root(start.alice.0) {
            return require(self.heights()?[bob as usize] == ENDLESS, "Bob runs out of moves", bob);
        }
        ways::check_apart(&self.graph, start, &self.budget)
    }

    fn colours(&mut self, start: Position, leaves: &Arc<Folds>, way: &[u32]) -> Checked {
        let (graph, bob, alice) = (&self.graph.clone(), start.bob.0, start.alice.0);
        let differ = self.components()?.colours_differ(bob, alice);
        require(
            differ == Some(start.turn == Player::Bob),
            "Alice can step onto Bob's colour",
            alice,
        )?;
        // Her only threat is to stand where he steps, so two moves are always enough.
        let retraction = self.retraction(leaves)?;
        let moves = |vertex| {
            graph.forward.of(vertex).iter().filter(|&&to| retraction.is_kept(to)).take(2).count()
        };
        if !self.two_core.as_ref().is_some_and(|known| Arc::ptr_eq(known, leaves)) {
            let components = self.components()?;
            let is_used = |&vertex: &u32| {
                retraction.is_kept(vertex) && components.is_undirected_bipartite(vertex)
            };
            (0..graph.vertex_count() as u32)
                .filter(is_used)
                .try_for_each(|vertex| require(moves(vertex) != 1, "a leaf is left", vertex))?;
            self.two_core = Some(leaves.clone());
        }
        let end = ways::check_escape(graph, start, way, |alice| alice, &self.budget)?;
        require(retraction.is_kept(end) && moves(end) == 2, "Bob's way ends off the cycles", end)
    }

    /// The positions that Bob loses on each turn, if every component collapses.
    fn totals(&mut self, folds: &Arc<Folds>) -> Checked<[u64; 2]> {
        let (graph, retraction) = (&self.graph.clone(), self.retraction(folds)?);
        let n = graph.vertex_count() as u64;
        let mut sizes = self.budget.zeroed::<u32>(n as usize)?;
        (0..n as u32).for_each(|vertex| sizes[retraction.image(vertex) as usize] += 1);
        let core = (0..n as u32).filter(|&vertex| retraction.is_kept(vertex));
        core.clone().try_for_each(|vertex| retraction.remnant(graph, vertex).map(drop))?;
        let same_image: u64 = sizes.iter().map(|&size| u64::from(size).pow(2)).sum();
        if folds.rule == Rule::Open {
            require(core.count() == 2, "more than one edge is left", 0)?;
            (0..n as u32).try_for_each(|vertex| {
                require(graph.forward.degree(vertex) > 1, "a leaf may trap Bob", vertex)
            })?;
            return Ok([same_image, n * n - same_image + n]);
        }
        let stuck =
            graph.vertices().filter(|&vertex| graph.successors(vertex).is_empty()).count() as u64;
        Ok([same_image + stuck * n - stuck, same_image + stuck * (n - stuck)])
    }
}
