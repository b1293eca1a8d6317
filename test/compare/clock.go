package main

import (
	"runtime"
	"runtime/metrics"
	"syscall"
	"time"
)

// clock measures the CPU time and the allocations of the whole process.
type clock struct {
	started time.Duration
	before  runtime.MemStats
}

// start begins a turn. The caller has collected the garbage of the set-up.
func (c *clock) start() {
	runtime.ReadMemStats(&c.before)
	c.started = cpuTime()
}

// stop returns the CPU time and the allocated bytes since start.
func (c *clock) stop() (cpu time.Duration, allocated uint64) {
	cpu = cpuTime() - c.started
	var after runtime.MemStats
	runtime.ReadMemStats(&after)
	return cpu, after.TotalAlloc - c.before.TotalAlloc
}

// collectRemainder collects the garbage that a turn has left, and returns the turn's share of that collection's CPU time.
// A turn that has used a quarter of the room between two collections pays for a quarter of one.
// Without this, a short turn would pay for no collection at all. Paying for a whole one would bring every ratio nearer to 1.
func collectRemainder() time.Duration {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	marked := float64(live[0].Value.Uint64())
	share := (float64(stats.HeapAlloc) - marked) / (float64(stats.NextGC) - marked)

	started := cpuTime()
	runtime.GC()
	return time.Duration(min(max(share, 0), 1) * float64(cpuTime()-started))
}

// cpuTime returns the user and system time of this process. The API server and etcd are other processes.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		panic(err) // It fails only for an invalid argument.
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
