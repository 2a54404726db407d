//! Menus and messages.

use std::cell::RefCell;
use std::io::{self, BufRead, Write};

use evc_terms::names;
use evc_vm::{Recording, Rules};

use crate::campaign::Speech;
use crate::terminal::style::{HEADING, OPTION, QUIET, RAISED, hanging, paint, printable};
use crate::terminal::typed::{explain_card, find_label};
use crate::{Player, Terminal};

const HELP: &str = "Type a number, or the first letters of what a line says. Other commands:
  ? NAME  a card's details
  back    the menu before this one (or just Enter)
  quit    leave; your progress is saved after each change";

/// A duel's board and the campaign's news take turns on the one output.
#[derive(Clone, Copy)]
struct Output<'a, 'o>(&'a RefCell<&'o mut dyn Write>);

impl Write for Output<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().flush()
    }
}

pub(super) struct Console<'a, 'o> {
    rules: Rules,
    input: &'a mut dyn BufRead,
    output: Output<'a, 'o>,
    width: usize,
    has_left: bool,
}

impl<'a, 'o> Console<'a, 'o> {
    pub fn new(
        rules: &Rules,
        input: &'a mut dyn BufRead,
        output: &'a RefCell<&'o mut dyn Write>,
        width: usize,
    ) -> Self {
        Self {
            rules: rules.clone(),
            input,
            output: Output(output),
            width: width.clamp(40, 120),
            has_left: false,
        }
    }

    pub fn has_left(&self) -> bool {
        self.has_left
    }

    pub fn heading(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.output, "\n{}", paint(HEADING, text))
    }

    pub fn say(&mut self, text: &str) -> io::Result<()> {
        self.labelled("", text)
    }

    pub fn good_news(&mut self, text: &str) -> io::Result<()> {
        self.labelled(&paint(RAISED, "★ "), text)
    }

    fn labelled(&mut self, label: &str, text: &str) -> io::Result<()> {
        let text = hanging(label, &printable(text), self.width);
        writeln!(self.output, "{text}")
    }

    pub fn scene(&mut self, scene: &[Speech]) -> io::Result<()> {
        writeln!(self.output)?;
        scene.iter().try_for_each(|speech| match &speech.speaker {
            Some(speaker) => self.labelled(&paint(OPTION, &format!("{speaker}: ")), &speech.words),
            None => self.labelled(&paint(QUIET, "~ "), &speech.words),
        })
    }

    /// None if the person goes back or leaves.
    pub fn choose<T>(&mut self, title: &str, rows: Vec<(String, T)>) -> io::Result<Option<T>> {
        if self.has_left {
            return Ok(None);
        }
        self.heading(title)?;
        for ((label, _), number) in rows.iter().zip(1..) {
            self.labelled(&paint(OPTION, &format!("{number:3}  ")), label)?;
        }
        if rows.is_empty() {
            return self.say("There is nothing here.").map(|()| None);
        }
        while let Some(typed) = self.ask("")? {
            match names::key(&typed).as_str() {
                "" | "back" => break,
                "quit" | "q" => self.has_left = true,
                "help" | "?" => writeln!(self.output, "{HELP}")?,
                typed if typed.starts_with('?') => self.explain(typed[1..].trim())?,
                typed => match find_label(typed, rows.iter().map(|(label, _)| label.as_str())) {
                    Ok(index) => return Ok(rows.into_iter().nth(index).map(|(_, value)| value)),
                    Err(problem) => self.say(&problem)?,
                },
            }
        }
        Ok(None)
    }

    /// None once the person has left, as at the end of the input.
    pub fn ask(&mut self, question: &str) -> io::Result<Option<String>> {
        if self.has_left {
            return Ok(None);
        }
        write!(self.output, "{} ", paint(OPTION, &format!("{question}>")))?;
        self.output.flush()?;
        let mut typed = Vec::new();
        self.has_left = self.input.read_until(b'\n', &mut typed)? == 0;
        Ok((!self.has_left).then(|| String::from_utf8_lossy(&typed).trim().to_owned()))
    }

    pub fn explain(&mut self, card: &str) -> io::Result<()> {
        let text = explain_card(&self.rules, card, self.width);
        writeln!(self.output, "{text}")
    }

    /// `follow` is called whenever the person is to move, and gives lines to show them.
    pub fn duel(
        &mut self,
        recording: &mut Recording,
        players: &mut [Player],
        mut follow: impl FnMut(&Recording) -> io::Result<Vec<String>>,
    ) -> io::Result<()> {
        let (mut board, mut news, width) = (self.output, self.output, self.width);
        Terminal::new(self.input, &mut board, width).play(recording, players, |recording| {
            follow(recording)?.iter().try_for_each(|line| {
                let line = hanging(&paint(RAISED, "★ "), &printable(line), width);
                writeln!(news, "{line}")
            })
        })
    }
}
