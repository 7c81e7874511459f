package campaign

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/induna/induna/engine"
)

// Roll is an umpire's secret roll, once it has been opened.
type Roll struct {
	// Words are the dice and their purpose, as the umpire typed them.
	Words string        `json:"words"`
	Key   engine.Digest `json:"key"`
	Faces []int         `json:"faces"`
	Total int           `json:"total"`
}

const mostDice, mostSides = 100, 1000

// diceWords takes a sign that stands apart from its dice too, so that no modifier can pass for part of the purpose.
var diceWords = regexp.MustCompile(`(?i)^(\d{0,4})d(\d{1,5}|%)((?: *[-+−–] *\d{1,6})*)(?:$|:? +[^-+−–\s])`)

var modifierWords = regexp.MustCompile(`([-+−–]) *(\d+)`)

// RollKey opens the roll in one entry, and no other.
func RollKey(seed engine.Digest, seq int) engine.Digest {
	return seed.Sign(fmt.Sprintf("campaign roll %d", seq))
}

// NewRoll rolls the dice that some words start with, such as "2d6+1 for the weather".
func NewRoll(key engine.Digest, words string) (Roll, error) {
	parts := diceWords.FindStringSubmatch(words)
	if parts == nil {
		return Roll{}, errors.New("a roll starts with its dice, such as d6 or 2d6+1, and goes on to say what it is for")
	}
	count := wholeNumber(cmp.Or(parts[1], "1"))
	sides := wholeNumber(strings.Replace(parts[2], "%", "100", 1))
	if count < 1 || count > mostDice || sides < 2 || sides > mostSides {
		return Roll{}, fmt.Errorf("a roll has from 1 to %d dice, with from 2 to %d sides", mostDice, mostSides)
	}
	roll := Roll{Words: words, Key: key}
	dice := engine.NewStream(key, roll.Digest())
	for range count {
		face := dice.Roll(sides)
		roll.Faces = append(roll.Faces, face)
		roll.Total += face
	}
	for _, modifier := range modifierWords.FindAllStringSubmatch(parts[3], -1) {
		if modifier[1] == "+" {
			roll.Total += wholeNumber(modifier[2])
		} else {
			roll.Total -= wholeNumber(modifier[2])
		}
	}
	return roll, nil
}

// Digest commits to the roll's key and words, and so to its dice.
func (r Roll) Digest() engine.Digest { return engine.OrdersDigest(r.Key, []string{r.Words}) }

// wholeNumber reads digits that a pattern has matched.
func wholeNumber(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
