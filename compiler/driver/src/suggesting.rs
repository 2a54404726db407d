//! Proposes the behaviour of cards, from their texts.

use evc_bytecode::DesignId;
use evc_host::threads;
use evc_model::{Code, Diagnostic, Fix, Site, TextEdit};
use evc_read::{LazyReader, Reader, Setting, draft, set};
use evc_terms::names;
use rustc_hash::FxHashMap;

use crate::Compilation;

/// What is proposed for one text.
#[derive(Clone, Debug)]
pub struct Suggestion {
    /// Each line with its body; or why there are none.
    pub lines: Result<Vec<String>, String>,
    /// The card does just that already.
    pub is_unchanged: bool,
    /// For a draft that does nothing yet: its place, and its source with the lines in it.
    pub filled: Option<(Site, String)>,
}

impl Compilation {
    /// The name and the text of each draft that has a text, and no behaviour yet.
    pub fn open_drafts(&self) -> Vec<(String, String)> {
        let is_own = |card: &&std::sync::Arc<evc_model::Card>| {
            self.sources.file(card.site).origin == evc_model::Origin::Own
        };
        let mut drafts = Vec::from_iter(
            self.model
                .cards
                .iter()
                .filter(is_own)
                .filter(|card| draft::is_open(card)),
        );
        drafts.sort_by_key(|card| self.sources.place(card.site));
        let with_text = drafts
            .into_iter()
            .filter_map(|card| Some((card.name.text.clone(), card.text.clone()?.text)));
        with_text.collect()
    }

    /// One for each name and text. They come from the text and the rules alone.
    pub fn suggest(&self, rows: &[(String, String)]) -> Vec<Suggestion> {
        let (model, reader) = (&*self.model, Reader::new(&self.model));
        let cards = || (0..).map(DesignId).zip(&model.cards);
        let former =
            cards().flat_map(|(id, card)| card.former_names.iter().map(move |name| (name, id)));
        let named = former.chain(cards().map(|(id, card)| (&card.name, id)));
        let designs = FxHashMap::from_iter(named.map(|(name, id)| (names::key(&name.text), id)));
        let read = threads::map(rows, |(name, text)| {
            let known = || model.cards.iter().map(|card| card.name.text.as_str());
            let &design = designs
                .get(&names::key(name))
                .ok_or_else(|| names::unknown("card", name, known()))?;
            let setting = Setting::new(model, &self.sources, design, model.card(design));
            let lines = reader
                .suggest(setting, text)
                .map_err(|unread| unread.message(text))?;
            Ok::<_, String>((setting, lines))
        });
        let proposed = Vec::from_iter(
            read.iter()
                .flatten()
                .map(|(setting, lines)| (*setting, &lines[..])),
        );
        let mut outcomes = set::try_out(model, &proposed).into_iter();
        let suggestion = |read: Result<(Setting<'_>, Vec<String>), String>| {
            let tried = read.and_then(|(setting, lines)| {
                let outcome = outcomes.next().expect("each proposal has an outcome");
                match outcome.error {
                    Some(error) => Err(format!("the text can be read, but {error}")),
                    None => Ok((setting, lines, outcome.is_unchanged)),
                }
            });
            Suggestion {
                is_unchanged: matches!(tried, Ok((.., true))),
                filled: (tried.as_ref().ok())
                    .and_then(|(setting, lines, _)| filled(*setting, lines)),
                lines: tried.map(|(_, lines, _)| lines),
            }
        };
        read.into_iter().map(suggestion).collect()
    }
}

fn filled(setting: Setting<'_>, lines: &[String]) -> Option<(Site, String)> {
    let is_open = draft::is_open(setting.card) && !lines.is_empty();
    let source = draft::filled(setting, lines)
        .filter(|it| is_open && it != setting.sources.text(setting.card.site))?;
    Some((setting.card.site, source))
}

/// For whoever is editing a draft whose text can be read.
pub(crate) fn offer(reader: &LazyReader, setting: Setting<'_>) -> Option<Diagnostic> {
    let text = setting
        .card
        .text
        .as_ref()
        .filter(|_| draft::is_open(setting.card))?;
    let lines = reader.of(setting.model).suggest(setting, &text.text).ok()?;
    let (site, replacement) = filled(setting, &lines)?;
    let offer = Diagnostic::warning(
        Code::DraftCanBeFilled,
        text.site,
        "this draft can get its behaviour from its text",
    );
    Some(Diagnostic {
        fix: Some(Fix {
            edits: vec![TextEdit { site, replacement }],
            is_safe: false,
            name: Some("Write the behaviour from the text"),
        }),
        ..offer.help(format!("It would be: `{}`", evc_read::on_one_line(&lines)))
    })
}
