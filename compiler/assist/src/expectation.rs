//! Asks the compiler which words may come next in a half-written card, rule or test.
//!
//! The item is cut off at the cursor and ended with a word that means nothing. The compiler reads
//! it as it would any item, and tells what it expected in place of that word.

use std::path::PathBuf;

use evc_dsl::{Line, Token, TokenKind, quoted, tokens};
use evc_load::{Item, Shared};
use evc_model::{Diagnostic, ItemId, Origin, Part, Role, Sources};
use evc_resolve::declare::{
    card_field, declare, is_ability, is_about_play, is_family, play_scope, rule_words,
};
use evc_resolve::{PLACEHOLDER, Parser, Resolver, Scope};
use evc_terms::names;

use super::outline::CARD_PREFIXES;
use super::references::{is_source, named_cards};
use super::{Vocabulary, kinds, outline};

/// A category, such as "zone", and a name in it. The language's own words have no category.
pub(super) type Expected = Vec<(String, String)>;

impl Vocabulary {
    /// `source` goes from the start of an item to the cursor.
    pub(super) fn expected_after(&self, source: &str) -> Expected {
        let mut expected = self.expected_in_item(source);
        // The resolver looks for an `else` before it reads the line.
        let last_row = source
            .trim_end()
            .lines()
            .next_back()
            .unwrap_or_default()
            .trim_start();
        let may_follow = ["if ", "unless ", "else if ", "}"]
            .iter()
            .any(|start| last_row.starts_with(start));
        if may_follow
            && expected.iter().any(|(_, word)| word == "if")
            && expected.iter().any(|(_, word)| word == "let")
        {
            expected.extend(own_words(["else"]));
        }
        expected
    }

    fn expected_in_item(&self, source: &str) -> Expected {
        let tokens: Vec<Token<'_>> = tokens(source).collect();
        let is_prefix = |token: &Token<'_>| CARD_PREFIXES.contains(&token.written);
        if tokens.iter().all(is_prefix) {
            return self.item_openers(tokens.last().map(|last| last.written));
        }
        // A variant's lines are rules.
        if let [first, _, brace, ..] = &tokens[..]
            && (first.written, brace.written) == ("variant", "{")
        {
            return self.expected_after(item_up_to(&source[brace.range.end..]).trim_start());
        }
        if let Some(expected) = self.expected_in_family(source) {
            return expected;
        }
        if let Some(card) = outline(source).pop().filter(|card| !card.is_family) {
            return self
                .expected_in_card(&card.kind, source)
                .unwrap_or_default();
        }
        let first = &tokens[usize::from(tokens[0].written == "override")];
        let source = &source[first.range.start..];
        match first.written {
            "use" if tokens.len() == 1 => {
                own_words(["rules", "game", "decks", "tests", "campaign", "library"])
            }
            "test" => [self.expected_in_rule(source, ""), self.test_words(&tokens)].concat(),
            word => (endings(word).iter())
                .flat_map(|ending| self.expected_in_rule(source, ending))
                .collect(),
        }
    }

    /// None unless the source ends in the body of a family.
    fn expected_in_family(&self, source: &str) -> Option<Expected> {
        let parsed = evc_dsl::parse(&ended(source, ""));
        let last = parsed
            .items
            .first()
            .filter(|it| is_family(it))?
            .children()
            .last()?;
        Some(match source.get(last.span.start..)? {
            "" => [self.item_openers(Some("draft")), own_words(["for each"])].concat(),
            line => self.expected_in_item(line),
        })
    }

    fn item_openers(&self, prefix: Option<&str>) -> Expected {
        let kinds = self.kinds().map(|kind| ("kind".into(), kind.into()));
        let words = match prefix {
            None => own_words(rule_words().chain(["use", "for each"]).chain(CARD_PREFIXES)),
            Some("override") => own_words(rule_words()),
            Some(_) => Vec::new(),
        };
        kinds.chain(words).collect()
    }

    fn expected_in_card(&self, kind: &str, source: &str) -> Option<Expected> {
        let kind = kinds::index_called(kind, &self.model)?;
        let parsed = evc_dsl::parse(&ended(source, ""));
        let card = parsed.items.first()?;
        let line = card.children().last()?;
        let (mut diagnostics, mut of_play) = (Vec::new(), Vec::new());
        let scope = play_scope(self.resolver(&mut of_play), card, kind);
        if is_about_play(&self.model, line) {
            return Some(expected_by(of_play));
        }
        let mut resolver = self.resolver(&mut diagnostics);
        let (is_ability, is_new) = (
            is_ability(&self.model, line),
            line.span.start == source.len(),
        );
        if is_ability || is_new {
            resolver.ability(line, &scope);
        }
        // Until its colon is typed, an ability looks like attributes, or in a grant like a static one.
        if !is_ability || ends_in_granted_heading(source) {
            let with_colon = evc_dsl::parse(&ended(source, ": stop"));
            if let Some(line) = with_colon.items.first().and_then(|it| it.children().last()) {
                resolver.ability(line, &scope);
            }
        }
        if !is_ability {
            resolver.read(&line.atoms, &Scope::pure(), |parser: &mut Parser<'_>| {
                while parser.attempt(card_field).is_some() {
                    parser.comma();
                }
                Some(())
            });
        }
        let mut expected = expected_by(diagnostics);
        if !is_ability {
            // The resolver reads any attribute here, and only then refuses those that do not fit.
            let misfits = (self.model.attributes.iter()).filter(|a| !a.is_printed_on(kind));
            let misfits: Vec<&str> = misfits.map(|a| a.name.text.as_str()).collect();
            expected.retain(|(_, word)| !misfits.contains(&word.as_str()));
        }
        if is_new {
            expected.extend(own_words(["target", "playable only if", "extra cost"]));
        }
        Some(expected)
    }

    fn resolver<'a>(&'a self, diagnostics: &'a mut Vec<Diagnostic>) -> Resolver<'a> {
        Resolver {
            model: &self.model,
            item: ItemId::default(),
            diagnostics,
        }
    }

    /// The rules are declared anew around the item, with only those cards that it names.
    fn expected_in_rule(&self, source: &str, ending: &str) -> Expected {
        let mut sources = Sources::default();
        let mut parse = |text: String, origin| {
            let lines = evc_dsl::parse(&text).items;
            let file = sources.add(PathBuf::new(), String::new(), text, origin);
            let id = ItemId::whole_file(file);
            Shared::all(lines).map(move |line| Item { id, file, line })
        };
        let mut items: Vec<Item> = parse(ended(source, ending), Origin::Own).collect();
        let heading = items.first().map(|item| item.line.atoms.clone());
        let is_older_self = |line: &Line| {
            let own = &line.atoms[usize::from(line.first_word() == Some("override"))..];
            Some(own) == heading.as_deref()
        };
        for (text, origin) in self.rule_sources() {
            items.extend(parse(text, origin).filter(|item| !is_older_self(&item.line)));
        }
        items.extend(parse(self.drafts_of(&named_cards(source)), Origin::Own));
        let mut diagnostics = Vec::new();
        declare(&items, &sources, &mut diagnostics);
        expected_by(diagnostics)
    }

    /// Each file without its cards and tests.
    fn rule_sources(&self) -> impl Iterator<Item = (String, Origin)> {
        let files = (self.sources.files.iter()).filter(|file| is_source(&file.path));
        files.map(|file| {
            let spans = evc_dsl::item_spans(&file.text).into_iter();
            let rules = spans.map(|span| &file.text[span.range()]).filter(|item| {
                let first = tokens(item).next().map_or("", |first| first.written);
                !matches!(first, "use" | "test" | "given") && outline(item).is_empty()
            });
            (rules.collect::<Vec<_>>().join("\n"), file.origin)
        })
    }

    fn drafts_of(&self, wanted: &[String]) -> String {
        let model = &self.model;
        let is_wanted = |name: &str| wanted.contains(&names::tidy(name));
        let cards = (model.cards.iter()).filter(|card| is_wanted(model.family_name(card)));
        let drafts = cards.map(|card| {
            let kind = &model.kinds[card.kind].name.text;
            format!("draft {kind} {} {{}}\n", quoted(&card.name.text))
        });
        drafts.collect()
    }

    /// A test's lines are told apart by their words before the resolver sees them, and a move is
    /// read only when the test runs.
    fn test_words(&self, tokens: &[Token<'_>]) -> Expected {
        let is_break = |token: &Token<'_>| {
            matches!(
                token.kind,
                TokenKind::LineBreak | TokenKind::Symbol('{' | ';')
            )
        };
        let line = tokens.rsplit(is_break).next().unwrap_or_default();
        let words: Vec<&str> = line.iter().map(|token| token.written).collect();
        let actions = self.model.phrases_in(Role::Action);
        let actions = actions.filter_map(|(_, action)| match action.wordings.first()?.first()? {
            Part::Word(spellings) => Some(("action".to_owned(), spellings[0].clone())),
            Part::Hole(_) => None,
        });
        match words[..] {
            [] => own_words(["given", "expect", "chance"]),
            [.., "choose" | "chooses", "to"] | ["expect", .., "can" | "cannot" | "then"] => {
                actions.collect()
            }
            [.., "choose" | "chooses"] => actions.chain(own_words(["to", "yes", "no"])).collect(),
            _ => Vec::new(),
        }
    }
}

/// From the start of the item that a word after this text would belong to.
pub(super) fn item_up_to(text: &str) -> &str {
    let item = evc_dsl::item_spans(&format!("{text}{PLACEHOLDER}")).pop();
    &text[item.map_or(text.len(), |span| span.start)..]
}

/// Whether the innermost open brace follows `gains`, and the last line in it has no colon yet.
fn ends_in_granted_heading(source: &str) -> bool {
    let (mut open, mut before, mut has_colon) = (Vec::new(), "", false);
    for token in tokens(source) {
        match token.kind {
            TokenKind::Symbol('{') => open.push(matches!(before, "gain" | "gains")),
            TokenKind::Symbol('}') => _ = open.pop(),
            _ => {}
        }
        let begins_line = matches!(token.kind, TokenKind::LineBreak | TokenKind::Symbol('{'));
        has_colon = !begins_line && (has_colon || token.written == ":");
        before = token.written;
    }
    open.last() == Some(&true) && !has_colon
}

/// Some declarations are read only once they have all their parts. These supply what may lack.
fn endings(first_word: &str) -> &'static [&'static str] {
    match first_word {
        "attribute" | "kind" | "keyword" => &["", ": number"],
        "for" => &[": card \"Name\""],
        "action" => &[" phase", " in a phase"],
        "verb" | "event" | "state" | "condition" | "value" => &[" word"],
        _ => &[""],
    }
}

/// The source with the placeholder, and with all its brackets closed.
fn ended(source: &str, ending: &str) -> String {
    let (mut braces, mut brackets) = (0_usize, 0_usize);
    for token in tokens(source) {
        match token.kind {
            TokenKind::Symbol('{') => braces += 1,
            TokenKind::Symbol('(') => brackets += 1,
            TokenKind::Symbol('}') => braces = braces.saturating_sub(1),
            TokenKind::Symbol(')') => brackets = brackets.saturating_sub(1),
            _ => {}
        }
    }
    let (brackets, braces) = (")".repeat(brackets), "}".repeat(braces));
    format!("{source}{PLACEHOLDER}{brackets}{ending}{braces}")
}

fn expected_by(diagnostics: Vec<Diagnostic>) -> Expected {
    diagnostics
        .into_iter()
        .flat_map(|found| found.expected)
        .map(|wanted| (wanted.category, wanted.words))
        .collect()
}

fn own_words<'a>(words: impl IntoIterator<Item = &'a str>) -> Expected {
    let words = words.into_iter();
    words.map(|word| (String::new(), word.to_owned())).collect()
}
