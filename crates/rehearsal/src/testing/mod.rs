//! The tests that authors write in the language.

mod claims;
mod play_through;

use std::fmt;
use std::ops::ControlFlow;

use dramaturg_engine::{Narration, Story};
use dramaturg_world::{Test, TestBody};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::playing::{self, Driver};
use crate::prose::{Sheet, listed};
use crate::{Error, Inspector, Line, Progress, replay};

/// How one test went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TestResult {
    pub title: String,
    pub line: Line,
    /// How many stories were played.
    pub stories: u64,
    /// None if it passed.
    pub failures: Vec<Failure>,
}

/// A step or a claim that did not hold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "TestFailure"))]
pub struct Failure {
    pub line: Line,
    pub message: String,
    /// What there was instead: the menu, or the values that were read.
    pub details: Vec<String>,
    /// A story that shows it.
    pub seed: u64,
    /// The command that prints that story, quoted for a POSIX shell.
    pub replay: String,
}

impl TestResult {
    pub fn passed(&self) -> bool {
        self.failures.is_empty()
    }
}

impl Inspector {
    /// The titles of the world's tests, in order.
    pub fn tests(&self) -> Vec<&str> {
        self.storyworld().tests.iter().map(|test| test.title.as_str()).collect()
    }

    /// The positions of the tests with this title or, if there are none, with it in their titles.
    /// Capitals and spacing do not matter.
    pub fn find_tests(&self, words: &str) -> Result<Vec<usize>, Error> {
        let (titles, wanted) = (self.tests(), loosely(words));
        let such_that =
            |fits: &dyn Fn(&str) -> bool| (0..titles.len()).filter(|&at| fits(titles[at])).collect::<Vec<_>>();
        let found = [such_that(&|title| title == words), such_that(&|title| loosely(title).contains(&wanted))];
        found.into_iter().find(|found| !found.is_empty()).ok_or_else(|| {
            let titles: Vec<_> = titles.iter().map(|title| format!("\"{title}\"")).collect();
            let there_are = if titles.is_empty() {
                "it has no tests".to_owned()
            } else {
                format!("it has {}", listed(&titles, 10))
            };
            Error::Invalid(format!("the world has no test called \"{words}\"; {there_are}"))
        })
    }

    /// The position of the one test that these words mean.
    pub fn find_test(&self, words: &str) -> Result<usize, Error> {
        let (titles, found) = (self.tests(), self.find_tests(words)?);
        let others = found.iter().filter(|&&at| titles[at] != titles[found[0]]).count();
        let titles: Vec<_> = found.iter().map(|&at| format!("\"{}\"", titles[at])).collect();
        match others {
            0 => Ok(found[0]),
            _ => Err(Error::Invalid(format!("\"{words}\" fits more than one test: {}", listed(&titles, 10)))),
        }
    }

    /// The seed of the first story that the test at this position plays.
    pub fn seed_of_test(&self, at: usize) -> Option<u64> {
        Some(self.storyworld().tests.get(at)?.seed)
    }

    /// Runs every test.
    pub fn test(&self) -> Result<Vec<TestResult>, Error> {
        (0..self.tests().len()).map(|at| self.run_test(at, 0, &mut |_, _| ControlFlow::Continue(()))).collect()
    }

    /// Runs the test at this position, on `jobs` threads or, for 0, on every core.
    pub fn run_test(&self, at: usize, jobs: usize, progress: Progress) -> Result<TestResult, Error> {
        let test = self.test_at(at)?;
        let (stories, failures) = match &test.body {
            TestBody::PlayThrough(steps) => (1, Vec::from_iter(self.for_test(test).check_steps(test, steps))),
            TestBody::Claims { stories, .. } => {
                ((*stories).into(), self.for_test(test).check_claims(test, jobs, progress)?)
            }
        };
        Ok(TestResult { title: test.title.clone(), line: self.line(test.spot), stories, failures })
    }

    /// Has its stories follow the protagonist that a test names, if it names one.
    pub(crate) fn for_test(&self, test: &Test) -> Self {
        let mut inspector = self.clone();
        inspector.protagonist = test.protagonist.map_or(self.protagonist, |actor| actor.index());
        inspector
    }

    pub(crate) fn test_at(&self, at: usize) -> Result<&Test, Error> {
        self.storyworld().tests.get(at).ok_or_else(|| Error::Invalid(format!("the world has no test at position {at}")))
    }

    fn failure(
        &self,
        test: &Test,
        seed: u64,
        spot: dramaturg_world::Spot,
        message: String,
        details: Vec<String>,
    ) -> Failure {
        let played = self.picked_protagonist().filter(|_| test.protagonist.is_none());
        let (command, title) = (replay::command("test", &self.name), replay::flag("replay", &test.title));
        let replay = format!("{command} {title} --seed {seed}{}", replay::played_as(played));
        Failure { line: self.line(spot), message, details, seed, replay }
    }
}

/// Text as it is compared with what someone typed.
pub(crate) fn loosely(text: &str) -> String {
    let text = text.nfkc().collect::<String>().to_lowercase().replace(['‘', '’'], "'").replace(['“', '”'], "\"");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl fmt::Display for TestResult {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut sheet = Sheet::default();
        let stories = if self.stories > 1 {
            format!(" ({})", crate::prose::counted(self.stories, "story"))
        } else {
            String::new()
        };
        sheet.line(0, format!("{} {}{stories}", if self.passed() { "ok    " } else { "FAILED" }, self.title));
        for failure in &self.failures {
            sheet.line(1, failure.line.quoted());
            sheet.line(2, &failure.message);
            failure.details.iter().for_each(|detail| sheet.line(3, detail));
            sheet.line(2, format!("replay: {}", failure.replay));
        }
        formatter.write_str(&sheet.finish())
    }
}

impl Inspector {
    /// Plays one story of a test, with the text of every page. Without a seed, it is the first.
    pub fn replay_test(&self, at: usize, seed: Option<u64>) -> Result<Story, Error> {
        let test = self.test_at(at)?;
        let mut story = self.for_test(test).story(seed.unwrap_or(test.seed));
        story.set_narration(Narration::Everything);
        play_test(&mut story, test, &mut ());
        Ok(story)
    }
}

/// Plays a new story as a test does, whatever comes of the test.
pub(crate) fn play_test(story: &mut Story, test: &Test, driver: &mut dyn Driver) {
    match &test.body {
        TestBody::PlayThrough(steps) => drop(play_through::play_steps(story, steps, driver)),
        TestBody::Claims { .. } => {
            let minutes = claims::set_up(story, test);
            playing::play_through(story, minutes, driver);
        }
    }
}
