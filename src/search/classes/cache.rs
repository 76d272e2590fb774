//! The tables of classes that an engine has made, the latest last.

use std::{
    sync::{Arc, Mutex, MutexGuard},
    thread,
};

use super::{picture::Picture, tables::ClassTables};

/// A solver in stages may go through any number of goals.
const MOST_KEPT: usize = 64;

#[derive(Default)]
pub struct ClassCache(Mutex<Vec<Arc<ClassTables>>>);

impl ClassCache {
    pub(super) fn get(&self, picture: &Picture) -> Option<Arc<ClassTables>> {
        self.list()?.iter().find(|tables| tables.picture == *picture).cloned()
    }

    pub(super) fn keep(&self, tables: Arc<ClassTables>) {
        if let Some(mut list) = self.list() {
            list.retain(|other| other.picture != tables.picture);
            let surplus = (list.len() + 1).saturating_sub(MOST_KEPT);
            list.splice(..surplus, []);
            list.push(tables);
        }
    }

    /// Lets go of the oldest that are for another picture, if there are any.
    pub(super) fn drop_other(&self, picture: &Picture) -> bool {
        let dropped = self.list().and_then(|mut list| list.extract_if(.., |other| other.picture != *picture).next());
        dropped.is_some()
    }

    /// It is held only for a moment. One that stays locked came through a fork, and is done without.
    fn list(&self) -> Option<MutexGuard<'_, Vec<Arc<ClassTables>>>> {
        (0..1000).find_map(|_| self.0.try_lock().inspect_err(|_| thread::yield_now()).ok())
    }
}
