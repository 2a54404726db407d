//! How often a trigger works: `once per turn`, `only once`, `at most 2 times`, `every 3rd time`.

use std::mem::discriminant;
use std::ops::Range;

use evc_model::{Code, Diagnostic};

use super::Parser;
use super::ability::TriggerHeading;

#[derive(Clone, Copy)]
pub(super) enum Limit {
    EveryNth(i64),
    OncePerTurn,
    AtMost(i64),
}

/// Those of one trigger so far, each with its words.
pub(super) type Limits = Vec<(Limit, Range<usize>)>;

/// `start` is before its comma.
pub(super) fn limit(
    parser: &mut Parser<'_>,
    start: usize,
    heading: &mut TriggerHeading,
    limits: &mut Limits,
) -> Option<()> {
    let limit = limit_words(parser)?;
    let words = start..parser.at;
    let earlier = (limits.iter()).find(|(other, _)| discriminant(other) == discriminant(&limit));
    let comes_once = heading.pattern.event == parser.model.settling();
    let problem = match (earlier, limit) {
        (Some((_, earlier)), _) => Some(("this trigger has such a limit already", earlier)),
        (_, Limit::EveryNth(2..) | Limit::AtMost(2..)) if comes_once => {
            Some(("`afterwards` comes only once", &words))
        }
        (_, Limit::AtMost(0)) => Some(("this trigger would never work", &words)),
        _ => None,
    };
    if let Some((message, idle)) = problem {
        parser.reject(start, |parser, site| {
            Diagnostic::error(Code::NeverWorks, site, message)
                .mended_by([parser.removal(idle.clone())])
        })?;
    }
    match limit {
        Limit::EveryNth(nth) => heading.frequency.every_nth = Some(nth),
        Limit::OncePerTurn => heading.frequency.once_per_turn = true,
        Limit::AtMost(times) => heading.frequency.at_most = Some(times),
    }
    limits.push((limit, words));
    Some(())
}

fn limit_words(parser: &mut Parser<'_>) -> Option<Limit> {
    if parser.eat("once per turn") {
        return Some(Limit::OncePerTurn);
    }
    if parser.eat("only once") {
        return Some(Limit::AtMost(1));
    }
    if parser.eat("at most") {
        let times = parser.natural()?;
        return parser.words("times").map(|()| Limit::AtMost(times));
    }
    parser.words("every")?;
    let times = parser.natural().filter(|&times| times > 0)?;
    parser.any_of(&["st", "nd", "rd", "th"])?;
    parser.words("time").map(|()| Limit::EveryNth(times))
}
