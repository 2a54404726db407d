//! `evc package`.

use crate::project::{Project, Run};

#[test]
fn a_package_plays_by_itself_from_anywhere_with_its_decks_and_art() {
    let source = "use game \"cardio\"\noverride game \"mine\" {\n  title \"Paws: 2/3.\"\n  \
                  only the first player takes turns\n  default decks \"mine\", \"meadow\"\n}\n\
                  creature \"Zorilla\" {\n  power 9  health 9\n  art \"zorilla.jpg\"\n}\n";
    let art = include_bytes!("../../platform/render/tests/render/turned.jpg");
    let designer = Project::with_source(source)
        .file("decks/mine.deck", "6 Zorilla")
        .file("zorilla.jpg", art);
    let tester = Project::empty();
    let folder = tester.path("got");
    designer
        .run(&["package", "-o", folder.to_str().unwrap()])
        .succeeds();
    drop(designer);

    let rules = tester.read_bundle("got/Paws 2 3.evb");
    let layout = rules.layout();
    assert_eq!(layout.assets[layout.art["Zorilla"]].bytes(), art);
    assert!(
        tester
            .read("got/How to play.txt")
            .contains("Get a lead of 5.")
    );
    assert!(tester.read("got/Licences.txt").contains("Libertinus"));

    // Only where a display can be taken away does the program play in the terminal.
    if cfg!(target_os = "linux") {
        let mut program = tester.command_of(&folder.join("Paws 2 3"), &[]);
        let shown = Run::of(&mut program, "quit\n").stdout;
        assert!(
            shown.starts_with("Paws: 2/3.") && shown.contains("Zorilla"),
            "{shown}"
        );
    }
}

#[test]
fn a_game_that_could_not_be_played_is_not_packaged() {
    let project = Project::on_evil_cards_rules("");
    project
        .evc("package -o out")
        .ends_with_status(1)
        .says("no deck to play");
    let run = project.evc("package --game cardio -o out --program missing.exe");
    run.ends_with_status(2).says("cannot read missing.exe");
    assert!(!project.path("out").exists());
}

#[test]
fn a_program_for_another_system_keeps_its_extension() {
    let project = Project::empty().file("evc.exe", "MZ");
    project
        .evc("package --game cardio -o out --program evc.exe")
        .succeeds();
    assert_eq!(project.read("out/Cardio.exe"), "MZ");
    project
        .evc("sim --game out/Cardio.evb --games 1")
        .succeeds();
}
