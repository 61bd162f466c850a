//! What the engine hands out, as the dataclasses of `python/dramaturg/records.py`.

use dramaturg::{Step, SubscriptionId, Value};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyNotImplementedError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyTuple, PyType};

use crate::errors::RunawayError;

pub(crate) const MODULE: &str = "dramaturg.records";

pub(crate) type Made<'py> = PyResult<Bound<'py, PyAny>>;

/// Stands in for `IntoPyObject`, which this crate may not implement for the engine's types.
pub(crate) trait ToPython {
    fn to_python<'py>(&self, py: Python<'py>) -> Made<'py>;
}

macro_rules! convert {
    ($it:ident, $py:ident: $($($ty:ty),+ => $made:expr;)*) => {$($(
        impl ToPython for $ty {
            fn to_python<'py>(&self, $py: Python<'py>) -> Made<'py> {
                let $it = self;
                $made
            }
        }
    )+)*};
}

macro_rules! records {
    ($($name:ident { $($field:ident),* })*) => {$(
        impl ToPython for dramaturg::$name {
            fn to_python<'py>(&self, py: Python<'py>) -> Made<'py> {
                static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
                let fields = PyTuple::new(py, [$(self.$field.to_python(py)?),*])?;
                CLASS.import(py, MODULE, stringify!($name))?.call1(fields)
            }
        }
    )*};
}

macro_rules! literals {
    ($($name:ident),*) => {
        convert! { it, py: $(dramaturg::$name),* => serde_json::json!(it).as_str().into_bound_py_any(py); }
    };
}

include!("fields.rs");

convert! { it, py:
    bool, u32, f64, String => it.into_bound_py_any(py);
    SubscriptionId => it.0.to_python(py);
    Value => match it {
        Value::None => Ok(py.None().into_bound(py)),
        Value::Bool(flag) => flag.to_python(py),
        Value::Number(number) => number.to_python(py),
        Value::Text(text) => text.to_python(py),
        Value::List(list) => list.to_python(py),
        Value::Deed(deed) => deed.to_python(py),
        other => Err(PyNotImplementedError::new_err(format!("{other:?}"))),
    };
    Step => match it {
        Step::Witnessed(passage) => passage.to_python(py),
        Step::Decision(menu) => menu.to_python(py),
        Step::Notice(notice) => notice.to_python(py),
        Step::Journey(journey) => journey.to_python(py),
        Step::Paused => py.import(MODULE)?.call_method0("Paused"),
        Step::Ended(ending) => ending.to_python(py),
        Step::Failed(runaway) => Err(RunawayError::new_err(runaway.to_string())),
        other => Err(PyNotImplementedError::new_err(format!("{other:?}"))),
    };
}

impl<T: ToPython> ToPython for Option<T> {
    fn to_python<'py>(&self, py: Python<'py>) -> Made<'py> {
        self.as_ref().map_or_else(|| Ok(py.None().into_bound(py)), |it| it.to_python(py))
    }
}

impl<T: ToPython> ToPython for [T] {
    fn to_python<'py>(&self, py: Python<'py>) -> Made<'py> {
        self.iter().map(|it| it.to_python(py)).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
    }
}
