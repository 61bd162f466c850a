//! Story state and plans, in both directions.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr::null;

use dramaturg as engine;

use crate::arguments::{array, bad, given, member, optional_text, text};
use crate::owned::{Arena, give};
use crate::status::{Outcome, Status, guard, unheard_of};
use crate::story::{Story, lock};

/// Values inside more than so many others are refused, which a value that holds itself would be.
const DEEPEST: u32 = 64;

/// Which field of a value holds it.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum ValueKind {
    /// `none`, or an open place in a deed.
    None,
    Bool,
    /// A number, a bnumber, or an event by its page.
    Number,
    /// A text, or an actor, prop, stage, verb, trait or word by its identifier.
    Text,
    List,
    /// A sentence, or an event that has no page.
    Deed,
}

/// A value in a story. The fields that its kind does not use are zero.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Value {
    pub kind: MaybeUninit<ValueKind>,
    pub boolean: bool,
    pub number: f64,
    pub text: *const c_char,
    pub items: *const Value,
    pub item_count: usize,
    pub deed: *const Deed,
}

/// Who does what.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Deed {
    /// NULL if it is left open.
    pub subject: *const c_char,
    pub verb: *const c_char,
    /// One for each of the verb's sockets, in order.
    pub words: *const Value,
    pub word_count: usize,
    /// Whether it says that the deed is not done.
    pub negated: bool,
}

fn value(arena: &Arena, value: &engine::Value) -> Outcome<Value> {
    let bare = |kind| Value {
        kind: MaybeUninit::new(kind),
        boolean: false,
        number: 0.0,
        text: null(),
        items: null(),
        item_count: 0,
        deed: null(),
    };
    Ok(match value {
        engine::Value::None => bare(ValueKind::None),
        engine::Value::Bool(it) => Value { boolean: *it, ..bare(ValueKind::Bool) },
        engine::Value::Number(it) => Value { number: *it, ..bare(ValueKind::Number) },
        engine::Value::Text(it) => Value { text: arena.text(it), ..bare(ValueKind::Text) },
        engine::Value::List(it) => Value { items: values(arena, it)?, item_count: it.len(), ..bare(ValueKind::List) },
        engine::Value::Deed(it) => Value { deed: arena.one(deed(arena, it)?), ..bare(ValueKind::Deed) },
        other => return Err(unheard_of(other)),
    })
}

fn values(arena: &Arena, items: &[engine::Value]) -> Outcome<*const Value> {
    Ok(arena.array(items.iter().map(|item| value(arena, item)).collect::<Outcome<Vec<_>>>()?))
}

pub(crate) fn deed(arena: &Arena, deed: &engine::Deed) -> Outcome<Deed> {
    Ok(Deed {
        subject: arena.optional_text(deed.subject.as_deref()),
        verb: arena.text(&deed.verb),
        words: values(arena, &deed.words)?,
        word_count: deed.words.len(),
        negated: deed.negated,
    })
}

impl Value {
    unsafe fn read(&self, depth: u32) -> Outcome<engine::Value> {
        if depth > DEEPEST {
            return Err(bad("value", &format!("is nested more than {DEEPEST} deep")));
        }
        unsafe {
            Ok(match member("kind", self.kind, ValueKind::Deed as u32)? {
                ValueKind::None => engine::Value::None,
                ValueKind::Bool => self.boolean.into(),
                ValueKind::Number => self.number.into(),
                ValueKind::Text => text("text", self.text)?.into(),
                ValueKind::List => engine::Value::List(read_all(array("items", self.items, self.item_count)?, depth)?),
                ValueKind::Deed => engine::Value::Deed(Box::new(given("deed", self.deed.as_ref())?.read(depth)?)),
            })
        }
    }
}

unsafe fn read_all(items: &[Value], depth: u32) -> Outcome<Vec<engine::Value>> {
    items.iter().map(|item| unsafe { item.read(depth + 1) }).collect()
}

impl Deed {
    pub(crate) unsafe fn read(&self, depth: u32) -> Outcome<engine::Deed> {
        unsafe {
            let words = read_all(array("words", self.words, self.word_count)?, depth)?;
            let mut deed = engine::Deed::new("", text("verb", self.verb)?, words);
            deed.subject = optional_text("subject", self.subject)?.map(str::to_owned);
            deed.negated = self.negated;
            Ok(deed)
        }
    }
}

/// Reads story state by a path that is spelled as in the language: "score", "Tom.Angry",
/// "Tom.Fondness(Mara)", "key.owner", "Mara.perceived(Tom.Honest)".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_get(
    story: *const Story,
    path: *const c_char,
    out: Option<&mut MaybeUninit<*mut Value>>,
) -> Status {
    give(out, |arena| value(arena, &unsafe { lock(story) }?.get(unsafe { text("path", path) }?)?))
}

/// Writes story state, as `set` does in a script. Writing an actor's location moves him.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_set(story: *mut Story, path: *const c_char, value: Option<&Value>) -> Status {
    guard(|| {
        let (path, value) = unsafe { (text("path", path)?, given("value", value)?.read(0)?) };
        Ok(unsafe { lock(story) }?.set(path, value)?)
    })
}

/// Hands the deed's subject a plan, due at once and ahead of his others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_story_give_plan(story: *mut Story, deed: Option<&Deed>) -> Status {
    guard(|| Ok(unsafe { lock(story) }?.give_plan(&unsafe { given("deed", deed)?.read(0) }?)?))
}
