//! What the targets have in common.

use std::io;
use std::path::{Path, PathBuf};

use evc_bytecode::DesignId;
use evc_driver::{Asset, Code, Compilation, Files, LintOptions, Tests};
use evc_vm::{Deck, Generator, Rules, Seed, Setup, Viewer};

const MAX_MOVES: usize = 30;

/// One source, and no other file.
struct Alone<'a>(&'a str);

impl Files for Alone<'_> {
    fn read(&self, path: &Path) -> io::Result<String> {
        match path == Path::new("game.evc") {
            true => Ok(self.0.to_owned()),
            false => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn read_asset(&self, _: &Path) -> io::Result<Asset> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn list(&self, _: &Path) -> Option<Vec<PathBuf>> {
        None
    }
}

/// Compiles and lints as `evc check` does, and lays out each diagnostic.
pub fn check(source: &str) -> Compilation {
    let lints = LintOptions {
        proofreader: Some(evc_render::proofreader),
        ..LintOptions::default()
    };
    let path = Path::new("game.evc");
    let compilation = evc_driver::compile_with_lints(&Alone(source), path, Tests::All, &lints)
        .expect("the source can be read");
    for diagnostic in compilation.diagnostics() {
        assert_ne!(diagnostic.code, Code::Internal, "{}", diagnostic.message);
        diagnostic.render(compilation.sources(), false);
    }
    compilation
}

/// Plays a few random moves with one of each card, with events and without.
pub fn play(rules: &Rules) {
    let designs = (0..rules.designs().len()).map(DesignId::new);
    let decks = vec![Deck::of_designs(designs.collect()); *rules.seats().start()];
    let Ok(setup) = Setup::new(rules, decks) else {
        return;
    };
    let mut random = Generator::new(Seed(1));
    for mut game in [setup.start(Seed(1)), setup.start_with_events(Seed(2))] {
        for _ in 0..MAX_MOVES {
            let Some(decision) = game.decision() else {
                break;
            };
            let (seat, option) = (decision.seat(), random.below(decision.options().len()));
            game.apply(seat, option).expect("it is one of the options");
        }
        game.view(Viewer::Seat(0));
        game.events(Viewer::Seat(0)).for_each(drop);
    }
}
