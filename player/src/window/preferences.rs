//! What a player has set, which holds for every game.

use std::path::Path;

use evc_table::{Speed, Strength};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;
const FILE: &str = "table.json";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    format: u32,
    pub speed: Speed,
    /// Of the last opponent.
    pub strength: Strength,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            format: FORMAT,
            speed: Speed::default(),
            strength: Strength::default(),
        }
    }
}

impl Preferences {
    /// A file that cannot be read gives the usual ones.
    pub fn load(data_folder: &Path) -> Self {
        let text = evc_host::read_text(&data_folder.join(FILE)).ok();
        text.map_or_else(Self::default, |text| Self::from_json(&text))
    }

    /// The format is kept even if the rest is not understood.
    fn from_json(text: &str) -> Self {
        #[derive(Deserialize)]
        struct Heading {
            format: u32,
        }
        serde_json::from_str(text).unwrap_or_else(|_| Self {
            format: serde_json::from_str::<Heading>(text).map_or(FORMAT, |it| it.format),
            ..Self::default()
        })
    }

    /// They are soon set again, so a failure is not worth a word. A newer evc's are left alone.
    pub fn store(&self, data_folder: &Path) {
        if let (FORMAT, Ok(text)) = (self.format, serde_json::to_string_pretty(self)) {
            let _ = evc_host::make_folder(data_folder)
                .and_then(|()| evc_host::write(&data_folder.join(FILE), text.as_bytes()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newer_file_is_known_as_such_even_with_a_value_that_is_not_understood() {
        let newer = Preferences::from_json(r#"{"format": 2, "speed": "Glacial"}"#);
        assert_eq!((newer.format, newer.speed), (2, Speed::Normal));
        assert_eq!(Preferences::from_json("{"), Preferences::default());
    }
}
