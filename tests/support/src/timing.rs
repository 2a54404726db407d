//! What the benchmarks of large sets and of typing have in common.

use std::time::Duration;

const SET: &str = include_str!("../../../cards.evc");

pub const TYPED: &str = "when this expires: give +1 morale to each of your BEE minions";

/// A quick typist's. The longest lets the link of a large set begin, and the next key cancels it.
pub fn pause_after(letter: char) -> Duration {
    Duration::from_millis(match letter {
        ':' => 450,
        ' ' => 200,
        _ => 80,
    })
}

pub fn report(what: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    let at = |share: usize| times[(times.len() - 1) * share / 100].as_secs_f64() * 1e3;
    println!(
        "{what:60} median {:6.1} ms, 9 in 10 {:6.1} ms, worst {:6.1} ms",
        at(50),
        at(90),
        at(100)
    );
}

/// The 210 cards of `cards.evc` so many times over. The first copy keeps its names, so that the game's decks can be played.
pub fn large_set(copies: usize) -> String {
    let names: Vec<&str> = SET.lines().filter_map(card_name).collect();
    let cards = || SET.lines().filter(|line| !line.starts_with("use "));
    let mut set = "use rules \"evil-cards\"\nuse decks \"evil-cards\"\n".to_owned();
    for copy in 0..copies {
        for line in cards().filter(|line| copy == 0 || !line.starts_with("attribute ")) {
            let parts = line.split('"').map(|part| match copy {
                1.. if names.contains(&part) => format!("{part} {copy}"),
                _ => part.to_owned(),
            });
            let line = parts.collect::<Vec<_>>().join("\"");
            set += &with_other_id(&line, copy * 1000).unwrap_or(line);
            set.push('\n');
        }
    }
    set
}

pub fn card_name(line: &str) -> Option<&str> {
    let (_, name) = line.strip_suffix("\" {")?.split_once('"')?;
    line.starts_with(char::is_alphabetic).then_some(name)
}

fn with_other_id(line: &str, offset: usize) -> Option<String> {
    let (id, rest) = line.strip_prefix("  id ")?.split_once(' ')?;
    Some(format!(
        "  id {} {rest}",
        id.parse::<usize>().ok()? + offset
    ))
}
