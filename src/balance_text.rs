//! A balance report for the terminal. What matters most comes last, where the eye is.

use evc_lab::{CardFigures, Effect, Rate, Report};
use evc_player::printable;

use crate::columns::aligned;
use crate::output::{QUIET, STRONG, paint};
use crate::running::fault_line;

/// With more rivals than this, the matchups are a list and not a grid.
const MAX_COLUMNS: usize = 10;

pub fn of(report: &Report) -> String {
    let heading = format!("{}: {}", report.title, report.conditions());
    let sections = [
        vec![paint(STRONG, &heading)],
        cards(report),
        matchups(report),
        never_fired(report),
        report.faults.iter().map(fault_line).collect(),
        (report.findings().iter())
            .map(|finding| printable(finding))
            .collect(),
    ];
    let filled = sections.iter().filter(|lines| !lines.is_empty());
    filled
        .map(|lines| lines.join("\n"))
        .collect::<Vec<_>>()
        .join("\n\n")
}

fn effect_cells(effect: Option<Effect>) -> [String; 2] {
    let Some(effect) = effect else {
        return ["-".into(), String::new()];
    };
    let [points, low, high] = [effect.effect, effect.low, effect.high].map(|chance| chance * 100.0);
    let mark = if effect.is_clear() { '*' } else { ' ' };
    [
        format!("{points:+.1}{mark}"),
        format!("{low:+.1} to {high:+5.1}"),
    ]
}

fn rate_cell(rate: Option<Rate>) -> String {
    let Some(Rate {
        rate, low, high, ..
    }) = rate
    else {
        return "-".into();
    };
    format!(
        "{:.0}% ({:.0}-{:.0})",
        rate * 100.0,
        low * 100.0,
        high * 100.0
    )
}

fn cards(report: &Report) -> Vec<String> {
    if report.cards.is_empty() {
        return Vec::new();
    }
    let mut cards: Vec<&CardFigures> = report.cards.iter().collect();
    let mut headings = vec!["Card", "Effect ", "Interval"];
    if report.against.is_some() {
        let change = |card: &CardFigures| card.change.map_or(0.0, |change| change.effect);
        cards.sort_by(|a, b| change(b).total_cmp(&change(a)));
        headings.extend(["Change ", "Interval"]);
    } else {
        headings.extend(["In the deck", "Drawn", "Played"]);
    }
    let row = |card: &CardFigures| {
        let mut cells = vec![card.name.clone()];
        cells.extend(effect_cells(Some(card.effect)));
        match report.against {
            Some(_) => cells.extend(effect_cells(card.change)),
            None => cells.extend([card.in_deck, card.drawn, card.played].map(rate_cell)),
        }
        cells
    };
    let mut lines = aligned(&headings, 1, cards.into_iter().map(row));
    let legend = "It is in percentage points. A * marks an interval that leaves out zero; \
                  all of them together have a confidence of 95%.";
    lines.push(format!(
        "\n{}",
        paint(QUIET, &format!("{}\n{legend}", report.method.meaning()))
    ));
    lines
}

fn matchups(report: &Report) -> Vec<String> {
    let [decks, rivals] = report.matchup_decks();
    if decks.is_empty() {
        return Vec::new();
    }
    let cell = |deck: &str, rival: &str| {
        report.matchup(deck, rival).map_or("-".into(), |matchup| {
            let Rate {
                rate, low, high, ..
            } = matchup.rate;
            let change = (matchup.change.filter(Effect::is_clear))
                .map(|change| format!(" ({:+.0})", change.effect * 100.0));
            let margin = (rate - low).max(high - rate);
            format!(
                "{:.0} ±{:.0}{}",
                rate * 100.0,
                margin * 100.0,
                change.unwrap_or_default()
            )
        })
    };
    if rivals.len() > MAX_COLUMNS {
        let rows = (report.matchups.iter()).map(|matchup| {
            vec![
                matchup.deck.clone(),
                matchup.against.clone(),
                cell(&matchup.deck, &matchup.against),
            ]
        });
        return aligned(&["Deck", "Against", "% won"], 2, rows);
    }
    let headings: Vec<&str> = ["% won against"]
        .into_iter()
        .chain(rivals.iter().copied())
        .collect();
    let row = |&deck: &&str| {
        let cells = rivals.iter().map(|rival| cell(deck, rival));
        [deck.to_owned()].into_iter().chain(cells).collect()
    };
    aligned(&headings, 1, decks.iter().map(row))
}

fn never_fired(report: &Report) -> Vec<String> {
    if report.never_fired.is_empty() {
        return Vec::new();
    }
    let rows = report.never_fired.iter().map(|ability| {
        let place = format!("{}:{}", ability.file, ability.line);
        vec![
            ability.card.clone(),
            ability.trigger.clone(),
            place,
            ability.games.to_string(),
        ]
    });
    aligned(&["Never fired", "Waits for", "Source", "Games"], 3, rows)
}
