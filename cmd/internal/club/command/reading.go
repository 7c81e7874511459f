package command

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// Reading is what was made of a letter to the club.
type Reading struct {
	Commands         []Command
	Wrong            []engine.Line
	Ignored, Foreign []string
	Assent           Assent
	// Trial is true if the letter said CHECK.
	Trial bool
}

// Public reports whether none of the commands needs a key.
func (r Reading) Public() bool {
	return !slices.ContainsFunc(r.Commands, func(c Command) bool { return !c.Public() })
}

// OnlyJoins reports whether the commands do no more than register someone, with their settings or a first lesson.
func (r Reading) OnlyJoins() bool {
	return (r.Has("REGISTER") || r.Has("TUTORIAL")) && !slices.ContainsFunc(r.Commands, func(c Command) bool {
		return !c.Public() && !slices.Contains([]string{"REGISTER", "TUTORIAL", "NAME", "ZONE", "FORMAT", "NEWSLETTER"}, c.Verb.Name)
	})
}

// Has reports whether any of the commands has a verb.
func (r Reading) Has(name string) bool {
	return slices.ContainsFunc(r.Commands, func(c Command) bool { return c.Is(name) })
}

// Hint is a command that is named somewhere in the lines that were ignored, if any is.
func (r Reading) Hint() string {
	for _, word := range spelling.Words(strings.Join(r.Ignored, " ")) {
		if v, _, found := findVerb([]string{word}); found && v.Access != Masters && !strings.EqualFold(word, "list") {
			return v.String()
		}
	}
	return ""
}

// Lines would be read as the same commands again.
func (r Reading) Lines() (lines []string) {
	for _, c := range r.Commands {
		lines = append(lines, c.Lines()...)
	}
	return lines
}

var checkWord = regexp.MustCompile(`^CHECK\b:? *|(?i)^check$`)

// Cut divides the lines of a letter to the club into commands, messages and comments.
func Cut(lines []string) []spelling.Piece { return spelling.Notation{FreeText: prose}.Cut(lines) }

// Read sorts a letter's lines. The signature is its writer's name, and foreign picks the phrases that something else will answer.
func Read(lines []string, signature string, foreign func(text string) bool) (r Reading) {
	pieces := Cut(lines)
	for len(pieces) > 0 {
		p := &pieces[0]
		taken := 0
		if check := checkWord.FindString(p.Text); check != "" && p.Kind == spelling.Phrase {
			r.Trial = true
			p.Text = p.Text[len(check):]
		}
		fields := fieldsOf(p.Text)
		signed := !slices.ContainsFunc(fields, func(word string) bool { return !slices.Contains(fieldsOf(signature), word) })
		_, _, known := findVerb(fields)
		switch assent := AssentOf(p.Text); {
		case p.Kind == spelling.Comment:
			r.Ignored = append(r.Ignored, p.Typed)
		case len(spelling.Words(p.Text)) == 0 || len(fields) == 0:
		case assent != Silent:
			r.Assent = max(r.Assent, assent)
		case signed && !inCapitals(fields[0]):
			r.Ignored = append(r.Ignored, p.Typed)
		case !known && foreign(p.Text):
			r.Foreign = append(r.Foreign, p.Text)
		default:
			taken = r.take(pieces, signed)
		}
		pieces = pieces[max(1, taken):]
	}
	return r
}

func (r *Reading) take(pieces []spelling.Piece, signed bool) int {
	p := pieces[0]
	c, taken := Recognise(pieces)
	first := fieldsOf(p.Text)[0]
	// "Name your price, my friend." must not rename anyone.
	sentence := c.text == nil && !inCapitals(first) && len(c.args) > 2 && (c.Is("NAME") || strings.ContainsAny(p.Typed[len(p.Typed)-1:], ".!?"))
	if taken > 0 && !sentence {
		r.Commands = append(r.Commands, c)
		return taken
	}
	line, typo := Misspelt(p.Text, false)
	switch {
	case sentence:
		line = engine.Line{Note: "This starts like a command, but reads like a sentence. If it is a command, write its first word in capitals."}
	case !typo && inCapitals(first) && len(first) > 3 && !signed && !strings.ContainsAny(first, "0123456789@/"):
		line.Note = fmt.Sprintf("%q is not a command of the club. HELP lists them. Orders for a game go in a reply to that game's newest letter.", first)
	case !typo || signed:
		r.Ignored = append(r.Ignored, p.Typed)
		return 1
	}
	line.Text = p.Typed
	line.Verdict = engine.Wrong
	r.Wrong = append(r.Wrong, line)
	return 1
}
