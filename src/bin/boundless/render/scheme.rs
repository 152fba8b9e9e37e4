//! The colours of a theme or a palette, and colours that can be read on them.

use boundless_model::rule::Rgb;
use boundless_studio::picture::hex;
use boundless_studio::story::Tag;
use serde_json::{Value, json};

use super::figures::colour;

/// The most frames that ageing or fading can take.
const LONGEST: u64 = 126;

pub struct Scheme {
    pub background: Rgb,
    pub cell: Rgb,
    pub grid: Rgb,
    pub text: Rgb,
    pub accent: Rgb,
    /// Only a palette has them.
    pub ramps: Option<Ramps>,
}

/// A cell's colour in each frame from its birth, and from its death.
pub struct Ramps {
    pub alive: Vec<Rgb>,
    pub trail: Vec<Rgb>,
}

impl Ramps {
    /// How many frames a colour can remember.
    pub fn frames(&self) -> u32 {
        self.alive.len().max(self.trail.len()) as u32
    }
}

fn palettes() -> serde_json::Map<String, Value> {
    serde_json::from_str(boundless_studio::picture::PALETTES).unwrap_or_default()
}

pub fn palette_names() -> Vec<String> {
    palettes().into_iter().map(|(name, _)| name).collect()
}

impl Scheme {
    pub fn theme(is_dark: bool) -> Self {
        let colours: [u32; 5] = match is_dark {
            false => [0xf5f3ed, 0x1d3440, 0xe5e2d9, 0x1b2a32, 0x0a6f70],
            true => [0x0c1216, 0xb5ecdf, 0x182127, 0xe4ecee, 0x5fd4c0],
        };
        let [background, cell, grid, text, accent] = colours.map(|colour| {
            let [_, channels @ ..] = colour.to_be_bytes();
            channels
        });
        Self { background, cell, grid, text, accent, ramps: None }
    }

    pub fn palette(name: &str) -> Option<Self> {
        Self::of_json(&palettes().remove(name)?)
    }

    /// What a `life-palette` leaves out comes from the palette that it names, or else from the theme
    /// that suits its background.
    pub fn of_tag(tag: &Tag) -> Option<Self> {
        let ground = tag.get("background").and_then(colour);
        let theme = Self::theme(ground.is_some_and(|ground| black_or_white_on(ground) != [0; 3]));
        let named = tag.get("name").and_then(|name| palettes().remove(&name.to_lowercase()));
        let mut palette = named.unwrap_or_else(|| {
            json!({
                "background": hex(theme.background), "grid": hex(theme.grid), "text": hex(theme.text),
                "accent": hex(theme.accent), "alive": [hex(theme.cell)], "trail": [], "ageing": 32, "fading": 31,
            })
        });
        if let Some(ground) = ground {
            palette["background"] = hex(ground).into();
            palette["text"] = hex(theme.text).into();
            palette["grid"] = hex(mix(ground, theme.text, 0.12)).into();
        }
        for (name, text) in &tag.0 {
            let stops: Vec<_> = text.split(' ').filter_map(colour).map(hex).collect();
            palette[name] = match (name.as_str(), text.parse::<u64>()) {
                ("grid", _) if stops.len() == 1 => stops[0].clone().into(),
                ("alive", _) if !stops.is_empty() => stops.into(),
                ("trail", _) => stops.into(),
                ("ageing" | "fading", Ok(frames)) => frames.clamp(1, LONGEST).into(),
                ("lingers", _) => true.into(),
                _ => continue,
            };
        }
        Self::of_json(&palette)
    }

    fn of_json(palette: &Value) -> Option<Self> {
        let one = |value: &Value| colour(value.as_str()?);
        let list = |name| palette[name].as_array()?.iter().map(one).collect::<Option<Vec<_>>>();
        let (background, alive) = (one(&palette["background"])?, list("alive")?);
        let mut trail = list("trail")?;
        if trail.is_empty() || palette["lingers"] != true {
            trail.push(background);
        }
        Some(Self {
            background,
            cell: alive[alive.len() / 2],
            grid: one(&palette["grid"])?,
            text: one(&palette["text"])?,
            accent: one(&palette["accent"])?,
            ramps: Some(Ramps {
                alive: ramp(&alive, palette["ageing"].as_u64()?),
                trail: ramp(&trail, palette["fading"].as_u64()?),
            }),
        })
    }

    /// The colour, made lighter or darker until it has this ratio of contrast with the background.
    pub fn standing_out(&self, colour: Rgb, least: f32) -> Rgb {
        let extreme = black_or_white_on(self.background);
        let mut mixes = (0..20u8).map(|step| mix(colour, extreme, f32::from(step) / 20.0));
        mixes.find(|&mixed| contrast(mixed, self.background) >= least).unwrap_or(extreme)
    }
}

/// Colours change quickly at first, as they do on the page.
fn ramp(stops: &[Rgb], frames: u64) -> Vec<Rgb> {
    let along = |frame| {
        let place = (frame as f32 / frames as f32).sqrt() * (stops.len() - 1) as f32;
        mix(stops[place as usize], stops[place.ceil() as usize], place.fract())
    };
    (0..=frames).map(along).collect()
}

/// The colour that is `share` of the way from one to another.
pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|i| (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share).round() as u8)
}

pub fn black_or_white_on(colour: Rgb) -> Rgb {
    if contrast([0; 3], colour) > contrast([255; 3], colour) { [0; 3] } else { [255; 3] }
}

/// As WCAG counts it, near enough.
fn contrast(a: Rgb, b: Rgb) -> f32 {
    let [a, b] = [a, b].map(|colour| {
        let [red, green, blue] = colour.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    });
    a.max(b) / a.min(b)
}
