package rulings

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/club/authority"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/deadlines"
	"github.com/induna/induna/cmd/internal/club/seats"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// takeOrders takes the side that a command is for, which must end its words, and returns the orders after its colon.
func takeOrders(tx *clubtx.Tx, w *command.Words, g *gametx.Game, roles []engine.Role) (engine.Role, []string, error) {
	w.Take("FOR")
	role, named := takeSide(tx, w, g, roles)
	if !named {
		return "", nil, command.Wrong("After the game, name the side whose orders they are: %s.", listSides(tx, g, roles))
	}
	var notation spelling.Notation
	if notated, is := g.Match.State.View(role).(spelling.Notated); is {
		notation = notated.Notation()
	}
	lines, err := takeLines(w, notation)
	return role, lines, err
}

// takeLines returns what follows a command's colon, with one order to a line and no comments.
func takeLines(w *command.Words, notation spelling.Notation) (lines []string, err error) {
	if w.Text == nil || !w.Empty() {
		return nil, w.Lacks("a colon, and then the lines that are to be played")
	}
	for _, piece := range notation.Cut(strings.Split(message.StripKeys(strings.Join(w.Text, "\n")), "\n")) {
		switch {
		case piece.Kind == spelling.Comment:
		case piece.Kind == spelling.Doubtful:
			return nil, command.Wrong("In %q: %s", piece.Typed, piece.Doubt)
		case engine.HoldsAddress(piece.Text):
			return nil, command.Wrong("%q holds a mail address, and the game's record would publish it.", piece.Text)
		default:
			lines = append(lines, piece.Text)
		}
	}
	if lines == nil {
		return nil, w.Lacks("some lines after its colon")
	}
	return lines, nil
}

// Submit carries out SUBMIT, which enters orders that a player has sent some other way.
func Submit(tx *clubtx.Tx, w *command.Words) error {
	g, err := takeGame(tx, w)
	if err != nil {
		return err
	}
	if g.Clock.Halted {
		return command.Wrong("The game %s is paused. Put RESUME on the line before.", g.Name)
	}
	people := slices.DeleteFunc(g.Ledger.Playing(), func(role engine.Role) bool { return g.Seat(role).Bot() })
	role, lines, err := takeOrders(tx, w, g, people)
	if err != nil {
		return err
	}
	reading := g.Match.State.View(role).Check(lines)
	if reading.OutOfTurn {
		return command.Wrong("The game %s is not waiting for orders from %s.", g.Name, role)
	}
	faults := faultsIn(reading)
	if faults != nil && g.OpenPosition() {
		return command.Wrong("%s", strings.Join(faults, " "))
	}
	if err := authority.JournalHost(tx, g, w.Verb.Name); err != nil {
		return err
	}
	note := authority.Signed(tx, g, templates.Note{Kind: templates.NoteSubmitted, Role: role})
	if faults != nil {
		return refuseInTheOpen(tx, g, note, faults)
	}
	announceWithLines(tx, g, note, lines)
	note.Lines = lines
	tx.Answer(note)
	if err := g.Apply(engine.Act{Kind: engine.ActEnter, Role: role, At: tx.At()}); err != nil {
		return err
	}
	return play(tx, g, g.Seat(role), reading)
}

func faultsIn(reading engine.Reading) (faults []string) {
	for _, line := range reading.Lines {
		if line.Verdict == engine.Wrong {
			faults = append(faults, fmt.Sprintf("%q cannot be played. %s", line.Text, line.Note))
		} else if line.Verdict != engine.Accepted {
			faults = append(faults, fmt.Sprintf("%q is not an order.", line.Text))
		}
	}
	return faults
}

// refuseInTheOpen records and announces orders that were wrong. Why they were may show something of the player's
// secrets, so only the player is told that. Even a plain refusal would let a master search those out unseen.
func refuseInTheOpen(tx *clubtx.Tx, g *gametx.Game, note templates.Note, faults []string) error {
	note.Kind = templates.NoteNotSubmitted
	tx.Answer(note)
	announceWithLines(tx, g, note, faults)
	return g.Apply(engine.Act{Kind: engine.ActEnter, Role: note.Role, At: tx.At(), Lines: []string{engine.EnteredInVain}})
}

// announceWithLines tells all the players. Only the player of the note's role is shown the lines.
func announceWithLines(tx *clubtx.Tx, g *gametx.Game, note templates.Note, lines []string) {
	player := g.Seat(note.Role).Member
	tx.Tell(note, slices.DeleteFunc(clubtx.Seated(&g.Game), func(id store.MemberID) bool { return id == player })...)
	note.Lines = lines
	note.Own = true
	tx.Tell(note, player)
}

// play gives a game a seat's orders, which count as having come in time.
func play(tx *clubtx.Tx, g *gametx.Game, seat *store.Seat, reading engine.Reading) error {
	act := engine.Act{Kind: engine.ActOrders, Role: seat.Role, At: tx.At(), Lines: reading.Orders()}
	if reading.Decides && !reading.Interim && g.Status.Lacks(seat.Role) {
		if err := deadlines.NoteOrders(tx, &g.Game, seat, time.Time{}); err != nil {
			return err
		}
	}
	if err := g.ForgetAnswer(seat.Role); err != nil {
		return err
	}
	g.ReportTo(seat.Role)
	if err := seats.Apply(tx, g, act); err != nil {
		return err
	}
	return seats.RunIfReady(tx, g, tx.At())
}

// Amend carries out AMEND, which plays the last phase again with some of one side's orders changed.
func Amend(tx *clubtx.Tx, w *command.Words) error {
	g, err := takeGame(tx, w)
	if err != nil {
		return err
	}
	role, lines, err := takeOrders(tx, w, g, g.Ledger.Roles)
	if err != nil {
		return err
	}
	note := templates.Note{Kind: templates.NoteAmended, Role: role}
	if g.OpenPosition() {
		note.Lines = lines
	}
	err = correctPlay(tx, w, g, engine.Act{Kind: engine.ActAmend, Role: role, Lines: lines}, note)
	if refused, is := errors.AsType[*engine.CorrectionError](err); is && g.Status.Sealed && !g.OpenPosition() {
		return refuseInTheOpen(tx, g, authority.Signed(tx, g, note), []string{refused.Reason})
	}
	if err != nil {
		return asMistake(err)
	}
	return seats.PardonSeat(tx, g, g.Seat(role))
}

// Edit carries out EDIT, which changes a position.
func Edit(tx *clubtx.Tx, w *command.Words) error {
	g, err := takeGame(tx, w)
	if err != nil {
		return err
	}
	lines, err := takeLines(w, spelling.Notation{Divide: func(phrase string) []string { return strings.Split(phrase, ",") }})
	if err != nil {
		return err
	}
	if err := correctPlay(tx, w, g, engine.Act{Kind: engine.ActEdit, Lines: lines}, templates.Note{Kind: templates.NoteEdited}); err != nil {
		return asMistake(err)
	}
	for _, seat := range g.Seats {
		if seat.Nobody && !g.Ledger.Out(seat.Role) {
			return command.Wrong("Nobody plays %s in %s, so it cannot be given a unit or a centre.", seat.Role, g.Name)
		}
	}
	return seats.RunIfReady(tx, g, tx.At())
}

// correctPlay makes a step that puts a game in another position, and announces it.
func correctPlay(tx *clubtx.Tx, w *command.Words, g *gametx.Game, act engine.Act, note templates.Note) error {
	if err := authority.JournalHost(tx, g, w.Verb.Name); err != nil {
		return err
	}
	act.At = tx.At()
	err := seats.Apply(tx, g, act)
	if errors.Is(err, engine.ErrNothingPlayed) {
		return command.Wrong("The game %s stands at its start, so there is no phase to amend. SUBMIT enters orders for this one.", g.Name)
	}
	if err != nil {
		return err
	}
	note = authority.Signed(tx, g, note)
	tx.Announce(&g.Game, note)
	tx.Answer(note)
	return withdrawAllKeys(g)
}

// asMistake makes the reason why a correction cannot be made into the refusal of its letter.
func asMistake(err error) error {
	if refused, is := errors.AsType[*engine.CorrectionError](err); is {
		return command.Wrong("%s", refused.Reason)
	}
	return err
}

// withdrawAllKeys sees that orders which were written for a position that is gone are not played in its place.
func withdrawAllKeys(g *gametx.Game) error {
	for _, role := range g.Ledger.Roles {
		if err := g.WithdrawKeys(role); err != nil {
			return err
		}
	}
	return nil
}
