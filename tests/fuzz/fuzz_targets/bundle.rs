//! Any bundle is refused, or can be shown and played. The checksum is made right, so that the
//! verifier gets to see it.

#![no_main]

use evc_vm::Rules;
use sha2::{Digest, Sha256};

libfuzzer_sys::fuzz_target!(|bundle: &str| {
    let _ = Rules::from_bundle(bundle);
    let rows = bundle.lines().skip(1).map(str::trim);
    let body: String = (rows.filter(|row| !row.is_empty()))
        .flat_map(|row| [row, "\n"])
        .collect();
    let digest = Sha256::digest(&body);
    let checksum: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
    let bundle = format!("// evc bundle, format 1, sha256 {checksum}\n{body}");
    if let Ok(rules) = Rules::from_bundle(&bundle) {
        let renderer = evc_render::Renderer::new(&rules);
        for card in rules.cards() {
            card.to_json();
            renderer.face(card).fit();
        }
        evc_fuzz::play(&rules);
    }
});
