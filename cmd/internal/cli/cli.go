package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/daemon"
	"github.com/induna/induna/cmd/internal/system/shell"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/templates"
)

// Program is the games that one program offers.
type Program struct {
	// Rules has at least one game. The first is the one meant when none is named.
	Rules engine.Library
	Kits  templates.Kits
	// Commands are the games' own, which follow the common ones.
	Commands []Command
}

// Command is one that a game adds. Flags points to a struct that kong can fill in and run.
type Command struct {
	Name, Help string
	Flags      any
}

// commandLine is the commands that every program has.
type commandLine struct {
	club

	Init      initCommand      `cmd:"" help:"Write the club's settings, from questions or from flags."`
	Login     loginCommand     `cmd:"" help:"Sign in to a mail account that uses OAuth."`
	Doctor    doctorCommand    `cmd:"" help:"Check the settings and the mail account, and explain what is wrong."`
	Serve     serveCommand     `cmd:"" help:"Run the moderator until it is stopped."`
	Status    statusCommand    `cmd:"" help:"Show whether mail is flowing, and anything that is failing."`
	Demo      demoCommand      `cmd:"" help:"Watch a whole game played by mail on this machine."`
	Game      gameCommand      `cmd:"" help:"Start and look at games."`
	Campaign  campaignCommand  `cmd:"" help:"Run a campaign's turns, and look after its seats and its world."`
	Member    memberCommand    `cmd:"" aliases:"player" help:"List, name and merge the members, or import a roster."`
	Master    masterCommand    `cmd:"" help:"Give a master's command, such as PAUSE, REPLACE or BAN."`
	Standings standingsCommand `cmd:"" help:"List the ratings."`
	Results   resultsCommand   `cmd:"" help:"Write every finished game's result, as CSV for a spreadsheet."`
	Export    exportCommand    `cmd:"" help:"Write a game's record, or a player's reports."`
	Verify    verifyCommand    `cmd:"" help:"Prove from a record, or from saved reports, that a game was fair."`
	Import    importCommand    `cmd:"" help:"Add a game from its record, or old games and results from elsewhere."`
	Imports   importsCommand   `cmd:"" help:"List the imports of old games, or remove one."`
	Archive   archiveCommand   `cmd:"" help:"Build the club's web site, with a replay of every game."`
	Backup    backupCommand    `cmd:"" help:"Copy the database, even while the moderator runs."`
	Restore   restoreCommand   `cmd:"" help:"Put a backup in the database's place."`
	Check     checkCommand     `cmd:"" help:"Look for damage in the database or a backup, and replay every game."`
	Letter    letterCommand    `cmd:"" help:"Show how a saved letter would be read."`
	Outbox    outboxCommand    `cmd:"" help:"List unsent letters, or try them again."`
	Study     studyCommand     `cmd:"" help:"Play many games between bots, to test a scenario's balance."`
	Templates templatesCommand `cmd:"" help:"Change the wording and look of letters."`
	Traders   tradersCommand   `cmd:"" hidden:"" help:"Be the program of Star Traders, the example campaign."`
	Version   versionCommand   `cmd:"" help:"Print the version."`
}

// Run carries out a command line, given without the program's name, and returns the exit status.
func (p Program) Run(args []string) int {
	daemon.TuneCollector()
	line := &commandLine{club: club{program: p}}
	err := p.run(line, args)
	if err == nil {
		return 0
	}
	text := "induna: " + strings.ReplaceAll(err.Error(), "\n", "\ninduna: ")
	text = line.commands().Display(text)
	if advice, found := errors.AsType[*shell.Advice](err); found {
		text += ":\n\n" + shell.Indent + advice.Command
	}
	fmt.Fprintln(os.Stderr, text)
	return 1
}

// Parser returns a parser for the program's command line, from which the man page is made.
func (p Program) Parser() (*kong.Kong, error) { return p.parser(&commandLine{}) }

func (p Program) parser(line *commandLine) (*kong.Kong, error) {
	var names []string
	for _, rules := range p.Rules {
		names = append(names, rules.About().Name)
	}
	// The help's examples use the first game and its roles.
	roles := p.Rules[0].About().SampleRoles()
	options := []kong.Option{
		kong.Name("induna"),
		kong.Description("A moderator for games played by email."),
		kong.Vars{
			"rules":      strings.Join(append(slices.Clip(names), campaign.Rules), ", "),
			"own_rules":  strings.Join(names, ", "),
			"engines":    strings.Join(campaign.BuiltInEngines(), ", "),
			"first":      names[0],
			"first_role": string(roles[0]),
			"last_role":  string(roles[len(roles)-1]),
		},
	}
	for _, command := range p.Commands {
		options = append(options, kong.DynamicCommand(command.Name, command.Help, "", command.Flags))
	}
	parser, err := kong.New(line, options...)
	if err != nil {
		return nil, fmt.Errorf("setting up the commands: %w", err)
	}
	taken := map[string]bool{}
	for _, command := range parser.Model.Children {
		if taken[command.Name] {
			return nil, fmt.Errorf("the program has two commands called %s", command.Name)
		}
		taken[command.Name] = true
	}
	return parser, nil
}

// withGames returns some settings with the program's games in them.
func (p Program) withGames(settings config.Config) config.Config {
	settings.Rules = p.Rules
	settings.Kits = p.Kits
	return settings
}

func (p Program) run(line *commandLine, args []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the program at once.
	context.AfterFunc(ctx, stop)

	parser, err := p.parser(line)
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
	command.BindTo(ctx, (*context.Context)(nil))
	err = command.Run(line.club, p, Output{club: line.club})
	if errors.Is(err, fs.ErrPermission) && os.Getuid() != os.Geteuid() {
		err = fmt.Errorf("%w\nunder sudo, induna works as the user who owns the club's folder, "+
			"so that user needs the permission", err)
	}
	return err
}
