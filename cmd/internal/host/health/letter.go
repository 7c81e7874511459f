package health

import (
	"slices"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// alert is what the host has yet to be told.
type alert struct {
	templates.Health
	// direct is true if the outbox cannot be relied on.
	direct bool
	// blocked is true if the letter is likely to be refused.
	blocked bool
}

func (news alert) empty() bool { return news.Failing == nil && news.Mended == nil }

func (a *Alerter) settled(f store.Failure) bool {
	return mended(f) && a.Watch.now().Sub(f.Mended) >= a.settle()
}

// gather works out what the host has yet to be told, with each part named once however many games it fails for. The
// result is empty while no letter should go.
func (a *Alerter) gather() (news alert) {
	w := a.Watch
	for _, part := range store.Parts() {
		old := slices.DeleteFunc(w.of(part), func(f store.Failure) bool { return !f.Lasting })
		failing := slices.DeleteFunc(slices.Clone(old), mended)
		switch {
		case len(failing) > 0 && !slices.Contains(w.state.Told, part):
			news.Failing = append(news.Failing, a.describe(failing))
		case len(old) > 0 && !slices.ContainsFunc(old, func(f store.Failure) bool { return !a.settled(f) }):
			news.Mended = append(news.Mended, a.describe(old))
			continue
		}
		// Those that are over must not keep new ones out.
		if len(failing) > 0 {
			w.state.Failures = slices.DeleteFunc(w.state.Failures, func(f store.Failure) bool { return f.Part == part && a.settled(f) })
		}
	}
	// A provider that blocks an account may still carry mail to its owner.
	news.direct = len(w.unwritable) > 0 || w.blocked
	news.blocked = w.blocked
	letters := w.state.Letters
	overDailyLimit := len(letters) >= mostLettersADay && w.now().Sub(letters[0]) < clock.Day
	cannotSend := w.stopped && !news.direct || news.direct && w.now().Before(a.nextSend)
	switch {
	case a.To == "":
		news.Failing = nil
	// While nothing can be sent, the news waits here, where it is kept up to date.
	case cannotSend || overDailyLimit:
		return alert{}
	}
	return news
}

func (a *Alerter) describe(failures []store.Failure) templates.FailedPart {
	d := templates.FailedPart{Part: string(failures[0].Part), Since: failures[0].Since.In(a.Zone)}
	// A stall's reason is the program's own words, which the letter has too.
	if !slices.Contains(stallParts, failures[0].Part) {
		d.Reason = a.Commands.Inline(failures[0].Reason)
	}
	for _, f := range failures {
		if f.Mended.After(d.Until) {
			d.Until = f.Mended.In(a.Zone)
		}
		if f.Kind != "" {
			d.Subjects = append(d.Subjects, templates.Subject{Kind: string(f.Kind), Name: f.Name})
		}
	}
	return d
}

// advice lists the commands that help with some failures.
func (a *Alerter) advice(failing []templates.FailedPart) []string {
	commandsFor := map[store.Part][]string{
		store.PartReading: {"doctor"},
		store.PartSending: {"outbox", "doctor"},
		store.PartArchive: {"archive"},
	}
	commands := []string{a.Commands.Line("status")}
	for _, f := range failing {
		for _, words := range commandsFor[store.Part(f.Part)] {
			if line := a.Commands.Line(words); !slices.Contains(commands, line) {
				commands = append(commands, line)
			}
		}
	}
	return commands
}
