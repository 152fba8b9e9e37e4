//! The GIF file. Each frame holds only the rows, and in them the pixels, that have changed.

use std::io::{self, Write};

use super::options::PictureError;
use crate::format::MAX_FILE_BYTES;
use crate::problem::Code;
use crate::task::{Stint, reserve};

pub(super) struct Reel<W: Write> {
    encoder: gif::Encoder<W>,
    width: usize,
    /// In hundredths of a second.
    delay: u16,
    /// The bits of an index, and the index of a pixel that stays as it was.
    depth: u8,
    unchanged: u8,
    /// The pixels that the frames so far leave on the screen.
    screen: Vec<u8>,
    /// The size of the file, near enough.
    length: usize,
    /// Of the frame under way: its changed rows, the first of those, and the next to come.
    rows: PackedRows,
    top: Option<usize>,
    y: usize,
    /// Kept from band to band, since one band may be less than a stint.
    stint: Stint,
}

impl<W: Write> Reel<W> {
    /// `palette` has the red, green and blue of each index. If it is empty, frames bring their own.
    pub async fn new(
        (width, height): (u32, u32),
        palette: &[u8],
        unchanged: u8,
        milliseconds: u32,
        file: W,
    ) -> Result<Self, PictureError> {
        let mut encoder = gif::Encoder::new(file, width as u16, height as u16, palette)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        // Browsers slow anything under two hundredths down to ten.
        let delay = (milliseconds.saturating_add(5) / 10).clamp(2, u16::MAX.into()) as u16;
        let depth = (palette.len() / 3).checked_ilog2().unwrap_or(8) as u8;
        let width = width as usize;
        reserve(width * height as usize).await;
        let (screen, rows) = (Vec::with_capacity(width * height as usize), PackedRows::new(depth));
        Ok(Self {
            encoder,
            width,
            delay,
            depth,
            unchanged,
            screen,
            length: 0,
            rows,
            top: None,
            y: 0,
            stint: Stint::default(),
        })
    }

    /// Takes the next rows of a frame.
    pub async fn add_rows(&mut self, pixels: &mut [u8]) -> Result<(), PictureError> {
        let width = self.width;
        let same = vec![self.unchanged; width];
        for row in pixels.chunks_mut(width) {
            if self.show(self.y, row) {
                let top = *self.top.get_or_insert(self.y);
                while top + self.rows.count < self.y {
                    self.rows.add(&same)?;
                    self.stint.spend(width / 16).await;
                }
                self.rows.add(row)?;
            }
            self.y += 1;
            self.stint.spend(1 + width / 16).await;
        }
        Ok(())
    }

    /// Ends a frame.
    pub fn cut(&mut self, palette: Option<Vec<u8>>) -> Result<(), PictureError> {
        let mut rows = std::mem::replace(&mut self.rows, PackedRows::new(self.depth));
        if rows.count == 0 {
            rows.add(&vec![self.unchanged; self.width])?;
        }
        self.y = 0;
        self.length += palette.as_ref().map_or(0, Vec::len);
        let frame = gif::Frame {
            top: self.top.take().unwrap_or(0) as u16,
            width: self.width as u16,
            height: rows.count as u16,
            delay: self.delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(self.unchanged),
            palette,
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
        let unchanged = self.unchanged;
        for (new, old) in row.iter_mut().zip(shown) {
            let before = std::mem::replace(old, *new);
            *new = if *new == before { unchanged } else { *new };
        }
        true
    }

    pub fn file(&mut self) -> &mut W {
        self.encoder.get_mut()
    }

    pub fn finish(self) -> Result<W, PictureError> {
        Ok(self.encoder.into_inner()?)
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
