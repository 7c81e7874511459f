package club

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// Command is one that has been recognised, though not yet understood.
type Command struct {
	// Typed is for quoting to its writer.
	Typed string
	verb  verb
	args  []string
	// text is the message in a command that carries one.
	text []string
}

// Public reports whether the command only shows what anyone may know.
func (c Command) Public() bool {
	return c.verb.access == listing || c.verb.name == "LADDER" && ladderAction(&words{rest: c.args}) == ""
}

// AboutOwnGame reports whether the command is a player's about the game that it is sent to.
func (c Command) AboutOwnGame() bool {
	return slices.Contains([]string{"EXTEND", "PAUSE", "RESUME", "AGREE", "REFUSE", "APPEAL"}, c.verb.name)
}

// ForMasters reports whether the command can never go in a reply about a game.
func (c Command) ForMasters() bool { return c.verb.access == masters }

// TakesBox reports whether an attached box would be the command's.
func (c Command) TakesBox() bool { return c.Is("POST") || c.Is("CHALLENGE") || c.Is("TOURNAMENT") }

// Is reports whether the command has a verb.
func (c Command) Is(name string) bool { return c.verb.name == name }

// Bare reports whether nothing follows the verb.
func (c Command) Bare() bool { return len(c.args) == 0 }

// Gist is the same for two commands that ask for the same thing.
func (c Command) Gist() string { return fmt.Sprintf("%s %q %q", c.verb.name, c.args, c.text) }

// Lines would be read as the same command again.
func (c Command) Lines() []string {
	line := strings.Join(append([]string{c.verb.String()}, c.punctuated()...), " ")
	if c.text == nil {
		return []string{line}
	}
	return slices.Concat([]string{line + ":"}, c.text, []string{"END " + c.verb.name})
}

func fieldsOf(text string) []string {
	fields := strings.Fields(text)
	for i, field := range fields {
		fields[i] = strings.Trim(field, ",:?")
	}
	fields = slices.DeleteFunc(fields, func(field string) bool { return field == "" })
	polite := func(word string) bool { return strings.EqualFold(word, "please") || strings.EqualFold(word, "thanks") }
	if len(fields) > 1 && polite(fields[0]) {
		fields = fields[1:]
	}
	if len(fields) > 1 && polite(fields[len(fields)-1]) {
		fields = fields[:len(fields)-1]
	}
	return fields
}

// Recognise reads the command that some pieces start with, and counts those that it took.
func Recognise(pieces []spelling.Piece) (c Command, taken int) {
	p := pieces[0]
	head := p.Text
	if p.Kind == spelling.Free {
		head = messageStart.FindString(p.Text)
		if head == "" {
			return c, 0
		}
	} else if p.Kind != spelling.Phrase {
		return c, 0
	}
	v, args, found := findVerb(fieldsOf(head))
	if !found {
		return c, 0
	}
	c = (Command{Typed: p.Typed, verb: v, args: args})
	taken = 1
	if p.Kind != spelling.Free {
		return c, taken
	}
	text := strings.TrimSpace(p.Text[len(head):])
	for ; taken < len(pieces) && pieces[taken].Kind == spelling.Continued; taken++ {
		if !messageEnd.MatchString(pieces[taken].Text) {
			text += "\n" + pieces[taken].Text
		}
	}
	// Without its colon, "BROADCAST ulundi hello" could go to the whole club.
	text = strings.Trim(text, "\n")
	if text != "" && (v.name != "BROADCAST" || strings.HasSuffix(head, ":")) {
		c.text = strings.Split(text, "\n")
	}
	return c, taken
}

func shouted(word string) bool { return word == strings.ToUpper(word) && word != strings.ToLower(word) }

// Meant reports whether a command found among a game's orders is one, and not just a sentence that starts like it.
func Meant(c Command, text string) bool {
	first := fieldsOf(text)[0]
	return c.text != nil || shouted(first) || strings.EqualFold(first, "SET") || c.verb.shape != nil && c.verb.shape.MatchString(strings.Join(c.args, " "))
}

// Misspelt explains a line that seems to be a slip for a command. Small letters are let pass in a reply about a game.
func Misspelt(text string, capitalsOnly bool) (engine.Line, bool) {
	fields := fieldsOf(text)
	if len(fields) == 0 {
		return engine.Line{}, false
	}
	v, near := nearestVerb(fields[0])
	// Many short words and names are a letter away from a short verb, as John is from JOIN.
	short := len(v.name) <= len("JOIN") && !numbered.MatchString(strings.Join(fields[1:], " "))
	titled := fields[0] != strings.ToLower(fields[0]) && len(v.name) < len("ACCEPT")
	if !near || !shouted(fields[0]) && (capitalsOnly || short || len(fields) > 4 || titled && len(fields) == 1) || capitalsOnly && v.access == masters {
		return engine.Line{}, false
	}
	return engine.Line{
		Verdict: engine.Wrong, Note: fmt.Sprintf("%q is not a command.", fields[0]), Suggestion: strings.Join(append([]string{v.String()}, fields[1:]...), " "),
	}, true
}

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

// OnlyJoins reports whether the commands do no more than register someone, with their settings.
func (r Reading) OnlyJoins() bool {
	return r.Has("REGISTER") && !slices.ContainsFunc(r.Commands, func(c Command) bool {
		return !c.Public() && !slices.Contains([]string{"REGISTER", "NAME", "ZONE", "FORMAT", "NEWSLETTER"}, c.verb.name)
	})
}

// Has reports whether any of the commands has a verb.
func (r Reading) Has(name string) bool {
	return slices.ContainsFunc(r.Commands, func(c Command) bool { return c.Is(name) })
}

// Hint is a command that is named somewhere in the lines that were ignored, if any is.
func (r Reading) Hint() string {
	for _, word := range spelling.Words(strings.Join(r.Ignored, " ")) {
		if v, _, found := findVerb([]string{word}); found && v.access != masters && !strings.EqualFold(word, "list") {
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
		case signed && !shouted(fields[0]):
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
	sentence := c.text == nil && !shouted(first) && len(c.args) > 2 && (c.Is("NAME") || strings.ContainsAny(p.Typed[len(p.Typed)-1:], ".!?"))
	if taken > 0 && !sentence {
		r.Commands = append(r.Commands, c)
		return taken
	}
	line, slip := Misspelt(p.Text, false)
	switch {
	case sentence:
		line = engine.Line{Note: "This starts like a command, but reads like a sentence. If it is a command, write its first word in capitals."}
	case !slip && shouted(first) && len(first) > 3 && !signed && !strings.ContainsAny(first, "0123456789@/"):
		line.Note = fmt.Sprintf("%q is not a command of the club. HELP lists them. Orders for a game go in a reply to that game's newest letter.", first)
	case !slip || signed:
		r.Ignored = append(r.Ignored, p.Typed)
		return 1
	}
	line.Text = p.Typed
	line.Verdict = engine.Wrong
	r.Wrong = append(r.Wrong, line)
	return 1
}
