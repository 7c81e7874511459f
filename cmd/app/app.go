// Package app is the whole Induna program, for any list of games. A program with
// a game of its own needs no fork, only a main function:
//
//	func main() {
//		app.Main(append(builtin.Games(), raid.Game())...)
//	}
//
// It then has every command, and every game in the list has mail, keys, deadlines,
// press, checkable dice, records, ratings and the archive. There is no registry, so
// the list is all that the program knows. Package builtin has Induna's own games,
// package apptest tests a game, and docs/develop/adding-a-game.md is the guide.
package app

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/induna/induna/cmd/internal/cli"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// Game is all that one game brings to a program.
type Game struct {
	Rules engine.Rules
	// Kit has the templates of its letters, their functions and their pictures.
	Kit templates.Kit
	// Commands, if any, are added to the command line.
	Commands []Command
}

// Command is a game's own command, such as one that works out the odds of a battle.
type Command struct {
	// Name is the word that follows "induna", and Help is a sentence for --help.
	Name, Help string
	// Flags points to a struct with a method Run() error, which may also take a context.Context.
	// Its fields are the flags and arguments, tagged as github.com/alecthomas/kong describes.
	Flags any
}

// Main carries out the process's command line, and exits. The first game is the one meant when none is named.
func Main(games ...Game) {
	program, err := newProgram(games)
	if err != nil {
		fmt.Fprintln(os.Stderr, "induna:", err)
		os.Exit(1)
	}
	os.Exit(program.Run(os.Args[1:]))
}

func newProgram(games []Game) (cli.Program, error) {
	if len(games) == 0 {
		return cli.Program{}, errors.New("the program was built with no games")
	}
	program := cli.Program{Kits: templates.Kits{}}
	for i, game := range games {
		if game.Rules == nil || game.Rules.About().Name == "" {
			return cli.Program{}, fmt.Errorf("game %d of the program has no rules, or they have no name", i+1)
		}
		name := game.Rules.About().Name
		for other := range program.Kits {
			if strings.EqualFold(other, name) {
				return cli.Program{}, fmt.Errorf("the program has two games called %s", name)
			}
		}
		program.Rules = append(program.Rules, game.Rules)
		program.Kits[name] = game.Kit
		for _, command := range game.Commands {
			program.Commands = append(program.Commands, cli.Command(command))
		}
	}
	return program, nil
}
