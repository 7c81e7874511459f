package site

import (
	"runtime/debug"
	"testing"
)

func TestASiteRaisesOnlyTheProgramsOwnLimitOnMemory(t *testing.T) {
	const limit = 900_000_000
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(limit))
	var memory room
	for _, step := range []struct {
		setting string
		games   int
		want    int64
	}{{"1GiB", 10_000, limit}, {"", 10_000, limit + 120_000_000}, {"", 100, limit + 1_200_000}, {"", 0, limit}} {
		t.Setenv("GOMEMLIMIT", step.setting)
		memory.reserve(step.games)
		if got := debug.SetMemoryLimit(-1); got != step.want {
			t.Errorf("%+v gives %d", step, got)
		}
	}
}
