//! `pursuit-gen suite`: a folder of tests with their answers.

use std::io::{self, Write};
use std::path::PathBuf;

use indicatif::HumanCount;
use pursuit::Player;
use pursuit::check::{Test, TestSet};
use pursuit::generate::TestCase;

use crate::shared::suite_index::{HEADER, INDEX, Index, Row};
use crate::shared::text::printable;
use crate::shared::{self, BoundsArgs, Failure, Resources, Result, say};
use crate::staging::Staging;
use crate::{PROGRAM, earlier};

pub const EXAMPLES: &str = "\
Examples:
  pursuit-gen suite --seed 1 --out tests                  at the contest's limits
  pursuit-gen suite --max-n 2000 --max-m 20000 --out big
  pursuit judge tests -- ./solution

Without --max-m or --max-sum-m, all cases of a file have at most 4,000,000 edges together, or 4 N if
that is more.";

#[derive(clap::Args, Debug)]
pub struct Args {
    /// The folder for the .in and .ans files, and for index.tsv, which says what each is for
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,

    /// Replace a set that is in the folder; other files there stay, and so do tests that you have edited
    #[arg(long)]
    replace: bool,

    /// The seed [default: a fresh one, reported on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// The most vertices in a case [default: 100]
    #[arg(long, value_name = "N", value_parser = shared::count::<u32>(2..=10_000_000))]
    max_n: Option<u32>,

    #[command(flatten)]
    bounds: BoundsArgs,

    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: &Args) -> Result<()> {
    let (memory, bounds) = (args.resources.start()?, args.bounds.with_vertices(args.max_n));
    let refuse = |why: &str| Err(Failure::Input(why.to_owned()).at(args.out.display()));
    if args.out.exists() && !args.out.is_dir() {
        return refuse("this is not a directory");
    }
    let (mut staging, earlier) = (Staging::new(&args.out)?, Index::of(&args.out));
    if earlier.is_some() && !args.replace {
        return refuse("this folder holds a test set; add --replace, or choose another --out");
    }
    let set = TestSet::new(shared::seed_or_fresh(args.seed, PROGRAM), &bounds, &memory.options());
    let full_cases = u64::from(set.full_cases());
    let legal = bounds.edges_among(bounds.case_vertices()).saturating_mul(full_cases);
    if set.input_edges() < legal && bounds.max_total_edges.is_none() {
        let edges = HumanCount(set.input_edges());
        say(format_args!("{PROGRAM}: a file has at most {edges} edges in all; --max-m lifts that"));
    }
    // With only a few cases in each, the tests can pass 99.
    let digits = if full_cases < 4 || bounds.max_total_edges.is_some() { 3 } else { 2 };
    let earlier = earlier.unwrap_or_default();
    let edited = earlier::edited(&args.out, &earlier)?;
    let own = earlier.rows.iter().filter(|row| !row.is_generated()).cloned();
    let kept: Vec<_> = edited.iter().map(Row::as_edited).chain(own).collect();
    let (mut index, mut totals) = (Index::default(), [0; 2]);
    show(&Row::new(HEADER));
    for (number, test) in (1..).zip(set) {
        let test = test.map_err(|error| {
            Failure::from(error).advise(|| Some("a lower --max-m or --max-cases needs less"))
        })?;
        let mut stem = format!("{number:0digits$}-{}", test.name);
        // A test of the user's keeps its name. Another zero leaves the new one in its place in the order.
        while kept.iter().any(|row| row.stem() == stem) {
            stem.insert(0, '0');
        }
        let input = staging.write(format!("{stem}.in"), |out| test.write_input(out))?;
        let answers =
            staging.write(format!("{stem}.ans"), |out| out.write_all(test.answers().as_bytes()))?;
        let ([yes, no], description) = describe(&stem, &test);
        totals = [totals[0] + yes, totals[1] + no];
        let row = Row::new(&format!("{description}\t{input}\t{answers}"));
        show(&row);
        index.rows.push(row);
    }
    if earlier::edited(&args.out, &earlier)? != edited {
        return refuse("a test was edited while the new set was made, so nothing is replaced");
    }
    let tests = index.rows.len();
    index.rows.extend(kept);
    if let Some(backup) = earlier::back_up_unknown(&args.out, &earlier, &index)? {
        say(format_args!(
            "{PROGRAM}: {INDEX} has no checksums to show which tests you have edited, so all that \
             change are copied to {}",
            backup.display()
        ));
    }
    staging.finish(&index)?;
    for row in &edited {
        say(format_args!(
            "{PROGRAM}: {} has been edited, and stays as a test of your own",
            row.stem()
        ));
    }
    let ([yes, no], folder) = (totals.map(HumanCount), printable(&args.out.to_string_lossy()));
    Ok(writeln!(io::stdout(), "Wrote {tests} tests to {folder}: {yes} Yes and {no} No.")?)
}

/// The counts of Yes and No, and the test's row of the index up to its checksums. Sizes are those of its largest case.
fn describe(stem: &str, test: &Test) -> ([u64; 2], String) {
    let cases = test.cases.len() as u64;
    let yes = test.winners.iter().filter(|&&winner| winner == Player::Bob).count() as u64;
    let most = |size: fn(&TestCase) -> usize| test.cases.iter().map(size).max().unwrap_or(0);
    let (no, vertices, edges) =
        (cases - yes, most(TestCase::vertex_count), most(TestCase::edge_count));
    ([yes, no], format!("{stem}\t{cases}\t{yes}\t{no}\t{vertices}\t{edges}\t{}", test.purpose))
}

/// Prints a row of the index in columns. The files matter more, so a closed pipe stops nothing.
fn show(row: &Row) {
    if let [test, cases, yes, no, vertices, edges, purpose] = row.described() {
        let sizes = format!("{cases:>6}{yes:>5}{no:>5}{vertices:>9}{edges:>9}");
        let _ = writeln!(io::stdout(), "{test:<20}{sizes}  {purpose}");
    }
}
