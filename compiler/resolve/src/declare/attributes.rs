//! Attributes, keywords and states.

use evc_bytecode::Visibility;
use evc_bytecode::{AttributeId, Exposure, Holder, MAX_ATTRIBUTES};
use evc_dsl::{Atom, AtomKind, Line};
use evc_model::*;

use super::items::{Declaration, Sort};
use super::signature::Signature;
use super::vocabulary::{kinds, title};
use super::{Declarer, between_commas, settings, split_at_word, word};
use crate::resolve::{Binding, Parser, Scope, value};

/// The compiler adds attributes of its own, so a game may declare only some of all there can be.
const MAX_DECLARED: usize = MAX_ATTRIBUTES / 2;

/// The settings that need the whole vocabulary begin with these words.
const LATE_SETTINGS: [&str; 5] = ["from", "to", "base", "changes", "when"];

type Setting = Box<dyn FnOnce(&mut Attribute)>;

impl Declarer<'_> {
    pub(super) fn attribute(&mut self, declaration: Declaration<'_>) -> Option<AttributeId> {
        let mut settings = settings(declaration.line).map(|(atoms, _)| atoms);
        let (Some((name, holder_words)), Some(type_words)) =
            (split_at_word(declaration.atoms, "of"), settings.next())
        else {
            return self.malformed(declaration);
        };
        let name = self.name(declaration, name)?;
        let (holder, kinds) = self.read(declaration, holder_words, holder)?;
        let ty = self.read(declaration, type_words, value_type)?;
        if sort_of(ty).is_none() {
            return self.malformed(declaration);
        }
        let mut attribute = Attribute::new(name, holder, kinds, ty);
        for atoms in settings {
            match word(&atoms[0]) {
                Some("base") => attribute.is_computed = true,
                Some(first) if LATE_SETTINGS.contains(&first) => {}
                _ => {
                    if let Some(setting) = self.read(declaration, atoms, |p| early_setting(p, ty)) {
                        setting(&mut attribute);
                    }
                }
            }
        }
        if attribute.is_by_arrival() && holder != Holder::Card {
            let message = "only an attribute of cards can be layered by arrival";
            self.report(Diagnostic::error(
                Code::BadDeclaration,
                attribute.name.site,
                message,
            ));
        }
        if (holder, attribute.seen_by) == (Holder::Game, Visibility::Holder) {
            let message = "no player holds an attribute of the game";
            let error = Diagnostic::error(Code::BadDeclaration, attribute.name.site, message);
            self.report(error.help("Write `hidden` for one that nobody sees."));
        }
        self.add_attribute(attribute)
    }

    fn add_attribute(&mut self, attribute: Attribute) -> Option<AttributeId> {
        let count = self.model.attributes.len();
        self.has_room(count, MAX_DECLARED, "attributes", attribute.name.site)?;
        self.model.attributes.push(attribute);
        Some(AttributeId::new(count))
    }

    pub(super) fn add_state(
        &mut self,
        name: Name,
        holder: Ty,
        kinds: Kinds,
    ) -> Option<AttributeId> {
        let holder = if holder == Ty::Player {
            Holder::Player
        } else {
            Holder::Card
        };
        self.add_attribute(Attribute {
            is_state: true,
            is_play_only: true,
            exposure: Exposure::Internal,
            ..Attribute::new(name, holder, kinds, Ty::Flag)
        })
    }

    /// Gives the name of its value too.
    pub(super) fn keyword(
        &mut self,
        declaration: Declaration<'_>,
    ) -> Option<(AttributeId, Option<Name>)> {
        let (mut name, holder_words) =
            split_at_word(declaration.atoms, "of").unwrap_or((declaration.atoms, &[]));
        let mut parameter = None;
        if let Some((
            Atom {
                kind: AtomKind::Group(inner),
                ..
            },
            before,
        )) = name.split_last()
        {
            name = before;
            parameter = Some(self.read(declaration, inner, |parser| {
                let name = parser.new_word()?;
                parser.symbol(":")?;
                Some((name, value_type(parser).filter(|&ty| ty != Ty::Flag)?))
            })?);
        }
        let name = self.name(declaration, name)?;
        let kinds = match holder_words {
            [] => self.model.all_kinds(),
            _ => self.read(declaration, holder_words, kinds)?,
        };
        let (parameter, ty) = parameter.map_or((None, Ty::Flag), |(name, ty)| (Some(name), ty));
        if sort_of(ty).is_none() {
            return self.malformed(declaration);
        }
        let mut keyword = Attribute::new(name, Holder::Card, kinds, ty);
        keyword.exposure = Exposure::Keyword;
        keyword.printed_range.0 = 1;
        keyword.low = parameter
            .as_ref()
            .filter(|_| ty == Ty::Number)
            .map(|name| Formula {
                subject: LocalId::candidate(name.site),
                expr: Expr {
                    kind: ExprKind::Constant(0),
                    ty,
                    kinds: ANY_KIND,
                    site: name.site,
                },
            });
        keyword.parameter = parameter.as_ref().map(|name| LocalId::named(name.site));
        for (atoms, _) in settings(declaration.line).filter(|(_, line)| line.body.is_none()) {
            if let Some(setting) = self.read(declaration, atoms, keyword_setting) {
                setting(&mut keyword);
            }
        }
        Some((self.add_attribute(keyword)?, parameter))
    }

    pub(super) fn keyword_abilities(
        &mut self,
        declaration: Declaration<'_>,
        (id, parameter): &(AttributeId, Option<Name>),
    ) {
        let mut scope = Scope::of_card(self.model.attribute(*id).kinds);
        if let Some(name) = parameter {
            let binding = Binding::new(
                LocalId::named(name.site),
                self.model.attribute(*id).ty,
                ANY_KIND,
            );
            scope.name(&name.text, binding);
        }
        self.model.attributes[id.index()].abilities = self.abilities(declaration, &scope);
    }

    /// Gives each state the hidden attribute that its phrase reads.
    pub(super) fn states<'d>(
        &mut self,
        phrases: &[(Declaration<'d>, Signature<'d>)],
    ) -> Vec<(Declaration<'d>, AttributeId)> {
        let mut states = Vec::new();
        for (declaration, signature) in phrases.iter().filter(|(d, _)| d.sort == Sort::State) {
            let phrase = self.model.phrase(signature.id);
            let [
                hole @ Hole {
                    ty: Ty::Card | Ty::Player,
                    ..
                },
                others @ ..,
            ] = phrase.holes.as_slice()
            else {
                self.malformed::<()>(*declaration);
                continue;
            };
            let further = Vec::from_iter(others.iter().map(|hole| hole.ty));
            if further
                .iter()
                .any(|&ty| ty.is_list() || sort_of(ty).is_none())
            {
                self.malformed::<()>(*declaration);
                continue;
            }
            let name = Name::new(&phrase.name, hole.name.site);
            if let Some(id) = self.add_state(name, hole.ty, hole.kinds) {
                self.model.phrases[signature.id.0].body = Body::State(id);
                self.model.attributes[id.index()].further = further;
                states.push((*declaration, id));
            }
        }
        states
    }

    pub(super) fn attribute_rules(&mut self, declaration: Declaration<'_>, &id: &AttributeId) {
        let attribute = self.model.attribute(id);
        let (subject, ty) = (LocalId::named(attribute.name.site), attribute.ty);
        let mut scope = Scope::pure();
        if let Some(holder) = attribute.holder_type() {
            let binding = Binding::new(subject, holder, attribute.kinds);
            scope = scope.about(binding);
            if attribute.is_state {
                scope.name(self.sources.text(attribute.name.site), binding);
            }
        }
        for line in declaration.line.children() {
            if between_commas(&line.atoms).all(|atoms| word(&atoms[0]) != Some("when")) {
                self.resolver(declaration.item).refuse_body(line);
            }
        }
        let is_late = |atoms: &[Atom]| word(&atoms[0]).is_some_and(|w| LATE_SETTINGS.contains(&w));
        for (atoms, line) in settings(declaration.line) {
            if word(&atoms[0]) == Some("when") {
                self.when_changed(declaration, id, atoms, line, &scope);
            } else if is_late(atoms) || declaration.sort == Sort::State {
                let rule = |parser: &mut Parser<'_>| late_setting(parser, subject, ty);
                if let Some(setting) = self.read_in(declaration, atoms, &scope, rule) {
                    setting(&mut self.model.attributes[id.index()]);
                }
            }
        }
    }

    /// Its steps become a verb that has no words.
    fn when_changed(
        &mut self,
        declaration: Declaration<'_>,
        id: AttributeId,
        atoms: &[Atom],
        line: &Line,
        scope: &Scope,
    ) {
        let moments = [("when changed", false), ("when set", true)];
        let is_for_set =
            self.read(declaration, atoms, |parser| parser.one_of(&moments)) == Some(true);
        let mut scope = scope.clone();
        scope.is_pure = false;
        let mut resolver = self.resolver(declaration.item);
        let lines = resolver.required_body(line);
        let steps = resolver.block(lines, &scope);
        let attribute = self.model.attribute(id);
        let hole = |ty| Hole::new(attribute.name.clone(), ty, attribute.kinds);
        let holes = attribute.holder_type().map(hole).into_iter().collect();
        let moment = if is_for_set { "is set" } else { "has changed" };
        let name = format!("when {} {moment}", attribute.name.text);
        let verb = self.wordless_verb(name, holes, steps, declaration.site());
        let attribute = &mut self.model.attributes[id.index()];
        match is_for_set {
            true => attribute.when_set = Some(verb),
            false => attribute.when_changed = Some(verb),
        }
    }

    pub(super) fn ability_guard(&mut self, declaration: Declaration<'_>) -> Option<()> {
        if declaration.atoms.first().and_then(word) == Some("wait") {
            return self.queue(declaration);
        }
        (self.resolver(declaration.item)).refuse_body(declaration.line);
        let subject = LocalId::named(declaration.site());
        let scope = Scope::pure().about(Binding::new(subject, Ty::Card, ANY_KIND));
        let expr = self.read_in(declaration, declaration.atoms, &scope, |parser| {
            parser.words("work only if")?;
            value::of_type(parser, Ty::Flag)
        })?;
        self.model.ability_guard = Some(Formula { subject, expr });
        Some(())
    }
}

pub(super) fn holder(parser: &mut Parser<'_>) -> Option<(Holder, Kinds)> {
    let holders = [
        ("player", Holder::Player),
        ("game", Holder::Game),
        ("the game", Holder::Game),
    ];
    match parser.one_of(&holders) {
        Some(holder) => Some((holder, ANY_KIND)),
        None => Some((Holder::Card, kinds(parser)?)),
    }
}

/// What an attribute or a keyword can hold.
fn value_type(parser: &mut Parser<'_>) -> Option<Ty> {
    parser
        .words("card")
        .map(|()| Ty::Card)
        .or_else(|| simple_type(parser))
}

/// Any type but cards, which a noun phrase describes.
pub(super) fn simple_type(parser: &mut Parser<'_>) -> Option<Ty> {
    let start = parser.at;
    let sets = parser.model.name_sets.iter().enumerate();
    let sets = sets.map(|(index, set)| match set.is_tags {
        true => (&set.name, Ty::Tags(index)),
        false => (&set.name, Ty::Choice(index)),
    });
    if let Some(ty) = parser.longest_name("", sets) {
        return Some(ty);
    }
    let ty = parser.one_of(&[
        ("number", Ty::Number),
        ("flag", Ty::Flag),
        ("player", Ty::Player),
        ("design", Ty::Design),
        ("zone", Ty::Zone),
        ("steps", Ty::Steps),
    ])?;
    Some(if parser.words_from(start).ends_with('s') {
        ty.plural()
    } else {
        ty
    })
}

fn setting(change: impl FnOnce(&mut Attribute) + 'static) -> Option<Setting> {
    Some(Box::new(change))
}

fn keyword_setting(parser: &mut Parser<'_>) -> Option<Setting> {
    if parser.eat("an adjective") {
        return setting(|keyword| keyword.is_adjective = true);
    }
    if parser.eat("reminder") {
        let words = parser.text()?.to_owned();
        return setting(|keyword| keyword.reads = Some(words));
    }
    let title = title(parser)?;
    setting(|keyword| keyword.title = title)
}

fn early_setting(parser: &mut Parser<'_>, ty: Ty) -> Option<Setting> {
    type Switch = fn(&mut Attribute);
    let switches: [(&str, Switch); 8] = [
        ("required", |attribute| attribute.is_required = true),
        ("unique", |attribute| attribute.is_unique = true),
        ("shown before play", |attribute| {
            attribute.exposure = Exposure::Cost
        }),
        ("shown", |attribute| attribute.exposure = Exposure::Shown),
        ("minor", |attribute| attribute.is_minor = true),
        ("kept", |attribute| attribute.is_kept = true),
        ("in play only", |attribute| attribute.is_play_only = true),
        ("marks a deck limit", |attribute| {
            attribute.marks_deck_limit = true
        }),
    ];
    if let Some(switch) = parser.one_of(&switches) {
        return setting(switch);
    }
    let sights = [
        ("hidden", Visibility::Nobody),
        ("seen by its holder", Visibility::Holder),
    ];
    if let Some(seen_by) = parser.one_of(&sights) {
        return setting(move |attribute| attribute.seen_by = seen_by);
    }
    if let Some(title) = parser.attempt(title) {
        return setting(|attribute| attribute.title = title);
    }
    if parser.eat("reads") {
        let words = parser.text()?.to_owned();
        return setting(|attribute| attribute.reads = Some(words));
    }
    if parser.eat("written") {
        let start = parser.at;
        let Some((before, after)) = parser.text()?.split_once("{}") else {
            let help = "Put `{}` where the value goes: \"lasts {} turns\".";
            return parser.refuse(
                start,
                Code::BadTemplate,
                "this has no place for the value",
                help,
            );
        };
        let [before, after] =
            [before, after].map(|words| Name::new(words, parser.site_from(start)));
        return setting(|attribute| attribute.written = Some((before, after)));
    }
    if parser.eat("printed") {
        let low = if parser.eat("from") {
            parser.integer()?
        } else {
            i64::MIN
        };
        let high = match parser.any_of(&["up to", "to"]) {
            Some(()) => parser.integer()?,
            None => i64::MAX,
        };
        return setting(move |attribute| attribute.printed_range = (low, high));
    }
    if parser.eat("layers") {
        let names = [
            ("set", Layer::Set),
            ("add", Layer::Add),
            ("multiply", Layer::Multiply),
        ];
        let mut layers = Vec::from_iter(parser.eat("by arrival").then_some(Layer::Arrival));
        if layers.is_empty() || parser.eat("then") {
            layers.extend(parser.separated("then", |parser| parser.one_of(&names))?);
        }
        layers.extend(names.map(|(_, layer)| layer));
        return setting(|attribute| {
            attribute.layers.clear();
            attribute.has_own_layers = true;
            for layer in layers {
                if !attribute.layers.contains(&layer) {
                    attribute.layers.push(layer);
                }
            }
        });
    }
    for late in LATE_SETTINGS {
        parser.expected("", late);
    }
    parser.any_of(&["starts at", "starts as"])?;
    let start = parser.separated("then", |parser| constant(parser, ty))?;
    setting(|attribute| attribute.start = start)
}

pub(super) fn constant(parser: &mut Parser<'_>, ty: Ty) -> Option<i64> {
    if ty == Ty::Number {
        return parser.integer();
    }
    match value::literal(parser, Some(ty))?.kind {
        ExprKind::Constant(value) => Some(value),
        _ => None,
    }
}

fn late_setting(parser: &mut Parser<'_>, subject: LocalId, ty: Ty) -> Option<Setting> {
    let formula = |parser: &mut Parser<'_>, ty| {
        Some(Formula {
            subject,
            expr: value::of_type(parser, ty)?,
        })
    };
    if parser.eat("changes only if") {
        let guard = formula(parser, Ty::Flag);
        return guard.and_then(|guard| setting(|attribute| attribute.guard = Some(guard)));
    }
    parser.scope.is_impersonal = true;
    if parser.eat("base") {
        let base = formula(parser, ty)?;
        return setting(|attribute| attribute.base = Some(base));
    }
    let mut bound = |word| match parser.eat(word) {
        true => formula(parser, Ty::Number).map(Some),
        false => Some(None),
    };
    let (low, high) = (bound("from")?, bound("to")?);
    if ty != Ty::Number {
        parser.reject(0, |_, site| {
            Diagnostic::error(Code::BadDeclaration, site, "only a number has bounds")
        })?;
    }
    setting(|attribute| {
        attribute.low = low.or(attribute.low.take());
        attribute.high = high.or(attribute.high.take());
    })
}
