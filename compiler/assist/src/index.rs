//! Leads from a word or a card's name to its definition, and from there to all its uses.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use evc_driver::Compilation;
use evc_dsl::{tokens, unescaped};
use evc_model::{ItemId, Origin, Site, SourceFile as Source, Sources};
use evc_terms::names;
use evc_vm::{Deck, Rules};

use super::clues::Clues;
use super::definitions::{self, Category, Definition, Spelling};
use super::references::{is_deck, is_source, without_level};
use super::uses::{Use, Words};
use super::{Mention, Vocabulary, deck_mentions, kinds, mentions, outline};

pub struct Index {
    pub(super) vocabulary: Vocabulary,
    pub(super) rules: Option<Rules>,
    definitions: Vec<Definition>,
    /// In order. Cards are not among them, and are looked for when they are wanted.
    pub(super) uses: Vec<Use>,
}

impl Index {
    pub fn of(game: &Compilation) -> Self {
        Self::build(
            Vocabulary::new(game.model.clone(), game.sources()),
            game.rules(),
        )
    }

    fn build(vocabulary: Vocabulary, rules: Option<&Rules>) -> Self {
        let mut index = Self {
            definitions: definitions::of_rules(&vocabulary.model),
            vocabulary,
            rules: rules.cloned(),
            uses: Vec::new(),
        };
        let mut clues = Clues::of(&index.vocabulary.model);
        index.definitions.append(&mut clues.locals);
        let sources = &index.vocabulary.sources;
        let of_definitions = index.definitions.iter_mut().map(|found| &mut found.site);
        let of_uses = clues.uses.iter_mut().flat_map(|(site, of)| [site, of]);
        for site in of_definitions.chain(of_uses).chain(&mut clues.resolved) {
            *site = sources.place(*site);
        }
        index.uses = index.find_uses(clues);
        let cards = index.cards();
        index.definitions.extend(cards);
        index
    }

    pub fn sources(&self) -> &Sources {
        &self.vocabulary.sources
    }

    pub fn definitions(&self) -> &[Definition] {
        &self.definitions
    }

    /// Whether every game has this definition.
    pub fn is_kernel(&self, definition: usize) -> bool {
        self.sources()
            .file(self.definitions[definition].site)
            .origin
            == Origin::Prelude
    }

    /// What the word or name that touches this place means.
    pub fn at(&self, path: &Path, offset: usize) -> Option<Use> {
        let (file, source) = self.files().find(|(_, source)| source.path == path)?;
        let touches =
            |site: Site| site.item == ItemId::whole_file(file) && touches(&site.range(), offset);
        let word = self.uses.iter().find(|found| touches(found.site));
        word.copied().or_else(|| self.card_at(file, source, offset))
    }

    /// Where its name, or the first word of its phrase, is declared.
    pub fn declaration(&self, definition: usize) -> Site {
        let site = self.definitions[definition].site;
        let later = self
            .uses
            .partition_point(|found| found.site < Site { end: 0, ..site });
        let mut inside = (self.uses[later..].iter()).take_while(|found| site.contains(found.site));
        let own = inside.find(|found| found.definition == definition);
        own.map_or(site, |found| found.site)
    }

    /// In the order of the files, with its declaration among them.
    pub fn uses_of(&self, definition: usize) -> Vec<Site> {
        if self.definitions[definition].category == Category::Card {
            let mentions = self.mentions_of(definition).into_iter();
            return mentions.map(|(site, _)| site).collect();
        }
        let own = (self.uses.iter()).filter(|u| u.definition == definition && !u.goes_on);
        own.map(|found| found.site).collect()
    }

    pub(super) fn mentions_of(&self, card: usize) -> Vec<(Site, Mention)> {
        let name = &self.definitions[card].name;
        let in_file = |(file, source): (u32, &Source)| {
            let found = self.mentions_in(source, name).into_iter();
            found.map(move |mention| (site(file, &mention.range), mention))
        };
        self.files().flat_map(in_file).collect()
    }

    fn mentions_in(&self, source: &Source, name: &str) -> Vec<Mention> {
        match (is_deck(&source.path), &self.rules) {
            (false, _) => mentions(&source.text, name, &self.vocabulary),
            (true, Some(rules)) => deck_mentions(&source.text, name, rules),
            (true, None) => Vec::new(),
        }
    }

    fn files(&self) -> impl Iterator<Item = (u32, &Source)> {
        let files = (0..).zip(&self.sources().files);
        files.filter(|(_, file)| is_source(&file.path) || is_deck(&file.path))
    }

    fn find_uses(&self, mut clues: Clues) -> Vec<Use> {
        let sources = self.files().filter(|(_, source)| is_source(&source.path));
        let mut files: HashMap<ItemId, Words<'_>> = sources
            .map(|(file, source)| (ItemId::whole_file(file), Words::of(file, &source.text)))
            .collect();
        let by_site: HashMap<Site, usize> =
            self.definitions.iter().map(|d| d.site).zip(0..).collect();
        (clues.uses).extend(
            self.definitions
                .iter()
                .map(|found| (found.site, found.site)),
        );
        // The order of equals stays, since a trigger's own words come before its event's.
        clues.uses.sort_by_key(|(site, _)| site.range().len());
        for (site, definition) in clues.uses {
            if let (Some(words), Some(&index)) =
                (files.get_mut(&site.item), by_site.get(&definition))
            {
                words.take(site, index, &self.definitions[index]);
            }
        }
        for site in clues.resolved {
            (files.entry(site.item)).and_modify(|words| words.note_resolved(site));
        }
        let mut uses = Vec::new();
        for mut words in files.into_values() {
            words.take_by_spelling(&self.definitions);
            uses.append(&mut words.uses);
        }
        uses.sort_by_key(|found| found.site);
        uses
    }

    /// But for those of families, they are found by their headings, so a broken card is one too.
    fn cards(&self) -> Vec<Definition> {
        let model = &self.vocabulary.model;
        let members = model
            .cards
            .iter()
            .filter(|card| !card.family_path.is_empty() && card.first_level.is_none());
        let mut cards = Vec::from_iter(members.map(|card| Definition {
            site: self.sources().place(card.name.site),
            name: card.name.text.clone(),
            category: Category::Card,
            spelling: Spelling::Quoted,
        }));
        for (file, source) in self.files().filter(|(_, source)| is_source(&source.path)) {
            let mut found = outline(&source.text);
            found
                .retain(|card| !card.is_family && kinds::parts_called(&card.kind, model).is_some());
            cards.extend(found.into_iter().map(|card| Definition {
                site: site(file, &card.name_range),
                name: card.name,
                category: Category::Card,
                spelling: Spelling::Quoted,
            }));
        }
        cards
    }

    fn card_at(&self, file: u32, source: &Source, offset: usize) -> Option<Use> {
        self.names_at(source, offset).iter().find_map(|name| {
            let is_it =
                |found: &Definition| found.category == Category::Card && found.name == *name;
            // The last of one name overrides the others.
            let definition = self.definitions.iter().rposition(is_it)?;
            let mut mentions = self.mentions_in(source, name).into_iter();
            let mention = mentions.find(|mention| {
                touches(&mention.range, offset + 1) || touches(&mention.range, offset)
            })?;
            Some(Use {
                site: site(file, &mention.range),
                definition,
                goes_on: false,
            })
        })
    }

    /// The names that may be meant here.
    fn names_at(&self, source: &Source, offset: usize) -> Vec<String> {
        if let (true, Some(rules)) = (is_deck(&source.path), &self.rules) {
            let lines = Deck::lines(rules, &source.text).into_iter();
            let here = lines.filter(|line| touches(&line.span, offset));
            return (here.map(|line| rules.card_with(line.design).family_name().into())).collect();
        }
        let texts = tokens(&source.text).filter(|token| touches(&token.range, offset));
        let Some(inside) = texts.filter_map(|token| token.inside()).next() else {
            return Vec::new();
        };
        let text = unescaped(&source.text[inside]);
        let quoted = text
            .split(['"', '“', '”'])
            .map(|part| part.trim_end_matches(['.', ',']));
        let readings = [&text, without_level(&text)].into_iter().chain(quoted);
        readings.map(names::tidy).collect()
    }
}

fn touches(range: &Range<usize>, offset: usize) -> bool {
    (range.start..=range.end).contains(&offset)
}

fn site(file: u32, range: &Range<usize>) -> Site {
    Site::in_file(file, range.clone())
}
