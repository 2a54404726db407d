//! All the lists of a game in one block of memory, so that cloning them is two copies.

use std::ops::{Index, IndexMut, Range};

/// The room that a list gets for its first item.
const FIRST_ROOM: usize = 8;

/// Where one list lies.
#[derive(Clone, Copy, Debug, Default)]
struct Extent {
    start: u32,
    length: u32,
    room: u32,
}

impl Extent {
    #[inline(always)]
    fn range(self) -> Range<usize> {
        let start = self.start as usize;
        start..start + self.length as usize
    }
}

/// A list that outgrows its room moves to the end, with twice as much.
#[derive(Debug, Default)]
pub(crate) struct Lists {
    extents: Vec<Extent>,
    items: Vec<i64>,
}

impl Clone for Lists {
    fn clone(&self) -> Self {
        Self {
            extents: self.extents.clone(),
            items: self.items.clone(),
        }
    }

    fn clone_from(&mut self, other: &Self) {
        self.extents.clone_from(&other.extents);
        self.items.clone_from(&other.items);
    }
}

impl Index<usize> for Lists {
    type Output = [i64];

    #[inline(always)]
    fn index(&self, list: usize) -> &[i64] {
        &self.items[self.extents[list].range()]
    }
}

impl IndexMut<usize> for Lists {
    #[inline(always)]
    fn index_mut(&mut self, list: usize) -> &mut [i64] {
        &mut self.items[self.extents[list].range()]
    }
}

impl Lists {
    /// The piles come first.
    pub fn iter(&self) -> impl Iterator<Item = &[i64]> {
        (self.extents.iter()).map(|extent| &self.items[extent.range()])
    }

    /// Adds empty lists until there are this many.
    #[inline]
    pub(super) fn extend_to(&mut self, count: usize) {
        if self.extents.len() < count {
            self.extents.resize(count, Extent::default());
        }
    }

    #[inline(always)]
    pub fn length(&self, list: usize) -> usize {
        self.extents[list].length as usize
    }

    #[inline(always)]
    pub(super) fn get(&self, list: usize, index: usize) -> Option<i64> {
        let extent = &self.extents[list];
        (index < extent.length as usize).then(|| self.items[extent.start as usize + index])
    }

    /// Counts from the end, where the last is 0.
    #[inline(always)]
    pub(super) fn get_backward(&self, list: usize, index: usize) -> Option<i64> {
        let extent = self.extents[list];
        (index < extent.length as usize).then(|| self.items[extent.range().end - 1 - index])
    }

    #[inline(always)]
    pub(super) fn clear(&mut self, list: usize) {
        self.extents[list].length = 0;
    }

    pub(super) fn truncate(&mut self, list: usize, length: usize) {
        self.extents[list].length = self.length(list).min(length) as u32;
    }

    #[inline(always)]
    pub(super) fn push(&mut self, list: usize, item: i64) {
        let extent = &mut self.extents[list];
        if extent.length == extent.room {
            return self.push_when_full(list, item);
        }
        self.items[extent.range().end] = item;
        extent.length += 1;
    }

    #[cold]
    #[inline(never)]
    fn push_when_full(&mut self, list: usize, item: i64) {
        self.move_to_end(list, self.length(list) + 1);
        self.push(list, item);
    }

    pub(super) fn insert(&mut self, list: usize, index: usize, item: i64) {
        self.push(list, item);
        let later = &mut self[list][index..];
        later.copy_within(..later.len() - 1, 1);
        later[0] = item;
    }

    pub(super) fn remove_at(&mut self, list: usize, index: usize) {
        self[list].copy_within(index + 1.., index);
        self.extents[list].length -= 1;
    }

    /// The card is in the pile, unless that is empty. Piles are short and cards mostly leave from
    /// the top, so this beats a search and a `memmove`.
    #[inline(always)]
    pub(super) fn remove_card(&mut self, pile: usize, card: i64) {
        let extent = &mut self.extents[pile];
        let Some((&mut top, below)) = self.items[extent.range()].split_last_mut() else {
            return;
        };
        extent.length -= 1;
        let mut carried = top;
        for item in below.iter_mut().rev() {
            if carried == card {
                break;
            }
            carried = std::mem::replace(item, carried);
        }
    }

    /// Adds the items of another list.
    #[inline]
    pub(super) fn append(&mut self, list: usize, from: usize) {
        let added = self.extents[from];
        if added.length == 0 {
            return;
        }
        let length = self.length(list) + added.length as usize;
        if (self.extents[list].room as usize) < length {
            self.move_to_end(list, length);
        }
        let extent = &mut self.extents[list];
        self.items.copy_within(added.range(), extent.range().end);
        extent.length += added.length;
    }

    /// Adds the items of another list from `start` on, but for those that are left out, and says
    /// how many it looked at. Which are left out is hard to predict, so it does not branch on that.
    #[inline(always)]
    pub(super) fn append_unless(
        &mut self,
        list: usize,
        from: usize,
        start: usize,
        is_left_out: impl Fn(i64) -> bool,
    ) -> usize {
        let source = self.extents[from].range();
        let count = source.len().saturating_sub(start);
        let most = self.length(list) + count;
        if (self.extents[list].room as usize) < most {
            self.move_to_end(list, most);
        }
        let extent = &mut self.extents[list];
        let mut end = extent.range().end;
        for index in source.end - count..source.end {
            let item = self.items[index];
            self.items[end] = item;
            end += usize::from(!is_left_out(item));
        }
        extent.length = end as u32 - extent.start;
        count
    }

    /// Replaces a list by the items of another, and says how many those are.
    #[inline]
    pub(super) fn fill(&mut self, list: usize, from: usize) -> usize {
        if list != from {
            self.clear(list);
            self.append(list, from);
        }
        self.length(list)
    }

    /// None if the two are one list.
    pub(super) fn pair_mut(&mut self, pair: [usize; 2]) -> Option<[&mut [i64]; 2]> {
        let ranges = pair.map(|list| self.extents[list].range());
        self.items.get_disjoint_mut(ranges).ok()
    }

    #[cold]
    fn move_to_end(&mut self, list: usize, length: usize) {
        let extent = &mut self.extents[list];
        let start = self.items.len();
        let room = length.max(2 * extent.room as usize).max(FIRST_ROOM);
        assert!(u32::try_from(start + room).is_ok(), "out of memory");
        self.items.resize(start + room, 0);
        self.items.copy_within(extent.range(), start);
        (extent.start, extent.room) = (start as u32, room as u32);
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::Index;
    use proptest::test_runner::RngSeed;

    use super::Lists;

    #[test]
    fn lists_in_one_block_behave_as_separate_vectors() {
        let config = ProptestConfig {
            cases: 20,
            rng_seed: RngSeed::Fixed(1),
            ..ProptestConfig::default()
        };
        let step = (0..12_u8, 0..4_usize, 0..4_usize, any::<Index>());
        proptest!(config, |(steps in vec(step, 0..1000))| follow(steps));
    }

    fn follow(steps: Vec<(u8, usize, usize, Index)>) {
        let mut lists = Lists::default();
        let mut vectors = vec![Vec::new(); 4];
        lists.extend_to(4);
        for (item, (operation, list, other, place)) in (0..).zip(steps) {
            let place = place.index(vectors[list].len() + 1);
            match operation {
                0 => {
                    lists.fill(list, other);
                    vectors[list] = vectors[other].clone();
                }
                1 => {
                    lists.truncate(list, place + 3);
                    vectors[list].truncate(place + 3);
                }
                2 if place < vectors[list].len() => {
                    lists.remove_at(list, place);
                    vectors[list].remove(place);
                }
                3 if place < vectors[list].len() => {
                    lists.remove_card(list, vectors[list].remove(place));
                }
                4..8 => {
                    lists.insert(list, place, item);
                    vectors[list].insert(place, item);
                }
                _ => {
                    lists.push(list, item);
                    vectors[list].push(item);
                }
            }
            assert!(lists.iter().eq(vectors.iter().map(Vec::as_slice)));
        }
    }
}
