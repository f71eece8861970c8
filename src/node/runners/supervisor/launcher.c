/*
 * A very small process that starts programs for the supervisor. launcher.py says why, and is the other side.
 *
 * A request has four descriptors (stdin, stdout, stderr and the working folder) and words that each end in NUL: the
 * number of limits, the number of arguments, three numbers for each limit, the arguments, and the environment.
 *
 * Only the new process reads the request, so the launcher never has those descriptors. If it kept a conversation's pipe
 * open until the next conversation, the unread bytes would stay in that pipe.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

enum { SUPERVISOR = 3, DESCRIPTORS = 4, MESSAGE_BYTES = 16384 };

static char message[MESSAGE_BYTES];
static char *words[MESSAGE_BYTES + 2];
static int descriptors[DESCRIPTORS];
static _Alignas(16) char stack[1 << 20];

static int receive(void) {
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof descriptors)];
    struct iovec text = {message, sizeof message};
    struct msghdr header = {.msg_iov = &text, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
    ssize_t length = recvmsg(SUPERVISOR, &header, MSG_CMSG_CLOEXEC);
    if (length <= 0 || header.msg_flags & (MSG_TRUNC | MSG_CTRUNC) || !CMSG_FIRSTHDR(&header)) return 0;
    memcpy(descriptors, CMSG_DATA(CMSG_FIRSTHDR(&header)), sizeof descriptors);
    char **word = words;
    for (char *at = message; at < message + length; at += strlen(at) + 1) *word++ = at;
    *word = NULL;
    return 1;
}

static int set_up(long limits, char **numbers) {
    for (; limits > 0; limits--, numbers += 3) {
        struct rlimit values = {strtoull(numbers[1], NULL, 10), strtoull(numbers[2], NULL, 10)};
        if (setrlimit(atoi(numbers[0]), &values) != 0) return 0;
    }
    for (int target = 0; target < 3; target++) {
        if (dup2(descriptors[target], target) < 0) return 0;
    }
    return fchdir(descriptors[3]) == 0 && setsid() >= 0;
}

static int answer(pid_t pid) {
    return write(SUPERVISOR, &pid, sizeof pid) == sizeof pid;
}

/* Runs in the new process. The supervisor learns the pid before the program can do anything, or 0 after a failure. */
static int start(void *unused) {
    (void)unused;
    if (!receive() || !set_up(atol(words[0]), words + 2)) {
        answer(0);
        _exit(1);
    }
    long arguments = atol(words[1]);
    char **word = words + 2 + 3 * atol(words[0]);
    /* The list of arguments needs a null at its end, so it moves one place back. */
    char **command = memmove(word - 1, word, arguments * sizeof *word);
    command[arguments] = NULL;
    if (!answer(getpid())) _exit(1);
    execvpe(command[0], command, word + arguments);
    int cause = errno;
    dprintf(2, "failed to execute %s: %s\n", command[0], strerror(cause));
    _exit(cause == ENOENT ? 127 : 126);
}

int main(void) {
    char first;
    /* Programs run as the same user, and must not read or change this process. */
    if (prctl(PR_SET_DUMPABLE, 0, 0, 0, 0) != 0 || fcntl(SUPERVISOR, F_SETFD, FD_CLOEXEC) != 0 || chdir("/") != 0) return 1;
    if (!answer(0)) return 1;
    while (recv(SUPERVISOR, &first, 1, MSG_PEEK) > 0) {
        /* With CLONE_PARENT, the program is a child of the supervisor. */
        if (clone(start, stack + sizeof stack, CLONE_VM | CLONE_VFORK | CLONE_PARENT | SIGCHLD, NULL) < 0) return 1;
    }
    return 0;
}
