//! The forms that are source code: real files in this folder, with the table filled in.

use anyhow::Result;
use tilebase::Solver;

use super::data;

fn distances(solver: &Solver<'_>) -> Result<Vec<i8>> {
    let mut entries = Vec::new();
    data::write_raw(solver, &mut entries)?;
    Ok(entries.into_iter().map(|entry| entry as i8).collect())
}

/// `prefix` must be a C identifier.
pub fn c_header(solver: &Solver<'_>, prefix: &str) -> Result<String> {
    let goal = solver.goal();
    let line = |distances: &[i8]| distances.iter().map(|distance| format!("{distance},")).collect::<String>();
    let lines: Vec<String> = distances(solver)?.chunks(36).map(line).collect();
    Ok(include_str!("table.h")
        .replace("@size@", &goal.size().to_string())
        .replace("@goal@", &format!("{goal:#}"))
        .replace("@rows@", &goal.size().rows().to_string())
        .replace("@columns@", &goal.size().columns().to_string())
        .replace("@cells@", &goal.size().cells().to_string())
        .replace("@distances@", &lines.join("\n"))
        .replace("@prefix@", prefix))
}

pub fn js_module(solver: &Solver<'_>) -> Result<String> {
    let goal = solver.goal();
    // One character for each rank, from `>` up: it needs no decoding, and has no `<` to end a script.
    let distances: String =
        distances(solver)?.into_iter().map(|distance| char::from((distance.max(-1) as i16 + 63) as u8)).collect();
    let (rows, columns) = (goal.size().rows(), goal.size().columns());
    let data = serde_json::json!({ "rows": rows, "columns": columns, "goal": goal.cells(), "distances": distances });
    Ok(include_str!("web/table.js").replace("TILEBASE_DATA", &data.to_string()))
}

pub fn page(solver: &Solver<'_>) -> Result<String> {
    let files = concat!(
        include_str!("web/typed.js"),
        include_str!("web/backend.js"),
        include_str!("web/moves.js"),
        include_str!("web/plans.js"),
        include_str!("web/game.js"),
        include_str!("web/session.js"),
        include_str!("web/words.js"),
        include_str!("web/view.js"),
        include_str!("web/address.js"),
        include_str!("web/keys.js"),
        include_str!("web/presses.js"),
        include_str!("web/page.js"),
    );
    let script: String = files.split_inclusive('\n').filter(|line| !line.starts_with("import ")).collect();
    let style = concat!("<style>\n", include_str!("web/page.css"), "</style>");
    Ok(include_str!("web/page.html").replace(r#"<link rel="stylesheet" href="page.css">"#, style).replace(
        r#"<script type="module" src="page.js"></script>"#,
        &format!("<script type=\"module\">\n{}{script}</script>", js_module(solver)?),
    ))
}
