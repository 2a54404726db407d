//! Tests of the runtime, on games that are compiled for them.

mod damage;
mod optimiser;
mod properties;
