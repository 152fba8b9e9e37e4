//! Rule files, and the book that holds them.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;
use crate::problem::Code;
use crate::task::{Budget, Halt, Task};

fn read(text: &str) -> Result<Rule, Problem> {
    let mut book = Rulebook::new();
    let name = book.add_text(text)?;
    Rule::resolve(&name, &book, false)
}

fn table(states: usize, neighbourhood: &str, symmetry: &str, lines: &str) -> String {
    format!(
        "@RULE Test\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n{lines}\n"
    )
}

/// Each cell takes the state of the cell to its south.
const RISING: &str = "@RULE Rising\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=6\n\
    1 0 0\n1 1 1\n2 0 1\n3 2 2\n4 3 3\n5 4 4\n";

/// Every order of a ring's places that a symmetry allows.
fn orders(symmetry: &str, ring: usize) -> Vec<Vec<usize>> {
    if symmetry == "permute" || symmetry == "reflect" {
        let insert = |order: &Vec<usize>, at, new| [&order[..at], &[new], &order[at..]].concat();
        let grow = |all: Vec<Vec<usize>>, new: usize| {
            all.iter().flat_map(|order| (0..=new).map(move |at| insert(order, at, new))).collect()
        };
        return (0..ring).fold(vec![Vec::new()], grow);
    }
    let turns = symmetry.chars().find_map(|c| c.to_digit(10)).unwrap_or(1) as usize;
    let turned = |turn| (0..ring).map(|place| (place + turn * ring / turns) % ring).collect();
    let mut all: Vec<Vec<usize>> = (0..turns).map(turned).collect();
    if symmetry.contains("reflect") {
        all.extend(
            all.clone().iter().map(|order| order.iter().map(|p| (ring - p) % ring).collect()),
        );
    }
    all
}

#[test]
fn a_compiled_table_gives_the_first_line_that_fits() {
    const SETS: [&[u8]; 6] = [&[0], &[1], &[2], &[0, 1], &[1, 2], &[0, 1, 2]];
    let mut dice = dice();
    // The places are those in a block, in reading order.
    for (neighbourhood, places, symmetries) in [
        ("oneDimensional", &[3, 5][..], "none reflect permute"),
        ("vonNeumann", &[1, 5, 7, 3], "none rotate4 rotate4reflect reflect_horizontal permute"),
        ("hexagonal", &[1, 5, 8, 7, 3, 0], "none rotate2 rotate3 rotate6 rotate6reflect permute"),
        (
            "Moore",
            &[1, 2, 5, 8, 7, 6, 3, 0],
            "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute",
        ),
    ] {
        for symmetry in symmetries.split(' ') {
            let orders = orders(symmetry, places.len());
            let (mut text, mut lines) = (String::new(), Vec::new());
            for _ in 0..if orders.len() > 100 { 4 } else { 30 } {
                let sets: Vec<_> = places.iter().map(|_| SETS[dice(8).min(5)]).collect();
                let (own, output) = (1 + dice(2) as u8, dice(3) as u8);
                let mut line = own.to_string();
                for (place, set) in sets.iter().enumerate() {
                    text += &format!(
                        "var v{place}={}\n",
                        format!("{set:?}").replace('[', "{").replace(']', "}")
                    );
                    line += &format!(",v{place}");
                }
                text += &format!("{line},{output}\n");
                lines.push((own, sets, output));
            }
            let rule = read(&table(3, neighbourhood, symmetry, &text)).unwrap();
            let mut changes = 0;
            for _ in 0..if orders.len() > 1000 { 60 } else { 400 } {
                let block = [(); 9].map(|()| dice(3) as u8);
                let fits = |sets: &[&[u8]], order: &[usize]| {
                    places.iter().zip(order).all(|(&place, &set)| sets[set].contains(&block[place]))
                };
                let first = lines.iter().find(|(own, sets, _)| {
                    *own == block[4] && orders.iter().any(|order| fits(sets, order))
                });
                let expected = first.map_or(block[4], |line| line.2);
                assert_eq!(next(&rule, block), expected, "{neighbourhood} {symmetry} {block:?}");
                changes += usize::from(expected != block[4]);
            }
            assert!(changes > 0, "{neighbourhood} {symmetry}");
        }
    }
}

#[test]
fn a_repeated_variable_is_bound_and_its_values_are_tried_in_order() {
    let lines = "var b={1,2}\nvar a={2,1}\n1,a,a,3\n0,b,a,b";
    let rule = read(&table(4, "oneDimensional", "reflect", lines)).unwrap();
    let row = |[west, own, east]: [u8; 3]| next(&rule, [0, 0, 0, west, own, east, 0, 0, 0]);
    assert_eq!([[2, 1, 2], [1, 1, 2], [2, 0, 2], [2, 0, 1], [1, 0, 2]].map(row), [3, 1, 2, 1, 1]);
}

#[test]
fn a_tree_reads_its_cells_in_gollys_order() {
    let rule = read(RISING).unwrap();
    let lit = |place| next(&rule, std::array::from_fn(|other| u8::from(other == place)));
    assert_eq!([1, 3, 4, 5, 7].map(lit), [0, 0, 0, 0, 1]);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = table(3, "vonNeumann", "rotate4", "0,1,0,0,0,2");
    for text in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \t\n  "),
        clean.replace(',', ",\u{a0}").replace(':', " : "),
        clean.replace("0,1,0,0,0,2", "010002 # packed"),
        format!("x = 1, y = 1, rule = Test\nA!\n{clean}@FUTURE\n0,0\n@TABLE\nignored"),
    ] {
        assert_eq!(read(&text), read(&clean), "{text:?}");
    }
    let mut book = Rulebook::new();
    book.add_named("Test", clean.split_once("@TABLE").unwrap().1).unwrap();
    book.add_named("Rising", RISING.split_once("@TREE").unwrap().1).unwrap();
    assert_eq!(Rule::resolve("test", &book, false), read(&clean));
    assert_eq!(Rule::resolve("Rising", &book, false), read(RISING));
}

#[test]
fn mistakes_name_their_line_and_cause() {
    let plain = |lines| table(3, "vonNeumann", "none", lines);
    for (text, cause) in [
        ("n_states:2".into(), "not a rule file"),
        (
            table(300, "Moore", "none", ""),
            "Test.rule cannot be used: line 3: there can be 2 to 256",
        ),
        (table(2, "Margolus", "none", ""), "line 4: \"Margolus\" is not one of vonNeumann"),
        (table(2, "hexagonal", "rotate4", ""), "\"rotate4\" is not one of none, rotate2"),
        ("@RULE A\n@TABLE\n0,1".into(), "starts with n_states"),
        (plain("0,1,0,0,0"), "line 6: a transition needs 6 entries"),
        (plain("0,3,0,0,0,1"), "\"3\" is neither"),
        (plain("0,a,0,0,0,1"), "\"a\" is neither"),
        (plain("var a={}"), "at least one state"),
        (plain("var a={1,2}\n0,1,0,0,0,a"), "not among the inputs"),
        (plain("000001"), "fill the whole universe"),
        (RISING.replace("5 4 4", ""), "cut short"),
        (RISING.replace("4 3 3", "4 3 2"), "line 10: a node needs"),
        (RISING.replace("=4", "=6"), "(4 or 8)"),
    ] {
        let message = read(&text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let all = (0..256).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    let bound =
        |line| table(256, "Moore", "none", &format!("var a={all}\nvar b=a\nvar c=a\n{line}"));
    for (text, cause) in [
        (format!("@RULE Long\n{}", " ".repeat(LONGEST_RULE_FILE)), "16 MiB"),
        (bound("1,a,a,b,b,c,c,0,0,2"), "1,000,000 transitions"),
        (bound("1,a,b,0,0,0,0,b,a,2"), "decision tree"),
    ] {
        let problem = read(&text).unwrap_err();
        assert!(
            problem.code == Code::RULE_TOO_LARGE && problem.to_string().contains(cause),
            "{problem}"
        );
    }
}

#[test]
fn compiling_can_stop_and_is_done_once() {
    let mut book = Rulebook::new();
    book.add(&table(200, "Moore", "none", "1,2,3,4,5,6,7,8,9,10")).unwrap();
    let pauses = || {
        let mut task = Task::new(book.prepare("Test:T30"));
        (0..)
            .take_while(|_| task.run(&Budget::new(&|| 0.0, 0.0), usize::MAX) == Err(Halt::Yielded))
            .count()
    };
    assert!(pauses() > 10);
    assert_eq!(pauses(), 0);
}

#[test]
fn a_table_acts_as_a_known_rule_only_if_no_case_differs() {
    let acts_as = |lines: &str, known: &str| {
        let any = ["a", "b", "c", "d"].map(|name| format!("var {name}={{0,1,2}}\n")).concat();
        let text =
            table(3, "vonNeumann", "permute", &format!("{any}var x={{0,2}}\nvar y=x\n{lines}"));
        crate::task::complete(read(&text).unwrap().acts_as(&rule(known)))
    };
    let brain = "0,1,1,x,y,1\n1,a,b,c,d,2\n2,a,b,c,d,0";
    assert!(acts_as(brain, "/2/3V"));
    assert!(!acts_as(&format!("2,2,2,2,2,2\n{brain}"), "/2/3V"));
    assert!(!acts_as(brain, "/2/3") && !acts_as(brain, "/2/4V"));
}

#[test]
fn a_file_wins_over_a_name_but_not_over_a_notation() {
    let mut book = Rulebook::new();
    for (name, is_used) in [
        ("Seeds", true),
        ("WireWorld", true),
        ("3State", true),
        ("Life", false),
        ("LifeHistory", false),
        ("B3_S23", false),
    ] {
        book.add_named(name, RISING).unwrap();
        assert_eq!(Rule::resolve(name, &book, true).unwrap().file().is_some(), is_used, "{name}");
    }
}

#[test]
fn folders_are_asked_once_for_a_name_that_cannot_leave_them() {
    static ASKED: AtomicUsize = AtomicUsize::new(0);
    let book = Rulebook::new().with_folders(|name| {
        ASKED.fetch_add(1, Ordering::Relaxed);
        assert!(!name.contains(['/', '\\']));
        (name == "Up").then(|| RISING.into())
    });
    for text in ["Up", "Up:T9", "B3/S23"] {
        Rule::resolve(text, &book.clone(), false).unwrap();
    }
    assert_eq!(ASKED.load(Ordering::Relaxed), 1);
    assert_eq!(Rule::resolve("x/../Up", &book, false).unwrap_err().code, Code::UNKNOWN_RULE);
}

#[test]
fn a_look_is_gathered_from_related_files_and_travels_with_the_rule() {
    let mut book = Rulebook::new().with_folders(|name| match name {
        "Up-1" => Some(format!("{RISING}@COLORS\n1 9 9 9")),
        "Up-shared" => {
            Some("@RULE Up-shared\n@NAMES\n1 the bubble\n7 none\n@ICONS\nhexagons".into())
        }
        _ => None,
    });
    let plain = Rule::resolve("Up-1", &book, false).unwrap();
    book.add("@RULE Up-1\n@COLORS\n0 1 2 3 dark\n1,4,5,6 # 7 8\n9 1 1 1").unwrap();
    let rule = Rule::resolve("Up-1", &book, false).unwrap();
    let look = rule.look();
    assert_eq!((&look.colours[..], look.colouring), (&[[1, 2, 3], [4, 5, 6]][..], Colouring::File));
    assert_eq!((&*look.names[1].english, rule.lattice()), ("the bubble", Lattice::Hexagonal));
    assert_eq!(rule, plain);
    let carried = read(rule.file().unwrap()).unwrap();
    assert_eq!((carried.look(), carried.file(), &carried), (look, rule.file(), &rule));
}

#[test]
fn a_file_without_transitions_recolours_a_built_in_rule() {
    let recoloured = read("@RULE WireWorld\n@COLORS\n0 0 200 100 0 0").unwrap();
    assert_eq!(recoloured.look().colours[1..], [[0, 0, 200], [50, 0, 100], [100, 0, 0]]);
    assert_eq!(recoloured, rule("WireWorld"));
}

#[test]
fn the_last_icon_serves_the_remaining_states_and_a_broken_set_is_ignored() {
    let rows = "\"A......\"\n".repeat(7);
    let xpm =
        format!("XPM\n/* size */\n\"7 7 2 1\"\n\". c #000000\"\n\"A c #FF0080\" pink\n{rows}");
    let icons =
        |text: &str| read(&format!("@RULE WireWorld\n@ICONS\n{text}")).unwrap().look().icons;
    let Icons::Bitmaps(sets) = icons(&format!("XPM\n\"15 15 1 1\"\n{xpm}")) else {
        panic!("no icons")
    };
    let [IconSet { size: 7, is_grey: false, pixels }] = &sets[..] else { panic!("{sets:?}") };
    assert_eq!((pixels.len(), pixels[98], pixels[99]), (3 * 49, [255, 0, 128], [0; 3]));
    assert_eq!(icons(&xpm.replace("A.", "B.")), Icons::None);
}
