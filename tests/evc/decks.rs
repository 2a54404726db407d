//! `evc check my.deck`.

use crate::project::Project;

const REST: &str = "3 Pig\n3 Duck\n3 Turkey\n3 Chicken\n3 Wimpy\n";

fn check(first_five: &str) -> crate::project::Run {
    Project::empty()
        .file("my.deck", format!("{first_five}\n{REST}"))
        .evc("check my.deck")
}

#[test]
fn a_list_is_read_as_people_write_it() {
    let list = "\u{FEFF}# mine\r\n\r\n2x busy BEE  # cheap\r\nPlumberman’s Brother\r\nRule 22\r\nWorker\u{A0}Bee x1";
    check(list).succeeds().says("Checked 1 deck: no problems.");
}

#[test]
fn an_illegal_deck_is_refused_with_its_place_and_cause() {
    let cases = [
        (
            "4 Busy Bee\nZombee",
            "my.deck:1:1",
            "has 4 copies of `Busy Bee`, and the rules ask for at most 3",
        ),
        ("3 Zombee\n2 Last Stand", "my.deck:2:1", "limited to 1"),
        (
            "3 Zombee",
            "my.deck:1:1",
            "exactly 20 cards, and this deck has 18",
        ),
        (
            "2 Zombee\n3 Bussy Bee",
            "my.deck:2:1",
            "did you mean `Busy Bee`?",
        ),
        (
            "99999999999999999999999 Zombee",
            "my.deck:1:1",
            "more than 20000 cards",
        ),
    ];
    for (list, place, cause) in cases {
        check(list).ends_with_status(1).says(place).says(cause);
    }
}

#[test]
fn a_second_ultra_rare_is_legal_and_earns_a_warning() {
    check("2 Death\n3 Zombee")
        .succeeds()
        .says("warning[unusual-deck]");
}

#[test]
fn a_former_name_still_works_and_a_draft_or_uncollectible_card_does_not() {
    let cards = "minion \"New\" { id 301  cost 1  level 1  morale 1  BEE  common  formerly \"Old\" }\n\
                 draft minion \"Sketch\" { text \"Soon.\" }\n\
                 instant \"Secret\" { id 302  cost 1  common  uncollectible }";
    let project = Project::extending_evil_cards(cards);
    let check = |name: &str| {
        project.write("my.deck", format!("2 {name}\n3 Zombee\n{REST}"));
        project.evc("check my.deck")
    };
    check("Old").succeeds();
    check("Sketch").ends_with_status(1).says("is a draft");
    check("Secret")
        .ends_with_status(1)
        .says("cannot be put in a deck");
}
