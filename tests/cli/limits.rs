//! Short memory, a full disk and a closed pipe.

use crate::{generate, pursuit, shell};

#[test]
fn the_memory_limit_covers_every_command() {
    let tree = generate("tree -n 30000 --allow-pass --seed 1").ok();
    for command in
        ["solve --engine sweep", "explain --deepest", "compare --engines sweep,queue,matrix"]
    {
        pursuit(&format!("{command} --memory-limit 20M"), &tree)
            .fails(3, "over the limit of 20.0 MiB; raise --memory-limit");
    }
    let one_way = crate::large::without_an_argument(100_000);
    pursuit("cops --directed --cops 1 --memory-limit 20M", one_way)
        .fails(3, "over the limit of 20.0");
    pursuit("--engine matrix --memory-limit 1G", &tree).fails(3, "needs at least 4.4 GiB");
    let sparse = generate("random -n 100000 --degree 1.5 --seed 1").ok();
    pursuit("--memory-limit 64M --json", &sparse).ok();
    let board = generate("king -n 10000 --allow-pass --seed 1").ok();
    pursuit("--memory-limit 40M --engine sweep", &board).ok();
    pursuit("--memory-limit 40M --engine sweep --verify", &board)
        .fails(3, "--verify: out of memory");
}

#[test]
fn small_cases_take_turns_when_they_do_not_fit_side_by_side() {
    let input = generate("random -n 1000 --cases 8 --seed 1").ok();
    assert_eq!(
        pursuit("--engine queue --threads 8 --memory-limit 12M", &input).ok(),
        pursuit("", &input).ok()
    );
}

#[test]
fn a_limit_on_the_address_space_is_an_error_and_no_abort() {
    let folder = tempfile::tempdir().unwrap();
    let script = "pursuit-gen tree -n 100000 --allow-pass --seed 1 -o tree.in && ulimit -v 250000 && pursuit tree.in --engine sweep --threads 2";
    shell(script, folder.path()).fails(3, "out of memory");
}

#[test]
fn a_header_allocates_nothing_on_its_word() {
    let headers = [
        ("4000000000\\n2 0\\n1 2", 2),
        ("1\\n400000000 4000000000\\n1 2", 2),
        ("1\\n500000000 0\\n1 2", 3),
        ("p edge 5 4000000000\\ne 1 2", 2),
        ("~~?Z????", 2),
    ];
    for (header, code) in headers {
        let script = format!("ulimit -v 2000000 && printf '{header}' | pursuit --threads 2");
        shell(&script, ".".as_ref()).fails(code, "pursuit: standard input: ");
    }
}

#[test]
fn a_closed_pipe_ends_either_program_quietly() {
    let many = "pursuit-gen random -n 5 --cases 200000 --seed 1";
    for producer in [many.to_owned(), format!("{many} | pursuit --json")] {
        let ran = shell(&format!("{{ {producer}; echo $? >&2; }} | head -1"), ".".as_ref());
        assert_eq!((ran.out.lines().count(), &*ran.err), (1, "0\n"));
    }
}

#[test]
fn a_full_disk_is_an_error() {
    for script in ["pursuit-gen path -n 9 --seed 1 -o /dev/full", "echo 1 2 | pursuit > /dev/full"]
    {
        shell(script, ".".as_ref()).fails(3, "No space left");
    }
}

/// Freed blocks once stayed resident here, unseen behind pages that were charged and untouched.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn the_limit_holds_for_the_resident_size() {
    let folder = tempfile::tempdir().unwrap();
    // `judge` reports the peak of the program that it runs. Its verdict does not matter.
    let script = "mkdir set && pursuit-gen rmat -n 262144 --seed 1 -o set/1.in && \
        echo 'Case #1: Yes' > set/1.ans && \
        pursuit judge set --json --timeout 100 -- sh -c 'exec pursuit --alice 5 --memory-limit 70M --threads 2 >/dev/null'";
    let report: serde_json::Value =
        serde_json::from_str(shell(script, folder.path()).out.lines().next().unwrap()).unwrap();
    let peak = report["tests"][0]["peak_memory_bytes"].as_u64().unwrap();
    assert!((20 << 20..71 << 20).contains(&peak), "{report}");
}
