//! The code of each sort of diagnostic. Its comment is its page in `evc explain`, and the page's
//! first paragraph is its summary.

use std::fmt;
use std::sync::Arc;

use crate::Severity;

macro_rules! codes {
    ($($(#[doc = $page:literal])+ $variant:ident = $name:literal, $severity:ident;)*) => {
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub enum Code {
            $($(#[doc = $page])+ $variant,)*
            /// A rule for card text. A game's style makes these rules, and names some of them.
            Lint(Arc<str>),
        }

        impl Code {
            /// All but the rules for card text, in the order of their names.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// As sources, JSON, SARIF and baselines spell it. It never changes.
            pub fn as_str(&self) -> &str {
                match self {
                    $(Self::$variant => $name,)*
                    Self::Lint(name) => name,
                }
            }

            /// Only a code that is a warning can be given another level.
            pub fn usual_severity(&self) -> Severity {
                match self {
                    $(Self::$variant => Severity::$severity,)*
                    Self::Lint(_) => Severity::Warning,
                }
            }

            fn page_rows(&self) -> &'static [&'static str] {
                match self {
                    $(Self::$variant => &[$($page),+],)*
                    Self::Lint(_) => &[],
                }
            }
        }
    };
}

impl Code {
    /// The code that is spelt so. Any other name is taken for that of a rule for card text.
    pub fn named(name: &str) -> Self {
        let known = Self::ALL.iter().find(|code| code.as_str() == name);
        known.cloned().unwrap_or_else(|| Self::Lint(name.into()))
    }

    /// In Markdown. A rule for card text has its page with the rule.
    pub fn page(&self) -> String {
        let rows = self.page_rows().iter().map(|row| row.trim());
        rows.collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

codes! {
    /// A line can be read in two ways.
    ///
    /// Two definitions of the rules have words that both fit. The diagnostic shows them: reword
    /// one.
    ///
    /// Or `that player` follows a step that another player does, or `other` follows a step about
    /// another card. Say who is meant, as in `other than this` or `other than it`.
    ///
    /// Or `it` follows a condition or a branch that speaks of another card, or `that many` follows
    /// a step that has both an amount and several cards. Give what is meant a name with `let`.
    ///
    /// Or a noun phrase says in two ways which cards are meant, as in `each random unit`. Keep one.
    Ambiguous = "ambiguous", Error;

    /// A picture or a font cannot be used.
    ///
    /// Art and icons are PNG, JPEG or SVG files, and fonts are TrueType or OpenType files, of up to
    /// 64 MB. They must lie inside the game's folder. An SVG must have its images embedded, and not
    /// linked. The game can be played all the same, and the card gets a placeholder.
    BadAsset = "bad-asset", Error;

    /// A colour is not understood.
    ///
    /// Write its red, green and blue in hexadecimal, in quotes: `"#B5303C"`, or `"#FA0"` for short.
    BadColour = "bad-colour", Error;

    /// A declaration does not have the form that its first word calls for.
    ///
    /// The diagnostic shows an example of the right form.
    BadDeclaration = "bad-declaration", Error;

    /// Two rooms of a campaign lie in the same place.
    ///
    /// The map is a grid. Give each room columns and rows of its own.
    BadMap = "bad-map", Error;

    /// A shop's card has no price, or shops would pay more for it than they ask.
    ///
    /// Prices stand in the `campaign` block, as in `shops sell common cards for 10 money`.
    BadPrice = "bad-price", Error;

    /// A row of a table of texts cannot be understood.
    ///
    /// It has more cells than the header, no cell for its text, a formula that has failed, or a
    /// `limited` that is neither yes nor no. A text with a comma in it needs quotes around it,
    /// which a spreadsheet adds when it saves.
    BadRow = "bad-row", Error;

    /// A slot in braces names nothing that could fill it.
    ///
    /// In a rule's `reads`, a slot is the name of one of its holes. In a card's text it names one
    /// of the card's numbers, which the diagnostic lists.
    BadTemplate = "bad-template", Error;

    /// A file in the game's `translations` folder is no PO file, or is not named after a language.
    ///
    /// Its name is a code such as `fr.po` or `pt_BR.po`. Until it is mended the game lacks that
    /// language, and `evc translate` leaves the file alone.
    BadTranslation = "bad-translation", Error;

    /// A `use` line is not understood.
    ///
    /// Write `use "other.evc"` for a file. For a part of a game write `use rules "NAME"`, or
    /// `game`, `decks`, `tests` or `campaign` in place of `rules`.
    BadUse = "bad-use", Error;

    /// A variant builds on one that it cannot, or changes which cards there are.
    ///
    /// `like` names another variant. A variant may override cards and ban them; new cards belong in
    /// an expansion.
    BadVariant = "bad-variant", Error;

    /// The campaign that `use campaign` asks for does not suit this set.
    ///
    /// Most often it names a card that the set lacks. If that card has a new name, give it a line
    /// `formerly "Old Name"`. The game itself can be played, but no bundle or package is written
    /// without its campaign, unless the set says `allow broken-campaign`.
    BrokenCampaign = "broken-campaign", Warning;

    /// Something is defined in terms of itself.
    ///
    /// A value, or a modifier of it, depends on that very value, so it has no answer. The
    /// diagnostic shows the way round. Base one of its steps on the printed value.
    Cycle = "cycle", Error;

    /// A draft has a text from which its behaviour can be written.
    ///
    /// Only the editor and the language server say so, and offer that as a fix. `evc suggest --apply`
    /// does the same for all drafts at once.
    DraftCanBeFilled = "draft-can-be-filled", Warning;

    /// A card gives the same thing twice.
    ///
    /// Remove one of the two.
    DuplicateAttribute = "duplicate-attribute", Error;

    /// Two cards have the same value of an attribute that is unique.
    ///
    /// The diagnostic names a value that is free.
    DuplicateId = "duplicate-id", Error;

    /// A name is declared twice.
    ///
    /// Names that differ only in letter case or in the shape of an apostrophe are one name. To
    /// replace a rule or a card of a game that you use, begin yours with `override`.
    DuplicateName = "duplicate-name", Error;

    /// A test expects nothing.
    ///
    /// End it with an `expect` line.
    EmptyTest = "empty-test", Warning;

    /// A deck breaks the game's deck rules, or names a card that the game lacks.
    ///
    /// For a deck of your own this is always an error. A deck that comes with `use decks` is only
    /// left out, with a warning.
    IllegalDeck = "illegal-deck", Warning;

    /// A line ends before its phrase does.
    ///
    /// The diagnostic says what could come next. A line goes on after a comma at its end.
    Incomplete = "incomplete", Error;

    /// The compiler wrote a program that the runtime refuses.
    ///
    /// This is a fault in evc, and not in the game. Please report it, with the source.
    Internal = "internal", Error;

    /// A test sets up its position after its first step.
    ///
    /// Move the `given` lines to the top of the test.
    LateGiven = "late-given", Error;

    /// A variant that came with another game's rules does not suit this set.
    ///
    /// Most often it names a card that the set lacks. The game itself can be played and built all
    /// the same.
    LeftOut = "left-out", Warning;

    /// A rule of a campaign would change how a duel goes.
    ///
    /// A campaign only watches. Its triggers may change its own attributes and announce its own
    /// events, and nothing in it may be random or chosen. To change the game, write a variant.
    Meddling = "meddling", Error;

    /// A `table` block puts a zone in the wrong sort of row, names it twice, or sorts a pile.
    ///
    /// A zone that is `shared` belongs in a `shared row`, and any other in a `player row`.
    MisplacedZone = "misplaced-zone", Error;

    /// A picture or a font is not there.
    ///
    /// Its path starts from the folder of the file that names it, and letter case matters. The game
    /// can be played all the same, and the card gets a placeholder.
    MissingAsset = "missing-asset", Error;

    /// A card lacks an attribute that the rules require of its kind.
    ///
    /// Add it to the card. A `draft` card may leave it out.
    MissingAttribute = "missing-attribute", Error;

    /// A heading has no steps.
    ///
    /// Add `:` and what happens, or several lines between `{` and `}`.
    MissingBody = "missing-body", Error;

    /// A block of a campaign lacks a line that it needs.
    ///
    /// The diagnostic shows an example of the line.
    MissingLine = "missing-line", Error;

    /// A quoted word picks cards by a part of their name, and is also one card's whole name.
    ///
    /// Before a noun it means every card with that word in its name. For the one card, leave out
    /// the noun.
    NameMatch = "name-match", Warning;

    /// No card of the set can fit a description.
    ///
    /// Check its kind, its adjectives, its numbers and its zone.
    NeverMatches = "never-matches", Warning;

    /// A line, or a part of one, can never have an effect.
    ///
    /// The diagnostic says why: its card is never in play, the rules allow no such change in that
    /// zone, or the step is never reached. Write what was meant. `--fix` only takes the words out,
    /// or keeps them in a comment.
    NeverWorks = "never-works", Error;

    /// The sources declare no game.
    ///
    /// Begin a set of cards with `use rules "NAME"`, or write a `game` block.
    NoRules = "no-rules", Error;

    /// A line needs something from the past that the game does not keep.
    ///
    /// History is counted for players. Count it in an attribute of the card, or use `once per
    /// turn`.
    ///
    /// Steps that are put off keep single values, but no lists, and come too late to change an
    /// event.
    NotKept = "not-kept", Error;

    /// A decision of a secret turn comes after a step that changes the game.
    ///
    /// All players decide before any of them acts, so no decision can wait for its own player's
    /// steps. Make the decisions first, or put the later ones in a second secret turn.
    LateSecret = "late-secret", Error;

    /// Chance or a choice stands where a value is only read.
    ///
    /// Conditions and static abilities may be read at any time, and so must change nothing. Pick
    /// the card in a step, and name it with `let`.
    NotPure = "not-pure", Error;

    /// `for each` follows a step that has no number.
    ///
    /// To do a step several times, begin the line with `for each …:`.
    NothingToMultiply = "nothing-to-multiply", Error;

    /// `override` names nothing that a used game declares.
    ///
    /// Use the very words or name of what it replaces, or leave out `override`.
    NothingToOverride = "nothing-to-override", Error;

    /// A word such as `it`, `this` or `if you do` has nothing to point back to.
    ///
    /// Name the card in full, or give it a name with `let`.
    NothingToReferTo = "nothing-to-refer-to", Error;

    /// A file says that it is written in another version of the language than this evc reads.
    ///
    /// Update evc. A file with no `language` line is in language 1.
    OtherLanguage = "other-language", Error;

    /// A number lies outside what the rules or the language allow.
    ///
    /// The diagnostic gives the range.
    OutOfRange = "out-of-range", Error;

    /// The decks start in a shared zone, so it holds one whole deck for each player.
    ///
    /// For one pack that all draw from, leave out `deck rules`, and write `for each card from the
    /// set: conjure it in the deck` in `setup`. If the players do pool their decks, write `allow
    /// shared-deck`.
    SharedDeck = "shared-deck", Warning;

    /// A translation was made for other English than the game now has, or is marked `fuzzy`.
    ///
    /// The English is shown in its place. `evc translate` marks the entry and notes the old English
    /// beside the new. A translator then mends it, and takes the mark away. A number that is written
    /// as a slot follows its card, and makes nothing stale.
    StaleTranslation = "stale-translation", Warning;

    /// An `else` follows no `if` and no `may`.
    ///
    /// Check the braces above it.
    StrayElse = "stray-else", Error;

    /// The text cannot be read as lines, blocks and brackets.
    ///
    /// Most often a quote or a brace is not closed. The other items of the file are checked all the
    /// same.
    Syntax = "syntax", Error;

    /// A `test` block expected something other than what happened.
    ///
    /// `evc test` shows both values, and the events that led there.
    TestFailed = "test-failed", Error;

    /// One line or one ability is too large to compile.
    ///
    /// Give its parts names with `let`, or move a part into a verb of its own.
    TooIntricate = "too-intricate", Error;

    /// A game has more of something than there is room for.
    ///
    /// The diagnostic gives the limit.
    TooMany = "too-many", Error;

    /// A translation has another number or icon than its English, or a broken slot or tag.
    ///
    /// The English is shown in its place. Write numbers as slots or in digits; only a 1 may be a
    /// word. Where another number or icon is meant, `allow translation-mismatch` on the card or in
    /// the `style` block lets the translation through.
    TranslationMismatch = "translation-mismatch", Warning;

    /// A step changes something that cannot be changed there.
    ///
    /// A computed value takes a static ability, or a change `until end of turn`. A part of an event
    /// can change only if the event calls it `changeable`.
    Unchangeable = "unchangeable", Error;

    /// A deck rule depends on something that a deck list does not tell.
    ///
    /// A deck is checked before any game. A rule can use what is printed on each card, and on a
    /// card that every deck has at most once, such as `your hero` under `exactly 1 hero`.
    UndecidedDeckRule = "undecided-deck-rule", Error;

    /// The rows of a card in several levels differ in length.
    ///
    /// Every row has one value for each level.
    UnevenTable = "uneven-table", Error;

    /// Steps follow a line that takes none.
    ///
    /// Set steps apart with `;` or a new line, and not with `:` or `{`.
    UnexpectedBody = "unexpected-body", Error;

    /// A word that the game knows stands where it has no meaning.
    ///
    /// The diagnostic says what could stand there.
    UnexpectedWord = "unexpected-word", Error;

    /// The game declares no attribute of this name.
    ///
    /// If a known name is close, the diagnostic offers it.
    UnknownAttribute = "unknown-attribute", Error;

    /// The set has no card of this name.
    ///
    /// If a known name is close, the diagnostic offers it. A card that has a new name keeps its old
    /// one for decks and records with a line `formerly "Old Name"`.
    UnknownCard = "unknown-card", Error;

    /// `allow`, `warn` or `deny` names no rule.
    ///
    /// `evc explain` lists the codes. One that is always an error cannot be given a level.
    UnknownCode = "unknown-code", Error;

    /// The game declares no event with these words.
    ///
    /// `evc doc --all` lists the events. If a known name is close, the diagnostic offers it.
    UnknownEvent = "unknown-event", Error;

    /// `use` names a game that is neither built in nor in a `games` folder beside the file.
    ///
    /// The diagnostic lists the games.
    UnknownGame = "unknown-game", Error;

    /// A `face` or `table` block names an icon that is not built in.
    ///
    /// `evc icons WORD` lists the icons with that word in their name. An icon may also be a picture
    /// file in the game's folder, such as `"icons/clown.svg"`.
    UnknownIcon = "unknown-icon", Error;

    /// The game declares no kind of card of this name.
    ///
    /// If a known name is close, the diagnostic offers it.
    UnknownKind = "unknown-kind", Error;

    /// A campaign names a room, an opponent, a stamp, a goal or an agent that there is not.
    ///
    /// The diagnostic suggests a name that is close. A stamp is declared by the opponent who holds
    /// it.
    UnknownName = "unknown-name", Error;

    /// The game declares no phase of this name.
    ///
    /// If a known name is close, the diagnostic offers it.
    UnknownPhase = "unknown-phase", Error;

    /// The game declares no such tag.
    ///
    /// If a known name is close, the diagnostic offers it. To add a tag, write `tags SET: NAME`.
    UnknownTag = "unknown-tag", Error;

    /// The game declares no verb with these words.
    ///
    /// `evc doc --all` lists the verbs. If a known name is close, the diagnostic offers it.
    UnknownVerb = "unknown-verb", Error;

    /// A name is not declared in the game.
    ///
    /// Where its sort is clear the code says so, as in `unknown-card` or `unknown-zone`. If a known
    /// name is close, the diagnostic offers it.
    UnknownWord = "unknown-word", Error;

    /// The game declares no zone of this name.
    ///
    /// If a known name is close, the diagnostic offers it.
    UnknownZone = "unknown-zone", Error;

    /// No player could ever come to this room or this opponent.
    ///
    /// A door is missing, or needs a stamp that is held behind it, or opponents wait for one
    /// another with `after` or in a series.
    Unreachable = "unreachable", Error;

    /// A file that the game uses cannot be read.
    ///
    /// A path in `use` starts from the folder of the file that it stands in. A link that leads out
    /// of the game's folder is followed only if a `use` names it, and only to an `.evc` file.
    UnreadableFile = "unreadable-file", Error;

    /// Something is declared and never used.
    ///
    /// Use it, or remove it. Nothing is said of the rules of another game that you use.
    Unused = "unused", Warning;

    /// A deck is legal, but goes against what the deck rules advise.
    UnusualDeck = "unusual-deck", Warning;

    /// A description fits several cards, and does not say which is meant.
    ///
    /// Begin it with `each`, `a random`, `a chosen`, or a ranking such as `the leftmost`.
    WhichOne = "which-one", Error;

    /// A card prints an attribute that its kind does not have, or that comes about only in play. Or
    /// a line of a `face` block names an attribute of a type that it cannot show.
    WrongAttribute = "wrong-attribute", Error;

    /// `return` or `fall short` stands where it has no meaning.
    ///
    /// `return` belongs in a verb that says what it `returns`, and `fall short` in any verb.
    WrongReturn = "wrong-return", Error;

    /// A verb is given something that it cannot act on.
    ///
    /// The diagnostic says what it needs, and what it got.
    WrongTarget = "wrong-target", Error;

    /// An ability waits for something that cannot happen to it, or a step does not suit its
    /// trigger.
    ///
    /// A card that leaves play at once, for example, cannot wait for a later phase.
    WrongTrigger = "wrong-trigger", Error;
}
