// Package traders is Star Traders, a small space-trading campaign that shows how a program is written for Induna.
//
// It knows nothing of mail or of Induna's code. It reads and writes files in its working folder, under the names that
// engine/campaign/engines/traders.toml gives, and takes all its chance from INDUNA_SEED. docs/games/campaigns/star-traders.md has its rules.
package traders

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const worldFile = "world.json"

// Main carries out one command: "new", "run", or "check" and a file of orders.
func Main(args []string, out io.Writer) error {
	if len(args) == 2 && args[0] == "check" {
		return check(args[1], out)
	}
	seed, err := strconv.ParseUint(os.Getenv("INDUNA_SEED"), 10, 64)
	if err != nil {
		return errors.New("INDUNA_SEED must hold some digits")
	}
	chance := rand.New(rand.NewPCG(seed, 0))
	switch strings.Join(args, " ") {
	case "new":
		return saveWorld(newWorld(chance))
	case "run":
		return run(chance)
	}
	return errors.New("the commands are new, run, and check FILE")
}

func check(name string, out io.Writer) error {
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	_, mistakes := readOrders(string(text))
	for _, mistake := range mistakes {
		fmt.Fprintln(out, mistake)
	}
	return nil
}

func run(chance *rand.Rand) error {
	w, err := loadWorld()
	if err != nil {
		return err
	}
	w.Turn, err = strconv.Atoi(os.Getenv("INDUNA_TURN"))
	if err != nil {
		return errors.New("INDUNA_TURN must hold the number of the turn")
	}
	orders := map[string]string{}
	for _, h := range w.Houses {
		text, err := os.ReadFile("orders/" + h.Seat + ".txt")
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		orders[h.Seat] = string(text)
	}
	w.play(orders, chance)

	newcomers, err := os.ReadDir("join")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, newcomer := range newcomers {
		w.found(newcomer.Name(), chance)
	}
	lastTurn, _ := strconv.Atoi(os.Getenv("TRADERS_TURNS")) // Without it, the campaign is open-ended.
	for name, text := range w.papers(lastTurn) {
		if err := write(name, []byte(text)); err != nil {
			return err
		}
	}
	w.Houses = slices.DeleteFunc(w.Houses, (*house).isBankrupt)
	return saveWorld(w)
}

func loadWorld() (*world, error) {
	data, err := os.ReadFile(worldFile)
	if err != nil {
		return nil, err
	}
	w := &world{}
	if err := json.Unmarshal(data, w); err != nil {
		return nil, fmt.Errorf("reading %s: %w", worldFile, err)
	}
	return w, nil
}

func saveWorld(w *world) error {
	data, err := json.MarshalIndent(w, "", " ")
	if err != nil {
		return err
	}
	return write(worldFile, data)
}

// write needs no care, since Induna keeps nothing of a run that fails.
func write(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o600)
}
