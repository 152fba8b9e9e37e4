//! Every item in the documentation of version 0.1.0. A change that breaks one does not compile.

#![allow(clippy::type_complexity)]

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use boundless_life::{
    AdvanceError, BigInt, BigUint, Budget, Description, Document, EngineChoice, EngineKind, Format,
    Loaded, Pattern, Point, Progress, ReadError, Rect, Rule, RuleError, Universe, UnknownFormat,
    Warning, WriteError, read, write,
};

macro_rules! implements {
    ($($type:ty),+: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$type>();)+
        };
    };
}

/// What every released type but `Budget` and `Universe` has.
trait Value: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static {}
impl<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static> Value for T {}

implements!(Budget<'static>: Copy + Unpin);
implements!(Universe: Send + Unpin + 'static);
implements!(Loaded: Value);
implements!(Description, Document: Value + Eq + Default);
implements!(Pattern: Value + Eq + Default + FromIterator<Point> + FromIterator<(i64, i64)>);
implements!(Point: Value + Eq + Hash + Default);
implements!(Rect: Value + Eq + Hash);
implements!(Rule: Value + Eq + Hash + Default + Display + FromStr<Err = RuleError>);
implements!(EngineChoice: Value + Eq + Copy + Default);
implements!(EngineKind: Value + Eq + Copy + Display);
implements!(Format: Value + Eq + Copy + FromStr<Err = UnknownFormat>);
implements!(Progress: Value + Eq + Copy);
implements!(AdvanceError, ReadError, RuleError, UnknownFormat, Warning: Value + Eq + Error);
implements!(WriteError: Value + Eq + Copy + Error);

const _: fn(num_bigint::BigInt, num_bigint::BigUint) -> (BigInt, BigUint) = |a, b| (a, b);

const _: fn(&[u8]) -> Result<Loaded, ReadError> = read;
const _: fn(&Document, Format) -> Result<String, WriteError> = write;

const _: for<'a> fn(&'a dyn Fn() -> f64, f64) -> Budget<'a> =
    |clock, time| Budget::new(clock, time);
const _: fn(&Budget<'static>) -> f64 = Budget::now;
const _: fn(&Budget<'static>) -> bool = Budget::is_spent;
const _: fn(EngineKind) -> &'static str = EngineKind::name;
const _: fn(Pattern, Rule, BigUint) -> Document = Document::new;
const _: fn(&Rule) -> Option<&'static str> = Rule::name;

const _: fn() -> Pattern = || const { Pattern::new() };
const _: fn(&Pattern) -> BigUint = Pattern::population;
const _: fn(&Pattern) -> Option<Rect> = Pattern::bounds;
const _: fn(&Pattern) -> bool = Pattern::is_empty;
const _: fn(&Pattern, &Point) -> bool = Pattern::get;

const _: fn(Pattern, Rule, BigUint) -> Universe = Universe::new;
const _: fn(&Universe) -> &Rule = Universe::rule;
const _: fn(&Universe) -> &BigUint = Universe::generation;
const _: fn(&Universe) -> BigUint = Universe::population;
const _: fn(&Universe) -> Option<Rect> = Universe::bounds;
const _: fn(&Universe) -> Pattern = Universe::pattern;
const _: fn(&mut Universe, Pattern) = Universe::set_pattern;
const _: fn(&mut Universe, Pattern, Rule, BigUint) = Universe::restore;
const _: fn(&Universe) -> EngineKind = Universe::engine;
const _: fn(&mut Universe, EngineChoice) = Universe::set_engine;
const _: fn(&Universe) -> usize = Universe::memory_bytes;
const _: fn(&mut Universe, usize) = Universe::set_memory_limit;
const _: fn(&mut Universe, usize) = Universe::set_threads;
const _: fn(&mut Universe, &BigUint, &Budget) -> Result<Progress, AdvanceError> = Universe::advance;

/// Generic functions must take all that their released bounds allow.
fn _generic<A: Into<BigInt>, B: Into<BigInt>, C: Into<BigInt>, D: Into<BigInt>>(
    count: impl Into<BigUint>,
    points: impl IntoIterator<Item = Point>,
) {
    let _: fn(A, B) -> Point = Point::new;
    let _: fn(A, B, C, D) -> Rect = Rect::new;
    let step: fn(&mut Universe, _) -> Result<(), AdvanceError> = Universe::step;
    let with_cells: fn(&Pattern, _, bool) -> Pattern = Pattern::with_cells;
    _ = step(
        &mut Universe::new(with_cells(&Pattern::new(), points, true), Rule::default(), 0u8.into()),
        count,
    );
}

// These three can be built and matched whole, so they can gain no field or variant.
const _: fn(BigInt, BigInt) -> Point = |x, y| Point { x, y };
const _: fn([BigInt; 4]) -> Rect = |[x, y, width, height]| Rect { x, y, width, height };
const _: fn(Progress) = |(Progress::Done | Progress::Yielded)| ();

const _: fn(Description) -> (String, String, Vec<String>) =
    |Description { name, author, comments, .. }| (name, author, comments);
const _: fn(Document) -> (Pattern, Rule, BigUint, Description) =
    |Document { pattern, rule, generation, description, .. }| {
        (pattern, rule, generation, description)
    };
const _: fn(Loaded) -> (Document, Vec<Warning>) =
    |Loaded { document, warnings, .. }| (document, warnings);
const _: fn(ReadError) -> Option<usize> = |ReadError { line, .. }| line;

const _: [fn(usize) -> Warning; 7] = [
    Warning::SecondPattern,
    Warning::CutShort,
    Warning::Ignored,
    Warning::UnevenSpacing,
    Warning::MixedLetters,
    Warning::GuessedRule,
    Warning::UnusedRule,
];
const _: fn(BigUint) -> Warning = Warning::OutsideGrid;
const _: fn() -> [Warning; 3] =
    || [Warning::MarksDropped, Warning::LongComments, Warning::NegativeGeneration];
const _: fn() -> RuleError = || RuleError::Empty;
const _: [fn(String) -> RuleError; 3] =
    [RuleError::Generations, RuleError::LargerThanLife, RuleError::Table];
const _: [fn(String, &'static str) -> RuleError; 2] = [RuleError::Invalid, RuleError::Grid];
const _: fn(usize) -> [AdvanceError; 3] = |limit| {
    [AdvanceError::OutOfMemory { limit }, AdvanceError::GenerationLimit, AdvanceError::Backwards]
};

/// A program may cast a plain variant to its number.
macro_rules! numbered {
    ($type:ident: $($variant:ident = $number:literal),+) => {
        const _: () = { $(assert!($type::$variant as u8 == $number);)+ };
    };
}

numbered!(EngineChoice: Auto = 0, Tile = 1, HashLife = 2);
numbered!(EngineKind: Tile = 0, HashLife = 1);
numbered!(Format: Rle = 0, Cells = 1, Life105 = 2, Life106 = 3, Macrocell = 4);
numbered!(Progress: Done = 0, Yielded = 1);
numbered!(WriteError: TooLarge = 0, Memory = 1);

// A manifest may name this feature.
#[cfg(not(feature = "studio"))]
compile_error!("`studio` was released as a default feature");
