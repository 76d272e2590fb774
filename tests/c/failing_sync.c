/* Preloaded into the binary, it stands for a file system whose fsync fails with the error number in SYNC_ERROR. */
#include <errno.h>
#include <stdlib.h>

int fsync(int descriptor) {
    (void)descriptor;
    errno = atoi(getenv("SYNC_ERROR"));
    return -1;
}
