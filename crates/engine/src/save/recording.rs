//! A recording's bytes: JSON in printable ASCII, with a save and the calls that followed it.

use serde::{Deserialize, Serialize};

use super::envelope::{printable, to_ascii};
use super::quoted;
use crate::data::{Call, Error, Moment};

/// The version that is written. Every earlier one is read too.
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Recording<C> {
    dramaturg_recording: u64,
    start: String,
    calls: Vec<C>,
    end: Moment,
}

/// What all versions have in common.
#[derive(Deserialize)]
struct Heading {
    dramaturg_recording: u64,
}

pub(super) fn is_recording(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with("\"dramaturg_recording\""))
}

pub(crate) fn write_recording<'a>(
    start: &[u8],
    calls: impl Iterator<Item = &'a (Moment, Call)>,
    end: Moment,
) -> Vec<u8> {
    let recording = Recording { dramaturg_recording: VERSION, start: printable(start), calls: calls.collect(), end };
    [to_ascii(&recording), b"\n".to_vec()].concat()
}

/// The save, the calls and the end.
#[expect(clippy::type_complexity, reason = "they are the fields of a recording")]
pub(crate) fn read_recording(bytes: &[u8]) -> Result<(String, Vec<(Moment, Call)>, Moment), Error> {
    let text = printable(bytes);
    if !is_recording(&text) {
        let what = if text.contains("\"dramaturg_save\"") { "a save, not a" } else { "not a Dramaturg" };
        return Err(Error::Unreadable(format!("this is {what} recording")));
    }
    let damaged = |why: &str| Error::Unreadable(format!("the recording is damaged: {why}"));
    let malformed = |error: serde_json::Error| {
        damaged(&if error.is_eof() { "it is cut short".to_owned() } else { quoted(&error.to_string()) })
    };
    match serde_json::from_str::<Heading>(&text).map_err(malformed)?.dramaturg_recording {
        VERSION => {}
        other => {
            return Err(Error::Unreadable(format!(
                "the recording is in format {other}, and this release reads formats up to {VERSION}; open it with a newer one"
            )));
        }
    }
    let Recording::<(Moment, Call)> { start, calls, end, .. } = serde_json::from_str(&text).map_err(malformed)?;
    if !calls.iter().map(|&(moment, _)| moment).chain([end]).is_sorted() {
        return Err(damaged("its calls are out of order"));
    }
    Ok((start, calls, end))
}
