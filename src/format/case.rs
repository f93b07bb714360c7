//! One graph of an input, before and after it is built.

use rayon::prelude::*;

use super::ReadOptions;
use super::error::{Flag, ReadError, ambiguous};
use super::names::Names;
use crate::error::Result;
use crate::graph::{Changes, Edge};
use crate::memory::List;
use crate::{Game, Graph, Options, Player, Position, Rules, Vertex};

/// One graph as it was read. Building it is a separate step, so that it can run on another thread.
#[derive(Debug)]
pub struct Case {
    pub(super) number: u64,
    pub(crate) names: Names,
    pub(crate) edges: List<Edge>,
    pub(super) start: Option<Position>,
    pub(super) direction: Direction,
    changes: Changes,
    /// The line of a graph in the graph6 family.
    pub(super) line: Option<List<u8>>,
    pub(super) notes: Vec<String>,
}

/// What a file says about the way that its edges go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    /// Each stands for both directions.
    Both,
    /// Each goes one way, and the file says so.
    Declared,
    /// They are only listed.
    Listed,
    /// The line that leaves it open, and how.
    Unclear(u64, &'static str),
}

impl Direction {
    pub(super) fn of(is_directed: bool) -> Self {
        if is_directed { Self::Declared } else { Self::Both }
    }
}

/// A graph with what its file says about it. [The module](super) has an example.
#[derive(Debug)]
#[non_exhaustive]
pub struct Instance {
    /// The graph, after the changes that [`ReadOptions`] asked for.
    pub graph: Graph,
    /// The start, in a format that has one.
    pub start: Option<Position>,
    /// What the file calls the vertices.
    pub names: Names,
}

impl Case {
    pub(super) fn new(names: Names, edges: List<Edge>) -> Self {
        Self {
            number: 1,
            names,
            edges,
            start: None,
            direction: Direction::Declared,
            changes: Changes::default(),
            line: None,
            notes: Vec::new(),
        }
    }

    /// Takes on the changes that `options` ask for. It fails where a direction would be lost or made up.
    pub(super) fn apply(&mut self, options: &ReadOptions) -> Result<(), ReadError> {
        match self.direction {
            _ if options.undirected || options.directed => {}
            Direction::Unclear(line, why)
                if !options.expect_undirected && self.has_one_way_edge()? =>
            {
                return Err(ambiguous(line, why).or_try([true, false].map(Flag::Directed)));
            }
            Direction::Declared if options.expect_undirected && self.has_one_way_edge()? => {
                let why = "the file has one-way edges, and this game is played on undirected graphs; pass --directed to keep them, or --undirected to take each both ways";
                return Err(ambiguous(None, why).in_case(self.number));
            }
            _ => {}
        }
        let is_told = options.undirected || options.expect_undirected && !options.directed;
        let undirected = is_told || self.direction == Direction::Both;
        self.changes =
            Changes { undirected, reverse: options.reverse, allow_pass: options.allow_pass };
        Ok(())
    }

    /// Its place in the input, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// What the file calls the vertices, and how many there are.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// How many edges the file lists, repeats included.
    pub fn listed_edges(&self) -> usize {
        self.edges.len()
    }

    /// The edges as the file lists them, before any change that the options ask for.
    pub fn edges(&self) -> impl Iterator<Item = (Vertex, Vertex)> {
        self.edges.iter().map(|&[from, to]| (Vertex(from), Vertex(to)))
    }

    /// The graph's own line, if the format is graph6, sparse6 or digraph6.
    pub fn line(&self) -> Option<&[u8]> {
        self.line.as_deref()
    }

    /// The start, in a format that has one.
    pub fn start(&self) -> Option<Position> {
        self.start
    }

    /// Plain facts that the user may want to know, such as a title that was skipped.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Whether some edge lacks its reverse, so that taking the graph as undirected changes it.
    fn has_one_way_edge(&self) -> Result<bool> {
        /// A directed graph nearly always shows in its first few edges.
        const FIRST: usize = 4;
        if self.edges.iter().take(FIRST).any(|&[from, to]| !self.edges.contains(&[to, from])) {
            return Ok(true);
        }
        // Each edge with its lower end first, and in the last bit which way it goes.
        let key = |&[from, to]: &Edge| {
            (u64::from(from.min(to)) << 32 | u64::from(from.max(to))) << 1 | u64::from(from < to)
        };
        let mut keys = self
            .edges
            .budget()
            .collect(self.edges.iter().filter(|[from, to]| from != to).map(key))?;
        keys.par_sort_unstable();
        keys.dedup();
        Ok(keys.chunk_by(|one, next| one >> 1 == next >> 1).any(|ways| ways.len() == 1))
    }

    /// Builds the graph, within the reader's memory limit.
    ///
    /// # Errors
    ///
    /// When the graph passes that limit, or those of [`Graph`].
    pub fn build(self) -> Result<Instance> {
        let graph = Graph::build_with(self.names.len(), self.edges, self.changes)?.uncharged();
        Ok(Instance { graph, start: self.start, names: self.names })
    }

    /// The game on this graph. A map adds its exits to `rules`, and a token for each of Alice's starts
    /// unless `rules` say how many she has.
    ///
    /// ```
    /// use pursuit::format::{ReadOptions, Reader};
    /// use pursuit::{Options, Outcome, Rules};
    ///
    /// let map = "#######\n#A.B.A#\n#.#.#.#\n#..E..#\n#######\n";
    /// let case = Reader::new(map.as_bytes(), ReadOptions::new())?.next().unwrap()?;
    /// let scenario = case.game(&Rules::new(), &Options::new())?;
    /// assert_eq!(scenario.game.outcome(&scenario.start().unwrap())?.outcome, Outcome::Bob);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn game(self, rules: &Rules, options: &Options) -> Result<Scenario> {
        let mut rules = rules.clone();
        if let Some(grid) = self.names.grid() {
            rules = grid.exits().iter().copied().fold(rules, Rules::exit);
            rules.tokens = rules.tokens.or(Some(grid.starts(Player::Alice).len().max(1)));
        }
        let game = Game::of_edges(self.names.len(), self.edges, self.changes, &rules, options)?;
        Ok(Scenario { game, names: self.names, start: self.start })
    }
}

/// A game with what its file says about it. [`Case::game`] has an example.
#[derive(Debug)]
pub struct Scenario {
    /// The game, on the graph after the changes that [`ReadOptions`] asked for.
    pub game: Game,
    /// What the file calls the vertices.
    pub names: Names,
    start: Option<Position>,
}

impl Scenario {
    /// The position in which the game begins, if the file has a start for both players.
    pub fn start(&self) -> Option<Position<Vec<Vertex>>> {
        let marked = self
            .names
            .grid()
            .map(|grid| [Player::Bob, Player::Alice].map(|player| grid.starts(player)));
        let [bob, team] = marked
            .or(self.start.as_ref().map(|start| [start.bob.as_ref(), start.alice.as_ref()]))?;
        Some(self.game.rules().start(*bob.first()?, team.iter().copied()))
            .filter(|_| !team.is_empty())
    }
}
