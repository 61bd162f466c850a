//! Consequences and emotional reactions.

use super::values::truncated;
use super::{Extra, Lowering, Place, Scope, untranslatable};
use crate::refusal::Result;
use crate::sappho::{Kind, Op, Rule, Token, TraitUse, Type};
use crate::source::{Expr, Form, Item};

fn set(place: Expr, value: Expr) -> Item {
    Item::new("set ").place(place).words(" = ").value(value)
}

fn adjust(place: Expr, amount: Expr) -> Item {
    Item::new("adjust ").place(place).words(" by ").value(amount)
}

fn call(procedure: &str, args: Vec<Expr>) -> Item {
    Item::default().value(Expr::act(procedure, args))
}

impl Lowering<'_> {
    pub(crate) fn statements(&mut self, scripts: &[Token], scope: &Scope) -> Result<Vec<Item>> {
        let mut statements = Vec::new();
        for script in scripts {
            self.count(script)?;
            let mut lines = self.statement(script, scope)?;
            let first = lines.remove(0);
            statements.push(Item { notes: vec![], ..first.clone() }.noted(script.notes.clone()).noted(first.notes));
            statements.extend(lines);
        }
        Ok(statements)
    }

    fn statement(&mut self, token: &Token, scope: &Scope) -> Result<Vec<Item>> {
        let mut args = self.arguments(token, scope)?;
        if token.label() == "SetSpyingOn" {
            return Ok(self.spy(args.try_into().map_err(|_| untranslatable(token))?, scope));
        }
        let mut value = args.pop().ok_or_else(|| untranslatable(token))?;
        Ok(vec![match token.op {
            Op::Box(reach) => set(self.story_box(reach, value.ty), value),
            Op::Fixed(_, Rule::Write(member)) => set(Expr::read(member, value.ty, args), value),
            Op::Trait(how, kind, index) => {
                let place = self.quality(how, kind, index, args);
                let adds = how == TraitUse::Value && value.form == Form::Infix("+") && !place.draws;
                match value.args.iter().position(|operand| adds && operand.same(&place)) {
                    Some(old) => {
                        let amount = value.args.remove(1 - old);
                        adjust(place, amount).noted(value.into_notes())
                    }
                    None => set(place, value),
                }
            }
            Op::Feel(mood) => self.feel(mood, value, scope),
            _ => self.named_statement(token, args, value, scope)?,
        }])
    }

    fn feel(&self, mood: usize, mut amount: Expr, scope: &Scope) -> Item {
        let mut pole = self.names.quality(Kind::MoodTrait, mood);
        if let Some(opposite) = self.names.opposite(pole) {
            if let Some(value) = amount.literal().filter(|value| *value < 0.0) {
                (pole, amount) = (opposite, Expr::number(-value, amount.ty).noted(amount.notes));
            } else if amount.form == Form::Prefix("-") {
                (pole, amount) = (opposite, amount.args.remove(0).noted(amount.notes));
            }
        }
        match scope.situation.place {
            Place::Role => Item::new(format!("feel {pole} ")).value(amount),
            _ => adjust(scope.reactor().member(pole, amount.ty), amount),
        }
    }

    /// `value` is the last argument, and `args` are the others.
    fn named_statement(&mut self, token: &Token, mut args: Vec<Expr>, value: Expr, scope: &Scope) -> Result<Item> {
        Ok(match token.label() {
            "SetStoryIsOver" => match value.truth() {
                Some(true) => Item::new("end").noted(value.notes),
                Some(false) => set(Expr::name("ended", value.ty), value),
                None => call("set_story_over", vec![value]),
            },
            "StartEpilogue" if value.draws => Item::new("if ").value(value).block(vec![]),
            "StartEpilogue" => {
                Item::remark("StartEpilogue stood here; Storytron never acted on it.").noted(value.into_notes())
            }
            "AdjustDebt_Grace" => adjust(Expr::read("Debt_Grace", value.ty, args), value),
            "AdjustPActorTrait" => {
                let (whom, which) = (args.remove(1), args.remove(0));
                call("adjust_perception", vec![scope.reactor(), which, whom, value])
            }
            // Storytron exchanges the two actors.
            "SetOnThePhoneWith" => set(value.member(&self.need(Extra::OnThePhoneWith), Type::ACTOR), args.remove(0)),
            "SetXCoord" | "SetYCoord" => {
                let axis = if token.label() == "SetXCoord" { "x" } else { "y" };
                let whole = match value.literal() {
                    Some(_) => truncated(value),
                    None => truncated(Expr::call("number", Type::Number, vec![value.typed()])),
                };
                set(Expr::read(axis, Type::Number, args), whole)
            }
            "CreateClockAlarm" => alarm(args.remove(0), " in ", truncated(value), "set_clock_alarm"),
            "createMeetingAlarm" => alarm(args.remove(0), " meets ", value, "set_meeting_alarm"),
            "CreatePropAlarm" => alarm(args.remove(0), " meets ", value, "set_prop_alarm"),
            "CreateStageAlarm" => alarm(args.remove(0), " meets ", value, "set_stage_alarm"),
            _ => return Err(untranslatable(token)),
        })
    }

    /// Storytron takes the number for the spy's place in the cast, and the first actor's place for the duration.
    fn spy(&mut self, [first, target, number]: [Expr; 3], scope: &Scope) -> Vec<Item> {
        let cast = self.world.actors.len() as f32;
        let number = truncated(number);
        if !first.draws && !target.draws && number.literal().is_some_and(|index| !(0.0..cast).contains(&index)) {
            return vec![Item::remark(
                "SetSpyingOn stood here; Storytron read its duration as an actor, and did nothing.",
            )];
        }
        let (until, place) = (self.need(Extra::SpyingUntil), self.need(Extra::CastNumber));
        let local = |stem: &str, ty| Expr::local(&self.fresh(stem, scope), ty);
        let [span, whom, index, spy] =
            [("span", Type::Number), ("whom", Type::ACTOR), ("index", Type::Number), ("spy", Type::ACTOR)]
                .map(|(s, t)| local(s, t));
        let fate = Expr::list(Kind::Actor, vec![Expr::name("Fate", Type::ACTOR)]);
        let everyone = fate.arithmetic("+", Expr::name("cast", Type::Group(Kind::Actor)));
        let is_spy = spy.clone().member(&place, Type::Number).equals(index.clone());
        let lapse = Expr::call("story_minute", Type::Number, vec![]).arithmetic("+", span.clone());
        let each = Item::new("for ").place(spy.clone()).words(" in ").value(everyone).words(" where ");
        let known = [span.clone().exists(), whom.clone().exists(), is_spy];
        let each = each.value(Expr::all(known)).block(vec![
            set(spy.clone().member("spying_on", Type::ACTOR), whom.clone()),
            set(spy.member(&until, Type::Number), lapse),
        ]);
        let values = [(span, first.member(&place, Type::Number)), (whom, target), (index, number)];
        let lets = values.map(|(local, value)| Item::new("let ").place(local).words(" = ").value(value));
        // The block keeps these names apart from those of another such statement.
        vec![Item::new("if true").block(lets.into_iter().chain([each]).collect())]
    }
}

/// The statement takes only a name with dots and calls as its actor; the procedure takes any.
fn alarm(owner: Expr, word: &str, what: Expr, procedure: &str) -> Item {
    fn is_path(expr: &Expr) -> bool {
        match expr.form {
            Form::Member(_) | Form::Socket(_) => expr.args.first().is_none_or(is_path),
            _ => matches!(expr.form, Form::Name(_) | Form::Word(..) | Form::Call(_)),
        }
    }
    if is_path(&owner) {
        Item::new("alarm ").place(owner).words(word).value(what)
    } else {
        call(procedure, vec![owner, what])
    }
}
