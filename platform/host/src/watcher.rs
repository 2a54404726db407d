//! Word of changed files, from the system.
//!
//! Folders are watched and not files, since most programs save by replacing a file. The watches
//! are set anew after each change, which may have replaced a folder too.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use notify::{Config, ErrorKind, Event, PollWatcher, RecommendedWatcher, RecursiveMode};

use crate::Stopwatch;
use crate::threads::{self, Wake};

/// A program that saves takes several steps, and a file between two of them is not worth reading.
const QUIET: Duration = Duration::from_millis(100);

/// Changes that never pause are told this often.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

pub struct Watcher {
    messages: Sender<Message>,
    has_news: Arc<AtomicBool>,
}

enum Message {
    Watch(BTreeSet<PathBuf>),
    Changed,
    Stop,
}

impl Watcher {
    pub fn start(wake: &Wake) -> Self {
        let (messages, inbox) = channel();
        let has_news = Arc::new(AtomicBool::new(false));
        let (sender, flag, wake) = (messages.clone(), has_news.clone(), wake.clone());
        // Where there are no threads, there are no other programs either.
        let _ = threads::spawn(move || {
            let mut paths = BTreeSet::new();
            let mut _watches = None;
            while await_change(&inbox, &mut paths).is_some() {
                _watches = set_watches::<RecommendedWatcher>(&paths, &sender)
                    .or_else(|| set_watches::<PollWatcher>(&paths, &sender));
                flag.store(true, Ordering::Relaxed);
                wake();
            }
        });
        Self { messages, has_news }
    }

    /// Files and folders, which need not exist, in place of the earlier ones. News follows, since
    /// one may have changed before it was watched.
    pub fn watch(&self, paths: impl IntoIterator<Item = PathBuf>) {
        let paths = paths.into_iter().collect();
        let _ = self.messages.send(Message::Watch(paths));
    }

    /// Whether any of them may have changed since the last call.
    pub fn has_news(&self) -> bool {
        self.has_news.swap(false, Ordering::Relaxed)
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.messages.send(Message::Stop);
    }
}

/// Waits for a message, and then for quiet. None once the watcher has gone.
fn await_change(inbox: &Receiver<Message>, paths: &mut BTreeSet<PathBuf>) -> Option<()> {
    let mut message = inbox.recv().ok();
    let waited = Stopwatch::start();
    loop {
        match message {
            Some(Message::Stop) => return None,
            Some(Message::Watch(new)) => *paths = new,
            Some(Message::Changed) => {}
            None => return Some(()),
        }
        message = (waited.elapsed() < LONGEST_WAIT)
            .then(|| inbox.recv_timeout(QUIET).ok())
            .flatten();
    }
}

/// They last as long as the result. None if the system has no more of this kind to give.
fn set_watches<W: notify::Watcher + 'static>(
    paths: &BTreeSet<PathBuf>,
    sender: &Sender<Message>,
) -> Option<Box<dyn notify::Watcher>> {
    // A link changes when what it leads to does.
    let targets = paths.iter().filter_map(|path| path.canonicalize().ok());
    let paths: BTreeSet<PathBuf> = targets.chain(paths.iter().cloned()).collect();
    let folders: BTreeSet<PathBuf> = paths.iter().flat_map(|path| folders_for(path)).collect();
    let sender = sender.clone();
    let on_event = move |event: notify::Result<Event>| {
        if event.is_ok_and(|event| bears_on(&event, &paths)) {
            let _ = sender.send(Message::Changed);
        }
    };
    let config = Config::default().with_poll_interval(LONGEST_WAIT);
    let mut watcher = W::new(on_event, config).ok()?;
    for folder in folders {
        let watched = watcher.watch(&folder, RecursiveMode::NonRecursive);
        if watched.is_err_and(|error| matches!(error.kind, ErrorKind::MaxFilesWatch)) {
            return None;
        }
    }
    Some(Box::new(watcher))
}

/// The path itself if it is a folder, and the nearest folder above it.
fn folders_for(path: &Path) -> impl Iterator<Item = PathBuf> {
    let above = path.ancestors().skip(1).find(|folder| folder.is_dir());
    let own = path.is_dir().then_some(path);
    own.into_iter().chain(above).map(Path::to_owned)
}

fn bears_on(event: &Event, paths: &BTreeSet<PathBuf>) -> bool {
    let is_near = |changed: &PathBuf| {
        let first_within = paths.range::<PathBuf, _>(changed..).next();
        first_within.is_some_and(|path| path.starts_with(changed))
            || (changed.parent()).is_some_and(|folder| paths.contains(folder))
    };
    // Reading a file is an event too, and we read what we are told of.
    !event.kind.is_access() && (event.need_rescan() || event.paths.iter().any(is_near))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use notify::EventKind;
    use notify::event::AccessKind;

    use super::*;

    #[test]
    fn a_file_is_followed_while_its_folders_come_and_go() {
        let site = tempfile::tempdir().unwrap();
        let top = site.path().canonicalize().unwrap();
        let (folder, file) = (top.join("game/decks"), top.join("game/decks/a.deck"));
        let (woken, wakes) = channel();
        let wake: Wake = Arc::new(move || woken.send(()).unwrap_or(()));
        let watcher = Watcher::start(&wake);
        let deeds: [&dyn Fn(); 6] = [
            &|| watcher.watch([file.clone()]),
            &|| fs::create_dir_all(&folder).unwrap(),
            &|| fs::write(&file, "1").unwrap(),
            &|| fs::remove_dir_all(top.join("game")).unwrap(),
            &|| fs::create_dir_all(&folder).unwrap(),
            &|| fs::write(&file, "2").unwrap(),
        ];
        for deed in deeds {
            deed();
            wakes.recv_timeout(Duration::from_secs(120)).unwrap();
            assert!(watcher.has_news());
        }
    }

    #[test]
    fn reading_a_file_or_writing_its_neighbour_is_no_news() {
        let paths = BTreeSet::from(["/game/cards.evc".into(), "/game/decks".into()]);
        let is_news = |kind, path: &str| bears_on(&Event::new(kind).add_path(path.into()), &paths);
        for path in ["/game", "/game/cards.evc", "/game/decks/new.deck"] {
            assert!(is_news(EventKind::Any, path));
            assert!(!is_news(EventKind::Access(AccessKind::Any), path));
        }
        assert!(!is_news(EventKind::Any, "/game/cards.evc.swp"));
    }
}
