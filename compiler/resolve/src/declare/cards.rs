//! Cards: their names, what they print, and their abilities.

use evc_bytecode::{AttributeId, DesignId, Holder, Standing};
use evc_dsl::{Atom, AtomKind, Line};
use evc_model::limits::{BATCH, MAX_NAME_LENGTH};
use evc_model::*;
use evc_terms::inflection::inflects;
use evc_terms::names;

use super::attributes::constant;
use super::items::Declaration;
use super::levels::is_table_row;
use super::{Declarer, is_symbol, text, word};
use crate::resolve::{Parser, Scope, member};

/// One thing on a card's line of attributes.
pub enum Field {
    Printed(AttributeId, i64),
    Limit(i64),
    Reminders,
    Standing(Standing),
    Formerly(Written),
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
        mut declarations: Vec<Declaration<'d>>,
    ) -> Vec<(Declaration<'d>, DesignId)> {
        let mut attributes = self.model.attributes.iter();
        if let Some(id) = attributes.find(|a| a.is_unique && a.ty == Ty::Number) {
            declarations
                .sort_by_cached_key(|card| printed_number(id, card.line).unwrap_or(i64::MAX));
        }
        self.each(&declarations, Self::card_name)
    }

    fn card_name(&mut self, declaration: Declaration<'_>) -> Option<DesignId> {
        let (quoted, kind_words) = declaration.atoms.split_last()?;
        let name = Name::new(
            &names::tidy(text(quoted)?),
            Site::new(declaration.file, quoted.span),
        );
        if name.text.is_empty() {
            return self.malformed(declaration);
        }
        if name.text.chars().count() > MAX_NAME_LENGTH {
            let message = format!("this name is longer than {MAX_NAME_LENGTH} characters");
            self.report(Diagnostic::error(Code::TooMany, name.site, message));
            return None;
        }
        let first_diagnostic = self.diagnostics.len();
        let heading = self.read(declaration, kind_words, |parser| {
            let standing = parser.one_of(&STANDINGS).unwrap_or_default();
            let kinds = parser.model.kinds.iter().map(|kind| &kind.name);
            Some((standing, parser.longest_name("kind", kinds.zip(0..))?))
        });
        for diagnostic in &mut self.diagnostics[first_diagnostic..] {
            diagnostic.card = Some(name.text.clone());
        }
        let (standing, kind) = heading?;
        let id = DesignId::new(self.model.cards.len());
        self.model.card_names.insert(name.text.clone(), id);
        self.model.cards.push(Card {
            name,
            kind,
            printed: Vec::new(),
            abilities: Vec::new(),
            behaviour: Vec::new(),
            former_names: Vec::new(),
            standing,
            limit: None,
            flavor: None,
            text: None,
            art: None,
            has_reminders: false,
            described: String::new(),
            shown: String::new(),
            lint_levels: Vec::new(),
            site: Site::new(declaration.file, declaration.line.span),
            first_level: None,
        });
        self.name_levels(declaration, id);
        Some(id)
    }

    pub(super) fn cards(&mut self, cards: &[(Declaration<'_>, DesignId)]) {
        for batch in cards.chunks(BATCH) {
            if !limits::has_too_many_errors(self.diagnostics) {
                self.some_cards(batch);
            }
        }
    }

    fn some_cards(&mut self, cards: &[(Declaration<'_>, DesignId)]) {
        let abilities = self.resolve_each(cards, |resolver, card, &id| {
            let model = resolver.model;
            let scope = Scope::of_card(1 << model.card(id).kind);
            let lines = own_lines(card).filter(|line| is_ability(model, line));
            lines
                .flat_map(|line| resolver.ability(line, &scope))
                .collect()
        });
        for (&(declaration, id), abilities) in cards.iter().zip(abilities) {
            self.model.cards[id.index()].abilities = abilities;
            self.card(declaration, id);
        }
    }

    fn card(&mut self, declaration: Declaration<'_>, id: DesignId) {
        let mut is_whole = !declaration.line.damaged;
        for line in own_lines(declaration) {
            if is_ability(&self.model, line) {
                let site = Site::new(declaration.file, line.span);
                self.model.cards[id.index()].behaviour.push(site);
            } else {
                is_whole &= self.attribute_line(declaration, id, line).is_some();
            }
        }
        self.fill_levels(declaration, id);
        if is_whole && self.model.card(id).standing != Standing::Draft {
            self.require_attributes(id);
        }
        for level in self.model.levels(id).collect::<Vec<_>>() {
            self.add_defaults(level);
        }
    }

    /// Goes on after a word that it cannot read, so that one mistake does not hide the next.
    fn attribute_line(
        &mut self,
        declaration: Declaration<'_>,
        id: DesignId,
        line: &Line,
    ) -> Option<()> {
        let (fields, gaps) = self.read(declaration, &line.atoms, |parser| Some(fields(parser)))?;
        for (field, site) in fields {
            self.add_field(id, field, site);
        }
        for gap in &gaps {
            let first = line
                .atoms
                .partition_point(|atom| atom.span.end <= gap.range().start);
            self.read(declaration, &line.atoms[first..], field);
        }
        gaps.is_empty().then_some(())
    }

    fn add_field(&mut self, id: DesignId, field: Field, site: Site) {
        let card = &mut self.model.cards[id.index()];
        let (name, was_given) = match field {
            Field::Printed(attribute, value) => return self.print(id, attribute, value, site),
            Field::Formerly(name) => return card.former_names.push(Name::new(&name.text, site)),
            Field::Reminders => return card.has_reminders = true,
            Field::Standing(standing) => return card.standing = standing,
            Field::LintLevels(levels) => return card.lint_levels.extend(levels),
            Field::Flavor(flavor) => ("flavor", card.flavor.replace(flavor).is_some()),
            Field::Text(text) => ("text", card.text.replace(text).is_some()),
            Field::Art(path) => ("art", card.art.replace(path).is_some()),
            Field::Limit(limit) => {
                let limit = u32::try_from(limit).unwrap_or(u32::MAX);
                ("limit", card.limit.replace(limit).is_some())
            }
        };
        if was_given {
            self.report(given_twice(name, site));
        }
    }

    pub(super) fn print(&mut self, card: DesignId, id: AttributeId, value: i64, site: Site) {
        let attribute = &self.model.attributes[id.index()];
        let problem = misprint(&self.model, self.model.card(card), attribute, value, site);
        let card = &mut self.model.cards[card.index()];
        if attribute.is_keyword() {
            card.behaviour.push(site);
        }
        match card.printed.iter_mut().find(|(other, _)| *other == id) {
            Some((_, tags)) if matches!(attribute.ty, Ty::Tags(_)) => *tags |= value,
            Some(_) => self
                .diagnostics
                .push(given_twice(&attribute.name.text, site)),
            None => card.printed.push((id, value)),
        }
        self.diagnostics.extend(problem);
        self.model.attributes[id.index()].is_printed_below_zero |= value < 0;
    }

    fn require_attributes(&mut self, id: DesignId) {
        let (model, card) = (&self.model, self.model.card(id));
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
            self.diagnostics.push(
                Diagnostic::error(Code::MissingAttribute, card.name.site, message)
                    .about_attribute(name)
                    .label(format!("{kind} needs its {name}"))
                    .help(format!("Add {example}.")),
            );
        }
    }

    fn add_defaults(&mut self, id: DesignId) {
        let card = &mut self.model.cards[id.index()];
        for (id, attribute) in (0..).map(AttributeId).zip(&self.model.attributes) {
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
}

/// All but the table of its levels.
fn own_lines(card: Declaration<'_>) -> impl Iterator<Item = &Line> {
    (card.line.children().iter()).filter(|line| !is_table_row(line))
}

pub fn is_ability(model: &Model, line: &Line) -> bool {
    let first = line.first_word().unwrap_or_default();
    let mut aliases = model.aliases.iter();
    line.body.is_some()
        || matches!(first, "when" | "whenever" | "while" | "always" | "at")
        || aliases.any(|alias| alias.name.words[0] == first)
}

/// It goes by the words alone, because nothing is resolved before the cards are numbered.
fn printed_number(attribute: &Attribute, card: &Line) -> Option<i64> {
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
    longest.take(parser)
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
        if let (Ty::Tags(set) | Ty::Choice(set), Holder::Card) = (attribute.ty, attribute.holder) {
            longest.consider(parser, |parser| Some((id, member::read(parser, set)?)));
        }
    }
    longest.take(parser)
}
