//! One line of events: where it started, the edits made along it, and how far it has run.

use std::rc::Rc;

use num_bigint::BigUint;

use super::key::{Key, Ledger, Weighed};
use super::moment::{Moment, Past};
use crate::pattern::Pattern;

/// How many keys a snapshot's past holds. Each is a whole pattern.
const SNAPSHOT_KEYS: usize = 3;

/// The generations that can be visited. Cloning one is cheap.
#[derive(Clone)]
pub struct Timeline {
    /// What reset returns to. It is the first key, unless early keys were forgotten.
    pub origin: Rc<Key>,
    /// The latest edit, or the start.
    pub last: Rc<Key>,
    /// The latest generation reached.
    pub end: BigUint,
}

impl From<Rc<Key>> for Timeline {
    fn from(origin: Rc<Key>) -> Self {
        Self { last: origin.clone(), end: origin.generation.clone(), origin }
    }
}

impl Timeline {
    /// The timeline that leads through `past`, if there is one, to `present`.
    pub async fn of(present: &Moment, past: Option<Past>, ledger: &Ledger) -> Self {
        let Past { origin, mut keys } = past.unwrap_or(Past { origin: None, keys: Vec::new() });
        if keys.is_empty() {
            keys.push(present.clone());
        }
        let mut has_lone_origin = origin.is_some();
        let (mut first, mut last) = (None, None::<Rc<Key>>);
        for Moment { pattern, rule, generation } in origin.into_iter().chain(keys) {
            let cells = Weighed::beside(Pattern::new(), pattern).await;
            let key = ledger.whole(last.take(), generation, rule, cells);
            first.get_or_insert_with(|| key.clone());
            last = (!std::mem::take(&mut has_lone_origin)).then_some(key);
        }
        let (origin, last) = first.zip(last).expect("there is a key");
        Self { origin, last, end: present.generation.clone() }
    }

    /// The earliest generation.
    pub fn start(&self) -> BigUint {
        self.last.covering(&BigUint::ZERO).generation.clone()
    }

    /// The generations after the start at which cells or the rule were edited, latest first.
    pub fn edits(&self) -> impl Iterator<Item = BigUint> + use<> {
        let edits = self.last.and_earlier().filter(|key| key.previous().is_some());
        edits.map(|key| key.generation.clone())
    }

    /// The origin, and the latest whole keys that lead to `present`.
    pub fn past(&self, present: &Moment) -> Past {
        let moment = |key: &Key| {
            let pattern = key.whole()?.cells.pattern.clone();
            Some(Moment { pattern, rule: key.rule.clone(), generation: key.generation.clone() })
        };
        let mut past = Past { origin: moment(&self.origin), keys: Vec::new() };
        for key in self.last.covering(&present.generation).and_earlier().take(SNAPSHOT_KEYS) {
            let Some(moment) = moment(&key) else { break };
            past.keys.insert(0, moment);
            past.origin.take_if(|_| Rc::ptr_eq(&key, &self.origin));
        }
        if past.keys.is_empty() {
            past.keys.push(present.clone());
        }
        past
    }

    pub(super) fn reach(&mut self, generation: &BigUint) {
        if *generation > self.end {
            self.end.clone_from(generation);
        }
    }

    /// The last key before `generation`, on which an edit there builds.
    pub(super) fn before(&self, generation: &BigUint) -> Option<Rc<Key>> {
        self.last.and_earlier().find(|key| key.generation < *generation)
    }

    /// Makes `edit` the last key, in place of all that was at its generation or later.
    pub(super) fn branch(&mut self, edit: Rc<Key>) {
        self.end.clone_from(&edit.generation);
        if self.end <= self.origin.generation && edit.whole().is_some() {
            self.origin = edit.clone();
        }
        self.last = edit;
    }
}
