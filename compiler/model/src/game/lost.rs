//! What a mistake in a declaration has left without a meaning. The mistake has its error, so a line
//! that fails and names one of these gets none.

/// With more lost words than this, any line may be failing for one of them.
const MAX_WORDS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lost {
    words: Vec<String>,
    is_unbounded: bool,
}

impl Lost {
    pub fn add_word(&mut self, word: &str) {
        if self.words.len() == MAX_WORDS {
            self.add_everything();
        } else if !self.words.iter().any(|known| known == word) {
            self.words.push(word.to_owned());
        }
    }

    /// There is no telling what is missing, as when a file could not be read.
    pub fn add_everything(&mut self) {
        self.is_unbounded = true;
    }

    pub fn has_everything(&self) -> bool {
        self.is_unbounded
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(String::as_str)
    }

    /// Whether the rules may mean something other than what was written.
    pub fn touches_the_rules(&self) -> bool {
        self.is_unbounded || !self.words.is_empty()
    }
}
