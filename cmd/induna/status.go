package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/console"
	"github.com/induna/induna/cmd/internal/control"
	"github.com/induna/induna/cmd/internal/daemon"
	"github.com/induna/induna/cmd/internal/health"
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
		err = atDesk(settings, func(desk control.Desk, _ bool) (err error) {
			status, err = control.Status(desk, control.None{})
			return err
		})
	} else {
		fmt.Fprintf(os.Stderr, "Warning: %s holds no club yet.\n", settings.Data)
	}
	if err != nil {
		return err
	} else if s.JSON {
		return printJSON(status)
	}
	glance{status, c, settings.Zone, time.Now(), os.Stdout}.print()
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
	g.games()
	g.flow(store.PartBackup, "last made", g.Backup)
	for _, t := range g.Troubles {
		switch t.Part {
		case store.PartReading, store.PartSending, store.PartBackup:
		case store.PartBot, store.PartOrders, store.PartSchedule:
			g.trouble(t.Part, t.Since, strings.TrimSpace(fmt.Sprint(t.Kind, " ", t.Name))+": the log has the cause")
		default:
			g.trouble(t.Part, t.Since, t.Reason)
		}
	}
	if g.Reading.Reason+g.Sending.Reason != "" {
		fmt.Fprintf(g.out, "\nFor advice on the mail account, run \"%s\".\n", g.club.command("doctor"))
	} else if g.Outbox.Parked+g.Outbox.FailingAddresses > 0 {
		fmt.Fprintf(g.out, "\nTo see whom mail does not reach, run \"%s\".\n", g.club.command("outbox"))
	}
}

func (g glance) trouble(part store.Part, since time.Time, reason string) {
	state := "FAILING"
	if !g.Running {
		state = "was FAILING"
	}
	g.row(partLabels[part], "%s since %s", state, g.when(since))
	g.row("", "%s", reason)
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
