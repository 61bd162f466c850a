//! Why a scene has or has not played.

use dramaturg_engine::Narration;
use dramaturg_engine::tooling::{self, Hitch, NONE, NOWHERE, Note, Probe, Raw, TRUE};
use dramaturg_world::{CastMember, Expr, Given, Nature, Place, Property, Scene, Spot, Type, Verb};
use serde::{Deserialize, Serialize};

use super::absence::incapacity;
use super::events::name;
use super::recording::{CLOSEST_SPACING, MOST_CHECKPOINTS};
use super::watch::{Position, Watcher};
use super::{Question, Recording};
use crate::inputs::{Scope, inputs_of, is_steady};
use crate::prose::{Sheet, counted, listed};
use crate::testing::loosely;
use crate::{Error, Input, Inspector, Line};

const MOST_OBSTACLES: usize = 20;
const WIDTH: usize = 100;

/// How one scene fared in one story.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SceneAccount {
    pub scene: String,
    pub line: Line,
    /// The pages on which it played.
    pub pages: Vec<u32>,
    /// The last minute that was played, and the ending if the story was then over.
    pub minute: u32,
    pub ending: Option<String>,
    /// What kept it from playing, in the order that each first did.
    pub obstacles: Vec<Obstacle>,
    /// Minutes in which something else did.
    pub minutes_omitted: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Obstacle {
    pub reason: String,
    /// In how many minutes, from the first to the last, it stood in the way.
    pub minutes: u32,
    pub from: u32,
    pub to: u32,
    pub line: Option<Line>,
    /// What that line read, the last time.
    pub inputs: Vec<Input>,
}

/// How far casting got, why it got no further, and the line at fault with what it read.
type Setback = (usize, String, Option<Spot>, Vec<Input>);

/// A scene's account as it stood at one point of a story.
#[derive(Clone)]
pub(super) struct SceneMark {
    pub(super) position: Position,
    nearest: Option<Setback>,
    account: SceneAccount,
}

struct SceneWatcher<'a> {
    marks: &'a mut Vec<SceneMark>,
    inspector: &'a Inspector,
    id: Raw,
    verb: &'a Verb,
    scene: &'a Scene,
    /// The nearest that it has come in the attempt under way.
    nearest: Option<Setback>,
    account: SceneAccount,
}

impl Inspector {
    /// Plays the question's story, and says what kept a scene from playing in it.
    pub fn why_scene(&self, question: &Question, wanted: &str) -> Result<SceneAccount, Error> {
        self.follow_scene(question, wanted, &mut Vec::new())
    }

    /// Likewise for a story that has been recorded. Asked again, it plays only what is new.
    pub fn explain_scene(&self, recording: &mut Recording, wanted: &str) -> Result<SceneAccount, Error> {
        self.follow_scene(&recording.question, wanted, &mut recording.scene_marks)
    }

    fn follow_scene(
        &self,
        question: &Question,
        wanted: &str,
        marks: &mut Vec<SceneMark>,
    ) -> Result<SceneAccount, Error> {
        let scenes = (0..).zip(&self.storyworld().verbs).filter_map(|(id, verb)| match &verb.nature {
            Nature::Scene(scene) => Some((id, verb, scene)),
            _ => None,
        });
        let loose = |text: &str| loosely(&text.replace('_', " "));
        let exact = scenes.clone().find(|(_, verb, _)| verb.name.id == wanted);
        let found = exact.or_else(|| scenes.clone().find(|(_, verb, _)| loose(&verb.name.id) == loose(wanted)));
        let (id, verb, scene) = found.ok_or_else(|| {
            let names: Vec<_> = scenes.map(|(_, verb, _)| &verb.name.id).collect();
            let known = if names.is_empty() { "none".to_owned() } else { listed(&names, 20) };
            Error::Invalid(format!("the world has no scene called `{wanted}`; it has {known}"))
        })?;
        let account = SceneAccount {
            scene: verb.name.id.clone(),
            line: self.line(verb.name.spot),
            pages: Vec::new(),
            minute: 0,
            ending: None,
            obstacles: Vec::new(),
            minutes_omitted: 0,
        };
        marks.retain(|mark| mark.account.scene == account.scene);
        let opening = || SceneMark { position: Position::start(self, question), nearest: None, account };
        let SceneMark { position: mut start, nearest, account } = marks.last().cloned().unwrap_or_else(opening);
        let mut watcher = SceneWatcher { marks, inspector: self, id, verb, scene, nearest, account };
        start.story.set_narration(Narration::Off);
        let mut story = self.tell(question, start, &mut watcher)?.story;
        let mut probe = tooling::probe(&mut story);
        let ending = probe.evaluate(&Expr::Given(Given::Ending), None);
        let ending = (probe.read(&Place::Ended, &[]) == TRUE).then(|| probe.plain(&Type::Text, ending));
        Ok(SceneAccount { minute: probe.now(), ending, ..watcher.account })
    }
}

impl SceneWatcher<'_> {
    fn setback(&self, hitch: Hitch, depth: usize, probe: &mut Probe) -> Setback {
        let plain = |reason: String| (depth, reason, None, Vec::new());
        match hitch {
            Hitch::Played => plain(match self.scene.every {
                Some(period) => format!("it had played less than {} before", counted(period.into(), "minute")),
                None => "it had played, and has no `every`".to_owned(),
            }),
            Hitch::Absent { actor, .. } => plain(absence(probe, actor)),
            Hitch::NoCandidate { part } => {
                let spot = match &self.scene.cast[part] {
                    CastMember::Chosen(choose) => Some(choose.spot),
                    CastMember::Named(_) => None,
                };
                (depth, format!("nobody at hand could be `{}`", self.verb.sockets[part].name.id), spot, Vec::new())
            }
            Hitch::Condition => {
                let Some(when) = &self.scene.when else { return plain("its `when` did not hold".to_owned()) };
                let (which, test) = match &when.test {
                    Expr::And(parts) if is_steady(probe.world(), &when.test) => {
                        let at = parts.iter().position(|part| probe.evaluate(part, None) != TRUE).unwrap_or(0);
                        (format!("part {} of its `when`", at + 1), &parts[at])
                    }
                    test => ("its `when`".to_owned(), test),
                };
                let reason = format!("its cast was together, but {which} did not hold");
                (depth, reason, Some(when.spot), inputs_of(probe, [test], Scope::default()))
            }
        }
    }

    fn record(&mut self, (_, reason, spot, inputs): Setback, now: u32) {
        let obstacles = &mut self.account.obstacles;
        if let Some(known) = obstacles.iter_mut().find(|known| known.reason == reason) {
            known.minutes += u32::from(known.to != now);
            (known.to, known.inputs) = (now, inputs);
        } else if obstacles.len() < MOST_OBSTACLES {
            let line = spot.map(|spot| self.inspector.line(spot));
            obstacles.push(Obstacle { reason, minutes: 1, from: now, to: now, line, inputs });
        } else {
            self.account.minutes_omitted += 1;
        }
    }
}

/// Why a named actor could not join those who were cast before him.
fn absence(probe: &mut Probe, actor: Raw) -> String {
    if actor == NONE {
        return "one of its cast was `none`".to_owned();
    }
    let (who, first) = (name(probe, actor), probe.evaluate(&Expr::Word(0), None));
    let read = |property, actor| probe.read(&Place::Property(property), &[actor]);
    match read(Property::ActorLocation, actor) {
        _ if actor == tooling::FATE => "Fate cannot be cast".to_owned(),
        _ if let Some(state) = incapacity(probe, actor) => format!("{who} was {state}"),
        _ if read(Property::SpyingOn, actor) != tooling::FATE => format!("{who} was spying"),
        NOWHERE => format!("{who} was on the road, or in Nowhere"),
        stage if first != NONE && stage != read(Property::ActorLocation, first) => {
            format!("{who} was not with {}", name(probe, first))
        }
        _ => format!("{who} would have had two parts"),
    }
}

impl Watcher for SceneWatcher<'_> {
    fn pass(&mut self, position: &mut Position) {
        if self.marks.last().is_some_and(|last| position.extent() < last.position.extent() + CLOSEST_SPACING) {
            return;
        }
        if self.marks.len() == MOST_CHECKPOINTS {
            *self.marks = std::mem::take(self.marks).into_iter().step_by(2).collect();
        }
        let (nearest, account) = (self.nearest.clone(), self.account.clone());
        self.marks.push(SceneMark { position: position.clone(), nearest, account });
    }

    fn note(&mut self, note: Note, probe: &mut Probe) {
        match note {
            Note::Hindered { scene, hitch } if scene == self.id => {
                let depth = match hitch {
                    Hitch::Played => 0,
                    Hitch::Absent { part, .. } | Hitch::NoCandidate { part } => part,
                    Hitch::Condition => self.scene.cast.len(),
                };
                if self.nearest.as_ref().is_none_or(|nearest| depth > nearest.0) {
                    self.nearest = Some(self.setback(hitch, depth, probe));
                }
            }
            Note::Cast { scene, ready } if scene == self.id => {
                if let Some(setback) = self.nearest.take().filter(|_| !ready) {
                    self.record(setback, probe.now());
                }
            }
            Note::Cast { scene, ready: true } if scene < self.id => {
                let other = &probe.world().verbs[scene as usize].name.id;
                let reason =
                    format!("it was not tried, as the earlier scene `{other}` played, and only one can at a time");
                self.record((0, reason, None, Vec::new()), probe.now());
            }
            Note::Happened { page, .. } if probe.event(page).is_some_and(|event| event.verb == self.id) => {
                self.account.pages.extend(probe.page_number(page));
            }
            Note::Dropped { verb, reason: tooling::Stay::Aborted(spot), .. } if verb == self.id => {
                self.record((0, "it was ready, but was aborted".to_owned(), Some(spot), Vec::new()), probe.now());
            }
            _ => {}
        }
    }
}

impl SceneAccount {
    pub fn to_text(&self) -> String {
        let (mut sheet, Self { scene, line, minute, .. }) = (Sheet::default(), self);
        let pages: Vec<_> = self.pages.iter().map(u32::to_string).collect();
        let played = match pages.len() {
            0 => "has not played".to_owned(),
            1 => format!("played on page {}", pages[0]),
            _ => format!("played on pages {}", listed(&pages, 12)),
        };
        sheet.wrapped(0, WIDTH, &format!("Scene `{scene}` ({line}) {played}."));
        sheet.line(
            0,
            match &self.ending {
                Some(ending) => format!("The story ended in minute {minute}, with \"{ending}\"."),
                None => format!("The story was played up to minute {minute}, and had not ended."),
            },
        );
        if !self.obstacles.is_empty() {
            sheet.heading("What kept it from playing");
        }
        for Obstacle { reason, minutes, from, to, line, inputs } in &self.obstacles {
            let when = match to - from + 1 {
                1 => format!("In minute {from}"),
                span if span == *minutes => format!("From minute {from} to {to}"),
                _ => format!("In {} between {from} and {to}", counted((*minutes).into(), "minute")),
            };
            sheet.wrapped(1, WIDTH, &format!("{when}, {reason}."));
            line.iter().for_each(|line| sheet.line(2, line.quoted()));
            sheet.packed(2, WIDTH, inputs.iter().map(|input| format!("{input} in minute {to}")));
        }
        if self.minutes_omitted > 0 {
            sheet.line(
                1,
                format!("Other reasons, for {}, are left out.", counted(self.minutes_omitted.into(), "minute")),
            );
        }
        sheet.finish()
    }
}
