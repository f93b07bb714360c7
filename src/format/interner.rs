//! Gives ids to names while a file is read.
//!
//! Most files use small numbers, which need no text: such a number stands for itself. Other names
//! are kept once, in the order in which they first come.
//!
//! The table is our own because a large file's names miss the cache twice each, and the crates'
//! tables cannot be prefetched.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::RandomState;

use super::error::{Result, malformed, quote};
use super::words::number;
use crate::machine::prefetch;
use crate::memory::{Budget, List};
use crate::{Error, Graph};

/// The longest name, in bytes.
const MAX_NAME: usize = 4096;

/// Ids from here on are interned names. It leaves room for as many as a graph can have.
pub(super) const FIRST_TEXT: u32 = 1 << 31;

/// How many names ahead to prefetch: far enough to hide a miss.
const AHEAD: usize = 12;

/// The value of a name that can stand for itself. `007` cannot: it is another name than `7`.
#[inline]
pub(super) fn small_number(name: &[u8]) -> Option<u32> {
    number(name).filter(|&value| value < FIRST_TEXT && (name[0] != b'0' || name.len() == 1))
}

/// An entry of an open-addressed table. An empty one has the id 0.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
struct Slot {
    hash: u32,
    id: u32,
    /// Where the name starts in the arena, and its length in the low 16 bits.
    place: u64,
}

impl Slot {
    #[inline(always)]
    fn span(self) -> Range<usize> {
        let start = (self.place >> 16) as usize;
        start..start + (self.place & 0xffff) as usize
    }
}

#[derive(Debug)]
pub(super) struct Interner {
    arena: List<u8>,
    ends: List<usize>,
    /// At most two thirds full. Its order is that of the hashes, so growing writes it front to back.
    slots: List<Slot>,
    hasher: RandomState,
}

impl Interner {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            arena: budget.list(),
            ends: budget.list(),
            slots: budget.list(),
            hasher: RandomState::default(),
        }
    }

    pub(super) fn budget(&self) -> &Budget {
        self.arena.budget()
    }

    /// How many names are not numbers.
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn bytes(&self) -> u64 {
        (self.arena.len() + size_of_val(&*self.ends) + size_of_val(&*self.slots)) as u64
    }

    /// The name with the id `FIRST_TEXT + index`.
    pub(super) fn text(&self, index: u32) -> &[u8] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.arena[start..self.ends[index as usize]]
    }

    /// The name that has this id, for a message.
    pub(super) fn name(&self, id: u32) -> String {
        let text = |index| String::from_utf8_lossy(self.text(index)).into();
        id.checked_sub(FIRST_TEXT).map_or_else(|| id.to_string(), text)
    }

    /// The id of a name that is not a small number.
    pub(super) fn find(&self, name: &[u8]) -> Option<u32> {
        self.probe(name, self.hash(name)).ok()
    }

    /// The id of `name`, which is added if it is new. `line` is only called for a message.
    pub(super) fn id(&mut self, name: &[u8], line: impl FnOnce() -> u64) -> Result<u32> {
        if let Some(id) = small_number(name) {
            return Ok(id);
        }
        self.intern(name, self.hash(name), line)
    }

    #[inline(always)]
    fn hash(&self, name: &[u8]) -> u32 {
        (self.hasher.hash_one(name) >> 32) as u32
    }

    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    /// From `place` on, the first slot that is empty or has this hash.
    #[inline(always)]
    fn next_candidate(&self, mut place: usize, hash: u32) -> usize {
        while self.slots.get(place).is_some_and(|slot| slot.id != 0 && slot.hash != hash) {
            place = (place + 1) & (self.slots.len() - 1);
        }
        place
    }

    /// The id of `name`, or else the slot that it would go to.
    #[inline(always)]
    fn probe(&self, name: &[u8], hash: u32) -> Result<u32, usize> {
        let mut place = self.next_candidate(self.home(hash), hash);
        while let Some(slot) = self.slots.get(place).filter(|slot| slot.id != 0) {
            if self.arena[slot.span()] == *name {
                return Ok(slot.id);
            }
            place = self.next_candidate((place + 1) & (self.slots.len() - 1), hash);
        }
        Err(place)
    }

    #[inline(always)]
    fn intern(&mut self, name: &[u8], hash: u32, line: impl FnOnce() -> u64) -> Result<u32> {
        if 3 * self.len() >= 2 * self.slots.len() {
            self.grow()?;
        }
        let place = match self.probe(name, hash) {
            Ok(id) => return Ok(id),
            Err(place) => place,
        };
        if name.len() > MAX_NAME {
            return Err(malformed(
                line(),
                format!("a name of at most {MAX_NAME} bytes"),
                quote(name),
            ));
        }
        let has_c1 =
            !name.is_ascii() && name.windows(2).any(|pair| matches!(pair, [0xc2, 0x80..0xa0]));
        if has_c1 || name.iter().any(|&byte| byte.is_ascii_control() && byte != b'\t') {
            return Err(malformed(line(), "a name without control characters", quote(name)));
        }
        if self.len() >= Graph::MAX_VERTICES {
            return Err(
                Error::TooLarge { what: "vertices", limit: Graph::MAX_VERTICES as u64 }.into()
            );
        }
        let slot = Slot {
            hash,
            id: FIRST_TEXT + self.len() as u32,
            place: (self.arena.len() as u64) << 16 | name.len() as u64,
        };
        self.arena.extend_from_slice(name)?;
        self.ends.push(self.arena.len())?;
        self.slots[place] = slot;
        Ok(slot.id)
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Error> {
        let larger = self.budget().zeroed((2 * self.slots.len()).max(16))?;
        for &slot in std::mem::replace(&mut self.slots, larger).iter().filter(|slot| slot.id != 0) {
            let mut place = self.home(slot.hash);
            while self.slots[place].id != 0 {
                place = (place + 1) & (self.slots.len() - 1);
            }
            self.slots[place] = slot;
        }
        Ok(())
    }
}

/// Names that one thread wants ids for. It looks up those that are known, side by side with other
/// threads, and the new ones are then added in the order of the file.
pub(super) struct Lookups {
    text: List<u8>,
    wanted: List<Wanted>,
}

#[derive(Clone, Copy)]
struct Wanted {
    /// Where the name is in `text`. One piece of a file is far below 4 GiB.
    start: u32,
    end: u32,
    hash: u32,
    /// Where the id goes, and where the row is in the file's chunk.
    target: u32,
    row: u32,
}

impl Lookups {
    pub(super) fn new(budget: &Budget) -> Self {
        Self { text: budget.list(), wanted: budget.list() }
    }

    /// The id of a number. Another name gets a placeholder, and its id is written to `target` later.
    #[inline(always)]
    pub(super) fn id(
        &mut self,
        name: &[u8],
        target: usize,
        row: usize,
        interner: &Interner,
    ) -> Result<u32, Error> {
        if let Some(id) = small_number(name) {
            return Ok(id);
        }
        // A name that is too long is refused later, and need not be copied whole for that.
        let (name, start) = (&name[..name.len().min(2 * MAX_NAME)], self.text.len() as u32);
        self.text.extend_from_slice(name)?;
        let (end, hash) = (self.text.len() as u32, interner.hash(name));
        self.wanted.push(Wanted { start, end, hash, target: target as u32, row: row as u32 })?;
        Ok(FIRST_TEXT)
    }

    /// Writes the ids of the names that `interner` has, and keeps the others.
    pub(super) fn find_all(&mut self, interner: &Interner, ids: &mut [u32]) {
        let mut kept = 0;
        for place in 0..self.wanted.len() {
            if let Some(far) = self.wanted.get(place + 2 * AHEAD) {
                prefetch(&interner.slots, interner.home(far.hash));
                let hash = self.wanted[place + AHEAD].hash;
                let slot = interner.slots.get(interner.next_candidate(interner.home(hash), hash));
                let start = slot.map_or(0, |slot| slot.span().start);
                // The comparison reads 32 bytes at once, which may reach into the next cache line.
                prefetch(&interner.arena, start);
                prefetch(&interner.arena, start + 31);
            }
            let wanted = self.wanted[place];
            match interner.probe(self.name(wanted), wanted.hash) {
                Ok(id) => ids[wanted.target as usize] = id,
                Err(_) => (self.wanted[kept], kept) = (wanted, kept + 1),
            }
        }
        self.wanted.truncate(kept);
    }

    /// Adds the names that are left, and writes their ids.
    pub(super) fn add_new(
        &mut self,
        interner: &mut Interner,
        ids: &mut [u32],
        line_at: impl Fn(usize) -> u64,
    ) -> Result<()> {
        for (place, &wanted) in self.wanted.iter().enumerate() {
            if let Some(ahead) = self.wanted.get(place + AHEAD) {
                prefetch(&interner.slots, interner.home(ahead.hash));
            }
            ids[wanted.target as usize] =
                interner.intern(self.name(wanted), wanted.hash, || line_at(wanted.row as usize))?;
        }
        self.text.clear();
        self.wanted.clear();
        Ok(())
    }

    #[inline(always)]
    fn name(&self, wanted: Wanted) -> &[u8] {
        &self.text[wanted.start as usize..wanted.end as usize]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::generate::Rng;

    #[test]
    fn names_get_ids_in_the_order_in_which_they_first_come() {
        let (mut rng, budget) = (Rng::new(1), Budget::new(None));
        let (mut interner, mut lookups, mut expected) =
            (Interner::new(&budget), Lookups::new(&budget), HashMap::new());
        for _ in 0..300 {
            let names: Vec<_> =
                (0..rng.below(200)).map(|_| format!("v{}", rng.log_uniform(99_999))).collect();
            let id = |(place, name): (usize, &String)| {
                lookups.id(name.as_bytes(), place, 0, &interner).unwrap()
            };
            let mut ids: Vec<_> = names.iter().enumerate().map(id).collect();
            lookups.find_all(&interner, &mut ids);
            lookups.add_new(&mut interner, &mut ids, |_| 1).unwrap();
            for (name, id) in names.into_iter().zip(ids) {
                assert_eq!(interner.text(id - FIRST_TEXT), name.as_bytes());
                let next = FIRST_TEXT + expected.len() as u32;
                assert_eq!(*expected.entry(name).or_insert(next), id);
            }
        }
    }

    #[test]
    fn names_with_one_hash_stay_apart() {
        let mut interner = Interner::new(&Budget::new(None));
        let mut ids = || {
            (0..50u8)
                .map(|byte| interner.intern(&[b'A' + byte], u32::MAX, || 1).unwrap())
                .collect::<Vec<_>>()
        };
        assert!(ids().into_iter().eq(FIRST_TEXT..FIRST_TEXT + 50) && ids() == ids());
    }
}
