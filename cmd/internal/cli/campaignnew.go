package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/cmd/internal/moderator/turns"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
)

// campaignFlags are those of game new that only a campaign takes.
type campaignFlags struct {
	Umpire   string `group:"Campaigns" placeholder:"ADDRESS" help:"Who works out the turns by hand."`
	Engine   string `group:"Campaigns" placeholder:"FILE" help:"The engine file of a program that works them out, or one of: ${engines}."`
	Program  string `group:"Campaigns" placeholder:"PATH" help:"Where that program is, if its engine file does not say."`
	World    string `group:"Campaigns" placeholder:"DIR" help:"A folder with the world to start from, which is copied."`
	Turn     int    `group:"Campaigns" placeholder:"N" help:"The first turn that orders are for, if the campaign is under way."`
	Turns    int    `group:"Campaigns" placeholder:"N" help:"End after this turn; by default, it is open-ended."`
	Seats    *int   `group:"Campaigns" placeholder:"N" help:"Let members join by mail until there are so many seats, or 0 to let nobody."`
	Messages string `group:"Campaigns" placeholder:"RULE" help:"Press between seats: free, read (by the umpire), held (by the umpire) or none."`
	Preview  bool   `group:"Campaigns" help:"Have the master see each turn before it is sent."`
	DryRun   bool   `group:"Campaigns" help:"Only say whether the mail budget can carry it."`
}

func (n newCommand) startCampaign(ctx context.Context, c club, players []admin.Player) error {
	settings, err := c.load()
	if err != nil {
		return err
	}
	request, err := n.campaignRequest(settings)
	if err != nil {
		return err
	}
	request.Players = players
	return withCampaigns(ctx, settings, func(endpoint control.Endpoint, running bool) error {
		outlook, err := control.CampaignOutlook(endpoint, request)
		if err != nil {
			return err
		}
		fmt.Println(outlook)
		if n.DryRun {
			return nil
		}
		var game admin.Summary
		err = sendFolders(map[string]string{turns.WorldFolder: n.World}, func(from io.Reader) (err error) {
			game, err = control.StartCampaign(endpoint, request, control.Pipe{From: from})
			return err
		})
		if err != nil {
			return err
		}
		fmt.Printf("Started %s (%s), with %s. Orders for turn %d are due %s.\n", game.Name, game.Title,
			spelling.Count(len(game.Players), "seat"), game.Turn, game.Deadline.In(settings.Zone).Format(timeLayout))
		if !running {
			fmt.Println("The first letters will be sent when induna serve is running.")
			fmt.Printf("Start it with:\n\n  %s\n", c.command("serve"))
		}
		warnOfUnreachable(settings, running, players)
		return nil
	})
}

func (n newCommand) campaignRequest(settings config.Config) (request admin.NewCampaign, err error) {
	forGames := n.Scenario != "" || n.Setup || n.Grace != "" || n.Late != "" || n.Press != "" || n.LastYear != 0
	switch {
	case n.Rated:
		return request, errors.New("a campaign cannot be rated")
	case forGames:
		return request, errors.New("--scenario, --setup, --grace, --late, --press and --last-year are not for a campaign; see induna game new --help")
	case (n.Umpire == "") == (n.Engine == ""):
		return request, errors.New("a campaign needs either --umpire with an address, or --engine with a program's engine file")
	case n.Umpire != "" && (n.Master != "" || n.Program != "" || n.World != "" || n.Preview):
		return request, errors.New("--master, --program, --world and --preview go with --engine, and not with --umpire")
	case n.Turn < 0 || n.Turns < 0 || n.Turns != 0 && n.Turns < n.Turn:
		return request, errors.New("--turn and --turns must be at least 1, and the last turn cannot be before the first")
	case n.Seats != nil && (*n.Seats < 0 || *n.Seats > campaign.MostSeats):
		return request, fmt.Errorf("--seats must be from 0 to %d", campaign.MostSeats)
	}
	request = admin.NewCampaign{Name: n.Name, Title: n.Title, Master: cmp.Or(n.Umpire, n.Master), HasWorld: n.World != "", Turn: n.Turn}
	request.Terms, err = n.campaignTerms(settings)
	if err != nil || n.Engine == "" {
		return request, err
	}
	program, e, err := readProgram(n.Engine, n.Program)
	if err == nil && e.NeedsProgram() && program.Path == "" {
		err = fmt.Errorf("say where the program of %s is, with --program", e.Title)
	}
	request.Program = &program
	return request, err
}

func (n newCommand) campaignTerms(settings config.Config) (terms store.CampaignTerms, err error) {
	terms = store.CampaignTerms{Seats: *cmp.Or(n.Seats, new(-1)), LastTurn: n.Turns, Preview: n.Preview}
	terms.Timing, err = n.readTiming(settings)
	if err != nil {
		return terms, err
	}
	if n.Messages != "" {
		terms.Messages, terms.MessageTurns, err = campaigns.ReadMessageRule(strings.Fields(n.Messages), n.Umpire != "")
		if err != nil {
			return terms, fmt.Errorf("--messages: %w", err)
		}
	}
	if n.Pace != "" {
		terms.Pace, err = config.Duration("--pace", n.Pace)
	}
	return terms, err
}

// readProgram reads an engine file, or a built-in one by its name, and finds the program if one is named.
func readProgram(file, path string) (program store.Program, e *campaign.Engine, err error) {
	var builtIn bool
	program.Engine, builtIn = campaign.BuiltInEngine(file)
	if !builtIn {
		program.Engine, program.Folder, err = readEngineFile(file)
		if err != nil {
			return program, nil, err
		}
	}
	e, err = campaign.ReadEngine(program.Engine)
	if err != nil {
		return program, nil, errors.New(file + ": " + strings.ReplaceAll(err.Error(), "\n", "\n"+file+": "))
	}
	if path == "" {
		return program, e, nil
	}
	// A bare name is looked for here first, and then where the shell would.
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		path, _ = filepath.Abs(path) // If that fails, so does what follows.
	}
	program.Path, err = exec.LookPath(path)
	if err != nil {
		return program, nil, fmt.Errorf("--program: %w", err)
	}
	return program, e, nil
}

func readEngineFile(name string) (text []byte, folder string, err error) {
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, "", fmt.Errorf("there is no engine file %s; those that are built in are %s", name, spelling.List(campaign.BuiltInEngines(), "and"))
	}
	if err != nil {
		return nil, "", err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	text, err = io.ReadAll(io.LimitReader(file, campaign.MostEngineBytes+1))
	if err != nil {
		return nil, "", err
	}
	folder, err = filepath.Abs(filepath.Dir(name))
	return text, folder, err
}
