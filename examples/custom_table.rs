//! A table of one's own, compiled into the program.

use tilebase::Table;

// From: tilebase generate --size 2x3 --goal snail -o data/2x3-snail.tbl
static TABLE: &[u8] = include_bytes!("../data/2x3-snail.tbl");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let table = Table::from_bytes(TABLE)?;
    let solver = table.solver(&table.goal())?;
    println!("{:?}", solver.distance(&"1 2 0/5 4 3".parse()?)?);
    Ok(())
}
