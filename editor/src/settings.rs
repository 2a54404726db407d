//! What the editor remembers between sittings.

use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const FILE: &str = "editor.json";
const VERSION: u32 = 1;
const MAX_RECENT: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    pub theme: Theme,
    pub zoom: f32,
    /// The latest first.
    pub recent: Vec<PathBuf>,
}

/// What the settings of every release have.
#[derive(Deserialize)]
struct Heading {
    version: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            theme: Theme::default(),
            zoom: 1.0,
            recent: Vec::new(),
        }
    }
}

impl Settings {
    /// Settings that cannot be read are not worth an error.
    pub fn load(folder: Option<&Path>) -> Self {
        let stored: Self = folder.and_then(read).unwrap_or_default();
        Self {
            version: VERSION,
            zoom: stored.zoom.clamp(0.5, 3.0),
            ..stored
        }
    }

    /// Those of a later release are not overwritten.
    pub fn store(&self, folder: &Path) -> io::Result<()> {
        if let Some(Heading { version }) = read(folder)
            && version > VERSION
        {
            return Err(io::Error::other(format!(
                "they have format {version}, and this evc writes format {VERSION}; update evc"
            )));
        }
        evc_host::make_folder(folder)?;
        evc_host::write(&folder.join(FILE), &serde_json::to_vec_pretty(self)?)
    }

    pub fn note_opened(&mut self, path: &Path) {
        self.recent.retain(|other| other != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(MAX_RECENT);
    }
}

fn read<T: DeserializeOwned>(folder: &Path) -> Option<T> {
    let text = evc_host::read_text(&folder.join(FILE)).ok()?;
    serde_json::from_str(&text).ok()
}
