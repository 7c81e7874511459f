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
		if membership == store.Past {
			return w.Verb.Name == "ERASE" || w.Verb.Name == "CORRECT"
		}
		return membership != "" && membership != store.Erased && membership != store.Merged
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

// InFull returns the member, present or past, who has just that name. It reports false unless there is exactly one.
func InFull(tx *clubtx.Tx, name string) (store.Member, bool) {
	var found []store.Member
	for id := range tx.Store.Members().Named(nameform.Key(name)) {
		member := tx.Member(id)
		// Those whom it fits in full come first.
		if nameform.Likeness(member.Name, name) != nameform.InFull {
			break
		}
		found = append(found, member)
	}
	if len(found) != 1 {
		return store.Member{}, false
	}
	return found[0], true
}

// PastMember is InFull for a past member alone.
func PastMember(tx *clubtx.Tx, name string) (store.Member, bool) {
	member, found := InFull(tx, name)
	return member, found && member.Membership == store.Past
}

// FindForHost returns the member, present or past, whom the host means by an address, a whole name or "Player 7".
func FindForHost(tx *clubtx.Tx, typed string) (store.Member, error) {
	if strings.Contains(typed, "@") {
		member, err := tx.Store.Members().ByAddress(typed)
		if errors.Is(err, store.ErrNotFound) {
			return member, fmt.Errorf("%s is not a member's address", typed)
		}
		return member, err
	}
	found := Named(tx, typed, func(id store.MemberID) bool {
		return !slices.Contains([]store.Membership{"", store.Erased, store.Merged}, tx.Member(id).Membership)
	})
	switch {
	case found == nil:
		return store.Member{}, fmt.Errorf("no member is called %s; to list them, run: `induna member list`", typed)
	case len(found) > 1:
		return store.Member{}, ambiguous(found)
	case nameform.Key(found[0].PublicName()) != nameform.Key(typed) && !playerNumber.MatchString(spelling.Fold(typed)):
		return store.Member{}, fmt.Errorf("no member is called just %s; if you mean %s, give the whole name", typed, found[0].Name)
	}
	return found[0], nil
}
