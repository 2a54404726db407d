//! What a game table is given: films of moves, explanations of values, and playback.

use evc_runtime::stage::{Playback, Reason, Subject};
use evc_runtime::{Game, Generator, Move, Recording, Seed, Setup, Viewer};
use serde_json::json;

use crate::project::{GAMES, Project};
use crate::rules::{built_in, full_table, random_move};

#[test]
fn a_film_shows_what_the_move_then_does_and_a_playback_shows_it_again() {
    let viewer = Viewer::Seat(0);
    for name in GAMES {
        let (setup, mut random) = (full_table(&built_in(name)), Generator::new(Seed(4)));
        let mut recording = Recording::start(&setup, Seed(1), name);
        let mut films = vec![setup.opening(Seed(1)).1];
        let mut scenes = vec![recording.game().scene(viewer)];
        while films.len() < 40
            && let Some((seat, option)) = random_move(recording.game(), &mut random)
        {
            films.push(recording.game().film(seat, option));
            recording.apply(seat, option).unwrap();
            scenes.push(recording.game().scene(viewer));
        }
        let cues = films.iter().flat_map(|film| film.cues(viewer));
        let events: Vec<_> = recording.game().events(viewer).collect();
        assert_eq!(cues.map(|cue| cue.event).collect::<Vec<_>>(), events);

        let mut playback = Playback::new(recording.record(), Some(setup.rules())).unwrap();
        for (film, scene) in films.iter().zip(&scenes) {
            assert_eq!(playback.advance().unwrap().cues(viewer), film.cues(viewer));
            assert_eq!(playback.game().scene(viewer), *scene, "{name}");
            for cue in film.cues(viewer) {
                let scene = film.scene(&cue, viewer).unwrap();
                let mut pieces = scene.places.values().flatten();
                assert!(pieces.all(|piece| piece.id.is_some() == piece.card.card.is_some()));
                if let (Some(to), [Subject::Card(id)]) = (cue.to, &cue.subjects[..]) {
                    assert!(scene.find(*id).is_none_or(|(place, _)| place == to));
                }
            }
        }
        assert!(playback.advance().is_none() && playback.problem().is_none());
        playback.seek(1);
        assert_eq!(playback.game().scene(viewer), scenes[0]);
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
    let rules = Project::with_source(MEADOW).build();
    let setup = Setup::new(&rules, vec![Default::default()]).unwrap();
    let (mut game, viewer) = (setup.start_with_events(Seed(1)), Viewer::Seat(0));
    let scene = game.scene(viewer);
    let mut pieces = scene.places.values().flatten();
    let mouse = pieces.find(|piece| piece.card.card.as_deref() == Some("Mouse"));
    let mouse = Subject::Card(mouse.unwrap().id.unwrap());
    let reason = |card: Option<&str>, from: i64, to: i64| Reason {
        card: card.map(str::to_owned),
        is_rule: card.is_none(),
        from: from.into(),
        to: to.into(),
    };

    let mut held = scene.places.values().flatten().filter_map(|piece| piece.id);
    let farmer = Subject::Card(held.next().unwrap());
    assert!(game.explain(viewer, farmer, "size").is_some());
    assert_eq!(game.explain(Viewer::Spectator, farmer, "size"), None);

    take(&mut game, "feed", None);
    take(&mut game, "play", Some("Farmer"));
    take(&mut game, "play", Some("Sun"));
    let size = game.explain(viewer, mouse, "size").unwrap();
    assert_eq!((size.start, size.current), (1.into(), 9.into()));
    assert_eq!(size.changes, [reason(None, 1, 2)]);
    let modifiers = [reason(Some("Farmer"), 2, 5), reason(Some("Sun"), 5, 25)];
    assert_eq!(size.modifiers, modifiers);
    let weight = game.explain(viewer, mouse, "weight").unwrap();
    assert_eq!((weight.current, weight.modifiers), (90.into(), vec![]));

    take(&mut game, "recall", None);
    assert_eq!(game.explain(viewer, mouse, "size").unwrap().changes, []);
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
    let setup = full_table(&Project::with_source(source).build());
    let cues = setup.opening(Seed(1)).1.cues(Viewer::Referee);
    let texts: Vec<&str> = cues.iter().map(|cue| cue.event.text.as_str()).collect();
    for text in ["Lark's fame: 1 → 2", "The fame of Destiny's Singer: 1 → 2"] {
        assert!(texts.contains(&text), "{texts:?}");
    }
}
