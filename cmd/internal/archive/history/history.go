// Package history plays a record again, and tells it step by step as one reader knew it.
package history

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// Teller tells one game. Its record must have its seeds.
type Teller struct {
	Record record.Record
	Game   engine.Game
	Title  string
	Zone   *time.Location
}

// Tell returns each step as a role, the Public or the Umpire knew it. A game that
// ended between steps has its ending as one more.
func (t Teller) Tell(role engine.Role) (told []templates.Past, err error) {
	err = t.Each(role, func(past templates.Past) error {
		told = append(told, past)
		return nil
	})
	return told, err
}

// Each is Tell for one step at a time.
func (t Teller) Each(role engine.Role, visit func(templates.Past) error) error {
	var last *templates.Past
	everyTurn := func(engine.Status) bool { return true }
	after, err := t.replay(role, everyTurn, func(s step) error {
		if last != nil {
			if err := visit(*last); err != nil {
				return err
			}
		}
		past, err := s.tell()
		last = &past
		return err
	})
	if err != nil {
		return err
	}
	last.After = after
	return visit(*last)
}

// step is one that has just been replayed. It is cheap until it is told, which must be before the replay goes on.
type step struct {
	// seq numbers its entry, and in is the game's status when it was taken.
	seq    int
	in     engine.Status
	asides []templates.Aside
	tell   func() (templates.Past, error)
}

// replay visits each step, and returns what was said after the last. A step's orders are read only in the turns wanted.
func (t Teller) replay(role engine.Role, wanted func(engine.Status) bool, visit func(step) error) ([]templates.Aside, error) {
	r := t.Record
	var asides []templates.Aside
	var orders []engine.Line
	before := t.Game.Start().Status()
	grey := r.GreyPress()
	handovers := t.handovers()
	_, err := engine.Replay(t.Game, r.Setup, r.Seeds, r.Journal(), func(m *engine.Match, entry engine.Entry) error {
		e := r.Entries[entry.Seq]
		status := m.State.Status()
		if e.Proof == nil && e.Known(role) && !e.Grey() {
			aside := t.aside(e, orders, handovers[e.Seq])
			aside.Sealed = status.Sealed && e.Kind == engine.ActOrders
			asides = append(asides, aside)
		}
		if e.Proof != nil || status.Over() != before.Over() {
			tell := func() (templates.Past, error) {
				game, err := t.known(m, role)
				past := templates.Past{Game: game, At: e.At.In(t.Zone), Turn: before.Turn, Phase: before.Phase, Before: asides, Ending: e.Proof == nil}
				if !past.Ending && e.Proof.Key != (engine.Digest{}) && !m.TakenBack {
					past.News = true
					past.Mover = e.Role
					past.Orders = orders
					past.Ran = e.Kind == engine.ActRun
				}
				return past, err
			}
			if err := visit(step{seq: entry.Seq, in: before, asides: asides, tell: tell}); err != nil {
				return err
			}
			asides = nil
		}
		if e.Proof != nil {
			asides = greyAsides(grey[e.Proof.Step+1], e.At.In(t.Zone), role)
		}
		before = status
		orders = nil
		// Orders are understood from the view before they were played.
		if next := entry.Seq + 1; next < len(r.Entries) {
			e := r.Entries[next]
			readable := e.Orders != nil && !e.Hosts() && (role == e.Role || role == engine.Umpire)
			if readable && (e.Proof == nil || wanted(status)) {
				m.PlayBy(e.Version)
				orders = m.State.View(e.Role).Check(e.Orders).Lines
			}
		}
		return nil
	})
	return asides, err
}

// handover is who took a seat from whom.
type handover struct{ to, from string }

// handovers has those whose names may be known, by their entries.
func (t Teller) handovers() map[int]handover {
	all := map[int]handover{}
	if t.Record.Masked() {
		return all
	}
	for _, p := range t.Record.Players {
		holders := append(slices.Clone(p.Former), record.Stint{Name: p.Name})
		seqs, _ := record.Handovers(t.Record.Entries, p.Role, len(p.Former))
		for i, seq := range seqs {
			all[seq] = handover{to: cmp.Or(holders[i+1].Name, "the bot"), from: cmp.Or(holders[i].Name, "the bot")}
		}
	}
	return all
}

func (t Teller) aside(e record.Entry, orders []engine.Line, h handover) templates.Aside {
	aside := templates.Aside{Kind: e.Kind, Role: e.Role, At: e.At.In(t.Zone), Orders: orders, Who: h.to, Whom: h.from}
	if e.Hosts() {
		aside.Command = strings.Join(e.Orders, " ")
		aside.Whom = e.For
	}
	if p := e.Press; p != nil {
		aside.Press = &templates.Press{From: e.Role, To: p.To, Open: p.Open, Lines: p.Lines, Files: p.Files}
	}
	return aside
}

// greyAsides come first after the step that they followed, so that their place shows nothing.
func greyAsides(press []engine.Press, at time.Time, reader engine.Role) (asides []templates.Aside) {
	for _, p := range press {
		if !record.MayRead(reader, p) {
			continue
		}
		aside := templates.Aside{Kind: engine.ActPress, At: at, Press: &templates.Press{Open: p.Open, Grey: true, Lines: p.Lines}}
		// Only its author knows who sent it, or who else got it.
		if reader != engine.Public && reader == p.Author {
			aside.Role = reader
			aside.Press.From = reader
			aside.Press.To = p.To
		}
		asides = append(asides, aside)
	}
	return asides
}

func (t Teller) known(m *engine.Match, role engine.Role) (templates.Game, error) {
	// A view may share memory with its state, which is about to change.
	saved, err := m.State.Save()
	if err != nil {
		return templates.Game{}, err
	}
	state, err := t.Game.Restore(saved)
	if err != nil {
		return templates.Game{}, err
	}
	g := templates.Game{
		Name: t.Record.Name, Rules: t.Record.Setup.Rules, Title: t.Title, Role: role, Bygone: true,
		Status: state.Status().KnownTo(role), View: state.View(role), Audit: m.Audit(role),
	}
	for _, p := range t.Record.Players {
		if p.Role == role {
			g.Draw = slices.Clone(m.Draw)
			continue
		}
		g.Others = append(g.Others, p.Role)
		if p.Bot && !t.Record.Masked() {
			g.Bots = append(g.Bots, p.Role)
		}
	}
	return g, nil
}
