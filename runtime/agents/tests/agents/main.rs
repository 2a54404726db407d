//! Tests of the agents, in the built-in games.

mod samples;
mod search;
