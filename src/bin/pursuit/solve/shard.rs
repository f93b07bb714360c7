//! The counts in shards: the summary of one, which users store, and the sum of all.

use std::io::Write;
use std::path::PathBuf;

use pursuit::{Game, Player};
use serde::{Deserialize, Serialize};

use super::report::{write_counts, write_size};
use crate::console::player_key;
use crate::json::json_line;
use crate::shards::{DAMAGED, Labels, Shard, checksum, read_each};
use crate::shared::{Failure, Result};
use crate::start::PLAYERS;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Summary {
    version: u32,
    graph: Identity,
    rules: Rules,
    shard: Shard,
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
            version: VERSION,
            graph,
            rules,
            shard,
            rows,
            lost_bob_to_move,
            lost_alice_to_move,
        },
    )
}

pub(super) fn merge(paths: &[PathBuf], as_json: bool, out: &mut dyn Write) -> Result<()> {
    let (mut labels, mut sum) = (Labels::default(), None::<(Summary, String)>);
    read_each(paths, "solve --shard", |own: Summary, name| {
        if own.version != VERSION {
            return Err(format!(
                "it has version {}, and this program reads {VERSION}",
                own.version
            ));
        }
        let (vertices, rows) = (u64::from(own.graph.vertices), own.rows);
        let is_possible = |lost| rows <= vertices && (rows..=rows * vertices).contains(&lost);
        if !(is_possible(own.lost_bob_to_move) && is_possible(own.lost_alice_to_move)) {
            return Err(DAMAGED.to_owned());
        }
        let Some((sum, first)) = &mut sum else {
            labels.add(own.shard, name)?;
            sum = Some((own, name.to_owned()));
            return Ok(());
        };
        if own.rules != sum.rules {
            return Err(format!("it was made under other rules than {first}"));
        }
        if own.graph != sum.graph {
            return Err(format!("it is of another graph than {first}"));
        }
        labels.add(own.shard, name)?;
        sum.rows = sum.rows.saturating_add(rows);
        sum.lost_bob_to_move = sum.lost_bob_to_move.saturating_add(own.lost_bob_to_move);
        sum.lost_alice_to_move = sum.lost_alice_to_move.saturating_add(own.lost_alice_to_move);
        Ok(())
    })?;
    let (Summary { graph, rules, shard, rows, lost_bob_to_move, lost_alice_to_move, .. }, name) =
        sum.expect("a file without a summary is refused");
    labels.check_all(shard.count).map_err(Failure::Input)?;
    let Identity { vertices, edges, .. } = graph;
    if rows != u64::from(vertices) {
        let why = format!(
            "the shards have counted {rows} of {vertices} rows; make them all with one version of pursuit"
        );
        return Err(Failure::Input(why));
    }
    let first = PLAYERS.iter().find(|&&player| player_key(player) == rules.first);
    let &first = first.ok_or_else(|| {
        Failure::Input("it is damaged: no player moves first".to_owned()).at(name)
    })?;
    if as_json {
        return json_line(
            out,
            &Total { vertices, edges, lost_bob_to_move, lost_alice_to_move, shards: shard.count },
        );
    }
    write_size(rows, edges, out)?;
    write_counts(rows, [lost_bob_to_move, lost_alice_to_move][first as usize], 0, first, out)
}
