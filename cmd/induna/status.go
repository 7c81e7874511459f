package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/cli/console"
	"github.com/induna/induna/cmd/internal/cli/shell"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/daemon"
	"github.com/induna/induna/cmd/internal/host/health"
	"github.com/induna/induna/cmd/internal/host/pruning"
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
	status := health.Unfounded(settings.Budget)
	if daemon.Founded(settings) {
		err = atDesk(settings, func(desk control.Endpoint, _ bool) (err error) {
			status, err = control.Status(desk, control.None{})
			return err
		})
	} else {
		fmt.Fprintf(os.Stderr, "Warning: %s holds no club yet.\n", settings.Data)
	}
	if err != nil {
		return err
	}
	if s.JSON {
		if err := printJSON(status); err != nil {
			return err
		}
	} else {
		glance{status, c, settings.Zone, time.Now(), os.Stdout}.print()
	}
	return verdict(status)
}

// verdict makes the exit status say whether the club is healthy.
func verdict(status health.Status) error {
	if !status.Running {
		return errors.New("the moderator is not running")
	}
	var parts []string
	for _, t := range status.Troubles {
		parts = append(parts, string(t.Part))
	}
	if parts != nil {
		return fmt.Errorf("failing: %s", strings.Join(slices.Compact(parts), ", "))
	}
	return nil
}

// glance is a status as a person reads it.
type glance struct {
	health.Status
	club club
	zone *time.Location
	now  time.Time
	out  io.Writer
}

var partLabels = map[store.Part]string{
	store.PartReading: "Mail in", store.PartSending: "Mail out", store.PartBackup: "Backup", store.PartDisk: "Disk",
	store.PartLogbook: "Logbook", store.PartLogbookCopy: "Logbook copy", store.PartArchive: "Archive",
	store.PartMailbox: "Mailbox", store.PartBudget: "Budget", store.PartRules: "Rules", store.PartHold: "On hold", store.PartDelivery: "Delivery",
	store.PartBot: "Bot", store.PartOrders: "Orders", store.PartSchedule: "Schedule",
}

func (g glance) row(label, format string, args ...any) {
	fmt.Fprintln(g.out, console.Wrap(fmt.Sprintf("%-14s", label), fmt.Sprintf(format, args...)))
}

func (g glance) when(t time.Time) string {
	if t.IsZero() {
		return "never"
	}
	ago := max(0, g.now.Sub(t))
	if ago < time.Minute {
		return t.In(g.zone).Format(timeLayout) + " (just now)"
	}
	return fmt.Sprintf("%s (%s ago)", t.In(g.zone).Format(timeLayout), spelling.Length(ago.Truncate(time.Minute)))
}

func (g glance) print() {
	switch {
	case !g.Running:
		fmt.Fprintf(g.out, "The moderator is NOT RUNNING, so no mail moves. Start it with:\n\n    %s\n\n", g.club.command("serve"))
	case g.Healthy:
		fmt.Fprintf(g.out, "The moderator is running, and nothing is failing.\n\n")
	default:
		fmt.Fprintf(g.out, "The moderator is running, but something is FAILING.\n\n")
	}
	if g.Running {
		g.row("Started", "%s", g.when(g.Started))
	}
	g.flow(store.PartReading, "last read", g.Reading)
	g.flow(store.PartSending, "last sent", g.Sending)
	g.mail()
	if _, failing := g.first(store.PartMailbox); g.Mailbox != nil && !failing {
		g.row(partLabels[store.PartMailbox], "%s", pruning.Fullness(g.Mailbox.Quota))
	}
	g.games()
	g.flow(store.PartBackup, "last made", g.Backup)
	for _, t := range g.Troubles {
		switch t.Part {
		case store.PartReading, store.PartSending, store.PartBackup, store.PartBudget:
		case store.PartRules, store.PartHold, store.PartDelivery:
			g.row(partLabels[t.Part], "FAILING since %s", g.when(t.Since))
			g.row("", "game %s: %s", t.Name, t.Reason)
		case store.PartBot, store.PartOrders, store.PartSchedule:
			g.trouble(t.Part, t.Since, strings.TrimSpace(fmt.Sprint(t.Kind, " ", t.Name))+": the log has the cause")
		default:
			g.trouble(t.Part, t.Since, t.Reason)
		}
	}
	g.advise()
}

// first returns the first trouble in a part, if it has any.
func (g glance) first(part store.Part) (health.Failure, bool) {
	for _, t := range g.Troubles {
		if t.Part == part {
			return t, true
		}
	}
	return health.Failure{}, false
}

func (g glance) advise() {
	hint := func(why, words string) {
		fmt.Fprintf(g.out, "\n%s\n\n%s%s\n", why, shell.Indent, g.club.command(words))
	}
	_, undelivered := g.first(store.PartDelivery)
	if g.Reading.Reason+g.Sending.Reason != "" {
		hint("For advice on the mail account, run:", "doctor")
	} else if undelivered || g.Outbox.Parked+g.Outbox.FailingAddresses > 0 {
		hint("To see whom mail does not reach, run:", "outbox")
	} else if _, spent := g.first(store.PartBudget); spent {
		hint("To see when any waiting letters will go, run:", "outbox")
	}
	if held, found := g.first(store.PartHold); found {
		hint("If you have no newer backup, let a game go on from where the database has it:", "game resume "+held.Name)
	}
}

func (g glance) trouble(part store.Part, since time.Time, reason string) {
	state := "FAILING"
	if !g.Running {
		state = "was FAILING"
	}
	g.row(partLabels[part], "%s since %s", state, g.when(since))
	lead := fmt.Sprintf("%14s", "")
	fmt.Fprintln(g.out, g.club.commands().DisplayWrapped(reason, func(prose string) string { return console.Wrap(lead, prose) }))
}

func (g glance) flow(part store.Part, last string, f health.Flow) {
	label := partLabels[part]
	if !f.FailingSince.IsZero() {
		g.trouble(part, f.FailingSince, f.Reason)
		label = ""
	}
	if f.LastSuccess.IsZero() {
		g.row(label, "none yet")
		return
	}
	g.row(label, "%s %s", last, g.when(f.LastSuccess))
}

func (g glance) mail() {
	q := g.Outbox
	if q.Waiting == 0 {
		g.row("Outbox", "no letters waiting")
	} else {
		g.row("Outbox", "%s waiting, since %s", spelling.Count(q.Waiting, "letter"), g.when(q.Oldest))
	}
	if q.Parked+q.FailingAddresses > 0 {
		g.row("", "%s given up, and %s failing", spelling.Count(q.Parked, "letter"), spelling.Count(q.FailingAddresses, "address", "addresses"))
	}
	switch b := g.Budget; {
	case b.PerDay == 0:
		g.row("Budget", "%d sent in the last 24 hours, with no limit", b.Sent)
	case b.Sent >= b.PerDay:
		g.row("Budget", "SPENT: %d of %d sent in the last 24 hours", b.Sent, b.PerDay)
	default:
		g.row("Budget", "%d of %d sent in the last 24 hours", b.Sent, b.PerDay)
	}
	if t, found := g.first(store.PartBudget); found {
		g.row("", "FAILING since %s", g.when(t.Since))
		g.row("", "%s", t.Reason)
	}
}

func (g glance) games() {
	if g.Overdue.Count == 0 {
		g.row("Overdue", "no games")
	} else {
		g.row("Overdue", "%s", spelling.Count(g.Overdue.Count, "game"))
	}
	for _, game := range g.Overdue.Games {
		g.row("", "%s, due %s", game.Name, g.when(game.Deadline))
	}
	if more := g.Overdue.Count - len(g.Overdue.Games); more > 0 {
		g.row("", "and %d more", more)
	}
	if !g.BehindSince.IsZero() {
		g.row("Deadlines", "not attended to since %s", g.when(g.BehindSince))
	}
}
