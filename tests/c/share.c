/* Preloaded into the binary, it stands for a network share. Each call fails with the error number in the variable of its
   name, if that is set. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>

static int fails(const char *call) {
    if (getenv(call)) errno = atoi(getenv(call));
    return getenv(call) ? -1 : 0;
}

int fsync(int descriptor) { return fails("fsync"); }
int fchmod(int descriptor, unsigned mode) { return fails("fchmod"); }
int fchown(int descriptor, unsigned owner, unsigned group) { return fails("fchown"); }

void *mmap64(void *address, size_t length, int protection, int flags, int descriptor, off64_t offset) {
    if (descriptor >= 0 && fails("mmap")) return MAP_FAILED;
    return ((__typeof__(mmap64) *)dlsym(RTLD_NEXT, "mmap64"))(address, length, protection, flags, descriptor, offset);
}

void *mmap(void *address, size_t length, int protection, int flags, int descriptor, off_t offset) {
    return mmap64(address, length, protection, flags, descriptor, offset);
}
