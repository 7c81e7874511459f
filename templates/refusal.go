package templates

import (
	"slices"
	"strconv"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates/internal/render"
)

// Refusal says why the reader's letter changed nothing.
type Refusal struct {
	Reason Reason
	// Wrong are the lines at fault, and Typed the whole letter, to copy from.
	Wrong []engine.Line
	Typed []string
	// Press is a plain reply to press, as it would be sent, and Ref the code that it is held under.
	Press *Press `json:",omitempty"`
	Ref   string `json:",omitempty"`
	// Games are the running games of a player who named none.
	Games []string
	// Hint is a command that the letter named in passing.
	Hint string `json:",omitempty"`
	// Last is true if more letters like this one will go unanswered.
	Last bool `json:",omitempty"`
	// Enclosed is true if the letter had files, which were not kept.
	Enclosed bool `json:",omitempty"`
	// HeldBack is true if the reader had been ready, and the game now waits for them to try again.
	HeldBack bool `json:",omitempty"`
}

// Reason names the template that explains a refusal.
type Reason string

// The reasons for refusing a letter.
const (
	WrongOrders      Reason = "wrong orders"
	UnaddressedFiles Reason = "unaddressed files"
	UnsentPress      Reason = "unsent press"
	NoOrders         Reason = "no orders"
	OutOfTurn        Reason = "out of turn"
	Stale            Reason = "stale"
	GameOver         Reason = "game over"
	OutOfGame        Reason = "out of game"
	Unseated         Reason = "unseated"
	NoKey            Reason = "no key"
	WrongAddress     Reason = "wrong address"
	Forged           Reason = "forged"
	TooLarge         Reason = "too large"
	TooDeep          Reason = "too deep"
	TooLong          Reason = "too long"
	Garbled          Reason = "garbled"
	Encrypted        Reason = "encrypted"
	UnknownCharset   Reason = "unknown charset"
	WrongCharset     Reason = "wrong charset"
	BadEncoding      Reason = "bad encoding"
	Winmail          Reason = "winmail"
	OpaqueSigned     Reason = "opaque signed"
	Unclear          Reason = "unclear"
	Failed           Reason = "failed"
	Twice            Reason = "twice"
	OnHold           Reason = "on hold"
	Halted           Reason = "halted"
	// These are for a letter to the club, and not to a game.
	WrongCommands Reason = "wrong commands"
	NoCommands    Reason = "no commands"
	Unconfirmed   Reason = "unconfirmed"
	NothingHeld   Reason = "nothing held"
	Barred        Reason = "barred"
)

// Reasons returns every Reason.
func Reasons() []Reason {
	return []Reason{
		WrongOrders, UnaddressedFiles, UnsentPress, NoOrders, OutOfTurn, Stale, GameOver, OutOfGame, Unseated, NoKey, WrongAddress, Forged,
		TooLarge, TooDeep, TooLong, Garbled, Encrypted, Unclear, Failed, Twice, OnHold, Halted,
		UnknownCharset, WrongCharset, BadEncoding, Winmail, OpaqueSigned,
		WrongCommands, NoCommands, Unconfirmed, NothingHeld, Barred,
	}
}

// addedReasons came after the first release. A club's "refusal" that was copied before
// then would take each for its last case, which tells of a fault in the moderator.
var addedReasons = []Reason{UnaddressedFiles, UnsentPress, UnknownCharset, WrongCharset, BadEncoding, Winmail, OpaqueSigned}

// missingReasons returns the added reasons that a club's templates never name, if they replace "refusal".
func missingReasons(own []render.Source) []Reason {
	replaced := false
	missing := slices.Clone(addedReasons)
	for _, src := range own {
		if src.IsHTML {
			continue
		}
		replaced = replaced || src.Trees["refusal"] != nil
		for _, tree := range src.Trees {
			text := tree.Root.String()
			missing = slices.DeleteFunc(missing, func(r Reason) bool { return strings.Contains(text, strconv.Quote(string(r))) })
		}
	}
	if !replaced {
		return nil
	}
	return missing
}
