//! Made-up games whose true effects are known, to see how often the intervals hold them.

use evc_vm::{Generator, Seed};

use super::*;
use crate::teams::members;

const CARDS: usize = 8;
const DECK: usize = 3;
const RUNS: usize = 400;

/// Their mean is zero, so each is also its distance from the average card.
const EFFECTS: [f64; CARDS] = [0.03, -0.03, 0.015, -0.015, 0.0, 0.0, 0.0, 0.0];

fn happens(chance: f64, random: &mut Generator) -> bool {
    (random.below(1_000_000) as f64) < chance * 1e6
}

/// Random decks, with each seat as one more feature.
fn deal(contest: Contest, random: &mut Generator) -> Vec<Holdings> {
    let deck = |seat| {
        let cards = [(); DECK].map(|()| (random.below(CARDS), 1));
        cards.into_iter().chain([(CARDS + seat, 1)]).collect()
    };
    (0..contest.players()).map(deck).collect()
}

fn strength(held: &Holdings, effects: &[f64]) -> f64 {
    held.iter().filter_map(|&(card, _)| effects.get(card)).sum()
}

/// `chances` are those of the seats when their decks are equal.
fn winner(
    chances: &[f64],
    holdings: &[Holdings],
    effects: &[f64],
    random: &mut Generator,
) -> usize {
    let total: f64 = holdings.iter().map(|held| strength(held, effects)).sum();
    let mut left = 1.0;
    for (seat, held) in holdings.iter().enumerate() {
        let own = strength(held, effects);
        let chance = chances[seat] + own - (total - own) / (holdings.len() - 1).max(1) as f64;
        if happens(chance / left, random) {
            return seat;
        }
        left -= chance;
    }
    chances.len() - 1
}

/// The share of single intervals that hold the truth, and of runs in which the whole family does.
fn coverage(
    contest: Contest,
    truth: &[f64],
    mut play: impl FnMut(&mut Moments, &mut Generator),
) -> (f64, f64) {
    let mut random = Generator::new(Seed(1));
    let (mut singles, mut families) = (0, 0);
    for _ in 0..RUNS {
        let mut moments = Moments::new(CARDS + contest.seats);
        for _ in 0..400 {
            play(&mut moments, &mut random);
        }
        let estimates = moments.fit(&[0; CARDS], 1.0);
        let held = |tests| {
            let holds = |&(estimate, truth): &(&Option<Estimate>, &f64)| {
                let found = estimate.unwrap().scaled(contest.scale()).effect(tests, 1.0);
                (found.low..=found.high).contains(truth)
            };
            estimates.iter().zip(truth).filter(holds).count()
        };
        singles += held(1);
        families += usize::from(held(CARDS) == CARDS);
    }
    (
        singles as f64 / (RUNS * CARDS) as f64,
        families as f64 / RUNS as f64,
    )
}

/// The bounds allow for the chance in 400 runs. Intervals that were far too wide would fail too.
#[track_caller]
fn assert_coverage(contest: Contest, chances: &[f64]) {
    let (single, family) = coverage(contest, &EFFECTS, |moments, random| {
        let holdings = deal(contest, random);
        let of_team = |team| {
            members(team)
                .flat_map(|seat| holdings[seat].clone())
                .collect()
        };
        let by_team: Vec<Holdings> = contest.teams().map(of_team).collect();
        let winners = contest
            .teams()
            .nth(winner(chances, &by_team, &EFFECTS, random));
        let outcome = Outcome::won_by(
            &Vec::from_iter(members(winners.unwrap_or(0))),
            contest.seats,
        );
        contest.record(moments, &holdings, |seat| contest.merit(seat, outcome));
    });
    assert!((0.94..0.97).contains(&single), "{single}");
    assert!((0.93..0.99).contains(&family), "{family}");
}

const DUEL: Contest = Contest::of(2);

#[test]
fn intervals_hold_the_truth_as_often_as_they_claim_whatever_the_first_seat_gains() {
    assert_coverage(DUEL, &[0.7, 0.3]);
}

#[test]
fn intervals_hold_the_truth_as_often_as_they_claim_with_three_players() {
    assert_coverage(Contest::of(3), &[0.4, 0.3, 0.3]);
}

#[test]
fn intervals_hold_the_truth_as_often_as_they_claim_in_a_solo_game_that_is_mostly_won() {
    assert_coverage(
        Contest {
            is_solo: true,
            ..DUEL
        },
        &[0.85, 0.15],
    );
}

#[test]
fn intervals_of_a_change_hold_the_truth_though_only_one_card_changes_any_game() {
    let mut edited = [0.0; CARDS];
    edited[0] = 0.12;
    let truth = edited.map(|effect| effect - 0.12 / CARDS as f64);
    let (single, family) = coverage(DUEL, &truth, |moments, random| {
        let holdings = deal(DUEL, random);
        let luck = random.seed();
        let [old, new] = [[0.0; CARDS], edited].map(|effects| {
            Outcome::won_by(
                &[winner(
                    &[0.5; 2],
                    &holdings,
                    &effects,
                    &mut Generator::new(luck),
                )],
                2,
            )
        });
        DUEL.record(moments, &holdings, |seat| {
            DUEL.merit(seat, new) - DUEL.merit(seat, old)
        });
    });
    assert!(single > 0.94 && family > 0.93, "{single} {family}");
}

#[test]
fn a_card_gets_no_credit_for_a_strong_card_that_it_keeps_company_with() {
    let mut random = Generator::new(Seed(2));
    let mut moments = Moments::new(CARDS + 2);
    let effects = [0.1, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -0.1];
    for _ in 0..20_000 {
        let mut holdings = deal(DUEL, &mut random);
        for held in holdings.iter_mut().filter(|held| held[0].0 == 0) {
            held[1].0 = 1;
        }
        let winner = Outcome::won_by(&[winner(&[0.5; 2], &holdings, &effects, &mut random)], 2);
        DUEL.record(&mut moments, &holdings, |seat| DUEL.merit(seat, winner));
    }
    let effect = |card: usize| {
        moments.fit(&[0; CARDS], 1.0)[card]
            .unwrap()
            .scaled(0.5)
            .effect(2, 1.0)
    };
    assert!(
        effect(0).low > 0.08 && effect(0).high < 0.12,
        "{:?}",
        effect(0)
    );
    assert!(!effect(1).is_clear(), "{:?}", effect(1));
}

#[test]
fn a_rate_has_wilsons_interval() {
    let mut results = Results::default();
    for game in 0..100 {
        results.record(0, Outcome::won_by(&[usize::from(game >= 80)], 2));
    }
    let rate = results.rate(2, 1).unwrap();
    assert_eq!([rate.low, rate.rate, rate.high], [0.7112, 0.8, 0.8666]);
}

#[test]
fn intervals_hold_the_truth_as_often_as_they_claim_with_partners() {
    assert_coverage(Contest::of(4).with_teams(&[0b0101, 0b1010]), &[0.55, 0.45]);
}

#[test]
fn intervals_hold_the_truth_as_often_as_they_claim_when_all_play_together() {
    assert_coverage(Contest::of(3).with_teams(&[0b111]), &[0.4, 0.6]);
}

#[test]
fn intervals_hold_the_truth_where_a_card_also_helps_whoever_becomes_a_partner() {
    let contest = Contest {
        is_open: true,
        ..Contest::of(3)
    };
    let (single, family) = coverage(contest, &EFFECTS, |moments, random| {
        let holdings = deal(contest, random);
        let alone = random.below(3);
        let pair = [(alone + 1) % 3, (alone + 2) % 3];
        let chances = [&pair[..], &[alone]].map(|team| {
            let own = team.iter().map(|&seat| strength(&holdings[seat], &EFFECTS));
            (team.to_vec(), 0.4 + own.sum::<f64>())
        });
        let winners = chances
            .into_iter()
            .filter(|(_, chance)| happens(*chance, random));
        let outcome = Outcome::won_by(&Vec::from_iter(winners.flat_map(|(team, _)| team)), 3);
        contest.record(moments, &holdings, |seat| contest.merit(seat, outcome));
    });
    assert!(
        (0.93..0.97).contains(&single) && family > 0.92,
        "{single} {family}"
    );
}

#[test]
fn a_game_that_both_win_or_both_lose_is_the_same_from_the_other_side() {
    let (mut first, mut second) = (Results::default(), Results::default());
    for winners in [&[0][..], &[0], &[1], &[0, 1], &[], &[]] {
        first.record(0, Outcome::won_by(winners, 2));
        second.record(1, Outcome::won_by(winners, 2));
    }
    assert_eq!(first.of_opponent().rate(2, 1), second.rate(2, 1));
    assert_eq!(second.rate(2, 1).unwrap().rate, 0.3333);
}
