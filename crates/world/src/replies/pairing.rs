//! Pairs the replies that one parent had with those that it has, by the strongest evidence first.

use std::collections::{BTreeMap, BTreeSet};

use crate::ReplyBody;

/// Labels are compared each with each only while there are at most so many left on a side.
const MOST_COMPARED: usize = 32;

/// How alike two labels must be, from 0 to 1: as a rule, and where one may well be a new reply.
const ALIKE: f64 = 0.4;
const MUCH_ALIKE: f64 = 0.8;

/// By how much the likest label must lead the next.
const LEAD: f64 = 0.1;

pub(super) struct Reply<'a> {
    pub(super) label: String,
    pub(super) was: &'a [String],
    pub(super) body: Option<ReplyBody>,
    /// The labels and the bodies of its own replies.
    pub(super) children: (Vec<String>, Vec<Option<ReplyBody>>),
}

/// A reply that has no partner yet.
#[derive(Clone, Copy)]
struct Single<'a> {
    reply: &'a Reply<'a>,
    position: usize,
    /// The last reply ahead of it that has a partner, by its position among the new ones.
    after: Option<usize>,
}

struct Pairing<'a> {
    old: &'a [Reply<'a>],
    new: &'a [Reply<'a>],
    partners: Vec<Option<usize>>,
    taken: Vec<bool>,
}

/// For each old reply, the position of the new one that it has become.
pub(super) fn pair(old: &[Reply], new: &[Reply]) -> Vec<Option<usize>> {
    let mut pairing = Pairing { old, new, partners: vec![None; old.len()], taken: vec![false; new.len()] };
    // A rename since then comes first, as another reply may have taken the old label.
    let old_labels: BTreeSet<&String> = old.iter().map(|reply| &reply.label).collect();
    pairing.by_old_labels(|reply| (!old_labels.contains(&reply.label)).then_some(reply.was));

    pairing.by_unique(|it| Some((&it.reply.label, it.reply.body?)));
    pairing.by_unique(|it| Some(&it.reply.label));
    pairing.by_unique(|it| (old.len() == new.len()).then_some((&it.reply.label, it.position)));
    pairing.by_unique(|it| Some((&it.reply.label, it.after)));
    pairing.by_old_labels(|reply| Some(std::slice::from_ref(&reply.label)));
    pairing.by_old_labels(|reply| Some(reply.was));

    pairing.by_unique(|it| Some(letters(&it.reply.label)).filter(|letters| !letters.is_empty()));
    pairing.by_unique(|it| it.reply.body.filter(has_items));
    pairing.by_unique(|it| it.reply.body?.wording);
    pairing.by_unique(|it| it.reply.body?.behaviour);
    pairing.by_unique(|it| it.reply.children.0.iter().min());
    pairing.by_unique(|it| it.reply.children.0.iter().max());
    pairing.by_unique(|it| Some(&it.reply.children.1).filter(|bodies| bodies.iter().flatten().any(has_items)));
    pairing.by_likeness();
    pairing.by_place();
    pairing.partners
}

/// A label without its case, spaces and punctuation.
fn letters(label: &str) -> String {
    label.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn has_items(body: &ReplyBody) -> bool {
    body.wording.or(body.behaviour).is_some()
}

/// Whether both what it says and what it does have changed.
fn is_rewritten(old: &Reply, new: &Reply) -> bool {
    old.body.zip(new.body).is_some_and(|(old, new)| old.wording != new.wording && old.behaviour != new.behaviour)
}

/// The position of the score that leads all others.
fn leader(scores: impl Iterator<Item = f64> + Clone) -> Option<usize> {
    let (at, best) = scores.clone().enumerate().max_by(|a, b| a.1.total_cmp(&b.1))?;
    (scores.filter(|score| *score > best - LEAD).count() == 1).then_some(at)
}

impl<'a> Pairing<'a> {
    fn join(&mut self, old: usize, new: usize) {
        (self.partners[old], self.taken[new]) = (Some(new), true);
    }

    /// The old ones, and the new.
    fn singles(&self) -> [Vec<Single<'a>>; 2] {
        let among = |replies: &'a [Reply<'a>], partner: &dyn Fn(usize) -> Option<usize>| {
            let mut after = None;
            let single = |(position, reply)| {
                after = partner(position).or(after);
                partner(position).is_none().then_some(Single { reply, position, after })
            };
            replies.iter().enumerate().filter_map(single).collect()
        };
        [among(self.old, &|at| self.partners[at]), among(self.new, &|at| self.taken[at].then_some(at))]
    }

    /// The pairs whose key no other single reply has.
    fn unique<K: Ord>(&self, key: impl Fn(Single<'a>) -> Option<K>) -> Vec<(usize, usize)> {
        let mut groups: BTreeMap<K, [Vec<usize>; 2]> = BTreeMap::new();
        for (side, singles) in self.singles().into_iter().enumerate() {
            for single in singles {
                key(single).into_iter().for_each(|key| groups.entry(key).or_default()[side].push(single.position));
            }
        }
        let pairs = groups.into_values().filter(|[old, new]| old.len() == 1 && new.len() == 1);
        pairs.map(|[old, new]| (old[0], new[0])).collect()
    }

    fn by_unique<K: Ord>(&mut self, key: impl Fn(Single<'a>) -> Option<K>) {
        self.unique(key).into_iter().for_each(|(old, new)| self.join(old, new));
    }

    /// Gives each new reply in turn the first old one that has one of these labels.
    fn by_old_labels(&mut self, labels: impl Fn(&'a Reply<'a>) -> Option<&'a [String]>) {
        let [old, new] = self.singles();
        let mut by_label: BTreeMap<&String, Vec<usize>> = BTreeMap::new();
        old.iter().rev().for_each(|it| by_label.entry(&it.reply.label).or_default().push(it.position));
        for it in new {
            if let Some(old) = labels(it.reply).into_iter().flatten().find_map(|label| by_label.get_mut(label)?.pop()) {
                self.join(old, it.position);
            }
        }
    }

    fn by_likeness(&mut self) {
        let [old, new] = self.singles();
        if old.len().max(new.len()) > MOST_COMPARED {
            return;
        }
        let [old_letters, new_letters] =
            [&old, &new].map(|side| Vec::from_iter(side.iter().map(|it| letters(&it.reply.label))));
        let row = |old: &String| new_letters.iter().map(|new| strsim::sorensen_dice(old, new)).collect();
        let scores: Vec<Vec<f64>> = old_letters.iter().map(row).collect();
        for (at, row) in scores.iter().enumerate() {
            let Some(likest) = leader(row.iter().copied()) else { continue };
            let may_be_new = old.len() != new.len() || is_rewritten(old[at].reply, new[likest].reply);
            let least = if may_be_new { MUCH_ALIKE } else { ALIKE };
            if row[likest] >= least && leader(scores.iter().map(|row| row[likest])) == Some(at) {
                self.join(old[at].position, new[likest].position);
            }
        }
    }

    /// Where none seems added or removed: the last one left, or else one alone between unmoved others.
    fn by_place(&mut self) {
        let [old, new] = self.singles();
        if old.len() == new.len() && (old.len() == 1 || self.partners.iter().flatten().is_sorted()) {
            for (then, now) in self.unique(|it| Some(it.after.filter(|_| old.len() > 1))) {
                if !is_rewritten(&self.old[then], &self.new[now]) {
                    self.join(then, now);
                }
            }
        }
    }
}
