//! A line with two readings, or one that can never work, is an error that `--fix` mends.

use super::{RULES, compiled, errors};

/// A source, its error, and what the fix makes of it.
#[rustfmt::skip]
const MENDED: [(&str, &str, &str); 24] = [
    (
        "land \"C\" {\n  at your dawn {\n    gain 1 gold\n  }\n}",
        "never-works",
        "land \"C\" {\n  # Never worked: at your dawn {\n  #   gain 1 gold\n  #   }\n  \n}",
    ),
    (
        "land \"C\" { cost 1; always: you have +1 mood }",
        "never-works",
        "# Never worked: always: you have +1 mood\nland \"C\" { cost 1;  }",
    ),
    (
        "kind stone: at your dawn: ring",
        "never-works",
        "# Never worked: at your dawn: ring\nkind stone",
    ),
    (
        "land \"C\" { while this is in perch: you have +1 mood }",
        "never-works",
        "# Never worked: while this is in perch: you have +1 mood\nland \"C\" {  }",
    ),
    (
        "attribute age of unit: number, changes only if it is in play\nverb act: give +1 age to each unit in your hand",
        "never-works",
        "attribute age of unit: number, changes only if it is in play\n# Never worked: give +1 age to each unit in your hand\nverb act: do nothing",
    ),
    (
        "attribute age of unit: number, changes only if it is in play\ncharm \"C\" { always: units in your hand have +1 age }",
        "never-works",
        "attribute age of unit: number, changes only if it is in play\n# Never worked: always: units in your hand have +1 age\ncharm \"C\" {  }",
    ),
    (
        "verb act { stop; ring; ring }",
        "never-works",
        "# Never worked: ring; ring\nverb act { stop; do nothing }",
    ),
    (
        "verb act { announce you ring; if cancelled: stop }",
        "never-works",
        "# Never worked: if cancelled: stop\nverb act { announce you ring; do nothing }",
    ),
    ("verb act: draw 1, asking \"Sure?\"", "never-works", "verb act: draw 1"),
    ("when you ring, only once, at most 2 times: draw 1", "never-works", "when you ring, at most 2 times: draw 1"),
    ("verb act: afterwards, every 2nd time: ring", "never-works", "verb act: afterwards: ring"),
    (
        "verb adjust by (amount: number): gain amount mood\nverb act: adjust by -1",
        "never-works",
        "verb adjust by (amount: signed number): gain amount mood\nverb act: adjust by -1",
    ),
    ("verb act: destroy up to 0 units", "never-works", "# Never worked: destroy up to 0 units\nverb act: do nothing"),
    ("verb act: choose a number from 3 to 1", "never-works", "# Never worked: choose a number from 3 to 1\nverb act: do nothing"),
    (
        "verb act: move the leftmost unit to slot 2 of your perch",
        "never-works",
        "# Never worked: move the leftmost unit to slot 2 of your perch\nverb act: do nothing",
    ),
    (
        "unit \"C\" { at your dawn: discard this }",
        "never-works",
        "# Never worked: discard this\nunit \"C\" { at your dawn: do nothing }",
    ),
    (
        "when a unit would take damage: afterwards: lower the amount by 1",
        "never-works",
        "# Never worked: lower the amount by 1\nwhen a unit would take damage: afterwards: do nothing",
    ),
    (
        "when a unit dies: if enemy has a unit: banish it",
        "ambiguous",
        "when a unit dies: if enemy has a unit: banish target",
    ),
    (
        "verb act { deal 2 damage to each unit; gain that many gold }",
        "ambiguous",
        "verb act { deal 2 damage to each unit; gain (count of them) gold }",
    ),
    (
        "when you ring { enemy chooses a unit; they gain 1 gold }",
        "ambiguous",
        "when you ring { enemy chooses a unit; you gain 1 gold }",
    ),
    ("verb act: destroy each random unit", "ambiguous", "verb act: destroy each unit"),
    ("verb act: destroy a random chosen unit", "ambiguous", "verb act: destroy a chosen unit"),
    (
        "unit \"C\" { when played { choose a unit; destroy each other unit } }",
        "ambiguous",
        "unit \"C\" { when played { choose a unit; destroy each unit other than this } }",
    ),
    (
        "unit \"C\" { when a unit dies: bounce another random unit }",
        "ambiguous",
        "unit \"C\" { when a unit dies: bounce a random unit other than this }",
    ),
];

/// Makes the safe fix of the source's one error.
fn with_its_fix(source: &str) -> String {
    let compilation = compiled(source);
    let error = compilation.diagnostics().iter().find(|d| d.is_error());
    let fix = error.and_then(|error| error.fix.as_ref()).unwrap();
    assert!(fix.is_safe, "{source}");
    let mut text = compilation
        .sources()
        .whole_text(fix.edits[0].site)
        .to_owned();
    for edit in fix.edits.iter().rev() {
        text.replace_range(edit.site.range(), &edit.replacement);
    }
    text[RULES.len()..].trim_matches('\n').to_owned()
}

#[test]
fn a_line_that_is_idle_or_unclear_is_refused_and_mended() {
    for (source, code, mended) in MENDED {
        assert_eq!(errors(&compiled(source)), [code], "{source}");
        let fixed = with_its_fix(source);
        assert_eq!(fixed, mended);
        assert_eq!(errors(&compiled(&fixed)), [""; 0], "{fixed}");
    }
}

#[test]
fn steps_that_are_put_off_refuse_what_cannot_wait() {
    let abilities = [
        "when played { bounce each unit; at dawn: banish them }",
        "when a unit would take damage: at dawn: cancel it",
        "when a unit would take damage: at dawn: raise the amount by 1",
        "when played { choose a unit; if a unit with cost above its cost died this turn: ring }",
    ];
    for ability in abilities {
        let source = format!("charm \"C\" {{ {ability} }}");
        assert_eq!(errors(&compiled(&source)), ["not-kept"], "{source}");
    }
}

#[test]
fn a_value_depends_on_itself_only_within_a_kind() {
    let aura = |kind| format!("always: your {kind} have +total cost of your charms cost");
    assert_eq!(errors(&compiled(&aura("units"))), [""; 0]);
    assert_eq!(errors(&compiled(&aura("cards"))), ["cycle"]);
}
