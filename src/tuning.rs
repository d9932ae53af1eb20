//! Knobs and gauges for this crate's own tests, benchmarks and fuzz targets, which must reach
//! every edge with small inputs. Not part of the stable API. No setting changes a result.

use fearless_simd::Level;

/// The sizes that work is cut into, and the instructions that do it.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// Bytes of input held at a time.
    pub window: usize,
    /// Bytes of text or of grid that are worth a parallel task.
    pub task: usize,
    /// Bytes of moves between two looks at whether a part has settled.
    pub block: usize,
    /// Moves that pay for one word of a settling check.
    pub settle_price: usize,
    /// The instruction set.
    pub isa: Isa,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            window: 8 << 20,
            task: 256 << 10,
            block: 16 << 10,
            settle_price: 512,
            isa: Isa::Best,
        }
    }
}

/// An instruction set to dispatch to.
#[derive(Clone, Copy, Debug)]
pub enum Isa {
    /// What every CPU of the target has.
    Portable,
    /// AVX2 where the CPU has it, else as `Best`.
    Avx2,
    /// The best that this CPU has.
    Best,
}

impl Isa {
    pub(crate) fn level(self) -> Level {
        match self {
            Self::Portable => Level::baseline(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => Level::new().as_avx2().map_or_else(Level::new, Level::Avx2),
            _ => Level::new(),
        }
    }
}

/// How often each shortcut for long pushes has fired.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shortcuts {
    /// Bumps answered without a search.
    pub bumps_recalled: u64,
    /// Searches that began at the known end of a chain.
    pub chains_resumed: u64,
    /// Searches that jumped over a known stack of wide boxes.
    pub stacks_jumped: u64,
}
