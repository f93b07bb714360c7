//! Memory limits.
//!
//! Every allocation that grows with the input is charged to a budget first and may fail, so a job
//! that does not fit ends with [`Error::OutOfMemory`] instead of an abort.

mod budget;
mod list;
mod narrow;
mod shared;
mod system;

#[cfg(doc)]
use crate::Error;
#[doc(hidden)]
pub use crate::bytes::Bytes;
pub(crate) use budget::{Budget, Charge};
pub(crate) use list::List;
pub(crate) use narrow::NarrowList;
pub use shared::{Reservation, SharedLimit};
#[doc(hidden)]
pub use system::address_space;
pub use system::available;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;

    #[test]
    fn bytes_use_the_largest_unit_that_fits() {
        let shown = [0, 1023, 1536, 200 << 20, u64::MAX].map(|bytes| Bytes(bytes).to_string());
        assert_eq!(shown, ["0 B", "1023 B", "1.5 KiB", "200.0 MiB", "16.0 EiB"]);
    }

    #[test]
    fn a_dropped_list_gives_its_memory_back() {
        let budget = Budget::new(Some(1000));
        let first = budget.zeroed::<u8>(600).unwrap();
        let refused = budget.zeroed::<u8>(600).err();
        assert_eq!(refused, Some(Error::OutOfMemory { needed: 1200, limit: Some(1000) }));
        drop(first);
        assert!(budget.zeroed::<u8>(1000).is_ok());
        assert_eq!(budget.peak(), 1000);
    }

    #[test]
    fn an_allocation_that_the_system_refuses_is_an_error() {
        let refused = Budget::new(Some(u64::MAX)).zeroed::<u64>(1 << 58).err();
        assert_eq!(refused, Some(Error::OutOfMemory { needed: 1 << 61, limit: None }));
    }
}
