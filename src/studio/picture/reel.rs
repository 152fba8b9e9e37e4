//! The GIF file. Each frame holds only the rows, and in them the pixels, that have changed.

use std::io::{self, Write};

use super::bitmap::Layout;
use super::options::PictureError;
use crate::format::MAX_FILE_BYTES;
use crate::pattern::Pattern;
use crate::problem::Code;
use crate::task::{Stint, reserve};

pub(super) struct Reel<'a> {
    layout: &'a Layout,
    encoder: gif::Encoder<&'a mut dyn Write>,
    /// In hundredths of a second.
    delay: u16,
    /// The pixels that the frames so far leave on the screen.
    screen: Vec<u8>,
    /// The size of the file, near enough.
    length: usize,
}

impl<'a> Reel<'a> {
    pub async fn new(
        layout: &'a Layout,
        milliseconds: u32,
        file: &'a mut dyn Write,
    ) -> Result<Self, PictureError> {
        let (width, height) = (layout.width as u16, layout.height as u16);
        let mut encoder = gif::Encoder::new(file, width, height, &layout.palette.bytes())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        // Browsers slow anything under two hundredths down to ten.
        let delay = (milliseconds.saturating_add(5) / 10).clamp(2, u16::MAX.into()) as u16;
        let pixels = usize::from(width) * usize::from(height);
        reserve(pixels).await;
        Ok(Self { layout, encoder, delay, screen: Vec::with_capacity(pixels), length: 0 })
    }

    pub async fn add(&mut self, pattern: &Pattern, drift: (i64, i64)) -> Result<(), PictureError> {
        let (shot, width) = (self.layout.shoot(pattern, drift), self.layout.width as usize);
        let palette = &self.layout.palette;
        let (mut rows, mut stint) = (PackedRows::new(palette.depth()), Stint::default());
        let same = vec![palette.unchanged(); width];
        let mut top = None;
        for band in self.layout.bands() {
            let mut pixels = shot.pixels(band.clone()).await;
            for (y, row) in (band.start as usize..).zip(pixels.chunks_mut(width)) {
                if self.show(y, row) {
                    let top = *top.get_or_insert(y);
                    while top + rows.count < y {
                        rows.add(&same)?;
                        stint.spend(width / 16).await;
                    }
                    rows.add(row)?;
                }
                stint.spend(1 + width / 16).await;
            }
        }
        if rows.count == 0 {
            rows.add(&same)?;
        }
        let frame = gif::Frame {
            top: top.unwrap_or(0) as u16,
            width: width as u16,
            height: rows.count as u16,
            delay: self.delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(palette.unchanged()),
            buffer: rows.finish()?.into(),
            ..gif::Frame::default()
        };
        // Each 255 bytes come with their length, and each frame with two small headers.
        self.length += frame.buffer.len() + frame.buffer.len() / 255 + 20;
        if self.length > MAX_FILE_BYTES {
            return Err(Code::GIF_TOO_LARGE.into());
        }
        Ok(self.encoder.write_lzw_pre_encoded_frame(&frame)?)
    }

    /// Puts `row` on the screen, leaves only its changes in it, and tells whether there are any.
    fn show(&mut self, y: usize, row: &mut [u8]) -> bool {
        let Some(shown) = self.screen.get_mut(y * row.len()..(y + 1) * row.len()) else {
            self.screen.extend_from_slice(row);
            return true;
        };
        if shown == row {
            return false;
        }
        let unchanged = self.layout.palette.unchanged();
        for (new, old) in row.iter_mut().zip(shown) {
            let before = std::mem::replace(old, *new);
            *new = if *new == before { unchanged } else { *new };
        }
        true
    }

    pub fn finish(self) -> Result<(), PictureError> {
        Ok(self.encoder.into_inner().map(drop)?)
    }
}

/// A frame's pixels, compressed row by row. The `gif` crate would do a whole frame at one go.
struct PackedRows {
    encoder: weezl::encode::Encoder,
    bytes: Vec<u8>,
    count: usize,
}

impl PackedRows {
    fn new(depth: u8) -> Self {
        let encoder = weezl::encode::Encoder::new(weezl::BitOrder::Lsb, depth);
        Self { encoder, bytes: vec![depth], count: 0 }
    }

    fn add(&mut self, mut row: &[u8]) -> io::Result<()> {
        self.count += 1;
        let mut packed = [0; 1024];
        while !row.is_empty() {
            let step = self.encoder.encode_bytes(row, &mut packed);
            step.status.map_err(io::Error::other)?;
            self.bytes.extend_from_slice(&packed[..step.consumed_out]);
            row = &row[step.consumed_in..];
        }
        Ok(())
    }

    fn finish(mut self) -> io::Result<Vec<u8>> {
        self.encoder.into_vec(&mut self.bytes).encode_all(&[]).status.map_err(io::Error::other)?;
        Ok(self.bytes)
    }
}
