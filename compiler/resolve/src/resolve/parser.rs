//! The cursor, and the small steps that all rules are made of. A rule that gives `None` leaves
//! the cursor anywhere; [`Parser::attempt`] puts it back.

use evc_bytecode::DesignId;
use evc_model::{
    ANY_KIND, Code, Diagnostic, Expr, ExprKind, LocalId, Model, Name, Site, Ty, Written, with_room,
};
use evc_terms::inflection::{inflects, may_inflect};
use evc_terms::names;
use rustc_hash::FxHashMap;

use super::Scope;
use super::failure::Failure;
use super::token::{Tok, Token};

/// How many values may be tried in one line, how deep they may nest, and how many words a line
/// with values may have. All are far above any line that a person could read.
const MAX_TRIES: usize = 20_000;
const MAX_DEPTH: usize = 200;
const MAX_WORDS: usize = 500;

/// The wanted type, the cursor, the limit, and what may differ in the scope within one line.
type MemoKey = (Option<Ty>, usize, usize, [Option<LocalId>; 4]);

pub struct Parser<'a> {
    pub model: &'a Model,
    pub scope: Scope,
    pub(super) tokens: &'a [Token<'a>],
    pub at: usize,
    /// The words from here on belong to an outer phrase.
    pub(super) limit: usize,
    pub(super) failure: Option<Failure>,
    pub(super) is_overwhelmed: bool,
    /// It takes wordings such as "draw a card" and "the dealer's hand" too. They count only where a
    /// line has no other reading, so that they never compete with a game's own words.
    pub(super) is_lenient: bool,
    /// It also takes the words that yield to all others: `ally`, `tell`, `in any order` and more.
    pub takes_yielding: bool,
    /// The event that is being read has `did not` before its verb.
    pub(super) is_denying: bool,
    memo: FxHashMap<MemoKey, Option<(Expr, usize)>>,
    depth: usize,
    retries: usize,
}

/// The longest of several readings that begin at one word. Of equals the first wins.
pub struct Longest<T> {
    start: usize,
    best: Option<(T, usize)>,
}

impl<T> Longest<T> {
    pub fn consider<'a>(
        &mut self,
        parser: &mut Parser<'a>,
        rule: impl FnOnce(&mut Parser<'a>) -> Option<T>,
    ) {
        parser.at = self.start;
        if let Some(found) = rule(parser)
            && self.best.as_ref().is_none_or(|(_, end)| parser.at > *end)
        {
            self.best = Some((found, parser.at));
        }
    }

    pub fn take(self, parser: &mut Parser<'_>) -> Option<T> {
        parser.at = self.best.as_ref().map_or(self.start, |(_, end)| *end);
        self.best.map(|(found, _)| found)
    }
}

impl<'a> Parser<'a> {
    pub(super) fn new(model: &'a Model, tokens: &'a [Token<'a>], scope: Scope) -> Self {
        Self {
            model,
            scope,
            tokens,
            at: 0,
            limit: tokens.len(),
            failure: None,
            is_overwhelmed: false,
            is_lenient: false,
            takes_yielding: false,
            is_denying: false,
            memo: FxHashMap::default(),
            depth: 0,
            retries: 0,
        }
    }

    pub(super) fn lenient(self) -> Self {
        Self {
            is_lenient: true,
            ..self
        }
    }

    pub(super) fn with_all_words(self) -> Self {
        Self {
            takes_yielding: true,
            ..self.lenient()
        }
    }

    /// Words that yield to every other reading of the line.
    pub fn yielding(&mut self, words: &str) -> Option<()> {
        self.takes_yielding.then(|| self.words(words))?
    }

    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let found = rule(self);
        if found.is_none() {
            self.at = start;
        }
        found
    }

    pub fn longest<T>(&self) -> Longest<T> {
        Longest {
            start: self.at,
            best: None,
        }
    }

    pub fn within<T>(&mut self, scope: Scope, rule: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let found = rule(self);
        self.scope = outer;
        found
    }

    /// Tries a value only once at each word, which keeps nested phrases from taking for ever.
    pub(super) fn remembered(
        &mut self,
        want: Option<Ty>,
        rule: impl FnOnce(&mut Self) -> Option<Expr>,
    ) -> Option<Expr> {
        let id = |binding: Option<super::Binding>| binding.map(|binding| binding.id);
        let scope = &self.scope;
        let antecedent = scope.antecedents.last().and_then(|last| last.binding());
        let meanings = [scope.subject, scope.doer, scope.their, antecedent].map(id);
        let key = (want, self.at, self.limit, meanings);
        if let Some(known) = self.memo.get(&key) {
            let (expr, end) = known.clone()?;
            self.at = end;
            return Some(expr);
        }
        self.is_overwhelmed |=
            self.memo.len() > MAX_TRIES || self.depth > MAX_DEPTH || self.tokens.len() > MAX_WORDS;
        if self.is_overwhelmed {
            return None;
        }
        self.depth += 1;
        let found = with_room(|| self.attempt(rule));
        self.depth -= 1;
        self.memo
            .insert(key, found.clone().map(|expr| (expr, self.at)));
        found
    }

    /// Counts one more way to share words among a phrase's holes, and fails if they are too many.
    pub(super) fn retry(&mut self) -> Option<()> {
        self.retries += 1;
        self.is_overwhelmed |= self.retries > MAX_TRIES;
        (!self.is_overwhelmed).then_some(())
    }

    #[inline]
    pub fn peek(&self) -> Option<Tok<'a>> {
        (self.at < self.limit).then(|| self.tokens[self.at].kind)
    }

    /// Whether this word comes anywhere later.
    pub fn has_ahead(&self, wanted: &str) -> bool {
        (self.tokens[self.at..self.limit].iter()).any(|token| token.kind.is_word(wanted))
    }

    /// Whether a possessive `'s` comes anywhere later.
    pub(super) fn has_possessive_ahead(&self) -> bool {
        (self.tokens[self.at..self.limit].iter()).any(|token| token.kind == Tok::Symbol("'s"))
    }

    pub fn end(&mut self) -> Option<()> {
        if self.at < self.tokens.len() || self.is_overwhelmed {
            self.expected("", "");
            return None;
        }
        Some(())
    }

    pub fn is_at_end(&self) -> bool {
        self.at >= self.limit
    }

    pub fn is_at_last(&self) -> bool {
        self.at + 1 == self.limit
    }

    pub fn skip(&mut self) {
        self.at = self.limit.min(self.at + 1);
    }

    pub(super) fn word_of(&mut self, category: &str, wanted: &str, shown: &str) -> Option<()> {
        if let Some(Tok::Word(word) | Tok::Symbol(word)) = self.peek()
            && inflects(word, wanted)
        {
            self.at += 1;
            return Some(());
        }
        self.expected(category, shown);
        None
    }

    /// Words of the language itself, set apart by spaces. The cursor moves only if all are there.
    #[inline]
    pub fn words(&mut self, words: &str) -> Option<()> {
        self.is_worth_trying(words).then(|| self.each_word(words))?
    }

    /// Most words are ruled out by their first letter. An explanation tries them all.
    #[inline]
    pub(super) fn is_worth_trying(&self, words: &str) -> bool {
        matches!(self.peek(), Some(Tok::Word(next) | Tok::Symbol(next)) if may_inflect(next, words))
            || self.is_explaining()
    }

    /// Whether a name could come next. An explanation tries them all.
    pub(super) fn may_be_at_name(&self) -> bool {
        matches!(self.peek(), Some(Tok::Word(_) | Tok::Symbol(_))) || self.is_explaining()
    }

    fn each_word(&mut self, words: &str) -> Option<()> {
        if !words.bytes().any(|byte| byte == b' ') {
            return self.word_of("", words, words);
        }
        self.attempt(|parser| {
            (words.split(' ')).try_for_each(|word| parser.word_of("", word, word))
        })
    }

    #[inline]
    pub fn eat(&mut self, words: &str) -> bool {
        self.words(words).is_some()
    }

    /// The value beside the first of these wordings that is there.
    pub fn one_of<T: Copy>(&mut self, wordings: &[(&str, T)]) -> Option<T> {
        let found = wordings.iter().find(|(words, _)| self.eat(words));
        found.map(|&(_, value)| value)
    }

    pub fn any_of(&mut self, wordings: &[&str]) -> Option<()> {
        wordings.iter().find_map(|words| self.words(words))
    }

    pub fn symbol(&mut self, wanted: &'static str) -> Option<()> {
        if self.peek() == Some(Tok::Symbol(wanted)) {
            self.at += 1;
            return Some(());
        }
        if matches!(wanted, "=" | ")") {
            self.expected("", wanted);
        }
        None
    }

    pub fn comma(&mut self) -> bool {
        self.symbol(",").is_some()
    }

    /// A comma, the word, or both.
    pub fn separator(&mut self, word: &str) -> Option<()> {
        let has_comma = self.comma();
        (self.eat(word) || has_comma).then_some(())
    }

    /// One or more, as in "a, b or c".
    pub fn separated<T>(
        &mut self,
        word: &str,
        mut item: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut items = vec![item(self)?];
        while let Some(next) = self.attempt(|parser| {
            parser.separator(word)?;
            item(parser)
        }) {
            items.push(next);
        }
        Some(items)
    }

    /// A name that the game declares. The category says what it is, in messages.
    #[inline]
    pub fn name(&mut self, category: &str, name: &Name) -> Option<()> {
        let (first, rest) = name.words.split_first()?;
        self.is_worth_trying(first).then_some(())?;
        self.attempt(|parser| {
            parser.word_of(category, first, &name.text)?;
            (rest.iter()).try_for_each(|word| parser.word_of("", word, word))
        })
    }

    /// The value beside the longest of these names that is there.
    pub fn longest_name<'n, T>(
        &mut self,
        category: &str,
        names: impl IntoIterator<Item = (&'n Name, T)>,
    ) -> Option<T> {
        self.may_be_at_name().then_some(())?;
        let mut longest = self.longest();
        for (name, value) in names {
            longest.consider(self, |parser| parser.name(category, name).map(|()| value));
        }
        longest.take(self)
    }

    /// A word that is being introduced.
    pub fn new_word(&mut self) -> Option<Name> {
        let Some(Tok::Word(word)) = self.peek() else {
            self.expected("name", "");
            return None;
        };
        self.at += 1;
        Some(Name::new(word, self.site_from(self.at - 1)))
    }

    pub fn natural(&mut self) -> Option<i64> {
        let Some(Tok::Number(number)) = self.peek() else {
            self.expected("number", "");
            return None;
        };
        self.at += 1;
        Some(number)
    }

    pub fn integer(&mut self) -> Option<i64> {
        self.attempt(|parser| {
            let sign = parser.sign().unwrap_or(1);
            Some(sign * parser.natural()?)
        })
    }

    pub fn sign(&mut self) -> Option<i64> {
        (self.symbol("+").map(|()| 1)).or_else(|| self.symbol("-").map(|()| -1))
    }

    pub fn text(&mut self) -> Option<&'a str> {
        let Some(Tok::Text(text)) = self.peek() else {
            self.expected("text in quotes", "");
            return None;
        };
        self.at += 1;
        Some(text)
    }

    /// Quoted text, with its place.
    pub fn written(&mut self) -> Option<Written> {
        let (start, text) = (self.at, self.text()?.to_owned());
        let site = self.site_from(start);
        Some(Written { text, site })
    }

    /// One exact card, by its quoted name.
    pub fn card_name(&mut self) -> Option<DesignId> {
        let Some(Tok::Text(name)) = self.peek() else {
            self.expected("card's name in quotes", "");
            return None;
        };
        let known = &self.model.card_names;
        let found = known.get(name).or_else(|| known.get(&names::tidy(name)));
        self.at += 1;
        if found.is_none() {
            self.reject(self.at - 1, |parser, site| {
                let cards = parser.model.cards.iter();
                let meant = names::closest(name, cards.map(|card| card.name.text.as_str()));
                Diagnostic::error(
                    Code::UnknownCard,
                    site,
                    format!("there is no card called `{name}`"),
                )
                .suggest(meant.map(|meant| format!("\"{meant}\"")))
            });
            self.at -= 1;
        }
        found.copied()
    }

    /// The words from `start` to the cursor.
    pub fn site_from(&self, start: usize) -> Site {
        let site_of = |index: usize| self.tokens.get(index).or(self.tokens.last());
        match (
            site_of(start),
            site_of(self.at.saturating_sub(1).max(start)),
        ) {
            (Some(first), Some(last)) => first.site.to(last.site),
            _ => Site::default(),
        }
    }

    /// The edit that takes some words out, with the space on one side of them.
    pub(super) fn removal(&self, words: std::ops::Range<usize>) -> (Site, String) {
        let (first, last) = (
            self.tokens[words.start].site,
            self.tokens[words.end - 1].site,
        );
        let site = match (words.start.checked_sub(1), self.tokens.get(words.end)) {
            (Some(before), _) => self.tokens[before].site.after().to(last),
            (None, next) => Site {
                end: next.map_or(last.end, |next| next.site.start),
                ..first
            },
        };
        (site, String::new())
    }

    /// The words from `start` to the cursor, as they were written.
    pub fn words_from(&self, start: usize) -> String {
        let mut words = String::new();
        let mut last_end = None;
        for token in &self.tokens[start..self.at] {
            if last_end.is_some_and(|end| end < token.site.start) {
                words.push(' ');
            }
            last_end = Some(token.site.end);
            match token.kind {
                Tok::Word(word) | Tok::Symbol(word) => words.push_str(word),
                Tok::Number(number) => words.push_str(&number.to_string()),
                Tok::Text(text) => words.push_str(&format!("\"{text}\"")),
            }
            if token.kind == Tok::Word("non") && token.site.range().len() > 3 {
                words.push('-');
            }
        }
        words
    }

    pub fn expr(&self, start: usize, ty: Ty, kind: ExprKind) -> Expr {
        Expr {
            kind,
            ty,
            kinds: ANY_KIND,
            site: self.site_from(start),
        }
    }

    pub fn constant(&self, start: usize, ty: Ty, value: i64) -> Expr {
        self.expr(start, ty, ExprKind::Constant(value))
    }
}
