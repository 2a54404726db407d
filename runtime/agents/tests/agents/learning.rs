//! The agent that learns.

use evc_agents::{AgentKind, Crew, Job, Seat, Training};
use evc_testing::{EVIL_CARDS, Shelf, all_games, full_table, random_move};
use evc_vm::features::Observer;
use evc_vm::weights::Weights;
use evc_vm::{Decision, Generator, Rules, Seed, Setup};

const BRIEF: u64 = Training::USUAL_BUDGET / 200;

fn trained(versions: &[&Rules], budget: u64, crew: Crew<'_>) -> Training {
    let mut training = Training::new(versions, budget);
    while training.step(crew) {}
    training
}

/// In no order, since a sample may have the same cards in other rows.
fn features(observer: &mut Observer, decision: Decision<'_>) -> Vec<Vec<(u16, u32)>> {
    let mut all = vec![Vec::new(); 1 + decision.option_count()];
    let mut glance = observer.look_at(decision, &mut all[0]);
    (0..decision.option_count()).for_each(|option| glance.option(option, &mut all[option + 1]));
    let sorted = |features: Vec<evc_vm::weights::Feature>| {
        let mut pairs = Vec::from_iter(features.iter().map(|it| (it.row, it.value.to_bits())));
        pairs.sort_unstable();
        pairs
    };
    all.into_iter().map(sorted).collect()
}

#[test]
fn its_features_are_the_same_in_any_game_that_the_seat_cannot_tell_from_this_one() {
    let mut random = Generator::new(Seed(3));
    for rules in all_games() {
        let mut observer = Observer::new(rules);
        for seed in 0..3 {
            let setup = full_table(rules);
            let (mut game, mut trailless) = (setup.start(Seed(seed)), setup.unstarted());
            trailless.stop_trailing_cards();
            trailless.restart(&setup, Seed(seed));
            for number in 0..400 {
                let Some((seat, option)) = random_move(&game, &mut random) else {
                    break;
                };
                let decision = game.decision_of(seat).unwrap();
                let sample = Seat::from(decision).sample(&mut random);
                let real = features(&mut observer, decision);
                for (other, what) in [(&sample, "a sample"), (&trailless, "a game without trails")]
                {
                    let is_alike =
                        features(&mut observer, other.decision_of(seat).unwrap()) == real;
                    assert!(
                        is_alike,
                        "{what} of {}, game {seed}, move {number}: {}",
                        rules.name(),
                        decision.prompt()
                    );
                }
                game.apply(seat, option).unwrap();
                trailless.apply(seat, option).unwrap();
            }
        }
    }
}

#[test]
fn what_it_learns_does_not_depend_on_the_order_of_the_work() {
    let backward = |jobs: Vec<Job<'_>>| jobs.into_iter().rev().for_each(|job| job());
    let [one, other] =
        [&Training::alone as Crew<'_>, &backward].map(|crew| trained(&[&EVIL_CARDS], BRIEF, crew));
    assert!(one.games() > 100, "{}", one.games());
    assert!(one.to_bytes() == other.to_bytes());
    assert_eq!(Weights::from_bytes(&one.to_bytes()[1..]), None);
}

#[test]
fn every_game_can_be_learned_and_then_played() {
    for shared in all_games() {
        let rules = shared.unoptimised();
        rules.policy(|| trained(&[&rules], BRIEF / 10, &Training::alone).policy());
        let mut game = full_table(&rules).start(Seed(1));
        let mut agent = AgentKind::Learned.build(Seed(1));
        for _ in 0..300 {
            let Some(decision) = game.decision() else {
                break;
            };
            let (seat, option) = (decision.seat(), agent.choose(decision.into()));
            assert_eq!(game.apply(seat, option), Ok(()), "{}", rules.name());
        }
    }
}

/// A bolt may be aimed at either player, and to save pays only in the last round. There is no score.
const PATIENCE: &str = r#"game "patience" { players 2 }
attribute life of player: number, shown, starts at 20
attribute savings of player: number, shown
kind token
zone field: row, in play
phase main
phase end {
  if round is 5 and you are not the first player {
    for each player: that player gains (3 * their savings) life
    for each player where their life is above life of opponent of that player: that player wins
    the game ends in a draw
  }
}
action bolt (victim: player) in main phase, ends the phase: victim loses 2 life
action save in main phase, ends the phase, only if round is 1 or round is 3: gain 1 savings
action rest in main phase, ends the phase: gain 1 life
"#;

#[test]
fn it_learns_to_aim_and_to_wait_from_wins_alone() {
    let rules = Shelf::with_source(PATIENCE).build();
    rules.policy(|| trained(&[&rules], 10 * BRIEF, &Training::alone).policy());
    let setup = Setup::new(&rules, vec![Default::default(); 2]).unwrap();
    let (mut game, mut agent) = (setup.start(Seed(1)), AgentKind::Learned.build(Seed(1)));
    while let Some(decision) = game.decision() {
        let (seat, option) = (decision.seat(), agent.choose(decision.into()));
        game.apply(seat, option).unwrap();
    }
    // Each has saved twice and been hit three times, which nothing beats.
    assert_eq!(game.shown_numbers(), [20, 2, 20, 2]);
}

#[test]
fn a_fingerprint_changes_with_all_that_training_goes_by_and_not_with_a_text() {
    let fingerprint = |old: &str, new: &str| {
        let mut shelf = Shelf::starter();
        assert!(shelf.text("cards.evc").contains(old));
        shelf.write("cards.evc", shelf.text("cards.evc").replace(old, new));
        Training::fingerprint(&[&shelf.build()], BRIEF)
    };
    let usual = fingerprint("no legs", "no legs");
    assert_eq!(usual, fingerprint("no legs", "no feet"));
    assert_ne!(usual, fingerprint("draw 2", "draw 3"));
    assert_ne!(
        usual,
        Training::fingerprint(&[&Shelf::starter().build()], BRIEF + 1)
    );
}

#[test]
fn a_game_without_choices_or_full_of_faults_is_soon_left() {
    let rules = "game \"idle\" { players 2; at most 3 rounds }\nkind unit\nzone field: row, in play\n\
        phase main\naction end in main phase, passes\n";
    for more in ["", "verb echo { echo }\naction shout in main phase: echo\n"] {
        let rules = Shelf::with_source(&format!("{rules}{more}")).build();
        let games = trained(&[&rules], Training::USUAL_BUDGET, &Training::alone).games();
        assert!((200..1000).contains(&games), "{more}: {games}");
    }
}
