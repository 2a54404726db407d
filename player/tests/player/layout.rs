//! The `table` block.

use evc_looks::playmat::{Size, Spot};
use evc_testing::{GAMES, Shelf, built_in, repository};
use serde_json::json;

#[test]
fn a_set_rearranges_the_rows_of_its_game_and_plays_the_same() {
    let table = "table { player row small deck, wide hand if any; leave out used }";
    let own = Shelf::with_source(&format!("use game \"cardio\"\n{table}\n")).build();
    let base = built_in("cardio");
    let table = own.playmat();
    let words = |spot: &Spot| {
        let zone = own.zone(spot.zone);
        (zone.name.as_str(), spot.size, spot.is_optional)
    };
    let rows: Vec<Vec<_>> = (table.player_rows.iter())
        .map(|row| row.iter().map(words).collect())
        .collect();
    let expected = [("deck", Size::Small, false), ("hand", Size::Wide, true)];
    assert_eq!(rows, [expected]);
    assert_eq!(table.shared_rows, base.playmat().shared_rows);
    assert_eq!(own.behaviour_hash(), base.behaviour_hash());
}

#[test]
fn every_game_places_all_its_zones_and_says_how_it_is_played() {
    for game in GAMES {
        let rules = built_in(game);
        let (zones, table) = (rules.zones(), rules.playmat());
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

#[test]
fn a_hand_of_gin_rummy_is_sorted_with_its_aces_low() {
    let rules = Shelf::at(repository().join("examples/gin-rummy")).build();
    let hand = ["King of Clubs", "2 of Hearts", "Ace of Clubs", "2 of Clubs"];
    let cards = hand.map(|name| serde_json::from_value(json!({"card": name})).unwrap());
    let zone = rules.playmat().sortings[0].zone;
    assert_eq!(rules.spread(zone, &cards), [[2], [3], [0], [1]]);
}
