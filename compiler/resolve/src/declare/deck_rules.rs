//! `deck rules`, with a name or without.

use evc_bytecode::{Variant, ZoneId};
use evc_dsl::Line;
use evc_model::*;
use evc_terms::names;

use super::Declarer;
use super::items::Declaration;
use crate::resolve::{Parser, Scope, deck_limit, value};

const ONE_PACK: &str = "For one pack that all draw from, leave out `deck rules`, and write \
                        `conjure each card from the pack in the deck` in `setup`.";

enum DeckRule {
    StartsIn(ZoneId, Site),
    About(String),
    Limits(Vec<DeckLimit>),
}

/// Which decks the lines of a block are for.
#[derive(Clone, Default)]
struct Reach {
    format: Option<usize>,
    given: Vec<(Selection, bool)>,
}

impl Declarer<'_> {
    /// They come before the `game` block, which may name one.
    pub(super) fn format_name(&mut self, declaration: Declaration<'_>) -> Option<Option<usize>> {
        let name = self.read(declaration, declaration.atoms, |parser| {
            parser.words("rules")?;
            Some(parser.text().map(names::tidy))
        })?;
        let Some(name) = name else {
            return Some(None);
        };
        if name.is_empty() {
            return self.malformed(declaration);
        }
        let mut format = Variant::default();
        format.name = name;
        self.model.formats.all.push(format);
        Some(Some(self.model.formats.all.len() - 1))
    }

    pub(super) fn deck_rules(&mut self, blocks: &[(Declaration<'_>, Option<usize>)]) {
        let earlier = self.diagnostics.len();
        for &(declaration, format) in blocks {
            let reach = Reach {
                format,
                given: Vec::new(),
            };
            if (self.deck_lines(declaration, declaration.line.children(), &reach)).is_none() {
                self.lose(declaration);
            }
        }
        let is_explained = self.has_errors_since(earlier) || self.model.lost.has_everything();
        let first = blocks.iter().min_by_key(|(_, format)| *format);
        if let (Some(&(declaration, _)), None, false) = (first, self.model.deck_zone, is_explained)
        {
            self.malformed::<()>(declaration);
            self.lose(declaration);
        }
    }

    fn deck_lines(
        &mut self,
        declaration: Declaration<'_>,
        lines: &[Line],
        reach: &Reach,
    ) -> Option<()> {
        let scope = Scope {
            is_about_deck: true,
            ..Scope::pure()
        };
        let mut opposite = None;
        for line in lines {
            let premise = match (line.first_word(), opposite.take()) {
                (Some("if" | "unless"), _) => {
                    let (cards, is_present) =
                        self.read_in(declaration, &line.atoms, &scope, deck_limit::premise)?;
                    opposite = Some((cards.clone(), !is_present));
                    (cards, is_present)
                }
                (Some("else" | "otherwise"), Some(premise)) if line.atoms.len() == 1 => premise,
                _ => {
                    self.resolver(declaration.item).refuse_body(line);
                    let read = |parser: &mut Parser<'_>| deck_line(parser, reach);
                    for rule in self.read_in(declaration, &line.atoms, &scope, read)? {
                        self.add_deck_rule(rule, reach);
                    }
                    continue;
                }
            };
            let mut inner = reach.clone();
            inner.given.push(premise);
            let body = self.resolver(declaration.item).required_body(line);
            self.deck_lines(declaration, body, &inner)?;
        }
        Some(())
    }

    fn add_deck_rule(&mut self, rule: DeckRule, reach: &Reach) {
        let model = &mut self.model;
        match rule {
            DeckRule::StartsIn(zone, site) => {
                model.deck_zone = Some(zone);
                if model.zones[zone.index()].form.shared && model.game.turns.max_seats > 1 {
                    let message =
                        "each player brings a whole deck, and all go into this one shared zone";
                    self.report(
                        Diagnostic::warning(Code::SharedDeck, site, message).help(ONE_PACK),
                    );
                }
            }
            DeckRule::About(about) => {
                if let Some(format) = reach.format {
                    model.formats.all[format].about = about;
                }
            }
            DeckRule::Limits(limits) => {
                let placed = limits.into_iter().map(|limit| DeckLimit {
                    given: reach.given.clone(),
                    format: reach.format,
                    ..limit
                });
                model.deck_limits.extend(placed);
            }
        }
    }
}

/// The deck rules with the quoted name.
pub fn named_format(parser: &mut Parser<'_>) -> Option<usize> {
    let (start, name, formats) = (parser.at, parser.text()?, &parser.model.formats);
    formats.find(name).or_else(|| {
        let known = formats.all.iter().map(|format| format.name.as_str());
        let message = names::unknown("format", name, known);
        let help = format!("Declare it with `deck rules \"{name}\" {{ … }}`.");
        parser.refuse(start, Code::BadDeclaration, &message, &help)
    })
}

fn deck_line(parser: &mut Parser<'_>, reach: &Reach) -> Option<Vec<DeckRule>> {
    let mut rules = vec![deck_rule(parser, reach)?];
    while parser.comma() && !parser.is_at_end() {
        rules.push(deck_rule(parser, reach)?);
    }
    Some(rules)
}

fn deck_rule(parser: &mut Parser<'_>, reach: &Reach) -> Option<DeckRule> {
    let start = parser.at;
    parser.look_for_mistake(|parser| {
        parser.words("shared")?;
        let message = "deck rules are for each player's own deck";
        parser.refuse(start, Code::UnexpectedWord, message, ONE_PACK)
    });
    if parser.eat("starts in") {
        let zone = value::zone_name(parser)?;
        if reach.format.is_some() || !reach.given.is_empty() {
            let message = "all decks start in the same zone";
            let help = "Put this line in the `deck rules` that have no name, and under no `if`.";
            return parser.refuse(start, Code::BadDeclaration, message, help);
        }
        return Some(DeckRule::StartsIn(zone, parser.site_from(start)));
    }
    if reach.format.is_some() && reach.given.is_empty() && parser.eat("about") {
        return Some(DeckRule::About(parser.text()?.to_owned()));
    }
    deck_limit::read(parser).map(DeckRule::Limits)
}
