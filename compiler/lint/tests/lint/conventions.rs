//! Each rule for card text, on wrong text and on right text that looks wrong.

use std::collections::BTreeSet;

use evc_testing::Shelf;

use crate::cases::{COLUMNS, Case, cases};
use crate::{check, check_table, codes};

#[test]
fn each_text_gets_exactly_its_codes() {
    let cases = cases();
    let rows = Vec::from_iter([COLUMNS].into_iter().chain(cases.iter().map(Case::row)));
    for (case, found) in cases.iter().zip(check_table("evil-cards", &rows)) {
        let mut codes = BTreeSet::from_iter(found.iter().map(|it| it.code.to_string()));
        codes.remove("text-mismatch");
        assert_eq!(codes, case.codes, "{}", case.text);
        assert!(
            !codes.is_empty() || case.mended == case.text,
            "{}",
            case.text
        );
    }
}

#[test]
fn every_rule_has_wrong_text_and_right_text() {
    let (cases, game) = (cases(), check(&Shelf::on_evil_cards_rules("")));
    let rules = game.pages().iter().filter(|page| page.is_for_text);
    let codes = rules.map(|page| page.code.as_str());
    let codes =
        Vec::from_iter(codes.filter(|it| !it.starts_with("text-") && *it != "missing-glyph"));
    assert_eq!(codes.len(), 21);
    for code in codes {
        let own = || cases.iter().filter(|case| case.rule == code);
        assert!(own().any(|case| case.codes.is_empty()), "{code}");
        assert!(own().any(|case| !case.codes.is_empty()), "{code}");
    }
}

#[test]
fn a_card_with_no_effect_needs_flavour_where_the_style_says_so() {
    let set = Shelf::on_evil_cards_rules("instant \"Owl\" { id 1  cost 1  common }");
    assert_eq!(codes(&set), ["flavor-style"]);
}

#[test]
fn a_limit_sentence_of_markup_alone_is_not_looked_for() {
    let set = Shelf::with_source(
        "game \"g\" { players 2 }\nkind unit\nzone deck: pile\nphase main\n\
         action end in main phase, passes\nstyle { limit sentence \"[i]\" }\n\
         unit \"Owl\" { flavor \"Born in 1984.\" }",
    );
    assert!(check(&set).rules().is_some());
    assert!(!codes(&set).contains(&"limit-sentence".to_owned()));
}

#[test]
fn the_title_of_a_number_is_not_counted() {
    for (holder, step, text) in [
        ("unit", "give +2 attack to this", "give this card +2 Attack"),
        ("player", "gain 2 attack", "gain 2 Attack"),
    ] {
        let set = Shelf::with_source(&format!(
            "game \"g\" {{ players 2 }}\nkind unit\nzone field: row, in play\nphase main\n\
             action end in main phase, passes\nevent (striker: unit) attacks\n\
             attribute attack of {holder}: number, title \"Attack\"\n\
             unit \"Owl\" {{ when this attacks: {step}\ntext \"When this card attacks, {text}.\" }}"
        ));
        assert!(check(&set).rules().is_some(), "{holder}");
        assert!(!codes(&set).contains(&"plural".to_owned()), "{holder}");
    }
}
