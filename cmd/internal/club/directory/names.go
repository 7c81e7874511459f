package directory

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/nameform"
	"github.com/induna/induna/templates"
)

var (
	oneLine = regexp.MustCompile(`^\P{Cc}{1,60}$`)
	// A name that a member chooses must be easy to type in a command, and pass for nothing else.
	chosenName   = regexp.MustCompile(`^\pL[\pL\pM\pN .,'’-]{0,39}$`)
	reservedName = regexp.MustCompile(`^(player\d*|(the)?(bot|master|host|moderator)|all)$`)
	playerNumber = regexp.MustCompile(`^player\d+$`)
)

// CheckName refuses what cannot be published as a name.
func CheckName(name string) error {
	switch {
	case !oneLine.MatchString(name):
		return errors.New("a name must be one line of 1 to 60 characters")
	case message.HasAddress(name):
		return errors.New("a name is published, so it must not hold a mail address")
	}
	return nil
}

// CheckGivenName refuses a name that the host cannot give anyone.
func CheckGivenName(name string) error {
	if playerNumber.MatchString(spelling.Fold(name)) {
		return fmt.Errorf("%q would be taken for the number of a member, so it cannot be a name", name)
	}
	return CheckName(name)
}

// NameInUse returns the error for a name that the host has given to two members.
func NameInUse(name string) error {
	return fmt.Errorf("another member is called %s; add an initial", nameform.Spoken(name))
}

// CheckChoice refuses a name that a member cannot take.
func CheckChoice(tx *clubtx.Tx, name string, id store.MemberID) error {
	reserved := reservedName.MatchString(nameform.Key(name)) || reservedName.MatchString(spelling.Fold(name))
	_, isPast := PastMember(tx, name)
	switch {
	case !chosenName.MatchString(name) || strings.Count(name, ",") > 1:
		return command.Wrong("A name starts with a letter, and has up to 40 letters, digits, spaces, hyphens, dots and apostrophes. " +
			"It may have a comma after a surname.")
	case reserved || message.StripKeys(name) != name:
		return command.Wrong("%q could be taken for something else, so it cannot be a name.", name)
	case isPast:
		return command.Wrong("The club's history has a past member called %s. If that is you, the host can give you that name and those games. "+
			"Until then, add an initial.", nameform.Spoken(name))
	case fitsAnother(tx, name, id, nameform.BySurname):
		return command.Wrong("Another member is called %s. Add an initial or a surname.", nameform.Spoken(name))
	}
	return nil
}

// CheckHostsChoice refuses a name that the host cannot give a member, since it would pass for another's.
func CheckHostsChoice(tx *clubtx.Tx, name string, id store.MemberID) error {
	if name == "" {
		return nil
	}
	if err := CheckGivenName(name); err != nil {
		return err
	}
	if fitsAnother(tx, name, id, nameform.InFull) {
		return NameInUse(name)
	}
	return nil
}

// fitsAnother reports whether a name fits that of anyone but one member, at least so well.
func fitsAnother(tx *clubtx.Tx, name string, id store.MemberID, least nameform.Fit) bool {
	for other := range tx.Store.Members().Named(nameform.Key(name)) {
		member := tx.Member(other)
		fit := nameform.Likeness(member.Name, name)
		// No command finds a past member by a part of their name.
		if other != id && fit >= least && (member.Membership != store.Past || fit == nameform.InFull) {
			return true
		}
	}
	return false
}

// Rename is the host's change to a member's published name. An empty one leaves their number.
func Rename(tx *clubtx.Tx, member store.Member, name string) (store.Member, error) {
	if err := CheckHostsChoice(tx, name, member.ID); err != nil {
		return member, err
	}
	TellRenamed(tx, member, name)
	member.Name = name
	return member, tx.SaveMember(member)
}

// TellRenamed tells a member that the host is giving them a name, unless it is the one that they have.
func TellRenamed(tx *clubtx.Tx, member store.Member, name string) {
	if name == member.Name || member.Membership == store.Past {
		return
	}
	was := member.PublicName()
	member.Name = name
	tx.Tell(templates.Note{Kind: templates.NoteRenamed, Name: was, Whom: member.PublicName()}, member.ID)
}
