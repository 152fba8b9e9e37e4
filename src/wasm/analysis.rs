//! What a pattern is, for the page.

use js_sys::Float64Array;
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use wasm_bindgen::prelude::*;

use super::Session;
use super::convert::{Thrown, array, count_out, integer_out, object, point_in, viewport_in};
use super::editing::rect_in;
use crate::pattern::{Pattern, Point};
use crate::task::{Budget, system_clock};
use boundless_studio::analysis::{self, Census, Object, Species};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type * as Findings from "../../src/sim/findings.ts";"#;

/// With more than this, an analysis would only take longer to give up.
const MOST_MEMORY: usize = 256 << 20;

/// The search for what a pattern is. It works on its own copy.
#[wasm_bindgen]
pub struct Identifier(analysis::Identifier);

#[wasm_bindgen]
impl Identifier {
    /// Starts from the session's present cells, or those of them in a rectangle.
    #[wasm_bindgen(constructor)]
    pub fn new(
        session: &Session,
        #[wasm_bindgen(unchecked_param_type = "Types.Rect | null")] area: &JsValue,
    ) -> Thrown<Self> {
        let universe = session.workspace.universe();
        let (rule, generation) = (universe.rule().clone(), universe.generation().clone());
        let mut identifier = analysis::Identifier::new(cells_in(session, area)?, rule, generation);
        // It takes this much for its universe, and as much again for lists of cells.
        identifier.set_memory_limit((session.workspace.spare_memory() / 2).min(MOST_MEMORY));
        Ok(Self(identifier))
    }

    /// Works for about `seconds`, and gives `undefined` if there is more to do.
    #[wasm_bindgen(unchecked_return_type = "Findings.Identity | undefined")]
    pub fn run(&mut self, seconds: f64) -> JsValue {
        let Some(identity) = self.0.run(&Budget::new(&system_clock, seconds)) else {
            return JsValue::UNDEFINED;
        };
        let shift = |(x, y): (i64, i64)| point_out(&Point::new(x, y));
        object(&[
            ("kind", identity.kind.as_str().into()),
            ("period", identity.period.map_or(JsValue::NULL, Into::into)),
            ("displacement", identity.displacement.map_or(JsValue::NULL, shift)),
            ("speed", identity.speed().map_or(JsValue::NULL, Into::into)),
            ("settlesAt", identity.settles_at.as_ref().map_or(JsValue::NULL, count_out)),
            ("census", identity.census.as_ref().map_or(JsValue::NULL, census_out)),
        ])
    }
}

/// The counting of the objects that there are now. It works on its own copy.
#[wasm_bindgen]
pub struct CensusTaker {
    taker: analysis::CensusTaker,
    only: Option<Point>,
}

#[wasm_bindgen]
impl CensusTaker {
    /// Counts the session's cells, or those of them in a rectangle.
    #[wasm_bindgen(constructor)]
    pub fn new(
        session: &Session,
        #[wasm_bindgen(unchecked_param_type = "Types.Rect | null")] area: &JsValue,
    ) -> Thrown<Self> {
        let universe = session.workspace.universe();
        let (rule, generation) = (universe.rule().clone(), universe.generation().clone());
        let taker = analysis::CensusTaker::new(cells_in(session, area)?, rule, generation);
        Ok(Self { taker, only: None })
    }

    /// Counts only the object at a cell.
    pub fn at(
        session: &Session,
        #[wasm_bindgen(unchecked_param_type = "Types.Point")] cell: &JsValue,
    ) -> Thrown<Self> {
        let cell = point_in(cell)?;
        let taker = analysis::CensusTaker::around(&session.workspace.universe(), &cell);
        Ok(Self { taker, only: Some(cell) })
    }

    /// Works for about `seconds`. Gives `undefined` if there is more to do, and `null` if there
    /// are too many cells.
    #[wasm_bindgen(unchecked_return_type = "Findings.Census | null | undefined")]
    pub fn run(&mut self, seconds: f64) -> JsValue {
        match self.taker.run(&Budget::new(&system_clock, seconds)) {
            None => JsValue::UNDEFINED,
            Some(None) => JsValue::NULL,
            Some(Some(mut census)) => {
                if let Some(cell) = &self.only {
                    census.objects = census.object_at(cell).into_iter().cloned().collect();
                }
                census_out(&census)
            }
        }
    }
}

#[wasm_bindgen]
impl Session {
    /// The number of live cells.
    #[wasm_bindgen(unchecked_return_type = "bigint")]
    pub fn population(&self) -> JsValue {
        count_out(&self.workspace.universe().population())
    }

    /// Sets aside a part of the memory limit for another worker.
    pub fn lend(&self, mebibytes: usize) {
        self.workspace.lend(mebibytes.saturating_mul(1 << 20));
    }

    /// What is left of the memory limit, in MiB.
    #[wasm_bindgen(js_name = spareMemory)]
    pub fn spare_memory(&self) -> usize {
        self.workspace.spare_memory() >> 20
    }

    /// A byte for each cell of a viewport at scale 0: its fate times 16, plus its neighbours.
    pub fn outlooks(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Types.Viewport")] viewport: &JsValue,
    ) -> Thrown<Vec<u8>> {
        let view = viewport_in(viewport)?;
        let corner = Point { x: view.x, y: view.y };
        let cells =
            analysis::outlooks(&self.workspace.universe(), &corner, view.width, view.height);
        Ok(cells.iter().map(|cell| (cell.fate as u8) << 4 | cell.neighbours).collect())
    }
}

fn cells_in(session: &Session, area: &JsValue) -> Thrown<Pattern> {
    let cells = session.workspace.universe().pattern();
    Ok(if area.is_object() { cells.clipped(&rect_in(area)?) } else { cells })
}

fn point_out(point: &Point) -> JsValue {
    object(&[("x", integer_out(&point.x)), ("y", integer_out(&point.y))])
}

fn census_out(census: &Census) -> JsValue {
    let corner = |object: &Object| Point::new(object.bounds.x.clone(), object.bounds.y.clone());
    let origin = census.objects.first().map(corner).unwrap_or_default();
    let number = |value: &BigInt| value.to_f64().unwrap_or_default();
    let row = |(species, objects): (&Species, Vec<&Object>)| {
        let place = |Object { bounds, displacement: (dx, dy), .. }: &Object| {
            let (x, y) = (number(&(&bounds.x - &origin.x)), number(&(&bounds.y - &origin.y)));
            [x, y, number(&bounds.width), number(&bounds.height), *dx as f64, *dy as f64]
        };
        let places: Vec<f64> = objects.iter().flat_map(|object| place(object)).collect();
        object(&[
            ("apgcode", species.apgcode.as_str().into()),
            ("name", species.name.map_or(JsValue::NULL, Into::into)),
            ("period", species.period.into()),
            ("speed", species.speed.as_deref().map_or(JsValue::NULL, Into::into)),
            ("count", objects.len().into()),
            ("places", Float64Array::from(&places[..]).into()),
        ])
    };
    object(&[
        ("generation", count_out(&census.generation)),
        ("origin", point_out(&origin)),
        ("rows", array(census.rows().into_iter().map(row))),
        ("unidentified", census.unidentified.into()),
    ])
}
