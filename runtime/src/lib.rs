//! Plays compiled card games.

pub use evc_agents::*;
pub use evc_bytecode::{BundleError, Variant, is_bundle};
pub use evc_protocol::Engine;
pub use evc_terms::{inflection, markup, names, sentence};
pub use evc_vm::*;

pub mod bytecode {
    pub use evc_bytecode::*;
    pub use evc_campaign as story;
    pub use evc_looks::Asset;

    pub mod layout {
        pub use evc_looks::{playmat as table, *};
        pub use evc_vm::Proofreader;
    }
}
