//! What the commands that play many games share: threads, a progress bar, and how a run ends.

use std::io;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use evc_agents::AgentKind;
use evc_lab::{FaultyGame, Workers};
use evc_player::printable;
use evc_vm::{Rules, Seed};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::failure::{Failure, Status};
use crate::output::{self, BAD, paint};
use crate::{files, learning};

/// A second signal ends the process at once, but not this soon: `timeout` sends each one twice.
const GRACE: Duration = Duration::from_secs(1);

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

#[derive(clap::Args, Debug)]
pub struct Running {
    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// It never changes the result [default: one for each core]
    #[arg(long, value_name = "T")]
    threads: Option<NonZeroUsize>,
}

impl Running {
    pub fn seed(&self) -> Seed {
        Seed(self.seed)
    }

    /// Trains `learned` on these versions of a game, if it is among the agents.
    pub fn prepare(&self, agents: &[AgentKind], versions: &[&Rules]) {
        learning::prepare(agents, versions, self.threads == Some(NonZeroUsize::MIN));
    }

    /// From here on, an interrupt stops the workers and not the process.
    pub fn work<T>(&self, games: u64, run: impl FnOnce(&Workers<'_>) -> T) -> T {
        catch_interrupts();
        let threads = self
            .threads
            .or_else(|| thread::available_parallelism().ok());
        let bar = output::progress(games);
        let progress = |done| bar.inc(done);
        let workers = Workers::new(threads.map_or(1, NonZeroUsize::get));
        let result = run(&workers.reporting_to(&progress).stopped_by(&INTERRUPTED));
        bar.finish_and_clear();
        result
    }
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Where any of this fails, a signal ends the process as it would have anyway.
fn catch_interrupts() {
    let is_final = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_conditional_default(signal, is_final.clone())
            .and_then(|_| flag::register(signal, INTERRUPTED.clone()));
    }
    let _ = thread::Builder::new().spawn(move || {
        while !is_interrupted() {
            thread::sleep(GRACE / 4);
        }
        thread::sleep(GRACE);
        is_final.store(true, Ordering::Relaxed);
    });
}

/// Finds a mistake in the path of a result before the games are played, and not after.
pub fn check_output(path: &Path) -> Result<(), Failure> {
    let refuse = |cause: &str| Err(files::cannot_write(path, &io::Error::other(cause)));
    if !evc_host::folder_of(path).is_dir() {
        return refuse("there is no such folder");
    }
    if path.is_dir() {
        return refuse("it is a folder");
    }
    files::refuse_own_work(path)
}

pub fn fault_line(fault: &FaultyGame) -> String {
    let game = paint(BAD, &format!("Game {} (seed {})", fault.game, fault.seed));
    format!("{game}: {}", printable(&fault.problem))
}

/// How a run ends, once its result has been printed.
pub fn status(faulty_games: u64, interrupted: bool, gave_up: Option<&str>) -> Status {
    if let Some(problem) = gave_up {
        output::note(&format!(
            "the games keep failing, so the run was stopped early: {problem}"
        ));
    } else if interrupted {
        output::note("the run was interrupted, so this is only what it had by then");
    }
    Status::findings_if(faulty_games > 0 || interrupted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_refused_as_a_result_before_any_game() {
        let folder = tempfile::tempdir().unwrap();
        assert!(check_output(folder.path()).is_err());
        assert!(check_output(&folder.path().join("games.jsonl")).is_ok());
    }
}
