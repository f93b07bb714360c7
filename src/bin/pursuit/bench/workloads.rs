//! What is timed: families with their options and sizes, or the user's files.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use pursuit::format::{Format, ReadOptions, Reader};
use pursuit::generate::{Family, Generator, Recipe, Starts, TestCase};

use super::race::Case;
use crate::console::{self, printable};
use crate::input::{self, read_failure};
use crate::runner::input_file;
use crate::shared::{Failure, Memory, Result, count, one_of};
use crate::stress::save::write_input;

/// Sparse and acyclic games, one in which everything is lost, and the longest one.
const FAMILIES: [Family; 4] = [Family::Random, Family::Dag, Family::King, Family::Clock];
const SIZES: [u32; 7] = [100, 200, 400, 800, 1600, 3200, 6400];

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Graphs")]
pub(super) struct WorkloadArgs {
    /// A family of the generator; may be repeated [default: random, dag, king, clock]
    #[arg(long = "family", value_name = "F", value_delimiter = ',', value_parser = one_of(families(), Family::name))]
    families: Vec<Family>,

    /// The numbers of vertices [default: 100 to 6400, doubling]
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', value_parser = count::<u32>(0..=u32::MAX.into()))]
    sizes: Vec<u32>,

    /// Mean edges out of a vertex, for random, dag and rmat; with one size, time is drawn against the edges
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', requires = "families")]
    degree: Vec<f64>,

    /// The exact number of edges, for random and dag
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', requires = "families", value_parser = count::<u64>(0..=u64::MAX))]
    edges: Vec<u64>,

    /// For dense and copwin
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', requires = "families")]
    probability: Vec<f64>,

    /// For dag and tree
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', requires = "families")]
    span: Vec<u32>,

    /// For king and grid
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', requires = "families")]
    width: Vec<u32>,

    /// For cycle, and for the files: give each edge both directions
    #[arg(long)]
    undirected: bool,

    /// The cases in each input
    #[arg(long, value_name = "T", default_value_t = 1, value_parser = count::<u32>(1..=1_000_000))]
    cases: u32,

    /// How the starts are chosen, as for pursuit-gen
    #[arg(long, default_value = "random", value_parser = one_of(Starts::ALL, Starts::name))]
    starts: Starts,

    /// The seed of the graphs
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub(super) seed: u64,

    /// Put a loop on every vertex, so that a player may stay
    #[arg(long)]
    pub(super) allow_pass: bool,

    /// Your own graphs, in place of the families; may be repeated
    #[arg(long = "file", value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["families", "sizes", "cases", "starts", "seed"])]
    pub(super) files: Vec<PathBuf>,
}

/// All but `mixed`, which has no one size.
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

pub(super) struct Source {
    /// The family or the file, and the family's options that were given.
    pub(super) name: String,
    pub(super) options: String,
    origin: Origin,
}

enum Origin {
    Generated { recipe: Recipe, seed: u64, cases: u32 },
    File(PathBuf, ReadOptions),
}

/// An input in memory.
pub(super) struct Workload {
    pub(super) cases: Vec<Case>,
    /// In the contest's format, if programs are to read it.
    pub(super) text: Option<File>,
}

impl WorkloadArgs {
    pub(super) fn has_own_sizes(&self) -> bool {
        !self.sizes.is_empty() || !self.files.is_empty()
    }

    /// It fails now for a graph that cannot be made, or a file that cannot be opened.
    pub(super) fn plan(&self) -> Result<Vec<Series>> {
        if !self.files.is_empty() {
            let inputs = self.files.iter().map(|path| self.file(path)).collect::<Result<_>>()?;
            return Ok(vec![Series { name: "your files".to_owned(), is_by_edges: false, inputs }]);
        }
        let mut sizes = if self.sizes.is_empty() { SIZES.to_vec() } else { self.sizes.clone() };
        sizes.sort_unstable();
        sizes.dedup();
        let families = if self.families.is_empty() { &FAMILIES[..] } else { &self.families };
        let mut plan = Vec::new();
        for (_, &family) in
            families.iter().enumerate().filter(|(place, own)| !families[..*place].contains(own))
        {
            let settings = self.settings(family);
            if let ([vertices], [_, _, ..]) = (&sizes[..], &settings[..]) {
                let inputs = settings
                    .iter()
                    .map(|setting| self.generated(setting, *vertices))
                    .collect::<Result<_>>()?;
                let name = format!(
                    "{family}, {}",
                    console::counted((*vertices).into(), "vertex", "vertices")
                );
                plan.push(Series { name, is_by_edges: true, inputs });
                continue;
            }
            for setting in &settings {
                let inputs: Vec<_> = sizes
                    .iter()
                    .map(|&vertices| self.generated(setting, vertices))
                    .collect::<Result<_>>()?;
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
            (self.undirected, self.allow_pass, self.starts);
        let settings = vec![(if self.undirected { "undirected" } else { "" }.to_owned(), recipe)];
        let settings = vary(settings, ("degree", &self.degree), |recipe| &mut recipe.degree);
        let settings = vary(settings, ("edges", &self.edges), |recipe| &mut recipe.edges);
        let settings =
            vary(settings, ("probability", &self.probability), |recipe| &mut recipe.probability);
        let settings = vary(settings, ("span", &self.span), |recipe| &mut recipe.span);
        vary(settings, ("width", &self.width), |recipe| &mut recipe.width)
    }

    fn generated(&self, (words, recipe): &(String, Recipe), vertices: u32) -> Result<Source> {
        let (mut recipe, family) = (recipe.clone(), recipe.family);
        recipe.vertices = vertices;
        Generator::new(recipe.clone(), self.seed, 1).map_err(|why| {
            Failure::Input(why.to_string()).at(format_args!("{family}, size {vertices}"))
        })?;
        let origin = Origin::Generated { recipe, seed: self.seed, cases: self.cases };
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
    /// Whether its inputs get harder in turn, so that whoever fails on one need not try the next.
    pub(super) fn is_generated(&self) -> bool {
        matches!(self.inputs[0].origin, Origin::Generated { .. })
    }
}

impl Source {
    pub(super) fn label(&self) -> String {
        printable(format!("{} {}", self.name, self.options).trim_end())
    }

    pub(super) fn load(&self, with_text: bool, memory: &Memory) -> Result<Workload> {
        console::set_task(format_args!("preparing {}", self.label()));
        match &self.origin {
            Origin::Generated { recipe, seed, cases } => {
                let generator = Generator::new(recipe.clone(), *seed, (*cases).into())
                    .expect("the plan has tried it");
                let cases =
                    generator.options(memory.options()).collect::<std::result::Result<Vec<_>, _>>();
                cases
                    .map_err(Failure::from)
                    .and_then(|cases| Workload::of(&cases, with_text))
                    .map_err(|failure| failure.at(self.label()))
            }
            Origin::File(path, options) => {
                read(path, options.clone().shared_limit(&memory.limit), with_text)
            }
        }
    }
}

impl Workload {
    pub(super) fn of(cases: &[TestCase], with_text: bool) -> Result<Self> {
        let text = with_text.then(|| input_file(|out| write_input(cases, out))).transpose()?;
        let cases =
            cases.iter().map(|case| Ok(Case { graph: case.graph()?, starts: vec![case.start()] }));
        Ok(Self { cases: cases.collect::<Result<_>>()?, text })
    }
}

/// Programs get the graphs as contest input. A contest file keeps the order of its edges, on which their time depends.
fn read(path: &Path, options: ReadOptions, with_text: bool) -> Result<Workload> {
    let (name, file) = input::open(Some(path), "a graph")?;
    let reader = Reader::new(file, options).map_err(|error| read_failure(&name, error))?;
    let keeps_order = matches!(reader.format(), Format::Contest | Format::Case);
    let (mut cases, mut body) = (Vec::new(), Vec::new());
    for case in reader {
        let case = case.map_err(|error| read_failure(&name, error))?;
        let listed: Vec<_> =
            case.edges().take(if with_text && keeps_order { usize::MAX } else { 0 }).collect();
        let instance = case.build().map_err(|error| Failure::from(error).at(&name))?;
        if with_text {
            let why = "a program needs a start, and this file has none";
            let start = instance.start.ok_or_else(|| Failure::Input(why.to_owned()).at(&name))?;
            // Repeats are dropped, and flags may have added edges.
            let edges = if listed.len() == instance.graph.edge_count() {
                listed
            } else {
                instance.graph.edges().collect()
            };
            writeln!(body, "{} {}", instance.graph.vertex_count(), edges.len())?;
            for (from, to) in edges.into_iter().chain([(start.bob, start.alice)]) {
                writeln!(body, "{} {}", from.0 + 1, to.0 + 1)?;
            }
        }
        cases.push(Case { graph: instance.graph, starts: Vec::from_iter(instance.start) });
    }
    let write =
        |out: &mut dyn Write| writeln!(out, "{}", cases.len()).and_then(|()| out.write_all(&body));
    Ok(Workload { text: with_text.then(|| input_file(write)).transpose()?, cases })
}
