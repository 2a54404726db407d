//! The rules that need a renderer: whether words fit their face, and all of it can be drawn.

use evc_host::threads;
use evc_looks::{Fit, Purpose};
use evc_model::{Card, Code, Diagnostic, Model, Origin, Sources, Written};
use evc_terms::names;
use evc_vm::{Proofreader, Rules};

use super::registry::{Reach, Rule};
use super::{Finding, Subject};

const OVERFLOW: &str = "text-overflow";
const OVERFLOW_PAGE: &str = "
A card's text and name fit its face at the smallest legible size.

Text shrinks to make room, down to the size that the game's `face` block allows: 6 points, unless
it says otherwise. What still does not fit cannot be printed, and the face gets a red label. A row
of a table that names no card is measured on the roomiest face.

Shorten the text, or make room for it:

    face { art takes 35 percent }
";

const MISSING_GLYPH: &str = "missing-glyph";
const MISSING_GLYPH_PAGE: &str = "
Each character on a card is in one of the game's fonts.

The built-in fonts cover Latin, Greek and Cyrillic, and arrows, stars and suits. Any other
character is printed as a box. Put a font that has it in the game's folder, and name it:

    face { extra font \"fonts/japanese.otf\" }
";

/// A game that has the cards to be measured, and the renderer that will draw them.
pub struct Proof {
    pub(super) rules: Rules,
    pub(super) reader: Box<dyn Proofreader>,
}

/// Without a proof they have their pages, and find nothing.
pub(super) fn rules(proof: Option<&Proof>) -> [Rule<'_>; 2] {
    let rule = |code: &str, page, check: fn(&Proof, &Subject<'_>) -> Option<Finding>| {
        Rule::new(code, page, move |subject| {
            Vec::from_iter(proof.and_then(|proof| check(proof, subject)))
        })
        .reach(Reach::AllText)
    };
    [
        rule(OVERFLOW, OVERFLOW_PAGE, Proof::overflow),
        rule(MISSING_GLYPH, MISSING_GLYPH_PAGE, Proof::missing_glyph),
    ]
}

impl Proof {
    fn fit(&self, card: Option<&Card>, text: &str) -> Fit {
        let drawn = card.and_then(|card| self.rules.find_card(&card.name.text));
        self.reader.fit(drawn, text)
    }

    /// A part that is too long by itself is named before the whole is.
    fn overflow(&self, subject: &Subject<'_>) -> Option<Finding> {
        let written = subject.text.written;
        let fit = self.fit(subject.card, written);
        (fit.lines_over > 0).then(|| {
            let lines = names::counted(fit.lines_over, "line");
            let message = format!("the text is {lines} too long for its card");
            Finding::new(0..written.len(), message)
                .label(format!("it does not fit even at {} points", fit.points))
                .help("Shorten it, or give the text more room in the `face` block.")
        })
    }

    fn missing_glyph(&self, subject: &Subject<'_>) -> Option<Finding> {
        let written = subject.text.written;
        if written
            .bytes()
            .all(|byte| byte == b' ' || byte.is_ascii_graphic())
        {
            return None;
        }
        let fit = self.fit(None, written);
        let (at, first) =
            (written.char_indices()).find(|(_, letter)| fit.missing.contains(letter))?;
        Some(no_font_has(&fit, at..at + first.len_utf8()))
    }

    /// Checks the art, the icons and the fonts of a whole game.
    pub fn check_files(&self, model: &Model, sources: &Sources) -> Vec<Diagnostic> {
        let mut diagnostics = self.unknown_icons(&model.face.icon_names);
        let files = model.face.files.iter().enumerate();
        diagnostics
            .extend(files.filter_map(|(id, (path, purpose))| self.damage(id, path, *purpose)));
        let is_own = |card: &Card| sources.file(card.site).origin == Origin::Own;
        let of_cards = threads::map(&model.cards, |card| {
            let path = card.art.as_ref().filter(|_| is_own(card))?;
            let id = *self.rules.layout().art.get(&card.name.text)?;
            let card = Some(card.name.text.clone());
            Some(Diagnostic {
                card,
                ..self.damage(id, path, Purpose::Picture)?
            })
        });
        diagnostics.extend(of_cards.into_iter().flatten());
        diagnostics
    }

    pub(super) fn check_name(&self, card: &Card) -> Vec<Diagnostic> {
        let (fit, site) = (self.fit(Some(card), ""), card.name.site);
        let mut found = Vec::new();
        if fit.name_overflows {
            let overflow = Diagnostic::warning(
                Code::named(OVERFLOW),
                site,
                "the name is too long for its card",
            );
            found.push(overflow.label("it does not fit even on two lines"));
        }
        if !fit.missing.is_empty() {
            found.push(no_font_has(&fit, 0..0).at(MISSING_GLYPH, site));
        }
        found
    }

    /// A file that could not be read has been reported, and its asset is empty.
    fn damage(&self, id: usize, path: &Written, purpose: Purpose) -> Option<Diagnostic> {
        let asset = &self.rules.layout().assets[id];
        let cause = (!asset.bytes().is_empty()).then(|| self.reader.damage(asset, purpose))??;
        let message = format!("`{}` cannot be drawn: {cause}", path.text);
        Some(Diagnostic::error(Code::BadAsset, path.site, message))
    }

    fn unknown_icons(&self, used: &[Written]) -> Vec<Diagnostic> {
        let known = self.reader.icon_names();
        let is_unknown = |name: &&Written| known.binary_search(&name.text.as_str()).is_err();
        let unknown = used.iter().filter(is_unknown);
        unknown.map(|name| unknown_icon(name, &known)).collect()
    }
}

fn no_font_has(fit: &Fit, range: std::ops::Range<usize>) -> Finding {
    Finding::new(range, format!("no font has {}", fit.missing_in_words()))
        .label("this is printed as a box")
        .help("Add a font that has it: `face { extra font \"fonts/name.ttf\" }`.")
}

fn unknown_icon(name: &Written, known: &[&str]) -> Diagnostic {
    const MOST_LISTED: usize = 12;
    let wanted = names::key(&name.text).replace([' ', '_'], "-");
    let meant = names::closest(&wanted, known.iter().copied());
    let shares_word = |icon: &&&str| {
        icon.split('-')
            .any(|word| wanted.split('-').any(|own| own == word))
    };
    let related = known.iter().filter(shares_word).take(MOST_LISTED);
    let related: Vec<String> = related.map(|icon| format!("`{icon}`")).collect();
    let help = match related.is_empty() {
        true => "`evc icons` lists the icons. An icon may also be a picture file.".to_owned(),
        false => format!(
            "There are {}; `evc icons` lists all.",
            names::listed(&related, "and")
        ),
    };
    let message = format!("there is no icon called `{}`", name.text);
    Diagnostic::error(Code::UnknownIcon, name.site, message)
        .suggest(meant.map(|meant| format!("\"{meant}\"")))
        .help(help)
}
