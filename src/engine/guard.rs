//! Lets no answer out that may have come from a changed file. Asking the system takes longer than a lookup, so a batch's
//! answers are held back and checked together.

use std::ops::ControlFlow;

use super::{Ask, Engine, Reply, TableFile, lookup::STRETCH};
use crate::{
    batch::Boards,
    error::{Error, TableError},
    format::mapping,
    puzzle::{Move, Shape, Size},
};

impl Engine<'_> {
    /// The mapped files that may serve this shape.
    #[inline]
    fn mapped(&self, shape: Shape) -> impl Iterator<Item = &TableFile> {
        self.files.iter().filter(move |file| file.is_mapped() && file.goal().shape().cells() == shape.cells())
    }

    #[inline]
    pub(super) fn maps(&self, shape: Shape) -> bool {
        self.mapped(shape).next().is_some()
    }

    #[inline]
    pub(super) fn check_unchanged(&self, shape: Shape) -> Result<(), TableError> {
        self.mapped(shape).try_for_each(TableFile::check_unchanged)
    }

    #[inline]
    pub(super) fn guarded<T>(&self, shape: Shape, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        mapping::guarded(|| self.check_unchanged(shape), work)
    }

    /// Gives `each` the answers of `work`, a stretch at a time.
    pub(super) fn holding_back<T>(
        &self,
        shape: Shape,
        work: impl FnOnce(&mut dyn FnMut(usize, T) -> ControlFlow<()>) -> Result<(), Error>,
        mut each: impl FnMut(usize, T) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let mut release = |held: &mut Vec<(usize, T)>| {
            self.check_unchanged(shape)?;
            held.drain(..).try_for_each(|(index, answer)| each(index, answer)).continue_value().ok_or(Error::Stopped)
        };
        self.check_unchanged(shape)?;
        let (mut held, mut released) = (Vec::new(), Ok(()));
        let outcome = work(&mut |index, answer| {
            held.push((index, answer));
            if held.len() == STRETCH {
                // `each` may have waited for any time.
                released = release(&mut held).and_then(|()| Ok(self.check_unchanged(shape)?));
            }
            if released.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        released.and_then(|()| release(&mut held)).and(outcome)
    }

    pub(super) fn look_up_mapped(
        &self,
        size: Size,
        boards: Boards<'_>,
        ask: Ask,
        each: &mut dyn FnMut(usize, Reply<'_>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let owned = |Reply { bounds, path, next_moves, count, is_too_far }: Reply<'_>| {
            (Reply { bounds, path: None, next_moves, count, is_too_far }, path.map(<[Move]>::to_vec))
        };
        self.holding_back(
            boards.shape,
            |hold| self.look_up(size, boards, ask, |index, reply| hold(index, owned(reply))),
            |index, (reply, path)| each(index, Reply { path: path.as_deref(), ..reply }),
        )
    }
}
