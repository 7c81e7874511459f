package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/cli/console"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/health"
	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/cmd/internal/host/pruning"
	"github.com/induna/induna/cmd/internal/system/shell"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
)

type statusCommand struct {
	JSON bool `help:"Print JSON."`
}

func (s statusCommand) Run(c club) error {
	settings, err := c.load()
	if err != nil {
		return err
	}
	status := health.NoClubYet(settings.Budget)
	if instance.Founded(settings) {
		err = withEndpoint(settings, func(endpoint control.Endpoint, _ bool) (err error) {
			status, err = control.Status(endpoint, control.None{})
			return err
		})
	} else {
		fmt.Fprintf(os.Stderr, "Warning: %s holds no club yet.\n", settings.Data)
	}
	if err != nil {
		return err
	}
	if s.JSON {
		if err := PrintJSON(status); err != nil {
			return err
		}
	} else {
		statusPrinter{Status: status, club: c, zone: settings.Zone, now: time.Now(), out: os.Stdout}.print()
	}
	return unhealthy(status)
}

// unhealthy returns an error unless all is well, so that the exit status tells a script.
func unhealthy(status health.Status) error {
	if !status.Running {
		return errors.New("the moderator is not running")
	}
	var parts []string
	for _, t := range status.Failures {
		parts = append(parts, string(t.Part))
	}
	if parts != nil {
		return fmt.Errorf("failing: %s", strings.Join(slices.Compact(parts), ", "))
	}
	return nil
}

// statusPrinter prints a status for a person.
type statusPrinter struct {
	health.Status
	club club
	zone *time.Location
	now  time.Time
	out  io.Writer
}

var partLabels = map[store.Part]string{
	store.PartReading:     "Mail in",
	store.PartSending:     "Mail out",
	store.PartBackup:      "Backup",
	store.PartDisk:        "Disk",
	store.PartLogbook:     "Logbook",
	store.PartLogbookCopy: "Logbook copy",
	store.PartArchive:     "Archive",
	store.PartMailbox:     "Mailbox",
	store.PartBudget:      "Budget",
	store.PartRules:       "Rules",
	store.PartHold:        "On hold",
	store.PartDelivery:    "Delivery",
	store.PartBot:         "Bot",
	store.PartOrders:      "Orders",
	store.PartSchedule:    "Schedule",
}

func (p statusPrinter) row(label, format string, args ...any) {
	fmt.Fprintln(p.out, console.Wrap(fmt.Sprintf("%-14s", label), fmt.Sprintf(format, args...)))
}

func (p statusPrinter) when(t time.Time) string {
	if t.IsZero() {
		return "never"
	}
	ago := max(0, p.now.Sub(t))
	if ago < time.Minute {
		return t.In(p.zone).Format(timeLayout) + " (just now)"
	}
	return fmt.Sprintf("%s (%s ago)", t.In(p.zone).Format(timeLayout), spelling.Length(ago.Truncate(time.Minute)))
}

func (p statusPrinter) print() {
	switch {
	case !p.Running:
		fmt.Fprintf(p.out, "The moderator is NOT RUNNING, so no mail moves. Start it with:\n\n    %s\n\n", p.club.command("serve"))
	case p.Healthy:
		fmt.Fprintf(p.out, "The moderator is running, and nothing is failing.\n\n")
	default:
		fmt.Fprintf(p.out, "The moderator is running, but something is FAILING.\n\n")
	}
	if p.Running {
		p.row("Started", "%s", p.when(p.Started))
	}
	p.flow(store.PartReading, "last read", p.Reading)
	p.flow(store.PartSending, "last sent", p.Sending)
	p.mail()
	if _, failing := p.first(store.PartMailbox); p.Mailbox != nil && !failing {
		p.row(partLabels[store.PartMailbox], "%s", pruning.Fullness(p.Mailbox.Quota))
	}
	p.games()
	p.flow(store.PartBackup, "last made", p.Backup)
	for _, t := range p.Failures {
		switch t.Part {
		case store.PartReading, store.PartSending, store.PartBackup, store.PartBudget:
		case store.PartRules, store.PartHold, store.PartDelivery:
			p.row(partLabels[t.Part], "FAILING since %s", p.when(t.Since))
			p.row("", "game %s: %s", t.Name, t.Reason)
		case store.PartBot, store.PartOrders, store.PartSchedule:
			p.printFailure(t.Part, t.Since, strings.TrimSpace(fmt.Sprint(t.Kind, " ", t.Name))+": the log has the cause")
		default:
			p.printFailure(t.Part, t.Since, t.Reason)
		}
	}
	p.advise()
}

// first returns the first failure in a part, if it has any.
func (p statusPrinter) first(part store.Part) (health.Failure, bool) {
	for _, t := range p.Failures {
		if t.Part == part {
			return t, true
		}
	}
	return health.Failure{}, false
}

func (p statusPrinter) advise() {
	hint := func(why, words string) {
		fmt.Fprintf(p.out, "\n%s\n\n%s%s\n", why, shell.Indent, p.club.command(words))
	}
	_, undelivered := p.first(store.PartDelivery)
	if p.Reading.Reason+p.Sending.Reason != "" {
		hint("For advice on the mail account, run:", "doctor")
	} else if undelivered || p.Outbox.Parked+p.Outbox.FailingAddresses > 0 {
		hint("To see whom mail does not reach, run:", "outbox")
	} else if _, spent := p.first(store.PartBudget); spent {
		hint("To see when any waiting letters will go, run:", "outbox")
	}
	if held, found := p.first(store.PartHold); found {
		hint("If you have no newer backup, let a game go on from where the database has it:", "game resume "+held.Name)
	}
}

func (p statusPrinter) printFailure(part store.Part, since time.Time, reason string) {
	state := "FAILING"
	if !p.Running {
		state = "was FAILING"
	}
	p.row(partLabels[part], "%s since %s", state, p.when(since))
	lead := fmt.Sprintf("%14s", "")
	fmt.Fprintln(p.out, p.club.commands().DisplayWrapped(reason, func(prose string) string { return console.Wrap(lead, prose) }))
}

func (p statusPrinter) flow(part store.Part, last string, f health.Flow) {
	label := partLabels[part]
	if !f.FailingSince.IsZero() {
		p.printFailure(part, f.FailingSince, f.Reason)
		label = ""
	}
	if f.LastSuccess.IsZero() {
		p.row(label, "none yet")
		return
	}
	p.row(label, "%s %s", last, p.when(f.LastSuccess))
}

func (p statusPrinter) mail() {
	q := p.Outbox
	if q.Waiting == 0 {
		p.row("Outbox", "no letters waiting")
	} else {
		p.row("Outbox", "%s waiting, since %s", spelling.Count(q.Waiting, "letter"), p.when(q.Oldest))
	}
	if q.Parked+q.FailingAddresses > 0 {
		p.row("", "%s given up, and %s failing",
			spelling.Count(q.Parked, "letter"), spelling.Count(q.FailingAddresses, "address", "addresses"))
	}
	switch b := p.Budget; {
	case b.PerDay == 0:
		p.row("Budget", "%d sent in the last 24 hours, with no limit", b.Sent)
	case b.Sent >= b.PerDay:
		p.row("Budget", "SPENT: %d of %d sent in the last 24 hours", b.Sent, b.PerDay)
	default:
		p.row("Budget", "%d of %d sent in the last 24 hours", b.Sent, b.PerDay)
	}
	if t, found := p.first(store.PartBudget); found {
		p.row("", "FAILING since %s", p.when(t.Since))
		p.row("", "%s", t.Reason)
	}
}

func (p statusPrinter) games() {
	if p.Overdue.Count == 0 {
		p.row("Overdue", "no games")
	} else {
		p.row("Overdue", "%s", spelling.Count(p.Overdue.Count, "game"))
	}
	for _, game := range p.Overdue.Games {
		p.row("", "%s, due %s", game.Name, p.when(game.Deadline))
	}
	if more := p.Overdue.Count - len(p.Overdue.Games); more > 0 {
		p.row("", "and %d more", more)
	}
	if !p.BehindSince.IsZero() {
		p.row("Deadlines", "not attended to since %s", p.when(p.BehindSince))
	}
}
