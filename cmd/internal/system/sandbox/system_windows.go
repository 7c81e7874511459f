package sandbox

import (
	"os"
	"os/exec"
)

// On Windows a program's memory is not measured, and any processes that it starts are left to end by themselves.

func isolate(*exec.Cmd) {}

func restrict(*os.Process, Limits, int64) {}

func memoryOf(*os.Process) int64 { return 0 }

func endAll(p *os.Process) { _ = p.Kill() }
