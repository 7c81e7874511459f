package sandbox

import (
	"os"
	"strings"
	"testing"
	"time"
)

func runScript(t *testing.T, limits Limits, script string) (string, error) {
	t.Helper()
	box, err := New(t.TempDir(), limits)
	if err != nil {
		t.Fatal(err)
	}
	defer box.Close()
	return box.Run(t.Context(), Command{Args: []string{"sh", "-c", script}, Env: []string{"GIVEN=yes"}})
}

var roomy = Limits{Time: time.Minute, Memory: 32 << 20, Output: 1 << 20}

func TestAProgramIsStoppedAtEachLimit(t *testing.T) {
	for script, want := range map[string]string{
		"echo why; exit 7": "exit status 7. The last that it printed was:\nwhy",
		"kill -SEGV $$":    "ended by the system",
		"yes":              "output limit",
		"yes > file":       "output limit",
		"head -c 60000000 /dev/zero | { tail; }  | sleep 50": "memory limit",
	} {
		if _, err := runScript(t, roomy, script); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", script, err, want)
		}
	}
	brief := roomy
	brief.Time = time.Millisecond
	if _, err := runScript(t, brief, "sleep 50"); err == nil || !strings.Contains(err.Error(), "time limit") {
		t.Errorf("a slow program gave %v", err)
	}
}

func TestAProgramHasNoneOfTheModeratorsEnvironment(t *testing.T) {
	t.Setenv("INDUNA_PASSWORD", "hunter2")
	printed, err := runScript(t, roomy, "env")
	if err != nil || strings.Contains(printed, "hunter2") || !strings.Contains(printed, "GIVEN=yes") {
		t.Errorf("got %v, with\n%s", err, printed)
	}
}

func TestNothingThatAProgramStartsOutlivesIt(t *testing.T) {
	printed, err := runScript(t, roomy, "sleep 500 >/dev/null 2>&1 & echo $!")
	if err != nil {
		t.Fatal(err)
	}
	for range 1000 {
		stat, err := os.ReadFile("/proc/" + strings.TrimSpace(printed) + "/stat")
		if err != nil || strings.Contains(string(stat), ") Z ") {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Error("its child is still running")
}
