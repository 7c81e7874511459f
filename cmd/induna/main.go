// Induna moderates games played by email.
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/induna/induna/cmd/internal/cli/shell"
	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/cmd/internal/host/daemon"
)

type commandLine struct {
	club

	Init       initCommand       `cmd:"" help:"Write the club's settings, from questions or from flags."`
	Login      loginCommand      `cmd:"" help:"Sign in to a mail account that uses OAuth."`
	Doctor     doctorCommand     `cmd:"" help:"Check the settings and the mail account, and explain what is wrong."`
	Serve      serveCommand      `cmd:"" help:"Run the moderator until it is stopped."`
	Status     statusCommand     `cmd:"" help:"Show whether mail is flowing, and anything that is failing."`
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

func main() {
	daemon.TuneCollector()
	var line commandLine
	if err := run(&line, os.Args[1:]); err != nil {
		message := "induna: " + strings.ReplaceAll(err.Error(), "\n", "\ninduna: ")
		message = line.commands().Display(message)
		if advice, found := errors.AsType[*shell.Advice](err); found {
			message += ":\n\n" + shell.Indent + advice.Command
		}
		fmt.Fprintln(os.Stderr, message)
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

func run(line *commandLine, args []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the program at once.
	context.AfterFunc(ctx, stop)

	parser, err := newParser(ctx, line)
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
	err = command.Run(line.club)
	if errors.Is(err, fs.ErrPermission) && os.Getuid() != os.Geteuid() {
		err = fmt.Errorf("%w\nunder sudo, induna works as the user who owns the club's folder, so that user needs the permission", err)
	}
	return err
}
