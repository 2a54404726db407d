//! Finds the card or the option that a person has typed.

use evc_terms::names;
use evc_vm::Rules;

use super::face::card_details;
use super::style::printable;

/// The details of the card with this name or these first letters, or else why there are none.
pub(crate) fn explain_card(rules: &Rules, wanted: &str, width: usize) -> String {
    let begins = |name: &str| names::key(name).starts_with(wanted);
    let by_start = || {
        (rules.cards())
            .find(|card| begins(card.name()) || card.translated_printed_name().is_some_and(begins))
    };
    match rules.card(wanted).or_else(|error| by_start().ok_or(error)) {
        Ok(card) => card_details(rules, card, width),
        Err(problem) => printable(&problem),
    }
}

/// By its number, or by words that only options of one label begin with or hold.
pub(crate) fn find_label<'l>(
    typed: &str,
    labels: impl Iterator<Item = &'l str>,
) -> Result<usize, String> {
    let labels: Vec<String> = labels.map(names::key).collect();
    if let Ok(number) = typed.parse::<usize>() {
        return (number.checked_sub(1).filter(|&index| index < labels.len())).ok_or_else(|| {
            match labels.len() {
                1 => "The only option is 1.".to_owned(),
                count => format!("The options go from 1 to {count}."),
            }
        });
    }
    let fitting = |fits: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..labels.len())
            .filter(|&index| fits(&labels[index]))
            .collect()
    };
    let tries = [
        fitting(&|label| label == typed),
        fitting(&|label| label.starts_with(typed)),
        fitting(&|label| label.contains(typed)),
    ];
    match tries.iter().find(|found| !found.is_empty()) {
        Some(found) if found.iter().all(|&index| labels[index] == labels[found[0]]) => Ok(found[0]),
        Some(_) => Err("That could be several options. Type its number.".into()),
        None => Err("That is no option. Type a number, or `help`.".into()),
    }
}
