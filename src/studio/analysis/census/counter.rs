//! Takes a census.
//!
//! Cells that are known to repeat are separated exactly. Of other cells, each cluster is tried
//! alone, and one that does not repeat is tried again with more and more of its surroundings.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::orbit::{Orbit, orbit};
use super::partition::Partition;
use super::separate::separate;
use super::{Census, Object, Species, apgcode};
use crate::analysis::cells::{self, Cell, Extent, minus, plus};
use crate::analysis::ending::Flock;
use crate::analysis::lab::Lab;
use crate::analysis::speed::speed;
use crate::pattern::Pattern;

/// The most cells in one object.
const LARGEST_OBJECT: usize = 20_000;
/// The most cells times generations that one pass over the pattern may cost.
const EFFORT: u64 = 2_000_000;
/// The periods that are looked for: this at first, and up to the second as effort allows.
const PERIODS: (u64, u64) = (32, 512);
/// How far round a restless cluster its partners are looked for, in turn.
const REACHES: [i64; 4] = [3, 6, 12, 24];
/// The width of the squares by which clusters are looked up is 2 to this power.
const SQUARE: i64 = 6;

/// An object, relative to the first cell of the group that it was found in.
struct Member {
    species: Rc<Species>,
    envelope: Extent,
    shift: Cell,
    population: usize,
}

/// The objects that some cells consist of.
type Members = Rc<Vec<Member>>;

/// Members, with the place that they are relative to.
type Finding = (Cell, Members);

struct Cluster {
    cells: Vec<Cell>,
    extent: Extent,
    /// `None` while its cells are unexplained.
    finding: Option<Finding>,
}

/// A census in the making.
pub struct Counter<'a> {
    lab: &'a Lab,
    time: u64,
    /// The longest period that is looked for in cells that are not known to repeat.
    pub patience: u64,
    /// By shape and by the longest period tried.
    known: FxHashMap<(Vec<Cell>, u64), Option<Members>>,
    findings: Vec<Finding>,
    unexplained: Vec<Cluster>,
}

impl<'a> Counter<'a> {
    pub fn new(lab: &'a Lab, time: u64) -> Self {
        let (patience, known) = (PERIODS.1, FxHashMap::default());
        Self { lab, time, patience, known, findings: vec![], unexplained: vec![] }
    }

    /// Counts cells that repeat with `period`. Gives `None` if they are too many.
    pub async fn add_flock(&mut self, flock: &Flock, period: u64) -> Option<()> {
        let population = flock.cells.weight();
        if self.lab.rule.grid().is_some()
            || population > LARGEST_OBJECT as f64
            || population as u64 * period > EFFORT
        {
            return self.add_unknown(&flock.cells).await;
        }
        let mut cells = Vec::from_iter(cells::list(self.lab, &flock.cells).await?);
        cells.sort_unstable();
        let orbit = Orbit { period, shift: flock.shift };
        for cells in separate(self.lab, &cells, self.time, orbit).await {
            let cluster = self.cluster(cells, period).await?;
            self.record(cluster);
        }
        Some(())
    }

    /// Counts any cells. Gives `None` if they are too many.
    pub async fn add_unknown(&mut self, pattern: &Pattern) -> Option<()> {
        let cells = cells::list(self.lab, pattern).await?;
        let mut clusters = Vec::new();
        for cells in cells::clusters(self.lab, cells, 2).await {
            clusters.push(self.cluster(cells, PERIODS.0).await?);
        }
        for reach in REACHES {
            clusters = self.regroup(clusters, reach).await;
        }
        for cluster in clusters {
            match cluster.finding {
                Some(_) => self.record(cluster),
                None => self.add_passers(cluster).await?,
            }
        }
        Some(())
    }

    /// The box round all cells that are in no object.
    pub fn restless(&self) -> Option<Extent> {
        self.unexplained.iter().map(|cluster| cluster.extent).reduce(Extent::joined)
    }

    pub fn finish(self) -> Census {
        let mut census = Census {
            generation: self.lab.generation(self.time),
            unidentified: self.unexplained.iter().map(|cluster| cluster.cells.len()).sum(),
            ..Census::default()
        };
        let mut numbers: FxHashMap<&str, usize> = FxHashMap::default();
        for (place, members) in &self.findings {
            for member in members.iter() {
                let species = *numbers.entry(&member.species.apgcode).or_insert_with(|| {
                    census.species.push(Species::clone(&member.species));
                    census.species.len() - 1
                });
                let mut bounds = member.envelope.moved(*place).rect();
                bounds.x += &self.lab.origin.x;
                bounds.y += &self.lab.origin.y;
                let (displacement, population) = (member.shift, member.population);
                census.objects.push(Object { species, bounds, displacement, population });
            }
        }
        census
    }

    fn record(&mut self, cluster: Cluster) {
        match cluster.finding {
            Some(finding) => self.findings.push(finding),
            None => self.unexplained.push(cluster),
        }
    }

    async fn cluster(&mut self, cells: Vec<Cell>, longest: u64) -> Option<Cluster> {
        let extent = Extent::of(cells.iter().copied())?;
        Some(Cluster { finding: self.examine(&cells, longest).await, cells, extent })
    }

    /// Counts a cluster that may be a spaceship brushing past something else.
    async fn add_passers(&mut self, cluster: Cluster) -> Option<()> {
        let mut islands = Vec::new();
        if cluster.cells.len() <= LARGEST_OBJECT && self.lab.rule.grid().is_some() {
            let cells = cluster.cells.iter().copied().collect();
            for cells in cells::clusters(self.lab, cells, 1).await {
                islands.push(self.cluster(cells, PERIODS.0).await?);
            }
        }
        if islands.is_empty() || islands.iter().any(|island| island.finding.is_none()) {
            islands = vec![cluster];
        }
        islands.into_iter().for_each(|island| self.record(island));
        Some(())
    }

    /// Tries each unexplained cluster together with all within `reach`. Groups that repeat become
    /// one cluster; the others stay as they were.
    async fn regroup(&mut self, clusters: Vec<Cluster>, reach: i64) -> Vec<Cluster> {
        let restless = |cluster: &Cluster| cluster.finding.is_none();
        let small = |(_, cluster): &(usize, &Cluster)| cluster.cells.len() <= LARGEST_OBJECT;
        let mut index: FxHashMap<Cell, Vec<usize>> = FxHashMap::default();
        let mut restless_cells = 0;
        for (i, cluster) in clusters.iter().enumerate().filter(small).filter(|c| restless(c.1)) {
            squares(cluster.extent.grown(reach))
                .for_each(|at| index.entry(at).or_default().push(i));
            restless_cells += cluster.cells.len() as u64;
            self.lab.spend(cluster.cells.len()).await;
        }
        if restless_cells == 0 {
            return clusters;
        }
        let mut groups = Partition::new(clusters.len());
        for (i, cluster) in clusters.iter().enumerate().filter(small) {
            for &other in squares(cluster.extent).filter_map(|at| index.get(&at)).flatten() {
                if clusters[other].extent.grown(reach).meets(cluster.extent) {
                    groups.join(i, other);
                }
            }
            self.lab.spend(cluster.cells.len()).await;
        }

        let longest = (EFFORT / 16 / restless_cells).min(self.patience).max(PERIODS.0);
        let mut clusters: Vec<_> = clusters.into_iter().map(Some).collect();
        let mut regrouped = Vec::new();
        for set in groups.sets() {
            let mut group: Vec<_> = set.into_iter().filter_map(|i| clusters[i].take()).collect();
            if group.iter().any(restless) {
                let cells = group.iter().flat_map(|cluster| &cluster.cells).copied().collect();
                if let Some(whole) = self.cluster(cells, longest).await.filter(|c| !restless(c)) {
                    group = vec![whole];
                }
            }
            regrouped.append(&mut group);
        }
        regrouped
    }

    /// The objects that `cells` consist of, if alone they repeat within `longest` generations.
    async fn examine(&mut self, cells: &[Cell], longest: u64) -> Option<Finding> {
        self.lab.spend(cells.len()).await;
        let place = *cells.iter().min().filter(|_| cells.len() <= LARGEST_OBJECT)?;
        let mut shape: Vec<Cell> = cells.iter().map(|&cell| minus(cell, place)).collect();
        shape.sort_unstable();
        let key = (shape, longest);
        if let Some(members) = self.known.get(&key) {
            return Some((place, members.clone()?));
        }
        let members = self.members(&key.0, longest).await.map(Rc::new);
        self.known.insert(key, members.clone());
        Some((place, members?))
    }

    async fn members(&self, shape: &[Cell], longest: u64) -> Option<Vec<Member>> {
        let Self { lab, time, .. } = *self;
        let together = orbit(lab, shape, time, longest).await?;
        let mut members = Vec::new();
        for cells in separate(lab, shape, time, together).await {
            let alone = orbit(lab, &cells, time, together.period).await?;
            let (apgcode, envelope) = apgcode::describe(lab, &cells, time, alone).await;
            let Orbit { period, shift } = alone;
            let name = super::object_name(&apgcode);
            let species = Rc::new(Species { apgcode, name, period, speed: speed(shift, period) });
            members.push(Member { species, envelope, shift, population: cells.len() });
        }
        Some(members)
    }
}

fn squares(Extent { min, max }: Extent) -> impl Iterator<Item = Cell> {
    let first = (min.0 >> SQUARE, min.1 >> SQUARE);
    let (columns, rows) = minus((max.0 >> SQUARE, max.1 >> SQUARE), first);
    (0..=rows).flat_map(move |y| (0..=columns).map(move |x| plus(first, (x, y))))
}
