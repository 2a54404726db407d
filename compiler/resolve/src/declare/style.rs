//! The `style` block, and the lines that allow, warn of or deny a rule for card text.

use evc_dsl::Line;
use evc_model::*;

use super::Declarer;
use super::items::Declaration;
use crate::resolve::{Parser, selection};

const LEVELS: [(&str, LintLevel); 3] = [
    ("allow", LintLevel::Allow),
    ("warn", LintLevel::Warn),
    ("deny", LintLevel::Deny),
];

enum Setting {
    Icons(Vec<String>),
    Tags(TagStyle),
    Terms(Vec<Term>),
    NameMatch(NameMatch),
    Pronoun(PronounStyle),
    Synonyms(Synonyms),
    Rewording(Rewording),
    SentenceForEachStep,
    SetPhrases(Vec<String>),
    LimitSentence(String),
    PlainCardsHaveFlavor,
    Abbreviations(Vec<String>),
    Levels(Vec<LevelSetting>),
}

impl Declarer<'_> {
    /// Several blocks add up, so that an expansion can bring its own words.
    pub(super) fn style(&mut self, declaration: Declaration<'_>) -> Option<()> {
        if !declaration.atoms.is_empty() || declaration.line.body.is_none() {
            return self.malformed(declaration);
        }
        for line in declaration.line.children() {
            if line.first_word() == Some("glossary") {
                self.glossary(declaration, line);
                continue;
            }
            self.resolver(declaration.item).refuse_body(line);
            if let Some(setting) = self.read(declaration, &line.atoms, setting) {
                setting.add_to(&mut self.model.style);
            }
        }
        Some(())
    }

    fn glossary(&mut self, declaration: Declaration<'_>, heading: &Line) -> Option<()> {
        let code = self.read(declaration, &heading.atoms, |parser| {
            parser.words("glossary")?;
            match parser.is_at_end() {
                true => Some("glossary".to_owned()),
                false => code(parser),
            }
        })?;
        let mut entries = Vec::new();
        for line in heading.children() {
            self.resolver(declaration.item).refuse_body(line);
            entries.extend(self.read(declaration, &line.atoms, glossary_entry));
        }
        self.model.style.glossaries.push(Glossary { code, entries });
        Some(())
    }

    pub(super) fn project_levels(&mut self, declaration: Declaration<'_>) -> Option<()> {
        self.resolver(declaration.item)
            .refuse_body(declaration.line);
        let settings = self.read(declaration, &declaration.line.atoms, levels)?;
        self.model.style.levels.extend(settings);
        Some(())
    }
}

impl Setting {
    fn add_to(self, style: &mut Style) {
        match self {
            Self::Icons(icons) => style.icons.extend(icons),
            Self::Tags(tags) => {
                style.icons.extend(tags.names.iter().cloned());
                style.tags.push(tags);
            }
            Self::Terms(terms) => style.terms.extend(terms),
            Self::NameMatch(name_match) => style.name_matches.push(name_match),
            Self::Pronoun(pronoun) => style.pronouns.push(pronoun),
            Self::Synonyms(synonyms) => style.synonyms.push(synonyms),
            Self::Rewording(rewording) => style.rewordings.push(rewording),
            Self::SentenceForEachStep => style.has_a_sentence_for_each_step = true,
            Self::SetPhrases(phrases) => style.set_phrases.extend(phrases),
            Self::LimitSentence(sentence) => style.limit_sentence = Some(sentence),
            Self::PlainCardsHaveFlavor => style.plain_cards_have_flavor = true,
            Self::Abbreviations(words) => {
                let bare = words.iter().map(|word| word.trim_end_matches('.').into());
                style.abbreviations.extend(bare);
            }
            Self::Levels(levels) => style.levels.extend(levels),
        }
    }
}

/// "allow plural, spacing"
pub(super) fn levels(parser: &mut Parser<'_>) -> Option<Vec<LevelSetting>> {
    let level = parser.one_of(&LEVELS)?;
    let codes = parser.separated("and", Parser::new_word)?;
    let setting = |code| LevelSetting { code, level };
    Some(codes.into_iter().map(setting).collect())
}

fn setting(parser: &mut Parser<'_>) -> Option<Setting> {
    if parser.eat("icons") {
        let icons = parser.separated("and", |parser| Some(parser.new_word()?.text))?;
        return Some(Setting::Icons(icons));
    }
    if parser.eat("tags") {
        return tag_style(parser).map(Setting::Tags);
    }
    if parser.eat("capitalise") || parser.eat("capitalize") {
        let terms = quoted_list(parser)?;
        let only_for_cards = parser.eat("where it means a card");
        let term = |words| Term {
            words,
            only_for_cards,
        };
        return Some(Setting::Terms(terms.into_iter().map(term).collect()));
    }
    if parser.eat("quote") {
        let words = quoted_list(parser)?;
        parser.words("before")?;
        let (nouns, code) = (quoted_list(parser)?, code(parser)?);
        return Some(Setting::NameMatch(NameMatch { code, words, nouns }));
    }
    if parser.eat("say it for") {
        let (nouns, code) = (quoted_list(parser)?, code(parser)?);
        return Some(Setting::Pronoun(PronounStyle { code, nouns }));
    }
    if parser.eat("accept") {
        let words = quoted_list(parser)?;
        parser.words("for")?;
        let (start, meant) = (parser.at, quoted(parser)?);
        let site = parser.site_from(start);
        return Some(Setting::Synonyms(Synonyms { words, meant, site }));
    }
    if parser.eat("write") {
        return rewording(parser).map(Setting::Rewording);
    }
    if parser.eat("unrelated steps are sentences") {
        return Some(Setting::SentenceForEachStep);
    }
    if parser.eat("set phrase") {
        return quoted_list(parser).map(Setting::SetPhrases);
    }
    if parser.eat("limit sentence") {
        return quoted(parser).map(Setting::LimitSentence);
    }
    if parser.eat("plain cards have flavor") || parser.eat("plain cards have flavour") {
        return Some(Setting::PlainCardsHaveFlavor);
    }
    if parser.eat("abbreviations") {
        return quoted_list(parser).map(Setting::Abbreviations);
    }
    levels(parser).map(Setting::Levels)
}

/// `"+{amount Card}" for "draw {amount card}", on spells, on a line of its own`
fn rewording(parser: &mut Parser<'_>) -> Option<Rewording> {
    let own = parser.written()?;
    parser.comma();
    parser.words("for")?;
    let usual = parser.written()?;
    let mut rewording = Rewording {
        own: own.text,
        usual: usual.text.trim().to_owned(),
        kinds: ANY_KIND,
        is_a_line: false,
        is_last: false,
        own_site: own.site,
        usual_site: usual.site,
    };
    while !parser.is_at_end() {
        parser.comma();
        if parser.eat("on a line of its own") {
            rewording.is_a_line = true;
        } else if parser.eat("at the end") {
            rewording.is_last = true;
        } else {
            parser.words("on")?;
            rewording.kinds = selection::card_nouns(parser)?.0;
        }
    }
    Some(rewording)
}

/// `colours have icons before "Unit" as colour`
fn tag_style(parser: &mut Parser<'_>) -> Option<TagStyle> {
    let sets = parser.model.name_sets.iter().map(|set| (&set.name, set));
    let set = parser.longest_name("set of tags", sets)?;
    parser.words("have icons before")?;
    Some(TagStyle {
        names: set.members.iter().map(|name| name.text.clone()).collect(),
        nouns: quoted_list(parser)?,
        called: code(parser)?,
    })
}

/// `say "gold" for "coin", "money" near "pay" unless before "flip"`
fn glossary_entry(parser: &mut Parser<'_>) -> Option<GlossaryEntry> {
    parser.words("say")?;
    let preferred = quoted(parser)?;
    parser.words("for")?;
    let mut entry = GlossaryEntry {
        preferred,
        avoided: quoted_list(parser)?,
        ..GlossaryEntry::default()
    };
    while !parser.is_at_end() {
        parser.comma();
        if parser.eat("near") {
            entry.near.extend(quoted_list(parser)?);
        } else if parser.eat("unless near") {
            entry.unless_near.extend(quoted_list(parser)?);
        } else if parser.eat("unless before") {
            entry.unless_before.extend(quoted_list(parser)?);
        } else if parser.eat("after a number") {
            entry.only_after_number = true;
        } else {
            parser.words("where it is a noun")?;
            entry.only_as_noun = true;
        }
    }
    Some(entry)
}

fn code(parser: &mut Parser<'_>) -> Option<String> {
    parser.comma();
    parser.words("as")?;
    Some(parser.new_word()?.text)
}

fn quoted(parser: &mut Parser<'_>) -> Option<String> {
    let text = parser.text()?.trim();
    if !text.contains(char::is_alphanumeric) {
        let help = "Write the words between the quotes.";
        return parser.refuse(1, Code::BadDeclaration, "there is no word in this", help);
    }
    Some(text.to_owned())
}

fn quoted_list(parser: &mut Parser<'_>) -> Option<Vec<String>> {
    parser.separated("or", quoted)
}
