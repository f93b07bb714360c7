//! Sizes as people read them.

use std::fmt;

/// A number of bytes that displays in binary units, such as `1.5 GiB`.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bytes(pub u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [&str; 7] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
        match self.0.max(1).ilog(1024) {
            0 => write!(f, "{} B", self.0),
            power => {
                let amount = self.0 as f64 / 1024u64.pow(power) as f64;
                write!(f, "{amount:.1} {}", UNITS[power as usize])
            }
        }
    }
}
