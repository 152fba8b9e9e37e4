//! The outlines and widths of letters, from the system's fonts.

use std::cell::{LazyCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use fontdb::{Database, Family, ID, Query, Weight};
use zeno::{Command, PathBuilder};

/// Tried in this order, and then every other font.
const FAMILIES: [&str; 13] = [
    "Segoe UI",
    "Helvetica Neue",
    "Noto Sans",
    "Liberation Sans",
    "Arial",
    "DejaVu Sans",
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "Noto Sans CJK SC",
    "Source Han Sans SC",
    "WenQuanYi Micro Hei",
    "Droid Sans Fallback",
];

/// A letter, in ems from the start of its baseline.
pub struct Glyph {
    pub advance: f32,
    /// `None` if no font has the letter.
    pub outline: Option<Vec<Command>>,
}

pub struct Fonts {
    /// Most pictures have no text, and need not look for fonts.
    found: LazyCell<(Database, Vec<ID>)>,
    glyphs: RefCell<HashMap<char, Rc<Glyph>>>,
}

impl Fonts {
    pub fn new() -> Self {
        Self { found: LazyCell::new(system_fonts), glyphs: RefCell::default() }
    }

    pub fn glyph(&self, letter: char) -> Rc<Glyph> {
        let find = || {
            let (database, order) = &*self.found;
            let in_font =
                |&id| database.with_face_data(id, |data, index| read(data, index, letter));
            // An SVG's reader may have the letter, so it still gets its likely room.
            let guess = Glyph { advance: if is_wide(letter) { 1.0 } else { 0.6 }, outline: None };
            Rc::new(order.iter().find_map(|id| in_font(id).flatten()).unwrap_or(guess))
        };
        self.glyphs.borrow_mut().entry(letter).or_insert_with(find).clone()
    }

    /// In ems.
    pub fn width(&self, text: &str) -> f32 {
        text.chars().map(|letter| self.glyph(letter).advance).sum()
    }

    /// A letter that was asked for, and that no font has.
    pub fn missing(&self) -> Option<char> {
        let glyphs = self.glyphs.borrow();
        glyphs.iter().filter(|(_, glyph)| glyph.outline.is_none()).map(|(&letter, _)| letter).min()
    }
}

/// Chinese and Japanese characters, after any of which a line may end.
pub fn is_wide(letter: char) -> bool {
    matches!(letter, '\u{2e80}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}')
}

fn system_fonts() -> (Database, Vec<ID>) {
    let mut database = Database::new();
    database.load_system_fonts();
    let bold = |name| {
        let families = &[Family::Name(name)];
        database.query(&Query { families, weight: Weight::SEMIBOLD, ..Query::default() })
    };
    let order =
        FAMILIES.into_iter().filter_map(bold).chain(database.faces().map(|face| face.id)).collect();
    (database, order)
}

fn read(data: &[u8], index: u32, letter: char) -> Option<Glyph> {
    let face = ttf_parser::Face::parse(data, index).ok()?;
    let id = face.glyph_index(letter)?;
    let mut pen = Pen { path: Vec::new(), em: face.units_per_em().into() };
    // A font of coloured pictures has the letter, but no outline of it.
    if face.outline_glyph(id, &mut pen).is_none() && !letter.is_whitespace() {
        return None;
    }
    Some(Glyph {
        advance: f32::from(face.glyph_hor_advance(id)?) / pen.em,
        outline: Some(pen.path),
    })
}

struct Pen {
    path: Vec<Command>,
    em: f32,
}

impl Pen {
    /// In a font, y grows upwards.
    fn at(&self, x: f32, y: f32) -> (f32, f32) {
        (x / self.em, -y / self.em)
    }
}

impl ttf_parser::OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.at(x, y);
        self.path.move_to(to);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.at(x, y);
        self.path.line_to(to);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (control, to) = (self.at(x1, y1), self.at(x, y));
        self.path.quad_to(control, to);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (first, second, to) = (self.at(x1, y1), self.at(x2, y2), self.at(x, y));
        self.path.curve_to(first, second, to);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
