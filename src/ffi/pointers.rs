//! What comes through C's pointers: arguments that may be null, arrays, and structs that can grow.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::path::Path;
use std::{ptr, slice};

use super::error::{Failure, Outcome, guard};

/// No struct will grow past this, so a larger `struct_size` was never set.
const LARGEST_STRUCT: usize = 4096;

pub(super) fn given<T>(argument: Option<T>, name: &str) -> Outcome<T> {
    argument.ok_or_else(|| Failure::argument(format_args!("{name} is null")))
}

/// What one of a list of constants stands for.
pub(super) fn choice<T: Copy>(value: u32, choices: &[(u32, T)], name: &str) -> Outcome<T> {
    let unknown = || Failure::argument(format_args!("{name} is {value}, which is none of its constants"));
    choices.iter().find(|choice| choice.0 == value).map(|choice| choice.1).ok_or_else(unknown)
}

pub(super) fn known_flags(flags: u32, known: u32, name: &str) -> Outcome {
    match flags & !known {
        0 => Ok(()),
        unknown => Err(Failure::argument(format_args!("{name} has the unknown bits {unknown:#x}"))),
    }
}

/// Checks the start of an array that is not empty.
pub(super) fn span<T>(first: *const T, count: usize, stride: usize, name: &str) -> Outcome {
    given((!first.is_null()).then_some(()), name)?;
    if !first.is_aligned() || count.checked_mul(stride).is_none_or(|bytes| isize::try_from(bytes).is_err()) {
        return Err(Failure::argument(format_args!("{name} is misaligned, or its count is impossible")));
    }
    Ok(())
}

/// # Safety
/// `first` must be null or point to `count` items. It is not looked at if there are none.
pub(super) unsafe fn array<'a, T>(first: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    span(first, count, size_of::<T>(), name)?;
    Ok(unsafe { slice::from_raw_parts(first, count) })
}

/// An array to fill. It is zeroed first, since the caller need not have initialised it.
///
/// # Safety
/// As for [`array`], and all zeros must be a valid `T`.
pub(super) unsafe fn array_out<'a, T>(first: *mut T, count: usize, name: &str) -> Outcome<&'a mut [T]> {
    if count == 0 {
        return Ok(&mut []);
    }
    span(first, count, size_of::<T>(), name)?;
    unsafe { first.write_bytes(0, count) };
    Ok(unsafe { slice::from_raw_parts_mut(first, count) })
}

/// # Safety
/// `first` must be null or point to `N` numbers.
pub(super) unsafe fn numbers<const N: usize>(first: *const f64, name: &str) -> Outcome<[f64; N]> {
    span(first, N, size_of::<f64>(), name)?;
    Ok(unsafe { first.cast::<[f64; N]>().read() })
}

/// # Safety
/// `text` must be null or end in a nul.
pub(super) unsafe fn path<'a>(text: *const c_char) -> Outcome<&'a Path> {
    span(text, 1, 1, "path")?;
    let text = unsafe { CStr::from_ptr(text) };
    #[cfg(unix)]
    return Ok(Path::new(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(text.to_bytes())));
    #[cfg(not(unix))]
    text.to_str().map(Path::new).map_err(|_| Failure::argument("path is not UTF-8"))
}

/// Hands a new object to the caller, or null if `make` fails.
pub(super) fn create<T>(out: Option<&mut MaybeUninit<*mut T>>, make: impl FnOnce() -> Outcome<T>) -> Outcome {
    let out = given(out, "the pointer to the result")?.write(ptr::null_mut());
    *out = Box::into_raw(Box::new(make()?));
    Ok(())
}

/// # Safety
/// `object` must be null or have come from [`create`], and not be used again.
pub(super) unsafe fn destroy<T>(object: *mut T) {
    guard(|| {
        drop((!object.is_null()).then(|| unsafe { Box::from_raw(object) }));
        Ok(())
    });
}

/// A struct whose caller may have been compiled against an older or a newer header. New fields go
/// at the end, mean what they meant before when they are zero, and leave no padding after them.
///
/// # Safety
/// It must be `repr(C)`, start with `struct_size: usize`, and be valid with any bytes.
pub(super) unsafe trait Growable: Copy + 'static {
    /// The struct with every field at its default.
    fn zeroed() -> Self {
        unsafe { MaybeUninit::zeroed().assume_init() }
    }

    /// # Safety
    /// `from` must be null or point to `struct_size` bytes.
    unsafe fn read(from: *const Self, name: &str) -> Outcome<Self> {
        let size = unsafe { struct_size(from, name) }?;
        let (mut value, known) = (Self::zeroed(), size.min(size_of::<Self>()));
        unsafe { ptr::copy_nonoverlapping(from.cast::<u8>(), (&raw mut value).cast(), known) };
        let newer = unsafe { slice::from_raw_parts(from.cast::<u8>().add(known), size - known) };
        if newer.iter().any(|&byte| byte != 0) {
            return Err(Failure::argument(format_args!("{name} sets a field that is newer than this library")));
        }
        Ok(value)
    }

    /// As [`read`](Self::read), but null means the defaults.
    unsafe fn read_or_default(from: *const Self, name: &str) -> Outcome<Self> {
        if from.is_null() { Ok(Self::zeroed()) } else { unsafe { Self::read(from, name) } }
    }

    /// The items of an array, which are as far apart as the first says that it is long.
    ///
    /// # Safety
    /// `first` must be null or point to `count` items, which outlive the iterator.
    unsafe fn read_array(
        first: *const Self,
        count: usize,
        name: &str,
    ) -> Outcome<impl Iterator<Item = Outcome<Self>> + Clone> {
        let mut stride = 0;
        if count > 0 {
            stride = unsafe { struct_size(first, name) }?;
            span(first, count, stride, name)?;
        }
        Ok((0..count).map(move |index| {
            let item = unsafe { first.byte_add(index * stride) };
            if unsafe { struct_size(item, name) }? != stride {
                return Err(Failure::argument(format_args!("{name}[{index}] has another struct_size than the first")));
            }
            unsafe { Self::read(item, name) }
        }))
    }

    /// Fills as much of the caller's struct as it has, and keeps its `struct_size`.
    ///
    /// # Safety
    /// `to` must be null or point to `struct_size` bytes.
    unsafe fn write(self, to: *mut Self, name: &str) -> Outcome {
        let size = unsafe { struct_size(to, name) }?;
        unsafe {
            to.cast::<u8>().write_bytes(0, size);
            ptr::copy_nonoverlapping((&raw const self).cast::<u8>(), to.cast(), size.min(size_of::<Self>()));
            to.cast::<usize>().write(size);
        }
        Ok(())
    }

    /// Fills an array whose items are as far apart as the first says that it is long.
    ///
    /// # Safety
    /// `first` must be null or have room for `items`.
    unsafe fn write_array(items: impl Iterator<Item = Self>, first: *mut Self, name: &str) -> Outcome {
        items.enumerate().try_for_each(|(index, item)| unsafe {
            let stride = struct_size(first, name)?;
            let to = first.byte_add(index * stride);
            to.cast::<usize>().write_unaligned(stride);
            item.write(to, name)
        })
    }

    /// Writes the first `capacity` of some items as [`write_array`](Self::write_array) does, and how many there are.
    unsafe fn write_list(
        items: impl ExactSizeIterator<Item = Self>,
        first: *mut Self,
        capacity: usize,
        count: Option<&mut MaybeUninit<usize>>,
        name: &str,
    ) -> Outcome {
        let (count, all) = (given(count, "count")?, items.len());
        unsafe { Self::write_array(items.take(capacity), first, name) }?;
        count.write(all);
        Ok(())
    }
}

unsafe fn struct_size<T: Growable>(of: *const T, name: &str) -> Outcome<usize> {
    span(of, 1, 1, name)?;
    let size = unsafe { of.cast::<usize>().read() };
    if !(size_of::<usize>()..=LARGEST_STRUCT).contains(&size) {
        return Err(Failure::argument(format_args!("{name} has a struct_size of {size}: set it to the sizeof")));
    }
    Ok(size)
}
