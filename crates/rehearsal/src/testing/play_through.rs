//! A test that plays one story, step by step.

use dramaturg_engine::tooling::{self, TRUE};
use dramaturg_engine::{Budget, Control, Menu, MenuKind, Step, Story};
use dramaturg_world::{Condition, Expr, Spot, Test, TestStep, Type};

use super::{Failure, loosely};
use crate::inputs::{Scope, inputs_of};
use crate::playing::{Close, Driver, hand_over, play_through};
use crate::{Inspector, MINUTES};

/// Entries of a menu that a failure lists.
const MOST_ENTRIES: usize = 30;

/// Why a step failed, and what there was instead.
pub(super) struct Misstep(String, Vec<String>);

impl From<String> for Misstep {
    fn from(message: String) -> Self {
        Self(message, Vec::new())
    }
}

impl Inspector {
    pub(super) fn check_steps(&self, test: &Test, steps: &[(TestStep, Spot)]) -> Option<Failure> {
        let mut story = self.silent_story(test.seed, Control::Human);
        let (Misstep(message, details), spot) = play_steps(&mut story, steps, &mut ()).err()?;
        let place = format!(
            "in minute {}, after {}",
            story.minute(),
            crate::prose::counted(story.page_count().into(), "event")
        );
        Some(self.failure(test, test.seed, spot, format!("{message} ({place})"), details))
    }
}

/// Plays a test's steps, as far as the first that fails.
pub(super) fn play_steps(
    story: &mut Story,
    steps: &[(TestStep, Spot)],
    driver: &mut dyn Driver,
) -> Result<(), (Misstep, Spot)> {
    let mut runner = StepRunner { story, driver, has_chosen: false };
    steps.iter().try_for_each(|(step, spot)| runner.take(step).map_err(|misstep| (misstep, *spot)))?;
    steps.last().map_or(Ok(()), |&(_, spot)| runner.see_it_through().map(drop).map_err(|misstep| (misstep, spot)))
}

struct StepRunner<'a> {
    story: &'a mut Story,
    driver: &'a mut dyn Driver,
    /// Whether the last step was a `choose`.
    has_chosen: bool,
}

impl StepRunner<'_> {
    fn take(&mut self, step: &TestStep) -> Result<(), Misstep> {
        if matches!(step, TestStep::Do(_) | TestStep::Expect(_)) && !self.see_it_through()? {
            let message = format!("the choice had not run its course after {MINUTES} minutes");
            return Err(Misstep(
                message,
                vec!["put `play N` before this step, to say how many minutes to wait".to_owned()],
            ));
        }
        let now = self.story.minute();
        match step {
            TestStep::Do(block) => tooling::execute(self.story, block),
            TestStep::Expect(condition) => self.expect(condition, "this is not so")?,
            TestStep::Choose(sentence) => self.choose(sentence)?,
            TestStep::ChooseLabel(label) => self.choose_label(label)?,
            TestStep::Play(minutes) => drop(self.play(now.saturating_add(*minutes))?),
            TestStep::PlayUntil(condition) => self.play_until(condition)?,
            TestStep::PlayToTheEnd => {
                if !matches!(self.play(now.saturating_add(MINUTES))?, Close::Ended(_)) {
                    return Err(format!("the story did not end within {MINUTES} minutes").into());
                }
            }
        }
        self.has_chosen = matches!(step, TestStep::Choose(_) | TestStep::ChooseLabel(_));
        Ok(())
    }

    fn advance(&mut self, budget: Budget) -> Result<Step, Misstep> {
        match self.driver.advance(self.story, budget) {
            Step::Failed(runaway) => Err(runaway.message.into()),
            step => Ok(step),
        }
    }

    /// After a choice, plays on to the protagonist's next menu, or until nobody has a plan left.
    /// Gives false if it had to give up.
    fn see_it_through(&mut self) -> Result<bool, Misstep> {
        let last = self.story.minute().saturating_add(MINUTES);
        let mut minute = self.story.minute();
        while self.has_chosen && minute <= last {
            match self.advance(Budget::through(minute))? {
                Step::Paused if !tooling::probe(self.story).is_settled() => minute += 1,
                Step::Paused | Step::Decision(_) | Step::Ended(_) => break,
                _ => {}
            }
        }
        Ok(minute <= last)
    }

    fn holds(&mut self, condition: &Condition) -> bool {
        tooling::probe(self.story).evaluate(&condition.test, None) == TRUE
    }

    fn expect(&mut self, condition: &Condition, otherwise: &str) -> Result<(), Misstep> {
        if self.holds(condition) {
            Ok(())
        } else {
            Err(Misstep(otherwise.to_owned(), evidence(self.story, &condition.test)))
        }
    }

    /// Lets the protagonist decide by inclination, once what she has chosen is carried out.
    fn stand_in(&mut self) -> Result<(), Misstep> {
        if self.has_chosen {
            self.advance(Budget::through(self.story.minute()).or_events(0))?;
        }
        hand_over(self.story, Control::Auto);
        Ok(())
    }

    fn play(&mut self, through: u32) -> Result<Close, Misstep> {
        self.stand_in()?;
        match play_through(self.story, through, self.driver) {
            Close::Runaway(runaway) => Err(runaway.message.into()),
            Close::Interrupted => Err("it was interrupted".to_owned().into()),
            close => Ok(close),
        }
    }

    /// The condition is tested after every event, and at the end of every minute.
    fn play_until(&mut self, condition: &Condition) -> Result<(), Misstep> {
        self.stand_in()?;
        let last = self.story.minute().saturating_add(MINUTES);
        while !self.holds(condition) {
            match self.play_an_event()? {
                Step::Ended(ending) => {
                    return self.expect(condition, &format!("the story ended first, with \"{}\"", ending.reason));
                }
                _ if self.story.minute() > last => {
                    return self.expect(condition, &format!("it did not come about within {MINUTES} minutes"));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Stops at the same point whether or not passages are being handed out on the way.
    fn play_an_event(&mut self) -> Result<Step, Misstep> {
        let before = self.story.page_count();
        loop {
            match self.advance(Budget::minutes(1).or_events((self.story.page_count() == before).into()))? {
                Step::Witnessed(_) => {}
                step => return Ok(step),
            }
        }
    }

    fn next_menu(&mut self) -> Result<Menu, Misstep> {
        hand_over(self.story, Control::Human);
        let last = self.story.minute().saturating_add(MINUTES);
        loop {
            match self.advance(Budget::through(last))? {
                Step::Decision(menu) => return Ok(menu),
                Step::Ended(ending) => return Err(format!("the story ended first, with \"{}\"", ending.reason).into()),
                Step::Paused => return Err(format!("the player was asked nothing for {MINUTES} minutes").into()),
                _ => {}
            }
        }
    }

    fn choose(&mut self, sentence: &Expr) -> Result<(), Misstep> {
        let menu = self.next_menu()?;
        let mut probe = tooling::probe(self.story);
        let pattern = probe.evaluate(sentence, None);
        let wanted = tooling::some(pattern).map(|pattern| probe.plain(&Type::Sentence, pattern));
        let wanted = wanted.ok_or("one of these words is `none`".to_owned())?;
        if tooling::choose_sentence(self.story, pattern) { Ok(()) } else { Err(not_on(&menu, &format!("`{wanted}`"))) }
    }

    fn choose_label(&mut self, label: &str) -> Result<(), Misstep> {
        let (menu, wanted) = (self.next_menu()?, loosely(label));
        let by_label = menu.entries.iter().position(|entry| loosely(&entry.label) == wanted);
        let picked = match by_label.or_else(|| menu.entries.iter().position(|entry| loosely(&entry.sentence) == wanted))
        {
            _ if menu.kind == MenuKind::Text => self.story.answer(label),
            Some(entry) => self.story.choose(entry),
            None => return Err(not_on(&menu, &format!("\"{label}\""))),
        };
        picked.map_err(|error| error.to_string().into())
    }
}

fn not_on(menu: &Menu, wanted: &str) -> Misstep {
    let entries = menu.entries.iter().take(MOST_ENTRIES).map(|entry| match &entry.verb {
        Some(verb) if !verb.contains('/') => format!("\"{}\" ({verb})", entry.label),
        _ => format!("\"{}\"", entry.label),
    });
    let more = (menu.entries.len() > MOST_ENTRIES).then(|| format!("and {} more", menu.entries.len() - MOST_ENTRIES));
    Misstep(format!("the menu \"{}\" does not lead to {wanted}", menu.prompt), entries.chain(more).collect())
}

/// What a condition reads, as the story stands.
pub(super) fn evidence(story: &mut Story, condition: &Expr) -> Vec<String> {
    inputs_of(&mut tooling::probe(story), [condition], Scope::default()).iter().map(ToString::to_string).collect()
}
