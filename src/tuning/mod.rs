//! Settings for this crate's own tests, benchmarks and fuzz targets, which must reach every code
//! path with small inputs. They are not part of the stable API, and none changes an answer.
//! The glossary in `docs/design.md` has the words that they are described in.

#[cfg(feature = "counters")]
mod counters;

#[cfg(feature = "counters")]
pub use counters::{Counters, Event};
use fearless_simd::Level;

/// The sizes that work is cut into, and the instructions that do it.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The bytes of input that are held in memory at a time.
    pub window: usize,
    /// The bytes of text that are worth a parallel task. A band is about this long.
    pub task: usize,
    /// A map of up to this many rows has all of them in memory, however long they are.
    pub whole_rows: usize,
    /// The bytes of moves between two chances to check whether a map has settled.
    pub settle_interval: usize,
    /// The bytes of moves that must be simulated for each word of the grid that this check reads.
    pub settle_price: usize,
    /// The most words that one such check may cover. A large grid allows more.
    pub settle_reach: usize,
    /// The length in bytes at which a run is as quick to take at once as move by move.
    pub short_run: usize,
    /// The move loop's form is chosen anew whenever it has taken this many bytes.
    pub sample_bytes: usize,
    /// The table is tried only after this many bytes of moves have pushed nothing.
    pub quiet_bytes: usize,
    /// The nanoseconds that the table is charged for filling one row.
    pub table_price: usize,
    /// The most tiles that the table may have. Each takes 280 bytes.
    pub table_tiles: usize,
    /// The first search for a lap looks for one of up to this many bytes. Shorter laps are taken
    /// several at a time, to make up this length.
    pub first_reach: usize,
    /// Each later search looks for a lap twice as long, until the length is at least this.
    pub longest_lap: usize,
    /// A long run up or down passes at least this many empty rows at a time.
    pub patch_rows: usize,
    /// The words that are summed in 64-bit arithmetic at a time; at most 2²⁰.
    pub sum_words: usize,
    /// On Linux, a grid of this many words or more gets a memory mapping of its own.
    pub mapped_words: usize,
    /// The instruction set to use.
    pub isa: Isa,
    /// Where to count how often each fast path is taken, if anywhere.
    #[cfg(feature = "counters")]
    pub counters: Option<&'static Counters>,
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
            sample_bytes: 32 << 10,
            quiet_bytes: 256,
            table_price: 40,
            table_tiles: 8000,
            first_reach: 4 << 10,
            longest_lap: 4 << 20,
            patch_rows: 32,
            sum_words: 1 << 20,
            mapped_words: 1 << 17,
            isa: Isa::Best,
            #[cfg(feature = "counters")]
            counters: None,
        }
    }
}

/// `count_event!(tuning, Name)` tells the tests that the path `Event::Name` was taken. Without the
/// `counters` feature, which only they turn on, it is no code at all.
macro_rules! count_event {
    ($tuning:expr, $($event:tt)+) => {{
        #[cfg(feature = "counters")]
        if let Some(counters) = $tuning.counters {
            std::hint::cold_path();
            counters.add($crate::tuning::Event::$($event)+);
        }
    }};
}
pub(crate) use count_event;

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

    /// The instruction set that this choice selects on this CPU.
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
