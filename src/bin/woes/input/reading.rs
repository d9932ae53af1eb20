//! The flags that every subcommand with an input takes, and the threads that `--threads` asks for.

use std::fs::File;
use std::path::Path;

use rayon::ThreadPoolBuilder;
use warehouse_woes::{Input, Options, Part};

use crate::console::failure::{Context, Result};
use crate::console::values::{count, positive_count};

#[derive(clap::Args)]
// A negative count is then refused as a count, and not as an unknown flag.
#[command(next_help_heading = "Reading", allow_negative_numbers = true)]
pub struct Reading {
    /// Read files instead of mapping them into memory
    #[arg(long)]
    no_mmap: bool,
    /// Refuse a map of more than N tiles [default: 3G]
    #[arg(long, value_name = "N", value_parser = count)]
    max_tiles: Option<u64>,
    /// Threads to use, at most 1,024 [default: RAYON_NUM_THREADS if it is set; else one for each
    /// core, or fewer for a small file]
    #[arg(long, value_name = "N", value_parser = positive_count)]
    threads: Option<u64>,
}

const START_THREADS: &str = "start threads (--threads 1 needs none)";
const MOST_THREADS: u64 = 1024;
/// An input of fewer bytes than this gets one thread: it is solved before a second could start.
const TINY: u64 = 32 << 10;
/// An input of fewer bytes than this gets two threads, one for each part. More threads would help
/// only with parsing, and it is too short for that.
const SMALL: u64 = 1 << 20;

impl Reading {
    pub fn options(&self, part: Option<Part>) -> Options {
        let mut options = Options::default();
        options.part = part;
        options.max_tiles = self.max_tiles.unwrap_or(options.max_tiles);
        options
    }

    pub fn open(&self, path: &Path) -> warehouse_woes::Result<Input<'static>> {
        if self.no_mmap { Input::from_file(File::open(path)?) } else { Input::open(path) }
    }

    /// The flags that give these settings to another `woes` process.
    pub fn flags(&self) -> impl Iterator<Item = String> {
        let flags = [
            self.no_mmap.then(|| "--no-mmap".into()),
            self.max_tiles.map(|tiles| format!("--max-tiles={tiles}")),
            self.threads.map(|threads| format!("--threads={threads}")),
        ];
        flags.into_iter().flatten()
    }

    /// Starts rayon's global pool, with this thread in it. `bytes` is the input's length, if known.
    pub fn start_threads(&self, bytes: Option<u64>) -> Result {
        let pool = ThreadPoolBuilder::new().num_threads(self.threads_for(bytes));
        pool.use_current_thread().build_global().cannot(START_THREADS)
    }

    /// Runs `job`, which works on one of several inputs, on as many threads as an input of `bytes`
    /// bytes would get if it were the only one.
    pub fn with_threads<T: Send>(
        &self,
        bytes: Option<u64>,
        job: impl FnOnce() -> T + Send,
    ) -> Result<T> {
        let threads = self.threads_for(bytes);
        if threads == rayon::current_num_threads() {
            return Ok(job());
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        Ok(pool.cannot(START_THREADS)?.install(job))
    }

    pub fn threads_for(&self, bytes: Option<u64>) -> usize {
        let from_environment = || positive_count(&std::env::var("RAYON_NUM_THREADS").ok()?).ok();
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        match (self.threads.or_else(from_environment), bytes) {
            (Some(threads), _) => threads.min(MOST_THREADS) as usize,
            (None, Some(..TINY)) => 1,
            (None, Some(..SMALL)) => cores().min(2),
            (None, _) => cores(),
        }
    }
}
