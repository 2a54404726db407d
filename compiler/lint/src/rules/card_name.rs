//! Finds the names of cards that are spelt or capitalised wrongly.

use evc_text::gist::Meaning;
use evc_text::prose::card_names::Mention;

use crate::{Finding, Subject};

pub const PAGE: &str = "
A card's name is spelt and capitalised as in its title.

Plurals and possessives are fine, and so are curly apostrophes. A name that is a letter or two off
is reported with the name that was probably meant. An everyday word that happens to be a name, as
in \"on death\", is left alone.

    wrong:  Create a stone golem.    Create a Stone Gollem.
    right:  Create a Stone Golem.

`--fix` mends capitals, spaces and marks. It mends other letters only if the card's behaviour names
that very card, or the name is its own.
";

pub fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let mentions = subject.text.mentions.iter();
    mentions.filter_map(|m| finding(subject, m)).collect()
}

fn finding(subject: &Subject<'_>, mention: &Mention) -> Option<Finding> {
    let (text, slip) = (subject.text, mention.slip.as_ref()?);
    let (written, right) = (text.quoted(mention.tokens.clone()), &slip.right);
    let range = text.range_of(mention.tokens.clone());
    if !slip.is_misspelt {
        let message = format!("{written} is not written as the card's title is");
        return Some(Finding::new(range, message).write(text, right));
    }
    let name = match mention.is_plural {
        true => &mention.other_number,
        false => right,
    };
    let is_named = |it: &Meaning| matches!(*it, Meaning::Card(id) if subject.model.card(id).name.text == *name);
    let is_certain = name == subject.name || subject.behaviour_has(is_named);
    let finding = Finding::new(range, format!("there is no card called {written}"))
        .write(text, right)
        .meant(right);
    Some(finding.sure_if(is_certain))
}
