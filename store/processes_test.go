package store

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// The tests in this file run their own program again, in one of the roles below.
const (
	roleVariable = "STORE_TEST_ROLE"
	fileVariable = "STORE_TEST_FILE"
)

var roles = map[string]func(file string) error{"found": foundAndQueue, "compact": queueWhileCompacting}

func TestMain(m *testing.M) {
	role := roles[os.Getenv(roleVariable)]
	if role == nil {
		os.Exit(m.Run())
	}
	if err := role(os.Getenv(fileVariable)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func inRole(t *testing.T, role, file string) *exec.Cmd {
	program, err := os.Executable()
	must(t, err)
	child := exec.CommandContext(t.Context(), program)
	child.Env = append(os.Environ(), roleVariable+"="+role, fileVariable+"="+file)
	child.Stderr = os.Stderr
	return child
}

func openWhenFree(file string) (*Store, error) {
	for {
		s, err := Open(file, time.Now())
		if !errors.Is(err, ErrLocked) {
			return s, err
		}
	}
}

// foundAndQueue starts when its standard input is closed, so that all the racers start together.
func foundAndQueue(file string) error {
	fmt.Println("ready")
	if _, err := io.ReadAll(os.Stdin); err != nil {
		return err
	}
	s, err := openWhenFree(file)
	if err != nil {
		return err
	}
	_, err = queueLetter(s)
	return errors.Join(err, s.Close())
}

func TestProcessesMayRaceToFoundAClub(t *testing.T) {
	const racers = 4
	for range 5 {
		file := filepath.Join(t.TempDir(), "db")
		gate, opener, err := os.Pipe()
		must(t, err)
		var children []*exec.Cmd
		for range racers {
			child := inRole(t, "found", file)
			child.Stdin = gate
			output, err := child.StdoutPipe()
			must(t, err)
			must(t, child.Start())
			_, err = bufio.NewReader(output).ReadString('\n')
			must(t, err)
			children = append(children, child)
		}
		must(t, gate.Close())
		must(t, opener.Close())
		for _, child := range children {
			must(t, child.Wait())
		}
		// Had one racer's club replaced another's, a letter would be missing.
		s, err := Open(file, founding)
		must(t, err)
		mustHaveLetters(t, s, racers)
		must(t, s.Close())
	}
}

// queueWhileCompacting prints the ID of each letter once it is committed, until it is killed.
func queueWhileCompacting(file string) error {
	s, err := openWhenFree(file)
	if err != nil {
		return err
	}
	failed := make(chan error, 1)
	go func() {
		for {
			if err := s.Compact(context.Background()); err != nil {
				failed <- err
				return
			}
		}
	}()
	for len(failed) == 0 {
		id, err := queueLetter(s)
		if err != nil {
			return err
		}
		fmt.Println(id)
	}
	return <-failed
}

func TestAKillDuringCompactionLosesNoLetter(t *testing.T) {
	file := filepath.Join(t.TempDir(), "db")
	for round := range 20 {
		child := inRole(t, "compact", file)
		output, err := child.StdoutPipe()
		must(t, err)
		must(t, child.Start())
		var committed uint64
		for range 1 + 11*round {
			_, err := fmt.Fscanln(output, &committed)
			must(t, err)
		}
		must(t, child.Process.Kill())
		_ = child.Wait() // It was killed.
		s, err := openWhenFree(file)
		must(t, err)
		mustHaveLetters(t, s, committed)
		must(t, s.Close())
	}
	s, err := Open(file, founding)
	must(t, err)
	defer s.Close()
	must(t, s.Compact(t.Context()))
	mustBeAlone(t, file)
}
