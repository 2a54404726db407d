//! Brings a translator's file up to date with the game. Nothing that a person wrote is lost.

use std::collections::{HashMap, HashSet};

use crate::language::Language;
use crate::messages::{Message, Messages};
use crate::po::{Entry, Original, PoFile};

const CONTENT_TYPE: &str = "Content-Type: text/plain; charset=UTF-8";

/// What the game no longer has comes last, as obsolete entries, and comes back with its card.
pub fn update(old: &PoFile, messages: &Messages<'_>, language: &Language) -> PoFile {
    let found = entries_for(old, messages);
    let mut entries = Vec::new();
    for (message, index) in messages.all.iter().zip(&found) {
        let mut entry = updated(index.map(|index| &old.entries[index]), message);
        let file = (message.card).and_then(|id| messages.rules.card_with(id).file());
        entry.references = Vec::from_iter(file.map(str::to_owned));
        entries.push(entry);
    }
    let taken: HashSet<usize> = found.into_iter().flatten().collect();
    for (index, entry) in old.entries.iter().enumerate() {
        if !taken.contains(&index) && (entry.is_translated() || !entry.comments.is_empty()) {
            entries.push(Entry {
                notes: Vec::new(),
                references: Vec::new(),
                is_obsolete: true,
                ..entry.clone()
            });
        }
    }
    let header = (old.header.clone()).unwrap_or_else(|| new_header(messages, language));
    PoFile {
        header: Some(in_utf8(header)),
        entries,
    }
}

/// For each message, the index of the entry that was made for it, under its name or a former one.
pub(crate) fn entries_for(file: &PoFile, messages: &Messages<'_>) -> Vec<Option<usize>> {
    let mut by_context: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, Entry { original, .. }) in file.entries.iter().enumerate() {
        if let (Some(context), None) = (&original.context, &original.plural) {
            by_context.entry(context).or_default().push(index);
        }
    }
    let own = Vec::from_iter(
        messages
            .all
            .iter()
            .map(|it| by_context.remove(&*it.context)),
    );
    let best = |(message, own): (&Message<'_>, Option<Vec<usize>>)| {
        let former = (message.former_contexts.iter()).filter_map(|it| by_context.remove(&**it));
        own.into_iter()
            .chain(former)
            .flatten()
            .min_by_key(|&index| {
                let entry = &file.entries[index];
                (
                    !entry.is_translated(),
                    entry.english() != message.english,
                    entry.is_obsolete,
                )
            })
    };
    messages.all.iter().zip(own).map(best).collect()
}

fn updated(old: Option<&Entry>, message: &Message<'_>) -> Entry {
    let mut entry = old.cloned().unwrap_or_default();
    entry.translations.resize(1, String::new());
    if entry.is_translated() && !message.is_told_by(entry.english(), entry.translation()) {
        entry.mark_fuzzy();
    }
    if !entry.is_fuzzy() {
        entry.previous = Original::default();
    }
    Entry {
        notes: message.notes.clone(),
        original: Original {
            context: Some(message.context.clone()),
            id: Some(message.english.clone()),
            plural: None,
        },
        is_obsolete: false,
        ..entry
    }
}

/// It has no date, so the same game gives the same file.
fn new_header(messages: &Messages<'_>, language: &Language) -> Entry {
    let title = messages.rules.title().replace(['\n', '\r'], " ");
    let fields = [
        &format!("Project-Id-Version: {title}"),
        "PO-Revision-Date: ",
        "Last-Translator: ",
        "Language-Team: ",
        &format!("Language: {}", language.gettext_code()),
        "MIME-Version: 1.0",
        CONTENT_TYPE,
        "Content-Transfer-Encoding: 8bit",
    ];
    Entry {
        comments: vec![
            format!(
                "{title} in `{}`. `evc translate` keeps this file up to date.",
                language.code
            ),
            String::new(),
            "A slot such as {draw} is a number of the card, and follows it when it changes.".into(),
            "{draw|…|…} is the form of a word that goes with that number, and # in a form is"
                .into(),
            format!("the number. {}", language.forms_in_words()),
            "Leave the names of slots and of [icon]…[/icon] in English.".into(),
        ],
        original: Original {
            id: Some(String::new()),
            ..Original::default()
        },
        translations: vec![fields.join("\n") + "\n"],
        ..Entry::default()
    }
}

fn in_utf8(mut header: Entry) -> Entry {
    let is_type = |field: &str| field.starts_with("Content-Type:");
    let mut fields = Vec::from_iter(header.translation().lines());
    match fields.iter_mut().find(|field| is_type(field)) {
        Some(field) => *field = CONTENT_TYPE,
        None => fields.push(CONTENT_TYPE),
    }
    header.translations = vec![fields.join("\n") + "\n"];
    header
}
