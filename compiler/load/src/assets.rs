//! Reads the pictures and fonts that a game names, and never one from outside its folder.

use std::collections::HashMap;
use std::io;
use std::path::{Component, Path, PathBuf};

use evc_dsl::{AtomKind, Line};
use evc_looks::{Asset, Purpose};
use evc_model::{Code, Diagnostic, ItemId, Sources, Written};
use evc_terms::names;

use crate::links::stays_inside;
use crate::{BUILT_IN, Files, Item, normalise};

/// How deep in a game's folder a source may lie.
const MAX_DEPTH: usize = 8;

/// By the item that names each, and the path as it is written there.
#[derive(Clone, Default, PartialEq)]
pub struct Assets(HashMap<(ItemId, String), Result<Asset, Problem>>);

#[derive(Clone, PartialEq)]
enum Problem {
    Outside,
    /// With a file beside it whose name is close.
    Missing(Option<String>),
    Unreadable(String),
}

impl Assets {
    /// It goes by the words alone, because files are at hand only before names are resolved.
    /// `compiled` is the game's folder, or one of its files. The `game` block is among the `items`.
    /// The paths that families have `filled` in are in no item's words, and so are handed over.
    pub fn read(
        files: &dyn Files,
        compiled: &Path,
        items: &[Item],
        filled: &[&Written],
        sources: &Sources,
    ) -> Self {
        let is_folder = files.list(compiled).is_some();
        let own = if is_folder {
            compiled
        } else {
            compiled.parent().unwrap_or(compiled)
        };
        let root = game_folder(own, items, sources);
        let mut assets = HashMap::new();
        let mut by_path: HashMap<(&Path, PathBuf), Result<Asset, Problem>> = HashMap::new();
        let mut filled_by_item: HashMap<ItemId, Vec<&str>> = HashMap::new();
        for path in filled {
            filled_by_item
                .entry(path.site.item)
                .or_default()
                .push(&path.text);
        }
        for item in items {
            let mut named = filled_by_item.remove(&item.id).unwrap_or_default();
            (item.line.children().iter()).for_each(|line| file_names(line, &mut named));
            for name in named {
                let source = &sources.files[item.file as usize].path;
                let folder = source.parent().unwrap_or(source);
                let path = normalise(&folder.join(name.replace('\\', "/")));
                let home = match source.starts_with(BUILT_IN) {
                    true => Path::new(BUILT_IN),
                    // Using rules from above gives a game no right to the pictures there.
                    false if is_folder && lies_in(own, source) => own,
                    false => &root,
                };
                let found = (by_path.entry((home, path)))
                    .or_insert_with_key(|(_, path)| read(files, home, path));
                assets.insert((item.id, name.to_owned()), found.clone());
            }
        }
        Self(assets)
    }

    pub fn get(&self, path: &Written, purpose: Purpose) -> Result<Asset, Box<Diagnostic>> {
        let name = &path.text;
        let error = |code, message: String| Diagnostic::error(code, path.site, message);
        let found = self.0.get(&(path.site.item, name.clone()));
        Err(Box::new(
            match found.cloned().unwrap_or(Err(Problem::Missing(None))) {
                Ok(asset) if is_fit_for(asset.bytes(), purpose) => return Ok(asset),
                Ok(_) => {
                    let wanted = match purpose {
                        Purpose::Picture => "a PNG, JPEG or SVG picture",
                        Purpose::Font => "a TrueType or OpenType font",
                    };
                    error(Code::BadAsset, format!("`{name}` is not {wanted}"))
                }
                Err(Problem::Outside) => error(
                    Code::BadAsset,
                    format!("`{name}` lies outside the game's folder"),
                )
                .help("Copy it into the game's folder, and give its path from this file."),
                Err(Problem::Missing(near)) => {
                    let folder = &name[..name.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
                    let folder = folder.replace('\\', "/");
                    error(Code::MissingAsset, format!("there is no file `{name}`"))
                        .suggest(near.map(|near| format!("\"{folder}{near}\"")))
                        .help("The path goes from the folder that this file is in.")
                }
                Err(Problem::Unreadable(cause)) => {
                    error(Code::BadAsset, format!("cannot read `{name}`: {cause}"))
                }
            },
        ))
    }
}

/// A file deep in a game may be compiled by itself. Its folder is then that of the `game` block.
fn game_folder(root: &Path, items: &[Item], sources: &Sources) -> PathBuf {
    let game = items
        .iter()
        .find(|item| item.line.first_word() == Some("game"));
    let declared_in = game.and_then(|item| sources.files[item.file as usize].path.parent());
    let above = std::iter::successors(Some(root.to_owned()), |inner| {
        Some(normalise(&inner.join("..")))
    });
    let folder = above
        .take(MAX_DEPTH)
        .find(|folder| Some(folder.as_path()) == declared_in);
    folder.unwrap_or_else(|| root.to_owned())
}

fn file_names<'a>(line: &'a Line, found: &mut Vec<&'a str>) {
    for pair in line.atoms.windows(2) {
        if let [AtomKind::Word(word), AtomKind::Text(name)] = [&pair[0].kind, &pair[1].kind]
            && is_file_name(word.trim_end_matches('s'), name)
        {
            found.push(name);
        }
    }
    (line.children().iter()).for_each(|line| file_names(line, found));
}

/// An icon without a full stop in its name is built in.
fn is_file_name(word_before: &str, name: &str) -> bool {
    matches!(word_before, "art" | "font")
        || (matches!(word_before, "icon" | "motif") && name.contains('.'))
}

fn read(files: &dyn Files, home: &Path, path: &Path) -> Result<Asset, Problem> {
    if !lies_in(home, path) || !stays_inside(files, home, path) {
        return Err(Problem::Outside);
    }
    files.read_asset(path).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => Problem::Missing(near_miss(files, path)),
        _ => Problem::Unreadable(cause.to_string()),
    })
}

/// By its name alone.
fn lies_in(folder: &Path, path: &Path) -> bool {
    let goes_down =
        |rest: &Path| (rest.components()).all(|part| matches!(part, Component::Normal(_)));
    path.strip_prefix(folder).is_ok_and(goes_down)
}

fn near_miss(files: &dyn Files, path: &Path) -> Option<String> {
    let beside = files.list(path.parent()?)?;
    let mut known: Vec<&str> =
        (beside.iter().filter_map(|file| file.file_name()?.to_str())).collect();
    known.sort_unstable();
    names::closest(path.file_name()?.to_str()?, known).map(str::to_owned)
}

/// By its first bytes. Whether it is whole is for the renderer to say.
fn is_fit_for(bytes: &[u8], purpose: Purpose) -> bool {
    let starts: &[&[u8]] = match purpose {
        Purpose::Picture => &[b"\x89PNG", b"\xFF\xD8\xFF"],
        Purpose::Font => &[b"\0\x01\0\0", b"OTTO", b"true", b"ttcf"],
    };
    // An SVG may begin with a byte-order mark or blank lines, and have two bytes for a letter.
    let first_sign = || bytes.iter().find(|byte| byte.is_ascii_graphic());
    starts.iter().any(|start| bytes.starts_with(start))
        || (purpose == Purpose::Picture && first_sign() == Some(&b'<'))
}
