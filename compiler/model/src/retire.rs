//! The fix for a line that can never work: it becomes a comment, so the game plays as before.

use crate::{Diagnostic, Site, Sources};

/// What stands where a line was, so that the lines around it still make sense.
pub const NO_STEP: &str = "do nothing";
pub const NO_ABILITY: &str = "";

impl Diagnostic {
    pub fn retiring(self, sources: &Sources, idle: Site, stand_in: &str) -> Self {
        let before = &sources.whole_text(idle)[..idle.range().start];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = &before[line_start..];
        let indent = &line[..line.len() - line.trim_start().len()];
        let words: Vec<&str> = sources.text(idle).lines().map(str::trim).collect();
        let words = words.join(&format!("\n{indent}#   "));
        let at = |start: usize, end: usize| Site {
            start: start as u32,
            end: end as u32,
            ..idle
        };
        // A colon cannot be left with nothing after it.
        let start = match line.trim_end().strip_suffix(':') {
            Some(heading) if stand_in.is_empty() => line_start + heading.len(),
            _ => before.len(),
        };
        self.mended_by([
            (
                at(line_start, line_start),
                format!("{indent}# Never worked: {words}\n"),
            ),
            (at(start, idle.range().end), stand_in.to_owned()),
        ])
    }
}
