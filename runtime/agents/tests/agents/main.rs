//! Tests of the agents, in the built-in games.

mod learning;
mod samples;
mod search;
