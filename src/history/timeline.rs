//! One line of events: where it started, the edits made along it, and how far it has run.

use std::rc::Rc;

use num_bigint::BigUint;

use super::moment::{Key, Ledger, Moment};
use crate::pattern::Pattern;

/// How many keys a saved past holds. Each is a whole pattern, and autosave writes them often.
const SAVED_KEYS: usize = 3;

/// The generations that can be visited. Cloning one is cheap.
#[derive(Clone)]
pub struct Timeline {
    /// What reset returns to. It is the first key, unless early keys were forgotten.
    pub(super) origin: Rc<Key>,
    pub(super) last: Rc<Key>,
    end: BigUint,
}

/// The part of a timeline that is saved with the work.
#[derive(Debug, PartialEq)]
pub struct Past {
    /// What reset returns to, if that is not the first of `keys`.
    pub origin: Option<Moment>,
    /// The start of the timeline and its edits, at rising generations. Never empty.
    pub keys: Vec<Moment>,
}

impl Past {
    /// The past of a pattern that has only just begun.
    pub fn at(start: Moment) -> Self {
        Self { origin: None, keys: vec![start] }
    }
}

impl From<Rc<Key>> for Timeline {
    fn from(origin: Rc<Key>) -> Self {
        Self { last: origin.clone(), end: origin.moment.generation.clone(), origin }
    }
}

impl Timeline {
    pub(super) fn of(past: Past, ledger: &mut Ledger) -> Self {
        let nothing = Pattern::new();
        let mut keys = past.keys.into_iter();
        let origin = past.origin.map(|origin| ledger.key(origin, &nothing, None));
        let mut timeline = Self::from(ledger.key(keys.next().unwrap_or_default(), &nothing, None));
        keys.for_each(|edit| timeline.branch(edit, &nothing, ledger));
        timeline.origin = origin.unwrap_or(timeline.origin);
        timeline
    }

    /// The earliest generation.
    pub fn start(&self) -> BigUint {
        self.last.covering(&BigUint::ZERO).moment.generation.clone()
    }

    /// The latest generation reached.
    pub fn end(&self) -> &BigUint {
        &self.end
    }

    /// The generations after the start at which cells or the rule were edited, latest first.
    pub fn edits(&self) -> impl Iterator<Item = BigUint> + use<> {
        let edits = self.last.and_earlier().filter(|key| key.previous().is_some());
        edits.map(|key| key.moment.generation.clone())
    }

    /// The origin, and the latest keys up to `now`.
    pub fn past(&self, now: &BigUint) -> Past {
        let mut past = Past { origin: Some(self.origin.moment.clone()), keys: Vec::new() };
        for key in self.last.covering(now).and_earlier().take(SAVED_KEYS) {
            past.keys.insert(0, key.moment.clone());
            past.origin.take_if(|_| Rc::ptr_eq(&key, &self.origin));
        }
        past
    }

    pub(super) fn reach(&mut self, generation: &BigUint) {
        if *generation > self.end {
            self.end.clone_from(generation);
        }
    }

    /// Makes `edit` the last key, in place of all that was at its generation or later.
    pub(super) fn branch(&mut self, edit: Moment, base: &Pattern, ledger: &mut Ledger) {
        let before = self.last.and_earlier().find(|key| key.moment.generation < edit.generation);
        self.end.clone_from(&edit.generation);
        self.last = ledger.key(edit, base, before);
        if self.end <= self.origin.moment.generation {
            self.origin = self.last.clone();
        }
    }
}
