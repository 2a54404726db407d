//! Mistakes in a `table` block.

use crate::project::Project;

fn cardio_with(table: &str) -> Project {
    Project::with_source(&format!("use game \"cardio\"\n\ntable {{\n  {table}\n}}\n"))
}

#[test]
fn each_mistake_in_a_table_is_named() {
    for (line, words) in [
        ("player row hnad", "did you mean `hand`?"),
        ("player row own line", "Put it in a `shared row`."),
        ("shared row hand", "Put it in a `player row`."),
        ("player row hand; leave out hand", "on the table twice"),
        ("counter health", "attribute of a player or the game"),
        ("counter lead: icon \"scael-balance\"", "unknown-icon"),
        ("option \"Slot 1\": at slot 5 of own line", "from 1 to 4"),
        ("option \"Slot 1\": at slot 1 of hand", "It has no slots"),
        ("option \"fihgt\": label \"Go\"", "\"fight\""),
        ("felt \"green\"", "this is not a colour"),
    ] {
        let run = cardio_with(line).evc("check --deny warnings");
        run.ends_with_status(1).says(words);
    }
}
