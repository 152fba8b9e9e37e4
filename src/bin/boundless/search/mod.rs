//! `boundless search`: runs random soups on every core, and counts what they leave.

mod crew;
mod table;

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use boundless_model::problem::Code;
use boundless_search::{Plan, Ranges, Report, Searcher};

use self::crew::Crew;
use crate::count::{self, grouped};
use crate::interrupt::Grace;
use crate::progress::Meter;
use crate::{messages, output, rules};

const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
const BETWEEN_UPDATES: Duration = Duration::from_millis(250);
/// A job runner may kill a search without warning.
const BETWEEN_SAVES: Duration = Duration::from_secs(10);
/// Without `--max-memory`.
const CENSUS_BYTES: usize = 512 << 20;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Any rule with two states and no bounded grid [default: B3/S23]
    #[arg(long)]
    rule: Option<String>,
    /// A folder of .rule files, searched before an installed Golly's
    #[arg(long, value_name = "DIR")]
    rules: Vec<PathBuf>,
    /// C1, C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2, D4_+4, D4_x1, D4_x4, D8_1 or D8_4 [default: C1]
    #[arg(long, value_name = "NAME")]
    symmetry: Option<String>,
    /// Soup n comes from the SHA-256 of this text followed by n, as in apgsearch [default: a random one]
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// How many soups to run
    #[arg(long, value_name = "N", default_value = "100000", value_parser = soup_count)]
    soups: u64,
    /// The number of the first soup, so that each of several jobs can have its own
    #[arg(long, value_name = "N", default_value = "0", value_parser = soup_count)]
    first: u64,
    /// How many cores to use. The results do not depend on it [default: all]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<u16>>,
    /// Use fewer cores, and stop a census that grows too large, to keep within this many MiB
    #[arg(long, value_name = "MIB")]
    max_memory: Option<NonZero<u32>>,
    /// Keep the report in this file. If that exists, its search carries on
    #[arg(short = 'o', long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Run nothing, and add up these reports of one search
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["soups", "first", "show"])]
    merge: Vec<PathBuf>,
    /// Run nothing, and print one soup as RLE, given its name such as boundless41
    #[arg(long, value_name = "SOUP", conflicts_with_all = ["seed", "soups", "first", "report", "json", "csv"])]
    show: Option<String>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Print the census as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

const EXAMPLES: &str = "Examples:
  boundless search --seed boundless --soups 20000
  boundless search --rule HighLife --symmetry D8_1 --soups 1e9 -o highlife.json
  seq 0 9 | parallel boundless search --seed mine --first {}e6 --soups 1e6 -o part{}.json
  boundless search --merge part*.json --csv
  boundless search --show boundless41 | boundless identify -";

fn soup_count(text: &str) -> Result<u64, &'static str> {
    Ok(count::parse(text)?.try_into().unwrap_or(u64::MAX))
}

pub fn main(arguments: &Arguments) -> Result<()> {
    if let Some(soup) = &arguments.show {
        return Ok(write!(io::stdout(), "{}", arguments.plan(None)?.rle(soup))?);
    }
    arguments.report.as_deref().map(output::check_writable).transpose()?;
    let kept = arguments.report.iter().filter(|path| path.exists());
    if !arguments.merge.is_empty() {
        let mut report = arguments.gather(arguments.merge.iter())?;
        // A report that is there already is never lost: it is added, unless the others cover it.
        for path in kept {
            let earlier = arguments.gather([path].into_iter())?;
            let is_same_search = earlier.plan.check_same(&report.plan).is_ok();
            if !is_same_search || earlier.done.without(&report.done).count() > 0 {
                report = arguments.gather(arguments.merge.iter().chain([path]))?;
            }
        }
        return arguments.finish(&report);
    }
    let mut report = arguments.gather(kept)?;
    let backlog = Ranges::new(arguments.first, arguments.soups)?.without(&report.done);
    let threads = arguments.thread_count(&report.plan)?;
    let mut grace = Grace::begin();
    let outcome = arguments.search(&mut report, backlog.clone(), threads, &grace);
    let is_interrupted = grace.postpone();
    arguments.finish(&report)?;
    if is_interrupted && let Some(next) = backlog.without(&report.done).take(1) {
        let way = match arguments.report {
            Some(_) => "run the same command again".into(),
            None => format!(
                "give the same seed and --first {}; -o FILE would keep one report of it all",
                next.start
            ),
        };
        messages::note(&format!(
            "stopped after {} soups. To carry on, {way}",
            grouped(&report.done.count())
        ));
    }
    outcome
}

impl Arguments {
    /// What is not given is as in `earlier`, or else has its default.
    fn plan(&self, earlier: Option<&Plan>) -> Result<Plan> {
        let fresh = format!("{:012x}_", RandomState::new().hash_one(0) >> 16);
        let (rule, symmetry, seed) = earlier.map_or(("B3/S23".into(), "C1", &*fresh), Plan::parts);
        let rule = self.rule.as_deref().unwrap_or(&rule);
        Ok(Plan::with_book(
            rule,
            &rules::book(&self.rules, None)?,
            self.symmetry.as_deref().unwrap_or(symmetry),
            self.seed.as_deref().unwrap_or(seed),
        )?)
    }

    /// All the reports as one, which is empty if there are none.
    fn gather<'a>(&self, paths: impl Iterator<Item = &'a PathBuf>) -> Result<Report> {
        let mut whole: Option<Report> = None;
        let mut parts: Vec<(&Path, Ranges)> = Vec::new();
        for path in paths {
            let part = self.read(path).with_context(|| path.display().to_string())?;
            let done = part.done.clone();
            if let Some(whole) = &mut whole {
                let is_same_search = whole.plan.check_same(&part.plan).is_ok();
                whole.merge(part).with_context(|| {
                    let overlaps = |(_, earlier): &&(_, Ranges)| {
                        is_same_search && done.without(earlier) != done
                    };
                    let (other, _) = parts.iter().find(overlaps).unwrap_or(&parts[0]);
                    format!("cannot merge {} with {}", other.display(), path.display())
                })?;
                whole.check_size(self.census_bytes())?;
            } else {
                let asked = self.plan(Some(&part.plan))?;
                part.plan
                    .check_same(&asked)
                    .with_context(|| format!("{} holds another search", path.display()))?;
                whole = Some(part);
            }
            parts.push((path, done));
        }
        whole.map_or_else(|| self.plan(None).map(Report::new), Ok)
    }

    fn read(&self, path: &Path) -> Result<Report> {
        let (mut json, most) = (Vec::new(), self.census_bytes());
        File::open(path)?.take(most as u64).read_to_end(&mut json)?;
        ensure!(json.len() < most, Code::CENSUS_TOO_LARGE.with("mib", most >> 20));
        Ok(Report::from_json(&json)?)
    }

    fn census_bytes(&self) -> usize {
        self.memory_bytes().map_or(CENSUS_BYTES, |bytes| (bytes / 4).max(1 << 20))
    }

    fn memory_bytes(&self) -> Option<usize> {
        self.max_memory.map(|mebibytes| (mebibytes.get() as usize).saturating_mul(1 << 20))
    }

    fn thread_count(&self, plan: &Plan) -> Result<usize> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let bytes = self.memory_bytes().map_or(usize::MAX, |bytes| bytes / 4 * 3);
        let wanted = self.threads.map_or_else(cores, |threads| threads.get().into());
        Ok(wanted.min(Searcher::fitting(plan, bytes)?))
    }

    /// Adds the soups of `backlog` to the report, until they are done or a signal comes.
    fn search(
        &self,
        report: &mut Report,
        backlog: Ranges,
        threads: usize,
        grace: &Grace,
    ) -> Result<()> {
        let (wanted, before, seconds) = (backlog.count(), report.done.count(), report.seconds);
        let start = Instant::now();
        let (mut meter, mut updated, mut saved) = (Meter::default(), start, start);
        let mut crew = Crew::start(report, backlog, threads)?;
        while report.done.count() < before + wanted && grace.check().is_ok() {
            crew.gather(report, BETWEEN_LOOKS)?;
            report.seconds = seconds + start.elapsed().as_secs_f64();
            report.check_size(self.census_bytes())?;
            if updated.elapsed() > BETWEEN_UPDATES {
                let done = report.done.count() - before;
                let rate = (done as f64 / start.elapsed().as_secs_f64()) as u64;
                let [soups, rate, kinds] =
                    [before + done, rate, report.kinds() as u64].map(|count| grouped(&count));
                let message = format!("{soups} soups, {rate} a second, {kinds} kinds of object");
                meter.update(Some(done as f64 / wanted as f64), message);
                updated = Instant::now();
            }
            if saved.elapsed() > BETWEEN_SAVES {
                // A signal stops this save, and the last one is then made in its place.
                self.save(report)
                    .or_else(|error| if grace.check().is_ok() { Err(error) } else { Ok(()) })?;
                saved = Instant::now();
            }
        }
        Ok(())
    }

    fn save(&self, report: &Report) -> Result<()> {
        let Some(path) = &self.report else { return Ok(()) };
        output::replace(path, |file, _| Ok(writeln!(file, "{}", report.sheet().to_json())?))
    }

    /// What was found is printed even if it cannot be saved.
    fn finish(&self, report: &Report) -> Result<()> {
        let (saved, sheet) = (self.save(report), report.sheet());
        let text = match (self.json, self.csv) {
            (true, _) => sheet.to_json() + "\n",
            (_, true) => sheet.to_csv(),
            _ => table::describe(&sheet),
        };
        let printed = io::stdout().write_all(text.as_bytes());
        saved.and(printed.map_err(Into::into))
    }
}
