package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"induna": main}) }

func TestScripts(t *testing.T) {
	repository, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	// A version manager's stand-in for Python may not work in a script's bare environment.
	python, noPython := exec.CommandContext(t.Context(), "python3", "-c", "import sys; print(sys.executable, end='')").Output()
	if noPython != nil && os.Getenv("CI") != "" {
		t.Fatalf("python3 is needed in CI: %v", noPython)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata", RequireExplicitExec: true, Deadline: time.Now().Add(5 * time.Minute),
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", repository)
			env.Setenv("PYTHON", string(python))
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Condition: func(string) (bool, error) { return noPython == nil, nil },
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"await": await, "private": private, "edit": edit, "until": until},
	})
}

// private checks that files are closed to other users.
func private(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		info, err := os.Stat(ts.MkAbs(file))
		if ts.Check(err); info.Mode().Perm()&0o077 != 0 {
			ts.Fatalf("%s has mode %s", file, info.Mode())
		}
	}
}

// await waits for a file to appear.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for range 6000 {
		if _, err := os.Stat(ts.MkAbs(args[0])); err == nil {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	ts.Fatalf("%s never appeared", args[0])
}

// until runs a command again and again, until what it prints matches a pattern.
func until(ts *testscript.TestScript, _ bool, args []string) {
	for range 1000 {
		if ts.Check(ts.Exec(args[1], args[2:]...)); regexp.MustCompile(args[0]).MatchString(ts.ReadFile("stdout")) {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
	ts.Fatalf("nothing ever matched %s", args[0])
}

// edit copies a file with the first of some text replaced or, given the word all, every one.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	text, count := ts.ReadFile(args[0]), 1
	if len(args) > 4 {
		count = -1
	}
	if !strings.Contains(text, args[2]) {
		ts.Fatalf("%s has no %s", args[0], args[2])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(strings.Replace(text, args[2], args[3], count)), 0o600))
}
