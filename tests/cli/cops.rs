//! `pursuit cops`, and the other rules of `solve`, `explain`, `draw` and `play`.

use serde_json::json;

use crate::{generate, pursuit};

/// A path on four vertices, a square, the Petersen graph, and two edges apart.
const GRAPHS: &str = "Ch\nCl\nIheA@GUAo\nC`\n";

#[test]
fn each_graph_gets_its_cop_number() {
    let text = "Graph #1: cop number 1 (Ch)\nGraph #2: cop number 2 (Cl)\n\
        Graph #3: cop number over 2 (IheA@GUAo)\nGraph #4: cop number 2 (C`)\n";
    assert_eq!(pursuit("cops --max-cops 2", GRAPHS).ok(), text);
    assert!(pursuit("cops --cops 2", GRAPHS).ok().contains("#3: robber-win with 2 cops (IheA"));
    let report = json!({"case": 1, "vertices": 4, "cop_number": 1, "capture_time": 2, "start": ["1"], "graph6": "Ch"});
    assert_eq!(pursuit("cops --capture-time --json", GRAPHS).json()[0], report);
    assert_eq!(pursuit("copwin --json", GRAPHS).json()[2]["graph6"], "IheA@GUAo");
    assert_eq!(pursuit("cops --directed", "a b\nc b\n").ok(), "Graph #1: cop number 2\n");
    assert_eq!(pursuit("cops", "a b\nc b\n").ok(), "Graph #1: cop number 1\n");
}

#[test]
fn directions_that_a_file_declares_are_not_dropped() {
    let graphml = "<graphml><graph edgedefault='directed'><edge source='a' target='b'/><edge source='c' target='b'/></graph></graphml>";
    for file in ["&BOO\n", "digraph { a -> b; c -> b }", graphml] {
        for (command, one_way, both_ways) in
            [("cops", "cop number 2", "cop number 1"), ("copwin", "robber-win", "cop-win")]
        {
            pursuit(command, file).fails(2, "pass --directed to keep them, or --undirected");
            assert!(pursuit(&format!("{command} --directed"), file).ok().contains(one_way));
            assert!(pursuit(&format!("{command} --undirected"), file).ok().contains(both_ways));
        }
    }
    assert_eq!(pursuit("cops", "digraph { a -> b -> a }").ok(), "Graph #1: cop number 1\n");
}

/// Plain lines take a quick way, and those with a header or a space do not.
#[test]
fn both_ways_through_a_stream_agree_and_count_its_lines() {
    let stream = GRAPHS.repeat(300) + "@\n?\n:Fa@x^\n" + GRAPHS;
    for command in ["cops --json --capture-time", "cops --summary", "copwin --json"] {
        assert!(
            pursuit(command, &stream).ok() == pursuit(command, stream.replace('\n', " \n")).ok()
        );
    }
    for (damage, message) in [("C", "truncated"), ("Bx", "zero bits"), ("C!", "graph6 characters")]
    {
        let ran = pursuit("cops --format graph6", format!("{}\n{damage}\n", GRAPHS.repeat(300)));
        ran.fails(2, "line 1202, case 1201");
        assert!(ran.err.contains(message) && ran.out.lines().count() == 1200);
    }
}

#[test]
fn a_filter_passes_on_lines() {
    assert_eq!(pursuit("cops --filter cop_number>=3 --max-cops 2", GRAPHS).ok(), "IheA@GUAo\n");
    assert_eq!(pursuit("cops --filter cop_number<3,capture_time=1", GRAPHS).ok(), "Cl\nC`\n");
    assert_eq!(pursuit("cops --cops 1 --filter", GRAPHS).ok(), "Ch\n");
    pursuit("cops --filter cop_number=3 --max-cops 2", GRAPHS).fails(2, "too low to decide");
    pursuit("cops --filter three", GRAPHS).fails(2, "expected cop_number or capture_time");
    pursuit("cops --filter cop_number=1", "a b\n").fails(2, "passes on lines of graph6");
}

fn summary(flags: &str, graphs: &str) -> String {
    pursuit(&format!("cops --summary --json {flags}"), graphs).ok()
}

#[test]
fn shards_add_up_only_if_each_is_there_once() {
    const MORE: &str = "Cr\nD~{\nDhc\n";
    let shard = |label: &str, graphs| summary(&format!("--capture-time --shard {label}"), graphs);
    let [first, empty, last] = [shard("0/3", GRAPHS), shard("1/3", ""), shard("2/3", MORE)];
    let shards = [&*first, &empty, &last].concat();
    let merged = pursuit("cops --merge --json", &shards).ok();
    assert_eq!(
        pursuit("cops --merge", &merged).ok(),
        pursuit("cops --summary --capture-time", format!("{GRAPHS}{MORE}")).ok()
    );
    let part = pursuit("cops --merge --json --expect 2", first.clone() + &empty).ok();
    assert_eq!(pursuit("cops --merge --json", part + &last).ok(), merged);
    for (input, message) in [
        (first.clone() + &last, "shard 1/3 is missing"),
        (merged + &last, "has counted shard 2/3 too"),
        (first.clone() + &shard("1/3", MORE) + &last, "has counted the same graphs too"),
        (first.clone() + &shard("1/4", "") + &last, "is shard 1/4"),
        (shard("0/2", "Cl\n") + &shard("1/2", "Dhc\n"), "has graphs of 5 vertices"),
        (summary("", GRAPHS) + &summary("", MORE), "--expect K"),
        (shards.clone() + &summary("--lazy", GRAPHS), "summary 4: it was made with --lazy"),
        (shards.replacen("\"2\":2", "\"2\":3", 1), "summary 1: it is damaged"),
        (shards.replacen("\"max_capture_time\":2", "\"max_capture_time\":9", 1), "damaged"),
        (shards[..shards.len() - 9].to_owned(), "line 3"),
        (String::new(), "there is no summary"),
    ] {
        let ran = pursuit("cops --merge", input);
        ran.fails(2, message);
        assert_eq!(ran.out, "");
    }
}

/// Users keep these, so every later release must read them.
#[test]
fn stored_summaries_are_read() {
    let first = r#"{"graphs":3,"by_cop_number":{"2":2},"max_capture_time":null,"by_capture_time":{},"cop_win":2,
        "examples":{"cop_number":{"2":{"case":2,"graph6":"Cl"}},"capture_time":{}},
        "options":{"cops":null,"max_cops":2,"capture_time":false,"lazy":false,"directed":false},"version":1}"#;
    assert!(
        pursuit("cops --merge", first).ok().starts_with("3 graphs, 1 with a cop number over 2\n")
    );
    let two = first.to_owned() + &first.replace("Cl", "Cr");
    pursuit("cops --merge", &two).fails(2, "--expect K");
    pursuit("cops --merge --expect 3", &two).fails(2, "expected 3 summaries, found 2");
    pursuit("cops --merge --expect 2", first.repeat(2)).fails(2, "has counted its graph \"Cl\"");
    let merged = pursuit("cops --merge --json --expect 2", &two).ok();
    let mixed = merged + &summary("--max-cops 2", "Ch\n");
    assert!(pursuit("cops --merge --expect 2", mixed).ok().starts_with("7 graphs, 2 with"));

    let second = r#"{"graphs":1,"by_cop_number":{"2":1},"max_capture_time":null,"by_capture_time":{},"cop_win":1,
        "examples":{"cop_number":{"2":{"case":1,"graph6":"Cl"}},"capture_time":{}},
        "options":{"cops":null,"max_cops":null,"capture_time":false,"lazy":false,"directed":false},
        "inputs":[{"shard":null,"graphs":1,"vertices":[4,4],"digest":"b622579377643b29"}],"version":2}"#;
    assert!(pursuit("cops --merge", second).ok().starts_with("1 graph\n"));
    let again = second.to_owned() + &summary("", "Cl\n");
    pursuit("cops --merge --expect 2", again).fails(2, "has counted the same graphs too");
}

#[test]
fn a_search_that_cannot_fit_gives_the_bounds() {
    let grid = generate("grid -n 10000 --seed 1").ok();
    pursuit("cops --memory-limit 64M", grid).fails(3, "the cop number is from 2 to ");
}

/// In graph6: a square, a ring with a chord, whose search with two cops takes 43 MB, and a path.
fn a_hard_graph_among_others() -> String {
    let is_edge = |low, high| [1, 699].contains(&(high - low)) || (low, high) == (0, 3);
    let pairs = (1..700).flat_map(|high| (0..high).map(move |low| is_edge(low, high)));
    let bits: Vec<_> = pairs.collect();
    let letter =
        |six: &[bool]| char::from(63 + six.iter().fold(0, |sum, &bit| 2 * sum + u8::from(bit)));
    format!("Cl\n~?I{{{}\nCh\n", bits.chunks(6).map(letter).collect::<String>())
}

#[test]
fn a_batch_can_go_on_after_a_hard_graph() {
    let graphs = a_hard_graph_among_others();
    let run = |flags: &str| {
        let ran = pursuit(&format!("cops {flags}"), &graphs);
        ran.fails(3, "1 graph is undecided");
        ran
    };
    let stopped = pursuit("cops --memory-limit 16M", &graphs);
    assert_eq!((stopped.code, &*stopped.out), (3, "Graph #1: cop number 2 (Cl)\n"));
    assert_eq!(
        run("--memory-limit 16M --keep-going").out,
        "Graph #1: cop number 2 (Cl)\n\
        Graph #2: undecided, cop number from 2 to 234, out of memory; 1 cop loses\n\
        Graph #3: cop number 1 (Ch)\n"
    );
    let lines = run("--graph-timeout 1e-9 --cops 2 --json").out;
    let hard: serde_json::Value = serde_json::from_str(lines.lines().nth(1).unwrap()).unwrap();
    assert_eq!(hard["undecided"], json!({"lower_bound": 1, "upper_bound": 700, "out_of": "time"}));
    assert!(hard.get("cop_win").is_none() && hard["cop_number"].is_null());
    let filtered = run("--graph-timeout 1e-9 --filter cop_number>=2");
    assert!(filtered.out == "Cl\n" && filtered.err.contains("undecided: #2, cop number from 1"));

    let flags = "--graph-timeout 1e-9 --max-cops 1 --summary";
    let (text, stored) = (run(flags).out, run(&format!("{flags} --json")).out);
    assert!(text.starts_with("3 graphs, 1 undecided, 1 with a cop number over 1\n"), "{text}");
    let merged = pursuit("cops --merge", &stored);
    assert_eq!((merged.code, merged.out), (3, text));
    pursuit("cops --merge", stored.replace("\"undecided\":1", "\"undecided\":0"))
        .fails(2, "damaged");
}

#[test]
fn a_graph_without_a_short_line_is_named_by_its_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().display();
    std::fs::write(&file, "a b\nb c\n").unwrap();
    assert_eq!(
        pursuit(&format!("cops {path}"), "").ok(),
        format!("Graph #1: cop number 1 ({path})\n")
    );
    std::fs::write(&file, a_hard_graph_among_others()).unwrap();
    let text = pursuit(&format!("cops --cops 1 {path}"), "").ok();
    assert!(
        text.contains(&format!("1 cop (Cl)\nGraph #2: robber-win with 1 cop ({path})\n")),
        "{text}"
    );
}

#[test]
fn the_time_of_the_whole_run_ends_it() {
    let ran = pursuit("cops --keep-going --timeout 1e-9 --summary", a_hard_graph_among_others());
    ran.fails(3, "out of time");
    assert_eq!(ran.out, "");
}

#[test]
fn evidence_has_the_names_and_outlasts_a_search_that_cannot_fit() {
    let report = pursuit("cops --explain --json", "from,to\na,b\nb,c\nx,x\n").json().remove(0);
    let component = |first, vertices| {
        json!({"first": first, "vertices": vertices, "core": 1, "lower_bound": 1,
            "lower_reason": "trivial", "upper_bound": 1, "upper_reason": "corners"})
    };
    let line = json!([{"cops": ["b"], "robber": "a"}, {"cops": ["a"], "robber": "a"}]);
    assert_eq!(
        report["evidence"],
        json!({"components": [component("a", 3), component("x", 1)], "line": line})
    );
    let ran = pursuit("cops --explain --memory-limit 16M", a_hard_graph_among_others());
    ran.fails(3, "case 2: the cop number is from 2 to 234 (1 cop loses), and");
    assert!(ran.out.ends_with("234 cops win: some start is within one move of every vertex.\n"));
}

/// The mouse is on 2 and the cat on 3, and the hole is 1.
const CAT_AND_MOUSE: &str = "1 3\n1 6\n2 4\n3 5\n3 6\n4 5\n4 6\n";

#[test]
fn cat_and_mouse_can_be_a_draw() {
    let ask = |command: &str| {
        pursuit(&format!("{command} --undirected --exit 1 --hole 1 --endless draw"), CAT_AND_MOUSE)
    };
    assert_eq!(ask("solve --bob 2 --alice 3").ok(), "Case #1: Draw\n");
    assert_eq!(ask("solve --bob 6 --alice 3").ok(), "Case #1: Yes\n");
    assert_eq!(ask("solve --bob 6 --alice 3 --first alice").ok(), "Case #1: No\n");
    let report = ask("solve --bob 2 --alice 3 --json").json().remove(0);
    assert_eq!([&report["outcome"], &report["bob_wins"]], [&json!("draw"), &json!(false)]);
    assert!(ask("solve --alice 3 --json").json()[0]["drawn_starts"].to_string().contains("\"2\""));
    assert!(ask("solve").ok().contains("Neither wins"));
    let story = ask("explain --bob 2 --alice 3 --json").json().remove(0);
    assert_eq!(
        [&story["outcome"], &story["winner"], &story["ending"]],
        [&json!("draw"), &json!(null), &json!("repeats")]
    );
    assert!(
        ask("explain --bob 6 --alice 3").ok().ends_with("Bob is on the exit 1, so he escapes.\n")
    );
    assert!(ask("draw --alice 3").ok().contains("a draw ("));
}

#[test]
fn only_other_rules_bring_an_outcome() {
    let outcome = |flags: &str| {
        pursuit(&format!("--json --bob a --alice b {flags}"), "b a\na c\n").json()[0]
            .get("outcome")
            .cloned()
    };
    assert_eq!(outcome(""), None);
    assert_eq!(outcome("--first alice"), Some(json!("alice")));
    assert_eq!(outcome("--hole a"), Some(json!("bob")));
    assert_eq!(outcome("--hole a --pass alice"), Some(json!("alice")));
    assert_eq!(outcome("--hole a --pass alice --pass bob --endless draw"), Some(json!("draw")));
}

const GHOSTS: &str = "#######\n#A.B.A#\n#.#.#.#\n#..E..#\n#######\n";

#[test]
fn a_map_may_have_a_team_and_an_exit() {
    assert_eq!(pursuit("", GHOSTS).ok(), "Case #1: Yes\n");
    assert_eq!(pursuit("--alice 2:3 --alice 5:1 --bob 3:1", GHOSTS).ok(), "Case #1: No\n");
    let story = pursuit("explain --json", GHOSTS).json().remove(0);
    let plies: Vec<_> =
        story["moves"].as_array().unwrap().iter().map(|made| &made["ply"]).collect();
    assert!(
        plies == [1, 2, 2, 3]
            && story["team"] == json!(["1:1", "5:1"])
            && story["ending"] == "exit",
        "{story}"
    );
    assert!(pursuit("draw", GHOSTS).ok().contains("3 #++E++#"));
    assert!(
        pursuit("--alice 1:1 --alice 5:1", GHOSTS)
            .ok()
            .starts_with("With Alice on 1:1, 5:1, Bob is safe on")
    );

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, GHOSTS).unwrap();
    let text =
        pursuit(&format!("play {} --as alice", file.path().display()), "e\nvalues\nundo\ns w\n")
            .ok();
    assert!(
        text.contains("token 2, on 5:1") && text.contains("2. Alice  1:1 -> 1:2, 5:1 -> 4:1"),
        "{text}"
    );
    assert!(text.ends_with("Bob is on the exit 3:3, so he wins.\n"), "{text}");
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    pursuit("table", GHOSTS).fails(2, "table cannot be combined with several tokens");
    pursuit("--engine queue --hole b", "a b\n").fails(2, "--engine cannot be combined with --hole");
    pursuit("--engine queue", "B.AE\n").fails(2, "--engine cannot be combined with an exit");
    pursuit("draw --bob 3:1", GHOSTS).fails(2, "draw --bob cannot be combined with several tokens");
}

#[test]
fn every_command_takes_the_rules_that_its_method_serves() {
    let ask = |command: &str| {
        pursuit(&format!("{command} --undirected --exit 1 --hole 1 --endless draw"), CAT_AND_MOUSE)
    };
    assert!(ask("table --bob 2 --alice 3").ok().contains("\n2,3,bob,draw,,4,\n"));
    assert!(
        ask("solve --bob 2 --alice 3 --json --verify").verified().json()[0]["verify_seconds"]
            .is_number()
    );
    let queries = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&queries, "2 3\n6 3\n").unwrap();
    assert_eq!(
        ask(&format!("--queries {}", queries.path().display())).ok(),
        "2\t3\tDraw\n6\t3\tYes\n"
    );
}

#[test]
fn equal_games_under_other_flags_take_the_same_method() {
    let tree = generate("tree -n 40000 --seed 1").ok();
    let answer = |flags: &str| {
        let report = pursuit(&format!("--json --memory-limit 40M {flags}"), &tree).json().remove(0);
        ["bob_wins", "lost_bob_to_move", "method"].map(|key| report[key].clone())
    };
    for flags in ["--pass bob --pass alice", "--allow-pass --pass bob --endless bob"] {
        assert_eq!(answer(flags), answer("--allow-pass"));
    }
    let random = generate("random -n 2e4 --seed 1").ok();
    pursuit("draw --first alice --memory-limit 40M", random).ok();
}

#[test]
fn more_cops_than_vertices_cost_nothing() {
    let text = pursuit("cops --cops 65535 --capture-time --memory-limit 40M", "C`\n").ok();
    assert!(text.ends_with("capture time 0, best start 0, 1, 2, 3 (C`)\n"), "{text}");
}

#[test]
fn flags_that_would_be_ignored_are_refused() {
    for command in [
        "cops --allow-pass",
        "copwin --reverse",
        "cops --merge --undirected",
        "cops --threads 1 --merge",
    ] {
        pursuit(command, "").fails(2, "Usage:");
    }
}
