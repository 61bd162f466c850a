//! Puts the engine's notes on wants into words, as they come.

use dramaturg_engine::tooling::{
    FATE, FalseBelief, NOWHERE, Note, Outcome, Probe, Raw, Reasoning, StepFailure, TRUE, WantChange, float, some,
};
use dramaturg_world::{Effect, Expr, Inclination, Local, Nature, Statement, Type};

use super::{Attempt, SchemeLog, SchemeStep, Scheming, SchemingKind, Thought};
use crate::Inspector;
use crate::inputs::{Scope, inputs_of};
use crate::names::want_at;
use crate::prose::{counted, decimal};
use crate::why::Term;
use crate::why::events::{name, predicate, sentence};

/// False beliefs in one entry.
const MOST_BELIEFS: usize = 20;

impl SchemeLog {
    pub(in crate::why) fn note(&mut self, note: Note, inspector: &Inspector, probe: &mut Probe) {
        let (pursuit, kind, account) = match note {
            Note::Wants { actor, want, change } => match change {
                WantChange::Arises => ((actor, want), SchemingKind::Arises, "the want arose".to_owned()),
                WantChange::Met => ((actor, want), SchemingKind::Met, "the want was met".to_owned()),
                WantChange::Lapses => {
                    ((actor, want), SchemingKind::Lapses, "the want ceased to apply, unmet".to_owned())
                }
            },
            Note::Pursues { actor, want, plan } => {
                let Some(plan) = probe.plans(actor).find(|each| each.serial == plan) else { return };
                let who = name(probe, actor);
                match (&probe.world().verbs[plan.verb as usize].nature, plan.words) {
                    (Nature::System(_), &[stage]) => (
                        (actor, want),
                        SchemingKind::SetsOut,
                        format!("{who} set out for {}", probe.plain(&Type::Stage, stage)),
                    ),
                    _ => {
                        let deed = predicate(probe, plan.verb, plan.words);
                        ((actor, want), SchemingKind::Step, format!("{who} took a step: {deed}"))
                    }
                }
            }
            Note::StepFails { actor, want, deed, reason } => {
                let why = match reason {
                    StepFailure::Stopped => "it was prevented or aborted",
                    StepFailure::InVain => "what came of it was not what was needed",
                    StepFailure::Mistaken => "a prop was not where it was believed to be",
                    StepFailure::WaitedInVain => "the room never emptied, or nobody came",
                };
                let deed = probe.sentence(deed).map(|(_, verb, words)| predicate(probe, verb, words));
                ((actor, want), SchemingKind::StepFails, format!("the step {} failed: {why}", deed.unwrap_or_default()))
            }
            _ => return,
        };
        self.add(pursuit, (kind, account, None), inspector, probe);
    }

    pub(in crate::why) fn reasoned(&mut self, reasoning: &Reasoning, inspector: &Inspector, probe: &mut Probe) {
        use SchemingKind::*;
        let (who, imagined) = (name(probe, reasoning.actor), counted(reasoning.imagined.into(), "event"));
        let worth = |worth: f32| decimal(worth.into(), 3);
        let (kind, account) = match reasoning.outcome {
            Outcome::Found(value) => {
                (Found, format!("{who} imagined {imagined}, and found a scheme worth {}", worth(value)))
            }
            Outcome::Confirmed(value) => {
                (Confirmed, format!("{who} went over the rest of the scheme, which was still worth {}", worth(value)))
            }
            Outcome::Nothing if reasoning.imagined == 0 => (
                NotFound,
                format!("{who} found no scheme, as every means was closed, too costly, or had lately failed"),
            ),
            Outcome::Nothing => (NotFound, format!("{who} imagined {imagined}, and found no scheme")),
            Outcome::GaveUp => (
                NotFound,
                format!("{who} had found no scheme after {imagined}, which is all that one search may imagine"),
            ),
            Outcome::Runaway => {
                (NotFound, format!("{who} found no scheme, as the scripts that were imagined ran away"))
            }
            Outcome::SeemsMet => {
                (NotFound, format!("{who} looked for no scheme, believing the want to be met already"))
            }
        };
        let steps = reasoning.steps.iter().map(|step| SchemeStep {
            stage: probe.plain(&Type::Stage, step.stage),
            deed: step.deed.clone(),
            scruple: step.scruple,
            waits: step.waits,
            replies: step.replies.clone(),
            begun: false,
        });
        let tried = reasoning.tried.iter().filter(|_| kind == NotFound).cloned();
        let thought = Thought {
            inclination: reasoning.inclination,
            terms: probe.as_actor(reasoning.actor, |probe| terms_of(reasoning.want, inspector, probe)),
            steps: steps.collect(),
            false_beliefs: reasoning.false_beliefs.iter().take(MOST_BELIEFS).map(|each| belief(each, probe)).collect(),
            tried: tried.map(|(deeds, replies)| Attempt { deeds, replies }).collect(),
            too_costly: reasoning.too_costly.clone(),
        };
        self.add((reasoning.actor, reasoning.want), (kind, account, Some(thought)), inspector, probe);
    }

    fn add(
        &mut self,
        (actor, want): (Raw, Raw),
        (kind, account, thought): (SchemingKind, String, Option<Thought>),
        inspector: &Inspector,
        probe: &mut Probe,
    ) {
        let declared = &want_at(probe.world(), want).1.name;
        // Once it is over, its `let`s may have no values to word it with.
        let report = match kind {
            SchemingKind::Met | SchemingKind::Lapses => {
                self.of((actor, want)).next_back().and_then(|last| last.report.clone())
            }
            _ => probe.as_actor(actor, |probe| probe.want_report(actor, want)),
        };
        let entry = Scheming {
            actor: name(probe, actor),
            want: declared.id.clone(),
            report,
            line: inspector.line(declared.spot),
            minute: probe.now(),
            pages: probe.next_page(),
            kind,
            account,
            thought,
        };
        self.0.push(((actor, want), entry));
    }
}

fn terms_of(want: Raw, inspector: &Inspector, probe: &mut Probe) -> Vec<Term> {
    let (_, initiative, want) = want_at(probe.world(), want);
    let closed = |expr: &Expr| with_lets(expr.clone(), &initiative.statements);
    let term = |Inclination { amount, when, because, spot }: &Inclination| {
        let (amount, when) = (closed(amount), when.as_ref().map(closed));
        let holds = when.as_ref().is_none_or(|when| probe.evaluate(when, None) == TRUE);
        let because = because.clone().and_then(|because| some(probe.evaluate(&closed(&Expr::Text(because)), None)));
        Term {
            amount: holds.then(|| probe.evaluate(&amount, None)).and_then(some).map(float),
            because: because.map(|text| probe.plain(&Type::Text, text)),
            line: inspector.line(*spot),
            from_verb: false,
            act: None,
            inputs: inputs_of(probe, holds.then_some(&amount).into_iter().chain(&when), Scope::default()),
        }
    };
    want.inclinations.iter().map(term).collect()
}

/// An expression inside those `let`s that it needs, so that it can be evaluated by itself.
fn with_lets(expr: Expr, statements: &[Statement]) -> Expr {
    statements.iter().rev().fold(expr, |body, statement| match &statement.effect {
        Effect::Let(binding, value) if mentions(&body, binding.local) => {
            Expr::Let(binding.local, Box::new([value.clone(), body]))
        }
        _ => body,
    })
}

fn mentions(expr: &Expr, local: Local) -> bool {
    let mut found = *expr == Expr::Local(local);
    expr.for_each_child(&mut |child| found = found || mentions(child, local));
    found
}

fn belief(belief: &FalseBelief, probe: &Probe) -> String {
    let place = |&(stage, owner, is_carried): &(Raw, Raw, bool)| match (is_carried, stage, owner) {
        (true, ..) => format!("carried by {}", name(probe, owner)),
        (_, NOWHERE, _) => "lost".to_owned(),
        (_, _, FATE) => format!("at {}", probe.plain(&Type::Stage, stage)),
        _ => format!("at {}, and {}'s", probe.plain(&Type::Stage, stage), name(probe, owner)),
    };
    match belief {
        FalseBelief::Whereabouts { prop, believed, truth } => {
            format!("that {} was {}, when it was {}", probe.plain(&Type::Prop, *prop), place(believed), place(truth))
        }
        FalseBelief::Quality { path, believed, truth } => {
            // The engine words `none` as a blank.
            let [believed, truth] = [believed, truth].map(|value| if value == "…" { "none" } else { value });
            format!("that `{path}` was {believed}, when it was {truth}")
        }
        FalseBelief::Lie { event } => {
            let inventor = probe.inventor(*event).map(|liar| format!(" that {} made up", name(probe, liar)));
            format!("the lie \"{}\"{}", sentence(probe, *event).unwrap_or_default(), inventor.unwrap_or_default())
        }
    }
}
