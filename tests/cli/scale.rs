//! The questions for graphs whose table is out of reach: samples, shards, streams of queries, and what
//! is said before a failure.

use serde_json::{Value, json};

use crate::{generate, pursuit};

/// It has a haven, and is large enough for the pieces.
fn network() -> String {
    generate("rmat -n 5000 --seed 1 --allow-pass").ok()
}

fn counts(object: &Value) -> [u64; 2] {
    ["lost_bob_to_move", "lost_alice_to_move"].map(|key| object[key].as_u64().unwrap())
}

fn shards(count: u32, flags: &str, graph: &str) -> Vec<String> {
    (0..count)
        .map(|index| pursuit(&format!("--shard {index}/{count} {flags}"), graph).ok())
        .collect()
}

#[test]
fn the_pieces_give_the_counts_and_slices_of_the_sweep() {
    // A small table is checked in full, and a large one on a sample.
    assert_eq!(
        pursuit("--json --verify", network()).verified().json()[0].get("verify_sampled_rows"),
        None
    );
    let graph = generate("rmat -n 33000 --degree 4 --seed 1 --allow-pass").ok();
    let ran = pursuit("--json --verify -v", &graph);
    assert!(ran.err.contains("a sample of") && ran.err.contains("pieces  "), "{ran:?}");
    assert!(
        ran.err.contains("settled the counts") && !ran.err.contains("settled every"),
        "{ran:?}"
    );
    let own: Value = serde_json::from_str(&ran.out).unwrap();
    assert!(own["verify_sampled_rows"].as_u64() > Some(20), "{own}");
    assert_eq!(counts(&own), counts(&pursuit("--json --engine sweep", &graph).json()[0]));
    let graph = network();
    for flags in
        ["--bob 7", "--alice 7", "--bob 9 --losing", "--alice 9 --losing --first alice --json"]
    {
        assert_eq!(
            pursuit(flags, &graph).ok(),
            pursuit(&format!("{flags} --engine sweep"), &graph).ok()
        );
    }
}

#[test]
fn dense_pieces_go_to_the_sweep_unless_the_table_holds_far_more() {
    // A ring with passing is a haven. Beside it lie paths of 1,000, on which Bob always loses, and
    // `sinks` that the whole ring can reach.
    let graph = |sinks: u32| {
        let ring =
            (0..30_000).map(|v| (v, (v + 1) % 30_000)).chain((0..sinks).map(|v| (v, 36_000 + v)));
        let paths =
            (30_000..36_000).filter(|v| v % 1000 > 0).flat_map(|v| [(v, v - 1), (v - 1, v)]);
        ring.chain(paths).map(|(from, to)| format!("{from} {to}\n")).collect::<String>()
    };
    let tried =
        |flags: &str, sinks| pursuit(&format!("-v --allow-pass --threads 1 {flags}"), graph(sinks));
    let ran = tried("", 0);
    assert!(
        ran.err.contains("did not settle the counts") && ran.err.contains("settled every"),
        "{ran:?}"
    );
    let ran = tried("--alice 30001", 0);
    assert!(ran.code == 0 && !ran.err.contains("pieces"), "{ran:?}");
    let ran = tried("", 30_000);
    assert!(
        ran.err.contains("did not settle every") && ran.out.contains("Alice wins 905,994,000"),
        "{ran:?}"
    );
}

#[test]
fn a_slice_lists_either_side() {
    let triangle = "a b\nb c\nc a\n";
    assert_eq!(
        pursuit("--alice a --losing", triangle).ok(),
        "With Alice on a, Bob loses on 1 of 2 starts:\nc\n"
    );
    assert_eq!(
        pursuit("--bob c --losing --json", triangle).json(),
        [json!({"case": 1, "bob": "c", "losing_starts": ["b"]})]
    );
    pursuit("--losing", triangle).fails(2, "--losing needs either --bob or --alice");
}

#[test]
fn shards_add_up_with_and_without_pieces() {
    for (graph, is_shared) in [(network(), true), (generate("tree -n 300 --seed 1").ok(), false)] {
        let all = shards(3, "", &graph);
        assert_eq!(all[2].contains(r#""rows":0,"#), !is_shared);
        let whole = &pursuit("--json --engine sweep", &graph).json()[0];
        assert_eq!(counts(&pursuit("--merge --json", all.concat()).json()[0]), counts(whole));
    }
    let ring = "a b\nb c\nc d\nd a\n";
    let flags = "--allow-pass --first alice";
    assert_eq!(pursuit("--merge", shards(2, flags, ring).concat()).ok(), pursuit(flags, ring).ok());
}

#[test]
fn a_stored_shard_of_version_1_is_merged() {
    let stored = r#"{"version":1,"graph":{"vertices":4,"edges":8,"checksum":"c1fef7761e9a6d64"},"rules":{"pass":true,"first":"bob"},"shard":"0/1","rows":4,"lost_bob_to_move":4,"lost_alice_to_move":8}"#;
    assert_eq!(counts(&pursuit("--merge --json", stored).json()[0]), [4, 8]);
    assert_eq!(shards(1, "--allow-pass", "a b\nb c\nc d\nd a\n"), [format!("{stored}\n")]);
}

#[test]
fn a_merge_refuses_what_is_not_one_whole_set() {
    let ring = "a b\nb c\nc d\nd a\n";
    let [first, second]: [String; 2] = shards(2, "--allow-pass", ring).try_into().unwrap();
    let other = |flags, graph| shards(2, flags, graph).pop().unwrap();
    for (last, message) in [
        (String::new(), "shard 1/2 is missing"),
        (first.clone(), "has counted shard 0/2 too"),
        (second[..second.len() - 9].to_owned(), "expected the output of solve --shard"),
        (other("--allow-pass --reverse", ring), "another graph"),
        (other("--allow-pass --first alice", ring), "other rules"),
        (second.replace("1/2", "1/3"), "is shard 1/3"),
        (second.replace(r#""version":1"#, r#""version":2"#), "it has version 2"),
        (second.replace(r#""rows":2"#, r#""rows":1"#), "3 of 4 rows"),
        (second.replace(r#""rows":2"#, r#""rows":18446744073709551615"#), "it is damaged"),
    ] {
        pursuit("--merge", first.clone() + &last).fails(2, message);
    }
    pursuit("--merge", "").fails(2, "did its job finish?");
    pursuit("--shard 0/2 --exit a", ring).fails(2, "--shard cannot be combined with --exit");
}

#[test]
fn a_sample_brackets_the_exact_share() {
    let graph = generate("dag -n 3000 --seed 1 --allow-pass").ok();
    let lost = counts(&pursuit("--json", &graph).json()[0])[0];
    let exact = 1.0 - (lost - 3000) as f64 / (3000.0 * 2999.0);
    let sample = &pursuit("--sample 4000 --seed 3 --json", &graph).json()[0];
    let [low, high] = [0, 1].map(|end| sample["interval"][end].as_f64().unwrap());
    assert!(low < exact && exact < high && high - low < 0.032, "{exact} {sample}");
    assert_eq!((&sample["estimate"], &sample["open_starts"]), (&json!(true), &json!(0)));
}

#[test]
fn starts_that_a_sample_leaves_open_widen_its_interval() {
    // Half of the vertices are sinks, on which heights decide.
    let sinks: String = (20_000..40_000).map(|sink| format!("0 {sink}\n")).collect();
    let graph = crate::large::without_an_argument(20_000) + &sinks;
    let sample = &pursuit("--sample 50 --json --memory-limit 16M --threads 1", graph).json()[0];
    let [bob, alice, open] =
        ["bob", "alice", "open"].map(|key| sample[format!("{key}_starts")].as_u64().unwrap());
    let width = sample["interval"][1].as_f64().unwrap() - sample["interval"][0].as_f64().unwrap();
    assert!(
        (1..25).contains(&open) && bob + alice + open == 50 && width > open as f64 / 50.0,
        "{sample}"
    );
}

#[test]
fn what_is_known_is_printed_before_the_counts_fail() {
    let graph = generate("clock -n 100000 --seed 1").ok();
    let ran = pursuit("--json --memory-limit 24M --threads 1", &graph);
    ran.fails(3, "with --no-counts, this start needs no table; --sample 1000");
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    assert!(report["bob_wins"].is_boolean() && report["lost_bob_to_move"].is_null(), "{report}");

    let edges: String = graph.lines().skip(2).take(100_001).flat_map(|line| [line, "\n"]).collect();
    let ran = pursuit("--memory-limit 24M --threads 1", edges);
    ran.fails(3, "one start, with --bob and --alice, mostly needs no table");
    assert_eq!(ran.out, "100,000 vertices, 100,001 directed edges\n");
}

#[cfg(unix)]
mod streams {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    /// Sends each of `lines` once the answers to those before have come, as many as it says. Returns
    /// them, and standard error.
    fn converse(lines: &[(&str, usize)]) -> (String, String) {
        let folder = tempfile::tempdir().unwrap();
        let graph = folder.path().join("triangle");
        std::fs::write(&graph, "0 1\n1 2\n2 0\n").unwrap();
        let mut command = Command::new(crate::PURSUIT);
        command.arg(graph).args(["--queries", "-", "--timeout", "120"]);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut answers, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        for &(line, count) in lines {
            child.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
            (0..count).for_each(|_| _ = answers.read_line(&mut text).unwrap());
        }
        (text, String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap())
    }

    #[test]
    fn each_query_is_answered_as_it_comes() {
        let (answers, errors) = converse(&[
            ("alice,bob\n", 0),
            ("0,1\n", 1),
            ("# a remark\n\n0,2\r\n1,", 1),
            ("0\n", 1),
            ("1,7\n", 1),
        ]);
        assert_eq!(answers, "1\t0\tYes\n2\t0\tNo\n0\t1\tNo\n");
        assert!(errors.contains("line 7: expected a vertex of the graph"), "{errors}");
        assert_eq!(converse(&[("1 0\n", 1)]), ("1\t0\tYes\n".to_owned(), String::new()));
    }

    #[test]
    fn a_first_row_that_may_be_numbered_is_not_guessed_at() {
        let (answers, errors) = converse(&[("0 1 2\n", 1)]);
        assert!(answers.is_empty() && errors.contains("numbers the rows"), "{answers} {errors}");
    }
}
