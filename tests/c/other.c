/* A second file that includes the same header, and one header that it never calls. */
#include "snail.h"
#include "tilebase.h"

int refuses_bad_boards(void) {
    int place, value;
    for (place = 0; place < 9; place++) {
        for (value = 0; value < 256; value++) {
            unsigned char cells[9] = {8, 7, 6, 5, 4, 3, 2, 1, 0};
            if (cells[place] == value) continue;
            cells[place] = (unsigned char)value;
            if (tilebase_distance(cells) != -2 || tilebase_next(cells) != 0) return 0;
        }
    }
    return tilebase_distance(0) == -2 && tilebase_next(0) == 0;
}
