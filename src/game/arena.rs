//! A graph under some rules, in their simplest form.

use std::collections::HashSet;
use std::sync::OnceLock;

use super::{Ending, Outcome, Rules};
use crate::bits::VertexSet;
use crate::engine::Sides;
use crate::engine::SmallTable;
use crate::engine::team::Setup;
use crate::error::{Error, Result};
use crate::graph::{Changes, Edge};
use crate::memory::{Budget, List};
use crate::position::View;
use crate::{Graph, Player, Position, Vertex};

pub(super) struct Arena {
    pub(super) rules: Rules,
    pub(super) vertices: usize,
    /// Whether this is the contest's game on Bob's moves. Then the sweep and the arguments apply.
    pub(super) is_contest: bool,
    /// The moves of each player, and then the graph as it was given.
    graphs: OnceLock<[Graph; 3]>,
    /// The edges of a small graph, which is built only if a question needs more than its table.
    listed: Option<(List<Edge>, Changes)>,
}

impl Arena {
    /// Passing and holes become the players' own graphs. If those are equal, they are no rules.
    pub(super) fn new(graph: &Graph, rules: &Rules, budget: &Budget) -> Result<Self> {
        rules.exits.iter().chain(&rules.holes).try_for_each(|&vertex| graph.check(vertex))?;
        let passing = graph.with(
            Changes { allow_pass: rules.may_pass.contains(&true), ..Changes::default() },
            budget,
        )?;
        let [his, mut hers] = rules.may_pass.map(|may| if may { &passing } else { graph }.clone());
        if rules.holes.iter().any(|&hole| !hers.predecessors(hole).is_empty()) {
            let edges = hers.edges().filter(|(_, to)| rules.holes.binary_search(to).is_err());
            let edges = budget.collect(edges.map(|(from, to)| [from.0, to.0]))?;
            hers = Graph::build(graph.vertex_count(), edges)?;
        }
        Ok(Self {
            rules: rules.clone(),
            vertices: graph.vertex_count(),
            is_contest: rules.ends_as_in_the_contest() && his == hers,
            graphs: [his, hers, graph.clone()].into(),
            listed: None,
        })
    }

    /// For a graph that fits the small table, under the contest's rules.
    pub(super) fn listed(
        vertices: usize,
        edges: List<Edge>,
        changes: Changes,
        rules: &Rules,
    ) -> Self {
        let listed = Some((edges, changes));
        Self { rules: rules.clone(), vertices, is_contest: true, graphs: OnceLock::new(), listed }
    }

    fn graphs(&self) -> &[Graph; 3] {
        self.graphs.get_or_init(|| {
            let (edges, changes) = self.listed.as_ref().expect("there are graphs or a list");
            let edges = Budget::new(Some(u64::MAX)).collect(edges.iter().copied());
            let graph = edges.and_then(|edges| Graph::build_with(self.vertices, edges, *changes));
            std::array::repeat(graph.expect("a small graph fits"))
        })
    }

    pub(super) fn graph(&self) -> &Graph {
        &self.graphs()[2]
    }

    #[inline]
    pub(super) fn moves(&self, player: Player) -> &Graph {
        &self.graphs()[player as usize]
    }

    /// The graph of the contest's game.
    #[inline]
    pub(super) fn board(&self) -> &Graph {
        debug_assert!(self.is_contest);
        self.moves(Player::Bob)
    }

    /// The moves of both players and the exits, as the sweep takes them.
    pub(super) fn sides(&self, budget: &Budget) -> Result<Sides> {
        let mut exits = None;
        if !self.rules.exits.is_empty() {
            let mut set = VertexSet::new(self.vertices, budget)?;
            self.rules.exits.iter().for_each(|exit| _ = set.insert(exit.0));
            exits = Some(set.into());
        }
        let (bob, alice) = (self.moves(Player::Bob).clone(), self.moves(Player::Alice));
        let alice = if self.is_contest { bob.clone() } else { alice.clone() };
        Ok(Sides { bob, alice, exits })
    }

    /// About how many states one player's turn has.
    pub(super) fn states(&self) -> u64 {
        (self.vertices as u64).saturating_pow(1 + self.rules.token_count() as u32)
    }

    pub(super) fn is_listed(&self) -> bool {
        self.listed.is_some()
    }

    pub(super) fn small_table(&self) -> Option<SmallTable> {
        let Some((edges, changes)) = &self.listed else { return SmallTable::of(self.board()) };
        SmallTable::solve(self.vertices, edges.iter().copied(), *changes)
    }

    /// For the team engine, which needs a vertex.
    pub(super) fn setup(&self) -> Result<Setup<'_>> {
        let [his_moves, her_moves, _] = self.graphs().each_ref().map(|graph| &*graph.forward);
        let (tokens, exits) = (self.rules.token_count(), self.rules.exits());
        self.graph().check(Vertex(0))?;
        Ok(Setup { his_moves, her_moves, tokens, exits, is_lazy: false })
    }

    /// The position, if it is one of this game.
    #[inline]
    pub(super) fn check<'a>(
        &self,
        position: &'a Position<impl AsRef<[Vertex]>>,
    ) -> Result<View<'a>> {
        let (view, expected, vertices) = (position.view(), self.rules.token_count(), self.vertices);
        match [&view.bob].into_iter().chain(view.alice).find(|vertex| vertex.index() >= vertices) {
            Some(&Vertex(vertex)) => Err(Error::NoSuchVertex { vertex, vertices }),
            None if view.alice.len() == expected => Ok(view),
            None => Err(Error::WrongTeam { found: view.alice.len(), expected }),
        }
    }

    /// The start for each vertex of the other player, if `tokens` are a start of `player`.
    pub(super) fn starts_against<'a>(
        &self,
        player: Player,
        tokens: &'a [Vertex],
        turn: Player,
    ) -> Result<impl Iterator<Item = Position<Team<'a>>> + Send + use<'a>> {
        let bob = *tokens.first().unwrap_or(&Vertex(0));
        self.check(&View { bob, alice: tokens, turn })?;
        if player == Player::Bob && tokens.len() > 1 {
            return Err(Error::WrongTeam { found: 1, expected: tokens.len() });
        }
        Ok((0..self.vertices as u32).map(Vertex).map(move |other| match player {
            Player::Bob => Position { bob, alice: Team::One(other), turn },
            Player::Alice => Position { bob: other, alice: Team::Given(tokens), turn },
        }))
    }

    /// Whether Bob is on an exit, and not caught there.
    #[inline]
    pub(super) fn has_escaped(&self, position: View) -> bool {
        self.rules.exits.binary_search(&position.bob).is_ok()
            && !position.alice.contains(&position.bob)
    }

    /// Whether the tokens of the player to move can go to `ends`, in their order.
    pub(super) fn is_legal(&self, position: View, ends: &[Vertex]) -> bool {
        let (moves, tokens) = (&self.moves(position.turn).forward, position.tokens(position.turn));
        tokens.iter().zip(ends).all(|(from, to)| moves.has(from.0, to.0))
    }

    /// How the game has ended, if it has.
    pub(super) fn ending(&self, position: View) -> Option<Ending> {
        let is_stuck = |&token: &Vertex| self.moves(position.turn).successors(token).is_empty();
        match position.turn {
            _ if position.alice.contains(&position.bob) => Some(Ending::Caught),
            _ if self.has_escaped(position) => Some(Ending::Exit),
            turn if !position.tokens(turn).iter().any(is_stuck) => None,
            Player::Bob => Some(Ending::BobStuck),
            Player::Alice => Some(Ending::AliceStuck),
        }
    }

    /// The outcome where `winner` can force an end, or neither player can.
    pub(super) fn outcome(&self, winner: Option<Player>) -> Outcome {
        winner.map_or(self.rules.endless, Outcome::from)
    }

    /// Where the tokens of the player to move can go, if the first go to `begun`. Of the moves that give
    /// the same multiset only the first is kept, or their number would be exponential in the tokens.
    pub(super) fn choices(&self, position: View, begun: &[Vertex]) -> Vec<Vec<Vertex>> {
        let tokens = position.tokens(position.turn).iter().skip(begun.len());
        tokens.fold(vec![begun.to_vec()], |choices, &token| {
            let (moves, mut seen) = (self.moves(position.turn).successors(token), HashSet::new());
            let longer =
                choices.iter().flat_map(|ends| moves.iter().map(|&to| [ends, &[to][..]].concat()));
            longer.filter(|ends| choices.len() == 1 || seen.insert(sorted(ends))).collect()
        })
    }
}

/// Alice's vertices in one start of a slice.
pub(super) enum Team<'a> {
    One(Vertex),
    Given(&'a [Vertex]),
}

impl AsRef<[Vertex]> for Team<'_> {
    fn as_ref(&self) -> &[Vertex] {
        match self {
            Self::One(vertex) => vertex.as_ref(),
            Self::Given(tokens) => tokens,
        }
    }
}

/// Her tokens are alike, so this stands for any order of them.
pub(super) fn sorted(team: &[Vertex]) -> Vec<Vertex> {
    let mut team = team.to_vec();
    team.sort_unstable();
    team
}
