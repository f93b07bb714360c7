//! Graphs from arrays, from files and from the generator.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pursuit::format::{
    Case, Cause, Columns, Encoding, Format, Moves, Names, ReadError, ReadOptions, Reader, Spelling,
};
use pursuit::generate::{Family, Generator, Recipe, Starts};
use pursuit::memory::{self, SharedLimit};
use pursuit::{Player, Vertex};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

use crate::call::{Limits, one_of, raised, raised_with};

/// About what Python holds for each graph of a file, and for each name.
const GRAPH_BYTES: u64 = 1024;
const NAME_BYTES: u64 = 64;

#[pyclass(frozen, module = "pursuit._native")]
pub struct Graph(pub pursuit::Graph);

pub fn numbers(vertices: &[Vertex]) -> Vec<u32> {
    vertices.iter().map(|vertex| vertex.0).collect()
}

#[pymethods]
impl Graph {
    fn edge_count(&self) -> usize {
        self.0.edge_count()
    }

    fn is_undirected(&self) -> bool {
        self.0.is_undirected()
    }

    /// Both ends of each edge in turn.
    fn edges<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u32>> {
        let ends = self.0.edges().flat_map(|(from, to)| [from.0, to.0]);
        py.detach(|| ends.collect::<Vec<_>>()).into_pyarray(py)
    }
}

/// `ways` says whether each edge goes forwards, and whether backwards.
#[pyfunction]
pub fn build(
    py: Python<'_>,
    vertices: usize,
    sources: PyReadonlyArray1<u32>,
    targets: PyReadonlyArray1<u32>,
    ways: [bool; 2],
    limits: Limits,
) -> PyResult<Graph> {
    // The work may outlive this call, so it gets copies.
    let (mut sources, mut targets) = (sources.to_vec()?, targets.to_vec()?);
    if sources.len() != targets.len() {
        return Err(PyValueError::new_err(format!(
            "each edge needs a source and a target, and there are {} sources and {} targets",
            sources.len(),
            targets.len()
        )));
    }
    limits.run(py, move |_| {
        let count = sources.len();
        match ways {
            [true, true] => {
                sources.extend(&targets);
                targets.extend(&sources[..count]);
            }
            [false, true] => std::mem::swap(&mut sources, &mut targets),
            _ => {}
        }
        let edges = sources.into_iter().zip(targets);
        pursuit::Graph::from_edges_within(vertices, edges, limits.memory_limit)
            .map(Graph)
            .map_err(raised)
    })
}

#[derive(FromPyObject)]
enum Ends {
    Places([usize; 2]),
    Titles([String; 2]),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Reading {
    format: Option<String>,
    encoding: Option<String>,
    /// Counted from 0.
    columns: Option<Ends>,
    header: Option<bool>,
    index: Option<bool>,
    names: Option<String>,
    diagonal_moves: Option<bool>,
    directed: Option<bool>,
    reverse: bool,
    for_cops: bool,
}

impl Reading {
    fn options(self) -> PyResult<ReadOptions> {
        let format = self.format.map(|name| one_of("format", &name, Format::ALL, Format::name));
        let encoding = self.encoding.map(|name| {
            let unknown = format!("encoding must be a name such as windows-1252, not {name:?}");
            // Python also spells them as latin-1 and euc_kr.
            let spellings = [name.clone(), name.replace(['-', '_'], ""), name.replace('_', "-")];
            let found = spellings.iter().find_map(|name| Encoding::named(name));
            found.ok_or_else(|| PyValueError::new_err(unknown))
        });
        let spellings = [Spelling::Exact, Spelling::Merged];
        let names = self.names.map(|name| one_of("names", &name, &spellings, Spelling::name));
        Ok(ReadOptions::new()
            .format(format.transpose()?)
            .encoding(encoding.transpose()?)
            .columns(self.columns.map(|ends| match ends {
                Ends::Places(places) => Columns::Places(places),
                Ends::Titles(titles) => Columns::Titles(titles),
            }))
            .header(self.header)
            .index(self.index)
            .names(names.transpose()?)
            .moves(self.diagonal_moves.map(|has| if has { Moves::Eight } else { Moves::Four }))
            .directed(self.directed == Some(true))
            .undirected(self.directed == Some(false))
            .reverse(self.reverse)
            .expect_undirected(self.for_cops))
    }
}

#[derive(IntoPyObject)]
enum Nodes {
    /// The first number and the one after the last.
    Range((i64, i64)),
    Numbers(Vec<i64>),
    Texts(Vec<String>),
}

impl Nodes {
    /// Names become numbers only if all are, and none would lose its spelling.
    fn of(names: &Names) -> Self {
        let all = (0..names.len() as u32).map(|vertex| names.name(Vertex(vertex)));
        let number = |name: &str| {
            name.parse::<i64>()
                .ok()
                .filter(|&number| number < i64::MAX && number.to_string() == name)
        };
        match all.clone().map(|name| number(&name)).collect::<Option<Vec<_>>>() {
            None => Self::Texts(all.map(String::from).collect()),
            Some(numbers) if numbers.windows(2).any(|pair| pair[0] + 1 != pair[1]) => {
                Self::Numbers(numbers)
            }
            Some(run) => {
                Self::Range(run.first().map_or((0, 0), |&first| (first, first + run.len() as i64)))
            }
        }
    }
}

/// A graph with what its file says about it.
#[derive(IntoPyObject)]
pub struct Found {
    graph: Graph,
    nodes: Nodes,
    bob: Vec<u32>,
    alice: Vec<u32>,
    exits: Vec<u32>,
    notes: Vec<String>,
}

impl Found {
    fn new(case: Case) -> Result<Self, pursuit::Error> {
        let (notes, instance) = (case.notes().to_vec(), case.build()?);
        let [bob, alice, exits] = match (instance.names.grid(), instance.start) {
            (Some(grid), _) => {
                [grid.starts(Player::Bob), grid.starts(Player::Alice), grid.exits()].map(numbers)
            }
            (None, Some(start)) => [vec![start.bob.0], vec![start.alice.0], Vec::new()],
            (None, None) => Default::default(),
        };
        Ok(Self {
            graph: Graph(instance.graph),
            nodes: Nodes::of(&instance.names),
            bob,
            alice,
            exits,
            notes,
        })
    }
}

/// At most `take` graphs of a file, after the first `skip`. Together they keep to the memory limit.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    path: PathBuf,
    reading: Reading,
    skip: usize,
    take: usize,
    limits: Limits,
) -> PyResult<Vec<Found>> {
    let options = reading.options()?;
    limits.run(py, move |control| {
        let file = File::open(&path).map_err(|error| unreadable(&path, &error))?;
        let limit = SharedLimit::new(limits.memory_limit.unwrap_or_else(memory::available));
        let refused = |error| refusal(&path, error);
        let reader = Reader::new(file, options.shared_limit(&limit).control(control));
        let (mut graphs, mut held) = (Vec::new(), Vec::new());
        for (place, case) in reader.map_err(refused)?.take(skip.saturating_add(take)).enumerate() {
            let case = case.map_err(refused)?;
            if place >= skip {
                held.push(
                    limit
                        .reserve(GRAPH_BYTES + NAME_BYTES * case.names().len() as u64)
                        .map_err(raised)?,
                );
                let found = Found::new(case).map_err(raised)?;
                held.push(limit.reserve(8 * found.graph.edge_count() as u64).map_err(raised)?);
                graphs.push(found);
            }
        }
        Ok(graphs)
    })
}

/// The `OSError` that Python's `open` would raise, with the system's words and the file's name.
fn unreadable(path: &Path, error: &io::Error) -> PyErr {
    match error.raw_os_error() {
        // Only on Unix is the system's code an `errno`, from which Python picks the subclass.
        Some(code) if cfg!(unix) => {
            let reason = error.to_string().replace(&format!(" (os error {code})"), "");
            PyOSError::new_err((code, reason, path.as_os_str().to_owned()))
        }
        _ => io::Error::new(error.kind(), format!("{}: {error}", path.display())).into(),
    }
}

fn refusal(path: &Path, error: ReadError) -> PyErr {
    let message = format!("{}: {error}", path.display());
    match error.cause {
        Cause::Limit(cause) => raised_with(&cause, message),
        // The others come from damaged gzip or text.
        Cause::Io(cause) if cause.raw_os_error().is_some() => unreadable(path, &cause),
        _ if message.contains(" --") => PyValueError::new_err(format!(
            "{message}\nIn Python a flag is a keyword of Graph, such as columns=(2, 3), header=False or directed=False."
        )),
        _ => PyValueError::new_err(message),
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wanted {
    family: String,
    vertices: u32,
    seed: u64,
    degree: Option<f64>,
    edges: Option<u64>,
    probability: Option<f64>,
    span: Option<u32>,
    width: Option<u32>,
    undirected: bool,
    allow_pass: bool,
    starts: String,
}

#[pyfunction]
pub fn generate(py: Python<'_>, wanted: Wanted, limits: Limits) -> PyResult<Found> {
    let family = one_of("family", &wanted.family, Family::ALL, Family::name)?;
    let mut recipe = Recipe::new(family, wanted.vertices);
    (recipe.degree, recipe.edges, recipe.probability) =
        (wanted.degree, wanted.edges, wanted.probability);
    (recipe.span, recipe.width) = (wanted.span, wanted.width);
    (recipe.undirected, recipe.allow_pass) = (wanted.undirected, wanted.allow_pass);
    recipe.starts = one_of("starts", &wanted.starts, Starts::ALL, Starts::name)?;
    let generator = Generator::new(recipe, wanted.seed, 1)
        .map_err(|why| PyValueError::new_err(why.to_string()))?;
    limits.run(py, move |control| {
        let case = generator.options(limits.options().control(control)).next();
        let case = case.expect("one case was asked for").map_err(raised)?;
        Ok(Found {
            graph: Graph(case.graph().map_err(raised)?),
            nodes: Nodes::Range((0, case.vertex_count() as i64)),
            bob: vec![case.start().bob.0],
            alice: vec![case.start().alice.0],
            exits: Vec::new(),
            notes: Vec::new(),
        })
    })
}
