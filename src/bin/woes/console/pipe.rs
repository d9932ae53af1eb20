//! Enlarges a pipe's buffer, so that its writer can work ahead of its reader. With the default size
//! of 64 KiB the two mostly wait for each other.

/// Asks for a buffer of 1 MiB. If `end` is no pipe or the system refuses, nothing changes.
#[cfg(target_os = "linux")]
pub fn deepen(end: impl std::os::fd::AsFd) {
    let _ = rustix::pipe::fcntl_setpipe_size(end, 1 << 20);
}

/// Only Linux can resize a pipe.
#[cfg(not(target_os = "linux"))]
pub fn deepen<T>(_: T) {}
