//! One card of a family: where its line is, and how it reads when it is written by itself.

use std::ops::Range;

use evc_dsl::{AtomKind, Layout, Line, quoted};
use evc_model::Card;
use evc_resolve::declare::{filled, member_line};
use evc_terms::names;

use super::{FieldValue, Form, Splice, Vocabulary};

impl Vocabulary {
    fn member(&self, name: &str) -> Option<&Card> {
        let card = self.model.card(*self.model.card_names.get(name)?);
        (!card.family_path.is_empty()).then_some(card)
    }

    /// Whether a family makes the card of this name, and no `override` replaces it.
    pub fn is_member(&self, name: &str) -> bool {
        self.member(name).is_some()
    }

    /// None if the family's source is broken, or no longer makes the card there.
    fn line_of(&self, family: &str, card: &Card) -> Option<Line> {
        let parsed = evc_dsl::parse(family);
        let whole = parsed.items.first().filter(|_| parsed.errors.is_empty())?;
        let line = member_line(whole, &card.family_path)?;
        let AtomKind::Text(template) = &line.atoms.last()?.kind else {
            return None;
        };
        let name = names::tidy(&filled(&self.model, template, &card.from_family));
        (name == card.name.text).then(|| line.clone())
    }

    /// Where a card's line is in the source of its family, and the form of all the cards that this
    /// line makes. It lacks the values that they differ in.
    pub fn shared_form(&self, family: &str, name: &str) -> Option<(Range<usize>, Form)> {
        let card = self.member(name)?;
        let line = self.line_of(family, card)?;
        let mut form = self.form(&with_braces(family, &line))?;
        let is_given = |name: &str| {
            (card.from_family.iter()).any(|&(id, _)| self.model.attribute(id).name.text == name)
        };
        (form.fields)
            .retain(|field| matches!(field.value, FieldValue::Tags(_)) || !is_given(&field.name));
        Some((line.span.range(), form))
    }

    /// The source of a card of this family as a card by itself, with all that the family gives it.
    pub fn written_out(&self, family: &str, name: &str) -> Option<String> {
        let card = self.member(name)?;
        let line = self.line_of(family, card)?;
        let quoted_name = line.atoms.last()?.span.range();
        let start = line.span.start;
        let named = Splice::new(
            quoted_name.start - start..quoted_name.end - start,
            quoted(name),
        );
        let source = Splice::apply_all(&with_braces(family, &line), vec![named]);

        let row = &family[family[..start].rfind('\n').map_or(0, |at| at + 1)..];
        let indentation = &row[..row.len() - row.trim_start().len()];
        let mut source = source.replace(&format!("\n{indentation}"), "\n");
        for &(id, value) in &card.from_family {
            let form = self.form(&source)?;
            let mut field = form.field(&self.model.attribute(id).name.text)?.clone();
            field.add_printed(value);
            source = form.with(&field.name, &field.value);
        }
        for name in ["flavor", "art"] {
            let form = self.form(&source)?;
            if let FieldValue::Text(Some(template)) = &form.field(name)?.value {
                let text = filled(&self.model, template, &card.from_family);
                source = form.with(name, &FieldValue::Text(Some(text)));
            }
        }
        Some(source)
    }
}

/// The source of a card's line, in the one layout that a form can change.
fn with_braces(source: &str, line: &Line) -> String {
    let heading = &source[line.heading_span().range()];
    match (
        line.body.as_ref().map(|body| body.layout),
        line.children().first(),
    ) {
        (Some(Layout::OneRow | Layout::Rows), _) => source[line.span.range()].to_owned(),
        (_, Some(first)) => format!(
            "{heading} {{ {} }}",
            &source[first.span.start..line.span.end]
        ),
        (_, None) => format!("{heading} {{}}"),
    }
}
