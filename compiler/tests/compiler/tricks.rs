//! The language in a game unlike the built-in ones: one shared deck, dealt hands and suits.

use evc_driver::{Code, Tests};
use evc_testing::{Shelf, assert_tests_pass, repository};

fn tricks_with(more: &str) -> Shelf {
    Shelf::copy_of(&repository().join("examples/tricks")).file("more.evc", more)
}

fn card_that(does: &str) -> Shelf {
    tricks_with(&format!(
        "adjective leading of player = highest by tricks\n\
         suited \"New\" {{\n  rank 0  CLUBS\n  when played: {does}\n}}\n"
    ))
}

fn text_of_card_that(does: &str) -> String {
    let rules = card_that(does).build();
    rules.card("New").unwrap().text().to_owned()
}

#[test]
fn a_picked_value_of_a_choice_has_a_text() {
    for (does, reads) in [
        (
            "set the trump suit to a chosen suit",
            "to a suit of your choice.",
        ),
        ("set the trump suit to a random suit", "to a random suit."),
        (
            "enemy chooses a suit; set the led suit to that suit",
            "the next player chooses a suit",
        ),
    ] {
        let text = text_of_card_that(does);
        assert!(text.contains(reads), "{text}");
    }
}

#[test]
fn a_ranking_takes_a_value_by_its_name() {
    let more = "value oddness of (card: card) = 0 - rank of card\n\
                adjective oddest = highest by oddness\n\
                test \"t\" {\n  given table: \"4 of Clubs\", \"2 of Clubs\", \"3 of Clubs\"\n  \
                expect rank of the oddest card in table is 2\n}\n";
    assert_tests_pass(&tricks_with(more));
}

#[test]
fn a_first_guess_is_told_what_to_write() {
    for (guess, advice) in [
        (
            "the player with the most tricks wins",
            "`adjective best of player = highest by tricks`",
        ),
        (
            "move the card in table with the lowest rank to discard",
            "`adjective best = lowest by rank`",
        ),
        ("move the first card in table to discard", "`leftmost`"),
        (
            "choose one { option \"A\": gain 1 trick; option \"B\": gain 2 tricks }",
            "a line of its own",
        ),
        ("put this in the deck", "`evc doc --all`"),
        ("set the led suit to that suit", "nothing to refer to"),
        ("choose a suit; set the led suit to it", "`that suit`"),
        ("end the turn", "`, ends the phase`"),
        (
            "the next player takes the next turn; that player wins",
            "could mean two players",
        ),
    ] {
        card_that(guess).is_refused_with(advice);
    }
}

#[test]
fn a_first_guess_in_the_rules_is_told_what_to_write() {
    for (guess, advice) in [
        (
            "value worth of (c: card) = if c is trump: 10 else: 1",
            "`{ if CONDITION { return 10 } else { return 1 } }`",
        ),
        (
            "action rest in main phase, ends the turn",
            "Write `ends the phase`.",
        ),
        ("deck rules { shared }", "leave out `deck rules`"),
        (
            "test \"t\" { given 3 players; expect you have won }",
            "`given players: 3`",
        ),
        ("face { badge suit: top right }", "It can show `rank`."),
        ("face { badge power }", "no attribute called `power`"),
        ("face { look suit: colour \"#111\" }", "`look HEARTS: …`"),
    ] {
        let compilation = tricks_with(guess).is_refused_with(advice);
        assert_eq!(compilation.diagnostics().len(), 1, "{guess}");
    }
}

#[test]
fn a_condition_may_be_about_every_one_any_or_none_of_a_group() {
    let position = "given players: 3\n\
                    given your hand: \"1 of Clubs\"\n\
                    given your tricks: 3\n\
                    given table: \"2 of Spades\", \"5 of Spades\"\n";
    let mut tests = String::new();
    for (condition, holds) in [
        ("every player has no cards in hand", false),
        ("every enemy has no cards in their hand", true),
        ("not all players have no cards in hand", true),
        ("any player has at least 3 tricks", true),
        ("a player has at least 4 tricks", false),
        ("another player has at least 3 tricks", false),
        ("no player has a card in hand", false),
        ("no player has 2 cards in hand", true),
        ("every card in table is trump", true),
        ("each card in table has rank 3 or more", false),
        ("every card in discard is HEARTS", true),
        (
            "no card in table is CLUBS and any card in table has rank 5",
            true,
        ),
    ] {
        let ending = if holds {
            "you have won"
        } else {
            "the game goes on"
        };
        tests += &format!(
            "test \"{condition}\" {{\n{position}if {condition}: you win\nexpect {ending}\n}}\n"
        );
    }
    assert_tests_pass(&tricks_with(&tests));
}

#[test]
fn a_condition_about_a_group_reads_as_it_was_written() {
    for (condition, reads) in [
        (
            "every player has no cards in hand",
            "every player has no Suit cards in their hand",
        ),
        (
            "no enemy has a card in hand",
            "no other player has a Suit card in their hand",
        ),
        ("any player has 3 tricks", "any player's Tricks is 3"),
        (
            "not all cards in table are HEARTS",
            "not every Suit card is HEARTS",
        ),
        (
            "each of your cards is trump",
            "every Suit card you control is trump",
        ),
        (
            "any enemy is leading",
            "any other player is the leading player",
        ),
    ] {
        let text = text_of_card_that(&format!("if {condition}: you win"));
        assert!(text.contains(&format!("if {reads},")), "{text}");
    }
}

#[test]
fn a_condition_about_a_group_reads_the_same_after_the_cards_own_name() {
    let source = r#"minion "Owl" {
          id 1  cost 1  level 1  morale 1  BEE  common
          when played: if all cards in your hand are rare: draw 1
        }"#;
    let rules = Shelf::on_evil_cards_rules(source).build();
    assert_eq!(
        rules.card("Owl").unwrap().text(),
        "When Owl is played, if every card in your hand is rare, draw a card."
    );
}

#[test]
fn decks_that_start_in_a_shared_zone_are_warned_of() {
    let codes = |more: &str| {
        let game = tricks_with(&format!("deck rules {{ starts in deck }}\n{more}"));
        let compilation = game.compile(Tests::None);
        Vec::from_iter(compilation.diagnostics().iter().map(|it| it.code.clone()))
    };
    assert_eq!(codes(""), [Code::SharedDeck]);
    assert_eq!(codes("allow shared-deck\n"), []);
}

#[test]
fn everyday_words_for_a_player_an_exception_and_a_chosen_suit_work() {
    let more = r#"test "t" {
      given players: 3
      given your hand: "Jester", "1 of Clubs", "2 of Clubs"
      move each card in your hand except "Jester" to the next player's hand
      expect second player's hand is "1 of Clubs", "2 of Clubs"
      you choose to play "Jester"
      expect you can choose CLUBS
      you choose HEARTS
      expect the trump suit is HEARTS
    }"#;
    assert_tests_pass(&tricks_with(more));
}
