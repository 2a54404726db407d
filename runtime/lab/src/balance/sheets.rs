//! A report as tables.

use super::Report;
use crate::{Cell, Effect, Rate, Sheet};

fn count<'a>(number: u64) -> Cell<'a> {
    Cell::Number(i64::try_from(number).unwrap_or(i64::MAX))
}

fn effect_cells<'a>(effect: Option<Effect>) -> [Cell<'a>; 3] {
    effect.map_or([Cell::Empty; 3], |effect| {
        [effect.effect, effect.low, effect.high].map(Cell::Real)
    })
}

fn rate_cells<'a>(rate: Option<Rate>) -> [Cell<'a>; 4] {
    let Some(Rate {
        rate,
        low,
        high,
        games,
    }) = rate
    else {
        return [Cell::Empty, Cell::Empty, Cell::Empty, count(0)];
    };
    [
        Cell::Real(rate),
        Cell::Real(low),
        Cell::Real(high),
        count(games),
    ]
}

fn sheet<'a>(
    name: &'static str,
    columns: &str,
    rows: impl Iterator<Item = Vec<Cell<'a>>>,
) -> Sheet<'a> {
    Sheet {
        name,
        columns: columns.split_whitespace().map(str::to_owned).collect(),
        rows: rows.collect(),
    }
}

impl Report {
    /// The cards come first.
    pub fn sheets(&self) -> Vec<Sheet<'_>> {
        let matchups = self.matchups.iter().map(|matchup| {
            let decks = [Cell::Text(&matchup.deck), Cell::Text(&matchup.against)];
            [
                &decks[..],
                &rate_cells(Some(matchup.rate)),
                &effect_cells(matchup.change),
            ]
            .concat()
        });
        let seats = ((1..).zip(&self.seats)).map(|(seat, &rate)| {
            let team = self.team_number(seat as usize - 1) as u64;
            [&[count(seat)][..], &rate_cells(Some(rate)), &[count(team)]].concat()
        });
        let lengths = (self.length.games.iter())
            .map(|(&rounds, &games)| vec![count(rounds.into()), count(games)]);
        let never_fired = self.never_fired.iter().map(|ability| {
            let words =
                [&ability.card, &ability.trigger, &ability.file].map(|text| Cell::Text(text));
            [
                &words[..],
                &[count(ability.line.into()), count(ability.games)],
            ]
            .concat()
        });
        vec![
            self.card_sheet(),
            sheet(
                "matchups",
                "deck against rate low high games change change_low change_high",
                matchups,
            ),
            sheet("seats", "seat rate low high games team", seats),
            sheet("lengths", "rounds games", lengths),
            sheet("never_fired", "card trigger file line games", never_fired),
        ]
    }

    fn card_sheet(&self) -> Sheet<'_> {
        let columns = "name kind effect low high \
                       in_deck in_deck_low in_deck_high in_deck_games \
                       drawn drawn_low drawn_high drawn_games \
                       played played_low played_high played_games \
                       change change_low change_high";
        let rows = self.cards.iter().map(|card| {
            let mut cells = vec![Cell::Text(&card.name), Cell::Text(&card.kind)];
            cells.extend(effect_cells(Some(card.effect)));
            cells.extend(
                [card.in_deck, card.drawn, card.played]
                    .into_iter()
                    .flat_map(rate_cells),
            );
            cells.extend(effect_cells(card.change));
            cells
        });
        sheet("cards", columns, rows)
    }
}
