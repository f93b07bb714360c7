//! The orbits of a graph's automorphisms on tuples of vertices.
//!
//! Each orbit has one tuple as its *representative*. Its first vertex represents an orbit of the whole
//! group. Its second represents an orbit of the automorphisms that fix the first, which are that
//! vertex's *stabilizer*, and so on. So the orbits on longer tuples are found from those on shorter
//! ones, and only when they are asked for.

mod automorphisms;
mod orbits;

use std::time::{Duration, Instant};

use automorphisms::{Finder, Group};
use orbits::Orbits;
pub(crate) use orbits::inverse;

use crate::Graph;
use crate::error::Result;
use crate::memory::{Budget, List};

pub(crate) struct Symmetry<'a> {
    graph: &'a Graph,
    budget: &'a Budget,
    /// The orbits on tuples of one vertex, of two, and so on, as far as they have been found.
    lengths: Vec<Tuples>,
    /// Whether a search for automorphisms has been given up. No other is tried then.
    has_given_up: bool,
}

/// The orbits on the tuples of one length.
struct Tuples {
    /// For each orbit on the tuples that lack the last vertex: the orbits of its representative's
    /// stabilizer on that vertex, and the number that the first of those has here.
    extensions: List<(Orbits, usize)>,
    /// The representatives, end to end.
    representatives: List<u32>,
    /// For each orbit, how many automorphisms fix its representative.
    stabilizer_orders: List<f64>,
}

impl<'a> Symmetry<'a> {
    /// It knows only the one orbit of the empty tuple, and has done no work.
    pub(crate) fn new(graph: &'a Graph, budget: &'a Budget) -> Self {
        Self { graph, budget, lengths: Vec::new(), has_given_up: false }
    }

    /// The length of the longest tuples whose orbits are known.
    pub(crate) fn longest(&self) -> usize {
        self.lengths.len()
    }

    /// For each orbit on tuples of `length`, how many automorphisms fix its representative. For the
    /// empty tuple that is not known, and given as infinite.
    pub(crate) fn stabilizer_orders(&self, length: usize) -> &[f64] {
        match length {
            0 => &[f64::INFINITY],
            _ => &self.lengths[length - 1].stabilizer_orders,
        }
    }

    /// How many orbits there are on tuples of `length`.
    pub(crate) fn orbits(&self, length: usize) -> usize {
        self.stabilizer_orders(length).len()
    }

    pub(crate) fn representative(&self, length: usize, orbit: usize) -> &[u32] {
        match length {
            0 => &[],
            _ => &self.lengths[length - 1].representatives[orbit * length..][..length],
        }
    }

    /// Applies to all `vertices` one automorphism, which takes the first `length` of them to the
    /// representative of their orbit. Returns the number of that orbit.
    pub(crate) fn normalize(&self, vertices: &mut [u32], length: usize) -> usize {
        let mut orbit = 0;
        for (place, tuples) in self.lengths[..length].iter().enumerate() {
            let (orbits, first) = &tuples.extensions[orbit];
            orbit = first + orbits.normalize(vertices, place);
        }
        debug_assert_eq!(&vertices[..length], self.representative(length, orbit));
        orbit
    }

    /// Finds the orbits on tuples of one vertex more, and returns whether it has. It gives up if the
    /// searches for automorphisms take longer than `patience` together.
    pub(crate) fn lengthen(&mut self, patience: Duration) -> Result<bool> {
        if !self.has_given_up {
            match self.longer_tuples(Instant::now() + patience)? {
                Some(tuples) => self.lengths.push(tuples),
                None => self.give_up(),
            }
        }
        Ok(!self.has_given_up)
    }

    /// Looks for no more automorphisms.
    pub(crate) fn give_up(&mut self) {
        self.has_given_up = true;
    }

    fn longer_tuples(&self, give_up: Instant) -> Result<Option<Tuples>> {
        let (budget, length) = (self.budget, self.longest());
        let finder = Finder::new(self.graph, budget)?;
        let mut longer = Tuples {
            extensions: budget.list(),
            representatives: budget.list(),
            stabilizer_orders: budget.list(),
        };
        for (orbit, &order) in self.stabilizer_orders(length).iter().enumerate() {
            budget.check_time()?;
            let shorter = self.representative(length, orbit);
            let group = match order < 2.0 {
                true => Some(Group::trivial(budget)),
                false => finder.stabilizer(shorter, give_up)?,
            };
            let Some(group) = group else { return Ok(None) };
            let (order, first) = (group.order, longer.stabilizer_orders.len());
            let orbits = Orbits::new(group, self.graph.vertex_count(), budget)?;
            for &(last, size) in orbits.representatives.iter() {
                longer.representatives.extend_from_slice(shorter)?;
                longer.representatives.push(last)?;
                longer.stabilizer_orders.push(order / size as f64)?;
            }
            longer.extensions.push((orbits, first))?;
        }
        Ok(Some(longer))
    }
}

#[cfg(test)]
mod tests;
