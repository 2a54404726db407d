//! Tags, choices, kinds, zones, rankings and the other words for triggers.

use evc_bytecode as bytecode;
use evc_bytecode::{MAX_SET_SIZE, MAX_SLOTS, Shape, Visibility, ZoneSet};
use evc_dsl::{Atom, AtomKind, Line};
use evc_model::limits::MAX_MEMBERS;
use evc_model::*;
use evc_terms::inflection::singular;

use super::items::{Declaration, Sort};
use super::signature::strip_text_option;
use super::{Declarer, between_commas, settings, site_of, split_at_equals, split_at_word, word};
use crate::resolve::{Binding, Parser, Scope, phrase, ranking, selection, value};

enum KindSetting {
    Fleeting,
    CalledByName,
    WithoutTargets,
    NeedsABeginning,
    Copies(u32),
    Title(String),
}

impl Declarer<'_> {
    /// A second declaration of a set adds to it.
    pub(super) fn name_set(&mut self, declaration: Declaration<'_>) -> Option<()> {
        let name = self.name(declaration, declaration.atoms)?;
        let sets = &mut self.model.name_sets;
        let index = sets.iter().position(|set| set.name.text == name.text);
        let index = index.unwrap_or_else(|| {
            let is_tags = declaration.sort == Sort::Tags;
            sets.push(NameSet {
                category: match is_tags {
                    true => singular(&name.text),
                    false => name.text.clone(),
                },
                name,
                is_tags,
                members: Vec::new(),
            });
            sets.len() - 1
        });
        for atoms in self.plain_settings(declaration.item, declaration.line) {
            let member = self.name(declaration, atoms)?;
            let set = &self.model.name_sets[index];
            if let Some(first) = set.members.iter().find(|other| other.text == member.text) {
                let message = format!("`{}` is declared twice", member.text);
                let duplicate = Diagnostic::error(Code::DuplicateName, member.site, message);
                self.report(duplicate.related(first.site, "the first one is here"));
                continue;
            }
            let (most, things) = match set.is_tags {
                true => (MAX_SET_SIZE, "tags in a set"),
                false => (MAX_MEMBERS, "values in a choice"),
            };
            self.has_room(set.members.len(), most, things, member.site)?;
            self.model.name_sets[index].members.push(member);
        }
        Some(())
    }

    pub(super) fn kind(&mut self, declaration: Declaration<'_>) -> Option<usize> {
        let name = self.name(declaration, declaration.atoms)?;
        // The compiler may need one kind for itself.
        self.has_room(self.model.kinds.len(), MAX_SET_SIZE - 1, "kinds", name.site)?;
        let mut kind = Kind {
            title: name.text.clone(),
            name,
            is_fleeting: false,
            is_called_by_name: false,
            does_without_targets: false,
            needs_a_beginning: false,
            parts: 1 << self.model.kinds.len(),
            copies: None,
            abilities: Vec::new(),
        };
        for (atoms, _) in settings(declaration.line).filter(|(_, line)| line.body.is_none()) {
            match self.read(declaration, atoms, kind_setting) {
                Some(KindSetting::Fleeting) => kind.is_fleeting = true,
                Some(KindSetting::CalledByName) => kind.is_called_by_name = true,
                Some(KindSetting::WithoutTargets) => kind.does_without_targets = true,
                Some(KindSetting::NeedsABeginning) => kind.needs_a_beginning = true,
                Some(KindSetting::Copies(copies)) => kind.copies = Some(copies),
                Some(KindSetting::Title(title)) => kind.title = title,
                None => {}
            }
        }
        self.model.kinds.push(kind);
        Some(self.model.kinds.len() - 1)
    }

    pub(super) fn kind_abilities(&mut self, declaration: Declaration<'_>, &kind: &usize) {
        let scope = Scope::of_card(self.model.kinds_called(kind));
        self.model.kinds[kind].abilities = self.abilities(declaration, &scope);
    }

    /// The lines of a declaration that have a body.
    pub(super) fn abilities(
        &mut self,
        declaration: Declaration<'_>,
        scope: &Scope,
    ) -> Vec<Ability> {
        let mut resolver = self.resolver(declaration.item);
        let lines = declaration
            .line
            .children()
            .iter()
            .filter(|line| line.body.is_some());
        lines
            .filter_map(|line| resolver.ability(line, scope))
            .collect()
    }

    pub(super) fn group(&mut self, declaration: Declaration<'_>) -> Option<()> {
        let name = self.name(declaration, declaration.atoms)?;
        let mut members = 0;
        for atoms in self.plain_settings(declaration.item, declaration.line) {
            members |= self.read(declaration, atoms, kinds).unwrap_or(0);
        }
        self.model.groups.push((name, members));
        Some(())
    }

    pub(super) fn zone(&mut self, declaration: Declaration<'_>) -> Option<()> {
        let name = self.name(declaration, declaration.atoms)?;
        // The compiler may need three zones for itself.
        self.has_room(self.model.zones.len(), MAX_SET_SIZE - 3, "zones", name.site)?;
        let mut form = bytecode::Zone {
            name: name.text.clone(),
            title: name.text.clone(),
            shape: Shape::Row,
            visibility: Visibility::Everyone,
            shared: false,
            in_play: false,
            holds: self.model.all_kinds(),
            spent: false,
            internal: false,
        };
        for atoms in self.plain_settings(declaration.item, declaration.line) {
            let changed = self.read(declaration, atoms, |parser| {
                zone_setting(parser, form.clone())
            });
            form = changed.unwrap_or(form);
        }
        let problem = match (form.shape, form.visibility) {
            (_, Visibility::AllButHolder) if form.shared => Some("a shared zone has no holder"),
            (Shape::Stacks, sight) if sight != Visibility::Everyone => {
                Some("stacks show what their cards are, so all must see them")
            }
            _ => None,
        };
        (self.diagnostics)
            .extend(problem.map(|it| Diagnostic::error(Code::BadDeclaration, name.site, it)));
        self.model.zones.push(Zone { name, form });
        Some(())
    }

    pub(super) fn zone_group(&mut self, declaration: Declaration<'_>) -> Option<()> {
        let name = self.name(declaration, declaration.atoms)?;
        let members = self.plain_settings(declaration.item, declaration.line);
        let zones: ZoneSet = members
            .into_iter()
            .filter_map(|atoms| self.read(declaration, atoms, value::zone_name))
            .collect();
        self.model.zone_groups.push((name, zones));
        Some(())
    }

    /// Gives the atoms of its keys too.
    pub(super) fn ranking<'d>(
        &mut self,
        declaration: Declaration<'d>,
    ) -> Option<(usize, &'d [Atom])> {
        (self.resolver(declaration.item)).refuse_body(declaration.line);
        let (atoms, reads) = strip_text_option(declaration.atoms, "reads");
        let (name, Some([direction, _by, keys @ ..])) = split_at_equals(atoms) else {
            return self.malformed(declaration);
        };
        let (name, ty) = match split_at_word(name, "of") {
            Some((name, [holder])) if word(holder) == Some("player") => (name, Ty::Player),
            _ => (name, Ty::Card),
        };
        let name = self.name(declaration, name)?;
        self.model.rankings.push(Ranking {
            ty,
            reads: reads.map_or(name.text.clone(), |(reads, _)| reads.to_owned()),
            name,
            descending: word(direction) == Some("highest"),
            keys: Vec::new(),
        });
        Some((self.model.rankings.len() - 1, keys))
    }

    pub(super) fn ranking_keys(&mut self, declaration: Declaration<'_>, found: &(usize, &[Atom])) {
        let (ranking, keys) = *found;
        let subject = LocalId::candidate(declaration.site());
        let ty = self.model.rankings[ranking].ty;
        let ranked = Binding::new(subject, ty, ANY_KIND);
        let scope = Scope::pure().about(ranked);
        self.model.rankings[ranking].keys = between_commas(keys)
            .filter_map(|key| self.read_in(declaration, key, &scope, |p| ranking::key(p, ranked)))
            .map(|expr| Formula { subject, expr })
            .collect();
    }

    /// Gives the atoms of its event too.
    pub(super) fn alias<'d>(
        &mut self,
        declaration: Declaration<'d>,
    ) -> Option<(usize, &'d [Atom])> {
        (self.resolver(declaration.item)).refuse_body(declaration.line);
        let (atoms, reads) = strip_text_option(declaration.atoms, "reads");
        let (name, event) = split_at_equals(atoms);
        let same = event.map(|event| (name, event));
        let Some((name, event)) = same.or_else(|| split_at_word(atoms, "replaces")) else {
            return self.malformed(declaration);
        };
        let name = self.name(declaration, name)?;
        self.model.aliases.push(Alias {
            name,
            pattern: None,
            replaces: same.is_none(),
            reads: reads.map(|(words, _)| words.to_owned()),
        });
        Some((self.model.aliases.len() - 1, event))
    }

    pub(super) fn alias_meaning(&mut self, declaration: Declaration<'_>, found: &(usize, &[Atom])) {
        let (alias, atoms) = *found;
        let pattern = self.read(declaration, atoms, phrase::event_pattern);
        let can_be_cancelled =
            |pattern: &EventPattern| self.model.phrase(pattern.event).can_be_cancelled();
        if self.model.aliases[alias].replaces && !pattern.as_ref().is_none_or(can_be_cancelled) {
            let message = "only an event that can be cancelled can be replaced";
            let site = site_of(declaration.item, atoms);
            self.report(Diagnostic::error(Code::WrongTrigger, site, message));
        }
        if pattern.is_none() {
            self.lose(declaration);
        }
        self.model.aliases[alias].pattern = pattern;
    }

    /// Declares a hidden flag for each word that something can count as.
    pub(super) fn name_word_flags(&mut self, items: &[evc_load::Item]) {
        for word in name_words(items.iter().map(|item| &*item.line)) {
            let name = Name::new(&name_word_flag_name(word), Default::default());
            self.add_state(name, Ty::Card, ANY_KIND);
        }
    }
}

/// The words that these lines let a card count as having in its name.
pub(super) fn name_words<'a>(lines: impl IntoIterator<Item = &'a Line>) -> Vec<&'a str> {
    let mut lines = Vec::from_iter(lines);
    let mut words = Vec::new();
    while let Some(line) = lines.pop() {
        lines.extend(line.children());
        for atoms in line.atoms.windows(3) {
            if let (Some("count" | "counts"), Some("as"), AtomKind::Text(text)) =
                (word(&atoms[0]), word(&atoms[1]), &atoms[2].kind)
            {
                words.push(text.as_str());
            }
        }
    }
    words.sort_unstable();
    words.dedup();
    words
}

pub(super) fn title(parser: &mut Parser<'_>) -> Option<String> {
    parser.words("title")?;
    parser.text().map(str::to_owned)
}

/// "unit", "spell or relic", "card"
pub(super) fn kinds(parser: &mut Parser<'_>) -> Option<Kinds> {
    let (kinds, _) = selection::card_nouns(parser)?;
    Some(kinds & parser.model.all_kinds())
}

fn kind_setting(parser: &mut Parser<'_>) -> Option<KindSetting> {
    if parser.eat("leaves play at once") {
        return Some(KindSetting::Fleeting);
    }
    if parser.eat("playable without targets") {
        return Some(KindSetting::WithoutTargets);
    }
    if parser.eat("only if it can begin") {
        return Some(KindSetting::NeedsABeginning);
    }
    if parser.eat("called by name") {
        return Some(KindSetting::CalledByName);
    }
    if let Some(copies) = parser.attempt(super::cards::copies) {
        return Some(KindSetting::Copies(copies));
    }
    title(parser).map(KindSetting::Title)
}

fn zone_setting(parser: &mut Parser<'_>, mut zone: bytecode::Zone) -> Option<bytecode::Zone> {
    let sights = [
        ("hidden", Visibility::Nobody),
        ("seen by its holder", Visibility::Holder),
        ("seen by all but its holder", Visibility::AllButHolder),
    ];
    let shapes = [
        ("row", Shape::Row),
        ("pile", Shape::Pile),
        ("stacks by name", Shape::Stacks),
        ("stacks", Shape::Stacks),
    ];
    if let Some(shape) = parser.one_of(&shapes) {
        zone.shape = shape;
    } else if let Some(visibility) = parser.one_of(&sights) {
        zone.visibility = visibility;
    } else if parser.eat("shared") {
        zone.shared = true;
    } else if parser.eat("spent") {
        zone.spent = true;
    } else if parser.eat("in play") {
        zone.in_play = true;
    } else if parser.eat("holds") {
        zone.holds = kinds(parser)?;
    } else if let Some(title) = parser.attempt(title) {
        zone.title = title;
    } else {
        let count = parser.natural()?;
        parser.words("slots")?;
        let Some(slots) = u16::try_from(count)
            .ok()
            .filter(|n| (1..=MAX_SLOTS).contains(n))
        else {
            let help = format!("A zone has from 1 to {MAX_SLOTS} slots.");
            return parser.refuse(
                0,
                Code::OutOfRange,
                "a zone cannot have this many slots",
                &help,
            );
        };
        zone.shape = Shape::Slots(slots);
    }
    Some(zone)
}
