//! The counts in shards: the summary of one, which users store, and the sum of all.

use std::io::Write;
use std::path::PathBuf;

use pursuit::{Game, Player};
use serde::{Deserialize, Serialize};

use super::report::{write_counts, write_size};
use crate::console::player_key;
use crate::json::json_line;
use crate::shards::{self, Mergeable, Shard, Stored, checksum};
use crate::shared::{Failure, Result};
use crate::start::PLAYERS;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Summary {
    version: u32,
    graph: Identity,
    rules: Rules,
    shard: Shard,
    /// How many of Bob's vertices the shard has counted.
    rows: u64,
    lost_bob_to_move: u64,
    lost_alice_to_move: u64,
}

/// The graph as it is played, with the loops that passing adds.
#[derive(Serialize, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
struct Identity {
    vertices: u32,
    edges: u64,
    checksum: String,
}

#[derive(Serialize, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
struct Rules {
    /// Whether both may stay on every vertex.
    pass: bool,
    first: String,
}

#[derive(Serialize)]
struct Total {
    vertices: u32,
    edges: u64,
    lost_bob_to_move: u64,
    lost_alice_to_move: u64,
    shards: u32,
}

pub(super) fn write(game: &Game, shard: Shard, first: Player, out: &mut dyn Write) -> Result<()> {
    let advice = || Some("more shards may need less each, and --sample 1000 estimates the counts");
    let share = game
        .share(shard.index, shard.count)
        .map_err(|error| Failure::from(error).advise(advice))?;
    let board = game.moves_of(Player::Bob);
    let graph = Identity {
        vertices: board.vertex_count() as u32,
        edges: board.edge_count() as u64,
        checksum: format!("{:016x}", checksum(board)),
    };
    let rules = Rules { pass: board.has_all_loops(), first: player_key(first).to_owned() };
    let pursuit::Share { rows, lost_bob_to_move, lost_alice_to_move, .. } = share;
    json_line(
        out,
        &Summary {
            version: Summary::VERSION,
            graph,
            rules,
            shard,
            rows,
            lost_bob_to_move,
            lost_alice_to_move,
        },
    )
}

impl Mergeable for Summary {
    const COMMAND: &str = "solve --shard";
    const VERSION: u32 = 1;

    fn version(&self) -> u32 {
        self.version
    }

    /// From each of its vertices, Bob loses against at least one of Alice's, and at most all.
    fn is_sound(&self) -> bool {
        let (vertices, rows) = (u64::from(self.graph.vertices), self.rows);
        let is_possible = |lost| rows <= vertices && (rows..=rows * vertices).contains(&lost);
        is_possible(self.lost_bob_to_move) && is_possible(self.lost_alice_to_move)
    }

    fn mismatch(&self, Stored { summary: first, file, .. }: &Stored<Self>) -> Option<String> {
        if self.rules != first.rules {
            return Some(format!("it was made under other rules than {file}"));
        }
        (self.graph != first.graph).then(|| format!("it is of another graph than {file}"))
    }

    fn shards(&self) -> impl Iterator<Item = Shard> {
        std::iter::once(self.shard)
    }
}

pub(super) fn merge(paths: &[PathBuf], as_json: bool, out: &mut dyn Write) -> Result<()> {
    let all = shards::read_all::<Summary>(paths)?;
    shards::check_complete(&all).map_err(Failure::Input)?;
    let sum = |count: fn(&Summary) -> u64| {
        all.iter().map(|stored| count(&stored.summary)).fold(0, u64::saturating_add)
    };
    let rows = sum(|summary| summary.rows);
    let lost_bob_to_move = sum(|summary| summary.lost_bob_to_move);
    let lost_alice_to_move = sum(|summary| summary.lost_alice_to_move);
    let Summary { graph, rules, shard, .. } = &all[0].summary;
    let Identity { vertices, edges, .. } = *graph;
    if rows != u64::from(vertices) {
        let why = format!(
            "the shards have counted {rows} of {vertices} rows; make them all with one version of pursuit"
        );
        return Err(Failure::Input(why));
    }
    let first = PLAYERS.iter().find(|&&player| player_key(player) == rules.first);
    let &first = first.ok_or_else(|| all[0].refusal("it is damaged: no player moves first"))?;
    if as_json {
        return json_line(
            out,
            &Total { vertices, edges, lost_bob_to_move, lost_alice_to_move, shards: shard.count },
        );
    }
    write_size(rows, edges, out)?;
    write_counts(rows, [lost_bob_to_move, lost_alice_to_move][first as usize], 0, first, out)
}
