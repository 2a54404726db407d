//! Reads a deck list as people type it, and as other programs export it.
//!
//! A line is cards if it can be, so no heading hides a card of the same name. What cannot be told
//! from a misspelt card is an error.

use std::ops::Range;

use super::entry::{self, Entry, offset_in};
use super::heading::{self, Heading, Section};
use super::row::{self, Columns};
use super::{DeckLine, DeckProblem};
use crate::Rules;

/// The most places in a line at which a comment may begin, since a name may hold `#` or `//`.
const MAX_COMMENT_MARKS: usize = 20;
/// A shorter word is not taken for the code of a whole deck.
const SHORTEST_DECK_CODE: usize = 24;

pub(super) struct List {
    pub lines: Vec<DeckLine>,
    pub problems: Vec<DeckProblem>,
    /// How many of the lines come before the last empty line that has cards after it.
    pub last_block: usize,
    /// The byte at which the first section that is not the deck begins, or else the end.
    pub end_of_deck: usize,
    /// The deck rules that it names, and the line that does.
    pub format: Option<(usize, Range<usize>)>,
}

/// One line of the text.
enum Row<'a> {
    Empty,
    Cards(Vec<Entry<'a>>),
    /// With the reason why it is no cards.
    Heading(Heading, String),
    /// A heading that is a comment.
    Remark(Section),
    /// `# Sideboard`. What follows `#` never takes cards out of a deck.
    StruckOut,
    Format(Result<usize, String>),
    Ignored,
    Wrong(String),
}

impl Row<'_> {
    fn has_cards(&self) -> bool {
        matches!(self, Self::Cards(_))
    }
}

impl List {
    pub fn read(rules: &Rules, text: &str) -> Self {
        let is_space = |c: char| c.is_whitespace() || c == '\u{FEFF}';
        let lines = text.lines().flat_map(|line| line.split('\r'));
        let lines: Vec<&str> = lines.map(|line| line.trim_matches(is_space)).collect();
        let mut reader = Reader {
            rules,
            columns: None,
            has_cards_in_comments: false,
        };
        let mut rows = reader.rows(&lines);
        // Hearthstone writes its cards as `# 2x (1) Owl`. Beside other cards, that is one struck out.
        let is_commented_card = |line: &&str| line.strip_prefix('#').is_some_and(has_cost);
        if lines.iter().any(is_commented_card) && !rows.iter().any(Row::has_cards) {
            reader.has_cards_in_comments = true;
            rows = reader.rows(&lines);
        }
        let mut list = Self {
            lines: Vec::new(),
            problems: Vec::new(),
            last_block: 0,
            end_of_deck: text.len(),
            format: None,
        };
        list.gather(text, &lines, &rows);
        list
    }

    fn gather(&mut self, text: &str, lines: &[&str], rows: &[Row<'_>]) {
        let mut part = Part::new(Section::Deck);
        let mut is_after_gap = false;
        for (index, (&line, row)) in lines.iter().zip(rows).enumerate() {
            let mut refuse = |problem: &str| {
                (self.problems).push(DeckProblem::error(
                    Some(span_in(text, line)),
                    problem.into(),
                ));
            };
            match row {
                Row::Empty if part.section == Section::About => part = Part::new(Section::Deck),
                Row::Empty => is_after_gap = true,
                Row::Remark(section) | Row::Heading(Heading::Section(section), _) => {
                    part = Part::new(*section);
                    if section.is_aside() {
                        self.end_of_deck = self.end_of_deck.min(offset_in(text, line));
                    }
                }
                Row::Wrong(_) | Row::Heading(..) if part.section == Section::About => {}
                Row::Heading(Heading::Doubtful(count), problem)
                    if !comes_to(&rows[index + 1..], *count) =>
                {
                    refuse(problem);
                }
                Row::Heading(..) if part.section.is_aside() && part.has_loose_cards => {
                    refuse(
                        "it is not clear whether the sideboard ends here; put it last, or write `Deck` above this line",
                    );
                }
                Row::Heading(..) => part.has_groups = true,
                Row::StruckOut if rows.get(index + 1).is_some_and(Row::has_cards) => {
                    self.problems.push(DeckProblem {
                        span: Some(span_in(text, line)),
                        message: "this is a comment, so the cards below it are in the deck; \
                                  without the `#` they are set aside"
                            .into(),
                        is_warning: true,
                    });
                }
                Row::StruckOut | Row::Ignored => {}
                Row::Wrong(problem) | Row::Format(Err(problem)) => refuse(problem),
                Row::Format(Ok(_)) if self.format.is_some() => {
                    refuse("this list has named its format already");
                }
                Row::Format(Ok(format)) => self.format = Some((*format, span_in(text, line))),
                Row::Cards(entries) => {
                    if part.section == Section::About {
                        part = Part::new(Section::Deck);
                    }
                    if std::mem::take(&mut is_after_gap) {
                        self.last_block = self.lines.len();
                    }
                    part.has_loose_cards = !part.has_groups;
                    self.lines.extend(entries.iter().map(|entry| DeckLine {
                        span: span_in(text, if entries.len() == 1 { line } else { entry.text }),
                        name: span_in(text, entry.name),
                        count: entry.count.unwrap_or(1),
                        design: entry.design,
                        is_aside: entry.section.is_aside() || part.section.is_aside(),
                        is_sideboard: [entry.section, part.section].contains(&Section::Sideboard),
                    }));
                }
            }
        }
    }
}

/// A section, as far as it has been read.
struct Part {
    section: Section,
    has_groups: bool,
    /// It has cards that are under no heading of a group.
    has_loose_cards: bool,
}

impl Part {
    fn new(section: Section) -> Self {
        Self {
            section,
            has_groups: false,
            has_loose_cards: false,
        }
    }
}

struct Reader<'r> {
    rules: &'r Rules,
    columns: Option<Columns>,
    has_cards_in_comments: bool,
}

impl Reader<'_> {
    fn rows<'a>(&mut self, lines: &[&'a str]) -> Vec<Row<'a>> {
        self.columns = None;
        lines.iter().map(|line| self.row(line)).collect()
    }

    fn row<'a>(&mut self, line: &'a str) -> Row<'a> {
        if row::fields(line).iter().all(|field| field.is_empty()) {
            return Row::Empty;
        }
        if line.starts_with('#') || (line.starts_with("//") && self.rules.find_card(line).is_none())
        {
            return self.comment(line);
        }
        let (mut words, mut problem) = (line, String::new());
        for uncommented in without_comment(line) {
            words = uncommented;
            match self.cards(words) {
                Ok(entries) => return Row::Cards(entries),
                Err(cause) => problem = cause,
            }
        }
        self.without_cards(words.trim_end_matches([',', ';']), problem)
    }

    fn without_cards<'a>(&mut self, line: &'a str, problem: String) -> Row<'a> {
        if let Some(columns) = Columns::of_header(line) {
            self.columns = Some(columns);
            return Row::Ignored;
        }
        // In a game without formats the line is another program's, and means nothing.
        if let Some(name) = heading::format_in(line)
            && !self.rules.deck_rules().formats.is_empty()
        {
            return Row::Format(self.rules.format_named(name));
        }
        let heading = Heading::read(self.rules, line);
        if let Some(heading @ Heading::Section(_)) = heading {
            return Row::Heading(heading, problem);
        }
        if let Some(row) = self.labelled(line) {
            return row;
        }
        let is_code =
            line.len() >= SHORTEST_DECK_CODE && line.starts_with("AAE") && !line.contains(' ');
        match heading {
            Some(_) if !line.contains(char::is_alphanumeric) => Row::Ignored,
            _ if heading::is_fact(line) || (is_code && self.has_cards_in_comments) => Row::Ignored,
            _ if is_code => Row::Wrong("a deck code names no cards; paste the whole list".into()),
            Some(heading) => Row::Heading(heading, problem),
            None => Row::Wrong(problem),
        }
    }

    /// `SB: 2 Owl` and `Commander: Owl`, but not `Deck: Owl`, which is the deck's name.
    fn labelled<'a>(&self, line: &'a str) -> Option<Row<'a>> {
        let (label, rest) = line.split_once(':')?;
        let (section, rest) = (Section::named(label)?, rest.trim_start());
        if heading::is_fact(line) && !rest.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        Some(self.cards_in(section, rest))
    }

    fn cards_in<'a>(&self, section: Section, text: &'a str) -> Row<'a> {
        let placed = |entry| Entry { section, ..entry };
        let row = |entries: Vec<_>| Row::Cards(entries.into_iter().map(placed).collect());
        self.cards(text).map_or_else(Row::Wrong, row)
    }

    fn comment<'a>(&self, line: &'a str) -> Row<'a> {
        let words = line.trim_start_matches(['#', '/']);
        if self.has_cards_in_comments && has_cost(words) {
            // The cards that another card brings along are set in.
            return match words.starts_with("  ") {
                true => self.cards_in(Section::Aside, words.trim_start()),
                false => self.cards_in(Section::Deck, words.trim_start()),
            };
        }
        // A comment must be quite plain to take cards out of the deck.
        match Heading::read(self.rules, words) {
            Some(Heading::Section(Section::Deck)) if heading::is_plain_section(words) => {
                Row::Remark(Section::Deck)
            }
            Some(Heading::Section(section))
                if section.is_aside() && heading::squeezed(words).contains("board") =>
            {
                match line.starts_with('#') {
                    true => Row::StruckOut,
                    false => Row::Remark(section),
                }
            }
            _ => Row::Ignored,
        }
    }

    fn cards<'a>(&self, line: &'a str) -> Result<Vec<Entry<'a>>, String> {
        if let Some(row) = self.columns.and_then(|it| it.read(self.rules, line)) {
            let row = row.or_else(|problem| Entry::read(self.rules, line).ok_or(problem));
            return row.map(|entry| vec![entry]);
        }
        let item = (line.strip_prefix(['*', '-', '•']))
            .filter(|item| item.starts_with(char::is_whitespace))
            .map_or(line, str::trim_start);
        let whole = |text| Entry::read(self.rules, text);
        match whole(line).or_else(|| whole(item)) {
            Some(entry) => Ok(vec![entry]),
            None => row::read(self.rules, item),
        }
    }
}

fn span_in(text: &str, part: &str) -> Range<usize> {
    let start = offset_in(text, part);
    start..start + part.len()
}

/// The whole line, and then ever less of it.
fn without_comment(line: &str) -> impl Iterator<Item = &str> {
    let marks = line.match_indices(['#', '/']).map(|(at, _)| at);
    let marks = marks.filter(|&at| line[at..].starts_with('#') || line[at..].starts_with("//"));
    let ends: Vec<usize> = marks.take(MAX_COMMENT_MARKS).collect();
    let ends = [line.len()].into_iter().chain(ends.into_iter().rev());
    ends.map(|end| line[..end].trim_end())
}

fn has_cost(words: &str) -> bool {
    let parts = words
        .split_once("x (")
        .and_then(|(count, rest)| Some((count, rest.split_once(") ")?.0)));
    parts
        .is_some_and(|(count, cost)| entry::is_number(count.trim_start()) && entry::is_number(cost))
}

/// Whether the first rows are lines such as `3 Owl` with so many cards, or so many different ones.
fn comes_to(rows: &[Row<'_>], expected: usize) -> bool {
    let rows = rows.iter().skip_while(|row| matches!(row, Row::Empty));
    let counts = rows.map_while(|row| match row {
        Row::Cards(entries) => entries.first().filter(|it| it.begins_with_count())?.count,
        _ => None,
    });
    let counts: Vec<usize> = counts.collect();
    let copies = counts.iter().copied().fold(0, usize::saturating_add);
    !counts.is_empty() && (copies == expected || counts.len() == expected)
}
