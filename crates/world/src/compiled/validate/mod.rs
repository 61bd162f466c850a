//! Checks all that the engine takes on trust from the compiler: ids, types, scopes and limits.

mod cast;
mod declarations;
mod drama;
mod expressions;
mod operations;
mod statements;
mod types;
mod verbs;

use self::types::Ty;
use crate::{Binding, Local, Name, Socket, Storyworld, limits};

/// The error completes "the compiled world is damaged: in the verb `x`, …".
type Checked<T = ()> = Result<T, &'static str>;

/// The engine numbers its own locals down from the top.
const LAST_LOCAL: u32 = u32::MAX / 2;

struct Checker<'a> {
    world: &'a Storyworld,
    /// Those that have been checked, which are the ones that can be called.
    functions: Vec<Routine>,
    procedures: Vec<Routine>,
    script: Script<'a>,
}

/// What callers need to know of a function or a procedure.
#[derive(Clone, Copy, Default)]
struct Routine {
    needs_plan: bool,
    invents: bool,
    /// How many functions, and how many procedures, can be under way inside it.
    chains: [usize; 2],
}

/// Where the script being checked stands.
#[derive(Default)]
struct Script<'a> {
    /// The sockets of the current event, and of `plan`, where their verbs are known.
    words: &'a [Socket],
    chosen: &'a [Socket],
    has_plan: bool,
    /// Whether it runs statements for an actor who is `me`.
    is_reaction: bool,
    may_prevent: bool,
    may_proceed: bool,
    locals: Vec<(Local, Ty)>,
    depth: usize,
    /// What it has used so far.
    usage: Routine,
}

pub(super) fn world(world: &Storyworld) -> Result<(), String> {
    let mut checker = Checker { world, functions: Vec::new(), procedures: Vec::new(), script: Script::default() };
    // Each part relies on those before it.
    checker.heading()?;
    checker.declarations()?;
    checker.each("actor", &world.actors, |each| &each.name, Checker::actor)?;
    checker.each("prop", &world.props, |each| &each.name, Checker::prop)?;
    checker.each("stage", &world.stages, |each| &each.name, Checker::stage)?;
    checker.each("verb", &world.verbs, |each| &each.name, Checker::signature)?;
    checker.system_verbs()?;
    checker.each("function", &world.functions, |each| &each.name, Checker::function)?;
    checker.each("procedure", &world.procedures, |each| &each.name, Checker::procedure)?;
    checker.each("verb", &world.verbs, |each| &each.name, Checker::verb)?;
    checker.each("initiative", &world.initiatives, |each| &each.name, Checker::initiative)?;
    checker.each("routine", &world.routines, |each| &each.name, Checker::routine)?;
    checker.script = Script::default();
    Ok(world.endings.iter().try_for_each(|ending| checker.lines(&ending.text))?)
}

fn require(holds: bool, otherwise: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// The entry that an id stands for.
fn at<T>(list: &[T], id: u32) -> Checked<&T> {
    list.get(id as usize).ok_or("it refers to something that is not declared")
}

fn minutes(span: u32, least: u32) -> Checked {
    require((least..=limits::MINUTES).contains(&span), "a number of minutes is out of range")
}

impl<'a> Checker<'a> {
    /// Checks declarations one by one, and names the first that is at fault.
    fn each<T>(
        &mut self,
        what: &str,
        list: &'a [T],
        name: fn(&T) -> &Name,
        check: fn(&mut Self, &'a T) -> Checked,
    ) -> Result<(), String> {
        list.iter().try_for_each(|each| {
            self.script = Script::default();
            check(self, each).map_err(|fault| {
                let id: String = name(each).id.chars().take(100).collect();
                format!("in the {what} `{}`, {fault}", id.escape_debug())
            })
        })
    }

    /// Checks something one level deeper, whose locals go out of scope afterwards.
    fn nested<T>(&mut self, check: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        require(self.script.depth <= limits::NESTING, "a script nests too deeply")?;
        let outer = self.script.locals.len();
        self.script.depth += 1;
        let checked = check(self);
        self.script.depth -= 1;
        self.script.locals.truncate(outer);
        checked
    }

    fn bind(&mut self, local: Local, ty: Ty) -> Checked {
        let locals = &mut self.script.locals;
        require(locals.len() < limits::LOCALS, "too many local names are in use")?;
        require(local.0 <= LAST_LOCAL && locals.iter().all(|(each, _)| *each != local), "a local name is misnumbered")?;
        locals.push((local, ty));
        Ok(())
    }

    fn bind_named(&mut self, binding: &Binding) -> Checked {
        require(declarations::is_identifier(&binding.name), "a local has no proper name")?;
        self.bind(binding.local, self.ty(&binding.ty)?)
    }
}
