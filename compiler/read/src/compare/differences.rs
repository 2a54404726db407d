//! The places at which two behaviours part.

use evc_model::behaviour::{Behaviour, Sort};
use evc_model::{AbilityKind, with_room};

use crate::Reading;

#[derive(Clone, Copy)]
pub struct Difference {
    /// No honest text could have it.
    pub is_sure: bool,
    pub is_of_order: bool,
    /// Only one of them has a target, which mostly shows again where that is used.
    is_an_echo: bool,
}

const SURE: Difference = Difference {
    is_sure: true,
    is_of_order: false,
    is_an_echo: false,
};
const DOUBTFUL: Difference = Difference {
    is_sure: false,
    is_of_order: false,
    is_an_echo: false,
};

impl Difference {
    fn and(self, other: Self) -> Self {
        Self {
            is_sure: self.is_sure && other.is_sure,
            ..SURE
        }
    }
}

struct Comparison {
    /// Some of the text was passed over, and may tell what the rest leaves out.
    is_partial: bool,
    /// The card reacts to something that befalls it, and may be gone by then.
    may_be_gone: bool,
}

pub fn between(said: &Behaviour, done: &Behaviour, reading: &Reading) -> Vec<Difference> {
    let befalls = |ability: &evc_model::Ability| matches!(&ability.kind, AbilityKind::Trigger(it) if it.alias.is_none() && it.pattern.about().is_some());
    let comparison = Comparison {
        is_partial: reading.passes_over_words(),
        may_be_gone: reading.card.abilities.iter().any(befalls),
    };
    let mut found = comparison.of(said, done);
    if found.iter().any(|it| !it.is_an_echo) {
        found.retain(|it| !it.is_an_echo);
    }
    found
}

impl Comparison {
    fn of(&self, said: &Behaviour, done: &Behaviour) -> Vec<Difference> {
        if said == done {
            return Vec::new();
        }
        with_room(|| match (said.sort, done.sort) {
            // A card need not say that it is only played where it could do something.
            (Sort::Playable, Sort::Playable) if said.parts[0].parts.is_empty() => Vec::new(),
            (Sort::Set, Sort::Set) => self.of_sets(&said.parts, &done.parts),

            (Sort::Steps, Sort::Steps)
                if said.word == "targets" && said.parts.len() != done.parts.len() =>
            {
                vec![Difference {
                    is_an_echo: true,
                    ..DOUBTFUL
                }]
            }
            (Sort::Steps, Sort::Steps) => self.of_steps(&said.parts, &done.parts),
            _ if said.word != done.word && without_factor(said) == without_factor(done) => {
                vec![SURE]
            }
            (Sort::Cards, Sort::Cards) if describes_a_named_card(said, done) => vec![DOUBTFUL],
            // The filters may leave no other kind anyway.
            (Sort::Kinds, Sort::Kinds) if done.word.is_empty() => vec![DOUBTFUL],
            (Sort::Pick, Sort::Pick) if said.word != done.word => vec![of_picks(said, done)],
            (one, other) if one == other && said.parts.len() == done.parts.len() => {
                let own = (said.word != done.word).then(|| of_words(said, done));
                let parts = said
                    .parts
                    .iter()
                    .zip(&done.parts)
                    .flat_map(|(one, other)| self.of(one, other));
                let all = own.into_iter().chain(parts);
                match one {
                    // One wrong noun phrase or amount is one mistake, in however many words.
                    Sort::Cards | Sort::Edit => Vec::from_iter(all.reduce(Difference::and)),
                    _ => all.collect(),
                }
            }
            // "a unit" may be one that is aimed at.
            (Sort::Cards, Sort::Reference)
                if said.parts[3].word == "chosen" && done.word.starts_with("target") =>
            {
                vec![DOUBTFUL]
            }
            (Sort::Reference, Sort::Cards)
                if done.parts[3].word == "chosen" && said.word.starts_with("target") =>
            {
                vec![DOUBTFUL]
            }
            // "this card" for "your units", "a unit" for "your hero"
            (Sort::Cards, _) | (_, Sort::Cards) if is_plain(said) && is_plain(done) => vec![SURE],
            _ => vec![DOUBTFUL],
        })
    }

    fn of_sets(&self, said: &[Behaviour], done: &[Behaviour]) -> Vec<Difference> {
        let mut left = Vec::from_iter(done.iter().filter(|it| !said.contains(it)));
        let mut found = Vec::new();
        for own in said.iter().filter(|it| !done.contains(it)) {
            let alike = left
                .iter()
                .enumerate()
                .filter(|(_, other)| other.sort == own.sort);
            let nearest = alike
                .map(|(at, other)| (at, self.of(own, other)))
                .min_by_key(|(_, all)| all.len());
            match nearest {
                Some((at, differences)) => {
                    left.remove(at);
                    found.extend(differences);
                }
                None => found.push(added(own)),
            }
        }
        found.extend(left.into_iter().map(|part| self.omitted(part)));
        found
    }

    fn of_steps(&self, said: &[Behaviour], done: &[Behaviour]) -> Vec<Difference> {
        if said.len() == done.len() {
            if said.iter().all(|step| done.contains(step))
                && done.iter().all(|step| said.contains(step))
            {
                return vec![Difference {
                    is_of_order: true,
                    ..SURE
                }];
            }
            return said
                .iter()
                .zip(done)
                .flat_map(|(one, other)| self.of(one, other))
                .collect();
        }
        let (fewer, more) = if said.len() < done.len() {
            (said, done)
        } else {
            (done, said)
        };
        let further = Vec::from_iter(more.iter().filter(|step| !fewer.contains(step)));
        match (
            further.len() == more.len() - fewer.len(),
            said.len() < done.len(),
        ) {
            (false, _) => vec![DOUBTFUL],
            (true, true) => further.into_iter().map(|step| self.omitted(step)).collect(),
            (true, false) => further.into_iter().map(added).collect(),
        }
    }

    fn omitted(&self, part: &Behaviour) -> Difference {
        match part.sort {
            _ if self.is_partial => DOUBTFUL,
            Sort::Other if self.may_be_gone => DOUBTFUL,
            // "Turn a unit RED" need not say that it passes over those that are.
            Sort::Formula if part.word == "not" => DOUBTFUL,
            _ => added(part),
        }
    }
}

/// "an Owl with 2 Power" may only tell what every Owl prints.
fn describes_a_named_card(said: &Behaviour, done: &Behaviour) -> bool {
    let [own, real] = [said, done].map(|cards| &cards.parts[2].parts);
    let is_named = done.parts[0].word.is_empty() && real.iter().any(|it| it.sort == Sort::Quality);
    let mut further = own.iter().filter(|filter| !real.contains(filter));
    is_named && own.len() > real.len() && further.all(|it| it.sort == Sort::Formula)
}

/// What a number is multiplied by, or else the value itself.
fn without_factor(value: &Behaviour) -> &Behaviour {
    match &value.parts[..] {
        [one, other] if value.word == "Multiply" && one.sort == Sort::Number => other,
        [one, other] if value.word == "Multiply" && other.sort == Sort::Number => one,
        _ => value,
    }
}

/// A condition or a branch may spell out what a step implies anyway.
fn added(part: &Behaviour) -> Difference {
    let is_about_a_candidate = part.has(&|it| it.word.starts_with("candidate"));
    match part.sort {
        Sort::Formula if !is_about_a_candidate => DOUBTFUL,
        Sort::Control | Sort::Trigger | Sort::Static | Sort::Target => DOUBTFUL,
        _ => SURE,
    }
}

/// A text may say "a unit" for one that is chosen or first, and need not give an order.
fn of_picks(said: &Behaviour, done: &Behaviour) -> Difference {
    let is_all = |pick: &Behaviour| pick.has(&|it| it.word == "all");
    let is_by_chance = [said, done].iter().any(|pick| pick.word == "random");
    if is_all(said) != is_all(done) || is_by_chance {
        SURE
    } else {
        DOUBTFUL
    }
}

/// Other verbs and events may come to the same, and a pronoun may have been taken amiss.
fn of_words(said: &Behaviour, done: &Behaviour) -> Difference {
    match said.sort {
        Sort::Reference if !is_plain(said) || !is_plain(done) => DOUBTFUL,
        Sort::Control | Sort::Event | Sort::Verb | Sort::Zones => DOUBTFUL,
        _ => SURE,
    }
}

/// It is no pronoun, and no value of the rules that is worked out from one.
fn is_plain(part: &Behaviour) -> bool {
    match part.sort {
        Sort::Reference => {
            matches!(&*part.word, "this" | "you" | "enemy" | "ally")
                || part.word.starts_with("target")
        }
        Sort::Cards => true,
        // Two noun phrases may together be a third.
        Sort::Formula => part.word != "and" && part.parts.iter().all(is_plain),
        _ => false,
    }
}
