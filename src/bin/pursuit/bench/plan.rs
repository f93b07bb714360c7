//! The plan of what is timed: families with their options and sizes, or the user's files.

use std::path::{Path, PathBuf};

use pursuit::format::ReadOptions;
use pursuit::generate::{Family, Generator, Recipe, Starts};

use super::workload::Workload;
use crate::console::{self, printable};
use crate::input;
use crate::shared::{Failure, Memory, Result, count, one_of};

/// The default families: a sparse one, an acyclic one, one in which Bob loses everywhere, and the
/// one with the longest games.
const FAMILIES: [Family; 4] = [Family::Random, Family::Dag, Family::King, Family::Clock];

/// Unless the sizes are given, they are `--max-n` and its halves down to `SMALLEST_SIZE`. That
/// gives a contest solution, which holds 100 vertices, the four sizes that an exponent needs.
const DEFAULT_MAX_N: u32 = 6400;
const SMALLEST_SIZE: u32 = 10;

/// The cases in an input for a program, as in the contest. One small case would take less time than
/// starting the process.
const PROGRAM_CASES: u32 = 30;

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Graphs")]
pub(super) struct PlanArgs {
    /// A family of the generator; may be repeated [default: random, dag, king, clock]
    #[arg(long = "family", value_name = "F", value_delimiter = ',', value_parser = one_of(families(), Family::name))]
    families: Vec<Family>,

    /// The numbers of vertices [default: doubling from about 12 to --max-n]
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', value_parser = count::<u32>(0..=u32::MAX.into()))]
    sizes: Vec<u32>,

    /// The most vertices in a case, such as 100 for a contest solution [default: 6400]
    #[arg(long, value_name = "N", conflicts_with = "sizes", value_parser = count::<u32>(2..=u32::MAX.into()))]
    max_n: Option<u32>,

    /// Mean edges out of a vertex, for random, dag and rmat; with one size, time is drawn against the edges
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', requires = "families")]
    degree: Vec<f64>,

    /// The exact number of edges, for random and dag
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', requires = "families", value_parser = count::<u64>(0..=u64::MAX))]
    edges: Vec<u64>,

    /// The chance of each possible edge, for dense and copwin
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', requires = "families")]
    probability: Vec<f64>,

    /// How far an edge may reach, for dag and tree
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', requires = "families")]
    span: Vec<u32>,

    /// The columns of the board, for king and grid
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', requires = "families")]
    width: Vec<u32>,

    /// For cycle, and for the files: give each edge both directions
    #[arg(long)]
    undirected: bool,

    /// The cases in each input [default: 1, or 30 for a program without --sizes]
    #[arg(long, value_name = "T", value_parser = count::<u32>(1..=1_000_000))]
    cases: Option<u32>,

    /// Time one start, chosen as by pursuit-gen [default: four starts of each graph whose games are not short]
    #[arg(long, value_parser = one_of(Starts::ALL, Starts::name))]
    starts: Option<Starts>,

    /// The seed of the graphs
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub(super) seed: u64,

    /// Put a loop on every vertex, so that a player may stay
    #[arg(long)]
    pub(super) allow_pass: bool,

    /// Your own graphs, in place of the families; may be repeated
    #[arg(long = "file", value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["families", "sizes", "max_n", "cases", "starts", "seed"])]
    pub(super) files: Vec<PathBuf>,
}

/// All families but `mixed`, which has no one size.
fn families() -> &'static [Family] {
    Family::ALL.strip_suffix(&[Family::Mixed]).unwrap_or(Family::ALL)
}

/// Inputs that share the panels of a chart.
pub(super) struct Series {
    pub(super) name: String,
    /// Whether its inputs have one size, and differ in an option.
    pub(super) is_by_edges: bool,
    pub(super) inputs: Vec<Source>,
}

/// Where one input comes from.
pub(super) struct Source {
    /// The name of the family or the file.
    pub(super) name: String,
    /// The family's options that were given, in words.
    pub(super) options: String,
    origin: Origin,
}

enum Origin {
    Generated {
        recipe: Recipe,
        seed: u64,
        cases: u32,
        /// Whether several starts are drawn for each graph, in place of the generator's one.
        draws_starts: bool,
    },
    File(PathBuf, ReadOptions),
}

impl PlanArgs {
    pub(super) fn has_own_sizes(&self) -> bool {
        !self.sizes.is_empty() || !self.files.is_empty()
    }

    /// The most vertices that the user's programs are said to hold.
    pub(super) fn max_vertices(&self) -> u32 {
        self.max_n.unwrap_or(u32::MAX)
    }

    /// The sizes in ascending order.
    fn sizes(&self) -> Vec<u32> {
        let mut sizes = self.sizes.clone();
        if sizes.is_empty() {
            let half = |size: &u32| Some(size / 2).filter(|&half| half >= SMALLEST_SIZE);
            sizes.extend(std::iter::successors(self.max_n.or(Some(DEFAULT_MAX_N)), half));
        }
        sizes.sort_unstable();
        sizes.dedup();
        sizes
    }

    /// Lists all inputs. It fails now for a graph that cannot be made, or a file that cannot be opened.
    pub(super) fn plan(&self, has_programs: bool) -> Result<Vec<Series>> {
        if !self.files.is_empty() {
            let inputs = self.files.iter().map(|path| self.file(path)).collect::<Result<_>>()?;
            return Ok(vec![Series { name: "your files".to_owned(), is_by_edges: false, inputs }]);
        }
        let sizes = self.sizes();
        let is_like_the_contest = has_programs && self.sizes.is_empty();
        let cases = self.cases.unwrap_or(if is_like_the_contest { PROGRAM_CASES } else { 1 });
        let families = if self.families.is_empty() { &FAMILIES[..] } else { &self.families };
        let mut plan = Vec::new();
        for (_, &family) in
            families.iter().enumerate().filter(|(place, own)| !families[..*place].contains(own))
        {
            let settings = self.settings(family);
            if let ([vertices], [_, _, ..]) = (&sizes[..], &settings[..]) {
                let inputs = settings
                    .iter()
                    .map(|setting| self.generated(setting, *vertices, cases))
                    .collect::<Result<_>>()?;
                let name = format!(
                    "{family}, {}",
                    console::counted((*vertices).into(), "vertex", "vertices")
                );
                plan.push(Series { name, is_by_edges: true, inputs });
                continue;
            }
            for setting in &settings {
                let mut inputs: Vec<_> = sizes
                    .iter()
                    .map(|&vertices| self.generated(setting, vertices, cases))
                    .collect();
                // A default size may be too small for an option, such as many edges.
                while self.sizes.is_empty() && inputs.len() > 1 && inputs[0].is_err() {
                    drop(inputs.remove(0));
                }
                let inputs = inputs.into_iter().collect::<Result<Vec<_>>>()?;
                plan.push(Series { name: inputs[0].label(), is_by_edges: false, inputs });
            }
        }
        Ok(plan)
    }

    /// Each combination of the options that were given, in words and as a recipe.
    fn settings(&self, family: Family) -> Vec<(String, Recipe)> {
        fn vary<T: Copy + PartialOrd + std::fmt::Display>(
            settings: Vec<(String, Recipe)>,
            (name, values): (&str, &[T]),
            field: fn(&mut Recipe) -> &mut Option<T>,
        ) -> Vec<(String, Recipe)> {
            let mut values = values.to_vec();
            values
                .sort_by(|one, other| one.partial_cmp(other).unwrap_or(std::cmp::Ordering::Equal));
            values.dedup();
            let with = |(words, recipe): &(String, Recipe), value: T| {
                let mut recipe = recipe.clone();
                *field(&mut recipe) = Some(value);
                (format!("{words} {name} {value}"), recipe)
            };
            let varied: Vec<_> = settings
                .iter()
                .flat_map(|setting| values.iter().map(|&value| with(setting, value)))
                .collect();
            if varied.is_empty() { settings } else { varied }
        }
        let mut recipe = Recipe::new(family, 0);
        (recipe.undirected, recipe.allow_pass, recipe.starts) =
            (self.undirected, self.allow_pass, self.starts.unwrap_or_default());
        let settings = vec![(if self.undirected { "undirected" } else { "" }.to_owned(), recipe)];
        let settings = vary(settings, ("degree", &self.degree), |recipe| &mut recipe.degree);
        let settings = vary(settings, ("edges", &self.edges), |recipe| &mut recipe.edges);
        let settings =
            vary(settings, ("probability", &self.probability), |recipe| &mut recipe.probability);
        let settings = vary(settings, ("span", &self.span), |recipe| &mut recipe.span);
        vary(settings, ("width", &self.width), |recipe| &mut recipe.width)
    }

    fn generated(
        &self,
        (words, recipe): &(String, Recipe),
        vertices: u32,
        cases: u32,
    ) -> Result<Source> {
        let (mut recipe, family) = (recipe.clone(), recipe.family);
        recipe.vertices = vertices;
        Generator::new(recipe.clone(), self.seed, 1).map_err(|why| {
            Failure::Input(why.to_string()).at(format_args!("{family}, size {vertices}"))
        })?;
        let origin = Origin::Generated {
            recipe,
            seed: self.seed,
            cases,
            draws_starts: self.starts.is_none(),
        };
        Ok(Source { name: family.name().to_owned(), options: words.trim().to_owned(), origin })
    }

    fn file(&self, path: &Path) -> Result<Source> {
        // A pipe can be opened only once.
        if path.is_dir() || !path.exists() && !input::is_stdin(Some(path)) {
            input::open(Some(path), "a graph")?;
        }
        let options = ReadOptions::new().undirected(self.undirected).allow_pass(self.allow_pass);
        let name = path.to_string_lossy().into_owned();
        Ok(Source { name, options: String::new(), origin: Origin::File(path.to_owned(), options) })
    }
}

impl Series {
    /// Whether one of its inputs may hold several cases.
    pub(super) fn may_have_several_cases(&self) -> bool {
        !matches!(self.inputs[0].origin, Origin::Generated { cases: 1, .. })
    }

    /// Whether its inputs get harder in turn, so that whoever fails on one need not try the next.
    pub(super) fn is_generated(&self) -> bool {
        matches!(self.inputs[0].origin, Origin::Generated { .. })
    }
}

impl Source {
    pub(super) fn label(&self) -> String {
        printable(format!("{} {}", self.name, self.options).trim_end())
    }

    /// `with_text` says whether programs are to read the input too.
    pub(super) fn load(&self, with_text: bool, memory: &Memory) -> Result<Workload> {
        console::set_task(format_args!("preparing {}", self.label()));
        match &self.origin {
            Origin::Generated { recipe, seed, cases, draws_starts } => {
                let generate = || {
                    let generator = Generator::new(recipe.clone(), *seed, (*cases).into())
                        .expect("the plan has tried it");
                    let cases = generator
                        .options(memory.options())
                        .collect::<std::result::Result<_, _>>()?;
                    Workload::generated(cases, draws_starts.then_some(*seed), with_text, memory)
                };
                generate().map_err(|failure| failure.at(self.label()))
            }
            Origin::File(path, options) => {
                Workload::read(path, options.clone().shared_limit(&memory.limit), with_text)
            }
        }
    }
}
