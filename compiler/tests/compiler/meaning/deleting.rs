//! No clause is accepted and then ignored: without it, a random card has other code or other
//! diagnostics.

use evc_testing::{Choices, check, choices};
use proptest::strategy::Strategy;

use super::compiled;

/// A clause in square brackets may be deleted, and a word in angle brackets stands for one of its
/// forms. A form holds no square brackets within square brackets but through such a word.
#[rustfmt::skip]
const GRAMMAR: [(&str, &[&str]); 12] = [
    ("card", &["unit \"C\" { <ability>[; <ability>] }", "charm \"C\" { <ability> }", "spell \"C\" { when played<limits> { <steps> } }", "land \"C\" { <ability> }"]),
    ("ability", &["<trigger>", "<trigger>", "always { <static>[; <static>] }", "while <condition> { <static> }"]),
    ("trigger", &["when played<limits> { <steps> }", "when <event><limits> { <steps> }", "at your dawn<limits> { <steps> }"]),
    ("limits", &["", "", "[, if <condition>]", "[, <limit>]", "[, <limit>][, <limit>]", "[, while <condition>][, <limit>]"]),
    ("limit", &["only once", "once per turn", "at most 2 times", "every 3rd time"]),
    ("event", &["you ring", "a <adjectives>unit<after> dies", "a player plays a <adjectives>card<after>", "a unit would take [3 or more ]damage"]),
    ("steps", &["<step>", "<step>[; <step>]", "[<step>; ]<step>[; if you do { <step> }]", "<step>[; if you cannot { <step> }]"]),
    ("step", &[
        "gain 1 gold[ for each <adjectives>unit<after>]", "[enemy ]draw 1[, asking \"Sure?\"]", "destroy <units>[, asking \"Which?\"]",
        "give +1 power[ and +1 health] to <units>[ until end of turn]", "make <units> tapped[ until your next dawn]",
        "gain 2 gold for each unit[, at most +3]", "if <condition> { <steps> }[ else { <step> }]", "[enemy ]may { pay 1 gold[; <step>] }[ else { <step> }]",
        "for each <adjectives>unit<after> { bounce it[; <step>] }", "the next time <event><limits> { <steps> }", "afterwards<limits> { <step> }",
        "until end of turn { <static>[; when <event><limits> { <step> }] }", "at dawn { <steps> }", "stop",
        "choose one { option \"A\"[ if <condition>] { <step> }[; option \"B\" { <step> }] }",
    ]),
    ("units", &["each <adjectives>unit<after>", "a [random ]chosen <adjectives>unit<after>", "2 random [strongest ]<adjectives>units<after>", "the [second ]strongest <adjectives>unit<after>", "the [second ]rightmost <adjectives>unit<after>"]),
    ("adjectives", &["", "[enemy ]", "[RED ]", "[other ][tapped ]", "[non-BLUE ][warded ]", "[plain ]"]),
    ("after", &["", "", "[ with cost 2 or less]", "[ in your hand]", "[ not named \"Ox\"][ where health > cost]", "[ other than this]"]),
    ("condition", &["[not ]you have a <adjectives>unit<after>", "your gold is 1[ and your life is 2]", "you played a <adjectives>unit this turn[ or your hand is empty]", "this is [not ]in your hand"]),
];

const STATIC: &[&str] = &[
    "<adjectives>units<after> have +1 power[ and +1 health]",
    "you have +1 mood[ for each <adjectives>unit<after>]",
    "this has -1 cost for each charm[, at most -2]",
    "<adjectives>units are [also ]BLUE",
];

fn expanded(form: &str, depth: usize, random: &mut Choices) -> String {
    let Some((before, rest)) = form.split_once('<') else {
        return form.to_owned();
    };
    let (word, after) = rest.split_once('>').unwrap();
    let forms = GRAMMAR.iter().find(|(name, _)| *name == word);
    let forms = forms.map_or(STATIC, |(_, forms)| forms);
    // The first forms of a step hold no further steps.
    let choices = if depth > 5 {
        forms.len().min(5)
    } else {
        forms.len()
    };
    let inner = expanded(forms[random.below(choices)], depth + 1, random);
    format!("{before}{inner}{}", expanded(after, depth, random))
}

/// Where each pair of brackets begins and ends.
fn clauses(card: &str) -> Vec<(usize, usize)> {
    let (mut open, mut found) = (Vec::new(), Vec::new());
    for (at, bracket) in card.match_indices(['[', ']']) {
        match bracket {
            "[" => open.push(at),
            _ => found.push((open.pop().unwrap(), at)),
        }
    }
    found
}

/// The codes of its diagnostics and, if it compiles, what it does and what it asks.
fn outcome(card: &str) -> (Vec<String>, Option<(String, Vec<String>)>) {
    // A flag that nothing sets would be known to be down.
    let tapping = "verb tap (target: unit): make target tapped";
    let compilation = compiled(&format!("{tapping}\n{}", card.replace(['[', ']'], "")));
    let codes = compilation.diagnostics().iter().map(|d| d.code.to_string());
    let code = compilation.rules().map(|rules| {
        let prompts = rules.program().prompts.iter().map(|p| p.text.clone());
        let own = prompts.filter(|text| ["Sure?", "Which?"].contains(&text.as_str()));
        (rules.behaviour_hash().to_owned(), own.collect())
    });
    (codes.filter(|code| code != "unused").collect(), code)
}

#[test]
fn deleting_any_clause_changes_the_code_or_the_diagnostics() {
    let cards = choices(100).prop_map(|mut random| expanded("<card>", 0, &mut random));
    let mut deletions = 0;
    check(150, cards, |card| {
        let whole = outcome(&card);
        assert!(!whole.0.contains(&"internal".into()));
        // A card that is refused has had none of its clauses accepted.
        for (start, end) in clauses(&card).into_iter().filter(|_| whole.1.is_some()) {
            deletions += 1;
            let without = outcome(&format!("{}{}", &card[..start], &card[end..]));
            assert!(without != whole, "{} is ignored", &card[start..=end]);
        }
    });
    assert!(deletions > 300, "{deletions}");
}
