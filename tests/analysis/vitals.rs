use boundless_life::{Point, Universe};
use boundless_model::pattern::Op;
use boundless_studio::analysis::object_name;
use serde_json::{Value, json};

use crate::{census_now, identify, in_rule, named, read};

fn figures(universe: &Universe, fields: &str) -> Value {
    let report = identify(universe).to_json();
    let shown = |value: &Value| match value.as_f64() {
        Some(number) => json!((number * 100.0).round() / 100.0),
        None => value.clone(),
    };
    fields.split(' ').map(|field| shown(report.get(field).unwrap())).collect()
}

#[test]
fn oscillators_have_their_known_figures() {
    let fields =
        "heat temperature volatility strictVolatility mod rotor stator minPopulation maxPopulation";
    for (name, expected) in [
        ("pulsar", json!([42.67, 0.48, 0.73, 0.73, "3", "64", "24", "48", "72"])),
        ("pentadecathlon", json!([22.4, 0.28, 1.0, 1.0, "15", "80", "0", "12", "40"])),
        ("blinker", json!([4.0, 0.8, 0.8, 0.8, "1", "4", "1", "3", "3"])),
        ("block", json!([0.0, 0.0, 0.0, 0.0, "1", "0", "4", "4", "4"])),
        ("lwss", json!([11.0, null, null, null, "2", null, null, "9", "12"])),
        ("r-pentomino", json!([null, null, null, null, null, null, null, null, null])),
        ("gosper-glider-gun", json!([null, null, null, null, null, null, null, null, null])),
    ] {
        assert_eq!(figures(&named(name), fields), expected, "{name}");
    }
}

#[test]
fn each_cell_has_its_own_period() {
    let far = Point::new(1i128 << 70, 0);
    let blinker = named("blinker").pattern().translated(&Point::new(30, 0));
    let pair = named("pulsar").pattern().combined(&blinker, Op::Or).translated(&far);
    let universe = in_rule("B3/S23", pair.clone());
    assert_eq!(figures(&universe, "period volatility strictVolatility"), json!(["6", 0.73, 0.0]));
    let periods = identify(&universe).vitals.unwrap().periods;
    let counts =
        periods.iter().map(|(period, cells)| format!("{} of {period}", cells.population()));
    assert_eq!(counts.collect::<Vec<_>>(), ["25 of 1", "4 of 2", "64 of 3"]);
    assert!(
        boundless_life::Pattern::from(periods[0].1.clone()).combined(&pair, Op::AndNot).is_empty()
    );
}

#[test]
fn a_pattern_does_the_same_at_both_ends_of_its_range_of_rules() {
    for name in ["block", "toad", "pulsar", "pentadecathlon", "glider", "copperhead"] {
        let rules = identify(&named(name)).vitals.unwrap().rules.unwrap();
        for rule in &rules {
            let (mut life, mut other) = (named(name), in_rule(rule, named(name).pattern()));
            for _ in 0..15 {
                life.step(1u32).and(other.step(1u32)).unwrap();
                assert_eq!(life.pattern(), other.pattern(), "{name} in {rule}");
            }
            assert_eq!(identify(&other).vitals.unwrap().rules.as_ref(), Some(&rules), "{name}");
        }
    }
}

#[test]
fn other_families_have_the_figures_that_apply() {
    let fields = "heat mod minPopulation minRule";
    let brain = read("x = 2, y = 2, rule = /2/3\n2A$2B!");
    assert_eq!(figures(&brain, fields), json!([6.0, "1", "4", null]));
    let trailing = read("x = 3, y = 3, rule = LifeHistory\nBAB$2BA$3A!");
    assert_eq!(figures(&trailing, fields), json!([4.0, "2", "5", "B3aijn/S2ae3jnr"]));
    let hexagons = read("x = 2, y = 1, rule = B2/SH\n2o!");
    assert_eq!(figures(&hexagons, "period heat minRule"), json!(["2", 4.0, null]));
    let on_torus = in_rule("B3/S23:T8,8", named("glider").pattern());
    assert_eq!(figures(&on_torus, "period heat stator minRule"), json!(["32", 4.0, "0", null]));
}

#[test]
fn every_name_belongs_to_the_code_that_a_census_gives_its_object() {
    let common = include_str!("../../src/studio/analysis/census/names.txt");
    let rare = include_str!("../../src/studio/analysis/census/lexicon.txt");
    assert!(common.lines().count() > 200 && rare.lines().count() > 180);
    for (code, name) in common.lines().chain(rare.lines()).filter_map(|line| line.split_once(' ')) {
        assert_eq!(object_name(code), Some(name));
        if code.starts_with("xs") || code.len() < 40 {
            let census = identify(&read(code)).census.unwrap();
            assert_eq!((census.objects.len(), census.species[0].name), (1, Some(name)));
        }
    }
    assert_eq!(census_now(&read("xs14_g88m952z121")).species[0].name, Some("bi-loaf"));
}
