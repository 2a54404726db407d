//! Finds the phrases in a line, by longest match on the game's vocabulary.
//!
//! A [`Parser`] reads one line, directed by the type that each hole wants, and changes nothing but
//! its own cursor. A line that cannot be read is tried with the looser wordings too, and then
//! with the words that yield to all others. If it still fails it is read once more, noting what was expected at the furthest word, and that becomes the
//! diagnostic. The [`Resolver`] goes through blocks, and keeps the [`Scope`] of names and pronouns.
//!
//! The parser knows no grammar. That is in plain functions, which take the parser and give what
//! they have read:
//!
//! - values: [`value`], [`number`], [`attribute`], [`member`], `reference` and `history`;
//! - selections: [`selection`], `postfix`, `other`, `order` and [`ranking`];
//! - conditions: `condition`, and [`deck_limit`] for those on a deck;
//! - steps: `step`, `change` and `tell`, and [`phrase`] for the words that the rules declare;
//! - abilities: [`ability`], `frequency`, `check`, [`aim`], [`cost`] and `grant`.

pub mod ability;
pub mod aim;
pub mod assumed;
pub mod attribute;
mod change;
mod check;
mod condition;
pub mod cost;
pub mod deck_limit;
mod failure;
mod frequency;
mod grant;
mod history;
pub mod member;
pub mod number;
mod order;
mod other;
mod parser;
pub mod phrase;
mod postfix;
pub mod ranking;
mod reference;
mod scope;
pub mod selection;
mod statement;
mod step;
mod tell;
mod token;
pub mod value;

use evc_dsl::{Atom, Line};
use evc_model::ItemId;
use evc_model::{Code, Diagnostic, Model, Site};

pub use check::Rule;
pub use failure::PLACEHOLDER;
pub use parser::Parser;
pub use scope::{Binding, Scope};
pub use selection::Use;
pub use token::Tok;

/// Resolves the lines of one item.
pub struct Resolver<'a> {
    pub model: &'a Model,
    pub item: ItemId,
    pub diagnostics: &'a mut Vec<Diagnostic>,
}

impl Resolver<'_> {
    /// Reads all the atoms with a rule, or reports why that cannot be done.
    pub fn read<T>(
        &mut self,
        atoms: &[Atom],
        scope: &Scope,
        rule: impl Fn(&mut Parser<'_>) -> Option<T>,
    ) -> Option<T> {
        let tokens = token::flatten(atoms, self.item);
        let whole = |parser: &mut Parser<'_>| rule(parser).filter(|_| parser.end().is_some());
        let parser = || Parser::new(self.model, &tokens, scope.clone());
        let found = whole(&mut parser())
            .or_else(|| whole(&mut parser().lenient()))
            .or_else(|| whole(&mut parser().with_all_words()));
        if found.is_none() && !failure::is_excused(&self.model.lost, &tokens) {
            let mut parser = parser().with_all_words();
            parser.explain();
            whole(&mut parser);
            self.diagnostics.extend(parser.into_diagnostic());
        }
        found
    }

    /// Whether they name something that an earlier mistake has left without a meaning.
    pub fn is_excused(&self, atoms: &[Atom]) -> bool {
        let lost = &self.model.lost;
        lost.touches_the_rules() && failure::is_excused(lost, &token::flatten(atoms, self.item))
    }

    pub fn site(&self, line: &Line) -> Site {
        Site::new(self.item, line.heading_span())
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Reports a body under a line that takes none.
    pub fn refuse_body(&mut self, line: &Line) {
        if let Some(first) = line.children().first() {
            let message = "the line before this takes no steps of its own";
            self.report(
                Diagnostic::error(Code::UnexpectedBody, self.site(first), message)
                    .help("Set steps apart with `;` or a new line, and not with `:` or `{`."),
            );
        }
    }

    /// The lines of a body that must be there.
    pub fn required_body<'l>(&mut self, line: &'l Line) -> &'l [Line] {
        if line.body.is_none() && !line.damaged {
            self.report(
                Diagnostic::error(Code::MissingBody, self.site(line), "nothing follows this")
                    .help("Add `:` and what happens, or several lines between `{` and `}`."),
            );
        }
        line.children()
    }
}
