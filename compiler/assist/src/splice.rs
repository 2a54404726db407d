//! One change to a text.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Splice {
    /// The bytes that go.
    pub range: Range<usize>,
    /// What takes their place.
    pub text: String,
}

impl Splice {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self {
            range,
            text: text.into(),
        }
    }

    pub fn insert(offset: usize, text: impl Into<String>) -> Self {
        Self::new(offset..offset, text)
    }

    /// The smallest splice that makes one text of the other. None if they are the same.
    pub fn between(old: &str, new: &str) -> Option<Self> {
        let is_same = |(one, other): &(u8, u8)| one == other;
        let common_start = old.bytes().zip(new.bytes()).take_while(is_same).count();
        let start = old.floor_char_boundary(common_start);
        let backwards = old[start..].bytes().rev().zip(new[start..].bytes().rev());
        let old_end = old.ceil_char_boundary(old.len() - backwards.take_while(is_same).count());
        let new_end = new.len() - (old.len() - old_end);
        (old != new).then(|| Self::new(start..old_end, &new[start..new_end]))
    }

    /// The same change, in a text that has this many more bytes before it.
    pub fn shifted(self, by: usize) -> Self {
        Self::new(self.range.start + by..self.range.end + by, self.text)
    }

    /// The splices must not overlap.
    pub fn apply_all(text: &str, mut splices: Vec<Self>) -> String {
        splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
        let (mut edited, mut done) = (String::with_capacity(text.len()), 0);
        for splice in splices {
            edited.extend([&text[done..splice.range.start], &splice.text]);
            done = splice.range.end;
        }
        edited + &text[done..]
    }
}
