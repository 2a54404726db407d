//! Rules that many games have in common, written in the language. A game asks for them by name.

macro_rules! libraries {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../libraries/", $name, ".evc")))),*]
    };
}

pub const LIBRARIES: &[(&str, &str)] =
    libraries!["betting", "poker-hands", "standard-pack", "tricks", "turns"];
