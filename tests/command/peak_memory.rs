//! The peak of the whole process stays within `--max-memory`, a quarter more, and 20 MiB.

use std::io::BufWriter;

use super::*;

impl Shell {
    /// Writes a file a line at a time, since a child's peak starts at its parent's.
    fn fill(&self, name: &str, lines: impl Iterator<Item = String>) {
        let mut file = BufWriter::new(fs::File::create(self.0.path().join(name)).unwrap());
        lines.for_each(|line| writeln!(file, "{line}").unwrap());
    }

    /// Checks the peak, and gives what the command said on standard error.
    #[allow(clippy::zombie_processes, reason = "wait4 waits for it")]
    fn within(&self, limit: i64, arguments: &str) -> String {
        let mut child = self.start(&format!("{arguments} --max-memory {limit}"));
        let mut err = String::new();
        child.stderr.take().unwrap().read_to_string(&mut err).unwrap();
        let mut status = 0;
        // SAFETY: all zeros is a valid `rusage`, and both pointers outlive the call.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::wait4(child.id().cast_signed(), &mut status, 0, &mut usage);
            usage
        };
        let peak = usage.ru_maxrss >> 10;
        assert!(peak <= limit + limit / 4 + 20, "{arguments}: {peak} MiB under {limit}");
        assert_eq!(status == 0, err.is_empty(), "{arguments}: {err}");
        err
    }

    fn completes(&self, limit: i64, arguments: &str) {
        assert_eq!(self.within(limit, arguments), "", "{arguments}");
    }

    fn is_refused(&self, limit: i64, arguments: &str) {
        let err = self.within(limit, arguments);
        assert!(err.contains(&format!("memory limit of {limit} MiB")), "{arguments}: {err}");
    }
}

fn random() -> impl FnMut() -> u64 {
    let mut state = 1u64;
    move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        state >> 32
    }
}

#[test]
fn holds_for_files_that_are_larger_than_the_limit() {
    let (shell, mut random) = (Shell::new(), random());
    let cell = |bits: u64| if bits & 1 == 1 { 'O' } else { '.' };
    shell.fill("soup.cells", (0..5000).map(|_| (0..5000).map(|_| cell(random())).collect()));
    shell.completes(12, "run soup.cells -o copy.cells");
    shell.completes(12, "render soup.cells --size 8192 -o soup.png");
    shell.completes(32, "run soup.cells -g 2 -o soup.rle");
    shell.completes(48, "run soup.cells -o soup.json");
    shell.is_refused(12, "run soup.cells -o soup.mc");
    shell.is_refused(12, "render soup.cells --size 8192 --frames 2 -o soup.gif");
    shell.is_refused(1, "run soup.json");
    shell.is_refused(1, "identify soup.rle");
    assert_eq!(fs::read_dir(&shell.0).unwrap().count(), 5);
}

#[test]
fn holds_for_soups_that_explode_or_never_settle() {
    let shell = Shell::new();
    for rule in ["B2/S", "B3/S12345", "B36/S23", "B35678/S5678", "R2,C0,S6-11,B7-8"] {
        let search = format!("search --rule {rule} --symmetry D8_1 --seed a --soups 6 --threads 4");
        shell.completes(4, &search);
    }
    let widest = "search --rule R500,C0,S1-9,B9-999,NC --soups 1";
    assert!(shell.within(32, widest).contains("memory limit of at least"));
}

#[test]
fn holds_for_a_gzip_that_unpacks_to_more_than_the_limit() {
    let shell = Shell::new();
    shell.text("run - -o wide.cells.gz", "o6000$6000bo!");
    shell.completes(1, "run wide.cells.gz");
}

#[test]
fn holds_for_scattered_blinkers() {
    let (shell, mut random) = (Shell::new(), random());
    let blinker = |_| {
        let (x, y) = (random() >> 2, random() >> 2);
        format!("{x} {y}\n{} {y}\n{} {y}", x + 1, x + 2)
    };
    shell.fill("blinkers.lif", (0..25_000).map(blinker));
    shell.completes(48, "run blinkers.lif -g 1 -o x.rle");
    shell.is_refused(8, "run blinkers.lif -o x.rle");
    for arguments in ["run blinkers.lif -g 1 -o x.mc", "identify blinkers.lif"] {
        let err = shell.within(48, arguments);
        assert!(err.is_empty() || err.contains("memory limit of 48 MiB"), "{err}");
    }
}
