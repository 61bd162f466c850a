//! `rehearse` and `Report`.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use dramaturg_rehearsal::report::Detail;
use dramaturg_rehearsal::{Error, Inspector, MINUTES, Rehearsal};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::{InvalidError, UnreadableError};
use crate::records::Made;
use crate::values::member;
use crate::world::World;

#[pyclass(frozen, module = "dramaturg")]
pub(crate) struct Report(dramaturg_rehearsal::Report);

fn raised(error: Error) -> PyErr {
    match error {
        Error::Unreadable(message) => UnreadableError::new_err(message),
        other => InvalidError::new_err(other.to_string()),
    }
}

/// Plays many stories without the GIL, and reports on them.
#[pyfunction]
#[pyo3(signature = (world, runs=1000, *, seed=1, jobs=0, player="auto", minutes=MINUTES))]
pub(crate) fn rehearse(
    py: Python,
    world: &World,
    runs: u64,
    seed: u64,
    jobs: usize,
    player: &str,
    minutes: u32,
) -> PyResult<Report> {
    let rehearsal = Rehearsal { seed, runs, jobs, player: member(player)?, minutes };
    let mut interruption = None;
    // Python runs its signal handlers only when asked, so without this Ctrl-C would wait for the last story.
    let mut heed_signals = |_, _| {
        interruption = Python::try_attach(|py| py.check_signals()).and_then(Result::err);
        if interruption.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let report =
        py.detach(|| Inspector::new(&world.world, &world.name).rehearse_watched(&rehearsal, &mut heed_signals));
    interruption.map_or_else(|| report.map(Report).map_err(raised), Err)
}

#[pymethods]
impl Report {
    #[staticmethod]
    fn from_json(json: &str) -> PyResult<Self> {
        dramaturg_rehearsal::Report::from_json(json).map(Self).map_err(raised)
    }

    fn to_json(&self) -> PyResult<String> {
        serde_json::to_string(&self.0).map_err(|error| PyValueError::new_err(error.to_string()))
    }

    fn to_dict<'py>(&self, py: Python<'py>) -> Made<'py> {
        py.import("json")?.call_method1("loads", (self.to_json()?,))
    }

    fn merge(&self, other: &Self) -> PyResult<Self> {
        self.0.clone().merge(other.0.clone()).map(Self).map_err(raised)
    }

    #[getter]
    fn runs(&self) -> u64 {
        self.0.runs
    }

    #[getter]
    fn events(&self) -> u64 {
        self.0.events
    }

    #[getter]
    fn seconds(&self) -> f64 {
        self.0.seconds
    }

    #[getter]
    fn endings(&self) -> BTreeMap<String, u64> {
        self.0.endings.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("from_json")?, (self.to_json()?,)))
    }

    fn __str__(&self) -> String {
        self.0.to_text(Detail::Brief)
    }

    fn __repr__(&self) -> String {
        format!("<dramaturg.Report on {} stories of {:?}>", self.0.runs, self.0.world.title)
    }
}
