//! Moves and lengths on graphs whose table of lengths is too large.

use serde_json::json;

use crate::{generate, pursuit, shell};

/// Far too little for the lengths of any graph here.
const SMALL: &str = "--memory-limit 32M --threads 1";

#[test]
fn a_capture_on_a_tree_or_a_board_is_exact() {
    for family in ["tree", "path --allow-pass", "king", "king --allow-pass", "grid"] {
        let input = generate(&format!("{family} -n 9000 --starts no --seed 4")).ok();
        let told = &pursuit("explain --json --memory-limit 8M --threads 1", &input).json()[0];
        let [bob, alice] = ["bob", "alice"].map(|key| told[key].as_str().unwrap());
        let rows =
            pursuit(&format!("table --json --exact --bob {bob} --alice {alice}"), &input).json();
        assert!(told["plies"].is_u64() && told["plies"] == rows[0]["plies"], "{family} {told}");
        assert!(told.get("best").is_none() && rows[0].get("best").is_none());
    }
}

#[test]
fn bounds_are_never_given_as_plies() {
    let clock = generate("clock -n 30001 --starts no --seed 1").ok();
    let told = &pursuit(&format!("explain --json {SMALL}"), &clock).json()[0];
    assert_eq!(
        [&told["plies"], &told["best"], &told["winner"]],
        [&json!(null), &json!(false), &json!("alice")]
    );
    let [least, most] = ["least_plies", "most_plies"].map(|key| told[key].as_u64().unwrap());
    assert!(10_000 < least && least < most && most < 30_001 * 30_001, "{told}");

    let text = pursuit(&format!("explain {SMALL}"), &clock).ok();
    assert!(text.starts_with("Case #1: Alice wins in between "), "{text}");
    assert!(
        text.contains("not proved the fastest; --exact") && text.contains("  40. Alice"),
        "{text}"
    );
    pursuit(&format!("explain --exact {SMALL}"), &clock)
        .fails(3, "Alice wins (method trail), but the exact length of the game is out of reach");

    let [bob, alice] = ["bob", "alice"].map(|key| told[key].as_str().unwrap());
    let ran = pursuit(&format!("table --bob {bob} --alice {alice} {SMALL}"), &clock);
    let rows: Vec<_> = ran.out.lines().collect();
    assert_eq!(rows[0], "bob,alice,turn,winner,plies,move,best,least_plies,most_plies");
    assert!(
        rows[1].contains(",bob,alice,,") && rows[1].ends_with(&format!(",false,{least},{most}"))
    );
    assert!(ran.code == 0 && ran.err.contains("not proved the fastest"), "{ran:?}");
}

#[test]
fn a_table_that_no_machine_holds_is_refused_without_advice_to_get_one() {
    let tree = generate("tree -n 800000 --allow-pass --seed 1").ok();
    let ran = pursuit("table --bob 5", &tree);
    ran.fails(3, "one position, given by --bob and --alice, needs far less");
    assert!(!ran.err.contains("raise"), "{ran:?}");
}

#[cfg(unix)]
#[test]
fn a_person_plays_on_a_long_path() {
    let folder = tempfile::tempdir().unwrap();
    let path: String = (1..50_000).map(|v| format!("{v} {}\n", v + 1)).collect();
    std::fs::write(folder.path().join("path.txt"), path).unwrap();
    let game =
        format!("pursuit play path.txt --undirected --allow-pass --bob 100 --alice 104 {SMALL}");
    let text = shell(&format!("echo '101 102 undo best' | {game}"), folder.path()).ok();
    let values = [
        "(Alice wins in 206 plies)",
        "101  (Alice wins in 205 plies)",
        "102  (Alice wins in 1 ply)",
    ];
    assert!(values.iter().all(|value| text.contains(value)), "{text}");
}

/// An open room of 120 × 120 cells, with a dead end of one cell above its first.
fn hall(marks: &[(usize, usize, char)]) -> String {
    let is_open =
        |x: usize, y: usize| (1..121).contains(&x) && (2..122).contains(&y) || (x, y) == (1, 1);
    let cell = |x, y| match marks.iter().find(|mark| (mark.0, mark.1) == (x, y)) {
        Some(mark) => mark.2,
        None => {
            if is_open(x, y) {
                '.'
            } else {
                '#'
            }
        }
    };
    (0..123).map(|y| (0..122).map(|x| cell(x, y)).chain(['\n']).collect::<String>()).collect()
}

#[test]
fn a_large_map_with_an_exit_needs_no_team_engine() {
    let map = hall(&[(110, 60, 'E'), (100, 60, 'B'), (60, 60, 'A')]);
    let explain = |flags: &str, map: &str| {
        pursuit(&format!("explain --allow-pass --json {flags} {SMALL}"), map).json().remove(0)
    };
    let told = explain("", &map);
    assert_eq!([&told["escape_plies"], &told["ending"]], [&json!(19), &json!("exit")]);
    let told = explain("--bob 10:60", &map);
    assert_eq!(
        [&told["escape_plies"], &told["best"], &told["winner"]],
        [&json!(null), &json!(false), &json!("bob")]
    );
    assert_eq!(explain("--bob 1:1 --alice 1:3", &map)["plies"], 4);
    assert_eq!(explain("--alice 60:60 --alice 5:5", &map)["escape_plies"], 19);

    let picture = pursuit(&format!("draw --allow-pass {SMALL}"), &map).ok();
    assert!(
        picture.contains("+  Bob reaches an exit (") && picture.contains(".  Bob is safe ("),
        "{picture}"
    );
}

#[test]
fn a_game_that_ends_at_once_needs_no_table_under_any_rules() {
    let map = hall(&[(110, 60, 'E')]);
    let games = [
        ("--bob 5:5 --alice 5:5 --alice 7:7", 0),
        ("--bob 5:5 --alice 5:5 --endless draw", 0),
        ("--bob 5:5 --alice 9:9 --alice 5:6 --first alice", 1),
    ];
    for (flags, plies) in games {
        assert_eq!(
            pursuit(&format!("explain --json {flags} {SMALL}"), &map).json()[0]["plies"],
            plies
        );
        assert_eq!(
            pursuit(&format!("--verify {flags} {SMALL}"), &map).verified().ok(),
            "Case #1: No\n"
        );
    }
    let ran = pursuit(&format!("explain --bob 5:5 --alice 50:50 --alice 70:70 {SMALL}"), &map);
    ran.fails(3, "only the starts that a proof decides");
    assert!(ran.err.contains("TiB") && !ran.err.contains("raise"), "{ran:?}");
}
