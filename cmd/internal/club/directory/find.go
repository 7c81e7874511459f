// Package directory finds members by their names, and decides which names they may have.
//
// Members are known to each other only by name. Nobody but a master can find one by an address, or find one who has left.
package directory

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/paging"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/nameform"
	"github.com/induna/induna/templates"
)

const (
	// mostNameWords is the most words that are tried as one name.
	mostNameWords = 8
	// mostChoices is the most members who are named when words could mean several.
	mostChoices = 8
)

// UnknownError wraps the mistake of words that name nobody.
type UnknownError struct{ error }

func (e UnknownError) Unwrap() error { return e.error }

// Take takes someone's name in either order, their first name, or "Player 7". A master may give an address too.
func Take(tx *clubtx.Tx, w *command.Words) (store.Member, error) {
	if w.Empty() {
		return store.Member{}, w.Lacks("a member's name")
	}
	// To anyone else, finding an address would show whose it is.
	if asMaster(tx, w) {
		member, err := tx.Store.Members().ByAddress(w.Peek())
		if err == nil {
			w.Next()
		}
		if !errors.Is(err, store.ErrNotFound) {
			return member, err
		}
	}
	for n := min(mostNameWords, len(w.Rest)); n > 0; n-- {
		found := Named(tx, w.Phrase(n), Findable(tx, w))
		if len(found) == 1 {
			w.Rest = w.Rest[n:]
			return found[0], nil
		}
		if found != nil {
			return store.Member{}, ambiguous(found)
		}
	}
	return store.Member{}, UnknownError{unknown(tx, w)}
}

// TakeLast takes a name that must end the command.
func TakeLast(tx *clubtx.Tx, w *command.Words) (store.Member, error) {
	member, err := Take(tx, w)
	if err != nil {
		return member, err
	}
	return member, w.End()
}

func asMaster(tx *clubtx.Tx, w *command.Words) bool {
	return tx.Sender.Host || w.Verb.Access == command.Masters && tx.Policy.IsMaster(tx.Sender.Member)
}

// Findable picks those whom a command can name.
func Findable(tx *clubtx.Tx, w *command.Words) func(store.MemberID) bool {
	if !asMaster(tx, w) {
		return tx.Store.Members().IsActive
	}
	return func(id store.MemberID) bool {
		membership := tx.Member(id).Membership
		return membership != "" && membership != store.Erased
	}
}

// Named returns the members whom some words fit best. If there are many, it returns only the first few.
func Named(tx *clubtx.Tx, typed string, findable func(store.MemberID) bool) []store.Member {
	if folded := spelling.Fold(typed); playerNumber.MatchString(folded) {
		number, err := strconv.Atoi(strings.TrimPrefix(folded, "player"))
		if err == nil && findable(store.MemberID(number)) {
			return []store.Member{tx.Member(store.MemberID(number))}
		}
	}
	var found []store.Member
	best := nameform.ByFirstName
	for id := range tx.Store.Members().Named(nameform.Key(typed)) {
		if !findable(id) {
			continue
		}
		member := tx.Member(id)
		fit := nameform.Likeness(member.Name, typed)
		if fit == nameform.NoMatch {
			continue
		}
		// A word that is one member's first name and another's surname could mean either.
		fit = max(fit, nameform.ByFirstName)
		if fit < best || len(found) > mostChoices {
			break
		}
		if fit > best {
			best = fit
			found = nil
		}
		found = append(found, member)
	}
	slices.SortFunc(found, func(a, b store.Member) int { return cmp.Compare(a.ID, b.ID) })
	return found
}

func ambiguous(found []store.Member) error {
	var choices []string
	for _, member := range found {
		choices = append(choices, fmt.Sprintf("%s (Player %d)", nameform.Spoken(member.Name), member.ID))
	}
	if len(choices) > mostChoices {
		choices = append(choices[:mostChoices], "someone else")
	}
	return command.Wrong("That could be %s. Write the whole name, or the word Player and the number.", spelling.List(choices, "or"))
}

func unknown(tx *clubtx.Tx, w *command.Words) error {
	if strings.Contains(w.Peek(), "@") && w.Verb.Access != command.Masters {
		return command.Wrong("Members are known to each other by name, and never by address. MEMBERS lists the names.")
	}
	if len(w.Rest) > 1 && strings.EqualFold(w.Peek(), "player") {
		return command.Wrong("Player %s is not a member now. MEMBERS lists those who are.", w.Rest[1])
	}
	if near, ok := nearest(tx, w); ok {
		return command.Wrong("No member is called %s. Is it %s?", w.Peek(), nameform.Spoken(near.Name))
	}
	return command.Wrong("No member is called %s.", w.Peek())
}

// nearest finds whose name the next word, or the next two, may be a typo for.
func nearest(tx *clubtx.Tx, w *command.Words) (store.Member, bool) {
	if !tx.MayGuess() {
		return store.Member{}, false
	}
	findable := Findable(tx, w)
	for n := min(2, len(w.Rest)); n > 0; n-- {
		owners := map[string]store.MemberID{}
		var forms []string
		for _, form := range tx.Store.Members().NamesNear(w.Phrase(n)) {
			for id := range tx.Store.Members().Named(form) {
				if findable(id) {
					owners[form] = id
					forms = append(forms, form)
					break
				}
			}
		}
		if form, ok := spelling.Nearest(w.Phrase(n), forms); ok {
			return tx.Member(owners[form]), true
		}
	}
	return store.Member{}, false
}

// Page answers MEMBERS with those who can be challenged.
func Page(tx *clubtx.Tx, q templates.Question) (templates.Note, error) {
	members, total, err := tx.Store.Members().List(store.MembersByName, paging.Window(q, paging.Lines))
	if err != nil {
		return templates.Note{}, err
	}
	note := templates.Note{Kind: templates.NoteMembers, Paging: paging.Footer(q, paging.Lines, total)}
	for _, member := range members {
		note.Lines = append(note.Lines, member.PublicName())
	}
	return note, nil
}
