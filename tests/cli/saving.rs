//! Where `-o` writes, and what becomes of the old file.
