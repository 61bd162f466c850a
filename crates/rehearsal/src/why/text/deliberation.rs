//! One actor's deliberation as plain text.

use super::consequences::write_changes;
use super::{WIDTH, outcome, write_inputs, write_line, write_plan, write_tale};
use crate::Line;
use crate::prose::{Sheet, decimal, listed};
use crate::report::RoleKind;
use crate::why::idleness::was_taken;
use crate::why::{Deliberation, Method, Occasion, OptionTrial, Outcome, RoleOutcome, RoleTrial, Term, WordContest};

const BOUNDED_SUM: &str = "Terms make a bounded sum, which stays between -1 and 1, so they do not simply add up.";

/// Always with its sign, so that a column of them lines up.
pub(super) fn signed(amount: f32) -> String {
    format!("{:+.3}", f64::from(amount) + 0.0)
}

fn title(role: &RoleTrial) -> String {
    match (role.kind, role.page) {
        (RoleKind::Role | RoleKind::HearsayRole, Some(page)) => {
            format!("role `{}`, in answer to page {page}", role.name)
        }
        (kind, _) => kind.title(&role.name),
    }
}

pub(super) fn write_deliberation(sheet: &mut Sheet, depth: usize, deliberation: &Deliberation) {
    let Deliberation { actor, minute, roles, .. } = deliberation;
    let prompt = deliberation.prompt.as_deref().unwrap_or_default();
    let event = deliberation.page.map_or(format!("\"{prompt}\""), |page| format!("page {page} ({prompt})"));
    let did = match deliberation.occasion {
        Occasion::Reaction => format!("reacted to {event}"),
        Occasion::Hearsay => "reacted to hearsay".to_owned(),
        Occasion::Initiative => "had no plans, and looked for something to do".to_owned(),
        Occasion::OpenTurn => "had an open turn".to_owned(),
        Occasion::Reply => format!("answered {event}"),
    };
    sheet.line(depth, format!("In minute {minute}, {actor} {did}."));
    deliberation.tale.iter().for_each(|tale| write_tale(sheet, depth + 1, tale));
    if deliberation.method == Method::Menu {
        sheet.line(depth + 1, "The player picked from a menu, so inclinations played no part.");
    }
    roles
        .iter()
        .filter(|role| role.outcome != RoleOutcome::NotReached)
        .for_each(|role| write_role(sheet, depth + 1, role));
    let has_a_sum = |option: &OptionTrial| option.terms.iter().filter(|term| term.amount.is_some()).count() > 1;
    if roles.iter().flat_map(|role| &role.options).any(has_a_sum) {
        sheet.wrapped(depth + 1, WIDTH, BOUNDED_SUM);
    }
    let unreached: Vec<_> = roles
        .iter()
        .filter(|role| role.outcome == RoleOutcome::NotReached)
        .map(|role| format!("`{}`", role.name))
        .collect();
    if !unreached.is_empty() {
        sheet.wrapped(
            depth + 1,
            WIDTH,
            &format!("Only the first role that fits is taken, so {} went untested.", listed(&unreached, 12)),
        );
    }
    for line in &deliberation.nones {
        sheet.line(depth + 1, "This line met `none`, and did nothing:");
        write_line(sheet, depth + 2, line);
    }
    if let Some(want) = &deliberation.pursued {
        sheet.line(depth + 1, format!("The scheme for want `{want}` was worth more than any initiative."));
    }
    deliberation.plans.iter().for_each(|plan| write_plan(sheet, depth + 1, plan));
    if let Some(why) = &deliberation.idleness {
        sheet.line(depth + 1, format!("{actor} made no plan: {why}."));
    }
}

/// An open turn tries every initiative in the world, so this leaves out those that had nothing to offer,
/// and the options that were withdrawn.
pub(super) fn write_open_turn(sheet: &mut Sheet, depth: usize, turn: &Deliberation) {
    let mut brief = turn.clone();
    brief.roles.iter_mut().for_each(|role| role.options.retain(|option| option.withdrawn.is_none()));
    brief.roles.retain(|role| !role.options.is_empty());
    write_deliberation(sheet, depth, &brief);
    if brief.roles != turn.roles {
        sheet.line(depth + 1, "--all adds what was not on offer, and why.");
    }
}

/// A deliberation in one line, unless no role was taken.
pub(super) fn outline(deliberation: &Deliberation, asked_minute: u32) -> Option<String> {
    let taken: Vec<_> = deliberation.roles.iter().filter(was_taken).collect();
    let chosen: Vec<_> = taken.iter().copied().filter(|role| role.options.iter().any(|option| option.taken)).collect();
    let titles: Vec<_> = match &deliberation.pursued {
        Some(want) => vec![format!("a step for want `{want}`")],
        None => if chosen.is_empty() { taken } else { chosen }.into_iter().map(title).collect(),
    };
    let when = match (deliberation.tale.as_ref().and_then(|tale| tale.tellers.get(1)), deliberation.minute) {
        (Some(teller), minute) => format!(", told by {teller} in minute {minute},"),
        (None, minute) if minute != asked_minute => format!(", in minute {minute},"),
        _ => String::new(),
    };
    let plans = deliberation.plans.iter().map(|plan| match &plan.outcome {
        Outcome::Performed { page, .. } => format!("{}, page {page}", plan.sentence),
        other => format!("{}, which {}", plan.sentence, outcome(other)),
    });
    let result = deliberation.idleness.as_ref().map_or_else(
        || format!("planned {}", plans.collect::<Vec<_>>().join("; ")),
        |why| format!("made no plan: {why}"),
    );
    (!titles.is_empty()).then(|| format!("{}{when} took {} and {result}.", deliberation.actor, listed(&titles, 3)))
}

fn write_role(sheet: &mut Sheet, depth: usize, role: &RoleTrial) {
    let verdict = if was_taken(&role) { "Took" } else { "Passed over" };
    sheet.line(depth, format!("{verdict} {}", title(role)));
    write_line(sheet, depth + 2, &role.line);
    write_inputs(sheet, depth + 2, &role.inputs);
    role.none.iter().for_each(|blame| sheet.line(depth + 2, format!("its condition met `none`: {blame}")));
    if !role.changes.is_empty() {
        sheet.line(depth + 1, "It changed");
        write_changes(sheet, depth + 2, &role.changes);
    }
    let mut options: Vec<&OptionTrial> = role.options.iter().collect();
    let rank =
        |option: &OptionTrial| option.inclination.unwrap_or(if option.withdrawn.is_some() { -3.0 } else { -2.0 }) + 0.0;
    options.sort_by(|a, b| b.taken.cmp(&a.taken).then(rank(b).total_cmp(&rank(a))));
    options.into_iter().for_each(|option| write_option(sheet, depth + 1, option));
}

fn write_option(sheet: &mut Sheet, depth: usize, option: &OptionTrial) {
    let standing = match option.inclination {
        Some(inclination) => signed(inclination),
        None if option.withdrawn.is_some() => "withdrawn".to_owned(),
        None if option.taken => "picked".to_owned(),
        None => "on the menu".to_owned(),
    };
    sheet.line(
        depth,
        format!("{} {standing}  {}  ({})", if option.taken { "▶" } else { "·" }, option.sentence, option.line),
    );
    if let Some(setback) = &option.withdrawn {
        sheet.line(depth + 2, format!("because {}", setback.reason));
        write_line(sheet, depth + 2, &setback.line);
        write_inputs(sheet, depth + 2, &setback.inputs);
    }
    option.terms.iter().for_each(|term| write_term(sheet, depth + 2, term));
    option.words.iter().for_each(|contest| write_words(sheet, depth + 2, contest));
}

pub(super) fn write_term(sheet: &mut Sheet, depth: usize, term: &Term) {
    let amount = term.amount.map_or("   n/a".to_owned(), signed);
    let because = term.because.as_ref().map(|because| format!("because {because}"));
    let reasons: Vec<_> = term.act.iter().map(|act| format!("favour of act `{act}`")).chain(because).collect();
    match term.amount {
        Some(_) if !reasons.is_empty() => {
            sheet.line(depth, format!("{amount}  {}", reasons.join(", ")));
            let text =
                term.line.text.split_once(" because \"").map_or(&*term.line.text, |(before, _)| before).to_owned();
            write_line(sheet, depth + 4, &Line { text, ..term.line.clone() });
        }
        _ => sheet.line(depth, format!("{amount}  {}", term.line.quoted())),
    }
    write_inputs(sheet, depth + 4, &term.inputs);
}

fn write_words(sheet: &mut Sheet, depth: usize, contest: &WordContest) {
    let more = |omitted: usize| (omitted > 0).then(|| format!("{omitted} more"));
    let scored = |score: Option<f64>| score.map_or("none".to_owned(), |score| decimal(score, 3));
    let (winners, losers): (Vec<_>, Vec<_>) = contest.candidates.iter().partition(|candidate| candidate.chosen);
    let winner = winners.first().map_or("no word".to_owned(), |word| format!("{} ({})", word.word, scored(word.score)));
    let is_void = contest.candidates.is_empty() && contest.unacceptable.is_empty();
    let mut account =
        format!("for `{}`: {}", contest.socket, if is_void { "there was nothing to choose from" } else { &winner });
    let losers = losers.into_iter().map(|word| match &word.failure {
        Some(failure) => format!("{} ({}, but {failure})", word.word, scored(word.score)),
        None => format!("{} ({})", word.word, scored(word.score)),
    });
    let losers: Vec<_> = losers.chain(more(contest.candidates_omitted)).collect();
    let unacceptable: Vec<_> = contest.unacceptable.iter().cloned().chain(more(contest.unacceptable_omitted)).collect();
    for (label, words) in
        [("lost", losers), ("not acceptable", unacceptable)].into_iter().filter(|(_, words)| !words.is_empty())
    {
        account += &format!("; {label}: {}", words.join(", "));
    }
    sheet.wrapped(depth, WIDTH, &account);
}
