package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/cmd/internal/host/localmail"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/postoffice"
	"github.com/induna/induna/store"
)

type gameCommand struct {
	New    newCommand    `cmd:"" help:"Start a game and mail each player a first report."`
	List   listCommand   `cmd:"" help:"List the games."`
	Show   showCommand   `cmd:"" help:"Show where a game stands."`
	Resume resumeCommand `cmd:"" help:"End a pause, or let a game that is on hold go on with fresh dice."`
}

type newCommand struct {
	Name    string   `arg:"" help:"A short name, which starts every subject."`
	Players []string `arg:"" optional:"" name:"role=address" sep:"none" help:"Who plays each role, such as ${first_role}=anne@example.org, '${first_role}=Anne <anne@example.org>' or ${last_role}=bot."`
	Rules   string   `default:"${first}" help:"The game to play: ${rules}."`
	ScenarioFlag
	boardFlag
	Continues string `placeholder:"GAME" help:"Play on from where an unfinished old game stops. It gives the rules, the board and the position."`
	Fog       bool   `help:"In Diplomacy, let each power see only what is near its units and centres."`
	Master    string `placeholder:"ADDRESS" help:"Who rules on this game, and is told if a player's mail fails; by default, club.master."`
	Setup     bool   `help:"Open with a set-up step, in which the side that moves second sends standing orders."`
	Pace      string `placeholder:"TIME" help:"The time for each move, such as 2d or 36h; by default, club.turn_time."`
	Grace     string `placeholder:"TIME" help:"How much later a move may be, or 0; by default, club.grace."`
	Late      string `placeholder:"OUTCOME" help:"What happens then: default, bot, replace or forfeit; by default, club.late."`
	Rated     bool   `help:"Count the result in the ratings."`
	Press     string `placeholder:"KIND" help:"How players may write to each other: white, grey, mixed or none; add ,public to allow it only to all."`
	Gunboat   bool   `aliases:"anonymous" help:"Hide who plays each role until the game is over."`
	Title     string `help:"The game that is played at a table, under which it is rated; by default, the title in its box."`
	LastYear  int    `placeholder:"YEAR" help:"End the game after this year, in a game that has years."`
	Schedule  string `placeholder:"WHEN" help:"Fixed deadlines for Diplomacy or a campaign, such as 'Mon Thu 18:00 Europe/London except 24 Dec to 2 Jan'."`
	Early     string `placeholder:"WHEN" help:"Whether such a turn is played once all orders are final: never, or after a time such as 2h; by default, at once."`
	manyPlayerFlags
	campaignFlags
}

// readTerms puts the flags for the game's terms in a request. One that is not given is left to the club's settings.
func (n newCommand) readTerms(request *admin.NewGame) error {
	var err error
	request.Manners, err = command.ReadPress(n.Press)
	if err != nil {
		return fmt.Errorf("--press: %w", err)
	}
	request.Anonymous = request.Anonymous || n.Gunboat
	request.Until = n.LastYear
	request.Rated = n.Rated
	request.Options.Fog = n.Fog
	if err := n.readForMany(request); err != nil {
		return err
	}
	if n.Pace != "" {
		request.Pace, err = config.Duration("--pace", n.Pace)
		if err != nil {
			return err
		}
	}
	if n.Grace != "" {
		grace, err := config.Grace("--grace", n.Grace)
		if err != nil {
			return err
		}
		request.Grace = &grace
	}
	if n.Late != "" {
		request.Late, err = config.Lateness("--late", n.Late)
	}
	return err
}

func (n newCommand) readTiming(settings config.Config) (timing store.Timing, err error) {
	if n.Schedule != "" {
		if n.Pace != "" {
			return timing, errors.New("give --schedule or --pace, and not both")
		}
		schedule, err := clock.ParseSchedule(n.Schedule, settings.Zone)
		if err != nil {
			return timing, fmt.Errorf("--schedule: %w", err)
		}
		timing.Schedule = schedule.String()
	}
	words := command.WordsOf(strings.Fields(n.Early)...)
	if err := words.Early(&timing); err != nil || !words.Empty() {
		return timing, errors.New("--early must be never, or a time from a minute to two weeks, such as 2h")
	}
	return timing, nil
}

func (n newCommand) Run(ctx context.Context, c club) error {
	players, err := readPlayers(n.Players)
	switch {
	case err != nil:
		return err
	case strings.EqualFold(n.Rules, campaign.Rules) && (n.anyForMany() || n.Board != "" || n.Fog || n.Continues != ""):
		return errors.New("a campaign takes none of --board, --continues, --fog, --scoring, --rated-by-score, --partial-draws, --standby, --team and --referee")
	case strings.EqualFold(n.Rules, campaign.Rules):
		return n.startCampaign(ctx, c, players)
	case n.campaignFlags != campaignFlags{}:
		return errors.New("--umpire, --engine and the other flags for campaigns need --rules campaign")
	case n.Continues != "" && n.Scenario+n.Board != "":
		return errors.New("--continues gives the board and the position, so it cannot go with --board or --scenario")
	case players == nil:
		return errors.New(`expected "<role=address> ..." (see induna --help)`)
	}
	request := admin.NewGame{
		Name: n.Name, Rules: n.Rules, ScenarioName: cmp.Or(n.Scenario, n.Board), SetUpStep: n.Setup, Master: n.Master, Title: n.Title, Players: players,
		Continues: n.Continues,
	}
	if err := n.readTerms(&request); err != nil {
		return err
	}
	rules, err := c.program.Rules.Find(n.Rules)
	if err != nil {
		return err
	}
	scenario, err := n.onBoard(rules.About(), n.ScenarioFlag)
	if err != nil {
		return err
	}
	request.Scenario = scenario
	settings, err := c.load()
	if err != nil {
		return err
	}
	request.Timing, err = n.readTiming(settings)
	if err != nil {
		return err
	}
	return withEndpoint(settings, func(endpoint control.Endpoint, running bool) error {
		game, err := control.Start(endpoint, request)
		if err != nil {
			return err
		}
		fmt.Printf("Started %s: %s.\n", game.Name, describePlayers(game))
		if !running {
			fmt.Println("The first reports will be sent when induna serve is running.")
			fmt.Printf("Start it with:\n\n    %s\n", c.command("serve"))
		}
		warnOfUnreachable(settings, running, request.Players)
		return nil
	})
}

func warnOfUnreachable(settings config.Config, running bool, players []admin.Player) {
	builtIn := settings.Mail == nil && (!running || localmail.InUse(settings.Data))
	for _, p := range players {
		if address := p.Mailbox(); builtIn && address != "" && !postoffice.Serves(address) {
			fmt.Fprintf(os.Stderr, "Warning: %s will get no mail until the club has a mail account. "+
				"The built-in post office serves only addresses at %s.\n", address, postoffice.Domain)
		}
	}
}

type listCommand struct {
	JSON bool `help:"Print JSON."`
}

func (l listCommand) Run(c club) error {
	settings, err := c.load()
	if err != nil {
		return err
	}
	all := []admin.Summary{}
	if instance.Founded(settings) {
		err = withEndpoint(settings, func(endpoint control.Endpoint, _ bool) (err error) {
			all, err = control.List(endpoint, control.None{})
			return err
		})
	}
	switch {
	case err != nil:
		return err
	case l.JSON:
		return PrintJSON(all)
	case len(all) == 0:
		fmt.Printf("There are no games in %s. To see how to start one, run:\n\n    induna game new --help\n", settings.Data)
		return nil
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "GAME\tRULES\tTURN\tSTATE\tPLAYERS")
	for _, game := range all {
		turn := cmp.Or(game.Phase, strconv.Itoa(game.Turn))
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n",
			game.Name, game.Rules, turn, describeState(game, settings.Zone), listedPlayers(game))
	}
	return table.Flush()
}

type showCommand struct {
	Name string `arg:"" help:"The game's name."`
	As   string `placeholder:"ROLE" help:"Show what this role knows, secrets included."`
	JSON bool   `help:"Print JSON."`
}

func (s showCommand) Run(c club) error {
	settings, err := c.load()
	if err != nil {
		return err
	}
	if !instance.Founded(settings) {
		return fmt.Errorf("there is no game called %q: %s holds no club", s.Name, settings.Data)
	}
	return withEndpoint(settings, func(endpoint control.Endpoint, _ bool) error {
		game, err := control.Show(endpoint, store.SeatRef{Game: s.Name, Role: engine.Role(strings.ToLower(s.As))})
		if err != nil {
			return err
		}
		if s.JSON {
			return PrintJSON(game)
		}
		if game.Imported != nil {
			printOldGame(game)
			return nil
		}
		rules := strings.TrimSuffix(game.Rules+": "+game.Title, ": ")
		turn := cmp.Or(game.Phase, fmt.Sprint("turn ", game.Turn))
		fmt.Printf("%s (%s), %s: %s.\n", game.Name, rules, turn, describeState(game, settings.Zone))
		fmt.Printf("Players: %s.\n", describePlayers(game))
		if game.Over {
			fmt.Println(game.Result.Summary)
		}
		fmt.Print("\n", game.Position)
		return nil
	})
}

type resumeCommand struct {
	Name string `arg:"" help:"The game's name."`
}

func (r resumeCommand) Run(c club) error {
	settings, err := c.loadExisting()
	if err != nil {
		return err
	}
	return withEndpoint(settings, func(endpoint control.Endpoint, _ bool) error {
		// A pause is ended by the master's command. Anything else, even a game that cannot be shown, is for Resume to explain.
		game, err := control.Show(endpoint, store.SeatRef{Game: r.Name})
		if err == nil && game.Hold == nil && !game.PausedUntil.IsZero() {
			return sendMasterCommand(endpoint, admin.MasterCommand{Lines: []string{"RESUME " + game.Name}})
		}
		game, err = control.Resume(endpoint, r.Name)
		if err == nil {
			fmt.Printf("Resumed %s at turn %d: %s.\n", game.Name, game.Turn, describeState(game, settings.Zone))
		}
		return err
	})
}

func describeHold(game admin.Summary) string {
	if game.Hold.Cause == store.HoldMoved {
		return "moved to another host"
	}
	return "on hold, as it could not be restored exactly"
}

// listedPlayers only counts a campaign's, which would not fit on a line.
func listedPlayers(game admin.Summary) string {
	if game.Rules == campaign.Rules {
		return spelling.Count(len(game.Players), "seat")
	}
	return describePlayers(game)
}

func describePlayers(game admin.Summary) string {
	var seats []string
	for _, p := range game.Players {
		if p.Address+p.Name != "" {
			seats = append(seats, string(p.Role)+"="+cmp.Or(p.Address, strconv.Quote(p.Name)))
		}
	}
	if game.Anonymous && !game.Over {
		seats = append(seats, "(anonymous)")
	}
	return strings.Join(seats, " ")
}

func describeState(game admin.Summary, zone *time.Location) string {
	switch {
	case game.Imported != nil:
		return describeOldState(game)
	case game.Rules == campaign.Rules:
		return describeCampaignState(game, zone)
	case game.Hold != nil:
		return describeHold(game)
	case !game.PausedUntil.IsZero():
		return "paused until " + game.PausedUntil.In(zone).Format(timeLayout)
	case game.Vacant != nil:
		return "waiting for someone to play " + engine.JoinRoles(game.Vacant)
	case !game.Over && len(game.WaitingFor) == 0:
		return "all orders are in, due " + game.Deadline.In(zone).Format(timeLayout)
	case !game.Over:
		return "waiting for " + engine.JoinRoles(game.WaitingFor) + ", due " + game.Deadline.In(zone).Format(timeLayout)
	}
	return describeResult(*game.Result)
}

func describeResult(result engine.Result) string {
	switch {
	case result.Void:
		return "over, with no result"
	case result.Drawn != nil:
		return "over, drawn by " + engine.JoinRoles(result.Drawn)
	case len(result.Winners) == 0:
		return "over, drawn"
	}
	return "over, won by " + engine.JoinRoles(result.Winners)
}
