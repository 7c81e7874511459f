package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/club/oldfiles"
	"github.com/induna/induna/cmd/internal/club/spreadsheet"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/engine"
)

type importCommand struct {
	Files []string `arg:"" name:"file" sep:"none" help:"A game's record; or old games, as files, mailboxes or folders; or a CSV file of results."`
	Name  string   `help:"The name for the game, if there is only one."`
	boardFlag
	DryRun   bool   `help:"Show what would happen, and change nothing."`
	Rated    bool   `help:"Count the old games in the ratings, which are worked out afresh in order of date."`
	Event    string `help:"What the old games were played for, if their files do not say."`
	Ended    bool   `help:"Take an old campaign to be over, so that its reports are published."`
	Dates    string `placeholder:"ORDER" help:"How to read a date such as 03/04/1998: dmy or mdy."`
	Encoding string `placeholder:"NAME" help:"The files' encoding, such as windows-1252, if it is not UTF-8 or UTF-16."`
}

func (i importCommand) Run(ctx context.Context, c club) error {
	settings, err := c.load()
	if err != nil {
		return err
	}
	options, err := i.options(settings)
	if err != nil {
		return err
	}
	files := &importFiles{Reader: oldfiles.NewReader(options)}
	for _, path := range i.Files {
		files.addPath(ctx, path)
	}
	switch games := files.Count() + len(files.records); {
	case ctx.Err() != nil:
		return ctx.Err()
	case games == 0:
		return cmp.Or(errors.Join(files.Faults...), errors.New("no file there tells of any game"))
	case games > 1 && i.Name != "":
		return fmt.Errorf("--name is for one game, and those files have %d", games)
	}
	use := withEndpoint
	if i.DryRun {
		fmt.Println("This is a dry run, on a copy of the club. Nothing is changed.")
		use = withTrialCopy
	}
	return use(settings, func(endpoint control.Endpoint, running bool) error {
		for _, file := range files.records {
			if err := i.importRecord(c, settings, endpoint, running, file); err != nil {
				files.Faults = append(files.Faults, fmt.Errorf("%s was not imported: %w", file, err))
			}
		}
		run := &oldImport{importCommand: i, endpoint: endpoint, files: files}
		if err := run.sendAll(ctx); err != nil {
			return err
		}
		run.printSummary(c)
		return errors.Join(files.Faults...)
	})
}

func (i importCommand) options(settings config.Config) (options oldfiles.Options, err error) {
	options = oldfiles.Options{
		Rules: settings.Rules, Encoding: i.Encoding, Dates: oldfiles.DateOrder(strings.ToLower(i.Dates)), Zone: settings.Zone, Now: time.Now(),
		Event: i.Event, Rated: i.Rated, Ended: i.Ended,
	}
	if !slices.Contains([]oldfiles.DateOrder{"", oldfiles.DayFirst, oldfiles.MonthFirst}, options.Dates) {
		return options, errors.New("--dates must be dmy, for the day first, or mdy, for the month first")
	}
	if _, err := (spreadsheet.File{Encoding: i.Encoding}).Text(); err != nil {
		return options, err
	}
	if i.Board != "" {
		boarded := max(0, slices.IndexFunc(settings.Rules, func(rules engine.Rules) bool { return rules.About().Boards != nil }))
		options.Board, err = ReadBoard(i.Board, settings.Rules[boarded].About())
	}
	return options, err
}

// withTrialCopy is withEndpoint for a copy of the club, which is thrown away afterwards and sends no mail.
func withTrialCopy(settings config.Config, use func(endpoint control.Endpoint, running bool) error) error {
	return instance.UseTrialCopy(settings, func(club *control.Club) error { return use(club, true) })
}

func (i importCommand) importRecord(c club, settings config.Config, endpoint control.Endpoint, running bool, name string) error {
	file, err := openNamed(name)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	game, err := control.Import(endpoint, i.Name, control.Pipe{From: file})
	switch {
	case err != nil:
		return err
	case game.Already:
		fmt.Printf("The club has this game already, as %s. Nothing was changed.\n", game.Name)
		return nil
	}
	fmt.Printf("Imported %s, which verifies: %s.\n", game.Name, describeState(game.Summary, settings.Zone))
	if !game.Over {
		fmt.Println("Its players are sent a fresh report, with this moderator's address.")
		if !running {
			c.printHint("It will go when the moderator is running. Start it with: `induna serve`")
		}
		warnOfUnreachable(settings, running, game.Players)
	}
	return nil
}
