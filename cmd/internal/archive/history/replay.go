package history

import (
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// Replayer replays one game. Its record must have its seeds.
type Replayer struct {
	Record record.Record
	Game   engine.Game
	Title  string
	Zone   *time.Location
}

// Steps returns each step as a role, the Public or the Umpire knew it. A game that
// ended between steps has its ending as one more.
func (r Replayer) Steps(role engine.Role) (steps []templates.Past, err error) {
	err = r.EachStep(role, func(past templates.Past) error {
		steps = append(steps, past)
		return nil
	})
	return steps, err
}

// EachStep is Steps for one step at a time, so that a long game is never all in memory.
func (r Replayer) EachStep(role engine.Role, visit func(templates.Past) error) error {
	var last *templates.Past
	everyTurn := func(engine.Status) bool { return true }
	after, err := r.replay(role, everyTurn, func(s step) error {
		if last != nil {
			if err := visit(*last); err != nil {
				return err
			}
		}
		past, err := s.describe()
		last = &past
		return err
	})
	if err != nil {
		return err
	}
	last.After = after
	return visit(*last)
}

// step is one that has just been replayed. It costs little until it is described, which must be before the replay
// goes on.
type step struct {
	// seq numbers its entry, and in is the game's status when it was taken.
	seq      int
	in       engine.Status
	asides   []templates.Aside
	describe func() (templates.Past, error)
}

// replay visits each step, and returns what was said after the last. A step's orders are read only in the turns wanted.
func (r Replayer) replay(role engine.Role, wanted func(engine.Status) bool, visit func(step) error) ([]templates.Aside, error) {
	rec := r.Record
	var asides []templates.Aside
	var orders []engine.Line
	before := r.Game.Start().Status()
	// phases has the phase in which the step after each one was taken, which is what an amendment plays again.
	phases := map[int]string{}
	grey := rec.GreyPress()
	handovers := r.handovers()
	_, err := engine.Replay(r.Game, rec.Setup, rec.Seeds, rec.Journal(), func(m *engine.Match, entry engine.Entry) error {
		e := rec.Entries[entry.Seq]
		status := m.State.Status()
		if e.Proof == nil && e.Known(role) && !e.Grey() {
			aside := r.aside(e, orders, handovers[e.Seq])
			aside.Sealed = status.Sealed && e.Kind == engine.ActOrders
			asides = append(asides, aside)
		}
		if e.Proof != nil || status.Over() != before.Over() {
			describe := func() (templates.Past, error) {
				game, err := r.known(m, role)
				if err != nil {
					return templates.Past{}, err
				}
				past := templates.Past{
					Game: game, At: e.At.In(r.Zone), Turn: before.Turn, Phase: before.Phase, Before: asides, Ending: e.Proof == nil,
				}
				if !past.Ending && e.Proof.Key != (engine.Digest{}) && !m.TakenBack && !m.Edited {
					past.News = true
					past.Mover = e.Role
					past.Orders = orders
					past.Ran = e.Kind == engine.ActRun
				}
				if e.Kind == engine.ActAmend {
					past.Phase = phases[m.ReturnedTo]
					past.Orders = amendment(e, role)
				}
				return past, nil
			}
			if err := visit(step{seq: entry.Seq, in: before, asides: asides, describe: describe}); err != nil {
				return err
			}
			asides = nil
		}
		if e.Proof != nil {
			phases[e.Proof.Step] = status.Phase
			asides = greyAsides(grey[e.Proof.Step+1], e.At.In(r.Zone), role)
		}
		before = status
		orders = nil
		// Orders are understood from the view before they were played.
		if next := entry.Seq + 1; next < len(rec.Entries) {
			e := rec.Entries[next]
			readable := e.Kind == engine.ActOrders && e.Orders != nil && (role == e.Role || role == engine.Umpire)
			if readable && (e.Proof == nil || wanted(status)) {
				m.PlayBy(e.Version)
				orders = m.State.View(e.Role).Check(e.Orders).Lines
			}
		}
		return nil
	})
	return asides, err
}

// known returns the game as a role knows it at this point of the replay.
func (r Replayer) known(m *engine.Match, role engine.Role) (templates.Game, error) {
	// A view may share memory with its state, which is about to change.
	saved, err := m.State.Save()
	if err != nil {
		return templates.Game{}, err
	}
	state, err := r.Game.Restore(saved)
	if err != nil {
		return templates.Game{}, err
	}
	g := templates.Game{
		Name: r.Record.Name, Rules: r.Record.Setup.Rules, Title: r.Title, Role: role, Bygone: true,
		Status: state.Status().KnownTo(role), View: state.View(role), Audit: m.Audit(role),
	}
	for _, p := range r.Record.Players {
		if p.Role == role {
			g.Draw = slices.Clone(m.Draw)
			continue
		}
		g.Others = append(g.Others, p.Role)
		if p.Bot && !r.Record.Masked() {
			g.Bots = append(g.Bots, p.Role)
		}
	}
	return g, nil
}
