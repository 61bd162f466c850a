//! A test that makes claims about how many stories end.

use dramaturg_engine::tooling::{self, Raw, TRUE};
use dramaturg_engine::{Budget, Runaway, Step, Story};
use dramaturg_world::{Claim, Expr, Test, TestBody};

use super::Failure;
use super::play_through::evidence;
use crate::names::is_own;
use crate::playing::{Close, Driver, hand_over, play_through};
use crate::prose::{counted, decimal, listed, percent};
use crate::seeds::{self, Pool};
use crate::{Error, Inspector, MINUTES, Player, Progress, uses};

/// The stories in which something was so, or was not.
#[derive(Clone, Copy, Default)]
struct Stories {
    count: u64,
    first_seed: Option<u64>,
}

impl Stories {
    fn add(&mut self, other: Self) {
        self.count += other.count;
        self.first_seed = self.first_seed.into_iter().chain(other.first_seed).min();
    }
}

#[derive(Clone)]
struct Poll {
    /// For each claim, the stories in which its condition failed and those in which it held.
    answers: Vec<[Stories; 2]>,
    performed: Vec<bool>,
    runaways: Stories,
    /// Those that had not ended when their last minute was through.
    cut_off: Stories,
}

/// Readies a new story for a test of claims, and gives the last minute to play.
pub(super) fn set_up(story: &mut Story, test: &Test) -> u32 {
    let TestBody::Claims { random_player, minutes, setup, .. } = &test.body else { return MINUTES };
    hand_over(story, if *random_player { Player::Random } else { Player::Auto }.control());
    setup.iter().for_each(|block| tooling::execute(story, block));
    minutes.unwrap_or(MINUTES)
}

fn condition_of(claim: &Claim) -> Option<&Expr> {
    match claim {
        Claim::Always(of) | Claim::Never(of) | Claim::Sometimes(of) | Claim::Odds { of, .. } => Some(of),
        Claim::UsesEveryVerb => None,
    }
}

impl Driver for &Pool<'_> {
    fn advance(&mut self, story: &mut Story, budget: Budget) -> Step {
        story.advance(budget)
    }

    fn has_had_enough(&mut self, _: &mut Story) -> bool {
        self.is_cancelled()
    }
}

impl Inspector {
    pub(super) fn check_claims(&self, test: &Test, jobs: usize, progress: Progress) -> Result<Vec<Failure>, Error> {
        let TestBody::Claims { stories, minutes, claims, .. } = &test.body else { return Ok(Vec::new()) };
        let mut poll = Poll {
            answers: vec![Default::default(); claims.len()],
            performed: vec![false; self.storyworld().verbs.len()],
            runaways: Stories::default(),
            cut_off: Stories::default(),
        };
        let conditions: Vec<_> = claims.iter().map(|(claim, _)| condition_of(claim)).collect();
        let seeds = seeds::range(test.seed, (*stories).into())?;
        for part in seeds::share(seeds, jobs, progress, |pool| self.poll(test, &conditions, poll.clone(), pool))? {
            poll.answers
                .iter_mut()
                .flatten()
                .zip(part.answers.into_iter().flatten())
                .for_each(|(all, some)| all.add(some));
            poll.performed.iter_mut().zip(part.performed).for_each(|(ever, here)| *ever |= here);
            poll.runaways.add(part.runaways);
            poll.cut_off.add(part.cut_off);
        }

        let mut failures = Vec::new();
        if let Some(seed) = poll.runaways.first_seed {
            let message = format!("{} had to be stopped", counted(poll.runaways.count, "story"));
            let details = self.retell(test, seed).1.map(|runaway| runaway.message).into_iter().collect();
            failures.push(self.failure(test, seed, test.spot, message, details));
        }
        if let Some(seed) = poll.cut_off.first_seed.filter(|_| minutes.is_none()) {
            let message = format!(
                "{} had not ended after minute {MINUTES}, so the claims cannot be judged",
                counted(poll.cut_off.count, "story")
            );
            let cure = "give `minutes N` in the test, to judge each story as it stands after that minute".to_owned();
            failures.push(self.failure(test, seed, test.spot, message, vec![cure]));
            return Ok(failures);
        }
        for ((claim, spot), &answers) in claims.iter().zip(&poll.answers) {
            let Some((message, seed)) = self.judge(claim, answers, &poll.performed) else { continue };
            let seed = seed.unwrap_or(test.seed);
            let details =
                condition_of(claim).map(|of| evidence(&mut self.retell(test, seed).0, of)).unwrap_or_default();
            let details = details.iter().map(|detail| format!("with seed {seed}, {detail}")).collect();
            failures.push(self.failure(test, seed, *spot, message, details));
        }
        Ok(failures)
    }

    fn poll(&self, test: &Test, conditions: &[Option<&Expr>], mut poll: Poll, mut pool: &Pool) -> Poll {
        let mut story = self.silent_story(test.seed, Player::Auto.control());
        { pool }.drain(|seed| {
            let this_one = Stories { count: 1, first_seed: Some(seed) };
            story.restart(seed);
            let minutes = set_up(&mut story, test);
            match play_through(&mut story, minutes, &mut pool) {
                Close::Runaway(_) => return poll.runaways.add(this_one),
                Close::Stopped => poll.cut_off.add(this_one),
                _ => {}
            }
            let mut probe = tooling::probe(&mut story);
            for (condition, answers) in conditions.iter().zip(&mut poll.answers) {
                let holds = condition.is_some_and(|condition| probe.evaluate(condition, None) == TRUE);
                answers[usize::from(holds)].add(this_one);
            }
            for event in (0..probe.page_count() as Raw).filter_map(|page| probe.event(page)) {
                poll.performed[event.verb as usize] = true;
            }
        });
        poll
    }

    fn retell(&self, test: &Test, seed: u64) -> (Story, Option<Runaway>) {
        let mut story = self.silent_story(seed, Player::Auto.control());
        let minutes = set_up(&mut story, test);
        match play_through(&mut story, minutes, &mut ()) {
            Close::Runaway(runaway) => (story, Some(runaway)),
            _ => (story, None),
        }
    }

    /// What is wrong with a claim, if anything, and the first story that speaks against it.
    fn judge(&self, claim: &Claim, [failed, held]: [Stories; 2], performed: &[bool]) -> Option<(String, Option<u64>)> {
        let all = failed.count + held.count;
        let among = |some: Stories| {
            format!("{} of {} ({})", crate::prose::grouped(some.count), counted(all, "story"), percent(some.count, all))
        };
        Some(match *claim {
            // Every story ran away, which has been said.
            _ if all == 0 => return None,
            Claim::Always(_) if failed.count > 0 => {
                (format!("this was not so in {}", among(failed)), failed.first_seed)
            }
            Claim::Never(_) if held.count > 0 => (format!("this was so in {}", among(held)), held.first_seed),
            Claim::Sometimes(_) if held.count == 0 => {
                (format!("this was so in none of {}", counted(all, "story")), failed.first_seed)
            }
            Claim::Odds { low, high, .. } => {
                // Rounded as the bounds were, so that 3 in 10 is within `between 0.3 and 0.3`.
                let share = (held.count as f64 / all as f64) as f32;
                let (side, bound, example) = match share {
                    _ if share < low => ("below", low, failed),
                    _ if share > high => ("above", high, held),
                    _ => return None,
                };
                (
                    format!(
                        "this was so in {}, which is {side} {}%",
                        among(held),
                        decimal(100.0 * f64::from(bound), 3)
                    ),
                    example.first_seed,
                )
            }
            Claim::UsesEveryVerb => {
                let verbs = self.storyworld().verbs.iter().zip(performed).zip(uses::of_verbs(self.storyworld()));
                let unused: Vec<_> = verbs
                    .filter(|((verb, performed), uses)| is_own(verb) && !**performed && !uses.only_named)
                    .map(|((verb, _), _)| format!("`{}`", verb.name.id))
                    .collect();
                (!unused.is_empty()).then(|| (format!("no story had {}", listed(&unused, 40)), None))?
            }
            _ => return None,
        })
    }
}
