//! A noun with the adjectives and clauses that a selection's filters and place give it.

use evc_bytecode::{Comparison, DesignId, Operator, ZoneSet};
use evc_model::*;
use evc_terms::inflection::with_article;
use evc_terms::names::listed;

use super::grammar::plural;
use super::writer::{Mention, Writer};

/// A noun with its adjectives and clauses, but without a quantifier.
#[derive(Default)]
pub(super) struct Core {
    pub is_yours: bool,
    pub is_other: bool,
    /// It has no zone and no side, so both sides are meant.
    pub is_on_both_sides: bool,
    before: Vec<String>,
    noun: String,
    plural_noun: String,
    /// A card's name, which needs no article.
    pub is_name: bool,
    /// "your hand"
    zone: Option<String>,
    is_in_play: bool,
    /// "among them"
    among: Option<String>,
    after: Vec<String>,
    /// What "that is" goes on with.
    being: Vec<String>,
}

impl Core {
    pub fn is_in_your_zone(&self) -> bool {
        (self.zone.as_ref()).is_some_and(|zone| zone.starts_with("your ") && !zone.contains("'s "))
    }

    pub fn has_zone(&self) -> bool {
        self.zone.is_some() || self.among.is_some()
    }

    pub fn is_any_card(&self) -> bool {
        self.noun == "card" && self.before.is_empty() && self.after.is_empty()
    }

    pub fn spell(&self, is_plural: bool, preposition: &str) -> String {
        let noun = if is_plural {
            &self.plural_noun
        } else {
            &self.noun
        };
        let preposition = if self.is_in_play && preposition == "from" {
            "in"
        } else {
            preposition
        };
        let zone = self
            .zone
            .as_ref()
            .map(|zone| format!("{preposition} {zone}"));
        let verb = if is_plural { "are" } else { "is" };
        let being =
            (!self.being.is_empty()).then(|| format!("that {verb} {}", self.being.join(" and ")));
        let parts = (self
            .before
            .iter()
            .chain([noun])
            .chain(&self.among)
            .chain(&self.after)
            .cloned())
        .chain(zone);
        parts.chain(being).collect::<Vec<_>>().join(" ")
    }

    /// What follows "is" when there is no noun to speak of: "RED and not asleep".
    pub fn qualities(&self) -> String {
        let zone = self.zone.as_ref().map(|zone| format!("in {zone}"));
        let parts: Vec<String> = (self
            .before
            .iter()
            .chain(&self.being)
            .chain(&self.after)
            .cloned())
        .chain(zone)
        .collect();
        listed(&parts, "and")
    }

    fn other(&self) -> &'static str {
        if self.is_other { "other " } else { "" }
    }

    /// "a unit", "another unit"
    pub fn indefinite(&self, preposition: &str) -> String {
        match self.is_other {
            true => format!("another {}", self.spell(false, preposition)),
            false => with_article(&self.spell(false, preposition)),
        }
    }

    /// "units", "other units"
    pub fn bare(&self, is_plural: bool, preposition: &str) -> String {
        format!("{}{}", self.other(), self.spell(is_plural, preposition))
    }
}

impl<'a> Writer<'a> {
    pub fn core(&mut self, selection: &'a Selection) -> Core {
        self.core_with(selection, &selection.filters)
    }

    /// With just some of its filters.
    pub fn core_with(&mut self, selection: &'a Selection, filters: &'a [Filter]) -> Core {
        let mut core = Core::default();
        (core.noun, core.plural_noun) = match selection.item {
            Ty::Player => ("player".into(), "players".into()),
            _ => (
                self.kinds(selection.kinds, false),
                self.kinds(selection.kinds, true),
            ),
        };
        let mut side = None;
        let outer = self.it;
        // One "another" may stand for several filters.
        let mut other_word = None;
        for filter in filters {
            match filter {
                Filter::OtherThan(others) if other_word == Some(others.site) => {}
                Filter::Side(player) => side = Some(player),
                Filter::OtherThan(Expr {
                    kind: ExprKind::Local(other),
                    site,
                    ..
                }) if outer == Mention::Local(*other) || other.is_argument() => {
                    (core.is_other, other_word) = (true, Some(*site));
                }
                _ => {
                    self.it = Mention::Local(selection.candidate);
                    self.filter(filter, selection.candidate, &mut core);
                }
            }
        }
        self.it = outer;
        self.place(selection, side, &mut core);
        if let Some(noun) = self.apposition.take_if(|_| selection.item == Ty::Design) {
            (core.plural_noun, core.zone) = (format!("{} {}", core.noun, plural(&noun)), None);
            core.noun += &format!(" {noun}");
        }
        core
    }

    fn place(&mut self, selection: &'a Selection, mut side: Option<&'a Expr>, core: &mut Core) {
        let in_play = self.model.zones_where(|zone| zone.in_play);
        let zones = match &selection.source {
            Source::Usual => None,
            Source::Zones(zones) if *zones == in_play => None,
            Source::Zones(zones) => Some(*zones),
            Source::Among(Expr {
                kind: ExprKind::Zone { zone, player },
                ..
            }) => {
                side = player.as_deref();
                Some(ZoneSet::of(*zone))
            }
            Source::Among(list) => {
                core.among = Some(format!(
                    "among {}",
                    self.in_passing(|writer| writer.value(list)).text
                ));
                None
            }
        };
        match (zones, side.map(|side| (&side.kind, side))) {
            (Some(zones), _) => {
                core.is_in_play = zones.0 & !in_play.0 == 0;
                core.zone = Some(self.zones(zones, side));
            }
            (_, Some((ExprKind::You, _))) => core.is_yours = true,
            (_, Some((ExprKind::Enemy, _))) => core.before.insert(0, "enemy".into()),
            (_, Some((_, player))) => core.after.push(self.value(player).does("controls")),
            (None, None) if selection.item == Ty::Design && !core.is_name => {
                core.zone = Some("the whole set".into())
            }
            (None, None) => {
                core.is_on_both_sides = selection.item == Ty::Card
                    && core.among.is_none()
                    && !core.after.iter().any(|clause| clause.contains("this card"))
            }
        }
    }

    /// "your hand", "any line or arsenal", "the market"
    pub fn zones(&mut self, zones: ZoneSet, player: Option<&'a Expr>) -> String {
        let forms: Vec<_> = zones
            .iter()
            .map(|zone| &self.model.zones[zone.index()].form)
            .collect();
        let titles = listed(
            &forms.iter().map(|form| &form.title).collect::<Vec<_>>(),
            "or",
        );
        let is_doer = |player: &Expr| self.doer.is_some_and(|doer| self.is_same(doer, player));
        match player {
            Some(player) if is_doer(player) => format!("their {titles}"),
            Some(player) => format!("{} {titles}", self.value(player).possessive()),
            None if forms.iter().all(|form| form.shared) => format!("the {titles}"),
            None => format!("any {titles}"),
        }
    }

    fn filter(&mut self, filter: &'a Filter, candidate: LocalId, core: &mut Core) {
        match filter {
            Filter::Side(_) => {}
            Filter::Named(cards) => {
                let names = self.card_names(cards);
                (core.noun, core.plural_noun, core.is_name) =
                    (names.clone(), format!("{names} cards"), true);
            }
            // After another player has been named, "other" would seem to leave out that one.
            Filter::Other if core.noun == "player" && self.has_named_player => {
                core.after.push("other than you".into());
            }
            Filter::Other => core.is_other = true,
            Filter::OtherThan(others) => core
                .after
                .push(format!("other than {}", self.value(others).text)),
            Filter::Not(inner) => match (&**inner, self.adjective(inner, candidate)) {
                (_, Some(adjective)) => core.being.push(format!("not {adjective}")),
                (Filter::Named(cards), _) => core
                    .after
                    .push(format!("not named {}", self.card_names(cards))),
                (Filter::Where(condition), _) => {
                    core.after.push(self.clause_on(condition, candidate, true))
                }
                _ => {}
            },
            _ => match (filter, self.adjective(filter, candidate)) {
                (_, Some(adjective)) => core.before.push(adjective),
                (Filter::Where(condition), _) => {
                    core.after.push(self.clause_on(condition, candidate, false))
                }
                _ => {}
            },
        }
    }

    fn card_names(&self, cards: &[DesignId]) -> String {
        let mut names: Vec<&str> = cards
            .iter()
            .map(|&card| self.model.family_name(self.model.card(card)))
            .collect();
        names.dedup();
        listed(&names, "or")
    }

    /// The filter as a word before the noun, if it can be one.
    fn adjective(&mut self, filter: &'a Filter, candidate: LocalId) -> Option<String> {
        match filter {
            Filter::Tagged(attribute, tags) => Some(self.tags(
                self.model.attribute(*attribute).ty,
                *tags,
                self.between_tags,
            )),
            Filter::NameWord(word, _) => Some(format!("\"{word}\"")),
            Filter::Plain => Some("plain".into()),
            Filter::Where(condition) => self.quality(condition, candidate),
            _ => None,
        }
    }

    fn quality(&mut self, condition: &'a Expr, candidate: LocalId) -> Option<String> {
        match &condition.kind {
            ExprKind::Attribute {
                attribute,
                of: Some(of),
                ..
            } if of.is_local(candidate) => Some(self.model.attribute(*attribute).title.clone()),
            ExprKind::Compare(Comparison::Equal, _, member)
                if matches!(member.ty, Ty::Choice(_)) =>
            {
                Some(self.value(member).text)
            }
            ExprKind::Or(one, other) => Some(format!(
                "{} or {}",
                self.quality(one, candidate)?,
                self.quality(other, candidate)?
            )),
            ExprKind::Call(call) if self.model.phrase(call.phrase).role == Role::Adjective => {
                Some(self.model.phrase(call.phrase).reads.clone())
            }
            ExprKind::Is(subject, kind)
                if subject.is_local(candidate)
                    && kind.filters.is_empty()
                    && kind.ranking.is_none()
                    && kind.source.zones().is_none() =>
            {
                Some(with_article(&self.kinds(kind.kinds, false)))
            }
            _ => None,
        }
    }

    /// "with Cost 2 or less", "next to this card", "if its Level is more than its Cost"
    fn clause_on(&mut self, condition: &'a Expr, candidate: LocalId, is_denied: bool) -> String {
        let with = if is_denied { "without" } else { "with" };
        if let ExprKind::Compare(how, left, right) = &condition.kind {
            match &left.kind {
                ExprKind::Attribute {
                    attribute,
                    of: Some(of),
                    reading,
                } if of.is_local(candidate) => {
                    let (attribute, name) = (
                        self.model.attribute(*attribute),
                        self.attribute_name(*attribute, *reading),
                    );
                    if (*how, right.constant()) == (Comparison::Unequal, Some(0)) {
                        return format!("{with} {name}");
                    }
                    return format!(
                        "{with} {name} {}",
                        self.measuring(&attribute.name.text, |w| w.bound(*how, right))
                    );
                }
                ExprKind::Compute(Operator::Without, tags, _) => {
                    let has = if is_denied {
                        "that does not have"
                    } else {
                        "that has"
                    };
                    return format!("{has} {}", self.value(tags).text);
                }
                _ => {}
            }
        }
        let said = self.condition(condition, is_denied);
        match (
            said.strip_prefix("it is "),
            said.strip_prefix("it "),
            said.strip_prefix("its "),
        ) {
            (Some(relation), ..) => relation.to_owned(),
            (_, Some(deed), _) => format!("that {deed}"),
            (.., Some(property)) => format!("whose {property}"),
            _ => format!("for which {said}"),
        }
    }

    /// Each tag has its icon, if the style gives it one.
    pub fn tags(&self, ty: Ty, bits: i64, conjunction: &str) -> String {
        let Ty::Tags(set) = ty else {
            return String::new();
        };
        let set = &self.model.name_sets[set];
        let members = set
            .members
            .iter()
            .enumerate()
            .filter(|(bit, _)| bits >> bit & 1 != 0);
        let names: Vec<String> = members
            .map(|(_, tag)| match self.model.style.has_icon(&tag.text) {
                true => format!("[icon]{0}[/icon] {0}", tag.text),
                false => tag.text.clone(),
            })
            .collect();
        match names.len() {
            0 => format!("no {}", plural(&set.name.text)),
            count if count == set.members.len() && count > 2 => {
                format!("all {}", plural(&set.name.text))
            }
            _ => listed(&names, conjunction),
        }
    }
}
