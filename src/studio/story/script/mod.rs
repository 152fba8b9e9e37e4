//! LifeViewer's scripts: the `[[ ]]` commands in a file's comments, which become its story.
//!
//! `docs/lifeviewer.md` lists them. No script is an error: a command that is unknown, misspelt or
//! not honoured is passed over and named in one warning. The comments keep the script as it was.

mod colours;
mod figures;
mod pasting;
mod place;
#[cfg(test)]
mod tests;
mod tour;
mod words;

use super::Story;
use crate::format::Warning;
use crate::pattern::{Point, Rect};
use crate::rule::{Rule, excerpt};
use crate::task::Stint;
use crate::workspace::{Notes, Snapshot};
use colours::Colours;
use figures::Figures;
use pasting::Pasting;
use place::Place;
use tour::Tour;
use words::Words;

/// The warning names no more commands than this.
const MOST_NAMED: usize = 24;
/// In characters, once its `#N` and the like have been filled in.
const LONGEST_TEXT: usize = 500;

/// Why a command had no effect.
enum Refusal {
    Ignored,
    PastLimit,
}

struct Reader<'a> {
    words: Words<'a>,
    tour: Tour,
    figures: Figures,
    colours: Colours,
    pasting: Pasting<'a>,
    is_binary: bool,
    ignored: Ignored,
}

/// The commands that had no effect, each once.
#[derive(Default)]
struct Ignored(Vec<String>);

impl Ignored {
    fn add(&mut self, command: &str) {
        let name = match self.0.len() {
            ..MOST_NAMED => excerpt(command).chars().take(30).collect(),
            _ => String::from("…"),
        };
        if !self.0.contains(&name) {
            self.0.push(name);
        }
    }
}

/// Gives a pattern file's snapshot the cells, the story and the view that its script asks for.
/// `corner` is where the file's rows began, in a format that has rows.
pub(crate) async fn obey(snapshot: &mut Snapshot, corner: Option<Point>) -> Vec<Warning> {
    let Snapshot { present, notes, view, .. } = snapshot;
    let place = Place::of(&notes.comments, present, corner);
    let mut reader = Reader {
        words: Words::of(&notes.comments).await,
        tour: Tour::default(),
        figures: Figures::default(),
        colours: Colours::default(),
        pasting: Pasting::new(&present.rule),
        is_binary: present.rule.states() == 2,
        ignored: Ignored::default(),
    };
    let mut is_whole = reader.read().await;
    let Reader { mut tour, figures, colours, pasting, mut ignored, .. } = reader;
    tour.settle().into_iter().for_each(|command| ignored.add(command));
    if figures.has_faint_outline() {
        ignored.add("POLYALPHA");
    }

    let has_pasted = !pasting.is_empty();
    let (pastes, fits) = pasting.finish(present, &place).await;
    is_whole &= fits;
    let bounds = present.pattern.bounds().unwrap_or(Rect::new(0, 0, 1, 1));
    let spell = &mut |text: &str| spelled(text, notes, &present.rule, &mut ignored);
    let opening;
    (opening, *view) = tour.opening(&place, &bounds);
    let is_placed =
        ["centre", "from", "generation", "stop"].iter().any(|name| opening.get(name).is_some());
    let mut tags = tour.scenes(&place, &bounds, spell);
    let mut stint = Stint::default();
    for figure in &figures.list {
        tags.extend(figure.tag(&place, tour.track.unwrap_or_default(), spell));
        stint.spend(64).await;
    }
    for paste in &pastes.list {
        tags.extend(paste.tag().await);
    }
    if !place.is_recorded && (is_placed || has_pasted || !tags.is_empty()) {
        notes.comments.push(place.record());
    }
    tags.splice(..0, [Some(opening), colours.tag()].into_iter().flatten());
    notes.story = Story::new(&tags);

    let named = (!ignored.0.is_empty()).then(|| Warning::CommandsIgnored(ignored.0.join(", ")));
    named.into_iter().chain((!is_whole).then_some(Warning::LongScript)).collect()
}

impl<'a> Reader<'a> {
    /// False if some of the script was past a limit.
    async fn read(&mut self) -> bool {
        let (mut is_whole, mut stint) = (!self.words.is_cut, Stint::default());
        loop {
            stint.spend(8).await;
            if let Some(caption) = self.words.quotation() {
                self.tour.caption(caption);
                continue;
            }
            let Some(command) = self.words.word() else { return is_whole };
            match self.obey(command).await {
                Ok(()) => continue,
                Err(Refusal::PastLimit) => is_whole = false,
                // What is not there is as good as turned off.
                Err(Refusal::Ignored) if self.words.is("OFF") => {}
                Err(Refusal::Ignored) => self.ignored.add(command),
            }
            self.pass_arguments(command);
        }
    }

    async fn obey(&mut self, command: &'a str) -> Result<(), Refusal> {
        if let Some(outcome) = self.pasting.obey(command, &mut self.words).await {
            return outcome;
        }
        if let Some(outcome) = self.figures.obey(command, &mut self.words) {
            return outcome;
        }
        let Self { words, colours, .. } = self;
        let outcome = match command {
            "COLOR" | "COLOUR" => self.colour(command),
            "THEME" if self.tour.is_at_start() => colours.theme(words),
            "THEME" => words.word().and(None),
            "AGESTATES" => words.count(0).map(|count| colours.ageing = Some(count)),
            "HISTORYSTATES" => words.count(0).map(|count| colours.fading = Some(count)),
            "ANGLE" | "TILT" => words.number().filter(|angle| *angle == 0.0).map(drop),
            // These turn off limits and messages of LifeViewer's own.
            "MAXGRIDSIZE" => words.number().map(drop),
            "SUPPRESS" | "NOTHROTTLE" | "NOPERFWARNING" | "NOREPORT" | "HARDRESET" => Some(()),
            _ => return self.tour.obey(command, words),
        };
        outcome.ok_or(Refusal::Ignored)
    }

    fn colour(&mut self, command: &str) -> Option<()> {
        let (subject, colour) = (self.words.word()?, colours::read(&mut self.words)?);
        let is_state = subject.parse::<u8>().is_ok();
        match self.figures.colour(subject).or(self.colours.colour(subject, self.is_binary)) {
            Some(place) => *place = Some(colour),
            None => self.ignored.add(&[command, if is_state { "n" } else { subject }].join(" ")),
        }
        Some(())
    }

    /// Passes what is left of a command that had no effect, so that it is not taken for others.
    fn pass_arguments(&mut self, command: &str) {
        let words = &mut self.words;
        if matches!(command, "RANDSEED" | "RANDCHANCE" | "SHADER") {
            words.word();
        }
        while words.number().is_some() || words.is("FIXED") || words.is("INITIAL") {}
        if matches!(command, "TITLE" | "LABEL") {
            words.quotation();
        }
    }
}

/// A label or a caption, with its line breaks and with what `#N` and the like stand for.
fn spelled(text: &str, notes: &Notes, rule: &Rule, ignored: &mut Ignored) -> String {
    let (mut spelled, mut rest) = (String::new(), text);
    while let Some(letter) = rest.chars().next().filter(|_| spelled.len() < 4 * LONGEST_TEXT) {
        let code = rest.get(..2).unwrap_or("");
        match code {
            "\\n" => spelled.push('\n'),
            "##" => spelled.push('#'),
            "#N" => spelled += &excerpt(&notes.name),
            "#O" => spelled += &excerpt(&notes.author),
            "#R" => spelled += &excerpt(&rule.to_string()),
            "#A" => spelled += rule.name().unwrap_or(""),
            // These change as the pattern runs.
            "#G" | "#H" | "#I" | "#J" | "#P" | "#E" | "#F" => {
                ignored.add(code);
                spelled.push('…');
            }
            _ => {
                spelled.push(if letter.is_control() { ' ' } else { letter });
                rest = &rest[letter.len_utf8()..];
                continue;
            }
        }
        rest = &rest[2..];
    }
    spelled.trim().chars().take(LONGEST_TEXT).collect()
}
