//! `pursuit solve` and `pursuit compare` on contest input.

use serde_json::json;

use crate::{generate, pursuit};

/// One vertex; equal starts; a repeated edge into Alice; a loop to hide on; a stuck Alice.
const CORNERS: &str =
    "5\n1 0\n1 1\n2 1\n1 2\n2 2\n2 2\n1 2\n1 2\n1 2\n2 2\n1 1\n2 2\n1 2\n3 1\n1 2\n1 3\n";
const ANSWERS: &str = "Case #1: No\nCase #2: No\nCase #3: No\nCase #4: Yes\nCase #5: Yes\n";

#[test]
fn every_way_of_asking_gives_the_same_answers() {
    for arguments in ["", "-", "solve", "solve - --engine queue", "--engine matrix", "--threads 3"]
    {
        assert_eq!(pursuit(arguments, CORNERS).ok(), ANSWERS, "{arguments}");
    }
    let checked = pursuit("--verify", CORNERS);
    let verdicts = ANSWERS.lines().count();
    let note = format!("pursuit: --verify found no fault in {verdicts} verdicts (method sweep)\n");
    assert_eq!((checked.code, &*checked.out, checked.err), (0, ANSWERS, note));
    assert_eq!(pursuit("--case 4", CORNERS).ok(), "Case #4: Yes\n");
    pursuit("--json solve cases.in", "").fails(2, "flags go after the command");
    pursuit("--case 6", CORNERS).fails(2, "there is no case 6, only 5 cases");
}

#[test]
fn json_has_the_counts_and_timings() {
    let mut report = pursuit("--json", CORNERS).json().remove(2);
    for key in ["read_seconds", "build_seconds", "solve_seconds"] {
        assert!(report.as_object_mut().unwrap().remove(key).unwrap().is_f64());
    }
    let expected = json!({"case": 3, "vertices": 2, "edges": 1, "bob_wins": false, "lost_bob_to_move": 4, "lost_alice_to_move": 3, "method": "sweep"});
    assert_eq!(report, expected);
}

#[test]
fn many_cases_of_all_sizes_come_out_in_order() {
    let small = generate("mixed -n 30 --cases 3000 --seed 1").ok();
    let large = generate("random -n 5000 --seed 1").ok();
    let [small, large] = [&small, &large].map(|text| text.split_once('\n').unwrap().1);
    let input = format!("6001\n{small}{large}{small}");
    let answers = pursuit("--threads 4", &input).ok();
    assert!(
        answers
            .lines()
            .zip(1..)
            .all(|(line, number)| line.starts_with(&format!("Case #{number}: ")))
    );
    assert_eq!(
        (answers.lines().count(), &answers),
        (6001, &pursuit("--threads 1 --engine queue", &input).ok())
    );
}

#[test]
fn answers_before_an_error_are_printed() {
    let ran = pursuit("", "3\n2 0\n1 2\n2 1\n1 7\n1 2\n");
    assert_eq!((ran.code, &*ran.out), (2, "Case #1: No\n"));
    assert_eq!(
        ran.err,
        "pursuit: standard input: line 5, case 2: expected a vertex (1 to 2) in edge 1 of 1, found \"7\"\n"
    );
}

#[test]
fn what_is_not_a_file_is_named() {
    pursuit("src", "").fails(2, "src: expected a file, found a directory");
    pursuit("missing.in", "").fails(2, "missing.in: cannot open");
    pursuit("", "").fails(2, "found an empty input");
}

#[test]
fn compare_reports_each_engine() {
    let input = generate("king -n 100 --cases 3 --allow-pass --seed 1").ok();
    assert!(pursuit("compare", &input).ok().ends_with("agree on every answer for 3 cases.\n"));
    let reports = pursuit("compare --json", &input).json();
    assert_eq!(
        reports.iter().map(|report| report["engine"].as_str().unwrap()).collect::<Vec<_>>(),
        ["auto", "sweep", "queue", "matrix"]
    );
    assert!(
        reports
            .iter()
            .all(|report| report["status"] == "ok" && report["peak_memory_bytes"].is_u64())
    );
    assert_eq!(reports[3]["speedup_over_matrix"], 1.0);
}

#[test]
fn compare_goes_on_without_an_engine_that_cannot_finish() {
    let statuses = |arguments, input: &str| {
        let reports = pursuit(arguments, input).json();
        reports
            .iter()
            .map(|report| report["status"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let large = generate("random -n 20000 --seed 1").ok();
    assert_eq!(
        statuses("compare --json --memory-limit 100M", &large),
        ["ok", "ok", "out_of_memory", "out_of_memory"]
    );
    let slow = generate("king -n 900 --allow-pass --seed 1").ok();
    assert_eq!(statuses("compare --json --engines matrix --timeout 0.000001", &slow), ["timeout"]);
}

#[test]
fn small_cases_are_changed_as_built_ones_are() {
    let input = generate("mixed -n 140 --cases 60 --seed 2").ok();
    for flags in ["", "--reverse", "--undirected", "--allow-pass --reverse"] {
        let [small, built] = ["", "--engine queue"].map(|engine| {
            let reports = pursuit(&format!("--json {flags} {engine}"), &input).json();
            let keys = ["edges", "bob_wins", "lost_bob_to_move", "lost_alice_to_move"];
            reports.iter().map(|report| keys.map(|key| report[key].clone())).collect::<Vec<_>>()
        });
        assert_eq!(small, built, "{flags}");
    }
}

#[test]
fn counts_are_given_in_place_of_the_files_start() {
    let triangle = "1\n3 3\n1 2\n2 3\n3 1\n2 1\n";
    let expected = "Case #1: 3 vertices, 3 directed edges\n\
        Of 6 starts on different vertices, with Bob to move:\n  \
        Bob wins 3 (50.0%)\n  Alice wins 3 (50.0%)\nSolved 9 pairs of vertices in ";
    let text = pursuit("--counts", triangle).ok();
    assert!(text.starts_with(expected), "{text}");
    assert_eq!(pursuit("--counts --json", triangle).json()[0]["bob_wins"], true);
    pursuit("--counts --bob 1", triangle).fails(2, "cannot be used with");
    pursuit("--counts", "#####\n#ABA#\n#####\n")
        .fails(2, "--counts cannot be combined with several");
}
