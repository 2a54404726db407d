//! A game's variants, as they are compiled.

use evc_testing::Shelf;

#[test]
fn variants_and_a_campaign_leave_the_plain_game_as_it_is() {
    let behaviour = |game: Shelf| game.build().behaviour_hash().to_owned();
    let plain = "use game \"reapers\"\n";
    let unheard = "event it rains: only for listeners\nverb pour { announce it rains }\n";
    let with_rain = |source: &str| format!("{source}{unheard}when a card is played: pour\n");
    let with_extras = Shelf::with_source(&with_rain(include_str!(
        "../../../tests/campaign/cards.evc"
    )))
    .file(
        "campaign/fair.evc",
        include_str!("../../../tests/campaign/campaign/fair.evc"),
    )
    .file(
        "campaign/rain.evc",
        "attribute wet of game: flag\nwhen it rains: set wet to yes",
    );
    let silent = format!("{plain}verb pour {{}}\nwhen a card is played: pour\n");
    assert_eq!(
        behaviour(with_extras),
        behaviour(Shelf::with_source(&silent))
    );
}

#[test]
fn mistakes_in_a_variant_are_errors() {
    let mistakes = [
        ("ban \"Sun Oxx\"", "no card called `Sun Oxx`"),
        ("like \"nothing\"", "no variant called `nothing`"),
        ("like \"odd\"", "already builds on `odd`"),
        ("override verb dance {}", "overrides nothing"),
        (
            "creature \"New\" { id 900  power 1  vp 1 }",
            "the same cards as its game",
        ),
        ("abuot \"Odd.\"", "did you mean `about`?"),
        ("}\nvariant \"odd\" {", "already a variant called `odd`"),
    ];
    for (line, words) in mistakes {
        let source = format!("use game \"reapers\"\n\nvariant \"odd\" {{\n{line}\n}}\n");
        Shelf::with_source(&source).is_refused_with(words);
    }
}
