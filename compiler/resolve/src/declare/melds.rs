//! The `melds` block: the sets and runs that cards can be laid in.

use evc_bytecode::MeldShape;
use evc_model::{ANY_KIND, Code, Formula, LocalId, MeldRule, Melds, Ty};

use super::Declarer;
use super::items::Declaration;
use crate::resolve::{Binding, Parser, Scope, ranking, value};

enum Setting {
    Rule(Box<MeldRule>),
    Cost(Formula),
    Wild(Formula),
}

impl Declarer<'_> {
    pub(super) fn melds(&mut self, declaration: Declaration<'_>) -> Option<()> {
        let card = Binding::new(LocalId::candidate(declaration.site()), Ty::Card, ANY_KIND);
        let (scope, mut melds) = (Scope::pure().about(card), Melds::default());
        // Even with a mistake in it, the game has melds.
        self.model.melds = Some(Melds::default());
        for line in declaration.line.children() {
            self.resolver(declaration.item).refuse_body(line);
            match self.read_in(declaration, &line.atoms, &scope, |parser| {
                setting(parser, card)
            })? {
                Setting::Rule(rule) => melds.rules.push(*rule),
                Setting::Cost(cost) => melds.cost = Some(cost),
                Setting::Wild(wild) => melds.wild = Some(wild),
            }
        }
        if melds.rules.is_empty() || !declaration.atoms.is_empty() {
            return self.malformed(declaration);
        }
        self.model.melds = Some(melds);
        Some(())
    }
}

fn setting(parser: &mut Parser<'_>, card: Binding) -> Option<Setting> {
    let formula = |expr| Formula {
        subject: card.id,
        expr,
    };
    if parser.eat("wild if") {
        return value::of_type(parser, Ty::Flag)
            .map(formula)
            .map(Setting::Wild);
    }
    if parser.eat("leftovers cost") {
        parser.eat("their");
        return ranking::key(parser, card).map(formula).map(Setting::Cost);
    }
    let shape = shape(parser)?;
    parser.words("by")?;
    let number = formula(ranking::key_or_member(parser, card)?);
    let group = match parser.eat("within") {
        true => {
            parser.eat("a");
            Some(formula(ranking::key_or_member(parser, card)?))
        }
        false => None,
    };
    Some(Setting::Rule(Box::new(MeldRule {
        shape,
        number,
        group,
    })))
}

/// "sets of 3 to 4", "runs of 3 or more"
fn shape(parser: &mut Parser<'_>) -> Option<MeldShape> {
    let is_run = parser.one_of(&[("sets of", false), ("runs of", true)])?;
    let start = parser.at;
    let size = |parser: &mut Parser<'_>| Some(u32::try_from(parser.natural()?).unwrap_or(u32::MAX));
    let fewest = size(parser)?;
    let most = match parser.one_of(&[("or more", false), ("to", true)]) {
        Some(true) => size(parser)?,
        Some(false) => u32::MAX,
        None => fewest,
    };
    if fewest < 2 || most < fewest {
        let help = "A meld has at least 2 cards, and the lower number comes first.";
        return parser.refuse(
            start,
            Code::OutOfRange,
            "a meld cannot be of this size",
            help,
        );
    }
    Some(MeldShape {
        is_run,
        fewest,
        most,
    })
}
