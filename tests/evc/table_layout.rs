//! The `table` block.

use evc_runtime::bytecode::layout::table::{Size, Spot};

use crate::project::{GAMES, Project};
use crate::rules::built_in;

fn cardio_with(table: &str) -> Project {
    Project::with_source(&format!("use game \"cardio\"\n\ntable {{\n  {table}\n}}\n"))
}

#[test]
fn each_mistake_in_a_table_is_named() {
    for (line, words) in [
        ("player row hnad", "did you mean `hand`?"),
        ("player row own line", "Put it in a `shared row`."),
        ("shared row hand", "Put it in a `player row`."),
        ("player row hand; leave out hand", "on the table twice"),
        ("counter health", "attribute of a player or the game"),
        ("counter lead: icon \"scael-balance\"", "unknown-icon"),
        ("option \"Slot 1\": at slot 5 of own line", "from 1 to 4"),
        ("option \"Slot 1\": at slot 1 of hand", "It has no slots"),
        ("option \"fihgt\": label \"Go\"", "\"fight\""),
        ("felt \"green\"", "this is not a colour"),
    ] {
        let run = cardio_with(line).evc("check --deny warnings");
        run.ends_with_status(1).says(words);
    }
}

#[test]
fn a_set_rearranges_the_rows_of_its_game_and_plays_the_same() {
    let project = cardio_with("player row small deck, wide hand if any; leave out used");
    let own = project.build();
    let base = built_in("cardio");
    let table = &own.program().layout.table;
    let words = |spot: &Spot| {
        let zone = &own.program().zones[spot.zone.index()];
        (zone.name.as_str(), spot.size, spot.is_optional)
    };
    let rows: Vec<Vec<_>> = (table.player_rows.iter())
        .map(|row| row.iter().map(words).collect())
        .collect();
    let expected = [("deck", Size::Small, false), ("hand", Size::Wide, true)];
    assert_eq!(rows, [expected]);
    assert_eq!(table.shared_rows, base.program().layout.table.shared_rows);
    assert_eq!(own.behaviour_hash(), base.behaviour_hash());
}

#[test]
fn every_game_places_all_its_zones_and_says_how_it_is_played() {
    for game in GAMES {
        let rules = built_in(game);
        let (zones, table) = (&rules.program().zones, &rules.program().layout.table);
        let spots = table.shared_rows.iter().chain(&table.player_rows).flatten();
        let shown = zones.iter().filter(|zone| !zone.internal);
        assert_eq!(
            spots.count() + table.left_out.len(),
            shown.count(),
            "{game}"
        );
        assert!(!table.how_to_play.is_empty(), "{game}");
    }
}
