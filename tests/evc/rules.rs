//! Games as the library gives them, always by way of a bundle.

use evc_vm::Rules;

use crate::project::Project;

impl Project {
    /// Builds the game here into `game.evb`, and reads that.
    #[track_caller]
    pub fn build(&self) -> Rules {
        self.evc("build -o game.evb").succeeds();
        self.read_bundle("game.evb")
    }

    pub fn read_bundle(&self, name: &str) -> Rules {
        Rules::from_bundle(&self.read(name)).unwrap()
    }
}
