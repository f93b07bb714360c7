//! Races: both players spread out from their starts in step, and one of them gets somewhere first.

use super::folding::Rule;
use super::folds::Folds;
use super::runner::Runner;
use crate::error::Result;
use crate::graph::Search;
use crate::memory::{Budget, List};
use crate::{Graph, Player, Position};

/// Working memory for races, kept from one start to the next.
pub(super) struct Race {
    graph: Graph,
    /// The player whose way is wanted, and the other one.
    runner: Runner,
    rival: Search,
    /// The images of the vertices that Alice may be on.
    images: Search,
}

impl Race {
    pub(super) fn new(graph: &Graph, budget: &Budget) -> Result<Self> {
        let search = || Search::new(graph.vertex_count(), budget);
        Ok(Self {
            graph: graph.clone(),
            runner: Runner::new(graph.vertex_count(), budget)?,
            rival: search()?,
            images: search()?,
        })
    }

    pub(super) fn work(&self) -> u64 {
        self.runner.work() + self.rival.work()
    }

    fn restart(&mut self, runner: u32, rival: u32) -> Result<()> {
        self.runner.restart(runner)?;
        self.rival.restart(rival)
    }

    /// A way for Bob to a vertex for which `is_goal` holds. Alice reaches no vertex of it as early
    /// as he does. With `folds`, her image cannot be on its end either when he is to move from there.
    pub(super) fn escape(
        &mut self,
        start: Position,
        folds: Option<&Folds>,
        is_goal: impl Fn(u32) -> bool,
    ) -> Result<Option<List<u32>>> {
        let forward = &*self.graph.forward.clone();
        let image = |vertex| folds.map_or(vertex, |folds| folds.image(vertex));
        self.restart(start.bob.0, start.alice.0)?;
        self.images.restart(image(start.alice.0))?;
        if start.turn == Player::Alice {
            self.rival.advance(forward)?;
        }
        if self.rival.has_seen(start.bob.0) {
            return Ok(None);
        }
        while !self.runner.layer().is_empty() {
            if folds.is_some_and(|folds| !folds.steps.is_empty()) {
                self.rival.layer().iter().try_for_each(|&alice| self.images.add(image(alice)))?;
            }
            if let way @ Some(_) =
                self.runner.way_to(|bob| is_goal(bob) && !self.images.has_seen(bob))?
            {
                return Ok(way);
            }
            // Her answer comes first here, since he must avoid both where she is and where she goes.
            self.rival.advance(forward)?;
            self.runner.advance(forward, |to| !self.rival.has_seen(to))?;
        }
        Ok(None)
    }

    /// A way for Alice to a vertex that Bob's was folded into, wherever he has gone meanwhile.
    /// With open folds, his component must be bipartite.
    pub(super) fn trap(&mut self, start: Position, forest: &Forest) -> Result<Option<List<u32>>> {
        let forward = &*self.graph.forward.clone();
        self.restart(start.alice.0, start.bob.0)?;
        // The lowest vertex that all of Bob's places were folded into. Open folds keep the two
        // colours apart, so there it is one for his even moves and one for his odd moves.
        let mut covers = [Some(start.bob.0), None];
        let (mut turn, mut parity) = (start.turn, 0);
        while !self.runner.layer().is_empty() {
            if turn == Player::Alice {
                self.runner.advance(forward, |_| true)?;
            } else {
                let is_goal =
                    |alice| covers[parity].is_some_and(|cover| forest.holds(alice, cover));
                if let way @ Some(_) = self.runner.way_to(is_goal)? {
                    return Ok(way);
                }
                self.rival.advance(forward)?;
                parity ^= usize::from(forest.rule == Rule::Open);
                for &bob in self.rival.layer() {
                    covers[parity] = forest.join(covers[parity].unwrap_or(bob), bob);
                    if covers[parity].is_none() {
                        return Ok(None);
                    }
                }
            }
            turn = turn.other();
        }
        Ok(None)
    }
}

/// The folds as trees, with each vertex below the one that it was folded onto.
pub(super) struct Forest {
    rule: Rule,
    nodes: List<Node>,
}

/// A tree's vertices are numbered so that each subtree is a range.
#[derive(Clone, Copy)]
struct Node {
    /// A root is its own parent.
    parent: u32,
    first: u32,
    size: u32,
}

impl Forest {
    /// From the `steps` of some folds, as `Folds` has them.
    pub(super) fn new(rule: Rule, steps: &List<[u32; 2]>, vertices: usize) -> Result<Self> {
        debug_assert_ne!(rule, Rule::Cornered);
        let mut nodes = steps.budget().collect((0..vertices as u32).map(|parent| Node {
            parent,
            first: 0,
            size: 1,
        }))?;
        // At first each number counts from the parent's.
        for &[vertex, onto] in steps.iter() {
            let (first, size) = (nodes[onto as usize].size, nodes[vertex as usize].size);
            nodes[vertex as usize] = Node { parent: onto, first, size };
            nodes[onto as usize].size += size;
        }
        let mut next = 0;
        for (_, root) in (0..).zip(nodes.iter_mut()).filter(|(vertex, node)| node.parent == *vertex)
        {
            (root.first, next) = (next, next + root.size);
        }
        for &[vertex, onto] in steps.iter().rev() {
            nodes[vertex as usize].first += nodes[onto as usize].first;
        }
        Ok(Self { rule, nodes })
    }

    /// Whether `vertex` is `top`, or was folded into it.
    fn holds(&self, top: u32, vertex: u32) -> bool {
        let top = self.nodes[top as usize];
        self.nodes[vertex as usize].first.wrapping_sub(top.first) < top.size
    }

    /// The lowest of `tops` that holds `vertex`. Of two that do, the lower has the later number.
    pub(super) fn lowest_holding(&self, tops: &[u32], vertex: u32) -> Option<u32> {
        let holding = tops.iter().copied().filter(|&top| self.holds(top, vertex));
        holding.max_by_key(|&top| self.nodes[top as usize].first)
    }

    /// The lowest vertex that holds both, if they are in one tree.
    fn join(&self, one: u32, other: u32) -> Option<u32> {
        let up =
            |&vertex: &u32| Some(self.nodes[vertex as usize].parent).filter(|&up| up != vertex);
        std::iter::successors(Some(one), up).find(|&top| self.holds(top, other))
    }
}
