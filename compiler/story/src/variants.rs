//! `variant` blocks: settings, and rules that are added to the game's or override them.

use std::sync::Arc;

use evc_bytecode::{AttributeId, DesignId, Holder, Patch, Standing, Variant};
use evc_dsl::{AtomKind, Line};
use evc_load::{Item, Loaded, Shared, overrides, variant_name};
use evc_model::{Code, Diagnostic, Model, Origin, Site, Ty};
use evc_resolve::{Parser, Resolver, Scope, attribute, declare};
use evc_terms::names;

use super::{Game, Wanted, card_lists, is_sound};

const EXAMPLE: &str = "It has this form: variant \"name\" { about \"What is different.\"; … }";

pub(super) struct Block {
    name: String,
    site: Site,
    pub borrowed_at: Option<Site>,
}

enum Setting {
    About(String),
    Format(usize),
    Ban(Vec<DesignId>),
    RandomDecks(Vec<DesignId>),
    Start(AttributeId, Vec<i64>),
}

/// Whether the quoted text after these words of a line is a variant's name, or prose.
pub(super) fn names_no_card(line: &[&str]) -> bool {
    matches!(
        line,
        ["variant" | "like" | "about"] | ["override", "variant"]
    )
}

/// The item in force, which is the last that overrides, if any does.
fn find<'a>(items: &'a [Item], name: &str) -> Option<&'a Item> {
    let namesakes = items.iter().filter(|item| is_called(item, name));
    namesakes.max_by_key(|item| overrides(&item.line))
}

fn is_called(item: &Item, name: &str) -> bool {
    variant_name(&item.line).map(names::key) == Some(names::key(name))
}

pub(super) fn blocks(loaded: &Loaded, wanted: Wanted) -> Vec<Block> {
    let block = |item: &Item| {
        let name = variant_name(&item.line)?;
        let site = item.heading();
        let origin = loaded.sources.file(site).origin;
        let is_wanted =
            wanted.includes(origin) && std::ptr::eq(find(&loaded.variants, name)?, item);
        is_wanted.then(|| Block {
            name: names::tidy(name),
            site,
            borrowed_at: (origin != Origin::Own).then_some(site),
        })
    };
    loaded.variants.iter().filter_map(block).collect()
}

impl Block {
    pub fn compile(&self, game: &Game<'_>, diagnostics: &mut Vec<Diagnostic>) -> Option<Patch> {
        self.refuse_twin(game, diagnostics);
        if game.model.formats.find(&self.name).is_some() {
            let message = format!("there are already deck rules called `{}`", self.name);
            let help = "Rename one of them. Both are chosen with `--variant`.";
            diagnostics.push(Diagnostic::error(Code::DuplicateName, self.site, message).help(help));
        }
        let mut lines = Vec::new();
        let own = find(game.variants, &self.name)?;
        collect_lines(game.variants, own, &mut Vec::new(), &mut lines, diagnostics);
        let (settings, rules): (Vec<Item>, Vec<Item>) =
            lines.into_iter().partition(|item| is_setting(&item.line));
        let items = [game.items, &rules].concat();
        let mut model = declare::declare(&items, game.sources, diagnostics);
        let mut variant = Variant::default();
        variant.name.clone_from(&self.name);
        for item in &settings {
            let mut resolver = Resolver {
                model: &model,
                item: item.id,
                diagnostics,
            };
            resolver.refuse_body(&item.line);
            if let Some(setting) = resolver.read(&item.line.atoms, &Scope::pure(), setting) {
                apply(setting, &mut variant, &mut model);
            }
        }
        is_sound(diagnostics)?;
        self.require_same_cards(game, &model, diagnostics);
        (variant.random_pool).retain(|card| !variant.banned.contains(card));
        let (mut program, _) = game.generate(&mut model, diagnostics)?;
        program.variant = Some(variant);
        Some(game.patch(program, diagnostics)?.0)
    }

    fn refuse_twin(&self, game: &Game<'_>, found: &mut Vec<Diagnostic>) {
        let namesakes = game
            .variants
            .iter()
            .filter(|item| is_called(item, &self.name));
        let firsts = namesakes.filter(|item| !overrides(&item.line));
        let mut sites = firsts.map(Item::heading);
        if let (Some(first), Some(second)) = (sites.next(), sites.next()) {
            let message = format!("there is already a variant called `{}`", self.name);
            found.push(
                Diagnostic::error(Code::DuplicateName, second, message)
                    .related(first, "the first one is here")
                    .help("Rename one of them, or begin this one with `override`."),
            );
        }
    }

    /// Decks and pictures name cards by their numbers.
    fn require_same_cards(&self, game: &Game<'_>, model: &Model, found: &mut Vec<Diagnostic>) {
        if model.card_names != game.model.card_names {
            let message = "a variant has the same cards as its game, in the same order";
            let help = "It may override cards or ban them. For new cards, write an expansion.";
            found.push(Diagnostic::error(Code::BadVariant, self.site, message).help(help));
        }
    }
}

/// Its lines, after those of the variants that it is `like`. None may be `seen` twice.
fn collect_lines<'a>(
    items: &'a [Item],
    variant: &'a Item,
    seen: &mut Vec<&'a Item>,
    lines: &mut Vec<Item>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    seen.push(variant);
    for line in variant.line.children() {
        if line.first_word() != Some("like") {
            let line = Shared::new(line.clone());
            lines.push(Item { line, ..*variant });
            continue;
        }
        let site = Site::new(variant.id, line.heading_span());
        let error = |message: String| Diagnostic::error(Code::BadVariant, site, message);
        let name = match line.atoms.get(1).map(|atom| &atom.kind) {
            Some(AtomKind::Text(name)) if line.atoms.len() == 2 => name,
            _ => {
                diagnostics.push(error("`like` takes a name in quotes".into()).help(EXAMPLE));
                continue;
            }
        };
        match find(items, name) {
            Some(other) if seen.iter().any(|item| std::ptr::eq(*item, other)) => {
                diagnostics.push(error(format!("this variant already builds on `{name}`")));
            }
            Some(other) => collect_lines(items, other, seen, lines, diagnostics),
            None => {
                let known = items.iter().filter_map(|item| variant_name(&item.line));
                diagnostics.push(error(names::unknown("variant", name, known)));
            }
        }
    }
}

/// Whatever begins no rule and no card is taken for a setting.
fn is_setting(line: &Line) -> bool {
    let is_starts = |kind: &AtomKind| matches!(kind, AtomKind::Word(word) if word == "starts");
    let first = line.first_word().unwrap_or_default();
    line.body.is_none()
        && (line.atoms.iter().any(|atom| is_starts(&atom.kind))
            || first == "deck"
            || !(first == "override" || declare::begins_rule(first)))
}

fn setting(parser: &mut Parser<'_>) -> Option<Setting> {
    if parser.eat("about") {
        return Some(Setting::About(parser.text()?.to_owned()));
    }
    if parser.eat("deck rules") {
        return declare::named_format(parser).map(Setting::Format);
    }
    if parser.eat("ban") {
        return card_lists::pool(parser).map(Setting::Ban);
    }
    if parser.eat("decks are random") {
        return card_lists::pool(parser).map(Setting::RandomDecks);
    }
    let attribute = attribute::name(parser, |attribute| {
        attribute.holder != Holder::Card && attribute.ty == Ty::Number && !attribute.is_computed
    })?;
    parser.words("starts at")?;
    let values = parser.separated("then", Parser::integer)?;
    Some(Setting::Start(attribute, values))
}

fn apply(setting: Setting, variant: &mut Variant, model: &mut Model) {
    match setting {
        Setting::About(about) => variant.about = about,
        Setting::Format(format) => model.formats.chosen = Some(format),
        Setting::RandomDecks(pool) => variant.random_pool = pool,
        Setting::Start(attribute, values) => model.attributes[attribute.index()].start = values,
        Setting::Ban(cards) => {
            for card in &cards {
                Arc::make_mut(&mut model.cards[card.index()]).standing = Standing::Uncollectible;
            }
            variant.banned.extend(cards);
        }
    }
}
