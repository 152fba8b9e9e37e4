//! Making a picture of any kind.

use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;

use super::bitmap::{Layout, framed};
use super::options::{Medium, Options, Picture, PictureError, Subject};
use super::{animation, svg};
use crate::format::Document;
use crate::problem::{Code, Problem};
use crate::task::{Budget, Halt, Task, pause, reserve};

/// Writes a picture of the document to `file`, and keeps `progress` at the share that is done.
/// Its engines keep within the memory limit; for the rest, that is up to whoever runs it.
pub async fn paint(
    document: Document,
    options: &Options,
    progress: &Cell<f64>,
    file: &mut dyn Write,
) -> Result<Picture, PictureError> {
    if options.medium == Medium::Gif {
        return animation::gif(document, options, progress, file).await;
    }
    let layout = still_layout(&document, options);
    match options.medium {
        Medium::Svg => svg::write(&document, Vec::new(), &layout, progress, file).await?,
        _ => layout.png(&document.pattern, progress, file).await?,
    }
    Ok(layout.still())
}

/// As [`paint`] for an SVG, but it gives the file, and takes no other encoder into a program.
pub async fn svg_file(
    document: Document,
    options: &Options,
    progress: &Cell<f64>,
) -> Result<Vec<u8>, PictureError> {
    let mut file = Pages::default();
    svg::write(&document, Vec::new(), &still_layout(&document, options), progress, &mut file)
        .await?;
    Ok(file.join().await)
}

fn still_layout(document: &Document, options: &Options) -> Layout {
    let area = match &options.subject {
        Subject::Whole => framed(document.pattern.bounds(), &document.rule),
        Subject::View(area) | Subject::Selection(area) => area.clone(),
    };
    Layout::new(area, &document.rule, options)
}

/// Work on a picture, which runs a budget at a time and within its memory. Dropping it cancels it.
pub struct PictureTask<T> {
    /// Until it has given its result.
    task: Option<Task<'static, Result<T, PictureError>>>,
    progress: Rc<Cell<f64>>,
    memory_limit: usize,
}

impl<T: 'static> PictureTask<T> {
    /// Starts on `work`, which is given the place for its progress.
    pub fn new(
        memory_limit: usize,
        work: impl AsyncFnOnce(&Cell<f64>) -> Result<T, PictureError> + 'static,
    ) -> Self {
        let progress = Rc::new(Cell::new(0.0));
        let shared = progress.clone();
        Self { task: Some(Task::new(async move { work(&shared).await })), progress, memory_limit }
    }

    /// Gives `None` if the budget ran out first. Call again to carry on.
    pub fn run(&mut self, budget: &Budget) -> Result<Option<T>, PictureError> {
        let Some(mut task) = self.task.take() else { return Ok(None) };
        // An engine that has filled the limit with its cache needs a fifth more to give its cells.
        match task.run(budget, self.memory_limit.saturating_add(self.memory_limit / 5)) {
            Ok(Err(PictureError::Refused(Problem { code: Code::MEMORY_LIMIT, .. })))
            | Err(Halt::OutOfMemory) => Err(Code::PICTURE_MEMORY_LIMIT
                .with("mib", self.memory_limit.div_ceil(1 << 20))
                .into()),
            Ok(picture) => picture.map(Some),
            Err(Halt::Yielded) => {
                self.task = Some(task);
                Ok(None)
            }
        }
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.progress.get()
    }
}

/// A file in memory. One list that kept growing would be moved with no way to stop.
#[derive(Default)]
struct Pages(Vec<Vec<u8>>);

impl Pages {
    const SIZE: usize = 64 << 10;

    async fn join(self) -> Vec<u8> {
        let length = self.0.iter().map(Vec::len).sum();
        reserve(length).await;
        let mut bytes = Vec::with_capacity(length);
        for page in self.0 {
            bytes.extend_from_slice(&page);
            pause().await;
        }
        bytes
    }
}

impl Write for Pages {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(page) = self.0.last_mut().filter(|page| page.len() < Self::SIZE) else {
            self.0.push(Vec::with_capacity(Self::SIZE));
            return self.write(bytes);
        };
        page.write(&bytes[..bytes.len().min(Self::SIZE - page.len())])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
