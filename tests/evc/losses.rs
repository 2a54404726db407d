//! No command destroys what it was not asked to.

use std::io::{BufRead, BufReader, Write};

use crate::project::{Project, Run};

const PLAY: &str = "play --terminal --agent random";

fn play(project: &Project, options: &str, moves: &str) -> Run {
    project.evc_with_input(&format!("{PLAY} {options}"), &format!("{moves}quit\n"))
}

#[test]
fn resuming_one_of_several_games_leaves_the_others() {
    let project = Project::starter();
    project.evc("sim --games 3 --record all.jsonl").succeeds();
    let others = project.read("all.jsonl");
    play(&project, "--resume all.jsonl", "")
        .succeeds()
        .says("several games");
    assert_eq!(project.read("all.jsonl"), others);

    play(&project, "--seed 1 --record one.jsonl", "end\n").succeeds();
    let first = project.read("one.jsonl");
    project.write("all.jsonl", first.clone() + &others);
    play(&project, "--resume all.jsonl", "end\n").succeeds();
    let now = project.read("all.jsonl");
    assert!(now.ends_with(&others) && !now.starts_with(&first));
}

#[test]
fn a_new_game_keeps_a_copy_of_the_one_in_its_file() {
    for option in ["--save", "--record"] {
        let project = Project::starter();
        play(&project, &format!("--seed 1 {option} my.save"), "end\n").succeeds();
        let earlier = project.read("my.save");
        play(&project, &format!("--seed 2 {option} my.save"), "")
            .succeeds()
            .says("kept as my.save.earlier-1");
        assert_eq!(project.read("my.save.earlier-1"), earlier);

        project.write("notes.txt", "Mine.");
        play(&project, &format!("{option} notes.txt"), "").ends_with_status(2);
        assert_eq!(project.read("notes.txt"), "Mine.");
    }
}

#[test]
fn a_save_that_changes_during_the_game_is_kept_and_so_is_the_game() {
    let project = Project::starter();
    play(&project, "--seed 1 --save my.save", "end\n").succeeds();
    let mut game = project
        .command("play --terminal --resume my.save")
        .spawn()
        .unwrap();
    let mut shown = BufReader::new(game.stdout.take().unwrap()).lines();
    shown.next().unwrap().unwrap();
    project.write("my.save", "From elsewhere.");
    game.stdin
        .take()
        .unwrap()
        .write_all(b"end\nquit\n")
        .unwrap();
    shown.for_each(drop);
    Run::from(game.wait_with_output().unwrap()).says("my.save.other-1");
    assert_eq!(project.read("my.save"), "From elsewhere.");
    play(&project, "--resume my.save.other-1", "")
        .succeeds()
        .says("Round 3");
}

#[test]
fn no_result_replaces_a_game_that_somebody_has_played() {
    let project = Project::starter();
    play(&project, "--save my.save --record my.jsonl", "end\n").succeeds();
    for file in ["my.save", "my.jsonl"] {
        let before = project.read(file);
        for call in [
            "sim --games 1 --record",
            "build -o",
            "export csv --out",
            "export pdf --out",
        ] {
            let run = project.evc(&format!("{call} {file}"));
            run.ends_with_status(2).says("this is a saved game");
        }
        assert_eq!(project.read(file), before);
    }
}

#[test]
fn only_a_bundle_replaces_a_bundle() {
    let project = Project::starter();
    project.evc("build -o game.evb").succeeds();
    for call in ["sim --games 1 --record", "export csv --out"] {
        let run = project.evc(&format!("{call} game.evb --game game.evb"));
        run.ends_with_status(2).says("this is a bundle");
    }
    project.evc("build -o game.evb").succeeds();
}

#[test]
fn a_package_replaces_only_an_earlier_package() {
    let project = Project::starter()
        .file("program", "A stand-in.")
        .file("mine/Licences.txt", "Mine.");
    let package = |folder| project.evc(&format!("package --program program -o {folder}"));
    package("mine")
        .ends_with_status(2)
        .says("would be overwritten");
    assert_eq!(project.files_in("mine"), ["Licences.txt"]);
    package("out").succeeds();
    package("out").succeeds();
}

#[test]
fn an_export_never_replaces_the_games_own_art() {
    let art = crate::pictures::plain_png([9, 9, 9]);
    let project = Project::starter();
    project.evc("export png --card Fox --out art").succeeds();
    let path = format!("art/{}", project.files_in("art")[0]);
    project.write(&path, &art);
    crate::import::import(&project, &format!("name,art\nFox,{path}\n")).succeeds();
    let run = project.evc("export png --card Fox --out art");
    run.ends_with_status(2).says("a picture that the game uses");
    assert_eq!(std::fs::read(project.path(&path)).unwrap(), art);
}

#[test]
fn a_table_that_another_program_made_is_not_dropped() {
    let project = Project::starter();
    let call = "balance --agent greedy --games 200 --sqlite";
    project.evc(&format!("{call} ours.db")).succeeds();
    project.evc(&format!("{call} ours.db")).succeeds();
    let theirs = rusqlite::Connection::open(project.path("theirs.db")).unwrap();
    (theirs.execute_batch("CREATE TABLE cards (idea TEXT); INSERT INTO cards VALUES ('Yak')"))
        .unwrap();
    let run = project.evc(&format!("{call} theirs.db"));
    run.ends_with_status(2).says("`cards` is not from evc");
    let idea = theirs.query_row("SELECT idea FROM cards", [], |row| row.get::<_, String>(0));
    assert_eq!(idea.unwrap(), "Yak");
}

#[test]
fn of_imports_at_once_each_is_kept_or_fails() {
    let project = Project::starter();
    let imports = ["Yak", "Gnu", "Emu", "Koi"].map(|name| {
        project.write(&format!("{name}.csv"), format!("name,cost\n{name},1\n"));
        (
            name,
            project
                .command(&format!("import {name}.csv"))
                .spawn()
                .unwrap(),
        )
    });
    let runs = imports.map(|(name, import)| (name, Run::from(import.wait_with_output().unwrap())));
    let source = project.read("cards.evc");
    assert!(runs.iter().any(|(_, run)| run.status == 0));
    for (name, run) in runs {
        assert_eq!(source.contains(&format!("\"{name}\"")), run.status == 0);
        assert!(run.status == 0 || run.stderr.contains("changed it meanwhile"));
    }
}
