//! A table plays and watches through its serialised messages alone.

use evc_player::dealer::{GameFile, Review};
use evc_table::{Link, Message, Request, Status};
use evc_testing::{EVIL_CARDS, GAMES, Shelf, built_in, full_table};
use evc_vm::stage::{Camera, Scene, Subject};
use evc_vm::{Game, Generator, Seed, Viewer};
use serde_json::json;

use crate::wire::Seat;

/// Ids depend on what a camera has seen before.
fn without_ids(mut scene: Scene) -> Scene {
    let pieces = scene.places.values_mut().flatten();
    pieces.for_each(|piece| piece.id = None);
    scene
}

#[track_caller]
fn assert_shows(shown: &Scene, game: &Game, viewer: Viewer) {
    let real = Camera::new(viewer).still(game).scene;
    assert_eq!(without_ids(shown.clone()), without_ids(real));
}

fn play(seat: &mut Seat, moves: usize) {
    let mut random = Generator::new(Seed(3));
    for _ in 0..moves {
        assert_shows(
            seat.client.scene(),
            seat.wire.far_end.game(),
            Viewer::Seat(0),
        );
        if seat.is_over() {
            return;
        }
        seat.client.wonder_about(Subject::Seat(0));
        let options = seat.client.offered().len();
        seat.client.choose(random.below(options));
        seat.wait();
    }
}

#[test]
fn every_game_is_played_through_the_serialised_form() {
    for name in GAMES {
        let mut seat = Seat::start(&full_table(&built_in(name)), Seed(2));
        play(&mut seat, 15);
        let game = seat.wire.far_end.game();
        assert!(seat.is_over() || game.round() > 1, "{name}");
        assert_eq!(seat.is_over(), game.ending().is_some(), "{name}");
    }
}

#[test]
fn a_hint_an_explanation_and_the_result_come_as_messages() {
    let own = json!({"ep": 9, "hand": ["Busy Bee"], "minions": ["Queen Bee"]});
    let position = json!({"players": [own, {"defense": 1}]});
    let mut seat = Seat::at(&EVIL_CARDS, position, Seed(1));
    seat.choose("Play Busy Bee");
    seat.client.wonder_about(Subject::Seat(0));
    seat.client.ask_for_hint();
    seat.wait();
    assert_eq!(seat.client.explanations(Subject::Seat(0)).len(), 1);
    let is_hint = |message| matches!(message, Message::Hint { options, .. } if options == [0]);
    assert!(seat.messages().any(is_hint));
    seat.choose("End the turn");
    assert!(matches!(seat.client.status(), Some(Status::Over(it)) if it.winners() == [0]));
}

#[test]
fn a_move_that_is_too_long_to_show_is_still_told_to_its_end() {
    let source = r#"
game "mill" { players 1 }
attribute flour of player: number, shown
phase main
action grind in main phase: repeat 700 times: gain 1 flour
"#;
    let mut seat = Seat::start(&full_table(&Shelf::with_source(source).build()), Seed(1));
    seat.choose("Grind");
    let reels = seat.messages().filter_map(|message| match message {
        Message::Move { reel, .. } => Some(reel),
        _ => None,
    });
    let reel = reels.last().unwrap();
    assert_eq!((reel.shots.len(), reel.unshown.len()), (500, 200));
    assert_eq!(seat.client.scene().seats[0]["flour"], 700);
}

#[test]
fn a_session_passes_over_what_is_stale_or_not_the_seats_to_ask() {
    let mut seat = Seat::start(&full_table(&EVIL_CARDS), Seed(2));
    seat.choose("End the turn");
    let session = &mut seat.wire.far_end;
    let before = session.recording().record().clone();
    let choice = |question, option| Request::Choose {
        question,
        options: vec![option],
    };
    for request in [
        choice(1, 0),
        choice(2, 99),
        Request::TakeBack { question: 2 },
        Request::LookAs(Viewer::Referee),
        Request::GoTo(0),
        Request::SitDown,
    ] {
        session.send(request);
    }
    assert_eq!(session.receive(), []);
    assert_eq!(*session.recording().record(), before);
    session.send(choice(2, 0));
    assert_ne!(*session.recording().record(), before);
}

#[test]
fn a_record_is_watched_through_the_serialised_form() {
    let mut played = Seat::start(&full_table(&EVIL_CARDS), Seed(2));
    let first = played.client.scene().clone();
    play(&mut played, 4);
    let session = &played.wire.far_end;
    let file = GameFile::of(session.recording(), session.participants());
    let mut watcher = Seat::new(&EVIL_CARDS, Review::new(&file, None).unwrap());
    for _ in 0..50 {
        watcher.client.navigate(Request::Step);
        watcher.update();
    }
    assert_shows(watcher.client.scene(), session.game(), Viewer::Seat(0));
    watcher.client.navigate(Request::LookAs(Viewer::Referee));
    watcher.update();
    assert_shows(watcher.client.scene(), session.game(), Viewer::Referee);
    watcher.client.navigate(Request::LookAs(Viewer::Seat(0)));
    watcher.client.navigate(Request::GoTo(0));
    watcher.update();
    assert_eq!(
        without_ids(watcher.client.scene().clone()),
        without_ids(first)
    );
}
