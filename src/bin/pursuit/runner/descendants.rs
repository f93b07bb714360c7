//! All the processes that a program has started, whichever process group or session they are in.
//!
//! They are found by their parents. On Linux the stopwatch adopts every orphan, so none is lost.

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The resident size of the largest process from `root` down, which is also what the system's peak counts.
pub(super) fn largest_resident(root: u32) -> u64 {
    let mut largest = 0;
    for_each(root, ProcessRefreshKind::nothing().with_memory(), |process| {
        largest = largest.max(process.memory());
    });
    largest
}

/// Kills the processes below `root`, and says whether any could be signalled. One that is started
/// meanwhile is missed, so callers repeat this.
#[cfg(unix)]
pub(super) fn kill(root: u32) -> bool {
    use rustix::process::{Signal, kill_process};
    let mut has_killed = false;
    for_each(root, ProcessRefreshKind::nothing(), |process| {
        let id = process.pid().as_u32();
        if id != root
            && let Some(id) = rustix::process::Pid::from_raw(id as i32)
        {
            has_killed |= kill_process(id, Signal::KILL).is_ok();
        }
    });
    has_killed
}

/// Visits `root` and the processes below it, with the details that `kind` asks for.
fn for_each(root: u32, kind: ProcessRefreshKind, mut visit: impl FnMut(&Process)) {
    let Ok(mut system) = System::new() else { return };
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, kind.without_tasks());
    let (all, root) = (system.processes(), Pid::from_u32(root));
    for (&id, process) in all {
        // The list is not taken in one instant, so its parents could form a circle.
        let mut ancestors =
            std::iter::successors(Some(id), |id| all.get(id)?.parent()).take(all.len());
        if ancestors.any(|ancestor| ancestor == root) {
            visit(process);
        }
    }
}
