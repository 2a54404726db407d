//! Reads the kinds of a card as people write them.

use evc_model::Model;
use evc_terms::inflection::inflects;
use evc_terms::names;

/// The indices of the declared kinds that the words name, by their names or titles, in the order of
/// the rules. "Victory – Treasure" and "treasure and victory" are the same two.
pub(crate) fn parts_called(words: &str, model: &Model) -> Option<Vec<usize>> {
    let words_of = |text: &str| {
        let key = names::key(text);
        let words = key.split(|letter: char| letter.is_whitespace() || "-,/+&·".contains(letter));
        Vec::from_iter(words.filter(|word| !word.is_empty()).map(str::to_owned))
    };
    let declared = || {
        model
            .kinds
            .iter()
            .enumerate()
            .filter(|(_, kind)| kind.parts.is_power_of_two())
    };
    let by_name = declared().map(|(index, kind)| (words_of(&kind.name.text), index));
    let by_title = declared().map(|(index, kind)| (words_of(&kind.title), index));
    let spellings = Vec::from_iter(by_name.chain(by_title).filter(|(own, _)| !own.is_empty()));

    let words = words_of(words);
    let (mut rest, mut parts) = (&words[..], Vec::new());
    while let [first, later @ ..] = rest {
        let begins = |(own, _): &&(Vec<String>, usize)| {
            own.len() <= rest.len() && own.iter().zip(rest).all(|(own, word)| inflects(own, word))
        };
        // Of equals it is the first, so a name comes before a title.
        match spellings
            .iter()
            .filter(begins)
            .rev()
            .max_by_key(|(own, _)| own.len())
        {
            Some((own, index)) => {
                parts.push(*index);
                rest = &rest[own.len()..];
            }
            None if first == "and" => rest = later,
            None => return None,
        }
    }
    parts.sort_unstable();
    parts.dedup();
    (!parts.is_empty()).then_some(parts)
}

/// As the game calls a card of these kinds.
pub(crate) fn name_called(words: &str, model: &Model) -> Option<String> {
    if let Some(exact) = model.kinds.iter().find(|kind| kind.name.text == words) {
        return Some(exact.name.text.clone());
    }
    let parts = parts_called(words, model)?.into_iter();
    Some(Vec::from_iter(parts.map(|part| model.kinds[part].name.text.as_str())).join(" "))
}

/// None for a combination that no card has yet.
pub(crate) fn index_called(words: &str, model: &Model) -> Option<usize> {
    let name = name_called(words, model)?;
    model.kinds.iter().position(|kind| kind.name.text == name)
}
