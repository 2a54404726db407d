//! A set of zones, as instructions and declarations both have it.

use serde::{Deserialize, Serialize};

use crate::ZoneId;

/// Sorts of zone, one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ZoneSet(pub u64);

impl ZoneSet {
    /// Every zone, and outside all of them.
    pub const ANYWHERE: Self = Self(u64::MAX >> 1);

    /// Bit 0 stands for being in no zone.
    pub fn of(zone: ZoneId) -> Self {
        Self(2 << zone.0)
    }

    pub fn contains(self, zone: ZoneId) -> bool {
        self.0 & Self::of(zone).0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = ZoneId> {
        let mut bits = self.0 >> 1;
        std::iter::from_fn(move || {
            let zone = (bits != 0).then(|| ZoneId(bits.trailing_zeros()))?;
            bits &= bits - 1;
            Some(zone)
        })
    }
}

impl FromIterator<ZoneId> for ZoneSet {
    fn from_iter<T: IntoIterator<Item = ZoneId>>(zones: T) -> Self {
        Self(
            zones
                .into_iter()
                .fold(0, |set, zone| set | Self::of(zone).0),
        )
    }
}
