//! The version of `woes` and the CPU. `bench` prints them, since timings cannot be compared without
//! them.

use std::fmt;

use serde::Serialize;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use crate::console::escape;

#[derive(Clone, Serialize)]
pub struct Machine {
    version: &'static str,
    cpu: String,
    /// The vector instructions that the library picks on this CPU.
    instructions: String,
}

impl Machine {
    pub fn this() -> Self {
        let wanted = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
        let system = System::new_with_specifics(wanted);
        let cpu = system.as_ref().ok().and_then(|system| system.cpus().first());
        let brand = cpu.map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());
        // `Level` is the instruction set. Its name is available only in its `Debug` text, as in
        // `Avx2(…)`.
        let level = format!("{:?}", fearless_simd::Level::new()).to_lowercase();
        Self {
            version: env!("CARGO_PKG_VERSION"),
            cpu: brand.unwrap_or(std::env::consts::ARCH).into(),
            instructions: level.chars().take_while(|&c| c != '(').collect(),
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "woes {} on {} ({})", self.version, escape::text(&self.cpu), self.instructions)
    }
}
