//! Who has come and gone with no passage to say so, gathered into one line.

use std::collections::BTreeSet;

use dramaturg_engine::View;

use super::Sitting;

/// Who was with her, and on which stage.
pub(super) struct Company {
    stage: Option<String>,
    people: Vec<String>,
}

impl Company {
    pub(super) fn of(view: &View) -> Self {
        let people = view.people.iter().filter(|person| person.here).map(|person| person.id.clone()).collect();
        Self { stage: view.stage.as_ref().map(|stage| stage.id.clone()), people }
    }
}

impl Sitting {
    /// A sentence for those who have come since her last choice, and one for those who have gone.
    pub(super) fn comings_and_goings(&self, view: &View) -> Vec<String> {
        let now = Company::of(view);
        let Some(before) = self.company.as_ref().filter(|before| before.stage == now.stage) else { return Vec::new() };
        let fresh = self.told().get(self.fresh..).unwrap_or_default();
        let sentence = |(heading, these, but): (&str, &Company, &Company)| {
            let known: BTreeSet<_> = fresh.iter().flat_map(|passage| &passage.subject).chain(&but.people).collect();
            let names = these.people.iter().filter(|id| !known.contains(id)).flat_map(|id| self.story.name(id));
            Some(self.words.sentence(&self.words.brief_fact(heading, names)?))
        };
        [("here.come", &now, before), ("here.gone", before, &now)].into_iter().filter_map(sentence).collect()
    }
}
