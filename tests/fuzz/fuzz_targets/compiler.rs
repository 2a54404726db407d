//! Whatever compiles also verifies and plays.

#![no_main]

libfuzzer_sys::fuzz_target!(|source: &str| {
    let compilation = evc_fuzz::check(source);
    if let Some(rules) = compilation.rules() {
        compilation.run_tests(|_| true).for_each(drop);
        evc_fuzz::play(rules);
    }
});
