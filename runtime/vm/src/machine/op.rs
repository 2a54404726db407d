//! The operations that the VM runs. They are made at load and never stored, so they may change
//! with any release.

use evc_bytecode::{Comparison, Operator, Type, Value};

use super::sieve::Sieve;

pub(super) type Reg = u8;
pub(super) type Pc = u32;

/// A comparison with a constant, as one subtraction and one test. It may wrap round the ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Range {
    low: i64,
    span: u64,
}

impl Range {
    /// None for the comparisons of sets, and for one that can never hold.
    pub fn new(comparison: Comparison, constant: i64) -> Option<Self> {
        let (low, high) = match comparison {
            Comparison::Equal => (constant, constant),
            Comparison::Unequal => (constant.wrapping_add(1), constant.wrapping_sub(1)),
            Comparison::Less => (i64::MIN, constant.checked_sub(1)?),
            Comparison::AtMost => (i64::MIN, constant),
            Comparison::Greater => (constant.checked_add(1)?, i64::MAX),
            Comparison::AtLeast => (constant, i64::MAX),
            Comparison::Overlaps | Comparison::Disjoint => return None,
        };
        let span = high.wrapping_sub(low) as u64;
        Some(Self { low, span })
    }

    #[inline(always)]
    pub fn holds(self, value: i64) -> bool {
        value.wrapping_sub(self.low) as u64 <= self.span
    }
}

/// Each does what the instruction of its name does. Those under "fused" do two or more in a row,
/// and leave out the registers that only carried a value from one part to the next. Those that
/// close a loop hold the most `steps` that a turn of it can take.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub(super) enum Op {
    Constant { to: Reg, value: i64 },
    Copy { to: Reg, from: Reg },
    Add { to: Reg, left: Reg, right: Reg },
    /// The difference is at least `low`.
    Subtract { to: Reg, left: Reg, right: Reg, low: i64 },
    Least { to: Reg, left: Reg, right: Reg },
    Compute { to: Reg, operator: Operator, left: Reg, right: Reg },
    /// Adds a constant and clamps the sum.
    Adjust { to: Reg, from: Reg, add: i32, low: i64, high: i64 },
    ComputeConstant { to: Reg, operator: Operator, left: Reg, right: i64 },

    Jump { target: Pc },
    Loop { target: Pc, steps: u32 },
    IfInRange { value: Reg, range: Range, target: Pc },
    IfOverlaps { value: Reg, set: i64, expected: bool, target: Pc },
    IfEqual { left: Reg, right: Reg, expected: bool, target: Pc },
    IfLess { left: Reg, right: Reg, expected: bool, target: Pc },
    If { left: Reg, comparison: Comparison, right: Reg, target: Pc },
    Call { site: u32 },
    Return { value: Reg },
    ReturnConstant { value: i64 },

    Get { to: Reg, of: Reg, column: u16 },
    GetPrinted { to: Reg, of: Reg, column: u16 },
    GetOfDesign { to: Reg, of: Reg, column: u16 },
    GetShared { to: Reg, cell: u32 },
    Set { of: Reg, column: u16, value: Reg, attribute: u16 },
    SetConstant { of: Reg, column: u16, value: i64, attribute: u16 },
    SetShared { attribute: u16, cell: u32, value: Value },
    DesignOf { to: Reg, of: Reg },
    KindOf { to: Reg, of: Reg },
    ZoneSortOf { to: Reg, of: Reg },
    OwnerOf { to: Reg, of: Reg },
    ControllerOf { to: Reg, of: Reg },
    NextPlayer { to: Reg, of: Reg },
    ActivePlayer { to: Reg },
    Round { to: Reg },
    Clock { to: Reg },
    Zone { to: Reg, player: Reg, first_pile: u16 },

    Length { to: Reg, list: Reg },
    First { to: Reg, list: Reg },
    Last { to: Reg, list: Reg },
    CardAt { to: Reg, zone: Reg, place: Reg },
    Next { to: Reg, list: Reg, cursor: Reg, target: Pc, steps: u32 },
    NextBackward { to: Reg, list: Reg, cursor: Reg, target: Pc, steps: u32 },
    NextSince { to: Reg, list: Reg, cursor: Reg, since: Reg, backward: bool, target: Pc, steps: u32 },
    Clear { list: Reg },
    Push { list: Reg, item: Reg },
    Fill { list: Reg, from: Reg },
    FillFromZones { list: Reg, route: u32, player: Option<Reg> },
    Move { card: Reg, zone: Reg },

    Offer { label: u32, passes: bool, value: Option<Reg> },
    Ask { player: Reg, prompt: u32 },
    Wait,
    AnsweredLabel { to: Reg, player: Reg },
    AnsweredValue { to: Reg, player: Reg, expected: Type },

    IfQuiet { bits: u64, target: Pc },
    /// The same, if the `subject` does not listen to `own` either.
    IfIgnored { bits: u64, own: u64, subject: Reg, target: Pc },
    /// It has nothing to do unless one of the `bits` is audible, or the `subject` listens to `own`.
    Announce { site: u32, bits: u64, own: u64, subject: Reg, cancelled: Option<Reg> },
    BeginTurn { to: Reg },
    Finish { winner: Reg },

    /// An instruction that is run as it was stored.
    Rare { index: u32 },

    // Fused.
    IfAudible { bits: u64, target: Pc },
    IfHeard { bits: u64, own: u64, subject: Reg, target: Pc },
    ConstantIfQuiet { to: Reg, value: i64, bits: u64, target: Pc },
    GetIfQuiet { to: Reg, of: Reg, column: u16, bits: u64, target: Pc },
    ConstantJump { to: Reg, value: i64, target: Pc },
    AdjustLoop { to: Reg, from: Reg, add: i32, low: i64, high: i64, target: Pc, steps: u32 },
    GetAdjust { to: Reg, of: Reg, column: u16, add: i32, low: i64, high: i64 },
    AddStored { to: Reg, left: Reg, of: Reg, column: u16 },
    AddPrinted { to: Reg, left: Reg, of: Reg, column: u16 },
    /// They go to `unchanged` if the stored value stays as it is.
    AdjustStored {
        of: Reg, column: u16, attribute: u16, add: i32, low: i64, high: i64, unchanged: Pc,
    },
    /// The result is at most what the column `ceiling` holds.
    LowerStored {
        of: Reg, column: u16, attribute: u16, by: Reg, low: i64, ceiling: Option<u16>,
        unchanged: Pc,
    },
    /// It is made after all targets are final.
    NextSinceIfInZones {
        to: Reg, list: Reg, cursor: Reg, since: Reg, set: i64, taken: Pc, target: Pc, steps: u32,
    },
    OpponentOf { to: Reg, of: Reg },
    IfStored { of: Reg, column: u16, range: Range, target: Pc },
    IfShared { cell: u32, range: Range, target: Pc },
    IfTagged { of: Reg, column: u16, set: i64, expected: bool, target: Pc },
    IfInZones { of: Reg, set: i64, target: Pc },
    IfOfKinds { of: Reg, set: i64, target: Pc },
    IfControls { player: Reg, card: Reg, expected: bool, target: Pc },
    ZoneLength { to: Reg, player: Reg, first_pile: u16 },
    IfZoneLength { player: Reg, first_pile: u16, range: Range, target: Pc },
    ZoneLast { to: Reg, player: Reg, first_pile: u16 },
    FillFromZone { list: Reg, player: Reg, first_pile: u16 },
    MoveToZone { card: Reg, player: Reg, first_pile: u16 },
    MoveLast { from_player: Reg, from_pile: u16, player: Reg, first_pile: u16 },
    AskAndWait { player: Reg, prompt: u32 },
    IfAnswered { player: Reg, range: Range, target: Pc },
    /// The rest of a loop that adds the items which pass one test to another list.
    Sift { list: Reg, cursor: Reg, into: Reg, sieve: Sieve },
    /// The rest of a loop that offers each card whose printed cost a payer has.
    OfferAffordable {
        list: Reg, cursor: Reg, cost: u16, payer: Reg, budget: u16, label: u32, passes: bool,
    },
}

// Two fit in a line of the cache.
const _: () = assert!(size_of::<Op>() <= 32);

impl Op {
    /// Prices a loop that this operation closes. It lies at `pc`, and its target is final.
    pub fn price_loop(&mut self, pc: usize) {
        if let Self::Loop { target, steps }
        | Self::Next { target, steps, .. }
        | Self::NextBackward { target, steps, .. }
        | Self::NextSince { target, steps, .. }
        | Self::AdjustLoop { target, steps, .. } = self
        {
            *steps = (pc as Pc + 1).saturating_sub(*target) + super::steps::LOOP as u32;
        }
    }

    pub fn target_mut(&mut self) -> Option<&mut Pc> {
        match self {
            Self::Jump { target }
            | Self::Loop { target, .. }
            | Self::IfInRange { target, .. }
            | Self::IfOverlaps { target, .. }
            | Self::IfEqual { target, .. }
            | Self::IfLess { target, .. }
            | Self::If { target, .. }
            | Self::Next { target, .. }
            | Self::NextBackward { target, .. }
            | Self::NextSince { target, .. }
            | Self::IfQuiet { target, .. }
            | Self::IfIgnored { target, .. }
            | Self::IfHeard { target, .. }
            | Self::IfAudible { target, .. }
            | Self::ConstantIfQuiet { target, .. }
            | Self::GetIfQuiet { target, .. }
            | Self::ConstantJump { target, .. }
            | Self::AdjustLoop { target, .. }
            | Self::IfStored { target, .. }
            | Self::IfShared { target, .. }
            | Self::IfTagged { target, .. }
            | Self::IfInZones { target, .. }
            | Self::IfOfKinds { target, .. }
            | Self::IfControls { target, .. }
            | Self::IfZoneLength { target, .. }
            | Self::IfAnswered { target, .. } => Some(target),
            Self::AdjustStored { unchanged, .. } | Self::LowerStored { unchanged, .. } => {
                Some(unchanged)
            }
            _ => None,
        }
    }
}
