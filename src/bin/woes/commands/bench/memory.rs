//! Linux counts the memory that a child inherits from us in that child's peak, even after it has
//! started another program. So a peak is the program's own only if it lies above that *floor*.

/// The child touches about this much of our code before it starts its program.
const CODE_BYTES: u64 = 1 << 20;

/// Lowers the floor as far as we can, and returns it in bytes. It is 0 on other systems.
pub fn lower_floor() -> u64 {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: this only returns freed memory to the system, and may be called at any time.
    let _ = unsafe { libc::malloc_trim(0) };
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ours = status.lines().find_map(|line| line.strip_prefix("RssAnon:")?.strip_suffix("kB"));
    ours.and_then(|kib| kib.trim().parse().ok()).map_or(0, |kib: u64| kib * 1024 + CODE_BYTES)
}
