//! Tests that need another program. Rust's own harness can only pass or fail a test once it runs,
//! so these have one that reports them as ignored where the program is missing.

/// Runs the named functions as tests, or ignores them unless `$can_run`.
macro_rules! run_if {
    ($can_run:expr; $($test:ident),* $(,)?) => {{
        let can_run = $can_run;
        let trials = vec![$(
            libtest_mimic::Trial::test(stringify!($test), || {
                $test();
                Ok(())
            })
            .with_ignored_flag(!can_run)
        ),*];
        libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials).exit()
    }};
}
