//! A game from a stranger can neither read the user's other files nor drive their terminal.

use crate::pictures::{plain_png, svg};
use crate::project::Project;

fn downloaded() -> Project {
    let project = Project::empty();
    project.evc("new game").succeeds();
    project
}

#[cfg(unix)]
mod links {
    use std::fs;

    use super::{Project, downloaded};

    const SECRET: &str = "hunter2 {\n";

    fn link(project: &Project, name: &str, target: &str) {
        let path = project.path(name);
        let _ = fs::remove_dir_all(&path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(project.path(target), path).unwrap();
    }

    #[test]
    fn no_link_shows_a_file_from_outside() {
        for (name, target, line, complaint) in [
            ("extra.evc", "home/a.evc", "", "out of the game's folder"),
            (
                "tests/extra.evc",
                "home/secret",
                "",
                "out of the game's folder",
            ),
            ("tests", "home", "", "out of the game's folder"),
            (
                "decks/extra.deck",
                "home/secret",
                "",
                "out of the game's folder",
            ),
            ("decks", "home", "", "out of the game's folder"),
            (
                "campaign/story.evc",
                "home/secret",
                "",
                "out of the game's folder",
            ),
            (
                "more/extra.evc",
                "home/secret",
                "use \"more/extra.evc\"",
                "no .evc file",
            ),
            (
                "games/other",
                "home",
                "use decks \"other\"",
                "no game called `other`",
            ),
        ] {
            let mut project = downloaded().file("game/uses.evc", line);
            for secret in ["secret", "a.evc", "a.deck", "decks/a.deck"] {
                project = project.file(&format!("home/{secret}"), SECRET);
            }
            link(&project, &format!("game/{name}"), target);
            let checked = project
                .evc("check game")
                .ends_with_status(1)
                .says(complaint);
            for run in [
                checked,
                project.evc("fmt game"),
                project.evc("sim --game game"),
            ] {
                assert!(!format!("{run:?}").contains("hunter2"), "{name}: {run:?}");
            }
        }
    }

    #[test]
    fn a_link_is_followed_inside_the_folder_or_where_use_names_a_source() {
        let project = downloaded();
        fs::rename(project.path("game/rules.evc"), project.path("shared.evc")).unwrap();
        link(&project, "game/rules.evc", "shared.evc");
        link(&project, "game/decks/again.deck", "game/decks/pond.deck");
        link(&project, "shortcut", "game");
        project.evc("check game").succeeds();
        project.evc("check shortcut").succeeds();
    }
}

#[test]
fn use_reads_nothing_but_sources() {
    let project = downloaded().file("secret.txt", "hunter2");
    project.write("game/uses.evc", "use \"../secret.txt\"\n");
    let run = project
        .evc("check game")
        .ends_with_status(1)
        .says("secret.txt.evc");
    assert!(!run.stdout.contains("hunter2"));
}

#[test]
fn rules_from_above_give_no_right_to_the_pictures_there() {
    let card = "use \"../rules.evc\"\ntrick \"Peek\" {\n  cost 1\n  art \"../private.png\"\n}\n";
    let project = downloaded()
        .file("game/private.png", plain_png([1, 2, 3]))
        .file("game/downloaded/cards.evc", card);
    project
        .evc("check game/downloaded")
        .ends_with_status(1)
        .says("outside the game's folder");
}

#[test]
fn a_picture_cannot_bring_in_another_file() {
    let project = downloaded().file("private.png", plain_png([1, 2, 3]));
    let image = format!(
        "<image href='{}' width='9' height='9'/>",
        project.path("private.png").display()
    );
    project.write("game/a.svg", svg(&image));
    project.write(
        "game/more.evc",
        "trick \"Peek\" {\n  cost 1\n  art \"a.svg\"\n}\n",
    );
    project.evc("check game").ends_with_status(1).says("a.svg");
}

#[test]
fn no_command_lets_a_game_drive_the_terminal() {
    const CODES: &str = "\u{1B}]0;title\u{7}\u{1B}[2J\u{9B}";
    let project = downloaded();
    project.evc("new old").succeeds();
    for file in [
        "cards.evc",
        "rules.evc",
        "decks/hedge.deck",
        "tests/cards.evc",
        "tests/rules.evc",
    ] {
        let mut text = project
            .read(&format!("game/{file}"))
            .replace("life is 10", "life is 9");
        for words in [
            "Fox",
            "Big plans",
            "\"Game",
            "\"Critter",
            "A guard",
            "End the turn",
            "An empty deck",
        ] {
            text = text.replace(words, &format!("{words}{CODES}"));
        }
        project.write(&format!("game/{file}"), text);
    }
    #[cfg(unix)]
    project.write(&format!("game/{CODES}.evc"), "\n\n\n");
    project.write(
        "position.txt",
        format!("your hand: \"Fox{CODES}\"\nyour energy: 9\n"),
    );
    project.write("changes.csv", format!("name,cost,{CODES}\nFox{CODES},1\n"));
    let calls = "check; check --format github; check --format json; check --format sarif; test; cards; \
                 cards --json; describe Tadpole; doc; diff ../old .; disasm; play --terminal; \
                 sim --games 2 --record ../games.jsonl; replay ../games.jsonl --game ../old; \
                 balance --agent greedy --games 200; hint ../position.txt; import ../changes.csv --dry-run";
    let formatting = cfg!(unix).then_some("fmt --check");
    for call in calls.split("; ").chain(formatting) {
        let run = project.evc_in_colour("game", call);
        let printed = run.stdout + &run.stderr;
        assert!(run.status < 2, "{call}: {printed}");
        let is_obeyed =
            ["\u{1B}]", "\u{7}", "\u{1B}[2J", "\u{9B}"].map(|code| printed.contains(code));
        assert_eq!(is_obeyed, [false; 4], "{call}");
    }
}

#[test]
fn no_name_chooses_where_an_export_is_written() {
    let project = downloaded();
    let rules = project
        .read("game/rules.evc")
        .replace("\"Game\"", "\"../../title\"")
        .replace("\"game\"", "\"../../name\"");
    project.write("game/rules.evc", rules);
    project.write("game/more.evc", "trick \"../../card\" {\n  cost 1\n}\n");
    for format in ["png", "tts"] {
        project
            .evc(&format!(
                "export {format} --game game --card ../../card --out a/b/out"
            ))
            .succeeds();
    }
    let count = |folder| project.files_in(folder).len();
    assert_eq!([count("a"), count("a/b")], [1, 1]);
    assert!(count("a/b/out") >= 3);
}
