//! Mistakes in a `table` block.

use evc_driver::Tests;
use evc_testing::{Shelf, rendered};

fn cardio_with(table: &str) -> Shelf {
    Shelf::with_source(&format!("use game \"cardio\"\n\ntable {{\n  {table}\n}}\n"))
}

#[test]
fn each_mistake_in_a_table_is_named() {
    for (line, words) in [
        ("player row hnad", "did you mean `hand`?"),
        ("player row own line", "Put it in a `shared row`."),
        ("shared row hand", "Put it in a `player row`."),
        ("player row hand; leave out hand", "on the table twice"),
        ("counter health", "attribute of a player or the game"),
        ("option \"Slot 1\": at slot 5 of own line", "from 1 to 4"),
        ("option \"Slot 1\": at slot 1 of hand", "It has no slots"),
        ("option \"fihgt\": label \"Go\"", "\"fight\""),
        ("sort deck by cost", "Only a row or stacks can be sorted."),
        ("tuck under power", "this line cannot show `power`"),
        ("tuck under host", "there is no attribute called `host`"),
        (
            "shared column front line",
            "only a zone that is a row can stand in the column",
        ),
        ("sort hand by helth", "did you mean `health`?"),
        ("felt \"green\"", "this is not a colour"),
    ] {
        let compilation = cardio_with(line).compile(Tests::None);
        let said = rendered(compilation.diagnostics(), &compilation);
        assert!(said.contains(words), "{said}");
    }
}
