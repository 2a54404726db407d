//! Targets: what they may be, how many, and what they are called afterwards.

use evc_model::*;

use super::other::Antecedent;
use super::{Binding, Parser, Scope, Use, selection, value};

/// "targeting a creature and a player"
pub(super) fn targeting(parser: &mut Parser<'_>, targets: &mut Vec<Target>) -> Option<()> {
    parser.yielding("targeting")?;
    loop {
        targets.push(target(parser, targets)?);
        if !parser.eat("and") {
            return Some(());
        }
    }
}

/// A card's line, such as "target a minion, if you have a dragon".
pub fn target_line(parser: &mut Parser<'_>, earlier: &[Target]) -> Option<Target> {
    parser.words("target")?;
    let mut target = target(parser, earlier)?;
    parser.comma();
    if parser.eat("if") {
        target.condition = Some(value::of_type(parser, Ty::Flag)?);
    }
    Some(target)
}

fn target(parser: &mut Parser<'_>, earlier: &[Target]) -> Option<Target> {
    let start = parser.at;
    let (fewest, most) = parser.attempt(count).unwrap_or((1, 1));
    let mut scope = parser.scope.made_pure();
    for target in earlier {
        introduce(&mut scope, target);
        scope
            .antecedents
            .push(Antecedent::close(binding_of(target)));
    }
    let mut fitting = parser.within(scope, |parser| selection::read(parser, Use::Test))?;
    if fitting.is_first_of_a_name() {
        fitting.take = Take::Any;
    }
    if !fitting.is_a_test() || fitting.item == Ty::Design {
        let help = "Say what it may be, as in `a damaged enemy minion` or `up to 2 players`.";
        return parser.refuse(
            start,
            Code::WrongTarget,
            "a player cannot choose this as a target",
            help,
        );
    }
    let taken: usize = earlier.iter().map(|target| target.most).sum();
    if most == 0 || fewest > most || most > MAX_TARGETS - taken {
        let help = format!("A card or an ability has from 1 to {MAX_TARGETS} in all.");
        return parser.refuse(
            start,
            Code::OutOfRange,
            "there cannot be this many targets",
            &help,
        );
    }
    let name = parser.attempt(|parser| parser.words("as").and_then(|()| parser.new_word()));
    Some(Target {
        fitting,
        fewest,
        most,
        condition: None,
        name: name.map(|name| name.text),
    })
}

/// "2", "up to 3", "1 to 3"
fn count(parser: &mut Parser<'_>) -> Option<(usize, usize)> {
    let number = |parser: &mut Parser<'_>| usize::try_from(parser.natural()?).ok();
    if parser.eat("up to") {
        return Some((0, number(parser)?));
    }
    let fewest = number(parser)?;
    let most = if parser.eat("to") {
        number(parser)?
    } else {
        fewest
    };
    parser.eat("of");
    Some((fewest, most))
}

fn binding_of(target: &Target) -> Binding {
    Binding::new(target.local(), target.ty(), target.fitting.kinds)
}

/// It goes by its name, and as "the target".
pub fn introduce(scope: &mut Scope, target: &Target) {
    let usual = if target.most == 1 {
        "target"
    } else {
        "targets"
    };
    scope.name(target.name.as_deref().unwrap_or(usual), binding_of(target));
}

/// From here on the pronouns mean the targets. Between two of a sort they cannot tell.
pub(super) fn mention(model: &Model, scope: &mut Scope, targets: &[Target]) {
    for target in targets {
        let has_rival = targets
            .iter()
            .filter(|other| other.ty() == target.ty())
            .count()
            > 1;
        let binding = Binding {
            has_rival,
            ..binding_of(target)
        };
        scope.mention(binding);
        scope
            .antecedents
            .push(Antecedent::earlier(binding).like(model, &target.fitting));
    }
}

/// For a trigger of a card that has these targets, and that is about the card itself.
pub(super) fn mention_where_free(model: &Model, scope: &mut Scope, targets: &[Target]) {
    let (it, that_player) = (scope.it, scope.that_player.filter(|player| !player.is_you));
    mention(model, scope, targets);
    let has = |ty| targets.iter().any(|target| target.ty() == ty);
    if let Some(it) = it {
        scope.it = Some(Binding {
            has_rival: has(Ty::Card),
            ..it
        });
    }
    if let Some(player) = that_player {
        scope.that_player = Some(Binding {
            has_rival: has(Ty::Player),
            ..player
        });
    }
}
