//! Any text parses or has errors, and what is formatted stays so.

#![no_main]

libfuzzer_sys::fuzz_target!(|source: &str| {
    for error in evc_dsl::parse(source).errors {
        assert!(source.get(error.span.range()).is_some());
    }
    if let Ok(once) = evc_dsl::format(source) {
        assert_eq!(evc_dsl::format(&once).as_ref(), Ok(&once));
    }
});
