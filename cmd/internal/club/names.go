package club

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

var (
	oneLine = regexp.MustCompile(`^\P{Cc}{1,60}$`)
	// A name that a member chooses must be easy to type in a command, and pass for nothing else.
	chosenName = regexp.MustCompile(`^\pL[\pL\pM\pN .'’-]{0,39}$`)
	keptName   = regexp.MustCompile(`^(player\d*|(the)?(bot|master|host|moderator)|all)$`)
)

// CheckName refuses what cannot be published as a name.
func CheckName(name string) error {
	switch {
	case !oneLine.MatchString(name):
		return errors.New("a name must be one line of 1 to 60 characters")
	case mailer.HasAddress(name):
		return errors.New("a name is published, so it must not hold a mail address")
	}
	return nil
}

// checkChoice refuses a name that a member cannot take.
func (m *Meeting) checkChoice(name string, id store.MemberID) error {
	all, err := m.Tx.Members()
	switch {
	case err != nil:
		return err
	case !chosenName.MatchString(name):
		return wrong("A name starts with a letter, and has up to 40 letters, digits, spaces, hyphens, dots and apostrophes.")
	case keptName.MatchString(spelling.Fold(name)) || mailer.StripKeys(name) != name:
		return wrong("%q could be taken for something else, so it cannot be a name.", name)
	case slices.ContainsFunc(all, func(other store.Member) bool {
		return other.ID != id && named([]store.Member{other}, name, false) != nil
	}):
		return wrong("Another member is called %s. Add an initial or a surname.", name)
	}
	return nil
}

// member takes someone's name, the first words of it, or "Player 7". A master may give an address too.
func (m *Meeting) member(w *words) (store.Member, error) {
	all, err := m.Tx.Members()
	if err != nil {
		return store.Member{}, err
	} else if w.empty() {
		return store.Member{}, w.lacks("a member's name")
	}
	// To anyone else, finding an address would show whose it is.
	master := m.from.Host || w.verb.access == masters && m.isMaster(m.from.Member)
	all = slices.DeleteFunc(all, func(member store.Member) bool {
		return member.Membership == store.Erased || !master && member.Membership != store.Active
	})
	for n := min(8, len(w.rest)); n > 0; n-- {
		found := named(all, strings.Join(w.rest[:n], " "), master)
		if len(found) == 1 {
			w.rest = w.rest[n:]
			return found[0], nil
		}
		var choices []string
		for _, member := range found {
			choices = append(choices, fmt.Sprintf("%s (Player %d)", member.Name, member.ID))
		}
		if choices != nil {
			return store.Member{}, wrong("That could be %s. Write the whole name, or the word Player and the number.", spelling.List(choices, "or"))
		}
	}
	return store.Member{}, unknownMember(all, w)
}

func named(all []store.Member, typed string, byAddress bool) (found []store.Member) {
	folded := spelling.Fold(typed)
	var starts []store.Member
	for _, member := range all {
		first, _, _ := strings.Cut(member.Name, " ")
		switch {
		case folded == "":
		case byAddress && member.Has(typed), folded == fmt.Sprint("player", member.ID):
			return []store.Member{member}
		case folded == spelling.Fold(member.Name):
			found = append(found, member)
		case folded == spelling.Fold(first):
			starts = append(starts, member)
		}
	}
	if found == nil {
		return starts
	}
	return found
}

func unknownMember(all []store.Member, w *words) error {
	if strings.Contains(w.peek(), "@") && w.verb.access != masters {
		return wrong("Members are known to each other by name, and never by address. MEMBERS lists the names.")
	}
	if len(w.rest) > 1 && strings.EqualFold(w.peek(), "player") {
		return wrong("Player %s is not a member now. MEMBERS lists those who are.", w.rest[1])
	}
	var names spelling.Names
	for _, member := range all {
		first, _, _ := strings.Cut(member.Name, " ")
		names.Add(member.PublicName(), first)
	}
	if near, ok := names.Nearest(w.peek()); ok {
		return wrong("No member is called %s. Is it %s?", w.peek(), near)
	}
	return wrong("No member is called %s.", w.peek())
}

// onlyMember takes a name that must end the command.
func (m *Meeting) onlyMember(w *words) (store.Member, error) {
	member, err := m.member(w)
	if err == nil {
		err = w.end()
	}
	return member, err
}

// person returns a member whom a stored record names. A damaged one has already failed the transaction.
func (m *Meeting) person(id store.MemberID) store.Member {
	member, _ := m.Tx.Member(id)
	member.ID = id
	return member
}

// name is empty for a bot.
func (m *Meeting) name(id store.MemberID) string {
	if id == 0 {
		return ""
	}
	return m.person(id).PublicName()
}

// save stores a member, who may be the sender.
func (m *Meeting) save(member store.Member) error {
	if member.ID == m.from.ID {
		m.from.Member = member
	}
	return m.Tx.PutMember(&member)
}
