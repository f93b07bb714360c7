//! `pursuit judge`, on the generator's test sets and on folders made by hand.

use serde_json::Value;

use crate::shell;
use crate::stress::planted;

/// For the right solution and then each mistake, the tests that kill it.
fn killers(bounds: &str, mistakes: &[&str]) -> Vec<Value> {
    let folder = tempfile::tempdir().unwrap();
    let program = |mistake| format!(" -- '{}' {mistake}", planted().display());
    let programs: String = [&""].into_iter().chain(mistakes).map(program).collect();
    let script = format!(
        "pursuit-gen suite --seed 1 --out set {bounds} > log && pursuit validate {bounds} set/*.in \
         > log && pursuit judge set --json --timeout 200 {programs}"
    );
    let ran = shell(&script, folder.path());
    ran.fails(1, &format!("{} of {} programs failed", mistakes.len(), mistakes.len() + 1));
    let reports = ran.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let killers: Vec<_> = reports.map(|report| report["killed_by"].clone()).collect();
    assert_eq!(killers[0], serde_json::json!([]));
    killers
}

#[test]
fn the_contests_set_kills_every_mistake_that_shows_at_its_size() {
    let mistakes = [
        "recursion",
        "stuck-bob-survives",
        "both-stuck-is-a-win",
        "stepping-on-alice-is-safe",
        "alice-moves-first",
        "stale-edges",
        "depth-limit",
        "small-array",
        "counts-from-zero",
    ];
    let killers = killers("--max-m 500", &mistakes);
    assert!(killers[1].to_string().contains("longest"));
    assert!(killers[6].to_string().contains("leftovers"));
}

#[test]
fn a_larger_set_kills_narrow_counters() {
    let mistakes = ["8-bit-wraps-early", "8-bit-never-arrives"];
    for killers in &killers("--max-n 270 --max-m 900 --max-cases 4", &mistakes)[1..] {
        assert!(killers.to_string().contains("degree-256"), "{killers}");
    }
}

#[test]
fn a_set_kills_every_mutant_that_can_be_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let run = |script: &str| shell(script, folder.path());
    let mutants = format!("'{}' mutants set 100 9900", planted().display());
    run("pursuit-gen suite --seed 2 --out set").ok();
    assert!(run(&mutants).ok().contains("and 0 survive."));
    let weakened = run(&format!("rm set/*-long-* && {mutants}"));
    assert!(
        weakened.code == 1 && weakened.out.contains("survives: depth-2n+10 m>=2n\n"),
        "{weakened:?}"
    );
}

const TWO_TESTS: &str = r"mkdir t; printf '1\n2 1\n1 2\n1 2\n' | tee t/10.in > t/9.in
    printf '\357\273\277Case #1: No\r\n' | tee t/10.ans > t/9.ans";

#[test]
fn one_program_gets_a_verdict_for_each_test_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let judge = |arguments| shell(&format!("pursuit judge t {arguments}"), folder.path());
    shell(TWO_TESTS, folder.path()).ok();
    let text = judge("--timeout 60 --program 'pursuit solve -- -'").ok();
    assert!(text.starts_with("9 ") && text.contains("ok\nPassed 2 of 2 tests"), "{text}");
    for (arguments, verdict) in [
        ("--timeout 60 -- echo 'Case #1: Yes'", "wrong answer: Case #1: expected No, found Yes"),
        ("--timeout 60 -- echo '$(pursuit)'", "malformed output"),
        ("--timeout 60 -- false", "crash"),
        ("--timeout 0.1 -- sleep 9999", "timeout"),
    ] {
        let ran = judge(arguments);
        assert_eq!((ran.code, ran.out.matches(verdict).count()), (1, 2), "{ran:?}");
    }
    assert!(
        judge("--timeout 60 -- pursuit -- true").out.contains("1  pursuit: survives all 2 tests")
    );
    judge("-- pursuit -- no-such-program").fails(2, "each -- begins a program");
}

/// Four tests whose answers are No, Yes, No and Yes.
const FOUR_TESTS: &str = r"mkdir t
    for name in 01-short 10-long; do printf '1\n2 1\n1 2\n1 2\n' > t/$name.in; done
    for name in 02-long 11-wide; do printf '1\n3 1\n1 3\n1 2\n' > t/$name.in; done
    for input in t/*.in; do pursuit $input > ${input%.in}.ans; done";

#[test]
fn only_the_tests_that_are_asked_for_run() {
    let folder = tempfile::tempdir().unwrap();
    shell(FOUR_TESTS, folder.path()).ok();
    let judge = |only| {
        shell(
            &format!("pursuit judge t --timeout 60 --json --only {only} -- pursuit"),
            folder.path(),
        )
    };
    for (only, expected) in [
        ("1", &["01-short"][..]),
        ("2-10", &["02-long", "10-long"]),
        ("wide,long,10", &["02-long", "10-long", "11-wide"]),
        ("11-wide --only t/01-short.in", &["01-short", "11-wide"]),
    ] {
        let report = judge(only).json().remove(0);
        let tests = report["tests"].as_array().unwrap();
        assert_eq!(tests.iter().map(|test| &test["test"]).collect::<Vec<_>>(), expected);
    }
    judge("long,lnog").fails(2, "t: no test matches \"lnog\" of --only");
    judge("3-9").fails(2, "no test matches");
    judge("1,,2").fails(2, "expected a number");
}

#[test]
fn a_program_can_be_left_at_its_first_failure() {
    let folder = tempfile::tempdir().unwrap();
    let run = |script: &str| shell(script, folder.path());
    run(FOUR_TESTS).ok();
    let judge = |rest: &str| run(&format!("pursuit judge t --timeout 60 --fail-fast {rest}"));
    let always_no = "-- sh -c 'echo >> runs; echo \"Case #1: No\"'";
    let alone = judge(always_no);
    alone.fails(1, "the program failed");
    assert!(alone.out.contains("Passed 1 of 4 tests, with 2 not run."), "{alone:?}");
    assert_eq!(run("cat runs").ok(), "\n\n");

    let table = judge(&format!("--expect ok,wa -- pursuit {always_no}")).ok();
    assert!(table.contains("02-long    .  WA\n10-long    .   -\n"), "{table}");
    assert!(table.contains("survives all 4 tests"), "{table}");
    assert!(table.contains("killed by 02-long, with 2 not run; as expected"), "{table}");
    let report = judge(&format!("--json --expect wa {always_no}")).json().remove(0);
    assert_eq!(report["not_run"], 2);
    assert_eq!(report["tests"].as_array().unwrap().len(), 2);
}

#[test]
fn a_damaged_set_is_refused_before_anything_runs() {
    for (damage, message) in [
        ("rm t/10.ans", "10.ans: cannot read"),
        ("rm t/10.in", "10.ans: these answers have no .in file"),
        ("echo No > t/10.ans", "10.ans: line 1: expected \"Case #1: Yes\""),
        (": > t/10.ans", "10.ans: there are no answers"),
        ("rm t/*", "there are no .in files"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let ran =
            shell(&format!("{TWO_TESTS}; {damage}; pursuit judge t -- pursuit"), folder.path());
        ran.fails(2, message);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn subfolders_are_walked() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!(
        "{TWO_TESTS}; mkdir -p t/a/b t/.hidden; cp t/9.* t/a/b; touch t/.hidden/1.in; ln -s gone t/link
        echo 'Case #1: Yes' > t/a/b/9.ans; pursuit judge t --timeout 60 -- pursuit"
    );
    let ran = shell(&script, folder.path());
    ran.fails(1, "the program failed");
    assert!(ran.out.starts_with("Found 3 tests in 2 folders.\n9 "), "{ran:?}");
    assert!(ran.out.lines().nth(3).unwrap().starts_with("a/b/9 "), "{ran:?}");
    shell("rm t/a/b/9.ans; pursuit judge t -- pursuit", folder.path()).fails(2, "b/9.ans");
}

/// Each step of moving a new set in is a place where a kill can leave it.
#[test]
fn half_a_set_is_refused_and_the_next_run_finishes_it() {
    let folder = tempfile::tempdir().unwrap();
    let run = |script: &str| shell(script, folder.path());
    run("pursuit-gen suite --seed 1 --max-n 20 --out old; pursuit-gen suite --seed 2 --max-n 9 --out new").ok();
    for moved in [0, 1, 7, 99] {
        run(&format!(
            "rm -rf t; cp -r old t; cp -r new t/.pursuit-a; mkdir t/.pursuit-b; touch t/.pursuit-b/01-x.in
            ls t/.pursuit-a/[0-9]* | head -{moved} | xargs -I F mv F t"
        ))
        .ok();
        run("pursuit judge t -- pursuit").fails(2, "has not finished writing this set");
        run("pursuit-gen suite --seed 3 --out t").fails(2, "add --replace");
        run("diff -r new t").ok();
    }
    run("rm t/02-*; pursuit judge t -- pursuit").fails(2, "this file is missing");
}

#[test]
fn a_run_that_ends_just_after_its_limit_is_a_timeout() {
    let folder = tempfile::tempdir().unwrap();
    shell(TWO_TESTS, folder.path()).ok();
    // It cannot end within the limit, and mostly ends before the next look at the clock.
    let late = r#" -- sh -c 'echo "Case #1: No"; exec sleep 0.2'"#.repeat(5);
    shell(&format!("pursuit judge t --timeout 0.2 --expect tl,tl,tl,tl,tl{late}"), folder.path())
        .ok();
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_outlives_its_run() {
    let folder = tempfile::tempdir().unwrap();
    shell(TWO_TESTS, folder.path()).ok();
    let escaped = "setsid sh -c 'echo $$ >> ids; touch up; exec sleep 200'";
    let orphaned = format!("rm -f up; ({escaped} &); until [ -e up ]; do sleep 0.01; done");
    for (script, flags) in [
        (format!("{orphaned}; pursuit"), "--timeout 60"),
        (format!("{orphaned}; sleep 200"), "--timeout 2 --expect tl"),
        (format!("timeout 200 {escaped}"), "--timeout 2 --expect tl"),
        (format!("{orphaned}; yes"), "--timeout 60 --expect pe"),
    ] {
        std::fs::write(folder.path().join("program"), &script).unwrap();
        shell(&format!("pursuit judge t {flags} -- sh program"), folder.path()).ok();
        for id in std::fs::read_to_string(folder.path().join("ids")).unwrap().lines() {
            assert!(!std::path::Path::new("/proc").join(id).exists(), "{script}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_memory_of_an_orphan_counts() {
    let folder = tempfile::tempdir().unwrap();
    shell(TWO_TESTS, folder.path()).ok();
    // As with a fork server, the worker's parent is still there when the program ends.
    let server = format!(
        "answers=$('{}' 200-megabytes < t/9.in); echo \"$answers\"; exec sleep 200",
        planted().display()
    );
    std::fs::write(folder.path().join("server"), server).unwrap();
    let judge = "pursuit judge t --timeout 60 --json -- sh -c '(setsid sh server &) | head -1'";
    let test = shell(judge, folder.path()).json().remove(0)["tests"][0].take();
    assert!(test["peak_memory_bytes"].as_u64().unwrap() >= 200 << 20, "{test}");
}

#[test]
fn each_program_must_do_as_expected() {
    let folder = tempfile::tempdir().unwrap();
    shell(TWO_TESTS, folder.path()).ok();
    let programs = "--timeout 60 -- pursuit -- echo 'Case #1: Yes' -- false";
    let judge =
        |expected| shell(&format!("pursuit judge t --expect {expected} {programs}"), folder.path());
    assert!(judge("ok,WA,re/tl").ok().contains("killed by 9 and 1 more; as expected (re/tl)"));
    judge("ok,fail,fail").ok();
    judge("ok,tl,re").fails(1, "1 of 3 programs did not do as expected");
    judge("fail,ok,re").fails(1, "2 of 3 programs");
    judge("ok,wa").fails(2, "2 verdicts for 3 programs");
}

#[test]
fn memory_and_stack_are_limited_and_a_likely_cause_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let run = |script: &str| shell(script, folder.path());
    let judge = |flags: &str, mistake| {
        run(&format!("pursuit judge t --timeout 60 {flags} -- '{}' {mistake}", planted().display()))
    };
    run("mkdir t; pursuit-gen clock -n 300 --starts deepest --seed 1 > t/1.in; pursuit t/1.in > t/1.ans").ok();
    let test = judge("--json", "200-megabytes").json().remove(0)["tests"][0].take();
    assert!(
        (200 << 20..260 << 20).contains(&test["peak_memory_bytes"].as_u64().unwrap()),
        "{test}"
    );
    assert!(judge("--program-memory 300M", "200-megabytes").ok().contains("MiB! ok"));
    assert!(
        judge("--program-memory 100M", "200-megabytes").out.contains("where 100.0 MiB is allowed")
    );
    // One that would go on for ever is stopped.
    let stopped =
        run("pursuit judge t --timeout 60 --program-memory 50M -- sh -c 'tail /dev/zero | cat'");
    assert!(stopped.out.contains("when it was stopped, where 50.0 MiB is allowed"), "{stopped:?}");
    let crash = judge("--stack 256K", "recursion-in-main").out;
    assert!(
        crash.contains("likely cause is a stack overflow: the stack limit is 256.0 KiB"),
        "{crash}"
    );
    judge("--stack 7M", "").ok();
    let (unread, read) = (judge("", "opens-a-file").out, judge("", "small-array").out);
    assert!(
        unread.contains("has not read its standard input")
            && !read.contains("not read")
            && !read.contains("stack overflow")
    );
}
