//! Lists in the order of time, linked through one table, so that copies of a story share them all.

use crate::collections::{Table, store};

const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Link {
    item: u32,
    /// Never less than the link before has.
    minute: u32,
    earlier: u32,
    later: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Chain {
    first: u32,
    last: u32,
    pub(crate) length: u32,
}

impl Chain {
    pub(crate) const EMPTY: Self = Self { first: END, last: END, length: 0 };
}

/// A way along a chain, that ends at a minute which is too early.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    at: u32,
    earliest: u32,
}

impl Walk {
    pub(crate) const DONE: Self = Self { at: END, earliest: 0 };
}

store! {
    #[derive(Default)]
    pub(crate) struct Links {
        links: Table<Link>,
    }
}

impl Links {
    #[inline(always)]
    pub(super) fn append(&mut self, chain: &mut Chain, item: u32, minute: u32) {
        let new = self.links.len() as u32;
        self.links.push(Link { item, minute, earlier: chain.last, later: END });
        match chain.last {
            END => chain.first = new,
            last => self.links[last as usize].later = new,
        }
        (chain.last, chain.length) = (new, chain.length + 1);
    }

    /// A walk over the items from a minute on. The links passed to find its start are added to `work`.
    #[inline(always)]
    pub(crate) fn walk(&self, chain: Chain, earliest: u32, backward: bool, work: &mut usize) -> Walk {
        let mut walk = Walk { at: if backward { chain.last } else { chain.first }, earliest };
        if !backward && earliest > 0 && self.peek(walk).is_none() {
            let mut back = Walk { at: chain.last, earliest };
            walk.at = END;
            while self.peek(back).is_some() {
                walk.at = back.at;
                self.next(&mut back, true);
                *work += 1;
            }
        }
        walk
    }

    #[inline(always)]
    pub(crate) fn peek(&self, walk: Walk) -> Option<usize> {
        self.links.get(walk.at as usize).filter(|link| link.minute >= walk.earliest).map(|link| link.item as usize)
    }

    #[inline(always)]
    pub(crate) fn next(&self, walk: &mut Walk, backward: bool) -> Option<usize> {
        let link = self.links.get(walk.at as usize).filter(|link| link.minute >= walk.earliest)?;
        walk.at = if backward { link.earlier } else { link.later };
        Some(link.item as usize)
    }
}
