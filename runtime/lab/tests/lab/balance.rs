//! What a card does for the chance of winning.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use evc_agents::{AgentKind, Training};
use evc_lab::{Balance, BalanceOptions, CardFigures, Method, Report, Shard, Workers, measure_card};
use evc_testing::samples::{DUD, TITAN, deck_with};
use evc_testing::{GAMES, Shelf, built_in, repository};
use evc_vm::Rules;

use crate::{deck, peers_and};

fn options(games: u64) -> BalanceOptions {
    let mut options = BalanceOptions::default();
    options.games = games;
    options
}

#[track_caller]
fn measure(rules: &Rules, options: BalanceOptions) -> Report {
    let balance = Balance::new(rules, options).unwrap();
    let report = balance.run(Shard::WHOLE, &Workers::new(2)).report();
    assert_eq!(report.faulty, 0);
    report
}

fn card<'a>(report: &'a Report, name: &str) -> &'a CardFigures {
    report.cards.iter().find(|card| card.name == name).unwrap()
}

#[test]
fn a_card_that_is_far_too_strong_and_one_that_is_useless_are_both_found() {
    let report = measure(&peers_and(&format!("{TITAN}{DUD}")).build(), options(2000));
    let cards = &report.cards;
    let (first, last) = (&cards[0], &cards[11]);
    assert!(first.name == "Titan" && first.effect.low > 0.1, "{first:?}");
    assert!(last.name == "Dud" && last.effect.high < 0.0, "{last:?}");
    assert!(cards.is_sorted_by(|a, b| a.effect.effect >= b.effect.effect));
    // Cards that are the same cannot be told apart.
    assert!(cards[1].effect.low < cards[10].effect.high);
    assert!(report.first_player_advantage.unwrap().low > 0.0);
}

#[test]
fn an_ability_is_reported_only_if_it_never_changed_anything() {
    let more = "minion \"Crab\" {\n  id 22  cost 1  level 1  morale 3  FARM  common\n  \
                always: your FARM minions have +1 level\n  \
                always: your ROBOT minions have +1 level\n  \
                when played: deal 1\n  \
                at your standby: if level of this is above 50: deal 1\n}\n";
    let report = measure(&peers_and(&format!("{DUD}{more}")).build(), options(100));
    let silent = report.never_fired.iter();
    let silent: Vec<_> = silent.map(|it| (it.card.as_str(), it.line)).collect();
    assert_eq!(silent, [("Dud", 12), ("Crab", 16), ("Crab", 18)]);
}

/// The Trophy does nothing, but only a player who is about to win can play it.
#[test]
fn a_card_that_is_played_only_by_winners_has_three_rates_and_no_good_effect() {
    let trophy = "instant \"Trophy\" {\n  id 22  cost 9  common\n  \
                  while this is in hand and enemy defense + 15 is below your defense: this has -9 cost\n}\n";
    let report = measure(
        &peers_and(&format!("{TITAN}{trophy}")).build(),
        options(1500),
    );
    let trophy = card(&report, "Trophy");
    let rates = [trophy.in_deck, trophy.drawn, trophy.played].map(Option::unwrap);
    assert!(
        rates
            .iter()
            .all(|it| it.low < it.rate && it.rate <= it.high)
    );
    let [in_deck, drawn, played] = rates;
    assert!(in_deck.games > drawn.games);
    assert!(played.low > 0.7 && in_deck.low < 0.5, "{trophy:?}");
    assert!(trophy.effect.effect < 0.0, "{trophy:?}");
}

#[test]
fn given_decks_get_a_matchup_table_and_their_cards_are_told_apart() {
    let rules = peers_and(&format!("{TITAN}{DUD}"))
        .file("decks/mixed.deck", deck_with("3 Titan\n2 Dud\n"))
        .file("decks/plain.deck", deck_with("3 Peer 6\n2 Peer 7\n"))
        .build();
    let mut options = options(2400);
    options.decks = vec![deck(&rules, "mixed"), deck(&rules, "plain")];
    let report = measure(&rules, options);
    let won = report.matchup("mixed", "plain").unwrap().rate;
    let lost = report.matchup("plain", "mixed").unwrap().rate;
    assert!(won.low > 0.7 && won.games == 800);
    assert!((won.rate + lost.rate - 1.0).abs() < 1e-3);
    // The Dud is only in the winning deck, and gets no credit for that.
    assert!(card(&report, "Titan").effect.low > 0.0 && card(&report, "Dud").effect.effect < 0.0);
}

/// Whoever has luck is offered the Crown, which is worth nothing, and mostly wins.
const FAIR: &str = r#"
game "fair" { players 2 to 3; at most 1 round }
kind prize
attribute worth of prize: number
attribute luxury of prize: flag
attribute points of player: number
zone stand: row, shared
zone bag: pile
zone bin: pile, shared
phase main {
  conjure "Sword" in stand; conjure "Stick" in stand; conjure "Twig" in stand
  let luck = a random prize from the set
  if luck is luxury { gain 10 points; conjure "Crown" in stand }
  choose a card in stand
  gain worth of it points
  move it to your bag
  move each card in stand to bin
  if player after you is first player {
    let best = highest points of players
    if number of players where their points = best is 1: for each player where their points = best: that player wins
  }
}
prize "Sword" { worth 3 }
prize "Stick" { worth 0 }
prize "Twig" { worth 0 }
prize "Crown" { worth 0  luxury }
"#;

#[test]
fn without_decks_a_card_gets_no_credit_for_being_offered_to_winners() {
    let mut options = options(6000);
    options.players = Some(3);
    let report = measure(&Shelf::with_source(FAIR).build(), options);
    assert_eq!(report.method, Method::RandomPicks);
    assert!(report.cards[0].name == "Sword" && report.cards[0].effect.low > 0.1);
    let crown = card(&report, "Crown");
    assert!(
        crown.in_deck.unwrap().low > 0.5 && crown.effect.effect < 0.0,
        "{crown:?}"
    );
}

#[test]
fn every_built_in_game_can_be_measured() {
    for game in GAMES {
        let cards = measure(&built_in(game), options(100)).cards;
        assert!(cards.len() >= 20, "{game}");
        for card in cards {
            let figures = [card.effect.low, card.effect.effect, card.effect.high];
            assert!(
                figures.is_sorted() && figures[0] < figures[2],
                "{game}: {card:?}"
            );
        }
    }
}

#[test]
fn one_card_can_be_measured_alone_with_progress_and_be_cancelled() {
    let rules = peers_and(TITAN).build();
    let measure = |stop_at: u64| {
        let (done, stop) = (AtomicU64::new(0), AtomicBool::new(false));
        let progress = |games| {
            stop.store(
                done.fetch_add(games, Ordering::Relaxed) >= stop_at,
                Ordering::Relaxed,
            )
        };
        let workers = Workers::new(1).reporting_to(&progress).stopped_by(&stop);
        let found = measure_card(&rules, "titan", options(300), &workers).unwrap();
        (found, done.load(Ordering::Relaxed))
    };
    let (found, games) = measure(u64::MAX);
    assert!(found.unwrap().effect.low > 0.05 && games == 300);
    let (found, games) = measure(20);
    assert!(found.is_none() && games < 50);
}

#[test]
fn a_card_that_is_taken_is_measured_in_decks_that_a_player_would_build() {
    let rules = Shelf::at(repository().join("tests/peers/dominion")).build();
    let mut training = Training::new(&[&rules], Training::USUAL_BUDGET / 3);
    while training.step(&Training::alone) {}
    rules.policy(|| training.policy());
    let mut options = options(4000);
    options.agent = AgentKind::Learned;
    let report = measure(&rules, options);
    let [gold, estate] = ["Gold", "Estate"].map(|name| card(&report, name).effect.effect);
    assert!(gold > 0.0 && estate < 0.0, "{gold} {estate}");
}
