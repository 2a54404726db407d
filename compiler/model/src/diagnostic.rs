//! A mistake or a doubt, as data. The terminal, CI and editors all show this same value.

use crate::{Code, Severity, Site, Sources};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: Code,
    pub severity: Severity,
    pub message: String,
    pub site: Site,
    /// A few words on the guilty place. They may be none.
    pub label: String,
    /// Other places that bear on it.
    pub related: Vec<(Site, String)>,
    /// What to do next.
    pub help: Vec<String>,
    /// The card that it is in.
    pub card: Option<String>,
    /// What would mend it.
    pub fix: Option<Fix>,
    /// It is an error only because its code is denied, and does not keep the game from compiling.
    pub is_denied: bool,
    /// The known name that is close to the guilty one. The label asks whether it was meant.
    pub meant: Option<String>,
    /// The attribute that it is about, where the guilty words are not the attribute's own.
    pub attribute: Option<String>,
    /// What could stand in place of the guilty word. Completion offers these.
    pub expected: Vec<Expectation>,
}

/// Something that could stand at a place in a line. With neither part, it is the end of the line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expectation {
    /// What the game calls it, such as "zone" or "colour". The language's own words have none.
    pub category: String,
    /// None for anything of the category, such as any number.
    pub words: String,
}

impl Expectation {
    pub fn new(category: &str, words: &str) -> Self {
        Self {
            category: category.to_owned(),
            words: words.to_owned(),
        }
    }
}

/// Edits that are made together or not at all. They are in order, and none overlaps another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub edits: Vec<TextEdit>,
    /// It cannot change the meaning, so `--fix` makes it. Others are only offered.
    pub is_safe: bool,
    /// What a menu calls it, if not by its edits.
    pub name: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    /// It is empty for an insertion.
    pub site: Site,
    /// As it stands in the file, with any escapes.
    pub replacement: String,
}

impl Fix {
    /// What it does, for a menu: "Replace `hnad` with `hand`".
    pub fn title(&self, sources: &Sources) -> String {
        if let Some(name) = self.name {
            return name.to_owned();
        }
        let [edit] = &self.edits[..] else {
            return format!("Mend this in {} places", self.edits.len());
        };
        match (sources.text(edit.site), edit.replacement.as_str()) {
            ("", new) => format!("Insert `{new}`"),
            (old, "") if old.trim().is_empty() => "Remove the space".to_owned(),
            (old, "") => format!("Remove `{old}`"),
            (old, new) => format!("Replace `{old}` with `{new}`"),
        }
    }
}

impl Diagnostic {
    pub fn error(code: Code, site: Site, message: impl Into<String>) -> Self {
        Self {
            code,
            severity: Severity::Error,
            message: message.into(),
            site,
            label: String::new(),
            related: Vec::new(),
            help: Vec::new(),
            card: None,
            fix: None,
            is_denied: false,
            meant: None,
            attribute: None,
            expected: Vec::new(),
        }
    }

    pub fn warning(code: Code, site: Site, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(code, site, message)
        }
    }

    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.label = label.into();
        self
    }

    pub fn related(mut self, site: Site, label: impl Into<String>) -> Self {
        self.related.push((site, label.into()));
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help.push(help.into());
        self
    }

    /// Offers what was probably meant in place of the guilty words.
    pub fn suggest(mut self, meant: Option<impl Into<String>>) -> Self {
        if let Some(replacement) = meant.map(Into::into) {
            self = self.ask_if_meant(replacement.clone());
            let site = self.site;
            self.fix = Some(Fix {
                name: None,
                edits: vec![TextEdit { site, replacement }],
                is_safe: false,
            });
        }
        self
    }

    /// Names what was probably meant, and leaves the fix as it is.
    pub fn ask_if_meant(mut self, meant: String) -> Self {
        self.label = format!("did you mean `{meant}`?");
        self.meant = Some(meant);
        self
    }

    pub fn about_attribute(mut self, name: &str) -> Self {
        self.attribute = Some(name.to_owned());
        self
    }

    /// Gives it a fix that `--fix` makes: each place, in order, with its new words.
    pub fn mended_by(mut self, edits: impl IntoIterator<Item = (Site, String)>) -> Self {
        let edit = |(site, replacement)| TextEdit { site, replacement };
        self.fix = Some(Fix {
            name: None,
            edits: edits.into_iter().map(edit).collect(),
            is_safe: true,
        });
        self
    }

    /// What the fix puts in place of the guilty words, if that is all it does.
    pub fn suggestion(&self) -> Option<&str> {
        match &self.fix.as_ref()?.edits[..] {
            [edit] if edit.site == self.site => Some(&edit.replacement),
            _ => None,
        }
    }

    /// Every place that it points at or would change.
    pub fn sites(&self) -> impl Iterator<Item = Site> {
        let related = self.related.iter().map(|(site, _)| *site);
        let edits = self.fix.iter().flat_map(|fix| &fix.edits);
        ([self.site].into_iter().chain(related)).chain(edits.map(|edit| edit.site))
    }

    /// With all of its sites [placed](Sources::place).
    pub fn placed(mut self, sources: &Sources) -> Self {
        let related = self.related.iter_mut().map(|(site, _)| site);
        let edits = self.fix.iter_mut().flat_map(|fix| &mut fix.edits);
        let own = [&mut self.site].into_iter().chain(related);
        for site in own.chain(edits.map(|edit| &mut edit.site)) {
            *site = sources.place(*site);
        }
        self
    }

    /// Whether it is about words that could not be read.
    pub fn is_about_words(&self) -> bool {
        use Code::{
            UnexpectedWord, UnknownAttribute, UnknownEvent, UnknownKind, UnknownPhase, UnknownVerb,
            UnknownWord,
        };
        let is_unknown = matches!(
            self.code,
            UnknownAttribute
                | UnknownEvent
                | UnknownKind
                | UnknownPhase
                | UnknownVerb
                | UnknownWord
        );
        is_unknown || self.code == UnexpectedWord || !self.expected.is_empty()
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
