package history

import (
	"errors"
	"slices"
	"strconv"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/templates"
)

// A page is filled by weight, in which a byte of an aside counts for one. Only what
// the reader may know has any, so where a page ends gives nothing away.
const (
	pageWeight = 200_000
	// A page has 100 steps, or 20 of one turn, which come with their positions and dice.
	stepWeight       = pageWeight / 100
	stepInFullWeight = pageWeight / 20
	// lineWeight is for the words that are put round each line of an aside.
	lineWeight = 40
)

// errStopReplay ends a replay.
var errStopReplay = errors.New("the rest is not wanted")

// pager keeps what falls on one page of a History.
type pager struct {
	history *templates.History
	wanted  int
	// page is the one being filled, and weight what it has so far.
	page, weight int
	// asides are those on the wanted page since its last step.
	asides []templates.Aside
	// limit is what one letter can enclose, and enclosed what the page being filled has so far.
	limit, enclosed FileLimit
}

// FileLimit is a number of files and their total size.
type FileLimit struct {
	Files int
	Bytes int64
}

// FillPage fills in one page of a History. It describes no step that is not on that page, and replays no further than
// it must. One turn's History brings that turn's files, so a page of it has no more of them than the limit allows.
func (r Replayer) FillPage(role engine.Role, h *templates.History, limit FileLimit) error {
	*h = templates.History{Turn: h.Turn, Page: h.Page, TooLarge: h.TooLarge}
	p := &pager{history: h, wanted: max(1, h.Page), page: 1, limit: limit}
	// A take-back can bring a turn round again.
	lastTakeBack := 0
	for seq, e := range slices.Backward(r.Record.Entries) {
		if e.Kind.Returns() {
			lastTakeBack = seq
			break
		}
	}
	var found, lastWanted bool
	after, err := r.replay(role, p.covers, func(s step) error {
		lastWanted = p.covers(s.in)
		if lastWanted {
			found = true
			return p.addStep(s)
		}
		if found && s.seq > lastTakeBack {
			return errStopReplay
		}
		return nil
	})
	if err == nil && lastWanted {
		err = p.addAsides(after)
	}
	if err != nil && !errors.Is(err, errStopReplay) {
		return err
	}
	p.finish()
	return nil
}

// covers reports whether the History is of the turn that a game is in. Its number may also be one in the names of
// turns, such as a year.
func (p *pager) covers(s engine.Status) bool {
	turn := p.history.Turn
	return turn == 0 || s.Turn == turn || spelling.Mentions(s.Phase, strconv.Itoa(turn))
}

// place finds room for something, and reports whether that is on the wanted page.
func (p *pager) place(weight int) (bool, error) {
	if p.weight >= pageWeight {
		p.turnPage()
	}
	p.weight += weight
	if p.page > p.wanted {
		return false, errStopReplay
	}
	return p.page == p.wanted, nil
}

func (p *pager) turnPage() {
	p.page++
	p.weight = 0
	p.enclosed = FileLimit{}
}

// makeRoomFor starts a page for an aside, unless it and its files fit on the present one.
func (p *pager) makeRoomFor(aside templates.Aside) {
	if p.history.Turn == 0 || aside.Press == nil || len(aside.Press.Files) == 0 {
		return
	}
	files := len(aside.Press.Files)
	var size int64
	for _, file := range aside.Press.Files {
		size += int64(file.Size)
	}
	tooMuch := p.enclosed.Files+files > p.limit.Files || p.enclosed.Bytes+size > p.limit.Bytes
	if p.weight >= pageWeight || tooMuch && p.enclosed.Files > 0 {
		p.turnPage()
	}
	p.enclosed.Files += files
	p.enclosed.Bytes += size
}

func (p *pager) addAsides(asides []templates.Aside) error {
	for _, aside := range asides {
		p.makeRoomFor(aside)
		wanted, err := p.place(weightOf(aside))
		if err != nil {
			return err
		}
		if wanted {
			p.asides = append(p.asides, aside)
		}
	}
	return nil
}

func (p *pager) addStep(s step) error {
	if err := p.addAsides(s.asides); err != nil {
		return err
	}
	weight := stepWeight
	if p.history.Turn > 0 {
		weight = stepInFullWeight
	}
	wanted, err := p.place(weight)
	if err != nil || !wanted {
		return err
	}
	past, err := s.describe()
	if err != nil {
		return err
	}
	past.Before = p.asides
	p.asides = nil
	p.history.Steps = append(p.history.Steps, past)
	return nil
}

func (p *pager) finish() {
	h := p.history
	if n := len(h.Steps); n > 0 {
		h.Steps[n-1].After = p.asides
	} else {
		h.Asides = p.asides
	}
	if p.page == 1 && p.wanted == 1 {
		return
	}
	h.Paging = &templates.Paging{Page: p.wanted}
	if p.page > p.wanted {
		h.Paging.Next = h.Command(p.page)
	} else {
		h.Paging.Pages = p.page
	}
	if p.wanted > 1 {
		h.Paging.First = h.Command(1)
	}
}

func weightOf(aside templates.Aside) int {
	weight := lineWeight
	for _, order := range aside.Orders {
		weight += lineWeight + len(order.Text)
	}
	if aside.Press != nil {
		for _, line := range aside.Press.Lines {
			weight += lineWeight + len(line)
		}
		for _, file := range aside.Press.Files {
			weight += 3*lineWeight + len(file.Name)
		}
	}
	return weight
}
