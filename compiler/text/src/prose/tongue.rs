//! Tells whether a text is English, so that a rule of English does not mend another language.

use super::vocabulary::Class;
use super::{Text, Token};

/// Common in French, Spanish, Portuguese, Italian, German or Dutch, and no words of English.
const FOREIGN: &str = "le la les un une des du de et est qui que quoi vous votre vos je tu il elle \
    nous ne pas ce cette sur dans au aux avec el los las una uno por y es su sus del con um uma os \
    di che gli der das und ist ein eine einen nicht ich mit zu het een niet";

/// The rules for card text know these, but so does a neighbouring language.
const SHARED: &str = "a an as on or no in do so me he her we was will also die but per plus pile \
    phase action point type place face double total plays second six non instant rage silence";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tongue {
    English,
    Foreign,
    /// It has too few words to go by, as "Halte !" has.
    Unknown,
}

impl Text<'_> {
    pub fn tongue(&self) -> Tongue {
        let count = |test: fn(&Token) -> bool| self.free_words().filter(|(_, it)| test(it)).count();
        let english =
            count(|word| word.is(Class::Known) && word.text.is_ascii() && !word.is_one_of(SHARED));
        let marks = self.tokens.iter().filter(|it| it.is_one_of("« ¿ ¡"));
        // English borrows a word such as "élan" now and then, so it takes two.
        let accented = count(|word| !word.text.is_ascii()).saturating_sub(1);
        let foreign = marks.count() + accented + count(|word| word.is_one_of(FOREIGN));
        match (english, foreign) {
            _ if foreign > english => Tongue::Foreign,
            _ if english > 2 * foreign => Tongue::English,
            _ => Tongue::Unknown,
        }
    }
}

/// How a script ends its sentences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    /// With a full stop, and its question mark is `;`.
    Greek,
    /// With no mark at all, as Thai and Lao do.
    Unmarked,
    /// With a mark of its own, such as `。` or `।`.
    OwnMarks,
    /// With a full stop.
    Other,
}

impl Token {
    /// That of its last letter.
    pub fn script(&self) -> Script {
        match self.text.chars().next_back().unwrap_or(' ') {
            '\u{370}'..='\u{3FF}' | '\u{1F00}'..='\u{1FFF}' => Script::Greek,
            '\u{E00}'..='\u{EFF}' => Script::Unmarked,
            // Armenian; those of India; Tibetan and Burmese; Ethiopic; Khmer; Chinese and Japanese.
            '\u{530}'..='\u{58F}'
            | '\u{900}'..='\u{B7F}'
            | '\u{F00}'..='\u{109F}'
            | '\u{1200}'..='\u{139F}'
            | '\u{1780}'..='\u{17FF}'
            | '\u{2E80}'..='\u{9FFF}'
            | '\u{FF00}'..='\u{FFEF}' => Script::OwnMarks,
            _ => Script::Other,
        }
    }
}
