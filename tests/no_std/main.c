#include <stdint.h>

uint32_t sum_of_distances(void);

/* The sum follows from the published histogram, OEIS A089473. */
int main(void) { return sum_of_distances() != 3986672; }
