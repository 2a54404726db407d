//! What the benchmarks have in common.

use std::process::Command;

use evc_vm::Rules;

/// A built-in game, by way of the bundle that the real `evc` binary writes.
pub fn built_in_game(name: &str) -> Rules {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("game.evb");
    let mut build = Command::new(env!("CARGO_BIN_EXE_evc"));
    build.args(["build", "--game", name, "-o"]).arg(&path);
    let built = build.output().expect("evc should start");
    assert!(built.status.success(), "{build:?} failed");
    let bundle = std::fs::read_to_string(path).expect("the bundle was just written");
    Rules::from_bundle(&bundle).expect("the bundle is sound")
}
