//! Folds. A vertex is folded onto another that has all its edges, again and again. What is left is
//! the core, and each vertex has an image there. `docs/arguments.md` proves what follows from that.

use super::Limits;
use super::folding::{Folding, Rule};
use super::tuning::LEAVES_AHEAD;
use crate::bits::VertexSet;
use crate::error::Result;
use crate::machine::prefetch;
use crate::memory::{Budget, List};
use crate::{Graph, Player, Position};

pub(crate) struct Folds {
    pub(crate) rule: Rule,
    /// Each fold as `[vertex, onto]`, in the order in which they were made.
    pub(crate) steps: List<[u32; 2]>,
    pub(super) folded: VertexSet,
    /// Each vertex XOR its image, so that the core is untouched zero pages.
    images: List<u32>,
    /// The vertices of the core that are the image of another.
    targets: VertexSet,
    /// The vertices of the core that are all that is left of their component. Open folds cannot
    /// go below one edge, so for them it is the ends of such an edge.
    remnants: VertexSet,
    /// Whether folding ran out of steps, so that more folds may be possible.
    pub(crate) is_cut_short: bool,
}

impl Folds {
    pub(crate) fn is_folded(&self, vertex: u32) -> bool {
        self.folded.contains(vertex)
    }

    pub(super) fn none(graph: &Graph, two_way: &VertexSet, budget: &Budget) -> Result<Self> {
        let folded = VertexSet::new(graph.vertex_count(), budget)?;
        Self::finish(graph, two_way, Rule::Closed, budget.list(), folded, true)
    }

    /// Folds leaves onto their neighbours until none is left. These are closed folds, found without
    /// a look at any list: the XOR of the neighbours that a leaf has left is that neighbour.
    pub(super) fn leaves(graph: &Graph, two_way: &VertexSet, budget: &Budget) -> Result<Self> {
        // For each two-way vertex: how many neighbours it has left, and their XOR.
        let mut left = budget.zeroed::<[u32; 2]>(graph.vertex_count())?;
        let mut steps = budget.list::<[u32; 2]>();
        for vertex in two_way.iter() {
            let others = graph.forward.of(vertex).iter().filter(|&&to| to != vertex);
            let own = others.fold([0; 2], |[count, xor], &to| [count + 1, xor ^ to]);
            left[vertex as usize] = own;
            if own[0] == 1 {
                steps.push([vertex, own[1]])?;
            }
        }
        let mut folded = VertexSet::new(graph.vertex_count(), budget)?;
        let (mut next, mut made) = (0, 0);
        while let Some(&[leaf, onto]) = steps.get(next) {
            budget.tick(next)?;
            next += 1;
            if let Some(&[_, later]) = steps.get(next + LEAVES_AHEAD) {
                prefetch(&left, later as usize);
            }
            // Both ends of the last edge of a tree are waiting, and the second one stays.
            if folded.contains(onto) {
                continue;
            }
            folded.insert(leaf);
            (steps[made], made) = ([leaf, onto], made + 1);
            if two_way.contains(onto) {
                let [count, xor] = &mut left[onto as usize];
                (*count, *xor) = (*count - 1, *xor ^ leaf);
                if *count == 1 {
                    steps.push([onto, *xor])?;
                }
            }
        }
        steps.truncate(made);
        drop(left);
        Self::finish(graph, two_way, Rule::Closed, steps, folded, false)
    }

    /// Makes all folds that `rule` allows, after those of `first`.
    pub(super) fn new(
        graph: &Graph,
        two_way: &VertexSet,
        rule: Rule,
        first: Option<&Self>,
        limits: &Limits,
        budget: &Budget,
    ) -> Result<Self> {
        debug_assert!(first.is_none_or(|first| first.rule == Rule::Closed && rule != Rule::Open));
        let (steps, folded) = match first {
            Some(first) => (first.steps.try_clone()?, first.folded.try_clone()?),
            None => (budget.list(), VertexSet::new(graph.vertex_count(), budget)?),
        };
        let mut folding = Folding { graph, two_way, rule, limits, steps, folded };
        let is_cut_short = !folding.run()?;
        Self::finish(graph, two_way, rule, folding.steps, folding.folded, is_cut_short)
    }

    fn finish(
        graph: &Graph,
        two_way: &VertexSet,
        rule: Rule,
        steps: List<[u32; 2]>,
        folded: VertexSet,
        is_cut_short: bool,
    ) -> Result<Self> {
        let (vertices, budget) = (graph.vertex_count(), steps.budget());
        let mut images = budget.zeroed::<u32>(vertices)?;
        let mut targets = VertexSet::new(vertices, budget)?;
        for &[vertex, onto] in steps.iter().rev() {
            let image = images[onto as usize] ^ onto;
            images[vertex as usize] = image ^ vertex;
            targets.insert(image);
        }
        let near =
            |vertex| graph.forward.of(vertex).iter().copied().filter(|&to| !folded.contains(to));
        let only_neighbour = |vertex| {
            let mut near = near(vertex);
            near.next().filter(|&to| to != vertex && two_way.contains(to) && near.next().is_none())
        };
        let remnants = VertexSet::from_fn(vertices, budget, |vertex| {
            two_way.contains(vertex)
                && !folded.contains(vertex)
                && match rule {
                    Rule::Open => only_neighbour(vertex).and_then(only_neighbour) == Some(vertex),
                    Rule::Closed | Rule::Cornered => near(vertex).all(|to| to == vertex),
                }
        })?;
        Ok(Self { rule, steps, folded, images, targets, remnants, is_cut_short })
    }

    #[inline(always)]
    pub(crate) fn image(&self, vertex: u32) -> u32 {
        self.images[vertex as usize] ^ vertex
    }

    /// Whether a vertex is in the core, and the image of no other.
    pub(super) fn is_untouched(&self, vertex: u32) -> bool {
        !self.folded.contains(vertex) && !self.targets.contains(vertex)
    }

    /// Whether the component of `vertex` has folded to one vertex, or to one edge by open folds.
    pub(super) fn collapses(&self, vertex: u32) -> bool {
        self.remnants.contains(self.image(vertex))
    }

    /// Whether Alice wins because both are in one component, and that has collapsed.
    pub(super) fn is_lost(&self, graph: &Graph, position: Position) -> bool {
        debug_assert_ne!(self.rule, Rule::Cornered);
        let image = self.image(position.bob.0);
        // Any move takes Alice's image to the other end of an edge that is left.
        let alice = match (self.rule, position.turn) {
            (Rule::Open, Player::Alice) => graph.forward.of(position.alice.0).first().copied(),
            _ => Some(position.alice.0),
        };
        self.remnants.contains(image) && alice.is_some_and(|alice| self.image(alice) == image)
    }

    /// Each remnant, with the number of vertices whose image it is.
    pub(super) fn remnant_sizes(&self) -> Result<List<[u32; 2]>> {
        let budget = self.steps.budget();
        let mut sizes = budget.zeroed::<u32>(self.images.len())?;
        self.steps.iter().for_each(|&[vertex, _]| sizes[self.image(vertex) as usize] += 1);
        budget.collect(self.remnants.iter().map(|vertex| [vertex, sizes[vertex as usize] + 1]))
    }
}
