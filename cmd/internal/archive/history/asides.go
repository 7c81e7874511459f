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

// handover is who took a seat from whom.
type handover struct{ to, from string }

// handovers returns the changes of player whose names may be known, by the numbers of their entries.
func (r Replayer) handovers() map[int]handover {
	all := map[int]handover{}
	if r.Record.Masked() {
		return all
	}
	for _, p := range r.Record.Players {
		holders := append(slices.Clone(p.Former), record.Stint{Name: p.Name})
		seqs, _ := record.Handovers(r.Record.Entries, p.Role, max(1, len(p.Former)))
		for i, seq := range seqs {
			// A record may name only the present holder.
			if p.Former == nil {
				all[seq] = handover{to: cmp.Or(p.Name, "the bot")}
			} else {
				all[seq] = handover{to: cmp.Or(holders[i+1].Name, "the bot"), from: cmp.Or(holders[i].Name, "the bot")}
			}
		}
	}
	return all
}

func (r Replayer) aside(e record.Entry, orders []engine.Line, h handover) templates.Aside {
	aside := templates.Aside{Kind: e.Kind, Role: e.Role, At: e.At.In(r.Zone), Orders: orders, Who: h.to, Whom: h.from}
	if e.ByHost() {
		aside.Command = strings.Join(e.Orders, " ")
		aside.Whom = e.For
	}
	aside.Refused = e.Kind == engine.ActEnter && e.Orders != nil
	aside.Summary = e.Correction().Summary
	if p := e.Press; p != nil {
		aside.Press = &templates.Press{From: e.Role, To: p.To, Open: p.Open, Lines: p.Lines, Files: p.Files}
	}
	return aside
}

// greyAsides returns the grey press that a reader may see. It comes first after the step that it followed, so that
// its place shows nothing of its author.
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

// amendment returns the lines of one, for a reader who may know them.
func amendment(e record.Entry, reader engine.Role) (lines []engine.Line) {
	if reader != e.Role && reader != engine.Umpire {
		return nil
	}
	for _, text := range e.Orders {
		lines = append(lines, engine.Line{Text: text, Verdict: engine.Accepted, Note: text})
	}
	return lines
}
