//! Tries a folder of tests by mutation.
//!
//! A *mutant* is a solution that makes one mistake, and only in the cases that meet some conditions.
//! A test *kills* it if it gives a wrong answer there. A mutant that survives is either right in all
//! legal cases, which the sizes alone must prove, or it shows a gap in the tests.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use crate::case::{Case, Size, cases};
use crate::condition::{Condition, Quantity};
use crate::search::{Extent, MISTAKES, Mistake, Search};

/// The most vertices and edges in a legal case.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub vertices: usize,
    pub edges: usize,
}

/// The conditions of the mutants: none, each side of each threshold, and a size with a density.
fn conditions(Bounds { vertices, edges }: Bounds) -> Vec<String> {
    let (half_the_vertices, half_the_edges) = (vertices / 2, edges / 2);
    let mut all = vec![String::new()];
    let at_most = [
        ("n", vec![16, 64, 1000, half_the_vertices, vertices - 1]),
        ("m", vec![1000, half_the_edges, edges - 1]),
        ("degree", vec![2, 8, 64, 256]),
    ];
    for (quantity, thresholds) in at_most {
        for most in thresholds {
            all.extend([format!("{quantity}<={most}"), format!("{quantity}>{most}")]);
        }
    }
    let in_proportion = [("m", &["2n", "4n", "10n", "n^2/4", "n^2/2"][..]), ("degree", &["n/2"])];
    for (quantity, thresholds) in in_proportion {
        for least in thresholds {
            all.extend([format!("{quantity}<{least}"), format!("{quantity}>={least}")]);
        }
    }
    for size in ["n<=64".to_owned(), format!("n>{half_the_vertices}")] {
        all.extend([format!("{size} m<2n"), format!("{size} m>=2n")]);
    }
    all.sort();
    all.dedup();
    all
}

/// What a case must have for a mistake to change its answer.
#[derive(Clone, Copy)]
enum Need {
    Nothing,
    /// A missing edge. On a complete graph nobody is stuck, and Alice wins within two plies
    /// whoever begins.
    MissingEdge,
    /// A vertex with this many moves.
    Degree(usize),
    /// A game of over `per_vertex` × n + `plus` plies. A shortest win repeats no position, so it
    /// has at most 2·n·(n - 1) plies.
    Length {
        per_vertex: usize,
        plus: usize,
    },
}

impl Need {
    fn all_of(mistake: Mistake) -> Vec<Self> {
        match mistake {
            Mistake::SteppingOnAliceIsSafe => vec![],
            Mistake::StuckBobSurvives
            | Mistake::BothStuckIsAWin
            | Mistake::AliceMovesFirst
            | Mistake::AliceMayPass => vec![Self::MissingEdge],
            Mistake::ShortLists(most) => vec![Self::Degree(most + 1)],
            Mistake::DepthLimit { per_vertex, plus } => {
                vec![Self::MissingEdge, Self::Length { per_vertex, plus }]
            }
            Mistake::WrapsEarly(bits) => vec![Self::Degree((1 << bits) + 1), Self::MissingEdge],
            Mistake::NeverArrives(bits) => vec![Self::Degree(1 << bits)],
        }
    }

    /// Whether a case of this size may have what is needed. A higher degree and fewer edges never hurt.
    fn may_be_met(self, Size { vertices, edges, degree }: Size) -> bool {
        let pairs = vertices * (vertices - 1);
        match self {
            Self::Nothing => true,
            Self::MissingEdge => edges < pairs,
            Self::Degree(least) => degree >= least,
            Self::Length { per_vertex, plus } => 2 * pairs > per_vertex * vertices + plus,
        }
    }

    /// Why a mutant is right if no case that meets its conditions has this.
    fn excuse(self) -> String {
        match self {
            Self::Nothing => "no legal case meets the conditions".to_owned(),
            Self::MissingEdge => "only a complete graph meets the conditions".to_owned(),
            Self::Degree(least) => format!("no such case has a vertex with {least} moves"),
            Self::Length { .. } => "no such case has a game that reaches the limit".to_owned(),
        }
    }
}

struct Mutant {
    /// The arguments that make the planted solution this mutant.
    arguments: String,
    mistake: Mistake,
    conditions: Vec<Condition>,
}

impl Mutant {
    fn all(bounds: Bounds) -> Vec<Self> {
        let mut all = Vec::new();
        for (name, mistake) in MISTAKES {
            for text in conditions(bounds) {
                let parse = |condition| Condition::parse(condition).unwrap();
                let conditions = text.split_whitespace().map(parse).collect();
                all.push(Self { arguments: format!("{name} {text}"), mistake, conditions });
            }
        }
        all
    }

    fn is_active(&self, size: Size) -> bool {
        self.conditions.iter().all(|condition| condition.holds(size))
    }

    /// Whether the size of some legal case meets both the conditions and the need.
    fn may_meet(&self, need: Need, bounds: Bounds) -> bool {
        (2..=bounds.vertices).any(|vertices| {
            let narrow = |quantity, most: usize| {
                let own = self.conditions.iter().filter(|condition| condition.quantity == quantity);
                own.map(|condition| condition.values(vertices)).fold((0, most), |so_far, values| {
                    (so_far.0.max(*values.start()), so_far.1.min(*values.end()))
                })
            };
            let (fewest_vertices, most_vertices) = narrow(Quantity::Vertices, bounds.vertices);
            let (least_edges, most_edges) = narrow(Quantity::Edges, bounds.edges);
            let (least_degree, degree) = narrow(Quantity::Degree, most_edges.min(vertices - 1));
            let size = Size { vertices, edges: least_edges.max(least_degree), degree };
            (fewest_vertices..=most_vertices).contains(&vertices)
                && least_degree <= degree
                && size.edges <= most_edges.min(vertices * degree)
                && need.may_be_met(size)
        })
    }

    /// Why the mutant is right in every legal case, if the sizes prove that.
    fn excuse(&self, bounds: Bounds) -> Option<String> {
        let mut needs = [Need::Nothing].into_iter().chain(Need::all_of(self.mistake));
        needs.find(|&need| !self.may_meet(need, bounds)).map(Need::excuse)
    }
}

/// Whether the mistake can turn the right answer of the case into the other one.
fn can_flip(mistake: Mistake, case: &Case, is_lost: bool) -> bool {
    match mistake {
        Mistake::AliceMovesFirst | Mistake::ShortLists(_) => true,
        // These only add lost positions, and all others only miss some.
        Mistake::AliceMayPass | Mistake::WrapsEarly(_) => !is_lost,
        Mistake::StuckBobSurvives | Mistake::BothStuckIsAWin => {
            is_lost && case.moves.iter().any(Vec::is_empty)
        }
        _ => is_lost,
    }
}

/// Removes the mutants that the case kills. Each mistake is searched at most once, whatever its conditions.
fn kill(alive: &mut Vec<Mutant>, case: &Case, is_lost: bool, search: &mut Search) {
    let size = case.size();
    for (_, mistake) in MISTAKES {
        let is_exposed = |mutant: &Mutant| mutant.mistake == mistake && mutant.is_active(size);
        if can_flip(mistake, case, is_lost)
            && Need::all_of(mistake).iter().all(|need| need.may_be_met(size))
            && alive.iter().any(is_exposed)
            && search.bob_loses(case, Some(mistake), Extent::StartOnly) != is_lost
        {
            alive.retain(|mutant| !is_exposed(mutant));
        }
    }
}

/// The inputs in the folder, the smallest first, so that few mutants are left for the large ones.
fn inputs(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    paths.sort_by_cached_key(|path| path.metadata().map_or(0, |file| file.len()));
    Ok(paths)
}

/// What has become of all mutants.
pub struct Score {
    killed: usize,
    /// How many are right in every legal case, for each reason.
    right: BTreeMap<String, usize>,
    /// The arguments of the others, which show gaps in the tests.
    pub survivors: Vec<String>,
}

/// Tries all mutants on the tests `NAME.in` and `NAME.ans` in `folder`.
pub fn score(folder: &Path, bounds: Bounds) -> Result<Score, String> {
    let at = |path: &Path, error| format!("{}: {error}", path.display());
    let read = |path: &Path| fs::read_to_string(path).map_err(|error| at(path, error));
    let (mut alive, mut search) = (Mutant::all(bounds), Search::default());
    let total = alive.len();
    for input in inputs(folder).map_err(|error| at(folder, error))? {
        let (text, answers) = (read(&input)?, read(&input.with_extension("ans"))?);
        for (case, answer) in cases(&text).zip(answers.lines()) {
            kill(&mut alive, &case, answer.ends_with("No"), &mut search);
        }
    }
    let mut score =
        Score { killed: total - alive.len(), right: BTreeMap::new(), survivors: Vec::new() };
    for mutant in alive {
        match mutant.excuse(bounds) {
            Some(excuse) => *score.right.entry(excuse).or_default() += 1,
            None => score.survivors.push(mutant.arguments),
        }
    }
    Ok(score)
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (killed, survivors) = (self.killed, self.survivors.len());
        let right: usize = self.right.values().sum();
        let total = killed + right + survivors;
        writeln!(
            f,
            "Of {total} mutants, {killed} are killed, {right} are right, and {survivors} survive."
        )?;
        for (excuse, count) in &self.right {
            writeln!(f, "{count:>5} right: {excuse}")?;
        }
        self.survivors.iter().try_for_each(|arguments| writeln!(f, "  survives: {arguments}"))
    }
}
