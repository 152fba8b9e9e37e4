use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::format::read;
use crate::history::{Ledger, Weighed};
use crate::pattern::{Pattern, Point};
use crate::problem::Code;
use crate::rule::{Rule, Rulebook};
use crate::task::{complete, system_clock};

type Place = (i64, i64);
type Cells = BTreeMap<Place, u8>;

const MEMORY: usize = 64 << 20;
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
                   10bo5bo7bo$11bo3bo$12b2o!";

/// From text such as `dye x=1 color=red`.
fn tag(text: &str) -> Tag {
    let field = |word: &str| word.split_once('=').map(|(name, value)| (name.into(), value.into()));
    Tag(format!("kind={text}").split(' ').filter_map(field).collect())
}

fn dyer(tags: &[&str]) -> Dyer {
    Dyer::new(&tags.iter().copied().map(tag).collect::<Vec<_>>(), MEMORY, system_clock)
}

fn rule(text: &str) -> Rule {
    Rule::resolve(text, &Rulebook::new(), true).unwrap()
}

fn key(ledger: &Ledger, before: Option<Rc<Key>>, at: u64, rule: &Rule, cells: Pattern) -> Rc<Key> {
    ledger.whole(before, at.into(), rule.clone(), Weighed { pattern: cells, bytes: 0 })
}

fn timeline(rule_name: &str, rle: &str) -> Timeline {
    let pattern = read(rle.as_bytes()).unwrap().document.pattern;
    let corner = pattern.bounds().unwrap();
    let pattern = pattern.translated(&Point { x: -corner.x, y: -corner.y });
    key(&Ledger::new(0), None, 0, &rule(rule_name), pattern).into()
}

fn reach(dyer: &mut Dyer, timeline: &Timeline, generation: u64) -> Outcome {
    dyer.reach(timeline, &generation.into(), &Budget::ENDLESS).map(Option::unwrap)
}

fn pattern_of(cells: &Cells) -> Pattern {
    let put = |all: Pattern, (&(x, y), &state)| all.with_state([Point::new(x, y)], state);
    cells.iter().fold(Pattern::new(), put)
}

fn joined(planes: &[(u8, Plane)]) -> Pattern {
    let put = |all: Pattern, (tint, plane): &(u8, Plane)| {
        all.combined(&Pattern::in_state(plane.clone(), *tint), Op::Or)
    };
    planes.iter().fold(Pattern::new(), put)
}

#[derive(Clone, Debug)]
struct Wish {
    is_dye: bool,
    area: Option<(i64, i64, i64, i64)>,
    from: u64,
    until: Option<u64>,
    /// 0 for `none`.
    colour: u8,
}

impl Wish {
    fn tag(&self) -> Tag {
        let mut text = String::from(if self.is_dye { "dye" } else { "envelope" });
        text +=
            &format!(" from={} color={}", self.from, ["none", "a", "b", "c"][self.colour as usize]);
        text.extend(self.area.map(|(x, y, w, h)| format!(" x={x} y={y} width={w} height={h}")));
        text.extend(self.until.map(|until| format!(" until={until}")));
        tag(&text)
    }

    fn covers(&self, (x, y): Place, generation: u64) -> bool {
        let holds =
            |(left, top, w, h)| (left..left + w).contains(&x) && (top..top + h).contains(&y);
        self.area.is_none_or(holds)
            && (self.from..=self.until.unwrap_or(u64::MAX)).contains(&generation)
    }
}

/// The definition, a cell at a time.
#[derive(Clone, Default)]
struct Naive {
    cells: Cells,
    dyes: Cells,
    envelopes: Cells,
}

impl Naive {
    fn step(&mut self, rule: &Rule) {
        let around = |(x, y): Place| (0..9).map(move |i| (x + i % 3 - 1, y + i / 3 - 1));
        let state = |place: Place| self.cells.get(&place).copied().unwrap_or(0);
        let (mut cells, mut dyes) = (Cells::new(), Cells::new());
        for (x, y) in self.cells.keys().copied().flat_map(around) {
            let next = rule.next(false, x, y, |dx, dy| state((x + dx, y + dy)));
            cells.insert((x, y), next);
            let mut votes = [0; 4];
            for (i, parent) in around((x, y)).enumerate() {
                let counts = rule.neighbourhood().mask() >> (8 - i) & 1 == 1;
                votes[usize::from(self.dyes.get(&parent).copied().unwrap_or(0))] +=
                    i32::from(counts);
            }
            let most = *votes[1..].iter().max().unwrap();
            let inherited = (1..4).find(|&tint| most > 0 && votes[usize::from(tint)] == most);
            let tint = if state((x, y)) == 1 { self.dyes.get(&(x, y)).copied() } else { inherited };
            dyes.extend(tint.filter(|_| next == 1).map(|tint| ((x, y), tint)));
        }
        cells.retain(|_, state| *state != 0);
        (self.cells, self.dyes) = (cells, dyes);
    }

    /// `tints` gives each colour its place in the order in which they are first used.
    fn stain(&mut self, wishes: &[Wish], tints: [u8; 4], generation: u64) {
        self.dyes.retain(|place, _| self.cells.get(place) == Some(&1));
        for (&place, _) in self.cells.iter().filter(|(_, state)| **state == 1) {
            let tint = |is_dye: bool| {
                let applies =
                    |wish: &&Wish| wish.is_dye == is_dye && wish.covers(place, generation);
                wishes.iter().rfind(applies).map(|wish| tints[usize::from(wish.colour)])
            };
            self.dyes.extend(tint(true).map(|tint| (place, tint)));
            if let Some(tint @ 1..) = tint(false) {
                self.envelopes.entry(place).or_insert(tint);
            }
        }
        self.dyes.retain(|_, tint| *tint != 0);
    }
}

fn wishes() -> impl Strategy<Value = Vec<Wish>> {
    let area = prop::option::weighted(0.85, (-8..6i64, -8..6i64, 1..12i64, 1..12i64));
    let wish = (any::<bool>(), area, 0..8u64, prop::option::of(0..10u64), 0..4u8);
    let wish = wish.prop_map(|(is_dye, area, from, length, colour)| Wish {
        is_dye,
        area,
        from,
        until: length.map(|length| from + length),
        colour,
    });
    prop::collection::vec(wish, 1..6)
}

fn places(most: usize) -> impl Strategy<Value = Vec<Place>> {
    prop::collection::vec((-6..6i64, -6..6i64), 1..most)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn colours_are_those_of_the_definition_in_whatever_order_they_are_asked_for(
        rule_name in prop::sample::select(
            &["B3/S23", "B36/S23", "B2/S34H", "B2-a3i/S12", "345/2/4", "B13/S012V"][..]
        ),
        soup in places(90),
        wishes in wishes(),
        edits in prop::collection::btree_map(1..16u64, (any::<bool>(), places(12)), 0..3),
        visits in prop::collection::vec((0..4usize, 0..18u64, 0..6usize), 10),
    ) {
        let (rule, ledger) = (rule(rule_name), Ledger::new(0));
        let mut dyer = Dyer::new(&wishes.iter().map(Wish::tag).collect::<Vec<_>>(), MEMORY, system_clock);
        let tints = ["none", "a", "b", "c"].map(|name| {
            dyer.colours().iter().position(|colour| colour == name).map_or(0, |place| place as u8 + 1)
        });

        // A timeline for each number of edits, so that visits also undo and redo them.
        let cells: Cells = soup.iter().map(|&place| (place, 1)).collect();
        let mut keys = vec![key(&ledger, None, 0, &rule, pattern_of(&cells))];
        let mut histories = Vec::new();
        for count in 0..=edits.len() {
            let (mut naive, mut history) = (Naive { cells: cells.clone(), ..Naive::default() }, Vec::new());
            for generation in 0..18 {
                naive.stain(&wishes, tints, generation);
                let edit = edits.iter().take(count).position(|(at, _)| *at == generation);
                if let Some(number) = edit {
                    let ((is_whole, places), before) = (&edits[&generation], pattern_of(&naive.cells));
                    for place in places {
                        if naive.cells.remove(place).is_none() {
                            naive.cells.insert(*place, 1);
                        }
                    }
                    naive.stain(&wishes, tints, generation);
                    let (last, after) = (keys[number].clone(), pattern_of(&naive.cells));
                    if number + 1 == count && *is_whole {
                        keys.push(key(&ledger, Some(last), generation, &rule, after));
                    } else if number + 1 == count {
                        keys.push(ledger.flips(last, generation.into(), before.combined(&after, Op::Xor)));
                    }
                }
                history.push(naive.clone());
                naive.step(&rule);
            }
            histories.push(history);
        }

        for (count, generation, slices) in visits {
            let count = count % keys.len();
            let timeline = Timeline { origin: keys[0].clone(), ..keys[count].clone().into() };
            // Work that is dropped half way must do no harm.
            for _ in 0..slices {
                let no_time = Budget::new(&|| 0.0, 0.0);
                dyer.reach(&timeline, &(17 - generation).into(), &no_time).unwrap();
            }
            let stains = reach(&mut dyer, &timeline, generation).unwrap();
            let mut naive = histories[count][generation as usize].clone();
            naive.envelopes.retain(|place, _| !naive.cells.contains_key(place));
            prop_assert_eq!(joined(&stains.dyes), pattern_of(&naive.dyes));
            prop_assert_eq!(joined(&stains.envelopes), pattern_of(&naive.envelopes));
        }
    }
}

#[test]
fn every_glider_that_has_crossed_an_area_is_dyed_after_a_trillion_generations() {
    let gun = timeline("Life", GUN);
    let mut dyer = dyer(&["dye x=24 y=12 width=12 height=8 color=red", "envelope color=gold"]);
    let dyed =
        |dyer: &mut Dyer, generation| reach(dyer, &gun, generation).unwrap().dyes[0].1.population();
    let early = dyed(&mut dyer, 300);
    let gliders = 1_000_000_000_000 / 30;
    assert_eq!(dyed(&mut dyer, 300 + 30 * gliders), &early + 5 * gliders);
    assert_eq!(dyed(&mut dyer, 300), early);
}

#[test]
fn a_glider_keeps_its_dye_round_a_torus_and_under_marks() {
    for name in ["B3/S23:T12,12", "LifeHistory", "LifeSuper:K14*,14"] {
        let mut dyer = dyer(&["dye until=0 color=red"]);
        let stains = reach(&mut dyer, &timeline(name, "bo$2bo$3o!"), 400).unwrap();
        assert_eq!(joined(&stains.dyes).population(), 5u8.into(), "{name}");
    }
}

#[test]
fn a_far_view_shows_a_dye_wherever_it_lives_and_an_envelope_only_where_nothing_does() {
    let mut dyer = dyer(&["dye x=0 y=0 width=3 height=3 until=0 color=red", "envelope color=gold"]);
    let stains = reach(&mut dyer, &timeline("Life", "bo$2bo$3o6$10b2o$10b2o!"), 0).unwrap();
    let view = |scale, width| Viewport { x: 0.into(), y: 0.into(), scale, width, height: width };
    assert_eq!(stains.draw(&view(0, 3)), [0, 1, 0, 0, 0, 1, 1, 1, 1]);
    let stains = reach(&mut dyer, &timeline("Life", "bo$2bo$3o6$10b2o$10b2o!"), 4).unwrap();
    assert_eq!(stains.draw(&view(1, 2)), [10, 1, 1, 1]);
    assert!(stains.draw(&view(2, 4))[4..].iter().all(|&tint| tint == 0));
}

#[test]
fn what_cannot_be_dyed_is_named_and_the_other_tags_still_work() {
    let glider = timeline("Life", "bo$2bo$3o!");
    let warned = |tags: &[&str]| {
        let mut dyer = dyer(&[tags, &["dye x=1.4 y=-0.4 color=c0"]].concat());
        assert_eq!(joined(&reach(&mut dyer, &glider, 0).unwrap().dyes).population(), 1u8.into());
        dyer.warning().map(|warning| warning.code)
    };
    assert_eq!(warned(&["label x=?"]), None);
    for bad in
        ["dye x=a y=0", "dye width=3", "dye x=0 y=0 width=0", "envelope from=-1", "dye x=1.a y=0"]
    {
        assert_eq!(warned(&[bad]), Some(Code::INVALID_DYE), "{bad}");
    }
    let nine: Vec<_> = (0..9).map(|colour| format!("dye x=9 y=9 color=c{colour}")).collect();
    assert_eq!(
        warned(&nine.iter().map(String::as_str).collect::<Vec<_>>()),
        Some(Code::TOO_MANY_DYES)
    );

    let mut pasted = dyer(&["dye", "paste"]);
    assert!(reach(&mut pasted, &glider, 0).unwrap().dyes.is_empty());
    assert_eq!(pasted.warning().unwrap().code, Code::DYES_AND_PASTES);

    let wall = Pattern::new().with_state([Point::new(0, 0)], 6);
    let walled = key(&Ledger::new(0), None, 0, &rule("LifeHistory"), wall).into();
    let others =
        ["WireWorld", "B0/S", "R2,C2,S2-3,B3", "23/3/256"].map(|name| timeline(name, "o!"));
    for timeline in others.iter().chain([&walled]) {
        let refusal = reach(&mut dyer(&["dye color=red"]), timeline, 1).unwrap_err();
        assert_eq!(refusal.code, Code::DYES_NEED_RULE);
    }
}

#[test]
fn dyes_that_outgrow_their_memory_say_so_and_still_work_earlier() {
    let growth = timeline("B2/S", "2o$2o$obo!");
    let mut dyer = Dyer::new(&[tag("dye until=0")], 1 << 20, system_clock);
    assert_eq!(reach(&mut dyer, &growth, 100_000).unwrap_err().code, Code::DYES_TOO_COSTLY);
    assert_eq!(complete(joined(&reach(&mut dyer, &growth, 3).unwrap().dyes).by_state()).len(), 1);
}
