package templates

import (
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/engine"
)

// History answers HISTORY.
type History struct {
	// Turn is the one asked for, or 0 for all.
	Turn int
	// Page is the one asked for. The first may be given as 0.
	Page  int    `json:",omitempty"`
	Steps []Past `json:"-"`
	// Asides fill a page on which there is no step. Paging is nil if there is only one page.
	Asides []Aside `json:"-"`
	Paging *Paging `json:"-"`
	// TooLarge is true if the record is not enclosed, since no letter could carry it.
	TooLarge bool `json:",omitempty"`
}

// Command is how to ask for one of its pages.
func (h History) Command(page int) string {
	command := "HISTORY"
	if h.Turn > 0 {
		command += fmt.Sprint(" ", h.Turn)
	}
	if page > 1 {
		command += fmt.Sprint(" PAGE ", page)
	}
	return command
}

// Past is one step of a game, as a reader knew it then.
type Past struct {
	// Game is as it stood afterwards. Turn and Phase are those in which the step was taken.
	Game  Game
	Turn  int
	Phase string
	At    time.Time
	// News is true if orders were played, by any Mover. Otherwise it is the start,
	// a resumption, or an Ending reached between steps.
	News, Ending bool
	Mover        engine.Role
	// Ran is true of a step of sealed orders for which everyone's were in.
	Ran bool
	// Orders are empty unless the reader may know them.
	Orders []engine.Line
	// Repeat counts the steps so far that would have its title, if a replay has more than one.
	Repeat int
	// A step of an old game has a Title of its own, and perhaps Remarks. If it has no View, Lines are its orders.
	Title          string
	Remarks, Lines []string
	// Before is what was said since the step before. Only the last step has anything After.
	Before, After []Aside
}

// Aside is something done between steps, such as press, standing orders or a resignation.
type Aside struct {
	Kind   engine.ActKind
	Role   engine.Role
	At     time.Time
	Orders []engine.Line
	Press  *Press
	// Who took over a seat from Whom, if their names may be known. The host gave a Command, perhaps for Whom.
	Who, Whom, Command string
	// Refused is true if the orders that a master entered were wrong. Summary is that of a corrected result.
	Refused bool
	Summary string
	// Sealed is true of orders for the step that follows.
	Sealed bool
}

// Lodged returns the sealed orders among what came Before.
func (p Past) Lodged() []Aside {
	return slices.DeleteFunc(slices.Clone(p.Before), func(a Aside) bool { return !a.Sealed })
}

// Said returns what came Before, less the sealed orders.
func (p Past) Said() []Aside {
	return slices.DeleteFunc(slices.Clone(p.Before), func(a Aside) bool { return a.Sealed })
}

// Files returns the files that were passed on before the step, or after the last.
func (p Past) Files() (files []engine.File) {
	for _, aside := range slices.Concat(p.Before, p.After) {
		if aside.Press != nil {
			files = append(files, aside.Press.Files...)
		}
	}
	return files
}

// Letter returns the step's report, with the reader's orders and the press that came to them.
func (p Past) Letter() Letter {
	l := Letter{Game: p.Game, Report: true, News: p.News, Written: p.At}
	if p.Orders != nil {
		l.Receipt = &Receipt{Orders: p.Orders, Decides: true}
	}
	for _, aside := range p.Before {
		if aside.Press != nil && aside.Role != p.Game.Role {
			l.Press = append(l.Press, *aside.Press)
		}
	}
	return l
}
