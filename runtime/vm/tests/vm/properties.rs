//! Seeded random games of every game, with a check at each decision.

use std::collections::BTreeSet;

use evc_bytecode::Visibility;
use evc_testing::{all_games, check, random_move};
use evc_vm::{Dealer, EventKind, Game, Generator, Record, Recording, Seed, Setup, View, Viewer};
use proptest::prelude::*;
use proptest::sample::Index;

const GAMES_OF_EACH: u32 = 2;
const MAX_MOVES: usize = 150;

/// Plays with the most seats that the game allows, and with any bundled deck where each player
/// brings one. A game that fails is shrunk to its first moves.
fn each_decision(mut property: impl FnMut(&Recording, &mut Generator)) {
    for rules in all_games() {
        let name = rules.name();
        let all: Vec<_> = rules.decks().collect();
        // A move that is none is left out, which is what shrinking tries first.
        let moves = vec![prop::option::weighted(0.99, any::<Index>()); MAX_MOVES];
        let decks = vec![any::<Index>(); *rules.seats().end()];
        check(
            GAMES_OF_EACH,
            (moves, decks, any::<u64>()),
            |(moves, decks, seed)| {
                let deck = |(seat, index): (usize, &Index)| match name {
                    "evil-cards" | "reapers" => index.get(&all).clone(),
                    _ => rules.default_deck(seat).unwrap(),
                };
                let setup = Setup::new(rules, decks.iter().enumerate().map(deck).collect());
                let mut recording = Recording::start(&setup.unwrap(), Seed(seed), name);
                let mut random = Generator::new(Seed(seed).of_seat(0));
                for option in moves.into_iter().flatten() {
                    property(&recording, &mut random);
                    let Some(decision) = recording.game().decision() else {
                        assert!(recording.game().ending().is_some());
                        break;
                    };
                    let (seat, count) = (decision.seat(), decision.option_count());
                    recording.apply(seat, option.index(count)).unwrap();
                }
            },
        );
    }
}

/// Where some random moves lead.
fn future(mut game: Game, seed: Seed) -> View {
    let mut random = Generator::new(seed);
    for _ in 0..40 {
        let Some((seat, option)) = random_move(&game, &mut random) else {
            break;
        };
        game.apply(seat, option).unwrap();
    }
    game.view(Viewer::Referee)
}

#[test]
fn a_clone_and_a_loaded_game_have_the_same_future_at_any_decision() {
    let mut reused: Option<Game> = None;
    let (mut loads, mut loads_mid_effect) = (0, 0);
    each_decision(|recording, random| {
        let (game, seed) = (recording.game(), random.seed());
        let expected = future(game.clone(), seed);
        let reused = reused.get_or_insert_with(|| game.clone());
        reused.clone_from(game);
        assert_eq!(future(reused.clone(), seed), expected);

        let is_mid_effect = game
            .decision()
            .is_some_and(|decision| decision.phase().is_none());
        if game.ending().is_some() || random.below(if is_mid_effect { 8 } else { 30 }) == 0 {
            // Reading a bundle is slow, so only some of the saves bring their own.
            let save = if loads % 10 == 0 {
                recording.saved_game()
            } else {
                recording.record().clone()
            };
            let loaded = Record::from_json(&save.to_json())
                .unwrap()
                .resume(Some(game.rules()));
            assert_eq!(future(loaded.unwrap().game().clone(), seed), expected);
            loads += 1;
            loads_mid_effect += usize::from(is_mid_effect);
        }
    });
    assert!(
        loads > 40 && loads_mid_effect > 10,
        "{loads} {loads_mid_effect}"
    );
}

#[test]
fn dealing_the_hidden_cards_anew_changes_neither_a_view_nor_its_options() {
    let mut differing = 0;
    each_decision(|recording, random| {
        let Some(decision) = recording.game().decision() else {
            return;
        };
        let (game, seat) = (recording.game(), decision.seat());
        let sample = Dealer::new(game, seat).sample(random);
        assert_eq!(
            sample.view(Viewer::Seat(seat)),
            game.view(Viewer::Seat(seat))
        );
        assert_eq!(
            sample.decision_of(seat).unwrap().options(),
            decision.options()
        );
        differing += usize::from(sample.view(Viewer::Referee) != game.view(Viewer::Referee));

        // So an agent cannot tell the two apart by sampling either.
        let seed = random.seed();
        let resample = |game: &Game| {
            Dealer::new(game, seat)
                .sample(&mut Generator::new(seed))
                .view(Viewer::Referee)
        };
        assert_eq!(resample(&sample), resample(game));
    });
    assert!(differing > 500);
}

fn names(view: &View) -> impl Iterator<Item = String> {
    let sides = view.players.iter().chain([&view.shared]);
    sides
        .flat_map(|side| side.zones.values().flatten())
        .filter_map(|card| card.card.clone())
}

/// Every card named in a seat's events was shown to it by an event, never by being hidden nearby.
#[test]
fn events_name_no_card_that_has_only_ever_lain_hidden() {
    let mut checked = 0;
    each_decision(|recording, random| {
        let game = recording.game();
        if random.below(5) > 0 {
            return;
        }
        let seat = random.below(game.seats());
        let is_open = |zone: &str, holder: Option<usize>| match game
            .rules()
            .zones()
            .iter()
            .find(|found| found.name == zone)
            .unwrap()
            .visibility
        {
            Visibility::Everyone => true,
            Visibility::Holder => holder == Some(seat),
            Visibility::AllButHolder => holder != Some(seat),
            Visibility::Nobody => false,
        };
        let mut shown: BTreeSet<String> = names(&game.view(Viewer::Seat(seat))).collect();
        for event in game.events(Viewer::Referee) {
            match event.kind {
                EventKind::Moved { card, from, to, .. }
                    if from
                        .iter()
                        .chain(&to)
                        .any(|place| is_open(&place.zone, place.seat)) =>
                {
                    shown.extend(card);
                }
                EventKind::Revealed { card, .. } | EventKind::Became { to: card, .. } => {
                    _ = shown.insert(card)
                }
                EventKind::Chose {
                    seat: who, value, ..
                } if who == seat => shown.extend(value.as_str().map(Into::into)),
                _ => {}
            }
        }
        let told =
            serde_json::to_string(&game.events(Viewer::Seat(seat)).collect::<Vec<_>>()).unwrap();
        for hidden in names(&game.view(Viewer::Referee)).filter(|name| !shown.contains(name)) {
            assert!(
                !told.contains(&format!("\"{hidden}\"")),
                "{}: {hidden}",
                game.rules().name()
            );
            checked += 1;
        }
    });
    assert!(checked > 500);
}
