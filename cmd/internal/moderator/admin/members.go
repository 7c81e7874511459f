package admin

import (
	"errors"
	"fmt"
	netmail "net/mail"
	"regexp"
	"strings"

	"github.com/induna/induna/cmd/internal/club/directory"
	"github.com/induna/induna/cmd/internal/club/merging"
	"github.com/induna/induna/cmd/internal/club/roster"
	"github.com/induna/induna/cmd/internal/club/spreadsheet"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// contact is someone as the host or a record names them.
type contact struct{ name, address string }

var nameAndAddress = regexp.MustCompile(`(?s)^(.*)<([^<>]*)>\s*$`)

// parseContact reads "anne@example.org" or "Anne <anne@example.org>". The name need not be quoted.
func parseContact(text string) (contact, error) {
	var name string
	if parsed, err := netmail.ParseAddress(text); err == nil && !strings.Contains(text, "(") {
		name = parsed.Name
		text = parsed.Address
	} else if found := nameAndAddress.FindStringSubmatch(text); found != nil {
		name = strings.Trim(strings.TrimSpace(found[1]), `"`)
		text = found[2]
	}
	address, err := message.ParseAddress(text)
	// Mail programs give the address as the name when they know no other.
	if err != nil || name == "" || strings.EqualFold(name, address) {
		return contact{address: address}, err
	}
	return contact{name: name, address: address}, directory.CheckName(name)
}

// enrol returns someone's membership, which is made if they have none. A new address with a past member's name is that member's.
func (a *Admin) enrol(t *moderator.Tx, who contact) (store.Member, error) {
	address, err := message.ParseAddress(who.address)
	if err != nil {
		return store.Member{}, err
	}
	if strings.EqualFold(address, a.m.Address) {
		return store.Member{}, fmt.Errorf("%s is the moderator's own address", address)
	}
	known, err := t.Store.Members().ByAddress(address)
	if errors.Is(err, store.ErrNotFound) {
		// The logbook may have given the next number to someone else.
		err = checkCaughtUp(t.Store)
	}
	if err != nil {
		return store.Member{}, err
	}
	if past, found := directory.PastMember(t.Club, who.name); found && known.ID == 0 {
		past.Membership = store.Active
		past.Addresses = []string{address}
		return past, t.Club.SaveMember(past)
	}
	if known.ID != 0 && who.name != "" {
		directory.TellRenamed(t.Club, known, who.name)
	}
	return t.Store.Members().Enrol(address, who.name)
}

// Person is a member as the host is shown them.
type Person struct {
	// Address is where their mail goes, and Name what records and the archive call them.
	Address    string           `json:"address"`
	Name       string           `json:"name"`
	Number     int              `json:"number"`
	Membership store.Membership `json:"membership"`
}

func personOf(m store.Member) Person {
	return Person{Address: m.Address(), Name: m.PublicName(), Number: int(m.ID), Membership: m.Membership}
}

// People lists the members, in order of joining.
func (a *Admin) People() ([]Person, error) {
	people := []Person{}
	err := a.m.Store.View(func(tx *store.Tx) error {
		members, err := tx.Members().All()
		for _, member := range members {
			if member.Into == 0 {
				people = append(people, personOf(member))
			}
		}
		return err
	})
	return people, err
}

// Rename changes the name of the member with an address, in all their games, and tells them. An empty one leaves only their number.
func (a *Admin) Rename(to Person) (renamed Person, err error) {
	err = a.updateClub(func(t *moderator.Tx) error {
		member, err := directory.FindForHost(t.Club, to.Address)
		if err != nil {
			return err
		}
		member, err = directory.Rename(t.Club, member, strings.TrimSpace(to.Name))
		renamed = personOf(member)
		return err
	})
	return renamed, err
}

// Roster is a club's members and ratings, as a spreadsheet saved them.
type Roster struct {
	File []byte
	// Encoding is empty for UTF-8, and for UTF-16 with a byte order mark.
	Encoding string
	roster.Options
}

// ImportRoster adds a roster, or none of it if any line is wrong.
func (a *Admin) ImportRoster(r Roster) (summary roster.Summary, err error) {
	err = a.updateClub(func(t *moderator.Tx) (err error) {
		summary, err = roster.Import(t.Club, spreadsheet.File{Data: r.File, Encoding: r.Encoding}, r.Options)
		return err
	})
	return summary, err
}

// Merger is a host's request to have one entry stand for another member. Each is an address, a name or "Player 7".
type Merger struct{ From, Into string }

// Merge carries one out, and returns the member who is left.
func (a *Admin) Merge(asked Merger) (left Person, err error) {
	err = a.updateClub(func(t *moderator.Tx) error {
		from, err := directory.FindForHost(t.Club, asked.From)
		if err != nil {
			return err
		}
		into, err := directory.FindForHost(t.Club, asked.Into)
		if err != nil {
			return err
		}
		into, err = merging.Merge(t.Club, from, into)
		left = personOf(into)
		return err
	})
	return left, err
}
