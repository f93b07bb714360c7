//! `pursuit-gen`.

use std::collections::BTreeMap;

use crate::{generate, pursuit};

#[test]
fn a_reported_seed_repeats_the_output() {
    let first = generate("mixed -n 30 --cases 5");
    let seed = first.err.strip_prefix("pursuit-gen: ").unwrap();
    assert_eq!(generate(&format!("mixed -n 30 --cases 5 {seed}")).ok(), first.out);
}

#[test]
fn impossible_requests_name_their_bound() {
    generate("random -n 5 -m 21").fails(2, "at most 20 edges");
    generate("path -n 1").fails(2, "from 2");
    generate("dense -n 9 -p 1.5").fails(2, "from 0 to 1");
    generate("random -n 9 --degree NaN").fails(2, "at least 0");
    generate("tournament -n 1000000").fails(2, "at most 4000000000");
}

#[test]
fn a_graph_without_a_lost_start_is_reported() {
    let ran = generate("cycle -n 8 --undirected --allow-pass --starts deepest --seed 1");
    ran.fails(0, "1 of 1 graphs have no start");
}

#[test]
fn a_file_appears_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tests.in");
    let to_file =
        |arguments: &str| generate(&format!("{arguments} --seed 1 -o {}", path.display()));
    to_file("tree -n 50").ok();
    to_file("king -n 100000 --memory-limit 1M").fails(3, "out of memory");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), generate("tree -n 50 --seed 1").ok());
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn one_verdict_can_be_asked_for() {
    for (starts, verdict) in [("yes", "Yes"), ("no", "No")] {
        let input = generate(&format!("mixed -n 30 --cases 60 --starts {starts} --seed 1")).ok();
        assert_eq!(pursuit("--engine matrix", input).ok().matches(verdict).count(), 60);
    }
    generate("tree -n 20 --starts yes --seed 1")
        .fails(0, "1 of 1 graphs have no start that Bob wins");
}

#[test]
fn balanced_starts_count_only_the_cases_that_missed() {
    generate("tree -n 2000 --cases 2 --seed 1 --starts balanced").fails(0, "1 of 2 graphs missed");
    for seed in 0..20 {
        let ran = generate(&format!("mixed -n 9 --cases 10 --seed {seed} --starts balanced"));
        let yes = pursuit("", &ran.out).ok().matches("Yes").count();
        let missed = ran.err.split(' ').nth(1).map_or(0, |count| count.parse().unwrap());
        assert_eq!(missed, yes.abs_diff(5), "seed {seed}");
    }
}

#[test]
fn a_suite_replaces_only_an_earlier_one_and_only_if_asked() {
    let folder = tempfile::tempdir().unwrap();
    let suite = |flags: &str| generate(&format!("suite --out {} {flags}", folder.path().display()));
    let files = || {
        let paths = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect::<BTreeMap<_, _>>()
    };
    std::fs::write(folder.path().join("01-bob-stuck.in"), "mine").unwrap();
    suite("--seed 1").fails(2, "01-bob-stuck.in: this file is in the way");
    std::fs::rename(folder.path().join("01-bob-stuck.in"), folder.path().join("own.in")).unwrap();
    assert_eq!(files().len(), 1);
    suite("--seed 1 --max-n 20").ok();
    let index = std::fs::read_to_string(folder.path().join("index.tsv")).unwrap();
    std::fs::write(folder.path().join("index.tsv"), index + "99-tiny\t1\t0\t1\t2\t0\tmine\n")
        .unwrap();
    std::fs::write(folder.path().join("99-tiny.in"), "mine").unwrap();
    let first = files();
    suite("--seed 2").fails(2, "add --replace");
    suite("--seed 2 --max-n 900 --replace --memory-limit 1M").fails(3, "out of memory");
    assert!(files() == first);
    suite("--seed 2 --max-n 9 --max-cases 1 --replace").ok();
    suite("--seed 1 --max-n 20 --replace --threads 1").ok();
    assert!(files() == first);
}

#[test]
fn a_generated_test_that_was_edited_stays() {
    let folder = tempfile::tempdir().unwrap();
    let suite = |flags: &str| generate(&format!("suite --out {} {flags}", folder.path().display()));
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    suite("--seed 1 --max-n 9").ok();
    let generated = read("01-bob-stuck.in");
    let edits = [("01-bob-stuck.in", "1\n2 0\n2 1\n"), ("09-tiny.ans", "Case #1: No\n")];
    for (name, text) in edits {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let tiny = read("09-tiny.in");
    suite("--seed 2 --max-n 9 --replace").fails(0, "09-tiny has been edited, and stays");
    // From then on they are the user's own.
    suite("--seed 3 --max-n 9 --replace").ok();
    for (name, text) in edits {
        assert_eq!(read(name), text);
    }
    assert_eq!(read("09-tiny.in"), tiny);
    assert_eq!(read("001-bob-stuck.in"), generated);
    assert_eq!(read("index.tsv").matches("\tedited; was: ").count(), 2);
}

#[test]
fn a_set_without_checksums_is_replaced_after_a_backup() {
    let folder = tempfile::tempdir().unwrap();
    let suite = |flags: &str| generate(&format!("suite --out {} {flags}", folder.path().display()));
    suite("--seed 1 --max-n 9").ok();
    let index = std::fs::read_to_string(folder.path().join("index.tsv")).unwrap();
    let without_checksums =
        |row: &str| row.split('\t').take(7).collect::<Vec<_>>().join("\t") + "\n";
    let stored: String = index.lines().map(without_checksums).collect();
    std::fs::write(folder.path().join("index.tsv"), stored).unwrap();
    std::fs::write(folder.path().join("09-tiny.in"), "mine").unwrap();
    let ran = suite("--seed 1 --max-n 9 --replace");
    ran.fails(0, "has no checksums");
    let backup = std::path::Path::new(ran.err.split_once("copied to ").unwrap().1.trim_end());
    assert_eq!(std::fs::read_to_string(backup.join("09-tiny.in")).unwrap(), "mine");
    assert_eq!(backup.read_dir().unwrap().count(), 2);
    assert_eq!(std::fs::read_to_string(folder.path().join("index.tsv")).unwrap(), index);
}

#[test]
fn a_count_may_be_written_as_people_say_it() {
    for count in ["1e3", "1_000", "0.1E4"] {
        assert_eq!(
            generate(&format!("path -n {count} --seed 1")).ok(),
            generate("path -n 1000 --seed 1").ok()
        );
    }
    for count in ["1.5", "1e-3", "1e99", "inf"] {
        generate(&format!("path -n {count}")).fails(2, "expected a whole number");
    }
}
