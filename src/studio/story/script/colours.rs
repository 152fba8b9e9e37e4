//! Themes and colours, which become one tag of the kind `palette`.

use super::words::Words;
use crate::story::Tag;

/// LifeViewer's themes, in the order of their numbers, each as near as a few plain colours come: the
/// background, live cells from newborn to old, and dead cells from just dead to long dead.
const THEMES: [[&str; 4]; 20] = [
    ["mono", "#000", "#fff", ""],
    ["blues", "#000", "#3ef #fff", "#23e #013"],
    ["fire", "#000", "#f92 #fe3", "#a11 #201"],
    ["poison", "#000", "#3ef #fff", "#182 #021"],
    ["yellow", "#027", "#fe2 #fff", "#717 #031"],
    ["gray", "#000", "#bbb #eee", "#666 #111"],
    ["inverse", "#fff", "#000", ""],
    ["day", "#fff", "#13e #001", "#8ef #eee"],
    ["occupied", "#000", "#eee", "#eee"],
    ["red", "#000", "#eee", "#911"],
    ["lifehistory", "#000", "#2e3", "#12a #016"],
    ["generations", "#000", "#fe2 #fff", "#811 #401"],
    ["golly", "#333", "#fff", ""],
    ["mcell", "#000", "#fe2", ""],
    ["catagolue", "#cfe", "#000", "#adc"],
    ["caterer", "#334", "#fff", ""],
    ["life32", "#fff", "#118", ""],
    ["margolus", "#000", "#fe2 #fff", "#23e #013"],
    ["pca", "#000", "#bbb #eee", "#444 #111"],
    ["book", "#fff", "#000", "#cdf #fdc"],
];
/// The generations over which a cell goes from its first colour to its last.
const RAMP: u64 = 63;

#[derive(Default)]
pub struct Colours {
    theme: Option<&'static [&'static str; 4]>,
    background: Option<String>,
    grid: Option<String>,
    alive: [Option<String>; 2],
    dead: [Option<String>; 2],
    pub ageing: Option<u64>,
    pub fading: Option<u64>,
}

impl Colours {
    pub fn theme(&mut self, words: &mut Words) -> Option<()> {
        if let Some(number) = words.count(0) {
            self.theme = Some(THEMES.get(usize::try_from(number).ok()?)?);
        } else if !words.is("CUSTOM") {
            let name = words.word()?;
            self.theme = Some(THEMES.iter().find(|[own, ..]| own.eq_ignore_ascii_case(name))?);
        }
        Some(())
    }

    /// Where the colour of `subject` goes. The states of other rules keep their own colours.
    pub fn colour(&mut self, subject: &str, is_binary: bool) -> Option<&mut Option<String>> {
        Some(match subject {
            "BACKGROUND" | "0" => &mut self.background,
            "GRID" => &mut self.grid,
            _ if !is_binary => return None,
            "ALIVE" | "1" => &mut self.alive[0],
            "ALIVERAMP" => &mut self.alive[1],
            "DEAD" => &mut self.dead[0],
            "DEADRAMP" => &mut self.dead[1],
            _ => return None,
        })
    }

    pub fn tag(&self) -> Option<Tag> {
        let ramp = |ends: &[Option<String>; 2], place: usize| {
            let own: Vec<_> = ends.iter().flatten().map(String::as_str).collect();
            if own.is_empty() {
                self.theme.map(|theme| theme[place].into())
            } else {
                Some(own.join(" "))
            }
        };
        let (alive, mut trail) = (ramp(&self.alive, 2), ramp(&self.dead, 3));
        // With no background of its own, the universe is in the colour of dead cells.
        let dead = self.dead[0].as_deref().filter(|_| self.dead[1].is_none());
        let background = self.background.as_deref().or(self.theme.map(|theme| theme[1])).or(dead);
        if alive.is_none() && trail.is_none() && background.is_none() && self.grid.is_none() {
            return None;
        }
        if self.fading == Some(0) || trail.as_deref() == background {
            trail = None;
        }
        let mut tag = Tag::of("palette");
        // The script's colours were chosen to go with LifeViewer's own.
        let has_cells = alive.is_some() || trail.is_some() || background.is_some();
        let is_dark = background.is_none();
        tag.set_some("background", background.or(has_cells.then_some("#000")));
        tag.set_some("grid", self.grid.as_ref());
        tag.set_some("alive", alive.as_deref().or((has_cells && is_dark).then_some("#fff")));
        tag.set("ageing", self.ageing.unwrap_or(RAMP).max(1));
        tag.set("trail", trail.as_deref().unwrap_or(""));
        if trail.is_some_and(|trail| !trail.is_empty()) {
            tag.set("fading", self.fading.unwrap_or(RAMP));
            tag.set("lingers", "");
        }
        Some(tag)
    }
}

/// Three numbers, `#rrggbb`, or one of CSS's names.
pub fn read(words: &mut Words) -> Option<String> {
    let mut byte = || words.take(|word| word.parse::<u8>().ok());
    if let Some(red) = byte() {
        return Some(format!("#{red:02x}{:02x}{:02x}", byte()?, byte()?));
    }
    words.take(|word| {
        let is_colour = match word.strip_prefix('#') {
            Some(digits) => digits.len() == 6 && digits.bytes().all(|b| b.is_ascii_hexdigit()),
            None => word.len() <= 20 && word.bytes().all(|b| b.is_ascii_alphabetic()),
        };
        is_colour.then(|| word.to_ascii_lowercase())
    })
}
