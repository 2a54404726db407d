//! Mends a line of a card that has plain words in it: `when this dies: draw a card`.

use evc_dsl::Line;
use evc_model::{Diagnostic, Fix, Site, TextEdit};
use evc_resolve::declare::{is_ability, is_about_play};

use crate::{LazyReader, Setting};

/// Gives the errors in the lines of a card a fix, where such a line can be read as English.
pub fn add_fixes(reader: &LazyReader, setting: Setting<'_>, card: &Line, found: &mut [Diagnostic]) {
    let (model, item) = (setting.model, setting.card.site.item);
    let site_of = |line: &Line| Site::new(item, line.span);
    let source_of = |line: &Line| setting.sources.text(site_of(line));
    let is_in =
        |line: &Line, error: &Diagnostic| error.is_error() && site_of(line).contains(error.site);
    let (broken, whole): (Vec<&Line>, Vec<&Line>) =
        (card.children().iter()).partition(|line| found.iter().any(|error| is_in(line, error)));
    let targets = whole.iter().filter(|line| is_about_play(model, line));
    let kept = Vec::from_iter(targets.map(|line| source_of(line).to_owned()));
    for line in broken.into_iter().filter(|line| is_ability(model, line)) {
        let mut errors = Vec::from_iter(found.iter_mut().filter(|error| is_in(line, error)));
        // A line that can be read, and can never work, is not helped by other words.
        let is_mended = |error: &&mut Diagnostic| error.fix.as_ref().is_some_and(|fix| fix.is_safe);
        if errors.iter().all(is_mended) || errors.iter().any(|error| !error.is_about_words()) {
            continue;
        }
        let Some(english) = as_english(line, &|line| {
            setting.sources.text(Site::new(item, line.heading_span()))
        }) else {
            continue;
        };
        let lines = match is_about_play(model, line) {
            true => reader.of(model).target_line(setting, &english),
            false => reader
                .of(model)
                .suggest(
                    Setting {
                        kept: &kept,
                        ..setting
                    },
                    &english,
                )
                .ok(),
        };
        let Some(lines) = lines.filter(|lines| !lines.is_empty()) else {
            continue;
        };
        let replacement = Vec::from_iter(lines.iter().flat_map(|it| it.lines())).join("\n  ");
        errors[0].help.insert(
            0,
            format!("In this game's words: `{}`", crate::on_one_line(&lines)),
        );
        errors[0].fix = Some(Fix {
            edits: vec![TextEdit {
                site: site_of(line),
                replacement,
            }],
            is_safe: false,
            name: Some("Put it in this game's words"),
        });
    }
}

/// None for a line whose steps have steps of their own, which a sentence could not keep apart.
fn as_english<'a>(line: &Line, words: &dyn Fn(&Line) -> &'a str) -> Option<String> {
    let steps = line
        .children()
        .iter()
        .enumerate()
        .map(|(index, step)| match step.body {
            None => Some(words(step).to_owned()),
            Some(_) if index + 1 == line.children().len() => {
                Some(as_english(step, words)?.replacen(':', ",", 1))
            }
            Some(_) => None,
        });
    let steps = steps.collect::<Option<Vec<_>>>()?.join("; then ");
    Some(match (words(line), line.first_word()) {
        (heading, _) if steps.is_empty() => heading.to_owned(),
        ("always", _) => steps,
        (heading, Some("while")) => format!("{heading}, {steps}"),
        (heading, _) => format!("{heading}: {steps}"),
    })
}
