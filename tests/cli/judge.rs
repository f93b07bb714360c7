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
