//! Decides whether a run of the user's program is right, and if not, in which way it is wrong.

use std::fmt;
use std::process::ExitStatus;

use pursuit::format::quote;
use pursuit::memory::Bytes;

use super::limits::Limits;
use super::process::{End, Outcome};

/// Lines from the end of standard error that are shown after a crash.
const ERROR_LINES: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Verdict {
    WrongAnswer,
    Malformed,
    /// With its status, so that shrinking does not slide into a different crash.
    Crash(ExitStatus),
    Timeout,
    MemoryLimit,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WrongAnswer => "wrong answer",
            Self::Malformed => "malformed output",
            Self::Crash(_) => "crash",
            Self::Timeout => "timeout",
            Self::MemoryLimit => "memory limit",
        })
    }
}

impl Verdict {
    /// As judges abbreviate it, and for JSON and CSV.
    pub fn labels(self) -> [&'static str; 2] {
        match self {
            Self::WrongAnswer => ["WA", "wrong_answer"],
            Self::Malformed => ["PE", "malformed_output"],
            Self::Crash(_) => ["RE", "crash"],
            Self::Timeout => ["TL", "timeout"],
            Self::MemoryLimit => ["ML", "memory_limit"],
        }
    }
}

#[derive(Clone)]
pub struct Fault {
    pub verdict: Verdict,
    pub detail: String,
}

/// `answers` is the right output. Blank lines and the spaces around words do not matter.
pub(super) fn judge(outcome: &Outcome, answers: &str, limits: &Limits) -> Option<Fault> {
    let peak = outcome.usage.peak_memory;
    let (verdict, mut detail) = match outcome.end {
        _ if limits.is_over(peak) => {
            let more =
                if matches!(outcome.end, End::OutOfMemory) { " when it was stopped" } else { "" };
            (
                Verdict::MemoryLimit,
                format!("{}{more}, where {} is allowed", Bytes(peak), Bytes(limits.memory?)),
            )
        }
        End::TimedOut | End::OutOfMemory => {
            (Verdict::Timeout, format!("still running after {} s", limits.timeout.as_secs_f64()))
        }
        End::Flooded => {
            (Verdict::Malformed, "the program floods its output, and was stopped".to_owned())
        }
        End::Exited(status) if !status.success() => {
            let cause = cause_of_crash(status, outcome, limits).unwrap_or_default();
            (Verdict::Crash(status), format!("{status}{}{cause}", last_words(&outcome.errors)))
        }
        End::Exited(_) => compare(&String::from_utf8_lossy(&outcome.output), answers)?,
    };
    // One that is stopped may not have come to its input yet.
    if !outcome.has_read && matches!(outcome.end, End::Exited(_)) {
        detail += "\n  It has not read its standard input. Does it open a file, as with freopen?";
    }
    Some(Fault { verdict, detail })
}

/// A line about the cause of a crash, if that may be a bad access to memory or a stack overflow.
fn cause_of_crash(status: ExitStatus, outcome: &Outcome, limits: &Limits) -> Option<String> {
    let errors = String::from_utf8_lossy(&outcome.errors).to_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| errors.contains(word));
    if says(&["recursionerror", "stackoverflowerror", "maximum call stack"]) {
        return Some(
            "\n  The likely cause is a stack overflow, at a limit of the language's own."
                .to_owned(),
        );
    }
    #[cfg(unix)]
    let (stack, is_bad_access) = {
        use std::os::unix::process::ExitStatusExt;
        // A shell reports the signal of its child in the exit code.
        let signal = status.signal().or(status.code().map(|code| code - 128));
        (
            limits.stack.or(super::limits::stack_limits()[0]),
            signal == Some(signal_hook::consts::SIGSEGV),
        )
    };
    #[cfg(not(unix))]
    let (stack, is_bad_access) = (limits.stack, status.code() == Some(0xc000_00fd_u32 as i32));
    let limit =
        stack.map(|bytes| format!(": the stack limit is {}, and --stack sets it", Bytes(bytes)));
    // A bad index and a full stack end in the same signal, so only the program's own words can tell.
    let cause = match (says(&["stack overflow", "stack-overflow"]), is_bad_access) {
        (true, _) => "The likely cause is a stack overflow",
        (false, true) => {
            "It has touched memory that is not its own. The cause may be an index past the end of an array, or a stack overflow"
        }
        (false, false) => return None,
    };
    Some(format!("\n  {cause}{}.", limit.unwrap_or_default()))
}

fn compare(output: &str, answers: &str) -> Option<(Verdict, String)> {
    let mut lines = output.lines().filter(|line| !line.trim().is_empty());
    let mut wrong = None;
    for answer in answers.lines() {
        let (label, verdict) = answer.rsplit_once(' ').expect("an answer is `Case #k: verdict`");
        let line = lines.next();
        let words = line.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        match words.as_deref().and_then(|words| words.strip_prefix(label)) {
            Some(said @ (" Yes" | " No")) if said[1..] != *verdict => {
                wrong = wrong.or(Some((
                    Verdict::WrongAnswer,
                    format!("{label} expected {verdict}, found{said}"),
                )));
            }
            Some(" Yes" | " No") => {}
            _ => {
                let found = line.map_or("the end of the output".to_owned(), quote);
                return Some((
                    Verdict::Malformed,
                    format!("expected \"{label} Yes\" or \"{label} No\", found {found}"),
                ));
            }
        }
    }
    lines
        .next()
        .map(|line| {
            (Verdict::Malformed, format!("expected the end of the output, found {}", quote(line)))
        })
        .or(wrong)
}

fn last_words(errors: &[u8]) -> String {
    let errors = String::from_utf8_lossy(errors);
    let lines: Vec<_> = errors.lines().filter(|line| !line.trim().is_empty()).collect();
    let shown = |line: &&str| {
        format!("\n  | {}", crate::console::printable(&line.chars().take(200).collect::<String>()))
    };
    lines[lines.len().saturating_sub(ERROR_LINES)..].iter().map(shown).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_is_judged_by_its_words() {
        let verdict =
            |output| compare(output, "Case #1: Yes\nCase #2: No\n").map(|(verdict, _)| verdict);
        assert_eq!(verdict("Case  #1: Yes \r\n\nCase #2: No"), None);
        assert_eq!(verdict("Case #1: No\nCase #2: No\n"), Some(Verdict::WrongAnswer));
        for output in [
            "",
            "Case #1: Yes\n",
            "Case #1: YES\nCase #2: No",
            "Case #1: No\nCase #1: No",
            "Case #1: Yes\nCase #2: No\n0",
        ] {
            assert_eq!(verdict(output), Some(Verdict::Malformed), "{output:?}");
        }
    }
}
