//! What people write without the manual compiles, where it has one honest reading.

use evc_driver::Tests;
use evc_testing::{Shelf, assert_tests_pass, rendered_errors};

fn starter_with(source: &str) -> Shelf {
    Shelf::starter().file("more.evc", source)
}

/// A trick with these steps has the same text, and passes the same test, as one with those.
#[track_caller]
fn means(rules: &str, (loose, plain): (&str, &str), test: &str) {
    let texts = [loose, plain].map(|steps| {
        let game = starter_with(&format!(
            "{rules}\ntrick \"Splash\" {{\n cost 0\n when played {{ {steps} }}\n}}\n\
             test \"it works\" {{\ngiven your hand: \"Splash\"\n{test}\n}}"
        ));
        assert_tests_pass(&game);
        text_of_splash(&game)
    });
    assert_eq!(texts[0], texts[1]);
}

fn text_of_splash(game: &Shelf) -> String {
    let rules = game.build();
    rules.card("Splash").unwrap().text().to_owned()
}

#[test]
fn a_counts_one_of_what_the_game_counts() {
    let test = "given your deck: 3 \"Heron\"\nyou choose to play \"Splash\"\n\
                expect count of your hand is 1\nexpect your life is 21";
    means(
        "",
        ("draw a card; gain a life", "draw 1; gain 1 life"),
        test,
    );
    let nonsense = starter_with("verb dip: draw a critter").compile(Tests::None);
    assert!(nonsense.has_errors());
}

#[test]
fn a_games_own_words_win_over_a_loose_wording() {
    let test = "you choose to play \"Splash\"\nexpect your life is 25";
    let game = starter_with(&format!(
        "verb draw a card: gain 5 life\n\
         trick \"Splash\" {{ cost 0; when played: draw a card }}\n\
         test \"own\" {{\ngiven your hand: \"Splash\"\n{test}\n}}"
    ));
    assert_tests_pass(&game);
}

#[test]
fn for_each_may_go_on_with_a_number() {
    let test = "given enemy field: 3 \"Tadpole\"\nyou choose to play \"Splash\"\n\
                expect count of enemy field is 1";
    for each in ["each", "each of"] {
        let loose = format!("for {each} 2 random enemy critters: defeat it");
        means("", (&loose, "for 2 random enemy critters: defeat it"), test);
    }
}

#[test]
fn it_means_a_choice_of_up_to_one() {
    let steps = |pronoun| format!("choose up to 1 enemy critter; defeat {pronoun}");
    let test = "given enemy field: \"Heron\"\nyou choose to play \"Splash\"\nyou choose \"Heron\"\n\
                expect enemy field is empty";
    means("", (&steps("it"), &steps("them")), test);
}

#[test]
fn an_attribute_that_holds_a_player_or_a_card_can_own_things() {
    let rules = "attribute dealer of game: player\nattribute pet of player: card";
    let steps = (
        "set the dealer's life to your pet's power",
        "set life of the dealer to power of your pet",
    );
    let test = "given your field: \"Heron\"\nset the dealer to enemy\n\
                set your pet to \"Heron\"\nyou choose to play \"Splash\"\nexpect enemy life is 2";
    means(rules, steps, test);
}

#[test]
fn a_declared_value_is_added_up_like_an_attribute() {
    let game = starter_with(
        "value bulk of (target: critter) = power of target + health of target\n\
         trick \"Splash\" { cost 0; when played: gain (total bulk of your critters) life }\n\
         test \"it adds up\" {\n given your field: \"Heron\", \"Tadpole\"\n \
         given your hand: \"Splash\"\n you choose to play \"Splash\"\n \
         expect your life is 26\n expect the highest bulk of your critters is 4\n}",
    );
    assert_tests_pass(&game);
    let text = text_of_splash(&game);
    assert!(text.contains("the total bulk of your"), "{text}");
}

#[test]
fn a_hole_may_be_called_where() {
    assert_tests_pass(&starter_with(
        "verb stow (card: card) (into (where: zone = your discard)): move card to where\n\
         test \"the default\" {\n given your hand: \"Heron\"\n stow \"Heron\" in your hand\n \
         expect your discard is \"Heron\"\n}",
    ));
}

#[test]
fn a_secret_choice_of_one_card_or_of_several_compiles() {
    let errors = |steps| {
        let game = starter_with(&format!("verb pass {{ {steps} }}"));
        rendered_errors(&game.compile(Tests::None))
    };
    let several = "each player secretly chooses 3 cards in their hand: move them to their deck";
    assert_eq!(errors(several), "");
    let repeated = "repeat 3 times { \
                    each player secretly chooses a card in their hand: move it to their deck }";
    assert_eq!(errors(repeated), "");
}

#[test]
fn a_subject_before_a_verb_that_takes_none_is_named_as_the_mistake() {
    starter_with("verb dip (card: card): reveal card\nverb dive (card: card): you dip card")
        .is_refused_with("takes no subject");
}

#[test]
fn cards_that_are_sought_in_play_and_never_are_there_get_a_warning() {
    let found = starter_with(
        "override zone field: row, in play, holds critter\nverb dip: reveal each trick",
    )
    .compile(Tests::None);
    let mut messages = found.diagnostics().iter().map(|it| it.message.as_str());
    assert!(messages.any(|it| it == "a trick is never in play, so this finds none"));
}

#[test]
fn a_failed_test_lists_the_options_as_a_test_would_write_them() {
    let game = starter_with(
        "test \"lost\" {\n given your hand: 2 \"Tadpole\"\n given enemy hand: \"Heron\"\n \
         move a chosen card in any hand to your discard\n you choose yes\n expect the game goes on\n}",
    );
    let compilation = game.compile(Tests::All);
    let result = compilation.run_tests(|name| name == "lost").next().unwrap();
    assert!(format!("{result:?}").contains(r#"`\"Tadpole\"` and `in enemy hand at place 1`"#));
}
