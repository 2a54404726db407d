//! The games and the templates are built into the binary, so it is built again when they change.

fn main() {
    println!("cargo::rerun-if-changed=games");
    println!("cargo::rerun-if-changed=cards.evc");
}
