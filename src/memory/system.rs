//! How much memory the system will really give this process.

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// The bytes that a job can safely use now: the least of what the machine, the container and the
/// address-space limit allow, less a margin for the allocator's own waste.
///
/// It is `u64::MAX` on a system that does not say. [`SharedLimit`](super::SharedLimit) has an example.
pub fn available() -> u64 {
    let physical = physical().map(with_margin);
    physical.into_iter().chain(address_space()).min().unwrap_or(u64::MAX)
}

/// The bytes that a job can safely use under `ulimit -v` and `ulimit -d`, when one of them is set.
///
/// Thread stacks count against these limits, so call this after the threads have started.
pub fn address_space() -> Option<u64> {
    /// Kept free for small allocations, which abort the process when they fail.
    const RESERVE: u64 = 16 << 20;
    address_space_left().map(|left| with_margin(left - RESERVE.min(left / 2)))
}

fn with_margin(bytes: u64) -> u64 {
    bytes - bytes / 8
}

/// The memory that is free on the machine, or in the container if that is less.
fn physical() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    machine.into_iter().chain(left_in_container(&mut system)).min()
}

/// The lowest limit of this process's control group and those above it, less what its group holds.
fn left_in_container(system: &mut System) -> Option<u64> {
    let id = sysinfo::get_current_pid().ok()?;
    let no_details = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, no_details);
    let limits = system.process(id)?.cgroup_limits()?;
    // `free_memory` would count the page cache as used, although the kernel gives it up on demand.
    Some(limits.total_memory.saturating_sub(limits.rss))
}

/// The bytes of this process that are in memory now, if the system says.
pub(super) fn resident() -> Option<u64> {
    status("VmRSS:")
}

/// The size in bytes that Linux lists under `key` in the status of this process.
fn status(key: &str) -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let field = status.lines().find_map(|line| line.strip_prefix(key))?;
    Some(field.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

#[cfg(target_os = "linux")]
fn address_space_left() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};

    let left = |(resource, key)| {
        getrlimit(resource).current.map(|limit| limit.saturating_sub(status(key).unwrap_or(0)))
    };
    [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")].into_iter().filter_map(left).min()
}

#[cfg(not(target_os = "linux"))]
fn address_space_left() -> Option<u64> {
    None
}
