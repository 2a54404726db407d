//! Tests of the VM, on games that the compiler builds.

mod budget;
mod bundles;
mod damage;
mod deck_lists;
mod optimiser;
mod properties;
mod records;
mod secrets;
mod stored;
