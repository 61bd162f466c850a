//! `Story`.

use dramaturg::{Budget, Happening, Spawn, Subscription, SubscriptionId};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::raised;
use crate::records::{Made, ToPython};
use crate::values::{self, member};
use crate::world::{Language, World};

const DEFAULT_MINUTES: u32 = 60;

#[pyclass(module = "dramaturg")]
pub(crate) struct Story {
    story: dramaturg::Story,
    #[pyo3(get)]
    world: Py<World>,
    #[pyo3(get)]
    losses: Vec<String>,
}

#[pymethods]
impl Story {
    #[new]
    fn new(world: Py<World>, seed: u64) -> Self {
        Self { story: dramaturg::Story::new(&world.get().world, seed), world, losses: Vec::new() }
    }

    #[staticmethod]
    fn load(py: Python, world: Py<World>, save: PyBackedBytes) -> PyResult<Self> {
        let (story, losses) = py.detach(|| dramaturg::Story::load(&world.get().world, &save)).map_err(raised)?;
        Ok(Self { story, world, losses: losses.iter().map(ToString::to_string).collect() })
    }

    fn save(&self) -> Vec<u8> {
        self.story.save()
    }

    fn copy(&self, py: Python) -> Self {
        Self { story: self.story.clone(), world: self.world.clone_ref(py), losses: self.losses.clone() }
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.story.seed()
    }

    #[getter]
    fn minute(&self) -> u32 {
        self.story.minute()
    }

    #[getter]
    fn page_count(&self) -> u32 {
        self.story.page_count()
    }

    #[getter]
    fn protagonist(&self) -> &str {
        self.story.protagonist()
    }

    fn set_protagonist(&mut self, actor: &str) -> PyResult<()> {
        self.story.set_protagonist(actor).map_err(raised)
    }

    #[getter]
    fn language(&self) -> Language {
        self.story.world().into()
    }

    fn set_language(&mut self, tag: &str) -> PyResult<()> {
        self.story.set_language(tag).map_err(raised)
    }

    fn name(&self, actor: &str) -> PyResult<String> {
        self.story.name(actor).map_err(raised)
    }

    #[pyo3(signature = (minutes=None, *, through=None, events=None, steps=None))]
    fn advance<'py>(
        &mut self,
        py: Python<'py>,
        minutes: Option<u32>,
        through: Option<u32>,
        events: Option<usize>,
        steps: Option<u32>,
    ) -> Made<'py> {
        let budget = match (minutes, through) {
            (Some(_), Some(_)) => return Err(PyValueError::new_err("give `minutes` or `through`, not both")),
            (None, Some(minute)) => Budget::through(minute),
            (minutes, None) => Budget::minutes(minutes.unwrap_or(DEFAULT_MINUTES)),
        };
        let budget = steps.map_or(budget, |steps| budget.or_steps(steps));
        py.detach(|| self.story.advance(events.map_or(budget, |events| budget.or_events(events)))).to_python(py)
    }

    fn choose(&mut self, index: usize) -> PyResult<()> {
        self.story.choose(index).map_err(raised)
    }

    fn answer(&mut self, words: &str) -> PyResult<()> {
        self.story.answer(words).map_err(raised)
    }

    fn back(&mut self) -> bool {
        self.story.back()
    }

    #[pyo3(signature = (*, verb=None, tag=None, stage=None, phase=None))]
    fn subscribe(
        &mut self,
        verb: Option<&str>,
        tag: Option<&str>,
        stage: Option<&str>,
        phase: Option<&str>,
    ) -> PyResult<u32> {
        let wanted = verb.into_iter().fold(Subscription::all(), Subscription::verb);
        let wanted = tag.into_iter().fold(wanted, Subscription::tag);
        let wanted = stage.into_iter().fold(wanted, Subscription::stage);
        let wanted = phase.map(member).transpose()?.into_iter().fold(wanted, Subscription::phase);
        self.story.subscribe(&wanted).map(|id| id.0).map_err(raised)
    }

    fn unsubscribe(&mut self, subscription: u32) -> bool {
        self.story.unsubscribe(SubscriptionId(subscription))
    }

    #[pyo3(signature = (reason, *, blocker=None))]
    fn veto(&mut self, reason: &str, blocker: Option<&str>) -> PyResult<()> {
        self.story.veto(blocker, reason).map_err(raised)
    }

    fn get<'py>(&self, py: Python<'py>, path: &str) -> Made<'py> {
        self.story.get(path).map_err(raised)?.to_python(py)
    }

    fn set(&mut self, path: &str, value: &Bound<PyAny>) -> PyResult<()> {
        self.story.set(path, values::value(value, 0)?).map_err(raised)
    }

    fn give_plan(&mut self, deed: &Bound<PyAny>) -> PyResult<()> {
        self.story.give_plan(&values::deed(deed, 0)?).map_err(raised)
    }

    fn set_control(&mut self, actor: &str, control: &str) -> PyResult<()> {
        self.story.set_control(actor, member(control)?).map_err(raised)
    }

    fn set_narration(&mut self, narration: &str) -> PyResult<()> {
        member(narration).map(|narration| self.story.set_narration(narration))
    }

    #[pyo3(signature = (actor=None))]
    fn view<'py>(&mut self, py: Python<'py>, actor: Option<&str>) -> Made<'py> {
        self.story.view(actor.unwrap_or(self.story.protagonist())).map_err(raised)?.to_python(py)
    }

    #[pyo3(signature = (actor=None))]
    fn glance<'py>(&self, py: Python<'py>, actor: Option<&str>) -> Made<'py> {
        self.story.glance(actor.unwrap_or(self.story.protagonist())).map_err(raised)?.to_python(py)
    }

    #[pyo3(signature = (actor=None))]
    fn storybook<'py>(&self, py: Python<'py>, actor: Option<&str>) -> Made<'py> {
        self.story.storybook(actor.unwrap_or(self.story.protagonist())).map_err(raised)?.to_python(py)
    }

    fn page<'py>(&self, py: Python<'py>, number: u32) -> Made<'py> {
        let missing = || PyIndexError::new_err(format!("the history book has no page {number}"));
        self.story.page(number).ok_or_else(missing)?.to_python(py)
    }

    #[getter]
    fn is_minute_over(&self) -> bool {
        self.story.is_minute_over()
    }

    #[pyo3(signature = (deed, *, stage=None, witnesses=None))]
    fn record(&mut self, deed: &Bound<PyAny>, stage: Option<&str>, witnesses: Option<Vec<String>>) -> PyResult<u32> {
        let happening = stage.into_iter().fold(Happening::new(values::deed(deed, 0)?), Happening::on);
        self.story.record(witnesses.into_iter().fold(happening, Happening::seen_by)).map_err(raised)
    }

    #[pyo3(signature = (actor, toward=None))]
    fn offers<'py>(&self, py: Python<'py>, actor: &str, toward: Option<&str>) -> Made<'py> {
        self.story.offers(actor, toward).map_err(raised)?.to_python(py)
    }

    fn act(&mut self, offer: &Bound<PyAny>) -> PyResult<()> {
        self.story.act(&values::offer(offer)?).map_err(raised)
    }

    fn set_travel(&mut self, travel: &str) -> PyResult<()> {
        self.story.set_travel(member(travel)?).map_err(raised)
    }

    fn journeys<'py>(&self, py: Python<'py>) -> Made<'py> {
        self.story.journeys().to_python(py)
    }

    fn depart(&mut self, actor: &str, to: &str) -> PyResult<u32> {
        self.story.depart(actor, to).map_err(raised)
    }

    fn arrive(&mut self, actor: &str, at: &str) -> PyResult<u32> {
        self.story.arrive(actor, at).map_err(raised)
    }

    #[pyo3(signature = (kind, *, name=None, pronouns=None, stage=None, carrier=None))]
    fn spawn(
        &mut self,
        kind: &str,
        name: Option<&str>,
        pronouns: Option<&str>,
        stage: Option<&str>,
        carrier: Option<&str>,
    ) -> PyResult<String> {
        let spawn = name.into_iter().fold(Spawn::new(kind), Spawn::named);
        let spawn = pronouns.map(member).transpose()?.into_iter().fold(spawn, Spawn::pronouns);
        let spawn = stage.into_iter().fold(spawn, Spawn::on);
        self.story.spawn(&carrier.into_iter().fold(spawn, Spawn::carried_by)).map_err(raised)
    }

    #[getter]
    fn actors(&self) -> Vec<&str> {
        self.story.actors().collect()
    }

    #[getter]
    fn props(&self) -> Vec<&str> {
        self.story.props().collect()
    }

    fn veto_silently(&mut self) -> PyResult<()> {
        self.story.veto_silently().map_err(raised)
    }

    fn forget_before(&mut self, py: Python, minute: u32) -> PyResult<u32> {
        py.detach(|| self.story.forget_before(minute)).map_err(raised)
    }

    fn start_recording(&mut self) -> PyResult<()> {
        self.story.start_recording().map_err(raised)
    }

    fn recording(&self) -> Option<Vec<u8>> {
        self.story.recording()
    }

    fn stop_recording(&mut self) -> Option<Vec<u8>> {
        self.story.stop_recording()
    }

    #[staticmethod]
    fn replay(py: Python, world: Py<World>, recording: PyBackedBytes) -> PyResult<Self> {
        let (story, losses) = py.detach(|| dramaturg::Story::replay(&world.get().world, &recording)).map_err(raised)?;
        Ok(Self { story, world, losses: losses.iter().map(ToString::to_string).collect() })
    }

    #[getter]
    fn replays_until(&self) -> Option<u32> {
        self.story.replays_until()
    }

    #[getter]
    fn replay_faults(&self) -> Vec<String> {
        self.story.replay_faults().to_vec()
    }

    fn __copy__(&self, py: Python) -> Self {
        self.copy(py)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python, _memo: &Bound<PyAny>) -> Self {
        self.copy(py)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Made<'py> {
        (py.get_type::<Self>().getattr("load")?, (&self.world, self.save()), self.story.world().language())
            .into_bound_py_any(py)
    }

    /// A save does not hold the language, so a pickle has it beside that.
    #[pyo3(signature = (language, /))]
    fn __setstate__(&mut self, language: &str) -> PyResult<()> {
        self.set_language(language)
    }

    fn __repr__(&self) -> String {
        format!("<dramaturg.Story of {:?}, seed {}, minute {}>", self.story.world().title(), self.seed(), self.minute())
    }
}
