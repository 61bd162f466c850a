//! Tells whether Fate's recurring plotpoints are still changing things, and so keep a story from stalling.

use dramaturg_world::{Nature, SystemVerb};

use super::Standard;
use crate::cycle::{Observer, Run};
use crate::raw::Raw;

impl<O: Observer> Run<'_, Standard, O> {
    pub(super) fn note_activity(&mut self) {
        self.schedule.last_activity = self.state.facts.now;
        self.schedule.quiet_plotpoints.clear();
    }

    /// Whether a verb comes round again and again, and has scripts that could change something.
    fn is_on_the_calendar(&self, verb: Raw) -> bool {
        let verb = self.program.layout.verb(verb);
        let recurs = matches!(
            verb.nature,
            Nature::Every(_) | Nature::System(SystemVerb::HourlyPlotpoint | SystemVerb::DailyPlotpoint)
        );
        recurs
            && !(verb.consequences.is_empty()
                && verb.roles.is_empty()
                && verb.during.is_empty()
                && verb.after.is_empty())
    }

    /// Comes before each of Fate's scheduled actions.
    pub(super) fn watch_plotpoint(&mut self, verb: Raw) {
        if self.is_on_the_calendar(verb) {
            self.schedule.plotpoint = Some((verb, Some(self.state.facts.revision())));
        }
    }

    /// Comes once its reactions are over. One that only drew a random number may change things next time.
    pub(super) fn judge_plotpoint(&mut self) {
        match self.schedule.plotpoint.take() {
            Some((_, before)) if before != Some(self.state.facts.revision()) => self.note_activity(),
            Some((verb, _)) if !self.schedule.quiet_plotpoints.contains(&verb) => {
                self.schedule.quiet_plotpoints.push(verb)
            }
            _ => {}
        }
    }

    pub(super) fn calendar_may_change_things(&self) -> bool {
        let system =
            [SystemVerb::HourlyPlotpoint, SystemVerb::DailyPlotpoint].map(|verb| self.program.layout.system(verb));
        let mut calendar = self.program.plotpoints.iter().chain(&system).filter(|&&verb| self.is_on_the_calendar(verb));
        calendar.any(|verb| !self.schedule.quiet_plotpoints.contains(verb))
    }
}
