use std::io::Write;

use crate::project::{Project, repository};

#[test]
fn a_package_plays_by_itself_from_anywhere_with_its_decks_and_art() {
    let source = "use game \"cardio\"\noverride game \"mine\" {\n  title \"Paws: 2/3.\"\n  \
                  only the first player takes turns\n  default decks \"mine\", \"meadow\"\n}\n\
                  creature \"Zorilla\" {\n  power 9  health 9\n  art \"zorilla.jpg\"\n}\n";
    let art = std::fs::read(repository().join("tests/evc/turned.jpg")).unwrap();
    let designer = Project::with_source(source).file("decks/mine.deck", "6 Zorilla");
    let (designer, tester) = (designer.file("zorilla.jpg", &art), Project::empty());
    let folder = tester.path("got");
    designer
        .run(&["package", "-o", folder.to_str().unwrap()], "")
        .succeeds();
    drop(designer);

    let rules = evc_runtime::Rules::from_bundle(&tester.read("got/Paws 2 3.evb")).unwrap();
    let layout = &rules.program().layout;
    assert_eq!(layout.assets[layout.art["Zorilla"]].bytes(), art);
    assert!(
        tester
            .read("got/How to play.txt")
            .contains("Get a lead of 5.")
    );
    assert!(tester.read("got/Licences.txt").contains("Libertinus"));

    // Only where a display can be taken away does the program play in the terminal.
    if cfg!(target_os = "linux") {
        let mut program = tester
            .command_of(&folder.join("Paws 2 3"), &[])
            .spawn()
            .unwrap();
        program.stdin.take().unwrap().write_all(b"quit\n").unwrap();
        let shown = String::from_utf8(program.wait_with_output().unwrap().stdout).unwrap();
        assert!(
            shown.starts_with("Paws: 2/3.") && shown.contains("Zorilla"),
            "{shown}"
        );
    }
}

#[test]
fn a_game_that_could_not_be_played_is_not_packaged() {
    let project = Project::with_source("use rules \"evil-cards\"\n");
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
