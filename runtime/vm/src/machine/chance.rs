//! Chance in a game, with the scripts and logs of records and tests.

use std::collections::VecDeque;

use evc_notation::{Need, Outcome};
use evc_terms::names::{counted, key};

use super::Loaded;
use crate::{Generator, Seed};

#[derive(Clone, Debug, Default)]
pub(crate) struct Tape {
    pub script: VecDeque<Outcome>,
    /// Every outcome must come from the script.
    pub is_strict: bool,
    pub log: Vec<Outcome>,
}

impl Tape {
    fn take(&mut self, need: Need, size: u64) -> Result<Option<Outcome>, String> {
        let noun = need.noun();
        let outcome = match self.script.front() {
            Some(next) if next.serves() == need => self.script.pop_front(),
            _ if !self.is_strict => return Ok(None),
            Some(next) => return Err(format!("the game needs {noun}, not {}", next.noun())),
            None => {
                return Err(format!(
                    "the game needs {noun} among {size}, and none is left"
                ));
            }
        };
        match outcome.as_ref().and_then(|outcome| outcome.of) {
            Some(of) if of != size => Err(format!("the game needs {noun} among {size}, not {of}")),
            _ => Ok(outcome),
        }
    }
}

/// A scripted outcome uses up the same random numbers as any other, so a game that is loaded
/// from its record goes on as it would have.
#[derive(Clone, Debug)]
pub(crate) struct Chance {
    pub generator: Generator,
    pub tape: Option<Box<Tape>>,
}

fn name(loaded: &Loaded, design: u32) -> Option<&str> {
    let index = design.checked_sub(1)? as usize;
    Some(&loaded.program.designs[index].face.name)
}

fn is_called(loaded: &Loaded, design: u32, wanted: &str) -> bool {
    let Some(index) = design.checked_sub(1) else {
        return false;
    };
    let face = &loaded.program.designs[index as usize].face;
    let mut names = [&face.name].into_iter().chain(&face.former_names);
    face.name == wanted || names.any(|name| key(name) == key(wanted))
}

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self {
            generator: Generator::new(Seed(seed)),
            tape: None,
        }
    }

    pub fn shuffle(
        &mut self,
        cards: &mut [i64],
        design_of: impl Fn(i64) -> u32,
        loaded: &Loaded,
    ) -> Result<(), String> {
        self.generator.shuffle(cards);
        let Some(tape) = self.tape.as_mut().filter(|_| cards.len() > 1) else {
            return Ok(());
        };
        let scripted = tape.take(Need::Shuffle, cards.len() as u64)?;
        if let Some(order) = scripted.and_then(|outcome| outcome.shuffle) {
            if order.len() != cards.len() {
                let size = counted(cards.len(), "card");
                return Err(format!("the game shuffles {size}, not {}", order.len()));
            }
            for (place, wanted) in order.iter().enumerate() {
                let found = (place..cards.len())
                    .find(|&index| is_called(loaded, design_of(cards[index]), wanted))
                    .ok_or_else(|| format!("the shuffle has a `{wanted}` that the pile lacks"))?;
                cards.swap(place, found);
            }
        }
        let names = cards.iter().filter_map(|&c| name(loaded, design_of(c)));
        tape.log.push(Outcome {
            shuffle: Some(names.map(str::to_owned).collect()),
            ..Outcome::default()
        });
        Ok(())
    }

    pub fn pick(
        &mut self,
        items: &[i64],
        design_of: impl Fn(i64) -> u32,
        loaded: &Loaded,
    ) -> Result<i64, String> {
        if items.len() < 2 {
            return Ok(items.first().copied().unwrap_or(0));
        }
        let mut index = self.generator.below(items.len());
        let Some(tape) = &mut self.tape else {
            return Ok(items[index]);
        };
        let count = items.len() as u64;
        if let Some(outcome) = tape.take(Need::Pick, count)? {
            let fits = |index: usize| {
                let wanted = outcome.card.as_deref();
                wanted.is_none_or(|wanted| is_called(loaded, design_of(items[index]), wanted))
            };
            let wanted = outcome.card.as_deref().unwrap_or_default();
            index = match outcome.pick {
                Some(pick) if pick >= count => {
                    return Err(format!("there is no candidate {pick} among {count}"));
                }
                Some(pick) if fits(pick as usize) => pick as usize,
                Some(pick) => {
                    let found = name(loaded, design_of(items[pick as usize])).unwrap_or("no card");
                    return Err(format!("candidate {pick} is `{found}`, not `{wanted}`"));
                }
                None if outcome.card.is_none() => return Err("an outcome is empty".into()),
                None => (0..items.len())
                    .find(|&index| fits(index))
                    .ok_or_else(|| format!("`{wanted}` is not among the candidates"))?,
            };
        }
        tape.log.push(Outcome {
            pick: Some(index as u64),
            of: Some(count),
            card: name(loaded, design_of(items[index])).map(str::to_owned),
            ..Outcome::default()
        });
        Ok(items[index])
    }

    pub fn roll(&mut self, sides: i64) -> Result<i64, String> {
        if sides < 2 {
            return Ok(0);
        }
        let sides = sides as u64;
        let mut roll = self.generator.below_wide(sides);
        if let Some(tape) = &mut self.tape {
            let scripted = tape.take(Need::Roll, sides)?;
            roll = scripted.and_then(|outcome| outcome.roll).unwrap_or(roll);
            if roll >= sides {
                return Err(format!(
                    "this roll has {sides} outcomes, and none is the {}",
                    evc_terms::inflection::ordinal(
                        i64::try_from(roll).unwrap_or(i64::MAX).saturating_add(1)
                    )
                ));
            }
            tape.log.push(Outcome {
                roll: Some(roll),
                of: Some(sides),
                ..Outcome::default()
            });
        }
        Ok(roll as i64)
    }
}
