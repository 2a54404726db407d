//! What the table does for tabletop games, seen through its messages.

use evc_agents::AgentKind;
use evc_player::dealer::{Participant, Session};
use evc_table::Status;
use evc_terms::sentence::Voice;
use evc_testing::{PROOFS, Shelf, full_table, repository};
use evc_vm::stage::{Question, Results};
use evc_vm::{Generator, Rules, Seed};

use crate::wire::Seat;

fn built(source: &str) -> Rules {
    Shelf::with_source(source).build()
}

fn question(seat: &Seat) -> Option<&Question> {
    match seat.client.status()? {
        Status::Asking { question, .. } => Some(question),
        _ => None,
    }
}

fn moves_made(seat: &Seat) -> usize {
    let record = seat.wire.far_end.recording().record().to_json();
    record.matches("\"move\"").count()
}

/// Of a game whose only move is to do these steps.
fn results_of(settings: &str, steps: &str) -> Results {
    let rules = built(&format!(
        r#"
game "race" {{ players 4; {settings} }}
attribute points of player: number, shown
attribute falls of player: number, shown
phase main
action finish in main phase {{ {steps} }}
"#
    ));
    let mut seat = Seat::start(&full_table(&rules), Seed(1));
    seat.choose("Finish");
    match seat.client.status() {
        Some(Status::Over(results)) => results.clone(),
        other => panic!("the game goes on: {other:?}"),
    }
}

fn voice() -> Voice {
    Voice {
        names: ["You", "Bo", "Cy", "Di"].map(Into::into).into(),
        you: Some(0),
    }
}

#[test]
fn each_way_to_end_has_its_own_words() {
    let (teams, all) = ("teams 1 and 3, 2 and 4", "everybody is on one team");
    let two = "each player where seat of that player is below 3 wins";
    for (settings, steps, headline, summary) in [
        (teams, "you win", "Your team wins", "You and Cy win"),
        (teams, "enemy wins", "You lose", "Bo and Di win"),
        (all, "you win", "Everybody wins", "Everybody wins"),
        (all, "everybody loses", "Everybody loses", "Everybody loses"),
        (
            "title \"Race\"",
            two,
            "You share the win",
            "You and Bo share the win",
        ),
        (
            teams,
            "the game ends in a draw",
            "A draw",
            "The game is a draw",
        ),
    ] {
        let results = results_of(settings, steps);
        let said = [results.headline(&voice()), results.summary(&voice())];
        assert_eq!(said, [headline, summary], "{steps}");
    }
}

#[test]
fn the_standings_begin_with_the_winner_and_say_what_broke_the_tie() {
    let results = results_of(
        "final score = your points; ties go to the fewest falls",
        "gain 5 points; gain 1 falls; third player gains 5 points; second player loses the game; the game ends",
    );
    let standings = results.standings.iter();
    let rows = Vec::from_iter(standings.map(|it| format!("{} {:?}", it.who(&voice()), it.score)));
    assert_eq!(rows[..3], ["Cy Some(5)", "You Some(5)", "Di Some(0)"]);
    assert!(rows[3].starts_with("Bo (out)"));
    assert_eq!(
        results.tie_break.unwrap().words(&voice()),
        "The tie goes to the fewest falls: 0 for Cy and 1 for you."
    );
}

const WAITING: &str = r#"
game "waiting" { players 2 }
kind coin
zone hand: row, seen by its holder
setup { for each player: conjure "Penny" in their hand }
phase dawn
phase main
action spend (card: coin in your hand) in dawn phase, only if the round is 9: you win
action wait in dawn phase, passes
action work in main phase, ends the phase: do nothing
coin "Penny" { flavor "Small." }
"#;

#[test]
fn a_lone_pass_is_made_unasked_unless_the_table_says_to_ask() {
    let seat = Seat::start(&full_table(&built(WAITING)), Seed(1));
    assert_eq!(seat.client.offered(), ["Work"]);

    let asking = format!("{WAITING}table {{ option \"wait\": always ask }}");
    let seat = Seat::start(&full_table(&built(&asking)), Seed(1));
    assert_eq!(seat.client.offered(), ["Wait"]);
}

#[test]
fn a_lone_pass_is_asked_where_another_person_could_learn_from_its_absence() {
    let first_offers = |source: &str| {
        let rules = built(source);
        let people = Participant::all(&rules, &[None::<AgentKind>; 2]);
        let mut seat = Seat::new(&rules, Session::start(&full_table(&rules), Seed(1), people));
        seat.wait();
        seat.client.sit_down();
        seat.wait();
        seat.client.offered().join(", ")
    };
    assert_eq!(first_offers(WAITING), "Wait");
    assert_eq!(
        first_offers(&WAITING.replace(", seen by its holder", "")),
        "Work"
    );
}

#[test]
fn a_move_that_has_given_a_clue_cannot_be_taken_back() {
    let rules = built(
        r#"
game "guess" { players 1 }
kind coin
attribute worth of coin: number, shown
attribute luck of player: number
zone purse: row, hidden
setup { conjure "Penny" in your purse }
phase main
action peek in main phase {
  tell you the worth of the leftmost card in your purse
  may: gain 1 luck
}
action ponder in main phase: may: gain 1 luck
coin "Penny" { worth 1 }
"#,
    );
    for (label, expected) in [("Ponder", true), ("Peek", false)] {
        let mut seat = Seat::start(&full_table(&rules), Seed(1));
        seat.choose(label);
        let Some(&Status::Asking { can_take_back, .. }) = seat.client.status() else {
            panic!("the move goes on");
        };
        assert_eq!(can_take_back, expected, "{label}");
    }
}

#[test]
fn every_tabletop_game_is_played_through_the_serialised_form() {
    for path in PROOFS {
        let rules = Shelf::at(repository().join(path)).build();
        let mut seat = Seat::start(&full_table(&rules), Seed(2));
        let mut random = Generator::new(Seed(3));
        for _ in 0..6 {
            let Some(asked) = question(&seat).cloned() else {
                assert!(seat.is_over(), "{path}");
                break;
            };
            let before = moves_made(&seat);
            match asked.several {
                Some(several) => {
                    let copies = |option: usize| vec![option; asked.offers[option].times];
                    let picks = (0..asked.offers.len())
                        .flat_map(copies)
                        .take(several.fewest);
                    picks.for_each(|option| seat.client.choose(option));
                    seat.client.confirm();
                }
                None => seat.client.choose(random.below(asked.offers.len())),
            }
            seat.wait();
            assert!(moves_made(&seat) > before, "{path}");
        }
    }
}
