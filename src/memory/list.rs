//! A vector whose growth is charged to a budget and can fail.

use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

use super::{Budget, Charge};
use crate::error::Result;
use crate::machine::prefer_huge_pages;

#[derive(Debug)]
pub(crate) struct List<T> {
    items: Vec<T>,
    charge: Charge,
}

fn bytes_of<T>(len: usize) -> u64 {
    (len as u64).saturating_mul(size_of::<T>() as u64)
}

impl Budget {
    pub(crate) fn list<T>(&self) -> List<T> {
        List { items: Vec::new(), charge: self.account() }
    }

    pub(crate) fn with_capacity<T>(&self, capacity: usize) -> Result<List<T>> {
        let mut list = self.list();
        list.reserve_exact(capacity)?;
        Ok(list)
    }

    /// Large lists come as lazy zero pages, so their first use can be spread over threads.
    pub(crate) fn zeroed<T: Zeroable>(&self, len: usize) -> Result<List<T>> {
        let charge = self.charge(bytes_of::<T>(len))?;
        let mut items = bytemuck::try_zeroed_vec(len).map_err(|()| charge.refused())?;
        prefer_huge_pages(&mut items);
        Ok(List { items, charge })
    }

    pub(crate) fn filled<T: Clone>(&self, len: usize, value: T) -> Result<List<T>> {
        let mut list = self.with_capacity(len)?;
        list.items.resize(len, value);
        Ok(list)
    }

    pub(crate) fn collect<T>(&self, items: impl IntoIterator<Item = T>) -> Result<List<T>> {
        let mut items = items.into_iter();
        let mut list = self.with_capacity(items.size_hint().0)?;
        items.try_for_each(|item| list.push(item))?;
        Ok(list)
    }
}

impl<T> List<T> {
    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) -> Result<()> {
        self.reserve(1)?;
        self.items.push(item);
        Ok(())
    }

    /// How many more items fit without growing.
    #[inline(always)]
    pub(crate) fn spare(&self) -> usize {
        self.items.capacity() - self.items.len()
    }

    #[inline(always)]
    pub(crate) fn reserve(&mut self, extra: usize) -> Result<()> {
        if extra > self.spare() {
            // Unused capacity counts against the limit, so grow by a half and not twofold.
            self.reserve_exact(extra.max(self.items.len() / 2).max(16))?;
        }
        Ok(())
    }

    #[inline(never)]
    pub(crate) fn reserve_exact(&mut self, extra: usize) -> Result<()> {
        let capacity = self.items.len().saturating_add(extra);
        if capacity > self.items.capacity() {
            self.charge.resize(bytes_of::<T>(capacity))?;
            self.items.try_reserve_exact(extra).map_err(|_| self.charge.refused())?;
            prefer_huge_pages(&mut self.items);
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn extend_from_slice(&mut self, items: &[T]) -> Result<()>
    where
        T: Clone,
    {
        self.reserve(items.len())?;
        self.items.extend_from_slice(items);
        Ok(())
    }

    pub(crate) fn resize(&mut self, len: usize, value: T) -> Result<()>
    where
        T: Clone,
    {
        self.reserve(len.saturating_sub(self.items.len()))?;
        self.items.resize(len, value);
        Ok(())
    }

    /// Appends those of `items` for which `keep` holds, without a branch on that.
    #[inline(always)]
    pub(crate) fn extend_where(
        &mut self,
        items: &[T],
        mut keep: impl FnMut(T) -> bool,
    ) -> Result<()>
    where
        T: Copy,
    {
        self.extend_filtered(items, |item| (item, keep(item)))
    }

    /// As `extend_where`, with `map` giving the item to append and whether to keep it.
    #[inline(always)]
    pub(crate) fn extend_filtered<S: Copy>(
        &mut self,
        sources: &[S],
        mut map: impl FnMut(S) -> (T, bool),
    ) -> Result<()> {
        self.reserve(sources.len())?;
        for &source in sources {
            let (item, is_kept) = map(source);
            let len = self.items.len() + usize::from(is_kept);
            self.items.push(item);
            self.items.truncate(len);
        }
        Ok(())
    }

    /// Appends the first `count` of `items`. Copying a fixed number, and dropping the rest, spares a
    /// short list the loop whose end would be mispredicted.
    #[inline(always)]
    pub(crate) fn extend_from_prefix(&mut self, items: &[T], count: usize) -> Result<()>
    where
        T: Copy,
    {
        match items.first_chunk::<8>().filter(|first| count <= first.len()) {
            Some(first) => {
                let len = self.items.len() + count;
                self.extend_from_slice(first).map(|()| self.items.truncate(len))
            }
            None => self.extend_from_slice(&items[..count]),
        }
    }

    pub(crate) fn try_clone(&self) -> Result<Self>
    where
        T: Clone,
    {
        let mut copy = self.budget().with_capacity(self.len())?;
        copy.items.extend_from_slice(self);
        Ok(copy)
    }

    pub(crate) fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.items.retain(keep);
    }

    pub(crate) fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    pub(crate) fn dedup(&mut self)
    where
        T: PartialEq,
    {
        self.items.dedup();
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.items.clear();
    }

    pub(crate) fn budget(&self) -> &Budget {
        self.charge.budget()
    }

    /// The items, and the charge that must live as long as they do.
    pub(crate) fn into_parts(self) -> (Vec<T>, Charge) {
        (self.items, self.charge)
    }

    /// Gives up the charge, for a value that outlives the job and its budget.
    pub(crate) fn into_vec(mut self) -> Vec<T> {
        self.items.shrink_to_fit();
        self.items
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for List<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
