//! Graphs of many shapes that the generator does not make, so that the benchmarks do not only
//! measure what the engines were tuned on.

use pursuit::Graph;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

type Edges = Vec<(u32, u32)>;

/// Lists the edges of a shape on the vertices `0..n`. Some shapes leave a few vertices isolated.
type Shape = fn(n: u32, &mut Random) -> Edges;

const DIRECTED: [(&str, Shape); 8] = [
    ("braided-river", braided_river),
    ("collatz", collatz),
    ("divisors", divisors),
    ("one-way-torus", one_way_torus),
    ("roundabouts", roundabouts),
    ("shuffle-exchange", shuffle_exchange),
    ("snakes-and-ladders", snakes_and_ladders),
    ("web", web),
];

/// These list each edge once, and get its reverse added.
const UNDIRECTED: [(&str, Shape); 8] = [
    ("cactus", cactus),
    ("hypercube", hypercube),
    ("intervals", intervals),
    ("knight", knight),
    ("radio", radio),
    ("small-world", small_world),
    ("spider", spider),
    ("triangulation", triangulation),
];

/// Every shape on `vertices` vertices with its name, once as it is and once with a loop on every
/// vertex, so that the players may pass. The vertices are numbered at random.
pub fn all(vertices: u32) -> impl Iterator<Item = (String, Graph)> {
    let directed = DIRECTED.map(|shape| (shape, false));
    let undirected = UNDIRECTED.map(|shape| (shape, true));
    directed.into_iter().chain(undirected).flat_map(move |((name, shape), is_undirected)| {
        let random = &mut Random::new();
        let mut edges = shape(vertices, random);
        if is_undirected {
            edges = edges.into_iter().flat_map(|(from, to)| [(from, to), (to, from)]).collect();
        }
        let labels = random.permutation(vertices);
        let build = |edges: &Edges| {
            let relabelled =
                edges.iter().map(|&(from, to)| (labels[from as usize], labels[to as usize]));
            Graph::from_edges(vertices as usize, relabelled).unwrap()
        };
        let plain = build(&edges);
        edges.extend((0..vertices).map(|vertex| (vertex, vertex)));
        [(name.to_owned(), plain), (format!("{name}+pass"), build(&edges))]
    })
}

/// Random numbers that are the same in every run.
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new() -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(1))
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        (self.0.next_u64() % u64::from(bound)) as u32
    }

    fn permutation(&mut self, length: u32) -> Vec<u32> {
        let mut items: Vec<_> = (0..length).collect();
        for last in 1..length {
            items.swap(last as usize, self.below(last + 1) as usize);
        }
        items
    }
}

/// A deep and narrow acyclic graph: every vertex flows into two of the next ten.
fn braided_river(n: u32, random: &mut Random) -> Edges {
    let sources = (0..n).flat_map(|vertex| [vertex; 2]);
    sources.map(|from| (from, from + 1 + random.below(10))).filter(|&(_, to)| to < n).collect()
}

/// One move from every vertex: half of an even number, and 3v + 1 modulo n for an odd one.
fn collatz(n: u32, _: &mut Random) -> Edges {
    (0..n).map(|v| (v, if v % 2 == 0 { v / 2 } else { (3 * v + 1) % n })).collect()
}

/// A shallow acyclic graph with hubs: every number leads to its proper divisors.
fn divisors(n: u32, _: &mut Random) -> Edges {
    let multiples = |divisor: u32| (2 * divisor..=n).step_by(divisor as usize);
    (1..=n).flat_map(|to| multiples(to).map(move |from| (from - 1, to - 1))).collect()
}

/// A square torus on which all moves go east or south.
fn one_way_torus(n: u32, _: &mut Random) -> Edges {
    let side = n.isqrt();
    let cell = |x, y| y % side * side + x % side;
    let cells = (0..side).flat_map(|y| (0..side).map(move |x| (x, y)));
    cells.flat_map(|(x, y)| [(cell(x, y), cell(x + 1, y)), (cell(x, y), cell(x, y + 1))]).collect()
}

/// One-way rings of 3 to 30 vertices, each with one exit to an earlier ring.
fn roundabouts(n: u32, random: &mut Random) -> Edges {
    let (mut edges, mut first) = (Edges::new(), 0);
    while first < n {
        let length = (3 + random.below(28)).min(n - first);
        edges.extend((0..length).map(|step| (first + step, first + (step + 1) % length)));
        if first > 0 {
            edges.push((first, random.below(first)));
        }
        first += length;
    }
    edges
}

/// The shuffle-exchange network: a move rotates the bits of a vertex, or flips the lowest.
fn shuffle_exchange(n: u32, _: &mut Random) -> Edges {
    let size = 1 << n.ilog2();
    (0..size).flat_map(|v| [(v, 2 * v % size + 2 * v / size), (v, v ^ 1)]).collect()
}

/// A track with steps of one to three squares. Every tenth square has only a jump to a random one.
fn snakes_and_ladders(n: u32, random: &mut Random) -> Edges {
    let mut edges = Edges::new();
    for square in 0..n {
        match square % 10 {
            9 => edges.push((square, random.below(n))),
            _ => edges.extend((square + 1..n).take(3).map(|to| (square, to))),
        }
    }
    edges
}

/// Pages link to three pages each, and prefer those with many links. A fifth of the links are returned.
fn web(n: u32, random: &mut Random) -> Edges {
    let mut edges = vec![(1, 0)];
    for page in (2..n).flat_map(|page| [page; 3]) {
        let (from, to) = edges[random.below(edges.len() as u32) as usize];
        let target = if random.below(2) == 0 { from } else { to };
        if target != page {
            edges.push((page, target));
            edges.extend((random.below(5) == 0).then_some((target, page)));
        }
    }
    edges
}

/// Cycles of two to eight vertices, each of which shares one vertex with an earlier cycle.
fn cactus(n: u32, random: &mut Random) -> Edges {
    let (mut edges, mut first) = (Edges::new(), 1);
    while first < n {
        let (root, last) = (random.below(first), (first + random.below(7)).min(n - 1));
        edges.extend((first..last).map(|vertex| (vertex, vertex + 1)));
        edges.extend([(root, first), (last, root)]);
        first = last + 1;
    }
    edges
}

/// Vertices are joined if their numbers differ in one bit.
fn hypercube(n: u32, _: &mut Random) -> Edges {
    let flips = (0..n).flat_map(|v| (0..=n.ilog2()).map(move |bit| (v, v ^ 1 << bit)));
    flips.filter(|(from, to)| to < from).collect()
}

/// An interval graph: interval v begins at v, and overlaps up to twelve later ones.
fn intervals(n: u32, random: &mut Random) -> Edges {
    let overlaps =
        |from| (from + 1..n).take(1 + random.below(12) as usize).map(move |to| (from, to));
    (0..n).flat_map(overlaps).collect()
}

/// The moves of a knight on a square board.
fn knight(n: u32, _: &mut Random) -> Edges {
    let side = n.isqrt();
    let jumps = |from: u32| {
        [(1, 2), (2, 1), (-1, 2), (-2, 1)].into_iter().filter_map(move |(right, down)| {
            let (x, y) = ((from % side).checked_add_signed(right)?, from / side + down);
            (x < side && y < side).then_some((from, y * side + x))
        })
    };
    (0..side * side).flat_map(jumps).collect()
}

/// A random geometric graph: stations in a square, each in range of about six others.
fn radio(n: u32, random: &mut Random) -> Edges {
    const RANGE: u32 = 14;
    let side = 10 * n.isqrt();
    let mut places: Vec<_> = (0..n).map(|_| (random.below(side), random.below(side))).collect();
    places.sort_unstable();
    let mut edges = Edges::new();
    for (from, &(x, y)) in (0..).zip(&places) {
        let later = (from + 1..n).map(|to| (to, places[to as usize]));
        for (to, (other_x, other_y)) in later.take_while(|(_, place)| place.0 <= x + RANGE) {
            if (other_x - x).pow(2) + other_y.abs_diff(y).min(2 * RANGE).pow(2) <= RANGE.pow(2) {
                edges.push((from, to));
            }
        }
    }
    edges
}

/// A ring on which each vertex is joined to the next two, and one edge in fifty goes far away instead.
fn small_world(n: u32, random: &mut Random) -> Edges {
    let steps = (0..n).flat_map(|vertex| [(vertex, 1), (vertex, 2)]);
    let edge = |(from, step)| {
        let step = if random.below(50) == 0 { 1 + random.below(n - 1) } else { step };
        (from, (from + step) % n)
    };
    steps.map(edge).collect()
}

/// Seven long paths that meet in one vertex.
fn spider(n: u32, _: &mut Random) -> Edges {
    (1..n).map(|vertex| (vertex, vertex.saturating_sub(7))).collect()
}

/// A planar triangulation: each new vertex splits a random triangle into three.
fn triangulation(n: u32, random: &mut Random) -> Edges {
    let (mut edges, mut triangles) = (vec![(0, 1), (1, 2), (2, 0)], vec![[0, 1, 2]]);
    for new in 3..n {
        let [a, b, c] = triangles.swap_remove(random.below(triangles.len() as u32) as usize);
        edges.extend([(new, a), (new, b), (new, c)]);
        triangles.extend([[new, a, b], [new, b, c], [new, c, a]]);
    }
    edges
}
