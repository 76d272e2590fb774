//! Holds off the signals that end the process while there is something to tidy up: a temporary file, or a program
//! under test. Has a search that they end say how far it came, and turns SIGBUS into an error.

use std::{
    ffi::c_int,
    fmt,
    io::Write,
    path::PathBuf,
    sync::{
        Arc, LazyLock, Mutex,
        atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::SeqCst},
    },
};

use signal_hook::{consts::*, flag, low_level};
use tilebase::Bounds;

#[cfg(unix)]
const ENDING: &[c_int] = &[SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU];
#[cfg(not(unix))]
const ENDING: &[c_int] = &[SIGINT, SIGTERM];

/// A handler can't be taken back, so there is one set, which acts as the default does while nothing is held.
static HANDLERS: LazyLock<Handlers> = LazyLock::new(Handlers::install);

struct Handlers {
    is_idle: Arc<AtomicBool>,
    /// The latest signal's number, or 0.
    caught: Arc<AtomicUsize>,
}

impl Handlers {
    /// A handler that the system refuses costs only the tidying up, which is no reason to stop.
    fn install() -> Handlers {
        let handlers = Handlers { is_idle: Arc::new(AtomicBool::new(true)), caught: Arc::default() };
        for &signal in ENDING.iter().filter(|&&signal| !is_ignored(signal)) {
            tell_bounds_at(signal);
            let _ = match is_first_process() {
                true => flag::register_conditional_shutdown(signal, status_after(signal), handlers.is_idle.clone()),
                false => flag::register_conditional_default(signal, handlers.is_idle.clone()),
            };
            let _ = flag::register_usize(signal, handlers.caught.clone(), signal as usize);
        }
        // With any handler, a limit on file size makes the write fail instead of killing the process.
        #[cfg(unix)]
        let _ = flag::register(SIGXFSZ, Arc::default());
        handlers
    }
}

/// The lower and the upper bound of the search that is under way, with 0 for none.
static BOUNDS: [AtomicU32; 2] = [const { AtomicU32::new(0) }; 2];

/// Notes what a signal that ends the process is to print first, or that there is nothing.
pub fn note_bounds(bounds: Option<Bounds>) {
    let Bounds { lower, upper } =
        bounds.inspect(|_| _ = LazyLock::force(&HANDLERS)).unwrap_or(Bounds { lower: 0, upper: None });
    BOUNDS[1].store(upper.unwrap_or_default(), SeqCst);
    BOUNDS[0].store(lower, SeqCst);
}

/// Bounds as a number of moves. A signal handler calls it, so it takes no memory.
pub fn in_words(bounds: Bounds) -> impl fmt::Display {
    fmt::from_fn(move |f| match bounds.upper {
        None => write!(f, "at least {} moves", bounds.lower),
        Some(upper) if upper == bounds.lower => write!(f, "{upper} moves"),
        Some(upper) => write!(f, "{} to {upper} moves", bounds.lower),
    })
}

/// The handler itself prints, so that no search or blocked write can delay the end.
#[allow(unsafe_code, reason = "a signal handler of our own")]
fn tell_bounds_at(signal: c_int) {
    let tell = || {
        let [lower, upper] = BOUNDS.each_ref().map(|bound| bound.swap(0, SeqCst));
        let mut line = std::io::Cursor::new([0; 96]);
        let moves = in_words(Bounds { lower, upper: Some(upper).filter(|&upper| upper > 0) });
        if lower > 0 && writeln!(line, "\ntilebase: stopped: the board takes {moves}").is_ok() {
            // SAFETY: the line has that many bytes.
            unsafe { libc::write(2, line.get_ref().as_ptr().cast(), line.position() as _) };
        }
    };
    // SAFETY: the handler takes no lock and no memory: it uses atomics, formats on its stack, and calls `write`.
    let _ = unsafe { low_level::register(signal, tell) };
}

/// The temporary file of the latest save.
pub static DRAFT: Mutex<Option<PathBuf>> = Mutex::new(None);

/// Reading a mapped file past its end raises SIGBUS. Windows lets nothing cut such a file.
#[allow(unsafe_code, reason = "a signal handler of our own")]
pub fn fail_at_cut_table() {
    #[cfg(unix)]
    {
        extern "C" fn fail(_: c_int) {
            // This waits for the line that another thread is printing, and keeps out those that fault too.
            let _output = std::io::stdout().lock();
            let _ = writeln!(std::io::stderr(), "tilebase: {}", tilebase::TableError::Changed);
            let _ = DRAFT.lock().map(|draft| draft.as_ref().map(std::fs::remove_file));
            low_level::exit(crate::status::Status::Failed as c_int);
        }
        // SAFETY: the signal comes from a read of the table, so its thread is in no call that the handler makes.
        // `signal_hook` would call the standard library's handler first, which restores the default for other threads.
        unsafe { libc::signal(libc::SIGBUS, fail as extern "C" fn(c_int) as libc::sighandler_t) };
    }
}

/// Makes those signals end even a container's first process, which the system gives none that it has no handler for.
pub fn obey() {
    if is_first_process() {
        LazyLock::force(&HANDLERS);
    }
}

fn is_first_process() -> bool {
    std::process::id() == 1
}

/// What a shell reports of a process that this signal has ended.
fn status_after(signal: c_int) -> c_int {
    128 + signal
}

/// While it lives, signals are held. If one came, dropping it ends the process.
pub struct Hold(());

pub fn hold() -> Hold {
    HANDLERS.is_idle.store(false, SeqCst);
    Hold(())
}

impl Drop for Hold {
    fn drop(&mut self) {
        HANDLERS.is_idle.store(true, SeqCst);
        match HANDLERS.caught.load(SeqCst) as c_int {
            0 => {}
            signal if is_first_process() => low_level::exit(status_after(signal)),
            signal => _ = low_level::emulate_default_handler(signal),
        }
    }
}

/// Whether a signal is being held, so that the work should stop early.
pub fn has_come() -> bool {
    HANDLERS.caught.load(SeqCst) != 0
}

/// `nohup` and a shell's `&` start a process with signals ignored, and mean them to stay so.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe call reads a signal's action")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills in the present one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}
