//! How the interpreter gets from one operation to the next.
//!
//! One jump through a table serves all operations, and costs more than most of them do. So after
//! an operation the interpreter first looks for those that mostly follow it, with a plain branch.
//! A wrong guess costs one comparison, and never changes what is run.

/// The loop. It takes an iterator over the operations, and what each does as the arms of a `match`.
macro_rules! dispatch {
    ($ahead:ident, looks_ahead: $looks_ahead:expr, {
        $($name:ident $({ $($field:ident),* })? => $deed:expr,)*
    }) => {{
        macro_rules! run_if_next {
            $(($name) => {
                if let Some(&Op::$name $({ $($field),* })?) = $ahead.as_slice().first() {
                    $ahead.next();
                    $deed;
                    true
                } else {
                    false
                }
            };)*
        }
        loop {
            match *$ahead.as_slice().first().expect("no function runs past its end") {
                $(Op::$name $({ $($field),* })? => {
                    // Moving on only here lets one register hold this operation and then the next.
                    $ahead.next();
                    $deed;
                    if $looks_ahead {
                        run_likely_after!($name);
                    }
                })*
            }
        }
    }};
}

/// The runs that are likely after an operation. The first run that begins is followed for as long
/// as it fits. They come from counting pairs of operations in simulated games.
#[rustfmt::skip]
macro_rules! run_likely_after {
    (Constant) => { run_one_of!([IfInRange], [Next], [ReturnConstant]) };
    (Copy) => { run_one_of!([Return]) };
    (Subtract) => { run_one_of!([IfInRange]) };
    (Loop) => { run_one_of!(
        [Zone, ConstantJump, OfferAffordable, Offer, AskAndWait],
        [BeginTurn, IfAudible]
    ) };
    (IfInRange) => { run_one_of!(
        [IfAudible, IfZoneLength, IfZoneLength, MoveLast, AdjustLoop],
        [IfInZones],
        [IfControls]
    ) };
    (IfEqual) => { run_one_of!([ReturnConstant], [IfInRange]) };
    (Get) => { run_one_of!([Push], [IfLess]) };
    (GetPrinted) => { run_one_of!([Get, IfLess], [Push]) };
    (OwnerOf) => { run_one_of!([MoveToZone, IfShared]) };
    (Round) => { run_one_of!([Adjust, AddStored, Adjust, Set]) };
    (Clock) => { run_one_of!([ConstantJump]) };
    (Zone) => { run_one_of!([ConstantJump], [Constant], [Clear, ConstantJump]) };
    (Next) => { run_one_of!([IfTagged], [IfOfKinds]) };
    (NextBackward) => { run_one_of!([IfOfKinds]) };
    (Clear) => { run_one_of!([ConstantJump]) };
    (Push) => { run_one_of!([Next]) };
    (Move) => { run_one_of!([NextSince]) };
    (Offer) => { run_one_of!([OfferAffordable, Offer, AskAndWait]) };
    (IfQuiet) => { run_one_of!([Announce]) };
    (IfHeard) => { run_one_of!(
        [OpponentOf, Get, LowerStored, IfStored],
        [AdjustStored, IfStored],
        [ConstantIfQuiet],
        [Announce]
    ) };
    (ConstantIfQuiet) => { run_one_of!([Announce]) };
    (AdjustStored) => { run_one_of!([IfStored]) };
    (NextSinceIfInZones) => { run_one_of!(
        [IfHeard],
        [IfStored, IfHeard],
        [FillFromZone, Clock, ConstantJump, NextSinceIfInZones]
    ) };
    (OpponentOf) => { run_one_of!([Get, LowerStored, IfStored, NextSinceIfInZones]) };
    (IfStored) => { run_one_of!(
        [IfStored, IfStored],
        [NextSinceIfInZones],
        [IfHeard],
        [OwnerOf, MoveToZone, IfShared]
    ) };
    (IfShared) => { run_one_of!([NextSinceIfInZones]) };
    (IfInZones) => { run_one_of!(
        [IfOfKinds],
        [IfStored, IfStored],
        [IfInRange, IfControls],
        [IfControls]
    ) };
    (IfOfKinds) => { run_one_of!([MoveToZone], [IfStored], [IfInZones], [IfQuiet, Announce]) };
    (FillFromZone) => { run_one_of!([Clock, ConstantJump, NextSinceIfInZones]) };
    (MoveToZone) => { run_one_of!([IfStored], [Jump, IfHeard], [IfHeard], [IfShared]) };
    (IfAnswered) => { run_one_of!(
        [AnsweredValue, GetPrinted, LowerStored, IfInRange, IfInZones, IfOfKinds],
        [SetConstant, IfAudible]
    ) };
    (OfferAffordable) => { run_one_of!([Offer, AskAndWait]) };
    ($other:ident) => {};
}

macro_rules! run_one_of {
    ($([$first:ident $(, $rest:ident)*]),+) => {
        $(if run_if_next!($first) {
            let _ = true $(&& run_if_next!($rest))*;
        })else+
    };
}

pub(super) use {dispatch, run_likely_after, run_one_of};
