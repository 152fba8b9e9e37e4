//! Analysis in rules with more states or a longer range.

use boundless_life::{Pattern, Point, ReadOptions, Rule, Universe, read_with};
use boundless_model::pattern::Op;
use boundless_model::task::{Budget, complete};
use boundless_studio::analysis::{CensusTaker, Forecast, Identity, Kind, RuleKind, random_rule};

use crate::{UNLIMITED, identify, named, soup, summary};

const BUG_RULE: &str = "R7,C0,S50-90,B51-66,NC";
/// It moves four cells in three generations.
const BUG: &str = "3b8o$2b10o$b12o$14o$14o$5o4b5o$5o4b5o$5o4b5o$b3o6b3o$b3o6b3o$2b2o6b2o$\
                   3b3o2b3o$5b4o!";

fn marked(rule: &str, cells: &str) -> Universe {
    let mut options = ReadOptions::default();
    options.marks = true;
    let text = format!("x = 0, y = 0, rule = {rule}\n{cells}");
    let document = read_with(text.as_bytes(), &options).unwrap().document;
    Universe::new(document.pattern, document.rule, 0u8.into())
}

fn with_cells(rule: &str, cells: Pattern) -> Universe {
    Universe::new(cells, marked(rule, "!").rule().clone(), 0u8.into())
}

fn verdict(identity: &Identity) -> String {
    let period = identity.period.map(|period| format!(" p{period}")).unwrap_or_default();
    let speed = identity.speed().map(|speed| format!(" {speed}")).unwrap_or_default();
    format!("{}{period}{speed}", identity.kind.as_str())
}

#[test]
fn period_and_speed_are_found_in_every_family_and_no_census_is_claimed() {
    for (rule, cells, expected) in [
        ("/2/3", "2A$2B!", "spaceship p1 c orthogonal"),
        ("/2/3", "ABA$.B$2.AB!", "spaceship p4 c/4 diagonal"),
        ("/2/3:T19,23", "2A$2B!", "oscillator p23"),
        ("/2/9", "A!", "dies"),
        (BUG_RULE, BUG, "spaceship p3 4c/3 orthogonal"),
        ("R7,C0,S50-90,B51-66,NC:T50,52", BUG, "oscillator p39"),
        ("R1,C0,S4-6,B4,NL", "bo$2ob2o$2ob2o$bo!", "spaceship p3 2c/3 orthogonal"),
        ("LifeInvestigator", "3A9.J!", "oscillator p2"),
        // A circuit's population never changes, and 34 is no period that would be guessed.
        ("WireWorld", ".14CBA$C16.C$.16C!", "oscillator p34"),
        ("WireWorld", "A5C!", "settles p1"),
    ] {
        let identity = identify(&marked(rule, cells));
        assert_eq!(verdict(&identity), expected, "{rule}");
        assert!(!identity.has_census && identity.census.is_none(), "{rule}");
    }
}

#[test]
fn a_long_range_rule_agrees_with_the_two_state_rule_that_it_spells() {
    for (plain, long) in [("B3/S23", "R1,C0,S2-3,B3"), ("B0124/S1", "R1,C0,S1,B0-2,4")] {
        let mut known = 0;
        for seed in 0..4 {
            let [a, b] = [plain, long]
                .map(|rule| identify(&with_cells(&format!("{rule}:T8,8"), soup(seed, 6))));
            assert_eq!((verdict(&a), &a.settles_at), (verdict(&b), &b.settles_at), "{plain}");
            known += usize::from(a.kind != Kind::Unknown);
        }
        assert!(known > 0, "{plain}");
    }
}

#[test]
fn ships_that_part_have_settled_and_ships_that_will_meet_have_not() {
    let [up, down] = ["2A$2B!", "2B$2A!"].map(|cells| marked("/2/3", cells).pattern());
    let pair = |y: i64| {
        let cells = up.combined(&down.translated(&Point::new(0, y)), Op::Or);
        identify(&with_cells("/2/3", cells))
    };
    assert_eq!((pair(300).kind, pair(300).settles_at), (Kind::Settles, Some(0u8.into())));
    assert!(pair(-301).settles_at.is_some_and(|generation| generation > 140u8.into()));

    let bug = marked(BUG_RULE, BUG).pattern();
    let flipped = complete(boundless_studio::edit::Transform::FlipY.pattern(&bug));
    let ends = [-200, 200].map(|y| {
        let cells = bug.combined(&flipped.translated(&Point::new(0, y)), Op::Or);
        identify(&with_cells(BUG_RULE, cells)).settles_at == Some(0u8.into())
    });
    assert!(ends[0] != ends[1], "{ends:?}");
}

#[test]
fn guns_and_puffers_are_told_from_their_output_without_a_census() {
    for (name, expected) in
        [("gosper-glider-gun", "gun p30"), ("space-rake", "puffer p20 c/2 orthogonal")]
    {
        let universe = with_cells("LifeInvestigator", named(name).pattern());
        assert_eq!(verdict(&identify(&universe)), expected);
    }
    let ant = marked("Langtons-Ant", "B!");
    assert_eq!(verdict(&identify(&ant)), "puffer p104 c/52 diagonal");
}

#[test]
fn marks_are_looked_through_but_walls_count() {
    let glider = identify(&marked("LifeHistory", ".C2B$2.A$3A9.D!"));
    assert_eq!(verdict(&glider), "spaceship p4 c/4 diagonal");
    assert_eq!(summary(&glider.census.unwrap()), "1 glider");

    let walled = marked("LifeHistory", ".A$2.A$3A20$10.30F!");
    assert_eq!(identify(&walled).kind, Kind::Dies);
    assert!(!CensusTaker::new(walled.pattern(), walled.rule().clone(), 0u8.into()).applies());

    let universe = with_cells("LifeSuper", named("r-pentomino").pattern());
    let mut forecast = Forecast::new(universe.pattern(), universe.rule().clone(), 0u8.into());
    let settled = forecast.run(&Budget::new(&|| 0.0, UNLIMITED)).flatten().unwrap();
    assert_eq!(settled.generation, 1103u32.into());
}

#[test]
fn a_random_rule_neither_dies_nor_explodes_on_a_soup_that_it_was_not_tried_with() {
    use RuleKind::*;
    let mut rules: Vec<Rule> = Vec::new();
    for kind in [Totalistic, Isotropic, Hexagonal, Generations, Range] {
        let rule = complete(random_rule(kind, 1)).unwrap();
        let mut universe = Universe::new(soup(5, 120), rule.clone(), 0u8.into());
        universe.step(60u8).unwrap();
        let bounds = universe.bounds().unwrap_or_else(|| panic!("{rule} dies"));
        assert!(bounds.width < (120 + 100 * rule.range()).into(), "{rule} explodes");
        assert!(!rules.contains(&rule));
        rules.push(rule);
    }
    assert!(rules[3].states() > 2 && rules[4].range() > 1);
    assert_eq!(complete(random_rule(Totalistic, 1)).unwrap(), rules[0]);
    assert_ne!(complete(random_rule(Totalistic, 2)).unwrap(), rules[0]);
}
