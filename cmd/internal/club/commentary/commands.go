package commentary

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/oldgames"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// mostBytes is the longest that a comment or a statement can be, which is some 3,000 words.
const mostBytes = 20_000

// subject is a game of any kind that is being written about.
type subject struct {
	name    string
	over    bool
	master  store.MemberID
	old     *store.OldGame
	holders []holding
	// unit is what its steps are called. They are numbered from first to last, and an old game's have titles.
	unit        string
	first, last int
}

// holding is someone's time in a seat.
type holding struct {
	role   engine.Role
	member store.MemberID
}

// Comment carries out COMMENT, by which a master writes about one step of a game.
func Comment(tx *clubtx.Tx, w *command.Words) error {
	s, err := takeSubject(tx, w)
	if err != nil {
		return err
	}
	if !s.isMaster(tx) {
		return command.Wrong("Only a master can send COMMENT. Once a game is over, each of its players can send a STATEMENT.")
	}
	w.Take("STEP", "TURN")
	step, err := strconv.Atoi(w.Next())
	if err != nil {
		return command.Suggest("COMMENT "+s.name+" 7: your comment", "COMMENT needs a game, the number of a %s, a colon and the comment.", s.unit)
	}
	var titles []string
	if s.old != nil && !s.old.Campaign {
		titles, err = oldgames.StepTitles(tx, *s.old)
		if err != nil {
			return err
		}
		s.last = len(titles) - 1
	}
	switch {
	case s.last < s.first:
		return command.Wrong("%s has only a result, and no %s to comment on.", s.name, s.unit)
	case step < s.first || step > s.last:
		return command.Wrong("%s has no %s %d. They go from %d to %d.", s.name, s.unit, step, s.first, s.last)
	}
	c := store.Comment{Game: s.name, Step: step, Author: tx.Sender.ID}
	about := fmt.Sprint(s.unit, " ", step)
	if titles != nil {
		c.Title = titles[step]
		about += " (" + c.Title + ")"
	}
	return keep(tx, w, c, templates.Note{Name: s.name, Whom: about, Void: !s.over})
}

// Statement carries out STATEMENT, by which a player has their say once a game is over.
// A master may enter one for a player of an old game, and may remove anyone's.
func Statement(tx *clubtx.Tx, w *command.Words) error {
	s, err := takeSubject(tx, w)
	if err != nil {
		return err
	}
	if !s.over && s.old == nil {
		return command.Wrong("%s is not over, so it is too soon for a statement.", s.name)
	}
	var role string
	if w.Take("AS") {
		role = w.Next()
	}
	held := slices.DeleteFunc(slices.Clone(s.holders), func(h holding) bool {
		return role != "" && spelling.Fold(string(h.role)) != spelling.Fold(role)
	})
	own := slices.IndexFunc(held, func(h holding) bool {
		return h.member != 0 && cmp.Or(tx.Member(h.member).Into, h.member) == tx.Sender.ID
	})
	var h holding
	switch {
	case own >= 0:
		h = held[own]
	case !s.isMaster(tx):
		return command.Wrong("You did not play %s, so you cannot make that statement.", strings.TrimPrefix(role+" in "+s.name, " "))
	case role == "" || len(held) == 0:
		return command.Wrong("Say whose statement it is with AS and one of the sides of %s, before the colon.", s.name)
	case w.Text == nil:
		return removeStatements(tx, w, s.name, held)
	case s.old == nil:
		return command.Wrong("In a game that was played here, only the player can make a statement.")
	default:
		h = held[len(held)-1]
	}
	if tx.Store.Members().IsErased(h.member) {
		return command.Wrong("That player has been erased, so nothing of theirs can be kept.")
	}
	c := store.Comment{Game: s.name, Statement: true, Role: h.role, Author: h.member}
	return keep(tx, w, c, templates.Note{Name: s.name, Own: true, Whom: cmp.Or(spelling.Capitalise(string(h.role)), tx.NameOf(h.member))})
}

// removeStatements takes down those of all who held a seat.
func removeStatements(tx *clubtx.Tx, w *command.Words, game string, held []holding) error {
	if err := takeRemove(w); err != nil {
		return err
	}
	removed := false
	for _, h := range held {
		c := store.Comment{Game: game, Statement: true, Role: h.role, Author: h.member}
		if !tx.Store.Comments().Has(c) {
			continue
		}
		removed = true
		if err := tx.Store.Comments().Delete(c); err != nil {
			return fmt.Errorf("removing a statement: %w", err)
		}
	}
	if !removed {
		return command.Wrong("There is no such statement to remove.")
	}
	tx.Answer(templates.Note{Kind: templates.NoteCommented, Name: game, Own: true, Whom: spelling.Capitalise(string(held[0].role))})
	return nil
}

func takeRemove(w *command.Words) error {
	if !w.Take("REMOVE", "DELETE") {
		return w.Lacks("a colon and then the text, or else the word REMOVE")
	}
	return w.End()
}

// keep stores a comment with the command's text or, for REMOVE, deletes it.
func keep(tx *clubtx.Tx, w *command.Words, c store.Comment, note templates.Note) error {
	note.Kind = templates.NoteCommented
	if w.Text == nil {
		if err := takeRemove(w); err != nil {
			return err
		}
		if !tx.Store.Comments().Has(c) {
			return command.Wrong("You have written nothing there to remove.")
		}
		tx.Answer(note)
		return tx.Store.Comments().Delete(c)
	}
	if err := w.End(); err != nil {
		return err
	}
	text := engine.WithoutAddresses(message.StripKeys(strings.Join(w.Text, "\n")))
	if len(text) > mostBytes {
		return command.Wrong("That has %s, and the most is %s.", spelling.Size(len(text)), spelling.Size(mostBytes))
	}
	c.At = tx.Now.UTC()
	c.Lines = strings.Split(text, "\n")
	note.Lines = c.Lines
	tx.Answer(note)
	return tx.Store.Comments().Put(c)
}

func (s subject) isMaster(tx *clubtx.Tx) bool {
	from := tx.Sender
	return from.Seat == nil && (from.Host || tx.Policy.IsMaster(from.Member) || s.master != 0 && s.master == from.ID)
}

// takeSubject takes a game's name, which may be left out in a reply about one.
func takeSubject(tx *clubtx.Tx, w *command.Words) (subject, error) {
	var name string
	if tx.Sender.Seat != nil && !tx.Store.NameTaken(w.Peek()) {
		name = tx.Sender.Seat.Game
	} else {
		name = w.Next()
	}
	switch {
	case name == "":
		return subject{}, w.Lacks("the name of a game")
	case tx.Store.Games().Has(name):
		return ownGame(tx, name)
	case tx.Store.Campaigns().Has(name):
		return ownCampaign(tx, name)
	case tx.Store.OldGames().Has(name):
		return oldGame(tx, name)
	}
	return subject{}, command.Wrong("There is no game called %s.", name)
}

func ownGame(tx *clubtx.Tx, name string) (subject, error) {
	g, err := tx.Store.Games().Get(name)
	s := subject{name: g.Name, over: g.Status.Over(), master: g.Master, unit: "step", last: g.Ledger.Proof.Step}
	for _, seat := range g.Seats {
		for _, t := range seat.Tenures() {
			s.holders = append(s.holders, holding{role: seat.Role, member: t.Member})
		}
	}
	return s, err
}

func ownCampaign(tx *clubtx.Tx, name string) (subject, error) {
	c, err := campaigns.Load(tx, name)
	if err != nil {
		return subject{}, err
	}
	s := subject{name: c.Name, over: c.Stage == store.Over, unit: "turn", last: c.LastPlayed()}
	seats, err := c.Players()
	if err != nil {
		return s, err
	}
	for _, seat := range seats {
		s.holders = append(s.holders, holding{role: seat.Role, member: seat.Member})
	}
	master, err := c.Seat(campaign.Master)
	if err != nil {
		return s, err
	}
	s.master = master.Member
	return s, nil
}

func oldGame(tx *clubtx.Tx, name string) (subject, error) {
	g, err := tx.Store.OldGames().Get(name)
	s := subject{name: g.Name, over: true, old: &g, unit: "step"}
	if g.Campaign {
		s.unit = "turn"
		s.last = g.Status.Turn
	}
	for _, seat := range g.Seats {
		if seat.Holders == nil {
			s.holders = append(s.holders, holding{role: seat.Role})
		}
		for _, holder := range seat.Holders {
			s.holders = append(s.holders, holding{role: seat.Role, member: holder.Member})
		}
	}
	return s, err
}
