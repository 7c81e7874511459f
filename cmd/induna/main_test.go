package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"

	"github.com/induna/induna/cmd/app/builtin"
	"github.com/induna/induna/cmd/internal/cli"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"induna": main}) }

// newParser returns a parser for the program's command line, with the built-in games' own commands.
func newParser(t *testing.T) *kong.Kong {
	t.Helper()
	var program cli.Program
	for _, game := range builtin.Games() {
		program.Rules = append(program.Rules, game.Rules)
		for _, command := range game.Commands {
			program.Commands = append(program.Commands, cli.Command(command))
		}
	}
	parser, err := program.Parser()
	if err != nil {
		t.Fatal(err)
	}
	return parser
}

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
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"await": await, "private": private, "edit": edit, "spoil": spoil, "until": until},
	})
}

// private checks that files are closed to other users.
func private(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		info, err := os.Stat(ts.MkAbs(file))
		ts.Check(err)
		if info.Mode().Perm()&0o077 != 0 {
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

// until runs a command again and again, until what it prints matches a pattern. Its exit status does not count.
func until(ts *testscript.TestScript, _ bool, args []string) {
	for range 1000 {
		_ = ts.Exec(args[1], args[2:]...)
		if regexp.MustCompile(args[0]).MatchString(ts.ReadFile("stdout")) {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
	ts.Fatalf("nothing ever matched %s", args[0])
}

// edit copies a file with the first of some text replaced.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	replace(ts, args[0], args[1], args[2], args[3], 1)
}

// spoil copies a database with a byte changed in one game's record, which follows its key and starts as zstd does.
func spoil(ts *testscript.TestScript, _ bool, args []string) {
	key := args[2] + "\x00"
	replace(ts, args[0], args[1], key+"\x28\xb5\x2f\xfd", key+"\x28\xb5\x2f\xfe", -1)
}

func replace(ts *testscript.TestScript, from, to, old, with string, count int) {
	text := ts.ReadFile(from)
	if !strings.Contains(text, old) {
		ts.Fatalf("%s has no %q", from, old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(to), []byte(strings.Replace(text, old, with, count)), 0o600))
}
