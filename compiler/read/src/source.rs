//! Makes a card's lines of what the grammar has put together.
//!
//! | Mark | What becomes of it |
//! |---|---|
//! | `@[a minion]` | `the target`, which is declared with these words. |
//! | `@=[a minion]` | The same, unless there is such a target already. |
//! | `@-[a minion]` | It is only declared. |
//! | `@targeting` | `, targeting …`, for the targets in the block after it. The others are the card's. |
//! | `@before[]` | An `@=` in this block is like the target of the block before it. |
//! | `@if[you have combo]` | The card has its targets only if this holds. |
//! | `@it[a minion=the attacker;this=the defender]` | What the next `it` is, of the cards that an event speaks of. |
//! | `@self` | `this`, where the text says "it". |
//! | `@at-once` | The ability before it gets `, at once`. |
//! | `@line` | A new line. |

use evc_dsl::Line;
use evc_terms::inflection::{article, is_plural, singular};

/// A longer line is set as a block.
const WIDTH: usize = 96;

const OF_PERSONS: [(&str, &str); 5] = [
    (" you has ", " you have "),
    (" you's ", " your "),
    (" they's ", " their "),
    (" enemy's ", " enemy "),
    (" it's ", " its "),
];

/// The targets of a card, an ability or an option.
#[derive(Default)]
struct Scope {
    /// How many braces are open where it begins.
    depth: usize,
    /// The index of the part that declares them.
    heading: usize,
    /// Each with the indices of the parts that speak of it.
    targets: Vec<(String, Vec<usize>)>,
    /// The last target has only been implied so far.
    is_implied: bool,
    /// What stands for an implied target.
    inherited: Option<String>,
}

/// The lines of a card's body, one ability after another. None if they are no source.
pub fn lines(marked: &str) -> Option<Vec<String>> {
    let marked = with_pronouns(&marked.replace("@self", "this").replace(" 's ", "'s "));
    let abilities = marked
        .split("@line")
        .map(|it| match it.trim_end().strip_suffix("@at-once") {
            Some(ability) => ability.replacen(" {", ", at once {", 1),
            None => it.to_owned(),
        });
    let body = with_targets(&Vec::from_iter(abilities).join("\n"));
    let card = format!("card {{\n{body}\n}}");
    let item = evc_dsl::parse_item(&card);
    let [whole] = &item.lines[..] else {
        return None;
    };
    let lines = whole.children().iter().map(|line| laid_out(line, &card, 0));
    item.error.is_none().then(|| lines.collect())
}

/// Whether an "it" is taken for this card, though an earlier ability may have spoken of another.
pub fn has_a_stray_pronoun(marked: &str) -> bool {
    let mut later = marked
        .split("@line")
        .skip_while(|it| !it.contains('{'))
        .skip(1);
    later.any(|ability| {
        ability
            .split_once("@self")
            .is_some_and(|(before, _)| !before.contains("this"))
    })
}

/// In source, `it` is the last card of an event. In English it is the only one that is spoken of,
/// or else the only one that could be any.
fn with_pronouns(marked: &str) -> String {
    let Some((before, (cards, after))) = (marked.split_once("@it["))
        .and_then(|(before, rest)| Some((before, rest.split_once(']')?)))
    else {
        return marked.to_owned();
    };
    let cards = Vec::from_iter(cards.split(';').filter_map(|card| card.split_once('=')));
    let is_any = |words: &str| {
        ["a ", "an ", "another ", "one of "]
            .iter()
            .any(|it| words.starts_with(it))
    };
    let meant = match cards[..] {
        [(only, _)] if !is_any(only) => Some(only),
        [(_, name)] => Some(name),
        [(first, name), (second, _)] if is_any(first) && !is_any(second) && second != "this" => {
            Some(name)
        }
        _ => None,
    };
    let (ability, rest) = after.split_at(after.find("@line").unwrap_or(after.len()));
    let (first_step, later) = ability.split_at(ability.find(';').unwrap_or(ability.len()));
    let words = first_step
        .split(' ')
        .map(|word| meant.filter(|_| word == "it").unwrap_or(word));
    format!(
        "{before}{}{}",
        Vec::from_iter(words).join(" "),
        with_pronouns(&[later, rest].concat())
    )
}

fn with_targets(marked: &str) -> String {
    let mut parts = vec![String::new()];
    let (mut card, mut open) = (Scope::default(), Vec::<Scope>::new());
    let (mut depth, mut is_quoted, mut condition) = (0, false, String::new());
    let (mut rest, mut last_target) = (marked, None);
    while let Some(next) = rest.chars().next() {
        let mark = (next == '@' && !is_quoted).then(|| mark(rest)).flatten();
        let Some((mark, inside, after)) = mark else {
            let length = if next == '\\' {
                rest.chars().take(2).map(char::len_utf8).sum()
            } else {
                next.len_utf8()
            };
            is_quoted ^= next == '"';
            depth = (depth + usize::from(next == '{' && !is_quoted))
                .saturating_sub(usize::from(next == '}' && !is_quoted));
            if let Some(scope) =
                open.pop_if(|scope| next == '}' && !is_quoted && scope.depth == depth)
            {
                last_target = scope.targets.last().map(|(words, _)| words.clone());
                scope.declare(&mut parts, |all| {
                    format!(", targeting {}", all.join(" and "))
                });
            }
            parts.push(rest[..length].to_owned());
            rest = &rest[length..];
            continue;
        };
        match mark {
            "targeting" => open.push(Scope {
                depth,
                heading: parts.len(),
                ..Scope::default()
            }),
            "before" => open.last_mut().unwrap_or(&mut card).inherited = last_target.clone(),
            "if" => condition = format!(", if {inside}"),
            _ => open
                .last_mut()
                .unwrap_or(&mut card)
                .add(mark, inside, parts.len()),
        }
        parts.push(String::new());
        rest = after;
    }
    card.declare(&mut parts, |all| {
        all.iter()
            .map(|it| format!("target {it}{condition}\n"))
            .collect()
    });
    parts.concat()
}

/// Its name, what it holds, and what follows it.
fn mark(source: &str) -> Option<(&str, &str, &str)> {
    if let Some(after) = source.strip_prefix("@targeting") {
        return Some(("targeting", "", after));
    }
    let (name, rest) = source[1..].split_once('[')?;
    let (inside, after) = rest.split_once(']')?;
    Some((name, inside.trim(), after))
}

impl Scope {
    fn add(&mut self, mark: &str, words: &str, part: usize) {
        let words = self
            .inherited
            .as_deref()
            .filter(|_| mark == "=")
            .unwrap_or(words);
        let known = self
            .targets
            .iter_mut()
            .find(|(own, _)| own == words && (mark == "=" || self.is_implied));
        self.is_implied = mark == "=" && (known.is_none() || self.is_implied);
        match known {
            Some((_, parts)) => parts.push(part),
            None => self.targets.push((
                words.to_owned(),
                Vec::from_iter((mark != "-").then_some(part)),
            )),
        }
    }

    /// One of several has a name.
    fn declare(self, parts: &mut [String], heading: impl Fn(&[String]) -> String) {
        let mut all = Vec::new();
        for (index, (words, uses)) in self.targets.iter().enumerate() {
            let name = (self.targets.len() > 1).then(|| format!("target{}", index + 1));
            let is_one = ["a ", "an ", "another ", "one of "]
                .iter()
                .any(|it| words.starts_with(it));
            let usual = if is_one { "the target" } else { "the targets" };
            uses.iter()
                .for_each(|&part| parts[part] = name.clone().unwrap_or(usual.to_owned()));
            all.push(name.map_or(words.clone(), |name| format!("{words} as {name}")));
        }
        if !all.is_empty() {
            parts[self.heading] = heading(&all);
        }
    }
}

/// With the articles, possessives and singulars that a person would write. Names stay as they are.
fn tidy(heading: &str) -> String {
    let parts = heading.split('"').enumerate().map(|(index, part)| {
        if index % 2 == 1 {
            return part.to_owned();
        }
        let mut words = Vec::from_iter(part.split(' ').map(str::to_owned));
        for at in 1..words.len() {
            match &*words[at - 1] {
                "a" => words[at - 1] = article(&words[at]).unwrap_or("a").to_owned(),
                "1" | "+1" | "-1" if is_plural(&words[at]) => words[at] = singular(&words[at]),
                _ => {}
            }
        }
        let spaced = format!(" {} ", words.join(" "))
            .replace("  ", " ")
            .replace(" ,", ",")
            .replace(" 's", "'s");
        let spaced = OF_PERSONS
            .iter()
            .fold(spaced, |all, (old, new)| all.replace(old, new));
        let [before, after] = [
            part.starts_with(' ') && !part.trim_start().starts_with(','),
            part.ends_with(' '),
        ]
        .map(|it| if it { " " } else { "" });
        format!("{before}{}{after}", spaced.trim())
    });
    Vec::from_iter(parts).join("\"").trim().to_owned()
}

/// After a colon, as long as that is plain to read.
fn laid_out(line: &Line, source: &str, depth: usize) -> String {
    let (heading, steps) = (tidy(&source[line.heading_span().range()]), line.children());
    if line.body.is_none() {
        return heading;
    }
    let inner = Vec::from_iter(steps.iter().map(|step| laid_out(step, source, depth + 1)));
    let on_one_line = format!("{heading}: {}", inner.join("; "));
    let is_plain = match steps {
        [only] if depth == 0 && only.children().iter().all(|it| it.body.is_none()) => {
            only.children().len() < 2
        }
        _ => !steps.is_empty() && steps.iter().all(|step| step.body.is_none()),
    };
    let takes_abilities = heading.ends_with(" gains") || heading.starts_with("until ");
    if is_plain
        && !takes_abilities
        && !on_one_line.contains('\n')
        && on_one_line.len() + 2 * depth <= WIDTH
    {
        return on_one_line;
    }
    let indented: String = inner
        .iter()
        .flat_map(|step| step.lines())
        .map(|row| format!("  {row}\n"))
        .collect();
    format!("{heading} {{\n{indented}}}")
}

pub fn on_one_line(lines: &[String]) -> String {
    let rows = Vec::from_iter(lines.iter().flat_map(|line| line.lines()).map(str::trim));
    rows.join("; ").replace("{;", "{").replace("; }", " }")
}
