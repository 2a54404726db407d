//! Tests of the VM, on games that the compiler builds.

#![allow(clippy::disallowed_methods)]

mod budget;
mod bundles;
mod damage;
mod deck_lists;
mod deck_rules;
mod melds;
mod optimiser;
mod properties;
mod records;
mod secrets;
mod stored;
