//! The C programs in `benches/`, which ours are timed against. Each starts by saying how it is used.

use std::{
    path::Path,
    process::{Command, Output},
    time::Duration,
};

/// Compiles one with `cc`, and gives the command that runs it.
pub fn compiled(name: &str, flags: &[&str]) -> Command {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/{name}.c"));
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    // Other processors count bits without being asked.
    let counting: &[&str] = if cfg!(target_arch = "x86_64") { &["-mpopcnt"] } else { &[] };
    let status = Command::new("cc").arg("-O3").args(counting).args(flags).arg(source).arg("-o").arg(&program).status();
    assert!(status.is_ok_and(|status| status.success()), "cc can't compile {name}.c");
    Command::new(program)
}

/// The two times of one that prints `generate S s, search S s` on standard error.
pub fn times(output: &Output) -> [Duration; 2] {
    let figures = String::from_utf8_lossy(&output.stderr);
    let seconds = figures.split(' ').filter_map(|word| word.parse().ok().map(Duration::from_secs_f64));
    seconds.take(2).collect::<Vec<_>>().try_into().unwrap()
}
