//! Contest input, as the planted solution reads it.

/// For each vertex, the vertices that a token on it may move to.
pub type Moves = Vec<Vec<usize>>;

pub struct Case {
    pub moves: Moves,
    pub bob: usize,
    pub alice: usize,
}

/// The numbers by which a solution might choose its method.
#[derive(Clone, Copy)]
pub struct Size {
    pub vertices: usize,
    pub edges: usize,
    /// The most edges out of one vertex.
    pub degree: usize,
}

impl Case {
    pub fn size(&self) -> Size {
        let degrees = || self.moves.iter().map(Vec::len);
        Size {
            vertices: self.moves.len(),
            edges: degrees().sum(),
            degree: degrees().max().unwrap_or(0),
        }
    }
}

/// The cases of a legal input, one at a time.
pub fn cases(text: &str) -> impl Iterator<Item = Case> {
    let mut words = text.split_whitespace();
    let mut next = move || words.next().unwrap().parse::<usize>().unwrap();
    (0..next()).map(move |_| {
        let (vertices, edges) = (next(), next());
        let mut moves = vec![Vec::new(); vertices];
        for _ in 0..edges {
            let (from, to) = (next() - 1, next() - 1);
            moves[from].push(to);
        }
        Case { moves, bob: next() - 1, alice: next() - 1 }
    })
}

pub fn predecessors(moves: &[Vec<usize>]) -> Moves {
    let mut before = vec![Vec::new(); moves.len()];
    for (from, targets) in moves.iter().enumerate() {
        targets.iter().for_each(|&to| before[to].push(from));
    }
    before
}
