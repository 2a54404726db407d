//! A style's own wordings.

use evc_driver::Tests;
use evc_testing::{Shelf, rendered, repository};

use crate::probe_text;

fn with_probe(game: &str, probe: &str) -> Shelf {
    Shelf::copy_of(&repository().join(game)).file("probe.evc", probe)
}

/// The Classic set's rules and style, which lie beside those of Skirmish.
fn classic(kind: &str, body: &str) -> String {
    let rules = repository().join("tests/peers/hearthstone/cards.evc");
    let source = format!(
        "use {:?}\n{kind} \"Probe\" {{\ndraft\n{body}\n}}",
        rules.to_str().unwrap()
    );
    evc_terms::markup::plain(&probe_text(&Shelf::with_source(&source)))
}

#[test]
fn labels_pairs_tokens_and_brackets_are_the_styles() {
    for (body, text) in [
        (
            "target a character\nbattlecry: deal 7 damage to it",
            "Battlecry: Deal 7 damage.",
        ),
        (
            "when a friendly minion dies: give +3 attack and +1 health to this",
            "Whenever a friendly minion dies, gain +3/+1.",
        ),
        (
            "deathrattle: summon \"Gnoll\"",
            "Deathrattle: Summon a 2/2 Gnoll with Taunt.",
        ),
        (
            "always: your weapons have -3 cost",
            "Your weapons cost (3) less.",
        ),
        (
            "overload 4\nbattlecry: draw 2",
            "Battlecry: Draw 2 cards. Overload: (4)",
        ),
    ] {
        assert_eq!(classic("minion", body), text);
    }
}

#[test]
fn a_target_that_a_condition_asks_about_is_chosen_first() {
    let body = "target a minion\nwhen cast: if it is damaged: destroy it";
    assert_eq!(
        classic("spell", body),
        "Choose a minion. If it is damaged, destroy it."
    );
}

#[test]
fn a_fixed_gain_has_a_line_of_its_own_and_any_other_a_sentence() {
    let text = |steps: &str| {
        let probe = format!("action \"Probe\" {{ cost 1; when played: {steps} }}");
        evc_terms::markup::plain(&probe_text(&with_probe("tests/peers/dominion", &probe)))
    };
    assert_eq!(
        text("draw 1; gain 2 actions and 1 buy"),
        "+1 Card\n+2 Actions\n+1 Buy"
    );
    assert_eq!(text("draw your coins"), "Draw cards equal to your Coins.");
}

#[test]
fn an_ability_that_does_not_wait_says_so() {
    let probe = "creature \"Probe\" { draft; tap this, at once: gain 1 mana }";
    let text = probe_text(&with_probe("examples/stack", probe));
    assert_eq!(text, "Tap this card: Gain 1 Mana. This happens at once.");
}

#[test]
fn a_style_cannot_give_two_events_the_same_words() {
    let rules = "event (who: player) buys (card: card)\n\
        style { write \"when {who} plays {card}\" for \"when {who} buys {card}\" }";
    Shelf::starter()
        .file("more.evc", rules)
        .is_refused_with("would read the same");
}

#[test]
fn the_generated_texts_of_games_with_a_voice_pass_every_lint() {
    for game in ["tests/peers/hearthstone", "tests/peers/dominion"] {
        let game = Shelf::at(repository().join(game)).compile(Tests::None);
        assert_eq!(rendered(game.diagnostics(), &game), "");
    }
}
