//! Cards: their names, what they print, and their abilities.

use super::play::is_about_play;
use std::sync::Arc;

use evc_bytecode::MAX_CARDS;
use evc_bytecode::{AttributeId, DesignId, Holder, Standing};
use evc_dsl::{Atom, AtomKind, Line};
use evc_load::{Item, overrides};
use evc_model::limits::MAX_NAME_LENGTH;
use evc_model::*;
use evc_terms::inflection::inflects;
use evc_terms::names;

use super::attributes::constant;
use super::families::{self, Heading};
use super::items::Declaration;
use super::levels::{is_table_row, level_names};
use super::{Declarer, is_symbol, word};
use crate::resolve::{Parser, Resolver, Scope, member};

/// One thing on a card's line of attributes.
pub enum Field {
    Printed(AttributeId, i64),
    Limit(i64),
    Copies(u32),
    Reminders,
    Standing(Standing),
    Formerly(Written),
    PrintedAs,
    TurnsInto(DesignId),
    Flavor(Written),
    Text(Written),
    Art(Written),
    LintLevels(Vec<LevelSetting>),
}

const STANDINGS: [(&str, Standing); 2] = [
    ("draft", Standing::Draft),
    ("uncollectible", Standing::Uncollectible),
];

impl Declarer<'_> {
    /// The cards are numbered by their unique attribute, so that their order in the files does
    /// not change the game.
    pub(super) fn card_names<'d>(
        &mut self,
        declarations: &[Declaration<'d>],
    ) -> Vec<(Declaration<'d>, DesignId)> {
        let mut headings = self.headings(declarations);
        let number = |card: &Heading<'_>| printed_number(&self.model, card.declaration.line);
        headings.sort_by_cached_key(|card| number(card).unwrap_or(i64::MAX));
        let declare = |card: Heading<'d>| Some((card.declaration, self.card_name(card)?));
        headings.into_iter().filter_map(declare).collect()
    }

    fn card_name(&mut self, card: Heading<'_>) -> Option<DesignId> {
        let declaration = card.declaration;
        let (quoted, kind_words) = declaration.atoms.split_last()?;
        let name = Name::new(
            &names::tidy(&card.name(&self.model)?),
            Site::new(declaration.item, quoted.span),
        );
        if name.text.is_empty() {
            return self.malformed(declaration);
        }
        if name.text.chars().count() > MAX_NAME_LENGTH {
            let message = format!("this name is longer than {MAX_NAME_LENGTH} characters");
            self.report(Diagnostic::error(Code::TooMany, name.site, message));
            return None;
        }
        let (standing, kind) = match self.model.kinds.is_empty() {
            true => self.read(declaration, kind_words, heading)?,
            false => likely_heading(&self.model, declaration.item, kind_words),
        };
        let id = DesignId::new(self.model.cards.len());
        let levels = level_names(declaration.line).into_iter();
        let later = levels.map(|level| (format!("{} ({level})", name.text), Some(id)));
        for (text, first_level) in [(name.text.clone(), None)].into_iter().chain(later) {
            let id = DesignId::new(self.model.cards.len());
            self.model.card_names.insert(text.clone(), id);
            // The vocabulary outlasts edits of the card, and so holds no place in it.
            let (words, site) = (name.words.clone(), Site::default());
            self.model.cards.push(Arc::new(Card {
                name: Name { text, words, site },
                kind,
                standing,
                first_level,
                family_path: card.path.clone(),
                from_family: card.printed.clone(),
                printed_name: printed_name(declaration.line).map(str::to_owned),
                printed: card.printed.clone(),
                ..Card::default()
            }));
        }
        Some(id)
    }
}

impl Declarer<'_> {
    /// Notes what the uncollectible cards print, for the texts that say so.
    pub(super) fn tokens(&mut self, items: &[Item], cards: &[(Declaration<'_>, DesignId)]) {
        if !self.model.style.describes_tokens() {
            return;
        }
        for &(declaration, id) in cards {
            if self.model.card(id).standing == Standing::Uncollectible {
                let levels = card(&self.model, &items[declaration.index], id, &mut Vec::new());
                for (level, card) in (id.0..).map(DesignId).zip(levels) {
                    self.model.tokens.insert(level, card.printed);
                }
            }
        }
    }
}

/// All levels of a card, as far as they can be read. `first` is its outline in the vocabulary.
pub fn card(
    model: &Model,
    item: &Item,
    first: DesignId,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Card> {
    let outline = model.card(first);
    let line = families::member_line(&item.line, &outline.family_path).unwrap_or(&item.line);
    let mut reader = CardReader {
        resolver: Resolver {
            model,
            item: item.id,
            diagnostics,
        },
        levels: blank_card(model, item, line, first),
    };
    let kind_words = &line.atoms[usize::from(overrides(line))..line.atoms.len() - 1];
    // With a syntax error it has no body, and with a wrong kind any line may seem to be wrong.
    if line.damaged || reader.read(kind_words, heading).is_some() {
        for &(id, value) in &outline.from_family {
            reader.print(0, id, value, Site::new(item.id, line.heading_span()));
        }
        reader.read_card(line);
    }
    for level in reader
        .levels
        .iter_mut()
        .filter(|_| !outline.from_family.is_empty())
    {
        for written in level.flavor.iter_mut().chain(&mut level.art) {
            written.text = families::filled(model, &written.text, &outline.from_family);
        }
    }
    reader.levels
}

/// The standing and the kind, before a card's name.
fn heading(parser: &mut Parser<'_>) -> Option<(Standing, usize)> {
    let standing = parser.one_of(&STANDINGS).unwrap_or_default();
    let kinds = &parser.model.kinds;
    let part = |parser: &mut Parser<'_>| {
        parser.longest_name("kind", kinds.iter().map(|it| (&it.name, it.parts)))
    };
    let mut parts = part(parser)?;
    while let Some(more) = parser.attempt(|parser| {
        parser.eat("and");
        part(parser)
    }) {
        parts |= more;
    }
    Some((standing, kinds.iter().position(|kind| kind.parts == parts)?))
}

/// A card with a mistake here keeps its name, and has the kind that comes closest. The mistake is
/// reported with the rest of the card.
fn likely_heading(model: &Model, item: ItemId, words: &[Atom]) -> (Standing, usize) {
    let mut mistakes = Vec::new();
    let mut resolver = Resolver {
        model,
        item,
        diagnostics: &mut mistakes,
    };
    resolver
        .read(words, &Scope::pure(), heading)
        .unwrap_or_else(|| {
            let meant = mistakes.pop().and_then(|mistake| mistake.meant);
            let mut kinds = model.kinds.iter().map(|kind| kind.name.words.first());
            let kind = kinds.position(|first| first == meant.as_ref()).unwrap_or(0);
            (Standing::Draft, kind)
        })
}

/// The levels of a card that prints nothing and does nothing, at the place of its item.
fn blank_card(model: &Model, item: &Item, line: &Line, first: DesignId) -> Vec<Card> {
    let quoted = line.atoms.last().map(|name| name.span);
    let at_item = |level: DesignId| {
        let outline = model.card(level);
        let site = Site::new(item.id, quoted.unwrap_or_default());
        Card {
            name: Name {
                site,
                ..outline.name.clone()
            },
            kind: outline.kind,
            standing: outline.standing,
            first_level: outline.first_level,
            family_path: outline.family_path.clone(),
            from_family: outline.from_family.clone(),
            printed_name: outline.printed_name.clone(),
            site: Site::new(item.id, line.span),
            ..Card::default()
        }
    };
    model.levels(first).map(at_item).collect()
}

pub(super) struct CardReader<'a> {
    pub resolver: Resolver<'a>,
    pub levels: Vec<Card>,
}

impl CardReader<'_> {
    fn read_card(&mut self, card: &Line) {
        let model = self.resolver.model;
        let earlier = self.resolver.diagnostics.len();
        let scope = self.read_play(card);
        let mut is_whole = !card.damaged && !model.lost.touches_the_rules();
        for line in card.children().iter().filter(|line| !is_table_row(line)) {
            if is_ability(model, line) {
                let first = &mut self.levels[0];
                if !is_about_play(model, line) {
                    first.abilities.extend(self.resolver.ability(line, &scope));
                }
                (first.behaviour).push(Site::new(self.resolver.item, line.span));
            } else {
                is_whole &= self.attribute_line(line).is_some();
            }
        }
        if is_whole && self.resolver.diagnostics.len() == earlier {
            self.refuse_idle_targets();
        }
        crate::assumed::of_first_steps(model, &mut self.levels[0]);
        is_whole &= self.fill_levels(card);
        if is_whole && self.levels[0].standing != Standing::Draft {
            self.require_attributes();
        }
        (self.levels.iter_mut()).for_each(|level| add_defaults(model, level));
    }

    pub fn read<T>(
        &mut self,
        atoms: &[Atom],
        rule: impl Fn(&mut Parser<'_>) -> Option<T>,
    ) -> Option<T> {
        self.resolver.read(atoms, &Scope::pure(), rule)
    }

    /// Goes on after a word that it cannot read, so that one mistake does not hide the next.
    fn attribute_line(&mut self, line: &Line) -> Option<()> {
        if self.resolver.is_excused(&line.atoms) {
            return None;
        }
        let (fields, gaps) = self.read(&line.atoms, |parser| Some(fields(parser)))?;
        for (field, site) in fields {
            self.add_field(field, site);
        }
        for gap in &gaps {
            let first = line
                .atoms
                .partition_point(|atom| atom.span.end <= gap.range().start);
            self.read(&line.atoms[first..], field);
        }
        gaps.is_empty().then_some(())
    }

    fn add_field(&mut self, field: Field, site: Site) {
        let card = &mut self.levels[0];
        let (name, was_given) = match field {
            Field::Printed(attribute, value) => return self.print(0, attribute, value, site),
            Field::Formerly(name) => return card.former_names.push(Name::new(&name.text, site)),
            // The outline has it already.
            Field::PrintedAs => return,
            Field::TurnsInto(back) => ("turns into", card.back.replace((back, site)).is_some()),
            Field::Reminders => return card.has_reminders = true,
            Field::Standing(standing) => return card.standing = standing,
            Field::LintLevels(levels) => return card.lint_levels.extend(levels),
            Field::Flavor(flavor) => ("flavor", card.flavor.replace(flavor).is_some()),
            Field::Text(text) => ("text", card.text.replace(text).is_some()),
            Field::Art(path) => ("art", card.art.replace(path).is_some()),
            Field::Copies(copies) => ("copies", card.copies.replace(copies).is_some()),
            Field::Limit(limit) => {
                let limit = u32::try_from(limit).unwrap_or(u32::MAX);
                ("limit", card.limit.replace(limit).is_some())
            }
        };
        if was_given {
            self.resolver.report(given_twice(name, site));
        }
    }

    pub fn print(&mut self, level: usize, id: AttributeId, value: i64, site: Site) {
        let (model, card) = (self.resolver.model, &mut self.levels[level]);
        let attribute = model.attribute(id);
        let problem = misprint(model, card, attribute, value, site);
        if attribute.is_keyword() {
            card.behaviour.push(site);
        }
        match card.printed.iter_mut().find(|(other, _)| *other == id) {
            Some((_, tags)) if matches!(attribute.ty, Ty::Tags(_)) => *tags |= value,
            Some(_) => self
                .resolver
                .report(given_twice(&attribute.name.text, site)),
            None => card.printed.push((id, value)),
        }
        self.resolver.diagnostics.extend(problem);
    }

    fn require_attributes(&mut self) {
        let (model, card) = (self.resolver.model, &self.levels[0]);
        for (id, attribute) in model.attribute_ids() {
            if !(attribute.is_for(card.kind) && attribute.is_required && card.printed(id).is_none())
            {
                continue;
            }
            let name = &attribute.name.text;
            let example = match attribute.ty {
                Ty::Tags(set) | Ty::Choice(set) => {
                    let members = model.name_sets[set].members.iter();
                    let members: Vec<String> = members.map(|m| format!("`{}`", m.text)).collect();
                    names::listed(&members, "or")
                }
                _ => format!("for example `{name} 1`"),
            };
            let kind = model.describe_kinds(attribute.kinds);
            let message = format!("`{}` has no {name}", card.name.text);
            self.resolver.report(
                Diagnostic::error(Code::MissingAttribute, card.name.site, message)
                    .about_attribute(name)
                    .label(format!("{kind} needs its {name}"))
                    .help(format!("Add {example}.")),
            );
        }
    }
}

fn add_defaults(model: &Model, card: &mut Card) {
    for (id, attribute) in model.attribute_ids() {
        let default = match attribute.marks_deck_limit {
            true => Some(card.limit.is_some().into()),
            false => attribute.start.first().copied(),
        };
        let applies = attribute.is_for(card.kind);
        if let Some(value) = default.filter(|_| applies && card.printed(id).is_none()) {
            card.printed.push((id, value));
        }
    }
    card.printed.sort_unstable();
}

pub fn is_ability(model: &Model, line: &Line) -> bool {
    let first = line.first_word().unwrap_or_default();
    let mut aliases = model.aliases.iter();
    line.body.is_some()
        || is_about_play(model, line)
        || matches!(first, "when" | "whenever" | "while" | "always" | "at")
        || aliases.any(|alias| alias.name.words[0] == first)
}

/// It goes by the words alone, because other cards' texts need it before this one is resolved.
pub(super) fn printed_name(card: &Line) -> Option<&str> {
    let mut runs = card
        .children()
        .iter()
        .flat_map(|line| line.atoms.windows(3));
    runs.find_map(|run| match (word(&run[0]), word(&run[1])) {
        (Some("printed"), Some("as")) => super::text(&run[2]),
        _ => None,
    })
}

/// The card's value of the unique attribute. It goes by the words alone, because nothing is resolved
/// before the cards are numbered.
pub(super) fn printed_number(model: &Model, card: &Line) -> Option<i64> {
    let attribute = (model.attributes.iter()).find(|a| a.is_unique && a.ty == Ty::Number)?;
    let between = |before: &[String], after: &[String]| {
        let lines = card.children().iter().filter(|line| line.body.is_none());
        let mut tails = lines.flat_map(|line| (0..line.atoms.len()).map(|at| &line.atoms[at..]));
        tails.find_map(|tail| {
            let (number, rest) = leading_number(strip_words(tail, before)?)?;
            strip_words(rest, after).map(|_| number)
        })
    };
    between(&attribute.name.words, &[]).or_else(|| {
        let (before, after) = attribute.written.as_ref()?;
        between(&before.words, &after.words)
    })
}

fn strip_words<'a>(atoms: &'a [Atom], words: &[String]) -> Option<&'a [Atom]> {
    let (first, rest) = atoms.split_at_checked(words.len())?;
    let is_there =
        |(atom, wanted): (&Atom, &String)| word(atom).is_some_and(|w| inflects(w, wanted));
    first.iter().zip(words).all(is_there).then_some(rest)
}

fn leading_number(atoms: &[Atom]) -> Option<(i64, &[Atom])> {
    let is_negative = is_symbol(atoms.first()?, "-");
    let (digits, rest) = atoms[usize::from(is_negative)..].split_first()?;
    match digits.kind {
        AtomKind::Number(number) => Some((if is_negative { -number } else { number }, rest)),
        _ => None,
    }
}

fn given_twice(name: &str, site: Site) -> Diagnostic {
    Diagnostic::error(
        Code::DuplicateAttribute,
        site,
        format!("`{name}` is given twice"),
    )
}

fn misprint(
    model: &Model,
    card: &Card,
    attribute: &Attribute,
    value: i64,
    site: Site,
) -> Option<Diagnostic> {
    let name = &attribute.name.text;
    let wrong = |message: String| Some(Diagnostic::error(Code::WrongAttribute, site, message));
    if attribute.holder != Holder::Card {
        return wrong(format!("a card has no `{name}`"));
    }
    if attribute.kinds >> card.kind & 1 == 0 {
        let (this, those) = (
            model.describe_kinds(1 << card.kind),
            model.describe_kinds(attribute.kinds),
        );
        return wrong(format!("{this} has no `{name}`"))
            .map(|d| d.label(format!("it is only for {those}")));
    }
    if attribute.marks_deck_limit {
        let help = "Write `limit 1 per deck`.";
        return wrong(format!("`{name}` follows from the card's limit")).map(|d| d.help(help));
    }
    if attribute.is_play_only || attribute.is_computed {
        return wrong(format!("`{name}` comes about in play, and is not printed"));
    }
    let fixed = |bound: &Option<Formula>| match bound.as_ref()?.expr.kind {
        ExprKind::Constant(bound) => Some(bound),
        _ => None,
    };
    let low = attribute
        .printed_range
        .0
        .max(fixed(&attribute.low).unwrap_or(i64::MIN));
    let high = attribute
        .printed_range
        .1
        .min(fixed(&attribute.high).unwrap_or(i64::MAX));
    let allowed = match (low, high) {
        _ if attribute.ty != Ty::Number || (low..=high).contains(&value) => return None,
        (_, i64::MAX) => format!("at least {low}"),
        (i64::MIN, _) => format!("at most {high}"),
        _ => format!("from {low} to {high}"),
    };
    let message = format!("`{name}` cannot be {value}");
    Some(Diagnostic::error(Code::OutOfRange, site, message).label(format!("it must be {allowed}")))
}

/// Also gives the first word of each run that is no field.
pub fn fields(parser: &mut Parser<'_>) -> (Vec<(Field, Site)>, Vec<Site>) {
    let (mut fields, mut gaps) = (Vec::new(), Vec::new());
    let mut is_in_gap = false;
    while !parser.is_at_end() {
        let start = parser.at;
        let found = parser.attempt(field);
        if found.is_none() {
            parser.skip();
            gaps.extend((!is_in_gap).then(|| parser.site_from(start)));
        }
        is_in_gap = found.is_none();
        fields.extend(found.map(|field| (field, parser.site_from(start))));
        parser.comma();
    }
    (fields, gaps)
}

pub fn field(parser: &mut Parser<'_>) -> Option<Field> {
    let mut longest = parser.longest();
    longest.consider(parser, built_in_field);
    longest.consider(parser, |p| {
        printed_value(p).map(|(id, value)| Field::Printed(id, value))
    });
    longest.consider(parser, |parser| copies(parser).map(Field::Copies));
    longest.take(parser)
}

/// "5 copies"
pub(super) fn copies(parser: &mut Parser<'_>) -> Option<u32> {
    let (start, count) = (parser.at, parser.natural()?);
    parser.words("copy")?;
    if !(1..=MAX_CARDS as i64).contains(&count) {
        let help = format!(
            "A card has from 1 to {MAX_CARDS} copies. One that is in no pack is `uncollectible`."
        );
        return parser.refuse(
            start,
            Code::OutOfRange,
            "a card cannot have this many copies",
            &help,
        );
    }
    Some(count as u32)
}

fn built_in_field(parser: &mut Parser<'_>) -> Option<Field> {
    type TextField = fn(Written) -> Field;
    let texts: [(&str, TextField); 5] = [
        ("flavor", Field::Flavor),
        ("flavour", Field::Flavor),
        ("text", Field::Text),
        ("art", Field::Art),
        ("formerly", Field::Formerly),
    ];
    if let Some(field) = parser.one_of(&texts) {
        return parser.written().map(field);
    }
    if parser.eat("printed as") {
        return parser.text().map(|_| Field::PrintedAs);
    }
    if parser.eat("turns into") {
        return parser.card_name().map(Field::TurnsInto);
    }
    if parser.eat("with reminders") {
        return Some(Field::Reminders);
    }
    if parser.eat("limit") {
        let limit = parser.natural()?;
        return parser.words("per deck").map(|()| Field::Limit(limit));
    }
    if let Some(levels) = parser.attempt(super::style::levels) {
        return Some(Field::LintLevels(levels));
    }
    parser.one_of(&STANDINGS).map(Field::Standing)
}

/// "cost 2", "lasts 2 turns", "immune", "RED", "rare"
pub(super) fn printed_value(parser: &mut Parser<'_>) -> Option<(AttributeId, i64)> {
    let mut longest = parser.longest();
    for (id, attribute) in parser.model.attribute_ids().filter(|(_, a)| !a.is_state) {
        longest.consider(parser, |parser| {
            parser.name("attribute", &attribute.name)?;
            match attribute.ty {
                Ty::Flag => Some((id, constant(parser, Ty::Flag).unwrap_or(1))),
                ty => Some((id, constant(parser, ty)?)),
            }
        });
        if let Some((before, after)) = &attribute.written {
            longest.consider(parser, |parser| {
                (before.words.iter()).try_for_each(|word| parser.words(word))?;
                let value = constant(parser, attribute.ty)?;
                (after.words.iter()).try_for_each(|word| parser.words(word))?;
                Some((id, value))
            });
        }
        if let (Ty::Tags(set) | Ty::Choice(set), Holder::Card) = (attribute.ty, attribute.holder)
            && !attribute.has_parameter()
        {
            longest.consider(parser, |parser| Some((id, member::read(parser, set)?)));
        }
    }
    longest.take(parser)
}
