//! Lays a file out: two spaces of indent, one blank row at most, and rows of 100 columns.
//!
//! The author chooses between a colon and braces, and the formatter overrules that only when the
//! row would be too long. It keeps every comment, and a second run changes nothing.

use unicode_width::UnicodeWidthStr;

use crate::{Atom, AtomKind, Body, Comment, Gap, Layout, Line, SyntaxError, parse, quoted};

const WIDTH: usize = 100;
const INDENT: &str = "  ";

/// Formats a source file, with `\n` at the end of each row. A file with syntax errors is refused.
pub fn format(source: &str) -> Result<String, Vec<SyntaxError>> {
    let file = parse(source);
    if !file.errors.is_empty() {
        return Err(file.errors);
    }
    let mut printer = Printer::default();
    printer.rows(&file.items, &file.closing_comments, 0);
    let text = printer.text.trim_matches('\n');
    Ok(if text.is_empty() {
        String::new()
    } else {
        format!("{text}\n")
    })
}

#[derive(Default)]
struct Printer {
    text: String,
}

impl Printer {
    fn rows(&mut self, lines: &[Line], closing_comments: &[Comment], depth: usize) {
        let mut is_first = true;
        // Whether the text so far ends in a block's closing brace, on a row of its own.
        let mut after_block = false;
        for (index, line) in lines.iter().enumerate() {
            let mut needs_gap = depth == 0 && after_block;
            for comment in &line.comments_above {
                self.new_row(depth, !is_first && (needs_gap || comment.after_blank_line));
                self.text.push_str(&comment.text);
                (is_first, needs_gap, after_block) = (false, false, false);
            }
            let previous = index.checked_sub(1).map(|before| &lines[before]);
            if !self.joins(previous, line, after_block) {
                self.new_row(depth, !is_first && (needs_gap || line.after_blank_line));
            }
            after_block = self.line(line, depth);
            self.comment_after(line.comment_after.as_ref());
            is_first = false;
        }
        for comment in closing_comments {
            self.new_row(depth, !is_first && comment.after_blank_line);
            self.text.push_str(&comment.text);
            is_first = false;
        }
    }

    /// Goes on in the same row for an `else` after a brace, and for short steps that shared one.
    fn joins(&mut self, previous: Option<&Line>, line: &Line, after_block: bool) -> bool {
        let Some(previous) = previous else {
            return false;
        };
        if previous.comment_after.is_some() || !line.comments_above.is_empty() {
            return false;
        }
        if after_block && is_else(line) {
            self.text.push(' ');
            return true;
        }
        if after_block || !line.shares_row || takes_rest_of_row(previous) {
            return false;
        }
        let separator = separator(previous, line);
        let joins = one_row(line).is_some_and(|text| self.fits(&format!("{separator}{text}")));
        if joins {
            self.text.push_str(separator);
        }
        joins
    }

    /// Prints a line, and says whether it ended in a closing brace on a row of its own.
    fn line(&mut self, line: &Line, depth: usize) -> bool {
        if let Some(text) = one_row(line).filter(|text| self.fits(text)) {
            self.text.push_str(&text);
            return false;
        }
        self.atoms(&line.atoms, depth);
        let Some(body) = &line.body else {
            return false;
        };
        if body.layout == Layout::Colon && self.keeps_colon(body) {
            self.text.push_str(": ");
            let mut after_block = false;
            for line in &body.lines {
                self.text.push_str(if after_block { " " } else { "" });
                after_block = self.line(line, depth);
            }
            return after_block;
        }
        self.text.push_str(" {");
        self.comment_after(body.opening_comment.as_ref());
        self.rows(&body.lines, &body.closing_comments, depth + 1);
        self.new_row(depth, false);
        self.text.push('}');
        true
    }

    /// A colon stays before a block with its `else` blocks, and before a list broken by its author.
    fn keeps_colon(&self, body: &Body) -> bool {
        let Some((first, rest)) = body.lines.split_first() else {
            return false;
        };
        if first.body.is_none() {
            return rest.is_empty() && atoms_in_one_row(&first.atoms).is_none();
        }
        let has_rows = |line: &Line| line.body.as_ref().is_some_and(|b| b.layout == Layout::Rows);
        body.lines.iter().all(has_rows)
            && rest.iter().all(is_else)
            && atoms_in_one_row(&first.atoms).is_some_and(|text| self.fits(&format!(": {text} {{")))
    }

    fn atoms(&mut self, atoms: &[Atom], depth: usize) {
        let mut previous: Option<&Atom> = None;
        for atom in atoms {
            if atom.gap == Gap::LineBreak {
                self.new_row(depth + 1, false);
            } else {
                self.text.push_str(space_between(previous, atom));
            }
            if let AtomKind::Group(inner) = &atom.kind {
                self.text.push('(');
                self.atoms(inner, depth + 1);
                if inner.last().is_some_and(is_comment) {
                    self.new_row(depth + 1, false);
                }
                self.text.push(')');
            } else {
                self.text.push_str(&spelling(&atom.kind));
            }
            previous = Some(atom);
        }
    }

    fn comment_after(&mut self, comment: Option<&Comment>) {
        if let Some(comment) = comment {
            self.text.push_str("  ");
            self.text.push_str(&comment.text);
        }
    }

    fn new_row(&mut self, depth: usize, after_blank: bool) {
        self.text.push_str(if after_blank { "\n\n" } else { "\n" });
        self.text.push_str(&INDENT.repeat(depth));
    }

    fn fits(&self, text: &str) -> bool {
        let row = self.text.rsplit('\n').next().unwrap_or_default();
        row.width() + text.width() <= WIDTH
    }
}

fn is_else(line: &Line) -> bool {
    line.first_word() == Some("else")
}

fn is_comment(atom: &Atom) -> bool {
    matches!(atom.kind, AtomKind::Comment(_))
}

/// Whatever follows a colon in its row belongs to that colon.
fn takes_rest_of_row(line: &Line) -> bool {
    let body = line.body.as_ref();
    body.is_some_and(|body| body.layout == Layout::Colon)
}

fn separator(previous: &Line, line: &Line) -> &'static str {
    if previous.body.is_some() && is_else(line) {
        " "
    } else {
        "; "
    }
}

/// The line in a single row, unless its author gave it several.
fn one_row(line: &Line) -> Option<String> {
    let heading = atoms_in_one_row(&line.atoms)?;
    let Some(body) = &line.body else {
        return Some(heading);
    };
    let mut steps = String::new();
    for (index, step) in body.lines.iter().enumerate() {
        if index > 0 {
            steps.push_str(separator(&body.lines[index - 1], step));
        }
        steps.push_str(&one_row(step)?);
    }
    match body.layout {
        Layout::Colon => Some(format!("{heading}: {steps}")),
        Layout::OneRow if steps.is_empty() => Some(format!("{heading} {{}}")),
        Layout::OneRow => Some(format!("{heading} {{ {steps} }}")),
        Layout::Rows => None,
    }
}

fn atoms_in_one_row(atoms: &[Atom]) -> Option<String> {
    let mut printer = Printer::default();
    printer.atoms(atoms, 0);
    (!printer.text.contains('\n') && !atoms.iter().any(is_comment)).then_some(printer.text)
}

fn space_between(previous: Option<&Atom>, atom: &Atom) -> &'static str {
    let Some(previous) = previous else {
        return "";
    };
    let is_loose =
        |kind: &AtomKind| matches!(kind, AtomKind::Symbol("=" | "*" | "<" | ">" | "<=" | ">="));
    match (&previous.kind, &atom.kind, atom.gap) {
        (_, AtomKind::Comment(_), _) => "  ",
        (_, AtomKind::Symbol("," | ":"), _) => "",
        (AtomKind::Symbol("," | ":"), _, _) => " ",
        (before, after, _) if is_loose(before) || is_loose(after) => " ",
        (AtomKind::Text(_), _, Gap::None) | (_, AtomKind::Text(_), Gap::None) => " ",
        (_, _, Gap::None) => "",
        (_, _, Gap::Wide) => "  ",
        _ => " ",
    }
}

fn spelling(kind: &AtomKind) -> String {
    match kind {
        AtomKind::Word(text) | AtomKind::Comment(text) => text.clone(),
        AtomKind::Number(number) => number.to_string(),
        AtomKind::Symbol(symbol) => (*symbol).to_owned(),
        AtomKind::Text(text) => quoted(text),
        AtomKind::Group(_) => String::new(),
    }
}
