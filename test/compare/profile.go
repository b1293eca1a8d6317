package main

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"runtime"
	"runtime/pprof"

	"github.com/google/pprof/profile"
)

var (
	cpuProfile = flag.String("cpuprofile", "", "writes: write a CPU profile of the timed turns of -contender, or else of hashdrift, to this file")
	memProfile = flag.String("memprofile", "", "writes: write a profile of the allocations in the same turns to this file")
)

// memProfileRate is the mean number of allocated bytes between two samples.
const memProfileRate = 64 << 10

// profiler records only between resume and pause, so a profile leaves out the set-up and the other contenders.
// Labels could not do that: an informer decodes the editor's write and the operator's on the same goroutine.
type profiler struct {
	current bytes.Buffer
	turns   []*profile.Profile
}

// The runtime samples allocations from the start, which would put the loading of manifests into the profile.
func init() { runtime.MemProfileRate = 0 }

func (p *profiler) resume() error {
	if *cpuProfile != "" {
		if err := pprof.StartCPUProfile(&p.current); err != nil {
			return err
		}
	}
	if *memProfile != "" {
		runtime.MemProfileRate = memProfileRate
	}
	return nil
}

func (p *profiler) pause() error {
	runtime.MemProfileRate = 0
	if *cpuProfile == "" {
		return nil
	}
	pprof.StopCPUProfile()
	turn, err := profile.Parse(&p.current)
	p.turns = append(p.turns, turn)
	return err
}

// save writes the profiles that the flags ask for.
func (p *profiler) save() error {
	return errors.Join(p.saveAllocations(), p.saveCPU())
}

func (p *profiler) saveCPU() error {
	if *cpuProfile == "" {
		return nil
	}
	merged, err := profile.Merge(p.turns)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := merged.Write(&out); err != nil {
		return err
	}
	return os.WriteFile(*cpuProfile, out.Bytes(), 0o644)
}

func (p *profiler) saveAllocations() error {
	if *memProfile == "" {
		return nil
	}
	runtime.GC()                            // A sample appears only after a collection.
	runtime.MemProfileRate = memProfileRate // The samples are scaled by the current rate.
	var out bytes.Buffer
	if err := pprof.Lookup("allocs").WriteTo(&out, 0); err != nil {
		return err
	}
	return os.WriteFile(*memProfile, out.Bytes(), 0o644)
}
