/*
 * Linked into the build with sanitizers. It sends their reports to a file, so nothing that the program prints is taken
 * for a report. It looks for leaks however the program exits, and then writes a last line as proof that it did.
 * kinds/memory/report.ts reads the file. A student may define `open` or `strlen`, so this uses system calls directly.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

void __sanitizer_set_report_fd(void *descriptor);
void __sanitizer_print_stack_trace(void);
int __lsan_do_recoverable_leak_check(void);
int __real_main(int count, char **arguments, char **environment);
void __real_exit(int status);
void __real__exit(int status);
void __real_quick_exit(int status);

#define WRITE(text) syscall(SYS_write, open_report(), text, sizeof text - 1)

static char path[4200];
static long main_process;
static int has_errors;

static long open_report(void) {
    static long descriptor, owner;
    if (owner != syscall(SYS_getpid)) {
        owner = syscall(SYS_getpid);
        descriptor = syscall(SYS_openat, AT_FDCWD, path, O_WRONLY | O_CREAT | O_APPEND, 0644);
        __sanitizer_set_report_fd((void *)descriptor);
    }
    return descriptor;
}

/* The path is made absolute now, because the program may change its working folder. */
__attribute__((constructor(101))) static void start(void) {
    const char *name = getenv("AVAL_MEMORY_REPORT");
    long length = syscall(SYS_getcwd, path, 4096);
    if (!name || length <= 0) return;
    path[length - 1] = '/';
    while (*name && length < (long)sizeof path - 1) path[length++] = *name++;
    main_process = syscall(SYS_getpid);
    unsetenv("AVAL_MEMORY_REPORT");
    unsetenv("ASAN_OPTIONS");
    unsetenv("LSAN_OPTIONS");
}

/* This runs after the program's own destructors. A forked child is not asked to free its parent's memory. */
__attribute__((destructor(101))) static void finish(void) {
    if (syscall(SYS_getpid) != main_process) return;
    main_process = 0;
    open_report();
    if (__lsan_do_recoverable_leak_check() || has_errors) WRITE("\naval: finished with errors\n");
    else WRITE("\naval: finished clean\n");
}

void __asan_on_error(void) {
    has_errors = 1;
    open_report();
}

/* Called for an index outside an array of known size, which may still be inside a struct or a larger array. */
void __wrap___ubsan_handle_out_of_bounds(void *place) {
    static void *seen[16];
    static int count;
    for (int at = 0; at < count; at++)
        if (seen[at] == place) return;
    if (count == 16) return;
    seen[count++] = place;
    has_errors = 1;
    WRITE("\n==0==ERROR: AddressSanitizer: index-out-of-bounds\n");
    __sanitizer_print_stack_trace();
}

/* A pointer that a finished function left on the stack would hide a leak. */
static void clear_stack(void) {
    volatile char area[32768];
    for (unsigned at = 0; at < sizeof area; at++) area[at] = 0;
}

int __wrap_main(int count, char **arguments, char **environment) {
    int status = __real_main(count, arguments, environment);
    clear_stack();
    return status;
}

void __wrap_exit(int status) {
    clear_stack();
    __real_exit(status);
}

void __wrap__exit(int status) {
    clear_stack();
    finish();
    __real__exit(status);
}

void __wrap__Exit(int status) {
    __wrap__exit(status);
}

void __wrap_quick_exit(int status) {
    clear_stack();
    finish();
    __real_quick_exit(status);
}
