// The binary's own modules, which no library exports, so that the fuzzer can run them in process.

#[allow(dead_code, unused_imports, reason = "the commands are left out")]
#[path = "../../src/bin/tilebase/read/mod.rs"]
mod read;
#[allow(dead_code, unused_imports, reason = "the commands are left out")]
#[path = "../../src/bin/tilebase/run/mod.rs"]
mod run;
#[allow(dead_code, reason = "the commands are left out")]
#[path = "../../src/bin/tilebase/write"]
mod write {
    pub mod output;
    pub mod printer;
    pub mod report;
    pub mod terminal;
}
