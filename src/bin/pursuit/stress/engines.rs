//! The engines against each other.

use std::collections::BTreeSet;
use std::io::Write;

use pursuit::Error;
use pursuit::trial::Trial;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Run, save};
use crate::console::{BestEffort, counted};
use crate::shared::Result;

const DEFAULT_MAX_N: u32 = 1200;

/// The sizes of the pools that trials take turns on. One thread is the cheapest, and the threads
/// change nothing but who runs a task, so it comes most often.
const THREADS: [usize; 8] = [1, 1, 2, 1, 1, 3, 1, 4];

/// Trials that one pool runs in a row.
const TURN: u64 = 32;

pub(super) fn run(run: &Run, out: &mut dyn Write) -> Result<()> {
    let pool = |threads| {
        ThreadPoolBuilder::new().num_threads(threads).build().map_err(|_| Error::Threads(threads))
    };
    let pools = THREADS.into_iter().map(pool).collect::<std::result::Result<Vec<_>, _>>()?;
    let max_n = run.args.max_n.unwrap_or(DEFAULT_MAX_N);
    let (mut done, mut largest, mut families, mut threads) =
        (0, 0, BTreeSet::new(), BTreeSet::new());
    while let count @ 1.. = run.left(done).min(TURN) {
        let pool = &pools[(done / TURN) as usize % pools.len()];
        threads.insert(pool.current_num_threads());
        let failure = pool.install(|| {
            for index in done..done + count {
                let trial = Trial::new(run.seed, index, max_n)?;
                families.insert(trial.family());
                largest = largest.max(trial.case().vertex_count());
                if let Some(difference) = trial.run(trial.case(), &run.options())? {
                    return Ok(Some((index, trial, difference)));
                }
            }
            Ok::<_, Error>(None)
        })?;
        if let Some((index, trial, difference)) = failure {
            return report(run, pool, index, &trial, difference, out);
        }
        done += count;
    }
    let threads: Vec<_> = threads.iter().map(usize::to_string).collect();
    writeln!(
        out,
        "No difference in {} (seed {}, {:.1} s).",
        counted(done, "case", "cases"),
        run.seed,
        run.began.elapsed().as_secs_f64()
    )?;
    writeln!(
        out,
        "  graphs:   {}, up to {largest} vertices",
        counted(families.len() as u64, "family", "families")
    )?;
    writeln!(
        out,
        "  sweep:    random thresholds and vector back ends; threads: {}",
        threads.join(", ")
    )?;
    writeln!(
        out,
        "  checked:  every position against queue and the verifier; on small graphs also matrix and game lengths"
    )?;
    writeln!(
        out,
        "  argued:   some positions of each case by each argument alone and by all in turn, with their proofs"
    )?;
    writeln!(
        out,
        "  played:   on small graphs, some of those from their proofs, against the exact lengths"
    )?;
    Ok(())
}

fn report(
    run: &Run,
    pool: &ThreadPool,
    index: u64,
    trial: &Trial,
    mut difference: String,
    out: &mut dyn Write,
) -> Result<()> {
    let mut cases = vec![trial.case().clone()];
    let (saved, out) = (save::Saved::new(run, &cases), &mut BestEffort(out));
    let remark = run.shrink(&mut cases, |smaller| {
        let found = pool.install(|| trial.run(&smaller[0], &run.options()))?;
        Ok(found.map(|found| difference = found).is_some())
    });
    writeln!(out, "The engines differ on case {} ({}): {difference}", index + 1, trial.family())?;
    saved.finish(run, &cases, remark, index + 1, out)?;
    Err(crate::shared::Failure::Check("the engines differ; please report this".to_owned()))
}
