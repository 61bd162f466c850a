//! What Python passes in.

use dramaturg::{Deed, Offer, Value};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use serde::de::{DeserializeOwned, value::StrDeserializer};

use crate::records::MODULE;

/// A list that holds itself would otherwise overflow the stack.
const DEEPEST: u32 = 64;

/// A member of one of the engine's enums, by its name in snake case.
pub(crate) fn member<T: DeserializeOwned>(name: &str) -> PyResult<T> {
    T::deserialize(StrDeserializer::<serde::de::value::Error>::new(name))
        .map_err(|error| PyValueError::new_err(error.to_string()))
}

pub(crate) fn value(it: &Bound<PyAny>, depth: u32) -> PyResult<Value> {
    if depth > DEEPEST {
        Err(PyValueError::new_err(format!("a value is nested more than {DEEPEST} deep")))
    } else if it.is_none() {
        Ok(Value::None)
    } else if let Ok(flag) = it.extract() {
        Ok(Value::Bool(flag))
    } else if it.is_instance_of::<PyString>() {
        Ok(Value::Text(it.extract()?))
    } else if it.is_instance_of::<PyList>() || it.is_instance_of::<PyTuple>() {
        Ok(Value::List(values(it, depth)?))
    } else if let Ok(number) = it.extract() {
        Ok(Value::Number(number))
    } else {
        Ok(Value::Deed(Box::new(deed(it, depth)?)))
    }
}

fn values(it: &Bound<PyAny>, depth: u32) -> PyResult<Vec<Value>> {
    it.extract::<Vec<Bound<PyAny>>>()?.iter().map(|each| value(each, depth + 1)).collect()
}

pub(crate) fn deed(it: &Bound<PyAny>, depth: u32) -> PyResult<Deed> {
    require_record(it, "Deed")?;
    let mut deed = Deed::new("", it.getattr("verb")?.extract()?, values(&it.getattr("words")?, depth)?);
    deed.subject = it.getattr("subject")?.extract()?;
    deed.negated = it.getattr("negated")?.extract()?;
    Ok(deed)
}

pub(crate) fn offer(it: &Bound<PyAny>) -> PyResult<Offer> {
    require_record(it, "Offer")?;
    // Outside the engine, an offer can be made only by reading one.
    let fields = serde_json::json!({
        "label": it.getattr("label")?.extract::<String>()?,
        "about": it.getattr("about")?.extract::<String>()?,
        "deed": deed(&it.getattr("deed")?, 0)?,
        "is_reply": it.getattr("is_reply")?.extract::<bool>()?,
        "cause": it.getattr("cause")?.extract::<Option<u32>>()?,
        "minute": it.getattr("minute")?.extract::<u32>()?,
    });
    serde_json::from_value(fields).map_err(|error| PyValueError::new_err(error.to_string()))
}

fn require_record(it: &Bound<PyAny>, class: &str) -> PyResult<()> {
    if it.is_instance(&it.py().import(MODULE)?.getattr(class)?)? {
        return Ok(());
    }
    Err(PyTypeError::new_err(format!("a story cannot take a `{}` here", it.get_type().name()?)))
}
