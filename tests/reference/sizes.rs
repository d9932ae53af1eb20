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
    /// These two have a few bits for each of the rarer sizes.
    store: u8,
    simulator: u8,
}

impl Sizes {
    pub fn options(&self) -> Options {
        let pick =
            |byte: u8, number: u8, sizes: [usize; 4]| sizes[usize::from(byte >> (2 * number) & 3)];
        let mut options = Options::default();
        options.tuning = Tuning {
            // Rows are parsed in bands only where a window holds several.
            window: usize::from(self.window)
                .checked_sub(199)
                .map_or_else(|| usize::from(self.window) + 1, |large| 256 + 61 * large),
            task: usize::from(self.task) + 1,
            settle_interval: usize::from(self.block) + 1,
            settle_price: usize::from(self.settle_price % 4),
            isa: Isa::ALL[usize::from(self.isa % 4)],
            whole_rows: pick(self.store, 0, [0, 1, 3, 16]),
            sum_words: pick(self.store, 1, [1, 2, 5, 1 << 20]),
            // Mappings are slow to make, so most cases do without.
            mapped_words: if self.store >> 4 == 15 { 256 } else { 1 << 17 },
            short_run: pick(self.simulator, 0, [0, 3, 14, 1000]),
            first_reach: pick(self.simulator, 1, [1, 3, 16, 4 << 10]),
            longest_lap: pick(self.isa, 2, [64, 512, 4 << 20, 4 << 20]),
            patch_rows: pick(self.simulator, 2, [1, 2, 4, 32]),
            settle_reach: pick(self.simulator, 3, [1 << 14, 1 << 14, 1 << 14, 9]),
            sample_bytes: pick(self.isa, 1, [1, 8, 100, 32 << 10]),
            quiet_bytes: pick(self.isa, 3, [256, usize::MAX, 0, 8]),
            table_price: pick(self.settle_price, 1, [0, 0, 0, 40]),
            table_tiles: pick(self.settle_price, 2, [8000, 6, 20, 50]),
            counters: None,
        };
        options
    }

    /// Bytes that a stream gives at a time.
    pub fn read(&self) -> usize {
        usize::from(self.read) + 1
    }
}
