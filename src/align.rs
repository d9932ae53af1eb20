//! Keeps the speed of a hot loop from changing when other code does.

/// Starts the code that follows on a new cache line, and its function on a new page. Without this,
/// a hot loop's speed varies by up to 6% with where the linker happens to put it.
#[inline(always)]
pub(crate) fn align_to_cache_line() {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the directives only pad the code with instructions that do nothing.
    unsafe {
        // The second directive may add at most one byte, so it pads nothing here. But it still
        // makes the linker align the function's section to 4 KiB.
        std::arch::asm!(".p2align 6", ".p2align 12, , 1", options(nomem, nostack, preserves_flags));
    }
}
