//! The English of card games, as far as it is the same in all of them.

use crate::gist::{Bound, Direction, Meaning, Meaning as M, Pick, Side};

/// Words that are read just as they are written, whatever the game calls its own things.
pub const GRAMMAR: &[(Meaning, &str)] = &[
    (M::Number(0), "zero"),
    (M::Number(1), "one, single, a single, lone, a lone, sole"),
    (M::Number(2), "two, a pair of, a couple of"),
    (M::Number(3), "three, a trio of"),
    (M::Number(4), "four"),
    (M::Number(5), "five"),
    (M::Number(6), "six"),
    (M::Number(7), "seven"),
    (M::Number(8), "eight"),
    (M::Number(9), "nine"),
    (M::Number(10), "ten"),
    (M::Number(11), "eleven"),
    (M::Number(12), "twelve, a dozen"),
    (M::Number(13), "thirteen"),
    (M::Number(14), "fourteen"),
    (M::Number(15), "fifteen"),
    (M::Number(16), "sixteen"),
    (M::Number(17), "seventeen"),
    (M::Number(18), "eighteen"),
    (M::Number(19), "nineteen"),
    (M::Number(20), "twenty"),
    (M::Number(30), "thirty"),
    (M::Number(40), "forty"),
    (M::Number(50), "fifty"),
    (M::Ordinal(2), "second, next to, runner up"),
    (M::Ordinal(3), "third"),
    (M::Ordinal(4), "fourth"),
    (M::Ordinal(5), "fifth"),
    (M::Ordinal(6), "sixth"),
    (M::Ordinal(7), "seventh"),
    (M::Ordinal(8), "eighth"),
    (M::Ordinal(9), "ninth"),
    (M::Ordinal(10), "tenth"),
    (M::Factor(2), "twice, double, doubles, doubled"),
    (M::Factor(3), "thrice, triple, triples, tripled"),
    (M::Sign(Direction::Up), "plus"),
    (M::Sign(Direction::Down), "minus"),
    (
        M::Comparative(Direction::Up),
        "more, higher, greater, larger, bigger, longer",
    ),
    (
        M::Comparative(Direction::Down),
        "less, fewer, smaller, shorter, cheaper",
    ),
    (M::Additional, "extra, additional, bonus, further"),
    (M::Bound(Bound::Exactly), "exactly, precisely"),
    (
        M::Bound(Bound::AtMost),
        "at most, up to, or less, or fewer, or lower, or under, or below, or cheaper, \
         no more than, not more than, no higher than, no greater than, max, maximum, \
         a maximum of, to a maximum of, a max of, capped at, cap, but not above",
    ),
    (
        M::Bound(Bound::AtLeast),
        "at least, or more, or higher, or greater, or above, or over, no less than, \
         no fewer than, min, minimum, a minimum of, but not below",
    ),
    (
        M::Bound(Bound::Below),
        "less than, fewer than, lower than, cheaper than, below",
    ),
    (
        M::Bound(Bound::Above),
        "more than, greater than, higher than, above",
    ),
    (
        M::Per,
        "per, for each, for every, after each, equal to, equals, that many, that much, as many, \
         as much, number of, same number, x, an equal number",
    ),
    (
        M::Side(Side::You),
        "you, your, yours, you're, you've, yourself, friendly, allied, ally, allies, your own, \
         our, my",
    ),
    (
        M::Side(Side::Enemy),
        "enemy, enemies, opponent, opponents, opposing, hostile, your opponent, your opponents, \
         your enemy, your enemies, other player, other players, each other player, other side, \
         opposite side, across the table, you don't control, you do not control, next player",
    ),
    (
        M::Side(Side::Both),
        "both sides, either side, each side, all sides, any side, both players, each player, \
         every player, all players, any player, either player, a player, players, anyone, \
         anybody, everyone, everybody, someone, regardless of owner, regardless of who, \
         regardless of controller, regardless of side, regardless of its owner, no matter who, \
         no matter whose, whoever controls, whoever owns, friend or foe, friend and foe, \
         both fields, either field, either of you, both of you, yours or not",
    ),
    (
        M::Theirs,
        "their, theirs, they, that player, its owner, its controller, their owner, \
         their controller, in its place, in their place",
    ),
    (M::Pick(Pick::Random), "random, randomly, at random, blind"),
    (M::Pick(Pick::Top), "top, topmost, top most, uppermost"),
    (M::Pick(Pick::Bottom), "bottom, bottommost, lowermost"),
    (M::Pick(Pick::Left), "leftmost, left most"),
    (M::Pick(Pick::Right), "rightmost, right most"),
    (
        M::Pick(Pick::Chosen),
        "of your choice, of your choosing, of their choice, you choose",
    ),
    (M::Every, "each, every, all, whole, entire"),
    (M::Other, "other, others, another, else, different, besides"),
    (M::Only, "only, just, alone"),
    (M::Indefinite, "a, an, any, either, one of"),
    (M::Definite, "the, those, these, its, his, her"),
    (M::It, "it, it's, them, him, he, she, they're"),
    (
        M::This,
        "this, this card, this one, itself, himself, herself, i, me",
    ),
    (M::Field, "in play, into play, to play, onto play"),
    (M::Turn, "turn, turns, round, rounds"),
    (M::ThisTurn, "this turn, this round, same turn, that turn"),
    (M::ThisGame, "this game, this match, this fight"),
    (M::Next, "next"),
    (M::Until, "until, till"),
    (
        M::When,
        "when, whenever, after, upon, as, once, each time, every time, any time, next time, \
         first time, the moment",
    ),
    (
        M::If,
        "if, while, as long as, so long as, provided, providing, should, requires, require, \
         needs",
    ),
    (M::Unless, "unless"),
    (M::Otherwise, "otherwise, or else, if not, failing that"),
    (
        M::Instead,
        "instead, instead of, in place of, rather than, in lieu of",
    ),
    (M::May, "may, optionally, if you wish, if you like"),
    (
        M::Not,
        "not, no, non, never, none, nothing, nor, neither, cannot, without, except, other than, \
         unable, excluding, lack, lacks, lacking",
    ),
    (
        M::Have,
        "control, controls, controlled, have, has, had, own, owns",
    ),
    (
        M::Be,
        "is, are, was, were, be, been, being, would, will, can, does, do, did, about to",
    ),
    (M::That, "that, that's, which, who, whose, where"),
    (M::And, "and, or, but, as well as, along with"),
    (M::Of, "of"),
    (M::To, "to, into, onto"),
    (M::From, "from, in, on, off, within, out of, among, under"),
    (M::By, "by"),
    (M::For, "for"),
    (M::With, "with"),
    (M::Pause, "then, during, so"),
    (M::Unknown, "game, about, even"),
    (
        M::Filler,
        "times over, \
         also, already, currently, immediately, now, permanently, still, both, point, points, \
         point of, points of, one or more, this way, as a token, as well, as usual, \
         as normal, at once, one by one, one at a time, first, of type, type, \
         the rest of, in addition",
    ),
];

/// Words that are read in any of their forms, unless the game has a use of its own for them.
pub const VOCABULARY: &[(Meaning, &str)] = &[
    (
        M::Change(Direction::Up),
        "gain, increase, raise, restore, heal, boost, extend, repair, recover, regain, earn, \
         grow, buff, mend, prolong, generate, go up, rise, improve, strengthen",
    ),
    (
        M::Change(Direction::Down),
        "lose, reduce, decrease, lower, drain, remove, pay, subtract, drop, weaken, sap, \
         spend, shrink, suffer, go down, fall, strip, shorten",
    ),
    (M::Give, "give, get, grant, receive, add"),
    (M::Set, "set, reset"),
    (M::Stats, "stats"),
    (M::AnyCard, "card"),
    (
        M::AnyPiece,
        "creature, unit, monster, troop, token, character",
    ),
    (
        M::Side(Side::Enemy),
        "foe, rival, adversary, your foe, your rival",
    ),
    (
        M::Pick(Pick::Most),
        "most, strongest, mightiest, highest, biggest, greatest, largest, best, toughest, \
         most powerful",
    ),
    (
        M::Pick(Pick::Least),
        "least, weakest, feeblest, lowest, smallest, worst, puniest, least powerful",
    ),
    (M::Pick(Pick::Most), "top ranked"),
    (
        M::Pick(Pick::Top),
        "most recent, most recently, latest, highest up",
    ),
    (
        M::Pick(Pick::Chosen),
        "choose, chosen, target, select, pick",
    ),
    (M::Field, "field, board, battlefield, table, side"),
    (M::Start, "start, begin, beginning, upkeep"),
    (M::End, "end"),
    (
        M::Prevent,
        "skip, prevent, stop, block, ignore, forgo, miss, sit out, fail, refuse",
    ),
    (M::Become, "become, make, count as, treat, change, convert"),
    (M::Move, "put, move, return, send, place, bring, throw"),
];

/// The verbs that many games have, each with other words for it. Such a word may stand for several.
/// Where a game lacks one, a text that uses it claims something that no card does.
pub const VERBS: &[(&str, &str)] = &[
    (
        "destroy",
        "kill, sacrifice, slay, die, defeat, wipe out, wipe, smash, crush, tribute, perish, \
         eliminate, obliterate, annihilate, take out, take down, knock out, scrap, self destruct, \
         replace",
    ),
    ("expire", "die, perish"),
    (
        "exile",
        "banish, remove from the game, from the game, from play, out of the game",
    ),
    ("discard", "toss, dump, pitch, throw away, ditch"),
    (
        "play",
        "summon, cast, deploy, enter, arrive, come into play, revive, resurrect, reanimate, \
         battlecry, entry, recruit, bring back, resolve",
    ),
    ("create", "summon, spawn, conjure, hatch, produce, replace"),
    ("copy", "duplicate, clone"),
    (
        "negate",
        "counter, cancel, nullify, no effect, do nothing, does nothing, fizzle",
    ),
    ("cancel", "counter, negate, nullify"),
    (
        "take control",
        "gain control, seize control, steal, seize, mind control, switch sides, change sides, \
         defect, join, switch over, take over",
    ),
    ("attack", "strike, hit, fight, swing"),
    ("shuffle", "mix, reshuffle"),
    ("reveal", "show"),
    ("draw", ""),
    ("bounce", ""),
    ("freeze", "stun, tap, exhaust"),
    ("mill", ""),
    ("silence", ""),
    ("share", "in common, common, same"),
];

/// Verbs that say little without the words after them.
pub const LIGHT_VERBS: &[&str] = &[
    "do", "take", "deal", "perform", "turn", "check", "use", "let", "go", "come",
];

/// The phrases in one of the tables' lists.
pub fn phrases(list: &str) -> impl Iterator<Item = &str> {
    (list.split(',').map(str::trim)).filter(|phrase| !phrase.is_empty())
}
