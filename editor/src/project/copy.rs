//! Saves a built-in game, with its edits, as a folder of the designer's own.

use std::io;
use std::path::{Path, PathBuf};

use evc_driver::Files;
use evc_host::{Snapshot, has_extension};

use super::Project;
use super::buffers::Buffers;

impl Project {
    /// The folder must be new or empty.
    pub fn save_copy(&self, folder: &Path) -> io::Result<()> {
        if evc_host::list(folder).is_some_and(|entries| !entries.is_empty()) {
            return Err(io::Error::other("this folder is not empty"));
        }
        let buffers = self.buffers();
        let mut files = Vec::new();
        gather(&buffers, &self.root, &mut files);
        let unsaved = self.documents().map(|document| document.path.clone());
        files.extend(unsaved.filter(|path| path.starts_with(&self.root)));
        files.sort();
        files.dedup();
        for path in files {
            let bytes = match ["evc", "deck", "po"]
                .iter()
                .any(|it| has_extension(&path, it))
            {
                true => self.self_contained(&buffers, &path)?.into_bytes(),
                false => buffers.read_asset(&path)?.bytes().to_vec(),
            };
            let target = folder.join(path.strip_prefix(&self.root).map_err(io::Error::other)?);
            evc_host::make_folder(target.parent().unwrap_or(folder))?;
            Snapshot::absent(&target).replace(&bytes)?;
        }
        Ok(())
    }

    /// A file that only points out of the game's folder becomes what it points at. That no longer
    /// needs to ask for the game by its name, which would now be the built-in one.
    fn self_contained(&self, buffers: &Buffers, path: &Path) -> io::Result<String> {
        let text = buffers.read(path)?;
        let Some(outside) = sole_use(&text, path).filter(|used| !used.starts_with(&self.root))
        else {
            return Ok(text);
        };
        let game = self.root.file_name().unwrap_or_default().display();
        let text = buffers.read(&outside)?;
        Ok(text
            .replace(&format!("use rules \"{game}\"\n"), "use \"rules.evc\"\n")
            .replace(&format!("use campaign \"{game}\"\n"), "")
            .replace(&format!("use decks \"{game}\"\n"), "")
            .replace(&format!("use tests \"{game}\"\n"), ""))
    }
}

fn gather(buffers: &Buffers, path: &Path, files: &mut Vec<PathBuf>) {
    match buffers.list(path) {
        Some(entries) => entries
            .iter()
            .for_each(|entry| gather(buffers, entry, files)),
        None => files.push(path.to_owned()),
    }
}

fn sole_use(text: &str, path: &Path) -> Option<PathBuf> {
    let mut lines = text
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let name = lines.next()?.strip_prefix("use \"")?.strip_suffix('"')?;
    let mut used = path.parent()?.to_owned();
    for part in name.split('/') {
        match part {
            ".." => drop(used.pop()),
            _ => used.push(part),
        }
    }
    lines.next().is_none().then_some(used)
}
