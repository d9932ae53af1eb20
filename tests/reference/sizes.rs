//! A tuning, as a fuzzer or a property test picks it.

use arbitrary::Arbitrary;
use warehouse_woes::Options;
use warehouse_woes::tuning::{Isa, Tuning};

/// Sizes so small that a short input crosses every kind of edge.
#[derive(Arbitrary, Debug)]
pub struct Sizes {
    window: u8,
    task: u8,
    block: u8,
    settle_price: u8,
    isa: u8,
    read: u8,
}

impl Sizes {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.tuning = Tuning {
            // Rows are parsed in bands only where a window holds several.
            window: usize::from(self.window)
                .checked_sub(199)
                .map_or_else(|| usize::from(self.window) + 1, |large| 256 + 61 * large),
            task: usize::from(self.task) + 1,
            block: usize::from(self.block) + 1,
            settle_price: usize::from(self.settle_price % 4),
            isa: [Isa::Portable, Isa::Avx2, Isa::Best][usize::from(self.isa % 3)],
        };
        options
    }

    /// Bytes that a stream gives at a time.
    pub fn read(&self) -> usize {
        usize::from(self.read) + 1
    }
}
