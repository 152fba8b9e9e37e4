use std::cell::Cell;

use num_bigint::BigUint;

use super::*;
use crate::format::{Document, ReadOptions, read, read_with};
use crate::pattern::{Op, Pattern, Plane, Point, Rect};
use crate::problem::{Code, Problem};
use crate::task::{Budget, complete};
use crate::universe::Universe;

const GLIDER: &str = "bo$2bo$3o!";
const LWSS: &str = "bo2bo$o$o3bo$4o!";
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
                   10bo5bo7bo$11bo3bo$12b2o!";
const BLACK_ON_WHITE: Colours = Colours { background: 0xffffff, cell: 0, grid: None };

fn options(medium: Medium) -> Options {
    Options {
        medium,
        subject: Subject::Whole,
        size: 200,
        colours: Colours { grid: Some(0xcccccc), ..BLACK_ON_WHITE },
        palette: None,
        frames: None,
        step: None,
        story: Default::default(),
        may_start_later: true,
        delay: 100,
        memory_limit: 64 << 20,
    }
}

fn document(text: &str) -> Document {
    read(text.as_bytes()).unwrap().document
}

/// A picture with its file.
#[derive(Debug)]
struct Picture {
    bytes: Vec<u8>,
    width: u32,
    height: u32,
    frames: u32,
    is_seamless: bool,
}

fn painting(document: Document, options: Options) -> PictureTask<Picture> {
    PictureTask::new(options.memory_limit, async move |progress| {
        let mut bytes = Vec::new();
        let super::Picture { width, height, frames, is_seamless } =
            super::paint(document, &options, progress, &mut bytes).await?;
        Ok(Picture { bytes, width, height, frames, is_seamless })
    })
}

/// Paints on budgets of nothing, and checks that progress never goes back.
fn paint(document: Document, options: Options) -> Result<Picture, PictureError> {
    let time = Cell::new(0.0);
    let clock = || time.replace(time.get() + 1.0);
    let (mut task, mut done) = (painting(document, options), 0.0);
    loop {
        if let Some(picture) = task.run(&Budget::new(&clock, 0.0))? {
            return Ok(picture);
        }
        assert!((done..=1.0).contains(&task.progress()));
        done = task.progress();
    }
}

fn png_pixels(picture: &Picture) -> Vec<u8> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(&picture.bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

fn gif_frames(picture: &Picture) -> Vec<Vec<u8>> {
    let mut decoder = gif::Decoder::new(&picture.bytes[..]).unwrap();
    let mut screen = vec![0; (picture.width * picture.height) as usize];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let start = usize::from(frame.top) * picture.width as usize;
        for (shown, &new) in screen[start..].iter_mut().zip(frame.buffer.iter()) {
            *shown = if Some(new) == frame.transparent { *shown } else { new };
        }
        frames.push(screen.clone());
    }
    frames
}

fn live_pixels(pixels: &[u8]) -> usize {
    pixels.iter().filter(|&&index| index > 1).count()
}

#[test]
fn a_png_shows_exactly_the_cells_of_its_area() {
    let subject = Subject::View(Rect::new(0, 1, 4, 2));
    let options = Options { subject, size: 50, colours: BLACK_ON_WHITE, ..options(Medium::Png) };
    let picture = paint(document(GLIDER), options).unwrap();
    let text: String =
        png_pixels(&picture).iter().map(|&i| if i > 1 { 'O' } else { '.' }).collect();
    assert_eq!(text, ["....OO..", "....OO..", "OOOOOO..", "OOOOOO.."].concat());
}

#[test]
fn a_vast_pattern_fits_the_size_and_lone_cells_stay_visible() {
    let picture = paint(document("o1000000000000000000000$999999999999bo!"), options(Medium::Png));
    let picture = picture.unwrap();
    assert!((101..=200).contains(&picture.height));
    assert_eq!(live_pixels(&png_pixels(&picture)), 2);
}

#[test]
fn an_svg_has_each_run_and_its_title_as_text() {
    let picture =
        paint(document("#N </title><script>&\nbo$2bo$3o!"), options(Medium::Svg)).unwrap();
    let text = String::from_utf8(picture.bytes).unwrap();
    assert!(text.contains("<title>&lt;/title&gt;&lt;script&gt;&amp;</title>"), "{text}");
    assert!(text.contains("M3 2h1v1h-1zM4 3h1v1h-1zM2 4h3v1h-3z"), "{text}");
}

#[test]
fn an_svg_past_the_file_limit_is_refused_at_once() {
    let pattern = Pattern::filled(&Rect::new(0, 0, 1u64 << 40, 1u64 << 40));
    let result = paint(Document { pattern, ..Document::default() }, options(Medium::Svg));
    assert!(matches!(
        result,
        Err(PictureError::Refused(Problem { code: Code::SVG_TOO_LARGE, .. }))
    ));
}

#[test]
fn a_gif_of_a_repeating_pattern_is_one_loop_with_every_cell_in_view() {
    let torus = "x = 3, y = 3, rule = Life:T8,8\nbo$2bo$3o!";
    for (text, period) in [("2o$2o!", 1), ("3o!", 2), (GLIDER, 4), (LWSS, 4), (torus, 32)] {
        let picture = paint(document(text), options(Medium::Gif)).unwrap();
        let frames = gif_frames(&picture);
        assert_eq!((frames.len(), picture.is_seamless), (period, true), "{text}");
        let Document { pattern, rule, generation, .. } = document(text);
        let mut universe = Universe::new(pattern, rule, generation);
        for frame in frames {
            assert_eq!(BigUint::from(live_pixels(&frame)), universe.population() * 49u8, "{text}");
            universe.step(1u8).unwrap();
        }
    }
}

#[test]
fn the_camera_glides_so_that_the_next_loop_has_the_same_pixels() {
    for ship in [GLIDER, LWSS] {
        let film = |step: u8| {
            let subject = Subject::View(Rect::new(-5, -5, 15, 15));
            let options = Options { subject, step: Some(step.into()), ..options(Medium::Gif) };
            gif_frames(&paint(document(ship), options).unwrap())
        };
        assert_eq!(film(1), film(5));
    }
}

#[test]
fn a_selected_spaceship_loops_on_its_own() {
    let subject = Subject::Selection(Rect::new(0, 0, 3, 3));
    let picture = paint(document("bo$2bo$3o30b3o!"), Options { subject, ..options(Medium::Gif) });
    let frames = gif_frames(&picture.unwrap());
    assert_eq!(frames.iter().map(|frame| live_pixels(frame)).collect::<Vec<_>>(), [5 * 49; 4]);
}

#[test]
fn a_gun_loops_once_its_stream_has_reached_the_edge() {
    let area = Rect::new(-4, -4, 70, 50);
    let film = |start: &Document, subject, frames| {
        paint(start.clone(), Options { subject, frames, ..options(Medium::Gif) }).unwrap()
    };
    let gun = document(GUN);
    let mut universe = Universe::new(gun.pattern.clone(), gun.rule.clone(), BigUint::ZERO);
    universe.step(3000u32).unwrap();
    let later = Document { pattern: universe.pattern(), ..gun.clone() };
    let two_loops = gif_frames(&film(&later, Subject::View(area.clone()), Some(60)));

    for subject in [Subject::View(area.clone()), Subject::Selection(area)] {
        let picture = film(&gun, subject, None);
        assert!(picture.is_seamless);
        assert!([gif_frames(&picture), gif_frames(&picture)].concat() == two_loops);
    }
    let whole = film(&gun, Subject::Whole, None);
    assert_eq!((whole.frames, whole.is_seamless), (30, true));
}

#[test]
fn a_view_does_not_loop_past_what_is_about_to_happen() {
    let glider_at_a_blinker = "bo$2bo$3o18$20b3o!";
    let r_pentomino = "20$21b2o$20b2o$21bo!";
    for text in [glider_at_a_blinker, r_pentomino] {
        let subject = Subject::View(Rect::new(14, 14, 16, 16));
        let picture = paint(document(text), Options { subject, ..options(Medium::Gif) }).unwrap();
        assert_eq!((picture.frames, picture.is_seamless), (120, false), "{text}");
    }
}

#[test]
fn other_patterns_are_filmed_for_a_fixed_length() {
    let picture = paint(document("5o!"), options(Medium::Gif)).unwrap();
    assert_eq!((gif_frames(&picture).len(), picture.is_seamless), (120, false));
    let picture = paint(document(GLIDER), Options { frames: Some(9), ..options(Medium::Gif) });
    assert_eq!(gif_frames(&picture.unwrap()).len(), 9);
}

#[test]
fn a_large_picture_is_made_in_many_slices() {
    let pattern = (0..500 * 500).filter(|i| i * i % 7 < 2).map(|i| (i % 500, i / 500)).collect();
    let document = Document { pattern, ..Document::default() };
    for medium in [Medium::Png, Medium::Svg, Medium::Gif] {
        let options = Options { size: 2048, frames: Some(1), ..options(medium) };
        let (mut task, mut slices) = (painting(document.clone(), options), 1);
        while task.run(&Budget::new(&|| 0.0, 0.0)).unwrap().is_none() {
            slices += 1;
        }
        assert!(slices > 20, "{medium:?} took {slices}");
    }
}

#[test]
fn a_picture_that_needs_too_much_memory_is_refused_by_the_limit() {
    let options = |medium| Options { size: MAX_SIZE, memory_limit: 2 << 20, ..options(medium) };
    let square = || document("o300b$300$300bo!");
    let error = paint(square(), options(Medium::Gif)).unwrap_err();
    assert_eq!(error.to_string(), "the picture needs more than the memory limit of 2 MiB");
    // A PNG is never held as pixels.
    assert!(paint(square(), options(Medium::Png)).unwrap().width > 7000);
}

fn in_rule(rule: &str, cells: &str) -> Document {
    let options = ReadOptions { marks: true, ..ReadOptions::default() };
    let text = format!("x = 0, y = 0, rule = {rule}\n{cells}");
    read_with(text.as_bytes(), &options).unwrap().document
}

/// The colours of a PNG's pixels.
fn png_colours(picture: &Picture) -> Vec<[u8; 3]> {
    let reader = png::Decoder::new(std::io::Cursor::new(&picture.bytes)).read_info().unwrap();
    let palette = reader.info().palette.as_ref().unwrap().as_chunks::<3>().0.to_vec();
    png_pixels(picture).into_iter().map(|index| palette[usize::from(index)]).collect()
}

const TINTED: &str = "AB!\n@RULE Tinted\n@TABLE\nn_states:3\nneighborhood:oneDimensional\n\
                      symmetries:none\n1022\n2101\n2011\n1202\n@COLORS\n0 0 0 40\n1 255 0 0\n2 0 255 0";

#[test]
fn pictures_have_the_colours_of_the_rule_file_or_those_that_are_given() {
    let (navy, red, green) = ([0, 0, 40], [255, 0, 0], [0, 255, 0]);
    let subject = Subject::View(Rect::new(0, 0, 3, 1));
    let small = |medium| Options { subject: subject.clone(), size: 16, ..options(medium) };
    let tinted = |options| paint(in_rule("Tinted", TINTED), options).unwrap();
    assert_eq!(png_colours(&tinted(small(Medium::Png))), [red, green, navy]);
    let given = Options { palette: Some(vec![green, navy, red]), ..small(Medium::Png) };
    assert_eq!(png_colours(&tinted(given)), [navy, red, green]);

    let svg = String::from_utf8(tinted(small(Medium::Svg)).bytes).unwrap();
    for part in [r##"fill="#000028""##, r##""#ff0000" d="M0 0h1"##, r##""#00ff00" d="M1 0h1"##] {
        assert!(svg.contains(part), "{svg}");
    }
    let frames = gif_frames(&tinted(small(Medium::Gif)));
    assert_eq!(frames.len(), 2);
    assert!(frames[0][0] != frames[0][1] && frames[0][..2] == [frames[1][1], frames[1][0]]);
}

#[test]
fn large_cells_show_their_icons() {
    let icons = ["#......", "##.....", "###....", "####...", "#####..", "######.", "######o"];
    let rows = icons.map(|row| format!("\"{row}\"\n")).concat();
    let text = format!(
        "{TINTED}\n@ICONS\nXPM\n\"7 7 3 1\"\n\". c #000000\"\n\"# c #FFFFFF\"\n\"o c #808080\"\n{rows}"
    );
    let subject = Subject::View(Rect::new(1, 0, 1, 1));
    let sized = |size, medium| {
        let options = Options { subject: subject.clone(), size, ..options(medium) };
        paint(in_rule("Tinted", &text), Options { colours: BLACK_ON_WHITE, ..options }).unwrap()
    };
    let colour = |pixel| match pixel {
        '#' => [0, 255, 0],
        'o' => [0, 127, 20],
        _ => [0, 0, 40],
    };
    let expected: Vec<_> = icons.concat().chars().map(colour).collect();
    assert_eq!(png_colours(&sized(7 * 25, Medium::Png)), expected);
    assert_eq!(png_colours(&sized(6 * 25, Medium::Png)), [[0, 255, 0]; 36]);

    let svg = String::from_utf8(sized(7 * 25, Medium::Svg).bytes).unwrap();
    for part in [r##""#00ff00" d="M0 0h1v1h-1zM0 1h2v1h-2z"##, r##""url(#state2)" d="M0 0h1"##] {
        assert!(svg.contains(part), "{svg}");
    }
}

#[test]
fn a_pixel_of_many_cells_has_their_colour_and_no_default_is_lost_on_white() {
    let block = |x: i64, state| Pattern::in_state(Plane::filled(&Rect::new(x, 0, 512, 512)), state);
    let pattern = block(0, 1).combined(&block(512, 2), Op::Or);
    let subject = Subject::View(Rect::new(0, 0, 1024, 512));
    let far = Options { subject, size: 2, ..options(Medium::Png) };
    let picture = paint(Document { pattern, ..in_rule("Tinted", TINTED) }, far).unwrap();
    assert_eq!(png_colours(&picture), [[255, 0, 0], [0, 255, 0]]);

    for rule in ["LifeSuper", "WireWorld", "/2/256"] {
        let document = in_rule(rule, "!");
        let row = |all: Pattern, x: u16| all.with_state([Point::new(x, 0)], x as u8);
        let pattern = (1..document.rule.states()).fold(Pattern::new(), row);
        let subject = Subject::View(pattern.bounds().unwrap());
        let options =
            Options { subject, size: 255, colours: BLACK_ON_WHITE, ..options(Medium::Png) };
        let colours = png_colours(&paint(Document { pattern, ..document }, options).unwrap());
        assert!(colours.iter().all(|colour| colour.iter().any(|&channel| channel < 200)), "{rule}");
    }
}

/// How many pixels of each row are alive, from the first such row to the last.
fn row_widths(rule: &str, cells: &str) -> Vec<usize> {
    let options = Options { size: 1000, colours: BLACK_ON_WHITE, ..options(Medium::Png) };
    let picture = paint(in_rule(rule, cells), options).unwrap();
    let pixels = png_pixels(&picture);
    pixels.chunks(picture.width as usize).map(live_pixels).filter(|&width| width > 0).collect()
}

#[test]
fn hexagons_and_triangles_have_their_shapes() {
    let hexagon = row_widths("B2/S34H", "o!");
    assert!(hexagon[0] < 5 && hexagon[23] == 40 && (45..=47).contains(&hexagon.len()));
    // The six neighbours and the cell itself are three cells across, whichever way round.
    let flower = row_widths("B2/S34H", "2o$3o$b2o!");
    assert_eq!(flower.iter().max(), Some(&120));
    assert!(flower.iter().zip(flower.iter().rev()).all(|(a, b)| a.abs_diff(*b) <= 8));

    let [down, up] = ["o!", "bo!"].map(|cells| row_widths("R1,C0,S4-6,B4,NL", cells));
    assert!(down.is_sorted_by(|a, b| a >= b) && down[0] > 76 && up.is_sorted() && up[0] < 4);
    let svg = paint(in_rule("R1,C0,S4-6,B4,NL", "2o!"), options(Medium::Svg)).unwrap().bytes;
    assert!(String::from_utf8(svg).unwrap().contains("M2 2h2l-1 1zM3 3h2l-1-1z"));
}

#[test]
fn no_hexagon_is_lost_however_small_the_cells_are() {
    for (far, size) in (1..40).map(|i| (i * i * i, 16 + 7 * i)) {
        let document = in_rule("B2/S34H", &format!("o{far}${far}bo!"));
        let picture = paint(document, Options { size, ..options(Medium::Png) }).unwrap();
        let pixels = png_pixels(&picture);
        let (top, bottom) = pixels.split_at(pixels.len() / 2);
        assert!(live_pixels(top) > 0 && live_pixels(bottom) > 0, "{far} in {size}");
        assert!(picture.width.max(picture.height) <= size);
    }
}

#[test]
fn a_preview_shows_the_states_of_a_pattern_on_a_torus() {
    let Document { pattern, rule, .. } = in_rule("/2/3", "2A$2B!");
    let preview = Preview { rule, cells: Some(pattern), side: 4, frames: 3, step: 2, seed: 0 };
    let states = complete(preview.film()).unwrap();
    let frames: Vec<_> = states.chunks(16).collect();
    assert_eq!(frames[0], [0, 0, 0, 0, 0, 1, 1, 0, 0, 2, 2, 0, 0, 0, 0, 0]);
    assert!(frames[1] != frames[0] && frames[2] == frames[0]);
    let soup = complete(Preview { cells: None, side: 20, ..preview }.film()).unwrap();
    assert!(soup.len() == 3 * 400 && soup.contains(&2));
}

#[test]
fn a_gif_of_any_colours_keeps_the_first_exactly_and_has_room_for_late_ones() {
    let ramps = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]];
    let first: Vec<[u8; 3]> =
        ramps.iter().flat_map(|ramp| (0..=255).map(|shade| ramp.map(|on| on * shade))).collect();
    let mut second = first.clone();
    second[700] = [255, 128, 0];
    let mut reel = complete(ColourReel::new((256, 4), 100, Vec::new())).unwrap();
    for frame in [&first, &second] {
        complete(reel.add_rows(frame.iter().copied())).unwrap();
        reel.cut().unwrap();
    }
    let file = reel.finish().unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(&file[..]).unwrap();

    let shown = decoder.read_next_frame().unwrap().unwrap().buffer.as_chunks::<4>().0.to_vec();
    let error = |at: usize| (0..3).map(|i| shown[at][i].abs_diff(first[at][i])).max().unwrap();
    assert!((0..50).all(|at| error(at) == 0) && (0..1024).all(|at| error(at) <= 21));
    let change = decoder.read_next_frame().unwrap().unwrap();
    let drawn: Vec<_> = change.buffer.chunks(4).filter(|pixel| pixel[3] > 0).collect();
    assert_eq!((change.top, drawn), (2, vec![&[255, 128, 0, 255][..]]));
}

#[test]
fn the_middle_of_a_cell_is_placed_on_that_cell_in_every_lattice() {
    for rule in ["Life", "B2/S34H", "R1,C0,S4-6,B4,NL"] {
        let Document { pattern, rule, .. } = in_rule(rule, "2$5bo!");
        let layout = Layout::new(Rect::new(0, 0, 9, 7), &rule, &options(Medium::Png));
        let pixels = complete(layout.shoot(&pattern, (0, 0)).pixels(0..layout.height));
        let (x, y) = layout.place(5.5, 2.5);
        assert!(pixels[y as usize * layout.width as usize + x as usize] > 1, "{rule}");
    }
}
