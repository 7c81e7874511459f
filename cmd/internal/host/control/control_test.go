package control

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/induna/induna/store/atomicfile"
)

func TestEmptyResultsCrossTheSocket(t *testing.T) {
	list := method("nil list", func(*Club, []string) ([]int, error) { return nil, nil })
	pointer := method("nil pointer", func(*Club, *int) (*int, error) { return nil, nil })
	table := method("nil map", func(*Club, None) (map[string]int, error) { return nil, nil })
	failure := method("failure", func(*Club, None) ([]int, error) { return nil, errors.New("no such game") })
	client := dialTestDaemon(t)
	if got, err := list(client, nil); got != nil || err != nil {
		t.Errorf("an empty list came as %v, %v", got, err)
	}
	if got, err := pointer(client, nil); got != nil || err != nil {
		t.Errorf("a nil pointer came as %v, %v", got, err)
	}
	if got, err := table(client, None{}); got != nil || err != nil {
		t.Errorf("an empty map came as %v, %v", got, err)
	}
	if _, err := failure(client, None{}); err == nil || err.Error() != "no such game" {
		t.Errorf("a failure came as %v", err)
	}
}

func TestADaemonStopsOnlyForABackupThatWillBeThere(t *testing.T) {
	var taken []Swap
	club := &Club{Data: t.TempDir(), Restart: func(swap Swap) { taken = append(taken, swap) }}
	swap := Swap{Staged: atomicfile.TempName()}
	if _, err := Restore(club, swap); err == nil {
		t.Error("a backup that had gone was taken")
	}
	commandDies := atomicfile.Hold(club.Data)
	staged := filepath.Join(club.Data, swap.Staged)
	if err := os.WriteFile(staged, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	_, first := Restore(club, swap)
	_, second := Restore(club, swap)
	if first != nil || second == nil || len(taken) != 1 {
		t.Fatalf("two requests gave %v and %v, and %d restarts", first, second, len(taken))
	}
	defer taken[0].Release()
	commandDies()
	atomicfile.Sweep(club.Data)
	if _, err := os.Stat(staged); err != nil {
		t.Errorf("the backup was swept from under the daemon: %v", err)
	}
}

// A command of this version must be understood by a daemon of an earlier one, and the other way round.
func TestACallHasTheFormThatEarlierVersionsUse(t *testing.T) {
	method("echo", func(_ *Club, text string) (string, error) { return text, nil })
	socket, err := dial(dialTestDaemon(t).data)
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	fmt.Fprintln(socket, `{"method":"Desk.Answer","params":[{"Business":"echo","Input":"hello"}],"id":1}`)
	got, err := bufio.NewReader(socket).ReadString('\n')
	if want := `{"id":1,"result":{"Output":"hello"},"error":null}` + "\n"; got != want || err != nil {
		t.Errorf("the answer was %q, %v", got, err)
	}
}
