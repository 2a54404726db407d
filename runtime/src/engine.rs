use crate::Rules;

/// The protocol of `evc engine`, which the manual's `engine.md` describes. It plays one game at a
/// time, and a request that is refused changes nothing.
#[derive(Clone, Debug)]
pub struct Engine(evc_protocol::Engine);

impl Engine {
    /// It has no game until it is asked for a `new` one, or to `load` one.
    pub fn new(rules: Rules) -> Self {
        Self(evc_protocol::Engine::new(rules.0))
    }

    /// Takes one JSON object, and gives one on a single line.
    pub fn respond(&mut self, request: &str) -> String {
        self.0.respond(request)
    }
}
