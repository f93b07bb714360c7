//! Which files of a folder or a package are tests, for `judge` and `validate`.

use crate::{Ran, shell};

/// `test INPUT ANSWERS` writes a test below `p`, and `junk FILE...` writes files that are none.
/// `polygon COUNT` writes a `problem.xml`, in which other testsets have other counts.
const WRITERS: &str = r#"
    junk() { for f; do mkdir -p p/$(dirname $f); echo junk > p/$f; done; }
    test() { junk $1; printf '1\n2 1\n1 2\n1 2\n' > p/$1; echo 'Case #1: No' > p/$2; }
    polygon() {
        junk problem.xml
        echo "<problem><checker><testset><test-count>7</test-count></testset></checker><judging>
            <testset name='pretests'><test-count>1</test-count></testset>
            <testset name='tests'><test-count>$1</test-count></testset></judging></problem>" > p/problem.xml
    }"#;

/// Runs `command` after the script `layout` has written its files.
fn run(layout: &str, command: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    shell(&format!("{WRITERS}\n{layout}\n{command}"), folder.path())
}

/// The names of the tests in `folder`, which a right program must pass and `validate` must find too.
#[track_caller]
fn names(layout: &str, folder: &str) -> Vec<String> {
    let judge = format!("pursuit judge {folder} --json --timeout 60 -- pursuit");
    let report = run(layout, &judge).json().remove(0);
    let tests = report["tests"].as_array().unwrap();
    let validated = run(layout, &format!("pursuit validate {folder}")).ok();
    assert_eq!(validated.matches(": legal").count(), tests.len());
    tests.iter().map(|test| test["test"].as_str().unwrap().to_owned()).collect()
}

#[track_caller]
fn is_refused(layout: &str, folder: &str, message: &str) {
    let ran = run(layout, &format!("pursuit judge {folder} -- pursuit"));
    ran.fails(2, message);
    assert_eq!(ran.out, "");
}

#[test]
fn a_kattis_package_has_its_tests_in_sample_and_secret() {
    let package = "test data/sample/1.in data/sample/1.ans
        test data/secret/valid_output/2.in data/secret/valid_output/2.ans
        junk data/invalid_input/1.in data/invalid_answer/1.in data/invalid_answer/1.ans data/fuzz/1.in
        junk attachments/x.in data/sample/1.out data/secret/valid_output/2.files/y.in
        junk data/secret/-old.in data/secret/-group/1.in; ln -s gone p/data/secret/-link.in";
    let tests = ["sample/1", "secret/valid_output/2"];
    assert_eq!(names(package, "p"), tests);
    assert_eq!(names(package, "p/data"), tests);
    assert_eq!(names(package, "p/data/secret"), ["valid_output/2"]);
    assert_eq!(names(package, "."), tests.map(|test| format!("p/data/{test}")));
    assert_eq!(names(&format!("{package}; junk problem.yaml scratch.in"), "p"), tests);
    is_refused(&format!("{package}; rm p/data/sample/1.in"), "p", "have no .in file");
    is_refused(
        &format!("{package}; rm p/data/sample/1.ans"),
        "p/data/sample",
        "1.ans: cannot read",
    );
    let lost_group = format!("{package}; rm -r p/data/secret; ln -s gone p/data/secret");
    is_refused(&lost_group, "p", "secret: cannot list the tests");
}

#[test]
fn outside_a_package_no_name_is_special() {
    let layout = "test ./-1.in ./-1.ans; test data/sample/1.in data/sample/1.ans
        test valid_output/2.in valid_output/2.ans; test x.files/3.in x.files/3.ans";
    let mut found = names(layout, "p");
    found.sort();
    assert_eq!(found, ["-1", "data/sample/1", "valid_output/2", "x.files/3"]);
}

#[test]
fn a_polygon_package_has_every_test_that_it_counts() {
    let tests = "test tests/01 tests/01.a; test tests/02 tests/02.a
        test files/tests/checker-tests/01 files/tests/checker-tests/01.a";
    assert_eq!(names(&format!("{tests}; polygon 2"), "p"), ["01", "02"]);
    // A test of the user's own is run too, and makes up for none that is missing.
    let short = format!("{tests}; test tests/04 tests/04.a; polygon 3");
    assert_eq!(names(&format!("{short}; polygon 2"), "p"), ["01", "02", "04"]);
    for folder in ["p", "p/tests", "."] {
        is_refused(&short, folder, "test 3 is missing, of the 3 that problem.xml counts");
    }
    run(&short, "pursuit validate p").fails(2, "test 3 is missing");
    is_refused(&format!("{short}; rm -r p/tests"), "p", "test 1 is missing");
    is_refused(&format!("{tests}; polygon many"), "p", "<test-count> holds \"many\"");
    is_refused(&format!("{tests}; polygon '2</a>'"), "p", "problem.xml: cannot read the number");
}

#[test]
fn a_numbered_input_is_a_test_whatever_stands_beside_it() {
    let layout = "test 1.in 1.ans; test g/9 g/9.a; test g/10 g/10.a; junk libx.a";
    assert_eq!(names(layout, "p"), ["1", "g/9", "g/10"]);
    is_refused(&format!("{layout}; rm p/g/*.a"), "p", "9.a: cannot read");
    is_refused(&format!("{layout}; rm p/g/9"), "p", "9.a: these answers have no input");
    is_refused(&format!("{layout}; ln -s gone p/11"), "p", "11: cannot list the tests");
    run(&format!("{layout}; junk 02"), "pursuit validate p").fails(1, "1 of 4 files not legal");
}

#[test]
fn out_files_are_answers_only_in_a_set_without_ans_files() {
    let layout = "test test/1.in test/1.out; test test/2.in test/2.out; junk test/a.out main.cpp";
    assert_eq!(names(layout, "p"), ["test/1", "test/2"]);
    is_refused(&format!("{layout}; rm p/test/2.in"), "p", "2.out: these answers have no .in file");
    is_refused(&format!("{layout}; rm p/test/2.out"), "p", "2.ans: cannot read");
    for other in ["test/3", "3"] {
        let mixed = format!("{layout}; test {other}.in {other}.ans");
        is_refused(&mixed, "p", "the .out beside it is taken for some program's output");
    }
}

#[test]
fn an_input_that_is_not_plain_text_is_not_blamed_on_the_program() {
    for (bytes, message) in [
        (r"\357\273\2771\n", "1.in: this input begins with a byte order mark"),
        (r"\377\3761\000", "1.in: this input begins with a byte order mark"),
        (r"1\000\n\000", "1.in: this input has a zero byte"),
        (r"\037\213\010\000", "1.in: this input is gzipped"),
        ("", "1.in: this input is empty"),
    ] {
        is_refused(&format!("test 1.in 1.ans; printf '{bytes}' > p/1.in"), "p", message);
    }
}
