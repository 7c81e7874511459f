package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// Command is one that has been recognised, though not yet understood.
type Command struct {
	// Typed is for quoting to its writer.
	Typed string
	Verb  Verb
	args  []string
	// text is the message in a command that carries one.
	text []string
}

// Public reports whether the command only shows what anyone may know.
func (c Command) Public() bool {
	return c.Verb.Access == Listing || c.Verb.Name == "LADDER" && WordsOf(c.args...).LadderAction() == ""
}

// AboutOwnGame reports whether the command is a player's about the game that it is sent to.
func (c Command) AboutOwnGame() bool {
	return slices.Contains([]string{"EXTEND", "PAUSE", "RESUME", "AGREE", "REFUSE", "APPEAL"}, c.Verb.Name)
}

// ForMasters reports whether the command can never go in a reply about a game.
func (c Command) ForMasters() bool { return c.Verb.Access == Masters }

// TakesBox reports whether an attached box would be the command's.
func (c Command) TakesBox() bool { return c.Is("POST") || c.Is("CHALLENGE") || c.Is("TOURNAMENT") }

// Is reports whether the command has a verb.
func (c Command) Is(name string) bool { return c.Verb.Name == name }

// IsQuestion reports whether the command only asks for a list.
func (c Command) IsQuestion() bool {
	return c.Public() || c.Is("PROFILE") || c.Is("MEMBERS") || c.Is("ROSTER")
}

// Bare reports whether nothing follows the verb.
func (c Command) Bare() bool { return len(c.args) == 0 }

// Gist is the same for two commands that ask for the same thing.
func (c Command) Gist() string { return fmt.Sprintf("%s %q %q", c.Verb.Name, c.args, c.text) }

// Lines would be read as the same command again.
func (c Command) Lines() []string {
	line := strings.Join(append([]string{c.Verb.String()}, c.punctuated()...), " ")
	if c.text == nil {
		return []string{line}
	}
	return slices.Concat([]string{line + ":"}, c.text, []string{"END " + c.Verb.Name})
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
	c = Command{Typed: p.Typed, Verb: v, args: args}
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
	if text != "" && (v.Name != "BROADCAST" || strings.HasSuffix(head, ":")) {
		c.text = strings.Split(text, "\n")
	}
	return c, taken
}

func inCapitals(word string) bool {
	return word == strings.ToUpper(word) && word != strings.ToLower(word)
}

// Meant reports whether a command found among a game's orders is one, and not just a sentence that starts like it.
func Meant(c Command, text string) bool {
	first := fieldsOf(text)[0]
	return c.text != nil || inCapitals(first) || strings.EqualFold(first, "SET") || c.Verb.shape != nil && c.Verb.shape.MatchString(strings.Join(c.args, " "))
}

// Misspelt explains a line that seems to be a typo for a command. Small letters are let pass in a reply about a game.
func Misspelt(text string, capitalsOnly bool) (engine.Line, bool) {
	fields := fieldsOf(text)
	if len(fields) == 0 {
		return engine.Line{}, false
	}
	v, near := nearestVerb(fields[0])
	// Many short words and names are a letter away from a short verb, as John is from JOIN.
	short := len(v.Name) <= len("JOIN") && !numbered.MatchString(strings.Join(fields[1:], " "))
	titled := fields[0] != strings.ToLower(fields[0]) && len(v.Name) < len("ACCEPT")
	if !near || !inCapitals(fields[0]) && (capitalsOnly || short || len(fields) > 4 || titled && len(fields) == 1) || capitalsOnly && v.Access == Masters {
		return engine.Line{}, false
	}
	return engine.Line{
		Verdict: engine.Wrong, Note: fmt.Sprintf("%q is not a command.", fields[0]), Suggestion: strings.Join(append([]string{v.String()}, fields[1:]...), " "),
	}, true
}
