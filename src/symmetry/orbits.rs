//! The orbits of one group on the vertices, with a way from each vertex to its orbit's representative.

use super::automorphisms::Group;
use crate::error::Result;
use crate::memory::{Budget, List};

/// The ways form a Schreier tree for each orbit, so they take one entry for each vertex.
pub(super) struct Orbits {
    generators: List<List<u32>>,
    /// For each vertex, the number of its orbit.
    orbit: List<u32>,
    /// For each vertex but the representatives, the generator that takes it a step nearer to its own.
    step: List<u32>,
    /// For each orbit, its representative, which is its lowest vertex, and its size.
    pub(super) representatives: List<(u32, usize)>,
}

const UNSEEN: u32 = u32::MAX;

impl Orbits {
    pub(super) fn new(group: Group, vertices: usize, budget: &Budget) -> Result<Self> {
        let mut inverses = budget.with_capacity(group.generators.len())?;
        for images in group.generators.iter() {
            inverses.push(inverse(images, budget)?)?;
        }
        let mut orbit = budget.filled(vertices, UNSEEN)?;
        let mut step = budget.zeroed::<u32>(vertices)?;
        let (mut representatives, mut members) = (budget.list(), budget.list());
        for root in 0..vertices as u32 {
            if orbit[root as usize] != UNSEEN {
                continue;
            }
            let number = representatives.len() as u32;
            orbit[root as usize] = number;
            members.clear();
            members.push(root)?;
            let mut next = 0;
            while let Some(&vertex) = members.get(next) {
                budget.tick(root as usize + next)?;
                for (generator, preimages) in (0..).zip(inverses.iter()) {
                    let farther = preimages[vertex as usize];
                    if orbit[farther as usize] == UNSEEN {
                        orbit[farther as usize] = number;
                        step[farther as usize] = generator;
                        members.push(farther)?;
                    }
                }
                next += 1;
            }
            representatives.push((root, members.len()))?;
        }
        Ok(Self { generators: group.generators, orbit, step, representatives })
    }

    /// Applies to all `vertices` one automorphism, which takes the vertex at `place` to the
    /// representative of its orbit. Returns the number of that orbit.
    pub(super) fn normalize(&self, vertices: &mut [u32], place: usize) -> usize {
        let orbit = self.orbit[vertices[place] as usize] as usize;
        while vertices[place] != self.representatives[orbit].0 {
            let images = &self.generators[self.step[vertices[place] as usize] as usize];
            vertices.iter_mut().for_each(|vertex| *vertex = images[*vertex as usize]);
        }
        orbit
    }
}

/// The inverse of a permutation.
pub(crate) fn inverse(images: &[u32], budget: &Budget) -> Result<List<u32>> {
    let mut preimages = budget.zeroed::<u32>(images.len())?;
    for (vertex, &image) in (0..).zip(images) {
        preimages[image as usize] = vertex;
    }
    Ok(preimages)
}
