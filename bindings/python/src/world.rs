//! `World` and `load`.

use std::path::PathBuf;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::{UnreadableError, raised};
use crate::records::Made;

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

    fn __reduce__<'py>(&self, py: Python<'py>) -> Made<'py> {
        (py.get_type::<Self>().getattr("from_bytes")?, (self.to_bytes(), &self.name)).into_bound_py_any(py)
    }

    fn __repr__(&self) -> String {
        format!("<dramaturg.World {:?}>", self.title())
    }
}
