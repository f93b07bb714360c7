//! The rules of the game, written as plainly as possible, and seeded graphs to try them on.

use pursuit::generate::{Family, Generator, Recipe};
use pursuit::{Graph, Player, Position};

pub fn positions(graph: &Graph) -> impl Iterator<Item = Position> {
    let pairs = graph.vertices().flat_map(|bob| graph.vertices().map(move |alice| (bob, alice)));
    pairs.flat_map(|(bob, alice)| {
        [Player::Bob, Player::Alice].map(|turn| Position { bob, alice, turn })
    })
}

/// The plies until Bob has lost, by applying the rules to every position until nothing changes.
pub struct Minimax {
    vertices: usize,
    plies: Vec<Option<u64>>,
}

impl Minimax {
    pub fn new(graph: &Graph) -> Self {
        let vertices = graph.vertex_count();
        let mut known = Self { vertices, plies: vec![None; 2 * vertices * vertices] };
        loop {
            let plies: Vec<_> =
                positions(graph).map(|position| known.by_the_rules(graph, position)).collect();
            if plies == known.plies {
                return known;
            }
            known.plies = plies;
        }
    }

    fn by_the_rules(&self, graph: &Graph, position: Position) -> Option<u64> {
        let moves = graph.successors(position.mover()).iter();
        let mut after = moves.map(|&to| Some(self.plies(position.after(to))? + 1));
        match position.turn {
            _ if position.bob == position.alice => Some(0),
            Player::Bob => after.try_fold(0, |longest, plies| Some(longest.max(plies?))),
            Player::Alice => after.flatten().min(),
        }
    }

    pub fn plies(&self, position: Position) -> Option<u64> {
        self.plies[2 * (position.bob.index() * self.vertices + position.alice.index())
            + position.turn as usize]
    }
}

pub fn graphs(
    family: Family,
    vertices: u32,
    allow_pass: bool,
    count: u64,
) -> impl Iterator<Item = Graph> {
    let mut recipe = Recipe::new(family, vertices);
    recipe.allow_pass = allow_pass;
    Generator::new(recipe, vertices.into(), count)
        .unwrap()
        .map(|case| case.unwrap().graph().unwrap())
}
