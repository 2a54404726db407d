//! `evc fmt`.

use crate::project::{Project, repository};

#[test]
fn a_file_with_a_syntax_error_is_not_formatted() {
    let project = Project::with_source("minion \"A\"   {\n");
    project.evc("fmt").ends_with_status(1).says("never closed");
    assert_eq!(project.read("cards.evc"), "minion \"A\"   {\n");
}

#[test]
fn our_own_sources_are_formatted() {
    Project::empty()
        .run(&["fmt", "--check", repository().to_str().unwrap()])
        .succeeds();
}
