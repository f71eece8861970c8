"""Measures one run's CPU time, memory and wall time: sampled from /proc while it runs, and from wait4 when it ends."""
from __future__ import annotations

import os
import time

from channel import Request
from processes import RESIDENT, STATE, TIMES, Exit, Process, read, read_stat

MS_PER_TICK = 1000 / os.sysconf('SC_CLK_TCK')
KB_PER_PAGE = os.sysconf('SC_PAGE_SIZE') // 1024

SAMPLE_INTERVAL_S = 0.01
# However loaded the machine is, a run lasts at most this many times its wall limit.
MAX_WALL_FACTOR = 5
# Reading PSS visits every page, so below the memory limit it is read only once in this many samples.
SAMPLES_PER_PSS = 10


class Meter:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.started = time.monotonic()
        self.extension_ms = 0.0
        self.memory_kb = 0
        self.reaped_cpu_ms = 0.0
        self.seen_cpu_ms = 0.0
        self.queued_ms = 0.0
        self.queued_ns: dict[str, int] = {}
        self.last_pss_kb = 0
        self.samples = 0
        self.sampled_at_ms = 0.0

    def wall_ms(self) -> float:
        return 1000 * (time.monotonic() - self.started)

    def cpu_ms(self) -> float:
        return max(self.reaped_cpu_ms, self.seen_cpu_ms)

    def add_exit(self, ended: Exit) -> None:
        self.reaped_cpu_ms += ended.cpu_ms
        self.memory_kb = max(self.memory_kb, ended.memory_kb)

    def sample(self, processes: list[Process], charged: bool) -> None:
        """The time since the last sample counts towards the wall limit only if it is `charged`."""
        self.samples += 1
        before_ms, self.sampled_at_ms = self.sampled_at_ms, self.wall_ms()
        if not charged:
            self.extension_ms += self.sampled_at_ms - before_ms
        ticks = sum(int(field) for process in processes for field in process.stat[TIMES])
        self.seen_cpu_ms = max(self.seen_cpu_ms, self.reaped_cpu_ms + ticks * MS_PER_TICK)
        self.sample_memory(processes)
        self.sample_queue(processes)

    def sample_memory(self, processes: list[Process]) -> None:
        sizes = [resident_kb(process) for process in processes]
        self.memory_kb = max([self.memory_kb, *sizes])
        if sum(sizes) <= self.memory_kb:
            self.last_pss_kb = 0
        elif sum(sizes) > self.request.memory_kb or self.samples % SAMPLES_PER_PSS == 0:
            # A forked child shares its parent's pages, and PSS counts them once. Between vfork and exec even PSS counts
            # them twice, so a value is accepted only if two samples in a row reach it.
            pss_kb = sum(proportional_kb(process) for process in processes)
            self.memory_kb = max(self.memory_kb, min(pss_kb, self.last_pss_kb))
            self.last_pss_kb = pss_kb

    def sample_queue(self, processes: list[Process]) -> None:
        """Adds the time spent waiting for a free CPU. Threads wait at the same time, so only the longest wait counts.
        """
        before, self.queued_ns = self.queued_ns, {}
        for process in processes:
            for task in process.tasks:
                fields = read(task + 'schedstat').split()
                if fields:
                    self.queued_ns[task] = int(fields[1])
        self.queued_ms += max([0, *(ns - before.get(task, 0) for task, ns in self.queued_ns.items())]) / 1e6

    def exceeded_limit(self) -> bytes | None:
        if self.memory_kb > self.request.memory_kb:
            return b'memory'
        return b'cpu' if self.cpu_ms() > self.request.cpu_ms else None

    def exceeded_wall(self) -> bool:
        limit_ms = self.request.wall_ms + self.extension_ms
        return self.wall_ms() > limit_ms + min(self.queued_ms, (MAX_WALL_FACTOR - 1) * limit_ms)


def resident_kb(process: Process) -> int:
    stat = process.stat
    # After the main thread has exited, only the other threads report the process's memory.
    if stat and stat[STATE] == b'Z' and process.tasks:
        stat = read_stat(process.tasks[-1] + 'stat')
    return int(stat[RESIDENT]) * KB_PER_PAGE if stat else 0


def proportional_kb(process: Process) -> int:
    figure = read(f'/proc/{process.pid}/smaps_rollup').partition(b'\nPss:')[2].split()
    # PSS is missing if the process has just ended, or if its memory maps are not readable.
    return int(figure[0]) if figure else resident_kb(Process(process.pid))
