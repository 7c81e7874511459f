package oldfiles

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/induna/induna/cmd/internal/club/oldgames"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/nameform"
)

// These are the words that an outcome can have, beside the names of its players and sides.
var (
	winWords  = strings.Fields("w win wins won winner winners winning victory victorious solo beat beats defeated def d defeats over")
	drawWords = strings.Fields("draw draws drawn drew tie tied stalemate dias shared")
	lossWords = strings.Fields("l loss lose loses lost defeat resigned resigns forfeit forfeits forfeited conceded concedes eliminated survived")
	voidWords = strings.Fields("void abandoned cancelled canceled unfinished noresult")
	idleWords = strings.Fields("a an the and by for to between among with in game was is way player players all everyone vs v " +
		"two three four five six seven decisive marginal major minor points on")
)

var (
	halves   = regexp.MustCompile(`^(½|1/2|0?[.,]5)( ?[-–:] ?(½|1/2|0?[.,]5))?$|^=$`)
	oneNil   = regexp.MustCompile(`^([01]) ?[-–:] ?([01])$`)
	wayCount = regexp.MustCompile(`^\d+(way|wd|w)?$`)
	remark   = regexp.MustCompile(`\([^()]*\)`)
)

// wordsOf folds each word of a text.
func wordsOf(text string) (words []string) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;:/&+()-", r) }) {
		if folded := spelling.Fold(word); folded != "" {
			words = append(words, folded)
		}
	}
	return words
}

// readFate reads how one player did. It reports Left for a game with no result.
func readFate(written string) (store.Fate, error) {
	switch word := spelling.Fold(written); {
	case halves.MatchString(written), word == "d", slices.Contains(drawWords, word):
		return store.Drew, nil
	case word == "1", slices.Contains(winWords, word):
		return store.Won, nil
	case word == "0", slices.Contains(lossWords, word):
		return store.Lost, nil
	case slices.Contains(voidWords, word):
		return store.Left, nil
	}
	return 0, fmt.Errorf("%.40q is not an outcome for one player; write won, drew, lost or no result", written)
}

// readOutcome gives each side its fate, from some words about the whole game. It reports whether the game had no result.
func readOutcome(written string, sides []oldgames.Side) (void bool, err error) {
	if written == "" {
		return false, errors.New("it has no outcome; for a game that was not finished, write no result")
	}
	if score := oneNil.FindStringSubmatch(written); score != nil && score[1] != score[2] && len(sides) == 2 {
		giveFates(sides, []int{strings.Index("10", score[1])}, store.Won, store.Lost)
		return false, nil
	}
	if fate, err := readFate(written); err == nil && namedIn(wordsOf(written), sides) == nil {
		return fate == store.Left, giveFirsts(sides, fate)
	}
	verdict, err := readVerdict(wordsOf(written), sides)
	if err != nil {
		// Words in brackets may be no more than a remark.
		verdict, err = readVerdict(wordsOf(remark.ReplaceAllString(written, " ")), sides)
	}
	if err != nil {
		return false, fmt.Errorf("the outcome %.60q %w; write the winner's name or side, or draw", written, err)
	}
	verdict.apply(sides)
	return false, nil
}

// giveFirsts takes a fate that names nobody for the first player's.
func giveFirsts(sides []oldgames.Side, fate store.Fate) error {
	switch {
	case fate == store.Drew:
		giveFates(sides, nil, store.Drew, store.Drew)
	case fate == store.Left:
		giveFates(sides, nil, store.Lost, store.Lost)
	case len(sides) != 2:
		return errors.New("the outcome does not say who won")
	case fate == store.Won:
		giveFates(sides, []int{0}, store.Won, store.Lost)
	default:
		giveFates(sides, []int{0}, store.Lost, store.Won)
	}
	return nil
}

func giveFates(sides []oldgames.Side, named []int, theirs, others store.Fate) {
	for i := range sides {
		sides[i].Fate = others
		if slices.Contains(named, i) {
			sides[i].Fate = theirs
		}
	}
}

// verdict is a fate, and the sides that had it.
type verdict struct {
	fate  store.Fate
	sides []int
}

func (v verdict) apply(sides []oldgames.Side) {
	switch {
	case v.fate == store.Lost:
		giveFates(sides, v.sides, store.Lost, store.Won)
	case v.sides == nil:
		giveFates(sides, nil, store.Drew, store.Drew)
	default:
		giveFates(sides, v.sides, v.fate, store.Lost)
	}
}

// readVerdict takes such words as "Anne won", "Zulu victory", "Anne beat Bob" or "draw: France, Italy".
func readVerdict(words []string, sides []oldgames.Side) (verdict, error) {
	var before, after []int
	var verb string
	for len(words) > 0 {
		fitting, length := mention(words, sides)
		word := words[0]
		switch {
		case len(fitting) > 1:
			return verdict{}, fmt.Errorf("could mean more than one player by %q", word)
		case length > 0 && verb == "":
			before = append(before, fitting[0])
		case length > 0:
			after = append(after, fitting[0])
		case slices.Contains(idleWords, word) || wayCount.MatchString(word):
		case verb == "" && slices.Contains(slices.Concat(winWords, drawWords, lossWords), word):
			verb = word
		default:
			return verdict{}, fmt.Errorf("has %q, which is none of the game's players or sides", word)
		}
		words = words[max(1, length):]
	}
	return verdictOf(verb, before, after, len(sides))
}

// verdictOf is given the sides that were named before the verb, and after it.
func verdictOf(verb string, before, after []int, seats int) (verdict, error) {
	switch {
	case slices.Contains(drawWords, verb) || verb == "d" && before == nil:
		return verdict{fate: store.Drew, sides: append(before, after...)}, nil
	case before == nil && after == nil:
		return verdict{}, errors.New("does not say who won")
	case !slices.Contains(lossWords, verb) && before != nil:
		return verdict{fate: store.Won, sides: before}, nil
	case !slices.Contains(lossWords, verb) && !slices.Contains([]string{"beat", "beats", "defeated", "def", "defeats", "over"}, verb):
		return verdict{fate: store.Won, sides: after}, nil
	case before != nil && after != nil:
		return verdict{fate: store.Won, sides: after}, nil
	case before != nil && seats == 2:
		return verdict{fate: store.Lost, sides: before}, nil
	}
	return verdict{}, errors.New("does not say who won")
}

func namedIn(words []string, sides []oldgames.Side) []int {
	fitting, _ := mention(words, sides)
	return fitting
}

// mention finds the sides that the longest run of some first words can name.
func mention(words []string, sides []oldgames.Side) (fitting []int, length int) {
	const mostWords = 8
	for length := min(mostWords, len(words)); length > 0; length-- {
		typed := strings.Join(words[:length], "")
		for _, fits := range []func(oldgames.Side, string) bool{namesWholly, namesInPart} {
			for i, side := range sides {
				if fits(side, typed) {
					fitting = append(fitting, i)
				}
			}
			if fitting != nil {
				return fitting, length
			}
		}
	}
	return nil, 0
}

func namesWholly(side oldgames.Side, typed string) bool {
	return typed == spelling.Fold(string(side.Role)) || slices.ContainsFunc(side.Players, func(p engine.OldPlayer) bool {
		return slices.Contains([]string{nameform.Key(p.Name), spelling.Fold(p.Name), spelling.Fold(p.Address)}, typed)
	})
}

// namesInPart takes one word of a player's name, or a side in the plural or the singular.
func namesInPart(side oldgames.Side, typed string) bool {
	if slices.Contains(slices.Concat(idleWords, winWords, drawWords, lossWords), typed) {
		return false
	}
	role := spelling.Fold(string(side.Role))
	return role != "" && (typed == role+"s" || typed+"s" == role) ||
		slices.ContainsFunc(side.Players, func(p engine.OldPlayer) bool { return slices.Contains(wordsOf(p.Name), typed) })
}
