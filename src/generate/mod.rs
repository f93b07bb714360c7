//! Seeded test instances.
mod rng;
pub(crate) use rng::Rng;
