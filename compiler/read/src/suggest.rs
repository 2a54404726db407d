//! Proposes the source for a text, unless that could mean two things.

use evc_model::behaviour::{Behaviour, Detail};

use evc_terms::markup;
use evc_text::Texts;

use crate::grammar::GUESS;
use crate::reader::{Extent, MARGIN};
use crate::source::on_one_line;
use crate::synonyms::LEFT;
use crate::trial::Trial;
use crate::{Reader, Reading, Setting, Unread, doubts};

impl Reader {
    /// The lines that make the card do what the text says. They compile.
    pub fn suggest(&self, setting: Setting<'_>, written: &str) -> Result<Vec<String>, Unread> {
        let mut readings: Vec<Reading> = Vec::new();
        let (mut exact, mut least) = (None, None);
        self.read(
            setting,
            (written, &|_| None),
            Extent::Whole,
            &mut |mut reading| {
                let beyond = reading.cost - *least.get_or_insert(reading.cost);
                if beyond > MARGIN {
                    return false;
                }
                if doubts::is_doubtful(setting.model, &self.voice, &reading.card) {
                    reading.cost += GUESS;
                }
                // Words that we would write for a card mean that card, unless the game has taught otherwise.
                if beyond < LEFT && !reading.is_a_guess() && self.writes(setting, &reading, written)
                {
                    exact = Some(reading);
                    return false;
                }
                readings.push(reading);
                true
            },
        )?;
        let reading = exact.map_or_else(|| likeliest(setting, readings, written), Ok)?;
        Ok(polished(setting, &self.voice, reading))
    }

    /// The source for a `target` line, which does not compile without the ability that uses it.
    pub(crate) fn target_line(&self, setting: Setting<'_>, written: &str) -> Option<Vec<String>> {
        let senses = self
            .senses(setting, (written, &|_| None), Extent::Whole)
            .ok()?;
        let best = senses
            .first()
            .filter(|best| senses[1..].iter().all(|other| other.cost > best.cost))?;
        let lines = crate::source::lines(&best.source)?;
        let item = evc_dsl::parse_item(&format!("card {{\n{}\n}}", lines.join("\n")));
        let mut found = Vec::new();
        let resolver = evc_resolve::Resolver {
            model: setting.model,
            item: Default::default(),
            diagnostics: &mut found,
        };
        evc_resolve::declare::play_scope(resolver, item.lines.first()?, setting.card.kind);
        found.is_empty().then_some(lines)
    }

    fn writes(&self, setting: Setting<'_>, reading: &Reading, written: &str) -> bool {
        let letters = |text: &str| markup::plain(text).replace(char::is_whitespace, "");
        letters(&Texts::of(setting.model, &self.voice, &reading.card).described) == letters(written)
    }
}

fn likeliest(
    setting: Setting<'_>,
    mut readings: Vec<Reading>,
    written: &str,
) -> Result<Reading, Unread> {
    let unsure = |reason| Err(Unread::whole(written, reason));
    readings.sort_by_key(|reading| reading.cost);
    let best = readings.remove(0);
    if let Some(place) = best.misprint {
        let reason = "is not what that card prints".to_owned();
        return Err(Unread {
            place,
            ..Unread::whole(written, reason)
        });
    }
    if best.is_a_guess() {
        return unsure(format!(
            "leaves too much open; it may mean `{}`",
            on_one_line(&best.lines)
        ));
    }
    let behaviour = |reading: &Reading| Behaviour::of(setting.model, &reading.card, Detail::All);
    let own = behaviour(&best);
    match readings
        .iter()
        .find(|other| other.cost == best.cost && behaviour(other) != own)
    {
        Some(other) => unsure(format!(
            "may mean `{}` or `{}`",
            on_one_line(&best.lines),
            on_one_line(&other.lines)
        )),
        None => Ok(best),
    }
}

/// As a person would write them: with `it` where that is the same, and without what the card
/// prints already.
fn polished(setting: Setting<'_>, voice: &evc_text::Voice, reading: Reading) -> Vec<String> {
    let (model, real) = (setting.model, setting.card);
    let (mut trial, wanted) = (
        Trial::new(setting),
        Behaviour::of(model, &reading.card, Detail::All),
    );
    let mut lines = reading.lines;
    let shorter = Vec::from_iter(
        lines
            .iter()
            .map(|line| line.replacen("the target", "it", 1)),
    );
    if shorter != lines
        && trial
            .compile(&shorter)
            .is_ok_and(|card| Behaviour::of(model, &card, Detail::All) == wanted)
    {
        lines = shorter;
    }
    let is_printed_already = |line: &String| {
        !line.contains([':', '{'])
            && trial.compile(std::slice::from_ref(line)).is_ok_and(|card| {
                let mut stated = card
                    .printed
                    .iter()
                    .filter(|(id, _)| voice.set_phrase(*id).is_some());
                card.behaviour.is_empty()
                    && card.limit.is_none_or(|it| real.limit == Some(it))
                    && stated.all(|it| real.printed.contains(it))
            })
    };
    let mut is_printed_already = is_printed_already;
    lines.retain(|line| !is_printed_already(line));
    lines
}
