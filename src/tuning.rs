//! Knobs and gauges for this crate's own tests, benchmarks and fuzz targets, which must reach
//! every edge with small inputs. Not part of the stable API. No setting changes a result.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::Level;

/// The sizes that work is cut into, and the instructions that do it.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// Bytes of input held at a time.
    pub window: usize,
    /// Bytes of text that are worth a parallel task. A band of rows is about this long.
    pub task: usize,
    /// A map of up to this many rows is held whole, however many bands they are.
    pub whole_rows: usize,
    /// Bytes of moves between two looks at whether a part has settled.
    pub settle_interval: usize,
    /// Moves that pay for one word of a settling check.
    pub settle_price: usize,
    /// Words that a settling check may reach on any grid.
    pub settle_reach: usize,
    /// The length in bytes at which a run is as quick to sweep as to take move by move.
    pub short_run: usize,
    /// Bytes of moves that take the lean form of the move loop.
    pub unrolled_bytes: usize,
    /// The longest lap, in bytes, that the first search for repeated moves looks for. Shorter laps
    /// are taken several at a time, to make up this length.
    pub first_reach: usize,
    /// The search doubles the length that it looks for until it is at least this.
    pub longest_lap: usize,
    /// The least height of a patch.
    pub patch_rows: usize,
    /// Words that are summed in 64-bit arithmetic at a time; at most 2²⁰.
    pub sum_words: usize,
    /// Words from which a store is a mapping of its own.
    pub mapped_words: usize,
    /// The instruction set.
    pub isa: Isa,
    /// Where events are counted, if anywhere.
    pub gauges: Option<&'static Gauges>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            window: 8 << 20,
            task: 256 << 10,
            whole_rows: 16,
            settle_interval: 16 << 10,
            settle_price: 512,
            settle_reach: 1 << 14,
            short_run: 14,
            unrolled_bytes: 32 << 10,
            first_reach: 4 << 10,
            longest_lap: 4 << 20,
            patch_rows: 32,
            sum_words: 1 << 20,
            mapped_words: 1 << 17,
            isa: Isa::Best,
            gauges: None,
        }
    }
}

impl Tuning {
    #[inline(always)]
    pub(crate) fn note(&self, event: Event) {
        if let Some(gauges) = self.gauges {
            std::hint::cold_path();
            gauges.0[event as usize].fetch_add(1, Relaxed);
        }
    }
}

/// An instruction set to dispatch to. One that the CPU lacks counts as `Best`.
#[derive(Clone, Copy, Debug)]
pub enum Isa {
    /// What every CPU of the target has.
    Portable,
    /// SSE4.2.
    Sse42,
    /// AVX2.
    Avx2,
    /// The best that this CPU has.
    Best,
}

impl Isa {
    /// Every choice.
    pub const ALL: [Self; 4] = [Self::Portable, Self::Sse42, Self::Avx2, Self::Best];

    /// What this choice comes to on this CPU.
    pub fn level(self) -> Level {
        match self {
            Self::Portable => Level::baseline(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Sse42 => Level::new().as_sse4_2().map_or_else(Level::new, Level::Sse4_2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => Level::new().as_avx2().map_or_else(Level::new, Level::Avx2),
            _ => Level::new(),
        }
    }
}

/// A fast path, or a path behind a size gate, was taken.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// Bands were parsed in parallel.
    BandsInParallel,
    /// Several short rows were parsed from one vector.
    ShortRowsTogether,
    /// A band was loaded into a grid on demand.
    BandLoaded,
    /// A store grew by remapping.
    StoreRemapped,
    /// A sum went on past its first `sum_words` words.
    SumContinued,
    /// The move loop's second try decided a push.
    PushTriedAgain,
    /// A push was known to be blocked without a search.
    BumpRecalled,
    /// A search began at the known end of a chain.
    ChainResumed,
    /// A search jumped over a known stack of wide boxes.
    StackJumped,
    /// A fan's frontier fell into separate spans.
    FrontierSplit,
    /// Several moves pushed a chain in one sweep.
    ChainPushedFar,
    /// Several moves pushed a fan in one sweep.
    FanLifted,
    /// Repeated moves were skipped, because they lead round a cycle of states.
    CycleSkipped,
    /// Rows were passed without being read.
    PatchSkipped,
    /// A settling check gave up at `settle_reach`.
    SettleCapped,
}

/// How often each [`Event`] has happened.
#[derive(Debug, Default)]
pub struct Gauges([AtomicU64; Event::SettleCapped as usize + 1]);

impl Gauges {
    /// The count of one event.
    pub fn count(&self, event: Event) -> u64 {
        self.0[event as usize].load(Relaxed)
    }
}
