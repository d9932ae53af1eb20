//! A deep pipe lets its writer work ahead of its reader, where a default one makes them take turns.

/// Asks for a pipe of 1 MiB. Anything but a pipe refuses, and works as before.
#[cfg(target_os = "linux")]
pub fn deepen(end: impl std::os::fd::AsFd) {
    let _ = rustix::pipe::fcntl_setpipe_size(end, 1 << 20);
}

#[cfg(not(target_os = "linux"))]
pub fn deepen<T>(_: T) {}
