//! Times the renderer on Evil Cards. Run it with `cargo bench --bench faces`.

use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use evc_render::Renderer;
use evc_vm::Rules;

const ROUNDS: usize = 3;

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    run(folder.path(), "build --game evil-cards -o game.evb");
    let bundle = std::fs::read_to_string(folder.path().join("game.evb")).expect("a bundle");
    let rules = Rules::from_bundle(&bundle).expect("a valid bundle");
    let renderer = Renderer::new(&rules);
    let faces = || rules.cards().map(|card| renderer.face(card));
    let count = faces().count() as f64;

    let measure = || faces().for_each(|face| drop(black_box(face.fit())));
    report("measuring all text, the first time", milliseconds(measure));
    report("measuring all text again", best(measure));
    report(
        "all fingerprints",
        best(|| faces().for_each(|face| _ = black_box(face.fingerprint()))),
    );
    let draw = || faces().for_each(|face| drop(black_box(face.draw(400))));
    report("one face, 400 pixels wide", best(draw) / count);
    for format in ["png", "pdf", "tts"] {
        let arguments = format!("export {format} --game game.evb --out {format}");
        report(
            &format!("export {format}"),
            best(|| run(folder.path(), &arguments)),
        );
    }
}

fn run(folder: &Path, arguments: &str) {
    let mut evc = Command::new(env!("CARGO_BIN_EXE_evc"));
    evc.args(arguments.split(' '))
        .current_dir(folder)
        .stdout(Stdio::null());
    assert!(
        evc.status().is_ok_and(|status| status.success()),
        "evc {arguments}"
    );
}

fn milliseconds(work: impl Fn()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

fn best(work: impl Fn()) -> f64 {
    let times = (0..ROUNDS).map(|_| milliseconds(&work));
    times.fold(f64::INFINITY, f64::min)
}

fn report(what: &str, milliseconds: f64) {
    println!("{what:36} {milliseconds:8.1} ms");
}
