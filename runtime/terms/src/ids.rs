//! Indices into the lists of a compiled game.

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub u32);

        impl $name {
            pub fn new(index: usize) -> Self {
                Self(index as u32)
            }

            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids!(
    AttributeId,
    DesignId,
    FunctionId,
    HookId,
    LabelId,
    PoolId,
    PromptId,
    ZoneId
);

impl DesignId {
    /// The design as a register holds it, where zero is nothing.
    pub fn value(self) -> i64 {
        i64::from(self.0) + 1
    }

    pub fn from_value(value: i64) -> Option<Self> {
        u32::try_from(value.checked_sub(1)?).ok().map(Self)
    }
}
