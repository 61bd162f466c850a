//! The engine's errors as the exceptions of `python/dramaturg/errors.py`.

use dramaturg::Error;
use pyo3::{PyErr, import_exception};

import_exception!(dramaturg.errors, InvalidError);
import_exception!(dramaturg.errors, MenuChangedError);
import_exception!(dramaturg.errors, NoDecisionError);
import_exception!(dramaturg.errors, NoSuchEntryError);
import_exception!(dramaturg.errors, NothingToVetoError);
import_exception!(dramaturg.errors, OfferWithdrawnError);
import_exception!(dramaturg.errors, RunawayError);
import_exception!(dramaturg.errors, UnknownNameError);
import_exception!(dramaturg.errors, UnreadableError);

pub(crate) fn raised(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Unknown { .. } => UnknownNameError::new_err(message),
        Error::NoDecision => NoDecisionError::new_err(message),
        Error::NoSuchEntry { .. } => NoSuchEntryError::new_err(message),
        Error::MenuChanged => MenuChangedError::new_err(message),
        Error::NothingToVeto => NothingToVetoError::new_err(message),
        Error::OfferWithdrawn(_) => OfferWithdrawnError::new_err(message),
        Error::Unreadable(_) => UnreadableError::new_err(message),
        _ => InvalidError::new_err(message),
    }
}
