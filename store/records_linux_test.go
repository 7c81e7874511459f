package store

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// mappedBytes is how much of a file is resident in this process.
func mappedBytes(t *testing.T, file string) int {
	maps, err := os.ReadFile("/proc/self/smaps")
	must(t, err)
	_, mapping, _ := strings.Cut(string(maps), file)
	_, resident, _ := strings.Cut(mapping, "Rss:")
	kilobytes := 0
	_, err = fmt.Sscan(resident, &kilobytes)
	must(t, err)
	return kilobytes << 10
}

func TestWhatHasBeenReadDoesNotStayResident(t *testing.T) {
	s := open(t)
	file := noiseFile(3*maxResident, 1)
	must(t, s.Update(func(tx *Tx) error { return tx.Press().Put("g", pressWith(file)) }))
	for name, read := range map[string]func(){"a check": func() { must(t, s.Check()) }, "an export": func() { mustHave(t, s, "g", file) }} {
		read()
		if size := mappedBytes(t, s.file); size > 2*maxResident {
			t.Errorf("after %s, %d bytes are resident", name, size)
		}
	}
}
