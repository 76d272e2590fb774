//! Any text gets a grade that holds together, and that what can't change a solution does not change.

#![no_main]

use std::sync::LazyLock;

use tilebase::{Engine, Extractor, Grid, Reading, Rubric, Verdict};

static ENGINE: LazyLock<Engine> = LazyLock::new(Engine::default);
const STARTS: [&str; 4] = ["123406758", "012453786", "213456780", "123456780"];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, text)) = data.split_first() else { return };
    let text = String::from_utf8_lossy(text);
    let start: Grid = STARTS[usize::from(choice) % STARTS.len()].parse().unwrap();
    let grade = |text: &str, reading, is_reply: bool| {
        let mut rubric = Rubric::from(reading);
        rubric.steps = true;
        rubric.reply = is_reply.then(Extractor::default);
        ENGINE.check(&start, &Grid::standard(start.shape()), text, &rubric).unwrap()
    };
    let solves = |verdict| matches!(verdict, Verdict::Optimal | Verdict::Suboptimal);

    let each = [Reading::Blank, Reading::Tile, Reading::Numbers, Reading::Boards].map(|it| grade(&text, it, false));
    assert_eq!(solves(grade(&text, Reading::Auto, false).verdict), each.iter().any(|it| solves(it.verdict)));
    for it in &each {
        assert_eq!(it.verdict == Verdict::Unreadable, it.unreadable.is_some());
        assert_eq!(
            it.verdict == Verdict::Illegal,
            it.length.is_some_and(|length| it.steps.len() < length) && it.distance.is_some()
        );
    }

    // A count below moves that are read is accepted if it is right, and only then.
    if let Some(length @ 1..) = each[0].length {
        let counted = |count| grade(&format!("{text}\nNumber of moves: {count}"), Reading::Blank, false);
        assert_eq!(counted(length + 1).verdict, Verdict::Unreadable);
        assert_eq!((counted(length).verdict, counted(length).length), (each[0].verdict, Some(length)));
    }

    // The last answer decides, unless a thought or a code block that is still open swallows it.
    let reply = grade(&text, Reading::Auto, true);
    assert!(reply.verdict != Verdict::Illegal || reply.mistake.is_some());
    if !text.to_ascii_lowercase().contains("think") && !text.contains("```") && !text.contains("~~~") {
        let ended = grade(&format!("{text}\n\nNo.\n\n<answer>DR</answer>"), Reading::Blank, true);
        assert_eq!(ended, grade("DR", Reading::Blank, false));
    }
});
