//! How a game's cards look, with the places in the source that the later checks point at.

use evc_looks::{AssetId, Layout, Purpose};

use super::Written;

#[derive(Clone, Default)]
pub struct FaceDesign {
    /// Its assets are not read yet, and each id is an index into `files`.
    pub layout: Layout,
    pub files: Vec<(Written, Purpose)>,
    /// Only the renderer knows which icons there are.
    pub icon_names: Vec<Written>,
    /// Those that the table names. Which there are is known once the code is generated.
    pub option_names: Vec<Written>,
}

impl FaceDesign {
    pub fn add_file(&mut self, path: Written, purpose: Purpose) -> AssetId {
        self.files.push((path, purpose));
        self.files.len() - 1
    }
}
