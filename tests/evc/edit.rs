//! What `evc edit` refuses before it opens a window.

use crate::project::Project;

#[test]
#[cfg(all(feature = "windows", target_os = "linux"))]
fn with_no_display_the_editor_says_so() {
    Project::extending_evil_cards("")
        .evc("edit")
        .ends_with_status(2)
        .says("there is no display");
}

#[test]
fn the_editor_refuses_what_is_no_source() {
    let project = Project::empty().file("game.evb", Project::bundle_of("arena"));
    let run = project.evc("edit game.evb");
    run.ends_with_status(2).says("needs a game's source");
    project
        .evc("edit lost.evc")
        .ends_with_status(2)
        .says("cannot read lost.evc");
}
