//! Summaries, starts by name, `explain` and `copwin`.

use serde_json::json;

use crate::{generate, pursuit};

const ROADS: &str = "from,to\nmill,inn\ninn,\"a \"\"b\"\" \\ &\"\nfarm,mill\n";

#[test]
fn a_graph_without_a_start_gets_a_summary() {
    assert!(pursuit("", ROADS).ok().contains("Alice wins 9 (75.0%)"));
    assert_eq!(pursuit("--json", ROADS).json()[0]["bob_wins"], json!(null));
}

#[test]
fn starts_are_given_by_name() {
    assert_eq!(pursuit("--bob farm --alice inn", ROADS).ok(), "Case #1: Yes\n");
    assert_eq!(pursuit("--bob farm --alice inn --reverse", ROADS).ok(), "Case #1: No\n");
    pursuit("--bob farm --alice barn", ROADS).fails(2, "--alice: the graph has no vertex \"barn\"");
    pursuit("explain --bob farm", ROADS).fails(2, "no start for Alice");
}

#[test]
fn queries_are_answered_in_order_or_not_at_all() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, ROADS).unwrap();
    let ask = |flags: &str, queries: &str| {
        pursuit(&format!("{} --queries - {flags}", file.path().display()), queries)
    };
    assert_eq!(ask("", "farm inn\ninn farm\n").ok(), "farm\tinn\tYes\ninn\tfarm\tNo\n");
    assert_eq!(
        ask("--json", "farm inn\n").json(),
        [json!({"case": 1, "bob": "farm", "alice": "inn", "bob_wins": true, "method": "sweep"})]
    );
    let ran = ask("", "farm inn\ninn barn\n");
    ran.fails(2, "line 2: expected a vertex of the graph, found \"barn\"");
    assert_eq!(ran.out, "");
}

#[test]
fn explain_keeps_names_as_text() {
    let report = pursuit("explain --json --bob inn --alice farm", ROADS).json().remove(0);
    let moves = json!([
        {"ply": 1, "player": "bob", "from": "inn", "to": "a \"b\" \\ &"},
        {"ply": 2, "player": "alice", "from": "farm", "to": "mill"},
    ]);
    assert_eq!(
        [&report["winner"], &report["plies"], &report["ending"], &report["moves"]],
        [&json!("alice"), &json!(2), &json!("bob_stuck"), &moves]
    );
    assert!(
        pursuit("explain --dot --bob inn --alice farm", ROADS)
            .ok()
            .contains(r#"[label="a \"b\" \\ &amp;"]"#)
    );
    assert!(
        pursuit("explain --bob farm --alice inn", ROADS)
            .ok()
            .ends_with("with no move, so Bob escapes.\n")
    );
    pursuit("explain", ROADS).fails(2, "choose one with --bob and --alice");
}

#[test]
fn a_long_play_is_abridged_unless_all_is_asked_for() {
    let input = generate("clock -n 41 --starts deepest --seed 1").ok();
    assert!(pursuit("explain", &input).ok().contains("abridged: 739 moves are left out"));
    for (flags, shown) in [("", 60), ("--all", 799)] {
        let report = pursuit(&format!("explain --json {flags}"), &input).json().remove(0);
        let moves = report["moves"].as_array().unwrap();
        assert_eq!(
            (moves.len(), &moves[shown - 1]["ply"], &report["plies"]),
            (shown, &json!(799), &json!(799))
        );
        assert_eq!(report["omitted_moves"], 799 - shown);
    }
}

#[test]
fn a_drawing_of_a_large_graph_stays_small() {
    let drawing = pursuit("explain --dot", generate("random -n 3000 --seed 1").ok()).ok();
    assert!(drawing.contains("Only the part around the play") && drawing.lines().count() < 700);
}

#[test]
fn copwin_judges_filters_and_sums_up() {
    // A path on four vertices, a square, and a triangle.
    let graphs = "Ch\nCl\nBw\n";
    let verdicts = "Graph #1: cop-win, best start 1, capture time 2\nGraph #2: robber-win\nGraph #3: cop-win, best start 0, capture time 1\n";
    assert_eq!(pursuit("copwin", graphs).ok(), verdicts);
    assert_eq!(pursuit("copwin --filter", graphs).ok(), "Ch\nBw\n");
    assert_eq!(
        pursuit("copwin --summary --json", graphs).json(),
        [json!({"graphs": 3, "cop_win": 2, "max_capture_time": 2})]
    );
    assert_eq!(pursuit("copwin --json --undirected", ROADS).json()[0]["start"], "mill");
    assert_eq!(pursuit("copwin --summary", "?\n").ok(), "1 graph, 0 cop-win\n");
    pursuit("copwin --filter", ROADS).fails(2, "--filter passes on lines of graph6");
}

#[test]
fn copwin_drops_no_direction_of_a_contest_file() {
    pursuit("copwin", generate("cycle -n 9 --seed 1").ok()).fails(2, "--undirected");
    let path = generate("path -n 9 --allow-pass --seed 1").ok();
    pursuit("copwin", &path).ok();
    pursuit("copwin", "a b\nb a\nb c\nc b\nc b\nc d\n").ok();
}

#[test]
fn an_empty_stream_is_no_graphs_only_as_graph6_or_as_a_shard() {
    assert_eq!(pursuit("copwin --summary --format graph6", "").ok(), "0 graphs, 0 cop-win\n");
    for arguments in ["copwin --filter --format graph6", "solve --format graph6"] {
        assert_eq!(pursuit(arguments, "").ok(), "");
    }
    let shard = pursuit("cops --summary --json --shard 0/1", "").ok();
    assert!(pursuit("cops --merge", shard).err.contains("did the generator run?"));
    for arguments in
        ["cops --summary", "cops --cops 2 --filter", "copwin --summary", "copwin --filter"]
    {
        let ran = pursuit(arguments, "");
        ran.fails(2, "an empty input");
        assert_eq!(ran.out, "");
    }
    pursuit("copwin", "").fails(2, "an empty input");
}
