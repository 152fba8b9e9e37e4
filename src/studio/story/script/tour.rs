//! The camera and play: how the work opens, and its waypoints and points of interest.
//!
//! A command of the camera or the speed, or a caption, belongs to the latest `T`, `PAUSE` or `POI`,
//! and before any of them to the opening. What a stop does not give is as at the stop before.

use num_traits::ToPrimitive;

use super::Refusal::{self, Ignored, PastLimit};
use super::place::{Place, written_point};
use super::words::{Words, written, written_velocity};
use crate::pattern::{Point, Rect};
use crate::story::Tag;
use crate::workspace::View;

const MOST_STOPS: usize = 1000;
/// LifeViewer takes one step a frame, unless `GPS` slows it.
const FRAMES_PER_SECOND: f64 = 60.0;
/// The side of a usual LifeViewer in pixels, and the closest that it fits a pattern.
const WINDOW: f64 = 560.0;
const CLOSEST_FIT: f64 = 32.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    #[default]
    Opening,
    /// At this generation.
    Waypoint(u64),
    /// For so many seconds.
    Pause(f64),
    Interest,
}

#[derive(Clone, Default)]
struct Stop {
    kind: Kind,
    /// X, Y and the zoom.
    camera: [Option<f64>; 3],
    gps: Option<f64>,
    step: Option<u64>,
    caption: String,
    is_linear: bool,
    /// The rest are for a point of interest.
    time: Option<u64>,
    glide: Option<f64>,
    plays: bool,
}

impl Stop {
    /// Generations a second. As LifeViewer runs, a `STEP` overrides `GPS`, unless it is the opening's 1.
    fn speed(&self) -> Option<f64> {
        match (self.step, self.gps) {
            (Some(1), Some(gps)) if self.kind == Kind::Opening => Some(gps),
            (Some(step), _) => Some(step as f64 * FRAMES_PER_SECOND),
            (None, gps) => gps,
        }
    }

    fn moves(&self) -> bool {
        self.camera != [None; 3]
    }
}

#[derive(Default)]
pub struct Tour {
    opening: Stop,
    stops: Vec<Stop>,
    /// The generation of the latest waypoint.
    time: u64,
    /// The place among `stops` of the point of interest that the work opens on.
    initial: Option<usize>,
    autostarts: bool,
    fits: bool,
    grid: Option<bool>,
    start_from: Option<u64>,
    stop: Option<u64>,
    loop_at: Option<u64>,
    /// Cells a generation.
    pub track: Option<(f64, f64)>,
}

impl Tour {
    fn current(&mut self) -> &mut Stop {
        self.stops.last_mut().unwrap_or(&mut self.opening)
    }

    fn is_opening(&self) -> bool {
        self.stops.is_empty()
    }

    /// Whether no more than a pause has come since the opening.
    pub fn is_at_start(&self) -> bool {
        matches!(self.stops[..], [] | [Stop { kind: Kind::Pause(_), .. }])
    }

    pub fn caption(&mut self, text: String) {
        self.current().caption = text;
    }

    pub fn obey(&mut self, command: &str, words: &mut Words) -> Result<(), Refusal> {
        let kind = match command {
            "T" if self.is_opening() && words.is("0") => return Ok(()),
            "T" => Kind::Waypoint(words.count(self.time).ok_or(Ignored)?),
            "PAUSE" => {
                Kind::Pause(words.number().filter(|seconds| *seconds >= 0.0).ok_or(Ignored)?)
            }
            "POI" => Kind::Interest,
            _ => return self.set(command, words).ok_or(Ignored),
        };
        if self.stops.len() == MOST_STOPS {
            return Err(PastLimit);
        }
        if let Kind::Waypoint(time) = kind {
            self.time = time;
        } else if kind == Kind::Interest && words.is("INITIAL") {
            self.initial = Some(self.stops.len());
        }
        self.stops.push(Stop { kind, ..Stop::default() });
        Ok(())
    }

    fn set(&mut self, command: &str, words: &mut Words) -> Option<()> {
        let (opening, is_interest) = (self.opening.camera, self.current().kind == Kind::Interest);
        let time =
            |words: &mut Words| if words.is("OFF") { Some(None) } else { words.count(1).map(Some) };
        match command {
            "X" | "Y" | "Z" | "ZOOM" => {
                let part = ["X", "Y"].iter().position(|name| *name == command).unwrap_or(2);
                self.current().camera[part] = match part {
                    _ if words.is("INITIAL") => opening[part],
                    2 => Some(words.zoom()?),
                    _ => Some(words.number()?),
                };
            }
            "ALL" if words.is("INITIAL") => self.current().camera = opening,
            "GPS" => self.current().gps = Some(words.number().filter(|gps| *gps >= 0.001)?),
            "STEP" => self.current().step = Some(words.count(1)?),
            "LINEAR" | "BEZIER" => {
                words
                    .take(|word| matches!(word, "ALL" | "X" | "Y" | "Z" | "ZOOM").then_some(()))?;
                self.current().is_linear = command == "LINEAR";
            }
            "POIT" if is_interest => self.current().time = Some(words.count(0)?),
            "POIRESET" if is_interest => self.current().time = Some(0),
            "POIPLAY" if is_interest => self.current().plays = true,
            "POITRANS" if is_interest => {
                self.current().glide = Some(words.count(0)? as f64 / FRAMES_PER_SECOND);
            }
            "AUTOSTART" => self.autostarts = !words.is("OFF"),
            "AUTOFIT" if self.is_opening() => self.fits = !words.is("OFF"),
            "GRID" if !is_interest => self.grid = Some(!words.is("OFF")),
            "STARTFROM" => self.start_from = Some(words.count(0)?),
            "STOP" if !is_interest => self.stop = time(words)?,
            "LOOP" if !is_interest => self.loop_at = time(words)?,
            "TRACK" => self.track = Some(words.pair()?),
            // Its period only let LifeViewer stay within its grid.
            "TRACKLOOP" => self.track = Some(words.count(1).and_then(|_| words.pair())?),
            "TRACKBOX" => {
                let ((east, south), (west, north)) = (words.pair()?, words.pair()?);
                self.track = Some(((east + west) / 2.0, (south + north) / 2.0));
                self.fits |= (east, south) != (west, north);
            }
            _ => return None,
        }
        Some(())
    }

    fn route(&self) -> impl Iterator<Item = &Stop> {
        self.stops.iter().filter(|stop| stop.kind != Kind::Interest)
    }

    /// Settles what contradicts something else, and gives the commands that had to give way.
    pub fn settle(&mut self) -> Vec<&'static str> {
        let mut dropped = Vec::new();
        if self.route().any(Stop::moves) {
            dropped.extend(self.track.take().map(|_| "TRACK"));
            dropped.extend(std::mem::take(&mut self.fits).then_some("AUTOFIT"));
        }
        let last = self.time;
        dropped.extend(self.stop.take_if(|stop| *stop < last).map(|_| "STOP"));
        if self.route().next().is_some() {
            dropped.extend(self.start_from.take().map(|_| "STARTFROM"));
        }
        dropped
    }

    /// The opening camera, as far as the script gives it.
    fn first_camera(&self) -> [Option<f64>; 3] {
        let own = self.initial.map_or([None; 3], |place| self.stops[place].camera);
        [0, 1, 2].map(|part| own[part].or(self.opening.camera[part]).filter(|_| !self.fits))
    }

    /// The tag that says how the work opens, and the view if the script gives a zoom.
    pub fn opening(&self, place: &Place, bounds: &Rect) -> (Tag, Option<View>) {
        let [x, y, zoom] = self.first_camera();
        let mut tag = Tag::of("script");
        let mut cell =
            Point::new(&bounds.x + &bounds.width / 2u8, &bounds.y + &bounds.height / 2u8);
        if x.or(y).is_some() {
            let [fitted_x, fitted_y, _] = fitted(place, bounds);
            let centre = place.centre((x.unwrap_or(fitted_x), y.unwrap_or(fitted_y)));
            cell = Point::new((centre.0 + 0.5).floor() as i64, (centre.1 + 0.5).floor() as i64);
            tag.set("centre", written_point(centre));
        }
        tag.set_some("zoom", zoom.map(written));
        tag.set_some("follow", self.fits.then_some(""));
        if let Some(track) = self.track.filter(|_| !self.fits) {
            tag.set("track", written_velocity(track));
            tag.set("from", place.generation(0));
        }
        tag.set_some("grid", self.grid);
        tag.set_some("speed", self.opening.speed().map(written));
        tag.set_some("autoplay", self.autostarts.then_some(""));
        tag.set_some("generation", self.start_from.map(|time| place.generation(time)));
        if self.route().next().is_some() {
            tag.set("tour", "");
        } else {
            tag.set_some("stop", self.stop.map(|time| place.generation(time)));
            tag.set_some("loop", self.loop_at);
            tag.set_some("greeting", (!self.opening.caption.is_empty()).then_some(""));
        }
        (tag, zoom.map(|zoom| View { x: cell.x, y: cell.y, zoom: written(zoom) }))
    }

    /// The waypoints, and then the points of interest. `spell` fills in a caption.
    pub fn scenes(
        &self,
        place: &Place,
        bounds: &Rect,
        spell: &mut dyn FnMut(&str) -> String,
    ) -> Vec<Tag> {
        let mut scene = |stop: &Stop, camera: Option<&mut [f64; 3]>, time: Option<u64>| {
            let mut tag = Tag::of("scene");
            tag.set_some("generation", time.map(|time| place.generation(time)));
            if let Some(camera) = camera {
                let [x, y, zoom] = [0, 1, 2].map(|part| stop.camera[part].unwrap_or(camera[part]));
                *camera = [x, y, zoom];
                tag.set("view", [written_point(place.centre((x, y))), written(zoom)].join(","));
            }
            tag.set("text", spell(&stop.caption));
            tag
        };
        let opening = Stop { camera: self.first_camera(), ..self.opening.clone() };
        let (mut tags, mut camera) = (Vec::new(), fitted(place, bounds));
        let mut route: Vec<_> = self.route().collect();
        if !route.is_empty() {
            let end = [self.stop, self.loop_at].into_iter().flatten().min();
            let coda = Stop { kind: Kind::Waypoint(end.unwrap_or(0)), ..Stop::default() };
            route.extend((end > Some(self.time)).then_some(&coda));
            let moves = route.iter().any(|stop| stop.moves());
            let (mut time, mut speed) = (0, FRAMES_PER_SECOND);
            for stop in [&opening].into_iter().chain(route) {
                speed = stop.speed().unwrap_or(speed);
                let seconds = match stop.kind {
                    Kind::Waypoint(_) if end.is_some_and(|end| time >= end) => break,
                    Kind::Waypoint(next) => {
                        (next - std::mem::replace(&mut time, next)) as f64 / speed
                    }
                    Kind::Pause(seconds) => seconds,
                    _ => 0.0,
                };
                let mut tag = scene(stop, moves.then_some(&mut camera), Some(time));
                tag.set("speed", written(speed));
                tag.set("glide", written(seconds));
                tag.set("hold", 0);
                tag.set_some("ease", stop.is_linear.then_some("linear"));
                tags.push(tag);
            }
            if let Some(last) = tags.last_mut().filter(|_| end.is_none()) {
                last.set("play", "");
            } else if end != self.stop {
                let mut story = Tag::of("story");
                story.set("loop", "");
                tags.push(story);
            }
        }
        // A caption with no waypoints is one more point of interest, which is shown first.
        let greeting = Some(&opening).filter(|stop| tags.is_empty() && !stop.caption.is_empty());
        let first = fitted(place, bounds);
        camera = [0, 1, 2].map(|part| opening.camera[part].unwrap_or(first[part]));
        let interests = self.stops.iter().filter(|stop| stop.kind == Kind::Interest);
        for stop in greeting.into_iter().chain(interests) {
            let has_view = stop.kind == Kind::Interest || stop.moves();
            // What a tracking camera sees is at that place only at the start.
            let time = stop.time.or(self.track.filter(|_| has_view).map(|_| 0));
            let mut tag = scene(stop, has_view.then_some(&mut camera), time);
            tag.set("aside", "");
            tag.set_some("glide", stop.glide.map(written));
            tag.set_some("play", stop.plays.then_some(""));
            tags.push(tag);
        }
        tags
    }
}

/// The X, the Y and the zoom that show all of `bounds` in a usual LifeViewer.
fn fitted(place: &Place, bounds: &Rect) -> [f64; 3] {
    let Rect { x, y, width, height } = bounds;
    let [left, top, width, height] = [x, y, width, height].map(|n| n.to_i64().unwrap_or(0) as f64);
    let (x, y) = place.camera_on((left + (width - 1.0) / 2.0, top + (height - 1.0) / 2.0));
    [x, y, (WINDOW / width.max(height)).clamp(1e-4, CLOSEST_FIT)]
}
