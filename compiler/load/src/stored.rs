//! The source that travels in a bundle: every declaration in its order, without the tests and
//! without the comments between items.

use std::io;
use std::path::Path;

use evc_bytecode::SourcePart;
use evc_model::{Origin, Site, Sources};

use crate::{Item, Loaded, Parses, is_test};

/// The places of the items that a bundle keeps.
pub fn sites(items: &[Item], sources: &Sources) -> Vec<Site> {
    let kept = items.iter().filter(|item| !is_test(&item.line));
    kept.map(|item| sources.place(item.site()))
        .filter(|&site| sources.file(site).origin != Origin::Prelude)
        .collect()
}

pub fn parts(items: &[Site], sources: &Sources) -> Vec<SourcePart> {
    let part = |run: &[Site]| {
        let file = sources.file(run[0]);
        let texts: Vec<&str> = run.iter().map(|&site| sources.text(site)).collect();
        SourcePart {
            file: file.stored_name.clone(),
            is_own: file.origin == Origin::Own,
            text: texts.join("\n").replace("\r\n", "\n").replace('\r', "\n"),
        }
    };
    let runs = items.chunk_by(|one, next| one.item == next.item);
    runs.map(part).collect()
}

/// The parts are named as if the bundle were a folder.
pub fn load(parts: &[SourcePart], bundle: &Path) -> io::Result<Loaded> {
    if parts.is_empty() {
        return Err(io::Error::other(
            "this needs the game's source, and the bundle was made without it",
        ));
    }
    let mut loaded = Loaded::with_prelude(Parses::default());
    for part in parts {
        let origin = match part.is_own {
            true => Origin::Own,
            false => Origin::Library,
        };
        loaded.add_whole(&bundle.join(&part.file), part.text.clone(), origin)?;
    }
    Ok(loaded)
}
