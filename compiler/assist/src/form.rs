//! A card's attributes and texts as a form, read straight from its source.

use std::ops::Range;

use evc_bytecode::{AttributeId, Holder, Standing};
use evc_dsl::{Atom, AtomKind, Layout, Line, Span, quoted};
use evc_model::{Attribute, ItemId, Ty};
use evc_resolve::declare::{CardField, card_fields, is_ability, is_table_row};
use evc_resolve::{Resolver, Scope};
use evc_terms::names;

use super::{Vocabulary, kinds, outline};

/// The texts that any card may have: each one's word, and its title.
const TEXTS: [(&str, &str); 3] = [("text", "Text"), ("flavor", "Flavour"), ("art", "Art")];

/// The fields for the name on a card's face, and for its back.
pub(super) const PRINTED_AS: &str = "printed as";
pub(super) const TURNS_INTO: &str = "turns into";

/// The field for a card's copies in the pack, unless the game has an attribute called so.
pub(super) const COPIES: &str = "copies";

#[derive(Clone, Debug)]
pub struct Form {
    /// In the order in which the rules declare them, and then those that every game has.
    pub fields: Vec<Field>,
    pub(super) source: String,
    /// Where its closing brace is.
    pub(super) end: usize,
    /// The lines that have a body, each with all the room in which new words would join that body.
    pub(super) bodies: Vec<Range<usize>>,
    /// Each name that it has had, and the words that say so.
    pub(super) former_names: Vec<(String, Range<usize>)>,
    /// Each `draft` or `uncollectible` among its attributes.
    pub(super) standings: Vec<(Standing, Range<usize>)>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub title: String,
    pub value: FieldValue,
    /// What a choice or a set of tags has to offer.
    pub options: Vec<String>,
    pub is_required: bool,
    /// No two cards may have the same value.
    pub is_unique: bool,
    /// What a number is where the card does not say.
    pub default: i64,
    /// The words before and after its value.
    pub(super) wording: (String, String),
    /// Where the card gives it. Each tag is given on its own.
    pub(super) places: Vec<Range<usize>>,
    /// The word after its number has a singular.
    pub(super) is_counted: bool,
    /// Its words come before each tag, as in `protection from RED  protection from BLUE`.
    pub(super) is_repeated: bool,
    /// Its text is a card's name.
    is_name: bool,
}

/// None, false or no tag is a field that the card leaves out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldValue {
    Number(Option<i64>),
    Flag(bool),
    Choice(Option<String>),
    Tags(Vec<String>),
    Text(Option<String>),
    /// It has a row of values, one for each level.
    ByLevel,
}

impl Field {
    fn new(name: &str, title: &str, value: FieldValue) -> Self {
        Self {
            name: name.to_owned(),
            title: names::capitalised(title),
            value,
            options: Vec::new(),
            is_required: false,
            is_unique: false,
            default: 0,
            wording: (name.to_owned(), String::new()),
            places: Vec::new(),
            is_counted: false,
            is_repeated: false,
            is_name: false,
        }
    }

    fn of_name(name: &str, title: &str) -> Self {
        Self {
            is_name: true,
            ..Self::new(name, title, FieldValue::Text(None))
        }
    }

    /// Takes in one value as the resolver gives it.
    pub(super) fn add_printed(&mut self, value: i64) {
        match &mut self.value {
            FieldValue::Number(number) => *number = Some(value),
            FieldValue::Flag(flag) => *flag = value != 0,
            FieldValue::Choice(choice) => {
                let index = usize::try_from(value - 1).ok();
                *choice = index.and_then(|index| self.options.get(index)).cloned();
            }
            FieldValue::Tags(tags) => {
                let members = self.options.iter().enumerate();
                let given = members.filter(|(bit, _)| value >> bit & 1 != 0);
                tags.extend(given.map(|(_, tag)| tag.clone()));
            }
            FieldValue::Text(_) | FieldValue::ByLevel => {}
        }
    }
}

impl Vocabulary {
    /// Reads the source of one card. None if its syntax is broken or its kind unknown.
    pub fn form(&self, source: &str) -> Option<Form> {
        let parsed = evc_dsl::parse(source);
        let heading = outline(source)
            .into_iter()
            .next()
            .filter(|it| !it.is_family)?;
        let card = parsed.items.first().filter(|_| parsed.errors.is_empty())?;
        let kinds = kinds::parts_called(&heading.kind, &self.model)?;
        let mut form = Form {
            fields: self.empty_fields(&kinds),
            source: source.to_owned(),
            end: source[..card.span.end].strip_suffix('}')?.len(),
            bodies: (card.children().iter())
                .filter_map(|line| with_body(source, line))
                .collect(),
            former_names: Vec::new(),
            standings: Vec::new(),
        };
        for line in card.children() {
            if is_table_row(line) {
                form.add_table_row(line);
            } else if !is_ability(&self.model, line) {
                self.add_line(&mut form, line);
                form.add_names(line);
            }
        }
        Some(form)
    }

    /// The source of a card that has what its kind requires. `unique` gives a value that is free.
    pub fn new_card(&self, kind: &str, name: &str, unique: impl Fn(&str) -> i64) -> String {
        let fields = self.empty_fields(&kinds::parts_called(kind, &self.model).unwrap_or_default());
        let words = fields
            .iter()
            .filter(|field| field.is_required)
            .map(|field| {
                let first_option = field.options.first().cloned();
                field.spelling(&match field.value {
                    FieldValue::Number(_) if field.is_unique => {
                        FieldValue::Number(Some(unique(&field.name)))
                    }
                    FieldValue::Number(_) => FieldValue::Number(Some(field.default)),
                    FieldValue::Choice(_) => FieldValue::Choice(first_option),
                    FieldValue::Tags(_) => FieldValue::Tags(Vec::from_iter(first_option)),
                    _ => FieldValue::Flag(true),
                })
            });
        let line = words.flatten().collect::<Vec<_>>().join("  ");
        match line.is_empty() {
            true => format!("{kind} {} {{\n}}", quoted(name)),
            false => format!("{kind} {} {{\n  {line}\n}}", quoted(name)),
        }
    }

    fn empty_fields(&self, kinds: &[usize]) -> Vec<Field> {
        let attributes = self.model.attribute_ids();
        let printed = attributes
            .filter(|(_, attribute)| kinds.iter().any(|&kind| attribute.is_printed_on(kind)));
        let mut fields: Vec<Field> = printed.filter_map(|(id, _)| self.empty_field(id)).collect();
        fields.push(Field {
            wording: ("limit".into(), "per deck".into()),
            default: 1,
            ..Field::new("limit", "Limit per deck", FieldValue::Number(None))
        });
        if !self
            .model
            .attributes
            .iter()
            .any(|it| it.holder == Holder::Card && it.name.text == COPIES)
        {
            let of_kind = kinds.iter().find_map(|&kind| self.model.kinds[kind].copies);
            fields.push(Field {
                wording: (String::new(), COPIES.into()),
                default: of_kind.unwrap_or(1).into(),
                is_counted: true,
                ..Field::new(COPIES, "Copies", FieldValue::Number(None))
            });
        }
        fields.extend(TEXTS.map(|(word, title)| Field::new(word, title, FieldValue::Text(None))));
        fields.extend([PRINTED_AS, TURNS_INTO].map(|words| Field::of_name(words, words)));
        fields
    }

    fn empty_field(&self, id: AttributeId) -> Option<Field> {
        let attribute = self.model.attribute(id);
        let (value, set) = match attribute.ty {
            Ty::Number => (FieldValue::Number(None), None),
            Ty::Flag => (FieldValue::Flag(false), None),
            Ty::Choice(set) => (FieldValue::Choice(None), Some(set)),
            Ty::Tags(set) => (FieldValue::Tags(Vec::new()), Some(set)),
            Ty::Design => return Some(Field::of_name(&attribute.name.text, &attribute.title)),
            _ => return None,
        };
        let mut field = Field::new(&attribute.name.text, &attribute.title, value);
        (field.is_required, field.is_unique) = (attribute.is_required, attribute.is_unique);
        let (low, high) = attribute.printed_range;
        let usual = i64::from(attribute.is_required).max(low).min(high);
        field.default = attribute.start.first().copied().unwrap_or(usual);
        if let Some((before, after)) = &attribute.written {
            field.wording = (before.words.join(" "), after.words.join(" "));
        }
        if let Some(set) = set {
            let members = self.model.name_sets[set].members.iter();
            field.options = members.map(|member| member.text.clone()).collect();
            // A bare member belongs to the first attribute of its set.
            let mut earlier = self.model.attributes[..id.index()].iter();
            let takes_them = |other: &Attribute| {
                (other.ty, other.holder) == (attribute.ty, Holder::Card) && !other.has_parameter()
            };
            field.is_repeated = attribute.has_parameter();
            if takes_them(attribute) && !earlier.any(takes_them) {
                field.wording = Default::default();
            }
        }
        Some(field)
    }

    fn add_line(&self, form: &mut Form, line: &Line) {
        let mut resolver = Resolver {
            model: &self.model,
            item: ItemId::default(),
            diagnostics: &mut Vec::new(),
        };
        let read = resolver.read(&line.atoms, &Scope::pure(), |p| Some(card_fields(p).0));
        for (given, site) in read.into_iter().flatten() {
            let place = site.range();
            match given {
                CardField::Printed(id, _) if self.model.attribute(id).ty == Ty::Design => {}
                CardField::Printed(id, value) => {
                    let name = &self.model.attribute(id).name.text;
                    form.fill(name, place, |field| field.add_printed(value));
                }
                CardField::Limit(limit) => {
                    form.fill("limit", place, |field| field.add_printed(limit));
                }
                CardField::Copies(copies) => {
                    form.fill(COPIES, place, |field| field.add_printed(copies.into()));
                }
                CardField::Text(written) => form.fill_text("text", place, written.text),
                CardField::Flavor(written) => form.fill_text("flavor", place, written.text),
                CardField::Art(written) => form.fill_text("art", place, written.text),
                CardField::Formerly(written) => form.former_names.push((written.text, place)),
                CardField::Standing(standing) => form.standings.push((standing, place)),
                _ => {}
            }
        }
    }
}

/// A body after a colon takes the rest of its row.
fn with_body(source: &str, line: &Line) -> Option<Range<usize>> {
    let Range { start, mut end } = line.span.range();
    if line.body.as_ref()?.layout == Layout::Colon {
        end = source[end..].find('\n').map_or(source.len(), |at| end + at);
    }
    Some(start..end)
}

impl Form {
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    pub(super) fn has_standing(&self, wanted: Standing) -> bool {
        self.standings
            .iter()
            .any(|(standing, _)| *standing == wanted)
    }

    fn fill(&mut self, name: &str, place: Range<usize>, change: impl FnOnce(&mut Field)) {
        if let Some(field) = self.fields.iter_mut().find(|field| field.name == name) {
            field.places.push(place);
            change(field);
        }
    }

    fn fill_text(&mut self, name: &str, place: Range<usize>, text: String) {
        self.fill(name, place, |field| {
            field.value = FieldValue::Text(Some(text))
        });
    }

    /// They go by their words alone, since a name that is half typed is no card's.
    fn add_names(&mut self, line: &Line) {
        for field in self.fields.iter_mut().filter(|field| field.is_name) {
            let words = Vec::from_iter(field.name.split(' '));
            for run in line.atoms.windows(words.len() + 1) {
                let is_word = |(atom, word): (&Atom, &&str)| matches!(&atom.kind, AtomKind::Word(it) if it == word);
                let last = &run[words.len()];
                if let AtomKind::Text(name) = &last.kind
                    && run.iter().zip(&words).all(is_word)
                {
                    field.value = FieldValue::Text(Some(name.to_string()));
                    field.places.push(run[0].span.to(last.span).range());
                }
            }
        }
    }

    /// Both the attribute of the row and the one that counts the levels belong to the table.
    fn add_table_row(&mut self, row: &Line) {
        let words = row.atoms.iter().filter_map(|atom| match &atom.kind {
            AtomKind::Word(word) => Some(word.as_str()),
            _ => None,
        });
        let heading = words.collect::<Vec<_>>().join(" ");
        for field in &mut self.fields {
            if heading.split(" by ").any(|name| name == field.name) {
                field.value = FieldValue::ByLevel;
            }
            if heading.split(" by ").next() == Some(&field.name) {
                let values = row.children().iter().map(|line| line.span);
                field.places = Vec::from_iter(values.reduce(Span::to).map(Span::range));
            }
        }
    }
}
