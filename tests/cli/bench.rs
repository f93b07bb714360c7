//! `pursuit bench` and `pursuit compare`: what they report, never how fast.

use serde_json::{Value, json};

use crate::pursuit;

#[test]
fn a_benchmark_has_a_row_for_each_engine_and_size() {
    let folder = tempfile::tempdir().unwrap();
    let [table, chart] = ["t.csv", "t.svg"].map(|name| folder.path().join(name));
    let files = format!("--csv {} --svg {}", table.display(), chart.display());
    let flags = "--family path --family cycle --sizes 40,10,20,80,10 --repeats 2 --timeout 99";
    assert!(pursuit(&format!("bench {flags} {files}"), "").ok().contains("for 8 graphs"));
    let rows: Vec<_> =
        csv::Reader::from_path(table).unwrap().records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 32);
    assert!(rows[3].iter().take(6).eq(["path", "10", "18", "matrix", "ok", "2"]));
    assert!(rows[3].iter().skip(13).take(3).eq(["1", "1", "table"]) && &rows[3][11] == "1.000");
    assert_eq!([&rows[0][3], &rows[0][15]], ["auto", "start"]);
    let chart = std::fs::read_to_string(chart).unwrap();
    for text in [
        "path: time",
        "cycle: peak memory",
        "vertices, n",
        "O(n³) solution; 1 thread",
        "seed 1",
        "x as fast as matrix at 80 vertices",
    ] {
        assert!(chart.contains(text), "{text}");
    }
}

#[test]
fn an_engine_that_drops_out_stays_out() {
    let flags = "--family cycle --sizes 10,3000,4000 --repeats 1 --timeout 99 --memory-limit 8M";
    let text = pursuit(&format!("bench {flags}"), "").ok();
    assert_eq!(text.matches("out of memory; dropped").count(), 2, "{text}");
    assert_eq!(
        text.matches("4,000  ").count(),
        4,
        "two rows, with their vertices and edges: {text}"
    );
    let text = pursuit("bench --family king --sizes 3000,4000 --timeout 1e-9", "").ok();
    assert!(text.matches("timed out").count() == 4 && !text.contains("4,000"), "{text}");
}

#[test]
fn a_bad_request_fails_before_anything_runs() {
    for (flags, message) in [
        ("--sizes 100,1", "from 2"),
        ("--svg no/such.svg", "does not exist"),
        ("--svg x.PNG", "SVG only"),
        ("--family king --degree 3", "king takes no degree"),
        ("--file no-such.txt", "cannot open"),
        ("--stack 1G", "for a program"),
    ] {
        let ran = pursuit(&format!("bench {flags}"), "");
        ran.fails(2, message);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn compare_gives_the_size_of_all_cases() {
    let report =
        pursuit("compare --json", "2\n3 1\n1 2\n1 2\n4 2\n1 2\n2 1\n1 2\n").json().remove(0);
    assert_eq!([&report["cases"], &report["vertices"], &report["edges"]], [2, 7, 3]);
}

/// The values of one key in the objects of a list.
fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[test]
fn options_and_threads_each_get_rows() {
    let flags = "--family random --sizes 300 --degree 8,1,4,2 --engines sweep,queue --threads 3,1 --repeats 1";
    let report = pursuit(&format!("bench {flags} --json --seed 7"), "").json().remove(0);
    let rows = report["rows"].as_array().unwrap();
    assert!(report["seed"] == 7 && report["cores"].as_u64() > Some(0) && rows.len() == 12);
    let first = json!(rows[..3]);
    assert_eq!(
        [column(&first, "threads"), column(&first, "edges")],
        [json!([1, 3, 1]), json!([300, 300, 300])]
    );
    let [speed_up, efficiency] =
        ["speedup_over_fewest_threads", "efficiency"].map(|key| rows[1][key].as_f64().unwrap());
    assert!((speed_up / 3.0 - efficiency).abs() < 1e-9 && rows[2]["efficiency"].is_null());
    assert_eq!(column(&report["curves"], "largest_answered"), json!([2400, 2400, 2400]));
    assert_eq!(report["curves"][0]["against"], "edges");
    let few = pursuit("bench --family path --sizes 10,100,1000 --engines auto --json", "")
        .json()
        .remove(0);
    assert!(few["curves"][0]["exponent"].is_null());
}

#[test]
fn auto_answers_where_no_table_fits() {
    let board = crate::generate("king -n 40000 --seed 1").ok();
    let reports = pursuit("compare --json --memory-limit 64M", board).json();
    assert_eq!(
        column(&json!(reports), "status"),
        json!(["ok", "out_of_memory", "out_of_memory", "out_of_memory"])
    );
}

#[cfg(unix)]
#[test]
fn programs_are_checked_and_timed_whole_beside_the_engines() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(crate::stress::planted(), folder.path().join("mine")).unwrap();
    let programs =
        "-- ./mine -- ./mine alice-moves-first -- ./mine small-array -- ./mine 200-megabytes";
    let flags = "--family king --sizes 16,100,144 --engines sweep --repeats 1 --timeout 99 --program-memory 100M";
    let ran = crate::shell(
        &format!("pursuit bench {flags} --json --svg a.svg {programs}"),
        folder.path(),
    );
    ran.fails(1, "2 programs gave a wrong answer or crashed");
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    let statuses =
        ["ok", "ok", "wrong_answer", "ok", "out_of_memory", "ok", "ok", "crash", "ok", "ok"];
    assert_eq!(column(&report["rows"], "status"), json!(statuses));
    assert_eq!(column(&report["rows"], "timed"), json!(vec!["process"; 10]));
    assert_eq!(column(&report["curves"], "largest_answered"), json!([144, 144, null, 16, null]));
    assert!(folder.path().join("a.svg").exists());
    let slow = crate::shell(
        "pursuit bench --family path --sizes 9 --engines auto --timeout 0.05 -- sleep 99",
        folder.path(),
    );
    assert!(slow.ok().lines().any(|line| line.contains("sleep 99") && line.contains("timed out")));
}

#[test]
fn the_default_sizes_double_up_to_the_largest_and_suit_the_options() {
    let sizes = |flags: &str| {
        let run = format!("bench --engines queue --repeats 1 --timeout 99 --json {flags}");
        column(&pursuit(&run, "").json().remove(0)["rows"], "vertices")
    };
    assert_eq!(sizes("--family path --max-n 100"), json!([12, 25, 50, 100]));
    assert_eq!(sizes("--family path --max-n 5"), json!([5]));
    assert_eq!(sizes("--family random --edges 2000 --max-n 100"), json!([50, 100]));
    pursuit("bench --family random --edges 2000 --max-n 40", "").fails(2, "size 40");
}

#[test]
fn the_summary_compares_with_matrix_at_the_largest_size_that_both_reach() {
    let run = "bench --family cycle --sizes 10,20,3000 --engines auto,matrix --repeats 1 --timeout 99 --memory-limit 8M";
    let text = pursuit(run, "").ok();
    let line = text.lines().find(|line| line.contains("cycle: auto: 3,000 vertices")).unwrap();
    assert!(line.ends_with("x as fast as matrix at 20 vertices"), "{text}");
    let report = pursuit(&format!("{run} --json"), "").json().remove(0);
    assert_eq!(column(&report["curves"], "compared_at"), json!([20, null]));
    assert_eq!(
        report["curves"][0]["speedup_over_matrix"],
        report["rows"][2]["speedup_over_matrix"]
    );
}

#[cfg(unix)]
#[test]
fn a_program_that_holds_few_vertices_is_timed_on_every_family() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(crate::stress::planted(), folder.path().join("mine")).unwrap();
    let bench = |flags: &str| {
        let usual = "--family path,cycle --engines auto --repeats 1 --timeout 99";
        crate::shell(&format!("pursuit bench {usual} {flags} -- ./mine small-array"), folder.path())
    };
    let ran = bench("--max-n 240 --json");
    ran.fails(
        1,
        "1 program gave a wrong answer or crashed, but only on over 100 vertices; --max-n",
    );
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(column(&report["curves"], "largest_answered"), json!([240, 60, 240, 60]));
    let first = ["cases", "max_vertices", "vertices"].map(|key| &report["rows"][0][key]);
    assert_eq!(first, [30, 15, 450]);
    assert!(bench("--max-n 99").ok().contains("cycle: ./mine small-array: 99 vertices (all that"));
}

#[cfg(unix)]
#[test]
fn a_program_gets_several_starts_of_one_graph() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "--family dag --sizes 200 --engines auto --repeats 4 --timeout 99";
    let verdicts = |starts: &str| {
        let program = "sh -c 'pursuit | tee -a answers'";
        let script =
            format!("pursuit bench {flags} {starts} -- {program} > table && tail -4 answers");
        let answers = crate::shell(&script, folder.path()).ok();
        ["Yes", "No"].map(|verdict| answers.matches(verdict).count())
    };
    assert_eq!((verdicts(""), verdicts("--starts no")), ([2, 2], [0, 4]));
}

#[cfg(unix)]
#[test]
fn a_bad_access_is_not_called_a_stack_overflow() {
    let folder = tempfile::tempdir().unwrap();
    // The program holds more memory than its stack could, as one with large arrays does.
    let bench = "pursuit bench --family path --sizes 9 --engines auto --stack 256K --timeout 99";
    let report = crate::shell(&format!("{bench} -- sh -c 'kill -SEGV $$'"), folder.path()).out;
    assert!(report.contains("past the end of an array") && !report.contains("likely"), "{report}");
}

#[cfg(unix)]
#[test]
fn a_file_is_timed_and_its_name_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let run = |script: &str| crate::shell(script, folder.path());
    run("printf 'a b\\nb c\\nc a\\n' > '=a|<b>.txt'; pursuit-gen tree -n 30 --cases 3 --seed 1 > t.in").ok();
    let text = run(
        "pursuit bench --file '=a|<b>.txt' t.in --repeats 1 --markdown --csv t.csv --svg t.svg",
    )
    .ok();
    assert!(
        text.contains(r"| =a\|\<b\>.txt | 1 | 3 | 3 | auto |")
            && text.contains("| t.in | 3 | 30 | 58 |"),
        "{text}"
    );
    assert!(run("cat t.csv").ok().contains("\n'=a|<b>.txt,3,3,auto,ok,"));
    run("pursuit bench --file t.in --repeats 1 --engines auto -- pursuit").ok();
    run("pursuit bench --file '=a|<b>.txt' -- pursuit").fails(2, "a program needs a start");
    run("pursuit bench --file t.in --csv ./t.in").fails(2, "would replace an input");
}

#[cfg(unix)]
#[test]
fn an_input_from_a_stream_is_neither_replaced_nor_opened_twice() {
    let folder = tempfile::tempdir().unwrap();
    let run = |script: &str| crate::shell(script, folder.path());
    let input = run("pursuit-gen tree -n 30 --seed 1 | tee t.in").ok();
    run("pursuit bench --file - --csv t.in < t.in").fails(2, "would replace an input");
    assert_eq!(run("cat t.in").ok(), input);

    run("mkfifo pipe; echo old > t.csv").ok();
    run("cat t.in > pipe & exec pursuit bench --file pipe --repeats 1 --csv t.csv").ok();
    assert!(run("cat t.csv").ok().contains("\npipe,30,58,auto,ok,"));
}

#[test]
fn the_help_names_each_commands_own_memory_limit() {
    for (command, default) in [("bench", "that of --memory-limit"), ("judge", "no limit")] {
        let help = pursuit(&format!("{command} --help"), "").ok();
        let help = help.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(help.contains(&format!("such as 256M [default: {default}]")), "{help}");
    }
}
