//! What a test set holds after its corner cases, and how each group is fitted to the bounds.

use super::crossed::Density::{Full, Middling, Packed, Sparse};
use super::crossed::Kind::{Counter, Escape, Long, Race};
use super::traps::{self, LONGEST_CLOCK, clique_size};
use super::{MANY, TestSet};
use crate::check::Suite;
use crate::error::Result;
use crate::generate::{Family, Recipe, Rng, TestCase, random_start};
use crate::{Game, Player, Rules};

type Fill = fn(&mut TestSet) -> Result<()>;

/// Each group's name and purpose, and how to make its cases. One that does not fit is left out.
pub(super) const GROUPS: &[(&str, &str, Fill)] = &[
    ("tiny", "as many cases as are legal, on up to 5 vertices", |set| {
        set.varied(5, set.bounds.max_cases)
    }),
    ("small", "every family on up to 12 vertices", |set| set.varied(12, set.many())),
    ("medium", "every family on up to 60 vertices", |set| set.varied(60, set.many())),
    ("leftovers", "edges, marks or counters of one case flip the next", TestSet::leftovers),
    ("one-move", "one of Bob's many moves wins, or none does", |set| {
        let most = u64::from(set.bounds.max_vertices.saturating_sub(3));
        set.degrees(&[most.min(set.case_edges().saturating_sub(1) / 3) as u32])
    }),
    ("degree-256", "degrees at which an 8-bit counter wraps early or never arrives", |set| {
        set.degrees(&[128, 255, 256, 257, 300])
    }),
    ("degree-65536", "degrees at which a 16-bit counter wraps early or never arrives", |set| {
        set.degrees(&[32_768, 65_535, 65_536, 65_537, 70_000])
    }),
    ("deep", "races decided by one ply, and walks that overflow a recursion", TestSet::deep),
    ("undirected", "trees, paths, boards and cop-win graphs", |set| {
        use Family::*;
        set.families(&[(Tree, 2), (Path, 2), (King, 8), (CopWin, 8), (Grid, 4), (Grid, 4)])
    }),
    ("directed", "acyclic graphs, hubs with sinks, and cycles", |set| {
        use Family::*;
        set.families(&[(Dag, 8), (Dag, 8), (Rmat, 8), (Rmat, 8), (Cycle, 1), (Cycle, 1)])
    }),
    ("many-sparse", "many full-size random graphs with one to three moves", TestSet::many_sparse),
    ("many-dense", "many full-size random graphs with many moves", TestSet::many_dense),
    ("longest", "games of about n²/2 plies, against a depth limit or a recursion", |set| {
        let clock = set.clock(set.bounds.max_vertices)?;
        set.longest(clock)
    }),
    ("long-and-dense", "a long game beside a dense part, against a fixpoint loop", |set| {
        let clock = set.clock((set.bounds.max_vertices / 2).min(LONGEST_CLOCK / 4))?;
        let edges = set.edges_of_many().saturating_sub(clock.edge_count() as u64 + 1);
        let dense = clique_size(edges).min(set.bounds.max_vertices - clock.vertices);
        if dense < 3 {
            return Ok(());
        }
        set.longest(traps::joined(clock, &traps::one_escape(dense, Player::Bob)))
    }),
    (
        "one-escape",
        "nearly complete graphs, with one good move in every round",
        TestSet::one_escape,
    ),
    ("largest", "the most cases, vertices and edges, with every position lost", TestSet::largest),
    // Numbers and random streams go by the place, so a new group comes last.
    (
        "slowest-matrix",
        "as large, with every position lost and no pattern for a scan of a matrix",
        |set| {
            let (vertices, edges) = (u64::from(set.bounds.max_vertices), set.case_edges());
            set.slowest(4 * edges <= vertices * vertices, traps::funnel)
        },
    ),
    ("slowest-queue", "as large, with every position lost in a long game", |set| {
        set.slowest(true, |vertices, edges, _| traps::band(vertices, edges))
    }),
    ("long-sparse", "a long game, in a sparse graph", |set| set.crossed(Long, Sparse)),
    ("long-middling", "a long game, at a middling density", |set| set.crossed(Long, Middling)),
    ("long-full", "a long game, among the most vertices and edges", |set| set.crossed(Long, Full)),
    ("long-packed", "a long game, among many edges on few vertices", |set| {
        set.crossed(Long, Packed)
    }),
    ("counter-sparse", "many moves for a narrow counter, in a sparse graph", |set| {
        set.crossed(Counter, Sparse)
    }),
    ("counter-middling", "many moves for a narrow counter, at a middling density", |set| {
        set.crossed(Counter, Middling)
    }),
    ("counter-full", "many moves for a narrow counter, among the most vertices and edges", |set| {
        set.crossed(Counter, Full)
    }),
    (
        "counter-packed",
        "many moves for a narrow counter, among many edges on few vertices",
        |set| set.crossed(Counter, Packed),
    ),
    ("escape-sparse", "one good move or none, in a sparse graph", |set| {
        set.crossed(Escape, Sparse)
    }),
    ("escape-middling", "one good move or none, at a middling density", |set| {
        set.crossed(Escape, Middling)
    }),
    ("escape-full", "one good move or none, among the most vertices and edges", |set| {
        set.crossed(Escape, Full)
    }),
    ("escape-packed", "one good move or none, among many edges on few vertices", |set| {
        set.crossed(Escape, Packed)
    }),
    ("race-sparse", "a race by one ply, in a sparse graph", |set| set.crossed(Race, Sparse)),
    ("race-middling", "a race by one ply, at a middling density", |set| {
        set.crossed(Race, Middling)
    }),
    ("race-full", "a race by one ply, among the most vertices and edges", |set| {
        set.crossed(Race, Full)
    }),
    ("race-packed", "a race by one ply, among many edges on few vertices", |set| {
        set.crossed(Race, Packed)
    }),
    ("long-alone", "the longest game on a round number of vertices", TestSet::long_alone),
    ("more-small", "every family on up to 12 vertices, where an input has few cases", |set| {
        // The groups `tiny`, `small` and `medium` have only one input each.
        set.varied(12, MANY.saturating_sub(3 * set.many()))
    }),
];

/// Fewer cases go into an input rather than have fewer moves than this on average.
const MANY_MOVES: u64 = 10;

/// Numbers of vertices up to which a solution may use a method of its own, the most useful first.
const ROUND_SIZES: [u32; 12] = [16, 50, 1000, 32, 64, 20, 100, 128, 200, 256, 500, 512];

/// The group `long-alone` has this many of those, even if each case then needs its own input.
const LEAST_ROUND_SIZES: u32 = 3;

/// Random cases or starts that are tried for a wanted winner.
const TRIES: usize = 64;

impl TestSet {
    fn many(&self) -> u32 {
        self.bounds.max_cases.min(MANY)
    }

    /// The edges that each of `many` cases may have in one input.
    fn edges_of_many(&self) -> u64 {
        self.case_edges().min(self.input_edges() / u64::from(self.many()))
    }

    /// The most vertices that fit if each has this many edges.
    fn vertices_of_degree(&self, degree: u64) -> u32 {
        let most = u64::from(self.bounds.max_vertices);
        (self.case_edges() / degree.min(most - 1)).clamp(2, most) as u32
    }

    fn draw(&mut self, recipe: &Recipe) -> Result<TestCase> {
        TestCase::draw(recipe, &mut self.rng, &self.options.job().budget)
    }

    /// The case with a start that `winner` wins, if a few random tries find one.
    fn won_by(&mut self, winner: Player, mut case: TestCase) -> Result<TestCase> {
        let graph = case.graph()?;
        let game = Game::new(&graph, &Rules::new(), &self.options)?;
        for _ in 0..TRIES {
            if game.outcome(&case.start)?.winner == winner {
                break;
            }
            case.start = random_start(case.vertices, &mut self.rng);
        }
        Ok(case)
    }

    /// Cases as a stress test draws them. They lean to the player who is behind, and have both.
    fn varied(&mut self, most_vertices: u32, count: u32) -> Result<()> {
        let most = most_vertices.min(self.bounds.max_vertices);
        let mut suite = Suite::new(self.rng.next(), most, &self.options);
        for _ in 0..count {
            let wanted = if self.rng.chance(0.75) { self.behind() } else { self.behind().other() };
            for tries_left in (0..TRIES).rev() {
                let mut case = suite.case(most - self.rng.below(most / 2))?;
                case.limit_edges(self.case_edges());
                if self.fits(&case) && (tries_left == 0 || self.winner(&case)? == wanted) {
                    self.add(case)?;
                    break;
                }
            }
        }
        Ok(())
    }

    /// Neighbouring cases share their labels and starts, and have opposite winners.
    fn leftovers(&mut self) -> Result<()> {
        if self.bounds.max_cases < 2 {
            return Ok(());
        }
        let full = self.bounds.max_vertices.min(clique_size(self.edges_of_many()) - 1).max(2);
        let pairs = u64::from(full) * u64::from(full - 1);
        let complete = traps::all_lost(full, pairs, &mut self.rng, &self.options.job().budget)?;
        for degree in [full.saturating_sub(3).max(1), 1] {
            let [yes, no] = [Player::Bob, Player::Alice].map(|side| traps::dead_ends(degree, side));
            for case in [&yes, &no, &yes, &complete, &yes, &no] {
                self.add_as_it_is(case.clone())?;
            }
        }
        Ok(())
    }

    fn degrees(&mut self, degrees: &[u32]) -> Result<()> {
        let most = self.bounds.max_vertices.saturating_sub(3);
        for &degree in degrees.iter().filter(|degree| (2..=most).contains(degree)) {
            self.add_pair(|winner| traps::dead_ends(degree, winner))?;
            self.add_pair(|winner| traps::guarded(degree, winner))?;
        }
        Ok(())
    }

    fn add_pair(&mut self, trap: impl Fn(Player) -> TestCase) -> Result<()> {
        [Player::Bob, Player::Alice].into_iter().try_for_each(|winner| self.add(trap(winner)))
    }

    fn deep(&mut self) -> Result<()> {
        let [one_way, two_way] = [1, 2].map(|degree| self.vertices_of_degree(degree).max(5));
        self.add_pair(|winner| traps::race(one_way, winner))?;
        self.add_pair(|winner| traps::long_walk(two_way, winner))
    }

    /// One case of each family, which comes with the most edges that it has for a vertex.
    fn families(&mut self, families: &[(Family, u64)]) -> Result<()> {
        for &(family, degree) in families {
            let vertices = self.vertices_of_degree(degree);
            let (case, winner) = (self.draw(&Recipe::new(family, vertices))?, self.behind());
            let case = self.won_by(winner, case)?;
            self.add(case)?;
        }
        Ok(())
    }

    fn random(&mut self, edges: u64) -> Result<TestCase> {
        let mut recipe = Recipe::new(Family::Random, self.bounds.max_vertices);
        recipe.edges = Some(edges.clamp(1, self.case_edges()));
        self.draw(&recipe)
    }

    fn many_sparse(&mut self) -> Result<()> {
        let vertices = u64::from(self.bounds.max_vertices);
        for _ in 0..self.cases_of(3 * vertices).min(MANY) {
            let edges = vertices + self.rng.below_u64(2 * vertices + 1);
            let (case, winner) = (self.random(edges)?, self.behind());
            let case = self.won_by(winner, case)?;
            self.add(case)?;
        }
        Ok(())
    }

    /// Bob nearly always wins on these, so for her wins Alice is given his moves in place of hers.
    fn many_dense(&mut self) -> Result<()> {
        let vertices = u64::from(self.bounds.max_vertices);
        let edges =
            self.edges_of_many().max(MANY_MOVES * vertices).min(vertices * (vertices - 1) / 2);
        for _ in 0..self.cases_of(edges.min(self.case_edges())).min(MANY) {
            let mut case = self.random(edges)?;
            if self.behind() == Player::Alice {
                traps::corner_bob(&mut case);
            }
            self.add(case)?;
        }
        Ok(())
    }

    fn clock(&mut self, vertices: u32) -> Result<TestCase> {
        let fitting = self.case_edges().saturating_sub(1).min(LONGEST_CLOCK.into()) as u32;
        self.draw(&Recipe::new(Family::Clock, vertices.min(fitting).max(2)))
    }

    /// Copies of a case, with its longest loss or with a start that Bob wins.
    fn longest(&mut self, case: TestCase) -> Result<()> {
        let deepest = Game::new(&case.graph()?, &Rules::new(), &self.options)?.deepest_start()?;
        let no = TestCase { start: deepest.unwrap_or(case.start), ..case.clone() };
        let yes = self.won_by(Player::Bob, case)?;
        self.add(no.clone())?;
        for _ in 1..self.many().min(self.cases_of(no.edge_count() as u64)) {
            let case = if self.behind() == Player::Bob { &yes } else { &no };
            self.add(case.clone())?;
        }
        Ok(())
    }

    fn long_alone(&mut self) -> Result<()> {
        let most = self.vertices_of_degree(1);
        let count = (self.many() / 2).max(LEAST_ROUND_SIZES);
        for vertices in ROUND_SIZES.into_iter().filter(|&size| size < most).take(count as usize) {
            self.add_pair(|winner| traps::clock(vertices, winner))?;
        }
        Ok(())
    }

    fn one_escape(&mut self) -> Result<()> {
        let vertices = clique_size(self.case_edges()).min(self.bounds.max_vertices).max(3);
        self.add(traps::one_escape(vertices, Player::Bob))?;
        for _ in 1..self.cases_of(u64::from(vertices) * u64::from(vertices - 2)).min(MANY) {
            let winner = self.behind();
            self.add(traps::one_escape(vertices, winner))?;
        }
        Ok(())
    }

    /// It is left out where all edges are legal, since no graph is slower than the complete one then.
    fn slowest(&mut self, fits: bool, graph: fn(u32, u64, &mut Rng) -> TestCase) -> Result<()> {
        let (vertices, edges) = (self.bounds.max_vertices, self.case_edges());
        let between = 2 * u64::from(vertices)..u64::from(vertices) * u64::from(vertices - 1);
        for _ in 0..if fits && between.contains(&edges) { self.cases_of(edges) } else { 0 } {
            let case = graph(vertices, edges, &mut self.rng);
            self.add(case)?;
        }
        Ok(())
    }

    fn largest(&mut self) -> Result<()> {
        let (budget, edges) = (self.options.job().budget, self.case_edges());
        for _ in 0..self.cases_of(edges) {
            let case = traps::all_lost(self.bounds.max_vertices, edges, &mut self.rng, &budget)?;
            self.add(case)?;
        }
        Ok(())
    }
}
