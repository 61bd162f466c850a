//! Why an actor made no plan.

use super::{Deliberation, Method, Occasion, RoleOutcome, RoleTrial};

pub(super) fn was_taken(role: &&RoleTrial) -> bool {
    !matches!(role.outcome, RoleOutcome::PassedOver | RoleOutcome::NotReached)
}

/// Why a deliberation came to nothing, if it did.
pub(super) fn idleness(deliberation: &Deliberation) -> Option<&'static str> {
    let taken: Vec<_> = deliberation.roles.iter().filter(was_taken).collect();
    let options: Vec<_> = taken.iter().flat_map(|role| &role.options).collect();
    let is_idle = matches!(deliberation.occasion, Occasion::Initiative | Occasion::OpenTurn);
    Some(match taken.last().map(|role| role.outcome) {
        _ if deliberation.pursued.is_some() => return None,
        _ if options.iter().any(|option| option.taken && option.sentence != "nothing") => return None,
        None if is_idle => "no initiative applied",
        None if !deliberation.roles.is_empty() => "no role fitted",
        None if deliberation.occasion == Occasion::Hearsay => "the verb has no `hearsay role`",
        None => "the verb has no role for a witness",
        Some(RoleOutcome::Hijacked) => "the verb is `hijackable`, and someone else had answered it",
        Some(RoleOutcome::Deferred) => "the role's options were kept for the player's next menu",
        Some(RoleOutcome::TooLate) => "the story was over",
        _ if options.is_empty() && is_idle => "the player had not yet chosen",
        _ if options.is_empty() => "the role has no options",
        _ if options.iter().all(|option| option.withdrawn.is_some()) => "every option was withdrawn",
        _ if deliberation.method == Method::Menu => "the player did nothing",
        _ if options.iter().any(|option| option.taken) => "`option nothing` won",
        _ => "no inclination was above 0",
    })
}
