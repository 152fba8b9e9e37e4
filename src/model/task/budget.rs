//! How long an operation may run before it hands control back.

/// A deadline on a clock that the caller provides.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    clock: &'a dyn Fn() -> f64,
    deadline: f64,
}

impl<'a> Budget<'a> {
    /// A budget that is never spent.
    #[doc(hidden)]
    pub const ENDLESS: Self = Self { clock: &|| 0.0, deadline: f64::INFINITY };

    /// A budget of `seconds` from now, which may be infinite. `clock` gives the time in seconds
    /// since any fixed moment. An operation makes some progress even on a budget of zero.
    pub fn new(clock: &'a dyn Fn() -> f64, seconds: f64) -> Self {
        Self { clock, deadline: clock() + seconds }
    }

    /// The time on this budget's clock.
    pub fn now(&self) -> f64 {
        (self.clock)()
    }

    /// Whether the deadline has come.
    pub fn is_spent(&self) -> bool {
        self.now() >= self.deadline
    }

    /// The deadline, on this budget's clock.
    #[doc(hidden)]
    pub fn deadline(&self) -> f64 {
        self.deadline
    }

    /// This budget, ending no later than `deadline`.
    #[doc(hidden)]
    pub fn until(&self, deadline: f64) -> Self {
        Self { clock: self.clock, deadline: self.deadline.min(deadline) }
    }
}

/// Why an engine or a task stopped short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The budget is spent.
    Yielded,
    /// Going on would pass the memory limit, or the system has no more to give.
    OutOfMemory,
}

impl From<std::collections::TryReserveError> for Halt {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// Seconds since some fixed moment, on the platform's own clock.
#[cfg(not(target_arch = "wasm32"))]
pub fn system_clock() -> f64 {
    static START: std::sync::LazyLock<std::time::Instant> =
        std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed().as_secs_f64()
}

/// Seconds since some fixed moment, on the platform's own clock.
#[cfg(target_arch = "wasm32")]
pub fn system_clock() -> f64 {
    use wasm_bindgen::prelude::wasm_bindgen;
    #[wasm_bindgen]
    extern "C" {
        // A page, a worker and Node each have this global, though no one type of theirs leads to it.
        #[wasm_bindgen(thread_local_v2, js_name = performance)]
        static PERFORMANCE: web_sys::Performance;
    }
    PERFORMANCE.with(web_sys::Performance::now) / 1000.0
}
