//! A report as one page of HTML, which needs no other file and no network.

use super::plots::{self, Axis, verdict};
use super::{CardFigures, Matchup, Report};
use crate::{Effect, Rate};

pub(super) fn escaped(text: &str) -> String {
    let entities = [
        ("&", "&amp;"),
        ("<", "&lt;"),
        (">", "&gt;"),
        ("\"", "&quot;"),
    ];
    (entities.iter()).fold(text.to_owned(), |text, (sign, entity)| {
        text.replace(sign, entity)
    })
}

/// The title and the explanation are HTML.
fn section(title: &str, explanation: &str, body: &str) -> String {
    format!("<section><h2>{title}</h2>\n<p class=\"note\">{explanation}</p>\n{body}</section>\n")
}

/// The headings and rows are HTML.
fn table(attributes: &str, headings: &[&str], rows: impl Iterator<Item = String>) -> String {
    let headings: String = headings
        .iter()
        .map(|heading| format!("<th>{heading}</th>"))
        .collect();
    let rows: String = rows.map(|row| format!("<tr>{row}</tr>\n")).collect();
    format!(
        "<div class=\"scroll\"><table {attributes}><thead><tr>{headings}</tr></thead>\n<tbody>\n{rows}</tbody></table></div>"
    )
}

fn text_cell(text: &str) -> String {
    format!("<td class=\"text\">{}</td>", escaped(text))
}

fn effect_cell(effect: Option<Effect>) -> String {
    let Some(effect) = effect else {
        return "<td>–</td>".into();
    };
    let [points, low, high] = [effect.effect, effect.low, effect.high].map(|chance| chance * 100.0);
    format!(
        "<td data-value=\"{points:.2}\"><b class=\"{}\">{points:+.1}</b> <small>{low:+.1} to {high:+.1}</small></td>",
        verdict(effect)
    )
}

fn rate_cell(rate: Option<Rate>) -> String {
    let Some(rate) = rate else {
        return "<td>–</td>".into();
    };
    let [percent, low, high] = [rate.rate, rate.low, rate.high].map(|rate| rate * 100.0);
    format!(
        "<td data-value=\"{percent:.2}\" title=\"{} games\">{percent:.1}% <small>{low:.0}–{high:.0}</small></td>",
        rate.games
    )
}

impl Report {
    pub fn to_html(&self) -> String {
        let findings: String = self
            .findings()
            .iter()
            .map(|finding| format!("<li>{}</li>\n", escaped(finding)))
            .collect();
        let sections = [
            self.ranking_section(),
            self.matchup_section(),
            self.seat_section(),
            self.length_section(),
            self.silence_section(),
            self.fault_section(),
            self.card_section(),
        ];
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>Balance of {title}</title>\n<style>\n{}</style>\n\
             <header><h1>Balance of {title}</h1>\n<p class=\"note\">{}</p></header>\n\
             <ul class=\"findings\">\n{findings}</ul>\n{}<script>\n{}</script>\n</html>\n",
            include_str!("report.css"),
            escaped(&self.conditions()),
            sections.into_iter().flatten().collect::<String>(),
            include_str!("report.js"),
            title = escaped(&self.title),
        )
    }

    /// What is plotted for a card: its change if there is an old version, or else its effect.
    fn plotted(&self, card: &CardFigures) -> Option<Effect> {
        match self.against {
            Some(_) => card.change,
            None => Some(card.effect),
        }
    }

    fn plotted_effects(&self) -> Vec<(&str, Effect)> {
        let mut effects: Vec<_> = (self.cards.iter())
            .filter_map(|card| Some((&*card.name, self.plotted(card)?)))
            .collect();
        effects.sort_by(|a, b| b.1.effect.total_cmp(&a.1.effect));
        effects
    }

    fn ranking_section(&self) -> Option<String> {
        let effects = self.plotted_effects();
        let title = if self.against.is_some() {
            "Change in each card's effect"
        } else {
            "Each card's effect on winning"
        };
        let explanation = format!(
            "{} It is given in percentage points, adjusted for seat and for the other cards. \
             All the intervals together hold the truth 95 times in 100. \
             A card is <b class=\"above\">clearly above</b> or <b class=\"below\">clearly below</b> \
             zero if its whole interval is. Point at a line for its card.",
            self.method.meaning()
        );
        (effects.len() > 1).then(|| section(title, &explanation, &plots::ranking(&effects)))
    }

    fn card_section(&self) -> Option<String> {
        let axis = Axis::of_effects(&self.plotted_effects());
        let mut headings = vec!["Card", "Kind", "Effect"];
        headings.extend(self.against.as_ref().map(|_| "Change"));
        headings.extend(["", "In the deck", "Drawn", "Played"]);
        let row = |card: &CardFigures| {
            let mut cells = vec![
                text_cell(&card.name),
                text_cell(&card.kind),
                effect_cell(Some(card.effect)),
            ];
            cells.extend(self.against.as_ref().map(|_| effect_cell(card.change)));
            let plot = self
                .plotted(card)
                .map(|effect| plots::interval(effect, axis));
            cells.push(format!(
                "<td class=\"interval\">{}</td>",
                plot.unwrap_or_default()
            ));
            cells.extend([card.in_deck, card.drawn, card.played].map(rate_cell));
            cells.concat()
        };
        let body = format!(
            "<input id=\"filter\" type=\"search\" placeholder=\"Find a card or a kind\" aria-label=\"Find a card or a kind\">\n{}",
            table("id=\"cards\"", &headings, self.cards.iter().map(row))
        );
        let explanation = "The last three columns are win rates. They can mislead where the effect does not: \
                           a costly card is played only in games that last. Click a heading to sort by it.";
        (!self.cards.is_empty()).then(|| section("All cards", explanation, &body))
    }

    fn matchup_section(&self) -> Option<String> {
        let [decks, rivals] = self.matchup_decks();
        let headings: Vec<String> = [""]
            .iter()
            .chain(&rivals)
            .map(|name| escaped(name))
            .collect();
        let row = |deck: &&str| {
            let cells = rivals.iter().map(|rival| {
                self.matchup(deck, rival)
                    .map_or("<td>–</td>".into(), |matchup| self.matchup_cell(matchup))
            });
            format!("<th>{}</th>{}", escaped(deck), cells.collect::<String>())
        };
        let headings: Vec<&str> = headings.iter().map(String::as_str).collect();
        let body = table("class=\"matchups\"", &headings, decks.iter().map(row));
        let explanation = "How often the deck at the left beats the deck at the top, with a 95% interval for each.";
        (!decks.is_empty()).then(|| section("Matchups", explanation, &body))
    }

    fn matchup_cell(&self, matchup: &Matchup) -> String {
        let even = self.equal_share;
        let [percent, low, high] =
            [matchup.rate.rate, matchup.rate.low, matchup.rate.high].map(|rate| rate * 100.0);
        let side = if matchup.rate.rate > even {
            "above"
        } else {
            "below"
        };
        let change = (matchup.change.filter(Effect::is_clear))
            .map(|change| format!("<b>{:+.1}</b>", change.effect * 100.0));
        format!(
            "<td style=\"background: color-mix(in srgb, var(--{side}) {:.0}%, transparent)\">{percent:.0}% {}<br><small>{low:.0}–{high:.0}</small></td>",
            ((matchup.rate.rate - even).abs() * 100.0).min(50.0),
            change.unwrap_or_default()
        )
    }

    fn seat_section(&self) -> Option<String> {
        let row = |(rate, seat): (&Rate, usize)| {
            let team = match self.teams.is_empty() {
                true => String::new(),
                false => format!(", team {}", self.team_number(seat - 1)),
            };
            format!(
                "<th>Player {seat}{team}</th>{}<td class=\"meter\"><div style=\"width: {:.1}%\"></div></td>",
                rate_cell(Some(*rate)),
                rate.rate * 100.0
            )
        };
        let body = table(
            "",
            &["Seat", "Wins", ""],
            self.seats.iter().zip(1..).map(row),
        );
        (self.seats.len() > 1 && self.teams.len() != 1)
            .then(|| section("Seats", "A draw counts as an equal share of a win.", &body))
    }

    fn length_section(&self) -> Option<String> {
        let explanation = "The share of games that lasted each number of rounds.";
        (self.length.games.len() > 1)
            .then(|| section("Game length", explanation, &plots::lengths(&self.length)))
    }

    fn silence_section(&self) -> Option<String> {
        let rows = self.never_fired.iter().map(|ability| {
            let place = format!("{}:{}", ability.file, ability.line);
            let words = [&ability.card, &ability.trigger, &place].map(|text| text_cell(text));
            format!("{}<td>{}</td>", words.concat(), ability.games)
        });
        let body = table(
            "class=\"words\"",
            &["Card", "Waits for", "Source", "Games with the card"],
            rows,
        );
        let explanation = "These changed nothing in any traced game. They may need a combination that random play seldom finds, or be mistaken.";
        (!self.never_fired.is_empty())
            .then(|| section("Abilities that never fired", explanation, &body))
    }

    fn fault_section(&self) -> Option<String> {
        let rows = (self.faults.iter()).map(|fault| {
            [&fault.game.to_string(), &fault.seed, &fault.problem]
                .map(|text| text_cell(text))
                .concat()
        });
        let body = table("class=\"words\"", &["Game", "Seed", "Problem"], rows);
        (!self.faults.is_empty()).then(|| {
            section(
                "Faulty games",
                "The first of those that are left out.",
                &body,
            )
        })
    }
}
