package campaign

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
)

// Rules is the name by which a campaign is asked for.
const Rules = "campaign"

// MostSeats is how many can be in play at once.
const MostSeats = 1000

// Master is the role of whoever runs a campaign: its umpire, or the person who looks after its program.
const Master = engine.Umpire

// Everyone stands for all the seats, in press and in the name of a file.
const Everyone engine.Role = "all"

// seatLetters has no dot, so that a seat's name can be told from the rest of a file's.
const seatLetters = `[a-z0-9_-]+`

var seatName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,29}$`)

// NamesMaster reports whether a word is one that players use for the Master.
func NamesMaster(word string) bool {
	return slices.Contains([]string{"umpire", "master", "gm"}, strings.ToLower(word))
}

// ReadSeat returns the seat or side that a word names, or says why it cannot name one.
func ReadSeat(word string) (engine.Role, error) {
	role := engine.Role(strings.ToLower(word))
	switch {
	case !seatName.MatchString(string(role)):
		return "", fmt.Errorf("%.40q cannot name a seat: use up to 30 of the letters a to z, digits, hyphens and underscores", word)
	case role.Reserved(), NamesMaster(word), role == "template":
		return "", fmt.Errorf("%q cannot name a seat, since it has another meaning in letters", word)
	}
	return role, nil
}

// CompareSeats puts names in the order that a person would, with p2 before p10.
func CompareSeats(a, b engine.Role) int {
	stemA := strings.TrimRight(string(a), "0123456789")
	stemB := strings.TrimRight(string(b), "0123456789")
	return cmp.Or(cmp.Compare(stemA, stemB), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}
