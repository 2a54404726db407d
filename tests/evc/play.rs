//! `evc play --terminal`.

use crate::project::{GAMES, Project};

#[test]
fn a_person_can_play_every_game_to_its_end() {
    for game in GAMES {
        let input = "1\n".repeat(5000);
        let run = Project::empty().evc_with_input(
            &format!("play --terminal --game {game} --seed 2 --agent mcts:3"),
            &input,
        );
        let last_line = run.succeeds().stdout.lines().last().unwrap().to_owned();
        assert!(
            last_line.ends_with("wins.") || last_line.ends_with("a draw."),
            "{game}: {last_line}"
        );
    }
}

#[test]
fn the_table_explains_cards_and_mistakes_and_hides_the_other_hand() {
    let input = "? poison cloud\n77\nnonsense\nlook hand\nquit\n";
    let run = Project::empty().evc_with_input(
        "play --terminal --deck bees --deck plain-shapes --seed 1",
        input,
    );
    let run = run
        .succeeds()
        .says("Poison Cloud  ongoing")
        .says("The options go from 1 to");
    let run = run
        .says("That is no option")
        .says("Player 2 (mcts AI): 5 cards");
    assert!(!run.stdout.contains("SHAPE"));
}

#[test]
fn a_saved_game_goes_on_even_when_its_cards_have_changed() {
    let project = Project::extending_evil_cards("");
    project
        .evc_with_input(
            "play --terminal --seed 3 --save my.save --record my.jsonl",
            "end\nend\nquit\n",
        )
        .succeeds();
    project.evc("replay my.jsonl").succeeds();
    project.write(
        "cards.evc",
        "use game \"evil-cards\"\noverride phase draw: draw 1",
    );
    project
        .evc_with_input("play --terminal --resume my.save", "quit\n")
        .succeeds()
        .says("Round 3 · Main phase");
    project
        .evc("play --terminal --resume my.jsonl")
        .ends_with_status(2)
        .says("made with other cards or rules");
}

#[test]
fn a_game_in_the_terminal_is_kept_once_somebody_has_moved() {
    let project = Project::empty();
    let play = |input| project.evc_with_input("play --terminal --game cardio", input);
    let folder = project.path(".data/games/cardio");
    play("quit\n").succeeds();
    assert!(!folder.exists());
    play("1\nquit\n").succeeds();
    let files = std::fs::read_dir(folder)
        .unwrap()
        .map(|it| it.unwrap().path());
    let kept: Vec<_> = files.filter(|path| path.is_file()).collect();
    assert_eq!(kept.len(), 1);
    let run = project.run(&["replay", kept[0].to_str().unwrap()]);
    run.succeeds().says("1 passed");
}

#[test]
fn people_at_one_terminal_pass_the_screen_and_can_ask_for_a_hint() {
    let call = "play --terminal --seat 1 --seat 2 --seed 1";
    let run = Project::empty().evc_with_input(call, "hint\nend\n\nquit\n");
    let shown = run.succeeds().stdout;
    let (first, second) = shown.split_once("Pass the screen to Player 2").unwrap();
    assert!(first.contains("Hint: ") && first.contains("SHAPE") && !first.contains("PASTA"));
    assert!(second.contains("PASTA") && !second.contains("SHAPE"));
}
