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
    let area = match &options.subject {
        Subject::Whole => framed(document.pattern.bounds(), &document.rule),
        Subject::View(area) | Subject::Selection(area) => area.clone(),
    };
    let layout = Layout::new(area, &document.rule, options);
    match options.medium {
        Medium::Svg => svg::write(&document, &layout, progress, file).await?,
        _ => layout.png(&document.pattern, progress, file).await?,
    }
    Ok(layout.still())
}

/// A picture in the making, of its own copy of the cells. Dropping it cancels it.
pub struct PictureTask {
    /// Until it has given its result.
    task: Option<Task<'static, Result<Picture, PictureError>>>,
    progress: Rc<Cell<f64>>,
    memory_limit: usize,
}

impl PictureTask {
    /// Starts on a picture of the document.
    pub fn new(document: Document, options: Options) -> Result<Self, PictureError> {
        let (progress, memory_limit) = (Rc::new(Cell::new(0.0)), options.memory_limit);
        let shared = progress.clone();
        let task = Task::new(async move {
            let mut file = Pages::default();
            let picture = paint(document, &options, &shared, &mut file).await?;
            Ok(Picture { bytes: file.join().await, ..picture })
        });
        Ok(Self { task: Some(task), progress, memory_limit })
    }

    /// Gives `None` if the budget ran out first. Call again to carry on.
    pub fn run(&mut self, budget: &Budget) -> Result<Option<Picture>, PictureError> {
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
