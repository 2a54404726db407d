//! The totals of a simulation for the terminal.

use std::cmp::Reverse;

use evc_lab::{Spread, Summary, TeamTotals};
use evc_player::printable;
use evc_terms::names::{counted, listed};
use unicode_width::UnicodeWidthStr;

use crate::columns::aligned;
use crate::output::{STRONG, paint};
use crate::running::fault_line;

/// Of the teams that have formed in play, the commonest are listed.
const MAX_TEAMS: usize = 12;

pub fn of(summary: &Summary, title: &str) -> String {
    let games = counted(summary.games as usize, "game");
    let heading = format!("{title}: {games}, seed {}", summary.seed());
    let sections = [
        vec![paint(STRONG, &heading)],
        bars(summary),
        formed_teams(summary),
        scores(summary),
        closing(summary),
    ];
    let filled = sections.iter().filter(|lines| !lines.is_empty());
    Vec::from_iter(filled.map(|lines| lines.join("\n"))).join("\n\n")
}

/// The fixed teams, or else each seat alone.
fn sides(summary: &Summary) -> Vec<Vec<usize>> {
    match summary.has_fixed_teams() {
        true => summary
            .teams
            .iter()
            .map(|team| team.seats.clone())
            .collect(),
        false => (0..summary.outcomes.wins.len())
            .map(|seat| vec![seat])
            .collect(),
    }
}

/// "Player 2", "Players 1 and 3"
fn players(seats: &[usize]) -> String {
    let numbers = Vec::from_iter(seats.iter().map(|seat| (seat + 1).to_string()));
    let noun = if seats.len() == 1 {
        "Player"
    } else {
        "Players"
    };
    format!("{noun} {}", listed(&numbers, "and"))
}

/// "Players 1 and 3 (bees, greedy) win"
fn winning(summary: &Summary, seats: &[usize]) -> String {
    let all = Vec::from_iter(summary.seats());
    let (decks, agents): (Vec<&str>, Vec<&str>) = seats.iter().map(|&seat| all[seat]).unzip();
    let mut details = Vec::from_iter([decks, agents].map(|names| {
        let are_alike = names.iter().all(|name| *name == names[0]);
        names[..if are_alike { 1 } else { names.len() }].join("/")
    }));
    details.retain(|detail| !detail.is_empty());
    let verb = if seats.len() == 1 { "wins" } else { "win" };
    format!("{} ({}) {verb}", players(seats), details.join(", "))
}

fn bars(summary: &Summary) -> Vec<String> {
    let (sides, outcomes) = (sides(summary), &summary.outcomes);
    let wins = |seats: &Vec<usize>| (winning(summary, seats), outcomes.wins[seats[0]]);
    let mut rows = Vec::from_iter(sides.iter().map(wins));
    let is_one_team = sides.len() == 1 && summary.has_fixed_teams();
    let ties = outcomes
        .shared_wins
        .iter()
        .filter(|shared| !sides.contains(&shared.seats));
    let others = [
        (
            "Of these, shared wins",
            ties.map(|shared| shared.games).sum(),
            false,
        ),
        ("Everybody loses", outcomes.lost, is_one_team),
        ("Draws", outcomes.draws, !is_one_team),
        ("Faulty games", summary.faulty, false),
    ];
    let shown = others
        .into_iter()
        .filter(|&(_, count, is_always_shown)| count > 0 || is_always_shown);
    rows.extend(shown.map(|(label, count, _)| (label.to_owned(), count)));
    for (seat, &count) in summary.eliminated.iter().enumerate() {
        rows.push((format!("{} ends out of the game", players(&[seat])), count));
    }

    let width = rows
        .iter()
        .map(|(label, _)| label.width())
        .max()
        .unwrap_or(0);
    let digits = summary.games.to_string().len();
    let line = |(label, count): (String, u64)| {
        let share = (count as f64 / summary.games.max(1) as f64).min(1.0);
        let bar = "█".repeat((share * 30.0).round() as usize);
        let padding = " ".repeat(width - label.width());
        let row = format!(
            "  {label}{padding}  {count:digits$}  {:5.1}%  {bar}",
            share * 100.0
        );
        printable(row.trim_end())
    };
    rows.into_iter().map(line).collect()
}

fn formed_teams(summary: &Summary) -> Vec<String> {
    if summary.has_fixed_teams() || summary.teams.iter().all(|team| team.seats.len() == 1) {
        return Vec::new();
    }
    let mut teams = Vec::from_iter(&summary.teams);
    teams.sort_by_key(|team| Reverse(team.games));
    let row = |team: &&TeamTotals| {
        let rate = 100.0 * team.wins as f64 / team.games.max(1) as f64;
        vec![
            players(&team.seats),
            team.games.to_string(),
            team.wins.to_string(),
            format!("{rate:.1}%"),
        ]
    };
    let headings = ["Team at the end", "Games", "Wins", "Win rate"];
    let mut lines = aligned(&headings, 1, teams.iter().take(MAX_TEAMS).map(row));
    if teams.len() > MAX_TEAMS {
        lines.push(format!("  `--json` has {} more.", teams.len() - MAX_TEAMS));
    }
    lines
}

/// A team whose players all score alike has one row.
fn scores(summary: &Summary) -> Vec<String> {
    let scores = &summary.scores;
    if scores.is_empty() {
        return Vec::new();
    }
    let row = |seats: &[usize]| {
        let spread: &Spread = &scores[seats[0]];
        let steps = [
            spread.least,
            spread.lower_quartile,
            spread.median,
            spread.upper_quartile,
            spread.most,
        ];
        let mut cells = vec![players(seats)];
        cells.extend([spread.mean, spread.deviation].map(|figure| format!("{figure:.1}")));
        cells.extend(steps.map(|score| score.to_string()));
        cells
    };
    let rows_of = |team: Vec<usize>| {
        let are_alike = team.iter().all(|&seat| scores[seat] == scores[team[0]]);
        Vec::from_iter(team.chunks(if are_alike { team.len() } else { 1 }).map(row))
    };
    let headings = [
        "Final score",
        "Mean",
        "Deviation",
        "Least",
        "25%",
        "Median",
        "75%",
        "Most",
    ];
    aligned(&headings, 1, sides(summary).into_iter().flat_map(rows_of))
}

fn closing(summary: &Summary) -> Vec<String> {
    let mut lines = vec![format!(
        "A game lasts {:.1} rounds on average.",
        summary.mean_rounds
    )];
    lines.extend(summary.faults.iter().map(fault_line));
    if let Some(fault) = summary.faults.first() {
        let only = format!(
            "--games {0} --shard {0}/{0} --record fault.jsonl",
            fault.game
        );
        lines.push(format!(
            "For the record of the first, run this again with `{only}`."
        ));
    }
    lines
}
