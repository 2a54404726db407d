//! `evc hint`: prints the best plans for a turn.

use std::path::PathBuf;

use evc_agents::{Plan, Plans, Prospect, Seat};
use evc_player::printable;
use evc_terms::names::capitalised;
use evc_vm::{Game, Generator, Seed, Setup};
use serde_json::{Value, json};

use crate::Outcome;
use crate::failure::{Failure, Status};
use crate::files;
use crate::game::{GameOption, Loaded};
use crate::output::{self, QUIET, STRONG, paint};

/// Find the best way to play the rest of a turn
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  evc hint position.txt --game cardio\n  evc hint my.save")]
pub struct Hint {
    /// A file with the `given` lines of a test, or a saved game
    position: PathBuf,

    #[command(flatten)]
    game: GameOption,

    /// How many plans to show
    #[arg(long, value_name = "N", default_value_t = 4)]
    plans: usize,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Hint {
    pub fn run(&self) -> Outcome {
        let text = files::read(&self.position)?;
        let is_saved = text.trim_start().starts_with('{');
        let game = if is_saved {
            self.saved_game()?
        } else {
            self.typed_position()?
        };
        let Some(decision) = game.decision() else {
            return Err(Failure::findings(
                "there is nothing to decide: the game is over",
            ));
        };
        // A person who types a position knows all of it. A player of a saved game does not.
        let plans = match is_saved {
            true => Plans::find(
                &Seat::from(decision).sample(&mut Generator::new(Seed(1))),
                self.plans.max(1),
            ),
            false => Plans::find(&game, self.plans.max(1)),
        };
        if self.json {
            let best: Value = plans.best.iter().map(plan_json).collect();
            output::json(
                &json!({ "seat": decision.seat(), "complete": plans.is_complete, "plans": best }),
            );
        } else {
            print_plans(&plans, decision.seat(), is_saved);
        }
        Ok(Status::Well)
    }

    fn saved_game(&self) -> Result<Game, Failure> {
        Ok(self.game.resume(&self.position)?.game().clone())
    }

    fn typed_position(&self) -> Result<Game, Failure> {
        let compilation = self.game.place()?.compile_with_position(&self.position)?;
        let position = compilation.position().cloned().unwrap_or_default();
        let setup = Setup::from_position(&Loaded::of(compilation)?.rules, position);
        Ok(setup
            .map_err(|cause| Failure::in_file(&self.position, cause))?
            .start(Seed(1)))
    }
}

fn plan_json(plan: &Plan) -> Value {
    json!({
        "score": plan.prospect.score,
        "chance_to_win": plan.prospect.chance_to_win,
        "chance_to_lose": plan.prospect.chance_to_lose,
        "open": plan.is_open,
        "steps": plan.steps.iter().map(|step| json!(step.choice)).collect::<Value>(),
    })
}

fn print_plans(plans: &Plans, seat: usize, is_sampled: bool) {
    let Some((best, others)) = plans.best.split_first() else {
        return output::line("There is no way to end this turn.");
    };
    output::line(paint(
        STRONG,
        &format!(
            "Best plan for Player {}: {}",
            seat + 1,
            prospect(best.prospect)
        ),
    ));
    for (action, number) in actions(best).iter().zip(1..) {
        output::line(format!("{number:3}. {action}"));
    }
    if !others.is_empty() {
        output::line(format!("\n{}", paint(STRONG, "Runners-up")));
    }
    for plan in others {
        output::line(format!("  {}", capitalised(&prospect(plan.prospect))));
        output::line(format!("    {}", actions(plan).join("; ")));
    }
    let notes = [
        (
            is_sampled,
            "The cards that this player cannot see were dealt at random.",
        ),
        (
            !plans.is_complete,
            "There were too many ways to try them all, so a better plan may exist.",
        ),
    ];
    for (_, note) in notes.iter().filter(|(applies, _)| *applies) {
        output::line(format!("\n{}", paint(QUIET, note)));
    }
}

/// Each action with the answers that belong to it.
fn actions(plan: &Plan) -> Vec<String> {
    let mut actions: Vec<String> = Vec::new();
    for step in &plan.steps {
        let label = printable(&step.choice.label);
        match actions.last_mut().filter(|_| !step.is_action) {
            Some(action) => action.push_str(&format!(" → {label}")),
            None => actions.push(label),
        }
    }
    actions.extend(
        plan.is_open
            .then(|| "See what happens, and ask again".to_owned()),
    );
    actions
}

fn prospect(prospect: Prospect) -> String {
    let chances = [
        (prospect.chance_to_win, "wins"),
        (prospect.chance_to_lose, "loses"),
    ];
    let ends = chances
        .into_iter()
        .filter(|(chance, _)| *chance > 0.0)
        .map(|(chance, verb)| match chance > 0.9999 {
            true => format!(", and {verb} the game"),
            false => format!(", {verb} {:.0}% of the time", chance * 100.0),
        });
    format!(
        "score {}{}",
        (prospect.score * 100.0).round() / 100.0,
        ends.collect::<String>()
    )
}
