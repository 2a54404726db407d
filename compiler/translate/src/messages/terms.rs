//! The game's own words, as far as a player sees them.

use evc_bytecode::{Attribute, AttributeId, Exposure, Holder, Sort, Standing, Term};
use evc_vm::Rules;

use super::{Form, Message};

pub(super) fn messages(rules: &Rules) -> Vec<Message<'_>> {
    let layout = rules.layout();
    let mut messages = vec![Message::new(Term::Title, rules.title(), "The game's title")];
    let footer = |words: &String| Message::new(Term::Footer, words, "The small print on each card");
    messages.extend(layout.footer.as_ref().map(footer));
    for (index, (name, title)) in rules.kinds().iter().zip(&layout.kind_titles).enumerate() {
        if !layout.kind_parts.contains_key(&index) {
            let english = rules.written(name).unwrap_or(title);
            messages.push(Message::new(Term::Kind(name), english, "A kind of card"));
        }
    }
    for (id, attribute) in (0..).map(AttributeId).zip(rules.attributes()) {
        if is_seen(rules, id, attribute) {
            messages.extend(of_attribute(rules, id, attribute));
        }
    }
    for (name, look) in (layout.looks.iter()).filter(|(name, _)| !rules.kinds().contains(name)) {
        let written = |words: &String| Message::new(Term::Value(name), words, "Written on a card");
        messages.extend(look.label.as_ref().map(written));
    }
    for zone in rules.zones().iter().filter(|zone| !zone.internal) {
        let note = "A place where cards lie";
        messages.push(Message::new(Term::Zone(&zone.name), &zone.title, note));
    }
    messages.extend(labels(rules));
    messages
}

fn is_seen(rules: &Rules, id: AttributeId, attribute: &Attribute) -> bool {
    let layout = rules.layout();
    let lists = [&layout.icon_row, &layout.type_line].into_iter().flatten();
    let badges = layout.badges.iter().flatten().map(|badge| &badge.attribute);
    let counters = layout.table.counters.iter().map(|it| &it.attribute);
    let mut placed = (lists.flatten().chain(&layout.index)).chain(badges.chain(counters));
    match (attribute.exposure, attribute.sort) {
        (Exposure::Internal, _) => false,
        (Exposure::Ordinary, Sort::Tags(_) | Sort::Choice(_)) => attribute.holder == Holder::Card,
        (Exposure::Ordinary, _) => placed.any(|&other| other == id),
        _ => true,
    }
}

fn of_attribute<'a>(rules: &'a Rules, id: AttributeId, it: &'a Attribute) -> Vec<Message<'a>> {
    let (name, title) = (it.name.as_str(), &it.title);
    let note = match (it.exposure, it.holder) {
        (Exposure::Keyword, _) => "A keyword, as a heading",
        (_, Holder::Card) => "Something that a card has",
        (_, Holder::Player) => "Something that a player has",
        (_, Holder::Game) => "Something that the game has",
    };
    let mut messages = vec![Message::new(Term::Attribute(name), title, note)];
    let badges = rules.layout().badges.iter().flatten();
    let counters = rules.playmat().counters.iter();
    let labels = (badges.map(|badge| (badge.attribute, &badge.label)))
        .chain(counters.map(|counter| (counter.attribute, &counter.label)));
    for label in labels.filter_map(|(other, label)| label.as_ref().filter(|_| other == id)) {
        let note = format!("The label of {title}; keep it short");
        messages.push(Message::new(Term::Badge(name), label, note));
    }
    if it.exposure == Exposure::Keyword {
        let slot = match it.sort {
            Sort::Number => "number",
            _ => "value",
        };
        let note = "The keyword as a card's text begins with it";
        let english = Rules::keyword_template(it);
        messages.push(template(Term::Keyword(name), &english, slot, note));
        let note = format!("What the keyword {title} does");
        let reminder = |english: &String| template(Term::Reminder(name), english, slot, &note);
        messages.extend(it.reminder.as_ref().map(reminder));
    }
    if let Sort::Tags(set) | Sort::Choice(set) = it.sort {
        messages.extend(rules.name_sets()[set].iter().map(|value| {
            let english = rules.written(value).unwrap_or(value);
            Message::new(Term::Value(value), english, format!("A value of {title}"))
        }));
    }
    messages
}

/// The few words of our own that a face may show in play.
fn labels(rules: &Rules) -> Vec<Message<'_>> {
    let mut messages = Vec::new();
    let can_be_lost = |it: &Attribute| {
        (it.holder, it.sort) == (Holder::Card, Sort::Flag)
            && matches!(it.exposure, Exposure::Shown | Exposure::Keyword)
            && it.storage != evc_bytecode::Storage::Printed
    };
    if rules.attributes().iter().any(can_be_lost) {
        let note = "On a card in play that has lost a keyword";
        messages.push(template(Term::Lost, Term::LOST, "keyword", note));
    }
    if (rules.designs().iter()).any(|design| design.standing == Standing::Ability) {
        let (english, note) = (Term::WAITING_ABILITY, "An ability that waits for its turn");
        messages.push(template(Term::WaitingAbility, english, "card", note));
    }
    messages
}

fn template<'a>(term: Term<'a>, stored: &str, slot: &'static str, note: &str) -> Message<'a> {
    let named = format!("{{{slot}}}");
    let english = stored.replace("{0}", &named).replace("{}", &named);
    let stored = stored.to_owned();
    Message {
        form: Form::Template { slot, stored },
        ..Message::new(term, &english, note)
    }
}
