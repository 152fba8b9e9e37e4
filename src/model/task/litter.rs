//! Freeing in slices.
//!
//! Dropping a tree of millions of nodes takes as long as a slice may, many times over. On a thread
//! that has asked for it, large values go on a pile instead, which is swept a piece at a time.

use std::any::Any;
use std::cell::RefCell;

use super::Budget;

thread_local! {
    static PILE: RefCell<Option<Vec<Box<dyn Any>>>> = const { RefCell::new(None) };
}

/// From now on, what this thread [`discard`]s waits for [`sweep`].
pub fn pile_up_litter() {
    PILE.set(Some(Vec::new()));
}

/// Drops `value`, now or in a later [`sweep`]. Dropping it must itself be quick.
pub fn discard(value: impl Any) {
    // A thread that is ending may have lost its pile already.
    let unwanted = PILE.try_with(|pile| match &mut *pile.borrow_mut() {
        Some(pile) => {
            pile.push(Box::new(value));
            None
        }
        None => Some(value),
    });
    // Not while the pile is borrowed, since the parts of a value may be discarded in turn.
    drop(unwanted);
}

/// Frees what was discarded until the budget is spent, and says whether none is left.
pub fn sweep(budget: &Budget) -> bool {
    while let Some(piece) = PILE.with_borrow_mut(|pile| pile.as_mut()?.pop()) {
        drop(piece);
        if budget.is_spent() {
            return false;
        }
    }
    true
}
