// Induna moderates games played by email.
package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/induna/induna/cmd/internal/config"
	"github.com/induna/induna/cmd/internal/games"
)

type commandLine struct {
	club
	accountCommands

	Serve      serveCommand      `cmd:"" help:"Run the moderator until it is stopped."`
	Demo       demoCommand       `cmd:"" help:"Watch a whole game played by mail on this machine."`
	Game       gameCommand       `cmd:"" help:"Start and look at games."`
	Member     memberCommand     `cmd:"" aliases:"player" help:"List and name the members, or import a roster."`
	Master     masterCommand     `cmd:"" help:"Give a master's command, such as PAUSE, REPLACE or BAN."`
	Standings  standingsCommand  `cmd:"" help:"List the ratings."`
	Export     exportCommand     `cmd:"" help:"Write a game's record, or a player's reports."`
	Verify     verifyCommand     `cmd:"" help:"Prove from a record, or from saved reports, that a game was fair."`
	Import     importCommand     `cmd:"" help:"Add a game to the club from its record."`
	Archive    archiveCommand    `cmd:"" help:"Build the club's web site, with a replay of every game."`
	Backup     backupCommand     `cmd:"" help:"Copy the database, even while the moderator runs."`
	Restore    restoreCommand    `cmd:"" help:"Put a backup in the database's place."`
	Check      checkCommand      `cmd:"" help:"Look for damage in the database or a backup, and replay every game."`
	Letter     letterCommand     `cmd:"" help:"Show how a saved letter would be read."`
	Odds       oddsCommand       `cmd:"" help:"Work out the chances in a Zulu War battle."`
	Adjudicate adjudicateCommand `cmd:"" help:"Play Diplomacy phases, given as JSON Lines on standard input."`
	Outbox     outboxCommand     `cmd:"" help:"List unsent letters, or try them again."`
	Study      studyCommand      `cmd:"" help:"Play many games between bots, to test a scenario's balance."`
	Templates  templatesCommand  `cmd:"" help:"Change the wording and look of letters."`
	Version    versionCommand    `cmd:"" help:"Print the version."`
}

// club is the flags that say which club a command concerns.
type club struct {
	Data   string `placeholder:"DIR" help:"The club's folder; by default $$INDUNA_DATA, or else induna in your user settings folder."`
	Config string `placeholder:"FILE" help:"The settings file; by default, induna.toml in the club's folder."`
}

func (c club) folder() (string, error) {
	if data := cmp.Or(c.Data, os.Getenv("INDUNA_DATA")); data != "" {
		return data, nil
	}
	home, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("give the club's folder with --data, because %w", err)
	}
	return filepath.Join(home, "induna"), nil
}

func (c club) load() (config.Config, error) {
	data, err := c.folder()
	if err != nil {
		return config.Config{}, err
	}
	return config.Load(data, c.Config)
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "induna:", strings.ReplaceAll(err.Error(), "\n", "\ninduna: "))
		os.Exit(1)
	}
}

func newParser(ctx context.Context, line *commandLine) (*kong.Kong, error) {
	var names []string
	for _, rules := range games.All() {
		names = append(names, rules.About().Name)
	}
	return kong.New(line, kong.Name("induna"), kong.Description("A moderator for games played by email."),
		kong.BindTo(ctx, (*context.Context)(nil)), kong.Vars{"rules": strings.Join(names, ", "), "first": names[0]})
}

func run(args []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the program at once.
	context.AfterFunc(ctx, stop)

	var line commandLine
	parser, err := newParser(ctx, &line)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		return fmt.Errorf("%w (see induna --help)", err)
	}
	return command.Run(line.club)
}
