//! The processor time of a game's calls.

use std::time::Duration;

use cpu_time::ThreadTime;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Call {
    Advance,
    /// An `advance` that spent its budget of steps.
    Full,
    Offers,
    /// It is no call for a frame, so it is reported apart.
    Forget,
    Other,
}

#[derive(Default)]
pub(crate) struct Meter {
    pub(crate) is_on: bool,
    calls: Vec<(Call, Duration)>,
}

impl Meter {
    pub(crate) fn time<T>(&mut self, call: Call, work: impl FnOnce() -> T) -> T {
        let start = self.is_on.then(ThreadTime::now);
        let result = work();
        self.calls.extend(start.map(|start| (call, start.elapsed())));
        result
    }

    pub(crate) fn note_full_call(&mut self) {
        self.calls.last_mut().into_iter().for_each(|(call, _)| *call = Call::Full);
    }

    /// Each call at the lesser of its times in two identical runs.
    pub(crate) fn least(mut self, other: Self) -> Self {
        assert!(self.calls.iter().map(|each| each.0).eq(other.calls.iter().map(|each| each.0)), "the runs differ");
        self.calls.iter_mut().zip(other.calls).for_each(|(mine, theirs)| mine.1 = mine.1.min(theirs.1));
        self
    }

    /// In microseconds.
    pub(crate) fn report(&self) -> serde_json::Value {
        let times = |wanted: &dyn Fn(Call) -> bool| {
            let mut times = Vec::from_iter(self.calls.iter().filter(|each| wanted(each.0)).map(|each| each.1));
            times.sort();
            [times.get(times.len() / 2), times.last()].map(|time| time.map(|time| time.as_micros() as u64))
        };
        let offers = times(&|call| call == Call::Offers);
        serde_json::json!({
            "unit": "microseconds",
            "calls": self.calls.len(),
            "median_full_call": times(&|call| call == Call::Full)[0],
            "worst_call": times(&|call| call != Call::Forget)[1],
            "median_offers": offers[0],
            "worst_offers": offers[1],
            "worst_forgetting": times(&|call| call == Call::Forget)[1],
        })
    }
}
