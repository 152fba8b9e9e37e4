//! What a pattern is. Each search works on its own copy of the cells.

use boundless_engines::raster::Viewport;
use boundless_model::pattern::{Pattern, Point, Rect};
use boundless_model::problem::Code;
use boundless_studio::analysis::{self, CensusTaker, Fate, Identifier, Kind, Object};
use js_sys::Float64Array;
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use wasm_bindgen::prelude::*;

use crate::crossing::{Bytes, Count, Declared, Js, Thrown, names, records, thrown};
use crate::pending::{Pending, outcomes, search};
use crate::session::Session;

/// With more than this, an analysis would only take longer to give up.
const MOST_MEMORY: usize = 256 << 20;
/// The most cells in a map of periods.
const MOST_MAPPED: u32 = 1 << 16;

names! {
    /// What a pattern is, or what becomes of it.
    enum Kind {
        StillLife => "still-life",
        Oscillator => "oscillator",
        Spaceship => "spaceship",
        Gun => "gun",
        Puffer => "puffer",
        Dies => "dies",
        Settles => "settles",
        Unknown => "unknown",
    }

    /// What becomes of a cell in the next generation.
    enum Fate {
        StaysEmpty => "staysEmpty",
        Born => "born",
        Survives => "survives",
        Lonely => "lonely",
        Crowded => "crowded",
        WrongNumber => "wrongNumber",
        WrongShape => "wrongShape",
        Outside => "outside",
        Fading => "fading",
        Head => "head",
        Tail => "tail",
        Sparks => "sparks",
        StaysWire => "staysWire",
    }
}

records! {
    /// All the objects of one kind.
    pub struct Species {
        apgcode: String,
        /// In English.
        name: Option<String>,
        period: u64,
        /// Such as c/4 diagonal.
        speed: Option<String>,
        count: u32,
        /// Six numbers an object: its box's x and y from the census's origin, its width and height,
        /// and dx and dy a period.
        places: Float64Array,
    }

    pub struct Census {
        generation: Count,
        origin: Point,
        /// The commonest first.
        rows: Vec<Species>,
        /// The live cells that are in no object.
        unidentified: u32,
    }

    /// The figures of a pattern that repeats as a whole. Each is null where it does not apply.
    pub struct Vitals {
        heat: Option<f64>,
        temperature: Option<f64>,
        volatility: Option<f64>,
        strict_volatility: Option<f64>,
        r#mod: Option<u64>,
        rotor: Option<Count>,
        stator: Option<Count>,
        min_population: Option<Count>,
        max_population: Option<Count>,
        min_rule: Option<String>,
        max_rule: Option<String>,
    }

    /// The cells of an oscillator that have one period.
    pub struct Beat {
        period: u64,
        /// The x and y of each, from a place near the oscillator.
        cells: Float64Array,
    }

    pub struct Identity {
        kind: Kind,
        period: Option<u64>,
        displacement: Option<Point>,
        speed: Option<String>,
        settles_at: Option<Count>,
        /// Taken at `settlesAt`.
        census: Option<Census>,
        /// Whether objects can be told apart in this rule.
        has_census: bool,
        vitals: Option<Vitals>,
        /// The shortest period first. It is empty unless the pattern stays in place and is small.
        period_map: Vec<Beat>,
    }

    /// What becomes of each cell of a viewport at scale 0.
    pub struct Outlooks {
        generation: Count,
        viewport: Viewport,
        /// The fates that these cells meet.
        fates: Vec<Fate>,
        /// A byte a cell, row by row: its place in `fates` times 16, plus its live neighbours.
        cells: Bytes,
    }
}

outcomes! {
    PendingIdentity: Identity,
    PendingCensus: Option<Census>,
}

#[wasm_bindgen]
impl Session {
    /// The number of live cells.
    pub fn population(&self) -> Js<Count> {
        self.workspace.universe().population().to_js()
    }

    /// Finds what the present cells are, or those of them in a rectangle.
    pub fn identify(&self, area: Option<Js<Rect>>) -> Thrown<Pending<Identity>> {
        let mut identifier = self.identifier(area)?;
        Ok(search(move |budget| identifier.run(budget).map(Identity::from)))
    }

    /// What `boundless identify --json` prints for the present cells.
    pub fn report(&self) -> Thrown<Pending<String>> {
        let mut identifier = self.identifier(None)?;
        Ok(search(move |budget| Some(identifier.run(budget)?.to_json().to_string())))
    }

    /// Counts the objects, or those in a rectangle. It gives null if there are too many cells.
    pub fn census(&self, area: Option<Js<Rect>>) -> Thrown<Pending<Option<Census>>> {
        let universe = self.workspace.universe();
        let (rule, generation) = (universe.rule().clone(), universe.generation().clone());
        let mut taker = CensusTaker::new(self.pattern_in(area)?, rule, generation);
        if !taker.applies() {
            return Err(thrown(Code::TWO_STATES_ONLY));
        }
        Ok(search(move |budget| Some(taker.run(budget)?.map(Census::from))))
    }

    /// A census of just the object at a cell.
    #[wasm_bindgen(js_name = objectAt)]
    pub fn object_at(&self, cell: &Js<Point>) -> Thrown<Pending<Option<Census>>> {
        let cell = Point::from_js(cell)?;
        let mut taker = CensusTaker::around(&self.workspace.universe(), &cell);
        Ok(search(move |budget| {
            Some(taker.run(budget)?.map(|mut census| {
                census.objects = census.object_at(&cell).into_iter().cloned().collect();
                Census::from(census)
            }))
        }))
    }

    pub fn outlooks(&self, viewport: &Js<Viewport>) -> Thrown<Js<Outlooks>> {
        let (viewport, universe) = (Viewport::from_js(viewport)?, self.workspace.universe());
        let corner = Point::new(viewport.x.clone(), viewport.y.clone());
        let outlooks = analysis::outlooks(&universe, &corner, viewport.width, viewport.height)
            .map_err(thrown)?;
        let mut fates = Vec::new();
        for outlook in &outlooks {
            if !fates.contains(&outlook.fate) {
                fates.push(outlook.fate);
            }
        }
        fates.sort_by_key(|fate| *fate as u8);
        let place = |fate| fates.iter().take_while(|other| **other != fate).count() as u8;
        let cells: Vec<u8> =
            outlooks.iter().map(|cell| place(cell.fate) << 4 | cell.neighbours).collect();
        let generation = universe.generation().clone();
        Ok(Outlooks { generation, viewport, fates, cells: cells[..].into() }.to_js())
    }
}

impl Session {
    fn identifier(&self, area: Option<Js<Rect>>) -> Thrown<Identifier> {
        let universe = self.workspace.universe();
        let (rule, generation) = (universe.rule().clone(), universe.generation().clone());
        let mut identifier = Identifier::new(self.pattern_in(area)?, rule, generation);
        // It takes this much for its universe, and as much again for lists of cells.
        identifier.set_memory_limit((self.workspace.spare_memory() / 2).min(MOST_MEMORY));
        Ok(identifier)
    }

    fn pattern_in(&self, area: Option<Js<Rect>>) -> Thrown<Pattern> {
        let cells = self.workspace.universe().pattern();
        Ok(match area {
            Some(area) => cells.clipped(&Rect::from_js(&area)?),
            None => cells,
        })
    }
}

impl From<analysis::Identity> for Identity {
    fn from(identity: analysis::Identity) -> Self {
        Self {
            kind: identity.kind,
            period: identity.period,
            displacement: identity.displacement.map(|(x, y)| Point::new(x, y)),
            speed: identity.speed(),
            settles_at: identity.settles_at,
            census: identity.census.map(Census::from),
            has_census: identity.has_census,
            period_map: identity.vitals.as_ref().and_then(period_map).unwrap_or_default(),
            vitals: identity.vitals.map(Vitals::from),
        }
    }
}

impl From<analysis::Vitals> for Vitals {
    fn from(vitals: analysis::Vitals) -> Self {
        let [min_rule, max_rule] = vitals.rules.map_or([None, None], |rules| rules.map(Some));
        Self {
            heat: vitals.heat,
            temperature: vitals.temperature,
            volatility: vitals.volatility,
            strict_volatility: vitals.strict_volatility,
            r#mod: vitals.modulus,
            rotor: vitals.rotor,
            stator: vitals.stator,
            min_population: vitals.min_population,
            max_population: vitals.max_population,
            min_rule,
            max_rule,
        }
    }
}

fn period_map(vitals: &analysis::Vitals) -> Option<Vec<Beat>> {
    if vitals.rotor.as_ref()? + vitals.stator.as_ref()? > MOST_MAPPED.into() {
        return None;
    }
    // An even place keeps triangles the same way up.
    let Rect { x, y, .. } = vitals.periods.first()?.1.bounds()?;
    let (left, top) = (x >> 1 << 1, y >> 1 << 1);
    let mut beats = Vec::new();
    for (period, plane) in &vitals.periods {
        let scan = plane.scan()?;
        let from = |origin: &BigInt, edge: &BigInt| (origin - edge).to_i64();
        let (dx, dy) = (from(&scan.origin.x, &left)?, from(&scan.origin.y, &top)?);
        let cells: Vec<f64> =
            scan.cells().flat_map(|(x, y)| [(x + dx) as f64, (y + dy) as f64]).collect();
        beats.push(Beat { period: *period, cells: cells[..].into() });
    }
    Some(beats)
}

impl From<analysis::Census> for Census {
    fn from(census: analysis::Census) -> Self {
        let corner = |object: &Object| Point::new(object.bounds.x.clone(), object.bounds.y.clone());
        let origin = census.objects.first().map(corner).unwrap_or_default();
        let number = |value: &BigInt| value.to_f64().unwrap_or_default();
        let place = |Object { bounds, displacement: (dx, dy), .. }: &Object| {
            let (x, y) = (number(&(&bounds.x - &origin.x)), number(&(&bounds.y - &origin.y)));
            [x, y, number(&bounds.width), number(&bounds.height), *dx as f64, *dy as f64]
        };
        let mut rows = Vec::new();
        for (species, objects) in census.rows() {
            let places: Vec<f64> = objects.iter().flat_map(|object| place(object)).collect();
            rows.push(Species {
                apgcode: species.apgcode.clone(),
                name: species.name.map(String::from),
                period: species.period,
                speed: species.speed.clone(),
                count: objects.len() as u32,
                places: places[..].into(),
            });
        }
        let unidentified = census.unidentified as u32;
        Self { generation: census.generation, origin, rows, unidentified }
    }
}
