//! `pursuit stress` on programs with planted mistakes, and on programs that misbehave.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::{Ran, pursuit, shell};

/// `tests/support/planted.rs`, compiled once.
pub fn planted() -> &'static Path {
    static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
    PROGRAM.get_or_init(|| {
        let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("planted");
        let mut rustc =
            std::process::Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        assert!(
            rustc
                .args(["-O", "--edition=2024", "tests/support/planted.rs", "-o"])
                .arg(&program)
                .status()
                .unwrap()
                .success()
        );
        program
    })
}

fn stress(arguments: &str, folder: &Path) -> Ran {
    shell(&format!("pursuit stress --seed 1 --cases 1000 --out out {arguments}"), folder)
}

#[test]
fn a_right_solution_passes() {
    let folder = tempfile::tempdir().unwrap();
    let summary = stress(&format!("--timeout 60 -- '{}'", planted().display()), folder.path()).ok();
    assert!(
        summary.starts_with("Passed 1,000 cases")
            && summary.contains("100 vertices, 9,900 edges, a game of 4,801 plies"),
        "{summary}"
    );
    assert!(!folder.path().join("out").exists());
}

#[test]
fn planted_mistakes_are_found_and_shrunk() {
    // With the most cases, vertices and edges that may be left.
    let mistakes = [
        ("stuck-bob-survives", "wrong answer", [1, 2, 0]),
        ("both-stuck-is-a-win", "wrong answer", [1, 2, 0]),
        ("stepping-on-alice-is-safe", "wrong answer", [1, 2, 1]),
        ("alice-moves-first", "wrong answer", [1, 3, 2]),
        ("stale-edges", "wrong answer", [2, 7, 2]),
        ("depth-limit", "wrong answer", [1, 16, 17]),
        ("small-array", "crash", [1, 100, 0]),
        ("counts-from-zero", "malformed output", [1, 2, 0]),
    ];
    for (mistake, verdict, most) in mistakes {
        let folder = tempfile::tempdir().unwrap();
        stress(&format!("--timeout 60 -- '{}' {mistake}", planted().display()), folder.path())
            .fails(1, verdict);
        let [input, answers] = ["in", "ans"].map(|kind| {
            std::fs::read_to_string(folder.path().join(format!("out/failure.{kind}"))).unwrap()
        });
        assert_eq!(pursuit("--engine matrix", &input).ok(), answers);
        let reports = pursuit("--json", &input).json();
        let sum = |key| reports.iter().map(|report| report[key].as_u64().unwrap()).sum();
        let size = [reports.len() as u64, sum("vertices"), sum("edges")];
        assert!(size.iter().zip(most).all(|(&size, most)| size <= most), "{mistake}:\n{input}");
        // Legal: no edge is listed twice, and no edge or start has equal ends.
        assert_eq!(input.lines().count() as u64, 1 + 2 * size[0] + size[2]);
        assert!(
            size[0] > 1
                || input
                    .lines()
                    .skip(2)
                    .all(|line| line.split_once(' ').is_some_and(|(one, other)| one != other))
        );
    }
}

#[test]
fn a_mistake_that_hides_behind_a_density_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!(
        "pursuit stress --seed 1 --cases 1 --timeout 60 --max-n 40 -- '{}' depth-2n+10 'm>=2n' 'n>=40'",
        planted().display()
    );
    let ran = shell(&script, folder.path());
    ran.fails(1, "wrong answer");
    assert!(ran.out.contains("Shrunk to 1 case, 40 vertices and 80 edges."), "{ran:?}");
}

#[test]
fn the_printed_command_repeats_the_failure_and_keeps_the_earlier_one() {
    let folder = tempfile::tempdir().unwrap();
    let first = stress("-- sh -c 'echo \"it'\\''s $0\"; exit 3'", folder.path());
    let command = first.out.lines().find_map(|line| line.strip_prefix("Repeat:")).unwrap();
    let second = shell(command, folder.path());
    second.fails(1, "crash");
    assert!(
        second.out.contains("exit status: 3") && second.out.contains("failure-1.in"),
        "{second:?}"
    );
    assert_eq!(folder.path().join("out").read_dir().unwrap().count(), 4);
}

#[test]
fn unruly_programs_get_their_own_verdicts() {
    let folder = tempfile::tempdir().unwrap();
    stress("--timeout 60 -- yes", folder.path()).fails(1, "malformed output");
    stress("--timeout 60 -- true", folder.path()).fails(1, "malformed output");
    stress("--timeout 0.2 -- sh -c 'yes >&2'", folder.path()).fails(1, "timeout");
    stress("-- ./no-such-program", folder.path()).fails(2, "cannot run");
}

/// The grandchild holds a pipe open, so the script ends only if the whole group was killed.
#[test]
fn a_timeout_or_a_signal_kills_the_whole_group() {
    let folder = tempfile::tempdir().unwrap();
    let program = "sh -c 'sleep 9999 & touch started; wait'";
    let timeout = format!("pursuit stress --seed 1 --timeout 0.2 -- {program} 3>&1 | cat");
    assert!(shell(&timeout, folder.path()).out.contains("timeout: still running"));
    let signal = format!(
        "rm -f started; {{ pursuit stress --seed 1 --timeout 9999 -- {program} 3>&1 & until [ -e started ]; do sleep 0.05; done; kill $!; wait $!; echo $?; }} | cat"
    );
    assert_eq!(shell(&signal, folder.path()).out, "143\n");
}

#[test]
fn without_a_command_the_engines_are_compared() {
    assert!(
        pursuit("stress --seed 1 --cases 300 --max-n 150", "")
            .ok()
            .starts_with("No difference in 300 cases")
    );
}

/// A right program that runs `before` first. The file `runs` has a line for each run so far.
fn right_after(before: &str, flags: &str, folder: &Path) -> Ran {
    let script = format!(
        "#!/bin/sh\necho >> runs; runs=$(wc -l < runs); cat > in\n{before}\nexec pursuit < in\n"
    );
    std::fs::write(folder.join("program"), script).unwrap();
    shell(&format!("pursuit stress --seed 1 --cases 1 {flags} -- sh program"), folder)
}

#[test]
fn every_run_has_the_largest_input_and_ends_with_the_slowest_time() {
    let folder = tempfile::tempdir().unwrap();
    let summary = right_after("wc -l < in >> lines", "--timeout 60", folder.path()).ok();
    assert!(summary.contains("30 cases, 3,000 vertices and 297,000 edges"), "{summary}");
    assert!(summary.lines().last().unwrap().starts_with("  slowest:"), "{summary}");
    let lines = std::fs::read_to_string(folder.path().join("lines")).unwrap();
    assert!(lines.split_whitespace().any(|count| count == "297061"), "{lines}");
}

#[test]
fn a_program_gets_only_inputs_within_the_bounds() {
    let bounds = "--max-n 40 --max-m 50 --max-cases 3";
    let check = format!("pursuit validate in {bounds} >&2 || exit 9");
    let folder = tempfile::tempdir().unwrap();
    right_after(&check, &format!("--timeout 60 {bounds}"), folder.path()).ok();
    pursuit("stress --max-m 5", "").fails(2, "give one after --");
}

#[test]
fn a_failure_that_does_not_repeat_is_called_so() {
    let folder = || tempfile::tempdir().unwrap();
    let cold = right_after("[ $runs = 1 ] && sleep 9999", "--timeout 3 --max-n 3", folder().path());
    cold.fails(0, "a timeout did not repeat");
    assert!(cold.out.contains("timeouts:  1 that did not repeat"), "{cold:?}");
    let flaky = right_after("[ $runs = 3 ] && exit 7", "--timeout 60", folder().path());
    flaky.fails(1, "crash");
    assert!(flaky.out.contains("1 of 4 runs") && !flaky.out.contains("Shrunk"), "{flaky:?}");
}

#[test]
fn a_timeout_that_does_not_shrink_is_given_up() {
    let folder = tempfile::tempdir().unwrap();
    // Only the largest input takes too long, and the next smaller ones are slow too.
    let slow = "grep -qx '5 20' in && touch seen && sleep 9999; [ -e seen ] && sleep 1.1";
    let ran = right_after(slow, "--timeout 2 --max-n 5 --max-cases 1", folder.path());
    ran.fails(1, "timeout");
    assert!(ran.out.contains("the timeout does not shrink"), "{ran:?}");
}

#[test]
fn a_script_that_cannot_start_has_its_cause_named() {
    let folder = tempfile::tempdir().unwrap();
    for (first_line, cause) in [
        (r"#!/bin/sh\r", "CRLF"),
        (r"#!/usr/bin/env sh\r", "CRLF"),
        (r"\357\273\277#!/bin/sh", "byte order mark"),
        ("#!/no/such/sh", "interpreter"),
    ] {
        shell(&format!(r"printf '{first_line}\npursuit\n' > s; chmod +x s"), folder.path()).ok();
        stress("-- ./s", folder.path()).fails(2, cause);
    }
}

#[test]
fn the_repeat_command_runs_as_it_is_printed() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"pursuit stress --seed 1 --timeout 60 --out=-x -- sh -c 'printf %s "$0" > word' "$(printf 'a\377 \033b')" > log
        mv word first; sed -n 's/^Repeat: *//p' log | sh > log2; cmp word first && ls ./-x"#;
    let files = shell(script, folder.path()).out;
    assert_eq!(files, "failure-1.ans\nfailure-1.in\nfailure.ans\nfailure.in\n");
    assert!(pursuit("stress --help", "").ok().contains("Memory for pursuit itself"));
}

#[test]
fn inputs_and_shrinking_keep_to_the_statement() {
    let (folder, bounds) =
        (tempfile::tempdir().unwrap(), "--max-sum-n 25 --max-sum-m 60 --min-m 1");
    // It fails on an illegal input.
    let strict = format!("sh -c 'cat > in; pursuit validate {bounds} in >&2 && pursuit in'");
    stress(&format!("{bounds} --timeout 60 -- {strict}"), folder.path()).ok();
    let ran = stress(
        &format!("{bounds} --timeout 60 -- '{}' stuck-bob-survives", planted().display()),
        folder.path(),
    );
    assert!(ran.out.contains("and 1 edge.") && ran.out.contains(bounds), "{ran:?}");
    pursuit("validate --min-m 1", "1\n2 0\n1 2\n").fails(1, "line 2: the number of edges is 0");
    pursuit("validate --max-sum-n 3", "2\n2 0\n1 2\n2 0\n1 2\n")
        .fails(1, "line 4: the cases so far have 4");
}

#[test]
fn too_much_memory_is_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    let ran = stress(
        &format!("--program-memory 100M --timeout 60 -- '{}' 200-megabytes", planted().display()),
        folder.path(),
    );
    ran.fails(1, "the program failed: memory limit");
    assert!(ran.out.contains("--program-memory 104857600"), "{ran:?}");
}
