/* Every call of the header, with good and bad arguments. It compiles as C99 and as C++, and runs on a stack of 128 KB,
 * as musl gives a thread. */
#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <string.h>

#include "tilebase.h"

#define SAYS(engine, words) assert(strstr(tilebase_message(engine), words))

/* Slides a tile that must be next to the blank. */
static void slide(uint16_t *board, int rows, int columns, uint16_t tile) {
    int from = 0, blank = 0;
    for (int cell = 0; cell < rows * columns; cell++) {
        if (board[cell] == tile) from = cell;
        if (board[cell] == 0) blank = cell;
    }
    int down = from / columns - blank / columns, right = from % columns - blank % columns;
    assert(down * down + right * right == 1);
    board[blank] = tile;
    board[from] = 0;
}

static void published_boards(tilebase_engine *engine) {
    const uint16_t easy[] = {1, 2, 3, 4, 0, 6, 7, 5, 8}, hardest[] = {8, 6, 7, 2, 5, 4, 3, 0, 1};
    const uint16_t fifteen[] = {15, 14, 1, 6, 9, 11, 4, 12, 0, 10, 7, 3, 13, 8, 5, 2};
    tilebase_solution solution;
    assert(tilebase_solve(engine, 3, 3, easy, NULL, TILEBASE_EXACT, &solution) == TILEBASE_OK);
    assert(!strcmp(solution.path, "dr") && solution.tiles[0] == 5 && solution.tiles[1] == 8 && solution.lower == 2);
    assert(!strcmp(tilebase_message(engine), ""));
    assert(tilebase_solve(engine, 3, 3, hardest, NULL, 0, &solution) == TILEBASE_OK && solution.length == 31);
    assert(tilebase_solve(engine, 4, 4, fifteen, NULL, TILEBASE_EXACT, &solution) == TILEBASE_OK && solution.length == 52);
}

static void solutions_and_hints_reach_the_goal(tilebase_engine *engine) {
    uint16_t goal[63], board[63], tile;
    int32_t solvable;
    tilebase_solution solution;
    assert(tilebase_goal(engine, 7, 9, "snail", goal) == TILEBASE_OK && goal[9] == 28);
    assert(tilebase_shuffle(engine, 7, 9, goal, 1, board) == TILEBASE_OK);
    assert(tilebase_solvable(engine, 7, 9, board, goal, &solvable) == TILEBASE_OK && solvable == 1);
    assert(tilebase_solve(engine, 7, 9, board, goal, TILEBASE_EXACT, &solution) == TILEBASE_TOO_FAR && solution.lower > 200);
    SAYS(engine, "effort");

    assert(tilebase_solve(engine, 7, 9, board, goal, 1, &solution) == TILEBASE_OK);
    assert(strlen(solution.path) == solution.length && solution.lower < solution.length);
    for (uint32_t move = 0; move < solution.length; move++) slide(board, 7, 9, solution.tiles[move]);
    assert(!memcmp(board, goal, sizeof board));

    assert(tilebase_shuffle(engine, 7, 9, goal, 1, board) == TILEBASE_OK);
    for (uint32_t left = 2 * solution.length; tilebase_hint(engine, 7, 9, board, goal, &tile) == TILEBASE_OK && tile; left--) {
        assert(left > 0);
        slide(board, 7, 9, tile);
    }
    assert(!memcmp(board, goal, sizeof board));
}

static void levels(tilebase_engine *engine) {
    /* The first board of the example in docs/samples.md. */
    const uint16_t sampled[] = {2, 1, 4, 6, 7, 3, 0, 5, 8};
    uint16_t board[25];
    tilebase_solution solution;
    assert(tilebase_shuffle_distance(engine, 3, 3, NULL, 20, 20, 7, board) == TILEBASE_OK);
    assert(!memcmp(board, sampled, sizeof sampled));

    unsigned distances = 0, walks = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        assert(tilebase_shuffle_distance(engine, 4, 4, NULL, 7, 8, seed, board) == TILEBASE_OK);
        assert(tilebase_solve(engine, 4, 4, board, NULL, TILEBASE_EXACT, &solution) == TILEBASE_OK);
        distances |= 1u << solution.length;
        /* A walk of up to 6 moves has no short cut. */
        assert(tilebase_shuffle_walk(engine, 5, 5, NULL, 3, 5, seed, board) == TILEBASE_OK);
        assert(tilebase_solve(engine, 5, 5, board, NULL, TILEBASE_EXACT, &solution) == TILEBASE_OK);
        walks |= 1u << solution.length;
    }
    assert(distances == (1 << 7 | 1 << 8) && walks == (1 << 3 | 1 << 4 | 1 << 5));

    assert(tilebase_shuffle_walk(engine, 3, 3, NULL, 5, 4, 1, board) == TILEBASE_BAD_ARGUMENT);
    SAYS(engine, "the walk runs from 5 to 4");
    assert(tilebase_shuffle_distance(engine, 3, 3, NULL, 32, 40, 1, board) == TILEBASE_BAD_ARGUMENT);
    SAYS(engine, "0 to 31");
    assert(tilebase_shuffle_distance(engine, 5, 5, NULL, 30, 38, 1, board) == TILEBASE_BAD_ARGUMENT);
    assert(tilebase_shuffle_distance(engine, 3, 4, NULL, 5, 5, 1, board) == TILEBASE_BAD_ARGUMENT);
}

static void refusals(tilebase_engine *engine) {
    const uint16_t swapped[] = {2, 1, 3, 0}, repeated[] = {1, 1, 3, 0};
    uint16_t tile, board[16];
    int32_t solvable;
    tilebase_solution solution;
    assert(tilebase_solvable(engine, 2, 2, swapped, NULL, &solvable) == TILEBASE_OK && solvable == 0);
    assert(tilebase_solve(engine, 2, 2, swapped, NULL, 3, &solution) == TILEBASE_UNSOLVABLE);
    assert(tilebase_hint(engine, 2, 2, swapped, NULL, &tile) == TILEBASE_UNSOLVABLE);
    assert(tilebase_hint(engine, 2, 2, swapped, repeated, &tile) == TILEBASE_BAD_BOARD);
    SAYS(engine, "goal: tile 1 appears twice");
    assert(tilebase_solve(engine, 2, 2, swapped, NULL, 10, &solution) == TILEBASE_BAD_ARGUMENT);
    assert(tilebase_shuffle(engine, 101, 2, NULL, 1, board) == TILEBASE_BAD_ARGUMENT);
    SAYS(engine, "at most 100");
    assert(tilebase_goal(engine, 2, 2, "spiral", board) == TILEBASE_BAD_ARGUMENT);
    assert(tilebase_goal(engine, 2, 2, NULL, board) == TILEBASE_BAD_ARGUMENT);
    assert(tilebase_shuffle(engine, 2, 2, NULL, 1, NULL) == TILEBASE_BAD_ARGUMENT);
    assert(tilebase_hint(engine, 2, 2, NULL, NULL, &tile) == TILEBASE_BAD_ARGUMENT);
    assert(tilebase_hint(NULL, 2, 2, swapped, NULL, &tile) == TILEBASE_BAD_ARGUMENT);
    SAYS(NULL, "NULL");

    tilebase_engine *small = tilebase_new(1, 1000);
    assert(tilebase_shuffle(small, 2, 5, NULL, 1, board) == TILEBASE_NO_MEMORY);
    tilebase_free(small);
}

static void limits(tilebase_engine *engine) {
    uint16_t board[25];
    tilebase_solution solution;
    /* Every board of up to 16 cells is exact. */
    assert(tilebase_shuffle(engine, 2, 8, NULL, 1, board) == TILEBASE_OK);
    assert(tilebase_solve(engine, 2, 8, board, NULL, TILEBASE_EXACT, &solution) == TILEBASE_OK);
    assert(solution.length == solution.lower);

    assert(tilebase_shuffle(engine, 5, 5, NULL, 1, board) == TILEBASE_OK);
    assert(tilebase_set_time_limit(engine, 0.3) == TILEBASE_OK);
    assert(tilebase_solve(engine, 5, 5, board, NULL, TILEBASE_EXACT, &solution) == TILEBASE_OK);
    assert(strlen(solution.path) == solution.length && solution.lower <= solution.length);
    assert(tilebase_set_time_limit(engine, 0) == TILEBASE_BAD_ARGUMENT);
    assert(tilebase_set_time_limit(engine, NAN) == TILEBASE_BAD_ARGUMENT);
    SAYS(engine, "positive");
    assert(tilebase_set_time_limit(engine, INFINITY) == TILEBASE_OK);
    assert(tilebase_solve(engine, 5, 5, board, NULL, TILEBASE_EXACT, &solution) == TILEBASE_TOO_FAR);
}

static pthread_mutex_t is_solving = PTHREAD_MUTEX_INITIALIZER;

static void *cancel_until_it_ends(void *engine) {
    for (; pthread_mutex_trylock(&is_solving); sched_yield()) tilebase_cancel((tilebase_engine *)engine);
    return NULL;
}

static void another_thread_cancels(tilebase_engine *engine) {
    uint16_t board[100];
    tilebase_solution solution;
    pthread_t other;
    assert(tilebase_shuffle(engine, 10, 10, NULL, 1, board) == TILEBASE_OK);
    assert(!pthread_mutex_lock(&is_solving) && !pthread_create(&other, NULL, cancel_until_it_ends, engine));
    assert(tilebase_solve(engine, 10, 10, board, NULL, 9, &solution) == TILEBASE_CANCELLED);
    assert(!pthread_mutex_unlock(&is_solving) && !pthread_join(other, NULL));
    SAYS(engine, "cancelled");
    tilebase_cancel(engine);
    tilebase_cancel(NULL);
    assert(tilebase_solve(engine, 10, 10, board, NULL, 0, &solution) == TILEBASE_OK);
}

static void other_puzzles(tilebase_engine *engine) {
    const uint16_t board[] = {0, 1, 2, 4, 5, 3}, swapped[] = {2, 1, 3, 4, 5, 0}, any = TILEBASE_ANY;
    const uint16_t first_two[] = {1, 2, any, any, any, any};
    uint16_t tile, shuffled[6];
    int32_t solvable;
    tilebase_solution solution;
    assert(tilebase_set_rules(engine, "mtm", NULL) == TILEBASE_OK);
    assert(tilebase_solve(engine, 2, 3, board, NULL, TILEBASE_EXACT, &solution) == TILEBASE_OK);
    assert(!strcmp(solution.path, "rrd") && solution.length == 2 && solution.lower == 2 && solution.tiles[2] == 3);
    assert(tilebase_solve(engine, 2, 3, board, first_two, 0, &solution) == TILEBASE_OK && !strcmp(solution.path, "rr"));
    assert(tilebase_shuffle_walk(engine, 2, 3, NULL, 3, 3, 1, shuffled) == TILEBASE_BAD_ARGUMENT);
    assert(tilebase_hint(engine, 2, 3, first_two, NULL, &tile) == TILEBASE_BAD_BOARD);

    assert(tilebase_set_rules(engine, NULL, "1 1 2/3 4 0") == TILEBASE_OK);
    assert(tilebase_solvable(engine, 2, 3, swapped, NULL, &solvable) == TILEBASE_OK && solvable == 1);
    assert(tilebase_hint(engine, 2, 3, swapped, NULL, &tile) == TILEBASE_OK && tile == 0);
    assert(tilebase_hint(engine, 3, 2, swapped, NULL, &tile) == TILEBASE_BAD_ARGUMENT);
    SAYS(engine, "labels are 2x3");
    assert(tilebase_set_rules(engine, "qtm", NULL) == TILEBASE_BAD_ARGUMENT);

    /* A table and the near search, on the small stack. */
    uint16_t large[100];
    assert(tilebase_set_rules(engine, "stm", "rows") == TILEBASE_OK && tilebase_shuffle(engine, 2, 8, NULL, 1, large) == TILEBASE_OK);
    assert(tilebase_solve(engine, 2, 8, large, NULL, TILEBASE_EXACT, &solution) == TILEBASE_OK);
    assert(tilebase_shuffle(engine, 7, 7, NULL, 1, large) == TILEBASE_OK);
    assert(tilebase_solve(engine, 7, 7, large, NULL, 0, &solution) == TILEBASE_OK && solution.lower < solution.length);
    assert(tilebase_set_rules(engine, NULL, NULL) == TILEBASE_OK);
    assert(tilebase_solvable(engine, 2, 3, swapped, NULL, &solvable) == TILEBASE_OK && solvable == 0);
}

static void *every_call(void *unused) {
    tilebase_engine *engine = tilebase_new(0, 0);
    published_boards(engine);
    solutions_and_hints_reach_the_goal(engine);
    levels(engine);
    other_puzzles(engine);
    refusals(engine);
    limits(engine);
    another_thread_cancels(engine);
    tilebase_free(engine);
    tilebase_free(NULL);
    return unused;
}

int main(void) {
    pthread_attr_t small_stack;
    pthread_t thread;
    assert(!pthread_attr_init(&small_stack) && !pthread_attr_setstacksize(&small_stack, 128 * 1024));
    assert(!pthread_create(&thread, &small_stack, every_call, NULL) && !pthread_join(thread, NULL));
    return 0;
}
