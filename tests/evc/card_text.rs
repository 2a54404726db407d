//! The commands that show the text of cards.

use crate::project::Project;

#[test]
fn describe_shows_the_text_the_source_and_who_names_the_card() {
    Project::empty()
        .evc("describe chicken")
        .succeeds()
        .says("Crossed the road.")
        .says("minion \"Chicken\" {")
        .says("Ultimate Fusion, Chick-inator and Poultry Farm");
}

#[test]
fn diff_writes_what_was_added_removed_and_changed() {
    let set = |cards: &str| format!("use rules \"evil-cards\"\n{cards}");
    let old = set(
        "instant \"Sip\" { id 1  cost 1  common; when played: draw 1 }\n\
         instant \"Gone\" { id 2  cost 1  common; when played: gain 1 ep }\n\
         instant \"Same\" { id 3  cost 1  common; when played: gain 2 ep }\n",
    );
    let new = set(
        "instant \"Gulp\" { id 1  cost 2  common  formerly \"Sip\"; when played: draw 3 }\n\
         instant \"Same\" {\n id 3  cost 1  common\n # A comment.\n when played { gain 2 ep }\n}\n\
         instant \"*New*\" { id 4  cost 1  rare; when played: deal 2 }\n",
    );
    let project = Project::empty().file("old.evc", old).file("new.evc", new);
    insta::assert_snapshot!(project.evc("diff old.evc new.evc").succeeds().stdout);
    project
        .evc("diff new.evc new.evc")
        .succeeds()
        .says("Nothing has changed.");
}
