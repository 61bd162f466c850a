//! What follows a dot.

use dramaturg_syntax::{Kind, Node, Token};
use dramaturg_world::{
    ActorId, Constant, Expr, Given, Lens, Op, Part, Place, Property, Quality as Read, TraitSort, Type,
};

use super::{
    Planned, Script, Typed, apply,
    builtins::{self, BuiltIn, How},
    operators::negate,
    places::Access,
    types::excerpt,
};
use crate::{
    codes::Code,
    declare::{Owner, Quality, Slot},
    files::Origin,
    index::SymbolKind,
    report::Candidate,
};

impl Script<'_> {
    pub(super) fn member(&mut self, node: &Node, want: Option<&Type>) -> Option<Access> {
        let owner = self.infer(&node.expr()?, None)?;
        let token = node.name()?;
        match owner.ty {
            Type::Thing => self.of_thing(node, &token, owner.expr, want),
            _ => self.of_value(node, &token, owner, want),
        }
    }

    /// Whether a thing's member is one that actors have, and whether it is one that props have.
    fn sides_with(&self, token: &Token) -> [bool; 2] {
        let (names, report, sides) = (self.names, self.report, [Owner::Actor, Owner::Prop]);
        let built_in = sides.map(|side| builtins::find(builtins::members(&side.ty()), token.text()));
        let declared = sides.map(|side| names.known_quality(side, token, report));
        [(0, 1), (1, 0)].map(|(side, other)| match (declared[side], declared[other]) {
            // The world's own hides a library's that it could not be read together with.
            (Some(this), Some(that)) if report.origin(this.1) == Origin::Library && report.is_own(that.1) => {
                names.quality_types(this.0) == names.quality_types(that.0)
            }
            (Some(_), _) => true,
            (None, that) => {
                built_in[side].is_some_and(|found| found.is_reserved || that.is_none() || built_in[other].is_some())
            }
        })
    }

    /// A thing has the members of actors and of props.
    fn of_thing(&mut self, node: &Node, token: &Token, thing: Expr, want: Option<&Type>) -> Option<Access> {
        let as_actor = |thing| Typed::new(apply(Op::ThingAsActor, thing), Type::Actor);
        let as_prop = |thing| Typed::new(apply(Op::ThingAsProp, thing), Type::Prop);
        match self.sides_with(token).into() {
            (false, false) => self.unknown_member(node, token, &Typed::new(thing, Type::Thing), want),
            _ if token.text() == "trait" => self.any_trait(node, Typed::new(thing, Type::Thing)),
            (true, false) => self.of_value(node, token, as_actor(thing), want),
            (false, true) => self.of_value(node, token, as_prop(thing), want),
            (true, true) => {
                // The arguments are checked for each side, which nesting would double again and again.
                self.report.afford(node.child(Kind::Args).map_or(0, |args| args.range().len()), node).then_some(())?;
                let local = self.names.fresh_local();
                let actor = self.of_value(node, token, as_actor(Expr::Local(local)), want)?;
                let prop = self.of_value(node, token, as_prop(Expr::Local(local)), want)?;
                if actor.ty() != prop.ty() {
                    let (one, other) = (self.names.describe(actor.ty()), self.names.describe(prop.ty()));
                    let message = format!("`{}` is {one} for an actor, but {other} for a prop", token.text());
                    return self.report.refuse(Code::AmbiguousName, token, message, "rename one of the two traits");
                }
                Some(Access::Either(local, thing, Box::new([actor, prop])))
            }
        }
    }

    fn of_value(&mut self, node: &Node, token: &Token, owner: Typed, want: Option<&Type>) -> Option<Access> {
        let name = token.name();
        let built_in = builtins::find(builtins::members(&owner.ty), &name);
        let holder = Owner::of(&owner.ty);
        let is_declared = match holder {
            Some(holder) => self.names.quality_token(holder, token, self.report).is_some(),
            None => matches!(owner.ty, Type::Event | Type::Sentence) && self.is_socket(token),
        };
        // Only the world's source means the world's socket by a name that is also built in.
        let is_planned = owner.expr == Expr::Given(Given::Plan)
            && self.position_among(self.planned_sockets(), token).is_some_and(|at| {
                built_in.is_none()
                    || self.report.is_own(token)
                    || !self.report.is_own(&self.planned_sockets()[at].token)
            });
        match (built_in.filter(|found| !is_planned && (found.is_reserved || !is_declared)), holder) {
            (Some(built_in), _) => self.built_in_member(node, token, owner, built_in),
            (None, _) if !is_declared && !is_planned => self.unknown_member(node, token, &owner, want),
            (None, Some(holder)) => self.quality(node, token, holder, owner.expr),
            (None, None) => self.socket(node, token, owner, want).map(Access::Value),
        }
    }

    /// Whether some verb has a socket that `token` can name.
    pub(super) fn is_socket(&self, token: &Token) -> bool {
        !self.names.sockets_called(token, self.report).is_empty()
    }

    fn position_among(&self, sockets: &[Slot], token: &Token) -> Option<usize> {
        let position = sockets.iter().position(|socket| socket.name == token.name());
        position.filter(|&at| !self.names.means_other_socket(token, &sockets[at], self.report))
    }

    fn planned_sockets(&self) -> &[Slot] {
        self.planned.map_or(&[], |planned| &self.names.verbs[planned.verb.index()].sockets)
    }

    fn socket(&mut self, node: &Node, token: &Token, owner: Typed, want: Option<&Type>) -> Option<Typed> {
        self.positional(node, 0, "a socket is read without brackets")?;
        let position = |sockets| self.position_among(sockets, token);
        match (&owner.expr, position(self.sockets), position(self.planned_sockets()), self.planned) {
            (Expr::Given(Given::Event), Some(at), ..) => self.slot(token, &self.sockets[at], Expr::Word(at as u8)),
            (Expr::Given(Given::Plan), _, Some(at), Some(Planned { filled: Some(filled), .. })) if at >= filled => {
                let message = format!("`{}` is not chosen yet", token.text());
                self.report.refuse(
                    Code::NotAvailable,
                    token,
                    message,
                    "sockets fill in the order that the verb declares them",
                )
            }
            (Expr::Given(Given::Plan), _, Some(at), _) => {
                self.slot(token, &self.planned_sockets()[at], Expr::Chosen(at as u8))
            }
            (Expr::Given(Given::Plan), _, None, Some(Planned { filled: Some(_), .. })) => {
                self.unknown_member(node, token, &owner, want)
            }
            _ => {
                let socket = self.names.shared_socket(token, self.report)?;
                let of = if owner.ty == Type::Event { Op::OfEvent } else { Op::OfSentence };
                Some(Typed::new(apply(of(Part::Socket(socket.id)), owner.expr), socket.ty.clone()))
            }
        }
    }

    /// Refuses to treat Fate as a person, except under the classic rules.
    pub(crate) fn not_fate(&self, actor: &Expr, token: &Token) -> Option<()> {
        if *actor != Expr::Constant(Constant::Actor(ActorId::FATE)) || self.is_classic() {
            return Some(());
        }
        let message = format!("Fate has no personality, so `{}` means nothing for her", token.text());
        self.report.refuse(Code::FatePersonality, token, message, "name an actor, or keep the value in a `var`")
    }

    fn quality(&mut self, node: &Node, token: &Token, holder: Owner, owner: Expr) -> Option<Access> {
        let (quality, low) = self.names.quality(holder, token, self.report)?;
        self.names.usage.borrow_mut().qualities.insert(quality);
        let (ty, key) = self.names.quality_types(quality)?;
        let read = match quality {
            Quality::Trait(id) => Read::Trait(id),
            Quality::Relation(id) => Read::Relation(id),
            Quality::Broken => return None,
        };
        let help = match &key {
            Some(key) => format!("write {} in brackets: `.{}(…)`", self.names.describe(key), token.text()),
            None => "a trait without a key is read without brackets".to_owned(),
        };
        let keys = self.typed_arguments(node, key.as_slice(), &help);
        self.not_fate(&owner, token)?;
        let operands = [owner].into_iter().chain(keys?).collect();
        Some(Access::Place { place: Place::Quality(Lens::Truth, read), operands, ty: ty.clone(), low })
    }

    fn built_in_member(&mut self, node: &Node, token: &Token, owner: Typed, built_in: &BuiltIn) -> Option<Access> {
        self.note_built_in(token, built_in, SymbolKind::Member);
        let (help, ty) = (built_in.meaning, built_in.ty());
        let value = match (&built_in.how, built_in.name) {
            (_, "perceived" | "confidence") => return self.through_eyes(node, token, owner.expr, help),
            (_, "trait") => return self.any_trait(node, owner),
            (_, "knows") => return self.knows(node, owner.expr, help),
            (_, "wants" | "want") => return self.about_wants(node, token, owner, help).map(Access::Value),
            (_, "belief") => {
                let event = self.typed_arguments(node, &[Type::Event], help)?.pop()?;
                return Some(Access::place(Place::Belief, vec![owner.expr, event], Type::BNumber));
            }
            (How::Property(property), _) => {
                self.positional(node, 0, help)?;
                if *property == Property::Male {
                    self.not_fate(&owner.expr, token)?;
                }
                return Some(Access::place(Place::Property(*property), vec![owner.expr], ty?));
            }
            (How::Op(op), _) => self.operation(node, owner.expr, op, &op.signature()?.operands[1..], help)?,
            (_, "hidden") => self.positional(node, 0, help).map(|_| apply(Op::Hidden, owner.expr))?,
            (_, "about") => self.positional(node, 0, help).map(|_| apply(Op::About(owner.ty), owner.expr))?,
            (_, "name") => self.positional(node, 0, help).map(|_| apply(Op::Name(owner.ty), owner.expr))?,
            _ => self
                .positional(node, 0, help)
                .map(|_| apply(Op::Importance, apply(Op::OfEvent(Part::Verb), owner.expr)))?,
        };
        Some(Access::Value(Typed::new(value, ty?)))
    }

    /// `a.wants(WANT)` or `e.want`.
    fn about_wants(&mut self, node: &Node, token: &Token, owner: Typed, help: &str) -> Option<Typed> {
        let Some(wants) = self.names.wants else {
            let help = "declare one: `want NAME { until … }`";
            return self.report.refuse(Code::NotAvailable, token, "this world has no wants", help);
        };
        if owner.ty == Type::Event {
            self.positional(node, 0, help)?;
            return Some(Typed::apply(Op::Served(wants), vec![owner.expr], Type::Word(wants)));
        }
        let want = self.typed_arguments(node, &[Type::Word(wants)], help)?.pop()?;
        Some(Typed::apply(Op::Wants(wants), vec![owner.expr, want], Type::Bool))
    }

    fn operation(&mut self, node: &Node, owner: Expr, op: &Op, types: &[Type], help: &str) -> Option<Expr> {
        let (arguments, low) = match op {
            Op::Weight | Op::Accordance => {
                let argument = self.positional(node, 1, help)?.pop()?;
                let (which, low) = self.trait_argument(&argument, TraitSort::Actor)?;
                (vec![self.coerce(which, &types[0], &argument)?], low)
            }
            _ => (self.typed_arguments(node, types, help)?, false),
        };
        let operands: Vec<_> = [owner].into_iter().chain(arguments).collect();
        if matches!(op, Op::Weight | Op::Accordance | Op::Esteem) {
            self.names.usage.borrow_mut().esteem |= *op == Op::Esteem;
            operands.iter().try_for_each(|operand| self.not_fate(operand, &node.name()?))?;
        }
        let expr = Expr::Apply(op.clone(), operands);
        Some(if low { negate(expr) } else { expr })
    }

    /// A trait value, which here may be a low pole.
    fn trait_argument(&mut self, node: &Node, sort: TraitSort) -> Option<(Typed, bool)> {
        let (node, owner) = (node.unwrapped(), Owner::of_sort(sort));
        if node.kind() == Kind::Name
            && self.is_bare_trait(&node)
            && let (quality @ Quality::Trait(id), low) =
                self.names.quality(owner, &node.name()?, self.report).unwrap_or((Quality::Broken, false))
            && self.names.traits[id.index()].1.is_plain()
        {
            self.names.usage.borrow_mut().qualities.insert(quality);
            let ty = Type::Trait(self.names.traits[id.index()].1.sort);
            return Some((Typed::new(Expr::Constant(Constant::Trait(id)), ty), low));
        }
        Some((self.infer(&node, Some(&Type::Trait(sort)))?, false))
    }

    fn any_trait(&mut self, node: &Node, owner: Typed) -> Option<Access> {
        let argument = self.positional(node, 1, "write `.trait(t)`, where t holds a trait")?.pop()?;
        let likely = match owner.ty {
            Type::Prop => TraitSort::Prop,
            Type::Stage => TraitSort::Stage,
            _ => TraitSort::Actor,
        };
        let (which, low) = self.trait_argument(&argument, likely)?;
        let Type::Trait(sort) = which.ty else { return self.mismatch(&argument, &which.ty, "a trait") };
        let owner = self.coerce(owner, &Owner::of_sort(sort).ty(), &node.expr()?)?;
        self.not_fate(&owner, &node.name()?)?;
        let place = Place::Quality(Lens::Truth, Read::AnyTrait(sort));
        Some(Access::Place { place, operands: vec![owner, which.expr], ty: Type::BNumber, low })
    }

    fn knows(&mut self, node: &Node, actor: Expr, help: &str) -> Option<Access> {
        let argument = self.positional(node, 1, help)?.pop()?;
        let known = self.one_of(&argument, &[Type::Actor, Type::Prop, Type::Thing, Type::Stage, Type::Event])?;
        Some(match known.ty {
            Type::Event => Access::Value(Typed::apply(Op::KnowsEvent, vec![actor, known.expr], Type::Bool)),
            ty => Access::place(Place::Knows(ty), vec![actor, known.expr], Type::Bool),
        })
    }

    fn unknown_member<T>(&self, node: &Node, token: &Token, owner: &Typed, want: Option<&Type>) -> Option<T> {
        let (name, whose) = (token.text(), excerpt(&node.expr()?));
        if dramaturg_world::Pronoun::of(name).is_some() {
            let message = format!("`{name}` is a pronoun, and can only be a whole placeholder");
            return self.report.refuse(
                Code::Misplaced,
                token,
                message,
                format!("write `{{{whose}.{name}}}` in a text"),
            );
        }
        let message = format!("`{whose}` is {}, and has nothing called `{name}`", self.names.describe(&owner.ty));
        let help = match owner.ty {
            Type::Actor => format!("declare it, as `trait {name}` or `relation {name}`"),
            Type::Prop | Type::Stage => format!("declare it, as `{} trait {name}`", self.names.spell(&owner.ty)),
            Type::List(_) => {
                "go through a list with a query, such as `any x in … where …` or `count x in …`".to_owned()
            }
            _ => "check its spelling".to_owned(),
        };
        let in_text = node.parent().is_some_and(|parent| parent.kind() == Kind::Hole);
        self.report.unknown(Code::UnknownMember, token, message, help, || self.members_of(owner, want, in_text))
    }

    fn members_of(&self, owner: &Typed, want: Option<&Type>, in_text: bool) -> Vec<Candidate> {
        let types = if owner.ty == Type::Thing { vec![Type::Actor, Type::Prop] } else { vec![owner.ty.clone()] };
        let socket = |token, ty| self.typed_candidate(Candidate::declared(token, SymbolKind::Socket), ty, want);
        let mut all = Vec::new();
        for ty in &types {
            if let Some(holder) = Owner::of(ty) {
                all.extend(self.names.quality_candidates(holder, |_, ty| want.is_none_or(|want| want == ty)));
            }
            let typed =
                |each: &BuiltIn| self.typed_candidate(each.candidate(SymbolKind::Member), each.ty().as_ref(), want);
            all.extend(builtins::members(ty).iter().map(typed));
        }
        if owner.expr == Expr::Given(Given::Plan) && self.planned.is_some() {
            all.extend(self.planned_sockets().iter().map(|slot| socket(&slot.token, slot.ty.as_ref())));
        } else if matches!(owner.ty, Type::Event | Type::Sentence) {
            all.extend(self.names.shared_sockets.values().map(|alike| socket(&alike[0].tokens[0], Some(&alike[0].ty))));
        } else if in_text && types[0] == Type::Actor {
            all.extend(
                dramaturg_world::Pronoun::ALL
                    .map(|each| Candidate::built_in(each.word(), SymbolKind::Member, "A pronoun.")),
            );
        }
        all
    }
}
