//! Builds the model from the items of all files.
//!
//! Names are declared first and bodies resolved after, so that the order of items never matters.
//! First comes the [`vocabulary`]. Then each [`card`] and each [`test`] is resolved alone.

mod aiming;
mod assumptions;
mod attributes;
mod cards;
mod compound_kinds;
mod deck_rules;
mod face;
mod face_words;
mod families;
mod game;
mod items;
mod levels;
mod losses;
mod melds;
mod outline;
mod phrases;
mod play;
mod position;
mod signature;
mod style;
mod table_layout;
mod tests;
mod vocabulary;

use std::collections::HashMap;
use std::sync::Arc;

use evc_dsl::{Atom, AtomKind, Line};
use evc_host::threads;
use evc_load::Item;
use evc_model::ItemId;
use evc_model::limits::{BATCH, has_too_many_errors, too_many};
use evc_model::{Diagnostic, Model, Name, Site, Sources};

pub use self::cards::{
    Field as CardField, card, field as card_field, fields as card_fields, is_ability,
};
pub use self::deck_rules::named_format;
pub use self::families::{filled, is_family, member_line};
use self::items::{Declaration, Sort};
pub use self::items::{begins_rule, is_rule, rule_words};
pub use self::levels::is_table_row;
pub use self::outline::Vocabulary;
pub use self::play::{is_about_play, play_scope};
pub use self::position::position;
pub use self::tests::test;
use crate::resolve::{Parser, Resolver, Scope};

/// All stages at once, for a game that is compiled only once.
pub fn declare(items: &[Item], sources: &Sources, diagnostics: &mut Vec<Diagnostic>) -> Model {
    let vocabulary = vocabulary(items, sources, diagnostics);
    let words = &vocabulary.model;
    let cards = resolve_each(&vocabulary.cards, diagnostics, |&(index, id), found| {
        card(words, &items[index], id, found)
    });
    let mut shared = HashMap::new();
    for (file, givens) in vocabulary.givens_by_file(items) {
        shared.insert(file, position(words, &givens, diagnostics));
    }
    let tests = resolve_each(&vocabulary.tests, diagnostics, |&index, found| {
        test(words, &items[index], shared.get(&items[index].file), found)
    });
    let mut model = Arc::unwrap_or_clone(vocabulary.model);
    for (slot, card) in model.cards.iter_mut().zip(cards.into_iter().flatten()) {
        *slot = Arc::new(card);
    }
    model.tests = tests.into_iter().flatten().map(Arc::new).collect();
    model
}

/// On all cores. It stops early if there are too many errors.
fn resolve_each<T: Sync, R: Send>(
    items: &[T],
    diagnostics: &mut Vec<Diagnostic>,
    resolve: impl Fn(&T, &mut Vec<Diagnostic>) -> R + Sync,
) -> Vec<R> {
    let mut results = Vec::new();
    for batch in items.chunks(BATCH) {
        if has_too_many_errors(diagnostics) {
            break;
        }
        let resolve_one = |item: &T| {
            let mut found = Vec::new();
            (resolve(item, &mut found), found)
        };
        for (result, found) in threads::map(batch, resolve_one) {
            results.push(result);
            diagnostics.extend(found);
        }
    }
    results
}

pub fn vocabulary(
    items: &[Item],
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vocabulary {
    let mut model = Model::default();
    let declarations = items::sort_out(items, sources, &mut model.lost, diagnostics);
    let of = |sorts: &[Sort]| -> Vec<Declaration<'_>> {
        let wanted = declarations.iter().filter(|d| sorts.contains(&d.sort));
        wanted.copied().collect()
    };
    let mut declarer = Declarer {
        model,
        sources,
        diagnostics,
    };
    if of(&[Sort::Game]).is_empty() {
        declarer.report_missing_game(items);
        return Vocabulary::default();
    }

    declarer.each(&of(&[Sort::Tags, Sort::Choice]), Declarer::name_set);
    let kinds = declarer.each(&of(&[Sort::Kind]), Declarer::kind);
    let cards = of(&[Sort::Card, Sort::Family]);
    declarer.compound_kinds(&cards);
    declarer.each(&of(&[Sort::Group]), Declarer::group);
    declarer.each(&of(&[Sort::Zone]), Declarer::zone);
    declarer.each(&of(&[Sort::Zones]), Declarer::zone_group);
    let mut attributes = declarer.each(&of(&[Sort::Attribute]), Declarer::attribute);
    losses::of_sets(&mut declarer.model);
    let keywords = declarer.each(&of(&[Sort::Keyword]), Declarer::keyword);
    let phases = declarer.each(&of(&[Sort::Phase]), Declarer::phase);
    let phrases = declarer.each(&of(&Sort::PHRASES), Declarer::signature);
    let rankings = declarer.each(&of(&[Sort::Ranking]), Declarer::ranking);
    let aliases = declarer.each(&of(&[Sort::Trigger]), Declarer::alias);
    declarer.name_word_flags(items);
    let cards = declarer.card_names(&cards);
    declarer.each(&of(&[Sort::Game]), Declarer::teams);

    declarer.finish(&phrases, Declarer::holes);
    declarer.finish(&phrases, Declarer::assumption);
    declarer.each(&of(&[Sort::RandomCards]), Declarer::random_cards);
    declarer.silence();
    declarer.finish(&aliases, Declarer::alias_meaning);
    declarer.finish(&rankings, Declarer::ranking_keys);
    attributes.extend(declarer.states(&phrases));
    declarer.finish(&attributes, Declarer::attribute_rules);
    declarer.finish(&keywords, Declarer::keyword_abilities);
    declarer.finish(&kinds, Declarer::kind_abilities);
    declarer.finish(&phrases, Declarer::phrase_body);
    declarer.model.note_costs();
    declarer.finish(&phases, Declarer::phase_body);
    let deck_rules = declarer.each(&of(&[Sort::DeckRules]), Declarer::format_name);
    declarer.each(&of(&[Sort::Game]), Declarer::game);
    declarer.deck_rules(&deck_rules);
    declarer.each(&of(&[Sort::Sweep]), Declarer::sweep);
    declarer.each(&of(&[Sort::Melds]), Declarer::melds);
    declarer.each(&of(&[Sort::Style]), Declarer::style);
    declarer.tokens(items, &cards);
    // The project has the last word, after the games that it uses.
    let borrowed_first = |sort| {
        let mut blocks = of(&[sort]);
        blocks.sort_by_key(|block| std::cmp::Reverse(sources.file(block.site()).origin));
        blocks
    };
    declarer.each(&borrowed_first(Sort::LintLevel), Declarer::project_levels);
    declarer.each(&borrowed_first(Sort::Face), Declarer::face);
    declarer.each(&borrowed_first(Sort::Table), Declarer::table);
    declarer.each(&of(&[Sort::Setup]), Declarer::setup);
    declarer.each(&of(&[Sort::AbilityGuard]), Declarer::ability_guard);
    declarer.each(&of(&[Sort::Targets]), Declarer::target_rule);
    declarer.each(&of(&[Sort::Ability]), Declarer::rule_ability);
    let indices = |sort| of(&[sort]).iter().map(|found| found.index).collect();
    Vocabulary {
        model: Arc::new(declarer.model),
        has_game: true,
        cards: (cards.iter().map(|(card, id)| (card.index, *id))).collect(),
        tests: indices(Sort::Test),
        givens: indices(Sort::Given),
    }
}

struct Declarer<'a> {
    model: Model,
    sources: &'a Sources,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Declarer<'_> {
    /// Gives the declarations that worked, each with what it declared.
    fn each<'d, T>(
        &mut self,
        declarations: &[Declaration<'d>],
        declare: fn(&mut Self, Declaration<'d>) -> Option<T>,
    ) -> Vec<(Declaration<'d>, T)> {
        let declare = |&declaration: &Declaration<'d>| {
            let earlier = self.diagnostics.len();
            let declared = declare(self, declaration);
            if declared.is_none() || self.has_errors_since(earlier) {
                self.lose(declaration);
            }
            Some((declaration, declared?))
        };
        declarations.iter().filter_map(declare).collect()
    }

    fn has_errors_since(&self, earlier: usize) -> bool {
        self.diagnostics[earlier..].iter().any(Diagnostic::is_error)
    }

    /// From here on, no line is blamed that names what this declares.
    fn lose(&mut self, declaration: Declaration<'_>) {
        let whole = Site::new(declaration.item, declaration.line.span);
        losses::of_item(
            &mut self.model.lost,
            declaration.sort,
            self.sources.text(whole),
        );
    }

    fn finish<'d, T>(
        &mut self,
        declared: &[(Declaration<'d>, T)],
        finish: fn(&mut Self, Declaration<'d>, &T),
    ) {
        for (declaration, thing) in declared {
            finish(self, *declaration, thing);
        }
    }

    fn resolver(&mut self, item: ItemId) -> Resolver<'_> {
        Resolver {
            model: &self.model,
            item,
            diagnostics: self.diagnostics,
        }
    }

    /// Reads a part of a declaration in which nothing happens.
    fn read<T>(
        &mut self,
        declaration: Declaration<'_>,
        atoms: &[Atom],
        rule: impl Fn(&mut Parser<'_>) -> Option<T>,
    ) -> Option<T> {
        self.read_in(declaration, atoms, &Scope::pure(), rule)
    }

    fn read_in<T>(
        &mut self,
        declaration: Declaration<'_>,
        atoms: &[Atom],
        scope: &Scope,
        rule: impl Fn(&mut Parser<'_>) -> Option<T>,
    ) -> Option<T> {
        if atoms.is_empty() {
            return self.malformed(declaration);
        }
        self.resolver(declaration.item).read(atoms, scope, rule)
    }

    /// The [`settings`] under a heading, where none of them takes steps.
    fn plain_settings<'l>(&mut self, item: ItemId, heading: &'l Line) -> Vec<&'l [Atom]> {
        for line in heading.children() {
            self.resolver(item).refuse_body(line);
        }
        settings(heading).map(|(atoms, _)| atoms).collect()
    }

    /// The atoms as a name, if they are all words.
    fn name(&mut self, declaration: Declaration<'_>, atoms: &[Atom]) -> Option<Name> {
        let words: Option<Vec<&str>> = atoms.iter().map(word).collect();
        match words.filter(|words| !words.is_empty()) {
            Some(words) => Some(Name::new(
                &words.join(" "),
                site_of(declaration.item, atoms),
            )),
            None => self.malformed(declaration),
        }
    }

    fn malformed<T>(&mut self, declaration: Declaration<'_>) -> Option<T> {
        self.diagnostics.extend(declaration.malformed());
        None
    }

    /// Reports that there is no room for one more, if that is so.
    fn has_room(&mut self, count: usize, most: usize, things: &str, site: Site) -> Option<()> {
        if count == most {
            self.report(too_many(&format!("{most} {things}"), site));
        }
        (count < most).then_some(())
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }
}

fn word(atom: &Atom) -> Option<&str> {
    match &atom.kind {
        AtomKind::Word(word) => Some(word),
        _ => None,
    }
}

fn text(atom: &Atom) -> Option<&str> {
    match &atom.kind {
        AtomKind::Text(text) => Some(text),
        _ => None,
    }
}

fn is_symbol(atom: &Atom, symbol: &'static str) -> bool {
    atom.kind == AtomKind::Symbol(symbol)
}

fn site_of(item: ItemId, atoms: &[Atom]) -> Site {
    match (atoms.first(), atoms.last()) {
        (Some(first), Some(last)) => Site::new(item, first.span.to(last.span)),
        _ => Site::default(),
    }
}

/// What stands before the last such word, and after it.
fn split_at_word<'a>(atoms: &'a [Atom], wanted: &str) -> Option<(&'a [Atom], &'a [Atom])> {
    let at = atoms.iter().rposition(|atom| word(atom) == Some(wanted))?;
    Some((&atoms[..at], &atoms[at + 1..]))
}

fn split_at_equals(atoms: &[Atom]) -> (&[Atom], Option<&[Atom]>) {
    match atoms.iter().position(|atom| is_symbol(atom, "=")) {
        Some(at) => (&atoms[..at], Some(&atoms[at + 1..])),
        None => (atoms, None),
    }
}

fn between_commas(atoms: &[Atom]) -> impl Iterator<Item = &[Atom]> {
    let is_comment = |atom: &Atom| matches!(atom.kind, AtomKind::Comment(_));
    (atoms.split(move |atom| is_symbol(atom, ",") || is_comment(atom))).filter(|a| !a.is_empty())
}

/// The parts of a body, which commas or lines set apart, each with its line.
fn settings(line: &Line) -> impl Iterator<Item = (&[Atom], &Line)> {
    (line.children().iter()).flat_map(|line| between_commas(&line.atoms).map(move |a| (a, line)))
}
