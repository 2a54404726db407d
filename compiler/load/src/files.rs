//! The file system as the compiler sees it, and its paths.

use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use evc_looks::Asset;

/// The folder that the built-in games seem to lie in, as `games/NAME`.
pub const BUILT_IN: &str = "<built-in>";

/// The files that the compiler may read. It does no I/O of its own.
pub trait Files {
    fn read(&self, path: &Path) -> io::Result<String>;

    /// For whoever has the text at hand, and so can spare each key a copy of it.
    fn read_shared(&self, path: &Path) -> io::Result<Arc<String>> {
        self.read(path).map(Arc::new)
    }

    /// A picture or a font, from a built-in game too. Whoever compiles often should keep it and hand
    /// out clones, so that it is hashed only once.
    fn read_asset(&self, path: &Path) -> io::Result<Asset>;

    /// What lies directly in a folder, in any order. None if it is no folder.
    fn list(&self, folder: &Path) -> Option<Vec<PathBuf>>;

    /// The same for any two paths of one file.
    fn identity(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}

/// In any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    (path.extension()).is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Hidden files are left out, since editors and file systems leave them about.
pub fn listed(files: &dyn Files, folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut paths = files.list(folder).unwrap_or_default();
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !name.starts_with('.') && has_extension(path, extension)
    });
    paths.sort();
    paths.iter().map(|path| normalise(path)).collect()
}

/// The path without `.`, and without `..` where it follows a name.
pub fn normalise(path: &Path) -> PathBuf {
    let mut parts: Vec<Component<'_>> = Vec::new();
    for part in path.components() {
        match (part, parts.last()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.iter().collect()
}

/// The path from the game's folder, or from that of the built-in games.
pub(super) fn stored_name(path: &Path, root: &Path) -> String {
    let root = if path.starts_with(BUILT_IN) {
        Path::new(BUILT_IN)
    } else {
        root
    };
    let common = (path.components().zip(root.components()))
        .take_while(|(a, b)| a == b)
        .count();
    let up = root.components().skip(common).map(|_| "..".into());
    let down = (path.components().skip(common)).map(|part| part.as_os_str().to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}
