//! The user's program against the solver: random inputs first, and then a whole test set.

use std::io::Write;

use pursuit::check::{Suite, TestSet};

use super::coverage::Coverage;
use super::tester::Tester;
use super::{Run, failure, save};
use crate::console;
use crate::runner::Program;
use crate::shared::Result;

pub(super) fn run(run: &Run, out: &mut dyn Write) -> Result<()> {
    let program = Program::new(&run.args.command, run.args.limits.with_timeout(run.args.timeout)?)?;
    let mut tester = Tester { run, program, covered: Coverage::default() };
    let (bounds, options) = (run.args.bounds.with_vertices(run.args.max_n), run.options());
    let mut suite = Suite::new(run.seed, bounds.case_vertices(), &options);
    while let left @ 1.. = run.left(tester.covered.cases) {
        let mut cases = suite.next_input()?;
        for case in &mut cases {
            case.limit_edges(bounds.edges_among(bounds.max_vertices));
        }
        cases.retain(|case| bounds.admit(std::slice::from_ref(case)));
        cases.truncate(left.try_into().unwrap_or(usize::MAX));
        while !cases.is_empty() && !bounds.admit(&cases) {
            cases.pop();
        }
        if cases.is_empty() {
            continue;
        }
        if let Some(found) = tester.test(&cases, &save::answers(&cases, &options)?, "")? {
            let tried = tester.covered.cases + cases.len() as u64;
            return failure::report(&tester, cases, found, tried, out);
        }
        tester.covered.add_random(&cases, &options)?;
    }
    for test in TestSet::new(run.seed, &bounds, &options) {
        let test = test?;
        console::set_task(format_args!("trying the test {}", test.name));
        if let Some(mut found) = tester.test(&test.cases, &test.answers(), test.name)? {
            found.test = Some((test.name, test.purpose));
            // The set does not depend on the random cases, so one of those is enough to repeat it.
            return failure::report(&tester, test.cases, found, 1, out);
        }
        tester.covered.add_test(&test.cases);
    }
    Ok(tester.covered.write(run, out)?)
}
