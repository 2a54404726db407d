//! What a game table is given: films of moves, explanations of values, and playback.

use evc_testing::{GAMES, Shelf, built_in, full_table, random_move};
use evc_vm::stage::{Camera, Explanation, Playback, Reason, Subject};
use evc_vm::{Bookmark, Game, Generator, Move, Recording, Seed, Setup, Viewer};
use serde_json::json;

#[test]
fn a_film_shows_what_the_move_then_does_and_a_playback_shows_it_again() {
    let viewer = Viewer::Seat(0);
    for name in GAMES {
        let (setup, mut random) = (full_table(&built_in(name)), Generator::new(Seed(4)));
        let mut recording = Recording::start(&setup, Seed(1), name);
        let (unstarted, mut film) = setup.opening(Seed(1));
        let mut camera = Camera::new(viewer);
        let mut scene = camera.still(&unstarted).scene;
        let (mut again, mut reels, mut since) = (camera.clone(), Vec::new(), Bookmark::default());
        loop {
            let (game, reel) = (recording.game(), camera.reel(&film, recording.game()));
            let lines = reel.shots.iter().filter_map(|shot| shot.line.clone());
            assert_eq!(lines.collect::<Vec<_>>(), game.log_since(since, viewer));
            for shot in &reel.shots {
                scene.update(&shot.scene);
                let mut pieces = scene.places.values().flatten();
                assert!(pieces.all(|piece| piece.id.is_some() == piece.card.card.is_some()));
                if let (Some(to), [Subject::Card(id)]) = (shot.cue.to, &shot.cue.subjects[..]) {
                    assert_eq!(scene.find(*id).unwrap().0, to);
                }
            }
            scene.update(&reel.end);
            assert_eq!(scene, camera.clone().still(game).scene, "{name}");
            reels.push(reel);
            let Some((seat, option)) = random_move(game, &mut random).filter(|_| reels.len() < 25)
            else {
                break;
            };
            (film, since) = (game.film(seat, option), game.bookmark());
            recording.apply(seat, option).unwrap();
        }

        let mut playback = Playback::new(recording.record(), Some(setup.rules())).unwrap();
        for reel in reels {
            let film = playback.advance().unwrap();
            assert_eq!(again.reel(&film, playback.game()), reel, "{name}");
        }
        assert!(playback.advance().is_none() && playback.problem().is_none());
    }
}

const MEADOW: &str = r#"
game "meadow" { players 1 }
kind animal
attribute size of animal: number, required, shown, from 0 to 9
attribute weight of animal: number, shown, base size * 10
zone hand: row, seen by its holder
zone field: row, in play
setup { conjure "Mouse" in your field; conjure "Farmer" in your hand; conjure "Sun" in your hand }
phase main
action play (card: card in your hand) in main phase: move card to your field
action feed in main phase: give +1 size to "Mouse" animals
action recall in main phase: move "Mouse" animals to your hand
animal "Mouse" { size 1 }
animal "Farmer" { size 2; always: "Mouse" animals have +3 size }
animal "Sun" { size 3; always: "Mouse" animals have +20 size }
"#;

fn take(game: &mut Game, action: &str, card: Option<&str>) {
    let wanted: Move = serde_json::from_value(json!({"action": action, "card": card})).unwrap();
    let option = game.decision().unwrap().find(&wanted).unwrap();
    game.apply(0, option).unwrap();
}

#[test]
fn a_value_is_explained_by_its_changes_and_its_own_modifiers() {
    let rules = Shelf::with_source(MEADOW).build();
    let setup = Setup::new(&rules, vec![Default::default()]).unwrap();
    let mut game = setup.start_with_events(Seed(1));
    let mut camera = Camera::new(Viewer::Seat(0));
    let scene = camera.still(&game).scene;
    let mut pieces = scene.places.values().flatten();
    let mouse = pieces.find(|piece| piece.card.card.as_deref() == Some("Mouse"));
    let mouse = Subject::Card(mouse.unwrap().id.unwrap());
    let reason = |card: Option<&str>, from: i64, to: i64| Reason {
        card: card.map(str::to_owned),
        is_rule: card.is_none(),
        from: from.into(),
        to: to.into(),
    };

    assert_eq!(camera.explain(&game, mouse), []);

    take(&mut game, "feed", None);
    take(&mut game, "play", Some("Farmer"));
    take(&mut game, "play", Some("Sun"));
    // Its weight follows its size, whose modifiers are not the weight's own.
    let [size]: [Explanation; 1] = camera.explain(&game, mouse).try_into().unwrap();
    assert!(size.starts_as_printed);
    assert_eq!((size.start, size.current), (1.into(), 9.into()));
    assert_eq!(size.changes, [reason(None, 1, 2)]);
    let modifiers = [reason(Some("Farmer"), 2, 5), reason(Some("Sun"), 5, 25)];
    assert_eq!(size.modifiers, modifiers);

    take(&mut game, "recall", None);
    assert_eq!(camera.explain(&game, mouse), []);
}

#[test]
fn an_event_gives_a_name_with_a_possessive_no_second_one() {
    let source = r#"
game "choir" { players 1 }
kind singer
attribute fame of singer: number, shown
zone stage: row, in play
setup {
  conjure "Lark" in your stage
  conjure "Destiny's Singer" in your stage
  for each singer in your stage: set fame of it to 2
}
phase main
action rest in main phase, passes
singer "Lark" { fame 1 }
singer "Destiny's Singer" { fame 1 }
"#;
    let setup = full_table(&Shelf::with_source(source).build());
    let game = setup.start_with_events(Seed(1));
    let texts: Vec<String> = game.events(Viewer::Referee).map(|it| it.text).collect();
    for text in ["Lark's fame: 1 → 2", "The fame of Destiny's Singer: 1 → 2"] {
        assert!(texts.contains(&text.into()), "{texts:?}");
    }
}
