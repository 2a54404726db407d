//! Reads a module with all its files, and finds what it takes from its crate's root.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemMod, ItemUse, Macro, Meta, UseTree};

/// Gives a file's text, if there is such a file.
pub type Read<'a> = &'a dyn Fn(&Path) -> Option<String>;

pub fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        matches!(&attribute.meta, Meta::List(list)
            if list.path.is_ident("cfg") && list.tokens.to_string() == "test")
    })
}

/// `folder` holds the files of the module and of its neighbours.
pub fn items_of(module: &ItemMod, folder: &Path, read: Read<'_>) -> Vec<Item> {
    if let Some((_, items)) = &module.content {
        return items.clone();
    }
    let own = folder.join(module.ident.to_string());
    let text = read(&own.with_extension("rs")).or_else(|| read(&own.join("mod.rs")));
    let text = text.unwrap_or_else(|| panic!("{} has no file", own.display()));
    syn::parse_file(&text).unwrap().items
}

/// Each path of a `use`, with the name that it gives. That of a glob is `*`.
pub fn imports(tree: &UseTree) -> Vec<(Vec<String>, String)> {
    match tree {
        UseTree::Name(it) => vec![(vec![it.ident.to_string()], it.ident.to_string())],
        UseTree::Rename(it) => vec![(vec![it.ident.to_string()], it.rename.to_string())],
        UseTree::Glob(_) => vec![(vec!["*".into()], "*".into())],
        UseTree::Group(group) => group.items.iter().flat_map(imports).collect(),
        UseTree::Path(it) => {
            let mut inner = imports(&it.tree);
            (inner.iter_mut()).for_each(|(path, _)| path.insert(0, it.ident.to_string()));
            inner
        }
    }
}

pub struct RootNames<'a> {
    read: Read<'a>,
    folder: PathBuf,
    /// How many `super`s lead to the root.
    depth: usize,
    found: BTreeSet<String>,
}

impl<'a> RootNames<'a> {
    pub fn in_module(module: &ItemMod, folder: &Path, read: Read<'a>) -> BTreeSet<String> {
        let mut names = Self {
            read,
            folder: folder.to_owned(),
            depth: 0,
            found: BTreeSet::new(),
        };
        names.visit_item_mod(module);
        names.found
    }

    fn note(&mut self, path: &[String]) {
        let supers = path.iter().take_while(|part| *part == "super").count();
        let name = match path.first().map(String::as_str) {
            Some("crate") => path.get(1),
            _ => path.get(supers).filter(|_| supers == self.depth),
        };
        self.found.extend(name.cloned());
    }

    /// A macro's arguments have no tree, so each run of names and colons is taken for a path.
    fn note_tokens(&mut self, tokens: TokenStream) {
        let (mut path, mut colons) = (Vec::new(), 0);
        for token in tokens {
            match token {
                TokenTree::Punct(mark) if mark.as_char() == ':' => colons += 1,
                TokenTree::Ident(name) => {
                    if std::mem::take(&mut colons) < 2 {
                        path.clear();
                    }
                    path.push(name.to_string());
                    self.note(&path);
                }
                TokenTree::Group(group) => self.note_tokens(group.stream()),
                _ => path.clear(),
            }
        }
    }
}

impl Visit<'_> for RootNames<'_> {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        if is_for_tests(&module.attrs) {
            return;
        }
        let items = items_of(module, &self.folder, self.read);
        self.folder.push(module.ident.to_string());
        self.depth += 1;
        items.iter().for_each(|item| self.visit_item(item));
        self.depth -= 1;
        self.folder.pop();
    }

    fn visit_item_use(&mut self, import: &ItemUse) {
        if !is_for_tests(&import.attrs) {
            (imports(&import.tree).iter()).for_each(|(path, _)| self.note(path));
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let parts = path.segments.iter().map(|part| part.ident.to_string());
        self.note(&Vec::from_iter(parts));
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &Macro) {
        self.note_tokens(call.tokens.clone());
        visit::visit_macro(self, call);
    }
}
