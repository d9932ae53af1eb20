//! The flags of every subcommand that reads an input.

use std::fs::File;
use std::num::NonZeroUsize;
use std::path::Path;

use warehouse_woes::{Input, Options, Part};

use crate::console::failure::{Context, Result};
use crate::console::values::count;

/// How to read an input.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// Read files instead of mapping them; use it if a file may be cut short meanwhile
    #[arg(long)]
    no_mmap: bool,
    /// Refuse a map of more tiles [default: 3G]
    #[arg(long, value_name = "N", value_parser = count)]
    max_tiles: Option<u64>,
    /// Threads to use, at most 1,024 [default: one for each core; fewer for a small file]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

const MOST_THREADS: usize = 1024;
/// Fewer bytes are solved before a second thread could start.
const TINY: u64 = 32 << 10;
/// Fewer bytes have no use for more than one thread a part.
const SMALL: u64 = 1 << 20;

impl Reading {
    pub fn options(&self, part: Option<Part>) -> Options {
        let mut options = Options::default();
        options.part = part;
        options.max_tiles = self.max_tiles.unwrap_or(options.max_tiles);
        options
    }

    pub fn open(&self, path: &Path) -> warehouse_woes::Result<Input<'static>> {
        if self.no_mmap { Ok(Input::from_reader(File::open(path)?)) } else { Input::open(path) }
    }

    /// These settings, for another `woes` process.
    pub fn flags(&self) -> impl Iterator<Item = String> {
        let flags = [
            self.no_mmap.then(|| "--no-mmap".into()),
            self.max_tiles.map(|tiles| format!("--max-tiles={tiles}")),
            self.threads.map(|threads| format!("--threads={threads}")),
        ];
        flags.into_iter().flatten()
    }

    /// Starts rayon's pool, with this thread in it, for a job of `bytes` if that is known.
    pub fn start_threads(&self, bytes: Option<u64>) -> Result {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = match (self.threads, bytes) {
            (Some(threads), _) => threads.get().min(MOST_THREADS),
            (None, Some(..TINY)) => 1,
            (None, Some(..SMALL)) => cores().min(2),
            (None, _) => 0,
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread();
        pool.build_global().cannot("start threads (--threads 1 needs none)")
    }
}
