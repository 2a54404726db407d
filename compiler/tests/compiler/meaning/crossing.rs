//! Each sort of clause, in each place where it can be written.

use super::{compiled, errors, fault_of};

/// Where steps can stand, with `@` for them, and the lines of a test that get there.
#[rustfmt::skip]
const STEP_PLACES: [(&str, &str); 29] = [
    ("charm \"C\" { when played { @ } }", "you play \"C\""),
    ("spell \"C\" { when played { @ } }", "you play \"C\""),
    ("charm \"C\" { when played { if you have no gold { @ } } }", "you play \"C\""),
    ("charm \"C\" { when played { unless you have no gold { ring } else { @ } } }", "you play \"C\""),
    ("charm \"C\" { when played { for each charm { @ } } }", "you play \"C\""),
    ("charm \"C\" { when played { repeat 1 times { @ } } }", "you play \"C\""),
    ("charm \"C\" { when played { repeat while your mood is 0 { sway by 1; @ } } }", "you play \"C\""),
    ("charm \"C\" { when played { you may { @ } } }", "you play \"C\"; you choose yes"),
    ("charm \"C\" { when played { you may { ring } else { @ } } }", "you play \"C\"; you choose no"),
    ("charm \"C\" { when played { enemy may { ring } else { @ } } }", "you play \"C\"; enemy chooses no"),
    ("charm \"C\" { when played { enemy chooses one { option \"O\" { @ } } } }", "you play \"C\"; enemy chooses \"O\""),
    ("charm \"C\" { when played { each enemy secretly chooses a charm { @ } } }", "you play \"C\"; enemy chooses \"C\""),
    ("charm \"C\" { when played { afterwards { @ } } }", "you play \"C\""),
    ("charm \"C\" { when played { at your next dawn { @ } } }", "you play \"C\"; run your dawn phase"),
    ("charm \"C\" { when played { the next time a card has left { @ } } }", "you play \"C\"; destroy \"C\""),
    ("charm \"C\" { when played { until end of turn { when a charm has left { @ } } } }", "you play \"C\"; destroy \"C\""),
    ("charm \"C\" { when played { at dawn { @ } } }", "you play \"C\"; run your dawn phase"),
    ("verb now (then: steps): do then\ncharm \"C\" { when played { now { @ } } }", "you play \"C\""),
    ("verb soon (then: steps): afterwards: do then\ncharm \"C\" { when played { soon { soon { @ } } } }", "you play \"C\""),
    ("verb act { @ }\ncharm \"C\" { when played: act }", "you play \"C\""),
    ("verb act { @ }", "act"),
    ("action act in main phase { @ }", "you choose act"),
    ("override phase dawn { if your mood is 0 { sway by 1; @ } }", "run your dawn phase"),
    ("keyword odd of charm { when played { @ } }\ncharm \"C\" { odd }", "you play \"C\""),
    ("kind relic { when played { @ } }\noverride zone field: row, in play\nrelic \"C\" {}", "you play \"C\""),
    ("when a player plays a spell { @ }", "you play \"Blank\""),
    ("attribute luck of player { number; when changed { @ } }", "gain 1 luck"),
    ("whenever a player has 1 mood { sway by 1; @ }", "sway by 1"),
    ("whenever a player has 1 mood, at once { sway by 1; @ }", "sway by 1"),
];

/// Steps, and the lines of a test after which they have given you 1 gold.
#[rustfmt::skip]
const STEPS: [(&str, &str); 27] = [
    ("gain 1 gold", ""),
    ("gain 1 gold; gain 0 - your life gold", ""),
    ("gain 3 gold; pay 2 gold", ""),
    ("let sum = 3; lower sum by 2; gain sum gold", ""),
    ("gain 1 gold for each enemy unit", ""),
    ("require you have no gold; gain 1 gold; require you have no gold; gain 5 gold", ""),
    ("gain 1 gold; if you have 1 gold { stop }; gain 5 gold", ""),
    ("draw 1; if you cannot { gain 1 gold }; if you cannot { gain 5 gold }", ""),
    ("bounce each enemy unit; if you do { gain 1 gold }", ""),
    ("lose 30 life; if you do { gain 5 gold } else { gain 1 gold }", ""),
    ("destroy each enemy unit; gain that many gold", ""),
    ("you may { gain 1 gold }", "you choose yes"),
    ("you may { ring }; if you do not { gain 1 gold }", "you choose no"),
    ("enemy may { gain 5 gold; you gain 1 gold }", "enemy chooses yes"),
    ("choose one { option \"A\" { gain 5 gold }; option \"B\" { gain 1 gold } }", "you choose \"B\""),
    ("choose a number from 0 to 3, asking \"How much?\"; gain that many gold", "you choose 1"),
    ("gain power of a chosen enemy unit gold", "you choose \"Ant\""),
    ("gain power of a random enemy unit gold", ""),
    ("choose an enemy unit; gain 1 gold; gain 5 gold for each other enemy unit", "you choose \"Ant\""),
    ("if a unit died this game { gain 5 gold }; destroy \"Ant\"; if a unit died this game { gain 1 gold }", ""),
    ("afterwards { gain 1 gold }", ""),
    ("the next time you ring { gain 1 gold }", "you ring; you ring"),
    ("until end of turn { when you ring, only once { gain 1 gold } }", "you ring; you ring"),
    ("let victim = \"Ant\"; the next time you ring { gain 1 + 5 * power of victim gold }", "banish \"Ant\"; you ring"),
    ("give -1 health to \"Ant\" until end of turn; if enemy has no units { gain 1 gold }", ""),
    ("gain 3 gold; twice { pay 1 gold }", ""),
    ("let sum = 1; at dawn { gain sum gold }", "run your dawn phase; run your dawn phase"),
];

/// Where a trigger can stand, and the lines of a test that make it work.
#[rustfmt::skip]
const TRIGGER_PLACES: [(&str, &str); 7] = [
    ("charm \"C\" { @ }", "you play \"C\""),
    ("keyword odd of charm { @ }\ncharm \"C\" { odd }", "you play \"C\""),
    ("keyword odd of charm { @ }\ncharm \"C\" { when played: this gains odd until end of turn }", "you play \"C\""),
    ("kind relic { @ }\noverride zone field: row, in play\nrelic \"C\" {}", "you play \"C\""),
    ("@", ""),
    ("spell \"C\" { when played { until end of turn { @ } } }", "you play \"C\""),
    ("verb act { until a unit dies { @ } }", "act"),
];

/// What may follow a trigger, and how often it then works in seven rings, if it lasts and if it is
/// delayed. The mood counts the rings before.
const OPTIONS: [(&str, u32, u32); 13] = [
    ("", 7, 1),
    (", only once", 1, 1),
    (", once per turn", 1, 1),
    (", at most 2 times", 2, 2),
    (", every 3rd time", 2, 1),
    (", every 2nd time, at most 2 times", 2, 2),
    (", at most 3 times, once per turn", 1, 1),
    (", every 8th time", 0, 0),
    (", if your mood is above 3", 3, 0),
    (", while your mood is above 3", 3, 1),
    (", if your mood is below 2", 2, 1),
    (", while your mood is above 1, every 2nd time", 2, 1),
    (", at most 2 times, while your mood is above 3", 2, 2),
];

/// Where a static line can stand, and the lines of a test that make it work.
#[rustfmt::skip]
const STATIC_PLACES: [(&str, &str); 8] = [
    ("charm \"C\" { always { @ } }", "you play \"C\""),
    ("charm \"C\" { while you have no gold { @ } }", "you play \"C\""),
    ("land \"C\" { while this is in your grave { @ } }", "conjure \"C\" in your grave"),
    ("keyword odd of charm { always { @ } }\ncharm \"C\" { odd }", "you play \"C\""),
    ("kind relic { always { @ } }\noverride zone field: row, in play\nrelic \"C\" {}", "you play \"C\""),
    ("while your mood is 1 { @ }", "sway by 1"),
    ("spell \"C\" { when played { until end of turn { @ } } }", "you play \"C\""),
    ("spell \"C\" { when played { until a card has left { while you have no gold { @ } } } }", "you play \"C\""),
];

/// A static line, and what is so only because of it.
#[rustfmt::skip]
const STATICS: [(&str, &str); 13] = [
    ("your units have +1 power", "power of your \"Ant\" is 2"),
    ("enemy units have power 7", "power of enemy \"Bee\" is 7"),
    ("units have power times 3", "power of enemy \"Bee\" is 6"),
    ("units have +2 power for each other unit, at most +1", "power of your \"Ant\" is 2"),
    ("your units have power equal to your life", "power of your \"Ant\" is 20"),
    ("your units are warded", "your \"Ant\" is warded"),
    ("your units have thorns 2", "thorns of your \"Ant\" is 2"),
    ("RED units have +1 health", "health of your \"Ant\" is 2"),
    ("enemy units are also BLUE", "enemy \"Bee\" is BLUE"),
    ("units have -1 health", "you have no \"Ant\""),
    ("your cards have -1 cost", "cost of \"Ox\" in your hand is 2"),
    ("units in your hand have +1 power", "power of \"Ox\" in your hand is 6"),
    ("enemy has +2 life", "enemy life is 22"),
];

/// Where a value is only read.
const READ_PLACES: [&str; 9] = [
    "charm \"C\" { when you ring, if @ is 1: ring }",
    "charm \"C\" { when a unit with power @ dies: ring }",
    "charm \"C\" { while @ is 1: you have +1 mood }",
    "charm \"C\" { always: you have mood equal to @ }",
    "charm \"C\" { when played: destroy each unit where power is @ }",
    "charm \"C\" { when played { choose one { option \"O\" if @ is 1: ring } } }",
    "value luck = @",
    "action act in main phase, only if @ is 1",
    "whenever a unit has @ power: destroy it",
];

fn assert_no_faults(sources: impl Iterator<Item = String>) {
    let faults: Vec<String> = sources.filter_map(|source| fault_of(&source)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

fn crossed<A: Copy, B: Copy, const N: usize, const M: usize>(
    places: [A; N],
    clauses: [B; M],
) -> impl Iterator<Item = (A, B)> {
    (places.into_iter()).flat_map(move |place| clauses.map(|clause| (place, clause)))
}

#[test]
fn each_step_works_in_each_place() {
    assert_no_faults(
        crossed(STEP_PLACES, STEPS).map(|((place, reach), (steps, answers))| {
            let given = "given enemy field: \"Ant\"";
            let test = format!("{given}\n{reach}\n{answers}\nexpect your gold is 1");
            format!("{}\ntest \"t\" {{\n{test}\n}}", place.replace('@', steps))
        }),
    );
}

#[test]
fn each_limit_of_a_trigger_holds_in_each_place() {
    let source = |place: &str, trigger: String, reach: &str, times: u32| {
        let test =
            format!("{reach}\nrepeat 7 times {{ ring; sway by 1 }}\nexpect your gold is {times}");
        let trigger = format!("{trigger}: gain 1 gold\n");
        format!(
            "{}\ntest \"t\" {{\n{test}\n}}",
            place.replace('@', &trigger)
        )
    };
    let lasting = crossed(TRIGGER_PLACES, OPTIONS).map(|((place, reach), (option, times, _))| {
        source(place, format!("when you ring{option}"), reach, times)
    });
    let delayed = OPTIONS.map(|(option, _, times)| {
        let place = "spell \"C\" { when played { @ } }";
        source(
            place,
            format!("the next time you ring{option}"),
            "you play \"C\"",
            times,
        )
    });
    assert_no_faults(lasting.chain(delayed));
}

#[test]
fn each_static_line_works_in_each_place() {
    assert_no_faults(
        crossed(STATIC_PLACES, STATICS).map(|((place, reach), (line, fact))| {
            let given =
                "given your field: \"Ant\"; given enemy field: \"Bee\"; given your hand: \"Ox\"";
            let test = format!("{given}\nexpect not ({fact})\n{reach}\nexpect {fact}");
            format!("{}\ntest \"t\" {{\n{test}\n}}", place.replace('@', line))
        }),
    );
}

#[test]
fn chance_and_choice_are_refused_wherever_a_value_is_only_read() {
    let values = [
        ("(count of your hand)", None),
        ("(the number of times you rang this turn)", None),
        ("(a random number from 1 to 2)", Some("not-pure")),
        ("(a chosen number from 1 to 2)", Some("not-pure")),
        ("(cost of a random charm)", Some("not-pure")),
        ("(cost of a chosen charm)", Some("not-pure")),
    ];
    for (place, (value, code)) in crossed(READ_PLACES, values) {
        let source = place.replace('@', value);
        assert_eq!(errors(&compiled(&source)), code.as_slice(), "{source}");
    }
}
