//! Writes pictures and pages on a worker's thread.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use evc_bytecode::is_bundle;
use evc_driver::{Tests, compile_with_lints};
use evc_host::threads::{Outbox, Wake, Worker};
use evc_render::{Export, Format, PrintRun, Renderer};
use evc_terms::names::counted;
use evc_vm::Rules;

use crate::Shelf;
use crate::project::without_lints;

pub struct Job {
    pub export: Export,
    pub renderer: Renderer,
    /// A card that comes several times has that many copies. None is the whole set.
    pub cards: Option<Vec<String>>,
    pub adds_tokens: bool,
    /// A source, a folder or a bundle. Cards that look as they do there are left out.
    pub since: Option<PathBuf>,
    /// A folder, or for a PDF a file.
    pub target: PathBuf,
}

enum Reply {
    Progress(f32),
    Done(Result<Exported, String>),
}

pub struct Exported {
    pub summary: String,
    /// What will not print as it should.
    pub flaws: Vec<String>,
}

pub struct Exporter {
    worker: Worker<Job, Reply>,
    progress: f32,
}

impl Exporter {
    pub fn new(shelf: &Shelf, wake: &Wake) -> Self {
        let shelf = shelf.clone();
        Self {
            worker: Worker::start(wake, move |job: Job, outbox| {
                outbox.send(Reply::Done(job.run(&shelf, outbox)))
            }),
            progress: 0.0,
        }
    }

    pub fn start(&mut self, job: Job) {
        self.progress = 0.0;
        self.worker.request(job);
    }

    pub fn cancel(&mut self) {
        self.worker.cancel();
    }

    /// From 0 to 1, while an export is under way.
    pub fn progress(&self) -> Option<f32> {
        self.worker.is_busy().then_some(self.progress)
    }

    pub fn poll(&mut self) -> Option<Result<Exported, String>> {
        let mut outcome = None;
        for reply in self.worker.fresh_replies() {
            match reply {
                Reply::Progress(progress) => self.progress = progress,
                Reply::Done(done) => outcome = Some(done),
            }
        }
        outcome
    }
}

impl Job {
    fn run(mut self, shelf: &Shelf, outbox: &Outbox<Reply>) -> Result<Exported, String> {
        let mut cards = self.print_run();
        if let Some(old) = &self.since {
            let rules = older_version(shelf, old);
            cards
                .keep_changed_since(&rules.map_err(|cause| format!("{}: {cause}", old.display()))?);
            if cards.card_count() == 0 {
                return Ok(Exported {
                    summary:
                        "No card looks different from the older version, so nothing was written."
                            .into(),
                    flaws: Vec::new(),
                });
            }
        }
        if self.export.address.is_empty() {
            let folder = self.target.display().to_string().replace('\\', "/");
            self.export.address = format!("file:///{}", folder.trim_start_matches('/'));
        }
        let progress = |so_far: evc_render::Progress| {
            outbox.send(Reply::Progress(so_far.done as f32 / so_far.total as f32));
            match outbox.is_outdated() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        let write = |name: &str, contents: &[u8]| {
            let path = match self.export.format {
                Format::Pdf => self.target.clone(),
                _ => self.target.join(name),
            };
            evc_host::read_asset(&path).map_or(Ok(()), |old| cards.refuse_own_picture(&old))?;
            evc_host::make_folder(evc_host::folder_of(&path))?;
            evc_host::write(&path, contents)
        };
        self.export
            .run(&cards, progress, write)
            .map_err(|error| error.to_string())?;
        let count = counted(cards.card_count(), "card");
        Ok(Exported {
            summary: format!("Exported {count} to {}.", self.target.display()),
            flaws: cards.flaws(),
        })
    }

    fn print_run(&self) -> PrintRun {
        let Some(names) = &self.cards else {
            return PrintRun::set(&self.renderer);
        };
        let cards = names
            .iter()
            .filter_map(|name| self.renderer.rules().find_card(name));
        let mut run = PrintRun::cards(&self.renderer, cards);
        if self.adds_tokens {
            run.add_tokens(1);
        }
        run
    }
}

fn older_version(shelf: &Shelf, path: &Path) -> Result<Rules, String> {
    if !evc_host::is_folder(path) {
        let text = shelf.read(path).map_err(|cause| cause.to_string())?;
        if is_bundle(&text) || !evc_host::has_extension(path, "evc") {
            return Rules::from_bundle(&text).map_err(|cause| cause.to_string());
        }
    }
    let compilation = compile_with_lints(&**shelf, path, Tests::None, &without_lints())
        .map_err(|cause| cause.to_string())?;
    compilation.rules().cloned().ok_or_else(|| {
        let mut errors = compilation.diagnostics().iter().filter(|d| d.is_error());
        let first = errors.next().map_or("", |error| &error.message);
        format!("this version has a mistake: {first}")
    })
}
