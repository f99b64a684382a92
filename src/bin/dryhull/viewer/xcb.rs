//! winit describes an X11 window by Xlib, which some drivers lack. Every driver takes XCB.

use std::num::NonZeroU32;
use std::ptr::NonNull;
use std::sync::Arc;

use raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle, WindowHandle,
    XcbDisplayHandle, XcbWindowHandle,
};
use winit::window::Window;
use x11_dl::xlib_xcb::Xlib_xcb;

/// A window that gives XCB handles in place of Xlib ones.
pub struct ByXcb(pub Arc<Window>);

impl HasDisplayHandle for ByXcb {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        let handle = self.0.display_handle()?;
        let RawDisplayHandle::Xlib(xlib) = handle.as_raw() else { return Ok(handle) };
        let (library, display) = Xlib_xcb::open().ok().zip(xlib.display).ok_or(HandleError::Unavailable)?;
        // SAFETY: the window keeps its display open, and the connection belongs to the display.
        unsafe {
            let connection = NonNull::new((library.XGetXCBConnection)(display.as_ptr().cast()));
            Ok(DisplayHandle::borrow_raw(XcbDisplayHandle::new(connection, xlib.screen).into()))
        }
    }
}

impl HasWindowHandle for ByXcb {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        let handle = self.0.window_handle()?;
        let RawWindowHandle::Xlib(xlib) = handle.as_raw() else { return Ok(handle) };
        let id = NonZeroU32::new(xlib.window as u32).ok_or(HandleError::Unavailable)?;
        // SAFETY: both libraries know a window by the same number.
        Ok(unsafe { WindowHandle::borrow_raw(XcbWindowHandle::new(id).into()) })
    }
}
