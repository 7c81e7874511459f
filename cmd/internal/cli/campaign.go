package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/archive"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/cmd/internal/moderator/turns"
	"github.com/induna/induna/cmd/internal/system/filetree"
	"github.com/induna/induna/cmd/internal/traders"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/atomicfile"
)

type campaignCommand struct {
	Join    campaignJoinCommand    `cmd:"" help:"Add seats to a campaign, or give some to other people."`
	Run     campaignRunCommand     `cmd:"" help:"Close the orders now and, if a program works out the turn, run it."`
	Orders  campaignOrdersCommand  `cmd:"" help:"Write each seat's orders in a folder, for an umpire."`
	Post    campaignPostCommand    `cmd:"" help:"Send an umpire's reports from a folder, and open the next turn."`
	Reports campaignReportsCommand `cmd:"" help:"Write a turn's reports and orders in a folder."`
	World   campaignWorldCommand   `cmd:"" help:"Take out a copy of the world, or put an edited one back."`
	Rerun   campaignRerunCommand   `cmd:"" help:"Run the last turn again, and tell every player why."`
	Engine  campaignEngineCommand  `cmd:"" help:"Change a campaign's engine file or its program."`
	Master  campaignMasterCommand  `cmd:"" help:"Give a command as a campaign's umpire or master would by mail."`
}

// CampaignName is the first argument of each of those commands.
type CampaignName struct {
	Name string `arg:"" help:"The campaign's name."`
}

// withCampaigns is withEndpoint for work that may run a program, which is stopped if the command is interrupted.
func withCampaigns(ctx context.Context, settings config.Config, use func(endpoint control.Endpoint, running bool) error) error {
	return withEndpoint(settings, func(endpoint control.Endpoint, running bool) error {
		if opened, is := endpoint.(*control.Club); is {
			opened.Lifetime = ctx
		}
		return use(endpoint, running)
	})
}

// onCampaign runs a command on a club that must exist already.
func (c club) onCampaign(ctx context.Context, use func(control.Endpoint, config.Config) error) error {
	settings, err := c.loadExisting()
	if err != nil {
		return err
	}
	return withCampaigns(ctx, settings, func(endpoint control.Endpoint, _ bool) error { return use(endpoint, settings) })
}

// sendFolders gives a function a stream of some folders, each under a prefix. A folder with no name is left out.
func sendFolders(folders map[string]string, send func(io.Reader) error) error {
	return filetree.Pipe(func(to io.Writer) error {
		out := filetree.NewWriter(to)
		for prefix, folder := range folders {
			if folder == "" {
				continue
			}
			if err := out.AddFolder(folder, prefix); err != nil {
				return err
			}
		}
		return out.Close()
	}, send)
}

// receiveFolder saves a stream of a campaign's secrets in a folder, which it makes if need be.
func receiveFolder(folder string, write func(io.Writer) error) error {
	if archive.Publishes(folder) {
		return fmt.Errorf("%s is within the club's site, where anyone could read the files", folder)
	}
	return filetree.Pipe(write, func(from io.Reader) error {
		// No folder is made for a request that is refused.
		in := bufio.NewReader(from)
		if _, err := in.Peek(1); err != nil {
			return err
		}
		if err := atomicfile.MkdirAll(folder, 0o700); err != nil {
			return err
		}
		root, err := os.OpenRoot(folder)
		if err != nil {
			return err
		}
		defer root.Close() //nolint:errcheck // Every file is closed already.
		return filetree.Each(in, func(f filetree.File, data io.Reader) error { return filetree.Save(root, f, data) })
	})
}

func checkEmpty(folder string) error {
	if entries, _ := os.ReadDir(folder); len(entries) > 0 { // One that cannot be read is refused when it is written.
		return fmt.Errorf("%s is not empty, and old files there could pass for new ones; name a new folder", folder)
	}
	return nil
}

func readPlayers(arguments []string) (players []admin.Player, err error) {
	for _, argument := range arguments {
		role, address, ok := strings.Cut(argument, "=")
		if !ok {
			return nil, fmt.Errorf("%q must be a role, an equals sign, and an address or the word bot", argument)
		}
		players = append(players, admin.Player{Role: engine.Role(role), Address: address})
	}
	return players, nil
}

func describeCampaignState(game admin.Summary, zone *time.Location) string {
	switch {
	case game.Hold != nil:
		return describeHold(game)
	case game.Over:
		return "over"
	case game.Stage == store.Gathering:
		return "gathering players"
	case game.Stage == store.Previewing:
		return "a preview is waiting to be sent or discarded"
	case game.Stage == store.Closed && game.Awaits("umpire"):
		return "orders are closed, and it is waiting for the umpire"
	case game.Stage != store.TakingOrders:
		return "being worked out"
	case game.Paused:
		return "paused"
	}
	state := fmt.Sprintf("waiting for %s, due %s", spelling.Count(len(game.WaitingFor), "seat"), game.Deadline.In(zone).Format(timeLayout))
	if game.Failure != "" {
		state += "; its last run failed: " + game.Failure
	}
	return state
}

func printTurn(done admin.TurnDone, zone *time.Location) {
	for _, remark := range done.Remarks {
		fmt.Fprintln(os.Stderr, "Warning:", remark)
	}
	fmt.Printf("%s is at turn %d: %s.\n", done.Name, done.Turn, describeCampaignState(done.Summary, zone))
}

type campaignJoinCommand struct {
	CampaignName
	Players []string `arg:"" name:"seat=address" sep:"none" help:"Who plays each seat. The seat umpire or master is that of whoever runs it."`
	Replace bool     `help:"Take a seat from whoever has it."`
}

func (j campaignJoinCommand) Run(ctx context.Context, c club) error {
	players, err := readPlayers(j.Players)
	if err != nil {
		return err
	}
	return c.onCampaign(ctx, func(endpoint control.Endpoint, settings config.Config) error {
		game, err := control.JoinCampaign(endpoint, admin.Seating{Name: j.Name, Players: players, Replace: j.Replace}, control.Pipe{})
		if err != nil {
			return err
		}
		fmt.Printf("Seated in %s: %s.\n", game.Name, strings.Join(j.Players, " "))
		warnOfUnreachable(settings, false, players)
		return nil
	})
}

type campaignRunCommand struct {
	CampaignName
	Preview bool `help:"Hold the reports until they have been looked at."`
}

func (r campaignRunCommand) Run(ctx context.Context, c club) error {
	return c.onCampaign(ctx, func(endpoint control.Endpoint, settings config.Config) error {
		done, err := control.RunTurn(endpoint, admin.TurnRequest{Name: r.Name, Preview: r.Preview}, control.Pipe{})
		if err != nil {
			return err
		}
		printTurn(done, settings.Zone)
		if done.Stage == store.Previewing {
			fmt.Printf("To read it, and then to send it or not, run:\n\n  %s\n  %s\n  %s\n", c.command("campaign reports "+done.Name+" -o preview"),
				c.command("campaign master "+done.Name+" SEND"), c.command("campaign master "+done.Name+" DISCARD"))
		}
		return nil
	})
}

type campaignOrdersCommand struct {
	CampaignName
	Output string `short:"o" required:"" placeholder:"DIR" help:"The folder, which gets SEAT.txt for each seat that has orders."`
}

func (o campaignOrdersCommand) Run(ctx context.Context, c club) error {
	return c.onCampaign(ctx, func(endpoint control.Endpoint, _ config.Config) error {
		var written admin.OrdersWritten
		err := receiveFolder(o.Output, func(to io.Writer) (err error) {
			written, err = control.CampaignOrders(endpoint, o.Name, control.Pipe{To: to})
			return err
		})
		if err != nil {
			return err
		}
		fmt.Printf("Wrote the orders of %s for turn %d in %s.\n", spelling.Count(len(written.With), "seat"), written.Turn, o.Output)
		if written.Without != nil {
			fmt.Printf("There are none from: %s.\n", engine.JoinRoles(written.Without))
		}
		if written.Open {
			fmt.Printf("Orders can still be changed. To close them, run:\n\n  %s\n", c.command("campaign run "+o.Name))
		}
		return hideOldOrders(o.Output, written.Without)
	})
}

// hideOldOrders sees that an earlier turn's file does not pass for the orders of a seat that has sent none.
func hideOldOrders(folder string, silent []engine.Role) error {
	for _, role := range silent {
		old := filepath.Join(folder, string(role)+".txt")
		if _, err := os.Lstat(old); err != nil {
			continue
		}
		hidden := filepath.Join(folder, "."+string(role)+".txt.earlier")
		if err := atomicfile.Rename(old, hidden); err != nil {
			return err
		}
		fmt.Fprintf(os.Stderr, "Warning: %s was not this turn's, and is now %s.\n", old, hidden)
	}
	return nil
}

type campaignPostCommand struct {
	CampaignName
	Folder string `arg:"" name:"dir" help:"A folder with files named SEAT.*, SIDE.* and all.*, or a spreadsheet and template.txt."`
	Notice string `placeholder:"TEXT" help:"Words to stand above every report."`
	DryRun bool   `help:"Only show who would get what."`
}

func (p campaignPostCommand) Run(ctx context.Context, c club) error {
	return c.onCampaign(ctx, func(endpoint control.Endpoint, settings config.Config) error {
		var posted admin.Posted
		err := sendFolders(map[string]string{"": p.Folder}, func(from io.Reader) (err error) {
			posted, err = control.PostReports(endpoint, admin.PostRequest{Name: p.Name, Notice: p.Notice, DryRun: p.DryRun}, control.Pipe{From: from})
			return err
		})
		if err != nil {
			return err
		}
		fmt.Println(posted.Deliveries)
		if p.DryRun {
			fmt.Println("Nothing has been sent.")
			return nil
		}
		printTurn(admin.TurnDone{Summary: posted.Summary}, settings.Zone)
		return nil
	})
}

type campaignReportsCommand struct {
	CampaignName
	Output string `short:"o" required:"" placeholder:"DIR" help:"A new folder, which gets one for each seat."`
	Turn   *int   `placeholder:"N" help:"The turn; by default, the preview that is waiting or the last that was sent."`
}

func (r campaignReportsCommand) Run(ctx context.Context, c club) error {
	if err := checkEmpty(r.Output); err != nil {
		return err
	}
	return c.onCampaign(ctx, func(endpoint control.Endpoint, _ config.Config) error {
		return receiveFolder(r.Output, func(to io.Writer) error {
			return control.CampaignReports(endpoint, to, admin.TurnRef{Name: r.Name, Turn: r.Turn})
		})
	})
}

type campaignWorldCommand struct {
	CampaignName
	Output string `short:"o" xor:"way" required:"" placeholder:"DIR" help:"A new folder, which gets a copy of the world."`
	Turn   *int   `placeholder:"N" help:"Copy the world that this turn started from; by default, the present one."`
	Put    string `xor:"way" required:"" placeholder:"DIR" help:"A folder that is to be the world from now on."`
	Reason string `placeholder:"TEXT" help:"With --put, what was changed and why, which every player will read."`
}

func (w campaignWorldCommand) Run(ctx context.Context, c club) error {
	if w.Put != "" && (w.Reason == "" || w.Turn != nil) {
		return errors.New("--put needs a --reason, and takes no --turn; to change an earlier world, use: `induna campaign rerun --world`")
	}
	if err := checkEmpty(w.Output); err != nil {
		return err
	}
	return c.onCampaign(ctx, func(endpoint control.Endpoint, _ config.Config) error {
		if w.Put == "" {
			return receiveFolder(w.Output, func(to io.Writer) error {
				return control.CampaignWorld(endpoint, to, admin.TurnRef{Name: w.Name, Turn: w.Turn})
			})
		}
		err := sendFolders(map[string]string{turns.WorldFolder: w.Put}, func(from io.Reader) error {
			_, err := control.PutWorld(endpoint, admin.Correction{Name: w.Name, Reason: w.Reason}, control.Pipe{From: from})
			return err
		})
		if err == nil {
			fmt.Println("The next turn will start from that world. The players will read why with its reports.")
		}
		return err
	})
}

type campaignRerunCommand struct {
	CampaignName
	Reason string `required:"" placeholder:"TEXT" help:"Why, which every player will read."`
	World  string `placeholder:"DIR" help:"An edited copy of the world that the turn started from."`
	Orders string `placeholder:"DIR" help:"A folder with SEAT.txt for each seat whose orders are to be replaced."`
}

func (r campaignRerunCommand) Run(ctx context.Context, c club) error {
	if strings.TrimSpace(r.Reason) == "" {
		return errors.New("--reason must say why the turn is run again")
	}
	request := admin.Correction{Name: r.Name, Reason: r.Reason, HasWorld: r.World != "", HasOrders: r.Orders != ""}
	return c.onCampaign(ctx, func(endpoint control.Endpoint, settings config.Config) error {
		return sendFolders(map[string]string{turns.WorldFolder: r.World, turns.OrdersFolder: r.Orders}, func(from io.Reader) error {
			done, err := control.Rerun(endpoint, request, control.Pipe{From: from})
			if err == nil {
				printTurn(done, settings.Zone)
			}
			return err
		})
	})
}

type campaignEngineCommand struct {
	CampaignName
	File    string `arg:"" help:"The engine file, or one of: ${engines}."`
	Program string `placeholder:"PATH" help:"Where the program now is; by default, where it was."`
}

func (e campaignEngineCommand) Run(ctx context.Context, c club) error {
	program, _, err := readProgram(e.File, e.Program)
	if err != nil {
		return err
	}
	return c.onCampaign(ctx, func(endpoint control.Endpoint, _ config.Config) error {
		game, err := control.InstallEngine(endpoint, admin.Installation{Name: e.Name, Program: program}, control.Pipe{})
		if err == nil {
			fmt.Printf("%s will be run so from turn %d.\n", game.Name, game.Turn)
		}
		return err
	})
}

type campaignMasterCommand struct {
	CampaignName
	Words []string `arg:"" name:"command" sep:"none" help:"One command, such as STATUS, PAUSE or NOTICE: and its text. HELP lists them."`
}

func (m campaignMasterCommand) Run(ctx context.Context, c club) error {
	return c.onCampaign(ctx, func(endpoint control.Endpoint, settings config.Config) error {
		typed := admin.CampaignCommand{Name: m.Name, Lines: strings.Split(strings.Join(m.Words, " "), "\n")}
		answer, err := control.CommandCampaign(endpoint, typed, control.Pipe{})
		if err != nil {
			return err
		}
		game, err := control.Show(endpoint, store.SeatRef{Game: m.Name})
		if err != nil {
			return err
		}
		if strings.TrimSpace(answer) != "" {
			fmt.Println(answer)
		}
		printTurn(admin.TurnDone{Summary: game}, settings.Zone)
		return nil
	})
}

// tradersCommand is the example engine, which the built-in engine file runs as any other program.
type tradersCommand struct {
	Words []string `arg:"" name:"word" help:"new, run, or check and a file."`
}

func (t tradersCommand) Run() error { return traders.Main(t.Words, os.Stdout) }
