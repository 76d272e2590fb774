/* tilebase: a sliding-puzzle engine for boards of 2x2 to 100x100.
 *
 * A board is rows * columns tiles, row by row, with 0 for the blank. A goal is a board, or NULL for 1, 2, 3 and so on with
 * the blank last. No call keeps a pointer that it is given, and none writes a result unless it says so or gives TILEBASE_OK.
 *
 * An engine serves one thread at a time, but for tilebase_cancel, and engines share nothing. A stack of 128 KB is enough. */
#ifndef TILEBASE_ENGINE_H
#define TILEBASE_ENGINE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What each call that returns an int32_t gives. */
enum {
    TILEBASE_OK = 0,
    TILEBASE_UNSOLVABLE = 1,   /* The board can't reach the goal. */
    TILEBASE_TOO_FAR = 2,      /* No exact answer is in reach. Give an effort or a time limit. */
    TILEBASE_BAD_BOARD = 3,    /* The board or the goal does not hold each tile once. */
    TILEBASE_BAD_ARGUMENT = 4, /* A null pointer, or a size, level, effort, time, rule or name that there is not. */
    TILEBASE_NO_MEMORY = 5,    /* The smallest table that is needed, or an effort's beam, does not fit. */
    TILEBASE_FAULT = 6,        /* A fault in the library. */
    TILEBASE_CANCELLED = 7     /* tilebase_cancel ended the call. */
};

/* In place of an effort from 0 to 9. */
enum { TILEBASE_EXACT = -1 };

/* In a cell of a goal: any tile that the goal does not name, or the blank if that is not named. */
#define TILEBASE_ANY 0xFFFF

typedef struct tilebase_engine tilebase_engine;

/* Its pointers last until the next call on its engine, other than tilebase_message. */
typedef struct tilebase_solution {
    const char *path;      /* The blank's moves, as the letters u, d, l and r, and a final 0. */
    const uint16_t *tiles; /* The tile that each letter slides. */
    uint32_t length;       /* The number of moves. In the metric "mtm", a run of one letter is one. */
    uint32_t lower;        /* No solution is shorter. If this is the length, the solution is optimal. */
} tilebase_solution;

/* An engine that uses at most this many threads in a call, and this many bytes for its tables, beams and caches. 0 is
 * all cores, and half of the memory that the process may have. */
tilebase_engine *tilebase_new(uint32_t threads, size_t memory_limit);

/* Frees an engine with all its tables. NULL does nothing. */
void tilebase_free(tilebase_engine *engine);

/* Why the engine's latest call failed, in UTF-8, or "" if it did not. It lasts until the next call. */
const char *tilebase_message(const tilebase_engine *engine);

/* Gives each later tilebase_solve this many seconds, a positive number, or no limit again for INFINITY. Within that time it
 * gives the best path and bound that this machine finds, at any size. With an effort too, whichever ends first holds. */
int32_t tilebase_set_time_limit(tilebase_engine *engine, double seconds);

/* Sets the rules of each later tilebase_solvable, tilebase_solve and tilebase_hint. `metric` is "stm", or "mtm", in which
 * a slide of several tiles is one move. `alike` says which tiles may stand in for each other: "rows", "columns", "fringe",
 * "split-fringe", "diagonals", "checkerboard", or a label for each cell of the goal with 0 at the blank, such as
 * "1 1 2/1 2 2/3 3 0". NULL is the default of each: "stm", and none. Shuffles by distance or walk refuse any other. */
int32_t tilebase_set_rules(tilebase_engine *engine, const char *metric, const char *alike);

/* Ends the search that the engine is running, within milliseconds: its call gives TILEBASE_CANCELLED. Any thread may call
 * it, until the engine is freed. It does nothing to a call that has not begun. */
void tilebase_cancel(tilebase_engine *engine);

/* Writes the goal named "standard", "blank-first" or "snail". */
int32_t tilebase_goal(tilebase_engine *engine, uint32_t rows, uint32_t columns, const char *name, uint16_t *goal);

/* Writes 1 if the board can reach the goal, and else 0. It takes no search. */
int32_t tilebase_solvable(tilebase_engine *engine, uint32_t rows, uint32_t columns, const uint16_t *board,
                          const uint16_t *goal, int32_t *solvable);

/* Writes a board, uniform over the solvable ones but the goal: the one that `tilebase sample` draws for that seed. */
int32_t tilebase_shuffle(tilebase_engine *engine, uint32_t rows, uint32_t columns, const uint16_t *goal, uint64_t seed,
                         uint16_t *board);

/* The same, but uniform over the boards whose distance is `least` to `most`, as `sample --distance` draws. Up to 10 cells,
 * that is any distance that there is. On 4x4, `least` is at most 65. On other sizes over 12 cells, `most` is at most 37.
 * 12 cells have no such draw. */
int32_t tilebase_shuffle_distance(tilebase_engine *engine, uint32_t rows, uint32_t columns, const uint16_t *goal,
                                  uint32_t least, uint32_t most, uint64_t seed, uint16_t *board);

/* The same, but the end of `least` to `most` random moves from the goal, as `sample --walk` draws, at any size. No move
 * undoes the one before it, but the distance may still be less than their number. */
int32_t tilebase_shuffle_walk(tilebase_engine *engine, uint32_t rows, uint32_t columns, const uint16_t *goal,
                              uint32_t least, uint32_t most, uint64_t seed, uint16_t *board);

/* Finds a solution. An effort from 0 to 9 gives a short one at any size. With no time limit, TILEBASE_EXACT gives the
 * first optimal one, for every board of up to 16 cells and any board near its goal. With TILEBASE_TOO_FAR, `lower` is
 * written. */
int32_t tilebase_solve(tilebase_engine *engine, uint32_t rows, uint32_t columns, const uint16_t *board,
                       const uint16_t *goal, int32_t effort, tilebase_solution *solution);

/* Writes the tile to slide next, or 0 at the goal. It is quick at any size, and following hints always reaches the goal. */
int32_t tilebase_hint(tilebase_engine *engine, uint32_t rows, uint32_t columns, const uint16_t *board,
                      const uint16_t *goal, uint16_t *tile);

#ifdef __cplusplus
}
#endif

#endif
