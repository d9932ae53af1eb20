//! Tells a child's peak memory from our own.
//!
//! Linux counts the memory that a child inherits from us in that child's peak, even after it has
//! started another program. So the child reports what it holds just before that, and its peak is
//! the program's own only if it lies above that figure. The figure is about 2 MiB, or 3 MiB once a
//! solver has printed a flood of output.

use std::io::{self, PipeReader, Read};
use std::process::Command;

/// A child touches a little more code between its report and the start of its program: about 300
/// KiB at most in a release build.
const MARGIN_BYTES: u64 = 512 << 10;

/// The pipe on which a child reports the memory that it has inherited. Only Linux needs one.
pub struct Inheritance(Option<PipeReader>);

impl Inheritance {
    /// Has the child of `command` make its report. The hook also makes the standard library start
    /// the child by a real fork. Otherwise it would share our memory, and inherit even our peak.
    #[cfg(target_os = "linux")]
    pub fn of(command: &mut Command) -> io::Result<Self> {
        use std::io::Write;
        use std::os::unix::process::CommandExt;

        let (reader, mut writer) = io::pipe()?;
        let report = move || {
            // SAFETY: a `rusage` holds only integers, so zeros are valid in it.
            let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
            // SAFETY: the pointer leads to a `rusage` that may be written.
            unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut usage) };
            writer.write_all(&(usage.ru_maxrss as u64 * 1024).to_ne_bytes())
        };
        // SAFETY: the hook makes two system calls, and neither allocates nor takes a lock.
        unsafe { command.pre_exec(report) };
        Ok(Self(Some(reader)))
    }

    #[cfg(not(target_os = "linux"))]
    pub fn of(_: &mut Command) -> io::Result<Self> {
        Ok(Self(None))
    }

    /// Returns the peak of a child whose program has run, if that peak is the program's own.
    pub fn own_peak(self, peak_bytes: u64) -> Option<u64> {
        // A peak of 0 is how `wait4` says that the system has given none.
        let Some(mut pipe) = self.0 else { return (peak_bytes > 0).then_some(peak_bytes) };
        let mut inherited = [0; size_of::<u64>()];
        pipe.read_exact(&mut inherited).ok()?;
        (peak_bytes > u64::from_ne_bytes(inherited) + MARGIN_BYTES).then_some(peak_bytes)
    }
}

/// Returns freed memory to the system, so that the next child inherits as little as it can.
pub fn release_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: this only returns freed memory to the system, and may be called at any time.
    let _ = unsafe { libc::malloc_trim(0) };
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_peak_is_known_only_above_what_the_child_inherits() {
        let held = std::hint::black_box(vec![1_u8; 64 << 20]);
        let own_peak = |peak_bytes| {
            let mut command = Command::new("true");
            let inheritance = Inheritance::of(&mut command).unwrap();
            assert!(command.status().unwrap().success());
            inheritance.own_peak(peak_bytes)
        };
        assert_eq!(own_peak(held.len() as u64), None);
        assert_eq!(own_peak(512 << 20), Some(512 << 20));
    }
}
