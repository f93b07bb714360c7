//! `pursuit validate`: is a file legal contest input?

use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};

use pursuit::Options;
use pursuit::check::{self, Bounds, ValidateError};

use crate::console::{self, counted};
use crate::shared::{BoundsArgs, Failure, Resources, Result};
use crate::{input, test_folder};

pub const EXAMPLES: &str = "\
Examples:
  pursuit validate tests
  pursuit validate big.in --max-n 2000 --max-m 20000

Numbers have no sign or leading zero, one space parts the two on a line, and every line ends in a
line feed. A case has no loop, no repeated edge, and different starts. Exit 1 names line and cause.";

#[derive(clap::Args, Debug)]
pub struct Args {
    /// The files, or folders of tests as for judge; - or nothing for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The most vertices in a case [default: 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..))]
    max_n: Option<u32>,

    #[command(flatten)]
    bounds: BoundsArgs,

    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let (memory, bounds) = (args.resources.start()?, args.bounds.with_vertices(args.max_n));
    // The exit code is the answer, so it must not be lost with a closed pipe.
    let out = &mut console::BestEffort(out);
    let mut validate = |path: Option<&Path>| validate(path, &bounds, &memory.options(), out);
    let mut files = Vec::new();
    for path in &args.files {
        match path.is_dir() {
            true => files.extend(test_folder::list(path)?.into_iter().map(|test| test.input)),
            false => files.push(path.clone()),
        }
    }
    if files.len() < 2 {
        return validate(files.first().map(PathBuf::as_path));
    }
    let mut illegal = 0;
    for path in &files {
        match validate(Some(path)) {
            Err(Failure::Check(cause)) => {
                console::note(cause);
                illegal += 1;
            }
            other => other?,
        }
    }
    match illegal {
        0 => Ok(()),
        _ => Err(Failure::Check(format!("{illegal} of {} files not legal", files.len()))),
    }
}

fn validate(
    path: Option<&Path>,
    bounds: &Bounds,
    options: &Options,
    out: &mut dyn Write,
) -> Result<()> {
    let (name, file) = input::open(path, "contest input")?;
    let file = BufReader::with_capacity(1 << 16, file);
    let size = check::validate(file, bounds, options).map_err(|error| {
        match error {
            ValidateError::Illegal { .. } => Failure::Check(error.to_string()),
            ValidateError::Unfinished(error) => error.into(),
            _ => Failure::Input(error.to_string()),
        }
        .at(&name)
    })?;
    let [cases, vertices, edges] = [
        counted(size.cases, "case", "cases"),
        counted(size.max_vertices, "vertex", "vertices"),
        counted(size.max_edges, "edge", "edges"),
    ];
    writeln!(out, "{name}: legal, with {cases} of up to {vertices} and {edges}")?;
    Ok(out.flush()?)
}
