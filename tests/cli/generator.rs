//! `pursuit-gen`.

use crate::generate;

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
