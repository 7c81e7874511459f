//go:build linux

package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/induna/induna/engine/spelling"
)

// BenchmarkImport times the real program on a folder of 1,000 whole games from the Judge, each a HISTORY and a SUMMARY.
func BenchmarkImport(b *testing.B) {
	const games = 1000
	binary := build(b)
	folder := b.TempDir()
	for i := range games {
		name := []string{"alpha", "charlie", "delta"}[i%3]
		own := fmt.Sprint("g", i)
		rename := strings.NewReplacer(name, own, spelling.Capitalise(name), own, " Example", fmt.Sprint(" Example", i%50), "@example", fmt.Sprint(i%50, "@example"))
		for _, kind := range []string{".history.txt", ".summary.txt"} {
			text, err := os.ReadFile("../../../../../shared/variants/samples/njudge/" + name + kind)
			if err != nil {
				b.Skip("skipped: the samples of old games are not in ../shared")
			}
			if err := os.WriteFile(filepath.Join(folder, own+kind), []byte(rename.Replace(string(text))), 0o600); err != nil {
				b.Fatal(err)
			}
		}
	}
	for b.Loop() {
		command := exec.CommandContext(b.Context(), binary, "import", folder, "--rated", "--data", b.TempDir())
		said, err := command.CombinedOutput()
		if err != nil || !strings.Contains(string(said), fmt.Sprint("Old games added: ", games)) {
			b.Fatalf("%v: %s", err, said[max(0, len(said)-500):])
		}
		b.ReportMetric(float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MB")
	}
}
