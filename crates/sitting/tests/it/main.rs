mod casting;
mod choosing;
mod keeping;
mod notebook;
mod rules;
mod shelf;
mod speech;
mod words;

use dramaturg_compiler::{Source, compile};
use dramaturg_engine::{Story, World, tooling};
use dramaturg_sitting::{Prompt, Sitting};

const YARD: &str = include_str!("yard.drama");

fn world(text: &str) -> World {
    let compiled = compile(&[Source { name: "test.drama".into(), text: text.into() }], &|_| true);
    tooling::load(compiled.world.unwrap_or_else(|| panic!("{:#?}", compiled.diagnostics)))
}

/// The yard and more, with a Bo who can be moved. He leaves by himself once he is bored.
fn yard_with_bo_free(more: &str) -> World {
    world(&(YARD.replace("Bo { location Yard; dont_move_me", "Bo { location Yard") + more))
}

fn sit(world: &World, seed: u64) -> Sitting {
    let mut sitting = Sitting::new(Story::new(world, seed), world.protagonist()).unwrap();
    sitting.settle();
    sitting
}

fn texts(story: &Story) -> Vec<String> {
    story.storybook(story.world().protagonist()).unwrap().iter().map(|passage| passage.text.clone()).collect()
}

/// Plays as a front end does.
trait Play {
    fn settle(&mut self) -> &mut Self;
    fn labels(&self) -> Vec<String>;
    fn pick(&mut self, label: &str) -> &mut Self;
    fn take_back(&mut self) -> &mut Self;
    /// The reply as far as it is built.
    fn sentence(&self) -> String;
}

impl Play for Sitting {
    fn settle(&mut self) -> &mut Self {
        while self.prompt().is_busy() {
            self.advance();
        }
        self
    }

    fn labels(&self) -> Vec<String> {
        self.prompt().entries().iter().map(|entry| entry.label.to_string()).collect()
    }

    #[track_caller]
    fn pick(&mut self, label: &str) -> &mut Self {
        let index = self.labels().iter().position(|each| each == label);
        self.choose(self.serial(), index.unwrap_or_else(|| panic!("no `{label}` in {:?}", self.prompt()))).unwrap();
        self.settle()
    }

    #[track_caller]
    fn take_back(&mut self) -> &mut Self {
        self.undo(self.serial()).unwrap();
        self.settle()
    }

    fn sentence(&self) -> String {
        match self.prompt() {
            Prompt::Menu { sentence, .. } | Prompt::Text { sentence, .. } => sentence.to_string(),
            _ => String::new(),
        }
    }
}
