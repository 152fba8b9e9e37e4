//! A picture with more than cells in it: figures, a palette's trails, or a strip's captions.

use std::cell::Cell;
use std::io::Write;

use boundless_life::Document;
use boundless_model::pattern::{Pattern, Plane};
use boundless_model::rule::Rgb;
use boundless_model::task::{pause, reserve};
use boundless_studio::picture::{
    ColourReel, Medium, Options, Picture, PictureError, Schedule, Subject, escaped, hex, write_svg,
};

use super::dyes::Dyes;
use super::figures::{CELL, Figure};
use super::fonts::Fonts;
use super::labels::Memory;
use super::marks::{Canvas, SVG_MANNER};
use super::overlay::{Moment, Overlay};
use super::scheme::Scheme;
use super::sheet::Sheet;
use super::trails::{LINE, Trails};

/// Labels have their usual size in a picture of this size, and grow with it to twice that.
const USUAL_SIZE: f32 = 640.0;
/// The room for figures is found from at most about so many frames.
const SURVEYED: u32 = 1000;
/// The most bytes that a pixel takes: its index, its colour, its past twice over, and a mark's mask.
const PIXEL_BYTES: usize = 9;

pub struct Poster<'a> {
    pub options: &'a Options,
    pub figures: &'a [Figure],
    pub scheme: &'a Scheme,
    pub fonts: &'a Fonts,
    /// More than one for a strip.
    pub panels: u32,
    /// The universe some frames before the first, from which trails lead up to that.
    pub earlier: Option<(Document, u32)>,
    pub dyes: Option<Dyes>,
    /// The CSS pixels a cell at which the work opens, if it says.
    pub view_zoom: Option<f64>,
}

/// A poster in the making.
struct Work<'a> {
    sheet: Sheet,
    schedule: Schedule,
    overlay: Overlay<'a>,
    trails: Option<Trails<'a>>,
    dyes: Option<Dyes>,
    progress: &'a Cell<f64>,
}

impl Poster<'_> {
    pub async fn paint(
        self,
        document: Document,
        progress: &Cell<f64>,
        file: &mut dyn Write,
    ) -> Result<Picture, PictureError> {
        let Self { options, figures, scheme, fonts, panels, earlier, dyes, view_zoom } = self;
        let (rule, name) = (&document.rule.clone(), document.description.name.clone());
        let mut schedule = Schedule::new(document, options, progress).await?;
        // A part of a picture has less room for labels.
        let ratio = (options.size as f32 / USUAL_SIZE / panels.min(2) as f32).clamp(1.0, 2.0);
        let memories = vec![Memory::default(); figures.len()];
        let overlay = Overlay { figures, rule, scheme, fonts, ratio, view_zoom, memories };
        let sheet_of = |area| Sheet::new(area, panels, rule, options, ratio);
        let frames = schedule.plan.frames;
        let surveyed = (0..frames).step_by(frames.div_ceil(SURVEYED) as usize).chain([frames - 1]);
        let moments: Vec<_> = surveyed.map(|frame| moment(&schedule, frame, CELL as u32)).collect();
        let sheet =
            sheet_of(overlay.widen(schedule.area.clone(), &moments, |area| sheet_of(area).layout));

        let (width, height) = (sheet.width, sheet.height);
        let is_film = options.medium == Medium::Gif;
        let is_seamless = is_film && schedule.plan.travel.is_some();
        let picture =
            Picture { width, height, frames: if is_film { frames } else { 1 }, is_seamless };
        let has_states = rule.states() > 2;
        let ramps = scheme.ramps.as_ref().filter(|_| panels == 1);
        let trails = ramps.map(|ramps| Trails::new(ramps, has_states, width as usize));
        if options.medium == Medium::Svg {
            Work { sheet, schedule, overlay, trails, dyes, progress }.svg(&name, file).await?;
            return Ok(picture);
        }

        let pixels = width as usize * height as usize;
        reserve(pixels * PIXEL_BYTES).await;
        schedule.leave_room(pixels * PIXEL_BYTES, options.memory_limit);
        let mut work = Work { sheet, schedule, overlay, trails, dyes, progress };
        let mut canvas = Canvas { width: width as usize, pixels: vec![scheme.background; pixels] };
        let later = work.lead_up(earlier, options).await?;
        if is_film {
            let mut reel = ColourReel::new((width, height), options.delay, file).await?;
            for frame in 0..frames {
                work.paint_panel(frame, later, 0, &mut canvas).await?;
                reel.add_rows(canvas.pixels.iter().copied()).await?;
                reel.cut()?;
            }
            reel.finish()?;
        } else {
            for panel in 0..panels {
                work.paint_panel(panel, 0, panel, &mut canvas).await?;
            }
            for mark in work.sheet.marks(&moments[..panels as usize], scheme, fonts) {
                mark.paint(&mut canvas, fonts);
            }
            write_png(&canvas, file).await?;
        }
        work.overlay.note_omissions();
        Ok(picture)
    }
}

/// The camera moves by whole pixels, of which a cell has `pixels`.
fn moment(schedule: &Schedule, frame: u32, pixels: u32) -> Moment {
    let (x, y) = schedule.plan.drift(frame, pixels);
    let exact = |drift: i64| (i128::from(drift) * i128::from(CELL) / i128::from(pixels)) as i64;
    Moment { generation: schedule.generation(frame).into(), drift: (exact(x), exact(y)) }
}

async fn write_png(canvas: &Canvas, file: &mut dyn Write) -> Result<(), PictureError> {
    let height = canvas.pixels.len() / canvas.width;
    let mut encoder = png::Encoder::new(file, canvas.width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer_with_size(64 << 10)?;
    for row in canvas.pixels.chunks(canvas.width) {
        rows.write_all(row.as_flattened())?;
        pause().await;
    }
    rows.finish()?;
    Ok(writer.finish()?)
}

impl Work<'_> {
    async fn indices(&self, cells: &Pattern, drift: (i64, i64)) -> Vec<u8> {
        let layout = &self.sheet.layout;
        let (shot, mut indices) = (layout.shoot(cells, drift), Vec::new());
        for band in layout.bands() {
            indices.extend(shot.pixels(band).await);
            pause().await;
        }
        indices
    }

    async fn stains(&mut self, frame: u32) -> Vec<(Rgb, Plane)> {
        let Some(dyes) = &mut self.dyes else { return Vec::new() };
        dyes.at(&self.schedule.generation(frame), self.overlay.scheme).await
    }

    /// The indices of a panel's pixels, which the trails take as their next frame.
    async fn expose(&mut self, cells: &Pattern, drift: (i64, i64)) -> Vec<u8> {
        let (layout, indices) = (&self.sheet.layout, self.indices(cells, drift).await);
        if let Some(trails) = &mut self.trails {
            let cells = |pixels: i64| -pixels as f64 / f64::from(layout.cell);
            let (x, y) = layout.place(cells(drift.0), cells(drift.1));
            trails.advance(&indices, (x.round() as i64, y.round() as i64));
        }
        indices
    }

    /// Runs the frames whose trails the first one shows. In a loop those are its own first rounds,
    /// so it gives the number of frames by which the cells to show are later.
    async fn lead_up(
        &mut self,
        earlier: Option<(Document, u32)>,
        options: &Options,
    ) -> Result<u32, PictureError> {
        let Some(ramps) = self.overlay.scheme.ramps.as_ref().filter(|_| self.trails.is_some())
        else {
            return Ok(0);
        };
        let (unheard, cell) = (&Cell::new(0.0), self.sheet.layout.cell);
        if self.schedule.plan.travel.is_some() {
            let memory = ramps.frames();
            let later = memory.next_multiple_of(self.schedule.plan.frames);
            for frame in later - memory..later {
                let cells = self.schedule.cells(frame, unheard).await?;
                self.expose(&cells, self.schedule.plan.drift(frame, cell)).await;
            }
            return Ok(later);
        }
        if let Some((document, frames)) = earlier {
            let subject = Subject::View(self.schedule.area.clone());
            let options = Options { subject, frames: Some(frames), ..options.clone() };
            let mut before = Schedule::new(document, &options, unheard).await?;
            for frame in 0..frames {
                let cells = before.cells(frame, unheard).await?;
                self.expose(&cells, (0, 0)).await;
            }
        }
        Ok(0)
    }

    async fn paint_panel(
        &mut self,
        frame: u32,
        later: u32,
        panel: u32,
        canvas: &mut Canvas,
    ) -> Result<(), PictureError> {
        let cell = self.sheet.layout.cell;
        let cells = self.schedule.cells(frame + later, self.progress).await?;
        let drift = self.schedule.plan.drift(frame + later, cell);
        let (indices, stains) =
            (self.expose(&cells, drift).await, self.stains(frame + later).await);
        let (layout, corner) = (&self.sheet.layout, self.sheet.corner(panel));
        let (colours, width) = (layout.colours(), layout.width as usize);
        let rows = canvas.pixels.chunks_mut(canvas.width).skip(corner.y as usize);
        for (y, (row, indices)) in rows.zip(indices.chunks(width)).enumerate() {
            for (x, (pixel, &index)) in row[corner.x as usize..].iter_mut().zip(indices).enumerate()
            {
                *pixel = match &self.trails {
                    Some(trails) => trails.colour(y * width + x, index, &colours),
                    None => colours[usize::from(index)],
                };
            }
        }
        for (colour, plane) in stains {
            let stained = self.indices(&plane.into(), drift).await;
            for at in (0..stained.len()).filter(|&at| stained[at] > LINE) {
                let (x, y) = (corner.x as usize + at % width, corner.y as usize + at / width);
                canvas.pixels[y * canvas.width + x] = colour;
            }
        }
        self.overlay.measure(&cells, &self.schedule.generation(frame + later).into());
        for mark in self.overlay.marks(layout, &moment(&self.schedule, frame, cell), corner) {
            mark.paint(canvas, self.overlay.fonts);
            pause().await;
        }
        Ok(())
    }

    async fn svg(mut self, name: &str, file: &mut dyn Write) -> Result<(), PictureError> {
        let Sheet { width, height, panels, .. } = self.sheet;
        let Overlay { rule, scheme, fonts, .. } = self.overlay;
        let size = format!(r#"width="{width}" height="{height}""#);
        writeln!(
            file,
            r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">"#
        )?;
        writeln!(
            file,
            r#"<title>{}</title><rect {size} fill="{}"/>"#,
            escaped(name),
            hex(scheme.background)
        )?;
        let moments: Vec<_> = (0..panels).map(|panel| moment(&self.schedule, panel, 1)).collect();
        let mut marks = self.sheet.marks(&moments, scheme, fonts);
        for (panel, moment) in (0..).zip(&moments) {
            let corner = self.sheet.corner(panel);
            let cells = self.schedule.cells(panel, self.progress).await?;
            writeln!(file, r#"<g transform="translate({} {})">"#, corner.x, corner.y)?;
            self.overlay.measure(&cells, &moment.generation);
            let document = Document::new(cells, rule.clone(), self.schedule.generation(panel));
            let (stains, layout) = (self.stains(panel).await, &self.sheet.layout);
            write_svg(&document, stains, layout, &Cell::new(0.0), file).await?;
            writeln!(file, "</g>")?;
            marks.extend(self.overlay.marks(layout, moment, corner));
        }
        self.overlay.note_omissions();
        writeln!(file, "<g {SVG_MANNER}>")?;
        marks.iter().try_for_each(|mark| writeln!(file, "{}", mark.svg()))?;
        Ok(writeln!(file, "</g>\n</svg>")?)
    }
}
