//! Plain words that are typed as source.

use evc_driver::Tests;
use evc_testing::Shelf;

fn fix_for(line: &str) -> Option<String> {
    let card = format!("critter \"Ox\" {{\n  cost 1  power 1  health 1\n  {line}\n}}");
    let game = Shelf::starter().file("more.evc", card).compile(Tests::None);
    let error = game.diagnostics().iter().find(|it| it.is_error()).unwrap();
    let fix = error.fix.as_ref().filter(|fix| fix.name.is_some())?;
    assert!(!fix.is_safe);
    Some(fix.edits[0].replacement.clone())
}

#[test]
fn plain_words_get_a_fix_in_the_words_of_the_game() {
    for (typed, mended) in [
        (
            "when this dies: draw a card",
            "when this is defeated: draw 1 card",
        ),
        (
            "always: friendly critters have +1 health",
            "always: your critters have +1 health",
        ),
        (
            "when played { give all friendly critters +1 power; draw two cards }",
            "when played: give +1 power to each of your critters; draw 2 cards",
        ),
    ] {
        assert_eq!(fix_for(typed).as_deref(), Some(mended));
    }
}

#[test]
fn words_that_mean_nothing_get_none() {
    assert_eq!(fix_for("when this sneezes: draw a card"), None);
}
