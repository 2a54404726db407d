//! Gives a game the policy that `learned` plays by: from the cache, or else by training.

use std::path::Path;

use evc_agents::{AgentKind, Crew, Training};
use evc_bytecode::bundle::checksum;
use evc_host::threads;
use evc_vm::Rules;
use evc_vm::weights::Weights;

use crate::output;

/// The cache keeps so many policies, the newest.
const MOST_KEPT: usize = 64;

const STEPS_OF_THE_BAR: u64 = 1000;

/// One policy serves all the versions, so that a game which an edit does not touch plays alike.
pub fn prepare(agents: &[AgentKind], versions: &[&Rules], has_one_thread: bool) {
    if !agents.contains(&AgentKind::Learned) {
        return;
    }
    let fingerprint = Training::fingerprint(versions, Training::USUAL_BUDGET);
    let path = evc_host::data_folder().map(|folder| folder.join("learned").join(fingerprint));
    let policy = path.as_deref().and_then(cached).unwrap_or_else(|| {
        let training = trained(versions, has_one_thread);
        path.inspect(|path| keep(path, &training.to_bytes()));
        training.policy()
    });
    for rules in versions {
        rules.policy(|| policy.clone());
    }
}

fn trained(versions: &[&Rules], has_one_thread: bool) -> Training {
    let crew: Crew<'_> = match has_one_thread {
        true => &Training::alone,
        false => &|jobs| threads::each(jobs),
    };
    let mut training = Training::new(versions, Training::USUAL_BUDGET);
    let bar = output::progress_of_task("Learning to play", STEPS_OF_THE_BAR);
    while training.step(crew) {
        bar.set_position((training.progress() * STEPS_OF_THE_BAR as f64) as u64);
    }
    bar.finish_and_clear();
    training
}

fn seal(policy: &[u8]) -> String {
    checksum(&format!("{policy:?}")) + "\n"
}

/// A damaged file is as good as none.
fn cached(path: &Path) -> Option<Weights> {
    let bytes = evc_host::read_bytes(path).ok()?;
    let (own_seal, policy) = bytes.split_at_checked(seal(&[]).len())?;
    Weights::from_bytes(policy).filter(|_| own_seal == seal(policy).as_bytes())
}

/// Without a cache the result is the same, so a failure is only noted.
fn keep(path: &Path, policy: &[u8]) {
    let folder = evc_host::folder_of(path);
    let file = [seal(policy).as_bytes(), policy].concat();
    if let Err(error) = evc_host::make_folder(folder).and_then(|()| evc_host::write(path, &file)) {
        let folder = folder.display();
        return output::note(&format!(
            "what was learned cannot be kept in {folder}: {error}"
        ));
    }
    let mut kept = evc_host::list(folder).unwrap_or_default();
    kept.sort_by_cached_key(|path| path.metadata().and_then(|it| it.modified()).ok());
    for old in &kept[..kept.len().saturating_sub(MOST_KEPT)] {
        let _ = evc_host::remove(old);
    }
}
