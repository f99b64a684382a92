//! A private X server with the viewer's window on it. The test plays both user and window manager.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use dryhull::render::Picture;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{self, AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, ImageFormat, PropMode};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::folder::{Folder, Run};

/// Only a failure waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// A process that ends with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

pub struct Desktop {
    pub display: String,
    _server: Process,
}

impl Desktop {
    pub fn new() -> Self {
        let mut command = Command::new("Xvfb");
        command.args("-displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset".split(' '));
        let server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("Xvfb is needed; see `./run test`"));
        let number = BufReader::new(server.0.stdout.take().expect("it is piped")).lines().next();
        Self { display: format!(":{}", number.expect("Xvfb starts").expect("it gives its number")), _server: server }
    }
}

pub struct Viewer<'a> {
    process: Process,
    folder: &'a Folder,
    x: RustConnection,
    window: u32,
    /// The window that holds the desktop's settings, and that files are dragged from.
    own_window: u32,
    desktop: Desktop,
}

impl<'a> Viewer<'a> {
    /// Starts the viewer under validation, and gives it the keyboard.
    pub fn start(folder: &'a Folder, arguments: &str) -> Self {
        Self::start_command(folder, folder.command(&format!("view {arguments} --validate")))
    }

    pub fn start_command(folder: &'a Folder, mut command: Command) -> Self {
        let desktop = Desktop::new();
        let (x, _) = x11rb::connect(Some(&desktop.display)).expect("the server answers");
        let own_window = x.generate_id().expect("a free id");
        let (root, class) = (x.setup().roots[0].root, xproto::WindowClass::INPUT_ONLY);
        x.create_window(0, own_window, root, 0, 0, 1, 1, 0, class, 0, &Default::default()).expect("a window");
        for selection in ["_XSETTINGS_S0", "XdndSelection"].map(|name| atom(&x, name)) {
            x.set_selection_owner(own_window, selection, x11rb::CURRENT_TIME).expect("the server answers");
        }
        set_dpi(&x, own_window, 96);

        let log = File::create(folder.path("viewer.log")).expect("a writable folder");
        command.env("DISPLAY", &desktop.display).env_remove("WINIT_X11_SCALE_FACTOR").stderr(log);
        let process = Process(command.spawn().expect("the program starts"));
        let mut viewer = Self { process, folder, x, window: 0, own_window, desktop };
        viewer.window = viewer.wait("a window", |viewer| {
            let windows = viewer.x.query_tree(root).ok()?.reply().ok()?.children;
            windows.into_iter().find(|&window| viewer.title_of(window).starts_with("dryhull: "))
        });
        viewer.input(&format!("windowfocus --sync {}", viewer.window));
        viewer
    }

    /// Sends keys and pointer events, in the words of xdotool. The window is at the screen's corner.
    #[track_caller]
    pub fn input(&self, commands: &str) {
        Run::of(Command::new("xdotool").args(commands.split(' ')).env("DISPLAY", &self.desktop.display)).succeeds();
    }

    pub fn drag(&self, [x, y]: [u32; 2], [to_x, to_y]: [u32; 2]) {
        self.input(&format!("mousemove {x} {y} mousedown 1 mousemove {to_x} {to_y} mouseup 1"));
    }

    /// Runs an xdotool command on the window.
    #[track_caller]
    pub fn manage(&self, command: &str, arguments: &str) {
        self.input(format!("{command} --sync {} {arguments}", self.window).trim_end());
    }

    /// Waits until the window's pixels, as the server has them, pass a test.
    #[track_caller]
    pub fn shows(&mut self, what: &str, is_right: impl Fn(&Picture) -> bool) -> Picture {
        self.wait(what, |viewer| viewer.screenshot().filter(&is_right))
    }

    #[track_caller]
    pub fn says(&mut self, text: &str) {
        self.wait(text, |viewer| viewer.log().contains(text).then_some(()));
    }

    #[track_caller]
    pub fn is_titled(&mut self, text: &str) {
        self.wait(text, |viewer| viewer.title_of(viewer.window).contains(text).then_some(()));
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path("viewer.log")).expect("the log is text")
    }

    pub fn set_scale(&self, scale: u32) {
        set_dpi(&self.x, self.own_window, 96 * scale);
    }

    pub fn minimise(&self, is_minimised: bool) {
        let states = Vec::from_iter(is_minimised.then(|| self.atom("_NET_WM_STATE_HIDDEN")));
        let request = self.x.change_property32(
            PropMode::REPLACE,
            self.window,
            self.atom("_NET_WM_STATE"),
            AtomEnum::ATOM,
            &states,
        );
        request.expect("the server answers").check().expect("the window exists");
        self.manage(if is_minimised { "windowunmap" } else { "windowmap" }, "");
    }

    /// Drops a file on the window, as a file manager does: by the XDND protocol.
    pub fn drop_file(&mut self, path: &Path) {
        let (source, uri_list) = (self.own_window, self.atom("text/uri-list"));
        self.send("XdndEnter", [source, 5 << 24, uri_list, 0, 0]);
        self.send("XdndPosition", [source, 0, 0, x11rb::CURRENT_TIME, self.atom("XdndActionCopy")]);
        let request = self.wait("a request for the file", |viewer| {
            let mut events = std::iter::from_fn(|| viewer.x.poll_for_event().ok()?);
            events.find_map(|event| if let Event::SelectionRequest(request) = event { Some(request) } else { None })
        });
        let xproto::SelectionRequestEvent { time, requestor, selection, target, property, .. } = request;
        set_property(&self.x, requestor, [property, uri_list], format!("file://{}\r\n", path.display()).as_bytes());
        let response_type = xproto::SELECTION_NOTIFY_EVENT;
        let answer =
            xproto::SelectionNotifyEvent { response_type, sequence: 0, time, requestor, selection, target, property };
        self.x.send_event(false, requestor, EventMask::NO_EVENT, answer).expect("the server answers");
        self.send("XdndDrop", [source, 0, x11rb::CURRENT_TIME, 0, 0]);
    }

    /// Presses the window's close button.
    pub fn close(&self) {
        self.send("WM_PROTOCOLS", [self.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
    }

    /// Waits for the program to end with success, which means that validation had no message.
    #[track_caller]
    pub fn ends_well(mut self) {
        let status = self.wait("the end", |viewer| viewer.process.0.try_wait().ok()?);
        assert!(status.success(), "{status}:\n{}", self.log());
    }

    #[track_caller]
    fn wait<T>(&mut self, what: &str, look: impl Fn(&mut Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            let has_ended = matches!(self.process.0.try_wait(), Ok(Some(_)));
            if let Some(found) = look(self) {
                return found;
            }
            assert!(!has_ended && start.elapsed() < PATIENCE, "waited in vain for {what}:\n{}", self.log());
            std::thread::sleep(Duration::from_millis(30));
        }
    }

    fn screenshot(&self) -> Option<Picture> {
        let place = self.x.get_geometry(self.window).ok()?.reply().ok()?;
        let image = self.x.get_image(ImageFormat::Z_PIXMAP, self.window, 0, 0, place.width, place.height, u32::MAX);
        let bytes = image.ok()?.reply().ok()?.data;
        let rgba = bytes.as_chunks().0.iter().flat_map(|&[blue, green, red, _]| [red, green, blue, 255]).collect();
        Some(Picture { size: [place.width.into(), place.height.into()], rgba })
    }

    fn title_of(&self, window: u32) -> String {
        let request = self.x.get_property(false, window, AtomEnum::WM_NAME, AtomEnum::ANY, 0, 1024);
        let title = request.ok().and_then(|request| request.reply().ok()).map(|reply| reply.value);
        String::from_utf8_lossy(&title.unwrap_or_default()).into()
    }

    fn send(&self, message: &str, data: [u32; 5]) {
        let event = ClientMessageEvent::new(32, self.window, self.atom(message), data);
        let request = self.x.send_event(false, self.window, EventMask::NO_EVENT, event);
        request.expect("the server answers").check().expect("the window exists");
    }

    fn atom(&self, name: &str) -> u32 {
        atom(&self.x, name)
    }
}

/// Publishes the display's density as a desktop does: by the XSETTINGS protocol, with one setting.
fn set_dpi(x: &RustConnection, window: u32, dpi: u32) {
    let (serial, value) = (dpi.to_le_bytes(), (dpi * 1024).to_le_bytes());
    let bytes = [&[0; 4][..], &serial, &[1, 0, 0, 0], &[0, 0, 7, 0], b"Xft/DPI\0", &serial, &value].concat();
    let settings = atom(x, "_XSETTINGS_SETTINGS");
    set_property(x, window, [settings, settings], &bytes);
}

fn set_property(x: &RustConnection, window: u32, [property, kind]: [u32; 2], bytes: &[u8]) {
    let request = x.change_property8(PropMode::REPLACE, window, property, kind, bytes);
    request.expect("the server answers").check().expect("the window exists");
}

fn atom(x: &RustConnection, name: &str) -> u32 {
    x.intern_atom(false, name.as_bytes()).expect("the server answers").reply().expect("an atom").atom
}
