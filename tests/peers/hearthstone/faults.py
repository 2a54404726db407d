"""Plants one fault in a right card text, in each way that the text allows."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

Replacement = str | Callable[[re.Match[str]], str]

NEXT_NUMBER = {"two": "three", "three": "four"}
KEYWORDS = ("Taunt", "Charge", "Stealth", "Windfury", "Divine Shield")
KEYWORD = rf"\b({'|'.join(KEYWORDS)})\b"

SWAPS: dict[str, list[tuple[str, Replacement]]] = {
    "number": [
        (r"\d+", lambda found: str(int(found[0]) + 1)),
        (r"\b(two|three)\b", lambda found: NEXT_NUMBER[found[0]]),
        (r"(?<=raw )a card\b(?! for)", "2 cards"),
    ],
    "stat": [
        (r"(?<=\d )Attack\b", "Health"),
        (r"(?<=\+\d )Health\b", "Attack"),
        (r"(?<='s )Attack\b", "Health"),
        (r"(?<='s )Health\b", "Attack"),
        (r"(?<=\d )Armor\b", "Attack"),
        (r"(?<=\d )Durability\b", "Attack"),
        (r"(\+?\d+)/(\+?\d+)", r"\2/\1"),
    ],
    "direction": [
        (r"(?<=\) )less\b(?! than)|(?<=or )less\b", "more"),
        (r"(?<=\) )more\b|(?<=or )more\b", "less"),
        (r"\+(\d+)/\+(\d+)", r"-\1/-\2"),
        (r"\+(\d+ (?:Attack|Health))", r"-\1"),
        (r"\bDeal (\d+) damage", r"Restore \1 Health"),
        (r"\bRestore (\d+) Health", r"Deal \1 damage"),
        (r"\bGain (\d+ (?:Armor|Mana))", r"Lose \1"),
    ],
    "side": [
        (r"\ban enemy (?=minion|character)", "a friendly "),
        (r"\ba friendly ", "an enemy "),
        (r"(?<=all )enemy |(?<=random )enemy (?=minion|character)", "friendly "),
        (r"(?<=all )friendly |(?<=random )friendly ", "enemy "),
        (r"\byour hero\b", "the enemy hero"),
        (r"\bthe enemy hero\b", "your hero"),
        (r"\byour opponent's (?=weapon|deck|hand)", "your "),
        (r"\byour (?=weapon|minions)", "your opponent's "),
        (r"\bYour (?=minions|spells)", "Enemy "),
        (r"(?<=of )your turn\b", "your opponent's turn"),
        (r"\byou (cast|play|summon) a\b", r"your opponent \1s a"),
    ],
    "scope": [
        (r"\bother (?!enemies)", ""),
        (r"\banother random\b", "a random"),
        (r"(?<=all )(enemy|friendly) |(?<=random )(enemy|friendly) (?=minion|character)", ""),
        (r"\b(an enemy|a friendly) (?=minion|character)", "a "),
        (r"\b(all|ALL) (?=minions|characters)", "all enemy "),
        (r"\bAdjacent\b", "Your other"),
        (r"(?<!both )\badjacent (?=minions)", "all friendly "),
        (r"\bminions(?=\.)", "characters"),
        (r"\bcharacters\b", "minions"),
        (r"\ba (damaged|Frozen) ", "a "),
        (r"\bto a minion\b(?![\s\S]*\b([Ii]ts?|that|ones)\b)", "to all minions"),
    ],
    "keyword": [
        (KEYWORD, lambda found: next(it for it in KEYWORDS if it not in found.string)),
        (r"\bBattlecry\b", "Deathrattle"),
        (r"\b(Deathrattle|Combo)(?=:)", "Battlecry"),
        (r"\bFreeze\b", "Silence"),
        (r"\bSilence\b", "Freeze"),
        (rf" (with|and) (\[b\])?{KEYWORD}(\[/b\])?(?=\.)", ""),
    ],
}
KINDS = ("number", "stat", "direction", "side", "scope", "order", "keyword")

STEP = r"(?:Deal|Draw|Gain|Give|Restore|Destroy|Discard|Summon|Return) [^.:;]*\."
# A step that points back at another cannot come before it.
POINTS_BACK = re.compile(r"\b(it|its|It|them|that|That|instead|Shield lost)\b")
REMINDER = re.compile(r"\([^)]{4,}\)")


def planted(text: str) -> Iterator[tuple[str, str]]:
    """The kind of each fault, and the text with it. A reminder is never held against a card."""
    reminders = [range(*found.span()) for found in REMINDER.finditer(text)]
    for kind, swaps in SWAPS.items():
        for pattern, replacement in swaps:
            for found in re.finditer(pattern, text):
                new = replacement(found) if callable(replacement) else found.expand(replacement)
                if new != found[0] and not any(found.start() in it for it in reminders):
                    yield kind, text[: found.start()] + new + text[found.end() :]
    yield from (("order", reordered) for reordered in reorderings(text))


def reorderings(text: str) -> Iterator[str]:
    for found in re.finditer(rf"({STEP})(\s+)(?=({STEP}))", text):
        first, gap, second = found.groups()
        if not POINTS_BACK.search(second):
            yield text[: found.start()] + second + gap + first + text[found.end(3) :]
    verb = r"(?:[Dd]eal|[Dd]raw|[Gg]ain|[Dd]estroy|[Dd]iscard|[Ss]ummon|[Rr]estore)"
    for found in re.finditer(rf"\b({verb} [^.,:;]*?)(,? and |, then )({verb} [^.,:;]*)", text):
        first, link, second = found.groups()
        if not POINTS_BACK.search(second) and "their" not in second:
            lead = second[0].upper() if first[0].isupper() else second[0]
            swapped = lead + second[1:] + link + first[0].lower() + first[1:]
            yield text[: found.start()] + swapped + text[found.end() :]
