//! Records one option as it is weighed.

use dramaturg_engine::tooling::{self, NONE, Note, OptionRef, Probe, Raw, Withdrawal, float, readable, some, wide};
use dramaturg_world::{Aim, Choose, Constant, Expr, Fill, Inclination, Nature, Op, Spot, Storyworld, Type, VerbOption};

use super::events::{predicate, word};
use super::{Candidate, OptionTrial, Setback, Term, WordContest};
use crate::inputs::{self, Scope};
use crate::names::{aim_of, option_name, statements_of};
use crate::prose::counted;
use crate::{Inspector, Line};

const MOST_WORDS: usize = 12;

/// A `choose` under way.
struct Contest {
    step: usize,
    /// Every word of the list, if it is known.
    field: Vec<Raw>,
    scores: Vec<(Raw, Raw)>,
    tried: Vec<(Raw, Option<Withdrawal>)>,
}

pub(super) struct Weighing<'a> {
    inspector: &'a Inspector,
    at: OptionRef,
    option: &'a VerbOption,
    contests: Vec<Contest>,
    /// Where the first `none` came from. It has to be found before the words are taken out again.
    blame: Option<String>,
    pub(super) trial: OptionTrial,
}

impl<'a> Weighing<'a> {
    pub(super) fn new(inspector: &'a Inspector, number: usize) -> Self {
        let at = tooling::options(&inspector.world)[number];
        let option = at.get(inspector.storyworld());
        let trial = OptionTrial {
            option: number,
            sentence: option_name(inspector.storyworld(), option),
            line: inspector.line(option.spot),
            taken: false,
            inclination: None,
            terms: Vec::new(),
            words: Vec::new(),
            withdrawn: None,
        };
        Self { inspector, at, option, contests: Vec::new(), blame: None, trial }
    }

    fn scope(&self) -> Scope<'a> {
        Scope { option: Some(self.at), lets: statements_of(self.inspector.storyworld(), self.at.site) }
    }

    fn choose_at(&self, step: usize) -> Option<&'a Choose> {
        if let Fill::Choose(choose) = self.option.fills.get(step)? { Some(choose) } else { None }
    }

    pub(super) fn note(&mut self, note: Note, probe: &mut Probe) {
        match note {
            Note::Scored { step, word, score, .. } => self.contest(step, probe).scores.push((word, score)),
            Note::Tried { step, word, failure, .. } => {
                self.contest(step, probe).tried.push((word, failure));
                if let Some(failure) = failure {
                    self.blame = self.blame.take().or_else(|| self.source_of_none(failure, probe));
                    self.contests.retain(|contest| contest.step <= step);
                }
            }
            Note::Term { from_verb, line, amount, .. } => self.add_term(from_verb, line, amount, probe),
            Note::Weighed { inclination, .. } => {
                self.trial.inclination = Some(inclination);
                if let Some((verb, words)) = probe.draft() {
                    self.trial.sentence = predicate(probe, verb, words);
                }
                self.close_contests(probe);
            }
            Note::Withdrawn { reason, .. } => self.withdraw(reason, probe),
            _ => {}
        }
    }

    fn contest(&mut self, step: usize, probe: &mut Probe) -> &mut Contest {
        let at = self.contests.iter().position(|contest| contest.step == step).unwrap_or_else(|| {
            let from =
                self.choose_at(step).map(|choose| &choose.from).filter(|from| inputs::is_steady(probe.world(), from));
            let list = from.map_or(NONE, |from| probe.evaluate(from, Some(self.at)));
            let field = probe.list(list).unwrap_or_default().to_vec();
            self.contests.push(Contest { step, field, scores: Vec::new(), tried: Vec::new() });
            self.contests.len() - 1
        });
        &mut self.contests[at]
    }

    fn add_term(&mut self, from_verb: bool, line: usize, amount: Option<Raw>, probe: &mut Probe) {
        let world = self.inspector.storyworld();
        let (lines, scope) = match probe.draft().filter(|_| from_verb) {
            Some((verb, _)) => (&world.verbs[verb as usize].inclinations, Scope::default()),
            None => (&self.option.inclinations, self.scope()),
        };
        let Some(Inclination { amount: value, when, because, spot }) = lines.get(line) else { return };
        if amount == Some(NONE) {
            self.blame = inputs::source_of_none(probe, value, scope);
        }
        let line = self.inspector.line(*spot);
        self.trial.terms.push(Term {
            act: when.as_ref().filter(|_| from_verb).and_then(|when| favouring_act(world, when, &line)),
            amount: amount.and_then(some).map(float),
            because: because.as_ref().map(|because| probe.render(because, scope.option)),
            line,
            from_verb,
            inputs: inputs::inputs_of(probe, amount.map(|_| value).into_iter().chain(when), scope),
        });
    }

    /// The option's own expression at a spot, other than an inclination.
    fn expression_at(&self, spot: Spot) -> impl Iterator<Item = &'a Expr> + use<'a> {
        let option = self.option;
        let in_fills = option.fills.iter().filter_map(move |fill| match fill {
            Fill::Word { value, spot: at, .. } | Fill::Ask { fallback: value, spot: at, .. } => {
                (*at == spot).then_some(value)
            }
            Fill::Choose(choose) => (choose.spot == spot).then_some(&choose.from),
        });
        let performed = if let Aim::Perform(sentence) = &option.aim { Some(sentence) } else { None };
        let whole = option.when.iter().map(|when| &when.test).chain(performed).filter(move |_| option.spot == spot);
        whole.chain(in_fills)
    }

    fn source_of_none(&self, reason: Withdrawal, probe: &mut Probe) -> Option<String> {
        let Withdrawal::None(spot) = reason else { return None };
        self.expression_at(spot).find_map(|expr| inputs::source_of_none(probe, expr, self.scope()))
    }

    fn describe(&self, reason: Withdrawal) -> String {
        let socket = |spot| {
            (0..self.option.fills.len()).filter_map(|step| self.choose_at(step)).find(|choose| choose.spot == spot)
        };
        match reason {
            Withdrawal::Condition => "its `when` did not hold".to_owned(),
            Withdrawal::None(spot) => match (&self.blame, socket(spot)) {
                (Some(blame), _) => format!("it met `none`: {blame}"),
                (None, Some(choose)) => format!("it met `none` in choosing its `{}`", choose.prompt),
                (None, None) => "it met `none`".to_owned(),
            },
            Withdrawal::NoWord(spot) => {
                format!("no `{}` was acceptable", socket(spot).map_or("word", |choose| &choose.prompt))
            }
            Withdrawal::OutOfTheStory(_) => "one of its words was Fate or an inactive actor".to_owned(),
            Withdrawal::Cooldown => {
                match aim_of(self.option).map(|verb| self.inspector.storyworld().verbs[verb.index()].cooldown) {
                    Some(minutes) => {
                        format!("the same deed was done within its `cooldown` of {}", counted(minutes.into(), "minute"))
                    }
                    None => "the same deed was done within its `cooldown`".to_owned(),
                }
            }
            Withdrawal::NotPerformable => "its sentence was incomplete, negated or someone else's".to_owned(),
        }
    }

    fn withdraw(&mut self, reason: Withdrawal, probe: &mut Probe) {
        let first_choose = (0..self.option.fills.len()).find_map(|step| Some((step, self.choose_at(step)?)));
        let (mut spot, mut reads) = (self.option.spot, Vec::new());
        match reason {
            Withdrawal::Condition => reads.extend(self.option.when.iter().map(|when| &when.test)),
            Withdrawal::None(at) | Withdrawal::OutOfTheStory(at) => {
                (spot, reads) = (at, self.expression_at(at).collect())
            }
            Withdrawal::NoWord(at) => {
                spot = at;
                if let Some((step, choose)) = first_choose.filter(|(_, choose)| choose.spot == at) {
                    if inputs::is_steady(probe.world(), &choose.from) {
                        self.contest(step, probe);
                    }
                    reads.push(&choose.from);
                }
            }
            Withdrawal::Cooldown | Withdrawal::NotPerformable => {}
        }
        self.blame = self.blame.take().or_else(|| self.source_of_none(reason, probe));
        let inputs = inputs::inputs_of(probe, reads, self.scope());
        self.trial.withdrawn = Some(Setback { reason: self.describe(reason), line: self.inspector.line(spot), inputs });
        self.close_contests(probe);
    }

    fn close_contests(&mut self, probe: &Probe) {
        for mut contest in std::mem::take(&mut self.contests) {
            let Some(choose) = self.choose_at(contest.step) else { continue };
            let ty: &Type = &choose.binding.ty;
            let acceptable: std::collections::HashSet<Raw> = contest.scores.iter().map(|&(word, _)| word).collect();
            contest.field.retain(|word| !acceptable.contains(word));
            let rank = |score: Raw| some(score).map_or(f64::NEG_INFINITY, wide) + 0.0;
            contest.scores.sort_by(|a, b| rank(b.1).total_cmp(&rank(a.1)));
            // The winner is shown, however many were tried before it.
            let winner = contest.tried.iter().find(|(_, failure)| failure.is_none()).map(|&(word, _)| word);
            let shown =
                contest.scores.iter().enumerate().filter(|&(at, &(word, _))| at < MOST_WORDS || Some(word) == winner);
            let candidates = shown.map(|(_, &(value, score))| Candidate {
                word: word(probe, ty, value),
                score: some(score).map(readable),
                chosen: Some(value) == winner,
                failure: contest
                    .tried
                    .iter()
                    .find(|(word, _)| *word == value)
                    .and_then(|&(_, failure)| Some(self.describe(failure?))),
            });
            let candidates: Vec<_> = candidates.collect();
            self.trial.words.push(WordContest {
                socket: choose.prompt.clone(),
                line: self.inspector.line(choose.spot),
                candidates_omitted: contest.scores.len() - candidates.len(),
                candidates,
                unacceptable: contest.field.iter().take(MOST_WORDS).map(|&value| word(probe, ty, value)).collect(),
                unacceptable_omitted: contest.field.len().saturating_sub(MOST_WORDS),
            });
        }
    }
}

/// A `favour` is compiled to an inclination whose condition starts with `played(ACT)`.
fn favouring_act(world: &Storyworld, when: &Expr, line: &Line) -> Option<String> {
    let first = if let Expr::And(parts) = when { parts.first()? } else { when };
    let Expr::Apply(Op::Played, operands) = first else { return None };
    let [Expr::Constant(Constant::Verb(verb))] = &operands[..] else { return None };
    let verb = &world.verbs[verb.index()];
    let is_written_out = line.text.contains("played(") && !line.text.contains("favour ");
    (matches!(verb.nature, Nature::Act(_)) && !is_written_out).then(|| verb.name.id.clone())
}
