//! The card editor.
