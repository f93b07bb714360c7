//! Seeded test cases. A seed gives the same cases on every machine and in every release.
//!
//! ```
//! use pursuit::generate::{Family, Generator, Recipe, Starts};
//!
//! let mut recipe = Recipe::new(Family::Clock, 21);
//! recipe.starts = Starts::Deepest;
//! let case = Generator::new(recipe, 1, 1)?.next().unwrap()?;
//! let play = pursuit::Game::new(&case.graph()?, &Default::default(), &Default::default())?.line(&case.start())?;
//! assert_eq!(play.plies(), Some(199));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod case;
mod families;
mod recipe;
mod starts;

pub use case::TestCase;
pub(crate) use families::{MIXED, vary};
pub use recipe::{Family, Impossible, Recipe, Starts};
pub(crate) use starts::{has_no_start, random_start, start_won_by};

use crate::error::Result;
pub(crate) use crate::rng::Rng;
use crate::{Game, Options, Player, Rules};

/// Graphs are drawn for one case with a wanted verdict until they are this many, or have this many
/// vertices and edges in all. Some families never have that verdict.
const MOST_DRAWS: usize = 64;
const REDRAWN_SIZE: usize = 1 << 18;

/// An iterator over the cases of a recipe. It holds 8 bytes for each edge of one case, and solves
/// the case only if its starts need that. [The module](self) has an example.
#[derive(Debug)]
pub struct Generator {
    recipe: Recipe,
    options: Options,
    seed: u64,
    cases: u64,
    made: u64,
    /// The families that `Mixed` has yet to use before it repeats one.
    deck: Vec<Family>,
    /// For balanced starts: how many of the remaining cases Bob should win.
    owed_to_bob: u64,
}

impl Generator {
    /// Prepares `cases` cases.
    ///
    /// # Errors
    ///
    /// When the recipe cannot be met, or has an option that its family does not take.
    pub fn new(recipe: Recipe, seed: u64, cases: u64) -> Result<Self, Impossible> {
        recipe.check()?;
        let owed_to_bob = cases / 2 + (cases & Rng::new(seed).fork().next() & 1);
        Ok(Self {
            recipe,
            options: Options::new(),
            seed,
            cases,
            made: 0,
            deck: Vec::new(),
            owed_to_bob,
        })
    }

    /// Sets the threads and the memory limit. They do not change the cases.
    #[must_use]
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    fn make(&mut self) -> Result<TestCase> {
        let (mut rng, mut spent) = (Rng::stream(self.seed, self.made), 0);
        loop {
            let case = self.draw(&mut rng)?;
            spent += (case.vertex_count() + case.edge_count()).max(REDRAWN_SIZE / MOST_DRAWS);
            let needs_verdict = matches!(self.recipe.starts, Starts::Yes | Starts::No);
            if !(needs_verdict && case.is_fallback && spent < REDRAWN_SIZE) {
                return Ok(case);
            }
        }
    }

    fn draw(&mut self, rng: &mut Rng) -> Result<TestCase> {
        let recipe = self.next_recipe(rng);
        let (mut case, graph) = self.options.run(recipe.vertices as usize, 0, |job| {
            let case = TestCase::draw(&recipe, rng, &job.budget)?;
            let _edges = job.budget.charge(size_of_val(&*case.edges) as u64)?;
            let graph =
                (self.recipe.starts != Starts::Random).then(|| case.graph_within(&job.budget));
            Result::<_>::Ok((case, graph.transpose()?))
        })?;
        let Some(graph) = graph else { return Ok(case) };
        let (options, _edges) = self.options.beside(size_of_val(&*case.edges) as u64)?;
        let left = self.cases - self.made;
        let winner = match self.recipe.starts {
            Starts::Deepest => None,
            Starts::Yes => Some(Player::Bob),
            // Like dealing from a shuffled deck with as many of each verdict.
            Starts::Balanced if rng.below_u64(left) < self.owed_to_bob => Some(Player::Bob),
            _ => Some(Player::Alice),
        };
        let game = Game::new(&graph, &Rules::new(), &options)?;
        let start = match winner {
            Some(winner) => start_won_by(winner, &game, rng)?,
            None => game.deepest_start()?,
        };
        (case.start, case.is_fallback) = (start.unwrap_or(case.start), start.is_none());
        if self.recipe.starts == Starts::Balanced {
            // While the deck has both verdicts, the case only swaps its own with a later case.
            case.is_fallback &= !(1..left).contains(&self.owed_to_bob);
            let bob_wins = (winner == Some(Player::Bob)) == start.is_some();
            self.owed_to_bob = self.owed_to_bob.saturating_sub(bob_wins.into());
        }
        Ok(case)
    }

    fn next_recipe(&mut self, rng: &mut Rng) -> Recipe {
        if self.recipe.family != Family::Mixed {
            return self.recipe.clone();
        }
        if self.deck.is_empty() {
            self.deck = MIXED.to_vec();
            rng.shuffle(&mut self.deck);
        }
        let (family, vertices) =
            (self.deck.pop().unwrap_or(Family::Random), 2 + rng.below(self.recipe.vertices - 1));
        Recipe { allow_pass: self.recipe.allow_pass, ..vary(family, vertices, rng) }
    }
}

impl Iterator for Generator {
    type Item = Result<TestCase>;

    fn next(&mut self) -> Option<Self::Item> {
        (self.made < self.cases).then(|| {
            let case = self.make();
            self.made += 1;
            case
        })
    }
}
