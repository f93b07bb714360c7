//! What both programs share: exit codes, resource flags, signals, and files that appear whole.

mod bounds;
mod destination;
mod failure;
mod resources;
pub mod signals;
pub mod suite_index;
pub mod text;
pub mod whole_file;

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

pub use bounds::BoundsArgs;
use clap::CommandFactory;
use clap::builder::{PossibleValuesParser, TypedValueParser};
#[allow(unused_imports, reason = "only `pursuit` works long before it writes")]
pub use destination::check_writable;
pub use failure::{Failure, Result};
#[allow(unused_imports, reason = "only `pursuit` passes it on")]
pub use resources::Memory;
pub use resources::Resources;
#[allow(unused_imports, reason = "only `pursuit` limits other programs")]
pub use resources::parse_size;
pub use whole_file::write_whole;

/// Writes a line to standard error. Its hidden characters are escaped, since it may hold names of
/// the user's. A closed standard error is no reason to panic.
pub fn say(text: impl std::fmt::Display) {
    let text = text::escaped(&text.to_string(), |c| text::is_hidden(c) && c != '\n');
    let _ = writeln!(io::stderr(), "{text}");
}

/// Reports how `program` ended, and gives its exit code.
pub fn exit(program: &str, result: Result<()>) -> ExitCode {
    let Err(failure) = result else { return ExitCode::SUCCESS };
    if let Some(message) = failure.message() {
        say(format_args!("{program}: {message}"));
    }
    ExitCode::from(failure.code())
}

/// Prints the help, the version or the usage error at which parsing has stopped, and gives the
/// exit code. Clap's own `exit` ignores a failed write, and echoes the arguments as they are.
pub fn exit_from_parsing(program: &str, stop: &clap::Error) -> ExitCode {
    if !stop.use_stderr() {
        let written = stop.print().and_then(|()| io::stdout().flush());
        return exit(program, written.map_err(Failure::from));
    }
    if std::env::args_os().any(|word| word.to_string_lossy().contains(text::is_hidden)) {
        say(stop.render().to_string().trim_end());
    } else {
        let _ = stop.print();
    }
    ExitCode::from(Failure::USAGE_CODE)
}

/// A parser for a flag whose values are the names of `all`.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |text: String| {
        all.iter().copied().find(|&item| name(item) == text).ok_or("unknown name")
    };
    PossibleValuesParser::new(all.iter().map(|&item| name(item))).try_map(find)
}

/// A parser for a whole number in `range`, which may be written as 1e6 or 1_000_000.
pub fn count<T: TryFrom<u64>>(
    range: RangeInclusive<u64>,
) -> impl Fn(&str) -> std::result::Result<T, String> + Clone {
    move |text| {
        let text = text.replace('_', "");
        // Up to 2⁵³, a float holds every whole number.
        let is_exact = |number: &f64| number.fract() == 0.0 && (0.0..9e15).contains(number);
        let number = text.parse().ok().or_else(|| Some(text.parse().ok().filter(is_exact)? as u64));
        let fitting = number
            .filter(|number| range.contains(number))
            .and_then(|number| number.try_into().ok());
        fitting.ok_or(format!("expected a whole number from {} to {}", range.start(), range.end()))
    }
}

pub fn print_completions<Cli: CommandFactory>(shell: clap_complete::Shell) -> Result<()> {
    // The generator panics on a failed write, so it gets a buffer.
    let (mut command, mut script) = (Cli::command(), Vec::new());
    let name = command.get_name().to_owned();
    clap_complete::generate(shell, &mut command, name, &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// The seed to use. One that was not given is drawn and reported, so that the run can be repeated.
pub fn seed_or_fresh(seed: Option<u64>, program: &str) -> u64 {
    use std::hash::{BuildHasher, RandomState};
    seed.unwrap_or_else(|| {
        // Short enough to copy by eye.
        let seed = RandomState::new().hash_one(0) % 1_000_000_000;
        say(format_args!("{program}: --seed {seed}"));
        seed
    })
}
