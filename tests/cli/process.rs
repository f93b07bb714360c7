//! Links, signals, pipes and slips on the command line.

use std::fs::read_to_string;

use crate::stress::planted;
use crate::{generate, pursuit, shell};

const TREE: &str = "pursuit-gen tree -n 5 --seed 1";

/// Runs the words after it with their process id in `TESTER`. A tested program's parent is only the stopwatch.
const NAMED: &str = r#"sh -c 'export TESTER=$$; exec "$@"' sh"#;

/// The links here are the test's own. A fault would otherwise replace the system's `/dev/stdout`.
#[test]
fn output_goes_through_a_link_to_a_descriptor() {
    let (folder, tree) = (tempfile::tempdir().unwrap(), generate("tree -n 5 --seed 1").ok());
    let script = format!(
        "ln -s /proc/self/fd/1 out && ln -s /proc/self/fd/3 three && echo old > log && {TREE} -o out >> log && {TREE} -o three 3>> log \
         && {{ echo a; {TREE} -o out; echo b; }} > new && test -L out -a -L three && cat log new"
    );
    assert_eq!(shell(&script, folder.path()).ok(), format!("old\n{tree}{tree}a\n{tree}b\n"));
}

#[test]
fn a_link_stays_a_link_and_a_read_only_file_stays_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!(
        "mkdir sub && ln -s ../target sub/link && {TREE} -o sub/link && {TREE} -o sub/link && test -L sub/link && cat target"
    );
    assert_eq!(shell(&script, folder.path()).ok(), generate("tree -n 5 --seed 1").ok());
    shell(&format!("echo kept > target && chmod a-w target && {TREE} -o sub/link"), folder.path())
        .fails(2, "read-only");
    assert_eq!(read_to_string(folder.path().join("target")).unwrap(), "kept\n");
    shell(&format!("ln -s loop loop && {TREE} -o loop"), folder.path()).fails(2, "too many links");
}

#[test]
fn an_ignored_hangup_stays_ignored() {
    let folder = tempfile::tempdir().unwrap();
    // The tested program sends the signal, so the handlers are in place by then.
    let program = format!("sh -c 'kill -HUP $TESTER; exec \"{}\"'", planted().display());
    let stress = format!("{NAMED} pursuit stress --seed 1 --cases 40 --timeout 60 -- {program}");
    assert!(
        shell(&format!("trap '' HUP; {stress}"), folder.path()).ok().starts_with("Passed 40 cases")
    );
}

#[test]
fn a_quit_kills_the_tested_program() {
    let folder = tempfile::tempdir().unwrap();
    // The sleep holds a pipe open, so the script ends only if it was killed.
    let script = format!(
        "{{ env --default-signal=QUIT {NAMED} pursuit stress --seed 1 --timeout 9999 -- sh -c 'kill -QUIT $TESTER; sleep 9999' 3>&1; echo $?; }} | cat"
    );
    assert_eq!(shell(&script, folder.path()).out, "131\n");
}

#[test]
fn a_signal_ends_the_program_by_that_signal() {
    use std::os::unix::process::ExitStatusExt;
    let folder = tempfile::tempdir().unwrap();
    let program = ["sh", "-c", "kill -TERM $TESTER; sleep 9999"];
    let mut stress = std::process::Command::new("sh");
    stress.args(["-c", &format!(r#"exec {NAMED} "$@""#), "sh", crate::PURSUIT]);
    stress.args(["stress", "--seed", "1", "--timeout", "9999", "--"]).args(program);
    assert_eq!(stress.current_dir(&folder).output().unwrap().status.signal(), Some(15));
}

#[test]
fn an_input_is_never_replaced_by_its_own_output() {
    let folder = tempfile::tempdir().unwrap();
    for command in ["table -o a < a", "table a -o a", "draw --alice x --svg link < a"] {
        let script = format!("printf 'x y\\n' > a; ln -sf a link; pursuit {command}");
        shell(&script, folder.path()).fails(2, "input");
        assert_eq!(read_to_string(folder.path().join("a")).unwrap(), "x y\n");
    }
}

/// Root can give the file any owner. Others can only show that it stays theirs.
#[test]
fn a_replaced_file_keeps_its_owner_and_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!(
        "touch a; chmod 640 a; chown 1234:1235 a 2> log; stat -c %u:%g:%a a; {TREE} -o a; stat -c %u:%g:%a a"
    );
    let owners = shell(&script, folder.path()).ok();
    assert_eq!(owners.lines().next(), owners.lines().nth(1));
}

#[test]
fn a_file_size_limit_leaves_no_temporary_file() {
    let folder = tempfile::tempdir().unwrap();
    shell("ulimit -f 8; pursuit-gen path -n 9000 --seed 1 -o big.in", folder.path())
        .fails(3, "big.in: cannot write");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn help_that_cannot_be_written_is_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    for program in ["pursuit", "pursuit-gen"] {
        for arguments in ["--help", "-h", "--version", "help completions", "completions bash"] {
            shell(&format!("ulimit -f 0; {program} {arguments} > text"), folder.path())
                .fails(3, "cannot write");
        }
    }
}

#[test]
fn a_failure_is_saved_though_nobody_reads_the_output() {
    let folder = tempfile::tempdir().unwrap();
    let program = "sh -c 'until [ -e closed ]; do sleep 0.01; done; exit 3'";
    let script = format!(
        "{{ pursuit stress --seed 1 --timeout 60 -- {program}; echo $? >&2; }} | {{ exec <&-; touch closed; }}"
    );
    assert!(shell(&script, folder.path()).err.ends_with("crash\n1\n"));
    assert_eq!(
        read_to_string(folder.path().join("stress-out/failure.ans")).unwrap(),
        "Case #1: No\n"
    );
}

/// The writer sends more only after each answer, so a reader that waits for more never ends.
#[test]
fn a_writer_that_waits_gets_its_answer() {
    let talks = [
        ("solve", ["2\\n2 1\\n1 2\\n1 2\\n3 ", "1\\n1 2\\n1 3\\n"], "Case #1: No\nCase #2: Yes\n"),
        ("copwin", ["Cl\\n", "Cl\\n"], "Graph #1: robber-win\nGraph #2: robber-win\n"),
    ];
    for (command, [first, second], expected) in talks {
        let folder = tempfile::tempdir().unwrap();
        let writer = format!(
            "exec 3< back; for text in '{first}' '{second}'; do printf \"$text\"; read -r answer <&3; echo \"$answer\" >> heard; done"
        );
        let script = format!(
            "mkfifo back && {{ {writer}; }} | pursuit {command} --timeout 60 > back && cat heard"
        );
        assert_eq!(shell(&script, folder.path()).ok(), expected);
    }
}

#[test]
fn slips_on_the_command_line_are_named() {
    pursuit("explian f.in", "").fails(2, "did you mean 'pursuit explain'?");
    pursuit("Copwin", "").fails(2, "did you mean 'pursuit copwin'?");
    pursuit("a.in explain", "").fails(2, "the command goes first");
    for arguments in ["a.in b.in", "explain a.in b.in", "--json a.in b.in"] {
        pursuit(arguments, "").fails(2, "one file is taken, and 'b.in' would be a second");
    }
}

#[test]
fn thousands_of_threads_are_not_started() {
    let folder = tempfile::tempdir().unwrap();
    let count = "sh -c 'ls /proc/$TESTER/task | wc -l >> threads'";
    shell(&format!("{NAMED} pursuit stress --seed 1 --threads 4096 -- {count}"), folder.path())
        .fails(1, "malformed");
    let most = 64.max(4 * std::thread::available_parallelism().unwrap().get()) + 8;
    let counts = read_to_string(folder.path().join("threads")).unwrap();
    assert!(counts.lines().all(|count| count.parse::<usize>().unwrap() <= most), "{counts}");
}

#[test]
fn messages_quote_the_limit_that_was_given() {
    let names: String =
        (0..30_000).map(|vertex| format!("name{vertex} name{}\n", vertex / 2)).collect();
    pursuit("--undirected --engine sweep --memory-limit 20M", names)
        .fails(3, "the limit of 20.0 MiB");
    generate("tree -n 30000 --starts deepest --seed 1 --memory-limit 9M")
        .fails(3, "the limit of 9.0 MiB");
}
