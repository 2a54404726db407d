//! What a table leaves to the screen around it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Exit(Exit),
    /// A bug report holds the whole game, which a table does not have.
    Report,
}

/// How a table is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// By the menu.
    Left,
    Finished,
    Again,
    Watch,
}
