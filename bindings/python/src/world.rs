//! `World` and `load`.

use std::path::PathBuf;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::{UnreadableError, raised};
use crate::records::{Made, ToPython};

#[pyclass(frozen, module = "dramaturg")]
pub(crate) struct World {
    pub(crate) world: dramaturg::World,
    /// What a report's commands call it.
    pub(crate) name: String,
}

/// Loads a `.drama` file, a folder of them, a Storytron `.stw` file, a compiled world, or a bundled world.
#[pyfunction]
pub(crate) fn load(py: Python, world: PathBuf) -> PyResult<World> {
    let loaded = py.detach(|| dramaturg::load(&world)).map_err(|error| UnreadableError::new_err(error.to_string()))?;
    Ok(World { world: loaded, name: world.display().to_string() })
}

#[pyclass(frozen, get_all, module = "dramaturg")]
pub(crate) struct Language {
    tag: String,
    name: String,
    right_to_left: bool,
    title: String,
    about: String,
}

impl From<&dramaturg::World> for Language {
    fn from(world: &dramaturg::World) -> Self {
        Self {
            tag: world.language().to_owned(),
            name: world.language_name().to_owned(),
            right_to_left: world.is_right_to_left(),
            title: world.title().to_owned(),
            about: world.about().to_owned(),
        }
    }
}

#[pymethods]
impl World {
    #[staticmethod]
    #[pyo3(signature = (data, name="WORLD"))]
    fn from_bytes(py: Python, data: PyBackedBytes, name: &str) -> PyResult<Self> {
        let world = py.detach(|| dramaturg::World::from_bytes(&data)).map_err(raised)?;
        Ok(Self { world, name: name.to_owned() })
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.world.to_bytes()
    }

    #[getter]
    fn title(&self) -> &str {
        self.world.title()
    }

    #[getter]
    fn id(&self) -> &str {
        self.world.id()
    }

    #[getter]
    fn about(&self) -> &str {
        self.world.about()
    }

    #[getter]
    fn picture(&self) -> Option<&str> {
        self.world.picture()
    }

    #[getter]
    fn protagonist(&self) -> &str {
        self.world.protagonist()
    }

    #[getter]
    fn actors(&self) -> Vec<&str> {
        self.world.actors().collect()
    }

    #[getter]
    fn props(&self) -> Vec<&str> {
        self.world.props().collect()
    }

    #[getter]
    fn stages(&self) -> Vec<&str> {
        self.world.stages().collect()
    }

    #[getter]
    fn languages(&self) -> Vec<&str> {
        self.world.languages().collect()
    }

    #[getter]
    fn protagonists(&self) -> Vec<&str> {
        self.world.protagonists().collect()
    }

    fn clock(&self, minute: u32) -> Option<String> {
        self.world.clock(minute)
    }

    fn declarations<'py>(&self, py: Python<'py>) -> Made<'py> {
        self.world.declarations().to_python(py)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Made<'py> {
        (py.get_type::<Self>().getattr("from_bytes")?, (self.to_bytes(), &self.name)).into_bound_py_any(py)
    }

    fn __repr__(&self) -> String {
        format!("<dramaturg.World {:?}>", self.title())
    }
}
