//! The deepest sources are compiled or refused on a thread with a small stack.

use evc_driver::Tests;
use evc_testing::{Shelf, rendered_errors};

/// Half of what a browser or the main thread on Windows has.
const SMALL_STACK: usize = 512 << 10;

/// Too few cards for the compiler to share them among its own threads.
const RULES: &str = r#"
game "small" { players 2 }
kind unit
zone hand: row, seen by its holder
zone line: row, in play
attribute power of unit: number
attribute gold of player: number
phase main
action rest in main phase, passes
"#;

/// They are freed on that thread too.
#[allow(
    clippy::disallowed_types,
    reason = "the size of its stack is what is tested"
)]
fn errors(game: Shelf) -> String {
    let thread = std::thread::Builder::new().stack_size(SMALL_STACK);
    let compile = move || rendered_errors(&game.compile(Tests::Own));
    thread.spawn(compile).unwrap().join().unwrap()
}

fn game(rules: &str, steps: &str) -> Shelf {
    Shelf::with_source(&format!(
        "{RULES}{rules}\nunit \"Ant\" {{\nat your main {{\n{steps}\n}}\n}}"
    ))
}

#[track_caller]
fn compiles(rules: &str, steps: &str) {
    assert_eq!(errors(game(rules, steps)), "");
}

fn chain(count: usize, link: impl Fn(usize, usize) -> String) -> String {
    (1..=count)
        .map(|next| link(next, next - 1) + "\n")
        .collect()
}

#[test]
fn the_longest_lines_compile() {
    let nested = |opening: &str, inner, closing: &str, depth| {
        format!("{}{inner}{}", opening.repeat(depth), closing.repeat(depth))
    };
    let lines = [
        format!("gain {}round gold", "round + ".repeat(240)),
        format!("gain {} gold", nested("(1 + ", "round", ")", 37)),
        format!("if {}yes: gain 1 gold", "yes and ".repeat(240)),
        format!("gain 1 gold; {}you gain 1 gold", "opponent of ".repeat(150)),
        format!("gain your {}gold gold", "opponent's ".repeat(200)),
        format!(
            "shuffle zone of {}this",
            "card at place 1 of zone of ".repeat(60)
        ),
        format!("gain count of {}units gold", "units other than ".repeat(9)),
    ];
    for line in lines {
        compiles("", &line);
    }
}

#[test]
fn branches_within_branches_compile() {
    let ladder = "if your gold is 1 {}\n".to_owned() + &"else if round is 2 {}\n".repeat(99);
    let steps = format!("{ladder}else {{\n").repeat(37) + "gain 1 gold" + &"\n}".repeat(37);
    compiles("", &steps);
    compiles(&format!("verb climb {{\n{steps}\n}}"), "climb");
    compiles("", &("require round is 1\n".repeat(3000) + "gain 1 gold"));
}

#[test]
fn deep_steps_are_compared_with_a_written_text() {
    let steps = "require round is 1\n".repeat(2000) + "gain 1 gold";
    let card = format!("unit \"Ant\" {{\ntext \"Gain 1 gold.\"\nat your main {{\n{steps}\n}}\n}}");
    assert_eq!(errors(Shelf::with_source(&format!("{RULES}{card}"))), "");
}

#[test]
fn long_chains_of_definitions_compile() {
    let values = chain(1500, |next, last| format!("value v{next} = v{last} + 1"));
    compiles(&format!("value v0 = round\n{values}"), "gain v1500 gold");
    let conditions = chain(1500, |next, last| format!("condition c{next} = c{last}"));
    let rules = format!("condition c0 = round is 1\n{conditions}");
    compiles(&rules, "if c1500: gain 1 gold");
    let verbs = chain(1500, |next, last| {
        format!("verb m{next} (x: card): m{last} x")
    });
    let rules = format!("verb m0 (x: card): move x to your hand\n{verbs}");
    compiles(&rules, "m1500 this");
}

#[test]
fn a_phrase_of_very_many_words_compiles() {
    let words = "la ".repeat(5000);
    compiles(
        &format!("verb sing {words}: gain 1 gold"),
        &format!("sing {words}"),
    );
}

#[test]
fn files_that_use_one_another_as_deep_as_they_may_compile() {
    let mut game = game("use \"more/1\"", "gain 1 gold").file("more/100.evc", "");
    for number in 1..100 {
        game.write(
            format!("more/{number}.evc"),
            format!("use \"{}\"", number + 1),
        );
    }
    assert_eq!(errors(game), "");
}

#[test]
fn what_is_past_the_limits_is_refused() {
    let circle = chain(1500, |next, last| format!("value v{next} = v{last}"));
    let doubling = chain(40, |next, last| {
        format!("value v{next} = v{last} + v{last}")
    });
    let cases = [
        (
            "".into(),
            format!("gain {}1 gold", "1 + ".repeat(5000)),
            "too-intricate",
        ),
        (
            "".into(),
            format!("{}you wins", "opponent of ".repeat(240)),
            "too-intricate",
        ),
        (
            "".into(),
            format!("gain {}1{} gold", "(".repeat(500), ")".repeat(500)),
            "nested more",
        ),
        (
            format!("value v0 = v1500\n{circle}"),
            "gain v0 gold".into(),
            "depends on itself",
        ),
        (
            format!("value v0 = round\n{doubling}"),
            "gain v40 gold".into(),
            "too-intricate",
        ),
    ];
    for (rules, steps, complaint) in cases {
        let errors = errors(game(&rules, &steps));
        assert!(errors.contains(complaint), "{errors}");
    }
}
