//! Larger than Life and HROT.

use super::*;

fn law(text: &str) -> Shared<LongRange> {
    let Law::Range(law) = rule(text).law().clone() else { panic!("{text} has no range") };
    law
}

#[test]
fn spellings_become_canonical() {
    for (text, canonical) in [
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r5, c2, m1, s34..58, b34..45, nm", "R5,C0,M1,S34..58,B34..45,NM"),
        ("R2,C3,S9,2-4,5,B7,NM", "R2,C3,S2-5,9,B7"),
        ("R2,C2,S,B,N+", "R2,C0,S,B,N+"),
        ("R2,C2,M1,S0..3,B2..2,N3", "R2,C0,M1,S1..3,B2..2,N3"),
        ("R2,C2,M1,S3,5,B2", "R2,C0,S2,4,B2"),
        ("R1,C3,S2,B3,Nw1111c1111,012h", "R1,C3,S2,B3,NW1111C1111,012H"),
        ("R2,C0,S2,B3,N@891891:P30", "R2,C0,S2,B3,N@891891:P30,30"),
        ("R10,C0,S2,B3,NL:T0,50", "R10,C0,S2,B3,NL:T40,50"),
    ] {
        assert_canonical(text, canonical);
    }
}

#[test]
fn refusals_name_the_cause() {
    for (text, cause) in [
        ("R501,C0,S2,B3", "1 to 500"),
        ("R51,C0,S2,B3,NG", "50 with NG"),
        ("R99999999999,C0,S2,B3", "1 to 500"),
        ("R2,C257,S2,B3", "256 states"),
        ("R2,C0,S2", "write it as"),
        ("R2,C0,S25,B3", "whole neighbourhood"),
        ("R2,C0,S5-2,B3", "lower to the higher"),
        ("R2,C3,S2,B0", "B0"),
        ("R2,C0,S2,B3,NZ", "N takes"),
        ("R2,C0,S2,B3,N@89189", "every four cells"),
        ("R1,C0,S2,B3,NW1111", "each cell"),
        ("R1,C3,S2,B3,NW111101111,01", "each state"),
        ("R2,C0,S2,B3:K30*,30", "only P"),
        ("R2,C0,S2,B3:T30+1,30", "no shift"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn neighbourhoods_have_their_sizes() {
    let size = |letter| *law(&format!("R3,C0,S,B,N{letter}")).possible_sums().end() - 1;
    let sizes: Vec<_> = "MNC2BD+X*#HA3LG".chars().map(size).collect();
    assert_eq!(sizes, [48, 24, 36, 28, 24, 24, 12, 12, 24, 24, 36, 18, 9, 72, 256]);
}

#[test]
fn listed_weights_are_in_reading_order_with_a_sign_bit() {
    let weights =
        |text| [(-1, -1), (0, 0), (1, 0), (0, 1)].map(|(dx, dy)| law(text).weight(dx, dy));
    assert_eq!(weights("R1,C0,S,B,NW1234d67f0"), [1, -5, 6, -7]);
    assert_eq!(weights("R1,C0,S,B,NW7f00000085100081ff"), [127, -5, 16, -1]);
    assert_eq!(weights("R1,C0,S,B,N@88"), [1, 1, 1, 0]);
}

#[test]
fn a_triangle_has_its_wide_side_beyond_its_base() {
    let is_born =
        |text, x, dy| rule(text).next(false, x, 0, |a, b| u8::from((a, b) == (2, dy))) == 1;
    let plane = "R1,C0,S,B1,NL";
    assert_eq!(
        [is_born(plane, 0, -1), is_born(plane, 0, 1), is_born(plane, 1, 1)],
        [true, false, true]
    );
    assert!(is_born("R1,C0,S,B1,NL:T10,8", 0, 1), "a grid's top left cell points down");
}

#[test]
fn a_range_of_one_agrees_with_the_same_rule_as_counts() {
    for (long, short) in [
        ("1,3,3,3,4", "Life"),
        ("R1,C4,S3-5,B2", "345/2/4"),
        ("R1,C0,S3-4,B2,NH", "B2/S34H"),
        ("R1,C0,S2-3,B0,3", "B03/S23"),
        ("R1,C0,M1,S3..4,B0..2,NN", "B012/S23V"),
        ("R1,C0,S0-4,6-8,B0-4,7-8", "AntiLife"),
        ("R1,C0,S2-3,B0,3,NW111101111", "B03/S23"),
        // Each dead neighbour counts 1, and each live one 3.
        ("R1,C0,S12,14,B14,NW111101111,13", "Life"),
    ] {
        let (long, short) = (rule(long), rule(short));
        assert_eq!(long.alternates(), short.alternates());
        for (cells, odd) in (0..1024).map(|n| (n / 2, n % 2 == 1)) {
            let at = |dx: i64, dy: i64| (cells >> (4 + 3 * dy + dx) & 1) as u8;
            assert_eq!(long.next(odd, 0, 0, at), short.next(odd, 0, 0, at), "{long}: {cells:o}");
        }
    }
}

#[test]
fn a_negative_sum_meets_no_count() {
    let rule = rule("R1,C0,S0-1,B1,NW900000001");
    assert_eq!([0, 1].map(|corner| next(&rule, [corner, 0, 0, 0, 1, 0, 0, 0, 0])), [1, 0]);
}
