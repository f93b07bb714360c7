//! `table`, `draw`, `play`, and `solve` with one start.

use serde_json::json;

use crate::{Ran, generate, pursuit};

/// A ring with a dead end on its right.
const MAZE: &str = "#######\n#A..#.#\n#.#..B#\n#...###\n#######\n";

fn play(flags: &str, graph: &str, moves: &str) -> Ran {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, graph).unwrap();
    pursuit(&format!("play {} {flags}", file.path().display()), moves)
}

#[test]
fn a_table_has_every_position_on_two_vertices() {
    let table = "bob,alice,turn,winner,plies,move\na,b,bob,alice,1,b\na,b,alice,bob,,\n\
                 b,a,bob,alice,0,\nb,a,alice,alice,1,b\n";
    assert_eq!(pursuit("table", "a b\n").ok(), table);
    assert_eq!(
        pursuit("table --json --bob a", "a b\n").json()[1],
        json!({"bob": "a", "alice": "b", "turn": "alice", "winner": "bob", "plies": null, "move": null})
    );
    pursuit("table", "Ch\nCl\n").fails(2, "choose one with --case K");
}

#[test]
fn a_slice_is_the_rows_of_the_whole_table_on_any_threads() {
    let input = generate("random -n 150 --seed 1").ok();
    let whole = pursuit("table --threads 3", &input).ok();
    assert_eq!(whole.lines().count(), 1 + 2 * 150 * 149);
    assert!(whole == pursuit("table --threads 1", &input).ok());
    for (flag, column) in [("--bob", 0), ("--alice", 1)] {
        let rows = whole.lines().filter(|row| row.split(',').nth(column) == Some("77"));
        assert!(pursuit(&format!("table {flag} 77"), &input).ok().lines().skip(1).eq(rows));
    }
}

#[test]
fn names_stay_text_in_a_table() {
    let graph = "from,to\nx,=1+1\nx,\"a,\"\"b\"\"\"\nx,-5\nx,'q\nx,007\n";
    let names = |flags: &str| {
        let table = pursuit(&format!("table --bob x {flags}"), graph).ok();
        let rows = csv::Reader::from_reader(table.as_bytes()).into_records().step_by(2);
        rows.map(|row| row.unwrap()[1].to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(names(""), ["'=1+1", "a,\"b\"", "-5", "''q", "007"]);
    assert_eq!(names("--spreadsheet")[..2], [r#"="=1+1""#, r#"="a,""b""""#]);
    assert_eq!(pursuit("table --bob x --json", graph).json()[0]["alice"], "=1+1");
}

#[test]
fn an_output_never_replaces_its_input() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, MAZE).unwrap();
    for command in ["table -o", "draw --svg", "explain --svg"] {
        pursuit(&format!("{command} {0} {0}", file.path().display()), "").fails(2, "would replace");
    }
    assert_eq!(std::fs::read_to_string(&file).unwrap(), MAZE);
}

#[test]
fn one_start_alone_lists_the_other_players_wins() {
    let text = pursuit("--allow-pass --bob 5:2 --verify", MAZE).verified().ok();
    assert_eq!(
        text,
        "With Bob on 5:2, Alice wins from 6 of 10 starts:\n2:1\n3:1\n3:2\n4:2\n2:3\n3:3\n"
    );
    let safe = &pursuit("--allow-pass --alice 3:1 --json", MAZE).json()[0]["safe_starts"];
    assert_eq!(safe, &json!(["1:1", "2:1", "1:2", "3:2", "1:3", "2:3", "3:3"]));
    pursuit("--alice 0:0", MAZE).fails(2, "open cells, named x:y from 0:0 to 6:4");
}

#[test]
fn a_map_is_drawn_in_its_geometry_and_any_other_graph_as_dot() {
    let plain = pursuit("draw --allow-pass --alice 3:1", MAZE).ok();
    assert!(
        plain.contains("1 #..A#1#\n2 #.#.11#\n") && plain.contains("Bob lasts 8 plies (3 starts)"),
        "{plain}"
    );
    let coloured = pursuit("draw --allow-pass --alice 3:1 --color always", MAZE).ok();
    assert!(coloured != plain && anstream::adapter::strip_str(&coloured).to_string() == plain);
    assert!(pursuit("draw", MAZE).ok().contains("against Alice on 1:1"));
    let dot = pursuit("draw --bob a", "a \"x\\&\"\n").ok();
    assert!(dot.contains(r#"label="x\\&amp;\n1 ply""#), "{dot}");
    pursuit("draw", "a b\n").fails(2, "choose one with --alice or --bob");
    pursuit("draw --bob a --alice b", "a b\n").fails(2, "either --alice or --bob");
    pursuit("explain --bob a --alice b --draw", "a b\n").fails(2, "--draw draws a map");
}

#[test]
fn explain_draws_both_paths() {
    let text = pursuit("explain --draw", "B...A\n").ok();
    assert!(text.contains("0 BXaaA\n"), "{text}");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("play.svg");
    pursuit(&format!("explain --alice 3:1 --allow-pass --svg {}", path.display()), MAZE).ok();
    let svg = std::fs::read_to_string(path).unwrap();
    assert!(svg.contains("Alice wins in 8 plies") && svg.contains("Alice's moves"), "{svg}");
}

#[test]
fn moves_from_a_pipe_answer_what_if() {
    let text = play("--allow-pass", MAZE, "n\nundo\nw, 3:2\n").ok();
    for line in [
        "You are Bob. Bob starts on 5:2 and Alice on 1:1.  (Bob wins)",
        "  1. Bob    5:2 -> 5:1  (Alice wins in 11 plies)",
        "Back to before move 1.  (Bob wins)",
        "  3. Bob    4:2 -> 3:2  (Bob wins)",
        "  3:3 (s)     then Bob wins",
    ] {
        assert!(text.contains(line), "{line}\n{text}");
    }
    play("", MAZE, "w\n1:1\n").fails(2, "line 2: Bob cannot go from 4:2 to 1:1");
    play("", MAZE, "e\n").fails(2, "leads into a wall");
    play("", MAZE, "undo\n").fails(2, "no move to take back");
    pursuit("play", MAZE).fails(2, "play needs a file");
}

#[test]
fn alice_can_be_played_and_a_name_comes_before_a_command() {
    let (graph, flags) = ("a b\nb undo\nc undo\nc b\n", "--as alice --bob a --alice c");
    let text = play(flags, graph, "undo\n/undo\nbest\n").ok();
    assert!(
        text.contains("2. Alice  c -> undo") && text.ends_with("on b, so Alice wins.\n"),
        "{text}"
    );
    play(flags, graph, "b b\n").fails(2, "the game is over");
}

#[test]
fn the_deepest_game_is_the_longest_in_the_table() {
    for flags in ["", "--allow-pass", "--allow-pass --first alice", "--pass alice --exit 1:1"] {
        let first = if flags.contains("--first") { "alice" } else { "bob" };
        let rows = pursuit(&format!("table --json {flags}"), MAZE).json();
        let starts = rows.iter().filter(|row| row["turn"] == first);
        let longest = starts.filter_map(|row| row["plies"].as_u64()).max();
        let play = pursuit(&format!("explain --deepest --json {flags}"), MAZE).json().remove(0);
        assert!(longest.is_some() && play["plies"].as_u64() == longest, "{flags}: {play}");
    }
    let ran = pursuit("explain --deepest", "a a\nb b\n");
    assert!(ran.code == 0 && ran.out.is_empty() && ran.err.contains("has no start"), "{ran:?}");
    pursuit("explain --deepest", "B.A.A\n").fails(2, "--deepest cannot be combined with several");
}

#[test]
fn the_plies_to_an_exit_have_a_key_of_their_own() {
    let map = "E.B..A\n";
    let play = pursuit("explain --json", map).json().remove(0);
    assert_eq!((play["plies"].as_u64(), play["escape_plies"].as_u64()), (None, Some(3)));
    let table = pursuit("table --bob 2:0 --alice 5:0", map).ok();
    let rows = "2:0,5:0,bob,bob,,1:0,3\n2:0,5:0,alice,bob,,4:0,4\n";
    assert_eq!(table, format!("bob,alice,turn,winner,plies,move,escape_plies\n{rows}"));
    assert_eq!(pursuit("table --json --bob 2:0 --alice 5:0", map).json()[0]["escape_plies"], 3);
    assert_eq!(pursuit("explain --json", "B..A\n").json()[0].get("escape_plies"), None);
}
