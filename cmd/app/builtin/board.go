package builtin

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/induna/induna/cmd/internal/cli"
	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/spelling"
	pictures "github.com/induna/induna/templates/diplomacy"
)

type boardCommand struct {
	List    boardListCommand    `cmd:"" help:"List the built-in boards."`
	Check   boardCheckCommand   `cmd:"" help:"Check a board's file, and say what it holds."`
	Draw    boardDrawCommand    `cmd:"" help:"Draw a board's opening position."`
	Show    boardShowCommand    `cmd:"" help:"Write out a board in full, as a file to change."`
	Convert boardConvertCommand `cmd:"" help:"Make a board's file from the Judge's map and seed files."`
}

// boardArgument is the board that a command is about.
type boardArgument struct {
	Board string `arg:"" name:"file-or-name" help:"A board's file, or the name of a built-in board."`
}

func (a boardArgument) opening() (*diplomacy.View, error) {
	text, err := cli.ReadBoard(a.Board, diplomacy.Rules{}.About())
	if err != nil {
		return nil, err
	}
	return diplomacy.Opening(text)
}

type boardListCommand struct{}

func (boardListCommand) Run() error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tTITLE\tPOWERS\tTO WIN\tDESIGNER")
	for _, l := range board.Listings() {
		b := board.BuiltIn(l.Name)
		fmt.Fprintf(table, "%s\t%s\t%d\t%d of %d\t%s\n", l.Name, b.Title, len(b.Powers), b.CentresToWin, len(b.Centres), b.Designer)
	}
	return table.Flush()
}

type boardCheckCommand struct{ boardArgument }

func (c boardCheckCommand) Run() error {
	v, err := c.opening()
	if err != nil {
		return err
	}
	b := v.Board
	fmt.Printf("%s has no mistakes. It has %s, and %d of its %d centres win.\n",
		b.Title, spelling.Count(len(b.Provinces), "province"), b.CentresToWin, len(b.Centres))
	fmt.Printf("It starts with %s, in %s. A power builds in: %s.\n", spelling.Count(len(b.Units), "unit"), b.FirstPhase, b.Builds)
	fmt.Printf("Its roles are %s.\n", spelling.List(board.Roles(b.Powers), "and"))
	return nil
}

type boardDrawCommand struct {
	boardArgument
	Output string `short:"o" required:"" placeholder:"FILE.png" help:"Where to write the picture."`
}

func (c boardDrawCommand) Run(out cli.Output) error {
	v, err := c.opening()
	if err != nil {
		return err
	}
	return out.Write(c.Output, pictures.Opening(v))
}

type boardShowCommand struct {
	boardArgument
	Output string `short:"o" placeholder:"FILE" help:"Where to write it, in place of standard output."`
}

func (c boardShowCommand) Run(out cli.Output) error {
	v, err := c.opening()
	if err != nil {
		return err
	}
	return out.Write(c.Output, v.Board.Text())
}

type boardConvertCommand struct {
	Map  string `arg:"" help:"The Judge's map file, such as map.modern."`
	Seed string `arg:"" optional:"" help:"Its seed file; by default, the one beside it."`

	Title        string `help:"What the board is called."`
	Powers       string `placeholder:"NAME,NAME" help:"The powers' names. Write N=India for one whose letter is not its initial."`
	CentresToWin int    `placeholder:"N" help:"How many centres win; by default, a majority."`
	Builds       string `placeholder:"RULE" help:"Where a power may build, such as 'any owned centre'."`
	ConvoyCoasts bool   `help:"Let a fleet convoy on the coasts that the map marks for it."`
	Output       string `short:"o" placeholder:"FILE" help:"Where to write the board, in place of standard output."`
}

func (c boardConvertCommand) Run(out cli.Output) error {
	variant := cmp.Or(strings.TrimPrefix(filepath.Ext(c.Map), "."), "standard")
	rules, err := c.rules(variant)
	if err != nil {
		return err
	}
	mapFile, err := os.ReadFile(c.Map)
	if err != nil {
		return fmt.Errorf("reading the map: %w", err)
	}
	seedFile, err := os.ReadFile(cmp.Or(c.Seed, filepath.Join(filepath.Dir(c.Map), "seed."+variant)))
	if err != nil {
		return fmt.Errorf("reading the seed: %w", err)
	}
	b, err := board.FromJudge(mapFile, seedFile, rules)
	if err != nil {
		return cli.InFile(c.Map, err)
	}
	return out.Write(c.Output, b.Text())
}

// rules gives what the Judge has compiled in for a variant, with whatever the flags say in place of that.
func (c boardConvertCommand) rules(variant string) (board.JudgeRules, error) {
	rules, known := board.RulesOfJudge(variant)
	if !known && c.Powers == "" {
		return rules, errors.New("the Judge's files do not name a variant's powers, and " + variant + " is not one that Induna knows; give --powers")
	}
	rules.Title = cmp.Or(c.Title, rules.Title)
	rules.CentresToWin = cmp.Or(c.CentresToWin, rules.CentresToWin)
	rules.Builds = cmp.Or(board.BuildRule(c.Builds), rules.Builds)
	rules.ConvoyCoasts = rules.ConvoyCoasts || c.ConvoyCoasts
	if c.Powers == "" {
		return rules, nil
	}
	powers, err := board.ReadJudgePowers(c.Powers)
	if err != nil {
		return rules, fmt.Errorf("--powers: %w", err)
	}
	rules.Powers = powers
	return rules, nil
}
