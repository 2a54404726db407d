//! A session that remembers gives what a clean compilation gives, and plays around what is broken.

use std::path::Path;
use std::sync::Arc;

use evc_driver::{Compilation, LintOptions, Options, Session, Tests, compile_with};
use evc_testing::{Choices, Shelf, check, choices, rendered, rendered_errors, repository};
use proptest::collection::vec;

const RULES: &str = r#"
game "small" { players 2 }
kind unit
zone hand: row, seen by its holder
zone line: row, in play
attribute id of card: number, required, unique
attribute power of unit: number, required
verb discard (target: unit) { move target to your hand }
phase main
action rest in main phase, passes
"#;
const OWL: &str = "unit \"Owl\" {\n  id 1  power 2\n  always: this has +1 power\n}\n";
const CAT: &str = "unit \"Cat\" { id 2  power 1; at your main: discard \"Owl\" }\n";

fn small(cards: &str) -> Shelf {
    Shelf::with_source(&format!("{RULES}{cards}"))
}

fn for_editing() -> Options {
    Options::for_editing(Tests::Own, LintOptions::default())
}

fn compile_in(session: &mut Session, shelf: &Shelf) -> Compilation {
    session.check(shelf, shelf.game()).unwrap().link(shelf)
}

fn errors(game: &Compilation) -> usize {
    game.diagnostics().iter().filter(|it| it.is_error()).count()
}

/// What people do to a file. About half of these leave it whole.
fn edited(text: &str, random: &mut Choices) -> String {
    let items = evc_dsl::item_spans(text);
    let (item, other) = (random.pick(&items).range(), random.pick(&items).range());
    let inside = text.floor_char_boundary(item.start + random.below(item.len()));
    let next = text.ceil_char_boundary(inside + 1);
    let row = text[..inside].rfind('\n').map_or(0, |at| at + 1);
    let row = row..text[inside..]
        .find('\n')
        .map_or(text.len(), |at| inside + at + 1);
    let digit = text[inside..].find(|letter: char| letter.is_ascii_digit());
    let mut text = text.to_owned();
    match random.below(9) {
        0 => text.insert_str(row.start, "  # A note\n\n"),
        1 | 2 => {
            let at = digit.map_or(0..0, |at| inside + at..inside + at + 1);
            text.replace_range(at, random.pick(&["1", "2", "3", "77"]));
        }
        3 => text.replace_range(inside..next, ""),
        4 => text.insert(inside, random.pick(&['x', '"', '{', '}', ' ', '\n', '('])),
        5 => text.replace_range(row, ""),
        6 => text.insert_str(row.start, &text.clone()[row]),
        7 => text.replace_range(item, ""),
        _ if item.start < other.start => {
            let (first, second) = (
                text[item.clone()].to_owned(),
                text[other.clone()].to_owned(),
            );
            text.replace_range(other, &first);
            text.replace_range(item, &second);
        }
        _ => text.push_str(&format!("\n{}\n", &text[item])),
    }
    text
}

/// Gives how many of the edited games had a bundle, and how many had none.
fn compare_after_edits(original: &Shelf, files: &[&str], cases: u32) -> (usize, usize) {
    let (mut whole, mut broken) = (0, 0);
    check(cases, vec(choices(8), 8), |edits| {
        let (mut shelf, mut last_whole) = (original.clone(), original.clone());
        let mut session = Session::new(for_editing());
        compile_in(&mut session, &shelf);
        for mut random in edits {
            if random.below(3) > 0 {
                shelf = last_whole.clone();
            }
            let file = random.pick(files);
            shelf.write(file, edited(&shelf.text(file), &mut random));
            let remembered = compile_in(&mut session, &shelf);
            let clean = compile_with(&shelf, shelf.game(), for_editing()).unwrap();
            let [ours, theirs] = [&remembered, &clean].map(|it| rendered(it.diagnostics(), it));
            assert_eq!(ours, theirs);
            assert_eq!(remembered.diagnostics(), clean.diagnostics());
            if clean.has_errors() {
                broken += 1;
                continue;
            }
            assert!(remembered.to_bundle() == clean.to_bundle() && clean.rules().is_some());
            (whole, last_whole) = (whole + 1, shelf.clone());
        }
    });
    (whole, broken)
}

#[test]
fn after_random_edits_the_remembered_compile_is_the_clean_one() {
    let files = [
        "cards.evc",
        "cards.evc",
        "cards.evc",
        "rules.evc",
        "tests/cards.evc",
    ];
    let (whole, broken) = compare_after_edits(&Shelf::starter(), &files, 24);
    assert!(whole > 40 && broken > 40, "{whole} and {broken}");
}

#[test]
fn the_same_holds_for_cards_with_levels_and_for_a_campaign() {
    let of_game = |name: &str| Shelf::copy_of(&repository().join("games").join(name));
    let with_campaign = Shelf::with_source(&Shelf::default().text(repository().join("cards.evc")));
    for (shelf, cases) in [
        (of_game("arena"), 3),
        (of_game("cardio"), 2),
        (with_campaign, 1),
    ] {
        let (whole, broken) = compare_after_edits(&shelf, &["cards.evc"], cases);
        assert!(whole > 0 && broken > 0, "{cases}: {whole} and {broken}");
    }
}

#[test]
fn an_edit_in_a_card_leaves_the_vocabulary_and_the_other_cards_alone() {
    let mut session = Session::new(for_editing());
    let mut compile = |owl: &str| {
        let shelf = small(&format!("{owl}{CAT}"));
        let checked = session.check(&shelf, shelf.game()).unwrap();
        (checked.vocabulary().clone(), checked.link(&shelf).model)
    };
    let (vocabulary, before) = compile(OWL);
    for (old, new) in [("+1", "+22"), ("+1", "\"+1"), ("has", "hsa")] {
        let (same, after) = compile(&OWL.replace(old, new));
        assert!(Arc::ptr_eq(&vocabulary, &same), "{new}");
        assert!(Arc::ptr_eq(&before.cards[1], &after.cards[1]), "{new}");
        assert!(!Arc::ptr_eq(&before.cards[0], &after.cards[0]), "{new}");
    }
    assert!(!Arc::ptr_eq(
        &vocabulary,
        &compile(&OWL.replace("Owl", "Owls")).0
    ));
}

#[test]
fn a_cancelled_check_or_link_gives_nothing_and_spoils_nothing() {
    let shelf = Shelf::starter();
    let mut session = Session::new(for_editing());
    let cancelled = session.check_unless(&shelf, shelf.game(), &|| true);
    assert!(cancelled.unwrap().is_none());
    let checked = session.check(&shelf, shelf.game()).unwrap();
    let assets = checked.read_assets(&shelf);
    assert!(checked.clone().link_unless(assets, &|| true).is_none());
    let clean = shelf.compile(Tests::Own);
    assert!(checked.link(&shelf).to_bundle() == clean.to_bundle());
}

#[test]
fn a_card_is_drawn_without_the_link_as_the_link_has_it() {
    let shelf = Shelf::at(repository().join("games/arena"));
    let checked = Session::new(for_editing()).check(&shelf, shelf.game());
    let (checked, game) = (checked.unwrap(), shelf.compile(Tests::None));
    for card in game.rules().unwrap().cards() {
        let proof = checked.proof_of(&shelf, card.family_name()).unwrap();
        let drawn = proof.card(card.name()).unwrap();
        assert_eq!(
            (drawn.text(), drawn.attributes()),
            (card.text(), card.attributes())
        );
    }
}

#[test]
fn what_the_link_has_found_stands_until_its_item_is_edited() {
    let twin = CAT.replace("id 2", "id 1");
    let mut session = Session::new(for_editing());
    let linked = compile_in(&mut session, &small(&format!("{OWL}{twin}")));
    let mut rows_after = |cards: String| {
        let later = session.check(&small(&cards), Path::new("")).unwrap();
        let found = linked
            .diagnostics_of(&later)
            .into_iter()
            .filter(|it| it.is_error());
        Vec::from_iter(found.map(|it| later.sources().start(it.site).line))
    };
    assert_eq!(rows_after(format!("{OWL}{twin}")), [15]);
    assert_eq!(rows_after(format!("\n\n{OWL}{twin}")), [17]);
    assert!(rows_after(format!("{OWL}{CAT}")).is_empty());
}

#[test]
fn a_text_is_linted_without_the_link_and_again_when_a_card_that_it_cites_changes() {
    let cat = CAT.replace(
        " }",
        "\n  text \"During your main phase, discard an Owl with 2 power.\" }",
    );
    let mut session = Session::new(for_editing());
    let mut mismatches = |owl: &str| {
        let shelf = small(&format!("{owl}{cat}"));
        let found = session.check(&shelf, shelf.game()).unwrap().diagnostics();
        found
            .iter()
            .filter(|it| it.code.as_str() == "text-mismatch")
            .count()
    };
    assert_eq!(mismatches(OWL), 0);
    assert_eq!(mismatches(&OWL.replace("power 2", "power 3")), 1);
}

#[test]
fn a_broken_card_plays_as_it_last_compiled() {
    let mut session = Session::new(for_editing());
    let good = compile_in(&mut session, &small(&format!("{OWL}{CAT}")));
    assert_eq!(rendered_errors(&good), "");
    for (old, new) in [
        ("has", "hsa"),
        ("}", ""),
        ("Owl\"", "Owl"),
        ("unit", "unti"),
        ("{", ""),
    ] {
        let shelf = small(&format!("{}{CAT}", OWL.replace(old, new)));
        let checked = session.check(&shelf, shelf.game()).unwrap();
        assert_eq!(Vec::from_iter(checked.broken_cards()), ["Owl"], "{old}");
        let broken = checked.link(&shelf);
        assert_eq!(errors(&broken), 1, "{old}");
        let owl = broken.rules().unwrap().card("Owl").unwrap();
        assert_eq!(owl.attributes()["power"], 2, "{old}");
    }
}

#[test]
fn a_card_that_never_compiled_is_a_draft_and_the_tests_of_others_run() {
    let shelf = small(&format!(
        "{OWL}unit \"Cat\" {{ pwoer 1 }}\ntest \"broken\" {{ expect nonsense }}\n\
         test \"owl\" {{\n  given your line: \"Owl\"\n  expect power of your \"Owl\" is 3\n}}"
    ));
    let game = compile_in(&mut Session::new(for_editing()), &shelf);
    assert_eq!(errors(&game), 2);
    let cat = game.rules().unwrap().card("Cat").unwrap();
    assert_eq!(cat.to_json()["draft"], true);
    let results = Vec::from_iter(game.run_tests(|_| true));
    assert!(results.len() == 1 && results[0].failure.is_none());
    let named = evc_assist::named_cards(game.sources().text(results[0].body));
    assert_eq!(named, ["Owl", "Owl"]);
    assert!(shelf.compile(Tests::Own).rules().is_none());
}

#[test]
fn a_card_whose_value_needs_itself_plays_without_its_abilities() {
    let owl = OWL.replace("+1 power", "+1 power for each unit with power above 1");
    let game = compile_in(&mut Session::new(for_editing()), &small(&(owl + CAT)));
    assert!(rendered_errors(&game).starts_with("error[cycle]"));
    let owl = game.rules().unwrap().card("Owl").unwrap();
    assert!(owl.design().handlers.is_empty() && owl.attributes()["power"] == 2);
}

#[test]
fn a_broken_rule_leaves_no_game() {
    for rule in [
        "verb x { nonsense }",
        "override verb discard (target: unit) { nonsense }",
        "setup{ nonsense }",
        "setup { \"",
    ] {
        let game = compile_in(&mut Session::new(for_editing()), &small(rule));
        assert!(game.rules().is_none(), "{rule}");
    }
}
