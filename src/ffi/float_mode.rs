//! Rust code assumes IEEE 754's default floating-point mode: no traps, rounding to nearest, and
//! subnormal numbers kept. A game may run with another, so each C call switches for its duration.

/// Runs `work` in the default mode, then gives the thread its own mode back, even after a panic.
pub(super) fn with_default_mode<T>(work: impl FnOnce() -> T) -> T {
    let own = register::read();
    // Writing the register is far slower than reading it, and most hosts are in the default mode.
    let _restore = (own & register::MODE_BITS != register::DEFAULT).then(|| {
        register::write(register::DEFAULT);
        Restore(own)
    });
    call(work)
}

/// The compiler does not know that arithmetic depends on the mode. A call keeps it between the switches.
#[inline(never)]
fn call<T>(work: impl FnOnce() -> T) -> T {
    work()
}

struct Restore(register::Bits);

impl Drop for Restore {
    fn drop(&mut self) {
        register::write(self.0);
    }
}

/// MXCSR, which governs SSE and AVX arithmetic.
#[cfg(any(target_arch = "x86_64", all(target_arch = "x86", target_feature = "sse")))]
mod register {
    use std::arch::asm;

    pub(super) type Bits = u32;
    /// Bits 0 to 5 only record what has happened.
    pub(super) const MODE_BITS: Bits = 0xffc0;
    /// Bits 7 to 12 mask the six exceptions.
    pub(super) const DEFAULT: Bits = 0x1f80;

    pub(super) fn read() -> Bits {
        let mut bits = 0;
        // SAFETY: it stores four bytes to `bits`.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut bits, options(nostack, preserves_flags)) };
        bits
    }

    pub(super) fn write(bits: Bits) {
        // SAFETY: it is the mode that Rust assumes, or the host's own on the way back to the host.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const bits, options(nostack)) };
    }
}

/// FPCR, which holds nothing but the mode.
#[cfg(target_arch = "aarch64")]
mod register {
    use std::arch::asm;

    pub(super) type Bits = u64;
    pub(super) const MODE_BITS: Bits = Bits::MAX;
    pub(super) const DEFAULT: Bits = 0;

    pub(super) fn read() -> Bits {
        let bits;
        // SAFETY: it only reads a register.
        unsafe { asm!("mrs {}, fpcr", out(reg) bits, options(nostack, preserves_flags)) };
        bits
    }

    pub(super) fn write(bits: Bits) {
        // SAFETY: it is the mode that Rust assumes, or the host's own on the way back to the host.
        unsafe { asm!("msr fpcr, {}", in(reg) bits, options(nostack)) };
    }
}

/// On other processors the host must call in the default mode, as docs/c-api.md says.
#[cfg(not(any(target_arch = "x86_64", all(target_arch = "x86", target_feature = "sse"), target_arch = "aarch64")))]
mod register {
    pub(super) type Bits = u32;
    pub(super) const MODE_BITS: Bits = Bits::MAX;
    pub(super) const DEFAULT: Bits = 0;

    pub(super) fn read() -> Bits {
        DEFAULT
    }

    pub(super) fn write(_: Bits) {}
}
