//! Any file of the game as text: the rules, the campaign, the tests, the decks.

use std::ops::Range;
use std::path::PathBuf;

use egui::{CentralPanel, ComboBox, Id, Label, Panel, RichText, ScrollArea, Ui};
use evc_terms::names::counted;
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};

use super::code::{CodeEditor, Excerpt};
use super::desk::Desk;
use super::{marks, panes, problems};
use crate::project::{Anchor, Document, Project};

/// A longer file is shown in parts, so that a keystroke never lays out more than this.
const PART_BYTES: usize = 32_000;

#[derive(Default)]
pub struct FilesPane {
    pub code: CodeEditor,
    part: Option<Anchor>,
    /// The next frame shows the part that has this place.
    wanted: Option<Anchor>,
}

impl FilesPane {
    pub fn reveal(&mut self, place: Anchor) {
        self.wanted = Some(place.clone());
        self.code.reveal(place);
    }

    pub fn put_cursor(&mut self, place: Anchor) {
        self.wanted = Some(place.clone());
        self.code.put_cursor(place);
    }

    pub fn part<'a>(&self, project: &'a Project) -> Option<(&'a Document, Range<usize>)> {
        project
            .locate(self.part.as_ref()?)
            .filter(|(document, _)| document.exists())
    }

    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let colours = palette(ui);
        panes::list_panel(ui, "files").show(ui, |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.list(ui, &desk.project));
        });
        self.settle_on_part(&desk.project);
        let Some((path, range)) = self
            .part(&desk.project)
            .map(|(d, range)| (d.path.clone(), range))
        else {
            return;
        };
        CentralPanel::default()
            .frame(colours.middle())
            .show(ui, |ui| {
                self.heading(ui, &desk.project);
                if !desk.project.problems_in(&path, &range).is_empty() {
                    let frame = egui::Frame::NONE.inner_margin(egui::Margin {
                        top: 8,
                        ..egui::Margin::ZERO
                    });
                    let panel = Panel::bottom("problems of the file")
                        .exact_size(130.0)
                        .frame(frame);
                    panel.show_separator_line(false).show(ui, |ui| {
                        ScrollArea::vertical()
                            .show(ui, |ui| problems::of_part(ui, desk, &path, &range, true));
                    });
                }
                self.source(ui, desk, path);
            });
    }

    fn source(&mut self, ui: &mut Ui, desk: &mut Desk, path: PathBuf) {
        let Some((_, range)) = self.part(&desk.project) else {
            return;
        };
        let id = Id::unique((&path, range.start));
        let excerpt = Excerpt {
            id,
            name: "File",
            path: &path,
            range,
            least_rows: 20,
        };
        let area = ScrollArea::vertical().id_salt(id).auto_shrink(false);
        area.show(ui, |ui| self.code.ui(ui, &mut desk.project, &excerpt));
    }

    fn settle_on_part(&mut self, project: &Project) {
        let wanted = self.wanted.take();
        let place = wanted.as_ref().and_then(|place| project.locate(place));
        let place = place.map(|(document, range)| (document, range.start));
        let first_file = || {
            let is_rules = |d: &&Document| d.path.ends_with("rules.evc");
            let first = project
                .game_documents()
                .find(is_rules)
                .or(project.documents().next());
            first
                .filter(|_| self.part(project).is_none())
                .map(|document| (document, 0))
        };
        if let Some((document, offset)) = place.or_else(first_file) {
            let mut parts = parts(document.text()).into_iter();
            self.part = parts
                .rfind(|part| part.start <= offset)
                .map(|part| document.anchor(part));
        }
    }

    fn list(&mut self, ui: &mut Ui, project: &Project) {
        let group = |document: &Document| match document.is_deck() {
            true => "Decks",
            false if document.is_translation() => "Translations",
            false if project.game_documents().any(|d| d.path == document.path) => "Rules and cards",
            false if document.is_in_campaign() => "Campaign",
            false => "Tests",
        };
        let colours = palette(ui);
        ui.spacing_mut().item_spacing.y = 1.0;
        for title in [
            "Rules and cards",
            "Campaign",
            "Tests",
            "Decks",
            "Translations",
        ] {
            for (index, document) in project
                .documents()
                .filter(|d| group(d) == title)
                .enumerate()
            {
                if index == 0 {
                    widgets::section(ui, title);
                    ui.add_space(4.0);
                }
                let problems = project.problems().filter(|p| p.place.path == document.path);
                let severities: Vec<_> = problems.map(|problem| problem.severity).collect();
                let count = counted(severities.len(), "problem");
                let note = match severities.iter().min() {
                    Some(&worst) => Some((count.as_str(), marks::severity_colour(colours, worst))),
                    None if document.is_unsaved() => Some(("unsaved", colours.accent)),
                    None => {
                        (!project.is_writable(&document.path)).then_some(("built in", colours.weak))
                    }
                };
                let is_shown = self
                    .part
                    .as_ref()
                    .is_some_and(|part| part.path == document.path);
                let file_name = document.path.file_name().unwrap_or_default();
                let mut namesakes = project
                    .documents()
                    .filter(|other| other.path.file_name() == Some(file_name));
                let name = match namesakes.nth(1) {
                    Some(_) => project.short_name(&document.path),
                    None => file_name.display().to_string(),
                };
                let row = widgets::named_row(ui, is_shown, &name, note);
                if row
                    .on_hover_text(project.short_name(&document.path))
                    .clicked()
                {
                    self.wanted = Some(document.anchor(0..0));
                }
            }
        }
    }

    fn heading(&mut self, ui: &mut Ui, project: &Project) {
        let Some((document, shown)) = self.part(project) else {
            return;
        };
        let lines = |part: &Range<usize>| {
            format!(
                "Lines {} to {}",
                document.line_at(part.start),
                document.line_at(part.end)
            )
        };
        let tools = |ui: &mut Ui| {
            if shown.len() < document.text().len() {
                let chooser = ComboBox::from_id_salt("part").selected_text(lines(&shown));
                let list = |ui: &mut Ui| {
                    for part in parts(document.text()) {
                        if ui
                            .selectable_label(part.contains(&shown.start), lines(&part))
                            .clicked()
                        {
                            self.wanted = Some(document.anchor(part));
                        }
                    }
                };
                ui.name_inputs("Part of the file", |ui| chooser.show_ui(ui, list));
            }
            if !project.is_writable(&document.path) {
                widgets::caption(
                    ui,
                    "Built in. Use `override` in a file of your own to change a rule.",
                );
                ui.label(widgets::glyph(Icon::Lock).weak());
            }
        };
        let name = RichText::new(project.short_name(&document.path)).heading();
        widgets::bar(ui, tools, |ui| drop(ui.add(Label::new(name).truncate())));
    }
}

/// They end where a row begins that is not indented.
fn parts(text: &str) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = 0;
    while text.len() - start > PART_BYTES * 3 / 2 {
        let from = text.ceil_char_boundary(start + PART_BYTES);
        let mut breaks = text[from..].match_indices('\n').map(|(at, _)| from + at);
        let Some(end) = breaks.find(|at| !text[at + 1..].starts_with([' ', '\t', '}', '\n']))
        else {
            break;
        };
        parts.push(start..end);
        start = end + 1;
    }
    parts.push(start..text.len());
    parts
}
