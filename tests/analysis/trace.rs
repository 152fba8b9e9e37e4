use boundless_life::unstable::analysis::Trace;
use boundless_life::{BigUint, Budget, Rule, Universe};

use crate::named;

fn samples(stretches: Vec<Universe>, end: u64) -> Vec<(u64, u64)> {
    let mut trace = Trace::new(stretches, end.into());
    while !trace.run(&Budget::new(&|| 0.0, 0.0)) {}
    let small = |count: &BigUint| u64::try_from(count).unwrap();
    trace.samples.iter().map(|(time, cells)| (small(time), small(cells))).collect()
}

#[test]
fn a_short_past_is_counted_in_full_with_its_edits() {
    let edit = Universe::new(named("block").pattern(), Rule::default(), 3u32.into());
    assert_eq!(
        samples(vec![named("r-pentomino"), edit], 4),
        [(0, 5), (1, 6), (2, 7), (3, 4), (4, 4)]
    );
}

#[test]
fn a_long_past_is_sampled_evenly() {
    let samples = samples(vec![named("r-pentomino")], 1 << 16);
    assert_eq!((samples.len(), samples[1].0, samples[1024]), (1025, 64, (1 << 16, 116)));
}
