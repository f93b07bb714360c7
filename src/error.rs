//! What can go wrong while building or solving a graph.

use crate::bytes::Bytes;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a graph could not be built, solved or probed. [`Control`](crate::Control) has an example.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An edge or a position names a vertex that the graph does not have.
    #[error("no vertex {vertex} in a graph of {vertices} vertices numbered from 0")]
    NoSuchVertex {
        /// The vertex that was named.
        vertex: u32,
        /// How many vertices the graph has.
        vertices: usize,
    },
    /// A fixed limit of the library was passed.
    #[error("more than {limit} {what}, which is the limit")]
    TooLarge {
        /// What there were too many of.
        what: &'static str,
        /// How many are allowed.
        limit: u64,
    },
    /// The job would pass the memory limit, or the system refused an allocation.
    #[error("out of memory: {}", shortage(*needed, *limit))]
    OutOfMemory {
        /// Bytes in use plus the request that failed. The whole job may need more.
        needed: u64,
        /// The limit that would be passed, or `None` when the system refused first.
        limit: Option<u64>,
    },
    /// The system would not start the worker threads.
    #[error("cannot start {0} threads")]
    Threads(usize),
    /// The call's [`Control`](crate::Control) has cancelled it.
    #[error("cancelled")]
    Cancelled,
    /// The deadline of that control has passed.
    #[error("out of time")]
    TimedOut,
    /// A position gives Alice another number of tokens than the rules do.
    #[error("the position gives Alice {found} tokens, and the rules {expected}")]
    WrongTeam {
        /// In the position.
        found: usize,
        /// In the rules.
        expected: usize,
    },
}

fn shortage(needed: u64, limit: Option<u64>) -> String {
    let needed = Bytes(needed).to_string();
    match limit.map(|limit| Bytes(limit).to_string()) {
        Some(limit) if limit == needed => format!("needs to go over the limit of {limit}"),
        Some(limit) => format!("needs at least {needed}, over the limit of {limit}"),
        None => format!("needs at least {needed}, which the system refused"),
    }
}
