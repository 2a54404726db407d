//! The formatter, with its syntax errors as diagnostics.

use std::path::Path;

use evc_dsl::SyntaxError;
use evc_model::{Code, Diagnostic, ItemId, Origin, Site, Sources};

/// Lays out one source file. A file with syntax errors is refused.
pub fn format(path: &Path, text: &str) -> Result<String, (Vec<Diagnostic>, Sources)> {
    evc_dsl::format(text).map_err(|errors| {
        let mut sources = Sources::default();
        let file = sources.add(path.to_owned(), String::new(), text.to_owned(), Origin::Own);
        let errors = errors
            .iter()
            .map(|error| syntax_error(error, ItemId::whole_file(file)));
        (errors.collect(), sources)
    })
}

pub fn syntax_error(error: &SyntaxError, item: ItemId) -> Diagnostic {
    let help = evc_terms::names::capitalised(&error.help) + ".";
    Diagnostic::error(Code::Syntax, Site::new(item, error.span), &error.message).help(help)
}
