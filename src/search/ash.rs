//! The census of one soup, which is also the proof that it has settled.
//!
//! The cells are cut into pieces that each repeat alone. If no two pieces will ever come near each
//! other, then the whole goes on as they do, for ever.

use std::rc::Rc;

use boundless_studio::analysis::parts::{Cell, Extent, Partition, plus};

use crate::course::Course;
use crate::islands::islands;
use crate::objects::{EFFORT, Examiner, Group, Object};

/// The periods that are looked for in a piece before its surroundings are added.
const SHORT_PERIOD: u64 = 32;
/// How far round a restless piece its partners are looked for, in turn, for each cell of range.
const REACHES: [i64; 4] = [3, 6, 12, 24];
/// With more restless pieces than this, a soup is taken to be still in turmoil.
const MOST_RESTLESS: usize = 256;

/// Objects, each with the place of its anchor.
pub type Ash = Vec<(Cell, Rc<Object>)>;

pub enum Verdict {
    Settled(Ash),
    /// A spaceship will hit or brush something, within this many generations.
    Crossing(u64),
    Restless,
}

pub struct Piece {
    /// Sorted.
    pub cells: Vec<Cell>,
    /// Where the origin of its group is.
    anchor: Cell,
    /// `None` if it does not repeat alone.
    pub group: Option<Rc<Group>>,
}

/// What the sorted `cells` come to, if no period is above `longest`.
pub fn judge(examiner: &mut Examiner, cells: &[Cell], longest: u64) -> Verdict {
    let mut allowance = EFFORT;
    let Some(pieces) = cut(examiner, cells, longest, &mut allowance) else {
        return Verdict::Restless;
    };
    let courses = pieces.iter().map(|piece| piece.course(examiner.dissector.contact()));
    let Some(courses) = courses.collect::<Option<Vec<_>>>() else {
        return Verdict::Restless;
    };
    let (mut companies, mut wait) = (Partition::new(pieces.len()), None);
    // Two still lifes were cut apart only if they are out of contact.
    for (i, one) in courses.iter().enumerate().filter(|(_, course)| !course.is_still) {
        for (j, other) in courses.iter().enumerate().filter(|&(j, other)| j < i || other.is_still) {
            wait = wait.max(one.last_contact(other));
            if one.keeps_company(other) {
                companies.join(i, j);
            }
        }
    }
    if let Some(wait) = wait {
        return Verdict::Crossing(wait);
    }
    let mut ash = Vec::with_capacity(2 * pieces.len());
    let mut members = Vec::from_iter(0..pieces.len());
    let roots = Vec::from_iter(members.iter().map(|&member| companies.root(member)));
    members.sort_by_key(|&member| roots[member]);
    for company in members.chunk_by(|&one, &other| roots[one] == roots[other]) {
        let whole = match *company {
            [only] => &pieces[only],
            _ => &Piece::new(examiner, united(&pieces, company), longest, &mut allowance),
        };
        if whole.group.is_none() {
            return Verdict::Restless;
        }
        ash.extend(whole.objects());
    }
    Verdict::Settled(ash)
}

/// Cuts the sorted `cells` into pieces, as many as can be of which repeat alone.
pub fn cut(
    examiner: &mut Examiner,
    cells: &[Cell],
    longest: u64,
    allowance: &mut u64,
) -> Option<Vec<Piece>> {
    let (mut pieces, mut restless) = (Vec::new(), 0);
    for island in islands(cells, examiner.dissector.contact()) {
        let piece = Piece::new(examiner, island, SHORT_PERIOD, allowance);
        restless += usize::from(piece.group.is_none());
        if restless > MOST_RESTLESS {
            return None;
        }
        pieces.push(piece);
    }
    let range = i64::from(examiner.dissector.rule.range());
    for reach in REACHES.map(|reach| reach * range) {
        if pieces.iter().all(|piece| piece.group.is_some()) {
            break;
        }
        for members in round_the_restless(&pieces, reach) {
            let whole = Piece::new(examiner, united(&pieces, &members), longest, allowance);
            if whole.group.is_some() {
                members.iter().for_each(|&member| pieces[member].cells.clear());
                pieces.push(whole);
            }
        }
        pieces.retain(|piece| !piece.cells.is_empty());
    }
    Some(pieces)
}

/// Each restless piece with all those within `reach` of it, as sets that do not overlap.
pub fn round_the_restless(pieces: &[Piece], reach: i64) -> Vec<Vec<usize>> {
    let extents: Vec<_> =
        pieces.iter().filter_map(|piece| Extent::of(piece.cells.iter().copied())).collect();
    let is_restless = |index: &usize| pieces[*index].group.is_none();
    let mut sets = Partition::new(pieces.len());
    for i in (0..pieces.len()).filter(is_restless) {
        for j in (0..pieces.len()).filter(|&j| extents[i].grown(reach).meets(extents[j])) {
            sets.join(i, j);
        }
    }
    sets.sets().into_iter().filter(|set| set.iter().any(is_restless)).collect()
}

/// The sorted cells of some of the pieces.
pub fn united(pieces: &[Piece], members: &[usize]) -> Vec<Cell> {
    let mut cells: Vec<Cell> =
        members.iter().flat_map(|&member| &pieces[member].cells).copied().collect();
    cells.sort_unstable();
    cells
}

impl Piece {
    fn new(examiner: &mut Examiner, cells: Vec<Cell>, longest: u64, allowance: &mut u64) -> Self {
        let anchor = examiner.dissector.anchor(&cells);
        Self { group: examiner.examine(&cells, longest, allowance), anchor, cells }
    }

    fn course(&self, contact: i64) -> Option<Course> {
        let group = self.group.as_ref()?;
        Some(Course::new(group.envelope.moved(self.anchor), group.orbit, contact))
    }

    /// None, if it is restless.
    pub fn objects(&self) -> impl Iterator<Item = (Cell, Rc<Object>)> {
        let objects = self.group.iter().flat_map(|group| &group.objects);
        objects.map(|(place, object)| (plus(self.anchor, *place), object.clone()))
    }
}
