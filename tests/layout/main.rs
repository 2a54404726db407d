//! No crate's top modules form a cycle. Cargo forbids one only between crates.

#![allow(clippy::disallowed_methods)]

mod graph;
mod paths;

use std::fs;
use std::path::{Path, PathBuf};

use graph::Graph;

/// The root file of each library and program in a folder or below it.
fn crate_roots(folder: &Path) -> Vec<PathBuf> {
    let own = ["src/lib.rs", "src/main.rs"].map(|root| folder.join(root));
    let mut roots: Vec<PathBuf> = own.into_iter().filter(|root| root.is_file()).collect();
    for entry in fs::read_dir(folder).unwrap().flatten() {
        let name = entry.file_name().into_string().unwrap_or_default();
        if entry.file_type().unwrap().is_dir() && name != "target" && !name.starts_with('.') {
            roots.extend(crate_roots(&entry.path()));
        }
    }
    roots
}

#[test]
fn no_crate_has_a_cycle_of_top_modules() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let roots = crate_roots(&repository);
    assert!(roots.len() > 20, "{roots:?}");
    let mut report = String::new();
    for root in roots {
        let graph = Graph::of(&root, &|file| fs::read_to_string(file).ok());
        for cycle in graph.cycles() {
            let root = root.strip_prefix(&repository).unwrap().display();
            report += &format!("{root}: {cycle}\n");
        }
    }
    assert!(report.is_empty(), "\n{report}");
}

#[test]
fn a_cycle_is_found_however_the_way_back_is_written() {
    let cycles = |way_back: &str| {
        let read = |file: &Path| {
            let text = match file.to_str()? {
                "lib.rs" => "mod a; mod b; pub use a::{A as Named}; pub use self::a::*;",
                "a.rs" => "use crate::b::B; pub struct A; pub fn globbed() {}",
                "b/mod.rs" => "mod inner; pub struct B;",
                "b/inner.rs" => way_back,
                _ => return None,
            };
            Some(text.to_owned())
        };
        Graph::of(Path::new("lib.rs"), &read).cycles()
    };
    for way_back in [
        "use crate::{b::B, a::A};",
        "use super::super::a;",
        "use crate::*;",
        "fn f(_: crate::Named) {}",
        "fn f() { assert!(matches!(crate::globbed(), ())); }",
    ] {
        assert_eq!(cycles(way_back).len(), 1, "{way_back}");
    }
    for harmless in ["use super::B;", "#[cfg(test)] mod tests { use crate::a; }"] {
        assert_eq!(cycles(harmless), [""; 0], "{harmless}");
    }
}
