//! One subcommand for each family, so that each shows its own options.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use pursuit::generate::{Family, Recipe, Starts};

use crate::shared::{Resources, count, one_of};

#[derive(Subcommand, Debug)]
pub enum Command {
    #[command(flatten)]
    Family(FamilyArgs),
    /// A whole set of tests with their answers, from corner cases to the largest legal input
    #[command(after_help = crate::suite::EXAMPLES)]
    Suite(crate::suite::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Options of every family")]
pub struct Common {
    /// The number of vertices
    #[arg(short = 'n', long, value_name = "N", value_parser = count::<u32>(0..=u32::MAX.into()))]
    vertices: u32,

    /// The seed [default: a fresh one, reported on standard error]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,

    /// The number of cases
    #[arg(long, value_name = "T", default_value_t = 1, value_parser = count::<u32>(1..=4_000_000_000))]
    pub cases: u32,

    /// random; yes or no for that verdict; balanced for as many of each; deepest for the longest
    /// game that Bob loses
    #[arg(long, default_value = "random", value_parser = one_of(Starts::ALL, Starts::name))]
    pub starts: Starts,

    /// Put a loop on every vertex, so that a player may stay; the contest does not allow this
    #[arg(long)]
    allow_pass: bool,

    /// Write to FILE, which appears whole or not at all [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    #[command(flatten)]
    pub resources: Resources,
}

#[derive(Args, Debug)]
pub struct Board {
    /// Columns; the last row may be short [default: the square root of N]
    #[arg(long, value_name = "W")]
    width: Option<u32>,

    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand, Debug)]
pub enum FamilyArgs {
    /// Directed edges drawn uniformly
    Random {
        /// Mean edges out of a vertex [default: 3]
        #[arg(long, value_name = "D", allow_negative_numbers = true)]
        degree: Option<f64>,
        /// The exact number of edges
        #[arg(short = 'm', long, value_name = "M", conflicts_with = "degree", value_parser = count::<u64>(0..=u64::MAX))]
        edges: Option<u64>,
        #[command(flatten)]
        common: Common,
    },
    /// A fixed share of all possible directed edges
    Dense {
        /// The share, from 0 to 1 [default: 0.5]
        #[arg(short, long, value_name = "P", allow_negative_numbers = true)]
        probability: Option<f64>,
        #[command(flatten)]
        common: Common,
    },
    /// Acyclic, with short edges and so with long walks
    Dag {
        /// Mean edges out of a vertex [default: 8]
        #[arg(long, value_name = "D", allow_negative_numbers = true)]
        degree: Option<f64>,
        /// The exact number of edges
        #[arg(short = 'm', long, value_name = "M", conflicts_with = "degree", value_parser = count::<u64>(0..=u64::MAX))]
        edges: Option<u64>,
        /// How many places ahead an edge may lead [default: 200]
        #[arg(long, value_name = "K")]
        span: Option<u32>,
        #[command(flatten)]
        common: Common,
    },
    /// Directed, with hubs and many sinks (the Graph500 weights)
    Rmat {
        /// Edges drawn for each vertex; loops and repeats are then dropped [default: 8]
        #[arg(long, value_name = "D", allow_negative_numbers = true)]
        degree: Option<f64>,
        #[command(flatten)]
        common: Common,
    },
    /// A board with a king's moves; with --allow-pass Alice always wins
    King(Board),
    /// A board with moves to the four sides
    Grid(Board),
    /// An undirected random tree
    Tree {
        /// Join each vertex to one of the K before it; a low K makes a deep tree [default: all]
        #[arg(long, value_name = "K")]
        span: Option<u32>,
        #[command(flatten)]
        common: Common,
    },
    /// An undirected path
    Path(Common),
    /// A directed cycle
    Cycle {
        /// Give each edge both directions
        #[arg(long)]
        undirected: bool,
        #[command(flatten)]
        common: Common,
    },
    /// Undirected, and one cop catches the robber on it; with --allow-pass Alice always wins
    Copwin {
        /// The chance that a new vertex joins each neighbour of its parent; above 0.5 the edges
        /// grow much faster than N [default: 0.25]
        #[arg(short, long, value_name = "P", allow_negative_numbers = true)]
        probability: Option<f64>,
        #[command(flatten)]
        common: Common,
    },
    /// Two coprime cycles joined by one edge; the longest game has about N²/2 moves
    Clock(Common),
    /// One edge between every two vertices, in a random direction
    Tournament(Common),
    /// Another family, options and size up to N in each case
    Mixed(Common),
}

impl FamilyArgs {
    pub fn into_recipe(self) -> (Recipe, Common) {
        let mut recipe = Recipe::new(Family::Random, 0);
        let common;
        (recipe.family, common) = match self {
            Self::Random { degree, edges, common } => {
                (recipe.degree, recipe.edges) = (degree, edges);
                (Family::Random, common)
            }
            Self::Dense { probability, common } => {
                recipe.probability = probability;
                (Family::Dense, common)
            }
            Self::Dag { degree, edges, span, common } => {
                (recipe.degree, recipe.edges, recipe.span) = (degree, edges, span);
                (Family::Dag, common)
            }
            Self::Rmat { degree, common } => {
                recipe.degree = degree;
                (Family::Rmat, common)
            }
            Self::King(Board { width, common }) => {
                recipe.width = width;
                (Family::King, common)
            }
            Self::Grid(Board { width, common }) => {
                recipe.width = width;
                (Family::Grid, common)
            }
            Self::Tree { span, common } => {
                recipe.span = span;
                (Family::Tree, common)
            }
            Self::Cycle { undirected, common } => {
                recipe.undirected = undirected;
                (Family::Cycle, common)
            }
            Self::Copwin { probability, common } => {
                recipe.probability = probability;
                (Family::CopWin, common)
            }
            Self::Path(common) => (Family::Path, common),
            Self::Clock(common) => (Family::Clock, common),
            Self::Tournament(common) => (Family::Tournament, common),
            Self::Mixed(common) => (Family::Mixed, common),
        };
        (recipe.vertices, recipe.allow_pass, recipe.starts) =
            (common.vertices, common.allow_pass, common.starts);
        (recipe, common)
    }
}
