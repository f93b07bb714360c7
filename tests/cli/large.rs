//! Single starts on graphs whose table does not fit, and `--timeout`.

use serde_json::json;

use crate::{generate, pursuit};

/// Under this limit, the table of 40,000 vertices fails if most pairs are lost.
const LIMIT: &str = "--memory-limit 40M";

#[test]
fn each_family_is_decided_by_its_argument_and_verified() {
    let families = [
        ("tree", false, "folds"),
        ("path --allow-pass", false, "folds"),
        ("king", false, "folds"),
        ("copwin", false, "folds"),
        ("grid", false, "folds"),
        ("grid --allow-pass", true, "window"),
        ("dag", true, "heights"),
        ("random --degree 6", true, "haven"),
    ];
    for (family, bob_wins, method) in families {
        let input = generate(&format!("{family} -n 40000 --seed 1")).ok();
        let report = pursuit(&format!("--json --no-counts --verify {LIMIT}"), input)
            .verified()
            .json()
            .remove(0);
        let found = ["bob_wins", "method", "lost_bob_to_move"].map(|key| report[key].clone());
        assert_eq!(found, [json!(bob_wins), json!(method), json!(null)], "{family}");
    }
}

#[test]
fn folds_give_the_counts_that_the_table_does() {
    for family in ["tree", "king", "grid"] {
        let input = generate(&format!("{family} -n 2500 --seed 1")).ok();
        let argued = pursuit("--json --verify", &input).verified().json().remove(0);
        let swept = pursuit("--json --engine sweep", &input).json().remove(0);
        for key in ["bob_wins", "lost_bob_to_move", "lost_alice_to_move"] {
            assert_eq!(argued[key], swept[key], "{family}");
        }
        assert!(argued["method"] != "sweep" && swept["method"] == "sweep");
    }
}

/// A path of 40,000 vertices that ends in a ring of nine, and a triangle on its own.
fn lollipop() -> String {
    let path: String = (1..40_000).map(|vertex| format!("{} {vertex}\n", vertex - 1)).collect();
    format!("# Undirected\n{path}0 8\na b\nb c\nc a\n")
}

#[test]
fn queries_need_no_table_while_arguments_decide_them() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, lollipop()).unwrap();
    let command = format!("{} --queries - --verify {LIMIT}", file.path().display());
    let answers = "a\tb\tNo\n900\t900\tNo\n900\t899\tNo\n899\t900\tYes\n20000\t4\tNo\n5\ta\tYes\n";
    let queries = answers.replace("\tNo", "").replace("\tYes", "");
    assert_eq!(pursuit(&command, queries).verified().ok(), answers);
}

#[test]
fn explain_needs_no_table_for_an_escape_or_a_short_game() {
    let explain = |flags: &str, input: &str| {
        pursuit(&format!("explain --json {LIMIT} {flags}"), input).json().remove(0)
    };
    let escape = explain("--bob 30000 --alice 30002", &lollipop());
    assert_eq!([&escape["winner"], &escape["ending"]], ["bob", "repeats"]);
    let star: String = (1..40_000).map(|leaf| format!("hub v{leaf}\n")).collect();
    assert_eq!(explain("--undirected --bob hub --alice v7", &star)["plies"], 3);
}

#[test]
fn a_robber_win_and_balanced_starts_need_no_table() {
    assert_eq!(
        pursuit(&format!("copwin {LIMIT}"), generate("grid -n 40000 --seed 1").ok()).ok(),
        "Graph #1: robber-win\n"
    );
    let input =
        generate(&format!("grid -n 40000 --cases 4 --starts balanced --seed 1 {LIMIT}")).ok();
    assert_eq!(pursuit(LIMIT, input).ok().matches("Yes").count(), 2);
}

#[test]
fn a_table_that_cannot_fit_is_foreseen_and_the_advice_works() {
    let tree = generate("tree -n 40000 --seed 1").ok();
    let ran = pursuit(&format!("--engine sweep {LIMIT}"), &tree);
    assert!(
        ran.err.contains("needs at least 19") || ran.err.contains("needs at least 20"),
        "{ran:?}"
    );
    ran.fails(3, "without --engine, this start needs no table");
    pursuit(&format!("--json --bob 9 --alice 3 {LIMIT}"), lollipop()).fails(3, "with --no-counts");
    pursuit(&format!("--json --bob 9 --alice 3 {LIMIT} --no-counts"), lollipop()).ok();

    // Here a full table would be smaller than the limit that failed.
    let ran = pursuit("--engine sweep --memory-limit 3M", generate("king -n 4900 --seed 1").ok());
    ran.fails(3, "out of memory");
    assert!(!ran.err.contains("expect about"), "{ran:?}");
    // And here no argument helps.
    let ran = pursuit("--memory-limit 8M --bob 9000 --alice 3000", without_an_argument(20_000));
    assert!(ran.code == 3 && !ran.err.contains("needs no table"), "{ran:?}");
}

/// A path with steps of one both ways, and of two one way. Nothing folds, and Bob has no haven.
pub(crate) fn without_an_argument(vertices: u32) -> String {
    let path = (1..vertices).flat_map(|v| [(v, v - 1), (v - 1, v), (v, v.saturating_sub(2))]);
    path.map(|(from, to)| format!("{from} {to}\n")).collect()
}

/// Each table takes more than half of the limit, in small pieces that the allocator would keep.
#[test]
fn the_memory_of_one_case_is_free_for_the_next() {
    let input = generate("grid -n 19600 --cases 3 --seed 1").ok();
    let answers = pursuit("--engine sweep --memory-limit 72M", &input).ok();
    assert_eq!(answers, pursuit("solve", &input).ok());
}

#[test]
fn a_timeout_ends_each_command_with_exit_3() {
    let input = generate("clock -n 200000 --starts no --seed 1").ok();
    for command in ["solve --engine sweep", "explain --exact", "explain --deepest"] {
        pursuit(&format!("{command} --timeout 0.2 --memory-limit 1T"), &input)
            .fails(3, "out of time; raise --timeout");
    }
    pursuit(
        "cops --directed --cops 1 --timeout 0.2 --memory-limit 1T",
        without_an_argument(200_000),
    )
    .fails(3, "out of time");
    assert_eq!(pursuit("--timeout 200", &input).ok(), "Case #1: No\n");
}

#[cfg(unix)]
#[test]
fn a_timeout_ends_a_wait_for_input() {
    let folder = tempfile::tempdir().unwrap();
    crate::shell("mkfifo pipe && exec 3<>pipe && pursuit --timeout 0.1 pipe", folder.path())
        .fails(3, "out of time");
}

#[test]
fn a_capture_time_needs_no_table() {
    let path: String = (1..100_001).map(|vertex| format!("{} {vertex}\n", vertex - 1)).collect();
    let text = pursuit(&format!("copwin {LIMIT}"), path).ok();
    assert_eq!(text, "Graph #1: cop-win, best start 50000, capture time 50000\n");
}

#[test]
fn arguments_under_other_rules_need_no_table() {
    for (flags, outcome, method) in [
        ("--bob 900 --alice 20000 --alice 5 --exit 1700", "bob", "race"),
        ("--bob 30000 --alice 30002 --exit a --hole 7", "bob", "haven"),
        ("--bob 20000 --alice a --alice 4", "alice", "folds"),
    ] {
        let command = format!("--json --no-counts --verify {LIMIT} {flags}");
        let report = pursuit(&command, lollipop()).verified().json().remove(0);
        assert_eq!([&report["outcome"], &report["method"]], [outcome, method], "{flags}");
    }
}
