use crate::{grade::replay::Step, puzzle::Grid};

/// What the solution is for. Where a text can be taken in two ways, the boards may tell which is meant.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub start: &'a Grid,
    pub goal: &'a Grid,
}

impl Task<'_> {
    pub fn cells(self) -> usize {
        self.start.shape().cells()
    }

    /// The longer side.
    pub fn side(self) -> usize {
        self.start.shape().rows().max(self.start.shape().columns())
    }

    /// Where the steps lead, if all are legal.
    pub fn end(self, steps: impl IntoIterator<Item = Step>) -> Option<Grid> {
        let mut board = self.start.clone();
        steps.into_iter().all(|step| step.make(&mut board).is_some()).then_some(board)
    }

    pub fn allows(self, steps: &[Step]) -> bool {
        self.end(steps.iter().copied()).is_some()
    }
}
