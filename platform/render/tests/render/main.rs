//! Tests of card faces, on games that are compiled for them.

mod faces;
mod packs;
